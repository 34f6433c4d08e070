//! From a file to the reader of its format.

use std::io::Read;
use std::path::Path;
use std::str::FromStr;

use gridlab_support::rows::{Page, Style, unfolded};
use gridlab_support::{Fault, Line, Lines, is_fence};

use super::coordinates::{self, Columns};
use super::detect::{self, Syntax};
use super::picture::{self, Named};
use super::plaintext::{read_notes, rule_in_title, with_live_cells};
use super::rules::Rules;
use super::several::Texts;
use super::{Format, after, dblife, decode, is_comment, life_1, macrocell, mcell, rle};
use crate::error::{Error, Result};
use crate::life::{RuleBook, RuleSpec};
use crate::pattern::tree::Builder;
use crate::pattern::{Notes, Pattern};

impl Pattern {
    /// Reads a pattern in any [`Format`], in MCell's or dblife's, as coordinates, or as a picture or
    /// a matrix in two symbols; gzipped or not, in UTF-8, or in UTF-16 with a byte order mark.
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
    /// [`Error::Syntax`] with the line, the column and the cause, also for a file of several
    /// patterns; [`Error::Rule`] for a rule that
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
        Self::read(text.as_bytes())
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
/// A file that can be read in two ways is refused. [`Error::choices`] then says what would settle it.
///
/// ```
/// use automata_core::{Choice, Pattern, PatternReader};
///
/// let text = "OXO\nOOX\nXXX";
/// assert_eq!(text.parse::<Pattern>().unwrap_err().choices(), [Choice::Symbols]);
/// assert_eq!(PatternReader::new().with_live("X").read(text.as_bytes())?, Pattern::named("glider")?);
/// # Ok::<(), automata_core::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct PatternReader {
    book: RuleBook,
    named: Named,
    skipped_lines: Option<usize>,
    replacement_rule: Option<String>,
}

/// What a [`PatternReader`] can be told about a file that does not explain itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Choice {
    /// Which symbols are [live](PatternReader::with_live) or [dead](PatternReader::with_dead).
    Symbols,
    /// How many [lines to pass over](PatternReader::with_skipped_lines).
    SkippedLines,
    /// Which of [several patterns](PatternReader::read_all) is meant.
    Pattern,
}

#[doc(hidden)]
impl From<Fault> for Error {
    #[cold]
    fn from(fault: Fault) -> Self {
        let choices = fault.among(&[Choice::Symbols, Choice::SkippedLines]);
        Self::Syntax { line: fault.line, column: fault.column, cause: fault.cause, choices }
    }
}

impl PatternReader {
    /// A reader with the [built-in rules](RuleBook::built_in), which goes by the file alone.
    pub fn new() -> Self {
        let (named, skipped_lines, replacement_rule) = Default::default();
        Self { book: RuleBook::built_in(), named, skipped_lines, replacement_rule }
    }

    /// The same reader, which finds rules in this book.
    pub fn with_rules(self, book: RuleBook) -> Self {
        Self { book, ..self }
    }

    /// The same reader, which gives each pattern this rule, as [`Pattern::with_rule`] does. The
    /// file's own rule then need not be one that can be run.
    pub fn with_replacement_rule(self, rule: &str) -> Self {
        Self { replacement_rule: Some(rule.to_owned()), ..self }
    }

    /// The same reader, to which a file without a header is a picture, with each of these symbols
    /// a live cell. Unless the dead ones are named too, all others are dead. Commas part
    /// symbols of several characters, as in `-1,255`.
    pub fn with_live(mut self, symbols: &str) -> Self {
        symbols.clone_into(&mut self.named.live);
        self
    }

    /// As [`with_live`](Self::with_live), for the dead cells. A space makes every blank column one.
    pub fn with_dead(mut self, symbols: &str) -> Self {
        symbols.clone_into(&mut self.named.dead);
        self
    }

