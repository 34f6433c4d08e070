//! [ratatui](https://ratatui.rs) widgets for cellular automata and mazes, and a terminal explorer
//! built on them.
//!
//! ```
//! use automata_core::Grid;
//! use maze_core::{Generator, SideWinder};
//! use ratatui::Frame;
//! use ratatui::layout::{Constraint, Layout};
//! use tui::{LifeView, MazeView};
//!
//! let soup = Grid::random(32, 32, 0.25, 7);
//! let maze = SideWinder::new().generate(9, 9, 7)?;
//! let draw = |frame: &mut Frame| {
//!     let [left, right] = Layout::horizontal([Constraint::Fill(1); 2]).areas(frame.area());
//!     frame.render_widget(LifeView::new(&soup), left);
//!     frame.render_widget(MazeView::new(&maze), right);
//! };
//! # ratatui::Terminal::new(ratatui::backend::TestBackend::new(80, 24)).unwrap().draw(draw).unwrap();
//! # Ok::<(), maze_core::Error>(())
//! ```
//!
//! | To | Use |
//! | --- | --- |
//! | draw a grid, a pattern or a universe | [`LifeView`] |
//! | give your own cell type its colours | [`LifeView::with_ink`], [`Ink`] |
//! | pan, zoom, and find the cell under the mouse | [`Camera`], [`Zoom`] |
//! | draw any maze, with a route or a heat map | [`MazeView`], [`Scale`] |
//! | show where a solver has been | [`Trail`] |
//! | choose colours, or do without them or Unicode | [`Theme`], [`Role`] |
//!
//! The widgets borrow what they show, write straight into ratatui's buffer, and draw in any area,
//! an empty one too. They need only `ratatui-core`, so they work with every back end.
//!
//! # Features
//!
//! Both are off by default.
//!
//! | Feature | Adds |
//! | --- | --- |
//! | `watch` | `watch`, which shows a grid of your own running in the terminal. |
//! | `app` | That, and `Explorer`: the program that `gridlab` runs when given no command. |

#![forbid(unsafe_code)]

#[cfg(feature = "app")]
mod app;
#[cfg(feature = "watch")]
mod terminal;
#[cfg(feature = "watch")]
mod watch;
mod widget;

#[cfg(feature = "app")]
pub use app::Explorer;
#[cfg(feature = "app")]
#[doc(hidden)]
pub use app::Headless;
#[doc(no_inline)]
pub use ratatui_core::style::Color;
#[cfg(feature = "watch")]
pub use watch::{Step, Watch, grid_size, watch};
pub use widget::{
    Camera, Cells, Ink, LifeView, MazeView, Role, Scale, Sight, Sprite, Theme, Trail, Zoom,
};

/// The Rust samples of the manual, as doctests. This is the one library that has both cores.
#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
#[doc = include_str!("../../../docs/life.md")]
#[doc = include_str!("../../../docs/census.md")]
#[doc = include_str!("../../../docs/mazes.md")]
#[doc = include_str!("../../../docs/generators.md")]
#[doc = include_str!("../../../docs/tilings.md")]
#[doc = include_str!("../../../docs/games.md")]
struct Manual;
