//! The built-in generators by name.

use super::{
    AldousBroder, Backtracker, BinaryTree, Division, Eller, Generator, GrowingTree, HuntAndKill,
    Kruskal, Prim, SideWinder, Steps, Wilson, forward_to,
};
use crate::names::named;
use crate::{Error, GraphMaze, Mask, Maze, Tiling};

/// A built-in [`Generator`] with its default options, for menus and command lines.
///
/// ```
/// use maze_core::{Algorithm, Generator, HuntAndKill};
///
/// let algorithm: Algorithm = "hunt-and-kill".parse()?;
/// assert_eq!(algorithm.generate(8, 8, 7)?, HuntAndKill::new().generate(8, 8, 7)?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Algorithm {
    /// See [`SideWinder`].
    #[default]
    SideWinder,
    /// See [`BinaryTree`].
    BinaryTree,
    /// See [`Backtracker`].
    Backtracker,
    /// See [`Kruskal`].
    Kruskal,
    /// See [`Prim`].
    Prim,
    /// See [`Wilson`].
    Wilson,
    /// See [`AldousBroder`].
    AldousBroder,
    /// See [`Eller`].
    Eller,
    /// See [`HuntAndKill`].
    HuntAndKill,
    /// See [`GrowingTree`].
    GrowingTree,
    /// See [`Division`].
    Division,
}

named!(Algorithm, "algorithm", {
    SideWinder => "sidewinder",
    BinaryTree => "binary-tree",
    Backtracker => "backtracker",
    Kruskal => "kruskal",
    Prim => "prim",
    Wilson => "wilson",
    AldousBroder => "aldous-broder",
    Eller => "eller",
    HuntAndKill => "hunt-and-kill",
    GrowingTree => "growing-tree",
    Division => "division",
});

impl Algorithm {
    /// Whether it can make a maze in the shape of a [`Mask`].
    pub const fn honours_masks(self) -> bool {
        !matches!(self, Self::SideWinder | Self::BinaryTree | Self::Eller | Self::Division)
    }

    /// Whether it can make a maze on a tiling.
    ///
    /// Those that honour masks work on all but weaves, which take the backtracker or Kruskal.
    /// SideWinder needs whole rows: squares, hexagons or rings, on one level and with no mask.
    pub fn works_on(self, tiling: &Tiling) -> bool {
        match self {
            Self::SideWinder => tiling.has_rows(),
            Self::Backtracker | Self::Kruskal => true,
            _ => self.honours_masks() && !tiling.is_weave(),
        }
    }

    /// The maze that it begins with on a tiling, if it can finish it.
    pub(super) fn walled(self, tiling: &Tiling) -> Result<GraphMaze, Error> {
        if !self.works_on(tiling) {
            return Err(unsupported(tiling));
        }
        tiling.require_one_piece()?;
        GraphMaze::new(tiling)
    }

    pub(super) fn generator(self) -> &'static dyn Generator {
        match self {
            Self::SideWinder => const { &SideWinder::new() },
            Self::BinaryTree => &BinaryTree,
            Self::Backtracker => &Backtracker,
            Self::Kruskal => &Kruskal,
            Self::Prim => &Prim,
            Self::Wilson => &Wilson,
            Self::AldousBroder => &AldousBroder,
            Self::Eller => &Eller,
            Self::HuntAndKill => &HuntAndKill,
            Self::GrowingTree => const { &GrowingTree::new() },
            Self::Division => &Division,
        }
    }
}

impl Generator for Algorithm {
    forward_to!(|algorithm| algorithm.generator());
}

pub(super) fn unsupported(tiling: &Tiling) -> Error {
    let able = Algorithm::ALL.iter().copied().filter(|algorithm| algorithm.works_on(tiling));
    Error::TilingUnsupported { able: able.collect() }
}
