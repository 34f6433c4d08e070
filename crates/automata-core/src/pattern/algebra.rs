//! Patterns as sets of cells. All of it works on trees, in time that depends on distinct squares.

use super::tree::{Operation, Tree};
use super::{Bounds, Notes, Pattern};
use crate::error::{Error, Limit, Result};
use crate::life::RuleSpec;

/// The most cells a side of a pattern that is searched for.
const MAX_PART_SIDE: u64 = 1000;

impl Pattern {
    /// The cells that are in either pattern, where they are.
    ///
    /// As in the other set operations, the result has this pattern's rule, generation and notes, and
    /// a cell that is in both has this pattern's state. The other's states are first fitted to this
    /// rule, as [`with_rule`](Self::with_rule) does it.
    ///
    /// ```
    /// use automata_core::Pattern;
    ///
    /// let block = Pattern::named("block")?;
    /// let both = block.union(&block.translated(1, 1)?)?;
    /// assert_eq!((both.population(), both.difference(&block)?.population()), (7, 3));
    /// # Ok::<(), automata_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::OutOfMemory`], as when two huge patterns repeat at odds with each other.
    pub fn union(&self, other: &Self) -> Result<Self> {
        self.combined(other, Operation::Union)
    }

    /// The cells that are in both patterns.
    ///
    /// # Errors
    ///
    /// As [`union`](Self::union).
    pub fn intersection(&self, other: &Self) -> Result<Self> {
        self.combined(other, Operation::Intersection)
    }

    /// The cells that are in this pattern and not in the other.
    ///
    /// # Errors
    ///
    /// As [`union`](Self::union).
    pub fn difference(&self, other: &Self) -> Result<Self> {
        self.combined(other, Operation::Difference)
    }

    /// The cells that are in just one of the patterns: their exclusive or.
    ///
    /// # Errors
    ///
    /// As [`union`](Self::union).
    #[doc(alias = "xor")]
    pub fn symmetric_difference(&self, other: &Self) -> Result<Self> {
        self.combined(other, Operation::SymmetricDifference)
    }

    /// The cells that are within `area`, where they are.
    ///
    /// # Errors
    ///
    /// [`Error::OutOfMemory`].
    pub fn cropped(&self, area: Bounds) -> Result<Self> {
        Ok(self.with_cells(self.tree.cropped(area)?))
    }

    /// A hash of the cells and their states that is the same wherever they are, and however they are
    /// turned or mirrored. It ignores the rule, and is the same on every machine and in every release.
    ///
    /// Patterns that differ collide about once in 2^58 pairs, unless they were made to.
    pub fn fingerprint(&self) -> u64 {
        self.tree.fingerprint()
    }

    /// The pattern and its distinct turns and mirror images: 1, 2, 4 or 8, all with one top left.
    ///
    /// # Errors
    ///
    /// As [`translated`](Self::translated).
    pub fn orientations(&self) -> Result<Vec<Self>> {
        let mut images = Vec::new();
        for mut image in [self.clone(), self.flipped_left_right()?] {
            while !images.contains(&image) {
                let turned = image.rotated_clockwise()?;
                images.push(std::mem::replace(&mut image, turned));
            }
        }
        Ok(images)
    }

    /// Finds every copy of `part` that faces the same way, and that no other cell touches.
    ///
    /// The result has a live cell at the top left of each copy's bounds. So its
    /// [`population`](Self::population) counts them, and its [`cells`](Self::cells) list them, though
    /// there may be 10^12.
    ///
    /// ```
    /// use automata_core::Pattern;
    ///
    /// let gun = Pattern::named("gosper-glider-gun")?;
    /// let blocks = gun.copies_of(&Pattern::named("block")?)?;
    /// assert_eq!(blocks, Pattern::from_cells([(0, 4), (34, 2)])?);
    /// # Ok::<(), automata_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Unsupported`] if `part` is empty; [`Error::TooLarge`] if it has more than 1,000 cells
    /// a side; [`Error::OutOfMemory`].
    pub fn copies_of(&self, part: &Self) -> Result<Self> {
        let empty = || Error::Unsupported("the pattern to search for has no cells".to_owned());
        let bounds = part.bounds().ok_or_else(empty)?;
        if bounds.width().max(bounds.height()) > MAX_PART_SIDE {
            return Err(Error::TooLarge(
                Limit::Search,
                format!("the pattern to search for may have {MAX_PART_SIDE} cells a side"),
            ));
        }
        let rule = if part.rule.states() > self.rule.states() { &part.rule } else { &self.rule };
        let starts = self.tree_under(rule)?.copies_of(&part.tree_under(rule)?, bounds)?;
        Ok(Self::new(starts, RuleSpec::default(), 0, Notes::default()))
    }

    fn combined(&self, other: &Self, operation: Operation) -> Result<Self> {
        let other = other.tree_under(&self.rule)?;
        Ok(self.with_cells(self.tree.combined(&other, operation)?))
    }

    fn with_cells(&self, tree: Tree) -> Self {
        Self { tree, frame: None, apgcode: None, ..self.clone() }
    }
}
