//! Accounting for each line of a file: as a title or a comment, as numbers, or as a row.

use super::fields::{Splitter, row_in, token};
use super::sample::{Kind, Sample, counts_up, numbers_in};
use super::{SAMPLE, Spacing, is_bare, whole_number};
use crate::kinds::kind_of_text;
use crate::{Fault, Line, Lines, Remedy, is_fence};

/// More lines of words than this make the file something else.
const MAX_NOTES: usize = 1_000_000;
/// A size, two places and a count or two. More are likely to be rows.
const MAX_NUMBERS: usize = 8;

/// What a core knows of its drawings before it has seen one.
#[derive(Clone, Copy, Debug)]
pub struct Style<'a> {
    /// What the file should be, for messages: `maze`.
    pub what: &'a str,
    /// The forms in which that is read, for messages.
    pub forms: &'a str,
    /// Whether drawings often have this character.
    pub is_usual: fn(char) -> bool,
    /// Whether this line is a comment, which may also stand between rows.
    pub is_comment: fn(&str) -> bool,
    /// The lists of symbols that the caller has named.
    pub named: &'a [&'a str],
    /// Whether the caller has said where the rows begin, so that no line is a size or a heading.
    pub starts_exactly: bool,
}

impl Style<'_> {
    /// The fault of a file that has only words.
    fn no_rows_in(&self, mut lines: Lines<'_>) -> Fault {
        let Self { what, forms, .. } = self;
        let Some(line) = lines.find(|it| !it.text.is_empty() && !(self.is_comment)(it.text)) else {
            return Line::default().fault(0, format!("there is no {what} here"));
        };
        let kind = kind_of_text(line.text);
        let cause = format!("this is not a {what}: it looks like {kind}");
        line.fault(0, format!("{cause}. Those that are read are {forms}"))
    }
}

/// The lines of a file that has one drawing or table. There is at least one row.
#[derive(Debug, Default)]
pub struct Page<'a> {
    /// From the blank lines before the first row to the end of the file.
    body: Lines<'a>,
    /// The number of the first line of words or numbers below the rows.
    end: Option<usize>,
    /// The test for comments, if any stand between the rows.
    is_comment: Option<fn(&str) -> bool>,
    /// The indentation that all rows share, up to its last tab. It is never cells.
    tabs: &'a str,
    pub(super) splitter: Splitter,
    /// How the fields of the rows are set apart.
    pub spacing: Spacing,
    /// The first row.
    pub first: Line<'a>,
    /// The last row.
    pub last: Line<'a>,
    /// The titles and the comments.
    pub notes: Vec<Line<'a>>,
    /// The numbers above and below the rows, each with its line. The reader must explain them.
    pub numbers: Vec<(i64, Line<'a>)>,
    /// The names of the columns, in lower case, if a line gives them.
    pub heading: Vec<String>,
    /// Whether the first column only numbers the rows, as a data frame's does.
    pub(super) has_index: bool,
}

