//! A square maze that is too large for blocks, whole, in braille.

use maze_core::{MazeCell, Point, Position, Tile};
use ratatui_core::buffer::Buffer;
use ratatui_core::layout::{self, Rect};
use ratatui_core::style::Modifier;

use super::Sight;
use super::canvas::{Canvas, Projection};
use super::contents::{ground, sight};
use super::square::SquareView;
use crate::widget::Role;

impl<C: MazeCell> SquareView<'_, C> {
    /// A tile is a unit, and at most a dot.
    pub(super) fn overview_projection(&self, area: Rect) -> Projection {
        let tiles = self.maze.tiles();
        let extent = ((tiles.width() - 1).max(1) as f64, (tiles.height() - 1).max(1) as f64);
        Projection::new(extent, Projection::fitting_zoom(extent, area).min(1.0), (0.0, 0.0), area)
    }

    pub(super) fn overview_cell(&self, area: Rect, place: layout::Position) -> Option<Position> {
        let (x, y) = self.overview_projection(area).point(place)?;
        let tiles_a_cell = if self.maze.is_tile_map() { 1.0 } else { 2.0 };
        let cell = Position::new((x / tiles_a_cell) as usize, (y / tiles_a_cell) as usize);
        (x > -1.0 && y > -2.0 && cell == self.nearest(cell)).then_some(cell)
    }

    /// Takes time in proportion to the screen and the route, not to the maze.
    pub(super) fn render_overview(&self, area: Rect, buffer: &mut Buffer) {
        let (maze, tiles) = (self.maze, self.maze.tiles());
        let mut canvas = Canvas::new(self.overview_projection(area), &self.scene.theme);
        let zoom = canvas.projection.zoom;
        let point = |tile: Position| -> Point { (tile.x as f64, tile.y as f64) };
        let samples = |tiles: usize| {
            let dots = ((tiles - 1) as f64 * zoom).round() as usize;
            (0..=dots).map(move |dot| ((dot as f64 / zoom) as usize).min(tiles - 1))
        };
        let (across, down) = (samples(tiles.width()), samples(tiles.height()));
        for tile in down.flat_map(|y| across.clone().map(move |x| Position::new(x, y))) {
            // Samples of thin walls would be noise, so then only the floor of cells is looked at.
            let is_blurred = zoom < 1.0 && !maze.is_tile_map();
            let cell = self.nearest(Position::new(tile.x / 2, tile.y / 2));
            let contents = ground(self, if is_blurred { tiles.tile_of(cell) } else { tile });
            let reach = (0.5 / zoom).ceil() as usize;
            let is_rim = || {
                let around = [(reach, 0), (0, reach)].into_iter().flat_map(|(dx, dy)| {
                    [(cell.x + dx, cell.y + dy), (cell.x.wrapping_sub(dx), cell.y.wrapping_sub(dy))]
                });
                contents.tile == Tile::Floor && !around.into_iter().all(|at| maze.is_open(at))
            };
            if if is_blurred { is_rim() } else { contents.tile == Tile::Wall } {
                canvas.plot(point(tile), b'#');
            }
            let heat = contents
                .distance
                .zip(self.scene.heat)
                .map(|(moves, heat)| (moves as usize, heat.max()));
            let terrain = contents.terrain.map(|terrain| terrain.fill());
            if let Some(colour) = canvas.floor_colour(heat, contents.mark).or(terrain) {
                canvas.tint(point(tile), colour);
            }
        }

        let place = |cell: C, needed: Sight| {
            let at = Some(self.position(cell)).filter(|&at| maze.is_open(at))?;
            Some(tiles.tile_of(at)).filter(|&tile| sight(self, tile) >= needed).map(point)
        };
        let route = self.scene.route.iter().filter_map(|&cell| place(cell, Sight::Remembered));
        route.for_each(|at| canvas.route(at, true));
        let modifier = Modifier::REVERSED | Modifier::BOLD;
        for (cell, marker) in self.scene.markers() {
            if let Some(at) = place(cell, marker.needs()) {
                canvas.sprite(at, self.scene.sprite_of(marker), modifier);
            }
        }
        if let Some(at) = self.scene.cursor.and_then(|cell| place(cell, Sight::Hidden)) {
            canvas.symbol(at, '+', Role::Accent, modifier);
        }
        canvas.render(buffer);
    }
}
