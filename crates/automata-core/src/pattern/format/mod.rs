//! Pattern files. The content decides the format, not the name.

mod alphabet;
mod caveats;
mod dblife;
mod decode;
mod detect;
mod headless;
mod kinds;
mod life_1;
mod macrocell;
mod mcell;
mod notes;
mod page;
mod picture;
mod plaintext;
mod reader;
mod rle;
mod rle_header;
mod rules;
mod runs;
mod text;
mod title;
mod writer;

pub use kinds::Format;
pub use reader::PatternReader;
pub(super) use text::is_blank;
use writer::{Out, too_large};

/// The largest file that is read or written, before any gzip.
const MAX_FILE_BYTES: usize = 1 << 30;
/// As many as the largest Life 1.06 file can have. A billion blank ones would take too long.
const MAX_LINES: usize = MAX_FILE_BYTES / 4;
