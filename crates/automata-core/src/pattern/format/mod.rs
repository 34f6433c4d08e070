//! Pattern files. The content decides the format, not the name.

mod detect;
mod life_1;
mod macrocell;
mod mcell;
mod plaintext;
mod rle;
mod rules;
mod runs;
mod text;

use std::fmt;
use std::io::{self, BufWriter, Read, Write};
use std::path::Path;
use std::str::FromStr;

pub(super) use text::is_blank;

use detect::Detected;
use rules::Rules;

use super::{Notes, Pattern};
use crate::error::{Error, Result};
use crate::life::RuleBook;
use crate::names::look_up;

/// The largest file that is read or written, before any gzip.
const MAX_FILE_BYTES: usize = 1 << 30;
/// As many as the largest Life 1.06 file can have. A billion blank ones would take too long.
const MAX_LINES: usize = MAX_FILE_BYTES / 4;

/// A pattern file format.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Run-length encoding, `.rle`: the usual one. It keeps everything.
    #[default]
    Rle,
    /// A picture in `.` and `O`, `.cells`. It has two states, and no position or generation.
    Plaintext,
    /// Life 1.05, `.lif`: blocks of `.` and `*`. It has two states, and no generation.
    Life105,
    /// Life 1.06, `.life`: a line for each live cell. It has two states, and no generation.
    Life106,
    /// Golly's macrocell, `.mc`: a tree, for huge patterns. It keeps everything.
    Macrocell,
}

impl Format {
    /// Every choice, in the order of a menu.
    pub const ALL: &'static [Self] =
        &[Self::Rle, Self::Plaintext, Self::Life105, Self::Life106, Self::Macrocell];

    /// The name that `Display` writes and `FromStr` reads.
    pub const fn name(self) -> &'static str {
        self.name_and_extension().0
    }

    /// The usual extension of a file, without its dot.
    pub const fn extension(self) -> &'static str {
        self.name_and_extension().1
    }

    const fn name_and_extension(self) -> (&'static str, &'static str) {
        match self {
            Self::Rle => ("rle", "rle"),
            Self::Plaintext => ("plaintext", "cells"),
            Self::Life105 => ("life-1.05", "lif"),
            Self::Life106 => ("life-1.06", "life"),
            Self::Macrocell => ("macrocell", "mc"),
        }
    }

    /// The format that a file's extension stands for, looking past a `.gz`.
    pub fn from_path(path: impl AsRef<Path>) -> Option<Self> {
        let name = path.as_ref().file_name()?.to_string_lossy().to_lowercase();
        let (_, extension) = name.strip_suffix(".gz").unwrap_or(&name).rsplit_once('.')?;
        Self::ALL.iter().copied().find(|format| format.extension() == extension)
    }
}

/// From a name as [`Display`](fmt::Display) gives it, or from an extension.
impl FromStr for Format {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let spellings = |&format: &Self| [(format.name(), format), (format.extension(), format)];
        look_up("format", name, Self::ALL.iter().flat_map(spellings))
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl Pattern {
    /// Reads a pattern in any [`Format`] or in MCell's, gzipped or not, in UTF-8, UTF-16 or Latin-1.
    ///
    /// Its rule must be built in, or be in the file; a [`RuleBook`] also looks for rule files.
    ///
    /// ```no_run
    /// let pattern = automata_core::Pattern::read(std::fs::File::open("breeder.rle")?)?;
    /// # Ok::<(), automata_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Syntax`] with the line, the column and the cause; [`Error::Rule`] for a rule that
    /// is faulty or not to be found; [`Error::TooLarge`], [`Error::Overflow`] or
    /// [`Error::OutOfMemory`] past the limits; [`Error::Io`].
    pub fn read(reader: impl Read) -> Result<Self> {
        RuleBook::built_in().read(reader)
    }

    /// Writes the pattern, through a buffer of its own.
    ///
    /// # Errors
    ///
    /// [`Error::Unsupported`] if the format has too few states; [`Error::TooLarge`] if the file
    /// would be too large to read back; [`Error::Io`].
    pub fn write(&self, format: Format, writer: impl Write) -> Result<()> {
        let lack = match format {
            Format::Rle | Format::Macrocell => None,
            _ if self.rule.states() > 2 => Some("has two states"),
            _ => self.rule.rule_file().map(|_| "cannot carry a rule file"),
        };
        if let Some(lack) = lack {
            let advice = format!("use RLE or macrocell for {}", self.rule);
            return Err(Error::Unsupported(format!("the {format} format {lack}; {advice}")));
        }
        let mut sink = Capped { writer, room: MAX_FILE_BYTES };
        let mut out = BufWriter::new(&mut sink as &mut dyn Write);
        match format {
            Format::Rle => rle::write(self, &mut out),
            Format::Plaintext => plaintext::write(self, &mut out),
            Format::Life105 => life_1::write_blocks(self, &mut out),
            Format::Life106 => life_1::write_coordinates(self, &mut out),
            Format::Macrocell => macrocell::write(self, &mut out),
        }
        .and_then(|()| Ok(out.flush()?))
        .map_err(|error| match error {
            Error::Io(cause) if cause.get_ref().is_some_and(|inner| inner.is::<Error>()) => {
                too_large(format)
            }
            other => other,
        })
    }

    /// Writes the pattern and gzips it.
    ///
    /// # Errors
    ///
    /// As [`write`](Self::write).
    #[cfg(feature = "gzip")]
    pub fn write_gzipped(&self, format: Format, writer: impl Write) -> Result<()> {
        let mut encoder = flate2::write::GzEncoder::new(writer, flate2::Compression::default());
        self.write(format, &mut encoder)?;
        Ok(encoder.finish()?.flush()?)
    }
}

fn too_large(format: Format) -> Error {
    let advice = if format == Format::Macrocell { "" } else { "; try macrocell (.mc)" };
    Error::TooLarge(format!("the pattern is too large for the {format} format{advice}"))
}

/// The buffered writer that the formats write to.
type Out<'a> = BufWriter<&'a mut dyn Write>;

/// Fails before a file grows past what can be read back.
struct Capped<W> {
    writer: W,
    room: usize,
}

impl<W: Write> Write for Capped<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if bytes.len() > self.room {
            return Err(io::Error::other(Error::TooLarge(String::new())));
        }
        self.writer.write(bytes).inspect(|written| self.room -= written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

/// Reads text in any [`Format`].
impl FromStr for Pattern {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        RuleBook::built_in().parse(text)
    }
}

impl RuleBook {
    /// Reads the pattern in a file, as [`read`](Self::read) does. Its rule may be beside it.
    ///
    /// # Errors
    ///
    /// As [`Pattern::read`].
    pub fn open(&self, path: impl AsRef<Path>) -> Result<Pattern> {
        self.clone().beside(path.as_ref()).read(std::fs::File::open(path)?)
    }

