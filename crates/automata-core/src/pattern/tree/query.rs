//! Reading a tree, in time that depends on its distinct squares or on the answer.

use rustc_hash::FxHashMap;

use super::{EMPTY, Id, LEAF_LEVEL, Stack, Store, Tree};
use crate::grid::Grid;
use crate::kernel::{Block, block};
use crate::pattern::patch::{NO_PLANES, Planes};
use crate::pattern::{Bounds, Patch, Viewport};

/// A square that has cells, and its top left corner.
#[derive(Clone, Copy)]
pub(crate) struct Square {
    pub(crate) left: i64,
    pub(crate) top: i64,
    pub(crate) stack: Stack,
}

impl Tree {
    pub(crate) fn population(&self) -> u128 {
        self.sum(|leaves| leaves.into_iter().map(block::population).sum())
    }

    /// How many leaves have cells, counting each as often as it occurs.
    pub(crate) fn leaf_count(&self) -> u128 {
        self.sum(|leaves| leaves.into_iter().filter(|leaf| !block::is_empty(leaf)).count() as u32)
    }

    /// Adds up a measure of each square of four leaves, asking once for each distinct one. The
    /// measure must not exceed the number of cells, and then the sum cannot overflow.
    pub(crate) fn sum(&self, mut measure: impl FnMut([&Block; 4]) -> u32) -> u128 {
        self.store.sum(self.roots[0], self.level, &mut measure, &mut FxHashMap::default())
    }

    pub(crate) fn bounds(&self) -> Option<Bounds> {
        (!self.is_empty())
            .then(|| Bounds::checked(self.store.extent(self.roots[0], self.level)).ok())?
    }

    /// The squares of `level` that have cells and meet `area`, lazily.
    pub(crate) fn squares(&self, level: u32, area: Bounds) -> impl Iterator<Item = Square> {
        let quarters = move |parent: Square, level: u32| {
            let corner =
                move |start: i64, far: usize| start.wrapping_add_unsigned((far as u64) << level);
            let quarters = self.quarters(&parent.stack).into_iter().enumerate().rev();
            quarters
                .map(move |(at, stack)| {
                    (
                        level,
                        Square {
                            left: corner(parent.left, at % 2),
                            top: corner(parent.top, at / 2),
                            stack,
                        },
                    )
                })
                .filter(move |(_, square)| {
                    let meets = |start: i64, first: i64, last: i64| {
                        (first >> level..=last >> level).contains(&(start >> level))
                    };
                    square.stack[0] != EMPTY
                        && meets(square.left, area.left, area.right)
                        && meets(square.top, area.top, area.bottom)
                })
        };
        let corner = -1 << (self.level - 1);
        let mut pending: Vec<_> =
            quarters(Square { left: corner, top: corner, stack: self.roots }, self.level - 1)
                .collect();
        std::iter::from_fn(move || {
            loop {
                match pending.pop()? {
                    (reached, square) if reached <= level => return Some(square),
                    (reached, square) => pending.extend(quarters(square, reached - 1)),
                }
            }
        })
    }

    /// The cells of a leaf, copied into `planes`.
    pub(crate) fn patch<'a>(&self, leaf: &Square, planes: &'a mut Planes) -> Patch<'a> {
        for (plane, &id) in planes.iter_mut().zip(&leaf.stack[..self.planes]) {
            *plane = *self.store.cells(id);
        }
        Patch { left: leaf.left, top: leaf.top, planes: &planes[..self.planes] }
    }

    /// Shows `visit` the leaves that have cells and meet `area`, until it fails.
    pub(crate) fn try_patches<E>(
        &self,
        area: Bounds,
        mut visit: impl FnMut(Patch<'_>) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut planes = NO_PLANES;
        self.squares(LEAF_LEVEL, area).try_for_each(|leaf| visit(self.patch(&leaf, &mut planes)))
    }

    /// The cells of the leaves that meet `area`, lazily.
    pub(crate) fn cells(&self, area: Bounds) -> impl Iterator<Item = (i64, i64, u8)> {
        let mut planes = NO_PLANES;
        let all = self
            .squares(LEAF_LEVEL, area)
            .flat_map(move |leaf| self.patch(&leaf, &mut planes).cells().collect::<Vec<_>>());
        all.filter(move |&(x, y, _)| area.contains(x, y))
    }

    pub(crate) fn sample(&self, viewport: Viewport) -> Grid<u8> {
        let mut dots = viewport.blank();
        let Some(area) = viewport.area() else { return dots };
        let zoom = viewport.zoom();
        if zoom == 0 {
            let mut planes = NO_PLANES;
            let leaves = self.squares(LEAF_LEVEL, area);
            leaves.for_each(|leaf| viewport.draw(&mut dots, self.patch(&leaf, &mut planes)));
            return dots;
        }
        // Squares of 32 by 32 dots are small enough to draw whole, in view or not.
        let level = (zoom + LEAF_LEVEL).min(self.level - 1);
        let dot = |cell: i64, first: i64| ((cell >> zoom) - (first >> zoom)) as usize;
        for square in self.squares(level, area) {
            let corner = (dot(square.left, viewport.left()), dot(square.top, viewport.top()));
            self.store.shade(square.stack[0], level, zoom, corner, &mut dots);
        }
        dots
    }
}

