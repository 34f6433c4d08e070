//! David Bell's dblife: a line a row, with counts, as in `3.2O`. It is never written.

use gridlab_support::Line;

use super::is_comment;
use super::pen::Pen;
use super::plaintext::{read_notes, with_live_cells};
use super::rules::Rules;
use crate::error::Result;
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
    let (mut pen, mut width, mut height) = (Pen::new(2, (0, 0)), 0, 0);
    for line in
        lines.skip_while(is_comment).filter(|line| !is_comment(line) || line.text.is_empty())
    {
        // As in Golly, a command moves nothing and counts as a row.
        if is_command(line.text) || line.text.is_empty() {
            let cause = "this command moves the rows below it, which is not supported";
            line.require(line.text.is_empty() || width == 0, 0, cause)?;
            pen.next_row()?;
        } else {
            (width, height) = (pen.paint_row(&line)?.max(width), pen.y);
        }
    }
    with_live_cells(pen.cells.finish()?, rule)?.with_frame((width as u64, height as u64))
}
