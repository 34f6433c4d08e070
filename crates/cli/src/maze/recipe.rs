//! The options that say which maze to make, which `new` and `book` share.

use std::fmt::Write;
use std::io::Read;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use maze_core::{Algorithm, Difficulty, Error, Font, Mask, MazeReader, Recipe, Shape, Strategy};

use super::{Named, silhouette};
use crate::files;
use crate::options::{self, usage_error};
use crate::report::for_shell;

/// The rows of a word, unless there is a size. Its strokes are then about five cells wide.
const ROWS_OF_TEXT: usize = 22;
/// Far more than the largest font has.
const MAX_FONT_BYTES: u64 = 1 << 28;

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
    #[arg(long, value_name = "N", value_parser = options::at_least_one)]
    levels: Option<NonZeroUsize>,
    /// The share of the cells, from 0 to 1, that may have stairs [default: 0.15]
    #[arg(long, value_name = "P", value_parser = options::share, requires = "levels")]
    stairs: Option<f64>,
    /// The chance, from 0 to 1, that a square is tried as a crossing of two passages [default: 0.5]
    #[arg(long, value_name = "P", value_parser = options::share)]
    weave: Option<f64>,
    /// The generator [default: sidewinder where it can, else backtracker, as also in a book or with --difficulty]
    #[arg(long, value_name = "A", value_parser = Named { choices: Algorithm::ALL, name: Algorithm::name })]
    pub(super) algorithm: Option<Algorithm>,
    /// The same seed gives the same maze [default: a fresh one, which is reported]
    #[arg(long, value_name = "N")]
    pub(super) seed: Option<u64>,
    /// Take the easiest, the middle or the hardest of 21 mazes that come from the seed
    #[arg(long, value_name = "D", value_parser = Named { choices: Difficulty::ALL, name: Difficulty::name })]
    pub(super) difficulty: Option<Difficulty>,
    /// Threads for sidewinder and binary-tree [default: one a core]
    #[arg(long, value_name = "N", value_parser = options::at_least_one)]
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
    /// Make the maze in the shape of a word, from its left to its right
    #[arg(long, value_name = "WORD", conflicts_with = "mask")]
    pub(super) text: Option<String>,
    /// A TrueType or OpenType font for --text and a book's title [default: DejaVu Sans Bold]
    #[arg(long, value_name = "FILE")]
    font: Option<PathBuf>,
    /// A shape: text in which # or X is solid, or a picture in which dark is solid
    #[arg(long, value_name = "FILE")]
    mask: Option<PathBuf>,
    /// The symbols for the mask's solid cells; all others are then open
    #[arg(long, value_name = "SYMBOLS", requires = "mask", allow_hyphen_values = true)]
    walls: Option<String>,
    /// Swap the mask's open and solid cells
    #[arg(long, requires = "mask")]
    invert_mask: bool,
    /// Use only the largest piece of a mask, instead of joining them all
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
            _ if self.text.is_some() => Ok(()),
            _ if self.font.is_some() => Err(usage_error("--font is for --text")),
            _ if self.size().is_none() && self.mask.is_none() => {
                Err(usage_error("give --size WxH, --rings N, --mask FILE or --text WORD"))
            }
            _ => Ok(()),
        }
    }

    pub(super) fn read_font(&self) -> Result<Font> {
        let Some(path) = &self.font else { return Ok(Font::new()) };
        files::read(path, |source| {
            let mut bytes = Vec::new();
            source.take(MAX_FONT_BYTES).read_to_end(&mut bytes)?;
            Ok(Font::from_bytes(bytes)?)
        })
    }

    /// Refuses an output that would replace the mask or the font.
    pub(super) fn spare_inputs(&self, output: &Path) -> Result<()> {
        let inputs = [self.mask.as_deref(), self.font.as_deref()];
        inputs.into_iter().try_for_each(|input| files::spare_input("the result", output, input))
    }

    /// The mask or the word, at its own size.
    pub(super) fn read_mask(&self, font: &Font) -> Result<Option<Mask>> {
        if let Some(text) = &self.text {
            return Mask::from_text(text, font)
                .map(Some)
                .map_err(with_font_advice)
                .context("--text");
        }
        let Some(path) = &self.mask else { return Ok(None) };
        let reader = MazeReader::new().with_walls(self.walls.as_deref().unwrap_or_default());
        let mask = files::read(path, |source| {
            reader.read_mask(source).map_err(super::input::with_mask_flags)
        })?;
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
        let of_mask = mask.as_ref().map(|mask| {
            let rows = if self.text.is_some() { ROWS_OF_TEXT } else { mask.height() };
            self.shape().size_like((mask.width() * rows).div_ceil(mask.height()), rows)
        });
        // No SideWinder maze is hard: its open row gives half of the answer away.
        let algorithm = self.algorithm.or(self.difficulty.map(|_| Algorithm::Backtracker));
        let (width, height) = self.size().or(of_mask).unwrap_or_default();
        let mut recipe = Recipe::new(self.shape(), width, height)
            .with_levels(self.levels())
            .with_largest_piece(self.largest_piece)
            .with_strategy(self.strategy.unwrap_or_default());
        recipe = mask.into_iter().fold(recipe, Recipe::with_mask);
        recipe = self.stairs.into_iter().fold(recipe, Recipe::with_stairs);
        recipe = self.weave.into_iter().fold(recipe, Recipe::with_weave);
        recipe = algorithm.into_iter().fold(recipe, Recipe::with_algorithm);
        recipe = self.bias.into_iter().fold(recipe, Recipe::with_bias);
        recipe = self.braid.into_iter().fold(recipe, Recipe::with_braid);
        recipe = if self.text.is_some() { recipe.with_ends_at_sides() } else { recipe };
        self.check(recipe.algorithm())?;
        Ok(if self.textbook { recipe.textbook() } else { recipe })
    }

    /// The seed to carve with.
    pub(super) fn chosen_seed(&self, recipe: &Recipe, seed: u64) -> Result<u64> {
        let chosen = self.difficulty.map_or(Ok(seed), |level| recipe.seed_for(level, seed));
        chosen.map_err(|error| explained(error, recipe))
    }

    /// The command that makes the maze of a seed, at the size of a recipe.
    pub(super) fn command(&self, recipe: &Recipe, seed: u64) -> String {
        let ((width, height), is_circle) = (recipe.size(), self.shape() == Shape::Circle);
        // A page that is handed out should not show the folders of whoever made it.
        let name = |path: &Option<PathBuf>| {
            Some(for_shell(&path.as_ref()?.file_name()?.to_string_lossy()))
        };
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
            ("text", self.text.as_deref().map(for_shell)),
            ("font", name(&self.font).filter(|_| self.text.is_some())),
            ("mask", name(&self.mask)),
            ("walls", self.walls.as_deref().map(for_shell)),
            ("invert-mask", self.invert_mask.then(String::new)),
            ("trim-mask", self.trim_mask.then(String::new)),
            ("largest-piece", self.largest_piece.then(String::new)),
            ("textbook", self.textbook.then(String::new)),
            ("seed", Some(seed.to_string())),
        ];
        let mut command = "gridlab maze new".to_owned();
        for (flag, value) in values.into_iter().filter_map(|(flag, value)| Some((flag, value?))) {
            let _ = write!(command, " --{flag}{}{value}", if value.is_empty() { "" } else { " " });
        }
        command
    }
}

/// Adds the flag that is at fault, or that would help.
pub(super) fn explained(error: Error, recipe: &Recipe) -> anyhow::Error {
    match error {
        Error::MaskUnsupported | Error::TilingUnsupported { .. } => {
            anyhow!("--algorithm {}: {error}", recipe.algorithm())
        }
        Error::CannotStream => usage_error(
            "--stream is for sidewinder, binary-tree and eller, on one level of squares",
        ),
        other => other.into(),
    }
}

pub(super) fn with_font_advice(error: Error) -> anyhow::Error {
    match error {
        Error::Unprintable(letter) if !letter.is_control() => {
            anyhow!("{error}; --font FILE gives another")
        }
        other => other.into(),
    }
}
