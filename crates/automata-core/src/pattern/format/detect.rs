//! Telling a file's format from its content, past any title or code fence.

use super::text::{Line, Lines, after};
use super::{Format, rle};
use crate::error::{Error, Result};
use crate::pattern::Notes;

/// More lines of prose than this before a pattern make the file something else.
const MAX_TITLE_LINES: usize = 50;

pub(super) enum Detected {
    Format(Format),
    MCell,
}

/// The format, any title as comments, and the other lines.
pub(super) fn detect(text: &str) -> Result<(Detected, Notes, Lines<'_>)> {
    let mut lines = Lines::new(text);
    let mut prose = Vec::new();
    let mut has_plaintext_comment = false;
    while let Some(line) = lines.next().filter(|_| prose.len() <= MAX_TITLE_LINES) {
        has_plaintext_comment |= line.text.starts_with('!');
        let is_mcell = after(line.text, "#MCell").map(|_| Detected::MCell);
        if let Some(format) = is_mcell.or(format_of(line, &lines)?.map(Detected::Format)) {
            return Ok((format, title(&prose, line)?, Lines::new(text).with_title_before(line)));
        }
        if !line.is_comment() {
            prose.push(line);
        }
    }
    match prose.first() {
        None if has_plaintext_comment => {
            Ok((Detected::Format(Format::Plaintext), Notes::default(), Lines::new(text)))
        }
        None => Err(Line::default().error(0, "there is no pattern here")),
        Some(line) => Err(line.error(
            0,
            "this is not a pattern in RLE, plaintext, Life 1.05, Life 1.06, macrocell or MCell format",
        )),
    }
}

/// Keeps the prose as comments, unless it may be a damaged part of the pattern.
fn title(prose: &[Line<'_>], first_of_pattern: Line<'_>) -> Result<Notes> {
    let mut notes = Notes::default();
    for line in prose.iter().filter(|line| !line.is_fence()) {
        if let Some(at) = line.text.find(|symbol: char| symbol.is_control() && symbol != '\t') {
            return Err(line.unexpected(at, "text without control characters"));
        }
        let start: String =
            line.text.chars().filter(|symbol| !symbol.is_whitespace()).take(200).collect();
        if start.to_lowercase().contains("rule=") && !rle::is_header(first_of_pattern.text) {
            return Err(
                line.error(0, "this looks like an RLE header, which must start with \"x =\"")
            );
        }
        notes.add_comment(line.text)?;
    }
    Ok(notes)
}

/// The format that this line shows the file to be in, if it does.
fn format_of(line: Line<'_>, following: &Lines<'_>) -> Result<Option<Format>> {
    let starts_with = |prefix| after(line.text, prefix).is_some();
    if starts_with("@RULE") {
        return Err(Error::Unsupported(
            "this is a rule file, not a pattern; keep it beside the patterns that need it"
                .to_owned(),
        ));
    }
    if starts_with("[M2]") {
        return Ok(Some(Format::Macrocell));
    }
    if starts_with("#Life 1.0") {
        return Ok(Some(Format::Life105));
    }
    if rle::is_header(line.text) {
        return Ok(Some(Format::Rle));
    }
    // Life 1.05 that has lost its first line. RLE has `#P` and `#R` too, but other cells.
    if starts_with("#P ") || starts_with("#R ") {
        let cells = following.clone().take(MAX_TITLE_LINES).find(|line| !line.is_comment());
        let is_row = |cells: Line<'_>| cells.text.bytes().all(|symbol| b".*".contains(&symbol));
        return Ok(cells.is_some_and(is_row).then_some(Format::Life105));
    }
    if line.is_comment() {
        return Ok(None);
    }
    // A title can look like cells, but then a header follows it.
    let has_header = || {
        following
            .clone()
            .filter(|line| !line.is_comment())
            .take(MAX_TITLE_LINES)
            .any(|line| rle::is_header(line.text))
    };
    Ok(format_of_cells(line.text).filter(|_| !has_header()))
}

/// A line that is mostly cells counts too, so that its fault is reported and not skipped.
fn format_of_cells(text: &str) -> Option<Format> {
    let sample = || text.chars().filter(|symbol| !symbol.is_whitespace()).take(200);
    let is_mostly = |symbols: &str| {
        3 * sample().filter(|&symbol| symbols.contains(symbol)).count() >= 2 * sample().count()
    };
    let mut words = text.split_whitespace();
    if words.by_ref().take(2).filter(|word| word.parse::<i128>().is_ok()).count() == 2
        && words.next().is_none()
    {
        Some(Format::Life106)
    } else if is_mostly("0123456789boxyBOA.$!")
        && (text.contains(['$', '!'])
            || (text.contains('o')
                && text.contains(|symbol: char| symbol == 'b' || symbol.is_ascii_digit())))
    {
        Some(Format::Rle)
    } else {
        is_mostly(".*Oo").then_some(Format::Plaintext)
    }
}
