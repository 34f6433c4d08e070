//! Writing a maze: where, in which format, and with what on it.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use clap::ValueEnum;
use maze_core::{
    Animation, Drawing, GraphDrawing, GraphMaze, Maze, Position, ReadError, Row, TextFormat, Tiling,
};

use super::any::Solved;
use super::metered::Metered;
use super::sketch;
use super::style::Style;
use crate::options::usage_error;
use crate::progress::Progress;
use crate::{files, report};

/// Extensions that promise something other than what we would write.
const FOREIGN_EXTENSIONS: [&str; 14] = [
    "bmp", "cells", "gz", "html", "jpeg", "jpg", "lif", "life", "map", "mc", "pdf", "rle", "tiff",
    "webp",
];

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    Unicode,
    Ascii,
    Micromouse,
    Tiles,
    Svg,
    Png,
    Gif,
    Json,
    Maz,
    Num,
}

impl Format {
    fn of_extension(path: &Path) -> Result<Option<Self>> {
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        if FOREIGN_EXTENSIONS.contains(&extension.as_str()) {
            let advice = match extension.as_str() {
                "pdf" => "`gridlab maze book` makes a PDF",
                _ => "use .txt, .svg, .png, .gif or .json, or give --format",
            };
            let message = format!("cannot write a maze as .{extension}; {advice}");
            return Err(usage_error(&message));
        }
        let format = Self::from_str(&extension, true).ok();
        // Programs give text mazes these names too, and the contest's formats would lose the ends.
        if matches!(format, Some(Self::Maz | Self::Num)) {
            report::warn(format_args!(
                "this is written as text; --format {extension} writes the micromouse format"
            ));
            return Ok(None);
        }
        Ok(format)
    }

    fn text(self) -> Option<TextFormat> {
        match self {
            Self::Unicode => Some(TextFormat::Unicode),
            Self::Ascii => Some(TextFormat::Ascii),
            Self::Micromouse => Some(TextFormat::Micromouse),
            Self::Tiles => Some(TextFormat::Tiles),
            Self::Svg | Self::Png | Self::Gif | Self::Json | Self::Maz | Self::Num => None,
        }
    }
}

#[derive(clap::Args)]
pub(super) struct Output {
    /// How to draw the maze [default: by the extension of -o, else text]
    #[arg(long, value_name = "F", ignore_case = true)]
    format: Option<Format>,
    /// Write the maze to a file; - is standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Colour a picture by the distance from the start
    #[arg(long)]
    heat_map: bool,
    #[command(flatten)]
    style: Style,
}

impl Output {
    /// Whether any option says how to draw the maze.
    pub(super) fn is_described(&self) -> bool {
        self.format.is_some() || self.heat_map || self.style.openings || self.style.needs_picture()
    }

    /// Checks the options, so that a mistake in them is known before any long work.
    pub(super) fn target(&self, stdout_by_default: bool) -> Result<Option<Target<'_>>> {
        let Some(path) = self.output.as_deref().or(stdout_by_default.then_some(Path::new("-")))
        else {
            return Ok(None);
        };
        let format = if self.format.is_some() { self.format } else { Format::of_extension(path)? };
        let is_still = matches!(format, Some(Format::Svg | Format::Png));
        if self.heat_map && !is_still {
            return Err(usage_error("the colours of --heat-map need a picture: svg or png"));
        }
        if self.style.needs_picture() && !is_still && format != Some(Format::Gif) {
            return Err(usage_error("sizes and colours need a picture: svg, png or gif"));
        }
        let is_binary = matches!(format, Some(Format::Png | Format::Gif | Format::Maz));
        if is_binary && files::is_stdout(path) && io::stdout().is_terminal() {
            return Err(usage_error(
                "a PNG, a GIF or a .maz would garble the terminal; give -o a file name",
            ));
        }
        files::prepare(path)?;
        Ok(Some(Target { path, format, options: self }))
    }
}

pub(super) struct Target<'a> {
    path: &'a Path,
    /// None for whichever text suits the maze.
    format: Option<Format>,
    options: &'a Output,
}

