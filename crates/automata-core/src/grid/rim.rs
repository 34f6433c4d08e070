//! Edges that fold back, for grids of bits. The kernel takes them for dead edges, and the
//! outermost cells are then worked out again.

use std::mem;

use super::Edges;
use crate::kernel::{self, Program, Shape, Table};

/// As [`kernel::advance_rows`], with any edges.
pub(crate) fn advance_bits(
    program: &Program,
    table: &Table,
    shape: Shape,
    edges: Edges,
    [mut from, mut to]: [&mut [u64]; 2],
    generations: u64,
) {
    if !edges.folds_back() {
        return kernel::advance_rows(program, shape, [from, to], generations);
    }
    for _ in 0..generations {
        kernel::advance_rows(program, shape, [&mut *from, &mut *to], 1);
        mend(table, shape, edges, from, to);
        mem::swap(&mut from, &mut to);
    }
}

/// Puts right the outermost cells of `after`, which is the generation after `before`.
pub(crate) fn mend(table: &Table, shape: Shape, edges: Edges, before: &[u64], after: &mut [u64]) {
    let (Shape { width, height, .. }, stride) = (shape, shape.stride());
    let three = |at, length| [-1, 0, 1].map(|by| edges.moved(at, by, length).unwrap_or(at));
    for y in 0..if width == 0 { 0 } else { height } {
        let rows = three(y, height);
        let apart = if y == 0 || y + 1 == height { 1 } else { (width - 1).max(1) };
        for x in (0..width).step_by(apart) {
            let (columns, mut cells) = (three(x, width), 0);
            for (y, x) in rows.into_iter().flat_map(|y| columns.map(|x| (y, x))) {
                cells = cells << 1 | (before[y * stride + x / 64] >> (x % 64) & 1) as usize;
            }
            let word = &mut after[y * stride + x / 64];
            *word = *word & !(1 << (x % 64)) | u64::from(table.get(cells)) << (x % 64);
        }
    }
}
