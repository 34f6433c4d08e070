//! Painting one square over another in the same store. Each distinct pair is handled once.

use rustc_hash::FxHashMap;

use super::{EMPTY, Id, LEAF_LEVEL, Store};
use crate::error::NoRoom;
use crate::kernel::block;
use crate::pattern::patch::NO_PLANES;

impl Store {
    /// The old cells, with those that are not dead in `new` given its states, or killed.
    pub(crate) fn overlay(
        &mut self,
        [old, new]: [Id; 2],
        level: u32,
        kill: bool,
        known: &mut FxHashMap<[Id; 2], Id>,
    ) -> Result<Id, NoRoom> {
        if old == EMPTY || new == EMPTY {
            return Ok(if kill { old } else { old | new });
        }
        if let Some(&id) = known.get(&[old, new]) {
            return Ok(id);
        }
        let id = if level == LEAF_LEVEL {
            let [mut below, mut above, mut result] = [NO_PLANES; 3];
            let (below, above) = (self.cells(old, &mut below), self.cells(new, &mut above));
            for ((result, below), plane) in result.iter_mut().zip(below).zip(above) {
                let kept = block::zip(below, &above[0], |old, painted| old & !painted);
                *result = if kill { kept } else { block::zip(&kept, plane, |a, b| a | b) };
            }
            self.add_cells(&result[..self.layout().planes()])?
        } else {
            let mut children = self.children(old);
            for (child, new) in children.iter_mut().zip(self.children(new)) {
                *child = self.overlay([*child, new], level - 1, kill, known)?;
            }
            self.join(children)?
        };
        known.try_reserve(1)?;
        known.insert([old, new], id);
        Ok(id)
    }
}
