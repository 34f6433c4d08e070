//! Telling a file's format from its content, past any title or code fence.

use gridlab_support::{Fault, Line, Lines, Remedy, is_blank, is_fence};

use super::rle_header::is_header;
use super::{after, dblife, is_comment};
use crate::error::{Error, Result};
use crate::pattern::apgcode::looks_like_code;

/// More lines of prose than this before a pattern make the file something else.
const MAX_TITLE_LINES: usize = 50;

/// A format with a syntax of its own. Anything else is read as rows.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Syntax {
    Rle,
    Macrocell,
    MCell,
    /// Life 1.05 or 1.06, by its `#` lines.
    Life1,
    DbLife,
    Apgcode,
}

/// The format that a line announces, or that only such a line has.
pub(super) fn announced_by(line: &str) -> Option<Syntax> {
    match line.as_bytes().first()? {
        b'[' => after(line, "[M2]").map(|_| Syntax::Macrocell),
        b'#' if after(line, "#MCell").is_some() => Some(Syntax::MCell),
        b'#' => after(line, "#Life 1.0").map(|_| Syntax::Life1),
        b'x' | b'X' if is_header(line) => Some(Syntax::Rle),
        b'x' | b'X' | b'y' | b'z' | b'o' | b'P' => looks_like_code(line).then_some(Syntax::Apgcode),
        _ => None,
    }
}

/// The format, and the line on which it begins. A header counts for more than the look of a line.
pub(super) fn detect(
    lines: Lines<'_>,
    are_cells_named: bool,
) -> Result<Option<(Syntax, Line<'_>)>> {
    let mut plain = Vec::new();
    let mut following = lines;
    while let Some(line) = following.next().filter(|_| plain.len() <= MAX_TITLE_LINES) {
        if let Some(syntax) = announced_by(line.text) {
            return Ok(Some((syntax, line)));
        } else if after(line.text, "@RULE").is_some() {
            let cause =
                "this is a rule file, not a pattern; keep it beside the patterns that need it";
            return Err(Error::Unsupported(cause.to_owned()));
        } else if plain.is_empty() && is_life_1_05(line, following.clone()) {
            return Ok(Some((Syntax::Life1, line)));
        } else if !is_comment(&line) {
            plain.push(line);
            // What follows the end of RLE is a remark, whatever it looks like.
            if line.text.contains('!') && is_runs(line.text) {
                break;
            }
        }
    }
    Ok(without_header(&plain).filter(|_| !are_cells_named))
}

/// RLE or dblife that has no header, known by its first lines after any title.
fn without_header<'a>(lines: &[Line<'a>]) -> Option<(Syntax, Line<'a>)> {
    let is_of_words = |symbol: char| symbol.is_alphabetic() && !"boxyzBOAhjkl".contains(symbol);
    let is_title = |text| is_fence(text) || str::contains(text, is_of_words) && !is_runs(text);
    let cells = lines.iter().skip_while(|it| is_title(it.text)).take_while(|it| !is_fence(it.text));
    let has = |symbols: &str| cells.clone().any(|it| it.text.contains(|own| symbols.contains(own)));
    let (first, has_counts) = (*cells.clone().next()?, has("23456789"));

    let fits_dblife =
        cells.clone().all(|it| dblife::is_row(it.text) || dblife::is_command(it.text));
    if fits_dblife && (has("@") || has_counts && has("Oo*") && has(".O")) {
        return Some((Syntax::DbLife, first));
    }
    // Rows in `b` and `o`, or in `.` and `$`, are a picture, so it takes more than those.
    let is_closed = has("!") && has("oOA$xy");
    let has_runs = has("o") && (has("$") || has_counts && (has("b") || cells.clone().count() == 1));
    let fits_rle = is_runs(first.text) || first.text.chars().all(is_of_runs);
    (fits_rle && (is_closed || has_runs)).then_some((Syntax::Rle, first))
}

/// Life 1.05 that has lost its first line. RLE has `#P` and `#R` too, but other cells.
fn is_life_1_05<'a>(line: Line<'_>, following: impl Iterator<Item = Line<'a>>) -> bool {
    let starts_with = |prefix| after(line.text, prefix).is_some();
    (starts_with("#P ") || starts_with("#R ") || starts_with("#R") && line.text.contains('/'))
        && (following.take(MAX_TITLE_LINES).find(|line| !is_comment(line)))
            .is_some_and(|cells| cells.text.bytes().all(|symbol| b".*".contains(&symbol)))
}

fn is_of_runs(symbol: char) -> bool {
    symbol.is_ascii_digit() || "boxyzBOA.$".contains(symbol) || is_blank(symbol)
}

/// Whether a line is RLE without a header: runs with a `$` among them or a `!` after them. One with
/// a slip in it counts too, so that the slip is reported and the line is not taken for a title.
pub(super) fn is_runs(line: &str) -> bool {
    let (runs, is_closed) = line.split_once('!').map_or((line, false), |(runs, _)| (runs, true));
    let slips = || runs.chars().filter(|&symbol| !is_of_runs(symbol)).take(3).count();
    let has_count = || runs.starts_with(is_of_runs) && runs.contains(char::is_numeric);
    runs.contains("o$") && !runs.contains(' ')
        || (is_closed || runs.contains('$'))
            && runs.contains(['o', 'O', 'A'])
            && (slips() == 0 || slips() <= 2 && has_count() && !runs.contains(' '))
}

/// Whether a line that is no header of RLE gives a rule as one does.
pub(super) fn is_like_header(line: &str) -> bool {
    let start: String = line.chars().filter(|&it| !is_blank(it)).take(200).collect();
    start.to_lowercase().contains("rule=")
}

/// Checks that a line before a pattern's header is only a title.
pub(super) fn check_title(line: &Line<'_>, first: &Line<'_>) -> Result<(), Fault> {
    line.require_plain()?;
    let is_title = !is_like_header(line.text) || is_header(first.text);
    line.require(is_title, 0, "this looks like an RLE header, which must start with \"x =\"")?;
    let cause = "this is a MovingAI map, and not a pattern";
    match line.text.eq_ignore_ascii_case("type octile") {
        true => Err(line.doubt(Remedy::SkippedLines, cause)),
        false => Ok(()),
    }
}
