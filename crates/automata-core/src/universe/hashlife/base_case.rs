//! Where the recursion ends: the centre of four leaves, some generations on.

use crate::kernel::{self, Backend, SLACK, Scratch, Window, block};
use crate::life::{ByteRule, Stepper, plane_count};
use crate::pattern::tree::{Id, LEAF_LEVEL, Paused, SMALL_LEVEL, SmallLeaf, Workshop};
use crate::universe::simulator::Cost;

const COST_PER_PLANE: Cost = 60.0;
const COST_PER_GENERATION: Cost = 8.0;
/// The side of four small leaves.
const SIDE: usize = 2 << SMALL_LEVEL;
const AREA: usize = SIDE * SIDE;
const SMALL_WORDS: usize = size_of::<SmallLeaf>() / 8;

#[derive(Clone)]
pub(super) struct BaseCase<'a> {
    stepper: &'a Stepper,
    is_odd: bool,
    /// The cells of the centres that have been worked out.
    made: Vec<u64>,
    /// For cells of a byte each: some squares one after another, and as much working space.
    bytes: [Vec<u8>; 2],
    /// One such square's generation and the next, in turn.
    steps: [[u8; AREA + SLACK]; 2],
    scratch: Scratch,
}

impl<'a> BaseCase<'a> {
    pub(super) fn new(stepper: &'a Stepper, is_odd: bool) -> Self {
        let (made, bytes, scratch) = Default::default();
        Self { stepper, is_odd, made, bytes, steps: [[0; _]; 2], scratch }
    }

    pub(super) fn leaf_level(&self) -> u32 {
        if let Stepper::Bits(_) = self.stepper { LEAF_LEVEL } else { SMALL_LEVEL }
    }

    /// What one centre costs.
    pub(super) fn cost(&self, generations: u32) -> Cost {
        match self.stepper {
            Stepper::Bits(rule) => {
                COST_PER_PLANE * plane_count(rule.states) as Cost
                    + COST_PER_GENERATION * Cost::from(generations) * rule.cost()
            }
            Stepper::Bytes(rule) => {
                let sides = (0..generations as usize).map(|step| SIDE / 2 + 2 * step);
                let share = if let ByteRule::Table(table) = rule {
                    table.walk().middle_share()
                } else {
                    1.0
                };
                COST_PER_PLANE + share * sides.map(|side| rule.cost(side, side)).sum::<Cost>()
            }
        }
    }

    /// The centre of each four leaves. `generations` is at most half a leaf's side, and may be 0.
    pub(super) fn centres(
        &mut self,
        workshop: &mut Workshop<'_>,
        squares: &[[Id; 4]],
        generations: u32,
        centres: &mut [Id],
    ) -> Result<(), Paused> {
        let (backend, count) = (Backend::chosen(), squares.len());
        match self.stepper {
            Stepper::Bits(rule) if rule.states == 2 => {
                let programs = [rule.program(self.is_odd), rule.program(!self.is_odd)];
                let made = room(&mut self.made, count * block::WORDS);
                workshop.read_leaves(block::WORDS, squares, |at, leaves| {
                    let quarters = leaves.map(|leaf| &leaf.as_chunks().0[0]);
                    made.as_chunks_mut().0[at] =
                        kernel::advance_leaves(backend, &programs, quarters, generations);
                });
                workshop.add_leaves(block::WORDS, made, centres)
            }
            Stepper::Bits(rule) => {
                let (length, states) = (plane_count(rule.states) * block::WORDS, rule.states);
                let made = room(&mut self.made, count * length);
                workshop.read_leaves(length, squares, |at, leaves| {
                    let quarters = leaves.map(|leaf| leaf.as_chunks().0);
                    let centre = made[at * length..][..length].as_chunks_mut().0;
                    kernel::DecayingLeaves { quarters, states, generations, centre }
                        .apply(backend, rule.program(false));
                });
                workshop.add_leaves(length, made, centres)
            }
            Stepper::Bytes(rule) => {
                let [cells, _] = self.bytes.each_mut().map(|it| room(it, count * AREA + SLACK));
                workshop.read_leaves(SMALL_WORDS, squares, |at, leaves| {
                    let rows = cells.as_chunks_mut::<AREA>().0[at].as_chunks_mut().0;
                    for (quarter, leaf) in leaves.into_iter().enumerate() {
                        for (y, row) in (quarter / 2 * 8..).zip(&leaf[..8]) {
                            rows[2 * y + quarter % 2] = row.to_le_bytes();
                        }
                    }
                });
                let middles = self.advance_middles(rule, count, generations as usize);
                workshop.add_leaves(SMALL_WORDS, middles, centres)
            }
        }
    }

    /// Takes the middles of so many squares of bytes some generations on, and returns them as leaves.
    fn advance_middles(&mut self, rule: &ByteRule, count: usize, generations: usize) -> &[u64] {
        let [cells, spare] = self.bytes.each_mut().map(|it| &mut it[..count * AREA + SLACK]);
        let steps = match rule {
            ByteRule::Table(table) if table.walk().advance_middles(cells, spare, generations) => 0,
            _ => generations,
        };
        let (backend, made) = (Backend::chosen(), room(&mut self.made, count * SMALL_WORDS));
        let [mut next, mut last] = self.steps.each_mut();
        for (at, leaf) in made.as_chunks_mut::<SMALL_WORDS>().0.iter_mut().enumerate() {
            // Only what the middle depends on is worked out, and it moves to the top left.
            let start = &cells[at * AREA + (SIDE / 4 - steps) * (SIDE + 1)..];
            for done in 0..steps {
                let side = SIDE / 2 + 2 * (steps - done - 1);
                let cells = if done == 0 { start } else { &*last };
                let window =
                    Window { cells, stride: SIDE, width: side, height: side, is_odd_cell: false };
                rule.step(backend, self.is_odd != (done % 2 == 1), window, next, &mut self.scratch);
                (next, last) = (last, next);
            }
            let middle = if steps == 0 { start } else { &*last };
            *leaf =
                std::array::from_fn(|y| u64::from_le_bytes(middle[y * SIDE..].as_chunks().0[0]));
        }
        made
    }
}

/// The first `length` items, whose values are left over.
fn room<T: Copy + Default>(items: &mut Vec<T>, length: usize) -> &mut [T] {
    items.resize(length.max(items.len()), T::default());
    &mut items[..length]
}
