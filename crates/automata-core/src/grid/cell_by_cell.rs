//! Stepping a rule that has only [`Rule::next`]: once for each cell, in reading order.
//!
//! All here is `#[inline]`, so that it is compiled in the same unit as the rule.

use std::hint::black_box;
use std::mem;

use super::neighbourhood::Near;
use super::{Band, Grid, Neighbourhood, Rule};
use crate::kernel::{Inlined, array_of, widest_over};

/// Where the next cells go. They need not be `Clone`, so there may be none yet to overwrite.
enum Sink<'a, T> {
    Append(&'a mut Vec<T>),
    Overwrite(&'a mut [T]),
}

impl<T> Sink<'_, T> {
    #[inline(always)]
    fn put<const N: usize>(&mut self, cells: [T; N]) {
        match self {
            Self::Append(all) => all.extend(cells),
            Self::Overwrite(room) => {
                let (first, rest) = mem::take(room).split_first_chunk_mut().expect("there is room");
                (*first, *room) = (cells, rest);
            }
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
        let row = &self.cells[y * width..][..width];
        if radius != 1 {
            return self.wide_row(&Inlined::new(rule, relay), radius, y, sink);
        }
        let (above, below) = (self.row_from(y, -1), self.row_from(y, 1));
        // A real call: a copy of the rule here would keep it out of the loops that matter.
        let next = black_box(relay::<R> as fn(&R, Neighbourhood<'_, T>) -> T);
        let one = |x: usize| {
            let near = (0 < x && x + 1 < width).then(|| Near::at(above, row, below, x - 1));
            [next(
                rule,
                Neighbourhood { grid: self, position: (x, y), radius, centre: &row[x], near },
            )]
        };
        sink.put(one(0));
        let mut x = 1;
        match (above, below) {
            (Some(above), Some(below)) => {
                x = self.runs::<R, 64, 66, true>(rule, (x, y), [above, row, below], sink);
                x = self.runs::<R, 8, 10, true>(rule, (x, y), [above, row, below], sink);
            }
            (None, None) => x = self.runs::<R, 64, 66, false>(rule, (x, y), [row; 3], sink),
            _ => {}
        }
        (x..width).for_each(|x| sink.put(one(x)));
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
            sink.put([next.call(Neighbourhood {
                grid: self,
                position: (x, y),
                radius,
                centre,
                near: None,
            })]);
        }
    }

    /// Steps `RUN` cells at a time, which see `SPAN` columns, and returns where it stopped. Here
    /// the compiler knows that the 3x3 cells are there, so a rule loses its checks and is
    /// vectorised. Without `TALL`, there is nothing above or below.
    #[inline]
    fn runs<R: Rule<Cell = T> + ?Sized, const RUN: usize, const SPAN: usize, const TALL: bool>(
        &self,
        rule: &R,
        (mut x, y): (usize, usize),
        [above, row, below]: [&[T]; 3],
        sink: &mut Sink<'_, T>,
    ) -> usize {
        let most = black_box(8);
        while let (Some(above), Some(row), Some(below)) = (
            above[x - 1..].first_chunk::<SPAN>(),
            row[x - 1..].first_chunk(),
            below[x - 1..].first_chunk(),
        ) {
            sink.put::<RUN>(widest_over(
                &mut (),
                [above, row, below],
                #[inline(always)]
                move |(), [above, row, below]| {
                    let next = Inlined::new(rule, relay);
                    array_of(
                        #[inline(always)]
                        |at| {
                            let (above, below) =
                                (TALL.then_some(&above[..]), TALL.then_some(&below[..]));
                            let mut near = Near::at(above, row, below, at);
                            near.most = most;
                            next.call(Neighbourhood {
                                grid: self,
                                position: (x + at, y),
                                radius: 1,
                                centre: &near.row[1],
                                near: Some(near),
                            })
                        },
                    )
                },
            ));
            x += RUN;
        }
        x
    }
}
