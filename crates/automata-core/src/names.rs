//! Looking things up by a name that a person typed.

use crate::error::{Error, Result, excerpt};

/// The letters and digits of a name, in lower case: `Brian's Brain` and `brians-brain` agree.
pub(crate) fn folded(name: &str) -> String {
    name.chars().filter(|symbol| symbol.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// Finds `name` among `choices`, or fails and suggests the nearest.
pub(crate) fn look_up<T>(
    kind: &'static str,
    name: &str,
    choices: impl IntoIterator<Item = (&'static str, T)>,
) -> Result<T> {
    let name = excerpt(name);
    let wanted = folded(&name);
    let mut nearest = (usize::MAX, None);
    for (known, choice) in choices {
        let candidate = folded(known);
        let distance = match edit_distance(wanted.as_bytes(), candidate.as_bytes()) {
            0 => return Ok(choice),
            _ if wanted.len() > 2 && candidate.contains(&wanted) => 1,
            distance => distance,
        };
        nearest = nearest.min((distance, Some(known)));
    }
    Err(Error::UnknownName { kind, name, suggestion: nearest.1 })
}

fn edit_distance(from: &[u8], to: &[u8]) -> usize {
    let mut row: Vec<usize> = (0..=to.len()).collect();
    for letter in from {
        let mut diagonal = row[0];
        row[0] += 1;
        for (at, other) in to.iter().enumerate() {
            let replace = diagonal + usize::from(letter != other);
            diagonal = row[at + 1];
            row[at + 1] = replace.min(diagonal + 1).min(row[at] + 1);
        }
    }
    row[to.len()]
}
