//! Undo and redo, in bounded memory.

use std::collections::VecDeque;

/// More than anyone undoes one by one.
const MAX_UNDOS: usize = 1000;
const MAX_BYTES: usize = 128 << 20;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Travel {
    Undo,
    Redo,
}

/// Tells apart the versions of a pattern or a maze, so that it is known which were saved.
#[derive(Clone, Copy, Default)]
pub(crate) struct Revision {
    /// Differs after every change but running. Nothing has been shown yet at 0.
    pub(crate) number: u64,
    /// Whether there is handiwork in it, which no seed or file would bring back.
    pub(crate) is_drawn: bool,
}

pub(super) trait Version {
    fn revision(&self) -> Revision;

    fn bytes(&self) -> usize;
}

/// The versions before the present one, and those that were undone.
pub(super) struct History<V> {
    undos: VecDeque<V>,
    redos: Vec<V>,
    revisions: u64,
}

impl<V> Default for History<V> {
    fn default() -> Self {
        Self { undos: VecDeque::new(), redos: Vec::new(), revisions: 0 }
    }
}

impl<V: Version> History<V> {
    pub(super) fn next_revision(&mut self, is_drawn: bool) -> Revision {
        self.revisions += 1;
        Revision { number: self.revisions, is_drawn }
    }

    /// Keeps a version that is about to be changed.
    pub(super) fn remember(&mut self, version: V) {
        self.redos.clear();
        if version.revision().number > 0 {
            self.undos.push_back(version);
        }
        while self.undos.len() > MAX_UNDOS
            || (self.undos.len() > 1 && self.undos.iter().map(V::bytes).sum::<usize>() > MAX_BYTES)
        {
            self.undos.pop_front();
        }
    }

    /// The version that [`travel`](Self::travel) leads to, or what to tell the user.
    pub(super) fn peek(&self, way: Travel) -> Result<&V, &'static str> {
        match way {
            Travel::Undo => self.undos.back().ok_or("there is nothing to undo"),
            Travel::Redo => self.redos.last().ok_or("there is nothing to redo"),
        }
    }

    /// Keeps the present version in exchange for the one before it, or the one after.
    pub(super) fn travel(&mut self, way: Travel, present: V) {
        match way {
            Travel::Undo => {
                self.undos.pop_back();
                self.redos.push(present);
            }
            Travel::Redo => {
                self.redos.pop();
                self.undos.push_back(present);
            }
        }
    }

    /// The drawings that something else has replaced, which undo can bring back.
    pub(super) fn replaced_drawings(&self, present: Revision) -> impl Iterator<Item = &V> {
        let next = self.undos.iter().skip(1).map(V::revision).chain([present]);
        let is_replaced =
            |(before, after): &(&V, Revision)| before.revision().is_drawn && !after.is_drawn;
        self.undos.iter().zip(next).filter(is_replaced).map(|(drawing, _)| drawing)
    }
}
