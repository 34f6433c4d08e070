//! What happens when the sweep has finished a line.
//!
//! A *cut* parts the finished lines from the rest. All that the rest can see of them is the
//! *frontier*, which is about two lines deep, and a few [`Facts`]. So if the rest could not be
//! completed once, it cannot be completed the next time that those are the same.

use std::collections::HashMap;
use std::ops::Range;

use super::network::{Network, Variable};
use super::sweep::{Order, Site, Sweep};
use super::{Search, Wanted};
use crate::logic::{LIVE, Logic, offset};
use crate::symmetry::Turn;

/// Each twin costs a list of all the variables, and a bit in [`Facts`].
const MAX_TWINS: usize = 31;

/// The comparisons that are still undecided, because the pattern and its copy agree on every finished line.
#[derive(Clone, Copy)]
pub(super) struct Facts {
    /// A bit for each such copy among the `echoes`.
    echoes: u32,
    /// A bit for each such copy among the `twins`.
    twins: u32,
}

impl Facts {
    /// Whether the pattern is not empty, and has no shorter period.
    pub(super) fn has_full_period(self) -> bool {
        self.echoes == 0
    }
}

pub(super) struct Cut {
    /// The variables of the line before the cut.
    pub(super) line: Range<usize>,
    /// The frontier, with each variable's bit in the key. It is empty at a cut that has no key.
    frontier: Vec<(Variable, u32)>,
    /// Cuts of one kind are alike, so that what failed at one fails at the later ones.
    kind: u64,
}

/// A copy of the pattern: for each variable, the one whose state the copy has in its place. That one
/// is in the same line, or outside the box.
type Image = Vec<Variable>;

pub(super) struct Cuts {
    pub(super) cuts: Vec<Cut>,
    /// The words of a key: one for the facts and the kind of cut, and then the frontier's bits.
    pub(super) key_length: usize,
    /// Copies that a solution must differ from. The first is empty space. The rest are the pattern
    /// after a fraction of the period, such as a half or a third.
    echoes: Vec<Image>,
    /// The pattern's mirror image and its other phases. If one of them comes earlier in the order of
    /// solutions, the pattern itself need not be tried.
    twins: Vec<Image>,
    /// One of these must be live. A pattern with none could be moved towards the start of the sweep,
    /// and is tried there.
    anchors: Vec<Variable>,
    /// How many variables come before the last anchor's row, in a search by rows.
    ///
    /// Any spaceship can be placed so that it begins with that row, if the box is long enough. Such
    /// places are tried first. If they all fail before they meet the end of the box, so would the rest.
    pub(super) lead: Variable,
    /// Whether all lines obey the same rules, so that what completes a pattern after one cut would do
    /// so after an earlier one too.
    is_uniform: bool,
    wanted: Wanted,
    /// The state that is tried first, which sets the order of the solutions.
    pub(super) first_guess: u8,
}

impl Cuts {
    pub(super) fn new(search: &Search, network: &Network, wanted: Wanted, first_guess: u8) -> Self {
        let sweep = &network.sweep;
        let image = |map: &dyn Fn(Site) -> Site| -> Image {
            network.sites.iter().map(|&site| network.variable(map(site))).collect()
        };
        let mut echoes = vec![vec![network.outside(); network.sites.len()]];
        for parts in primes_dividing(sweep) {
            let (dx, dy) = (sweep.shift.0 / parts, sweep.shift.1 / parts);
            echoes.push(image(&|site| sweep.later(site.moved(dx, dy), sweep.period / parts)));
        }
        let is_free = search.fixed.is_empty();
        let (mut twins, mut anchors) = (Vec::new(), Vec::new());
        if is_free && wanted == Wanted::One {
            for (mirror, phase) in twins_of(sweep, &network.logic) {
                let turned = |site| mirror.map_or(site, |mirror| sweep.turned(site, mirror));
                twins.push(image(&|site| sweep.later(turned(site), phase)));
            }
            let sites = sweep.sites(0).filter(|&site| is_anchor(sweep, site));
            anchors = sites.map(|site| network.variable(site)).collect();
            anchors.sort_unstable();
        }
        let anchor_row = sweep.site(-sweep.drift().0 - 1, 0, 0);
        let has_lead =
            sweep.order == Order::Rows && !anchors.is_empty() && sweep.index(anchor_row).is_some();
        let is_uniform = is_free && sweep.turns.iter().all(|&turn| turn == sweep.mirror());
        let mut cuts = Self {
            cuts: Vec::new(),
            key_length: 1,
            echoes,
            twins,
            anchors,
            lead: if has_lead { network.variable(anchor_row) } else { 0 },
            is_uniform,
            wanted,
            first_guess,
        };
        cuts.add_cuts(network);
        cuts
    }

    fn add_cuts(&mut self, network: &Network) {
        let (sweep, sites) = (&network.sweep, &network.sites);
        let reaches: Vec<i32> = sites.iter().map(|&site| reach(sweep, site)).collect();
        // Until every generation has entered the box, the lines are not alike.
        let first_row = sites.iter().rposition(|&site| sweep.depth_and_place(site).0 == 0);
        let last_anchor = self.anchors.last().map(|&anchor| anchor as usize);
        let unlike = if self.is_uniform { first_row.max(last_anchor) } else { last_anchor };
        let (mut start, mut frontier) = (0, Vec::new());
        // A cell has the same bit at every cut, if it lies in the same place as seen from the cut.
        let mut bits = HashMap::new();
        for line in sites.chunk_by(|&one, &other| sweep.line(one) == sweep.line(other)) {
            let (end, number) = (start + line.len(), sweep.line(line[0]));
            frontier.extend(start..end);
            frontier.retain(|&variable| reaches[variable] > number);
            let with_bit = |&variable: &usize| {
                let site = sites[variable];
                let (depth, place) = sweep.depth_and_place(site);
                let unused = u64::BITS + bits.len() as u32;
                (
                    variable as Variable,
                    *bits.entry([depth - number, place, site.generation]).or_insert(unused),
                )
            };
            let has_key = Some(end) > unlike && end < sites.len();
            self.cuts.push(Cut {
                line: start..end,
                frontier: frontier.iter().filter(|_| has_key).map(with_bit).collect(),
                kind: if self.is_uniform { 1 } else { 1 + self.cuts.len() as u64 },
            });
            start = end;
        }
        self.key_length += bits.len().div_ceil(64);
    }

