//! Everything that draws a grid. Drawing does no I/O and reads no clock.

mod life;
pub(crate) mod maze;
mod theme;

use ratatui_core::buffer::Cell;
use ratatui_core::style::{Color, Modifier};

#[cfg(feature = "app")]
pub(crate) use life::editing::Overlays;
pub use life::{Camera, Cells, Ink, LifeView, Zoom};
pub use maze::{MazeView, Scale, Sight, Sprite, Trail};
pub use theme::{Role, Theme};

/// What one place on the screen shows.
#[derive(Clone, Copy)]
struct Glyph {
    symbol: char,
    colour: Color,
    background: Color,
    modifier: Modifier,
}

impl Glyph {
    fn new(symbol: char, colour: Color, background: Color) -> Self {
        Self { symbol, colour, background, modifier: Modifier::empty() }
    }

    #[inline]
    fn put(self, cell: &mut Cell) {
        cell.set_char(self.symbol);
        (cell.fg, cell.bg, cell.modifier) = (self.colour, self.background, self.modifier);
    }

    /// Two squares, one above the other. `None` is the background.
    fn halves(top: Option<Color>, bottom: Option<Color>, background: Color) -> Self {
        match (top, bottom) {
            (None, None) => Self::new(' ', Color::Reset, background),
            (Some(top), None) => Self::new('▀', top, background),
            (None, Some(bottom)) => Self::new('▄', bottom, background),
            (Some(top), Some(bottom)) if top == bottom => Self::new('█', top, background),
            // As a background, `Reset` would be another colour.
            (Some(top), Some(Color::Reset)) => Self::new('▄', Color::Reset, top),
            (Some(top), Some(bottom)) => Self::new('▀', top, bottom),
        }
    }
}