    /// The same reader, which passes over so many lines, and takes no later line for a size or a
    /// heading.
    pub fn with_skipped_lines(self, lines: usize) -> Self {
        Self { skipped_lines: Some(lines), ..self }
    }

    /// Reads a pattern.
    ///
    /// # Errors
    ///
    /// As [`Pattern::read`].
    pub fn read(&self, mut reader: impl Read) -> Result<Pattern> {
        self.read_only(&mut reader)
    }

    /// Each pattern in a file or a pipe that has many, one after another: RLE with or without
    /// headers, apgcodes a line each, or any files with a header that have been joined. It holds one
    /// at a time. A faulty pattern is an error among the items, and those after it are still read.
    ///
    /// ```
    /// let text = "x = 3, y = 1\n3o!\nx = 2, y = 2\n2o$2o!\nxq4_153\n";
    /// let mut populations = Vec::new();
    /// for pattern in automata_core::PatternReader::new().read_all(text.as_bytes()) {
    ///     populations.push(pattern?.population());
    /// }
    /// assert_eq!(populations, [3, 4, 5]);
    /// # Ok::<(), automata_core::Error>(())
    /// ```
    pub fn read_all<R: Read>(&self, reader: R) -> impl Iterator<Item = Result<Pattern>> + use<R> {
        let (this, mut texts) = (self.clone(), self.texts());
        let mut source = decode::open(reader).map_err(Some);
        std::iter::from_fn(move || match &mut source {
            Ok(source) => texts.further_line().map(|_| this.next(&mut texts, source)),
            Err(error) => error.take().map(Err),
        })
    }

    /// Whether a file's name ends as a pattern's does: in the extension of a [`Format`] or in
    /// `.mcl`, and perhaps in `.gz` after that. Reading itself goes by the content.
    pub fn is_pattern_name(path: impl AsRef<Path>) -> bool {
        let name = path.as_ref().to_string_lossy().to_lowercase();
        Format::from_path(&name).is_some() || name.trim_end_matches(".gz").ends_with(".mcl")
    }

    fn texts(&self) -> Texts {
        Texts::skipping(self.skipped_lines.unwrap_or(0))
    }

    fn read_only(&self, reader: &mut dyn Read) -> Result<Pattern> {
        let (mut texts, mut source) = (self.texts(), decode::open(reader)?);
        let pattern = self.next(&mut texts, &mut source)?;
        let Some(line) = texts.further_line() else { return Ok(pattern) };
        // If the source is damaged, that is the cause to name.
        texts.next(&mut source)?;
        let cause = "a second pattern begins here".to_owned();
        Err(Error::Syntax { line, column: 1, cause, choices: &[Choice::Pattern] })
    }

    fn next(&self, texts: &mut Texts, source: &mut dyn Read) -> Result<Pattern> {
        let (text, earlier_lines) = texts.next(source)?;
        let (lines, mut notes) = (Lines::new(text).after(earlier_lines), Notes::default());
        let rules = Rules::new(&self.book, self.replacement_rule.is_some(), text, earlier_lines);
        let pattern = match detect::detect(lines.clone(), !self.named.is_empty())? {
            Some((syntax, first)) => read_syntax(syntax, first, lines, &rules, &mut notes),
            None => {
                let list = unfolded(&lines)?;
                let lines = list.as_deref().map_or(lines, |it| Lines::new(it).after(earlier_lines));
                self.read_rows(lines, &rules, &mut notes)
            }
        }?;
        let pattern = Pattern { notes, ..pattern };
        let Some(text) = &self.replacement_rule else { return Ok(pattern) };
        let rule = self.book.clone().with_rule(pattern.rule.clone()).rule(text)?;
        pattern.with_rule(rule)
    }

