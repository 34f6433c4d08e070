//! Rules on weighted sums. Narrow kernels are summed term by term, in `sums`, and wide ones go
//! through Fourier transforms, in `spectra`.

mod fourier;
mod spectra;
mod sums;

use std::array;
use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

pub(in crate::grid) use self::fourier::Complex;
use self::spectra::Spectra;
use self::sums::{LANES, Sums};
use super::Rule;
use crate::grid::band::zeros;
use crate::grid::{Band, Edges, Grid, Neighbourhood};
use crate::kernel::{Inlined, array_of, widest};

/// A rule on a weighted sum of the cells around each cell. `next` gets the cell and the sum.
///
/// `weights[(x, y)]` multiplies the cell at `(x - width / 2, y - height / 2)` from the centre.
/// Beyond a dead edge the cells are 0.
///
/// A wide kernel goes through Fourier transforms, if that is much faster. Its sums then have a
/// rounding error of about a millionth of the largest sums nearby, also where they should be 0, and
/// a cell that is not finite spoils sums beyond its reach. The rounding is the same on any number
/// of threads, but may differ between systems.
///
/// ```
/// use automata_core::{Grid, rule};
///
/// let weights = Grid::from_vec(3, 1, vec![1.0, 10.0, 100.0]);
/// let mut grid = Grid::from_vec(3, 1, vec![1.0, 2.0, 3.0]);
/// grid.step(&rule::convolution(&weights, |_cell, sum| sum));
/// assert_eq!(grid.as_slice(), [210.0, 321.0, 32.0]);
/// ```
pub fn convolution<F: Fn(f32, f32) -> f32>(weights: &Grid<f32>, next: F) -> Convolution<F> {
    Convolution { kernels: Kernels::new(&[(0, weights)], 1), next }
}

/// A [`convolution`] for cells of `C` channels, under `K` kernels. Each kernel comes with the
/// channel that it reads. `next` gets the cell, and each kernel's sum in their order.
///
/// ```
/// use automata_core::{Grid, rule};
///
/// let (near, far) = (Grid::filled(3, 3, 1.0 / 9.0), Grid::filled(9, 9, 1.0 / 81.0));
/// let graze = rule::convolutions(
///     [(0, &near), (0, &far), (1, &near)],
///     |[grass, herd]: [f32; 2], [grass_near, grass_far, herd_near]: [f32; 3]| {
///         [grass + 0.1 * (grass_near - herd_near), herd + 0.1 * (grass_far - herd)]
///     },
/// );
/// Grid::filled(64, 64, [1.0, 0.5]).step(&graze);
/// ```
///
/// # Panics
///
/// If a kernel names a channel that the cells do not have.
#[track_caller]
pub fn convolutions<F, const C: usize, const K: usize>(
    kernels: [(usize, &Grid<f32>); K],
    next: F,
) -> Convolutions<F, C, K>
where
    F: Fn([f32; C], [f32; K]) -> [f32; C],
{
    Convolutions { kernels: Kernels::new(&kernels, C), next }
}

/// The rule that [`convolution`] makes.
#[derive(Clone)]
pub struct Convolution<F> {
    kernels: Kernels,
    next: F,
}

/// The rule that [`convolutions`] makes.
#[derive(Clone)]
pub struct Convolutions<F, const C: usize, const K: usize> {
    kernels: Kernels,
    next: F,
}

debug_by_name!(Convolution<F>);
debug_by_name!(Convolutions<F; C, K>);

impl<F: Fn(f32, f32) -> f32> Rule for Convolution<F> {
    type Cell = f32;

    fn next(&self, around: Neighbourhood<'_, f32>) -> f32 {
        let [sum] = self.kernels.sums_at(around, |&cell, _| cell);
        (self.next)(*around.centre, sum)
    }

    fn radius(&self) -> usize {
        self.kernels.radius()
    }

    fn apply(&self, grid: &mut Grid<f32>, generations: u64) {
        grid.advance_as_band(self, generations);
    }

    fn fill_band(&self, band: Band<'_, f32>) {
        let values = &band.grid.cells;
        self.kernels.fill::<_, 1, 1>(band, values, |(cell, [sum])| (self.next)(cell, sum));
    }

