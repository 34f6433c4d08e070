//! The ends of a micromouse contest, and writing its `.maz` and `.num` files.

use std::io::{self, Write};

use crate::maze::Ways;
use crate::{Direction, Error, Maze, MazeFormat, MazeKind, Position, memory};

/// The classic contest's, and the half-size one's.
pub(super) const MAZ_SIDES: [usize; 2] = [16, 32];

impl Maze {
    /// Puts the start at the bottom left and the goals at the centre, as in a micromouse contest:
    /// on the open cells that are nearest to each.
    ///
    /// ```
    /// let mut maze = maze_core::Maze::new(16, 16)?;
    /// maze.set_contest_ends()?;
    /// assert_eq!((maze.start(), maze.goals()[0], maze.goals().len()), ((0, 15).into(), (7, 7).into(), 4));
    /// # Ok::<(), maze_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If memory runs out.
    pub fn set_contest_ends(&mut self) -> Result<(), Error> {
        let (start, goals) = self.contest_ends()?;
        self.set_start(start)?;
        self.set_goals(goals)
    }

    pub(super) fn has_contest_ends(&self) -> bool {
        self.contest_ends()
            .is_ok_and(|(start, goals)| start == self.start() && goals == self.goals())
    }

    fn contest_ends(&self) -> Result<(Position, Vec<Position>), Error> {
        let (right, bottom) = (self.width() - 1, self.height() - 1);
        // Where no cell is solid, there is no need to look at them all.
        if self.mask().is_none() {
            let rows = bottom / 2..=bottom.div_ceil(2);
            let row = |y| (right / 2..=right.div_ceil(2)).map(move |x| Position::new(x, y));
            return Ok((Position::new(0, bottom), rows.flat_map(row).collect()));
        }
        // In half cells.
        let from_centre =
            |at: &Position| (2 * at.x).abs_diff(right).max((2 * at.y).abs_diff(bottom));
        let least = self.cells().map(|at| from_centre(&at)).min();
        let goals = memory::collect(self.cells().filter(|at| Some(from_centre(at)) == least))?;
        let start = self.cells().min_by_key(|at| (at.x + bottom - at.y, at.x));
        Ok((start.ok_or(Error::Empty)?, goals))
    }

    /// Writes the walls as a micromouse `.maz` file, which has no marks and no solid cells.
    ///
    /// # Errors
    ///
    /// If the writer fails, or the maze is not 16x16 or 32x32.
    pub fn write_maz(&self, mut out: impl Write) -> io::Result<()> {
        let room = MazeFormat::Maz.require_room(MazeKind::Square(self));
        room.map_err(|error| io::Error::new(io::ErrorKind::InvalidInput, error))?;
        out.write_all(&self.walls_by_column().map(|(.., walls)| walls.0).collect::<Vec<_>>())
    }

    /// Writes the walls as a micromouse `.num` file, which has no marks and no solid cells.
    ///
    /// # Errors
    ///
    /// If the writer fails.
    pub fn write_num(&self, out: impl Write) -> io::Result<()> {
        let mut out = io::BufWriter::new(out);
        for (x, y, walls) in self.walls_by_column() {
            let [north, east, south, west] =
                Direction::ALL.map(|way| u8::from(walls.contains(way)));
            writeln!(out, "{x} {y} {north} {east} {south} {west}")?;
        }
        out.flush()
    }

    /// With `y` counted upwards.
    fn walls_by_column(&self) -> impl Iterator<Item = (usize, usize, Ways)> {
        let places = (0..self.width()).flat_map(|x| (0..self.height()).map(move |y| (x, y)));
        places.map(|(x, y)| {
            (x, y, Ways::from_fn(|way| self.has_wall((x, self.height() - 1 - y), way)))
        })
    }
}
