//! Wide kernels, by Fourier transforms: the transform of the sums is the product of the cells'
//! transform and the kernel's.
//!
//! A transform takes the cells for a torus. So the grid is cut into tiles that overlap by the size
//! of the kernel, and the sums that have wrapped round a tile are dropped ("overlap-save"). A torus
//! of a suitable size is one tile with no overlap. The tiles depend on the grid and the kernels
//! alone, so threads do not change the rounding.
//!
//! A tile is held as *strips* of 32 columns, of which 16 are the real parts and 16 the imaginary
//! parts of the lanes. After transforming down the strips, the two are told apart again. As the
//! cells are real, the upper half of the frequencies says it all. Each 16 of those become the lanes
//! of a *shelf*, which runs across the tile and is transformed in turn.

use std::ops::Range;

use super::fourier::{Complex, Fourier, LANES, Lanes, lane_by_lane, radices, transpose};
use super::{Finish, Source};
use crate::grid::band::zeros;
use crate::grid::{Edges, Grid};
use crate::kernel::widest;

const STRIP_WIDTH: usize = 2 * LANES;
/// A tile is no longer than this unless the kernel needs it, so that it stays in the cache.
const USUAL_MOST: usize = 640;
/// What a transform of a tile costs for each of its cells, in terms of a sum.
const COST_PER_CELL: f64 = 24.0;
/// Sums are exact more often, so they are preferred unless transforms are this much faster.
const LEAST_GAIN: f64 = 1.25;

/// How one axis of the grid is cut into tiles.
#[derive(Clone, Copy)]
struct Cut {
    /// How far the kernels reach before a cell.
    before: usize,
    length: usize,
    /// How many of a tile's sums are right, and so how far apart the tiles are.
    advance: usize,
}

impl Cut {
    /// The cheapest for a side of the grid. A tile's length is a multiple of `unit`.
    fn new(
        side: usize,
        kernels: impl Iterator<Item = usize> + Clone,
        wraps: bool,
        unit: usize,
    ) -> Self {
        let before = kernels.clone().map(|length| length / 2).max().unwrap_or(0);
        let reach = before + kernels.map(|length| length.saturating_sub(1) / 2).max().unwrap_or(0);
        let lengths = (reach + 1).next_multiple_of(unit)..=USUAL_MOST.max(4 * reach);
        let cuts =
            lengths.step_by(unit).filter(|&length| radices(length).is_some()).map(|length| Self {
                before,
                length,
                advance: if wraps && length == side { side } else { length - reach },
            });
        cuts.min_by_key(|cut| cut.total(side) * (cut.length.ilog2() as usize + 8))
            .expect("one is a power of two")
    }

    /// The length of all the tiles along a side.
    fn total(self, side: usize) -> usize {
        side.div_ceil(self.advance) * self.length
    }
}

/// The kernels, transformed for one kind of grid.
pub(super) struct Spectra {
    across: Cut,
    down: Cut,
    along_shelves: Fourier,
    along_strips: Fourier,
    /// The channels that some kernel reads.
    channels: Vec<usize>,
    /// Each with its channel, and as shelves.
    kernels: Vec<(usize, Vec<Complex>)>,
}

impl Spectra {
    pub(super) fn if_faster(
        weights: &[(usize, Grid<f32>)],
        [width, height]: [usize; 2],
        edges: Edges,
        cost_of_sums: f64,
    ) -> Option<Self> {
        let mut channels: Vec<usize> = weights.iter().map(|&(channel, _)| channel).collect();
        channels.sort_unstable();
        channels.dedup();
        let cost = |cells: f64| {
            LEAST_GAIN * COST_PER_CELL * (channels.len() + weights.len()) as f64 * cells
        };
        if cost(width as f64 * height as f64) >= cost_of_sums {
            return None;
        }
        let (wraps, kernels) = (edges == Edges::Torus, weights.iter().map(|(_, kernel)| kernel));
        let across = Cut::new(width, kernels.clone().map(Grid::width), wraps, STRIP_WIDTH);
        let down = Cut::new(height, kernels.map(Grid::height), wraps, 2);
        let tiles_down = height.div_ceil(down.advance);
        if cost(across.total(width) as f64 * (tiles_down * shelves(down) * 2 * LANES) as f64)
            >= cost_of_sums
        {
            return None;
        }
        let [along_shelves, along_strips] = [across.length, down.length].map(Fourier::new);
        let mut spectra =
            Self { across, down, along_shelves, along_strips, channels, kernels: Vec::new() };
        spectra.kernels =
            weights.iter().map(|(channel, kernel)| (*channel, spectra.of_kernel(kernel))).collect();
        Some(spectra)
    }

