//! Any two-state rule, by a table look-up for every cell of a vector at once.
//!
//! The six cells above and below become a byte for each cell. That picks a byte of eight
//! outcomes, and the three cells of the middle row choose among those.

use super::logic::{Logic, Row};
use super::{Table, Vector};

#[derive(Clone, Debug)]
pub(crate) struct Lookup([u8; 64]);

impl Lookup {
    pub(super) fn of(table: &Table) -> Self {
        Self(std::array::from_fn(|outer| {
            let outcome = |middle: usize| {
                u8::from(table.get(outer >> 3 << 6 | middle << 3 | outer & 7)) << middle
            };
            (0..8).map(outcome).sum()
        }))
    }
}

impl Logic for &Lookup {
    const COST: f64 = 8.0;

    #[inline(always)]
    fn next<V: Vector>(self, above: &Row<V>, middle: &Row<V>, below: &Row<V>) -> V {
        let none = V::zero();
        let mut bytes = [
            below.east,
            below.centre,
            below.west,
            above.east,
            above.centre,
            above.west,
            none,
            none,
        ];
        transpose_bytes(&mut bytes);
        for byte in &mut bytes {
            *byte = byte.look_up(&self.0);
        }
        transpose_bytes(&mut bytes);
        let Row { west, centre, east, .. } = *middle;
        let [a, b, c, d, e, f, g, h] = bytes;
        west.select(
            centre.select(east.select(h, g), east.select(f, e)),
            centre.select(east.select(d, c), east.select(b, a)),
        )
    }
}

/// In each byte, swaps bit `j` of vector `k` with bit `k` of vector `j`.
#[inline(always)]
fn transpose_bytes<V: Vector>(vectors: &mut [V; 8]) {
    swap_bits::<V, 1>(vectors, [0, 2, 4, 6]);
    swap_bits::<V, 2>(vectors, [0, 1, 4, 5]);
    swap_bits::<V, 4>(vectors, [0, 1, 2, 3]);
}

#[inline(always)]
fn swap_bits<V: Vector, const APART: u32>(vectors: &mut [V; 8], firsts: [usize; 4]) {
    let low = V::splat(u64::MAX / ((1 << APART) + 1));
    for first in firsts {
        let second = first + APART as usize;
        let (a, b) = (vectors[first], vectors[second]);
        (vectors[first], vectors[second]) =
            (low.select(a, b.shl(APART)), low.select(a.shr(APART), b));
    }
}
