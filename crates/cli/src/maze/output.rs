//! Writing a maze: where, in which format, and with what on it.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::ValueEnum;
use maze_core::{Drawing, Maze, Position, Row, TextFormat};

use crate::files;
use crate::options::usage_error;
use crate::progress::Progress;

/// Extensions that promise something other than what we would write.
const FOREIGN_EXTENSIONS: [&str; 11] =
    ["bmp", "gif", "gz", "html", "jpeg", "jpg", "json", "map", "pdf", "tiff", "webp"];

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
                let lines = if format == TextFormat::Tiles {
                    maze.tiles().height()
                } else {
                    2 * maze.height() + 1
                };
                Ok(drawing.write_text(format, self.metered(out, Goal::Lines(lines as f64)))?)
            }
            None if self.format == Some(Format::Png) => self.write_png(&drawing, out),
            None => Ok(drawing.write_svg(self.metered(out, Goal::Unknown))?),
        })
    }

    pub(super) fn write_rows(&self, rows: impl Iterator<Item = Row>, height: usize) -> Result<()> {
        let Some(format) = self.text_format(TextFormat::Unicode) else {
            return Err(usage_error("--stream writes text, not pictures"));
        };
        let lines = Goal::Lines(2.0 * height as f64 + 1.0);
        files::write(self.path, |out| Ok(format.write_rows(rows, self.metered(out, lines))?))
    }

    fn write_png(&self, drawing: &Drawing, out: &mut dyn Write) -> Result<()> {
        let mut raster = drawing.raster()?;
        let pixels = f64::from(raster.width()) * f64::from(raster.height());
        let mut encoder = png::Encoder::new(out, raster.width(), raster.height());
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_filter(png::Filter::Up);
        let mut writer = encoder.write_header().map_err(cause)?;
        let mut stream = writer.stream_writer_with_size(1 << 16).map_err(cause)?;
        let mut metered = self.metered(&mut stream, Goal::Bytes(3.0 * pixels));
        while let Some(row) = raster.next_row() {
            metered.write_all(row)?;
        }
        stream.finish().map_err(cause)?;
        writer.finish().map_err(cause)
    }

    fn metered<'a>(&self, out: &'a mut dyn Write, goal: Goal) -> Metered<'a> {
        // A bar would tangle with a maze on the same screen, or with a pager.
        let progress = (!self.is_stdout()).then(Progress::new);
        Metered { out, goal, progress, bytes: 0, lines: 0 }
    }
}

/// Uncovers an I/O error, so that a closed pipe is known for one.
fn cause(error: png::EncodingError) -> anyhow::Error {
    match error {
        png::EncodingError::IoError(error) => error.into(),
        other => other.into(),
    }
}

/// How much there is to write.
enum Goal {
    Lines(f64),
    Bytes(f64),
    Unknown,
}

/// A writer that shows its progress.
struct Metered<'a> {
    out: &'a mut dyn Write,
    goal: Goal,
    progress: Option<Progress>,
    bytes: u64,
    lines: u64,
}

impl Write for Metered<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.out.write_all(bytes)?;
        self.bytes += bytes.len() as u64;
        self.lines += u64::from(bytes.ends_with(b"\n"));
        let share = match self.goal {
            Goal::Lines(all) => self.lines as f64 / all,
            Goal::Bytes(all) => self.bytes as f64 / all,
            Goal::Unknown => 0.0,
        };
        if let Some(progress) = &mut self.progress {
            progress.show(share, || format!("writing, {} MB", self.bytes / 1_000_000));
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
