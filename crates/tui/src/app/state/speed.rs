//! How many steps a frame takes.

use std::fmt;

/// About a step a second.
const SLOWEST: i8 = -5;

/// `2^exponent` steps a frame. Below 0, a step every so many frames.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Speed {
    exponent: i8,
    fastest: i8,
    frames_waited: u8,
}

impl Speed {
    pub(crate) fn new(exponent: i8, fastest: i8) -> Self {
        Self { exponent: exponent.clamp(SLOWEST, fastest), fastest, frames_waited: 0 }
    }

    pub(crate) fn change(&mut self, doublings: i8) {
        *self = Self::new(self.exponent + doublings, self.fastest);
    }

    /// The steps that are taken at a time.
    pub(crate) fn stride(self) -> u128 {
        1 << self.exponent.max(0)
    }

    /// Counts a frame, and says whether a stride is due.
    pub(crate) fn tick(&mut self) -> bool {
        self.frames_waited = (self.frames_waited + 1) % (1 << -self.exponent.min(0));
        self.frames_waited == 0
    }
}

impl fmt::Display for Speed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.exponent {
            ..0 => write!(f, "1/{}", 1 << -self.exponent),
            0..10 => write!(f, "{}", self.stride()),
            exponent => write!(f, "2^{exponent}"),
        }
    }
}
