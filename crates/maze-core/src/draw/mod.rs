//! Pictures. A square maze is rectangles of pixels, and one on a tiling is lines and polygons.

#[cfg(feature = "image")]
mod animation;
#[cfg(feature = "pdf")]
mod booklet;
mod drawing;
mod figure;
#[cfg(feature = "image")]
mod gif;
#[cfg(feature = "image")]
mod lzw;
mod picture;
#[cfg(feature = "image")]
mod png;
mod raster;
mod square;
#[cfg(feature = "image")]
mod stage;
mod style;
mod svg;

#[cfg(feature = "image")]
pub use animation::Animation;
#[cfg(feature = "image")]
pub(crate) use animation::require_small;
#[cfg(feature = "pdf")]
pub use booklet::{Booklet, Paper};
pub(crate) use drawing::BackEnd;
pub use drawing::Drawing;
pub use raster::Raster;
pub(crate) use square::{Ink, SquareDrawing};
#[cfg(feature = "image")]
pub(crate) use style::is_heat;
pub use style::{MazePart, MazeStyle};