impl<'a> Page<'a> {
    /// Goes through the lines once.
    ///
    /// # Errors
    ///
    /// If there are only words, or if words stand between rows or may hold one.
    pub fn find(lines: Lines<'a>, style: &Style<'_>) -> Result<Self, Fault> {
        let no_rows = || style.no_rows_in(lines.clone());
        let sample = Sample::of(lines.clone(), style).ok_or_else(no_rows)?;
        let Sample { spacing, tabs, .. } = sample;
        let (body, splitter) = (lines.clone(), Splitter::new(spacing));
        let mut page = Self { body, tabs, splitter, spacing, ..Self::default() };
        let (mut rest, mut first, mut closing) = (lines.clone(), None, None::<Line<'_>>);
        while let Some(line) = rest.next() {
            let kind = sample.kind(&line, first.is_some());
            match (kind, closing) {
                (Kind::Blank, _) => continue,
                (Kind::Row, Some(words)) if sample.ink.may_hold_a_row(&words, &line) => {
                    return Err(words.fault(0, "this row has words beside it; remove them"));
                }
                (Kind::Row, Some(words)) => {
                    let (what, more) = (style.what, line.number);
                    let cause = format!("this breaks the {what} in two, as line {more} draws more");
                    return Err(words.doubt(Remedy::Either, cause));
                }
                (Kind::Row, None) => {
                    page.is_comment =
                        page.end.take().map_or(page.is_comment, |_| Some(style.is_comment));
                    page.last = line;
                    first.get_or_insert(line);
                    continue;
                }
                (Kind::Numbers, _) if style.starts_exactly => {}
                (Kind::Numbers, _) => {
                    page.numbers.extend(numbers_in(&line).iter().map(|&it| (it, line)))
                }
                _ => page.notes.extend(Some(line).filter(|_| !is_fence(line.text))),
            }
            if page.numbers.len() > MAX_NUMBERS {
                let cause = "these numbers are too many for a size, and are unlike the other rows";
                return Err(line.doubt(Remedy::SkippedLines, cause));
            }
            let has_room = page.notes.len() <= MAX_NOTES;
            line.require(has_room, 0, "the file has more than a million lines of words")?;
            if first.is_none() {
                page.body = rest.clone();
            } else {
                page.end.get_or_insert(line.number);
                closing = closing.or((kind != Kind::Comment).then_some(line));
            }
        }
        page.first = first.ok_or_else(no_rows)?;
        for note in page.notes.iter().filter(|note| !(style.is_comment)(note.text)) {
            note.require_plain()?;
            if (note.number + 1 == page.first.number || note.number == page.last.number + 1)
                && !sample.rules.contains(&note.number)
                && sample.ink.may_hold_a_row(note, &page.first)
            {
                let cause = "this may be a title, or a row with a slip in it or words beside it";
                return Err(note.doubt(Remedy::SkippedLines, cause));
            }
        }
        if matches!(spacing, Spacing::Words | Spacing::Separated(_)) {
            page.take_heading(style);
        }
        Ok(page)
    }

    /// The rows, with the blank lines among and around them.
    pub(super) fn lines(&self) -> impl Iterator<Item = Line<'a>> + Clone + use<'a> {
        let (end, is_comment) = (self.end.unwrap_or(usize::MAX), self.is_comment);
        let lines = self.body.clone().take_while(move |line| line.number < end);
        lines.filter(move |line| is_comment.is_none_or(|is_comment| !is_comment(line.text)))
    }

    /// The rows that are not blank.
    pub fn rows(&self) -> impl Iterator<Item = Line<'a>> + Clone + use<'a> {
        self.lines().filter(|line| !is_bare(line.text))
    }

    /// The part of a line that holds its fields.
    pub(super) fn row_in(&self, line: &Line<'a>) -> &'a str {
        let row = row_in(line);
        match self.spacing {
            Spacing::Separated('\t') => row,
            // Comparing with an empty string is surprisingly slow on some processors.
            _ if self.tabs.is_empty() => row.trim_end_matches('\t'),
            _ => row.strip_prefix(self.tabs).unwrap_or(row).trim_end_matches('\t'),
        }
    }

    /// What the first fields of a row stand for, if it is the record of a table.
    pub fn fields(&self, line: &Line<'a>) -> Vec<String> {
        let is_separated = matches!(self.spacing, Spacing::Separated(_));
        let (spacing, mut fields) =
            (if is_separated { self.spacing } else { Spacing::Words }, vec![]);
        self.splitter.split(self.row_in(line), spacing, |field, _| {
            fields.extend((fields.len() < SAMPLE).then(|| token(field).into_owned()));
        });
        fields
    }

    /// A heading numbers the columns, or gives each a name that no row has.
    fn take_heading(&mut self, style: &Style<'_>) {
        let rows: Vec<_> = self.rows().take(SAMPLE).map(|line| self.fields(&line)).collect();
        let is_numbered =
            |rows: &[Vec<String>]| counts_up(rows.iter().map(|row| whole_number(row.first()?)));
        self.has_index = rows.len() > 4 && is_numbered(&rows);
        let [top, model, ..] = &rows[..] else { return };
        let (below, names) =
            (&rows[1..], top.iter().filter(|name| *name != " ").collect::<Vec<_>>());
        let is_new = |(at, name): (usize, &&String)| {
            whole_number(name).is_none()
                && !names[..at].contains(name)
                && below.iter().all(|fields| !fields.contains(name))
        };
        let is_symbol = |name: &&String| name.len() == 1 && name.chars().all(style.is_usual);
        let has_corner = top.first().is_some_and(|name| name == " ") || top.len() < model.len();
        let has_index = is_numbered(below) && (has_corner || below.len() > 2);
        let are_names = names.iter().enumerate().all(is_new) && !names.iter().all(is_symbol);
        let is_heading = match counts_up(names.iter().map(|name| whole_number(name))) {
            true => names.len() > 3 || has_index && has_corner,
            false => names.len() > 1 && are_names,
        };
        if is_heading && !style.starts_exactly {
            let unnamed = (has_index && top.len() < model.len()).then(|| " ".to_owned());
            self.heading =
                unnamed.into_iter().chain(top.iter().map(|it| it.to_lowercase())).collect();
            self.body.find(|line| line.number == self.first.number);
            (self.first, self.has_index) = (self.rows().next().unwrap_or_default(), has_index);
        }
    }

    /// The numbers that are left when the size of the drawing has been found among them, in either
    /// order or as one side. `None` if they do not hold it.
    pub fn numbers_besides(&self, width: usize, height: usize) -> Option<Vec<i64>> {
        let mut numbers: Vec<i64> = self.numbers.iter().map(|&(number, _)| number).collect();
        let (width, height) = (width as i64, height as i64);
        let pair = numbers.windows(2).position(|it| it == [width, height] || it == [height, width]);
        let has_side = match self.numbers[..] {
            [(side, _)] => side == height,
            [(side, one), (_, two), ..] => [side; 2] == [width, height] && one.number != two.number,
            [] => false,
        };
        numbers.drain(pair.map(|at| at..at + 2).or(has_side.then_some(0..1))?);
        Some(numbers)
    }

    /// Checks the numbers beside a drawing that has no use for any but its size.
    ///
    /// # Errors
    ///
    /// If there are some, and they do not hold the size.
    pub fn require_size(&self, width: usize, height: usize) -> Result<(), Fault> {
        let Some((_, line)) = self.numbers.first() else { return Ok(()) };
        let fit = |&parts: &usize| {
            height.is_multiple_of(parts) && self.numbers_besides(width, height / parts).is_some()
        };
        let guess = match (1..=4).find(fit) {
            Some(1) => return Ok(()),
            Some(parts) => format!("; they may be {parts} matrices, and a file holds one"),
            None => String::new(),
        };
        let cause = format!(
            "this is neither a row nor the size of the rows, which is {width}x{height}{guess}"
        );
        Err(line.doubt(Remedy::SkippedLines, cause))
    }
}
