//! Levels for games: regions, caves, and rooms with corridors.

mod dungeon;
mod regions;

pub use dungeon::{Dungeon, Room, Rooms};
pub use regions::Regions;
pub(crate) use regions::{Parts, enclosed};

use crate::{Error, Mask, Maze};

impl Maze {
    /// A level from rows of cells in which `true` is rock, such as those of an automaton's
    /// `Grid<bool>`. It is a tile map whose caverns are [joined](Mask::joined) by tunnels, with the
    /// start and the goal far apart.
    ///
    /// ```
    /// use maze_core::Maze;
    ///
    /// let level = Maze::cave([[false, true, true], [true, true, false]])?;
    /// assert_eq!(level.stats()?.solution_length(), Some(3));
    /// # Ok::<(), maze_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If every cell is rock, or as for [`Mask::from_rows`].
    pub fn cave(rock: impl IntoIterator<Item = impl AsRef<[bool]>>) -> Result<Self, Error> {
        let mut level = Self::tile_map(&(!Mask::from_rows(rock)?).joined()?)?;
        // The very farthest pair could take a search for each cell.
        let start = level.distances(level.start())?.farthest();
        level.set_start(start)?;
        level.set_goals([level.distances(start)?.farthest()])?;
        Ok(level)
    }
}
