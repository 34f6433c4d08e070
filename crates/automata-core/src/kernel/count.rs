//! Counting cells.

use super::backend::Job;
use super::{Backend, Vector};

/// The number of set bits, with the processor's own instruction for it.
pub(crate) fn count_ones(words: &[u64]) -> u64 {
    struct CountOnes<'a>(&'a [u64]);

    impl Job for CountOnes<'_> {
        type Output = u64;

        #[inline(always)]
        fn run<V: Vector>(self) -> u64 {
            let mut ones = 0;
            for word in self.0 {
                ones += u64::from(word.count_ones());
            }
            ones
        }
    }

    Backend::chosen().run(CountOnes(words))
}
