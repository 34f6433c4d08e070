//! A search as variables, and the transitions that tie them together.
//!
//! Sites that the symmetry makes equal are one variable, and share their transitions too.

use super::Search;
use super::sweep::{Site, Sweep};
use crate::logic::{DEAD, LIVE, Logic, MEMBERS, WEIGHTS};

/// Variables are numbered in the order in which they are guessed.
pub(super) type Variable = u32;

/// A variable's part in a transition.
#[derive(Clone, Copy)]
pub(super) struct Link {
    pub(super) transition: u32,
    /// What its state is multiplied by in the transition's code.
    pub(super) weight: u16,
}

pub(super) struct Network {
    pub(super) logic: Logic,
    pub(super) sweep: Sweep,
    /// Each variable's first site.
    pub(super) sites: Vec<Site>,
    /// The variable at each of the sweep's indices.
    pub(super) variables: Vec<Variable>,
    /// Every variable has all ten links, so that a loop over them has no branch. The spare ones
    /// have no weight, and lead to the first ten transitions, which nothing else touches.
    pub(super) links: Vec<[Link; MEMBERS]>,
    pub(super) members: Vec<[Variable; MEMBERS]>,
    /// The states that are known before any guess.
    pub(super) given: Vec<(Variable, u8)>,
}

impl Network {
    pub(super) fn new(search: &Search, sweep: Sweep, logic: Logic) -> Self {
        let mut sites: Vec<_> = sweep.sites(0).filter(|&site| sweep.leader(site) == site).collect();
        sites.sort_by_cached_key(|&site| sweep.rank(site));
        let mut variables = vec![0; search.width * search.height * search.period];
        for (variable, &site) in (0..).zip(&sites) {
            let images = sweep.turns.iter().map(|&turn| sweep.turned(site, turn)).chain([site]);
            images.filter_map(|image| sweep.index(image)).for_each(|at| variables[at] = variable);
        }
        let spare = std::array::from_fn(|slot| Link { transition: slot as u32, weight: 0 });
        let links = vec![spare; sites.len()];
        let members = vec![[sites.len() as Variable; MEMBERS]; MEMBERS];
        let mut network = Self { logic, sweep, sites, variables, links, members, given: vec![] };
        network.add_transitions();
        network.add_given(search);
        network
    }

    /// The variable, after all the others, that stands for every cell outside the box. It is dead.
    pub(super) fn outside(&self) -> Variable {
        self.sites.len() as Variable
    }

    pub(super) fn variable(&self, site: Site) -> Variable {
        self.sweep.index(site).map_or(self.outside(), |at| self.variables[at])
    }

    /// The ring around the box has transitions too, which see that nothing is born there.
    fn add_transitions(&mut self) {
        for centre in self.sweep.sites(1) {
            if self.sweep.leader(centre) != centre {
                continue;
            }
            let transition = self.members.len() as u32;
            let members = self.sweep.members(centre).map(|site| self.variable(site));
            for (variable, weight) in members.into_iter().zip(WEIGHTS) {
                let Some(links) = self.links.get_mut(variable as usize) else { continue };
                let fits = |link: &&mut Link| link.transition == transition || link.weight == 0;
                let link = links.iter_mut().find(fits).expect("a cell is in ten transitions");
                *link = Link { transition, weight: link.weight + weight };
            }
            self.members.push(members);
        }
    }

    fn add_given(&mut self, search: &Search) {
        let (width, height) = self.sweep.size;
        for (variable, &site) in (0..).zip(&self.sites) {
            // The shift can take a cell so far from the box that nothing could give birth to it.
            let Site { x, y, .. } = self.sweep.later(site, -1);
            if !(-1..=width).contains(&x) || !(-1..=height).contains(&y) {
                self.given.push((variable, DEAD));
            }
        }
        for cell in &search.fixed {
            let site =
                Site { x: cell.x as i32, y: cell.y as i32, generation: cell.generation as i32 };
            self.given.push((self.variable(site), if cell.live { LIVE } else { DEAD }));
        }
    }
}
