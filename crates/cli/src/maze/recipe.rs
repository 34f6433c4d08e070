//! The options that say which maze to make, which `new` and `book` share.

use std::fmt::Write;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::Result;
use clap::ValueEnum;
use maze_core::{
    Algorithm, Generator, GrowingTree, Mask, MazeReader, SideWinder, Strategy, Tiling,
};

use super::ground::Ground;
use super::{Named, silhouette};
use crate::files;
use crate::options::{self, usage_error};

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
pub(super) enum Shape {
    #[default]
    Square,
    Hex,
    Triangle,
    Circle,
}

#[derive(Clone, clap::Args)]
pub(super) struct Recipe {
    /// Cells across and down; a mask is scaled to it
    #[arg(long, value_name = "WxH", value_parser = options::size)]
    pub(super) size: Option<(usize, usize)>,
    /// The shape of the cells [default: square, or circle with --rings]
    #[arg(long, value_name = "T", ignore_case = true)]
    tiling: Option<Shape>,
    /// The rings of a circle, counting the cell in the middle
    #[arg(long, value_name = "N", conflicts_with = "size")]
    pub(super) rings: Option<usize>,
    /// Levels, joined by stairs
    #[arg(long, value_name = "N")]
    levels: Option<NonZeroUsize>,
    /// The share of the cells, from 0 to 1, that may have stairs [default: 1]
    #[arg(long, value_name = "P", value_parser = options::share, requires = "levels")]
    stairs: Option<f64>,
    /// The chance, from 0 to 1, that a square is tried as a crossing of two passages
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

impl Recipe {
    pub(super) fn shape(&self) -> Shape {
        self.tiling.unwrap_or(if self.rings.is_some() { Shape::Circle } else { Shape::Square })
    }

    pub(super) fn levels(&self) -> usize {
        self.levels.map_or(1, NonZeroUsize::get)
    }

    /// Whether it makes one level of plain squares.
    pub(super) fn is_square(&self) -> bool {
        self.shape() == Shape::Square && self.levels() == 1 && self.weave.is_none()
    }

    pub(super) fn algorithm(&self) -> Algorithm {
        let has_rows =
            self.shape() != Shape::Triangle && self.levels() == 1 && self.weave.is_none();
        let usual = if has_rows && self.mask.is_none() {
            Algorithm::SideWinder
        } else {
            Algorithm::Backtracker
        };
        self.algorithm.unwrap_or(usual)
    }

    pub(super) fn check(&self) -> Result<()> {
        let is_sidewinder = self.algorithm() == Algorithm::SideWinder;
        let is_tree = self.algorithm() == Algorithm::GrowingTree;
        let is_mixed_tree = is_tree && self.strategy.unwrap_or_default() == Strategy::Mixed;
        let is_circle = self.shape() == Shape::Circle;
        Err(usage_error(if self.textbook && !is_sidewinder {
            "--textbook is for sidewinder only"
        } else if self.strategy.is_some() && !is_tree {
            "--strategy needs --algorithm growing-tree"
        } else if self.bias.is_some() && !is_sidewinder && !is_mixed_tree {
            "--bias is for sidewinder, or growing-tree with the mixed strategy"
        } else if self.weave.is_some() && self.shape() != Shape::Square {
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
            Shape::Circle if self.rings.is_none() => {
                Err(usage_error("--tiling circle needs --rings N"))
            }
            _ if self.size.is_none() && self.rings.is_none() && self.mask.is_none() => {
                Err(usage_error("give --size WxH, --rings N or --mask FILE"))
            }
            _ => Ok(()),
        }
    }

    pub(super) fn sidewinder(&self) -> SideWinder {
        let form = if self.textbook { SideWinder::new().textbook() } else { SideWinder::new() };
        self.bias.map_or(form, |bias| form.with_bias(bias))
    }

    pub(super) fn generator(&self) -> Box<dyn Generator> {
        match self.algorithm() {
            Algorithm::SideWinder => Box::new(self.sidewinder()),
            Algorithm::GrowingTree => {
                let tree = GrowingTree::new().with_strategy(self.strategy.unwrap_or_default());
                Box::new(self.bias.map_or(tree, |bias| tree.with_bias(bias)))
            }
            other => Box::new(other),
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

    /// The columns and rows that keep the proportions of a picture of this size.
    pub(super) fn proportioned(&self, (width, height): (usize, usize)) -> (usize, usize) {
        match self.shape() {
            Shape::Hex => (width, height * 15 / 13),
            Shape::Triangle => (width * 26 / 15, height),
            Shape::Square | Shape::Circle => (width, height),
        }
    }

    pub(super) fn ground(&self, mask: Option<&Mask>, seed: u64) -> Result<Ground> {
        let of_mask = mask.map(|mask| self.proportioned((mask.width(), mask.height())));
        let (width, height) = self.size.or(of_mask).unwrap_or_default();
        if self.is_square() {
            let Some(mask) = mask else { return Ok(Ground::Rectangle(width, height)) };
            let mask = mask.resized(width, height)?;
            return Ok(Ground::Mask(if self.largest_piece { mask.largest_piece()? } else { mask }));
        }
        let mut tiling = match (self.shape(), self.weave) {
            (_, Some(density)) => Tiling::weave(width, height, density, seed),
            (Shape::Square, _) => Tiling::square(width, height),
            (Shape::Hex, _) => Tiling::hex(width, height),
            (Shape::Triangle, _) => Tiling::triangle(width, height),
            (Shape::Circle, _) => Tiling::circle(self.rings.unwrap_or_default()),
        }?;
        if let Some(mask) = mask {
            tiling = tiling.masked(mask)?;
        }
        if self.largest_piece {
            tiling = tiling.largest_piece()?;
        }
        if self.levels() > 1 {
            tiling = tiling.with_stairs(self.stairs.unwrap_or(1.0))?.with_levels(self.levels())?;
        }
        Ok(Ground::Tiling(tiling))
    }

    /// The command that makes the maze of a seed.
    pub(super) fn command(&self, seed: u64) -> String {
        let shape = self.tiling.and_then(|shape| shape.to_possible_value());
        let values = [
            ("tiling", shape.map(|shape| shape.get_name().to_owned())),
            ("size", self.size.map(|(width, height)| format!("{width}x{height}"))),
            ("rings", self.rings.map(|rings| rings.to_string())),
            ("levels", self.levels.map(|levels| levels.to_string())),
            ("stairs", self.stairs.map(|share| share.to_string())),
            ("weave", self.weave.map(|share| share.to_string())),
            ("algorithm", Some(self.algorithm().to_string())),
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
