//! What is on each tile in view.

use automata_core::Grid;
use maze_core::{Direction, Position, Tile};

use super::trail::Footprint;
use super::window::Window;
use super::{MazeView, Sight, Sprite};

/// Something that stands on a cell.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Marker {
    Start,
    Goal,
    Item(Sprite),
    Walker(Direction),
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
    pub(super) fn survey(view: &MazeView, window: &Window) -> Self {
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
        let is_near =
            |pair: &&[Position]| rows.contains(&pair[0].y) && columns.contains(&pair[0].x);
        for pair in view.route.windows(2).filter(is_near) {
            let way = Direction::ALL.into_iter().find(|&way| pair[0].step(way) == Some(pair[1]));
            if let Some(way) = way {
                tiles_in_view.join(tile_of(pair[0]), way, tiles_a_move);
            } else if pair[0].x.abs_diff(pair[1].x) == 1 && pair[0].y.abs_diff(pair[1].y) == 1 {
                pair.iter().for_each(|&cell| {
                    tiles_in_view.change(tile_of(cell), |contents| contents.route |= DIAGONAL)
                });
            }
        }
        let goals = maze.goals().iter().map(|&goal| (goal, Marker::Goal));
        let items =
            view.items.iter().map(|&(cell, item)| (cell, Marker::Item(item.themed(&view.theme))));
        let walker = view.walker.map(|(cell, heading)| (cell, Marker::Walker(heading)));
        let start = [(maze.start(), Marker::Start)];
        for (cell, marker) in start.into_iter().chain(goals).chain(items).chain(walker) {
            let needed = match marker {
                Marker::Walker(_) => Sight::Hidden,
                Marker::Item(_) => Sight::Visible,
                Marker::Start | Marker::Goal => Sight::Remembered,
            };
            tiles_in_view.change(tile_of(cell), |contents| {
                contents.marker =
                    Some(marker).filter(|_| contents.sight >= needed).or(contents.marker);
            });
        }
        if view.fog.is_some() {
            tiles_in_view
                .grid
                .iter_mut()
                .filter(|contents| contents.sight == Sight::Hidden)
                .for_each(|contents| contents.route = 0);
        }
        let is_inside = |cell: &Position| cell.x < maze.width() && cell.y < maze.height();
        let cursor = view.cursor.filter(is_inside).map(|cell| tiles.tile_of(cell));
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
pub(super) fn sight(view: &MazeView, tile: Position) -> Sight {
    let (maze, Some(fog)) = (view.maze, view.fog) else { return Sight::Visible };
    if maze.is_tile_map() {
        return if view.nearest(tile) == tile { fog.0(tile) } else { Sight::Hidden };
    }
    let around = |place: usize| place.saturating_sub(1) / 2..=place / 2;
    let cells = around(tile.y).flat_map(|y| around(tile.x).map(move |x| Position::new(x, y)));
    cells.filter(|&cell| maze.is_open(cell)).map(fog.0).max().unwrap_or(Sight::Hidden)
}

#[inline]
pub(super) fn ground(view: &MazeView, at: Position) -> TileContents {
    let (maze, sight) = (view.maze, sight(view, at));
    let tile = if sight == Sight::Hidden { Tile::Outside } else { maze.tiles().get(at) };
    if tile != Tile::Floor {
        return TileContents { tile, sight, ..TileContents::OUTSIDE };
    }
    // The cells on either side of a passage, or one cell twice.
    let (near, far) = match maze.is_tile_map() {
        true => (at, at),
        false => (Position::new((at.x - 1) / 2, (at.y - 1) / 2), Position::new(at.x / 2, at.y / 2)),
    };
    let mark = view.trail.map(|trail| match trail.mark(near) {
        mark if near == far || mark == Footprint::Untouched => mark,
        mark => mark.min(trail.mark(far)),
    });
    // A passage has the terrain that is on both sides of it.
    let terrain = view.terrain.and_then(|terrain| {
        terrain.0(near).filter(|&sprite| near == far || terrain.0(far) == Some(sprite))
    });
    TileContents {
        tile,
        sight,
        terrain: terrain.map(|sprite| sprite.themed(&view.theme)),
        is_cell: near == far,
        is_sealed: near == far && !maze.is_tile_map() && maze.exits(near).next().is_none(),
        mark: mark.unwrap_or_default(),
        distance: view.heat.and_then(|heat| heat.get(near)).map(|moves| moves as u32),
        ..TileContents::OUTSIDE
    }
}
