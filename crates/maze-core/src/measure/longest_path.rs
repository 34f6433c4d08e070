//! The two cells that are farthest apart.

use std::iter;

use super::Moves;
use crate::lattice::Lattice;
use crate::maze_like::either;
use crate::memory::{self, Fallible};
use crate::{Error, Maze, MazeKind, Position};

impl Maze {
    /// The two cells that are the most moves apart, of those that the start can reach.
    ///
    /// The answer is exact with loops too. A perfect maze takes two searches, and a braided one
    /// usually a few more. The worst case, a maze that is one long ring, takes one for each cell.
    ///
    /// # Errors
    ///
    /// If memory runs out.
    pub fn farthest_pair(&self) -> Result<(Position, Position), Error> {
        let path = self.longest_path()?;
        Ok((path[0], path[path.len() - 1]))
    }
}

pub(crate) fn longest_path(maze: MazeKind) -> Fallible<Vec<u32>> {
    either!(maze, |maze| walk_between_ends(maze))
}

fn walk_between_ends(maze: &impl Lattice) -> Fallible<Vec<u32>> {
    let widest = widest_distances(maze)?;
    let downhill = iter::successors(Some(widest.farthest), |&cell| {
        let mut around = maze.exit_sides(cell).map(|side| maze.beside(cell, side));
        around.find(|&next| widest.to[next] < widest.to[cell])
    });
    memory::collect(downhill.map(|cell| cell as u32))
}

/// What is known of the distance from a cell to the one farthest from it.
struct Reach {
    cell: u32,
    at_least: u32,
    at_most: u32,
}

/// The distances from one end of the longest path.
fn widest_distances(maze: &impl Lattice) -> Fallible<Moves> {
    let remote = Moves::measure(maze, [maze.start_cell()])?.farthest;
    let mut widest = Moves::measure(maze, [remote])?;
    let ways: usize = widest.reached().map(|cell| maze.exit_count(cell)).sum();
    if ways / 2 < widest.reached().count() {
        return Ok(widest); // In a tree, the farthest cell from anywhere is such an end.
    }

    // Each search bounds every cell's reach, by the triangle inequality. Searches from the
    // rim raise the record, and searches from the middle rule out cells that cannot beat it.
    let unknown = |cell| Reach { cell: cell as u32, at_least: 0, at_most: u32::MAX };
    let mut rivals = memory::collect(widest.reached().map(unknown))?;
    let mut from_rim = true;
    loop {
        let source = match from_rim {
            true => rivals.iter().max_by_key(|rival| rival.at_most),
            false => rivals.iter().min_by_key(|rival| rival.at_least),
        };
        let Some(source) = source else { return Ok(widest) };
        let distances = Moves::measure(maze, [source.cell as usize])?;
        let (reach, record) = (distances.max(), distances.max().max(widest.max()));
        rivals.retain_mut(|rival| {
            let apart = distances.to[rival.cell as usize];
            rival.at_least = rival.at_least.max(apart).max(reach - apart);
            rival.at_most = rival.at_most.min(reach + apart);
            rival.at_most > record
        });
        if distances.max() > widest.max() {
            widest = distances;
        }
        from_rim = !from_rim;
    }
}
