//! Pattern files. The content decides the format, not the name.

mod caveats;
mod coordinates;
mod dblife;
mod decode;
mod detect;
mod kinds;
mod life_1;
mod macrocell;
mod mcell;
mod notes;
mod pen;
mod picture;
mod plaintext;
mod reader;
mod rle;
mod rle_header;
mod rules;
mod runs;
mod several;
mod writer;

use gridlab_support::Line;
pub(super) use gridlab_support::is_blank;
pub use kinds::Format;
pub use reader::{Choice, PatternReader};
use writer::{Out, too_large};

/// The largest file that is read or written, before any gzip.
const MAX_FILE_BYTES: usize = 1 << 30;
/// As many as the largest Life 1.06 file can have. A billion blank ones would take too long.
const MAX_LINES: usize = MAX_FILE_BYTES / 4;

/// What follows `prefix`, in any letter case.
fn after<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}

/// Whether a line has no cells, in a format with a syntax of its own.
fn is_comment(line: &Line<'_>) -> bool {
    line.text.is_empty() || line.text.starts_with(['#', '!'])
}
