//! Telling a file's format from its content, past any title or code fence.

use gridlab_support::is_bare;

use super::alphabet::Named;
use super::headless::{Sample, is_cells};
use super::page::is_drawn_in_hashes;
use super::text::{Line, Lines, after};
use super::{rle_header, title};
use crate::error::{Error, Result};
use crate::pattern::Notes;

/// More lines of prose than this before a pattern make the file something else.
const MAX_TITLE_LINES: usize = 50;
const HEADERS: [(&str, Detected); 3] =
    [("[M2]", Detected::Macrocell), ("#Life 1.0", Detected::Life1), ("#MCell", Detected::MCell)];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Detected {
    Rle,
    Macrocell,
    MCell,
    /// Life 1.05 or 1.06, by its `#` lines.
    Life1,
    /// A line for each cell, and no header.
    Coordinates,
    DbLife,
    Picture,
}

/// The format, any title as comments, and the other lines.
pub(super) fn detect<'a>(all: Lines<'a>, named: &Named) -> Result<(Detected, Notes, Lines<'a>)> {
    let (mut lines, mut prose) = (all.clone(), Vec::new());
    let (mut has_plaintext_comment, mut first_in_hashes) = (false, None);
    let found = loop {
        let Some(line) = lines.next().filter(|_| prose.len() <= MAX_TITLE_LINES) else {
            break first_in_hashes.map(|line| (Detected::Picture, line));
        };
        has_plaintext_comment |= line.text.starts_with('!');
        if let Some(format) = announced_by(line, &lines)? {
            break Some((format, line));
        } else if line.is_comment() || is_bare(line.text) {
            let is_row =
                is_drawn_in_hashes(line.text) || line.text.starts_with('#') && !named.is_empty();
            first_in_hashes = first_in_hashes.or(is_row.then_some(line));
        } else if line.is_fence() || !is_cells(line.text, named) || has_header(&lines) {
            prose.push(line);
        } else {
            let sample = Sample::new(line, lines);
            let (format, titles, first) = sample.format(has_plaintext_comment, named);
            prose.extend(titles);
            break Some((format, first));
        }
    };
    match (found, prose.first()) {
        (Some((format, first)), _) => {
            prose.retain(|line| line.number < first.number && !line.is_fence());
            Ok((format, title::read(&prose, first, format)?, all.with_title_before(first)))
        }
        (None, None) if has_plaintext_comment => Ok((Detected::Picture, Notes::default(), all)),
        (None, None) => Err(Line::default().error(0, "there is no pattern here")),
        (None, Some(line)) => Err(line.error(0, not_a_pattern(line.text))),
    }
}

fn not_a_pattern(first_line: &str) -> String {
    let kind = gridlab_support::kind_of_text(first_line);
    format!(
        "this is not a pattern: it looks like {kind}. Those that are read are RLE, plaintext, \
         Life 1.05 and 1.06, macrocell, MCell, dblife, an apgcode, a list of coordinates, and a \
         picture or a matrix in two symbols"
    )
}

/// The format that this line is the header of, if it is one.
fn announced_by(line: Line<'_>, following: &Lines<'_>) -> Result<Option<Detected>> {
    let starts_with = |prefix| after(line.text, prefix).is_some();
    if starts_with("@RULE") {
        return Err(Error::Unsupported(
            "this is a rule file, not a pattern; keep it beside the patterns that need it"
                .to_owned(),
        ));
    }
    if let Some((_, format)) = HEADERS.into_iter().find(|(header, _)| starts_with(header)) {
        return Ok(Some(format));
    }
    // Life 1.05 that has lost its first line. RLE has `#P` and `#R` too, but other cells.
    if starts_with("#P ") || starts_with("#R") && (starts_with("#R ") || line.text.contains('/')) {
        let cells = following.clone().take(MAX_TITLE_LINES).find(|line| !line.is_comment());
        let is_row = |cells: Line<'_>| cells.text.bytes().all(|symbol| b".*".contains(&symbol));
        return Ok(cells.is_some_and(is_row).then_some(Detected::Life1));
    }
    Ok(rle_header::is_header(line.text).then_some(Detected::Rle))
}

/// A title can look like cells, but then a header follows it.
fn has_header(following: &Lines<'_>) -> bool {
    let mut lines =
        following.clone().filter(|line| !line.text.is_empty()).take(4 * MAX_TITLE_LINES);
    let is_header =
        |line: &Line<'_>| HEADERS.iter().any(|(header, _)| after(line.text, header).is_some());
    let mut plain = following.clone().filter(|line| !line.is_comment()).take(MAX_TITLE_LINES);
    lines.any(|line| is_header(&line)) || plain.any(|line| rle_header::is_header(line.text))
}
