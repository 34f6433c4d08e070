//! Where the recursion ends: the centre of four leaves, some generations on.

use crate::kernel::{self, Backend, Scratch, SmallSquare, Window, block};
use crate::life::{ByteRule, Stepper, plane_count};
use crate::pattern::tree::{Id, LEAF_LEVEL, Paused, SMALL_LEVEL, SmallLeaf, Workshop};
use crate::universe::simulator::Cost;

const COST_PER_PLANE: Cost = 60.0;
const COST_PER_GENERATION: Cost = 8.0;
/// The side of four small leaves.
const SIDE: usize = 2 << SMALL_LEVEL;

#[derive(Clone)]
pub(super) struct BaseCase<'a> {
    stepper: &'a Stepper,
    is_odd: bool,
    /// For cells of a byte each: a generation and the next, in turn.
    squares: [SmallSquare; 2],
    scratch: Scratch,
}

impl<'a> BaseCase<'a> {
    pub(super) fn new(stepper: &'a Stepper, is_odd: bool) -> Self {
        Self { stepper, is_odd, squares: [[0; _]; 2], scratch: Scratch::default() }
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
        let backend = Backend::chosen();
        match self.stepper {
            Stepper::Bits(rule) if rule.states == 2 => {
                let programs = [rule.program(self.is_odd), rule.program(!self.is_odd)];
                workshop.make_leaves(block::WORDS, squares, centres, |leaves, centre| {
                    let quarters = leaves.map(|leaf| &leaf.as_chunks().0[0]);
                    let cells = kernel::advance_leaves(backend, &programs, quarters, generations);
                    centre.copy_from_slice(&cells);
                })
            }
            Stepper::Bits(rule) => {
                let (length, states) = (plane_count(rule.states) * block::WORDS, rule.states);
                workshop.make_leaves(length, squares, centres, |leaves, centre| {
                    let quarters = leaves.map(|leaf| leaf.as_chunks().0);
                    let centre = centre.as_chunks_mut().0;
                    kernel::DecayingLeaves { quarters, states, generations, centre }
                        .apply(backend, rule.program(false));
                })
            }
            Stepper::Bytes(rule) => workshop.make_leaves(
                size_of::<SmallLeaf>() / 8,
                squares,
                centres,
                |leaves, centre| {
                    for (at, rows) in leaves.into_iter().enumerate() {
                        for (y, row) in (at / 2 * 8..).zip(&rows[..8]) {
                            self.squares[0][y * SIDE + at % 2 * 8..][..8]
                                .copy_from_slice(&row.to_le_bytes());
                        }
                    }
                    let middle = self.advance_middle(backend, rule, generations as usize);
                    for (y, row) in centre[..8].iter_mut().enumerate() {
                        *row = u64::from_le_bytes(middle[y * SIDE..].as_chunks().0[0]);
                    }
                },
            ),
        }
    }

    /// Takes the middle of the first square some generations on, and returns it from its top left.
    #[inline]
    fn advance_middle(&mut self, backend: Backend, rule: &ByteRule, generations: usize) -> &[u8] {
        if let ByteRule::Table(table) = rule
            && table.walk().advance_middle(&mut self.squares, generations)
        {
            return &self.squares[0][SIDE / 4 * (SIDE + 1)..];
        }
        // Only what the middle depends on is worked out, and it moves to the top left.
        let [mut cells, mut next] = self.squares.each_mut();
        let mut corner = (SIDE / 4 - generations) * (SIDE + 1);
        for done in 0..generations {
            let side = SIDE / 2 + 2 * (generations - done - 1);
            let window = Window {
                cells: &cells[corner..],
                stride: SIDE,
                width: side,
                height: side,
                is_odd_cell: false,
            };
            let is_odd = self.is_odd != (done % 2 == 1);
            rule.step(backend, is_odd, window, next, &mut self.scratch);
            (cells, next, corner) = (next, cells, 0);
        }
        &cells[corner..]
    }
}
