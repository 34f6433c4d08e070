//! Which tiles are where on the screen.

use std::ops::Range;

use maze_core::{Position, Tiles};
use ratatui_core::layout::Rect;

use crate::widget::Theme;

/// How large a [`MazeView`](crate::MazeView) draws its maze.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Scale {
    /// Four columns by two rows a cell, with lines for walls. A tile map has solid walls, and two
    /// columns by one row a tile. A cell of a tiling is 12 braille dots across.
    Large,
    /// One column by half a row a tile, in half blocks. Those have no room for symbols, so in a
    /// monochrome or ASCII theme a tile takes a whole character. A cell of a tiling is 6 dots
    /// across; in ASCII, which has no dots, it takes twice the room at either scale.
    Small,
    /// A coloured `●` for each tile, with a space between them where there is room. A tiling is
    /// drawn as `Small`.
    Dots,
    /// The whole maze, however large: as `Large` or `Small` if one fits, and otherwise in braille.
    /// Where there are too few dots for the walls, it shows the outline and what is on the floor.
    Fit,
}

/// The shape of a tile on the screen.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct TileShape {
    /// The columns that it takes.
    columns: usize,
    /// How many share a row.
    pub(super) stack: usize,
    /// Whether the last column of tiles does without its second half.
    is_trimmed: bool,
}

impl TileShape {
    pub(crate) fn new(scale: Scale, theme: &Theme, is_tile_map: bool) -> Self {
        let (columns, stack, is_trimmed) = match scale {
            Scale::Large => (2, 1, !is_tile_map),
            Scale::Dots => (2, 1, true),
            Scale::Small | Scale::Fit if theme.is_ascii() || theme.is_monochrome() => {
                return Self::NARROW;
            }
            Scale::Small | Scale::Fit => (1, 2, false),
        };
        Self { columns, stack, is_trimmed }
    }

    pub(super) const NARROW: Self = Self { columns: 1, stack: 1, is_trimmed: false };

    /// How many tiles an area holds, across and down.
    pub(crate) fn capacity(self, area: Rect) -> (usize, usize) {
        let columns = usize::from(area.width) + usize::from(self.is_trimmed);
        (columns / self.columns, usize::from(area.height) * self.stack)
    }
}

/// The tiles in view, and the part of the screen that they take.
pub(super) struct Window {
    pub(super) scale: Scale,
    pub(super) shape: TileShape,
    pub(super) across: Range<usize>,
    pub(super) down: Range<usize>,
    pub(super) area: Rect,
}

impl Window {
    /// Centres a maze that fits; one that does not scrolls to have `focus` near the middle.
    pub(super) fn new(
        tiles: Tiles,
        scale: Scale,
        shape: TileShape,
        focus: Position,
        area: Rect,
    ) -> Self {
        let span = |room: usize, all: usize, focus: usize, grain: usize| {
            let last_start = all.saturating_sub(room).next_multiple_of(grain);
            let first = (focus.saturating_sub(room / 2) / grain * grain).min(last_start);
            // In a window of two tiles, rounding down can leave the focus out.
            let first = if focus >= first + room { (first + grain).min(last_start) } else { first };
            first..(first + room).min(all).max(first)
        };
        let room = shape.capacity(area);
        let across = span(room.0, tiles.width(), focus.x, 1);
        let down = span(room.1, tiles.height(), focus.y, shape.stack);
        let width = (across.len() * shape.columns).saturating_sub(shape.is_trimmed.into()) as u16;
        let height = down.len().div_ceil(shape.stack) as u16;
        let (x, y) = (area.x + (area.width - width) / 2, area.y + (area.height - height) / 2);
        Self { scale, shape, across, down, area: Rect { x, y, width, height } }
    }

    /// The upper tile of a character, and whether the character is its second half.
    pub(super) fn tile_at(&self, column: u16, row: u16) -> (Position, bool) {
        let (column, row) = (usize::from(column - self.area.x), usize::from(row - self.area.y));
        let x = self.across.start + column / self.shape.columns;
        (
            Position::new(x, self.down.start + row * self.shape.stack),
            column % self.shape.columns == 1,
        )
    }
}
