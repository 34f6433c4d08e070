//! A square maze, in box-drawing characters or blocks.

use maze_core::{Distances, Maze, MazeCell, Position};
use ratatui_core::buffer::Buffer;
use ratatui_core::layout::{self, Rect};
use ratatui_core::style::Color;

use super::contents::VisibleTiles;
use super::painter::Painter;
use super::scene::Scene;
use super::scenery::Layers;
use super::window::{Scale, TileShape, Window};
use crate::widget::{Glyph, Role};

pub(super) struct SquareView<'a, C> {
    pub(super) maze: &'a Maze,
    pub(super) scene: &'a Scene<'a, C>,
    pub(super) layers: Layers<'a, C>,
}

impl<C: MazeCell> SquareView<'_, C> {
    pub(super) fn cell(&self, at: Position) -> C {
        C::from_position(at, self.maze.width())
    }

    pub(super) fn position(&self, cell: C) -> Position {
        cell.position(self.maze.width())
    }

    pub(super) fn fits(&self, area: Rect) -> bool {
        self.cells_in_view(area) == (self.maze.width(), self.maze.height())
    }

    pub(super) fn position_at(&self, area: Rect, place: layout::Position) -> Option<Position> {
        let window = self.window(area);
        if window.scale == Scale::Fit {
            return self.overview_cell(area, place);
        }
        let (tile, is_second_half) =
            window.area.contains(place).then(|| window.tile_at(place.x, place.y))?;
        if self.maze.is_tile_map() {
            let lower = Position::new(tile.x, tile.y + window.shape.stack - 1);
            return Some(
                [tile, lower].into_iter().find(|&at| self.maze.is_open(at)).unwrap_or(tile),
            );
        }
        let x = (tile.x + usize::from(is_second_half)).saturating_sub(1) / 2;
        Some(self.nearest(Position::new(x, tile.y / 2)))
    }

    pub(super) fn cells_in_view(&self, area: Rect) -> (usize, usize) {
        let window = self.window(area);
        if window.scale == Scale::Fit {
            return (self.maze.width(), self.maze.height());
        }
        let tiles_a_cell = if self.maze.is_tile_map() { 1 } else { 2 };
        (window.across.len() / tiles_a_cell, window.down.len() / tiles_a_cell)
    }

    pub(super) fn nearest(&self, cell: Position) -> Position {
        Position::new(cell.x.min(self.maze.width() - 1), cell.y.min(self.maze.height() - 1))
    }

    fn window(&self, area: Rect) -> Window {
        let tiles = self.maze.tiles();
        let shape_of = |scale| TileShape::new(scale, &self.scene.theme, self.maze.is_tile_map());
        let fits = |scale| {
            let (across, down) = shape_of(scale).capacity(area);
            across >= tiles.width() && down >= tiles.height()
        };
        let Scene { hero, items, .. } = self.scene;
        let Layers { terrain, fog } = self.layers;
        let is_game = hero.is_some() || !items.is_empty() || terrain.is_some() || fog.is_some();
        let scale = match self.scene.scale {
            // Any smaller, and a game would lose its symbols.
            None if is_game => Scale::Large,
            None | Some(Scale::Fit) if fits(Scale::Large) => Scale::Large,
            Some(Scale::Fit) if fits(Scale::Small) => Scale::Small,
            scale => scale.unwrap_or(Scale::Small),
        };
        let shape = match shape_of(scale) {
            wide if scale == Scale::Dots && wide.capacity(area).0 < tiles.width() => {
                TileShape::NARROW
            }
            shape => shape,
        };
        let focus = self.scene.foci().next().map(|cell| self.position(cell));
        let focus = tiles.tile_of(self.nearest(focus.unwrap_or(self.maze.start())));
        Window::new(tiles, scale, shape, focus, area)
    }

    pub(super) fn render(&self, area: Rect, buffer: &mut Buffer) {
        let window = self.window(area);
        if window.scale == Scale::Fit {
            return self.render_overview(area, buffer);
        }
        let painter = Painter {
            tiles_in_view: VisibleTiles::survey(self, &window),
            window: &window,
            theme: &self.scene.theme,
            is_tile_map: self.maze.is_tile_map(),
            greatest_distance: self.scene.heat.map_or(0, Distances::max),
        };
        let blank = Glyph::new(' ', Color::Reset, self.scene.theme.colour(Role::Background));
        for place in area.positions() {
            let is_maze = window.area.contains(place);
            let glyph = if is_maze { painter.glyph(place.x, place.y) } else { blank };
            glyph.put(&mut buffer[place]);
        }
    }
}
