//! What a grid remembers between steps of [`rule::sparse`](super::rule::sparse): where its cells
//! last changed, and so where they have to be worked out next.
//!
//! A cell can change only if one within the rule's radius has just changed. For blocks, which cut
//! the grid in two ways by turns, "just" means in either of the last two generations. The grid is
//! cut into strips of rows, and each strip lists a few rectangles around its changes.

use std::mem;
use std::ops::Range;

use super::rule::Identity;

/// Rectangles are widened to a multiple of this, because a part of a vector is slower than a whole.
pub(super) const MIN_WIDTH: usize = 64;
const MIN_STRIP_ROWS: usize = 32;
/// A cell of a rectangle costs about this many of a whole grid's, with copying and comparing it.
const COST_OF_TRACKING: usize = 3;

/// What is at rest under one setting need not be under another.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Setting {
    pub(super) rule: Identity,
    pub(super) width: usize,
    pub(super) height: usize,
    pub(super) radius: usize,
    pub(super) phases: u64,
    pub(super) is_torus: bool,
}

#[derive(Clone)]
pub(super) struct Area {
    pub(super) columns: Range<usize>,
    pub(super) rows: Range<usize>,
}

#[derive(Default)]
pub(super) struct Strip {
    /// The cells to work out in this step, from the left.
    pub(super) due: Vec<Area>,
    /// Around the cells that changed in the latest step, or have been edited since.
    pub(super) changes: Vec<Area>,
    /// The same for the step before.
    older_changes: Vec<Area>,
}

/// How to take a step.
pub(super) enum Plan {
    /// Work out the [`Strip::due`] cells, of which there are about this many, and note the changes.
    Tracked(usize),
    /// So much is moving that the whole grid is quicker, without a look at what changes.
    Blind,
}

pub(super) struct Rest {
    setting: Setting,
    /// The generation that the changes led up to.
    generation: u64,
    pub(super) strip_rows: usize,
    pub(super) strips: Vec<Strip>,
    /// For how many more steps every cell is due, because the changes are not known.
    restless_steps: u64,
    /// How many steps in a row have had too many cells due to be worth tracking.
    busy_steps: u64,
    /// How many more edits are worth listing before the next step.
    room_for_edits: usize,
}

impl Rest {
    /// What the grid remembered, as far as that holds under this setting at this generation.
    pub(super) fn renewed(old: Option<Box<Self>>, setting: Setting, generation: u64) -> Box<Self> {
        // A strip reads `radius` more rows on either side, which should be the lesser part.
        let strip_rows = setting.radius.saturating_mul(4).max(MIN_STRIP_ROWS);
        let fitting = old.filter(|old| old.strip_rows == strip_rows);
        let mut rest = fitting.unwrap_or_else(|| {
            let strips =
                (0..setting.height.div_ceil(strip_rows)).map(|_| Strip::default()).collect();
            let restless_steps = setting.phases;
            Box::new(Self {
                setting,
                generation,
                strip_rows,
                strips,
                restless_steps,
                busy_steps: 0,
                room_for_edits: 0,
            })
        });
        if (rest.setting, rest.generation) != (setting, generation) {
            (rest.setting, rest.generation) = (setting, generation);
            rest.wake_all();
        }
        rest
    }

    pub(super) fn wake_all(&mut self) {
        (self.restless_steps, self.room_for_edits) = (self.setting.phases, 0);
    }

    /// Out of line, so that indexing a grid stays small.
    #[cold]
    #[inline(never)]
    pub(super) fn note_edit(&mut self, x: usize, y: usize) {
        let Some(room) = self.room_for_edits.checked_sub(1) else { return self.wake_all() };
        let changes = &mut self.strips[y / self.strip_rows].changes;
        match changes.last_mut() {
            Some(last)
                if x + MIN_WIDTH > last.columns.start && x < last.columns.end + MIN_WIDTH =>
            {
                last.take_in(&Area { columns: x..x + 1, rows: y..y + 1 });
            }
            _ => {
                self.room_for_edits = room;
                changes.push(Area { columns: x..x + 1, rows: y..y + 1 });
            }
        }
    }

    /// Lists the cells that are due in the step that is about to be taken.
    pub(super) fn plan(&mut self) -> Plan {
        let Setting { width, height, phases, .. } = self.setting;
        let all = width * height;
        self.strips.iter_mut().for_each(|strip| strip.due.clear());
        let due = if self.restless_steps > 0 { all } else { self.spread_changes() };
        for strip in &mut self.strips {
            mem::swap(&mut strip.changes, &mut strip.older_changes);
            strip.changes.clear();
        }
        self.generation = self.generation.wrapping_add(1);
        self.restless_steps = self.restless_steps.saturating_sub(1);
        self.room_for_edits = all / MIN_WIDTH / MIN_STRIP_ROWS + 1;
        if due.saturating_mul(COST_OF_TRACKING) < all {
            self.busy_steps = 0;
            return Plan::Tracked(due);
        }

        // A busy grid is looked at now and then, to see whether it has calmed down.
        let lap = if self.busy_steps < 64 { 16 } else { 64 };
        let is_time_to_look = self.busy_steps % lap < phases;
        self.busy_steps += 1;
        if !is_time_to_look {
            self.wake_all();
            return Plan::Blind;
        }
        for (top, strip) in (0..).step_by(self.strip_rows).zip(&mut self.strips) {
            strip.due.clear();
            strip
                .due
                .push(Area { columns: 0..width, rows: top..height.min(top + self.strip_rows) });
        }
        Plan::Tracked(all)
    }

