//! What one solver has learnt, in a form that the next can start from.

use std::collections::BTreeSet;

/// More than this would slow a solver down, and swell a saved search.
const MAX_LESSONS: usize = 1 << 16;

/// A variable, and whether its cell is live.
pub(super) type Guess = (u32, bool);

/// A *lesson* is a list of guesses that cannot all be right, in any case of the search. The shorter
/// it is, the more it rules out, so only the shortest are kept.
#[derive(Clone, Default)]
pub(super) struct Lessons {
    by_length: BTreeSet<(usize, Vec<Guess>)>,
}

impl Lessons {
    pub(super) fn add(&mut self, mut lesson: Vec<Guess>) {
        lesson.sort_unstable();
        self.by_length.insert((lesson.len(), lesson));
        self.keep_shortest(MAX_LESSONS);
    }

    pub(super) fn add_all(&mut self, mut others: Self) {
        self.by_length.append(&mut others.by_length);
        self.keep_shortest(MAX_LESSONS);
    }

    pub(super) fn keep_shortest(&mut self, count: usize) {
        while self.by_length.len() > count {
            self.by_length.pop_last();
        }
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &Vec<Guess>> {
        self.by_length.iter().map(|(_, lesson)| lesson)
    }
}
