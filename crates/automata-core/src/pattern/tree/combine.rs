//! Set operations on two trees. Each distinct pair of squares is handled once.

use rustc_hash::FxHashMap;

use super::{EMPTY, Id, LEAF_LEVEL, Store, Tree};
use crate::error::{NoRoom, Result};
use crate::kernel::block;
use crate::pattern::patch::NO_PLANES;

/// What to make of two cells. A cell that is kept has the first one's state, unless that is dead.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Operation {
    Union,
    Intersection,
    Difference,
    SymmetricDifference,
    /// A live cell where the states differ.
    Changes,
}

impl Operation {
    /// Whether it keeps a cell that is only in the first, only in the second, and alike in both.
    fn keeps(self) -> [bool; 3] {
        match self {
            Self::Union => [true, true, true],
            Self::Intersection => [false, false, true],
            Self::Difference => [true, false, false],
            Self::SymmetricDifference | Self::Changes => [true, true, false],
        }
    }
}

struct Combiner {
    store: Store,
    operation: Operation,
    known: FxHashMap<[Id; 2], Id>,
    max_pairs: usize,
}

impl Combiner {
    fn combine(&mut self, [first, second]: [Id; 2], level: u32) -> Result<Id, NoRoom> {
        let [only_first, only_second, both] = self.operation.keeps();
        let kept = |is_kept: bool, id: Id| Ok(if is_kept { id } else { EMPTY });
        match [first, second] {
            [_, EMPTY] => return kept(only_first, first),
            [EMPTY, _] => return kept(only_second, second),
            _ if first == second => return kept(both, first),
            _ => {}
        }
        if let Some(&id) = self.known.get(&[first, second]) {
            return Ok(id);
        }
        let id = if level == LEAF_LEVEL {
            self.combine_leaves(first, second)?
        } else {
            let mut children = self.store.children(first);
            for (child, other) in children.iter_mut().zip(self.store.children(second)) {
                *child = self.combine([*child, other], level - 1)?;
            }
            self.store.join(children)?
        };
        if self.known.len() >= self.max_pairs {
            return Err(NoRoom::Squares);
        }
        self.known.try_reserve(1)?;
        self.known.insert([first, second], id);
        Ok(id)
    }

    fn combine_leaves(&mut self, first: Id, second: Id) -> Result<Id, NoRoom> {
        let [only_first, only_second, both] =
            self.operation.keeps().map(|kept| if kept { !0 } else { 0 });
        let (first, second) = (self.store.leaf_planes(first), self.store.leaf_planes(second));
        let result = &mut { NO_PLANES }[..first.len()];
        for word in 0..block::WORDS {
            // The first plane has the cells that are not dead.
            let (in_first, in_second) = (first[0][word], second[0][word]);
            let from_first = only_first & !in_second | both & in_second;
            for plane in 0..first.len() {
                let (ours, theirs) = (first[plane][word], second[plane][word]);
                if self.operation == Operation::Changes {
                    result[0][word] |= ours ^ theirs;
                } else {
                    result[plane][word] = ours & from_first | theirs & only_second & !in_first;
                }
            }
        }
        self.store.add_cells(result)
    }
}

impl Tree {
    /// The two trees must have as many planes.
    pub(crate) fn combined(&self, other: &Self, operation: Operation) -> Result<Self> {
        let limit = Self::growth_limit(self.store.bytes() + other.store.bytes());
        let mut store = Store::new(self.store.layout(), limit);
        let level = self.level.max(other.level);
        let mut roots = [EMPTY; 2];
        for (root, tree) in roots.iter_mut().zip([self, other]) {
            let copy = tree.copy_into(&mut store)?;
            *root = store.pad(copy, tree.level, level)?;
        }
        let max_pairs = limit / size_of::<[Id; 4]>();
        let mut combiner = Combiner { store, operation, known: FxHashMap::default(), max_pairs };
        let root = combiner.combine(roots, level)?;
        Self::new(combiner.store, root, level)?.detached()
    }
}
