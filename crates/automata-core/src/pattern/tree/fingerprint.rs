//! A hash of a tree's cells that ignores their position and orientation, without moving them.
//!
//! The cells are the polynomial Σ state · u^x · v^y, modulo a prime. A square's value follows from
//! those of its quarters, and moving the cells only multiplies it. A mirror image has the same value
//! at 1/u or 1/v, and a transpose with u and v swapped.

use std::array::from_fn;

use rustc_hash::FxHashMap;

use super::{EMPTY, Id, LEAF_LEVEL, Store, Tree};
use crate::kernel::Rect;
use crate::kernel::block::{self, SIDE};

const PRIME: u64 = (1 << 61) - 1;
/// Any two numbers without a simple relation will do.
const BASES: [u64; 2] = [0x0243_F6A8_885A_308D, 0x1319_8A2E_0370_7344];
const INVERSES: [u64; 2] = [power(BASES[0], PRIME - 2), power(BASES[1], PRIME - 2)];

const fn times(a: u64, b: u64) -> u64 {
    let product = a as u128 * b as u128;
    ((product as u64 & PRIME) + (product >> 61) as u64) % PRIME
}

const fn power(base: u64, exponent: u64) -> u64 {
    match exponent {
        0 => 1,
        _ => {
            times(power(times(base, base), exponent / 2), if exponent % 2 == 1 { base } else { 1 })
        }
    }
}

/// The polynomial at one `(u, v)`.
struct Evaluator<'a> {
    store: &'a Store,
    /// The powers of u and of v within a leaf, and for the side of a square of each level.
    near: [[u64; SIDE]; 2],
    far: [[u64; 64]; 2],
    known: FxHashMap<Id, u64>,
}

impl Evaluator<'_> {
    fn value(&mut self, id: Id, level: u32) -> u64 {
        if id == EMPTY {
            return 0;
        }
        if let Some(&value) = self.known.get(&id) {
            return value;
        }
        let mut value = 0;
        if level == LEAF_LEVEL {
            for (plane, cells) in self.store.leaf_planes(id).iter().enumerate() {
                for y in 0..SIDE {
                    let row =
                        block::ones(block::row(cells, y)).map(|x| u128::from(self.near[0][x]));
                    let row = ((row.sum::<u128>() << plane) % u128::from(PRIME)) as u64;
                    value = (value + times(row, self.near[1][y])) % PRIME;
                }
            }
        } else {
            let [east, south] = [0, 1].map(|axis| self.far[axis][level as usize - 1]);
            let offsets = [1, east, south, times(east, south)];
            for (child, offset) in self.store.children(id).into_iter().zip(offsets) {
                value = (value + times(self.value(child, level - 1), offset)) % PRIME;
            }
        }
        self.known.insert(id, value);
        value
    }
}

impl Tree {
    pub(crate) fn fingerprint(&self) -> u64 {
        let Some(bounds) = self.bounds() else { return 0 };
        let corner = -1 << (self.level - 1);
        let Rect { left, top, right, bottom } = bounds.seen_from(corner, corner);
        let of_orientation = |orientation: usize| {
            let is_mirrored = |axis: usize| orientation >> axis & 1 == 1;
            let [bases, inverses]: [[u64; 2]; 2] = [false, true].map(|is_inverse| {
                let list = |axis| if is_mirrored(axis) == is_inverse { BASES } else { INVERSES };
                from_fn(|axis| list(axis)[axis ^ (orientation / 4)])
            });
            let mut evaluator = Evaluator {
                store: &self.store,
                near: bases.map(|base| series(1, |last| times(last, base))),
                far: bases.map(|base| series(base, |last| times(last, last))),
                known: FxHashMap::default(),
            };
            // Measured from the side that this orientation has first.
            (0..2).fold(evaluator.value(self.root, self.level), |value, axis| {
                let first = [[left, right], [top, bottom]][axis][usize::from(is_mirrored(axis))];
                times(value, power(inverses[axis], first as u64))
            })
        };
        // The least of eight is biased towards 0, and has only 61 bits, so it is spread out.
        (0..8).map(of_orientation).min().unwrap_or(0).wrapping_mul(0x9E37_79B9_7F4A_7C15)
    }
}

fn series<const N: usize>(mut term: u64, next: impl Fn(u64) -> u64) -> [u64; N] {
    from_fn(|_| {
        let following = next(term);
        std::mem::replace(&mut term, following)
    })
}
