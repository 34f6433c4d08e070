//! Which cell a key leads to, on any tiling.

use std::f64::consts::{FRAC_PI_4, TAU};

use maze_core::{AnyMaze, Direction, MazeLike};

use super::Board;

/// A key leads to no cell that is further than this from its own direction: a little over the 60°
/// between a triangle's sides and the upright.
const MAX_DEVIATION: f64 = 1.1;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Heading {
    /// In eighths of a turn, clockwise from north.
    Compass(u8),
    Upstairs,
    Downstairs,
}

impl From<Direction> for Heading {
    fn from(way: Direction) -> Self {
        Self::Compass(2 * way as u8)
    }
}

impl Board {
    /// The cell that a cursor goes to, through walls and ceilings.
    pub(crate) fn beside(&self, cell: usize, heading: Heading) -> Option<usize> {
        match (&**self, heading) {
            (AnyMaze::Graph(maze), Heading::Upstairs | Heading::Downstairs) => {
                let by = if heading == Heading::Upstairs { 1 } else { -1 };
                let level = maze.tiling().level(cell).checked_add_signed(by)?;
                maze.tiling().cell(self.position(cell), level)
            }
            _ => self.choose(cell, heading, self.neighbours(cell)),
        }
    }

    /// The cell that a player goes to.
    pub(super) fn exit(&self, cell: usize, heading: Heading) -> Option<usize> {
        let mut exits = self.neighbours(cell);
        exits.retain(|&next| self.has_passage(cell, next));
        match heading {
            Heading::Compass(_) => self.choose(cell, heading, exits),
            _ => self.beside(cell, heading).filter(|next| exits.contains(next)),
        }
    }

    /// Each of up to eight cells gets a point of the compass to itself, so none is out of reach.
    /// A point that is left over leads to the cell that is nearest to it.
    fn choose(&self, cell: usize, heading: Heading, mut cells: Vec<usize>) -> Option<usize> {
        let Heading::Compass(wanted) = heading else { return None };
        let from = self.centre(cell);
        let deviation = |next: usize, point: u8| {
            let to = self.centre(next);
            let turn = ((to.0 - from.0).atan2(from.1 - to.1) - f64::from(point) * FRAC_PI_4)
                .rem_euclid(TAU);
            turn.min(TAU - turn)
        };
        if let AnyMaze::Graph(maze) = &**self {
            cells.retain(|&next| maze.tiling().level(next) == maze.tiling().level(cell));
        }
        let mut pairs: Vec<_> =
            cells.iter().flat_map(|&next| (0..8).map(move |point| (next, point))).collect();
        pairs.sort_by(|a, b| deviation(a.0, a.1).total_cmp(&deviation(b.0, b.1)));
        let nearest = pairs.iter().find(|pair| pair.1 == wanted).map(|pair| pair.0);
        while let Some(&(next, point)) = pairs.first() {
            if point == wanted {
                return Some(next);
            }
            pairs.retain(|pair| pair.0 != next && pair.1 != point);
        }
        nearest.filter(|&next| deviation(next, wanted) < MAX_DEVIATION)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use maze_core::{GraphMaze, Tiling};

    use super::*;

    #[test]
    fn some_key_leads_to_each_neighbour_on_every_tiling() {
        let levels = Tiling::hex(4, 4).and_then(|tiling| tiling.with_levels(3));
        for tiling in
            [Tiling::triangle(7, 4), Tiling::circle(12), Tiling::weave(9, 9, 1.0, 7), levels]
        {
            let maze = Board::new(GraphMaze::new(&tiling.unwrap()).unwrap());
            for cell in 0..maze.cell_count() {
                let keys =
                    (0..8).map(Heading::Compass).chain([Heading::Upstairs, Heading::Downstairs]);
                let reached: BTreeSet<_> = keys.filter_map(|key| maze.beside(cell, key)).collect();
                assert_eq!(reached, maze.neighbours(cell).into_iter().collect(), "{}", maze.size());
            }
        }
    }
}
