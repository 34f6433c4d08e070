//! `gridlab maze book`.

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use maze_core::{Algorithm, Booklet, Mask, MazeLike, Paper, Recipe, Shape};
use serde_json::json;

use super::Named;
use super::recipe::{Choices, explained, with_font_advice};
use super::style::Style;
use crate::files;
use crate::options::{self, usage_error};
use crate::progress::Progress;
use crate::report::Report;

pub(super) const EXAMPLES: &str = "\
Examples:
  gridlab maze book --count 10 --title \"Friday puzzles\" -o friday.pdf
  gridlab maze book --count 12 --per-page 4 --grow --tiling circle --paper letter -o round.pdf
  gridlab maze book --count 4 --mask heart.png --invert-mask --trim-mask -o hearts.pdf";

#[derive(clap::Args)]
pub(crate) struct Book {
    /// How many mazes
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=Booklet::MAX_MAZES as i64))]
    count: u16,
    /// The heading of every page
    #[arg(long, value_name = "TEXT", default_value = "Mazes")]
    title: String,
    /// The size of the pages
    #[arg(long, value_name = "P", default_value_t, value_parser = Named { choices: Paper::ALL, name: Paper::name })]
    paper: Paper,
    /// Mazes on a page; without a size, they are made to suit it
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..=12))]
    per_page: u8,
    /// Make each maze harder than the last, growing from small ones to the full size
    #[arg(long)]
    grow: bool,
    /// Leave out the answer key
    #[arg(long)]
    no_answers: bool,
    /// The PDF to write; - is standard output
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    choices: Choices,
    #[command(flatten)]
    style: Style,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
}

impl Book {
    pub(super) fn run(mut self) -> Result<()> {
        // SideWinder's open row would give half of the answer away.
        self.choices.algorithm.get_or_insert(Algorithm::Backtracker);
        let report = self.check_output()?;
        options::use_threads(self.choices.threads)?;
        let font = self.choices.read_font()?;
        let mut booklet = Booklet::in_font(&self.title, font.clone())
            .map_err(with_font_advice)
            .context("--title")?
            .with_paper(self.paper)
            .with_mazes_per_page(self.per_page.into())
            .with_answers(!self.no_answers)
            .with_style(self.style.chosen().with_openings(true));

        let mask = self.choices.read_mask(&font)?;
        // A word keeps the size at which it can be read.
        let suited = self.choices.text.is_none().then(|| self.size_to_suit(mask.as_ref()));
        let mut full = self.choices.recipe(mask)?;
        if let Some((width, height)) = self.choices.size().or(suited) {
            full = full.with_size(width, height);
        }
        self.check_size(&full)?;

        let (first_seed, count) =
            (options::seed_or_fresh(self.choices.seed), usize::from(self.count));
        let (started, mut progress, mut difficulties) =
            (Instant::now(), Progress::new(), Vec::new());
        let level = self.choices.difficulty.unwrap_or_default();
        let series = self.grow.then(|| full.series(count, level, first_seed)).transpose();
        let series = series.map_err(|error| explained(error, &full))?;
        for index in 0..count {
            let (recipe, seed) = match &series {
                Some(series) => (&series[index].0, series[index].1),
                None => {
                    (&full, self.choices.chosen_seed(&full, first_seed.wrapping_add(index as u64))?)
                }
            };
            let maze = recipe.generate(seed).map_err(|error| explained(error, recipe))?;
            difficulties.push(maze.difficulty()?);
            booklet.add(maze, &self.choices.command(recipe, seed))?;
            progress.show(index as f64 / count as f64, || "carving".to_owned());
        }
        drop(progress);
        let seconds = started.elapsed().as_secs_f64();
        files::write(&self.output, |out| Ok(booklet.write_pdf(out)?))?;
        report.print(&json!({
            "mazes": self.count,
            "algorithm": full.algorithm().name(),
            "seed": first_seed,
            "difficulties": difficulties,
            "seconds": seconds,
        }))
    }

    fn check_output(&self) -> Result<Report> {
        let is_stdout = files::is_stdout(&self.output);
        if is_stdout && io::stdout().is_terminal() {
            return Err(usage_error("a PDF would garble the terminal; give -o a file name"));
        }
        if self.output.extension().is_some_and(|extension| !extension.eq_ignore_ascii_case("pdf")) {
            return Err(usage_error("a book is a PDF; give -o a name that ends in .pdf"));
        }
        let report = Report::choose(self.json, is_stdout)?;
        self.choices.spare_inputs(&self.output)?;
        files::prepare(&self.output).map(|()| report)
    }

    /// Refuses a booklet that is plainly too large, before the work of choosing its mazes.
    fn check_size(&self, full: &Recipe) -> Result<()> {
        let ((width, height), limit) = (full.size(), Booklet::MAX_CELLS);
        let too_large = || {
            format!(
                "{width}x{height} is too large for this booklet: the limit is {limit} cells in all"
            )
        };
        ensure!(width.saturating_mul(height) <= limit, too_large());
        let cells = full.uncarved(0)?.cells().count() * usize::from(self.count);
        // The mazes of a series have about half of the full number of cells.
        ensure!(cells <= if self.grow { 3 * limit } else { limit }, too_large());
        Ok(())
    }

    /// A size whose cells are wide enough for a pencil.
    fn size_to_suit(&self, mask: Option<&Mask>) -> (usize, usize) {
        let (width, height) = match self.per_page {
            1 => (20, 27),
            2 => (22, 14),
            3..=4 => (13, 17),
            5..=6 => (13, 11),
            _ => (9, 9),
        };
        let (shape, levels) = (self.choices.shape(), self.choices.levels());
        if shape == Shape::Circle {
            let rings = (width.min(height) * 2 / 3 / levels.isqrt().max(levels.min(2))).max(3);
            return (2 * rings, 2 * rings);
        }
        // An outline needs more cells than a rectangle does.
        let (width, height) = mask.map_or((width, height), |mask| {
            let (across, down) = (mask.width() as f64, mask.height() as f64);
            let scale = (1.7 * width as f64 / across).min(1.7 * height as f64 / down);
            // A small mask is only ever enlarged whole, which keeps its outline even.
            let scale = if scale > 0.75 { scale.floor().max(1.0) } else { scale };
            ((across * scale).ceil() as usize, (down * scale).ceil() as usize)
        });
        let room = (levels - 1).isqrt() + 1;
        let (width, height) = shape.size_like((width / room).max(2), (height / room).max(2));
        let is_thinned = shape == Shape::Triangle && mask.is_none();
        if is_thinned { (width * 4 / 5, (height * 4 / 5).max(2)) } else { (width, height) }
    }
}