impl Target<'_> {
    pub(super) fn is_stdout(&self) -> bool {
        files::is_stdout(self.path)
    }

    fn text_format(&self, usual: TextFormat) -> Option<TextFormat> {
        self.format.map_or(Some(usual), Format::text)
    }

    pub(super) fn is_animation(&self) -> bool {
        self.format == Some(Format::Gif)
    }

    /// Checks that the format is not one for squares alone.
    pub(super) fn require_any_tiling(&self) -> Result<()> {
        if matches!(
            self.format,
            Some(Format::Micromouse | Format::Tiles | Format::Maz | Format::Num)
        ) {
            return Err(usage_error(
                "that format is for one level of squares; use json, svg, png or gif",
            ));
        }
        Ok(())
    }

    /// Fails if a maze on this tiling will not fit the format.
    pub(super) fn check_tiling(&self, tiling: &Tiling) -> Result<()> {
        self.require_any_tiling()?;
        if self.format == Some(Format::Png) {
            let walled = GraphMaze::new(tiling)?;
            let drawing = GraphDrawing::new(&walled).with_style(self.options.style.chosen());
            drawing.png_size().with_context(|| files::cannot_write(self.path))?;
        }
        Ok(())
    }

    /// Fails if a square maze of this size will not fit the format.
    pub(super) fn check_size(&self, (width, height): (usize, usize)) -> Result<()> {
        let checked = match self.format {
            Some(Format::Maz) if !matches!((width, height), (16, 16) | (32, 32)) => Err(anyhow!(
                "a .maz file holds 16x16 or 32x32 cells, not {width}x{height}; --format num holds any"
            )),
            // Only the longer side decides, so a thin maze stands in for the whole.
            Some(Format::Png)
                if width.saturating_mul(height) <= Maze::MAX_CELLS && width.min(height) > 0 =>
            {
                let line = Maze::new(width.max(height), 1)?;
                let drawing = Drawing::new(&line).with_style(self.options.style.chosen());
                drawing.raster().map(drop).map_err(Into::into)
            }
            _ => Ok(()),
        };
        checked.with_context(|| files::cannot_write(self.path))
    }

    pub(super) fn write(&self, solved: &Solved) -> Result<()> {
        match solved {
            Solved::Square(maze, route) => self.write_square(maze, route),
            Solved::Graph(maze, route) => self.write_graph(maze, route),
        }
    }

    pub(super) fn write_animation(&self, animation: Animation) -> Result<()> {
        let animation = animation.with_style(self.options.style.chosen());
        files::write(self.path, |out| Ok(animation.write_gif(self.unmeasured(out))?))
    }

    fn write_square(&self, maze: &Maze, route: &[Position]) -> Result<()> {
        if matches!(self.format, Some(Format::Maz | Format::Num)) {
            return self.write_contest(maze);
        }
        let distances = self.options.heat_map.then(|| maze.distances(maze.start())).transpose()?;
        let mut drawing =
            Drawing::new(maze).with_route(route).with_style(self.options.style.chosen());
        if let Some(distances) = &distances {
            drawing = drawing.with_heat_map(distances);
        }
        let like_itself = if maze.is_tile_map() { TextFormat::Tiles } else { TextFormat::Unicode };
        files::write(self.path, |out| match (self.text_format(like_itself), self.format) {
            (Some(format), _) => {
                let is_tiles = format == TextFormat::Tiles;
                let lines = if is_tiles { maze.tiles().height() } else { 2 * maze.height() + 1 };
                self.write_text(out, lines as f64, |out| drawing.write_text(format, out))
            }
            (_, Some(Format::Json)) => {
                self.write_text(out, f64::INFINITY, |out| maze.write_json(out))
            }
            (_, Some(Format::Png)) => Ok(drawing.write_png(self.unmeasured(out))?),
            _ => Ok(drawing.write_svg(self.unmeasured(out))?),
        })
    }

    fn write_contest(&self, maze: &Maze) -> Result<()> {
        self.check_size((maze.width(), maze.height()))?;
        let is_maz = self.format == Some(Format::Maz);
        files::write(self.path, |out| {
            Ok(if is_maz { maze.write_maz(out) } else { maze.write_num(out) }?)
        })?;
        let mut read_back = maze.clone();
        read_back.set_contest_ends()?;
        if read_back != *maze || maze.mask().is_some() {
            report::warn(
                "the file keeps only the walls: it will run from the bottom left to the centre",
            );
        }
        Ok(())
    }

    fn write_graph(&self, maze: &GraphMaze, route: &[usize]) -> Result<()> {
        self.require_any_tiling()?;
        let distances = self.options.heat_map.then(|| maze.distances(maze.start())).transpose()?;
        let mut drawing =
            GraphDrawing::new(maze).with_route(route).with_style(self.options.style.chosen());
        if let Some(distances) = &distances {
            drawing = drawing.with_heat_map(distances);
        }
        // Only JSON can be read back, so that is what a pipe gets, unless there is a route to show.
        let is_piped = self.is_stdout() && !io::stdout().is_terminal() && route.is_empty();
        let format = self.format.unwrap_or(if is_piped { Format::Json } else { Format::Unicode });
        if format.text().is_some() && self.options.style.openings {
            report::warn("on this tiling, --openings shows only in svg, png and gif");
        }
        if self.format.is_none() && !self.is_stdout() {
            report::warn("gridlab cannot read this text back; a .json file keeps the maze");
        }
        files::write(self.path, |out| match format {
            Format::Json => self.write_text(out, f64::INFINITY, |out| maze.write_json(out)),
            Format::Png => Ok(drawing.write_png(self.unmeasured(out))?),
            Format::Svg => Ok(drawing.write_svg(self.unmeasured(out))?),
            text => sketch::write(maze, route, text == Format::Ascii, out),
        })
    }

    pub(super) fn write_rows(&self, rows: impl Iterator<Item = Row>, height: usize) -> Result<()> {
        let Some(format) = self.text_format(TextFormat::Unicode) else {
            return Err(usage_error("--stream writes text: unicode, ascii, micromouse or tiles"));
        };
        let lines = 2.0 * height as f64 + 1.0;
        files::write(self.path, |out| {
            self.write_text(out, lines, |out| format.write_rows(rows, out))
        })
    }

    fn write_text(
        &self,
        out: &mut dyn Write,
        lines: f64,
        fill: impl FnOnce(&mut Metered) -> io::Result<()>,
    ) -> Result<()> {
        let bytes = {
            let mut metered = self.metered(out, lines);
            fill(&mut metered)?;
            metered.bytes
        };
        if bytes > Maze::MAX_FILE_BYTES as u64 {
            report::warn(format_args!("gridlab cannot read this back: {}", ReadError::TooLong));
        }
        Ok(())
    }

    /// None on standard output: a bar would tangle with a maze on the same screen, or with a pager.
    fn progress(&self) -> Option<Progress> {
        (!self.is_stdout()).then(Progress::new)
    }

    /// How long a picture will be is not known, so only its size is shown.
    fn unmeasured<'a>(&self, out: &'a mut dyn Write) -> Metered<'a> {
        self.metered(out, f64::INFINITY)
    }

    fn metered<'a>(&self, out: &'a mut dyn Write, all_lines: f64) -> Metered<'a> {
        Metered::new(out, self.progress(), all_lines)
    }
}
