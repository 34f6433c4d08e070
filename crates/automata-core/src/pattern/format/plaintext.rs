//! Plaintext, in `.` and `O`: its comments, and writing it. Its rows are read as any picture's.

use std::io::Write;

use gridlab_support::Line;

use super::rules::Rules;
use super::runs::for_each_run;
use super::{Format, MAX_FILE_BYTES, MAX_LINES, Out, after, too_large};
use crate::error::Result;
use crate::life::RuleSpec;
use crate::pattern::tree::Tree;
use crate::pattern::{Notes, Pattern};

/// The rule, the name and the author.
const LABELLED_LINES: usize = 3;

/// Keeps the comments, and returns the rule that they give.
pub(super) fn read_notes<'a>(
    lines: impl Iterator<Item = Line<'a>>,
    rules: &Rules<'_>,
    notes: &mut Notes,
) -> Result<RuleSpec> {
    let mut rule = RuleSpec::default();
    for line in lines {
        match line.text.strip_prefix('!').map(|comment| (comment, rule_in(comment))) {
            Some((_, Some(text))) => rule = rules.parse(text)?,
            Some((comment, None)) => notes.add_labelled(comment)?,
            None if line.text.starts_with('#') => notes.add_tagged(line.text)?,
            None => {
                rule = rule_in_title(line.text, rules)?.unwrap_or(rule);
                notes.add_comment(line.text)?;
            }
        }
    }
    Ok(rule)
}

/// The rule that a title names: as in `Rule: HighLife` or `Rule 23/36`, or anywhere as `B36/S23`.
pub(super) fn rule_in_title(title: &str, rules: &Rules<'_>) -> Result<Option<RuleSpec>> {
    let words = || {
        title
            .split([' ', '\t', ':', '=', ';', '(', ')', '"'])
            .map(|it| it.trim_end_matches([',', '.']))
            .filter(|it| !it.is_empty())
    };
    let has_both = |word: &&str| {
        let word = word.to_ascii_uppercase();
        word.contains(|it: char| it.is_ascii_digit())
            && [("B", "/S"), ("S", "/B")]
                .iter()
                .any(|(start, middle)| word.starts_with(start) && word.contains(middle))
    };
    // What follows the label may be only a remark.
    let labelled = after(title, "rule").and_then(|_| words().nth(1));
    match words().find(has_both) {
        Some(notation) => rules.parse(notation).map(Some),
        None => Ok(labelled.and_then(|word| rules.parse(word).ok())),
    }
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

pub(super) fn write(pattern: &Pattern, out: &mut Out<'_>) -> Result<()> {
    let bounds = pattern.bounds();
    if bounds.is_some_and(|bounds| {
        u128::from(bounds.width()) * u128::from(bounds.height()) > MAX_FILE_BYTES as u128
            || bounds.height() > (MAX_LINES - Notes::MAX_COMMENTS - LABELLED_LINES) as u64
    }) {
        return Err(too_large(Format::Plaintext));
    }
    // Always a comment first, by which Golly knows the format.
    if pattern.rule != RuleSpec::default() || pattern.notes.is_empty() {
        writeln!(out, "!Rule: {}", pattern.rule)?;
    }
    // A comment that reads like the line above must not become the rule.
    let mut notes = pattern.notes.wrapped()?;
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
