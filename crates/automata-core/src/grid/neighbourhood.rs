//! What a rule sees of the grid, and the cell-by-cell step that shows it.

use std::{fmt, mem};

use super::{Edges, Grid, Rule};

/// How many cells of a row are stepped together.
const RUN: usize = 64;

/// A cell and its surroundings in the generation before, as a [`Rule`] sees them.
///
/// Beyond a dead edge there is no cell. On a very small torus, one cell can be a neighbour on
/// several sides, and then counts for each.
pub struct Neighbourhood<'a, T> {
    grid: &'a Grid<T>,
    position: (usize, usize),
    radius: usize,
    centre: &'a T,
    /// The 3x3 cells, away from the edges and at radius 1. In the loop over a row the compiler
    /// sees that they are there, so a small rule is vectorised and has no checks.
    near: Option<[&'a [T; 3]; 3]>,
}

impl<'a, T> Neighbourhood<'a, T> {
    /// The cell whose next state is wanted.
    #[inline]
    pub fn centre(&self) -> &'a T {
        self.centre
    }

    /// The centre's `(x, y)` in the grid.
    #[inline]
    pub fn position(&self) -> (usize, usize) {
        self.position
    }

    /// The cell `dx` to the east and `dy` to the south, at any distance.
    #[inline]
    pub fn get(&self, dx: isize, dy: isize) -> Option<&'a T> {
        match self.near {
            Some(near) if (-1..=1).contains(&dx) && (-1..=1).contains(&dy) => {
                Some(&near[(dy + 1) as usize][(dx + 1) as usize])
            }
            _ => self.grid.offset(self.position, dx, dy),
        }
    }

    /// The square of cells within the rule's radius, in reading order and without the centre:
    /// eight at radius 1.
    #[inline]
    pub fn moore(&self) -> impl Iterator<Item = &'a T> + use<'a, T> {
        let near =
            self.near.map(|[[nw, n, ne], [w, _, e], [sw, s, se]]| [nw, n, ne, w, e, sw, s, se]);
        near.into_iter().flatten().chain(self.unless_near(|_, _| true))
    }

    /// The diamond of cells within the rule's radius, in reading order and without the centre:
    /// four at radius 1.
    #[inline]
    pub fn von_neumann(&self) -> impl Iterator<Item = &'a T> + use<'a, T> {
        let radius = self.radius;
        let near = self.near.map(|[[_, n, _], [w, _, e], [_, s, _]]| [n, w, e, s]);
        let is_within = move |dx: isize, dy: isize| dx.unsigned_abs() + dy.unsigned_abs() <= radius;
        near.into_iter().flatten().chain(self.unless_near(is_within))
    }

    /// How many of the [`moore`](Self::moore) cells pass `test`.
    #[inline]
    pub fn count(&self, mut test: impl FnMut(&T) -> bool) -> usize {
        let Some([[nw, n, ne], [w, _, e], [sw, s, se]]) = self.near else {
            return self.grid.count_within(self.position, self.radius, test);
        };
        // Summed as bytes, sixteen cells fit a vector.
        let mut one = |cell: &T| u8::from(test(cell));
        (one(nw) + one(n) + one(ne) + one(w) + one(e) + one(sw) + one(s) + one(se)).into()
    }

    /// The cells of some shape within the radius, or none if `near` has them.
    #[inline]
    fn unless_near<F>(&self, shape: F) -> impl Iterator<Item = &'a T> + use<'a, T, F>
    where
        F: Fn(isize, isize) -> bool,
    {
        let Self { grid, position, radius, .. } = *self;
        let side = if self.near.is_some() { 0 } else { radius.saturating_mul(2).saturating_add(1) };
        let offset = move |at: usize| at.wrapping_sub(radius) as isize;
        (0..side.saturating_mul(side))
            .map(move |at| (offset(at % side), offset(at / side)))
            .filter(move |&(dx, dy)| (dx, dy) != (0, 0) && shape(dx, dy))
            .filter_map(move |(dx, dy)| grid.offset(position, dx, dy))
    }
}

impl<T> Clone for Neighbourhood<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Neighbourhood<'_, T> {}

impl<T: fmt::Debug> fmt::Debug for Neighbourhood<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Neighbourhood")
            .field("position", &self.position)
            .field("radius", &self.radius)
            .field("centre", self.centre)
            .finish_non_exhaustive()
    }
}