    fn rows_at_once(&self, grid: &Grid<f32>) -> usize {
        self.kernels.tile_rows(grid)
    }
}

impl<F, const C: usize, const K: usize> Rule for Convolutions<F, C, K>
where
    F: Fn([f32; C], [f32; K]) -> [f32; C],
{
    type Cell = [f32; C];

    fn next(&self, around: Neighbourhood<'_, [f32; C]>) -> [f32; C] {
        (self.next)(*around.centre, self.kernels.sums_at(around, |cell, channel| cell[channel]))
    }

    fn radius(&self) -> usize {
        self.kernels.radius()
    }

    fn apply(&self, grid: &mut Grid<[f32; C]>, generations: u64) {
        grid.advance_as_band(self, generations);
    }

    fn fill_band(&self, band: Band<'_, [f32; C]>) {
        let values = band.grid.cells.as_flattened();
        self.kernels.fill::<_, C, K>(band, values, |(cell, sums)| (self.next)(cell, sums));
    }

    fn rows_at_once(&self, grid: &Grid<[f32; C]>) -> usize {
        self.kernels.tile_rows(grid)
    }
}

/// The grid as numbers, so that what sums them need not be compiled for each rule.
struct Source<'a> {
    width: usize,
    height: usize,
    edges: Edges,
    /// Fills a line with one channel of the cells from this index on.
    read: &'a dyn Fn(usize, usize, &mut [f32]),
}

impl Source<'_> {
    /// Fills `line` with a channel of the cells from `(x, y)` on, in the grid or beyond its edges.
    fn read_line(&self, channel: usize, (mut x, y): (isize, isize), mut line: &mut [f32]) {
        let Some(y) = self.edges.moved(0, y, self.height) else { return line.fill(0.0) };
        while !line.is_empty() {
            let from = self.edges.moved(0, x, self.width);
            let is_in_order = self.edges == Edges::Torus || from == usize::try_from(x).ok();
            let length = from.filter(|_| is_in_order).map_or(1, |from| self.width - from);
            let part = line.split_off_mut(..length.min(line.len())).expect("it is no longer");
            match from {
                Some(from) => (self.read)(channel, y * self.width + from, part),
                None => part.fill(0.0),
            }
            x += part.len() as isize;
        }
    }
}

/// Takes the row `y`'s sums for some columns: each kernel's in a line, with lines so far apart.
type Finish<'a> = dyn FnMut(usize, Range<usize>, &[f32], usize) + 'a;
/// A grid's width, height and edges, and the transforms for it if they are worth while.
type Choice = ((usize, usize, Edges), Option<Arc<Spectra>>);

#[derive(Clone)]
struct Kernels {
    sums: Vec<Sums>,
    weights: Vec<(usize, Grid<f32>)>,
    /// For the latest few kinds of grid.
    choices: Arc<Mutex<Vec<Choice>>>,
}

impl Kernels {
    #[track_caller]
    fn new(kernels: &[(usize, &Grid<f32>)], channels: usize) -> Self {
        for (number, &(channel, _)) in kernels.iter().enumerate() {
            assert!(
                channel < channels,
                "kernel {number} reads channel {channel}, but the cells have {channels}, counted from 0"
            );
        }
        let sums = kernels.iter().map(|&(channel, weights)| Sums::new(channel, weights)).collect();
        let weights =
            kernels.iter().map(|&(channel, weights)| (channel, weights.clone())).collect();
        Self { sums, weights, choices: Arc::default() }
    }

    fn radius(&self) -> usize {
        self.weights.iter().map(|(_, it)| it.width.max(it.height) / 2).max().unwrap_or(0)
    }

