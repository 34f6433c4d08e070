//! The options that say which maze to make, which `new` and `book` share.

use std::fmt::Write;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Result, anyhow};
use maze_core::{Algorithm, Error, Mask, MazeReader, Recipe, Shape, Strategy};

use super::{Named, silhouette};
use crate::files;
use crate::options::{self, usage_error};

#[derive(clap::Args)]
pub(super) struct Choices {
    /// Cells across and down; a mask is scaled to it
    #[arg(long, value_name = "WxH", value_parser = options::size)]
    pub(super) size: Option<(usize, usize)>,
    /// The shape of the cells [default: square; circle with --rings; weave with --weave]
    #[arg(long, value_name = "T", value_parser = Named { choices: Shape::ALL, name: Shape::name })]
    tiling: Option<Shape>,
    /// The rings of a circle, counting the cell in the middle
    #[arg(long, value_name = "N", conflicts_with = "size")]
    pub(super) rings: Option<usize>,
    /// Levels, joined by stairs
    #[arg(long, value_name = "N")]
    levels: Option<NonZeroUsize>,
    /// The share of the cells, from 0 to 1, that may have stairs [default: 0.15]
    #[arg(long, value_name = "P", value_parser = options::share, requires = "levels")]
    stairs: Option<f64>,
    /// The chance, from 0 to 1, that a square is tried as a crossing of two passages [default: 0.5]
    #[arg(long, value_name = "P", value_parser = options::share)]
    weave: Option<f64>,
    /// The generator [default: sidewinder where it can and not in a book, else backtracker]
    #[arg(long, value_name = "A", value_parser = Named { choices: Algorithm::ALL, name: Algorithm::name })]
    pub(super) algorithm: Option<Algorithm>,
    /// The same seed gives the same maze [default: a fresh one, which is reported]
    #[arg(long, value_name = "N")]
    pub(super) seed: Option<u64>,
    /// Threads for sidewinder and binary-tree [default: one a core]
    #[arg(long, value_name = "N")]
    pub(super) threads: Option<NonZeroUsize>,
    /// Remove this share of the dead ends, from 0 to 1, by making loops
    #[arg(long, value_name = "P", value_parser = options::share)]
    pub(super) braid: Option<f64>,
    /// The chance that sidewinder carves east, or that growing-tree takes its newest cell
    #[arg(long, value_name = "P", value_parser = options::share)]
    bias: Option<f64>,
    /// Put sidewinder's corridor on top, as textbooks do
    #[arg(long)]
    textbook: bool,
    /// Which cell growing-tree carves from [default: mixed]
    #[arg(long, value_name = "S", value_parser = Named { choices: Strategy::ALL, name: Strategy::name })]
    strategy: Option<Strategy>,
    /// A shape: text in which # or X is solid, or a picture in which dark is solid
    #[arg(long, value_name = "FILE")]
    mask: Option<PathBuf>,
    /// The symbols for the mask's solid cells; all others are then open
    #[arg(long, value_name = "SYMBOLS", requires = "mask", allow_hyphen_values = true)]
    walls: Option<String>,
    /// Swap the mask's open and solid cells
    #[arg(long, requires = "mask")]
    invert_mask: bool,
    /// Use the largest piece of a mask that is in several
    #[arg(long, requires = "mask")]
    largest_piece: bool,
    /// Cut off a mask's solid margins before it is scaled
    #[arg(long, requires = "mask")]
    trim_mask: bool,
}

impl Choices {
    pub(super) fn shape(&self) -> Shape {
        match self.tiling {
            None | Some(Shape::Square) if self.weave.is_some() => Shape::Weave,
            None if self.rings.is_some() => Shape::Circle,
            shape => shape.unwrap_or_default(),
        }
    }

    pub(super) fn levels(&self) -> usize {
        self.levels.map_or(1, NonZeroUsize::get)
    }

    fn check(&self, algorithm: Algorithm) -> Result<()> {
        let is_sidewinder = algorithm == Algorithm::SideWinder;
        let is_tree = algorithm == Algorithm::GrowingTree;
        let is_mixed_tree = is_tree && self.strategy.unwrap_or_default() == Strategy::Mixed;
        let is_circle = self.shape() == Shape::Circle;
        Err(usage_error(if self.textbook && !is_sidewinder {
            "--textbook is for sidewinder only"
        } else if self.strategy.is_some() && !is_tree {
            "--strategy needs --algorithm growing-tree"
        } else if self.bias.is_some() && !is_sidewinder && !is_mixed_tree {
            "--bias is for sidewinder, or growing-tree with the mixed strategy"
        } else if self.weave.is_some() && self.shape() != Shape::Weave {
            "--weave is for --tiling square"
        } else if self.rings.is_some() && !is_circle {
            "--rings is for --tiling circle; the others take --size WxH"
        } else if is_circle && self.size.is_some() {
            "--tiling circle takes --rings N, not --size"
        } else {
            return Ok(());
        }))
    }

