//! What a rule sees of the grid, and the cell-by-cell step that shows it.

use std::{fmt, mem};

use super::{Edges, Grid, Rule};

/// A cell and its surroundings in the generation before, as a [`Rule`] sees them.
///
/// Beyond a dead edge there is no cell. On a very small torus, one cell can be a neighbour on
/// several sides, and then counts for each.
pub struct Neighbourhood<'a, T> {
    grid: &'a Grid<T>,
    position: (usize, usize),
    radius: usize,
    centre: &'a T,
    /// The 3x3 cells, looked up in advance. Away from the edges the compiler sees that all are
    /// there, so a small rule becomes a vectorised loop with no checks.
    near: [[Option<&'a T>; 3]; 3],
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
        if (-1..=1).contains(&dx) && (-1..=1).contains(&dy) {
            self.near[(dy + 1) as usize][(dx + 1) as usize]
        } else {
            self.grid.offset(self.position, dx, dy)
        }
    }

    /// The square of cells within the rule's radius, in reading order and without the centre:
    /// eight at radius 1.
    #[inline]
    pub fn moore(&self) -> impl Iterator<Item = &'a T> + use<'a, T> {
        self.within(|_, _| true)
    }

    /// The diamond of cells within the rule's radius, in reading order and without the centre:
    /// four at radius 1.
    #[inline]
    pub fn von_neumann(&self) -> impl Iterator<Item = &'a T> + use<'a, T> {
        let radius = self.radius;
        self.within(move |dx, dy| dx.unsigned_abs() + dy.unsigned_abs() <= radius)
    }

    /// How many of the [`moore`](Self::moore) cells pass `test`.
    #[inline]
    pub fn count(&self, mut test: impl FnMut(&T) -> bool) -> usize {
        if self.radius != 1 {
            return self.moore().filter(|cell| test(cell)).count();
        }
        // Summed as bytes, sixteen cells fit a vector.
        let mut one = |cell: Option<&T>| u8::from(cell.is_some_and(&mut test));
        let [[nw, n, ne], [w, _, e], [sw, s, se]] = self.near;
        (one(nw) + one(n) + one(ne) + one(w) + one(e) + one(sw) + one(s) + one(se)).into()
    }

    #[inline]
    fn within<F>(&self, shape: F) -> impl Iterator<Item = &'a T> + use<'a, T, F>
    where
        F: Fn(isize, isize) -> bool,
    {
        let around = *self;
        let reach = isize::try_from(self.radius).unwrap_or(isize::MAX - 1);
        let span = -reach..reach + 1;
        let offsets = span.clone().flat_map(move |dy| span.clone().map(move |dx| (dx, dy)));
        offsets
            .filter(move |&(dx, dy)| (dx, dy) != (0, 0) && shape(dx, dy))
            .filter_map(move |(dx, dy)| around.get(dx, dy))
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
            .field("near", &self.near)
            .finish()
    }
}

impl<T> Grid<T> {
    /// What a rule of radius 1 sees at `(x, y)`.
    ///
    /// # Panics
    ///
    /// If `(x, y)` is outside the grid.
    pub fn neighbourhood(&self, x: usize, y: usize) -> Neighbourhood<'_, T> {
        let centre = &self[(x, y)];
        let near = [-1, 0, 1].map(|dy| [-1, 0, 1].map(|dx| self.offset((x, y), dx, dy)));
        Neighbourhood { grid: self, position: (x, y), radius: 1, centre, near }
    }

    #[inline]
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
        let at_edge =
            |x| rule.next(Neighbourhood { radius: rule.radius(), ..self.neighbourhood(x, y) });
        if width < 3 || y == 0 || y + 1 == self.height {
            return next.extend((0..width).map(at_edge));
        }
        let [above, middle, below] = [y - 1, y, y + 1].map(|y| &self.cells[y * width..][..width]);
        let windows = above.windows(3).zip(middle.windows(3)).zip(below.windows(3));
        next.push(at_edge(0));
        next.extend(windows.zip(1..width).map(|(((above, middle), below), x)| {
            let near = [three(above), three(middle), three(below)];
            let (position, radius) = ((x, y), rule.radius());
            rule.next(Neighbourhood { grid: self, position, radius, centre: &middle[1], near })
        }));
        next.push(at_edge(width - 1));
    }
}

#[inline(always)]
fn three<T>(cells: &[T]) -> [Option<&T>; 3] {
    [Some(&cells[0]), Some(&cells[1]), Some(&cells[2])]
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
