//! Accounting for each line of a file: as a title or a comment, as numbers, or as a row.

use super::fields::{Splitter, row_in, token};
use super::sample::{Kind, Sample, counts_up, numbers_in};
use super::{SAMPLE, Spacing, is_bare, whole_number};
use crate::{Fault, Line, Lines, Remedy, is_fence};

/// More lines of words or numbers than this make the file something else.
const MAX_NOTES: usize = 1_000_000;

/// What a core knows of its drawings before it has seen one.
#[derive(Clone, Copy)]
pub struct Style<'a> {
    /// What the file should be, for messages: `maze`.
    pub what: &'a str,
    /// Whether drawings often have this character.
    pub is_usual: fn(char) -> bool,
    /// Whether this line is a comment, which may also stand between rows.
    pub is_comment: fn(&str) -> bool,
    /// The lists of symbols that the caller has named.
    pub named: &'a [&'a str],
    /// Whether the caller has said where the rows begin, so that no line is a size or a heading.
    pub starts_exactly: bool,
}

impl std::fmt::Debug for Style<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Style").field("what", &self.what).finish_non_exhaustive()
    }
}

/// The lines of a file that has one drawing or table. There is at least one row.
#[derive(Debug)]
pub struct Page<'a> {
    /// From the blank lines before the first row to those after the last.
    body: Lines<'a>,
    end: usize,
    is_comment: fn(&str) -> bool,
    /// The indentation that all rows share, up to its last tab. It is never cells.
    tabs: &'a str,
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
    /// `None` if the file has only words.
    ///
    /// # Errors
    ///
    /// If words stand between rows, or may hold one.
    pub fn find(lines: Lines<'a>, style: &Style<'_>) -> Result<Option<Self>, Fault> {
        let Some(sample) = Sample::of(lines.clone(), style) else { return Ok(None) };
        let (mut notes, mut numbers) = (Vec::new(), Vec::new());
        let (mut rest, mut body, mut end) = (lines.clone(), lines, usize::MAX);
        let (mut first, mut last, mut closing) = (None, Line::default(), None::<Line<'_>>);
        while let Some(line) = rest.next().map(Line::from) {
            let kind = sample.kind(&line, first.is_some());
            match (kind, closing) {
                (Kind::Blank, _) => continue,
                (Kind::Row, Some(words)) => {
                    let (what, more) = (style.what, line.number);
                    let cause = format!("this breaks the {what} in two, as line {more} draws more");
                    return Err(words.fault(0, cause).or_say(Remedy::Either));
                }
                (Kind::Row, None) => {
                    (first, last, end) = (first.or(Some(line)), line, usize::MAX);
                    continue;
                }
                _ if notes.len() + numbers.len() >= MAX_NOTES => {
                    return Err(line.fault(0, "the file has more than a million lines of words"));
                }
                (Kind::Numbers, _) if style.starts_exactly => {}
                (Kind::Numbers, _) => {
                    numbers.extend(numbers_in(&line).into_iter().map(|it| (it, line)))
                }
                _ if is_fence(line.text) => {}
                _ => notes.push(line),
            }
            if first.is_none() {
                body = rest.clone();
            } else {
                end = end.min(line.number);
                closing = closing.or((kind != Kind::Comment).then_some(line));
            }
        }
        let Some(first) = first else { return Ok(None) };
        for note in notes.iter().filter(|note| !(style.is_comment)(note.text)) {
            let is_beside = note.number + 1 == first.number || note.number == last.number + 1;
            if let Some(at) = note.text.find(|symbol: char| symbol.is_control() && symbol != '\t') {
                return Err(note.unexpected(at, "text without control characters"));
            } else if is_beside
                && !sample.rules.contains(&note.number)
                && sample.ink.may_hold_a_row(note, &first)
            {
                let cause = "this may be a title, or a row with words beside it";
                return Err(note.fault(0, cause).or_say(Remedy::SkippedLines));
            }
        }
        let Sample { spacing, tabs, .. } = sample;
        let (is_comment, heading, has_index) = (style.is_comment, Vec::new(), false);
        let mut page = Self {
            body,
            end,
            is_comment,
            tabs,
            spacing,
            first,
            last,
            notes,
            numbers,
            heading,
            has_index,
        };
        if matches!(spacing, Spacing::Words | Spacing::Separated(_)) {
            page.take_heading(style);
        }
        Ok(Some(page))
    }

    /// The rows, with the blank lines among and around them.
    pub fn rows(&self) -> impl Iterator<Item = Line<'a>> + Clone + use<'a> {
        let (end, is_comment) = (self.end, self.is_comment);
        let lines = self.body.clone().trimmed().take_while(move |line| line.number < end);
        lines.filter(move |line| !is_comment(line.text))
    }

    /// The part of a line that holds its fields.
    pub(super) fn row_in(&self, line: &Line<'a>) -> &'a str {
        let row = row_in(line);
        match self.spacing {
            Spacing::Separated('\t') => row,
            _ => row.strip_prefix(self.tabs).unwrap_or(row).trim_end_matches('\t'),
        }
    }

    /// Shows `visit` each row that is not blank, with what its fields stand for.
    ///
    /// # Errors
    ///
    /// The first that `visit` returns.
    pub fn for_each_record<E>(
        &self,
        mut visit: impl FnMut(Line<'a>, &[String]) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut records = self.records();
        let mut rows = self.rows().filter(|line| !is_bare(line.text));
        rows.try_for_each(|line| visit(line, records.fields_of(&line)))
    }

    /// A reader of single rows.
    pub fn records(&self) -> Records<'_, 'a> {
        let is_separated = matches!(self.spacing, Spacing::Separated(_));
        let splitter = Splitter::new(if is_separated { self.spacing } else { Spacing::Words });
        Records { page: self, splitter, fields: Vec::new() }
    }

    /// A heading numbers the columns, or gives each a name that no row has.
    fn take_heading(&mut self, style: &Style<'_>) {
        let mut rows = Vec::new();
        _ = self.for_each_record(|line, fields| {
            rows.push((line, fields.to_vec()));
            if rows.len() < SAMPLE { Ok(()) } else { Err(()) }
        });
        let is_numbered = |rows: &[(Line<'_>, Vec<String>)]| {
            counts_up(rows.iter().map(|(_, fields)| fields.first().and_then(|it| whole_number(it))))
        };
        self.has_index = rows.len() > 4 && is_numbered(&rows);
        let [(_, top), below @ ..] = &rows[..] else { return };
        let Some((second, model)) = below.first() else { return };
        let names: Vec<_> = top.iter().filter(|name| *name != " ").collect();
        let is_new = |(at, name): (usize, &&String)| {
            whole_number(name).is_none()
                && !names[..at].contains(name)
                && below.iter().all(|(_, fields)| !fields.contains(name))
        };
        let is_symbol = |name: &&String| name.len() == 1 && name.chars().all(style.is_usual);
        let has_corner = top.first().is_some_and(|name| name == " ") || top.len() < model.len();
        let has_index = is_numbered(below) && (has_corner || below.len() > 2);
        let is_heading = match counts_up(names.iter().map(|name| whole_number(name))) {
            true => names.len() > 3 || has_index && has_corner,
            false => {
                names.len() > 1
                    && names.iter().enumerate().all(is_new)
                    && !names.iter().all(is_symbol)
            }
        };
        if is_heading && !style.starts_exactly {
            let unnamed = (top.len()..model.len()).take(has_index.into()).map(|_| " ".to_owned());
            self.heading = unnamed.chain(top.iter().map(|name| name.to_lowercase())).collect();
            let heading = self.first.number;
            self.body.find(|&(number, _)| number == heading);
            (self.first, self.has_index) = (*second, has_index);
        }
    }

    /// The numbers that are left when the size of the drawing has been found among them, in either
    /// order or as one side. `None` if they do not hold it.
    pub fn numbers_besides(&self, width: usize, height: usize) -> Option<Vec<i64>> {
        let mut numbers: Vec<i64> = self.numbers.iter().map(|&(number, _)| number).collect();
        let (width, height) = (width as i64, height as i64);
        let pair = numbers.windows(2).position(|it| it == [width, height] || it == [height, width]);
        let is_alone =
            matches!(self.numbers[..], [(_, one), (_, two), ..] if one.number != two.number);
        match (pair, numbers.first()) {
            (Some(at), _) => drop(numbers.drain(at..at + 2)),
            (_, Some(&side))
                if side == height && (numbers.len() == 1 || is_alone && side == width) =>
            {
                numbers.remove(0);
            }
            _ => return None,
        }
        Some(numbers)
    }

    /// The fault of a file whose numbers the reader cannot explain.
    pub fn unexplained_numbers(&self, width: usize, height: usize) -> Fault {
        let line = self.numbers.first().map_or(self.first, |&(_, line)| line);
        let cause =
            format!("this is neither a row nor the size of the rows, which is {width}x{height}");
        line.fault(0, cause).or_say(Remedy::SkippedLines)
    }
}

/// Reads the rows of a page as the records of a table.
#[derive(Debug)]
pub struct Records<'p, 'a> {
    page: &'p Page<'a>,
    splitter: Splitter,
    fields: Vec<String>,
}

impl<'a> Records<'_, 'a> {
    /// What the first fields of a row stand for.
    pub fn fields_of(&mut self, line: &Line<'a>) -> &[String] {
        let (fields, mut count) = (&mut self.fields, 0);
        self.splitter.split(self.page.row_in(line), |field, _| {
            fields.resize_with(fields.len().max(count + 1), String::new);
            token(field).as_ref().clone_into(&mut fields[count]);
            count = (count + 1).min(SAMPLE);
        });
        &self.fields[..count]
    }
}
