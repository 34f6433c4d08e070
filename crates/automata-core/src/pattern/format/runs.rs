//! A tree's cells in reading order, as the line-by-line formats need them.

use super::{Format, too_large};
use crate::error::{NoRoom, Result};
use crate::kernel::block;
use crate::pattern::Bounds;
use crate::pattern::tree::{Builder, LEAF_LEVEL, Tree};

/// Cells of one state that is not dead, side by side.
#[derive(Clone, Copy)]
pub(super) struct Run {
    pub(super) x: i64,
    pub(super) y: i64,
    pub(super) length: u64,
    pub(super) state: u8,
}

/// Fails if a file that lists these cells could not be read back.
pub(super) fn check_listable(tree: &Tree, format: Format) -> Result<usize> {
    let leaves = usize::try_from(tree.leaf_count()).ok();
    leaves
        .filter(|&leaves| leaves <= Builder::MAX_FILE_BLOCKS / tree.planes())
        .ok_or_else(|| too_large(format))
}

/// Shows `visit` each longest run, in reading order.
pub(super) fn for_each_run(
    tree: &Tree,
    format: Format,
    mut visit: impl FnMut(Run) -> Result<()>,
) -> Result<()> {
    let mut leaves = Vec::new();
    leaves.try_reserve_exact(check_listable(tree, format)?).map_err(NoRoom::from)?;
    leaves.extend(tree.squares(LEAF_LEVEL, Bounds::EVERYWHERE));
    leaves.sort_unstable_by_key(|leaf| (leaf.top, leaf.left));

    let mut open: Option<Run> = None;
    for strip in leaves.chunk_by(|first, second| first.top == second.top) {
        for (y, leaf) in (0..block::SIDE).flat_map(|y| strip.iter().map(move |leaf| (y, leaf))) {
            let planes = tree.store.leaf_planes(leaf.id);
            let row = |plane: usize| block::row(&planes[plane], y);
            let mut cells = row(0);
            while cells != 0 {
                let x = cells.trailing_zeros();
                let (mut alike, mut state) = (cells, 1);
                for plane in 1..planes.len() {
                    let bit = row(plane) >> x & 1;
                    alike &= row(plane) ^ bit.wrapping_sub(1);
                    state += (bit as u8) << (plane - 1);
                }
                let length = u64::from((alike >> x).trailing_ones());
                cells &= (!0_u64 << (u64::from(x) + length)) as u32;
                let run =
                    Run { x: leaf.left + i64::from(x), y: leaf.top + y as i64, length, state };
                match &mut open {
                    Some(open)
                        if (open.x + open.length as i64, open.y, open.state)
                            == (run.x, run.y, state) =>
                    {
                        open.length += length
                    }
                    _ => open.replace(run).map_or(Ok(()), &mut visit)?,
                }
            }
        }
    }
    open.map_or(Ok(()), visit)
}
