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

/// The cells of a transition.
pub(crate) const MEMBERS: usize = 10;
/// The worth of each member's digit in a code.
pub(crate) const WEIGHTS: [u16; MEMBERS] = [1, 3, 9, 27, 81, 243, 729, 2187, 6561, 19683];
const CODES: usize = 59049;

/// A verdict: some unknown member has only one possible state.
pub(crate) const FORCES: u8 = 1;
/// A verdict: the known members break the rule.
pub(crate) const BROKEN: u8 = 2;

/// Where a member of the 3x3 block lies, seen from its centre.
pub(crate) fn offset(member: usize) -> (i32, i32) {
    (member as i32 % 3 - 1, member as i32 / 3 - 1)
}

/// The tables have room for any `u16`, so that looking up a code needs no check of its range.
#[derive(Clone)]
pub(crate) struct Logic {
    /// The next state for each 3x3 block, in which bit `n` is member `n`.
    next: [bool; 512],
    /// [`FORCES`], [`BROKEN`] or 0.
    pub(crate) verdicts: Box<[u8; 1 << 16]>,
    /// Bit `2n` is set if member `n` is forced to be dead, and bit `2n + 1` if to be live.
    pub(crate) forced: Box<[u32; 1 << 16]>,
}

impl Logic {
    pub(crate) fn of(rule: &RuleSpec) -> Result<Self> {
        let next = next_states(rule)?;
        let (mut verdicts, mut forced) = (table::<u8>(), table::<u32>());
        // The states that each member can have, laid out as `forced` is. Knowing a cell makes a
        // code greater, so going downwards finds both ways to settle an unknown cell worked out.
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
            forced[code] = choices.filter(|choice| choice.is_power_of_two()).sum();
            verdicts[code] = match (possible[code], forced[code]) {
                (0, _) => BROKEN,
                (_, 0) => 0,
                _ => FORCES,
            };
        }
        Ok(Self { next, verdicts, forced })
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

    /// Each way to break the rule that has no cell to spare.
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

fn table<T: Clone + Default>() -> Box<[T; 1 << 16]> {
    let entries = vec![T::default(); 1 << 16].into_boxed_slice();
    entries.try_into().unwrap_or_else(|_| unreachable!("the length is right"))
}

/// Steps all 512 blocks side by side.
fn next_states(rule: &RuleSpec) -> Result<[bool; 512]> {
    let refusal = |reason| Error::Rule { rule: rule.to_string(), reason };
    let life_rule =
        rule.as_life_rule().ok_or_else(|| refusal("it is not a two-state rule of range 1"))?;
    if rule.topology() != Default::default() {
        return Err(refusal("its grid is bounded"));
    }
    let mut blocks = Grid::from_fn(3 * 512, 3, |x, y| (x / 3) >> (3 * y + x % 3) & 1 == 1);
    blocks.step(life_rule);
    let next: [bool; 512] = std::array::from_fn(|block| blocks[(3 * block + 1, 1)]);
    if next[0] { Err(refusal("it has B0, so empty space comes alive")) } else { Ok(next) }
}
