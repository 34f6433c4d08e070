//! The rule of a pattern file: finding it, taking its states, and carrying its table along.

use std::io::{self, Write};

use super::{Out, after};
use crate::error::{Error, Result};
use crate::life::{Carried, RuleBook, RuleSpec};

/// Starts each line of a rule file that a macrocell file carries, where Golly allows nothing but
/// comments. The digit is the version of this arrangement.
pub(super) const CARRIED_LINE: &str = "#@1";

/// Where the readers of one file get rules.
pub(super) struct Rules<'a> {
    book: &'a RuleBook,
    carried: Carried<'a>,
    /// Whether the caller will replace the file's rule, which then need not be sound.
    is_replaced: bool,
}

impl<'a> Rules<'a> {
    pub(super) fn new(
        book: &'a RuleBook,
        is_replaced: bool,
        text: &'a str,
        earlier: usize,
    ) -> Self {
        let text = if text.contains('@') && text.contains("@RULE") { text } else { "" };
        let lines = gridlab_support::Lines::new(text).after(earlier).numbered();
        let bare = |(number, line): (usize, &'a str)| {
            (number, line.trim_start().strip_prefix(CARRIED_LINE).unwrap_or(line))
        };
        // A macrocell file's nodes come after the rule, and are no part of it.
        let is_macrocell = text.contains("[M2]") && text.contains(CARRIED_LINE);
        let lines =
            lines.filter(|(_, line)| !is_macrocell || line.trim_start().starts_with(CARRIED_LINE));
        Self { book, carried: Carried::new("the pattern file", lines.map(bare)), is_replaced }
    }

    pub(super) fn parse(&self, text: &str) -> Result<RuleSpec> {
        self.own(text).or_else(|error| self.instead_of(error))
    }

    fn own(&self, text: &str) -> Result<RuleSpec> {
        self.book.rule_in_file(text, &self.carried)
    }

    /// For a file whose own rule has this error but will be replaced, one that takes any state.
    pub(super) fn instead_of(&self, error: Error) -> Result<RuleSpec> {
        if self.is_replaced { self.own("B/S/C256") } else { Err(error) }
    }

    /// As [`parse`](Self::parse), but Golly reads only the first word, so a remark may follow.
    pub(super) fn parse_leading(&self, text: &str) -> Result<RuleSpec> {
        self.own_leading(text).or_else(|error| self.instead_of(error))
    }

    fn own_leading(&self, text: &str) -> Result<RuleSpec> {
        // In `B36 /S2x` the rest is no remark.
        let (word, rest) = text.trim().split_once(char::is_whitespace).unwrap_or_default();
        let goes_on =
            word.ends_with(['/', ',', ':']) || rest.trim_start().starts_with(['/', ',', ':']);
        self.own(text).or_else(|error| match word.is_empty() || goes_on {
            true => Err(error),
            false => self.own(word).map_err(|_| error),
        })
    }

    /// The rule in what follows a line's `#R` or `#r`, unless that is a word of a comment.
    pub(super) fn in_tag(&self, rest: Option<&str>) -> Result<Option<RuleSpec>> {
        let Some(rest) = rest else { return Ok(None) };
        let text = after(rest, "ule").map_or(rest, |rest| rest.trim_start_matches([':', '=', ' ']));
        let first = text.split_whitespace().next().unwrap_or_default();
        let is_notation = first.contains('/') && first.contains(|it: char| it.is_ascii_digit());
        let is_word = rest.starts_with(char::is_alphabetic) && !is_notation;
        match self.own_leading(text) {
            Err(_) if is_word || text.is_empty() => Ok(None),
            rule => rule.or_else(|error| self.instead_of(error)).map(Some),
        }
    }
}

/// Why a file's cell cannot be read.
pub(super) fn no_such_state(rule: &RuleSpec, state: u32) -> String {
    format!("the rule {rule} has no state {state}")
}

/// Writes the rule's file, if it has one, with each line after `prefix`.
pub(super) fn carry(rule: &RuleSpec, prefix: &str, out: &mut Out<'_>) -> io::Result<()> {
    let mut lines = rule.rule_file().unwrap_or_default().lines();
    lines.try_for_each(|line| writeln!(out, "{}", format!("{prefix} {line}").trim()))
}
