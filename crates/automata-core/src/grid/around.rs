//! Going through the cells around a cell.

use super::{Grid, Neighbourhood, Neighbours};

/// The cells of a shape, in reading order and without the centre. `SHAPE` is a `Neighbours`.
pub(super) struct Around<'a, T, const SHAPE: u8> {
    centre: Neighbourhood<'a, T>,
    /// How many offsets have been tried, if the cells are near.
    tried: usize,
    /// The next offset to try, if they are not.
    offset: (isize, isize),
}

impl<'a, T, const SHAPE: u8> Around<'a, T, SHAPE> {
    const NEIGHBOURS: Neighbours =
        [Neighbours::Moore, Neighbours::VonNeumann, Neighbours::Hexagonal][SHAPE as usize];

    #[inline(always)]
    pub(super) fn new(centre: Neighbourhood<'a, T>) -> Self {
        let reach = reach(centre.radius);
        Self { centre, tried: 0, offset: (Self::NEIGHBOURS.ends(reach, -reach).0, -reach) }
    }
}

impl<'a, T, const SHAPE: u8> Iterator for Around<'a, T, SHAPE> {
    type Item = &'a T;

    #[inline(always)]
    fn next(&mut self) -> Option<&'a T> {
        let Neighbourhood { grid, position, radius, near, .. } = self.centre;
        if let Some(near) = near {
            loop {
                let &(dx, dy) = Self::NEIGHBOURS.offsets().get(self.tried)?;
                self.tried += 1;
                if let Some(cell) = near.get(dx, dy) {
                    return Some(cell);
                }
            }
        }
        let ends = |dy| Self::NEIGHBOURS.ends(reach(radius), dy);
        while self.offset.1 <= reach(radius) {
            let (dx, dy) = self.offset;
            self.offset = if dx < ends(dy).1 { (dx + 1, dy) } else { (ends(dy + 1).0, dy + 1) };
            if (dx, dy) != (0, 0)
                && let Some(cell) = grid.offset(position, dx, dy)
            {
                return Some(cell);
            }
        }
        None
    }

    #[inline(always)]
    fn fold<B, F: FnMut(B, &'a T) -> B>(self, mut sum: B, mut add: F) -> B {
        let Neighbourhood { grid, position, radius, near, .. } = self.centre;
        let Some(near) = near else {
            let add = move |sum, cells: &'a [T]| cells.iter().fold(sum, &mut add);
            return grid.fold_slices(position, radius, Self::NEIGHBOURS, self.offset, sum, add);
        };
        for &(dx, dy) in &Self::NEIGHBOURS.offsets()[self.tried..] {
            if let Some(cell) = near.get(dx, dy) {
                sum = add(sum, cell);
            }
        }
        sum
    }
}

#[inline(always)]
fn reach(radius: usize) -> isize {
    radius.min(isize::MAX as usize - 1) as isize
}

/// A row is too short for the compiler's own loop, but it does eight bytes at once.
#[inline(always)]
fn count_in<T>(cells: &[T], test: &mut impl FnMut(&T) -> bool) -> usize {
    let ((eights, rest), mut count) = (cells.as_chunks::<8>(), 0);
    for eight in eights {
        count += usize::from(eight.iter().fold(0, |sum, cell| sum + u8::from(test(cell))));
    }
    count + usize::from(rest.iter().fold(0, |sum, cell| sum + u8::from(test(cell))))
}

impl<T> Grid<T> {
    /// How many cells of the square within `radius` pass `test`.
    #[inline(always)]
    pub(super) fn count_within(
        &self,
        (x, y): (usize, usize),
        radius: usize,
        mut test: impl FnMut(&T) -> bool,
    ) -> usize {
        let first = (-reach(radius), -reach(radius));
        let fits = |at: usize, length: usize| at >= radius && length - at > radius;
        if !(fits(x, self.width) && fits(y, self.height)) {
            let add = move |count, cells| count + count_in(cells, &mut test);
            return self.fold_slices((x, y), radius, Neighbours::Moore, first, 0, add);
        }
        // Away from the edges every row has one length, which the compiler mostly knows.
        let row = |y: usize| &self.cells[y * self.width + x - radius..][..2 * radius + 1];
        let mut count = 0;
        for y in y - radius..y {
            count += count_in(row(y), &mut test);
        }
        count +=
            count_in(&row(y)[..radius], &mut test) + count_in(&row(y)[radius + 1..], &mut test);
        for y in y + 1..y + 1 + radius {
            count += count_in(row(y), &mut test);
        }
        count
    }

    /// Folds the cells around `(x, y)` from the offset `first` on, in slices as long as they come.
    /// Kept out of line, so that a rule stays small.
    #[inline(never)]
    fn fold_slices<'a, B>(
        &'a self,
        (x, y): (usize, usize),
        radius: usize,
        neighbours: Neighbours,
        first: (isize, isize),
        mut sum: B,
        mut add: impl FnMut(B, &'a [T]) -> B,
    ) -> B {
        for dy in first.1..reach(radius) + 1 {
            let Some(row) = self.row_from(y, dy) else { continue };
            let (start, last) = neighbours.ends(reach(radius), dy);
            let mut dx = if dy == first.1 { first.0 } else { start };
            while dx <= last {
                let end = if dy == 0 && dx <= 0 { 0 } else { last + 1 };
                let cells = match x.checked_add_signed(dx).filter(|&from| from < row.len()) {
                    Some(from) => &row[from..][..end.abs_diff(dx).min(row.len() - from)],
                    None => self.edges.moved(x, dx, row.len()).map_or(&[][..], |x| &row[x..=x]),
                };
                sum = add(sum, cells);
                dx += cells.len().max(1) as isize;
            }
        }
        sum
    }
}
