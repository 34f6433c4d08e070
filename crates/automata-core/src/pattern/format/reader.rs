//! From a file to the reader of its format.

use std::io::Read;
use std::path::Path;
use std::str::FromStr;

#[cfg(doc)]
use super::Format;
use super::alphabet::Named;
use super::decode::decode;
use super::detect::{self, Detected};
use super::rules::Rules;
use super::text::Lines;
use super::{MAX_LINES, dblife, life_1, macrocell, mcell, plaintext, rle};
use crate::error::{Error, Result};
use crate::life::RuleBook;
use crate::pattern::{Pattern, apgcode};

impl Pattern {
    /// Reads a pattern in any [`Format`], in MCell's or dblife's, as coordinates, or as a picture or
    /// a matrix in two symbols; gzipped or not, in UTF-8, UTF-16 or Latin-1.
    ///
    /// Its rule must be built in, or be in the file; a [`RuleBook`] also looks for rule files. A
    /// [`PatternReader`] settles what a file leaves in doubt.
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
        PatternReader::new().read(reader)
    }
}

/// Reads text in any [`Format`].
impl FromStr for Pattern {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        PatternReader::new().parse(text)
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
        PatternReader::new().with_rules(self.clone()).read(reader)
    }
}

/// Reads patterns as [`Pattern::read`] does, with answers to what a file leaves in doubt.
///
/// An error or a [warning](Pattern::warnings) names the answer that it wants by its flag on the
/// command line: `--live` for [`with_live`](Self::with_live), and so on.
///
/// ```
/// use automata_core::{Pattern, PatternReader};
///
/// let text = "OXO\nOOX\nXXX";
/// assert!(text.parse::<Pattern>().is_err());
/// assert_eq!(PatternReader::new().with_live("X").read(text.as_bytes())?, Pattern::named("glider")?);
/// # Ok::<(), automata_core::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct PatternReader {
    book: RuleBook,
    named: Named,
    skipped_lines: Option<usize>,
}

/// What the reader of a format has besides its lines.
pub(super) struct Context<'a> {
    pub(super) rules: Rules<'a>,
    pub(super) named: &'a Named,
    /// Whether the caller has said where the cells begin, so that no line of them is a heading.
    pub(super) skips_exactly: bool,
}

impl PatternReader {
    /// A reader with the [built-in rules](RuleBook::built_in), which goes by the file alone.
    pub fn new() -> Self {
        Self { book: RuleBook::built_in(), named: Named::default(), skipped_lines: None }
    }

    /// The same reader, which finds rules in this book.
    pub fn with_rules(self, book: RuleBook) -> Self {
        Self { book, ..self }
    }

    /// The same reader, to which a file without a header is a picture, with each of these symbols
    /// a live cell. Unless the dead ones are named too, all others are dead.
    pub fn with_live(mut self, symbols: &str) -> Self {
        symbols.clone_into(&mut self.named.live);
        self
    }

    /// As [`with_live`](Self::with_live), for the dead cells. A space makes every blank column one.
    pub fn with_dead(mut self, symbols: &str) -> Self {
        symbols.clone_into(&mut self.named.dead);
        self
    }

    /// The same reader, which passes over so many lines, and takes no later line for a size.
    pub fn with_skipped_lines(self, lines: usize) -> Self {
        Self { skipped_lines: Some(lines), ..self }
    }

    /// Reads a pattern.
    ///
    /// # Errors
    ///
    /// As [`Pattern::read`].
    pub fn read(&self, reader: impl Read) -> Result<Pattern> {
        self.parse(&decode(reader)?)
    }

    fn parse(&self, text: &str) -> Result<Pattern> {
        let count = |end: &u8| text.bytes().filter(|byte| byte == end).count();
        if text.len() > MAX_LINES && b"\n\r".iter().any(|end| count(end) > MAX_LINES) {
            return Err(Error::TooLarge(format!("the file has more than {MAX_LINES} lines")));
        }
        if let Some(code) = apgcode::alone_in(text) {
            return Pattern::from_apgcode(code);
        }
        let mut lines = Lines::new(text);
        lines.by_ref().take(self.skipped_lines.unwrap_or(0)).for_each(drop);
        let (format, mut notes, lines) = detect::detect(lines, &self.named)?;
        let context = Context {
            rules: Rules::new(&self.book, text),
            named: &self.named,
            skips_exactly: self.skipped_lines.is_some(),
        };
        let pattern = match format {
            Detected::Rle => rle::read(lines, &context.rules, &mut notes),
            Detected::Macrocell => macrocell::read(lines, &context.rules, &mut notes),
            Detected::MCell => mcell::read(lines, &context.rules, &mut notes),
            Detected::Life1 => life_1::read(lines, &context.rules, &mut notes),
            Detected::Coordinates => life_1::read_list(lines, &context, &mut notes),
            Detected::DbLife => dblife::read(lines, &context, &mut notes),
            Detected::Picture => plaintext::read(lines, &context, &mut notes),
        }?;
        Ok(Pattern { notes, ..pattern })
    }
}

impl Default for PatternReader {
    fn default() -> Self {
        Self::new()
    }
}
