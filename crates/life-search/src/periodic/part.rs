//! A piece of the search that remains to be done.

use super::network::Variable;
use crate::logic::{LIVE, opposite};

#[derive(Clone, Copy, Debug)]
pub(super) struct Guess {
    pub(super) variable: Variable,
    pub(super) state: u8,
    /// Whether the other state is still to be tried, as part of the same piece.
    pub(super) is_open: bool,
}

impl Guess {
    pub(super) fn other(self) -> Self {
        Self { state: opposite(self.state), is_open: false, ..self }
    }
}

/// A place in the depth-first search, and all that comes after it without changing a closed guess.
/// With no guesses it is the whole search.
#[derive(Clone, Debug, Default)]
pub(super) struct Part {
    pub(super) guesses: Vec<Guess>,
}

impl Part {
    /// Splits the part at the last open guess before `depth`, or else at the first open one. This part
    /// keeps that guess's first state, and the new part has all that comes later.
    pub(super) fn split(&mut self, depth: usize) -> Option<Self> {
        let is_open = |guess: &Guess| guess.is_open;
        let before = self.guesses[..depth.min(self.guesses.len())].iter().rposition(is_open);
        let at = before.or_else(|| self.guesses.iter().position(is_open))?;
        let mut guesses = self.guesses[..=at].to_vec();
        guesses[at] = guesses[at].other();
        self.guesses[..=at].iter_mut().for_each(|guess| guess.is_open = false);
        Some(Self { guesses })
    }

    /// Whether it has guessed that one of the first `lead` variables is live.
    pub(super) fn is_past(&self, lead: Variable) -> bool {
        self.guesses.iter().any(|guess| guess.variable < lead && guess.state == LIVE)
    }

    /// Its share of the search in which the first `lead` variables are dead, if each guess halves the work.
    pub(super) fn share(&self, lead: Variable) -> f64 {
        let halve = |share, guess: &Guess| (share + f64::from(u8::from(guess.is_open))) / 2.0;
        let later = self.guesses.iter().filter(|guess| guess.variable >= lead);
        if self.is_past(lead) { 0.0 } else { later.rev().fold(1.0, halve) }
    }
}
