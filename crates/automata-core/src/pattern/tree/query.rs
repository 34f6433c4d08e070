//! Reading a tree, in time that depends on its distinct squares or on the answer.

use rustc_hash::FxHashMap;

use super::{EMPTY, Id, LEAF_LEVEL, Store, Tree};
use crate::kernel::{Rect, block};
use crate::pattern::patch::{NO_PLANES, Planes};
use crate::pattern::{Bounds, Patch};

/// A square that has cells, and its top left corner.
#[derive(Clone, Copy)]
pub(crate) struct PlacedSquare {
    pub(crate) left: i64,
    pub(crate) top: i64,
    pub(crate) id: Id,
}

impl Tree {
    pub(crate) fn population(&self) -> u128 {
        self.sum(|leaves| {
            leaves.iter().map(|&id| block::population(&self.store.occupied(id))).sum()
        })
    }

    /// How many leaves have cells, counting each as often as it occurs.
    pub(crate) fn leaf_count(&self) -> u128 {
        self.sum(|leaves| leaves.into_iter().filter(|&leaf| leaf != EMPTY).count() as u32)
    }

    /// Adds up a measure of each square of four leaves, asking once for each distinct one. The
    /// measure must not exceed the number of cells, and then the sum cannot overflow.
    pub(crate) fn sum(&self, mut measure: impl FnMut([Id; 4]) -> u32) -> u128 {
        self.store.sum(self.root, self.level, &mut measure, &mut FxHashMap::default())
    }

    pub(crate) fn bounds(&self) -> Option<Bounds> {
        (!self.is_empty())
            .then(|| Bounds::checked(self.store.extent(self.root, self.level)).ok())?
    }

    /// The squares of `level` that have cells and meet `area`, lazily.
    pub(crate) fn squares(&self, level: u32, area: Bounds) -> impl Iterator<Item = PlacedSquare> {
        let quarters = move |parent: PlacedSquare, level: u32| {
            let corner =
                move |start: i64, far: usize| start.wrapping_add_unsigned((far as u64) << level);
            let quarters = self.store.children(parent.id).into_iter().enumerate().rev();
            quarters
                .map(move |(at, id)| {
                    (
                        level,
                        PlacedSquare {
                            left: corner(parent.left, at % 2),
                            top: corner(parent.top, at / 2),
                            id,
                        },
                    )
                })
                .filter(move |(_, square)| {
                    let meets = |start: i64, first: i64, last: i64| {
                        (first >> level..=last >> level).contains(&(start >> level))
                    };
                    square.id != EMPTY
                        && meets(square.left, area.left, area.right)
                        && meets(square.top, area.top, area.bottom)
                })
        };
        let corner = -1 << (self.level - 1);
        let mut pending: Vec<_> =
            quarters(PlacedSquare { left: corner, top: corner, id: self.root }, self.level - 1)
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

    /// The cells of a square of [`LEAF_LEVEL`].
    pub(crate) fn patch<'a>(&'a self, leaf: &PlacedSquare, room: &'a mut Planes) -> Patch<'a> {
        Patch { left: leaf.left, top: leaf.top, planes: self.store.cells(leaf.id, room) }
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
}

impl Store {
    fn sum(
        &self,
        id: Id,
        level: u32,
        measure: &mut impl FnMut([Id; 4]) -> u32,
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
            measure(children).into()
        } else {
            children.into_iter().map(|child| self.sum(child, level - 1, measure, known)).sum()
        };
        known.insert(id, sum);
        sum
    }

    /// The rectangle around the cells of a root that has some.
    pub(super) fn extent(&self, root: Id, level: u32) -> Rect {
        // For each side: the children nearest to it, and whether those are the far ones.
        let sides = [([0, 2], false), ([0, 1], false), ([1, 3], true), ([2, 3], true)];
        let [left, top, right, bottom] = std::array::from_fn(|side| {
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
                .fold(block::EMPTY, |all, &id| block::zip(&all, &self.occupied(id), |a, b| a | b));
            let within = block::bounds(&overlaid);
            start + [within.left, within.top, within.right, within.bottom][side]
        });
        Rect { left, top, right, bottom }
    }
}
