//! The recursion at the heart of HashLife.
//!
//! Nearly all that it reads is far apart in a table larger than the cache. So it recurses on a
//! list of nodes where the textbook takes one, and each line of the textbook becomes a short loop
//! whose cache misses overlap.
//!
//! Threads share the table, and take half of a list from one another. Now and then two work out
//! the same node, and then they find the same future.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::base_case::BaseCase;
use crate::life::Stepper;
use crate::pattern::tree::{EMPTY, Id, Memo, Paused, Workshop};
use crate::threads;
use crate::universe::simulator::Cost;

const COST_PER_NODE: Cost = 130.0;
/// A thread tells the others of its work in portions of this.
const COST_PER_REPORT: Cost = 20_000.0;
/// The most nodes that are worked out together. All that they touch then fits the cache.
const BATCH: usize = 32;
/// The tag of a single generation from an odd one, when the background flashes.
const ODD_TAG: u32 = u32::MAX;

/// A request for the future of a root.
#[derive(Clone, Copy)]
pub(super) struct Step<'a> {
    pub(super) stepper: &'a Stepper,
    pub(super) root: Id,
    pub(super) level: u32,
    /// The base-2 logarithm of the generations.
    pub(super) power: u32,
    /// Whether it is the one generation after an odd one, under a rule that flashes.
    pub(super) is_odd: bool,
}

impl Step<'_> {
    /// The future, unless that takes more than the budget or the room; and what was spent. Another
    /// call soon gets back to where this one paused, because all that it finished is remembered.
    pub(super) fn take(self, workshop: Workshop<'_>, budget: Cost) -> (Option<Id>, Cost) {
        let base_case = BaseCase::new(self.stepper, self.is_odd);
        let leaf_level = base_case.leaf_level();
        let leaf_generations = 1 << self.power.min(leaf_level - 1);
        let crew = Crew {
            power: self.power,
            tag: if self.is_odd { ODD_TAG } else { self.power + 1 },
            leaf_level,
            leaf_generations,
            leaf_cost: base_case.cost(leaf_generations),
            budget,
            spent: AtomicU64::new(0),
            idle: Mutex::default(),
        };
        let (mut worker, mut root) = (Worker::new(workshop, base_case), [self.root]);
        let result = worker.advance(&crew, &mut root, self.level);
        (result.ok().map(|()| root[0]), crew.spent.load(Relaxed) as Cost + worker.unreported)
    }
}

/// What the workers on a step have in common.
struct Crew<'a> {
    power: u32,
    /// What marks a future of the whole step. Shorter ones have their own logarithm plus one.
    tag: u32,
    leaf_level: u32,
    leaf_generations: u32,
    leaf_cost: Cost,
    budget: Cost,
    spent: AtomicU64,
    idle: Mutex<Vec<Worker<'a>>>,
}

impl Crew<'_> {
    /// A node that is too small to see the whole step goes as far as it can see.
    fn tag_at(&self, level: u32) -> u32 {
        if level - 2 < self.power { level - 1 } else { self.tag }
    }
}

struct Worker<'a> {
    workshop: Workshop<'a>,
    base_case: BaseCase<'a>,
    unreported: Cost,
    /// For the low bits of an id, where it was last seen in a list.
    places: Box<[u16; 4096]>,
    #[allow(clippy::vec_box, reason = "one is taken out and put back for each batch")]
    spare_batches: Vec<Box<Batch>>,
}

/// Room for the work on some nodes.
struct Batch {
    /// The children of nodes that are to be made.
    squares: [[Id; 4]; 5 * BATCH],
    nines: [[Id; 9]; BATCH],
    made: [Id; 5 * BATCH],
}

impl Default for Batch {
    fn default() -> Self {
        Self { squares: [[EMPTY; 4]; _], nines: [[EMPTY; 9]; _], made: [EMPTY; _] }
    }
}

impl<'a> Worker<'a> {
    fn new(workshop: Workshop<'a>, base_case: BaseCase<'a>) -> Self {
        let places = Box::new([0; _]);
        Self { workshop, base_case, unreported: 0.0, places, spare_batches: Vec::new() }
    }

    /// Replaces each node with its centre a step later, or as much of a step as its size can see.
    fn advance(&mut self, crew: &Crew<'a>, nodes: &mut [Id], level: u32) -> Result<(), Paused> {
        let mut list = [EMPTY; 9 * BATCH];
        let unknown = self.list_unknown(nodes, crew.tag_at(level), &mut list);
        if !unknown.is_empty() {
            self.work_out(crew, unknown, level)?;
        }
        nodes.iter_mut().for_each(|id| *id = self.workshop.memo(*id).future);
        Ok(())
    }

