//! Accounting for each line of a file: as a title or a comment, as numbers, or as a row.

use super::fields::{Splitter, row_in, token};
use super::titles::{Ink, rule_in};
use super::{SAMPLE, Spacing, commonest, is_bare, whole_number, words};
use crate::{Fault, Line, Lines, Remedy, is_blank, is_fence};

/// A size and two places fit on one line.
const MAX_NUMBERS_IN_A_LINE: usize = 6;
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

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Blank,
    Comment,
    Title,
    Numbers,
    Row,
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
        let is_separated = matches!(self.spacing, Spacing::Separated(_));
        let mut splitter = Splitter::new(if is_separated { self.spacing } else { Spacing::Words });
        let mut fields = Vec::<String>::new();
        self.rows().filter(|line| !is_bare(line.text)).try_for_each(|line| {
            let mut count = 0;
            splitter.split(self.row_in(&line), |field, _| {
                fields.resize_with(fields.len().max(count + 1), String::new);
                token(field).as_ref().clone_into(&mut fields[count]);
                count = (count + 1).min(SAMPLE);
            });
            visit(line, &fields[..count])
        })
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
        let has_index = is_numbered(below) && (has_corner || below.len() > 3);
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

/// Whether these are 0, 1, 2 and so on, or start from 1.
fn counts_up(mut numbers: impl Iterator<Item = Option<i64>>) -> bool {
    let Some(Some(first @ (0 | 1))) = numbers.next() else { return false };
    numbers.zip(first + 1..).all(|(number, expected)| number == Some(expected))
}

/// The numbers of a short line that has nothing else: `5 6`, `(3, -1),` or `20x10`.
fn numbers_in(line: &Line<'_>) -> Vec<i64> {
    let number = |word: &str| {
        word.parse().ok().filter(|_| word.len() < 8 && (word == "0" || !word.starts_with('0')))
    };
    let words = words(row_in(line))
        .flat_map(|word| word.splitn(2, ['x', 'X', '×']))
        .filter(|word| !word.is_empty());
    let numbers: Option<Vec<i64>> = words.take(MAX_NUMBERS_IN_A_LINE + 1).map(number).collect();
    numbers.filter(|numbers| numbers.len() <= MAX_NUMBERS_IN_A_LINE).unwrap_or_default()
}

/// What the first lines show of how the rows are written.
struct Sample<'a, 's> {
    style: &'s Style<'s>,
    ink: Ink<'s>,
    spacing: Spacing,
    tabs: &'a str,
    /// The numbers of the lines that only underline or frame a title.
    rules: Vec<usize>,
    /// The digits that the rows have.
    digits: String,
    /// The fields in a row, if all have as many.
    width: Option<usize>,
    /// Whether the rows are numbers under a line of names, so that any of them may stop short.
    has_names: bool,
    /// Whether a packed row has blanks inside it.
    has_blanks: bool,
}

