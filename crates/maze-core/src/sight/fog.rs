//! What a player has seen.

use crate::{Error, Mask, Maze, Position};

/// How much the player knows of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Sight {
    /// Never seen.
    Hidden,
    /// Seen before, but not in view.
    Remembered,
    /// In view.
    Visible,
}

/// Fog of war: which cells of a maze are in view, and which have ever been.
///
/// ```
/// use maze_core::{Fog, Maze, Sight};
///
/// let hall: Maze = "S.......G".parse()?;
/// let mut fog = Fog::new(&hall)?;
/// fog.look(&hall, (0, 0), 2)?;
/// fog.look(&hall, (4, 0), 2)?;
/// assert_eq!([1, 2, 7].map(|x| fog.sight((x, 0))), [Sight::Remembered, Sight::Visible, Sight::Hidden]);
/// # Ok::<(), maze_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Fog {
    /// Open where a cell has ever been seen, and where it is seen now.
    known: Mask,
    visible: Mask,
    /// The open cells of `visible`, so that clearing it takes no pass over the map.
    in_view: Vec<Position>,
}

impl Fog {
    /// Fog over the whole of a maze.
    ///
    /// # Errors
    ///
    /// If memory runs out.
    pub fn new(maze: &Maze) -> Result<Self, Error> {
        Self::remembering(!Mask::new(maze.width(), maze.height())?)
    }

    fn remembering(known: Mask) -> Result<Self, Error> {
        Ok(Self { visible: !Mask::new(known.width(), known.height())?, known, in_view: Vec::new() })
    }

    /// Puts in view what is [visible from](Maze::visible_from) a cell. What was in view before is
    /// remembered.
    ///
    /// # Errors
    ///
    /// If the maze is of another size, the cell is outside it or solid, or memory runs out.
    pub fn look(
        &mut self,
        maze: &Maze,
        from: impl Into<Position>,
        radius: usize,
    ) -> Result<(), Error> {
        if (maze.width(), maze.height()) != (self.known.width(), self.known.height()) {
            return Err(Error::OtherTiling);
        }
        self.show(maze.visible_from(from, radius)?);
        Ok(())
    }

    /// Puts these cells in view and no others, as for several lamps or a magic map. Any that are
    /// outside the maze are left out.
    pub fn show(&mut self, mut cells: Vec<Position>) {
        cells.retain(|at| at.x < self.known.width() && at.y < self.known.height());
        self.in_view.iter().for_each(|&at| self.visible.set_open(at, false));
        for &at in &cells {
            self.visible.set_open(at, true);
            self.known.set_open(at, true);
        }
        self.in_view = cells;
    }

    /// How much is known of a cell.
    pub fn sight(&self, at: impl Into<Position>) -> Sight {
        match at.into() {
            at if self.visible.is_open(at) => Sight::Visible,
            at if self.known.is_open(at) => Sight::Remembered,
            _ => Sight::Hidden,
        }
    }
}

#[cfg(feature = "serde")]
mod saved {
    use serde::de::Error as _;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::{Error, Fog, Mask, Position};

    const VERSION: u32 = 1;

    #[derive(Serialize, Deserialize)]
    #[serde(rename = "Fog")]
    struct Saved {
        version: u32,
        known: Mask,
        in_view: Vec<Position>,
    }

    impl Serialize for Fog {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            let (known, in_view) = (self.known.clone(), self.in_view.clone());
            Saved { version: VERSION, known, in_view }.serialize(serializer)
        }
    }

    impl<'de> Deserialize<'de> for Fog {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            let Saved { version, known, in_view } = Saved::deserialize(deserializer)?;
            if version != VERSION {
                return Err(D::Error::custom(Error::UnknownVersion { version, known: VERSION }));
            }
            let mut fog = Self::remembering(known).map_err(D::Error::custom)?;
            fog.show(in_view);
            Ok(fog)
        }
    }
}
