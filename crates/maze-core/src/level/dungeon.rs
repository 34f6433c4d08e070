//! Rooms, with a maze for corridors.

use std::ops::{Range, RangeInclusive};

use crate::{Backtracker, Dice, Direction, Error, Generator, Mask, Maze, Position, Tile, memory};

/// Keeps the rooms apart from the corridors' choices, which have the same seed.
const STREAM: u64 = u64::MAX - 2;

/// Tries at placing a room, for each that is wanted.
const TRIES: usize = 20;

/// Makes a [`Dungeon`]: it scatters rooms, fills the space between them with a maze, and gives each
/// room doors to it.
///
/// ```
/// use maze_core::Rooms;
///
/// let dungeon = Rooms::new().with_count(8).generate(61, 31, 7)?;
/// let (rooms, mut level) = (dungeon.rooms().to_vec(), dungeon.into_maze());
/// level.prune_dead_ends(usize::MAX)?;
/// assert_eq!(level.stats()?.regions(), 1);
/// assert!(rooms.iter().all(|room| level.is_open(room.centre())));
/// # Ok::<(), maze_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Rooms {
    count: usize,
    /// In cells of the maze, which are two tiles apart.
    sides: (usize, usize),
    doors: usize,
}

/// A tile map of rooms and corridors, all connected, from [`Rooms`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Dungeon {
    maze: Maze,
    rooms: Vec<Room>,
}

/// The floor of a room in a [`Dungeon`], and its doors.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Room {
    columns: Range<usize>,
    rows: Range<usize>,
    doors: Vec<Position>,
}

impl Rooms {
    /// As many rooms as fit easily, of 3 to 9 tiles a side, with up to two doors each.
    pub const fn new() -> Self {
        Self { count: usize::MAX, sides: (2, 5), doors: 2 }
    }

    /// Stops at so many rooms. There are fewer if no more fit easily.
    pub const fn with_count(self, count: usize) -> Self {
        Self { count, ..self }
    }

    /// Sets the shortest and the longest side of a room, in tiles. Sides are odd, so an even bound
    /// moves inwards, and a range with no odd number in it means the next one up.
    pub fn with_sides(self, tiles: RangeInclusive<usize>) -> Self {
        let least = tiles.start() / 2 + 1;
        Self { sides: (least, tiles.end().div_ceil(2).max(least)), ..self }
    }

    /// Gives each room from one door to so many. With only one, no way leads through a room.
    pub fn with_doors(self, most: usize) -> Self {
        Self { doors: most.max(1), ..self }
    }

    /// A dungeon of `width` × `height` tiles with the backtracker's winding corridors. The border is
    /// rock, two tiles thick at the far end of a side that is even.
    ///
    /// # Errors
    ///
    /// If a side is less than 3, or the size is beyond [`Maze::MAX_CELLS`] or the memory.
    pub fn generate(&self, width: usize, height: usize, seed: u64) -> Result<Dungeon, Error> {
        self.generate_with(Backtracker::new(), width, height, seed)
    }

    /// The same, with corridors from another generator.
    ///
    /// # Errors
    ///
    /// As for [`generate`](Rooms::generate), or if the generator cannot honour a mask.
    pub fn generate_with(
        &self,
        corridors: impl Generator,
        width: usize,
        height: usize,
        seed: u64,
    ) -> Result<Dungeon, Error> {
        let mut floor = !Mask::new(width, height)?;
        let mut free = Mask::new((width - 1) / 2, (height - 1) / 2)?;
        let mut dice = Dice::stream(seed, STREAM);
        let mut rooms = self.scatter(&mut free, &mut dice)?;

        let corridors = corridors.generate_masked(&free, seed)?;
        let tiles = corridors.tiles();
        for at in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
            floor.set_open(at, tiles.get(at) == Tile::Floor);
        }
        for room in &mut rooms {
            room.add_doors(1 + dice.below(self.doors), &mut dice);
            room.cells().chain(room.doors.iter().copied()).for_each(|at| floor.set_open(at, true));
        }

