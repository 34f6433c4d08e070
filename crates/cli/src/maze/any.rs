//! A maze of either kind.

use maze_core::{Animation, Error, GraphMaze, GraphSteps, Maze, Position, ReadError, Solver};
use serde_json::{Value, json};

pub(super) enum AnyMaze {
    Square(Maze),
    Graph(GraphMaze),
}

/// A maze with a route on it, which may be empty.
pub(super) enum Solved {
    Square(Maze, Vec<Position>),
    Graph(GraphMaze, Vec<usize>),
}

impl AnyMaze {
    /// From what a reader of square mazes gives.
    pub(super) fn from_read(read: Result<Maze, ReadError>) -> Result<Self, ReadError> {
        match read {
            Err(ReadError::OnTiling(maze)) => Ok(Self::Graph(*maze)),
            square => square.map(Self::Square),
        }
    }

    pub(super) fn into_graph(self) -> Result<GraphMaze, Error> {
        match self {
            Self::Square(maze) => GraphMaze::from_maze(&maze),
            Self::Graph(maze) => Ok(maze),
        }
    }

    /// With a shortest route if that is wanted, or else with none.
    pub(super) fn solved(self, is_wanted: bool) -> Result<Solved, Error> {
        Ok(match self {
            Self::Square(maze) => {
                let solution = is_wanted.then(|| Solver::Bfs.solve(&maze)).transpose()?;
                Solved::Square(
                    maze,
                    solution.map(|found| found.route().to_vec()).unwrap_or_default(),
                )
            }
            Self::Graph(maze) => {
                let solution = is_wanted.then(|| Solver::Bfs.solve_on(&maze)).transpose()?;
                Solved::Graph(
                    maze,
                    solution.map(|found| found.route().to_vec()).unwrap_or_default(),
                )
            }
        })
    }

    pub(super) fn animate(&self, solver: Solver) -> Result<Animation, Error> {
        match self {
            Self::Square(maze) => solver.steps(maze)?.animate(),
            Self::Graph(maze) => solver.steps_on(maze)?.animate(),
        }
    }

    /// One frame that shows it as it is.
    pub(super) fn still(self) -> Result<Animation, Error> {
        GraphSteps::new(self.into_graph()?, []).animate()
    }

    /// The keys of a report that give its size.
    pub(super) fn dimensions(&self) -> Value {
        match self {
            Self::Square(maze) => json!({"width": maze.width(), "height": maze.height()}),
            Self::Graph(maze) => json!({
                "tiling": maze.tiling().name(),
                "width": maze.tiling().size().map(|size| size.0),
                "height": maze.tiling().size().map(|size| size.1),
                "rings": maze.tiling().rings(),
                "levels": maze.tiling().levels(),
                "cells": maze.tiling().cell_count(),
            }),
        }
    }
}
