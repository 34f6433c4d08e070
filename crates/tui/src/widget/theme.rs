//! Colours, and whether to keep to ASCII.

use ratatui_core::style::Color;

/// What a colour of a [`Theme`] is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Role {
    /// Dead cells, and the floor of a maze.
    Background,
    /// Live cells.
    Live,
    /// Walls that are drawn as lines or dots.
    Wall,
    /// Walls that are drawn as blocks, and the frame of a bounded grid.
    Solid,
    /// The floor, where it is drawn in [dots](crate::Scale::Dots).
    Floor,
    /// Floor that a solver has visited.
    Visited,
    /// Floor that a solver has filled in, or that a generator has yet to reach.
    Filled,
    /// The route through a maze.
    Route,
    /// The walker, and the dots of its trail.
    Walker,
    /// The start of a maze.
    Start,
    /// The goals of a maze.
    Goal,
    /// Ordinary text.
    Text,
    /// Labels and borders.
    Muted,
    /// The cursor, and whatever has the focus.
    Accent,
    /// Error messages.
    Error,
}

const ROLES: usize = Role::Error as usize + 1;

/// The colours of the widgets, and whether they keep to ASCII.
///
/// The default takes the terminal's own background and palette, so it suits dark and light
/// terminals alike. [`dark`](Self::dark) and [`light`](Self::light) paint their own background,
/// from the 256-colour palette.
///
/// ```
/// use ratatui::style::Color;
/// use tui::{Role, Theme};
///
/// let theme = Theme::dark().with_colour(Role::Live, Color::Yellow);
/// assert_eq!(theme.colour(Role::Live), Color::Yellow);
/// assert!(Theme::monochrome().with_ascii(true).is_ascii());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Theme {
    colours: [Color; ROLES],
    /// For the states of a Generations rule, from the youngest.
    dying: &'static [Color],
    /// The same, nearly as dark or as light as the background.
    faded: &'static [Color],
    /// From near to far: ten or five, so that a digit of the heat map has one colour.
    heat: &'static [Color],
    is_monochrome: bool,
    is_ascii: bool,
}

const fn indexed<const N: usize>(indices: [u8; N]) -> [Color; N] {
    let mut colours = [Color::Reset; N];
    let mut at = 0;
    while at < N {
        colours[at] = Color::Indexed(indices[at]);
        at += 1;
    }
    colours
}

impl Theme {
    /// The terminal's own background and sixteen colours. This is the default.
    pub const fn new() -> Self {
        use Color::{Blue, Cyan, DarkGray, Green, Magenta, Red, Reset, Yellow};
        Self {
            colours: [
                Reset, Green, Reset, Reset, DarkGray, Blue, DarkGray, Yellow, Cyan, Green, Magenta,
                Reset, DarkGray, Cyan, Red,
            ],
            dying: &[Yellow, Red, Magenta, Blue, Cyan, DarkGray],
            faded: &[DarkGray],
            heat: &[Blue, Cyan, Green, Yellow, Red],
            is_monochrome: false,
            is_ascii: false,
        }
    }

    /// Bright colours on near black.
    pub const fn dark() -> Self {
        Self {
            colours: indexed([
                233, 79, 104, 60, 240, 38, 237, 221, 117, 114, 211, 253, 245, 75, 203,
            ]),
            dying: const { &indexed([221, 215, 209, 168, 133, 97, 61, 60]) },
            faded: const { &indexed([58, 58, 52, 52, 53, 53, 17, 236]) },
            heat: const { &indexed([17, 18, 19, 54, 55, 91, 126, 162, 161, 166]) },
            ..Self::new()
        }
    }

    /// Deep colours on white.
    pub const fn light() -> Self {
        Self {
            colours: indexed([231, 23, 60, 60, 250, 153, 253, 166, 25, 28, 162, 235, 242, 26, 160]),
            dying: const { &indexed([166, 172, 168, 134, 104, 110, 146, 152]) },
            faded: const { &indexed([223, 223, 224, 225, 189, 189, 195, 195]) },
            heat: const { &indexed([230, 229, 193, 157, 122, 116, 117, 111, 75, 69]) },
            ..Self::new()
        }
    }

    /// No colour at all, not even that of an [`Ink`](crate::Ink): shapes tell things apart.
    pub const fn monochrome() -> Self {
        let colours = [Color::Reset; ROLES];
        let none = &[Color::Reset];
        Self { colours, dying: none, faded: none, heat: none, is_monochrome: true, is_ascii: false }
    }

