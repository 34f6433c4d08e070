//! The working state of the generators that grow a maze into its unvisited neighbours.

use super::carver;
use crate::lattice::{Lattice, Side};
use crate::maze::Ways;
use crate::memory::{self, Fallible};
use crate::{Dice, Direction, GraphMaze, Maze, MazeLike};

/// Which cells have joined the maze.
pub(super) trait Visited<L: Lattice>: Sized + Send + Sync + 'static {
    fn new(maze: &L) -> Fallible<Self>;

    fn visit(&mut self, maze: &L, cell: usize);

    fn leads_to_unvisited(&self, maze: &L, cell: usize, side: Side) -> bool;

    fn has_unvisited_neighbour(&self, maze: &L, cell: usize) -> bool;

    fn has_visited_neighbour(&self, maze: &L, cell: usize) -> bool;

    /// A side at random, of those with a neighbour that is visited, or that is not.
    fn pick(&mut self, maze: &L, cell: usize, visited: bool, dice: &mut Dice) -> Option<Side>;

    /// Visits what a weave's crossings have already joined to a cell that was just visited. Returns
    /// the last of those cells, and adds the others to `passed`.
    #[inline(always)]
    fn follow_crossings(&mut self, _maze: &L, cell: usize, _passed: &mut Vec<u32>) -> usize {
        cell
    }

    /// Visits one of a cell's unvisited neighbours at random, and returns the side to it and it.
    #[inline(always)]
    fn grow_from(&mut self, maze: &L, cell: usize, dice: &mut Dice) -> Option<(Side, usize)> {
        let side = self.pick(maze, cell, false, dice)?;
        let next = maze.beside(cell, side);
        self.visit(maze, next);
        Some((side, next))
    }
}

/// A byte for each cell: its unvisited neighbours in the low half, and all its neighbours in the
/// high half. A visit tells the four cells around, so that choosing a way takes a single load.
pub(super) struct SquareVisited {
    width: usize,
    /// A spare row above and below lets any cell reach all four ways without a test.
    bytes: Vec<u8>,
}

impl SquareVisited {
    #[inline(always)]
    fn neighbours(&self, cell: usize, visited: bool) -> Ways {
        let byte = self.bytes[cell.wrapping_add(self.width)];
        Ways(if visited { byte >> 4 & !byte } else { byte & Ways::ALL.0 })
    }
}

impl Visited<Maze> for SquareVisited {
    fn new(maze: &Maze) -> Fallible<Self> {
        let mut bytes = carver::neighbours(maze, maze.width())?;
        bytes.iter_mut().for_each(|byte| *byte |= *byte << 4);
        Ok(Self { width: maze.width(), bytes })
    }

    #[inline(always)]
    fn visit(&mut self, _: &Maze, cell: usize) {
        let width = self.width;
        let near = &mut self.bytes[cell..][..=2 * width];
        let mut tell = |at: usize, way| near[at] = Ways(near[at]).without(way).0;
        tell(0, Direction::South);
        tell(width - 1, Direction::East);
        tell(width + 1, Direction::West);
        tell(2 * width, Direction::North);
    }

    #[inline(always)]
    fn leads_to_unvisited(&self, _: &Maze, cell: usize, side: Side) -> bool {
        self.neighbours(cell, false).contains(Direction::of(side))
    }

    #[inline(always)]
    fn has_unvisited_neighbour(&self, _: &Maze, cell: usize) -> bool {
        !self.neighbours(cell, false).is_empty()
    }

    #[inline(always)]
    fn has_visited_neighbour(&self, _: &Maze, cell: usize) -> bool {
        !self.neighbours(cell, true).is_empty()
    }

    #[inline(always)]
    fn pick(&mut self, _: &Maze, cell: usize, visited: bool, dice: &mut Dice) -> Option<Side> {
        let ways = self.neighbours(cell, visited);
        (!ways.is_empty()).then(|| PICKS[usize::from(ways.0)][dice.below(FACES)] as Side)
    }
}

/// Twelve faces share out evenly among one, two, three or four directions.
const FACES: usize = 12;

/// For each set of directions, the one that each face of a die picks.
static PICKS: [[Direction; FACES]; 16] = {
    let mut picks = [[Direction::North; FACES]; 16];
    let mut set = 1;
    while set < 16 {
        let (mut face, mut turns) = (0, 0);
        while face < FACES {
            if set >> (turns % 4) & 1 == 1 {
                picks[set][face] = Direction::from_turns(turns);
                face += 1;
            }
            turns += 1;
        }
        set += 1;
    }
    picks
};

pub(super) struct GraphVisited {
    cells: Vec<bool>,
    /// Working space: the sides to pick from.
    choices: [Side; 256],
    has_crossings: bool,
}

impl Visited<GraphMaze> for GraphVisited {
    fn new(maze: &GraphMaze) -> Fallible<Self> {
        let cells = memory::filled(false, maze.cell_count())?;
        Ok(Self { cells, choices: [0; 256], has_crossings: maze.tiling().is_weave() })
    }

    #[inline(always)]
    fn visit(&mut self, _: &GraphMaze, cell: usize) {
        self.cells[cell] = true;
    }

    #[inline]
    fn leads_to_unvisited(&self, maze: &GraphMaze, cell: usize, side: Side) -> bool {
        !self.cells[maze.beside(cell, side)]
    }

    #[inline]
    fn has_unvisited_neighbour(&self, maze: &GraphMaze, cell: usize) -> bool {
        maze.graph().neighbours(cell).any(|next| !self.cells[next])
    }

    #[inline]
    fn has_visited_neighbour(&self, maze: &GraphMaze, cell: usize) -> bool {
        maze.graph().neighbours(cell).any(|next| self.cells[next])
    }

    #[inline(always)]
    fn pick(
        &mut self,
        maze: &GraphMaze,
        cell: usize,
        visited: bool,
        dice: &mut Dice,
    ) -> Option<Side> {
        let (cells, choices) = (&self.cells[..], &mut self.choices);
        let count = maze.graph().fold_sides(cell, 0_u8, |count, side, next| {
            choices[usize::from(count)] = side;
            count + u8::from(cells[next] == visited)
        });
        (count > 0).then(|| self.choices[dice.below(count.into())])
    }

    #[inline(always)]
    fn follow_crossings(&mut self, maze: &GraphMaze, cell: usize, passed: &mut Vec<u32>) -> usize {
        if !self.has_crossings {
            return cell;
        }
        let mut index = passed.len();
        passed.push(cell as u32);
        while let Some(&from) = passed.get(index) {
            for next in maze.exits(from as usize) {
                if !std::mem::replace(&mut self.cells[next], true) {
                    passed.push(next as u32);
                }
            }
            index += 1;
        }
        passed.pop().map_or(cell, |last| last as usize)
    }
}
