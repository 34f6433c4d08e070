//! Cells that take turns. The order that a seed gives is pinned by tests, and must never change.

use std::marker::PhantomData;

use super::dice::scramble;
use super::{Dice, Rule};
use crate::grid::{Grid, Habits, Neighbourhood};
use crate::kernel::widest;

/// A rule under which each cell has one turn a generation, in an order that the seed and the
/// [generation](Grid::generation) decide. `turn` gets the grid as earlier turns have left it, the
/// cell's `(x, y)` and [`Dice`], and may change any cells.
///
/// Turns follow one another, so this runs on one thread. Its [`Rule::next`] has to step a copy
/// of the whole grid.
///
/// ```
/// use automata_core::{Edges, Grid, Neighbours, rule};
///
/// // The voter model: each takes the view of a neighbour.
/// let vote = rule::random_order(7, |grid: &mut Grid<bool>, (x, y), dice| {
///     let [[_, n, _], [w, _, e], [_, s, _]] = grid.window(x, y);
///     grid[(x, y)] = [n, w, e, s][dice.below(4)];
/// });
/// let mut town = Grid::random(8, 8, 0.5, 1).with_edges(Edges::Torus);
/// town.advance(&vote, 2000);
/// assert_eq!(town.regions(Neighbours::Moore).count(), 1);
/// ```
pub fn random_order<T, F>(seed: u64, turn: F) -> RandomOrder<T, F>
where
    T: Clone,
    F: Fn(&mut Grid<T>, (usize, usize), &mut Dice),
{
    RandomOrder { seed, turn, cell: PhantomData }
}

/// The rule that [`random_order`] makes.
#[derive(Clone, Copy)]
pub struct RandomOrder<T, F> {
    seed: u64,
    turn: F,
    cell: PhantomData<fn(T) -> T>,
}

debug_by_name!(RandomOrder<T, F>);

impl<T: Clone, F: Fn(&mut Grid<T>, (usize, usize), &mut Dice)> Rule for RandomOrder<T, F> {
    type Cell = T;

    fn next(&self, around: Neighbourhood<'_, T>) -> T {
        let mut grid = around.grid.clone();
        grid.step(self);
        grid[around.position].clone()
    }

    fn apply(&self, grid: &mut Grid<T>, generations: u64) {
        if grid.cells.is_empty() {
            return;
        }
        let mut batch = [(0, 0); BATCH];
        for _ in 0..generations {
            let order = Order::new(self.seed, grid.generation, grid.width, grid.height);
            for at in 0..order.batches() {
                let dice = Dice::of_row(self.seed, grid.generation, at + 1);
                for (number, &position) in (0..).zip(order.batch(at, &mut batch)) {
                    (self.turn)(grid, position, &mut dice.numbered(number, position));
                }
            }
            grid.count_generation();
        }
    }

    fn habits(&self) -> Habits {
        Habits::UNSPLIT
    }
}

const BATCH: usize = 256;

/// A shuffle that takes no memory: a Feistel network permutes the numbers whose bits are a `y`
/// and an `x`, and those outside the grid are passed over.
struct Order {
    keys: [[u32; 2]; 4],
    width: usize,
    height: usize,
    x_bits: u32,
    bits: u32,
}

impl Order {
    fn new(seed: u64, generation: u64, width: usize, height: usize) -> Self {
        let mut dice = Dice::of_row(seed, generation, 0);
        let [x_bits, y_bits] = [width, height].map(|side| usize::BITS - (side - 1).leading_zeros());
        let keys = [(); 4].map(|()| [dice.word(), dice.word()]);
        Self { keys, width, height, x_bits, bits: (x_bits + y_bits).max(BATCH.ilog2()) }
    }

    fn batches(&self) -> usize {
        1 << (self.bits - BATCH.ilog2())
    }

    fn batch<'a>(&self, at: usize, room: &'a mut [(usize, usize); BATCH]) -> &'a [(usize, usize)] {
        let low_bits = self.bits / 2;
        let [low_mask, high_mask] = [low_bits, self.bits - low_bits].map(|bits| !0 >> (32 - bits));
        let [a, b, c, d] = self.keys;
        widest(
            room,
            #[inline(always)]
            |room| {
                let round =
                    |half: u32, [offset, key]: [u32; 2]| scramble(half.wrapping_add(offset), key);
                let first = at as u64 * BATCH as u64;
                let (first_low, first_high) = (first as u32 & low_mask, (first >> low_bits) as u32);
                for (step, position) in (0_u32..).zip(room) {
                    let (mut low, mut high) =
                        (first_low | step & low_mask, first_high | step >> low_bits.min(31));
                    low ^= round(high, a) & low_mask;
                    high ^= round(low, b) & high_mask;
                    low ^= round(high, c) & low_mask;
                    high ^= round(low, d) & high_mask;
                    let number = u64::from(high) << low_bits | u64::from(low);
                    *position = (
                        (number & !(!0 << self.x_bits)) as usize,
                        (number >> self.x_bits) as usize,
                    );
                }
            },
        );
        if self.width as u128 * self.height as u128 == 1 << self.bits {
            return room;
        }
        let mut count = 0;
        for at in 0..BATCH {
            let (x, y) = room[at];
            room[count] = (x, y);
            count += usize::from((x < self.width) & (y < self.height));
        }
        &room[..count]
    }
}
