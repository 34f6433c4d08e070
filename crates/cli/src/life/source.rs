//! From the arguments to a universe.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use automata_core::{
    Choice, Engine, Error, Options, Pattern, PatternReader, RuleBook, Symmetry, Universe,
};
use clap::ArgGroup;
use maze_core::AnyMaze;

use super::{memory, values};
use crate::{files, options, report};

/// Golly's, and that of the soup searches.
const DEFAULT_DENSITY: f64 = 0.5;

#[derive(clap::Args)]
#[command(group = ArgGroup::new("source").required(true).args(["file", "pattern", "soup", "soup_id"]))]
pub(super) struct Source {
    /// A pattern file (RLE, plaintext, Life 1.05 or 1.06, macrocell, MCell, coordinates, a picture
    /// in two symbols or a matrix; gzipped too), or - for stdin
    file: Option<PathBuf>,
    /// The symbols for live cells, in a file that draws them; commas part longer ones, as in -1,255
    #[arg(long, value_name = "SYMBOLS", requires = "file", allow_hyphen_values = true)]
    live: Option<String>,
    /// The symbols for dead cells [default with --live: all others]
    #[arg(long, value_name = "SYMBOLS", requires = "file", allow_hyphen_values = true)]
    dead: Option<String>,
    /// Pass over the file's first N lines, and take no later one for a size or a heading
    #[arg(long, value_name = "N", requires = "file")]
    skip_lines: Option<usize>,
    /// Which pattern to take from a file that has several, from 1
    #[arg(long, value_name = "N", requires = "file", value_parser = options::at_least_one)]
    nth: Option<NonZeroUsize>,
    /// A built-in pattern (`gridlab life patterns` lists them), an object's name, or an apgcode
    #[arg(long, value_name = "NAME")]
    pattern: Option<String>,
    /// A random soup of this size
    #[arg(long, value_name = "WxH", value_parser = options::size)]
    soup: Option<(usize, usize)>,
    /// The share of the soup that is live [default: 0.5]
    #[arg(long, value_name = "P", value_parser = options::share, conflicts_with_all = ["file", "pattern", "soup_id"])]
    density: Option<f64>,
    /// The soup's seed [default: drawn and reported]
    #[arg(long, value_name = "N", conflicts_with_all = ["file", "pattern", "soup_id"])]
    seed: Option<u64>,
    /// The soup of a census that has this id
    #[arg(long, value_name = "ID")]
    soup_id: Option<String>,
    /// That soup's symmetry, such as D4_+2 [default: C1]
    #[arg(long, value_name = "S", conflicts_with_all = ["file", "pattern", "soup"])]
    symmetry: Option<Symmetry>,
    /// A rule in place of the pattern's own, such as B36/S23, /2/3, WireWorld or B3/S23:T64,64
    #[arg(long, value_name = "R")]
    rule: Option<String>,
    /// A folder of .rule files, besides the pattern's own, GRIDLAB_RULES and Golly's; repeatable
    #[arg(long, value_name = "DIR", value_parser = values::folder)]
    rules: Vec<PathBuf>,
    /// auto, dense, tiled or hashlife; all give the same cells
    #[arg(long, value_name = "E", default_value_t)]
    engine: Engine,
    /// The most memory for the engine
    #[arg(long, value_name = "BYTES", default_value = "4G", value_parser = values::bytes)]
    memory: u64,
}

impl Source {
    /// The pattern, and its seed if it is a soup.
    pub(super) fn pattern(&self) -> Result<(Pattern, Option<u64>)> {
        self.pattern_in(self.file())
    }

    pub(super) fn file(&self) -> Option<&Path> {
        self.file.as_deref()
    }

    /// As [`pattern`](Self::pattern), with this file in place of the first.
    pub(super) fn pattern_in(&self, file: Option<&Path>) -> Result<(Pattern, Option<u64>)> {
        let book = self.rules.iter().fold(RuleBook::new(), RuleBook::with_folder);
        let book = file.iter().fold(book, RuleBook::beside);
        let (pattern, seed) = self.unchecked(file, book)?;
        match pattern.check_apgcode() {
            // What its cells do under the rule that was asked for is a fair question.
            Err(error @ Error::WrongRule { .. }) if self.rule.is_some() => report::warn(error),
            Err(error @ Error::WrongRule { .. }) => {
                anyhow::bail!("{error}; give its rule with --rule, or as CODE/RULE")
            }
            other => other?,
        }
        Ok((pattern, seed))
    }

