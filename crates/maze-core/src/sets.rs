//! Sets that only ever merge: a union-find structure.

use crate::memory::{self, Fallible};

/// Each member's parent. A set is known by its root, which is its own.
pub(crate) struct DisjointSets(Vec<u32>);

impl DisjointSets {
    /// Each member in a set of its own.
    pub(crate) fn new(members: usize) -> Fallible<Self> {
        memory::collect(0..members as u32).map(Self)
    }

    pub(crate) fn root(&mut self, mut member: usize) -> usize {
        let parents = &mut self.0;
        while parents[member] as usize != member {
            parents[member] = parents[parents[member] as usize];
            member = parents[member] as usize;
        }
        member
    }

    /// Merges the sets of two members, and says whether they were apart.
    pub(crate) fn join(&mut self, a: usize, b: usize) -> bool {
        let (a, b) = (self.root(a), self.root(b));
        self.0[a] = b as u32;
        a != b
    }
}
