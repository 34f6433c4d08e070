//! Passing over the cells that are at rest. The bookkeeping is in `grid/rest.rs`.
//!
//! Each rectangle that is due is copied, with a margin, into a small grid of its own, which the
//! rule steps as it would any other. The result goes into the grid's spare buffer. A cell that is
//! passed over has not changed lately, so both buffers hold it already.

use std::mem;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::Rule;
use crate::grid::band::{Scratch, zeros};
use crate::grid::rest::{Area, MIN_WIDTH, Plan, Rest, Setting, Strip, list_changes};
use crate::grid::{Band, Edges, Grid, Habits, Neighbourhood};
use crate::kernel::widest;
use crate::threads;

/// Fewer cells are done before another thread has woken for them.
const MIN_CELLS_A_THREAD: usize = 1 << 15;

/// The same rule, but a region whose surroundings did not change is passed over. The cells are the
/// same as without this, and a grid that is busy all over is hardly slower.
///
/// Any change to the grid between steps is noticed. One by index, [`get_mut`](Grid::get_mut) or
/// [`swap`](Grid::swap) wakes the cells around it. Another rule, or a loan of all the cells such as
/// [`as_mut_slice`](Grid::as_mut_slice), wakes the whole grid.
///
/// The rule's closures must go by their arguments alone, and cells that are equal must be alike to
/// them. The rules that have dice or know the generation are not [`Steady`], so this does not take
/// them. It works inside [`parallel`](super::parallel), or around it.
///
/// ```
/// use automata_core::{Grid, rule};
///
/// let topple = rule::sparse(rule::stencil(|[[_, n, _], [w, c, e], [_, s, _]]: [[u8; 3]; 3]| {
///     c % 4 + n / 4 + w / 4 + e / 4 + s / 4
/// }));
/// let mut pile = Grid::filled(1000, 1000, 0);
/// for _ in 0..100 {
///     pile[(500, 500)] += 1;
///     pile.step(&topple);
/// }
/// assert_eq!(pile.iter().map(|&grains| u32::from(grains)).sum::<u32>(), 100);
/// ```
///
/// ```compile_fail,E0277
/// use automata_core::rule;
///
/// rule::sparse(rule::chance(7, |_: [[bool; 3]; 3], dice| dice.chance(0.001)));
/// ```
pub fn sparse<R>(rule: R) -> Sparse<R>
where
    R: Steady<Cell: Copy + PartialEq + Send + Sync> + Sync,
{
    Sparse(rule)
}

/// The rule that [`sparse`] makes.
#[derive(Clone, Copy, Debug)]
pub struct Sparse<R>(R);

/// A rule under which cells stay as they are for as long as their surroundings do: those of
/// [`stencil`](super::stencil), [`table`](super::table), [`count`](super::count) and
/// [`blocks`](super::blocks). It cannot be implemented outside this crate.
#[diagnostic::on_unimplemented(
    note = "`rule::sparse` takes a stencil, a table, a count or blocks; a rule with dice, or one that can read the generation, may change cells that are at rest"
)]
pub trait Steady: Rule {
    #[doc(hidden)]
    fn identity(&self) -> Identity;
}

macro_rules! forward_steady {
    ($($pointer:ty),*) => {$(
        impl<R: Steady + ?Sized> Steady for $pointer {
            fn identity(&self) -> Identity {
                (**self).identity()
            }
        }
    )*};
}

forward_steady!(&R, Box<R>, Arc<R>);

/// Equal only for rules that do the same. A rule whose closures capture nothing keeps it even if
/// it is made anew for each step.
#[derive(Clone, Copy, PartialEq)]
#[allow(unreachable_pub, missing_debug_implementations, reason = "it seals `Steady`")]
pub struct Identity {
    /// The address of the rule's own loop. Two types share one only if their code is the same.
    code: usize,
    captures: Captures,
    options: [usize; 2],
}