    /// Makes all within the radius of a change due, and returns how many cells that has to read.
    fn spread_changes(&mut self) -> usize {
        let Setting { width, radius, phases, .. } = self.setting;
        for at in 0..self.strips.len() {
            let [changes, older] = [&self.strips[at].changes, &self.strips[at].older_changes];
            let (latest, all) =
                (changes.len(), changes.len() + if phases > 1 { older.len() } else { 0 });
            for number in 0..all {
                let Strip { changes, older_changes, .. } = &self.strips[at];
                let change = changes.get(number).unwrap_or_else(|| &older_changes[number - latest]);
                self.make_due_around(change.clone());
            }
        }
        let mut cells = 0;
        for Strip { due, .. } in &mut self.strips {
            due.sort_unstable_by_key(|area| area.columns.start);
            due.dedup_by(|next, area| {
                let is_near = next.columns.start < area.padded_end() + 2 * radius;
                is_near.then(|| area.take_in(next)).is_some()
            });
            for area in due {
                area.columns.end = area.padded_end().min(width);
                cells += (area.columns.len() + 2 * radius) * (area.rows.len() + 2 * radius);
            }
        }
        cells
    }

    fn make_due_around(&mut self, change: Area) {
        let Setting { width, height, radius, is_torus, .. } = self.setting;
        for rows in grown(change.rows, radius, height, is_torus) {
            for at in rows.start / self.strip_rows..rows.end.div_ceil(self.strip_rows) {
                let top = at * self.strip_rows;
                let rows = rows.start.max(top)..rows.end.min(top + self.strip_rows);
                let areas = grown(change.columns.clone(), radius, width, is_torus);
                self.strips[at]
                    .due
                    .extend(areas.map(|columns| Area { columns, rows: rows.clone() }));
            }
        }
    }
}

/// The parts of an axis of `length` cells that are within `radius` of `span`. Beyond an edge that
/// reflects or clamps lie copies of cells that are nearer still, so only a torus adds any.
fn grown(
    span: Range<usize>,
    radius: usize,
    length: usize,
    is_torus: bool,
) -> impl Iterator<Item = Range<usize>> {
    let (before, after) =
        (radius.saturating_sub(span.start), (span.end + radius).saturating_sub(length));
    let inside = span.start.saturating_sub(radius)..(span.end + radius).min(length);
    let parts = [inside, length.saturating_sub(before)..length, 0..after.min(length)];
    parts.into_iter().take(if is_torus { 3 } else { 1 }).filter(|part| !part.is_empty())
}

impl Area {
    fn take_in(&mut self, other: &Self) {
        let both = |own: &Range<usize>, other: &Range<usize>| {
            own.start.min(other.start)..own.end.max(other.end)
        };
        *self = Self {
            columns: both(&self.columns, &other.columns),
            rows: both(&self.rows, &other.rows),
        };
    }

    fn padded_end(&self) -> usize {
        self.columns.start + self.columns.len().next_multiple_of(MIN_WIDTH)
    }
}

/// Lists rectangles around the changes in `rows`. `marks` has a byte for each column from `left`,
/// which is 0 unless a cell of that column changed.
pub(super) fn list_changes(
    marks: &[[u8; MIN_WIDTH]],
    left: usize,
    rows: Range<usize>,
    changes: &mut Vec<Area>,
) {
    let is_marked = |marks: &[u8; MIN_WIDTH]| marks.iter().fold(0, |any, mark| any | mark) != 0;
    let mut start = left;
    for group in marks.chunk_by(|a, b| is_marked(a) && is_marked(b)) {
        let words =
            group.as_flattened().as_chunks().0.iter().map(|&bytes| u64::from_le_bytes(bytes));
        let mut marked = words.enumerate().filter(|&(_, word)| word != 0);
        if let Some(((first, low), (last, high))) = marked.clone().next().zip(marked.next_back()) {
            let columns = start + 8 * first + low.trailing_zeros() as usize / 8
                ..start + 8 * last + high.ilog2() as usize / 8 + 1;
            changes.push(Area { columns, rows: rows.clone() });
        }
        start += MIN_WIDTH * group.len();
    }
}