        let mut maze = Maze::tile_map(&floor)?;
        if let Some(first) = rooms.first() {
            maze.set_start(first.centre())?;
        }
        let distances = maze.distances(maze.start())?;
        let last =
            rooms.iter().skip(1).map(Room::centre).max_by_key(|&centre| distances.get(centre));
        maze.set_goals([last.unwrap_or(distances.farthest())])?;
        Ok(Dungeon { maze, rooms })
    }

    /// Each room has free cells all round it, so those that are left stay in one piece.
    fn scatter(&self, free: &mut Mask, dice: &mut Dice) -> Result<Vec<Room>, Error> {
        let (mut rooms, (least, most)) = (Vec::new(), self.sides);
        let (width, height) = (free.width(), free.height());
        if least.saturating_add(2) > width.min(height) {
            return Ok(rooms);
        }
        let could_fit = (width / (least + 1)) * (height / (least + 1));
        for _ in 0..self.count.saturating_mul(TRIES).min(could_fit.max(TRIES)) {
            let [across, down] = [width, height].map(|all| {
                let side = least + dice.below(most.min(all - 2) - least + 1);
                let first = 1 + dice.below(all - side - 1);
                first..first + side
            });
            let is_free = |y| (across.start - 1..=across.end).all(|x| free.is_open((x, y)));
            if rooms.len() < self.count && (down.start - 1..=down.end).all(is_free) {
                down.clone()
                    .for_each(|y| across.clone().for_each(|x| free.set_open((x, y), false)));
                let [columns, rows] =
                    [across, down].map(|cells| 2 * cells.start + 1..2 * cells.end);
                memory::push(&mut rooms, Room { columns, rows, doors: Vec::new() })?;
            }
        }
        Ok(rooms)
    }
}

impl Default for Rooms {
    fn default() -> Self {
        Self::new()
    }
}

impl Dungeon {
    /// The level. It starts in the middle of the first room, and its goal is in the farthest.
    pub fn maze(&self) -> &Maze {
        &self.maze
    }

    /// The level, to keep.
    pub fn into_maze(self) -> Maze {
        self.maze
    }

    /// The rooms, in no particular order of place.
    pub fn rooms(&self) -> &[Room] {
        &self.rooms
    }
}

impl Room {
    /// The columns of its floor.
    pub fn columns(&self) -> Range<usize> {
        self.columns.clone()
    }

    /// The rows of its floor.
    pub fn rows(&self) -> Range<usize> {
        self.rows.clone()
    }

    /// The tile in the middle.
    pub fn centre(&self) -> Position {
        Position::new(
            self.columns.start + self.columns.len() / 2,
            self.rows.start + self.rows.len() / 2,
        )
    }

    /// The tiles of its floor, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Position> + '_ {
        self.rows().flat_map(|y| self.columns().map(move |x| Position::new(x, y)))
    }

    /// The gaps in its walls.
    pub fn doors(&self) -> &[Position] {
        &self.doors
    }

    /// They go on different sides, for as long as there are any.
    fn add_doors(&mut self, count: usize, dice: &mut Dice) {
        let mut sides = Direction::ALL;
        dice.shuffle(&mut sides);
        let places = self.columns.len() + self.rows.len() + 2;
        for side in sides.into_iter().cycle().take(count.min(places)) {
            // Corridors pass only the odd tiles.
            let mut along =
                |tiles: &Range<usize>| tiles.start + 2 * dice.below(tiles.len().div_ceil(2));
            let door = Position::from(match side {
                Direction::North => (along(&self.columns), self.rows.start - 1),
                Direction::South => (along(&self.columns), self.rows.end),
                Direction::West => (self.columns.start - 1, along(&self.rows)),
                Direction::East => (self.columns.end, along(&self.rows)),
            });
            if !self.doors.contains(&door) {
                self.doors.push(door);
            }
        }
    }
}
