//! What an RLE file says before its cells.

use gridlab_support::{Line, is_blank};

use super::after;
use super::rules::Rules;
use crate::error::Result;
use crate::life::RuleSpec;

pub(super) fn is_header(line: &str) -> bool {
    value_of("x", line).is_some()
}

#[derive(Default)]
pub(super) struct Header {
    pub(super) rule: Option<RuleSpec>,
    /// Whether there is a line that starts with `x =`.
    pub(super) is_present: bool,
    /// `None` also if it makes no sense, since the cells give it anyway.
    pub(super) size: Option<(u64, u64)>,
    pub(super) position: Option<(i64, i64)>,
    pub(super) generation: u128,
}

impl Header {
    /// `x = 3, y = 3, rule = B3/S23`. Returns any cells that a paste has joined to it.
    pub(super) fn read_size_and_rule<'line>(
        &mut self,
        line: Line<'line>,
        rules: &Rules<'_>,
    ) -> Result<&'line str> {
        let mut rest = line.text;
        let mut size = [None; 2];
        for (side, key) in size.iter_mut().zip(["x", "y"]) {
            let value = value_of(key, rest)
                .ok_or_else(|| line.fault_at(rest, format!("expected \"{key} =\"")))?;
            // A word such as `NaN` is a size too, unless it is the next key or the cells.
            let word = value.split(is_gap).next().unwrap_or_default();
            let digits = word.find(|symbol: char| !symbol.is_ascii_digit()).unwrap_or(word.len());
            let is_more = has_cells(word) || word.contains('=') || value_of(word, value).is_some();
            let length = if is_more { digits } else { word.len() };
            *side = value[..length].parse().ok();
            rest = value[length..].trim_start_matches(is_gap);
        }
        (self.is_present, self.size) = (true, size[0].zip(size[1]));
        while !rest.is_empty() {
            let key = rest.split(|symbol: char| !symbol.is_ascii_alphabetic()).next().unwrap_or("");
            let value = value_of(key, rest).or(after(rest, "rule ")).filter(|_| !key.is_empty());
            let unexpected =
                || line.fault_at(rest, "expected \"rule =\" or the end of the line").into();
            let Some(value) = value else {
                return has_cells(rest).then_some(rest).ok_or_else(unexpected);
            };
            let (value, more) = value.split_at(end_of_value(value));
            if key.eq_ignore_ascii_case("rule") && !value.is_empty() {
                self.rule = Some(rules.parse_leading(value.trim_end_matches(is_gap))?);
            } else if value.contains('/') {
                // Golly passes over other fields, but this one may be a rule with a slip in its key.
                return Err(unexpected());
            }
            rest = more.trim_start_matches(is_gap);
        }
        Ok("")
    }

    /// Takes a `#r` line, and says whether it gave the rule. As in Golly, only the first rule counts.
    pub(super) fn read_rule_tag(&mut self, line: Line<'_>, rules: &Rules<'_>) -> Result<bool> {
        let rule = rules.in_tag(line.text.strip_prefix("#r").filter(|_| self.rule.is_none()))?;
        Ok(rule.map(|rule| self.rule = Some(rule)).is_some())
    }

    /// `#CXRLE Pos=-1,-1 Gen=100`
    pub(super) fn read_extension(&mut self, line: Line<'_>, fields: &str) -> Result<()> {
        for field in fields.split_whitespace() {
            if let Some(pair) = after(field, "Pos=") {
                let position =
                    pair.split_once(',').and_then(|(x, y)| x.parse().ok().zip(y.parse().ok()));
                self.position = Some(position.ok_or_else(|| {
                    line.fault_at(pair, "expected two 64-bit coordinates, as in Pos=-1,2")
                })?);
            } else if let Some(number) = after(field, "Gen=") {
                self.generation = super::macrocell::parse_generation(line, number)?;
            }
        }
        Ok(())
    }
}

fn value_of<'a>(key: &str, text: &'a str) -> Option<&'a str> {
    Some(after(text, key)?.trim_start().strip_prefix('=')?.trim_start())
}

fn is_gap(symbol: char) -> bool {
    symbol == ',' || is_blank(symbol)
}

/// No rule has these.
fn has_cells(text: &str) -> bool {
    text.contains(['$', '!'])
}

/// A rule may have commas and spaces in it, so a value runs to the next key, or to the cells.
fn end_of_value(text: &str) -> usize {
    let next_key = text.match_indices('=').take(3).find_map(|(at, _)| {
        let before = text[..at].trim_end();
        let without_key = before.trim_end_matches(|symbol: char| symbol.is_ascii_alphabetic());
        (without_key.len() < before.len() && without_key.ends_with(is_gap))
            .then_some(without_key.len())
    });
    let value = &text[..next_key.unwrap_or(text.len())];
    value.find(is_blank).filter(|_| has_cells(value)).unwrap_or(value.len())
}
