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
    if width == 0 || height == 0 {
        return;
    }
    let three = |at, length| [-1, 0, 1].map(|by| edges.moved(at, by, length).unwrap_or(at));
    let cell = |x: usize, y: usize| (before[y * stride + x / 64] >> (x % 64) & 1) as usize;
    let mut set = |x: usize, y: usize, block: usize| {
        let word = &mut after[y * stride + x / 64];
        *word = *word & !(1 << (x % 64)) | u64::from(table.get(block)) << (x % 64);
    };
    // A block of 3x3 cells, with an octal digit for each row, slides along each side.
    for y in [0, height - 1] {
        let [above, _, below] = three(y, height);
        let column = |x| cell(x, above) << 6 | cell(x, y) << 3 | cell(x, below);
        let mut block = column(0) << 1 | column(1 % width);
        for x in 1..width - 1 {
            block = block << 1 & 0o666 | column(x + 1);
            set(x, y, block);
        }
    }
    let ([top, ..], [.., bottom]) = (three(0, height), three(height - 1, height));
    for x in [0, width - 1] {
        let [left, _, right] = three(x, width);
        let row = |y| cell(left, y) << 2 | cell(x, y) << 1 | cell(right, y);
        let mut block = row(top) << 3 | row(0);
        for (y, next) in (1..height).chain([bottom]).enumerate() {
            block = block << 3 & 0o777 | row(next);
            set(x, y, block);
        }
    }
}
