//! The one error type of the crate.

use std::io;

use crate::Choice;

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
    /// The parts are each fine, but do not go together: an engine and a rule, say.
    #[error("{0}")]
    Unsupported(String),
    /// The input is past one of the documented limits.
    #[error("{0}")]
    TooLarge(String),
    /// The work needs more memory than the cap allows, or than the system gives.
    #[error("out of memory: the pattern needs more than the memory cap or the system allows")]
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

impl Error {
    /// What a [`PatternReader`](crate::PatternReader) could be told, if that may get the file read.
    pub fn choices(&self) -> &'static [Choice] {
        if let Self::Syntax { choices, .. } = self { choices } else { &[] }
    }
}

fn advice(suggestion: Option<&str>) -> String {
    suggestion.map_or(String::new(), |name| format!("; the nearest is {name:?}"))
}

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// An allocation failed or would pass the cap. Small, so that hot paths can return it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct NoRoom;

impl From<std::collections::TryReserveError> for NoRoom {
    fn from(_: std::collections::TryReserveError) -> Self {
        Self
    }
}

impl From<NoRoom> for Error {
    fn from(_: NoRoom) -> Self {
        Self::OutOfMemory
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
