//! What a game puts in a maze: terrain, items and fog.

use maze_core::Sight;
use ratatui_core::style::Color;
use ratatui_core::text::Span;

use crate::widget::{Glyph, Role, Theme};

/// A character in a colour: a marker of [terrain](crate::MazeView::with_terrain), or an
/// item [in a maze](crate::MazeView::with_items) or [on a grid](crate::LifeView::with_items).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Sprite {
    symbol: char,
    colour: Color,
    background: Option<Color>,
}

impl Sprite {
    /// A sprite on the floor's own colour. A character that is not one column wide, or that an ASCII
    /// theme cannot show, is drawn as `?`.
    pub const fn new(symbol: char, colour: Color) -> Self {
        Self { symbol, colour, background: None }
    }

    /// The same sprite on this colour.
    #[must_use]
    pub const fn with_background(self, colour: Color) -> Self {
        Self { background: Some(colour), ..self }
    }

    /// As a theme can show it.
    pub(crate) fn themed(self, theme: &Theme) -> Self {
        let is_narrow = Span::raw(&*self.symbol.encode_utf8(&mut [0; 4])).width() == 1;
        let is_shown = self.symbol.is_ascii() || !theme.is_ascii();
        let symbol =
            if is_narrow && is_shown && !self.symbol.is_control() { self.symbol } else { '?' };
        if theme.is_monochrome() {
            Self::new(symbol, Color::Reset)
        } else {
            Self { symbol, ..self }
        }
    }

    pub(crate) fn parts(self) -> (char, Color, Option<Color>) {
        (self.symbol, self.colour, self.background)
    }

    pub(super) fn glyph(self, theme: &Theme) -> Glyph {
        let background = self.background.unwrap_or(theme.colour(Role::Background));
        Glyph::new(self.symbol, self.colour, background)
    }

    /// For where there is no room for the character.
    pub(crate) fn fill(self) -> Color {
        self.background.unwrap_or(self.colour)
    }
}

/// The caller's answers about each cell.
#[derive(Clone, Copy)]
pub(super) struct Layers<'a, C> {
    pub(super) terrain: Option<&'a dyn Fn(C) -> Option<Sprite>>,
    pub(super) fog: Option<&'a dyn Fn(C) -> Sight>,
}
