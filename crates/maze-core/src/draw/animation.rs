//! Recording a maze as it is carved or solved.

use std::fmt;

use super::{Drawing, MazeStyle};
use crate::cell::Cells;
use crate::{Error, GraphMaze, MazeCell, MazeKind, MazeLike, Search, StepKind, Steps};

/// A recording keeps between this many frames and twice as many, unless it has fewer steps.
const FRAMES: usize = 100;

/// A maze being carved or solved, in at most about 200 frames, ready to be written as a GIF.
///
/// ```
/// use maze_core::{Generator, Solver, Tiling, Wilson};
///
/// let hexagons = Tiling::hex(4, 3)?;
/// let carving = Wilson::new().steps_on(&hexagons, 7)?.animate()?;
/// let solving = Solver::Bfs.steps(Wilson::new().generate_on(&hexagons, 7)?)?.animate()?;
/// let mut gif = Vec::new();
/// carving.then(solving)?.write_gif(&mut gif)?;
/// assert!(gif.starts_with(b"GIF89a"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Animation {
    /// At least one, and all on one tiling.
    pub(super) recordings: Vec<Recording>,
    pub(super) style: MazeStyle,
}

/// A maze, all that happened to it, and the moments that are shown.
#[derive(Clone)]
pub(super) struct Recording {
    pub(super) maze: GraphMaze,
    pub(super) changes: Vec<Change>,
    pub(super) frames: Vec<Frame>,
}

#[derive(Clone, Copy)]
pub(super) enum Change {
    Wall { from: usize, to: usize, is_open: bool },
    Visit(usize, StepKind),
}

#[derive(Clone)]
pub(super) struct Frame {
    /// How many of the changes have been made.
    pub(super) changes: usize,
    pub(super) route: Vec<usize>,
    /// Where the work is going on. The last frame of a recording has no such cell.
    pub(super) head: Option<usize>,
}

/// How many steps there will be is not known, so whenever there are too many frames every other
/// one is dropped.
struct Recorder {
    recording: Recording,
    steps: u64,
    steps_a_frame: u64,
}

impl Recorder {
    /// Every maze is animated as one on a tiling.
    fn new(maze: MazeKind) -> Result<Self, Error> {
        require_small(maze)?;
        let recording =
            Recording { maze: maze.to_graph()?, changes: Vec::new(), frames: Vec::new() };
        Ok(Self { recording, steps: 0, steps_a_frame: 1 })
    }

    /// The number that a cell has on that tiling, which leaves out solid cells.
    fn number(&self, maze: MazeKind, cell: impl MazeCell) -> Option<usize> {
        match maze {
            MazeKind::Square(maze) => {
                self.recording.maze.tiling().cell(cell.position(maze.width()), 0)
            }
            MazeKind::Graph(_) => Some(maze.number(cell)).filter(|&cell| cell < maze.width()),
        }
    }

    fn numbers<C: MazeCell>(&self, maze: MazeKind, cells: &[C]) -> Vec<usize> {
        cells.iter().filter_map(|&cell| self.number(maze, cell)).collect()
    }

    /// Counts a step, and says whether it gets a frame.
    fn is_frame_due(&mut self) -> bool {
        self.steps += 1;
        (self.steps - 1).is_multiple_of(self.steps_a_frame)
    }

    fn add_frame(&mut self, route: Vec<usize>, head: Option<usize>) {
        let Recording { changes, frames, .. } = &mut self.recording;
        if frames.len() == 2 * FRAMES && head.is_some() {
            *frames = frames.drain(..).step_by(2).collect();
            self.steps_a_frame *= 2;
        }
        frames.push(Frame { changes: changes.len(), route, head });
    }

    fn finish(mut self, route: Vec<usize>) -> Animation {
        self.add_frame(route, None);
        Animation { recordings: vec![self.recording], style: MazeStyle::new() }
    }
}

