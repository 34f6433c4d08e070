//! Enums that people choose from by name.

use gridlab_support::{folded, nearest};

/// A name that matches none of the choices. Its message lists them, and suggests the nearest.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown {kind} {name:?}; {}the choices are {}", self.hint(), list(self.choices.iter().copied()))]
pub struct UnknownName {
    kind: &'static str,
    name: String,
    choices: &'static [&'static str],
}

impl UnknownName {
    /// The choice that was probably meant.
    pub fn suggestion(&self) -> Option<&'static str> {
        let near = nearest(&self.name, self.choices.iter().copied())?;
        (near.distance <= near.name.len().div_ceil(3)).then_some(near.name)
    }

    fn hint(&self) -> String {
        self.suggestion().map(|name| format!("did you mean {name:?}? If not, ")).unwrap_or_default()
    }
}

/// The index of `name` among `choices`, whatever its letter case and punctuation.
pub(crate) fn find(
    kind: &'static str,
    name: &str,
    choices: &'static [&'static str],
) -> Result<usize, UnknownName> {
    let typed = folded(name);
    let index = choices.iter().position(|choice| folded(choice) == typed);
    index.ok_or_else(|| UnknownName { kind, name: name.to_owned(), choices })
}

pub(crate) fn list<'a>(names: impl Iterator<Item = &'a str>) -> String {
    names.collect::<Vec<_>>().join(", ")
}

/// Gives an enum `ALL`, `name`, `Display` and `FromStr`.
macro_rules! named {
    ($type:ident, $kind:literal, { $($variant:ident => $name:literal),+ $(,)? }) => {
        impl $type {
            /// Every choice, in the order of a menu.
            pub const ALL: &'static [Self] = &[$(Self::$variant),+];
        }

        named!(@names $type, $kind, { $($variant => $name),+ });
    };
    (@names $type:ident, $kind:literal, { $($variant:ident => $name:literal),+ $(,)? }) => {
        impl $type {
            /// The name that `Display` writes and `FromStr` reads.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name),+
                }
            }
        }

        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }

        impl std::str::FromStr for $type {
            type Err = $crate::UnknownName;

            fn from_str(name: &str) -> Result<Self, Self::Err> {
                $crate::names::find($kind, name, &[$($name),+]).map(|index| Self::ALL[index])
            }
        }
    };
}

pub(crate) use named;
