//! What one solver has learnt, in a form that the next can start from.

/// More than this would slow a solver down, and swell a saved search.
const MAX_LESSONS: usize = 1 << 16;

/// A variable, and whether its cell is live.
pub(super) type Guess = (u32, bool);

/// A *lesson* is a list of guesses that cannot all be right, in any case of the search. The shorter
/// it is, the more it rules out, so only the shortest are kept.
#[derive(Default)]
pub(super) struct Lessons(Vec<Vec<Guess>>);

impl Lessons {
    pub(super) fn add(&mut self, lesson: Vec<Guess>) {
        self.0.push(lesson);
        if self.0.len() >= 2 * MAX_LESSONS {
            self.keep_shortest();
        }
    }

    pub(super) fn add_all(&mut self, others: Self) {
        self.0.extend(others.0);
        self.keep_shortest();
    }

    fn keep_shortest(&mut self) {
        self.0.sort_by_key(Vec::len);
        self.0.truncate(MAX_LESSONS);
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &Vec<Guess>> {
        self.0.iter()
    }
}
