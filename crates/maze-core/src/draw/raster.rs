//! A drawing as rows of pixels.

use std::fmt;

use super::picture::{Form, Picture, Shape};
use super::style::Colour;
use super::{BackEnd, Drawing, MazePart, SquareDrawing};
use crate::bits::Bits;
use crate::{Error, MazeCell, memory};

/// A picture as rows of RGB pixels, for any image encoder. It holds one row at a time.
///
/// ```
/// use maze_core::{Drawing, Generator, Prim};
///
/// let maze = Prim::new().generate(16, 9, 7)?;
/// let mut raster = Drawing::new(&maze).raster()?;
/// let mut ppm = format!("P6 {} {} 255\n", raster.width(), raster.height()).into_bytes();
/// while let Some(row) = raster.next_row() {
///     ppm.extend(row);
/// }
/// # Ok::<(), maze_core::Error>(())
/// ```
#[derive(Clone)]
pub struct Raster<'a> {
    picture: Picture<'a>,
    holes: Bits,
    /// The marks, each with its place in the order of painting, topmost last.
    waiting: Vec<(usize, Shape)>,
    /// The marks that cross the next row.
    crossing: Vec<(usize, Shape)>,
    next_y: u64,
    next_tile_row: usize,
    ground: Vec<Colour>,
    row: Vec<Colour>,
}

impl<'a, C: MazeCell> Drawing<'a, C> {
    /// The same picture as [`write_svg`](Drawing::write_svg) gives, as pixels.
    ///
    /// # Errors
    ///
    /// If the maze is on a tiling, a side would have more than [`Raster::MAX_SIDE`] pixels, or
    /// memory runs out.
    pub fn raster(&self) -> Result<Raster<'a>, Error> {
        let BackEnd::Square(drawing) = self.back_end() else { return Err(Error::NotSquare) };
        drawing.raster()
    }
}

impl<'a> SquareDrawing<'a> {
    pub(super) fn raster(&self) -> Result<Raster<'a>, Error> {
        let picture = Picture::new(*self);
        let (width, _) = picture.size_within(Raster::MAX_SIDE)?;
        let mut waiting = memory::collect(picture.marks().enumerate())?;
        waiting.sort_unstable_by_key(|(_, shape)| std::cmp::Reverse(shape.y.start));
        let crossing = memory::with_capacity(waiting.len())?;
        let blank = || memory::filled(picture.colour(MazePart::Paper), width as usize);
        Ok(Raster {
            picture,
            holes: picture.holes()?,
            waiting,
            crossing,
            next_y: 0,
            next_tile_row: 0,
            ground: blank()?,
            row: blank()?,
        })
    }
}

impl Raster<'_> {
    /// The most pixels along a side: 2¹⁷.
    pub const MAX_SIDE: u32 = 1 << 17;

    /// Pixels across.
    pub fn width(&self) -> u32 {
        self.picture.size().0 as u32
    }

    /// Pixels down.
    pub fn height(&self) -> u32 {
        self.picture.size().1 as u32
    }

    /// The next row from the top: a byte each of red, green and blue for every pixel.
    pub fn next_row(&mut self) -> Option<&[u8]> {
        let y = Some(self.next_y).filter(|&y| y < self.picture.size().1)?;
        self.next_y += 1;
        // Past the last row of tiles the ground is bare.
        if y == self.picture.edge(self.next_tile_row) {
            self.ground.fill(self.picture.colour(MazePart::Paper));
            self.picture
                .ground(self.next_tile_row, &self.holes)
                .for_each(|shape| paint(&shape, y, &mut self.ground));
            self.next_tile_row += 1;
        }
        while let Some(mark) = self.waiting.pop_if(|(_, shape)| shape.y.start == y) {
            self.crossing.push(mark);
        }
        self.crossing.retain(|(_, shape)| y < shape.y.end);
        self.crossing.sort_unstable_by_key(|&(order, _)| order);

        self.row.copy_from_slice(&self.ground);
        self.crossing.iter().for_each(|(_, shape)| paint(shape, y, &mut self.row));
        Some(self.row.as_flattened())
    }
}

fn paint(shape: &Shape, y: u64, row: &mut [Colour]) {
    let (mut left, mut right) = (0, 0);
    match shape.form {
        Form::Rectangle => {}
        Form::Disc => {
            // In half pixels, so that the centres of pixels are whole.
            let diameter = shape.x.end - shape.x.start;
            let from_centre = (2 * y + 1).abs_diff(shape.y.start + shape.y.end);
            left = (diameter - (diameter.pow(2) - from_centre.pow(2)).isqrt()) / 2;
            right = left;
        }
        Form::Diagonal { side, falls } => {
            let (above, below) = (y + 1 - shape.y.start, shape.y.end - y);
            let (near, far) = (above.saturating_sub(side), below.saturating_sub(side));
            (left, right) = if falls { (near, far) } else { (far, near) };
        }
    }
    row[(shape.x.start + left) as usize..(shape.x.end - right) as usize].fill(shape.colour);
}

impl fmt::Debug for Raster<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Raster")
            .field("width", &self.width())
            .field("height", &self.height())
            .finish_non_exhaustive()
    }
}