pub(crate) fn require_small(maze: MazeKind) -> Result<(), Error> {
    let is_small =
        crate::maze_like::either!(maze, |maze| maze.cell_count() <= Animation::MAX_CELLS);
    is_small.then_some(()).ok_or(Error::TooLargeToAnimate { limit: Animation::MAX_CELLS })
}

impl Animation {
    /// The most cells of a maze that is animated, solid ones too: 2¹⁶.
    pub const MAX_CELLS: usize = 1 << 16;

    /// Goes on with another recording.
    ///
    /// # Errors
    ///
    /// If that is of a maze on another tiling.
    pub fn then(mut self, next: Self) -> Result<Self, Error> {
        if self.recordings[0].maze.tiling() != next.recordings[0].maze.tiling() {
            return Err(Error::OtherTiling);
        }
        self.recordings.extend(next.recordings);
        Ok(self)
    }

    /// Draws in this style. Unless it has a cell size, a side has at most about 800 pixels.
    pub fn with_style(self, style: MazeStyle) -> Self {
        Self { style, ..self }
    }
}

impl<M: MazeLike> Steps<M> {
    /// Makes the remaining edits, and records them.
    ///
    /// # Errors
    ///
    /// If the maze has more than [`Animation::MAX_CELLS`] cells.
    pub fn animate(mut self) -> Result<Animation, Error> {
        let mut recorder = Recorder::new(self.maze().kind())?;
        loop {
            let mut head = None;
            if !self.wander() {
                let Some(edit) = self.next() else { return Ok(recorder.finish(Vec::new())) };
                let [from, to] =
                    <[_; 2]>::from(edit.cells()).map(|it| recorder.number(self.maze().kind(), it));
                let Some((from, to)) = from.zip(to) else { continue };
                recorder.recording.changes.push(Change::Wall { from, to, is_open: edit.carves() });
                head = Some(to);
            }
            if recorder.is_frame_due() {
                let walk = recorder.numbers(self.maze().kind(), &self.walk());
                let head = head.or(walk.last().copied());
                recorder.add_frame(walk, head);
            }
        }
    }
}

impl<M: MazeLike> Search<M> {
    /// Takes the remaining steps, and records them and the route.
    ///
    /// # Errors
    ///
    /// If the maze has more than [`Animation::MAX_CELLS`] cells, or memory runs out.
    pub fn animate(mut self) -> Result<Animation, Error> {
        let mut recorder = Recorder::new(self.maze().kind())?;
        let mut marks = vec![None; recorder.recording.maze.cell_count()];
        while let Some(step) = self.next() {
            let Some(cell) = recorder.number(self.maze().kind(), step.cell()) else { continue };
            if marks[cell].replace(step.kind()) != Some(step.kind()) {
                recorder.recording.changes.push(Change::Visit(cell, step.kind()));
            }
            if recorder.is_frame_due() {
                recorder.add_frame(Vec::new(), Some(cell));
            }
        }
        let solution = self.solution()?;
        let route = recorder.numbers(self.maze().kind(), solution.route());
        Ok(recorder.finish(route))
    }
}

impl<C: MazeCell> Drawing<'_, C> {
    /// An animation of one frame, which shows the maze and its route.
    ///
    /// # Errors
    ///
    /// If the maze has more than [`Animation::MAX_CELLS`] cells.
    pub fn still(&self) -> Result<Animation, Error> {
        let recorder = Recorder::new(self.maze)?;
        let route = match self.route {
            Cells::Positions(route) => recorder.numbers(self.maze, route),
            Cells::Numbers(route) => recorder.numbers(self.maze, route),
        };
        Ok(recorder.finish(route).with_style(self.style))
    }
}

impl fmt::Debug for Animation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let frames: usize = self.recordings.iter().map(|it| it.frames.len()).sum();
        f.debug_struct("Animation").field("frames", &frames).finish_non_exhaustive()
    }
}
