//! What all saved searches share: a signature, a line that says which search it is, and an end.

use std::io::{BufWriter, ErrorKind, Read, Write};

use gridlab_support::{TextError, read_text};

use crate::error::{Error, Result};

const SIGNATURE: &str = "gridlab-search";
/// Enough of a description to tell which search it is.
const QUOTED_CHARACTERS: usize = 120;

/// Writes the lines that `fill` gives, between the first two and the last.
pub(crate) fn write(
    file: &mut dyn Write,
    version: u32,
    description: &str,
    fill: &dyn Fn(&mut dyn Write) -> Result<()>,
) -> Result<()> {
    let mut file = BufWriter::new(file);
    writeln!(file, "{SIGNATURE} {version}\nfor {description}")?;
    fill(&mut file)?;
    writeln!(file, "end")?;
    Ok(file.flush()?)
}

/// Gives `take` the first word and the rest of each of those lines. It gives `None` for a damaged one.
pub(crate) fn read(
    file: &mut dyn Read,
    latest_version: u32,
    description: &str,
    take: &mut dyn FnMut(&str, &str) -> Option<()>,
) -> Result<()> {
    let text = read_text(file, usize::MAX).map_err(|error| match error {
        TextError::Io(error) => error,
        TextError::TooLong | TextError::OutOfMemory => ErrorKind::OutOfMemory.into(),
    })?;
    let refusal = |message: String| Err(Error::Saved(message));
    let lines = (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty());
    let mut lines = lines.map(|(at, line)| (at, line.split_once(' ').unwrap_or((line, ""))));
    let Some((_, (SIGNATURE, version))) = lines.next() else {
        return refusal("this is not a saved search".to_owned());
    };
    // Each kind of search has versions of its own, so the kind is checked first.
    let is_known = version.parse().is_ok_and(|it| (1..=latest_version).contains(&it));
    match lines.next() {
        Some((_, ("for", search))) if search != description => {
            let search: String = search.chars().take(QUOTED_CHARACTERS).collect();
            return refusal(format!("this is another search, for {search:?}"));
        }
        _ if !is_known => {
            return refusal(format!("a search of version {version:?} needs a later release"));
        }
        Some((_, ("for", _))) => {}
        _ => return refusal("the saved search does not say what it is for".to_owned()),
    }
    let mut lines: Vec<_> = lines.collect();
    if lines.pop().is_none_or(|(_, last)| last != ("end", "")) {
        return refusal("the saved search is cut short".to_owned());
    }
    match lines.into_iter().find(|(_, (kind, rest))| take(kind, rest).is_none()) {
        Some((at, _)) => refusal(format!("line {at} of the saved search is damaged")),
        None => Ok(()),
    }
}
