//! How a cell looks, and how the cells of one character combine.

use ratatui_core::style::{Color, Modifier};
use ratatui_core::symbols::braille::BRAILLE;

use super::Zoom;
use crate::widget::theme::graded;
use crate::widget::{Glyph, Role, Theme};

/// How a cell is drawn: not at all, or in a colour and perhaps with a symbol.
///
/// It converts from a `Color` and from an `Option<Color>`. See [`LifeView::with_ink`].
///
/// [`LifeView::with_ink`]: crate::LifeView::with_ink
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Ink {
    colour: Option<Color>,
    symbol: Option<char>,
    /// Gives way to other inks in a character that can have only one colour.
    is_faint: bool,
}

impl Ink {
    /// Leaves the background. This is the default.
    pub const NONE: Self = Self { colour: None, symbol: None, is_faint: false };

    /// A solid cell in this colour.
    pub const fn new(colour: Color) -> Self {
        Self { colour: Some(colour), ..Self::NONE }
    }

    /// Fills the cell with a symbol one column wide, at [`Zoom::BLOCK`] and closer, so that colour
    /// is not all that tells it apart. A control character is ignored, and so is anything but
    /// ASCII in an ASCII theme.
    #[must_use]
    pub fn with_symbol(self, symbol: char) -> Self {
        Self { symbol: Some(symbol).filter(|symbol| !symbol.is_control()), ..self }
    }

    /// For a cell of a rule with so many states.
    pub(super) fn of_state(state: usize, states: usize, theme: &Theme) -> Self {
        let Some(age) = state.checked_sub(2) else {
            return if state == 1 { Self::new(theme.colour(Role::Live)) } else { Self::NONE };
        };
        let ages = states.saturating_sub(2);
        let shades = if theme.is_ascii() { ['+', '-'] } else { ['▒', '░'] };
        Self::faint(theme.dying(age, ages), graded(&shades, age, ages))
    }

    pub(super) fn of_edge(theme: &Theme) -> Self {
        Self::faint(theme.colour(Role::Solid), theme.symbol('░', '/'))
    }

    fn faint(colour: Color, symbol: char) -> Self {
        Self { is_faint: true, ..Self::new(colour).with_symbol(symbol) }
    }

    pub(super) fn is_visible(&self) -> bool {
        self.colour.is_some()
    }
}

impl From<Color> for Ink {
    fn from(colour: Color) -> Self {
        Self::new(colour)
    }
}

impl From<Option<Color>> for Ink {
    fn from(colour: Option<Color>) -> Self {
        Self { colour, ..Self::NONE }
    }
}

/// The character whose dots, counted from its top left, are `dot(x, y)`.
#[inline]
pub(super) fn glyph(zoom: Zoom, theme: &Theme, dot: impl Fn(usize, usize) -> Ink) -> Glyph {
    if !theme.is_monochrome() || zoom <= Zoom::BLOCK {
        return shape(zoom, theme, dot);
    }
    // Without colour a faint dot would pass for a live cell, so it shades its whole character
    // instead, unless a live cell needs that.
    let (wide, tall) = zoom.dots(1, 1);
    match gather((0..(wide * tall) as usize).map(|at| dot(at % wide as usize, at / wide as usize)))
        .1
    {
        boldest if boldest.is_faint => shape(Zoom::BLOCK, theme, |_, _| boldest),
        _ => shape(zoom, theme, |x, y| {
            Some(dot(x, y)).filter(|ink| !ink.is_faint).unwrap_or_default()
        }),
    }
}

#[inline]
fn shape(zoom: Zoom, theme: &Theme, dot: impl Fn(usize, usize) -> Ink) -> Glyph {
    let background = theme.colour(Role::Background);
    let colour_of = |ink: Ink| match theme.is_monochrome() {
        true => ink.colour.and(Some(theme.colour(Role::Live))),
        false => ink.colour,
    };
    let (symbol, ink) = match zoom {
        Zoom::BIG | Zoom::BLOCK => {
            let ink = dot(0, 0);
            let own = ink.symbol.filter(|symbol| symbol.is_ascii() || !theme.is_ascii());
            (own.unwrap_or(theme.symbol('█', '#')), ink)
        }
        Zoom::HALF_BLOCK if theme.is_ascii() => {
            let (dots, ink) = gather([dot(0, 0), dot(0, 1)]);
            ([' ', '"', 'o', '8'][dots], ink)
        }
        Zoom::HALF_BLOCK => {
            return Glyph::halves(colour_of(dot(0, 0)), colour_of(dot(0, 1)), background);
        }
        _ => {
            let (dots, ink) = gather((0..8).map(|at| dot(at % 2, at / 2)));
            let density = b" .:+*%%##"[dots.count_ones() as usize];
            (theme.symbol(BRAILLE[dots], density.into()), ink)
        }
    };
    match colour_of(ink) {
        Some(colour) => Glyph::new(symbol, colour, background),
        None => Glyph::new(' ', Color::Reset, background),
    }
}

/// What a character becomes with the cursor on it.
pub(super) fn cursor(under: Glyph, zoom: Zoom, column: u16, theme: &Theme) -> Glyph {
    let brackets: &[char] = match zoom {
        Zoom::BIG => &['[', ' ', ' ', ']'],
        Zoom::BLOCK => &['[', ']'],
        _ => &[],
    };
    let (accent, reversed) = (theme.colour(Role::Accent), Modifier::REVERSED);
    match brackets.get(usize::from(column) % brackets.len().max(1)) {
        Some(&symbol) if under.symbol == ' ' => Glyph { symbol, colour: accent, ..under },
        Some(&symbol) => Glyph { symbol, modifier: reversed, ..under },
        // In reverse video a full block would vanish.
        None if under.symbol == '█' => {
            Glyph { symbol: '■', colour: accent, modifier: reversed, ..under }
        }
        None => Glyph { colour: accent, modifier: reversed, ..under },
    }
}

/// A bit for each ink that shows, and the ink that speaks for them.
#[inline]
fn gather(inks: impl IntoIterator<Item = Ink>) -> (usize, Ink) {
    let (mut dots, mut boldest) = (0, Ink::NONE);
    for (at, ink) in inks.into_iter().enumerate() {
        dots |= usize::from(ink.is_visible()) << at;
        if ink.is_visible() && (!boldest.is_visible() || boldest.is_faint) {
            boldest = ink;
        }
    }
    (dots, boldest)
}