impl Store {
    /// Sets the dots in which a square has cells. Its first dot is `(x, y)`, which has wrapped
    /// round if it is above or left of the picture.
    fn shade(&self, id: Id, level: u32, zoom: u32, (x, y): (usize, usize), dots: &mut Grid<u8>) {
        let mut mark = |across: usize, down: usize, has_cells: bool| {
            if let Some(dot) = dots.get_mut(x.wrapping_add(across), y.wrapping_add(down)) {
                *dot |= u8::from(has_cells);
            }
        };
        if level <= zoom {
            mark(0, 0, true);
        } else if level == LEAF_LEVEL {
            let (cells, side) = (self.cells(id), 1 << zoom);
            for down in 0..block::SIDE >> zoom {
                let band = (0..side).fold(0, |band, y| band | block::row(cells, down * side + y));
                for across in 0..block::SIDE >> zoom {
                    mark(across, down, band >> (across * side) & ((1 << side) - 1) != 0);
                }
            }
        } else if level == zoom + 1 {
            let children = self.children(id).into_iter().enumerate();
            children.for_each(|(at, child)| mark(at % 2, at / 2, child != EMPTY));
        } else {
            let half = 1 << (level - 1 - zoom);
            for (at, child) in self.children(id).into_iter().enumerate() {
                let corner = (x.wrapping_add(at % 2 * half), y.wrapping_add(at / 2 * half));
                if child != EMPTY {
                    self.shade(child, level - 1, zoom, corner, dots);
                }
            }
        }
    }

    fn sum(
        &self,
        id: Id,
        level: u32,
        measure: &mut impl FnMut([&Block; 4]) -> u32,
        known: &mut FxHashMap<Id, u128>,
    ) -> u128 {
        if id == EMPTY {
            return 0;
        }
        if let Some(&sum) = known.get(&id) {
            return sum;
        }
        let children = self.children(id);
        let sum = if level == LEAF_LEVEL + 1 {
            measure(children.map(|leaf| self.cells(leaf))).into()
        } else {
            children.into_iter().map(|child| self.sum(child, level - 1, measure, known)).sum()
        };
        known.insert(id, sum);
        sum
    }

    /// The left, top, right and bottom of the cells of a root that has some.
    pub(super) fn extent(&self, root: Id, level: u32) -> [i128; 4] {
        // For each side: the children nearest to it, and whether those are the far ones.
        let sides = [([0, 2], false), ([0, 1], false), ([1, 3], true), ([2, 3], true)];
        std::array::from_fn(|side| {
            let (outer, is_far) = sides[side];
            let mut start = -1_i128 << (level - 1);
            // The distinct squares in the outermost line that has cells.
            let mut line = vec![root];
            for level in (LEAF_LEVEL..level).rev() {
                let children = |parts: [usize; 2]| -> Vec<Id> {
                    line.iter()
                        .flat_map(|&id| parts.map(|part| self.children(id)[part]))
                        .filter(|&id| id != EMPTY)
                        .collect()
                };
                let outer_line = children(outer);
                start += i128::from(outer_line.is_empty() != is_far) << level;
                line = if outer_line.is_empty() {
                    children(outer.map(|part| 3 - part))
                } else {
                    outer_line
                };
                line.sort_unstable();
                line.dedup();
            }
            let overlaid = line
                .iter()
                .fold(block::EMPTY, |all, &id| block::zip(&all, self.cells(id), |a, b| a | b));
            start + i128::from(block::bounds(&overlaid)[side])
        })
    }
}