    pub(super) fn tile_rows(&self) -> usize {
        self.down.advance
    }

    /// How far apart the strips begin. The one over keeps a row's parts apart in the cache.
    fn strip_stride(&self) -> usize {
        self.down.length + 1
    }

    /// The length of a tile as strips, and as shelves.
    fn sizes(&self) -> [usize; 2] {
        let width = self.across.length;
        [width / STRIP_WIDTH * self.strip_stride(), shelves(self.down) * width]
    }

    fn of_kernel(&self, kernel: &Grid<f32>) -> Vec<Complex> {
        let [mut strips, mut shelves] = self.sizes().map(|size| vec![Complex::default(); size]);
        let (left, top) =
            (self.across.before - kernel.width / 2, self.down.before - kernel.height / 2);
        let mut line = vec![0.0; self.across.length];
        for (y, weights) in (top..).zip(kernel.rows()) {
            line[left..][..weights.len()].copy_from_slice(weights);
            self.put_row(&line, y, &mut strips);
        }
        self.transform(&mut strips, &mut shelves);
        // Parting the strips doubles both the cells and the kernel, and going back multiplies by
        // the area. The conjugate reads the weights forwards, where a true convolution flips them.
        let scale = 0.25 / (self.across.length * self.down.length) as f32;
        shelves
            .iter()
            .flat_map(|all| lane_by_lane([all], |[one]| [one.conjugate() * scale]))
            .collect()
    }

    /// Gives `finish` the sums of these rows of the grid.
    pub(super) fn sum_rows(
        &self,
        source: &Source<'_>,
        rows: Range<usize>,
        room: &mut Vec<Complex>,
        lines: &mut Vec<f32>,
        finish: &mut Finish<'_>,
    ) {
        let (Self { across, down, .. }, [strips, shelves]) = (self, self.sizes());
        room.resize(room.len().max(self.kernels.len() * strips + 2 * shelves), Complex::default());
        let (spectrum, rest) = room.split_at_mut(shelves);
        let (product, sums) = rest.split_at_mut(shelves);
        let lines = zeros(lines, self.kernels.len() * across.length);
        for top in (rows.start - rows.start % down.advance..rows.end).step_by(down.advance) {
            for left in (0..source.width).step_by(across.advance) {
                let corner =
                    (left as isize - across.before as isize, top as isize - down.before as isize);
                for &channel in &self.channels {
                    let kernels = self.kernels.iter().zip(sums.chunks_exact_mut(strips));
                    let readers = kernels.filter(|((read, _), _)| *read == channel);
                    for (number, ((_, kernel), sums)) in readers.enumerate() {
                        if number == 0 {
                            // The cells pass through the place where the sums will be.
                            self.load(source, channel, corner, &mut lines[..across.length], sums);
                            self.transform(sums, spectrum);
                        }
                        self.transform_back(spectrum, kernel, product, sums);
                    }
                }
                for y in top.max(rows.start)..rows.end.min(top + down.advance) {
                    for (line, sums) in
                        lines.chunks_exact_mut(across.length).zip(sums.chunks_exact(strips))
                    {
                        self.take_row(sums, y - top, line);
                    }
                    finish(y, left..source.width.min(left + across.advance), lines, across.length);
                }
            }
        }
    }

    fn load(
        &self,
        source: &Source<'_>,
        channel: usize,
        (x, y): (isize, isize),
        line: &mut [f32],
        strips: &mut [Complex],
    ) {
        for row in 0..self.down.length {
            source.read_line(channel, (x, y + row as isize), line);
            self.put_row(line, row, strips);
        }
    }

    fn put_row(&self, line: &[f32], y: usize, strips: &mut [Complex]) {
        let (parts, stride) = (line.as_chunks().0.as_chunks().0, self.strip_stride());
        widest(
            strips,
            #[inline(always)]
            |strips| {
                for (strip, &[re, im]) in parts.iter().enumerate() {
                    strips[strip * stride + y] = Complex { re, im };
                }
            },
        );
    }

    fn take_row(&self, strips: &[Complex], y: usize, line: &mut [f32]) {
        let stride = self.strip_stride();
        widest(
            line.as_chunks_mut().0.as_chunks_mut().0,
            #[inline(always)]
            |parts: &mut [[Lanes; 2]]| {
                for (strip, part) in parts.iter_mut().enumerate() {
                    *part = [strips[strip * stride + y].re, strips[strip * stride + y].im];
                }
            },
        );
    }

