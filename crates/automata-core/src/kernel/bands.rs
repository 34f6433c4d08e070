//! Many generations of a dense grid, in an order that suits caches and threads.
//!
//! Two buffers take turns to hold a generation. A few rows are taken through many generations
//! while they are in the cache, each generation a row higher up than the one before, because
//! that is as far as its input is ready. Threads each take a band, which shrinks by a row a
//! generation where it meets another; the wedges left between the bands are then filled in.
//!
//! ```text
//!  generation ↑   \ \ \ \ \ \  wedge  / \ \ \ \ \ \
//!                  \ \ \ \ \ \ \     / \ \ \ \ \ \ \
//!                   \ \ band \ \ \ / \ \ \ band \ \ \     row →
//! ```

use std::ops::Range;

use super::logic::{Logic, RuleJob};
use super::rows::{Rows, step_rows};
use super::{Backend, Program, Shape, Vector, interleave};
use crate::threads;

/// The words of a chunk of rows: two such chunks fit the first-level cache.
const CHUNK_WORDS: usize = 2048;
/// Fewer rows would spend too long on the two that frame them.
const MIN_CHUNK_ROWS: usize = 32;
/// The most generations between two passes over the whole grid.
const MAX_DEPTH: usize = 64;
/// Less work than this, in words times generations, does not pay for waking a thread.
const WORK_PER_THREAD: usize = 1 << 18;

/// Advances the grid in `buffers[0]`, and leaves it in `buffers[generations % 2]`.
pub(crate) fn advance_rows(
    program: &Program,
    shape: Shape,
    buffers: [&mut [u64]; 2],
    generations: u64,
) {
    let work = buffers[0].len().saturating_mul(generations.min(MAX_DEPTH as u64) as usize);
    let plan = Plan {
        program,
        shape,
        backend: Backend::chosen(),
        is_interleaved: interleave::pays(shape, generations),
        chunk_rows: (CHUNK_WORDS / shape.stride().max(1)).max(MIN_CHUNK_ROWS),
        bands: if work < 2 * WORK_PER_THREAD {
            1
        } else {
            threads::count().min(work / WORK_PER_THREAD)
        },
    };
    plan.advance(buffers, generations);
}

#[derive(Clone, Copy)]
pub(super) struct Plan<'a> {
    pub(super) program: &'a Program,
    pub(super) shape: Shape,
    pub(super) backend: Backend,
    /// Whether to change layout for the run, on a back end that gains by it.
    pub(super) is_interleaved: bool,
    /// At least 4.
    pub(super) chunk_rows: usize,
    pub(super) bands: usize,
}

/// Which rows of a region each generation takes in.
#[derive(Clone, Copy)]
enum Section {
    /// All, less a row a generation at the top and at the bottom if they are marked.
    Band { shrinks: [bool; 2] },
    /// None, and a row more a generation on each side of the middle.
    Wedge,
    /// The wedge where a torus's last row meets its first.
    Seam,
}

/// The same rows of both buffers, and which of them to advance for how long.
struct Region<'a> {
    buffers: [&'a mut [u64]; 2],
    section: Section,
    generations: usize,
}

