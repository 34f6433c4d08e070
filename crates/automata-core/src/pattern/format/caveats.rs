//! What a file loses of a pattern, and where Golly will not open it as the same.

use super::Format;
use crate::error::{Error, Loss, Result};
use crate::life::{RuleSpec, Topology};
use crate::pattern::Pattern;

/// Golly takes the rest of a longer line for the next row.
const LONGEST_GOLLY_ROW: u64 = 19_999;

impl Format {
    /// Checks, as writing does, that a file of this format would run on as a pattern does that is
    /// at this generation under this rule. It needs no cells, so it can come before a long run.
    ///
    /// # Errors
    ///
    /// [`Error::WouldLose`].
    pub fn check(self, rule: &RuleSpec, generation: u128) -> Result<()> {
        let needs_position = rule.topology() != Topology::UNBOUNDED || rule.is_triangular();
        let loss = match self {
            Self::Rle | Self::Macrocell => return Ok(()),
            _ if rule.states() > 2 => Loss::States,
            _ if rule.rule_file().is_some() => Loss::RuleFile,
            _ if generation % 2 == 1 && flashes(rule) => Loss::Generation,
            Self::Plaintext if needs_position => Loss::Position,
            _ => return Ok(()),
        };
        Err(Error::WouldLose(self, loss))
    }
}

fn flashes(rule: &RuleSpec) -> bool {
    rule.stepper().is_ok_and(|stepper| stepper.flashes())
}

impl Pattern {
    /// The ways in which Golly will open a file of this format differently, in words that can be
    /// shown to a user.
    ///
    /// ```
    /// use automata_core::{Format, Pattern};
    ///
    /// let far = Pattern::named("glider")?.translated(1 << 40, 0)?;
    /// assert!(far.caveats(Format::Rle)[0].contains("32 bits"));
    /// assert!(far.caveats(Format::Macrocell).is_empty());
    /// # Ok::<(), automata_core::Error>(())
    /// ```
    pub fn caveats(&self, format: Format) -> Vec<String> {
        let rule = &self.rule;
        let is_range_rule = !rule.is_table() && rule.to_string().starts_with('R');
        let (is_plaintext, is_macrocell) =
            (format == Format::Plaintext, format == Format::Macrocell);
        let is_far = self.bounds().is_some_and(|it| {
            [it.left(), it.top(), it.right(), it.bottom()]
                .iter()
                .any(|&side| i32::try_from(side).is_err())
                || i32::try_from(it.width().max(it.height())).is_err()
        });
        let has_long_rows = self.bounds().is_some_and(|it| it.width() > LONGEST_GOLLY_ROW);
        let caveats = [
            (
                is_plaintext && *rule != RuleSpec::default(),
                "has the rule only as a comment, so Golly will run the file as Life; RLE keeps it",
            ),
            (
                is_plaintext && has_long_rows,
                "needs rows of 20,000 cells or more here, which Golly splits; RLE has none",
            ),
            (
                is_far && !is_macrocell && !is_plaintext,
                "needs numbers beyond 32 bits here, which Golly misreads; macrocell does not",
            ),
            (
                is_macrocell && (flashes(rule) || is_range_rule),
                "does not open in Golly under B0 or Larger than Life; RLE does",
            ),
            (
                is_macrocell && rule.rule_file().is_some(),
                "carries the rule file only as comments, so Golly needs a copy of it; RLE does not",
            ),
        ];
        let apply = caveats.into_iter().filter(|&(applies, _)| applies);
        apply.map(|(_, caveat)| format!("the {format} format {caveat}")).collect()
    }
}
