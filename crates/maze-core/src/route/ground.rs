//! A router's copy of its maze, and what it costs to enter each cell.

use std::ops::Range;

use super::floor::SquareFloor;
use crate::lattice::Lattice;
use crate::memory;
use crate::{Error, GraphMaze, MazeCell, MazeKind, MazeLike};

/// No sum of costs up to this can overflow.
pub(super) const MAX_COST: f64 = 1e100;

#[derive(Clone)]
pub(super) enum Floor {
    Square(Box<SquareFloor>),
    Graph(GraphMaze),
}

#[derive(Clone)]
pub(super) struct Ground {
    pub(super) floor: Floor,
    /// What it costs to enter each cell; a solid one, once it is dug. Empty if that is always 1.
    terrain: Vec<f64>,
    /// The cost of most cells, and how many passable cells have another.
    usual: f64,
    unusual_cells: usize,
    /// No passable cell costs less.
    least: f64,
    pub(super) has_diagonals: bool,
    pub(super) turn: f64,
}

fn require_terrain(cost: f64) -> Result<f64, Error> {
    if cost > 0.0 && cost <= MAX_COST || cost == f64::INFINITY {
        return Ok(cost);
    }
    Err(Error::BadCost(format!(
        "terrain costs more than 0 and at most 1e100, or infinity, not {cost}"
    )))
}

impl Ground {
    pub(super) fn new(maze: MazeKind) -> Result<Self, Error> {
        let floor = match maze {
            MazeKind::Square(maze) => Floor::Square(Box::new(SquareFloor::new(maze)?)),
            MazeKind::Graph(maze) => Floor::Graph(maze.clone()),
        };
        let terrain = Vec::new();
        Ok(Self {
            floor,
            terrain,
            usual: 1.0,
            unusual_cells: 0,
            least: 1.0,
            has_diagonals: false,
            turn: 0.0,
        })
    }

    pub(super) fn set_terrain(&mut self, cost: &mut dyn FnMut(usize) -> f64) -> Result<(), Error> {
        let mut terrain = memory::with_capacity(self.cells())?;
        for cell in 0..self.cells() {
            terrain.push(if self.is_open(cell) { require_terrain(cost(cell))? } else { 1.0 });
        }
        self.terrain = terrain;
        let costs = || (0..self.cells()).filter_map(|cell| self.passable_cost(cell));
        let least = costs().reduce(f64::min).unwrap_or(1.0);
        self.unusual_cells = costs().filter(|&cost| cost != least).count();
        (self.usual, self.least) = (least, least);
        if let Floor::Square(floor) = &mut self.floor {
            floor.survey(0..self.terrain.len(), &self.terrain);
        }
        Ok(())
    }

    pub(super) fn set_cost(&mut self, cell: usize, cost: f64) -> Result<(), Error> {
        if require_terrain(cost)? != self.terrain_at(cell) {
            if self.terrain.is_empty() {
                self.terrain = memory::filled(1.0, self.cells())?;
            }
            let before = self.passable_cost(cell);
            self.terrain[cell] = cost;
            self.note_change(cell, before);
        }
        Ok(())
    }

    pub(super) fn copy_cell(&mut self, maze: MazeKind, cell: usize) -> Result<(), Error> {
        let before = self.passable_cost(cell);
        match (&mut self.floor, maze) {
            (Floor::Square(floor), MazeKind::Square(maze)) if floor.layout == *maze.layout() => {
                floor.copy_cell(maze, cell);
            }
            (Floor::Graph(copy), MazeKind::Graph(maze)) if copy.tiling() == maze.tiling() => {
                (0..maze.sides(cell))
                    .for_each(|side| copy.set_side(cell, side, maze.is_passage(cell, side)));
            }
            _ => return Err(Error::OtherTiling),
        }
        self.note_change(cell, before);
        Ok(())
    }

    fn note_change(&mut self, cell: usize, cost_before: Option<f64>) {
        let cost = self.passable_cost(cell);
        let [before, after] =
            [cost_before, cost].map(|it| usize::from(it.is_some_and(|it| it != self.usual)));
        self.unusual_cells = self.unusual_cells + after - before;
        self.least = cost.map_or(self.least, |cost| cost.min(self.least));
        if let Floor::Square(floor) = &mut self.floor {
            floor.survey_around(cell, &self.terrain);
        }
    }

    fn cells(&self) -> usize {
        match &self.floor {
            Floor::Square(floor) => floor.exits.len(),
            Floor::Graph(maze) => maze.cell_count(),
        }
    }

    /// The width by which cells are numbered.
    pub(super) fn width(&self) -> usize {
        if let Floor::Square(floor) = &self.floor { floor.layout.width } else { self.cells() }
    }

    /// The number of a cell, which may be solid.
    pub(super) fn number(&self, cell: impl MazeCell) -> Result<usize, Error> {
        match &self.floor {
            Floor::Square(floor) => floor.layout.require_cell(cell.position(self.width())),
            Floor::Graph(maze) => maze.tiling().require_cell(cell.number(self.width())),
        }
    }

    fn is_open(&self, cell: usize) -> bool {
        !matches!(&self.floor, Floor::Square(floor) if !floor.is_open(cell))
    }

    fn passable_cost(&self, cell: usize) -> Option<f64> {
        Some(self.terrain_at(cell)).filter(|cost| cost.is_finite() && self.is_open(cell))
    }

    pub(super) fn is_passable(&self, cell: usize) -> bool {
        self.passable_cost(cell).is_some()
    }

    #[inline(always)]
    pub(super) fn terrain_at(&self, cell: usize) -> f64 {
        self.terrain.get(cell).copied().unwrap_or(1.0)
    }

    /// No move costs less.
    #[inline(always)]
    pub(super) fn cheapest(&self) -> f64 {
        if self.unusual_cells == 0 { self.usual } else { self.least }
    }

    /// The floor and the cost of a straight move, if a search can leap across it.
    #[inline]
    pub(super) fn even_floor(&self) -> Option<(&SquareFloor, f64)> {
        let Floor::Square(floor) = &self.floor else { return None };
        let is_plain = self.unusual_cells == 0 && self.turn == 0.0 && floor.is_tile_map;
        (self.has_diagonals && is_plain).then_some((floor, self.usual))
    }

    /// A state is a cell's number, followed by this many bits of heading if turns have a cost.
    #[inline]
    pub(super) fn heading_bits(&self) -> u32 {
        if self.turn > 0.0 { 3 } else { 0 }
    }

    pub(super) fn state_count(&self) -> usize {
        self.cells().saturating_mul(1 << self.heading_bits())
    }

    /// Every state of a cell, or none if it cannot be stood on.
    pub(super) fn states(&self, cell: usize) -> Range<usize> {
        cell << self.heading_bits()
            ..(cell + usize::from(self.is_passable(cell))) << self.heading_bits()
    }
}
