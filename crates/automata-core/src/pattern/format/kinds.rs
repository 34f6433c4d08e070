//! The formats that are written, and their names.

use std::fmt;
use std::path::Path;
use std::str::FromStr;

use crate::error::{Error, Result};
use crate::names::look_up;

/// A pattern file format.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Run-length encoding, `.rle`: the usual one. It keeps everything.
    #[default]
    Rle,
    /// A picture in `.` and `O`, `.cells`. It has two states, and no position or generation.
    Plaintext,
    /// Life 1.05, `.lif`: blocks of `.` and `*`. It has two states, and no generation.
    Life105,
    /// Life 1.06, `.life`: a line for each live cell. It has two states, and no generation.
    Life106,
    /// Golly's macrocell, `.mc`: a tree, for huge patterns. It keeps everything.
    Macrocell,
}

impl Format {
    /// Every choice, in the order of a menu.
    pub const ALL: &'static [Self] =
        &[Self::Rle, Self::Plaintext, Self::Life105, Self::Life106, Self::Macrocell];

    /// The name that `Display` writes and `FromStr` reads.
    pub const fn name(self) -> &'static str {
        self.name_and_extension().0
    }

    /// The usual extension of a file, without its dot.
    pub const fn extension(self) -> &'static str {
        self.name_and_extension().1
    }

    const fn name_and_extension(self) -> (&'static str, &'static str) {
        match self {
            Self::Rle => ("rle", "rle"),
            Self::Plaintext => ("plaintext", "cells"),
            Self::Life105 => ("life-1.05", "lif"),
            Self::Life106 => ("life-1.06", "life"),
            Self::Macrocell => ("macrocell", "mc"),
        }
    }

    /// The format that a file's extension stands for, looking past a `.gz`.
    pub fn from_path(path: impl AsRef<Path>) -> Option<Self> {
        let name = path.as_ref().file_name()?.to_string_lossy().to_lowercase();
        let (_, extension) = name.strip_suffix(".gz").unwrap_or(&name).rsplit_once('.')?;
        Self::ALL.iter().copied().find(|format| format.extension() == extension)
    }
}

/// From a name as [`Display`](fmt::Display) gives it, or from an extension.
impl FromStr for Format {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let spellings = |&format: &Self| [(format.name(), format), (format.extension(), format)];
        look_up("format", name, Self::ALL.iter().flat_map(spellings))
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
