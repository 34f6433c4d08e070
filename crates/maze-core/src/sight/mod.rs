//! What can be seen from a cell, and fog that remembers it.

mod fog;
mod shadows;
mod windows;

use std::cmp::Ordering;

pub use fog::{Fog, Sight};

use crate::{Error, Maze, Position};

impl Maze {
    /// The cells that can be seen from a cell, itself included, with dx² + dy² at most `radius`².
    /// Each comes once, in no promised order. One open cell sees another exactly if that sees it.
    ///
    /// On a [tile map](Maze::is_tile_map) this is Albert Ford's symmetric shadowcasting, and the
    /// rock that bounds the view is seen too. Between thin walls, a cell is seen if the line between
    /// the two centres crosses no wall. It may graze the end of one.
    ///
    /// ```
    /// use maze_core::{Maze, Position};
    ///
    /// let hall: Maze = "S.#.G".parse()?;
    /// let mut seen = hall.visible_from((0, 0), 12)?;
    /// seen.sort();
    /// assert_eq!(seen, [0, 1, 2].map(|x| Position::new(x, 0)));
    /// assert!(!hall.has_line_of_sight((0, 0), (4, 0)));
    /// # Ok::<(), maze_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the cell is outside the maze or solid, or memory runs out.
    pub fn visible_from(
        &self,
        from: impl Into<Position>,
        radius: usize,
    ) -> Result<Vec<Position>, Error> {
        let from = from.into();
        self.open_cell(from)?;
        // No two cells are farther apart than this, and its square fits.
        let radius = radius.min(self.width() + self.height()) as i64;
        Ok(match self.is_tile_map() {
            true => shadows::visible_from(self, from, radius),
            false => windows::visible_from(self, from, radius),
        }?)
    }

    /// Whether `to` is among the cells that are [visible from](Maze::visible_from) `from`, at any
    /// radius. This takes time in proportion to the distance between them.
    pub fn has_line_of_sight(&self, from: impl Into<Position>, to: impl Into<Position>) -> bool {
        let (from, to) = (from.into(), to.into());
        let sees = if self.is_tile_map() { shadows::sees } else { windows::sees };
        self.is_open(from)
            && self.layout().cell(to).is_some()
            && (from == to || sees(self, from, to))
    }
}

/// The direction of a line of sight: so far to the side for so far ahead.
#[derive(Clone, Copy, Debug)]
struct Slope {
    aside: i64,
    ahead: i64,
}

impl Slope {
    const fn new(aside: i64, ahead: i64) -> Self {
        Self { aside, ahead }
    }

    /// The two must be less than a half turn apart.
    #[inline]
    fn compare(self, other: Self) -> Ordering {
        (self.aside * other.ahead).cmp(&(other.aside * self.ahead))
    }
}
