//! Pictures. A square maze is rectangles of pixels, and one on a tiling is lines and polygons.

#[cfg(feature = "image")]
mod animation;
#[cfg(feature = "pdf")]
mod booklet;
mod drawing;
mod figure;
#[cfg(feature = "image")]
mod gif;
mod graph_drawing;
mod picture;
#[cfg(feature = "image")]
mod png;
mod raster;
mod style;
mod svg;

#[cfg(feature = "image")]
pub use animation::Animation;
#[cfg(feature = "pdf")]
pub use booklet::{Booklet, Paper};
pub use drawing::Drawing;
pub(crate) use drawing::Ink;
pub use graph_drawing::GraphDrawing;
pub use raster::Raster;
pub use style::{MazePart, MazeStyle};
