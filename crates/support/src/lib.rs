//! What two of gridlab's crates need and none of them owns.
//!
//! This is not part of gridlab's promised API: any release may change it, so the other crates ask
//! for exactly their own version.

#![forbid(unsafe_code)]

mod decode;
#[cfg(feature = "replace")]
mod draft;
mod kinds;
mod lines;
mod names;
mod numbers;
mod printable;
#[cfg(feature = "replace")]
mod replace;
pub mod rows;
mod signals;
mod strokes;
#[cfg(feature = "threads")]
mod threads;

pub use decode::{TextDecoder, TextError, read_text};
#[cfg(feature = "replace")]
pub use draft::discard_drafts;
pub use kinds::kind_of_binary;
pub use lines::{Fault, Line, Lines, Remedy, count_of, is_blank, is_fence};
pub use names::{Nearest, folded, nearest};
pub use numbers::generations;
pub use printable::{is_unprintable, printable};
#[cfg(feature = "replace")]
pub use replace::{NewFile, check_replaceable, is_same_file, is_stream, replace_file, true_name};
pub use signals::is_ignored;
pub use strokes::{Strokes, dots_along, stairs_symbol, stroke_between};
#[cfg(feature = "threads")]
pub use threads::{start_threads, thread_count};