impl Plan<'_> {
    pub(super) fn advance(mut self, [even, odd]: [&mut [u64]; 2], generations: u64) {
        if self.is_interleaved {
            let vector = self.backend().abilities();
            self.is_interleaved = !vector.has_ternary
                && self.program.cost() <= interleave::MAX_RULE_COST
                && 8 * self.shape.row_words() >= vector.bytes;
        }
        if even.is_empty() {
            return;
        }
        if !self.is_interleaved {
            return self.advance_as_laid_out([even, odd], generations);
        }
        interleave::interleave(self.shape, even, odd);
        self.advance_as_laid_out([&mut *odd, &mut *even], generations);
        let (from, to) = if generations.is_multiple_of(2) { (odd, even) } else { (even, odd) };
        interleave::deinterleave(self.shape, from, to);
    }

    fn advance_as_laid_out(mut self, [mut now, mut next]: [&mut [u64]; 2], mut generations: u64) {
        let height = self.shape.height;
        self.bands = self.bands.min(height / 4).max(1);
        // A wedge reaches as many rows into each of its bands as it is deep, and one more.
        let max_depth = (height / self.bands / 2).saturating_sub(1).min(MAX_DEPTH);
        let in_one_piece = self.bands == 1 && height <= self.chunk_rows;
        while generations > 0 {
            let depth = generations.min(if in_one_piece { MAX_DEPTH } else { max_depth } as u64);
            let buffers = [&mut *now, &mut *next];
            if in_one_piece {
                let section = Section::Band { shrinks: [false; 2] };
                self.run(Region { buffers, section, generations: depth as usize });
            } else {
                self.advance_bands(buffers, depth as usize);
            }
            if depth % 2 == 1 {
                (now, next) = (next, now);
            }
            generations -= depth;
        }
    }

    fn advance_bands(self, [now, next]: [&mut [u64]; 2], depth: usize) {
        self.split(0..self.bands, [&mut *now, &mut *next], [self.shape.torus; 2], depth);
        if self.shape.torus {
            self.run(Region { buffers: [now, next], section: Section::Seam, generations: depth });
        }
    }

    /// Advances some bands, each half of them on its own thread, then the wedge between those.
    fn split(
        self,
        bands: Range<usize>,
        [now, next]: [&mut [u64]; 2],
        shrinks: [bool; 2],
        depth: usize,
    ) {
        if bands.len() == 1 {
            return self.run(Region {
                buffers: [now, next],
                section: Section::Band { shrinks },
                generations: depth,
            });
        }
        let middle = bands.start.midpoint(bands.end);
        let first_row =
            |band: usize| (self.shape.height as u128 * band as u128 / self.bands as u128) as usize;
        let cut = (first_row(middle) - first_row(bands.start)) * self.shape.stride();
        let ((now_top, now_bottom), (next_top, next_bottom)) =
            (now.split_at_mut(cut), next.split_at_mut(cut));
        threads::join(
            || self.split(bands.start..middle, [now_top, next_top], [shrinks[0], true], depth),
            || self.split(middle..bands.end, [now_bottom, next_bottom], [true, shrinks[1]], depth),
        );
        let reach = (depth + 1) * self.shape.stride();
        let buffers = [now, next].map(|rows| &mut rows[cut - reach..cut + reach]);
        self.run(Region { buffers, section: Section::Wedge, generations: depth });
    }

    fn run(self, region: Region<'_>) {
        self.program.run(self.backend(), (self, region));
    }

    fn backend(self) -> Backend {
        self.backend.fitting(self.shape.stride())
    }
}

impl Section {
    /// The rows of `generation`, from 1, that belong to the pass with this number.
    fn rows(
        self,
        height: usize,
        chunk_rows: usize,
        pass: usize,
        generation: usize,
    ) -> Range<usize> {
        match self {
            Self::Band { shrinks } => {
                let [top, bottom] = shrinks.map(|shrinks| if shrinks { generation } else { 0 });
                let skewed = |pass: usize| (pass * chunk_rows + 1).saturating_sub(generation);
                skewed(pass).max(top)..skewed(pass + 1).min(height - bottom)
            }
            Self::Wedge => height / 2 - generation..height / 2 + generation,
            Self::Seam => 0..generation,
        }
    }
}

impl RuleJob for (Plan<'_>, Region<'_>) {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self, logic: impl Logic) {
        let (
            Plan { shape, chunk_rows, is_interleaved, .. },
            Region { buffers: [even, odd], section, generations },
        ) = self;
        let stride = shape.stride();
        let height = even.len() / stride;
        let skewed_height = height + generations - 1;
        let chunk_rows = match section {
            Section::Band { .. } if height > chunk_rows => chunk_rows,
            _ => skewed_height,
        };
        for pass in 0..skewed_height.div_ceil(chunk_rows) {
            for generation in 1..generations + 1 {
                let (from, to) =
                    if generation % 2 == 1 { (&*even, &mut *odd) } else { (&*odd, &mut *even) };
                let row = |y: usize| &from[y * stride..][..stride];
                let first = section.rows(height, chunk_rows, pass, generation);
                let second = if matches!(section, Section::Seam) {
                    height - generation..height
                } else {
                    0..0
                };
                for Range { start, end } in
                    [first, second].into_iter().filter(|rows| !rows.is_empty())
                {
                    let rows = Rows {
                        above: start.checked_sub(1).or(shape.torus.then_some(height - 1)).map(row),
                        rows: &from[start * stride..end * stride],
                        below: (end < height).then_some(end).or(shape.torus.then_some(0)).map(row),
                    };
                    step_rows::<V, _>(
                        logic,
                        shape,
                        is_interleaved,
                        &rows,
                        &mut to[start * stride..end * stride],
                    );
                }
            }
        }
    }
}
