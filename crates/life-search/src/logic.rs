//! What a rule implies when only some cells are known.
//!
//! A *transition* ties ten cells together: a 3x3 block in reading order, and then its centre in the
//! next generation. Each is unknown, dead or live, so what is known of a transition is a number of
//! ten digits in base 3, called its *code*. A table says what follows from each code.

use automata_core::{Grid, RuleSpec};

use crate::error::{Error, Result};
use crate::symmetry::Turn;

pub(crate) const UNKNOWN: u8 = 0;
pub(crate) const DEAD: u8 = 1;
pub(crate) const LIVE: u8 = 2;

pub(crate) fn opposite(state: u8) -> u8 {
    DEAD + LIVE - state
}

/// The cells of a transition.
pub(crate) const MEMBERS: usize = 10;
/// The worth of each member's digit in a code.
pub(crate) const WEIGHTS: [u16; MEMBERS] = [1, 3, 9, 27, 81, 243, 729, 2187, 6561, 19683];
const CODES: usize = 59049;

/// What follows from a code. The three low bits are flags. If the code forces some members, the next
/// bit is set if the first of them must be live, and the top four say which member that is.
pub(crate) type Verdict = u8;
/// Some unknown member has only one possible state.
pub(crate) const FORCES: Verdict = 1;
/// The known members break the rule.
pub(crate) const BROKEN: Verdict = 2;
/// More than one member is forced.
pub(crate) const FORCES_MORE: Verdict = 4;
pub(crate) const FLAGS: Verdict = FORCES | BROKEN | FORCES_MORE;

/// The first member that a verdict forces, and its state.
pub(crate) fn forced(verdict: Verdict) -> Option<(usize, u8)> {
    (verdict & FORCES != 0).then_some((usize::from(verdict >> 4), DEAD + (verdict >> 3 & 1)))
}

/// Where a member of the 3x3 block lies, seen from its centre.
pub(crate) fn offset(member: usize) -> (i32, i32) {
    (member as i32 % 3 - 1, member as i32 / 3 - 1)
}

#[derive(Clone)]
pub(crate) struct Logic {
    /// The next state for each 3x3 block, in which bit `n` is member `n`.
    pub(crate) next: [bool; 512],
    /// There is room for any `u16`, so that looking up a code needs no check of its range.
    pub(crate) verdicts: Box<[Verdict; 1 << 16]>,
}

impl Logic {
    pub(crate) fn of(rule: &RuleSpec) -> Result<Self> {
        let next = next_states(rule)?;
        let mut verdicts = Box::new([0; 1 << 16]);
        // For each code, bit `2n` is set if member `n` can be dead, and bit `2n + 1` if it can be live.
        // Settling an unknown member makes a code greater, so the greater codes are worked out first.
        let mut possible = vec![0_u32; CODES];
        for code in (0..CODES).rev() {
            let digits = digits(code);
            possible[code] = match digits.iter().position(|&digit| digit == UNKNOWN) {
                Some(member) => {
                    let weight = usize::from(WEIGHTS[member]);
                    possible[code + weight] | possible[code + 2 * weight]
                }
                None => {
                    let block: usize = (0..9).map(|at| usize::from(digits[at] == LIVE) << at).sum();
                    let states = (0..MEMBERS).map(|at| u32::from(digits[at]) << (2 * at)).sum();
                    if next[block] == (digits[9] == LIVE) { states } else { 0 }
                }
            };
            let open = (0..MEMBERS).filter(|&at| digits[at] == UNKNOWN).map(|at| 3 << (2 * at));
            let choices = open.map(|both: u32| possible[code] & both);
            let forced: u32 = choices.filter(|choice| choice.is_power_of_two()).sum();
            verdicts[code] = match forced.count_ones() {
                0 if possible[code] == 0 => BROKEN,
                0 => 0,
                1 => (forced.trailing_zeros() as u8) << 3 | FORCES,
                _ => (forced.trailing_zeros() as u8) << 3 | FORCES | FORCES_MORE,
            };
        }
        Ok(Self { next, verdicts })
    }

    /// Whether a turned pattern evolves as the pattern does.
    pub(crate) fn allows(&self, turn: Turn) -> bool {
        let moved = |member| {
            let (x, y) = turn.of_vector(offset(member));
            1_usize << (3 * y + x + 4)
        };
        (0..512).all(|block| {
            let turned: usize = (0..9).filter(|member| block >> member & 1 == 1).map(moved).sum();
            self.next[block] == self.next[turned]
        })
    }

    /// The codes that break the rule, but would not if any one of their known members were unknown.
    pub(crate) fn violations(&self) -> Vec<[u8; MEMBERS]> {
        let is_broken = |code: usize| self.verdicts[code] == BROKEN;
        let is_least = |&code: &usize| {
            let mut parts = digits(code).into_iter().zip(WEIGHTS);
            parts.all(|(digit, weight)| {
                digit == UNKNOWN || !is_broken(code - usize::from(digit) * usize::from(weight))
            })
        };
        (0..CODES).filter(|&code| is_broken(code)).filter(is_least).map(digits).collect()
    }
}

fn digits(code: usize) -> [u8; MEMBERS] {
    WEIGHTS.map(|weight| (code as u16 / weight % 3) as u8)
}

/// Steps all 512 blocks side by side.
fn next_states(rule: &RuleSpec) -> Result<[bool; 512]> {
    let refusal = |reason| Error::Rule { rule: rule.to_string(), reason };
    let life_rule = rule
        .as_life_rule()
        .ok_or_else(|| refusal("it is not a two-state rule in B/S or MAP notation"))?;
    if rule.topology() != Default::default() {
        return Err(refusal("its grid is bounded"));
    }
    let mut blocks = Grid::from_fn(3 * 512, 3, |x, y| (x / 3) >> (3 * y + x % 3) & 1 == 1);
    blocks.step(life_rule);
    let next: [bool; 512] = std::array::from_fn(|block| blocks[(3 * block + 1, 1)]);
    if next[0] { Err(refusal("it has B0, so empty space comes alive")) } else { Ok(next) }
}
