//! Enums that people choose from by name.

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
        let typed = essence(&self.name);
        let distances = self.choices.iter().map(|&choice| {
            let letters = essence(choice);
            let is_part = typed.len() >= 3
                && (letters.windows(typed.len()).any(|part| part == typed)
                    || typed.windows(letters.len()).any(|part| part == letters));
            (if is_part { 1 } else { edit_distance(&typed, &letters) }, choice)
        });
        let (distance, nearest) = distances.min_by_key(|&(distance, _)| distance)?;
        (distance <= nearest.len().div_ceil(3)).then_some(nearest)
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
    let typed = essence(name);
    let index = choices.iter().position(|choice| essence(choice) == typed);
    index.ok_or_else(|| UnknownName { kind, name: name.to_owned(), choices })
}

pub(crate) fn list<'a>(names: impl Iterator<Item = &'a str>) -> String {
    names.collect::<Vec<_>>().join(", ")
}

fn essence(name: &str) -> Vec<char> {
    let spelt_out = name.to_lowercase().replace('é', "e").replace('*', "star");
    spelt_out.chars().filter(|letter| letter.is_alphanumeric()).collect()
}

fn edit_distance(from: &[char], to: &[char]) -> usize {
    let mut row: Vec<usize> = (0..=to.len()).collect();
    for old in from {
        let mut diagonal = row[0];
        row[0] += 1;
        for (index, new) in to.iter().enumerate() {
            let replaced = diagonal + usize::from(old != new);
            diagonal = row[index + 1];
            row[index + 1] = replaced.min(diagonal + 1).min(row[index] + 1);
        }
    }
    row[to.len()]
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
