//! The one error type of the crate.

use std::io;

use crate::Choice;
use crate::pattern::Format;

/// What went wrong, in words that can be shown to a user.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A rule string is malformed, or is of a family that this crate does not run.
    #[error("cannot run the rule {rule:?}: {cause}")]
    #[non_exhaustive]
    Rule {
        /// The rule as it was given, cut short if it is very long.
        rule: String,
        /// What is wrong with it.
        cause: String,
    },
    /// A pattern file is malformed.
    #[error("line {line}, column {column}: {cause}")]
    #[non_exhaustive]
    Syntax {
        /// The line of the fault, from 1.
        line: usize,
        /// The column of the fault, from 1.
        column: usize,
        /// What is wrong there.
        cause: String,
        /// What the reader could be told, if that may get the file read.
        choices: &'static [Choice],
    },
    /// No built-in pattern, engine or format has this name.
    #[error("there is no {kind} called {name:?}{}", advice(*.suggestion))]
    #[non_exhaustive]
    UnknownName {
        /// What was looked for.
        kind: &'static str,
        /// The name that was given.
        name: String,
        /// The known name that is most like it.
        suggestion: Option<&'static str>,
    },
    /// The cells of an apgcode do not behave as it says, so it is an object of another rule.
    #[error("{apgcode} is no object of {rule}, in which its cells do something else")]
    #[non_exhaustive]
    WrongRule {
        /// The code, cut short if it is very long.
        apgcode: String,
        /// The rule that it was tried under.
        rule: String,
    },
    /// The parts are each fine, but do not go together: an engine and a rule, say.
    #[error("{0}")]
    Unsupported(String),
    /// A file of this format would not open as the pattern that was saved.
    #[error("the {0} format {cause}; use RLE (.rle) or macrocell (.mc)", cause = .1.cause())]
    WouldLose(Format, Loss),
    /// The input is past this limit. The text says what the limit is.
    #[error("{1}")]
    TooLarge(Limit, String),
    /// The engine needs more than the [cap](crate::Options::with_memory_limit) that it was given.
    #[error("out of memory: the engine needs more than its cap")]
    MemoryCap,
    /// The system has no more memory to give.
    #[error("out of memory: the system gives no more")]
    OutOfMemory,
    /// A cell would leave the range of `i64`, or a counter that of `u128`.
    #[error("overflow: a cell would leave the 64-bit plane, or the generation pass 2^128")]
    Overflow,
    /// The progress callback asked to stop.
    #[error("cancelled")]
    Cancelled,
    /// Reading or writing failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// The limit that an [`Error::TooLarge`] has met, so that a program can offer its own way round.
///
/// ```
/// use automata_core::{Error, Format, Limit, Pattern};
///
/// let far_apart: Pattern = "o9000000000$o!".parse()?;
/// let written = far_apart.write(Format::Plaintext, std::io::sink());
/// assert!(matches!(written, Err(Error::TooLarge(Limit::Format(_), _))));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Limit {
    /// The bytes or the lines of a file that is read.
    File,
    /// The cells of a pattern, or the distinct squares that they form.
    Cells,
    /// What a file of this format can hold.
    Format(Format),
    /// The pixels of a PNG or a GIF.
    Picture,
    /// The states of a rule that is turned into a table.
    States,
    /// What can be searched: a pattern to look for, one to separate, or the root of a census.
    Search,
}

/// What a format cannot hold of a pattern, in an [`Error::WouldLose`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Loss {
    /// Any state but dead and live.
    States,
    /// The table or the tree that the rule consists of.
    RuleFile,
    /// Whether the generation is odd, which matters under B0.
    Generation,
    /// Where the cells are, which matters on a bounded grid and among triangles.
    Position,
}

impl Loss {
    fn cause(self) -> &'static str {
        match self {
            Self::States => "has two states, and this rule has more",
            Self::RuleFile => "cannot carry this rule's file",
            Self::Generation => {
                "does not keep the generation, and under B0 an odd one differs from an even one"
            }
            Self::Position => {
                "does not keep the cells' place, which matters on a bounded or a triangular grid"
            }
        }
    }
}

impl Error {
    /// What a [`PatternReader`](crate::PatternReader) could be told, if that may get the file read.
    pub fn choices(&self) -> &'static [Choice] {
        if let Self::Syntax { choices, .. } = self { choices } else { &[] }
    }

    /// Whether an engine that needs less memory might succeed.
    pub(crate) fn is_lack_of_memory(&self) -> bool {
        matches!(self, Self::MemoryCap | Self::OutOfMemory)
    }
}

fn advice(suggestion: Option<&str>) -> String {
    suggestion.map_or(String::new(), |name| format!("; the nearest is {name:?}"))
}

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// Why there is no room for more. Small, so that hot paths can return it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NoRoom {
    /// An allocation failed.
    System,
    /// An engine has reached its cap.
    Cap,
    /// A tree has as many distinct squares as it may.
    Squares,
}

impl From<std::collections::TryReserveError> for NoRoom {
    fn from(_: std::collections::TryReserveError) -> Self {
        Self::System
    }
}

impl From<NoRoom> for Error {
    #[cold]
    fn from(cause: NoRoom) -> Self {
        match cause {
            NoRoom::System => Self::OutOfMemory,
            NoRoom::Cap => Self::MemoryCap,
            NoRoom::Squares => Self::TooLarge(
                Limit::Cells,
                "the pattern has too many distinct squares of cells".to_owned(),
            ),
        }
    }
}

/// `vec![value; length]`, for a length that the input decides.
pub(crate) fn try_vec<T: Clone>(value: T, length: usize) -> Result<Vec<T>, NoRoom> {
    let mut items = Vec::new();
    items.try_reserve_exact(length)?;
    items.resize(length, value);
    Ok(items)
}

/// Enough of a user's text to recognise it in a message.
pub(crate) fn excerpt(text: &str) -> String {
    match text.char_indices().nth(120) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
