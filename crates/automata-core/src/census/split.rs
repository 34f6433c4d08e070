//! Splitting a periodic cluster into objects that each evolve as before without the others.
//!
//! Taking [`islands`] away can change only a dead cell between them: too many neighbours kept it
//! dead, and the rest may give birth there. So a split is a grouping of the islands in which no
//! group gives birth at any such junction.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::{Watch, islands};
use crate::error::Result;
use crate::kernel::Table;
use crate::pattern::apgcode::Cell;

/// Four suffice for still lifes, by the four colour theorem. Junctions in time may need more.
const MAX_GROUPS: usize = 7;
/// The search for a grouping gives up, and leaves the cluster whole, after this many tries.
const MAX_TRIES: u32 = 1 << 20;

/// The islands around a dead cell, each with its cells there as bits of a table index.
pub(super) type Junction = Vec<(usize, usize)>;

/// The first phase in two or more parts, which may split further, or `None` if it is one object.
/// `touching` has a table index's bit for each cell that touches the centre.
pub(super) fn split(
    phases: &[Vec<Cell>],
    displacement: Cell,
    table: &Table,
    touching: usize,
    watch: &mut Watch<'_>,
) -> Result<Option<Vec<Vec<Cell>>>> {
    if phases.is_empty() {
        return Ok(None);
    }
    let (mut islands, met) = islands::trace(phases, displacement, table, touching, watch)?;
    let junctions =
        met.into_iter().map(|it| grouped(it.into_iter(), |island| islands.find(island)));
    let junctions: BTreeSet<_> =
        junctions.filter(|it| it.len() > 1 && can_give_birth(it, table)).collect();
    let Some(group_of) = grouping(islands, junctions.into_iter().collect(), table) else {
        return Ok(None);
    };
    let mut parts = std::collections::BTreeMap::<usize, Vec<Cell>>::new();
    for (number, &cell) in phases[0].iter().enumerate() {
        parts.entry(group_of[number]).or_default().push(cell);
    }
    Ok((parts.len() > 1).then(|| parts.into_values().collect()))
}

/// A group for each cell, such that no group gives birth at a junction.
fn grouping(mut islands: Sets, mut junctions: Vec<Junction>, table: &Table) -> Option<Vec<usize>> {
    let gives_birth = |junction: &Junction| junction.iter().any(|&(_, cells)| table.get(cells));
    // Where one of just two islands would give birth, it needs the other.
    loop {
        let mut has_joined = false;
        for junction in &mut junctions {
            *junction = grouped(junction.iter().copied(), |island| islands.find(island));
            if junction.len() == 2 && gives_birth(junction) {
                islands.join(junction[0].0, junction[1].0);
                has_joined = true;
            }
        }
        junctions.retain(|junction| junction.len() > 1);
        if !has_joined {
            break;
        }
    }
    if !junctions.iter().any(gives_birth) {
        return Some(islands.labels());
    }

    let mut linked = islands.clone();
    for junction in &junctions {
        junction.iter().for_each(|&(island, _)| linked.join(junction[0].0, island));
    }
    let linked = linked.labels();
    if linked.iter().any(|&label| label != linked[0]) {
        return Some(linked);
    }
    let colours = colouring(&junctions, table)?;
    Some(islands.labels().iter().map(|island| colours[island]).collect())
}

/// Searches for a grouping of the islands into two groups, or else three, and so on.
fn colouring(junctions: &[Junction], table: &Table) -> Option<FxHashMap<usize, usize>> {
    let islands: BTreeSet<usize> = junctions.iter().flatten().map(|&(island, _)| island).collect();
    let islands: Vec<usize> = islands.into_iter().collect();
    let rank = |island: usize| islands.partition_point(|&other| other < island);
    // A junction is checked when the last of its islands gets a colour.
    let mut due = vec![Vec::new(); islands.len()];
    for junction in junctions {
        let junction = grouped(junction.iter().copied(), rank);
        due[junction.last()?.0].push(junction);
    }
    let mut tries = 0;
    for limit in 2..=MAX_GROUPS.min(islands.len()) {
        // Each island so far has its colour, and the highest colour up to it.
        let mut chosen = vec![(0, 0)];
        let mut colour = 0;
        while let Some(&(_, highest)) = chosen.last() {
            tries += 1;
            if tries > MAX_TRIES {
                return None;
            }
            if chosen.len() == islands.len() && highest > 0 {
                return Some(
                    islands.iter().zip(chosen).map(|(&at, (colour, _))| (at, colour)).collect(),
                );
            }
            if chosen.len() < islands.len() && colour < limit.min(highest + 2) {
                chosen.push((colour, highest.max(colour)));
                let is_quiet = |junction: &Junction| {
                    let groups = grouped(junction.iter().copied(), |island| chosen[island].0);
                    groups.iter().all(|&(_, cells)| !table.get(cells))
                };
                if due[chosen.len() - 1].iter().all(is_quiet) {
                    colour = 0;
                    continue;
                }
            }
            colour = chosen.pop()?.0 + 1;
        }
    }
    None
}

/// Merges the cells of the members that are in one group, and puts the groups in order.
pub(super) fn grouped(
    members: impl Iterator<Item = (usize, usize)>,
    mut group_of: impl FnMut(usize) -> usize,
) -> Junction {
    let mut groups: Junction = members.map(|(member, cells)| (group_of(member), cells)).collect();
    groups.sort_unstable();
    groups.dedup_by(|later, earlier| {
        let is_same = later.0 == earlier.0;
        earlier.1 |= if is_same { later.1 } else { 0 };
        is_same
    });
    groups
}

/// Whether any choice of these islands would.
pub(super) fn can_give_birth(junction: &Junction, table: &Table) -> bool {
    (1..1_usize << junction.len()).any(|choice| {
        let chosen = junction.iter().enumerate().filter(|(at, _)| choice >> at & 1 == 1);
        table.get(chosen.map(|(_, (_, cells))| cells).sum())
    })
}

/// Disjoint sets of numbers. A set is labelled by its lowest, whatever the order of joining.
#[derive(Clone)]
pub(super) struct Sets {
    parents: Vec<usize>,
    pub(super) count: usize,
}

impl Sets {
    pub(super) fn new(count: usize) -> Self {
        Self { parents: (0..count).collect(), count }
    }

    pub(super) fn find(&mut self, mut number: usize) -> usize {
        while self.parents[number] != number {
            self.parents[number] = self.parents[self.parents[number]];
            number = self.parents[number];
        }
        number
    }

    pub(super) fn join(&mut self, one: usize, other: usize) {
        let (one, other) = (self.find(one), self.find(other));
        self.parents[one.max(other)] = one.min(other);
        self.count -= usize::from(one != other);
    }

    fn labels(mut self) -> Vec<usize> {
        (0..self.parents.len()).map(|number| self.find(number)).collect()
    }
}