    fn spectra(&self, width: usize, height: usize, edges: Edges) -> Option<Arc<Spectra>> {
        const MAX_CHOICES: usize = 4;

        let mut choices = self.choices.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, choice)) = choices.iter().find(|(grid, _)| *grid == (width, height, edges))
        {
            return choice.clone();
        }
        let terms = self.sums.iter().map(Sums::cost).sum::<usize>() as f64;
        let cost_of_sums = terms * width.next_multiple_of(LANES) as f64 * height as f64;
        let choice =
            Spectra::if_faster(&self.weights, [width, height], edges, cost_of_sums).map(Arc::new);
        choices.truncate(MAX_CHOICES - 1);
        choices.insert(0, ((width, height, edges), choice.clone()));
        choice
    }

    fn tile_rows<T>(&self, grid: &Grid<T>) -> usize {
        self.spectra(grid.width, grid.height, grid.edges).map_or(1, |spectra| spectra.tile_rows())
    }

    fn sums_at<T, const K: usize>(
        &self,
        around: Neighbourhood<'_, T>,
        value: impl Fn(&T, usize) -> f32,
    ) -> [f32; K] {
        array::from_fn(|kernel| {
            let sums = &self.sums[kernel];
            sums.sum_at(&|dx, dy| around.get(dx, dy).map_or(0.0, |cell| value(cell, sums.channel)))
        })
    }

    /// `values` are the grid's cells, a channel after another.
    #[inline]
    fn fill<T: Copy, const C: usize, const K: usize>(
        &self,
        Band { grid, top, cells, scratch }: Band<'_, T>,
        values: &[f32],
        next: impl Fn((T, [f32; K])) -> T,
    ) {
        let Grid { width, height, edges, .. } = *grid;
        let read = &|channel: usize, first: usize, line: &mut [f32]| {
            read_channel::<C>(line, &values[first * C + channel..]);
        };
        let rows = top..top + cells.len() / width;
        let finish = &mut |y: usize, columns: Range<usize>, sums: &[f32], stride: usize| {
            let row = &grid.cells[y * width + columns.start..];
            widest(
                &mut cells[(y - top) * width..][columns],
                #[inline(always)]
                |out| finish_row(out, row, sums, stride, &Inlined::closure(&next)),
            );
        };
        let source = Source { width, height, edges, read };
        match self.spectra(width, height, edges) {
            Some(spectra) => {
                spectra.sum_rows(&source, rows, &mut scratch.spectra, &mut scratch.floats, finish)
            }
            None => self.sum_rows(&source, rows, &mut scratch.floats, finish),
        }
    }

    fn sum_rows(
        &self,
        source: &Source<'_>,
        rows: Range<usize>,
        room: &mut Vec<f32>,
        finish: &mut Finish<'_>,
    ) {
        let stride = source.width.next_multiple_of(LANES);
        let rooms = self.sums.iter().map(|kernel| kernel.room(source.width) + stride).sum();
        let (sums, rooms) = zeros(room, rooms).split_at_mut(self.sums.len() * stride);
        for y in rows.clone() {
            let mut rooms = &mut *rooms;
            for (kernel, sums) in self.sums.iter().zip(sums.chunks_exact_mut(stride)) {
                let room = rooms.split_off_mut(..kernel.room(source.width)).expect("it is counted");
                kernel.sum_row(source, (rows.start, y - rows.start), room, sums);
            }
            finish(y, 0..source.width, sums, stride);
        }
    }
}

/// Fills `line` with one in every `C` values. The last is apart, as its cell may end sooner.
fn read_channel<const C: usize>(line: &mut [f32], values: &[f32]) {
    if C == 1 {
        return line.copy_from_slice(&values[..line.len()]);
    }
    let Some((last, line)) = line.split_last_mut() else { return };
    *last = values[line.len() * C];
    widest(
        line,
        #[inline(always)]
        |line| {
            for (value, cell) in line.iter_mut().zip(values.chunks_exact(C)) {
                *value = cell[0];
            }
        },
    );
}

#[inline(always)]
fn finish_row<T: Copy, F, const K: usize>(
    out: &mut [T],
    row: &[T],
    sums: &[f32],
    stride: usize,
    next: &Inlined<'_, F, (T, [f32; K]), T>,
) {
    let length = out.len();
    let row = &row[..length];
    let lines: [&[f32]; K] = array_of(
        #[inline(always)]
        |kernel| &sums[kernel * stride..][..length],
    );
    for at in 0..length {
        let sums = array_of(
            #[inline(always)]
            |kernel| lines[kernel][at],
        );
        out[at] = next.call((row[at], sums));
    }
}
