//! When to look for the pattern's period.

use crate::app::event::Effect;
use crate::app::state::{LifePane, Outbox};
use crate::app::work::period::{Job, Report};

/// Two seconds, so that looking takes under a tenth of a core.
const FRAMES_BETWEEN_LOOKS: u32 = 60;
/// A pattern that takes more is too slow to look ahead in, a generation at a time.
const MAX_BYTES: usize = 8 << 20;
const MAX_POPULATION: u128 = 2_000_000;

impl LifePane {
    pub(crate) fn on_period(&mut self, report: &Report, outbox: &mut Outbox) {
        self.period_search.is_awaited = false;
        if report.revision == self.period_search.asked.0 {
            self.period_search.fate = report.fate;
        }
        self.look_for_period_if_due(outbox);
    }

    /// Looks ahead from a new pattern at once, and from a running one now and then.
    pub(super) fn look_for_period_if_due(&mut self, outbox: &mut Outbox) {
        let (snapshot, search) = (&self.snapshot, &mut self.period_search);
        let now = (snapshot.provenance.revision.number, snapshot.pattern.generation());
        let has_waited = !self.is_running || search.frames_since >= FRAMES_BETWEEN_LOOKS;
        let is_due = now.0 != search.asked.0
            || (search.fate.is_none() && now.1 > search.asked.1 && has_waited);
        let is_small =
            snapshot.pattern.memory_used() <= MAX_BYTES && snapshot.population <= MAX_POPULATION;
        if is_due && is_small && !search.is_awaited {
            (search.asked, search.fate) = (now, None);
            (search.is_awaited, search.frames_since) = (true, 0);
            outbox.effects.push(Effect::Period(Job {
                pattern: Box::new(snapshot.pattern.clone()),
                revision: now.0,
            }));
        }
    }
}
