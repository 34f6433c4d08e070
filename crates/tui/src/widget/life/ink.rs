//! How a cell looks, and how the cells of one character combine.

use ratatui_core::style::{Color, Modifier};
use ratatui_core::symbols::braille::BRAILLE;

use super::Zoom;
use crate::widget::theme::graded;
use crate::widget::{Glyph, Role, Theme};

/// How a cell is drawn: not at all, or in a colour and perhaps with a symbol.
///
/// It converts from a `Color`, from red, green and blue as `[u8; 3]`, and from an `Option` of either.
/// See [`LifeView::with_ink`].
///
/// [`LifeView::with_ink`]: crate::LifeView::with_ink
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Ink {
    colour: Option<Color>,
    symbol: Option<char>,
    /// Only a faint ink has one: its colour when it shares a character with a bold ink.
    faded: Option<Color>,
}

impl Ink {
    /// Leaves the background. This is the default.
    pub const NONE: Self = Self { colour: None, symbol: None, faded: None };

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

    /// Without their colours, the states from 2 to 35 are told apart by a digit or a letter.
    pub(super) fn numbered(self, state: usize) -> Self {
        let digit = char::from_digit(state as u32, 36).filter(|_| state > 1);
        digit.map_or(self, |digit| self.with_symbol(digit))
    }

    pub(super) fn of_edge(theme: &Theme) -> Self {
        Self::faint((theme.colour(Role::Solid), theme.colour(Role::Filled)), theme.symbol('░', '/'))
    }

    fn faint((colour, faded): (Color, Color), symbol: char) -> Self {
        Self { faded: Some(faded), ..Self::new(colour).with_symbol(symbol) }
    }

    #[inline]
    pub(super) fn colour(&self) -> Option<Color> {
        self.colour
    }

    pub(super) fn is_visible(&self) -> bool {
        self.colour.is_some()
    }

    fn is_faint(&self) -> bool {
        self.faded.is_some()
    }

    fn colour_in(&self, theme: &Theme) -> Option<Color> {
        self.colour.map(|own| if theme.is_monochrome() { theme.colour(Role::Live) } else { own })
    }
}

impl From<Color> for Ink {
    #[inline]
    fn from(colour: Color) -> Self {
        Self::new(colour)
    }
}

impl From<[u8; 3]> for Ink {
    #[inline]
    fn from([red, green, blue]: [u8; 3]) -> Self {
        Self::new(Color::Rgb(red, green, blue))
    }
}

impl From<Option<[u8; 3]>> for Ink {
    #[inline]
    fn from(colour: Option<[u8; 3]>) -> Self {
        colour.map_or(Self::NONE, Self::from)
    }
}

impl From<Option<Color>> for Ink {
    #[inline]
    fn from(colour: Option<Color>) -> Self {
        Self { colour, ..Self::NONE }
    }
}

/// The character whose dots, counted from its top left, are `dot(x, y)`.
#[inline]
pub(super) fn glyph(zoom: Zoom, theme: &Theme, dot: impl Fn(usize, usize) -> Ink) -> Glyph {
    match zoom {
        Zoom::BIG | Zoom::BLOCK => whole(dot(0, 0), theme),
        Zoom::HALF_BLOCK => halves(dot(0, 0), dot(0, 1), theme),
        _ => braille(Dots::gather((0..8).map(|at| dot(at % 2, at / 2))), theme),
    }
}

fn inked(symbol: char, ink: Ink, theme: &Theme) -> Glyph {
    let background = theme.colour(Role::Background);
    match ink.colour_in(theme) {
        Some(colour) => Glyph::new(symbol, colour, background),
        None => Glyph::new(' ', Color::Reset, background),
    }
}

#[inline]
fn whole(ink: Ink, theme: &Theme) -> Glyph {
    let own = ink.symbol.filter(|symbol| symbol.is_ascii() || !theme.is_ascii());
    inked(own.unwrap_or(theme.symbol('█', '#')), ink, theme)
}

/// Only a bold half is ever a solid block; a faint one is stippled, or faded behind the block.
#[inline]
fn halves(top: Ink, bottom: Ink, theme: &Theme) -> Glyph {
    let Dots { bold, faint, ink } = Dots::gather([top, bottom]);
    match (bold, faint) {
        (0, 1..) if theme.is_ascii() => whole(ink, theme),
        _ if theme.is_ascii() => inked([' ', '"', 'o', '8'][bold], ink, theme),
        (0, _) => inked([' ', '⠛', '⣤', '⣿'][faint], ink, theme),
        (_, 0) => {
            let background = theme.colour(Role::Background);
            Glyph::halves(top.colour_in(theme), bottom.colour_in(theme), background)
        }
        _ => {
            let glyph = inked(if top.is_faint() { '▄' } else { '▀' }, ink, theme);
            Glyph { background: top.faded.or(bottom.faded).unwrap_or(glyph.background), ..glyph }
        }
    }
}

/// A faint dot would pass for a bold one, so it shows only in a character that has none of those.
#[inline]
fn braille(Dots { bold, faint, ink }: Dots, theme: &Theme) -> Glyph {
    let dotted = |dots: usize| inked(dotted(dots, theme), ink, theme);
    match (bold, faint) {
        (0, 1..) if theme.is_monochrome() => whole(ink, theme),
        (0, 1..) => Glyph { modifier: Modifier::DIM, ..dotted(faint) },
        _ => dotted(bold),
    }
}

/// The symbol with a dot for each bit, in reading order.
#[inline]
pub(super) fn dotted(dots: usize, theme: &Theme) -> char {
    theme.symbol(BRAILLE[dots], b" .:+*%%##"[dots.count_ones() as usize].into())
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

/// The dots of one character.
struct Dots {
    /// A bit for each dot that shows and is not faint.
    bold: usize,
    faint: usize,
    /// The ink that speaks for them: the first bold one, if there is any.
    ink: Ink,
}

impl Dots {
    #[inline]
    fn gather(inks: impl IntoIterator<Item = Ink>) -> Self {
        let mut dots = Self { bold: 0, faint: 0, ink: Ink::NONE };
        for (at, ink) in inks.into_iter().enumerate() {
            if ink.is_visible() && dots.bold == 0 {
                dots.ink = ink;
            }
            dots.bold |= usize::from(ink.is_visible() && !ink.is_faint()) << at;
            dots.faint |= usize::from(ink.is_faint()) << at;
        }
        dots
    }
}