    fn unchecked(&self, file: Option<&Path>, book: RuleBook) -> Result<(Pattern, Option<u64>)> {
        let (pattern, seed) = match (file, self.soup) {
            (Some(path), _) => return Ok((self.read(path, &book)?, None)),
            (_, Some((width, height))) => {
                let seed = options::seed_or_fresh(self.seed);
                (
                    Pattern::random(width, height, self.density.unwrap_or(DEFAULT_DENSITY), seed)?,
                    Some(seed),
                )
            }
            _ => match &self.soup_id {
                Some(id) => {
                    let rule = book.rule(self.rule.as_deref().unwrap_or("B3/S23"))?;
                    (Pattern::soup_under(id, self.symmetry.unwrap_or_default(), rule)?, None)
                }
                None => (Pattern::named(self.pattern.as_deref().unwrap_or_default())?, None),
            },
        };
        let own = pattern.rule().clone();
        let rule = match &self.rule {
            Some(text) => book.with_rule(own).rule(text)?,
            None => own,
        };
        Ok((pattern.with_rule(rule)?, seed))
    }

    fn read(&self, path: &Path, book: &RuleBook) -> Result<Pattern> {
        if let Some(name) = path.to_str().filter(|it| !path.exists() && Pattern::named(it).is_ok())
        {
            anyhow::bail!(
                "there is no file {name}; for the pattern of that name, give --pattern {name}"
            );
        }
        let reader = PatternReader::new().with_rules(book.clone());
        let reader = self.live.as_deref().into_iter().fold(reader, PatternReader::with_live);
        let reader = self.dead.as_deref().into_iter().fold(reader, PatternReader::with_dead);
        let reader = self.skip_lines.into_iter().fold(reader, PatternReader::with_skipped_lines);
        let reader =
            self.rule.as_deref().into_iter().fold(reader, PatternReader::with_replacement_rule);
        files::read_or_advise(
            path,
            |file| match self.nth {
                Some(nth) => nth_in(reader.read_all(file), nth.get()),
                None => reader.read(file).map_err(with_flags),
            },
            |bytes| {
                let is_maze = AnyMaze::read(bytes).is_ok();
                is_maze.then_some("It can be read as a maze: try `gridlab maze solve`.")
            },
        )
    }

    /// An engine's error, with advice if memory ran out.
    pub(super) fn explain(&self, error: anyhow::Error) -> anyhow::Error {
        memory::explained(error, self.memory)
    }

    pub(super) fn options(&self) -> Options {
        Options::new().with_engine(self.engine).with_memory_limit(self.memory)
    }

    /// Starts the pattern, with a warning if it does not fit its grid.
    pub(super) fn universe(&self, pattern: &Pattern) -> Result<Universe> {
        let universe = Universe::with_options(pattern, self.options())
            .map_err(|error| self.explain(error.into()))?;
        let (dropped, topology) = (universe.dropped_cells(), universe.rule().topology());
        match dropped {
            0 => {}
            1 => report::warn(format_args!(
                "1 cell falls outside the grid {topology}, and is dropped"
            )),
            _ => report::warn(format_args!(
                "{dropped} cells fall outside the grid {topology}, and are dropped"
            )),
        }
        Ok(universe)
    }
}

fn nth_in(patterns: impl Iterator<Item = Result<Pattern, Error>>, nth: usize) -> Result<Pattern> {
    match patterns.enumerate().take(nth).last() {
        Some((index, Ok(_))) if index + 1 < nth => {
            Err(anyhow!("the file has only {} of those {nth} patterns", index + 1))
        }
        Some((_, pattern)) => pattern.map_err(with_flags),
        None => Err(anyhow!("there is no pattern here")),
    }
}

/// A reader's error, with the flags that may get the file read.
fn with_flags(error: Error) -> anyhow::Error {
    let advice = error.choices().iter().filter_map(|choice| match choice {
        Choice::Symbols => Some("--live and --dead name the cells' symbols"),
        Choice::SkippedLines => Some("--skip-lines says how many lines come before the cells"),
        Choice::Pattern => Some("--nth chooses one"),
        _ => None,
    });
    files::with_advice(error.into(), advice)
}
