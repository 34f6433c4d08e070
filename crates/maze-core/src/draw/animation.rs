//! Recording a maze as it is carved or solved.

use std::borrow::Borrow;
use std::fmt;

use super::MazeStyle;
use crate::{Error, GraphMaze, GraphSearch, GraphSteps, Maze, Search, StepKind, Steps};

/// A recording keeps between this many frames and twice as many, unless it has fewer steps.
const FRAMES: usize = 100;

/// A maze being carved or solved, in at most about 200 frames, ready to be written as a GIF.
///
/// ```
/// use maze_core::{Generator, Solver, Tiling, Wilson};
///
/// let hexagons = Tiling::hex(4, 3)?;
/// let carving = Wilson::new().steps_on(&hexagons, 7)?.animate()?;
/// let solving = Solver::Bfs.steps_on(Wilson::new().generate_on(&hexagons, 7)?)?.animate()?;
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

fn require_small(cells: usize) -> Result<(), Error> {
    if cells > Animation::MAX_CELLS {
        Err(Error::TooLargeToAnimate { limit: Animation::MAX_CELLS })
    } else {
        Ok(())
    }
}

fn small_copy(maze: &Maze) -> Result<GraphMaze, Error> {
    require_small(maze.width() * maze.height())?;
    GraphMaze::from_maze(maze)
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

    /// `finish` gives the route.
    fn of_search<S>(
        maze: GraphMaze,
        search: S,
        step: impl Fn(&mut S) -> Option<(usize, StepKind)>,
        finish: impl FnOnce(S) -> Result<Vec<usize>, Error>,
    ) -> Result<Self, Error> {
        let marks = vec![None; maze.tiling().cell_count()];
        let (mut animation, (search, mut last)) = Self::record(
            (search, Frame { marks, ..Frame::of(maze) }),
            |(search, frame)| {
                let (cell, kind) = step(search)?;
                frame.marks[cell] = Some(kind);
                Some(Some(cell))
            },
            |(_, frame)| Ok(frame.clone()),
        )?;
        last.route = finish(search)?;
        animation.frames.pop();
        animation.frames.push(last);
        Ok(animation)
    }
}

impl Steps {
    /// Makes the remaining edits, and records them.
    ///
    /// # Errors
    ///
    /// If the maze has more than [`Animation::MAX_CELLS`] cells.
    pub fn animate(self) -> Result<Animation, Error> {
        let tiling = small_copy(self.maze())?.tiling().clone();
        let step = |steps: &mut Self| match steps.wander() {
            true => Some(None),
            false => steps.next().map(|edit| {
                edit.position().step(edit.direction()).and_then(|at| tiling.cell(at, 0))
            }),
        };
        let snapshot = |steps: &Self| {
            let route = steps.walk().into_iter().filter_map(|at| tiling.cell(at, 0)).collect();
            Ok(Frame { route, ..Frame::of(GraphMaze::copy_onto(&tiling, steps.maze())?) })
        };
        Ok(Animation::record(self, step, snapshot)?.0)
    }
}

impl GraphSteps {
    /// Carves the remaining passages, and records them.
    ///
    /// # Errors
    ///
    /// If the maze has more than [`Animation::MAX_CELLS`] cells.
    pub fn animate(self) -> Result<Animation, Error> {
        require_small(self.maze().tiling().cell_count())?;
        let step = |steps: &mut Self| match steps.wander() {
            true => Some(None),
            false => steps.next().map(|(_, to)| Some(to)),
        };
        let snapshot =
            |steps: &Self| Ok(Frame { route: steps.walk(), ..Frame::of(steps.maze().clone()) });
        Ok(Animation::record(self, step, snapshot)?.0)
    }
}

impl<M: Borrow<Maze>> Search<M> {
    /// Takes the remaining steps, and records them and the route.
    ///
    /// # Errors
    ///
    /// If the maze has more than [`Animation::MAX_CELLS`] cells, or memory runs out.
    pub fn animate(self) -> Result<Animation, Error> {
        let maze = small_copy(self.maze())?;
        let tiling = maze.tiling().clone();
        let cell = |at| tiling.cell(at, 0);
        Animation::of_search(
            maze,
            self,
            |search| search.next().and_then(|step| Some((cell(step.position())?, step.kind()))),
            |mut search| Ok(search.solution()?.route().iter().copied().filter_map(cell).collect()),
        )
    }
}

impl<M: Borrow<GraphMaze>> GraphSearch<M> {
    /// Takes the remaining steps, and records them and the route.
    ///
    /// # Errors
    ///
    /// If the maze has more than [`Animation::MAX_CELLS`] cells, or memory runs out.
    pub fn animate(self) -> Result<Animation, Error> {
        require_small(self.maze().tiling().cell_count())?;
        Animation::of_search(
            self.maze().clone(),
            self,
            |search| search.next().map(|step| (step.cell(), step.kind())),
            |mut search| Ok(search.solution()?.route().to_vec()),
        )
    }
}

impl fmt::Debug for Animation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Animation").field("frames", &self.frames.len()).finish_non_exhaustive()
    }
}
