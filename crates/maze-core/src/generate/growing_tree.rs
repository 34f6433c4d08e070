use super::carver::{Carvable, Carver, Carving, Passage, any_cell, generate_by_carving};
use super::visited::Visited;
use crate::dice::Chance;
use crate::names::named;
use crate::{Dice, Error, memory};

/// Anything from winding corridors to straight spokes, as its [`Strategy`] decides.
///
/// It keeps a list of the cells that still have an unvisited neighbour, chooses one, and carves
/// from it.
///
/// ```
/// use maze_core::{Generator, GrowingTree, Strategy};
///
/// let dead_ends = |tree: GrowingTree| Ok::<_, maze_core::Error>(tree.generate(40, 40, 7)?.stats()?.dead_ends());
/// let winding = GrowingTree::new().with_strategy(Strategy::Newest);
/// let bushy = GrowingTree::new().with_strategy(Strategy::Random);
/// assert!(dead_ends(winding)? < dead_ends(bushy)?);
/// # Ok::<(), maze_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GrowingTree {
    strategy: Strategy,
    newest: Chance,
}

/// Which cell a [`GrowingTree`] carves from next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Strategy {
    /// The newest or any, by the flip of a coin: short corridors that branch often, and about 27%
    /// dead ends.
    #[default]
    Mixed,
    /// The newest: winding corridors, as from the backtracker.
    Newest,
    /// The oldest: straight corridors that fan out from one cell.
    Oldest,
    /// Any: short branches that radiate, much as from Prim's algorithm.
    Random,
}

named!(Strategy, "strategy", { Mixed => "mixed", Newest => "newest", Oldest => "oldest", Random => "random" });

impl GrowingTree {
    /// The generator, with [`Strategy::Mixed`] and a fair coin.
    pub const fn new() -> Self {
        Self { strategy: Strategy::Mixed, newest: Chance::EVEN }
    }

    /// Sets the strategy.
    #[must_use]
    pub const fn with_strategy(self, strategy: Strategy) -> Self {
        Self { strategy, ..self }
    }

    /// Sets the chance that [`Strategy::Mixed`] takes the newest cell, to the nearest 65,536th.
    ///
    /// # Panics
    ///
    /// If `newest` is not from 0 to 1.
    #[must_use]
    #[track_caller]
    pub fn with_bias(self, newest: f64) -> Self {
        Self { newest: Chance::new(newest), ..self }
    }
}

impl Default for GrowingTree {
    fn default() -> Self {
        Self::new()
    }
}

generate_by_carving!(GrowingTree);

impl Carver for GrowingTree {
    fn begin<L: Carvable>(
        &self,
        walled: &L,
        mut dice: Dice,
    ) -> Result<impl Carving<L> + use<L>, Error> {
        let mut visited = L::Visited::new(walled)?;
        let mut cells = memory::with_capacity(walled.open_count())?;
        let root = any_cell(walled, &mut dice);
        visited.visit(walled, root);
        cells.push(root as u32);
        Ok(Growth::<L> { options: *self, visited, dice, cells, oldest: 0, misses: 0 })
    }
}

struct Growth<L: Carvable> {
    options: GrowingTree,
    visited: L::Visited,
    dice: Dice,
    /// Oldest first. A spent cell in the middle stays until a sweep, to keep that order cheaply.
    cells: Vec<u32>,
    oldest: usize,
    /// How often a random choice has met a spent cell since the last sweep.
    misses: usize,
}

impl<L: Carvable> Carving<L> for Growth<L> {
    #[inline(always)]
    fn next(&mut self, maze: &L) -> Option<Passage> {
        let Self { options, visited, dice, cells, oldest, misses } = self;
        let strategy = match options.strategy {
            Strategy::Mixed if dice.happens(options.newest) => Strategy::Newest,
            other => other,
        };
        while *oldest < cells.len() {
            let index = match strategy {
                Strategy::Newest => cells.len() - 1,
                Strategy::Oldest => *oldest,
                Strategy::Random | Strategy::Mixed => dice.below(cells.len()),
            };
            let cell = cells[index] as usize;
            if let Some((side, next)) = visited.grow_from(maze, cell, dice) {
                cells.push(next as u32);
                return Some((cell, side));
            }
            match strategy {
                Strategy::Newest => cells.truncate(index),
                Strategy::Oldest => *oldest += 1,
                _ if 4 * *misses < cells.len() => *misses += 1,
                _ => {
                    cells.retain(|&cell| visited.has_unvisited_neighbour(maze, cell as usize));
                    *misses = 0;
                }
            }
        }
        None
    }
}
