//! David Bell's dblife: a line a row, with counts, as in `3.2O`. It is never written.

use gridlab_support::Line;

use super::is_comment;
use super::plaintext::{read_notes, with_live_cells};
use super::rules::Rules;
use crate::error::{Error, Result};
use crate::pattern::tree::Builder;
use crate::pattern::{Notes, Pattern};

/// Such as `2k3h@!`, which moves the editor's cursor to where the rows begin.
pub(super) fn is_command(line: &str) -> bool {
    let is_move = |symbol: char| symbol.is_ascii_digit() || "hjkl".contains(symbol);
    line.trim_end_matches('!').strip_suffix('@').is_some_and(|moves| {
        moves.chars().all(is_move) && (line.ends_with('!') || moves.contains(char::is_alphabetic))
    })
}

pub(super) fn is_row(line: &str) -> bool {
    line.ends_with(['.', 'O', 'o', '*'])
        && line.bytes().all(|symbol| symbol.is_ascii_digit() || b".Oo*".contains(&symbol))
}

pub(super) fn read<'a>(
    lines: impl Iterator<Item = Line<'a>> + Clone,
    rules: &Rules<'_>,
    notes: &mut Notes,
) -> Result<Pattern> {
    let comments = lines.clone().filter(|line| is_comment(line) && !line.text.is_empty());
    let rule = read_notes(comments, rules, notes)?;
    let mut cells = Builder::limited(1);
    let rows = lines.skip_while(|line| is_comment(line));
    let (mut width, mut height) = (0, 0);
    // As in Golly, a command moves nothing and counts as a row.
    for (y, line) in (0..).zip(rows.filter(|line| !is_comment(line) || line.text.is_empty())) {
        if is_command(line.text) && width > 0 {
            return Err(line
                .fault(0, "this command moves the rows below it, which is not supported")
                .into());
        } else if is_command(line.text) || line.text.is_empty() {
            continue;
        }
        let (mut x, mut count) = (0_i64, 0_u64);
        for (at, symbol) in line.text.bytes().enumerate() {
            if symbol.is_ascii_digit() {
                let more =
                    count.checked_mul(10).and_then(|it| it.checked_add((symbol - b'0').into()));
                count = more.ok_or(Error::Overflow)?;
                continue;
            }
            let length = std::mem::take(&mut count).max(1);
            match symbol {
                b'.' => {}
                b'O' | b'o' | b'*' => cells.set_run(x, y, length, 1)?,
                _ => {
                    return Err(line
                        .unexpected(at, "a count, a dead cell (.) or a live one (O)")
                        .into());
                }
            }
            x = x.checked_add_unsigned(length).ok_or(Error::Overflow)?;
        }
        if count > 0 {
            return Err(line
                .fault(line.text.len(), "the row is cut short: cells should follow")
                .into());
        }
        (width, height) = (width.max(x), y + 1);
    }
    with_live_cells(cells.finish()?, rule)?.with_frame((width as u64, height as u64))
}
