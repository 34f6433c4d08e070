//! How hard a maze is for someone with a pencil.

use super::BreadthFirst;
use crate::lattice::Lattice;
use crate::maze_like::either;
use crate::memory::{self, Fallible};
use crate::{Error, MazeKind, Solver};

/// What each doubling of the ground behind a wrong turn adds, in moves.
const MOVES_A_DOUBLING: usize = 5;

const UNSEEN: u32 = u32::MAX;
const ON_ROUTE: u32 = u32::MAX - 1;

pub(crate) fn difficulty(maze: MazeKind) -> Result<Option<usize>, Error> {
    let route = Solver::Bfs.route(maze)?;
    let Some((&goal, before)) = route.split_last() else { return Ok(None) };
    let behind = either!(maze, |maze| cells_behind_wrong_turns(maze, before, goal))?;
    let doublings: usize = behind.into_iter().map(|cells| cells.ilog2() as usize + 1).sum();
    Ok(Some(before.len() + MOVES_A_DOUBLING * doublings))
}

/// Spreads out from the whole route at once, so that each cell counts for the turn nearest to it.
fn cells_behind_wrong_turns<L: Lattice>(maze: &L, route: &[u32], goal: u32) -> Fallible<Vec<u32>> {
    let (mut turn_of, mut behind) = (memory::filled(UNSEEN, maze.cell_count())?, Vec::new());
    // A solver stops at the goal, and never meets what lies beyond it.
    route.iter().chain([&goal]).for_each(|&cell| turn_of[cell as usize] = ON_ROUTE);
    let mut search = BreadthFirst::default();
    search.start::<L>(route.iter().map(|&cell| cell as usize))?;
    loop {
        memory::make_room(&mut behind, 1)?;
        let enter = |cell: usize, side, moves| {
            let is_new = turn_of[cell] == UNSEEN;
            if is_new && moves == 1 {
                turn_of[cell] = behind.len() as u32;
                behind.push(1);
            } else if is_new {
                turn_of[cell] = turn_of[maze.beside(cell, side)];
                behind[turn_of[cell] as usize] += 1;
            }
            is_new || moves == 0
        };
        if search.next(maze, enter)?.is_none() {
            return Ok(behind);
        }
    }
}