    /// As [`Pattern::read`], with the rules of this book.
    ///
    /// # Errors
    ///
    /// As [`Pattern::read`].
    pub fn read(&self, reader: impl Read) -> Result<Pattern> {
        self.parse(&text::decode(reader)?)
    }

    fn parse(&self, text: &str) -> Result<Pattern> {
        let count = |end: &u8| text.bytes().filter(|byte| byte == end).count();
        if text.len() > MAX_LINES && b"\n\r".iter().any(|end| count(end) > MAX_LINES) {
            return Err(Error::TooLarge(format!("the file has more than {MAX_LINES} lines")));
        }
        if let Some(code) = super::apgcode::alone_in(text) {
            return Pattern::from_apgcode(code);
        }
        let (format, mut notes, lines) = detect::detect(text)?;
        let rules = Rules::new(self, text);
        let read = match format {
            Detected::Format(Format::Rle) => rle::read,
            Detected::Format(Format::Plaintext) => plaintext::read,
            Detected::Format(Format::Life105 | Format::Life106) => life_1::read,
            Detected::Format(Format::Macrocell) => macrocell::read,
            Detected::MCell => mcell::read,
        };
        let pattern = read(lines, &rules, &mut notes)?;
        if rules.has_lost_grey.get() {
            return self.clone().with_history(true).parse(text);
        }
        Ok(Pattern { notes, ..pattern })
    }
}

/// RLE, or macrocell if the pattern is too large for that.
impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = |format| {
            let mut bytes = Vec::new();
            self.write(format, &mut bytes).map(|()| bytes)
        };
        match text(Format::Rle).or_else(|_| text(Format::Macrocell)) {
            Ok(bytes) => f.write_str(&String::from_utf8_lossy(&bytes)),
            Err(error) => writeln!(f, "#C {error}"),
        }
    }
}

impl Notes {
    /// Real files have a few thousand comment lines at most; each costs far more than its bytes.
    const MAX_COMMENTS: usize = 1_000_000;

    fn add_comment(&mut self, comment: &str) -> Result<()> {
        if self.comments.len() == Self::MAX_COMMENTS {
            return Err(Error::TooLarge(
                "the file has more than a million comment lines".to_owned(),
            ));
        }
        self.comments.push(comment.strip_prefix(' ').unwrap_or(comment).to_owned());
        Ok(())
    }

    /// Takes a line that starts with `#N`, `#O`, `#C` or `#D`; any other `#` line is a comment.
    fn add_tagged(&mut self, line: &str) -> Result<()> {
        let (tag, rest) = line[1..].split_at_checked(1).unwrap_or(("", ""));
        match tag {
            _ if !rest.is_empty() && !rest.starts_with(char::is_whitespace) => {
                self.add_comment(&line[1..])
            }
            "N" | "n" if self.name.is_none() => self.set(|notes| &mut notes.name, rest),
            "O" | "o" if self.author.is_none() => self.set(|notes| &mut notes.author, rest),
            "C" | "c" | "D" | "d" => self.add_comment(rest),
            _ => self.add_comment(&line[1..]),
        }
    }

    /// Takes a comment that may start with `Name:` or `Author:`.
    fn add_labelled(&mut self, comment: &str) -> Result<()> {
        let label = |label| text::after(comment.trim_start(), label);
        match (label("Name:"), label("Author:")) {
            (Some(name), _) if self.name.is_none() => self.set(|notes| &mut notes.name, name),
            (_, Some(author)) if self.author.is_none() => {
                self.set(|notes| &mut notes.author, author)
            }
            _ => self.add_comment(comment),
        }
    }

    fn set(&mut self, field: fn(&mut Self) -> &mut Option<String>, text: &str) -> Result<()> {
        *field(self) = Some(text.trim().to_owned()).filter(|text| !text.is_empty());
        Ok(())
    }

    /// Writes the name, the author and the comments, each after its prefix and on one line.
    fn write(&self, [name, author, comment]: [&str; 3], out: &mut Out<'_>) -> io::Result<()> {
        let labelled = [(name, &self.name), (author, &self.author)]
            .into_iter()
            .filter_map(|(prefix, text)| Some((prefix, text.as_ref()?)));
        for (prefix, text) in labelled.chain(self.comments.iter().map(|text| (comment, text))) {
            let text = text.replace(|symbol: char| symbol.is_control() && symbol != '\t', " ");
            writeln!(out, "{}", format!("{prefix} {text}").trim_end())?;
        }
        Ok(())
    }
}
