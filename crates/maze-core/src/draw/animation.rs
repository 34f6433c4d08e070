//! Recording a maze as it is carved or solved.

use std::fmt;

use super::{BackEnd, Drawing, MazeStyle};
use crate::{Error, GraphMaze, MazeCell, MazeKind, MazeLike, Search, StepKind, Steps, Tiling};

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
    pub(super) frames: Vec<Frame>,
    pub(super) style: MazeStyle,
}

#[derive(Clone)]
pub(super) struct Frame {
    pub(super) maze: GraphMaze,
    /// What was last done in each cell; empty while carving.
    pub(super) marks: Vec<Option<StepKind>>,
    pub(super) route: Vec<usize>,
    /// Where the work is going on. The last frame of a recording has no such cell.
    pub(super) head: Option<usize>,
}

impl Frame {
    fn of(maze: GraphMaze) -> Self {
        Self { maze, marks: Vec::new(), route: Vec::new(), head: None }
    }
}

pub(crate) fn require_small(maze: MazeKind) -> Result<(), Error> {
    let is_small =
        crate::maze_like::either!(maze, |maze| maze.cell_count() <= Animation::MAX_CELLS);
    is_small.then_some(()).ok_or(Error::TooLargeToAnimate { limit: Animation::MAX_CELLS })
}

/// Every maze is animated as one on a tiling.
fn small_copy(maze: MazeKind) -> Result<GraphMaze, Error> {
    require_small(maze).and_then(|()| maze.to_graph())
}

/// The number that a cell has in that copy, which leaves out solid cells.
fn in_copy(maze: MazeKind, tiling: &Tiling, cell: impl MazeCell) -> Option<usize> {
    match maze {
        MazeKind::Square(maze) => tiling.cell(cell.position(maze.width()), 0),
        MazeKind::Graph(_) => Some(maze.number(cell)),
    }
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
        if self.frames[0].maze.tiling() != next.frames[0].maze.tiling() {
            return Err(Error::OtherTiling);
        }
        self.frames.extend(next.frames);
        Ok(self)
    }

    /// Draws in this style. Unless it has a cell size, a side has at most about 800 pixels.
    pub fn with_style(self, style: MazeStyle) -> Self {
        Self { style, ..self }
    }

    /// How many steps there will be is not known, so whenever there are too many frames every other
    /// one is dropped. `step` returns the cell that it worked on, until there are no more.
    fn record<S>(
        mut state: S,
        step: impl Fn(&mut S) -> Option<Option<usize>>,
        snapshot: impl Fn(&S) -> Result<Frame, Error>,
    ) -> Result<(Self, S), Error> {
        let (mut frames, mut stride, mut steps) = (Vec::new(), 1_u64, 0_u64);
        while let Some(head) = step(&mut state) {
            if steps.is_multiple_of(stride) {
                if frames.len() == 2 * FRAMES {
                    (frames, stride) = (frames.into_iter().step_by(2).collect(), 2 * stride);
                }
                let frame = snapshot(&state)?;
                frames.push(Frame { head: head.or(frame.route.last().copied()), ..frame });
            }
            steps += 1;
        }
        frames.push(snapshot(&state)?);
        Ok((Self { frames, style: MazeStyle::new() }, state))
    }
}

impl<M: MazeLike> Steps<M> {
    /// Makes the remaining edits, and records them.
    ///
    /// # Errors
    ///
    /// If the maze has more than [`Animation::MAX_CELLS`] cells.
    pub fn animate(self) -> Result<Animation, Error> {
        let tiling = small_copy(self.maze().kind())?.tiling().clone();
        let step = |steps: &mut Self| match steps.wander() {
            true => Some(None),
            false => steps.next().map(|edit| in_copy(steps.maze().kind(), &tiling, edit.cells().1)),
        };
        let snapshot = |steps: &Self| {
            let maze = steps.maze().kind();
            let route =
                steps.walk().into_iter().filter_map(|it| in_copy(maze, &tiling, it)).collect();
            let copy = match maze {
                MazeKind::Square(maze) => GraphMaze::copy_onto(&tiling, maze)?,
                MazeKind::Graph(maze) => maze.clone(),
            };
            Ok(Frame { route, ..Frame::of(copy) })
        };
        Ok(Animation::record(self, step, snapshot)?.0)
    }
}

impl<M: MazeLike> Search<M> {
    /// Takes the remaining steps, and records them and the route.
    ///
    /// # Errors
    ///
    /// If the maze has more than [`Animation::MAX_CELLS`] cells, or memory runs out.
    pub fn animate(self) -> Result<Animation, Error> {
        let maze = small_copy(self.maze().kind())?;
        let (tiling, marks) = (maze.tiling().clone(), vec![None; maze.cell_count()]);
        let (mut animation, (mut search, mut last)) = Animation::record(
            (self, Frame { marks, ..Frame::of(maze) }),
            |(search, frame)| {
                let step = search.next()?;
                let cell = in_copy(search.maze().kind(), &tiling, step.cell())?;
                frame.marks[cell] = Some(step.kind());
                Some(Some(cell))
            },
            |(_, frame)| Ok(frame.clone()),
        )?;
        let (solution, maze) = (search.solution()?, search.maze().kind());
        last.route = solution.route().iter().filter_map(|&it| in_copy(maze, &tiling, it)).collect();
        animation.frames.pop();
        animation.frames.push(last);
        Ok(animation)
    }
}

impl<C: MazeCell> Drawing<'_, C> {
    /// An animation of one frame, which shows the maze and its route.
    ///
    /// # Errors
    ///
    /// If the maze has more than [`Animation::MAX_CELLS`] cells.
    pub fn still(&self) -> Result<Animation, Error> {
        let maze = small_copy(self.maze)?;
        let route = match self.back_end() {
            BackEnd::Graph(drawing) => drawing.route.to_vec(),
            BackEnd::Square(drawing) => {
                drawing.route_moves().filter_map(|(_, to)| maze.tiling().cell(to, 0)).collect()
            }
        };
        Ok(Animation { frames: vec![Frame { route, ..Frame::of(maze) }], style: self.style })
    }
}

impl fmt::Debug for Animation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Animation").field("frames", &self.frames.len()).finish_non_exhaustive()
    }
}