    /// The nodes that have no future with this tag, nearly always once each.
    #[inline(always)]
    fn list_unknown<'l>(&mut self, nodes: &[Id], tag: u32, list: &'l mut [Id]) -> &'l [Id] {
        let mut count = 0;
        for &id in nodes {
            list[count] = id;
            count += usize::from((self.workshop.memo(id).tag != tag) & (id != EMPTY));
        }
        let places = &mut *self.places;
        for (&id, place) in list[..count].iter().zip(0..) {
            places[id as usize % places.len()] = place;
        }
        let mut kept = 0;
        for place in 0..count {
            let id = list[place];
            let last = usize::from(places[id as usize % places.len()]);
            let comes_again = (last != place) & (list[last] == id);
            list[kept] = id;
            kept += usize::from(!comes_again);
        }
        &list[..kept]
    }

    /// Gives each node its memo.
    fn work_out(&mut self, crew: &Crew<'a>, mut ids: &[Id], level: u32) -> Result<(), Paused> {
        let (mut batch, tag) = (self.spare_batches.pop().unwrap_or_default(), crew.tag_at(level));
        while !ids.is_empty() && !self.should_share(ids.len()) {
            let first = ids.split_off(..BATCH.min(ids.len())).unwrap_or_default();
            let futures = &mut [EMPTY; BATCH][..first.len()];
            if level == crew.leaf_level + 1 {
                for (square, &id) in batch.squares.iter_mut().zip(first) {
                    *square = self.workshop.children(id);
                }
                self.unreported += first.len() as Cost * crew.leaf_cost;
                let squares = &batch.squares[..first.len()];
                self.base_case.centres(
                    &mut self.workshop,
                    squares,
                    crew.leaf_generations,
                    futures,
                )?;
            } else {
                self.of_nodes(crew, first, level, &mut batch, futures)?;
            }
            for (&id, &future) in first.iter().zip(&*futures) {
                self.workshop.set_memo(id, Memo { future, tag });
            }
        }
        self.spare_batches.push(batch);
        if ids.is_empty() { Ok(()) } else { self.share(crew, ids, level) }
    }

    /// Half a batch would wait as long for its misses as a whole one, so only longer lists are
    /// halved; and none while an earlier half is still on offer.
    fn should_share(&self, count: usize) -> bool {
        count > BATCH && self.workshop.is_shared() && !threads::has_work_on_offer()
    }

    fn share(&mut self, crew: &Crew<'a>, ids: &[Id], level: u32) -> Result<(), Paused> {
        let idle = || crew.idle.lock().map_err(|_| Paused);
        let hire = || Some(Self::new(self.workshop.another()?, self.base_case.clone()));
        let mut other = idle()?.pop().or_else(hire).ok_or(Paused)?;
        let ((first, second), mut results) = (ids.split_at(ids.len() / 2), (Ok(()), Ok(())));
        threads::join(
            || results.0 = self.work_out(crew, first, level),
            || results.1 = other.work_out(crew, second, level),
        );
        self.unreported += std::mem::take(&mut other.unreported);
        idle()?.push(other);
        results.0.and(results.1)
    }

    fn of_nodes(
        &mut self,
        crew: &Crew<'a>,
        ids: &[Id],
        level: u32,
        Batch { squares, nines, made }: &mut Batch,
        futures: &mut [Id],
    ) -> Result<(), Paused> {
        self.pay(crew, ids.len() as Cost * COST_PER_NODE)?;
        let nines = &mut nines[..ids.len()];

        // Nine overlapping nodes of half the size: the four children, and five between them.
        for (five, &id) in squares.as_chunks_mut().0.iter_mut().zip(ids) {
            let [nw, ne, sw, se] = self.workshop.children(id);
            let children = |id| self.workshop.children(id);
            let [a, b, c, d] = [children(nw), children(ne), children(sw), children(se)];
            *five = [
                [a[1], b[0], a[3], b[2]],
                [a[2], a[3], c[0], c[1]],
                [a[3], b[2], c[1], d[0]],
                [b[2], b[3], d[0], d[1]],
                [c[1], d[0], c[3], d[2]],
            ];
        }
        self.workshop.join(squares, &mut made[..5 * ids.len()])?;
        for ((nine, &id), &[north, west, middle, east, south]) in
            nines.iter_mut().zip(ids).zip(made.as_chunks().0)
        {
            let [nw, ne, sw, se] = self.workshop.children(id);
            *nine = [nw, north, ne, west, middle, east, sw, south, se];
        }
        self.advance(crew, nines.as_flattened_mut(), level - 1)?;

        // Their futures make four overlapping nodes, whose centres tile this node's centre.
        let (squares, quarters) = (&mut squares[..4 * ids.len()], &mut made[..4 * ids.len()]);
        for (four, nine) in squares.as_chunks_mut().0.iter_mut().zip(&*nines) {
            let square = |at: usize| [nine[at], nine[at + 1], nine[at + 3], nine[at + 4]];
            *four = [square(0), square(1), square(3), square(4)];
        }
        if level - 2 <= crew.power {
            self.workshop.join(squares, quarters)?;
            self.advance(crew, quarters, level - 1)?;
        } else if level - 2 == crew.leaf_level {
            self.unreported += squares.len() as Cost * self.base_case.cost(0);
            self.base_case.centres(&mut self.workshop, squares, 0, quarters)?;
        } else {
            // The step is over, and no time passes on the way to their centres.
            for square in &mut *squares {
                for (at, part) in square.iter_mut().enumerate() {
                    *part = self.workshop.children(*part)[3 - at];
                }
            }
            self.workshop.join(squares, quarters)?;
        }
        self.workshop.join(quarters.as_chunks().0, futures)
    }

    /// Counts some work, and pauses once the budget is spent.
    fn pay(&mut self, crew: &Crew<'_>, cost: Cost) -> Result<(), Paused> {
        self.unreported += cost;
        if self.unreported < COST_PER_REPORT {
            return Ok(());
        }
        let spent = crew.spent.fetch_add(std::mem::take(&mut self.unreported) as u64, Relaxed);
        if (spent as Cost) < crew.budget { Ok(()) } else { Err(Paused) }
    }
}
