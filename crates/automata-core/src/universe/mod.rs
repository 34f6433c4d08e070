//! A pattern in motion, on whichever engine suits it.

mod analysis;
mod boxed;
mod byte_tiles;
mod cycle;
mod dense;
mod engine;
mod estimate;
mod hashlife;
mod lookahead;
mod pilot;
mod setup;
mod simulator;
mod tiled;
pub(crate) mod tiles;
mod trails;
pub(crate) mod trend;

use std::fmt;
use std::ops::ControlFlow;
use std::sync::OnceLock;

pub(crate) use analysis::Examined;
pub use analysis::{Analysis, Growth, Kind};
use cycle::CycleFinder;
pub use engine::{Engine, Options};
use pilot::Pilot;
use setup::Setup;
use simulator::{Cost, Simulator, Stride, Task};

use crate::error::{Error, Result};
use crate::grid::Grid;
use crate::kernel::Rect;
use crate::life::RuleSpec;
use crate::pattern::tree::{Builder, Tree};
use crate::pattern::viewport::Shading;
use crate::pattern::{Bounds, Notes, Pattern, Viewport};

/// A pattern that runs under its rule, on the unbounded plane or a bounded grid. It agrees with
/// Golly, cell for cell.
///
/// Under a rule with B0, the cells are those that differ from the background, which flashes; with
/// S8 as well, the rule runs with black and white reversed.
///
/// ```
/// use automata_core::{Pattern, Universe};
///
/// let mut universe = Universe::new(&Pattern::named("r-pentomino")?)?;
/// universe.advance(1103)?;
/// assert_eq!(universe.population(), 116);
///
/// let mut gun = Universe::new(&Pattern::named("gosper-glider-gun")?)?;
/// gun.advance(30 << 50)?;
/// assert_eq!(gun.population(), 36 + (5 << 50));
/// # Ok::<(), automata_core::Error>(())
/// ```
pub struct Universe {
    rule: RuleSpec,
    notes: Notes,
    setup: Setup,
    generation: u128,
    dropped_cells: u128,
    engine: Engine,
    simulator: Box<dyn Simulator>,
    /// Present if the engine is to be chosen automatically.
    pilot: Option<Pilot>,
    /// The present cells as a tree, once something has needed one.
    snapshot: OnceLock<Tree>,
}

/// How far a long call has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Progress {
    generation: u128,
    start: u128,
    end: u128,
}

impl Progress {
    /// The generation that has been reached.
    pub fn generation(&self) -> u128 {
        self.generation
    }

    /// The share of the generations that is done, from 0 to 1.
    pub fn share(&self) -> f64 {
        ((self.generation - self.start) as f64 / (self.end - self.start).max(1) as f64).min(1.0)
    }
}

impl Universe {
    /// A universe with the pattern's cells, rule and generation, and the default [`Options`].
    ///
    /// Cells outside a bounded grid are [dropped](Self::dropped_cells).
    ///
    /// # Errors
    ///
    /// [`Error::MemoryCap`]; [`Error::OutOfMemory`]; [`Error::Unsupported`] for a table, or a rule
    /// with dying states, under which empty space does not stay empty.
    pub fn new(pattern: &Pattern) -> Result<Self> {
        Self::with_options(pattern, Options::new())
    }

    /// As [`new`](Self::new), with a chosen engine or memory cap.
    ///
    /// # Errors
    ///
    /// As [`new`](Self::new); [`Error::Unsupported`] if the engine does not run the rule.
    pub fn with_options(pattern: &Pattern, options: Options) -> Result<Self> {
        let rule = pattern.rule.clone();
        let setup = Setup::new(&rule, options.memory_limit)?;
        let (cells, dropped_cells) = inside(&pattern.tree, &setup)?;
        let (pilot, engine) = match options.engine {
            Engine::Auto => {
                let (pilot, engine) = Pilot::start(&setup, &cells);
                (Some(pilot), engine)
            }
            engine => (None, engine),
        };
        let simulator = engine.start(&setup, &cells)?;
        let (notes, generation) = (pattern.notes.clone(), pattern.generation);
        Ok(Self {
            rule,
            notes,
            setup,
            generation,
            dropped_cells,
            engine,
            simulator,
            pilot,
            snapshot: OnceLock::new(),
        })
    }

    /// Runs this many more generations.
    ///
    /// # Errors
    ///
    /// [`Error::MemoryCap`]; [`Error::OutOfMemory`]; [`Error::Overflow`] if a cell would leave the
    /// plane, or the generation pass `u128`. The universe is then whole, at the
    /// [`generation`](Self::generation) that it reports.
    pub fn advance(&mut self, generations: u128) -> Result<()> {
        self.advance_with(generations, |_| ControlFlow::Continue(()))
    }