impl<T> Grid<T> {
    /// What a rule of radius 1 sees at `(x, y)`.
    ///
    /// # Panics
    ///
    /// If `(x, y)` is outside the grid.
    #[inline]
    pub fn neighbourhood(&self, x: usize, y: usize) -> Neighbourhood<'_, T> {
        let centre = &self[(x, y)];
        let is_inside = (1..self.width - 1).contains(&x) && (1..self.height - 1).contains(&y);
        let row = |y: usize| three(&self.cells[y * self.width + x - 1..]);
        let near = is_inside.then(|| [row(y - 1), row(y), row(y + 1)]);
        Neighbourhood { grid: self, position: (x, y), radius: 1, centre, near }
    }

    /// Kept out of line, so that a rule which counts stays small enough to be inlined.
    #[inline(never)]
    fn count_within(
        &self,
        (x, y): (usize, usize),
        radius: usize,
        mut test: impl FnMut(&T) -> bool,
    ) -> usize {
        let reach = isize::try_from(radius).unwrap_or(isize::MAX - 1);
        let mut count = 0;
        for dy in -reach..reach + 1 {
            let Some(y) = self.edges.moved(y, dy, self.height) else { continue };
            let row = &self.cells[y * self.width..][..self.width];
            for dx in (-reach..reach + 1).filter(|&dx| (dx, dy) != (0, 0)) {
                count +=
                    usize::from(self.edges.moved(x, dx, self.width).is_some_and(|x| test(&row[x])));
            }
        }
        count
    }

    #[inline(never)]
    fn offset(&self, (x, y): (usize, usize), dx: isize, dy: isize) -> Option<&T> {
        self.get(self.edges.moved(x, dx, self.width)?, self.edges.moved(y, dy, self.height)?)
    }

    pub(super) fn step_cell_by_cell<R: Rule<Cell = T> + ?Sized>(&mut self, rule: &R) {
        let mut next = mem::take(&mut self.spare);
        next.clear();
        next.reserve_exact(self.cells.len());
        for y in 0..self.rows().len() {
            self.extend_with_next_row(&mut next, y, rule);
        }
        self.spare = mem::replace(&mut self.cells, next);
    }

    fn extend_with_next_row<R: Rule<Cell = T> + ?Sized>(
        &self,
        next: &mut Vec<T>,
        y: usize,
        rule: &R,
    ) {
        let width = self.width;
        let radius = rule.radius();
        let at_edge = |x| {
            rule.next(Neighbourhood {
                grid: self,
                position: (x, y),
                radius,
                centre: &self[(x, y)],
                near: None,
            })
        };
        if radius != 1 || width < 3 || y == 0 || y + 1 == self.height {
            return next.extend((0..width).map(at_edge));
        }
        let rows = [y - 1, y, y + 1].map(|y| &self.cells[y * width..][..width]);
        next.push(at_edge(0));
        let mut x = 1;
        while let [Some(above), Some(middle), Some(below)] =
            rows.map(|row| row[x - 1..].first_chunk())
        {
            next.extend(self.next_run(rule, (x, y), above, middle, below));
            x += RUN;
        }
        next.extend((x..width - 1).map(|x| rule.next(self.inside((x, y), rows, x - 1))));
        next.push(at_edge(width - 1));
    }

    /// As arrays in a function of their own, the rows are known to be readable throughout. So a
    /// read that a rule makes only on some condition does not stop the loop being vectorised.
    #[inline(never)]
    fn next_run<R: Rule<Cell = T> + ?Sized>(
        &self,
        rule: &R,
        (x, y): (usize, usize),
        above: &[T; RUN + 2],
        middle: &[T; RUN + 2],
        below: &[T; RUN + 2],
    ) -> [T; RUN] {
        std::array::from_fn(|at| rule.next(self.inside((x + at, y), [above, middle, below], at)))
    }

    /// The 3x3 cells from column `west` of these rows.
    #[inline(always)]
    fn inside<'a>(
        &'a self,
        position: (usize, usize),
        [above, middle, below]: [&'a [T]; 3],
        west: usize,
    ) -> Neighbourhood<'a, T> {
        let near = [three(&above[west..]), three(&middle[west..]), three(&below[west..])];
        Neighbourhood { grid: self, position, radius: 1, centre: &near[1][1], near: Some(near) }
    }
}

#[inline(always)]
fn three<T>(cells: &[T]) -> &[T; 3] {
    cells.first_chunk().expect("a cell inside the grid has one on each side")
}

impl Edges {
    /// The coordinate `by` cells on from `at`, along an axis of `length` cells.
    #[inline]
    pub(super) fn moved(self, at: usize, by: isize, length: usize) -> Option<usize> {
        match (at.checked_add_signed(by).filter(|&to| to < length), self) {
            (None, Self::Torus) => {
                Some((at as i128 + by as i128).rem_euclid(length as i128) as usize)
            }
            (inside, _) => inside,
        }
    }
}
