//! From a file to the reader of its format.

use std::io::Read;
use std::path::Path;
use std::str::FromStr;

use super::detect::{self, Detected};
use super::rules::Rules;
use super::{Format, MAX_LINES, life_1, macrocell, mcell, plaintext, rle, text};
use crate::error::{Error, Result};
use crate::life::RuleBook;
use crate::pattern::{Pattern, apgcode};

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
        if let Some(code) = apgcode::alone_in(text) {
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
