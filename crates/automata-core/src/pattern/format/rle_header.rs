//! What an RLE file says before its cells.

use super::rules::Rules;
use super::text::{Line, after, is_blank};
use crate::error::Result;
use crate::life::RuleSpec;

const EXPECTED_FIELD: &str = "expected \"rule =\" or the end of the line";

pub(super) fn is_header(line: &str) -> bool {
    value_of("x", line).is_some()
}

#[derive(Default)]
pub(super) struct Header {
    pub(super) rule: RuleSpec,
    pub(super) has_rule: bool,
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
        let mut size = [0; 2];
        for (side, key) in size.iter_mut().zip(["x", "y"]) {
            let value = value_of(key, rest)
                .ok_or_else(|| line.error_at(rest, format!("expected \"{key} =\"")))?;
            let (number, more) = value.split_at(
                value.find(|symbol: char| !symbol.is_ascii_digit()).unwrap_or(value.len()),
            );
            *side = number
                .parse()
                .map_err(|_| line.error_at(value, "expected a size, from 0 to 2^64 - 1"))?;
            rest = more.trim_start_matches(is_gap);
        }
        self.size = Some(size.into());
        while !rest.is_empty() {
            let key = rest.split(|symbol: char| !symbol.is_ascii_alphabetic()).next().unwrap_or("");
            let Some(value) =
                value_of(key, rest).or(after(rest, "rule ")).filter(|_| !key.is_empty())
            else {
                return if has_cells(rest) {
                    Ok(rest)
                } else {
                    Err(line.error_at(rest, EXPECTED_FIELD))
                };
            };
            let (value, more) = value.split_at(end_of_value(value));
            if key.eq_ignore_ascii_case("rule") && !value.is_empty() {
                (self.rule, self.has_rule) =
                    (rules.parse_leading(value.trim_end_matches(is_gap))?, true);
            } else if value.contains('/') {
                // Golly passes over other fields, but this one may be a rule with a slip in its key.
                return Err(line.error_at(rest, EXPECTED_FIELD));
            }
            rest = more.trim_start_matches(is_gap);
        }
        Ok("")
    }

    /// Takes a `#r` line, and says whether it gave the rule. As in Golly, only the first rule counts.
    pub(super) fn read_rule_tag(&mut self, line: Line<'_>, rules: &Rules<'_>) -> Result<bool> {
        let rest = line.text.strip_prefix("#r").filter(|_| !self.has_rule);
        let Some(rule) = rest.map(|rest| rules.in_tag(rest)).transpose()?.flatten() else {
            return Ok(false);
        };
        (self.rule, self.has_rule) = (rule, true);
        Ok(true)
    }

    /// `#CXRLE Pos=-1,-1 Gen=100`
    pub(super) fn read_extension(&mut self, line: Line<'_>, fields: &str) -> Result<()> {
        for field in fields.split_whitespace() {
            if let Some(pair) = after(field, "Pos=") {
                let position =
                    pair.split_once(',').and_then(|(x, y)| x.parse().ok().zip(y.parse().ok()));
                self.position = Some(position.ok_or_else(|| {
                    line.error_at(pair, "expected two 64-bit coordinates, as in Pos=-1,2")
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