    /// The theme that the environment asks for.
    ///
    /// It is monochrome if `NO_COLOR` is set, light if `COLORFGBG` names a light background, and
    /// otherwise dark. It keeps to ASCII if the locale is set, and is not UTF-8.
    pub fn from_env() -> Self {
        Self::from_variables(|name| Some(std::env::var_os(name)?.to_string_lossy().into_owned()))
    }

    fn from_variables(variable: impl Fn(&str) -> Option<String>) -> Self {
        let variable = |name| variable(name).filter(|value| !value.is_empty());
        let is_light = |pair: String| matches!(pair.rsplit(';').next(), Some("7" | "15"));
        let theme = match variable("TERM").as_deref() {
            _ if variable("NO_COLOR").is_some() => Self::monochrome(),
            Some("vt100" | "vt102" | "vt220") => return Self::monochrome().with_ascii(true),
            Some("linux") => Self::new(),
            _ if variable("COLORFGBG").is_some_and(is_light) => Self::light(),
            _ => Self::dark(),
        };
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(variable);
        theme.with_ascii(locale.is_some_and(|locale| !locale.to_lowercase().contains("utf")))
    }

    /// The same theme with this colour in one role.
    #[must_use]
    pub const fn with_colour(mut self, role: Role, colour: Color) -> Self {
        self.colours[role as usize] = colour;
        self
    }

    /// The same theme, drawn with ASCII alone or with Unicode.
    #[must_use]
    pub const fn with_ascii(self, is_ascii: bool) -> Self {
        Self { is_ascii, ..self }
    }

    /// The colour in a role.
    pub const fn colour(&self, role: Role) -> Color {
        self.colours[role as usize]
    }

    /// Whether it keeps to ASCII.
    pub const fn is_ascii(&self) -> bool {
        self.is_ascii
    }

    /// Whether it is made from [`monochrome`](Self::monochrome).
    pub const fn is_monochrome(&self) -> bool {
        self.is_monochrome
    }

    pub(super) fn symbol(&self, unicode: char, ascii: char) -> char {
        if self.is_ascii { ascii } else { unicode }
    }

    /// For floors that lie behind thin walls, which the usual colours of a trail and a route would
    /// drown. A colour that the caller has chosen stays.
    pub(super) fn with_faint_floors(mut self) -> Self {
        for (usual, faint) in [(Self::dark(), [17, 94]), (Self::light(), [195, 222])] {
            for (role, faint) in [Role::Visited, Role::Route].into_iter().zip(indexed(faint)) {
                if self.colour(role) == usual.colour(role) {
                    self = self.with_colour(role, faint);
                }
            }
        }
        self
    }

    /// The colour of the `age`th of so many dying states, and the same one faded.
    pub(super) fn dying(&self, age: usize, ages: usize) -> (Color, Color) {
        (graded(self.dying, age, ages), graded(self.faded, age, ages))
    }

    pub(super) fn heat(&self, distance: usize, greatest: usize) -> Color {
        graded(self.heat, distance, greatest + 1)
    }
}

/// The item for `step` of `steps`, spread evenly over a ramp.
pub(super) fn graded<T: Copy>(ramp: &[T], step: usize, steps: usize) -> T {
    let at = step as u64 * ramp.len() as u64 / steps.max(1) as u64;
    ramp[(at as usize).min(ramp.len() - 1)]
}

impl Default for Theme {
    fn default() -> Self {
        Self::new()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_environment_chooses() {
        for (variables, expected) in [
            ("", Theme::dark()),
            ("NO_COLOR=1 COLORFGBG=0;15", Theme::monochrome()),
            ("NO_COLOR=", Theme::dark()),
            ("COLORFGBG=0;default;15", Theme::light()),
            ("COLORFGBG=15;0", Theme::dark()),
            ("LANG=en_GB.UTF-8", Theme::dark()),
            ("LANG=en_GB.UTF-8 LC_ALL=C", Theme::dark().with_ascii(true)),
            ("TERM=linux", Theme::new()),
            ("TERM=vt100", Theme::monochrome().with_ascii(true)),
        ] {
            let theme = Theme::from_variables(|name| {
                let mut pairs = variables.split(' ').filter_map(|pair| pair.split_once('='));
                pairs.find(|pair| pair.0 == name).map(|pair| pair.1.to_owned())
            });
            assert_eq!(theme, expected, "{variables}");
        }
    }
}
