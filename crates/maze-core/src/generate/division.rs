use std::iter;

use crate::{Dice, Direction, Edit, Error, Generator, Maze, Position, Steps};

/// Long straight walls and boxes within boxes, with about 27% dead ends.
///
/// It begins with an empty room, builds a wall with one door across the longer side, and does the
/// same to both halves. It is the one generator whose [steps](Generator::steps) build walls.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Division;

impl Division {
    /// The generator.
    pub const fn new() -> Self {
        Self
    }
}

impl Generator for Division {
    fn steps(&self, width: usize, height: usize, seed: u64) -> Result<Steps, Error> {
        let edits = walls(width, height, seed).flat_map(|wall| {
            let pieces = wall.pieces().filter(|&(_, is_door)| !is_door);
            pieces.map(move |(at, _)| Edit::build(at, wall.side))
        });
        Ok(Steps::new(Maze::empty_room(width, height)?, edits))
    }

    fn generate(&self, width: usize, height: usize, seed: u64) -> Result<Maze, Error> {
        let mut maze = Maze::empty_room(width, height)?;
        for wall in walls(width, height, seed) {
            for (Position { x, y }, is_door) in wall.pieces() {
                maze.set_passage(y * width + x, wall.side, is_door);
            }
        }
        Ok(maze)
    }
}

#[derive(Clone, Copy)]
struct Room {
    corner: Position,
    width: usize,
    height: usize,
}

/// The west or the north side of a room.
#[derive(Clone, Copy)]
struct Wall {
    room: Room,
    side: Direction,
    door: usize,
}

impl Wall {
    /// The cells along it, and whether each has the door.
    #[inline]
    fn pieces(self) -> impl Iterator<Item = (Position, bool)> {
        let Room { corner: Position { x, y }, width, height } = self.room;
        let (dx, dy, length) =
            if self.side == Direction::West { (0, 1, height) } else { (1, 0, width) };
        (0..length).map(move |at| (Position::new(x + at * dx, y + at * dy), at == self.door))
    }
}

fn walls(width: usize, height: usize, seed: u64) -> impl Iterator<Item = Wall> {
    let mut dice = Dice::new(seed);
    let mut rooms = vec![Room { corner: Position::new(0, 0), width, height }];
    iter::from_fn(move || {
        let room = iter::from_fn(|| rooms.pop()).find(|room| room.width.min(room.height) > 1)?;
        let Room { corner: Position { x, y }, width, height } = room;
        let is_upright = if width == height { dice.below(2) == 0 } else { width > height };
        let (across, along) = if is_upright { (width, height) } else { (height, width) };
        let (cut, door) = (1 + dice.below(across - 1), dice.below(along));

        let (near, far, side) = if is_upright {
            let far = Room { corner: Position::new(x + cut, y), width: width - cut, height };
            (Room { width: cut, ..room }, far, Direction::West)
        } else {
            let far = Room { corner: Position::new(x, y + cut), width, height: height - cut };
            (Room { height: cut, ..room }, far, Direction::North)
        };
        // With the smaller half first, at most 31 rooms ever wait.
        rooms.extend(if 2 * cut < across { [far, near] } else { [near, far] });
        Some(Wall { room: far, side, door })
    })
}
