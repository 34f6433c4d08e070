//! Generate, solve, measure, read and draw mazes.
//!
//! ```
//! use maze_core::{Generator, RightHandWalker, SideWinder};
//!
//! let maze = SideWinder::new().generate(12, 12, 7)?; // cells across, cells down, seed
//! println!("{maze}");
//! for step in RightHandWalker::new(&maze) {
//!     println!("{:?} facing {:?}", step.position(), step.heading());
//! }
//! # Ok::<(), maze_core::Error>(())
//! ```
//!
//! | To | Use |
//! | --- | --- |
//! | make a maze, whole or a wall at a time | a [`Generator`], or an [`Algorithm`] by name |
//! | give it a shape or loops | [`Mask`], [`Maze::braid`] |
//! | make it of hexagons, triangles or rings, with levels or crossings | [`Tiling`], [`GraphMaze`] |
//! | work with a maze of any kind | [`MazeLike`], [`AnyMaze`], [`Recipe`] |
//! | make a level for a game | [`Rooms`], [`Maze::cave`], [`Mask::regions`], [`Maze::dig`] |
//! | find cheapest routes, over terrain and diagonally | [`Router`] |
//! | find what a player sees | [`Maze::visible_from`], [`Fog`] |
//! | use its walls as data | [`Maze::has_wall`], [`Maze::passages`], [`Maze::tiles`] |
//! | solve it, at once or a step at a time | [`Solver`], [`RightHandWalker`] |
//! | measure it | [`Maze::stats`], [`Maze::distances`], [`Maze::longest_path`] |
//! | read, write and draw it | [`Maze::read`], [`MazeReader`], [`Drawing`], [`MazeFormat`] |
//!
//! A seed gives the same maze on every machine, with any number of threads, in every release.
//! Nothing recurses on the size of a maze, and running out of memory is an [`Error`].
//!
//! | Feature | Adds |
//! | --- | --- |
//! | `threads` (default) | The rows of large [`SideWinder`] and [`BinaryTree`] mazes, on rayon's thread pool. |
//! | `serde` | `Serialize` and `Deserialize` for mazes, masks, [`Fog`] and [`Dice`]. |
//! | `json` | `write_json` for any maze, and reading it back. |
//! | `image` | `write_png`; `animate` for a GIF of a maze being carved or solved; reading mazes and masks from pictures. |
//! | `text` | `Mask::from_text`, and a `Font` for it. |
//! | `pdf` | `Booklet`, for mazes to print. |

#![forbid(unsafe_code)]

mod any_maze;
mod bits;
mod cell;
mod dice;
mod draw;
mod error;
#[cfg(feature = "text")]
mod font;
mod format;
mod generate;
mod graph_maze;
mod lattice;
mod level;
mod maze;
mod maze_like;
mod measure;
mod memory;
mod names;
mod route;
mod sets;
mod sight;
mod solve;
mod tiling;

pub use any_maze::AnyMaze;
pub use cell::{IntoCell, MazeCell};
pub use dice::Dice;
#[cfg(feature = "image")]
pub use draw::Animation;
#[cfg(feature = "pdf")]
pub use draw::{Booklet, Paper};
pub use draw::{Drawing, MazePart, MazeStyle, Raster};
pub use error::{Error, SharedError};
#[cfg(feature = "text")]
pub use font::Font;
pub use format::{Choice, Loss, MazeFormat, MazeReader, ReadError, TextFormat};
pub use generate::{
    AldousBroder, Algorithm, Backtracker, BinaryTree, Difficulty, Division, Edit, Eller, Generator,
    GrowingTree, HuntAndKill, Kruskal, Prim, Recipe, Row, Rows, Shape, SideWinder, Steps, Strategy,
    Wilson,
};
pub use graph_maze::GraphMaze;
pub use level::{Dungeon, Regions, Room, Rooms};
pub use maze::{Direction, Exits, Mask, Maze, Position, Tile, Tiles};
pub use maze_like::{MazeKind, MazeLike};
pub use measure::{Distances, Stats};
pub use names::UnknownName;
pub use route::{CostField, Route, RouteSearch, Router};
pub use sight::{Fog, Sight};
pub use solve::{Outcome, RightHandWalker, Search, Solution, Solver, Step, StepKind};
pub use tiling::{Point, Tiling};
