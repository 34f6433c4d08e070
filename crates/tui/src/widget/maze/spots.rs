//! What is on each tile in view.

use automata_core::Grid;
use maze_core::{Direction, Position, Tile};

use super::trail::Mark;
use super::window::Window;
use super::{MazeView, Sight, Sprite};

/// Something that stands on a cell.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Piece {
    Start,
    Goal,
    Item(Sprite),
    Walker(Direction),
}

#[derive(Clone, Copy)]
pub(super) struct Spot {
    pub(super) tile: Tile,
    /// A floor tile that is not a passage between two cells.
    pub(super) is_cell: bool,
    /// A cell with a wall on every side.
    pub(super) is_sealed: bool,
    pub(super) is_cursor: bool,
    pub(super) sight: Sight,
    pub(super) terrain: Option<Sprite>,
    pub(super) mark: Mark,
    pub(super) distance: Option<u32>,
    /// A bit for each direction in which the route leaves.
    pub(super) route: u8,
    pub(super) piece: Option<Piece>,
}

impl Spot {
    const OUTSIDE: Self = Self {
        tile: Tile::Outside,
        is_cell: false,
        is_sealed: false,
        is_cursor: false,
        sight: Sight::Hidden,
        terrain: None,
        mark: Mark::Untouched,
        distance: None,
        route: 0,
        piece: None,
    };
}

/// The bit of a route that comes or goes by a corner.
pub(super) const DIAGONAL: u8 = 1 << 4;

pub(super) fn bit(direction: Direction) -> u8 {
    1 << direction as u8
}

/// The spots of a window, and of one tile around it.
pub(super) struct Spots {
    grid: Grid<Spot>,
    first: Position,
}

impl Spots {
    pub(super) fn survey(view: &MazeView, window: &Window) -> Self {
        let (across, down) = (&window.across, &window.down);
        let first = Position::new(across.start.saturating_sub(1), down.start.saturating_sub(1));
        let (width, height) = (across.end + 1 - first.x, down.end + 1 - first.y);
        let ground = |x, y| ground(view, Position::new(first.x + x, first.y + y));
        let mut spots = Self { grid: Grid::from_fn(width, height, ground), first };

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
                spots.join(tile_of(pair[0]), way, tiles_a_move);
            } else if pair[0].x.abs_diff(pair[1].x) == 1 && pair[0].y.abs_diff(pair[1].y) == 1 {
                pair.iter()
                    .for_each(|&cell| spots.change(tile_of(cell), |spot| spot.route |= DIAGONAL));
            }
        }
        let goals = maze.goals().iter().map(|&goal| (goal, Piece::Goal));
        let items =
            view.items.iter().map(|&(cell, item)| (cell, Piece::Item(item.themed(&view.theme))));
        let walker = view.walker.map(|(cell, heading)| (cell, Piece::Walker(heading)));
        let start = [(maze.start(), Piece::Start)];
        for (cell, piece) in start.into_iter().chain(goals).chain(items).chain(walker) {
            let needed = match piece {
                Piece::Walker(_) => Sight::Hidden,
                Piece::Item(_) => Sight::Visible,
                Piece::Start | Piece::Goal => Sight::Remembered,
            };
            spots.change(tile_of(cell), |spot| {
                spot.piece = Some(piece).filter(|_| spot.sight >= needed).or(spot.piece);
            });
        }
        if view.fog.is_some() {
            spots
                .grid
                .iter_mut()
                .filter(|spot| spot.sight == Sight::Hidden)
                .for_each(|spot| spot.route = 0);
        }
        let is_inside = |cell: &Position| cell.x < maze.width() && cell.y < maze.height();
        let cursor = view.cursor.filter(is_inside).map(|cell| tiles.tile_of(cell));
        spots.change(cursor, |spot| spot.is_cursor = true);
        spots
    }

    fn join(&mut self, mut tile: Option<Position>, way: Direction, tiles: usize) {
        for _ in 0..tiles {
            self.change(tile, |spot| spot.route |= bit(way));
            tile = tile.and_then(|tile| tile.step(way));
            self.change(tile, |spot| spot.route |= bit(way.opposite()));
        }
    }

    fn place(&self, tile: Position) -> (usize, usize) {
        (tile.x.wrapping_sub(self.first.x), tile.y.wrapping_sub(self.first.y))
    }

    fn change(&mut self, tile: Option<Position>, change: impl FnOnce(&mut Spot)) {
        let place = tile.map(|tile| self.place(tile));
        if let Some(spot) = place.and_then(|(x, y)| self.grid.get_mut(x, y)) {
            change(spot);
        }
    }

    #[inline]
    pub(super) fn at(&self, tile: Position) -> &Spot {
        let (x, y) = self.place(tile);
        self.grid.get(x, y).unwrap_or(&Spot::OUTSIDE)
    }

    #[inline]
    pub(super) fn beside(&self, tile: Position, way: Direction) -> &Spot {
        tile.step(way).map_or(&Spot::OUTSIDE, |tile| self.at(tile))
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
pub(super) fn ground(view: &MazeView, at: Position) -> Spot {
    let (maze, sight) = (view.maze, sight(view, at));
    let tile = if sight == Sight::Hidden { Tile::Outside } else { maze.tiles().get(at) };
    if tile != Tile::Floor {
        return Spot { tile, sight, ..Spot::OUTSIDE };
    }
    // The cells on either side of a passage, or one cell twice.
    let (near, far) = match maze.is_tile_map() {
        true => (at, at),
        false => (Position::new((at.x - 1) / 2, (at.y - 1) / 2), Position::new(at.x / 2, at.y / 2)),
    };
    let mark = view.trail.map(|trail| match trail.mark(near) {
        mark if near == far || mark == Mark::Untouched => mark,
        mark => mark.min(trail.mark(far)),
    });
    // A passage has the terrain that is on both sides of it.
    let terrain = view.terrain.and_then(|terrain| {
        terrain.0(near).filter(|&sprite| near == far || terrain.0(far) == Some(sprite))
    });
    Spot {
        tile,
        sight,
        terrain: terrain.map(|sprite| sprite.themed(&view.theme)),
        is_cell: near == far,
        is_sealed: near == far && !maze.is_tile_map() && maze.exits(near).next().is_none(),
        mark: mark.unwrap_or_default(),
        distance: view.heat.and_then(|heat| heat.get(near)).map(|moves| moves as u32),
        ..Spot::OUTSIDE
    }
}