    /// About two lines' worth of variables.
    pub(super) fn horizon(&self) -> Variable {
        2 * self.cuts[self.cuts.len() / 2].line.len() as Variable
    }

    pub(super) fn first_facts(&self) -> Facts {
        Facts { echoes: (1 << self.echoes.len()) - 1, twins: (1 << self.twins.len()) - 1 }
    }

    /// Whether the last anchor is among these variables, which are known, and no anchor is live.
    pub(super) fn lacks_anchor(&self, passed: Range<usize>, states: &[u8]) -> bool {
        self.anchors.last().is_some_and(|&last| passed.contains(&(last as usize)))
            && !self.anchors.iter().any(|&anchor| states[anchor as usize] == LIVE)
    }

    /// The facts after one more line, or `None` if there is no need to go on.
    pub(super) fn cross(&self, cut: &Cut, mut facts: Facts, states: &[u8]) -> Option<Facts> {
        let is_live = |variable: Variable| states[variable as usize] == LIVE;
        let first_difference = |image: &Image| {
            cut.line.clone().find(|&variable| states[variable] != states[image[variable] as usize])
        };
        for twin in bits(facts.twins) {
            match first_difference(&self.twins[twin]) {
                Some(variable) if states[variable] != self.first_guess => return None,
                Some(_) => facts.twins ^= 1 << twin,
                None => {}
            }
        }
        for echo in bits(facts.echoes) {
            facts.echoes ^= u32::from(first_difference(&self.echoes[echo]).is_some()) << echo;
        }
        // So far there is only a finished object of a shorter period, such as a block. Whatever could
        // follow it is a solution without it, and is tried by itself.
        let is_idle = self.wanted == Wanted::One
            && self.is_uniform
            && facts.echoes != 0
            && facts.echoes == self.first_facts().echoes - 1
            && !cut.frontier.is_empty()
            && !cut.frontier.iter().any(|&(variable, _)| is_live(variable));
        (!is_idle).then_some(facts)
    }
}

impl Cut {
    /// Fills `key` with all that the later lines can see, and says whether this cut has a key.
    pub(super) fn write_key(&self, facts: Facts, states: &[u8], key: &mut [u64]) -> bool {
        key.fill(0);
        // No period has more than four primes, so there are at most five echoes.
        key[0] = self.kind << 40 | u64::from(facts.echoes) << 32 | u64::from(facts.twins);
        for &(at, bit) in &self.frontier {
            key[bit as usize / 64] |= u64::from(states[at as usize] == LIVE) << (bit % 64);
        }
        !self.frontier.is_empty()
    }
}

fn bits(mut set: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        lowest
    })
}

/// The primes that divide both the period and the shift.
fn primes_dividing(sweep: &Sweep) -> impl Iterator<Item = i32> + use<> {
    let numbers = [sweep.period, sweep.shift.0, sweep.shift.1];
    let divisors = (2..=sweep.period).filter(move |parts| numbers.iter().all(|n| n % parts == 0));
    divisors.filter(|&parts| (2..parts).all(|factor| parts % factor != 0))
}

/// The mirrors and changes of phase that turn a solution into another, and keep each line in place.
fn twins_of(sweep: &Sweep, logic: &Logic) -> Vec<(Option<Turn>, i32)> {
    let mirror = sweep.mirror();
    let has_mirror = logic.allows(mirror)
        && sweep.drift().1 == 0
        && !sweep.turns.iter().any(|&turn| turn == mirror || turn.needs_square());
    let phases = if sweep.shift == (0, 0) { sweep.period } else { 1 };
    let twins = (0..phases).flat_map(|phase| [(None, phase), (Some(mirror), phase)]).skip(1);
    twins.filter(|(mirror, _)| has_mirror || mirror.is_none()).take(MAX_TWINS).collect()
}

fn is_anchor(sweep: &Sweep, site: Site) -> bool {
    let depth = sweep.depth_and_place(site).0;
    match (sweep.turns, sweep.drift()) {
        ([Turn::Diagonal | Turn::Antidiagonal], _) => depth == 0,
        // The symmetry holds the pattern in the middle.
        (turns, _) if turns.iter().any(|&turn| turn != sweep.mirror()) => false,
        // A later phase of this spaceship also fits the box, and lies nearer the side. So only the
        // phase that starts within one shift of the side is tried.
        (_, (drift @ ..=-1, 0)) => site.generation == 0 && depth < -drift,
        _ => depth == 0,
    }
}

/// The last line that shares a transition with this site, were the box endless.
fn reach(sweep: &Sweep, site: Site) -> i32 {
    let around = (0..9).map(offset).map(|(dx, dy)| site.moved(dx, dy));
    let members = around.chain([sweep.later(site, -1)]).flat_map(|centre| sweep.members(centre));
    members.map(|member| sweep.first_line(member)).max().unwrap_or_default()
}