    /// As [`advance`](Self::advance), calling `watch` every few milliseconds of a long run.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use automata_core::{Error, Pattern, Universe};
    ///
    /// let mut universe = Universe::new(&Pattern::random(512, 512, 0.4, 1)?)?;
    /// let result = universe.advance_with(1_000_000, |_progress| ControlFlow::Break(()));
    /// assert!(matches!(result, Err(Error::Cancelled)) && universe.generation() < 1_000_000);
    /// # Ok::<(), automata_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`advance`](Self::advance), and [`Error::Cancelled`] if `watch` breaks.
    pub fn advance_with(
        &mut self,
        generations: u128,
        mut watch: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<()> {
        let (start, end) =
            (self.generation, self.generation.checked_add(generations).ok_or(Error::Overflow)?);
        let mut is_cancelled = |generation| watch(Progress { generation, start, end }).is_break();
        // HashLife skips cycles by itself, and much else.
        let has_hashlife = self.engine == Engine::HashLife
            || self.pilot.is_some() && Engine::HashLife.runs(&self.setup);
        if let Some(pilot) = &mut self.pilot {
            pilot.begin_leg(generations);
        }
        let mut cycles = CycleFinder::default();
        while self.generation < end {
            let stride = self.stride_towards(end, cycles.leeway(), &mut is_cancelled)?;
            if !has_hashlife {
                self.generation +=
                    cycles.skippable(&*self.simulator, stride, end - self.generation);
            }
            if self.generation < end && is_cancelled(self.generation) {
                return Err(Error::Cancelled);
            }
        }
        Ok(())
    }

    /// Goes some of the way to `end`, and at most `leeway` generations.
    fn stride_towards(
        &mut self,
        end: u128,
        leeway: u128,
        is_cancelled: &mut dyn FnMut(u128) -> bool,
    ) -> Result<Stride> {
        let (generation, to_go) = (self.generation, end - self.generation);
        if let Some(rule) = self.setup.stepper.filling_rule() {
            let is_cancelled = &mut || is_cancelled(generation);
            let cells = boxed::step(self.snapshot()?, rule, &self.setup, is_cancelled)?;
            self.simulator = self.engine.start(&self.setup, &cells)?;
            let generations = if cells.bounds().is_none() { to_go } else { 1 };
            (self.generation, self.snapshot) = (generation + generations, cells.into());
            return Ok(Stride { generations, ..Stride::default() });
        }
        if let Some(mut pilot) = self.pilot.take() {
            let engine = pilot.choose(&self.setup, self.engine, &*self.simulator, to_go);
            if engine != self.engine && self.switch_to(engine).is_err() {
                pilot.settle();
            }
            self.pilot = Some(pilot);
        }
        let budget = self.pilot.as_ref().map_or(Cost::INFINITY, |pilot| pilot.budget(to_go));
        let mut cancelled = false;
        let may_go_on = &mut |cost| {
            cancelled = is_cancelled(generation);
            !cancelled && cost < budget
        };
        let stride = match self.simulator.advance(Task {
            is_odd: generation % 2 == 1,
            generations: to_go.min(leeway),
            may_go_on,
        }) {
            Err(error) if error.is_lack_of_memory() => {
                let other =
                    self.pilot.as_mut().and_then(|pilot| pilot.rescue(&self.setup, self.engine));
                self.switch_to(other.ok_or(error)?)?;
                return Ok(Stride::default());
            }
            other => other?,
        };
        if stride.generations > 0 {
            self.generation += stride.generations;
            self.snapshot.take();
        }
        if cancelled {
            return Err(Error::Cancelled);
        }
        if let Some(pilot) = &mut self.pilot {
            pilot.record(&self.setup, self.engine, &*self.simulator, stride);
        }
        Ok(stride)
    }

    fn switch_to(&mut self, engine: Engine) -> Result<()> {
        self.simulator = engine.start(&self.setup, self.snapshot()?)?;
        self.engine = engine;
        Ok(())
    }

    fn snapshot(&self) -> Result<&Tree> {
        if let Some(tree) = self.snapshot.get() {
            return Ok(tree);
        }
        let tree = self.simulator.snapshot()?;
        Ok(self.snapshot.get_or_init(|| tree))
    }

    /// The present generation, counted from the pattern's own.
    pub fn generation(&self) -> u128 {
        self.generation
    }

    /// The rule and topology.
    pub fn rule(&self) -> &RuleSpec {
        &self.rule
    }

    /// The engine that is running, which is never [`Engine::Auto`].
    pub fn engine(&self) -> Engine {
        self.engine
    }

    /// About how many bytes the engine holds.
    pub fn memory_used(&self) -> usize {
        self.simulator.bytes()
    }

    /// How many cells of the patterns put here fell outside the bounded grid, and were left out.
    pub fn dropped_cells(&self) -> u128 {
        self.dropped_cells
    }

    /// The number of cells that are not dead.
    pub fn population(&self) -> u128 {
        self.simulator.population()
    }

    /// The smallest rectangle around the cells, if there are any.
    pub fn bounds(&self) -> Option<Bounds> {
        self.simulator.bounds()
    }

    /// The state of the cell at `(x, y)`.
    pub fn get(&self, x: i64, y: i64) -> u8 {
        self.sample(Viewport::new(x, y, 1, 1))[(0, 0)]
    }

    /// A picture, as [`Pattern::sample`] gives it, in time that depends on the viewport. On the
    /// dense and tiled engines, a generation's first picture beyond zoom 5 also indexes its cells.
    ///
    /// # Panics
    ///
    /// If the viewport has more dots than a [`Grid`] can hold.
    pub fn sample(&self, viewport: Viewport) -> Grid<u8> {
        self.picture(viewport, Shading::One)
    }

    /// A picture, as [`Pattern::sample_states`] gives it. On the dense and tiled engines, a
    /// generation's first such picture of many states also indexes its cells.
    ///
    /// # Panics
    ///
    /// If the viewport has more dots than a [`Grid`] can hold.
    pub fn sample_states(&self, viewport: Viewport) -> Grid<u8> {
        self.picture(viewport, Shading::LeastState)
    }

    fn picture(&self, viewport: Viewport, shading: Shading) -> Grid<u8> {
        let direct = self.simulator.sample(viewport, shading);
        direct.unwrap_or_else(|| match self.snapshot() {
            Ok(tree) => tree.sample(viewport, shading),
            Err(_) => self.simulator.draw(viewport),
        })
    }

    /// Gives the cell at `(x, y)` a state.
    ///
    /// # Errors
    ///
    /// [`Error::Unsupported`] if the rule lacks the state, or the cell is outside a bounded grid;
    /// [`Error::Overflow`]; [`Error::MemoryCap`]; [`Error::OutOfMemory`].
    pub fn set(&mut self, x: i64, y: i64, state: u8) -> Result<()> {
        if u16::from(state) >= self.rule.states() {
            return Err(Error::Unsupported(format!("the rule {} has no state {state}", self.rule)));
        }
        let mut cell = Builder::new(self.setup.planes());
        cell.set_run(x, y, 1, state.max(1))?;
        if !self.rule.topology().bounds().contains(x, y) {
            return Err(Error::Unsupported(format!(
                "({x}, {y}) is outside the grid {}",
                self.rule.topology()
            )));
        }
        self.paint(&cell.finish()?, state == 0)
    }

    /// Adds a pattern's cells, with the top left of their bounds at `(x, y)`. Its dead cells
    /// change nothing, and its rule is ignored.
    ///
    /// # Errors
    ///
    /// [`Error::Overflow`]; [`Error::MemoryCap`]; [`Error::OutOfMemory`]. Nothing has then changed.
    pub fn place(&mut self, pattern: &Pattern, x: i64, y: i64) -> Result<()> {
        let Some(bounds) = pattern.bounds() else { return Ok(()) };
        let Rect { left, top, .. } = bounds.seen_from(x, y);
        let moved = pattern.tree_under(&self.rule)?.translated(-left, -top)?;
        let (cells, dropped) = inside(&moved, &self.setup)?;
        self.paint(&cells, false)?;
        self.dropped_cells = self.dropped_cells.saturating_add(dropped);
        Ok(())
    }

    fn paint(&mut self, cells: &Tree, kill: bool) -> Result<()> {
        let mut result = self.simulator.paint(cells, kill);
        if result.as_ref().is_err_and(Error::is_lack_of_memory)
            && let Some(other) =
                self.pilot.as_mut().and_then(|pilot| pilot.rescue(&self.setup, self.engine))
        {
            result = self.switch_to(other).and_then(|()| self.simulator.paint(cells, kill));
        }
        self.snapshot.take();
        result
    }

    /// The present cells, rule and generation, with the first pattern's name and comments.
    ///
    /// # Errors
    ///
    /// [`Error::OutOfMemory`] if the system has no room for the copy.
    pub fn to_pattern(&self) -> Result<Pattern> {
        Ok(Pattern::new(
            self.snapshot()?.clone(),
            self.rule.clone(),
            self.generation,
            self.notes.clone(),
        ))
    }
}

/// The cells that are on the grid, and the number of those that are not.
fn inside(cells: &Tree, setup: &Setup) -> Result<(Tree, u128)> {
    let grid = setup.topology.bounds();
    if cells.bounds().is_none_or(|bounds| bounds.union(grid) == grid) {
        return Ok((cells.clone(), 0));
    }
    let kept = cells.cropped(grid)?;
    let dropped = cells.population() - kept.population();
    Ok((kept, dropped))
}

impl Clone for Universe {
    fn clone(&self) -> Self {
        Self {
            rule: self.rule.clone(),
            notes: self.notes.clone(),
            setup: self.setup.clone(),
            simulator: self.simulator.boxed_clone(),
            pilot: self.pilot.clone(),
            snapshot: self.snapshot.clone(),
            ..*self
        }
    }
}

/// No cells, under Conway's rule.
impl Default for Universe {
    fn default() -> Self {
        Self::new(&Pattern::default()).expect("an empty universe needs next to no memory")
    }
}

impl fmt::Debug for Universe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Universe")
            .field("rule", &self.rule)
            .field("generation", &self.generation)
            .field("engine", &self.engine)
            .finish_non_exhaustive()
    }
}
