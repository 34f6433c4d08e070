//! Lines drawn in text: as braille dots or, in ASCII, as `-`, `|`, `/` and `\`.

/// More dots than any screen has in a line. A graph's passage may be far longer.
const MAX_LINE_DOTS: f64 = 4096.0;
const DOT_BITS: [[u8; 2]; 4] = [[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]];

type Point = (f64, f64);

/// What has been drawn in one character.
#[derive(Clone, Copy, Debug, Default)]
pub struct Strokes {
    dots: u8,
    /// What stands for the dots in ASCII.
    stroke: u8,
}

impl Strokes {
    /// The dots across a character.
    pub const ACROSS: usize = 2;
    /// The dots down a character. They are about as far apart either way.
    pub const DOWN: usize = 4;

    /// Adds a dot of the whole picture that falls in this character. `stroke` is ASCII.
    pub fn plot(&mut self, (x, y): (usize, usize), stroke: u8) {
        self.stroke = if self.is_empty() || self.stroke == stroke { stroke } else { b'+' };
        self.dots |= DOT_BITS[y % Self::DOWN][x % Self::ACROSS];
    }

    /// Whether it has no dot.
    pub fn is_empty(self) -> bool {
        self.dots == 0
    }

    /// The character that shows it.
    pub fn symbol(self, is_ascii: bool) -> char {
        let braille = char::from_u32(0x2800 + u32::from(self.dots));
        match braille.filter(|_| !self.is_empty()) {
            Some(_) if is_ascii => self.stroke.into(),
            braille => braille.unwrap_or(' '),
        }
    }
}

/// A point for each dot along a line, where a unit is `zoom` dots long.
pub fn dots_along(from: Point, to: Point, zoom: f64) -> impl Iterator<Item = Point> {
    let (dx, dy) = (to.0 - from.0, to.1 - from.1);
    let steps = (dx.abs().max(dy.abs()) * zoom).ceil().clamp(1.0, MAX_LINE_DOTS);
    (0..=steps as u32).map(move |step| {
        (from.0 + dx * f64::from(step) / steps, from.1 + dy * f64::from(step) / steps)
    })
}

/// The ASCII character that slopes most like a line.
pub fn stroke_between(from: Point, to: Point) -> u8 {
    match (to.1 - from.1) / (to.0 - from.0) {
        slope if slope.abs() < 0.5 => b'-',
        0.0..3.0 => b'\\',
        -3.0..0.0 => b'/',
        _ => b'|',
    }
}

/// The symbol for stairs that lead up, down, or both ways.
pub fn stairs_symbol(up_and_down: (bool, bool), is_ascii: bool) -> Option<char> {
    let symbols = match up_and_down {
        (true, true) => ['♦', 'X'],
        (true, false) => ['▲', '^'],
        (false, true) => ['▼', 'v'],
        (false, false) => return None,
    };
    Some(symbols[usize::from(is_ascii)])
}
