//! What a file loses of a pattern, and where Golly will not open it as the same.

use super::Format;
use crate::life::{RuleSpec, Topology};
use crate::pattern::Pattern;

/// Golly takes the rest of a longer line for the next row.
const LONGEST_GOLLY_ROW: u64 = 19_999;

impl Pattern {
    /// The ways in which a file of this format will not resume the same, or will open differently
    /// in Golly, in words that can be shown to a user.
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
        let flashes = rule.stepper().is_ok_and(|stepper| stepper.flashes());
        let is_range_rule = !rule.is_table() && rule.to_string().starts_with('R');
        let (is_plaintext, is_macrocell) =
            (format == Format::Plaintext, format == Format::Macrocell);
        let keeps_generation = is_macrocell || format == Format::Rle;
        let is_far = self.bounds().is_some_and(|it| {
            [it.left(), it.top(), it.right(), it.bottom()]
                .iter()
                .any(|&side| i32::try_from(side).is_err())
                || i32::try_from(it.width().max(it.height())).is_err()
        });
        let has_long_rows = self.bounds().is_some_and(|it| it.width() > LONGEST_GOLLY_ROW);
        let caveats = [
            (
                flashes && self.generation % 2 == 1 && !keeps_generation,
                "does not keep the generation, so a run under B0 will not resume the same from \
                 this odd one; RLE keeps it",
            ),
            (
                is_plaintext && rule.topology() != Topology::UNBOUNDED,
                "does not keep the cells' place on a bounded grid, so the run will not resume the \
                 same; RLE keeps it",
            ),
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
                is_macrocell && (flashes || is_range_rule),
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