    pub(super) fn require_size(&self) -> Result<()> {
        match self.shape() {
            Shape::Circle if self.size().is_none() => {
                Err(usage_error("--tiling circle needs --rings N"))
            }
            _ if self.size.is_none() && self.rings.is_none() && self.mask.is_none() => {
                Err(usage_error("give --size WxH, --rings N or --mask FILE"))
            }
            _ => Ok(()),
        }
    }

    /// The mask at its own size.
    pub(super) fn read_mask(&self) -> Result<Option<Mask>> {
        let Some(path) = &self.mask else { return Ok(None) };
        let reader = MazeReader::new().with_walls(self.walls.as_deref().unwrap_or_default());
        let mask = files::read(path, |source| Ok(reader.read_mask(source)?))?;
        let mask = if self.invert_mask { !mask } else { mask };
        let mask = if self.trim_mask { mask.trimmed()? } else { mask };
        silhouette::advise(&mask, self.invert_mask);
        Ok(Some(mask))
    }

    /// The columns and rows, if an option gives them.
    pub(super) fn size(&self) -> Option<(usize, usize)> {
        self.size.or(self.rings.map(|rings| (rings.saturating_mul(2), rings.saturating_mul(2))))
    }

    /// Without a size, the maze has that of the mask.
    pub(super) fn recipe(&self, mask: Option<Mask>) -> Result<Recipe> {
        let of_mask = mask.as_ref().map(|mask| self.shape().size_like(mask.width(), mask.height()));
        let (width, height) = self.size().or(of_mask).unwrap_or_default();
        let mut recipe = Recipe::new(self.shape(), width, height)
            .with_levels(self.levels())
            .with_largest_piece(self.largest_piece)
            .with_strategy(self.strategy.unwrap_or_default());
        recipe = mask.into_iter().fold(recipe, Recipe::with_mask);
        recipe = self.stairs.into_iter().fold(recipe, Recipe::with_stairs);
        recipe = self.weave.into_iter().fold(recipe, Recipe::with_weave);
        recipe = self.algorithm.into_iter().fold(recipe, Recipe::with_algorithm);
        recipe = self.bias.into_iter().fold(recipe, Recipe::with_bias);
        recipe = self.braid.into_iter().fold(recipe, Recipe::with_braid);
        self.check(recipe.algorithm())?;
        Ok(if self.textbook { recipe.textbook() } else { recipe })
    }

    /// The command that makes the maze of a seed, at the size of a recipe.
    pub(super) fn command(&self, recipe: &Recipe, seed: u64) -> String {
        let ((width, height), is_circle) = (recipe.size(), self.shape() == Shape::Circle);
        let values = [
            ("tiling", self.tiling.map(|shape| shape.to_string())),
            ("size", (!is_circle).then(|| format!("{width}x{height}"))),
            ("rings", is_circle.then(|| width.min(height).div_ceil(2).to_string())),
            ("levels", self.levels.map(|levels| levels.to_string())),
            ("stairs", self.stairs.map(|share| share.to_string())),
            ("weave", self.weave.map(|share| share.to_string())),
            ("algorithm", Some(recipe.algorithm().to_string())),
            ("strategy", self.strategy.map(|strategy| strategy.to_string())),
            ("bias", self.bias.map(|share| share.to_string())),
            ("braid", self.braid.map(|share| share.to_string())),
            // A page that is handed out should not show the folders of whoever made it.
            (
                "mask",
                self.mask.as_ref().and_then(|path| Some(path.file_name()?.display().to_string())),
            ),
            ("walls", self.walls.as_ref().map(|symbols| format!("'{symbols}'"))),
            ("invert-mask", self.invert_mask.then(String::new)),
            ("trim-mask", self.trim_mask.then(String::new)),
            ("largest-piece", self.largest_piece.then(String::new)),
            ("textbook", self.textbook.then(String::new)),
            ("seed", Some(seed.to_string())),
        ];
        let mut command = "gridlab maze new".to_owned();
        for (flag, value) in values.into_iter().filter_map(|(flag, value)| Some((flag, value?))) {
            let quote = if value.contains(' ') { "\"" } else { "" };
            let _ = write!(command, " --{flag} {quote}{value}{quote}");
        }
        command
    }
}

/// Adds the flag that is at fault, or that would help.
pub(super) fn explained(error: Error, recipe: &Recipe) -> anyhow::Error {
    match error {
        Error::MaskInPieces { .. } | Error::TilingInPieces { .. } => {
            anyhow!("{error}; --largest-piece keeps the largest")
        }
        Error::MaskUnsupported | Error::TilingUnsupported { .. } => {
            anyhow!("--algorithm {}: {error}", recipe.algorithm())
        }
        Error::CannotStream => usage_error(
            "--stream is for sidewinder, binary-tree and eller, on one level of squares",
        ),
        other => other.into(),
    }
}
