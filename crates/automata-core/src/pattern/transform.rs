//! Moving and turning a pattern, and changing its rule.

use super::Pattern;
use super::tree::{Symmetry, Tree};
#[cfg(doc)]
use crate::error::Error;
use crate::error::Result;
use crate::life::{RuleSpec, Topology, plane_count};

impl Pattern {
    /// The pattern moved `dx` cells east and `dy` cells south.
    ///
    /// # Errors
    ///
    /// [`Error::Overflow`] if a cell would leave the plane; [`Error::OutOfMemory`].
    pub fn translated(&self, dx: i64, dy: i64) -> Result<Self> {
        Ok(Self { tree: self.tree.translated(dx.into(), dy.into())?, frame: None, ..self.clone() })
    }

    /// The pattern after a quarter turn, with the top left of its bounds where it was.
    ///
    /// # Errors
    ///
    /// As [`translated`](Self::translated).
    pub fn rotated_clockwise(&self) -> Result<Self> {
        self.turned(Symmetry { transpose: true, mirror_x: true, mirror_y: false })
    }

    /// The pattern after a quarter turn the other way, with the top left of its bounds where it was.
    ///
    /// # Errors
    ///
    /// As [`translated`](Self::translated).
    pub fn rotated_anticlockwise(&self) -> Result<Self> {
        self.turned(Symmetry { transpose: true, mirror_x: false, mirror_y: true })
    }

    /// The pattern with east and west swapped, within the same bounds.
    ///
    /// # Errors
    ///
    /// As [`translated`](Self::translated).
    pub fn flipped_left_right(&self) -> Result<Self> {
        self.turned(Symmetry { mirror_x: true, ..Symmetry::default() })
    }

    /// The pattern with north and south swapped, within the same bounds.
    ///
    /// # Errors
    ///
    /// As [`translated`](Self::translated).
    pub fn flipped_top_bottom(&self) -> Result<Self> {
        self.turned(Symmetry { mirror_y: true, ..Symmetry::default() })
    }

    fn turned(&self, symmetry: Symmetry) -> Result<Self> {
        let unplaced = self.frame.filter(|_| self.rule.topology() == Topology::UNBOUNDED);
        let frame =
            unplaced.map(
                |(width, height)| {
                    if symmetry.transpose { (height, width) } else { (width, height) }
                },
            );
        Ok(Self { tree: self.tree.turned(symmetry)?, frame, ..self.clone() })
    }

    /// The same cells under another rule. A state that the rule lacks becomes its last one; but
    /// from History or Super to a rule that is no table, odd states become 1 and the others 0.
    ///
    /// A pattern that was never given a position (a soup, a built-in one, or a file without one)
    /// is centred on a bounded grid if it fits, and else moves to the grid's top left. Any other,
    /// and any that has been [`translated`](Self::translated), stays where it is.
    ///
    /// # Errors
    ///
    /// [`Error::OutOfMemory`].
    pub fn with_rule(self, rule: impl Into<RuleSpec>) -> Result<Self> {
        let rule = rule.into();
        let mut tree = self.tree_under(&rule)?;
        // A store that is not shared can be moved as it is.
        drop(self.tree);
        if let Some(frame) = self.frame {
            let [old, new] = [&self.rule, &rule].map(|rule| corner_on(rule.topology(), frame));
            tree = tree.into_translated(new[0] - old[0], new[1] - old[1])?;
        }
        Ok(Self { tree, rule, ..self })
    }

    /// The cells, in the states and the planes of another rule.
    pub(crate) fn tree_under(&self, rule: &RuleSpec) -> Result<Tree> {
        let (states, planes) = (rule.states(), plane_count(rule.states()));
        if self.rule.has_trails() && !rule.is_table() {
            self.tree.with_states(planes, |state| state % 2)
        } else if states < self.rule.states() {
            self.tree.with_states(planes, |state| state.min((states - 1) as u8))
        } else if planes > self.tree.planes() {
            self.tree.widened(planes)
        } else {
            Ok(self.tree.clone())
        }
    }

    /// Marks cells that start at (0, 0) as having a size but no position, and puts them where
    /// Golly would on the rule's grid.
    pub(super) fn with_frame(self, frame: (u64, u64)) -> Result<Self> {
        let [dx, dy] = corner_on(self.rule.topology(), frame);
        Ok(Self { tree: self.tree.into_translated(dx, dy)?, frame: Some(frame), ..self })
    }
}

/// Where the top left of a frame goes: centred if it fits, and else to the grid's top left.
fn corner_on(topology: Topology, (width, height): (u64, u64)) -> [i128; 2] {
    let grid = topology.bounds();
    let fits = (1..=grid.width()).contains(&width) && (1..=grid.height()).contains(&height);
    let sides = [topology.width(), topology.height()].map(|side| side.unwrap_or(0) as u64);
    let centred = if fits && topology != Topology::UNBOUNDED { [width, height] } else { sides };
    centred.map(|side| -i128::from(side / 2))
}
