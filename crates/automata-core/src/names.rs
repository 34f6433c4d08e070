//! Looking things up by a name that a person typed.

pub(crate) use gridlab_support::folded;
use gridlab_support::nearest;

use crate::error::{Error, Result, excerpt};

/// Finds `name` among `choices`, or fails and suggests the nearest.
pub(crate) fn look_up<T>(
    kind: &'static str,
    name: &str,
    choices: impl IntoIterator<Item = (&'static str, T)>,
) -> Result<T> {
    let name = excerpt(name);
    let wanted = folded(&name);
    let mut others = Vec::new();
    for (known, choice) in choices {
        if folded(known) == wanted {
            return Ok(choice);
        }
        others.push(known);
    }
    let suggestion = nearest(&name, others).map(|near| near.name);
    Err(Error::UnknownName { kind, name, suggestion })
}
