//! A program's list of rows, in JSON or in source code, however it is broken into lines.

use crate::{Fault, Line, Lines, Remedy, count_of};

const OPENING: [char; 3] = ['[', '{', '('];
const CLOSING: [char; 3] = [']', '}', ')'];
const QUOTES: [char; 2] = ['"', '\''];

/// The same text with each row of its list on a line of its own, if it has such a list.
///
/// # Errors
///
/// If it has more than one.
pub fn unfolded(lines: &Lines<'_>) -> Result<Option<String>, Fault> {
    let text = lines.rest();
    let Some(List { before, rows, after }) = List::first_in(text) else { return Ok(None) };
    // Beside a drawing, a list is only a remark, such as the route that a program found.
    let is_drawn = |line: &Line<'_>| {
        line.text.len() > 3
            && !line.text.contains(|it: char| it.is_alphabetic() || OPENING.contains(&it))
    };
    if [before, after].iter().any(|text| Lines::new(text).filter(is_drawn).nth(2).is_some()) {
        return Ok(None);
    }
    if let Some(second) = List::first_in(after) {
        let number = lines.read_so_far()
            + 1
            + count_of(b'\n', &text[..text.len() - after.len()])
            + count_of(b'\n', second.before);
        let cause = "a second list of rows begins here, and a file holds one";
        return Err(Line { number, ..Line::default() }.doubt(Remedy::SkippedLines, cause));
    }
    // The list's own name goes. The other keys of a JSON object stay, as titles.
    let before = before.trim_end_matches(|it| !matches!(it, '\n' | '\r' | ','));
    let titles = |text: &str| {
        text.replace("\":", ":").replace(", \"", "\n").replace(",\"", "\n").replace(['"', '{'], "")
    };
    Ok(Some(format!(
        "{}{}{rows}{}",
        titles(before),
        if before.ends_with(',') { "\n" } else { "" },
        titles(after.trim_start_matches([')', ';']))
    )))
}

struct List<'a> {
    before: &'a str,
    /// A line each.
    rows: String,
    after: &'a str,
}

impl<'a> List<'a> {
    fn first_in(text: &'a str) -> Option<Self> {
        let starts = memchr::memchr2_iter(b'[', b'{', text.as_bytes());
        // A list begins among the first brackets, and not in a comment.
        starts.take(super::SAMPLE).find_map(|start| {
            let line = text[..start].rsplit(['\n', '\r']).next()?.trim_start();
            Self::at(text, start).filter(|_| !line.starts_with(['#', '!', '/']))
        })
    }

    /// `None` unless the bracket at `start` holds nothing but strings, or lists without lists in them.
    fn at(text: &'a str, start: usize) -> Option<Self> {
        let (mut rest, mut rows) = (&text[start + 1..], String::new());
        loop {
            rest = rest.trim_start_matches(|it: char| it == ',' || it.is_whitespace());
            let (first, inside) = rest.split_at_checked(1)?;
            let length = if first.starts_with(CLOSING) {
                return (!rows.is_empty()).then_some(Self {
                    before: &text[..start],
                    rows,
                    after: inside,
                });
            } else if first.starts_with(QUOTES) {
                // Strings of one symbol are the cells of a row.
                inside.find(first).filter(|&length| inside[..length].chars().nth(1).is_some())?
            } else {
                let end = inside.find(|it| OPENING.contains(&it) || CLOSING.contains(&it))?;
                (first.starts_with(OPENING) && inside[end..].starts_with(CLOSING)).then_some(end)?
            };
            let (row, after) = rest.split_at(length + 2);
            rows.extend(row.split(['\n', '\r']).flat_map(|part| [part.trim(), " "]).chain(["\n"]));
            rest = after;
        }
    }
}
