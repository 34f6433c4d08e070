//! How a picture looks.

pub(super) type Colour = [u8; 3];

/// From near to far. It darkens steadily, so it also reads in grey.
const HEAT: [Colour; 4] =
    [[0xff, 0xf7, 0xc2], [0xb4, 0xe2, 0xb0], [0x5c, 0xbd, 0xc9], [0x4a, 0x7f, 0xcf]];
const HEAT_SHADES: u64 = 48;

/// The pixels from cell to cell, unless a maze is large.
pub(super) const USUAL_CELL_SIZE: usize = 24;

/// What a colour of a [`MazeStyle`] is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MazePart {
    /// The floor and the margin: white.
    Paper,
    /// Walls and stairs: nearly black.
    Wall,
    /// The route: red.
    Route,
    /// The disc on the start: green.
    Start,
    /// The square on each goal: purple.
    Goal,
}

/// The sizes and colours of a picture, and whether its border has gaps to enter and leave by.
///
/// ```
/// use maze_core::{Drawing, Generator, MazePart, MazeStyle, Wilson};
///
/// let style = MazeStyle::new().with_openings(true).with_line_width(4);
/// let blueprint = style.with_colour(MazePart::Paper, [0, 48, 130]).with_colour(MazePart::Wall, [255; 3]);
/// let maze = Wilson::new().generate(16, 9, 7)?;
/// Drawing::new(&maze).with_style(blueprint).write_svg(std::io::sink())?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct MazeStyle {
    cell_size: Option<usize>,
    line_width: Option<usize>,
    colours: [Colour; 5],
    pub(super) has_openings: bool,
}

impl MazeStyle {
    /// Dark walls on white, with a closed border.
    pub const fn new() -> Self {
        let colours = [
            [0xff, 0xff, 0xff],
            [0x1c, 0x1f, 0x26],
            [0xd6, 0x28, 0x39],
            [0x0b, 0x7a, 0x3e],
            [0x6a, 0x1b, 0x9a],
        ];
        Self { cell_size: None, line_width: None, colours, has_openings: false }
    }

    /// Sets the pixels from one cell to the next, kept within 2 to 256. By default it is 24, and
    /// less for a maze of more than 170 cells a side.
    pub fn with_cell_size(self, pixels: usize) -> Self {
        Self { cell_size: Some(pixels.clamp(2, 256)), ..self }
    }

    /// Sets the pixels across a wall, kept within 1 and half a cell. By default it is a tenth of a
    /// cell, rounded down. A booklet scales it with the cells.
    pub fn with_line_width(self, pixels: usize) -> Self {
        Self { line_width: Some(pixels), ..self }
    }

    /// Sets a colour, as red, green and blue.
    pub const fn with_colour(mut self, part: MazePart, colour: [u8; 3]) -> Self {
        self.colours[part as usize] = colour;
        self
    }

    /// Leaves a gap in the border at the start and at each goal that is on it. This shows in text too.
    pub const fn with_openings(self, has_openings: bool) -> Self {
        Self { has_openings, ..self }
    }

    /// The colour of a part.
    pub const fn colour(&self, part: MazePart) -> [u8; 3] {
        self.colours[part as usize]
    }

    /// The colour of solid cells that the maze surrounds, such as a cat's eyes.
    pub(super) fn shade(&self) -> Colour {
        blend(self.colour(MazePart::Paper), self.colour(MazePart::Wall), 1, 4)
    }

    pub(super) fn or_cell_size_of(self, other: Self) -> Self {
        Self { cell_size: self.cell_size.or(other.cell_size), ..self }
    }

    /// Large mazes get smaller cells, to keep their longer `side` near a size that viewers open.
    pub(super) fn cell_size(&self, side: usize, usual_pixels: usize) -> usize {
        self.cell_size.unwrap_or((usual_pixels / side.max(1)).clamp(4, USUAL_CELL_SIZE))
    }

    pub(super) fn line_width(&self, cell_size: usize) -> usize {
        self.line_width.unwrap_or(cell_size / 10).clamp(1, cell_size / 2)
    }
}

impl Default for MazeStyle {
    fn default() -> Self {
        Self::new()
    }
}

/// The pixels along a picture that any viewer opens.
pub(super) const USUAL_PIXELS: usize = 4096;

pub(super) fn heat(distance: usize, greatest: usize) -> Colour {
    let shade = (distance as u64 * (HEAT_SHADES - 1) / greatest.max(1) as u64).min(HEAT_SHADES - 1);
    let band = HEAT_SHADES / (HEAT.len() as u64 - 1);
    let near = (shade / band) as usize;
    blend(HEAT[near], HEAT[near + 1], shade % band, band)
}

/// Whether a heat map has this colour.
#[cfg(feature = "image")]
pub(crate) fn is_heat(colour: Colour) -> bool {
    (0..HEAT_SHADES as usize).any(|shade| heat(shade, HEAT_SHADES as usize - 1) == colour)
}

/// So many parts of the way from one colour to another.
pub(super) fn blend(from: Colour, to: Colour, parts: u64, whole: u64) -> Colour {
    let mix = |at: usize| u64::from(from[at]) * (whole - parts) + u64::from(to[at]) * parts;
    [0, 1, 2].map(|channel| (mix(channel) / whole) as u8)
}
