//! A picture in `.` and `O`, with comments after `!`.

use std::io::Write;

use super::rules::Rules;
use super::runs::for_each_run;
use super::text::{Line, Lines, after};
use super::{Format, MAX_FILE_BYTES, MAX_LINES, Out, too_large};
use crate::error::{Error, Result};
use crate::life::RuleSpec;
use crate::pattern::tree::{Builder, Tree};
use crate::pattern::{Notes, Pattern};

/// The rule, the name and the author.
const LABELLED_LINES: usize = 3;

pub(super) fn read(lines: Lines<'_>, rules: &Rules<'_>, notes: &mut Notes) -> Result<Pattern> {
    let mut cells = Builder::limited(1);
    let mut rule = RuleSpec::default();
    let (mut width, mut height, mut blank_rows) = (0, 0, 0);
    for line in lines {
        if let Some(comment) = line.text.strip_prefix('!') {
            match rule_in(comment) {
                Some(text) => rule = rules.parse(text)?.spec,
                None => notes.add_labelled(comment)?,
            }
        } else if line.text.starts_with('#') && !is_drawn_in_hashes(line.text, height > 0) {
            notes.add_tagged(line.text)?;
        } else if line.text.is_empty() {
            // Only those between two rows are rows themselves.
            blank_rows += i64::from(height > 0);
        } else {
            height += std::mem::take(&mut blank_rows);
            read_row(line, (0, height), &mut cells)?;
            (width, height) = (width.max(line.text.len()), height + 1);
        }
    }
    with_live_cells(cells.finish()?, rule)?.with_frame((width as u64, height as u64))
}

/// Such a line is a row of a maze or of some other picture, and must not vanish as a comment.
/// Before the first row, a line of `#` alone may be a banner.
fn is_drawn_in_hashes(line: &str, follows_a_row: bool) -> bool {
    line.bytes().all(|symbol| b"#.".contains(&symbol)) && (follows_a_row || line.contains('.'))
}

/// Control characters count as spaces, because that is how they are written.
fn rule_in(comment: &str) -> Option<&str> {
    after(
        comment.trim_start_matches(|symbol: char| symbol.is_whitespace() || symbol.is_control()),
        "Rule:",
    )
}

/// A pattern whose file has only live cells, even if its rule has more states.
pub(super) fn with_live_cells(tree: Tree, rule: RuleSpec) -> Result<Pattern> {
    Pattern::new(tree, RuleSpec::default(), 0, Notes::default()).with_rule(rule)
}

pub(super) fn read_row(line: Line<'_>, (left, y): (i64, i64), cells: &mut Builder) -> Result<()> {
    for (at, symbol) in line.text.bytes().enumerate() {
        match symbol {
            b'.' => {}
            b'O' | b'o' | b'*' => {
                cells.set_run(left.checked_add(at as i64).ok_or(Error::Overflow)?, y, 1, 1)?
            }
            _ => return Err(line.unexpected(at, "a dead cell (.) or a live one (O or *)")),
        }
    }
    Ok(())
}

pub(super) fn write(pattern: &Pattern, out: &mut Out<'_>) -> Result<()> {
    let bounds = pattern.bounds();
    if bounds.is_some_and(|bounds| {
        u128::from(bounds.width()) * u128::from(bounds.height()) > MAX_FILE_BYTES as u128
            || bounds.height() > (MAX_LINES - Notes::MAX_COMMENTS - LABELLED_LINES) as u64
    }) {
        return Err(too_large(Format::Plaintext));
    }
    // Always a comment first, by which Golly knows the format.
    if pattern.rule != RuleSpec::default() || pattern.notes == Notes::default() {
        writeln!(out, "!Rule: {}", pattern.rule)?;
    }
    // A comment that reads like the line above must not become the rule.
    let mut notes = pattern.notes.clone();
    for comment in notes.comments.iter_mut().filter(|comment| rule_in(comment).is_some()) {
        comment.insert_str(0, "- ");
    }
    notes.write(["!Name:", "!Author:", "!"], out)?;

    let Some(bounds) = bounds else { return Ok(()) };
    let mut repeat = |symbol: u8, count: u64| (0..count).try_for_each(|_| out.write_all(&[symbol]));
    let (mut x, mut y) = (bounds.left, bounds.top);
    for_each_run(&pattern.tree, Format::Plaintext, |run| {
        while y < run.y {
            repeat(b'.', (bounds.right + 1).abs_diff(x))?;
            repeat(b'\n', 1)?;
            (x, y) = (bounds.left, y + 1);
        }
        repeat(b'.', run.x.abs_diff(x))?;
        x = run.x + run.length as i64;
        Ok(repeat(b'O', run.length)?)
    })?;
    repeat(b'.', (bounds.right + 1).abs_diff(x))?;
    Ok(repeat(b'\n', 1)?)
}
