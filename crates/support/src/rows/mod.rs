//! Rows of cells in text: a picture, a matrix or a table, as both cores read them.
//!
//! Nothing here knows what a symbol means. A [`Page`] accounts for every line of the file, and a
//! [`Table`] for every field of the page's rows. A core then lists what the symbols may stand for,
//! and takes the one reading that explains them all.

mod fields;
mod lists;
mod page;
mod sample;
mod table;
mod titles;

pub use fields::{Spacing, integers, is_bare, whole_number, words};
pub use lists::unfolded;
pub use page::{Page, Style};
pub use table::{Row, Shape, Symbol, Table};

/// Enough lines, and enough characters of each, to show how a file is written.
const SAMPLE: usize = 200;

/// The commonest value. Of two that are as common, the later wins, since headings come first.
fn commonest(values: impl Iterator<Item = usize> + Clone) -> Option<usize> {
    values.clone().max_by_key(|&value| values.clone().filter(|&other| other == value).count())
}
