//! What is on each tile in view.

use automata_core::Grid;
use maze_core::{Direction, MazeCell, Position, Tile};

use super::square::SquareView;
use super::trail::Footprint;
use super::window::Window;
use super::{Sight, Sprite};

/// Something that stands on a cell.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Marker {
    Start,
    Goal,
    Item(Sprite),
    Walker(Direction),
    Hero(Sprite),
}

impl Marker {
    /// How well its cell must be known for it to show.
    pub(super) fn needs(self) -> Sight {
        match self {
            Self::Walker(_) | Self::Hero(_) => Sight::Hidden,
            Self::Start | Self::Goal => Sight::Remembered,
            Self::Item(_) => Sight::Visible,
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct TileContents {
    pub(super) tile: Tile,
    /// A floor tile that is not a passage between two cells.
    pub(super) is_cell: bool,
    /// A cell with a wall on every side.
    pub(super) is_sealed: bool,
    pub(super) is_cursor: bool,
    pub(super) sight: Sight,
    pub(super) terrain: Option<Sprite>,
    pub(super) mark: Footprint,
    pub(super) distance: Option<u32>,
    /// A bit for each direction in which the route leaves.
    pub(super) route: u8,
    pub(super) marker: Option<Marker>,
}

impl TileContents {
    const OUTSIDE: Self = Self {
        tile: Tile::Outside,
        is_cell: false,
        is_sealed: false,
        is_cursor: false,
        sight: Sight::Hidden,
        terrain: None,
        mark: Footprint::Untouched,
        distance: None,
        route: 0,
        marker: None,
    };
}

/// The bit of a route that comes or goes by a corner.
pub(super) const DIAGONAL: u8 = 1 << 4;

pub(super) fn bit(direction: Direction) -> u8 {
    1 << direction as u8
}

/// The tiles of a window, and of one tile around it.
pub(super) struct VisibleTiles {
    grid: Grid<TileContents>,
    first: Position,
}

impl VisibleTiles {
    pub(super) fn survey<C: MazeCell>(view: &SquareView<C>, window: &Window) -> Self {
        let (across, down) = (&window.across, &window.down);
        let first = Position::new(across.start.saturating_sub(1), down.start.saturating_sub(1));
        let (width, height) = (across.end + 1 - first.x, down.end + 1 - first.y);
        let ground = |x, y| ground(view, Position::new(first.x + x, first.y + y));
        let mut tiles_in_view = Self { grid: Grid::from_fn(width, height, ground), first };

        let (maze, tiles) = (view.maze, view.maze.tiles());
        let tile_of = |cell: Position| maze.is_open(cell).then(|| tiles.tile_of(cell));
        // A route can have millions of cells, so those far out of view get the cheapest test.
        let tiles_a_move = if maze.is_tile_map() { 1 } else { 2 };
        let [columns, rows] = [across, down].map(|tiles| {
            (tiles.start / tiles_a_move).saturating_sub(2)..tiles.end / tiles_a_move + 2
        });
        let near = view.cell(Position::new(0, rows.start))..view.cell(Position::new(0, rows.end));
        let pairs = view.scene.route.windows(2).filter(|pair| near.contains(&pair[0]));
        let pairs = pairs.map(|pair| [view.position(pair[0]), view.position(pair[1])]);
        for pair in pairs.filter(|pair| columns.contains(&pair[0].x)) {
            if let Some(way) = Direction::between(pair[0], pair[1]) {
                tiles_in_view.join(tile_of(pair[0]), way, tiles_a_move);
            } else if pair[0].x.abs_diff(pair[1].x) == 1 && pair[0].y.abs_diff(pair[1].y) == 1 {
                pair.iter().for_each(|&cell| {
                    tiles_in_view.change(tile_of(cell), |contents| contents.route |= DIAGONAL)
                });
            }
        }
        for (cell, marker) in view.scene.markers() {
            tiles_in_view.change(tile_of(view.position(cell)), |contents| {
                let is_shown = contents.sight >= marker.needs();
                contents.marker = Some(marker).filter(|_| is_shown).or(contents.marker);
            });
        }
        if view.layers.fog.is_some() {
            tiles_in_view
                .grid
                .iter_mut()
                .filter(|contents| contents.sight == Sight::Hidden)
                .for_each(|contents| contents.route = 0);
        }
        let is_inside = |cell: &Position| cell.x < maze.width() && cell.y < maze.height();
        let cursor = view
            .scene
            .cursor
            .map(|cell| view.position(cell))
            .filter(is_inside)
            .map(|cell| tiles.tile_of(cell));
        tiles_in_view.change(cursor, |contents| contents.is_cursor = true);
        tiles_in_view
    }

    fn join(&mut self, mut tile: Option<Position>, way: Direction, tiles: usize) {
        for _ in 0..tiles {
            self.change(tile, |contents| contents.route |= bit(way));
            tile = tile.and_then(|tile| tile.step(way));
            self.change(tile, |contents| contents.route |= bit(way.opposite()));
        }
    }

    fn place(&self, tile: Position) -> (usize, usize) {
        (tile.x.wrapping_sub(self.first.x), tile.y.wrapping_sub(self.first.y))
    }

    fn change(&mut self, tile: Option<Position>, change: impl FnOnce(&mut TileContents)) {
        let place = tile.map(|tile| self.place(tile));
        if let Some(contents) = place.and_then(|(x, y)| self.grid.get_mut(x, y)) {
            change(contents);
        }
    }

    #[inline]
    pub(super) fn at(&self, tile: Position) -> &TileContents {
        let (x, y) = self.place(tile);
        self.grid.get(x, y).unwrap_or(&TileContents::OUTSIDE)
    }

    #[inline]
    pub(super) fn beside(&self, tile: Position, way: Direction) -> &TileContents {
        tile.step(way).map_or(&TileContents::OUTSIDE, |tile| self.at(tile))
    }
}

/// How well a tile is known.
#[inline]
pub(super) fn sight<C: MazeCell>(view: &SquareView<C>, tile: Position) -> Sight {
    let (maze, Some(fog)) = (view.maze, view.layers.fog) else { return Sight::Visible };
    if maze.is_tile_map() {
        return if view.nearest(tile) == tile { fog(view.cell(tile)) } else { Sight::Hidden };
    }
    let around = |place: usize| place.saturating_sub(1) / 2..=place / 2;
    let cells = around(tile.y).flat_map(|y| around(tile.x).map(move |x| Position::new(x, y)));
    cells
        .filter(|&cell| maze.is_open(cell))
        .map(|at| fog(view.cell(at)))
        .max()
        .unwrap_or(Sight::Hidden)
}

#[inline(always)]
pub(super) fn ground<C: MazeCell>(view: &SquareView<C>, at: Position) -> TileContents {
    let maze = view.maze;
    let sight = if view.layers.fog.is_some() { sight(view, at) } else { Sight::Visible };
    let tile = if sight == Sight::Hidden { Tile::Outside } else { maze.tiles().get(at) };
    let terrain_at = |cell| Some(view.layers.terrain?(view.cell(cell))?.themed(&view.scene.theme));
    if tile != Tile::Floor {
        let cell = if maze.is_tile_map() { at } else { Position::new(at.x / 2, at.y / 2) };
        let is_rock = || view.nearest(cell) == cell && maze.tiles().tile_of(cell) == at;
        let is_asked = view.layers.terrain.is_some() && sight != Sight::Hidden && is_rock();
        let terrain = if is_asked { terrain_at(cell) } else { None };
        return TileContents { tile, sight, terrain, ..TileContents::OUTSIDE };
    }
    // The cells on either side of a passage, or one cell twice.
    let (near, far) = match maze.is_tile_map() {
        true => (at, at),
        false => (Position::new((at.x - 1) / 2, (at.y - 1) / 2), Position::new(at.x / 2, at.y / 2)),
    };
    let mark = view.scene.trail.map(|trail| match trail.mark(view.cell(near)) {
        mark if near == far || mark == Footprint::Untouched => mark,
        mark => mark.min(trail.mark(view.cell(far))),
    });
    // A passage has the terrain that is on both sides of it.
    let terrain = terrain_at(near).filter(|&sprite| near == far || terrain_at(far) == Some(sprite));
    TileContents {
        tile,
        sight,
        terrain,
        is_cell: near == far,
        is_sealed: near == far && !maze.is_tile_map() && maze.exits(near).next().is_none(),
        mark: mark.unwrap_or_default(),
        distance: view
            .scene
            .heat
            .and_then(|heat| heat.get(view.cell(near)))
            .map(|moves| moves as u32),
        ..TileContents::OUTSIDE
    }
}
