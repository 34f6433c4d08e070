//! Telling a file's format from its content, past any title or code fence.

use super::text::{Line, Lines, after};
use super::{Format, rle};
use crate::error::{Error, Result};
use crate::pattern::Notes;

/// More lines of prose than this before a pattern make the file something else.
const MAX_TITLE_LINES: usize = 50;

/// The format, the title as comments, and the lines from where the pattern starts.
pub(super) fn detect(text: &str) -> Result<(Format, Notes, Lines<'_>)> {
    let mut lines = Lines::new(text);
    // The pattern starts after the last line of prose, so that it has its own comments.
    let mut start = lines.clone();
    let mut title = Notes::default();
    let mut first_prose = None;
    let mut has_plaintext_comment = false;
    for _ in 0..=MAX_TITLE_LINES {
        let prose = loop {
            let Some(line) = lines.next() else { break None };
            has_plaintext_comment |= line.text.starts_with('!');
            match format_of(line, &lines)? {
                Some(format) => {
                    start.fenced = true;
                    return Ok((format, title, start));
                }
                None if is_comment(line) => {}
                None => break Some(line),
            }
        };
        let Some(prose) = prose else { break };
        first_prose.get_or_insert(prose);
        for line in start.by_ref().take_while(|line| line.text.as_ptr() != prose.text.as_ptr()) {
            match line.text.as_bytes().first() {
                Some(b'#') => title.add_tagged(line.text)?,
                Some(_) => title.add_labelled(&line.text[1..])?,
                None => {}
            }
        }
        if !prose.is_fence() && !prose.text.eq_ignore_ascii_case("[code]") {
            title.add_comment(prose.text)?;
        }
    }
    match first_prose {
        None if has_plaintext_comment => Ok((Format::Plaintext, title, start)),
        None => Err(Line::default().error(0, "there is no pattern here")),
        Some(line) => Err(line.error(
            0,
            "this is not a pattern in RLE, plaintext, Life 1.05, Life 1.06 or macrocell format",
        )),
    }
}

fn is_comment(line: Line<'_>) -> bool {
    line.text.is_empty() || line.text.starts_with(['#', '!'])
}

/// The format that this line shows the file to be in, if it does.
fn format_of(line: Line<'_>, following: &Lines<'_>) -> Result<Option<Format>> {
    let starts_with = |prefix| after(line.text, prefix).is_some();
    if starts_with("#MCell") {
        return Err(Error::Unsupported(
            "MCell (.mcl) files are not supported; Golly can save one as RLE".to_owned(),
        ));
    }
    if starts_with("@RULE") {
        return Err(Error::Unsupported(
            "this is a rule table, not a pattern; rule tables are not supported".to_owned(),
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
    if is_comment(line) {
        return Ok(None);
    }
    // A title can look like cells, but then a header follows it.
    let has_header = || {
        following
            .clone()
            .filter(|line| !is_comment(*line))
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
