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
        Ok(Steps::new(Maze::empty_room(width, height)?, walls(width, height, seed)))
    }

    fn generate(&self, width: usize, height: usize, seed: u64) -> Result<Maze, Error> {
        let mut maze = Maze::empty_room(width, height)?;
        walls(width, height, seed).for_each(|edit| {
            let Position { x, y } = edit.position();
            maze.set_passage(y * width + x, edit.direction(), false);
        });
        Ok(maze)
    }
}

/// Indexed by axis: 0 is across and 1 is down.
#[derive(Clone, Copy)]
struct Room {
    corner: [usize; 2],
    size: [usize; 2],
}

fn walls(width: usize, height: usize, seed: u64) -> impl Iterator<Item = Edit> {
    let mut dice = Dice::new(seed);
    let mut rooms = vec![Room { corner: [0, 0], size: [width, height] }];
    let dividing_walls = iter::from_fn(move || {
        let room = iter::from_fn(|| rooms.pop()).find(|room| !room.size.contains(&1))?;
        let [width, height] = room.size;
        let axis = if width == height { dice.below(2) } else { usize::from(height > width) };
        let cut = 1 + dice.below(room.size[axis] - 1);
        let door = dice.below(room.size[1 - axis]);

        let (mut near, mut far) = (room, room);
        near.size[axis] = cut;
        far.size[axis] -= cut;
        far.corner[axis] += cut;
        // With the smaller half first, at most 31 rooms ever wait.
        rooms.extend(if cut < far.size[axis] { [far, near] } else { [near, far] });

        Some((0..room.size[1 - axis]).filter(move |&along| along != door).map(move |along| {
            let mut at = far.corner;
            at[1 - axis] += along;
            Edit::build((at[0], at[1]), [Direction::West, Direction::North][axis])
        }))
    });
    dividing_walls.flatten()
}
