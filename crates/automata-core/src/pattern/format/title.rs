//! Keeping the prose before a pattern, unless it may be a damaged part of the pattern.

use gridlab_support::{has_syllable, may_hold_a_row, numbers, whole_number};

use super::detect::Detected;
use super::rle_header::is_header;
use super::text::Line;
use crate::error::Result;
use crate::pattern::Notes;

/// `first` is the first line of the pattern.
pub(super) fn read(prose: &[Line<'_>], first: Line<'_>, format: Detected) -> Result<Notes> {
    let mut notes = Notes::default();
    for line in prose {
        if let Some(at) = line.text.find(|symbol: char| symbol.is_control() && symbol != '\t') {
            return Err(line.unexpected(at, "text without control characters"));
        } else if let Some(cause) = doubt(line.text, first.text, format) {
            return Err(line.error(0, cause));
        }
        notes.add_comment(line.text)?;
    }
    Ok(notes)
}

fn doubt(title: &str, first: &str, format: Detected) -> Option<&'static str> {
    const MAY_BE_CELLS: &str = "this may be a title (--skip-lines passes over it), or hold cells \
                                (mend it, or name their symbols with --live)";
    let start: String = title.chars().filter(|symbol| !symbol.is_whitespace()).take(200).collect();
    let start = start.to_lowercase();
    Some(match format {
        _ if start.contains("rule=") && !is_header(first) => {
            "this looks like an RLE header, which must start with \"x =\""
        }
        Detected::Picture if start == "typeoctile" => "this is a MovingAI map, and not a pattern",
        Detected::Picture if may_hold_a_row(title, first) || is_like_row(title, first) => {
            MAY_BE_CELLS
        }
        Detected::Coordinates if may_hold_a_pair(title, first) => MAY_BE_CELLS,
        _ => return None,
    })
}

/// Whether a title has no words, and has the row's length and some of its symbols.
fn is_like_row(title: &str, row: &str) -> bool {
    title.len() == row.len()
        && !has_syllable(title)
        && title.chars().take(200).any(|symbol| !" \t,;".contains(symbol) && row.contains(symbol))
}

/// Whether a title may be coordinates with a slip in them, or end in some.
fn may_hold_a_pair(title: &str, first_pair: &str) -> bool {
    let end = title.split_once(['=', ':']).map_or("", |(_, end)| end);
    let fields: Vec<_> = match first_pair.chars().find(|&symbol| ",;\t".contains(symbol)) {
        Some(separator) => title.split(separator).take(3).map(str::trim).collect(),
        // `Gen 0` is a title.
        None => title.split_whitespace().take(3).filter(|word| !has_syllable(word)).collect(),
    };
    end.contains(['(', '[']) && numbers(end).is_some()
        || fields.len() == 2 && fields.iter().any(|field| whole_number(field).is_some())
}