    /// From strips, which it spoils, to shelves.
    fn transform(&self, strips: &mut [Complex], shelves: &mut [Complex]) {
        let (width, places) = (self.across.length, &self.along_strips.places[..]);
        for (left, strip) in
            (0..).step_by(STRIP_WIDTH).zip(strips.chunks_exact_mut(self.strip_stride()))
        {
            self.along_strips.forwards(strip);
            for (first, shelf) in (0..).step_by(LANES).zip(shelves.chunks_exact_mut(width)) {
                widest(
                    &mut shelf[left..][..STRIP_WIDTH],
                    #[inline(always)]
                    |part| part_strip(strip, places, first, part),
                );
            }
        }
        shelves.chunks_exact_mut(width).for_each(|shelf| self.along_shelves.forwards(shelf));
    }

    /// From the shelves of the cells and of a kernel to the strips of their sums.
    fn transform_back(
        &self,
        cells: &[Complex],
        kernel: &[Complex],
        product: &mut [Complex],
        strips: &mut [Complex],
    ) {
        let (width, places) = (self.across.length, &self.along_strips.places[..]);
        let factors = cells.chunks_exact(width).zip(kernel.chunks_exact(width));
        for (shelf, (cells, kernel)) in product.chunks_exact_mut(width).zip(factors) {
            widest(
                shelf,
                #[inline(always)]
                |shelf| {
                    for at in 0..shelf.len() {
                        [shelf[at]] = lane_by_lane([&cells[at], &kernel[at]], |[a, b]| [a * b]);
                    }
                },
            );
            self.along_shelves.backwards(shelf);
        }
        for (left, strip) in
            (0..).step_by(STRIP_WIDTH).zip(strips.chunks_exact_mut(self.strip_stride()))
        {
            for (first, shelf) in (0..).step_by(LANES).zip(product.chunks_exact(width)) {
                widest(
                    strip,
                    #[inline(always)]
                    |strip| join_strip(&shelf[left..][..STRIP_WIDTH], places, first, strip),
                );
            }
            self.along_strips.backwards(strip);
        }
    }
}

/// Enough for the frequencies from 0 to half the height.
fn shelves(down: Cut) -> usize {
    (down.length / 2 + 1).div_ceil(LANES)
}

/// The lanes, from the frequency `first`, that are in the upper half. With each comes its place in a
/// strip, and that of its negative.
#[inline(always)]
fn mirrored(places: &[usize], first: usize) -> impl Iterator<Item = (usize, (usize, usize))> {
    let frequencies = first..(first + LANES).min(places.len() / 2 + 1);
    frequencies
        .map(|at| (places[at], if at == 0 { 0 } else { places[places.len() - at] }))
        .enumerate()
}

/// Fills a strip's part of a shelf. The transform of real numbers is its own mirror image, but for
/// the sign of its imaginary part. That of imaginary numbers is the negative of that image. So a
/// sum and a difference with the image give each half of the strip's columns.
#[inline(always)]
fn part_strip(strip: &[Complex], places: &[usize], first: usize, part: &mut [Complex]) {
    let mut squares = [[[0.0; LANES]; LANES]; 4];
    for (lane, (place, mirror)) in mirrored(places, first) {
        let [left, right] = lane_by_lane([&strip[place], &strip[mirror]], |[own, image]| {
            [own + image.conjugate(), (image.conjugate() - own).turned()]
        });
        [squares[0][lane], squares[1][lane]] = [left.re, left.im];
        [squares[2][lane], squares[3][lane]] = [right.re, right.im];
    }
    for square in &mut squares {
        transpose(square);
    }
    for x in 0..LANES {
        part[x] = Complex { re: squares[0][x], im: squares[1][x] };
        part[LANES + x] = Complex { re: squares[2][x], im: squares[3][x] };
    }
}

/// Undoes [`part_strip`], but for a factor of two.
#[inline(always)]
fn join_strip(part: &[Complex], places: &[usize], first: usize, strip: &mut [Complex]) {
    let mut squares = [[[0.0; LANES]; LANES]; 4];
    for x in 0..LANES {
        [squares[0][x], squares[1][x]] = [part[x].re, part[x].im];
        [squares[2][x], squares[3][x]] = [part[LANES + x].re, part[LANES + x].im];
    }
    for square in &mut squares {
        transpose(square);
    }
    for (lane, (place, mirror)) in mirrored(places, first) {
        let left = Complex { re: squares[0][lane], im: squares[1][lane] };
        let right = Complex { re: squares[2][lane], im: squares[3][lane] };
        [strip[place], strip[mirror]] = lane_by_lane([&left, &right], |[left, right]| {
            [left + right.turned(), (left - right.turned()).conjugate()]
        });
    }
}