impl Identity {
    pub(super) fn of<R: Rule>(captures: Captures, options: [usize; 2]) -> Self {
        Self { code: R::fill_band as fn(&R, Band<'_, R::Cell>) as usize, captures, options }
    }
}

/// Stands for the values that a rule's closures have captured, which cannot be compared.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Captures(u64);

impl Captures {
    pub(super) fn of<F>() -> Self {
        static MADE: AtomicU64 = AtomicU64::new(1);
        Self(if size_of::<F>() == 0 { 0 } else { MADE.fetch_add(1, Ordering::Relaxed) })
    }
}

impl<R: Steady<Cell: Copy + PartialEq + Send + Sync> + Sync> Rule for Sparse<R> {
    type Cell = R::Cell;

    fn next(&self, around: Neighbourhood<'_, R::Cell>) -> R::Cell {
        self.0.next(around)
    }

    fn radius(&self) -> usize {
        self.0.radius()
    }

    fn apply(&self, grid: &mut Grid<R::Cell>, generations: u64) {
        match self.0.habits().is_on_threads {
            true => self.apply_on_threads(grid, generations),
            false => self.advance(grid, generations, 1),
        }
    }

    fn apply_on_threads(&self, grid: &mut Grid<R::Cell>, generations: u64) {
        threads::in_pool(|| self.advance(grid, generations, threads::count()));
    }

    fn habits(&self) -> Habits {
        Habits { splits: false, ..self.0.habits() }
    }
}

impl<T: Copy + PartialEq + Send + Sync, R: Steady<Cell = T> + Sync> Sparse<R> {
    fn advance(&self, grid: &mut Grid<T>, generations: u64, threads: usize) {
        if grid.cells.is_empty() {
            return;
        }
        let (width, height, is_torus) = (grid.width, grid.height, grid.edges == Edges::Torus);
        let (rule, radius, phases) = (self.0.identity(), self.0.radius(), self.0.habits().phases);
        let setting = Setting { rule, width, height, radius, phases, is_torus };
        let mut rest = Rest::renewed(grid.rest.take(), setting, grid.generation);
        for _ in 0..generations {
            match rest.plan() {
                Plan::Blind if threads > 1 => super::parallel(&self.0).apply(grid, 1),
                Plan::Blind => self.0.apply(grid, 1),
                Plan::Tracked(due) => {
                    let shares = threads.min(due / MIN_CELLS_A_THREAD).max(1);
                    let (strip_cells, strips) = (rest.strip_rows * width, &mut rest.strips);
                    grid.advance_by(1, shares, |grid, next, scratch| {
                        self.step_strips(grid, strips, next, strip_cells, &mut scratch[..shares]);
                    });
                }
            }
        }
        grid.rest = Some(rest);
    }

    /// `next` is the strips' part of the next generation. Each scratch is for a thread.
    fn step_strips(
        &self,
        grid: &Grid<T>,
        strips: &mut [Strip],
        next: &mut [T],
        strip_cells: usize,
        scratch: &mut [Scratch<T>],
    ) {
        if let [scratch] = scratch {
            for (strip, next) in strips.iter_mut().zip(next.chunks_mut(strip_cells)) {
                for area in &strip.due {
                    let first = area.rows.start * grid.width % strip_cells;
                    let next = &mut next[first..][..area.rows.len() * grid.width];
                    self.step_area(grid, area, next, scratch, &mut strip.changes);
                }
            }
            return;
        }
        let middle = strips_in_share(strips, scratch.len() / 2, scratch.len());
        let (upper, lower) = strips.split_at_mut(middle);
        let (above, below) = next.split_at_mut((middle * strip_cells).min(next.len()));
        let (first, second) = scratch.split_at_mut(scratch.len() / 2);
        threads::join(
            || self.step_strips(grid, upper, above, strip_cells, first),
            || self.step_strips(grid, lower, below, strip_cells, second),
        );
    }

    /// Writes the area's cells into `next`, which is the whole of its rows, and lists its changes.
    fn step_area(
        &self,
        grid: &Grid<T>,
        area: &Area,
        next: &mut [T],
        scratch: &mut Scratch<T>,
        changes: &mut Vec<Area>,
    ) {
        if area.columns.len() == grid.width {
            self.0.fill_band(Band { grid, top: area.rows.start, cells: next, scratch });
            let old = &grid.cells[area.rows.start * grid.width..];
            return note_changes(area, [old, next], grid.width, &mut scratch.bytes, changes);
        }
        let [mut before, mut after] = mem::take(&mut scratch.patches);
        let is_in_blocks = self.0.habits().phases > 1;
        let [columns, rows] =
            [(&area.columns, grid.width), (&area.rows, grid.height)].map(|(span, length)| {
                with_margin(span, self.0.radius(), length, grid.edges, is_in_blocks)
            });
        copy_out(grid, &columns, &rows, &mut before);

        let mut patch = Grid::from_vec(columns.len(), rows.len(), before);
        patch.generation = grid.generation;
        let length = patch.width * area.rows.len();
        after.resize(after.len().max(length), grid.cells[0]);
        let [left, top] = [(area.columns.start, columns.start), (area.rows.start, rows.start)]
            .map(|(inner, outer)| outer.abs_diff(inner as isize));
        self.0.fill_band(Band { grid: &patch, top, cells: &mut after[..length], scratch });
        let old = &patch.cells[top * patch.width + left..];
        note_changes(area, [old, &after[left..]], patch.width, &mut scratch.bytes, changes);
        for (to, from) in next.chunks_exact_mut(grid.width).zip(after.chunks_exact(patch.width)) {
            to[area.columns.clone()].copy_from_slice(&from[left..][..area.columns.len()]);
        }
        scratch.patches = [patch.cells, after];
    }
}

/// How many strips, from the top, have this share of the cells that are due.
fn strips_in_share(strips: &[Strip], part: usize, whole: usize) -> usize {
    let cells = |strip: &Strip| -> usize {
        strip.due.iter().map(|area| area.columns.len() * area.rows.len()).sum()
    };
    let mut wanted = strips.iter().map(cells).sum::<usize>() / whole * part;
    let fits =
        |strip: &&Strip| wanted.checked_sub(cells(strip)).map(|left| wanted = left).is_some();
    strips.iter().take_while(fits).count()
}

/// The coordinates that the cells of `span` read. They pass an edge only if the rule sees cells
/// beyond it, and for blocks they start at an even number, so that the blocks stay where they are.
fn with_margin(
    span: &Range<usize>,
    radius: usize,
    length: usize,
    edges: Edges,
    is_in_blocks: bool,
) -> Range<isize> {
    let start = span.start as isize - radius as isize;
    let (start, end) =
        (if is_in_blocks { start & !1 } else { start }, (span.end + radius) as isize);
    let sees_beyond = match is_in_blocks {
        true => edges == Edges::Torus && length.is_multiple_of(2),
        false => edges != Edges::Dead,
    };
    if sees_beyond { start..end } else { start.max(0)..end.min(length as isize) }
}

fn copy_out<T: Copy>(grid: &Grid<T>, columns: &Range<isize>, rows: &Range<isize>, to: &mut Vec<T>) {
    let inside = columns.start.max(0)..columns.end.min(grid.width as isize);
    to.clear();
    for row in rows.clone().filter_map(|y| grid.row_from(0, y)) {
        let beyond = |x: isize| grid.edges.moved(0, x, grid.width).map(|x| row[x]);
        (columns.start..inside.start).filter_map(beyond).for_each(|cell| to.push(cell));
        to.extend_from_slice(&row[inside.start as usize..inside.end as usize]);
        (inside.end..columns.end).filter_map(beyond).for_each(|cell| to.push(cell));
    }
}

/// Compares an area's old and new cells, whose rows are `stride` apart.
fn note_changes<T: Copy + PartialEq>(
    Area { columns, rows }: &Area,
    [cells, next]: [&[T]; 2],
    stride: usize,
    room: &mut Vec<u8>,
    changes: &mut Vec<Area>,
) {
    let (length, starts) = (columns.len(), (0..rows.len()).map(|y| y * stride));
    let differs = |start: usize| cells[start..][..length] != next[start..][..length];
    let Some((top, bottom)) = starts
        .clone()
        .position(differs)
        .and_then(|top| Some((top, starts.clone().rposition(differs)?)))
    else {
        return;
    };
    let marks = zeros(room, length.next_multiple_of(MIN_WIDTH));
    widest(
        &mut marks[..length],
        #[inline(always)]
        |marks| {
            let (whole, rest) = marks.as_chunks_mut::<MIN_WIDTH>();
            for start in (top..bottom + 1).map(|y| y * stride) {
                let (old, old_rest) = cells[start..][..length].as_chunks::<MIN_WIDTH>();
                let (new, new_rest) = next[start..][..length].as_chunks::<MIN_WIDTH>();
                for ((marks, old), new) in whole.iter_mut().zip(old).zip(new) {
                    mark_differences(marks, old, new);
                }
                mark_differences(rest, old_rest, new_rest);
            }
        },
    );
    list_changes(
        marks.as_chunks().0,
        columns.start,
        rows.start + top..rows.start + bottom + 1,
        changes,
    );
}

#[inline(always)]
fn mark_differences<T: PartialEq>(marks: &mut [u8], old: &[T], new: &[T]) {
    for ((mark, old), new) in marks.iter_mut().zip(old).zip(new) {
        *mark |= u8::from(old != new);
    }
}
