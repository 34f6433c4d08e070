//! Checkpoints to step back from, in bounded memory.

use automata_core::Pattern;

/// Enough that a step back replays at most an eighth of the way from there to the present.
const MAX_CHECKPOINTS: usize = 256;
const MAX_BYTES: usize = 128 << 20;

/// Some generations of one run, in order. Any other is worked out from the one before it.
///
/// When it is full it thins out, keeping checkpoints close together near the present and far
/// apart long ago. The first is always kept.
pub(super) struct Timeline {
    checkpoints: Vec<Pattern>,
}

impl Timeline {
    pub(super) fn new(origin: Pattern) -> Self {
        Self { checkpoints: vec![origin] }
    }

    pub(super) fn origin(&self) -> &Pattern {
        &self.checkpoints[0]
    }

    /// The latest checkpoint that is not after `generation`, or else the origin.
    pub(super) fn before(&self, generation: u128) -> &Pattern {
        &self.checkpoints[self.count_until(generation).max(1) - 1]
    }

    /// Makes this the present, and forgets anything later.
    pub(super) fn record(&mut self, present: &Pattern) {
        self.checkpoints.truncate(self.count_until(present.generation()).max(1));
        if self.before(present.generation()).generation() < present.generation() {
            self.checkpoints.push(present.clone());
        }
        self.thin(MAX_CHECKPOINTS, MAX_BYTES);
    }

    fn count_until(&self, generation: u128) -> usize {
        self.checkpoints.partition_point(|checkpoint| checkpoint.generation() <= generation)
    }

    fn bytes(&self) -> usize {
        self.checkpoints[1..].iter().map(Pattern::memory_used).sum()
    }

    fn thin(&mut self, max_checkpoints: usize, max_bytes: usize) {
        while self.checkpoints.len() > max_checkpoints || self.bytes() > max_bytes {
            let last = self.checkpoints.len() - 1;
            let span = |from: usize, to: usize| {
                (self.checkpoints[to].generation() - self.checkpoints[from].generation()) as f64
            };
            let worth = |&at: &usize| span(at - 1, at + 1) / span(at, last);
            let cheapest = (1..last).min_by(|a, b| worth(a).total_cmp(&worth(b)));
            self.checkpoints.remove(cheapest.unwrap_or(last));
        }
    }
}

#[cfg(test)]
mod tests {
    use automata_core::Universe;

    use super::*;

    fn timeline_of(generations: u128) -> Timeline {
        let mut universe = Universe::new(&Pattern::named("glider").unwrap()).unwrap();
        let mut timeline = Timeline::new(universe.to_pattern().unwrap());
        for _ in 0..generations {
            universe.advance(1).unwrap();
            timeline.record(&universe.to_pattern().unwrap());
        }
        timeline
    }

    #[test]
    fn the_recent_past_is_kept_closely() {
        let timeline = timeline_of(3000);
        assert!(timeline.checkpoints.len() <= MAX_CHECKPOINTS);
        for generation in 0..=3000 {
            let replay = generation - timeline.before(generation).generation();
            assert!(replay <= (3000 - generation) / 8, "{replay} generations to {generation}");
        }
    }

    #[test]
    fn it_keeps_to_its_bytes_but_never_forgets_the_origin() {
        let mut timeline = timeline_of(40);
        let budget = timeline.bytes() / 4;
        timeline.thin(MAX_CHECKPOINTS, budget);
        assert!((1..=budget).contains(&timeline.bytes()));
        timeline.thin(MAX_CHECKPOINTS, 0);
        assert_eq!(timeline.before(40).generation(), 0);
    }
}
