//! The engines by name, and the options of a universe.

use std::fmt;
use std::str::FromStr;

use super::byte_tiles::ByteTiles;
use super::dense::Dense;
use super::hashlife::HashLife;
use super::setup::Setup;
use super::simulator::Simulator;
use super::tiled::Tiled;
use crate::error::{Error, Result};
use crate::life::Stepper;
use crate::names::look_up;
use crate::pattern::tree::Tree;

/// How a [`Universe`](crate::Universe) works out its generations. All give the same cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Engine {
    /// Picks one of the others, and changes it mid-run when another would be faster.
    #[default]
    Auto,
    /// Steps every cell of a bounded grid, under a Life-like or a Generations rule. Best when
    /// most of the grid is active.
    Dense,
    /// Steps the tiles that can change. It runs every rule and topology, and is best for chaos.
    Tiled,
    /// Remembers the future of every square. It runs any rule of range 1 on the unbounded plane,
    /// and is best for patterns that repeat themselves in space or time.
    HashLife,
}

impl Engine {
    /// Every choice, in the order of a menu.
    pub const ALL: &'static [Self] = &[Self::Auto, Self::Dense, Self::Tiled, Self::HashLife];

    /// The name that `Display` writes and `FromStr` reads.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Dense => "dense",
            Self::Tiled => "tiled",
            Self::HashLife => "hashlife",
        }
    }

    /// What the engine needs, if this rule or topology lacks it.
    fn refusal(self, setup: &Setup) -> Option<&'static str> {
        match self {
            Self::Dense => Dense::refusal(setup),
            Self::HashLife => HashLife::refusal(setup),
            Self::Tiled | Self::Auto => None,
        }
    }

    pub(super) fn runs(self, setup: &Setup) -> bool {
        self.refusal(setup).is_none()
    }

    /// This engine with these cells.
    pub(super) fn start(self, setup: &Setup, cells: &Tree) -> Result<Box<dyn Simulator>> {
        if let Some(need) = self.refusal(setup) {
            return Err(Error::Unsupported(format!(
                "the {self} engine needs {need}; auto and tiled run everything"
            )));
        }
        let mut simulator: Box<dyn Simulator> = match (self, &setup.stepper) {
            (Self::HashLife, _) => Box::new(HashLife::new(setup)),
            (Self::Dense, Stepper::Bits(rule)) => Box::new(Dense::new(setup, rule)?),
            (_, Stepper::Bits(rule)) => Box::new(Tiled::new(setup, rule)),
            (_, Stepper::Bytes(rule)) => Box::new(ByteTiles::new(setup, rule)),
        };
        simulator.paint(cells, false)?;
        Ok(simulator)
    }
}

impl FromStr for Engine {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        look_up("engine", name, Self::ALL.iter().map(|&engine| (engine.name(), engine)))
    }
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The choices for [`Universe::with_options`](crate::Universe::with_options).
///
/// ```
/// use automata_core::{Engine, Options, Pattern, Universe};
///
/// let options = Options::new().with_engine(Engine::HashLife).with_memory_limit(256 << 20);
/// let universe = Universe::with_options(&Pattern::named("acorn")?, options)?;
/// assert_eq!(universe.engine(), Engine::HashLife);
/// # Ok::<(), automata_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Options {
    pub(super) engine: Engine,
    pub(super) memory_limit: usize,
}

impl Options {
    /// [`Engine::Auto`], and 4 GiB of memory.
    pub fn new() -> Self {
        Self { engine: Engine::Auto, memory_limit: usize::MAX }.with_memory_limit(4 << 30)
    }

    /// The same options with this engine.
    #[must_use]
    pub fn with_engine(self, engine: Engine) -> Self {
        Self { engine, ..self }
    }

    /// The same options with this cap on the bytes that the engine holds. A change of engine and
    /// [`to_pattern`](crate::Universe::to_pattern) each hold a copy of the cells besides.
    #[must_use]
    pub fn with_memory_limit(self, bytes: u64) -> Self {
        Self { memory_limit: bytes.try_into().unwrap_or(usize::MAX), ..self }
    }
}

impl Default for Options {
    fn default() -> Self {
        Self::new()
    }
}