    fn read_rows(&self, lines: Lines<'_>, rules: &Rules<'_>, notes: &mut Notes) -> Result<Pattern> {
        let filled = lines.clone().filter(|line| !line.text.is_empty());
        // Plaintext without cells has only its comments.
        if filled.clone().next().is_some() && filled.clone().all(|it| it.text.starts_with('!')) {
            return with_live_cells(
                Builder::limited(1).finish()?,
                read_notes(filled, rules, notes)?,
            );
        }
        let style = Style {
            what: "pattern",
            forms: "RLE, plaintext, Life 1.05 and 1.06, macrocell, MCell, dblife, an apgcode, a list \
                    of coordinates, and a picture or a matrix in two symbols",
            is_usual: |symbol| picture::is_usual(symbol) || symbol == 'b',
            is_comment: is_comment_among_rows,
            named: &[&self.named.live, &self.named.dead],
            starts_exactly: self.skipped_lines.is_some(),
        };
        let page = Page::find(lines, &style)?;
        let mut titles =
            page.notes.iter().filter(|it| !is_comment(it) && after(it.text, "rule").is_none());
        titles.try_for_each(|title| detect::check_title(title, &page.first))?;
        let rule = read_notes(page.notes.iter().copied(), rules, notes)?;
        if let Some(columns) = Columns::of(&page).filter(|_| self.named.is_empty()) {
            return with_live_cells(
                coordinates::read(&page, &columns, style.starts_exactly)?,
                rule,
            );
        }
        let (tree, size) = picture::read(&page, &self.named)?;
        with_live_cells(tree, rule)?.with_frame(size)
    }
}

/// `#` may be a cell, so it starts a comment only before a tag, or before a space and some text.
fn is_comment_among_rows(line: &str) -> bool {
    let is_text = |symbol: char| symbol.is_alphanumeric() && !picture::is_usual(symbol);
    match line.as_bytes() {
        [b'#', b'N' | b'C' | b'D' | b'c'] | [b'#', b'N' | b'C' | b'D' | b'c', b' ', ..] => true,
        [b'#', b' ', first, rest @ ..] => {
            line.contains(is_text)
                && !line[1..].contains('#')
                && rest.iter().any(|it| ![b' ', *first].contains(it))
        }
        [first, ..] => *first == b'!',
        [] => false,
    }
}

/// Reads a format that has a syntax of its own, and begins on the line `first`.
fn read_syntax(
    syntax: Syntax,
    first: Line<'_>,
    lines: Lines<'_>,
    rules: &Rules<'_>,
    notes: &mut Notes,
) -> Result<Pattern> {
    let is_title = move |line: &Line<'_>| line.number < first.number && !is_comment(line);
    let before = lines.clone().take_while(|line| line.number < first.number);
    let mut named_rule = None;
    for title in before.filter(|line| is_title(line) && !is_fence(line.text)) {
        detect::check_title(&title, &first)?;
        named_rule = rule_in_title(title.text, rules)?.or(named_rule);
        notes.add_comment(title.text)?;
    }
    let mut lines =
        lines.filter(move |line| !is_title(line)).take_while(|line| !is_fence(line.text));
    let pattern = match syntax {
        Syntax::Rle => rle::read(lines, rules, notes),
        Syntax::Macrocell => macrocell::read(lines, rules, notes),
        Syntax::MCell => mcell::read(lines, rules, notes),
        Syntax::Life1 => life_1::read(lines, rules, notes),
        Syntax::DbLife => dblife::read(lines, rules, notes),
        Syntax::Apgcode => {
            let cause = "expected another apgcode, or the end of the file";
            lines.try_for_each(|it| {
                it.require(is_comment(&it) || it.number == first.number, 0, cause)
            })?;
            Pattern::from_apgcode(first.text)
        }
    }?;
    match named_rule.filter(|_| !first.text.contains("rule") && pattern.rule == RuleSpec::default())
    {
        Some(rule) => pattern.with_rule(rule),
        None => Ok(pattern),
    }
}

impl Default for PatternReader {
    fn default() -> Self {
        Self::new()
    }
}
