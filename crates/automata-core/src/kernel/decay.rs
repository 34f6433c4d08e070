//! The dying states of Generations rules, as bit planes.
//!
//! Plane 0 marks the live cells, of state 1. The planes after it hold the age of the dying ones,
//! `state - 1`, in binary and lowest bit first.

use super::arch::portable::Portable;
use super::backend::Job;
use super::{Backend, Vector};

/// Enough for 256 states.
pub(crate) const MAX_PLANES: usize = 9;

/// Moves one vector of cells on a generation. `born` is what the two-state rule makes of `live`.
#[inline(always)]
pub(super) fn decay<V: Vector>(live: &mut V, ages: &mut [V], born: V, states: u16) {
    let mut dying = V::zero();
    for &age in &*ages {
        dying = dying | age;
    }
    let next = born & !dying;
    let mut carry = dying | (*live & !next);
    let mut still_dying = V::zero();
    for (bit, age) in ages.iter_mut().enumerate() {
        (*age, carry) = (*age ^ carry, *age & carry);
        let last_age = V::splat(u64::from((states - 1) >> bit & 1).wrapping_neg());
        still_dying = still_dying | (*age ^ last_age);
    }
    for age in ages {
        *age = *age & still_dying;
    }
    *live = next;
}

/// [`decay`] on whole planes. They have an even number of words, and `born` holds the next live
/// cells afterwards.
pub(crate) fn age_planes(live: &[u64], born: &mut [u64], ages: &mut [&mut [u64]], states: u16) {
    Backend::chosen().run(Age { live, born, ages, states });
}

pub(super) struct Age<'a, 'planes> {
    pub(super) live: &'a [u64],
    pub(super) born: &'a mut [u64],
    pub(super) ages: &'a mut [&'planes mut [u64]],
    pub(super) states: u16,
}

impl Age<'_, '_> {
    #[inline(always)]
    fn age_at<V: Vector>(&mut self, word: usize) {
        let mut ages = [V::zero(); MAX_PLANES - 1];
        for (age, plane) in ages.iter_mut().zip(&*self.ages) {
            *age = V::load(&plane[word..]);
        }
        let mut live = V::load(&self.live[word..]);
        decay(&mut live, &mut ages[..self.ages.len()], V::load(&self.born[word..]), self.states);
        live.store(&mut self.born[word..]);
        for (age, plane) in ages.iter().zip(&mut *self.ages) {
            age.store(&mut plane[word..]);
        }
    }
}

impl Job for Age<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(mut self) {
        let words = self.live.len();
        for vector in 0..words / V::WORDS {
            self.age_at::<V>(vector * V::WORDS);
        }
        for word in (words - words % V::WORDS..words).step_by(Portable::WORDS) {
            self.age_at::<Portable>(word);
        }
    }
}
