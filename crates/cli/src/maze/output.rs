//! Writing a maze: where, in which format, and with what on it.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use maze_core::{
    Animation, AnyMaze, Drawing, Error, Loss, Maze, MazeFormat, MazeLike, ReadError, Row,
};

use super::Named;
use super::metered::Metered;
use super::style::Style;
use crate::options::usage_error;
use crate::progress::Progress;
use crate::{files, report};

#[derive(clap::Args)]
pub(super) struct Output {
    /// How to draw the maze [default: by the extension of -o, else text]
    #[arg(long, value_name = "F", value_parser = Named { choices: MazeFormat::ALL, name: MazeFormat::name })]
    format: Option<MazeFormat>,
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
        let format = match (self.format, MazeFormat::from_path(path)) {
            (Some(format), _) => Some(format),
            (None, Ok(format)) => format,
            (None, Err(Error::ForeignExtension(pdf))) if pdf == "pdf" => {
                return Err(usage_error(
                    "cannot write a maze as .pdf; `gridlab maze book` makes a PDF",
                ));
            }
            (None, Err(error)) => return Err(usage_error(&format!("{error}, or give --format"))),
        };
        let is_still = matches!(format, Some(MazeFormat::Svg | MazeFormat::Png));
        if self.heat_map && !is_still {
            return Err(usage_error("the colours of --heat-map need a picture: svg or png"));
        }
        if self.style.needs_picture() && !format.is_some_and(MazeFormat::is_picture) {
            return Err(usage_error("sizes and colours need a picture: svg, png or gif"));
        }
        let is_binary = format.is_some_and(MazeFormat::is_binary);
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
    /// None for whichever suits the maze.
    format: Option<MazeFormat>,
    options: &'a Output,
}

impl Target<'_> {
    pub(super) fn is_stdout(&self) -> bool {
        files::is_stdout(self.path)
    }

    pub(super) fn path(&self) -> &Path {
        self.path
    }

    /// The format that `--format` or the extension names.
    pub(super) fn named_format(&self) -> Option<MazeFormat> {
        self.format
    }

    /// The format to write a maze in, unless it would not fit, or would not open as itself. The
    /// maze need not be carved yet.
    pub(super) fn format_for(&self, maze: &AnyMaze, has_route: bool) -> Result<MazeFormat> {
        let is_tiling = matches!(maze, AnyMaze::Graph(_));
        let format = match self.format {
            Some(format) => format,
            None if !self.is_stdout() => MazeFormat::for_path(self.path, maze)?,
            // A sketch is for people. A pipe gets JSON, unless there is a route to show.
            None if is_tiling && (has_route || io::stdout().is_terminal()) => MazeFormat::Unicode,
            None => MazeFormat::keeping(maze),
        };
        if is_tiling && format.needs_squares() {
            return Err(usage_error(
                "that format is for one level of squares; use json, svg, png or gif",
            ));
        }
        let drawing = Drawing::new(maze).with_style(self.options.style.chosen());
        drawing.check(format).with_context(|| files::cannot_write(self.path))?;

        let is_asked_for = self.options.format.is_some() || self.is_stdout();
        match format.loss(maze) {
            Some(loss @ (Loss::Sketch | Loss::Ends | Loss::SolidCells)) if !is_asked_for => bail!(
                "{}: {loss}; a {} file keeps the maze, and --format {format} writes this anyway",
                files::cannot_write(self.path),
                if is_tiling { ".json" } else { ".txt" },
            ),
            Some(loss @ Loss::Length) if !is_asked_for => bail!(
                "{}: {loss}; --format tiles is the shortest, and --format {format} writes this anyway",
                files::cannot_write(self.path),
            ),
            Some(loss @ (Loss::Ends | Loss::SolidCells)) => report::warn(loss),
            Some(Loss::Sketch) if self.options.style.openings => {
                report::warn("on this tiling, --openings shows only in svg, png and gif");
            }
            _ => {}
        }
        Ok(format)
    }

    pub(super) fn write(&self, maze: &AnyMaze, route: &[usize], format: MazeFormat) -> Result<()> {
        let distances = self.options.heat_map.then(|| maze.distances(maze.start())).transpose()?;
        let drawing = Drawing::new(maze).with_route(route).with_style(self.options.style.chosen());
        let drawing = distances.iter().fold(drawing, Drawing::with_heat_map);
        let lines = match (maze, format.text()) {
            (AnyMaze::Square(maze), _) if format == MazeFormat::Tiles => {
                maze.tiles().height() as f64
            }
            (AnyMaze::Square(maze), Some(_)) => 2.0 * maze.height() as f64 + 1.0,
            _ => f64::INFINITY,
        };
        self.write_with(format, lines, |out| Ok(drawing.write(format, out)?))
    }

    pub(super) fn write_animation(&self, animation: Animation) -> Result<()> {
        let animation = animation.with_style(self.options.style.chosen());
        self.write_with(MazeFormat::Gif, f64::INFINITY, |out| Ok(animation.write_gif(out)?))
    }

    pub(super) fn write_rows(&self, rows: impl Iterator<Item = Row>, height: usize) -> Result<()> {
        let format = self.format.unwrap_or(MazeFormat::Unicode);
        let Some(text) = format.text() else {
            return Err(usage_error("--stream writes text: unicode, ascii, micromouse or tiles"));
        };
        self.write_with(format, 2.0 * height as f64 + 1.0, |out| Ok(text.write_rows(rows, out)?))
    }

    /// Shows the share of the `lines` that are written, or only the size if those are not known.
    fn write_with(
        &self,
        format: MazeFormat,
        lines: f64,
        fill: impl FnOnce(&mut dyn Write) -> Result<()>,
    ) -> Result<()> {
        let mut bytes = 0;
        files::write(self.path, |out| {
            // On standard output, a bar would tangle with a maze on the same screen, or with a pager.
            let mut metered = Metered::new(out, (!self.is_stdout()).then(Progress::new), lines);
            fill(&mut metered).map(|()| bytes = metered.bytes)
        })?;
        if !format.is_picture() && format != MazeFormat::Json && bytes > Maze::MAX_FILE_BYTES as u64
        {
            report::warn(format_args!("gridlab cannot read this back: {}", ReadError::TooLong));
        }
        Ok(())
    }
}