impl<'a, 's> Sample<'a, 's> {
    fn of(lines: Lines<'a>, style: &'s Style<'s>) -> Option<Self> {
        let has_text = |line: &Line<'_>| !is_empty(line, style) && !is_fence(line.text);
        let lines = lines.trimmed().filter(has_text);
        let plain: Vec<_> =
            lines.clone().filter(|it| !(style.is_comment)(it.text)).take(SAMPLE).collect();
        let ink = Ink::of(&plain, style);
        let is_words = |line: &Line<'_>| (style.is_comment)(line.text) || ink.is_title(line);
        let rules =
            rules_among(&lines.take(SAMPLE).map(|it| (it, is_words(&it))).collect::<Vec<_>>());
        let is_drawn = |line: &Line<'_>| !is_words(line) && !rules.contains(&line.number);
        let drawn: Vec<_> = plain.into_iter().filter(is_drawn).collect();

        // A line of a few numbers may be a size. It counts only if no two other lines do, and then
        // only if it has the shape that most lines share.
        let shape = |line: &Line<'_>| match numbers_in(line).len() {
            1 => MAX_NUMBERS_IN_A_LINE + line.text.len(),
            count => count,
        };
        let shapes: Vec<_> = drawn.iter().map(shape).collect();
        let with_shape = |wanted: usize| shapes.iter().filter(|&&it| it == wanted).count();
        let usual = commonest(shapes.iter().copied())?;
        let is_evidence = |line: &&Line<'_>| match (with_shape(0), with_shape(usual)) {
            (2.., _) | (1, 1) => shape(line) == 0,
            (0, 1) => true,
            _ => shape(line) == 0 || shape(line) == usual,
        };
        let lines: Vec<_> = drawn.iter().filter(is_evidence).collect();
        let rows: Vec<_> = lines.iter().map(|line| row_in(line)).collect();
        let margin = &rows[0][..rows[0].len() - rows[0].trim_start().len()];
        let tabs = margin.rfind('\t').map_or("", |last| &margin[..=last]);
        let tabs = if rows.iter().all(|row| row.starts_with(tabs)) { tabs } else { "" };
        let untabbed: Vec<_> = rows.iter().map(|row| &row[tabs.len()..]).collect();
        let is_cell = |field: &str| {
            style.named.iter().any(|list| match field {
                " " => list.contains(' ') && !list.contains(", "),
                _ => *list == field || list.split(',').any(|name| name == field),
            })
        };
        let spacing = Spacing::of(&untabbed, &is_cell);
        let widths: Vec<_> = lines.iter().map(|line| width_of(line, spacing)).collect();
        let digits = ('0'..='9').filter(|&it| rows.iter().any(|row| row.contains(it))).collect();
        let indent = |row: &str| row.chars().take_while(|&it| is_blank(it)).count();
        let is_staggered =
            spacing == Spacing::Packed && rows.iter().any(|row| indent(row) != indent(rows[0]));
        let width =
            (!is_staggered && widths.iter().all(|&it| it == widths[0])).then_some(widths[0]);
        let has_blanks = is_staggered || lines.iter().any(|line| line.text.contains(' '));
        let has_digits = |line: &Line<'_>| line.text.contains(|it: char| it.is_ascii_digit());
        let has_names = matches!(spacing, Spacing::Separated(_))
            && !has_digits(&drawn[0])
            && drawn[1..].iter().all(has_digits);
        Some(Self { style, ink, spacing, tabs, rules, digits, width, has_names, has_blanks })
    }

    fn kind(&self, line: &Line<'_>, follows_rows: bool) -> Kind {
        if (self.style.is_comment)(line.text) {
            Kind::Comment
        } else if is_empty(line, self.style) {
            Kind::Blank
        } else if self.is_numbers(line, follows_rows) {
            Kind::Numbers
        } else if is_fence(line.text)
            || self.ink.is_title(line)
            || self.rules.contains(&line.number)
        {
            if line.text.starts_with('#') { Kind::Comment } else { Kind::Title }
        } else {
            Kind::Row
        }
    }

    /// Whether a line is a few numbers that cannot be one of the rows.
    fn is_numbers(&self, line: &Line<'_>, follows_rows: bool) -> bool {
        let numbers = numbers_in(line);
        let is_heading = numbers.len() > 2 && counts_up(numbers.iter().copied().map(Some));
        let has_no_place = if follows_rows { self.has_names } else { self.style.starts_exactly };
        if numbers.is_empty() || is_heading || has_no_place {
            return false;
        }
        let is_foreign = |it: char| it.is_ascii_digit() && !self.digits.contains(it);
        let is_packed = self.spacing == Spacing::Packed;
        let is_unlike = match (self.width, is_packed) {
            (Some(width), false) if numbers.len() == width => return self.digits.is_empty(),
            (_, true) if numbers.len() > 1 && !self.has_blanks => true,
            (Some(width), true) if line.text.len() == width => return self.digits.is_empty(),
            (width, _) => width.is_some(),
        };
        line.text.contains(is_foreign) || is_unlike && !self.style.starts_exactly
    }
}

fn is_empty(line: &Line<'_>, style: &Style<'_>) -> bool {
    line.text.is_empty() || is_bare(line.text) && !style.named.contains(&",")
}

/// The fields up to the last that is not empty.
fn width_of(line: &Line<'_>, spacing: Spacing) -> usize {
    let row = row_in(line).trim_matches(is_blank);
    match spacing {
        Spacing::Packed => row.chars().count(),
        _ => words(row).count(),
    }
}

/// The lines such as `-----` that belong to a title beside them. One that is as long as the next
/// row is a row itself.
fn rules_among(lines: &[(Line<'_>, bool)]) -> Vec<usize> {
    let title_beside = |at: usize| {
        let beside = [at.wrapping_sub(1), at + 1].into_iter().filter_map(|at| lines.get(at));
        beside
            .filter(|(line, is_words)| *is_words && line.number.abs_diff(lines[at].0.number) == 1)
            .map(|it| it.0)
            .next()
    };
    let may_be_rule = |at: usize| rule_in(lines[at].0.text).zip(title_beside(at));
    let rows: Vec<_> = (0..lines.len())
        .filter(|&at| !lines[at].1 && may_be_rule(at).is_none())
        .map(|at| lines[at].0)
        .collect();
    let is_rule = |&at: &usize| {
        let (line, Some((symbol, title))) = (lines[at].0, may_be_rule(at)) else { return false };
        let Some(row) = rows.iter().find(|row| row.number > line.number).or(rows.last()) else {
            return false;
        };
        let is_apart = lines.get(at + 1).is_some_and(|(next, _)| next.number > line.number + 1);
        let is_foreign = rows.iter().all(|row| !row.text.contains(symbol));
        line.text.len() != row.text.len()
            && (is_foreign || is_apart || line.text.len() == title.text.len() && symbol != '#')
    };
    (0..lines.len()).filter(is_rule).map(|at| lines[at].0.number).collect()
}
