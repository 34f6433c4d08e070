//! What can go wrong.

use crate::Symmetry;

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a search gave no answer.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The rule is not one that can be searched.
    #[error("cannot search {rule}: {reason}")]
    Rule {
        /// The rule's name.
        rule: String,
        /// What is wrong with it.
        reason: &'static str,
    },
    /// A size, a period or a number of generations is zero, or past its limit.
    #[error("{what} must be from 1 to {limit}")]
    OutOfRange {
        /// The number at fault.
        what: &'static str,
        /// The most that it may be.
        limit: usize,
    },
    /// A search for an ancestor has more cells, over all generations, than it can hold.
    #[error(
        "there are {cells} cells to work out, and the limit is {limit}; take a smaller pattern or \
         margin, or fewer generations"
    )]
    TooManyCells {
        /// How many there are.
        cells: usize,
        /// The most that there may be under this rule.
        limit: usize,
    },
    /// The box, the shift or the rule lacks the symmetry.
    #[error("the symmetry {symmetry} {reason}")]
    Asymmetric {
        /// The symmetry that was asked for.
        symmetry: Symmetry,
        /// What it needs.
        reason: &'static str,
    },
    /// No symmetry has this name.
    #[error("there is no symmetry {0:?}; there are {names}", names = Symmetry::names())]
    UnknownSymmetry(String),
    /// A fixed cell lies outside the box or the period.
    #[error("the fixed cell ({x}, {y}) of generation {generation} is outside the search")]
    CellOutside {
        /// Its column.
        x: usize,
        /// Its row.
        y: usize,
        /// Its generation.
        generation: usize,
    },
    /// A saved search is damaged, or belongs to another search or a later release.
    #[error("{0}")]
    Saved(String),
    /// The watcher stopped the search. That says nothing of whether there is a solution.
    #[error("the search was stopped")]
    Cancelled,
    /// The ordinary engine disagrees with the search, which is a bug in this crate.
    #[error("a result failed its check, which is a bug: {0}")]
    FailedCheck(String),
    /// The ordinary engine could not hold or run a result.
    #[error(transparent)]
    Engine(#[from] automata_core::Error),
    /// A saved search could not be read or written.
    #[error(transparent)]
    Io(#[from] std::io::Error),
}

pub(crate) fn check_range(what: &'static str, value: usize, limit: usize) -> Result<()> {
    if (1..=limit).contains(&value) { Ok(()) } else { Err(Error::OutOfRange { what, limit }) }
}
