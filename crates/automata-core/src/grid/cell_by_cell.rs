//! Stepping a rule that has only [`Rule::next`]: once for each cell, in reading order.
//!
//! All here is `#[inline]`, so that it is compiled in the same unit as the rule.

use std::hint::black_box;
use std::mem;

use super::neighbourhood::Near;
use super::{Band, Grid, Neighbourhood, Rule};
use crate::kernel::{Inlined, array_of, widest_over};

/// The most cells in a vector.
const RUN: usize = 64;
/// The cells of one row that a run sees.
type Span<T> = [T; RUN + 2];

/// Where the next cells go. They need not be `Clone`, so there may be none yet to overwrite.
enum Sink<'a, T> {
    Append(&'a mut Vec<T>),
    Overwrite(&'a mut [T]),
}

impl<T> Sink<'_, T> {
    #[inline(always)]
    fn put(&mut self, cell: T) {
        match self {
            Self::Append(all) => all.push(cell),
            Self::Overwrite(room) => *room.split_off_first_mut().expect("there is room") = cell,
        }
    }
}

#[inline(always)]
fn relay<R: Rule + ?Sized>(rule: &R, around: Neighbourhood<'_, R::Cell>) -> R::Cell {
    rule.next(around)
}

impl<T> Band<'_, T> {
    #[inline]
    pub(super) fn fill_cell_by_cell<R: Rule<Cell = T> + ?Sized>(self, rule: &R) {
        let rows = self.top..self.top + self.cells.len() / self.grid.width;
        let mut sink = Sink::Overwrite(self.cells);
        rows.for_each(|y| self.grid.next_row(rule, y, &mut sink));
    }
}

impl<T> Grid<T> {
    #[inline]
    pub(super) fn step_cell_by_cell<R: Rule<Cell = T> + ?Sized>(&mut self, rule: &R) {
        let mut next = mem::take(&mut self.spare);
        let mut sink = if next.len() == self.cells.len() {
            Sink::Overwrite(&mut next)
        } else {
            next = Vec::with_capacity(self.cells.len());
            Sink::Append(&mut next)
        };
        for y in 0..self.rows().len() {
            self.next_row(rule, y, &mut sink);
        }
        self.spare = mem::replace(&mut self.cells, next);
        self.count_generation();
    }

    #[inline]
    fn next_row<R: Rule<Cell = T> + ?Sized>(&self, rule: &R, y: usize, sink: &mut Sink<'_, T>) {
        let (width, radius) = (self.width, rule.radius());
        if radius != 1 {
            return self.wide_row(&Inlined::new(rule, relay), radius, y, sink);
        }
        let (rows, row) = (self.rows_around(y), &self.cells[y * width..][..width]);
        // A real call: a copy of the rule here would keep it out of the loops that matter.
        let next = black_box(relay::<R> as fn(&R, Neighbourhood<'_, T>) -> T);
        let one = |x: usize| {
            let near = Some(Near { rows, columns: self.columns_around(x), most: 8 });
            let centre = &row[x];
            next(rule, Neighbourhood { grid: self, position: (x, y), radius, centre, near })
        };
        sink.put(one(0));
        let start = |dy| self.edges.moved(y, dy, self.height).map(|y| y * width);
        let done = match (start(-1), start(1), &mut *sink) {
            (Some(above), Some(below), Sink::Append(all)) => {
                self.append_runs(rule, y, [above, y * width, below], all)
            }
            (Some(above), Some(below), Sink::Overwrite(room)) => {
                self.overwrite_runs::<R, true>(rule, y, [above, y * width, below], room)
            }
            (None, None, Sink::Overwrite(room)) => {
                self.overwrite_runs::<R, false>(rule, y, [0; 3], room)
            }
            _ => 1,
        };
        (done..width).for_each(|x| sink.put(one(x)));
    }

    /// Here the compiler knows that no cells are near.
    #[inline(always)]
    fn wide_row<'a, R: ?Sized>(
        &'a self,
        next: &Inlined<'_, R, Neighbourhood<'a, T>, T>,
        radius: usize,
        y: usize,
        sink: &mut Sink<'_, T>,
    ) {
        for (x, centre) in self.cells[y * self.width..][..self.width].iter().enumerate() {
            sink.put(next.call(Neighbourhood {
                grid: self,
                position: (x, y),
                radius,
                centre,
                near: None,
            }));
        }
    }

    /// Steps a row from its second cell, up to [`RUN`] at a time, and returns where it stopped.
    /// Without `TALL`, there is nothing above or below.
    #[inline]
    fn overwrite_runs<R: Rule<Cell = T> + ?Sized, const TALL: bool>(
        &self,
        rule: &R,
        y: usize,
        starts: [usize; 3],
        room: &mut &mut [T],
    ) -> usize {
        let (most, mut x) = (black_box(8), 1);
        for out in room[..self.width.saturating_sub(2)].chunks_mut(RUN) {
            let Some(spans) = self.spans(starts, x) else { break };
            widest_over(
                out,
                spans,
                #[inline(always)]
                move |out, spans| {
                    self.fill_run::<R, TALL>(out, spans, (x, y), most, &Inlined::new(rule, relay));
                },
            );
            x += out.len();
        }
        *room = &mut mem::take(room)[x - 1..];
        x
    }

    #[inline(always)]
    fn fill_run<'a, R: ?Sized, const TALL: bool>(
        &'a self,
        out: &mut [T],
        spans: [&'a Span<T>; 3],
        first: (usize, usize),
        most: u8,
        next: &Inlined<'_, R, Neighbourhood<'a, T>, T>,
    ) {
        for at in 0..out.len().min(RUN) {
            out[at] = next.call(self.seen_in::<TALL>(spans, first, at, most));
        }
    }

    /// As [`overwrite_runs`](Self::overwrite_runs), in whole runs only, for a grid's first step.
    #[inline]
    fn append_runs<R: Rule<Cell = T> + ?Sized>(
        &self,
        rule: &R,
        y: usize,
        starts: [usize; 3],
        all: &mut Vec<T>,
    ) -> usize {
        let (most, mut x) = (black_box(8), 1);
        while let Some(spans) = self.spans(starts, x).filter(|_| x + RUN < self.width) {
            all.extend::<[T; RUN]>(widest_over(
                &mut (),
                spans,
                #[inline(always)]
                move |(), spans| {
                    let next = Inlined::new(rule, relay);
                    array_of(
                        #[inline(always)]
                        |at| next.call(self.seen_in::<true>(spans, (x, y), at, most)),
                    )
                },
            ));
            x += RUN;
        }
        x
    }

    /// What a run from `x` sees of the rows that begin at `starts`. It may reach into the next row.
    #[inline(always)]
    fn spans(&self, [above, row, below]: [usize; 3], x: usize) -> Option<[&Span<T>; 3]> {
        let span = |start: usize| self.cells[start + x - 1..].first_chunk();
        Some([span(above)?, span(row)?, span(below)?])
    }

    /// Here the compiler knows that the 3x3 cells are there, so a rule loses its checks and is
    /// vectorised.
    #[inline(always)]
    fn seen_in<'a, const TALL: bool>(
        &'a self,
        [above, row, below]: [&'a Span<T>; 3],
        (x, y): (usize, usize),
        at: usize,
        most: u8,
    ) -> Neighbourhood<'a, T> {
        let rows = [TALL.then_some(&above[..]), Some(&row[..]), TALL.then_some(&below[..])];
        let near = Some(Near { rows, columns: [Some(at), Some(at + 1), Some(at + 2)], most });
        Neighbourhood { grid: self, position: (x + at, y), radius: 1, centre: &row[at + 1], near }
    }
}
