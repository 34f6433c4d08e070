//! Writing a maze: where, in which format, and with what on it.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::ValueEnum;
use maze_core::{Drawing, Maze, Position, ReadError, Row, TextFormat};

use super::image;
use crate::options::usage_error;
use crate::progress::Progress;
use crate::{files, report};

/// Extensions that promise something other than what we would write.
const FOREIGN_EXTENSIONS: [&str; 16] = [
    "bmp", "cells", "gif", "gz", "html", "jpeg", "jpg", "json", "lif", "life", "map", "mc", "pdf",
    "rle", "tiff", "webp",
];

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    Unicode,
    Ascii,
    Micromouse,
    Tiles,
    Svg,
    Png,
}

impl Format {
    fn of_extension(path: &Path) -> Result<Option<Self>> {
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        if FOREIGN_EXTENSIONS.contains(&extension.as_str()) {
            let message = format!(
                "cannot write a maze as .{extension}; use .txt, .svg or .png, or give --format"
            );
            return Err(usage_error(&message));
        }
        Ok(Self::from_str(&extension, true).ok())
    }

    fn text(self) -> Option<TextFormat> {
        match self {
            Self::Unicode => Some(TextFormat::Unicode),
            Self::Ascii => Some(TextFormat::Ascii),
            Self::Micromouse => Some(TextFormat::Micromouse),
            Self::Tiles => Some(TextFormat::Tiles),
            Self::Svg | Self::Png => None,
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
    /// Pixels from one cell of a picture to the next [default: 24, less for a large maze]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(2..=256))]
    cell_size: Option<u16>,
}

impl Output {
    /// Whether any option says how to draw the maze.
    pub(super) fn is_described(&self) -> bool {
        self.format.is_some() || self.needs_picture()
    }

    fn needs_picture(&self) -> bool {
        self.heat_map || self.cell_size.is_some()
    }

    /// Checks the options, so that a mistake in them is known before any long work.
    pub(super) fn target(&self, stdout_by_default: bool) -> Result<Option<Target<'_>>> {
        let Some(path) = self.output.as_deref().or(stdout_by_default.then_some(Path::new("-")))
        else {
            return Ok(None);
        };
        let format = if self.format.is_some() { self.format } else { Format::of_extension(path)? };
        if self.needs_picture() && !matches!(format, Some(Format::Svg | Format::Png)) {
            return Err(usage_error("--heat-map and --cell-size need a picture: svg or png"));
        }
        if format == Some(Format::Png) && files::is_stdout(path) && io::stdout().is_terminal() {
            return Err(usage_error("a PNG would garble the terminal; give -o a file name"));
        }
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

    pub(super) fn write(&self, maze: &Maze, route: &[Position], usual: TextFormat) -> Result<()> {
        let distances = self.options.heat_map.then(|| maze.distances(maze.start())).transpose()?;
        let mut drawing = Drawing::new(maze).with_route(route);
        if let Some(distances) = &distances {
            drawing = drawing.with_heat_map(distances);
        }
        if let Some(pixels) = self.options.cell_size {
            drawing = drawing.with_cell_size(pixels.into());
        }
        files::write(self.path, |out| match self.text_format(usual) {
            Some(format) => {
                let is_tiles = format == TextFormat::Tiles;
                let lines = if is_tiles { maze.tiles().height() } else { 2 * maze.height() + 1 };
                self.write_text(out, lines as f64, |out| drawing.write_text(format, out))
            }
            None if self.format == Some(Format::Png) => {
                let mut progress = self.progress();
                image::write_png(drawing.raster()?, out, |share| {
                    progress.iter_mut().for_each(|bar| bar.show(share, || "drawing".to_owned()));
                })
            }
            // How long an SVG will be is not known, so only its size is shown.
            None => Ok(drawing.write_svg(self.metered(out, f64::INFINITY))?),
        })
    }

    pub(super) fn write_rows(&self, rows: impl Iterator<Item = Row>, height: usize) -> Result<()> {
        let Some(format) = self.text_format(TextFormat::Unicode) else {
            return Err(usage_error("--stream writes text, not pictures"));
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

    fn metered<'a>(&self, out: &'a mut dyn Write, all_lines: f64) -> Metered<'a> {
        Metered { out, progress: self.progress(), all_lines, lines: 0, bytes: 0 }
    }
}

/// A writer that shows its progress. The library ends a write with each line of a maze.
struct Metered<'a> {
    out: &'a mut dyn Write,
    progress: Option<Progress>,
    all_lines: f64,
    lines: u64,
    bytes: u64,
}

impl Write for Metered<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.out.write_all(bytes)?;
        self.bytes += bytes.len() as u64;
        self.lines += u64::from(bytes.ends_with(b"\n"));
        if let Some(progress) = &mut self.progress {
            let share = self.lines as f64 / self.all_lines;
            progress.show(share, || format!("writing, {} MB", self.bytes / 1_000_000));
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
