//! What the first lines of a file show of how its rows are written, and so what each line is.

use super::fields::{SEPARATORS, row_in};
use super::titles::{Ink, rule_in};
use super::{SAMPLE, Spacing, Style, commonest, is_bare, words};
use crate::{Line, Lines, is_blank, is_fence};

/// A size and two places fit on one line.
const MAX_NUMBERS_IN_A_LINE: usize = 6;
/// As in `20x10`.
const TIMES: [char; 3] = ['x', 'X', '×'];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Blank,
    Comment,
    Title,
    Numbers,
    Row,
}

/// Whether these are 0, 1, 2 and so on, or start from 1.
pub(super) fn counts_up(mut numbers: impl Iterator<Item = Option<i64>>) -> bool {
    let Some(Some(first @ (0 | 1))) = numbers.next() else { return false };
    numbers.zip(first + 1..).all(|(number, expected)| number == Some(expected))
}

/// The numbers of a short line that has nothing else: `5 6`, `(3, -1),` or `20x10`.
pub(super) fn numbers_in(line: &Line<'_>) -> Vec<i64> {
    let number = |word: &str| {
        word.parse().ok().filter(|_| word.len() < 8 && (word == "0" || !word.starts_with('0')))
    };
    let side = |word: &str| number(word.trim()).filter(|&side| side > 1);
    let row = row_in(line).trim_end_matches([',', ';', '\t', ' ']);
    if row.trim_start().len() > SAMPLE {
        return Vec::new();
    }
    let numbers: Option<Vec<i64>> = match row.split_once(TIMES) {
        Some((width, height)) => [width, height].into_iter().map(side).collect(),
        None if has_empty_field(row) => None,
        None => words(row).take(MAX_NUMBERS_IN_A_LINE + 1).map(number).collect(),
    };
    numbers.filter(|numbers| numbers.len() <= MAX_NUMBERS_IN_A_LINE).unwrap_or_default()
}

/// Whether a row leaves a field empty before its last, which a size line never does.
fn has_empty_field(row: &str) -> bool {
    row.split(SEPARATORS).take(MAX_NUMBERS_IN_A_LINE).any(|field| field.trim().is_empty())
}

/// What the first lines show of how the rows are written.
pub(super) struct Sample<'a, 's> {
    style: &'s Style<'s>,
    pub(super) ink: Ink<'s>,
    pub(super) spacing: Spacing,
    pub(super) tabs: &'a str,
    /// The numbers of the lines that only underline or frame a title.
    pub(super) rules: Vec<usize>,
    /// One of the rows.
    model: &'a str,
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
    pub(super) fn of(lines: Lines<'a>, style: &'s Style<'s>) -> Option<Self> {
        let has_text = |line: &Line<'_>| !is_empty(line, style) && !is_fence(line.text);
        let lines = lines.filter(has_text);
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
            2 if line.text.contains(TIMES) => usize::MAX,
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
        let tabs = if drawn.iter().all(|line| line.whole.starts_with(tabs)) { tabs } else { "" };
        let untabbed: Vec<_> =
            rows.iter().map(|row| row.strip_prefix(tabs).unwrap_or(row)).collect();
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
        Some(Self {
            style,
            ink,
            spacing,
            tabs,
            rules,
            model: rows[0],
            digits,
            width,
            has_names,
            has_blanks,
        })
    }

    #[inline]
    pub(super) fn kind(&self, line: &Line<'_>, follows_rows: bool) -> Kind {
        // A list may have millions of pairs. Among them, any line of numbers is left to its reader.
        let is_list = follows_rows && self.width == Some(2) && self.spacing != Spacing::Packed;
        let is_numeric = matches!(line.text.as_bytes(), [b'-' | b'0'..=b'9', .., b'0'..=b'9']);
        if is_list && is_numeric && !self.digits.is_empty() {
            Kind::Row
        } else if (self.style.is_comment)(line.text) {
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
            _ if line.text.contains(TIMES) => true,
            (Some(width), false) if numbers.len() == width => return self.digits.is_empty(),
            // A row of a spreadsheet may end in empty fields.
            _ if matches!(self.spacing, Spacing::Separated(it) if line.whole.matches(it).count() == self.model.matches(it).count())
                && numbers.iter().all(|number| (0..10).contains(number)) =>
            {
                false
            }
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
    // A last line of dashes closes the drawing, even without a title.
    let may_be_rule = |at: usize| {
        let (symbol, title) = (rule_in(lines[at].0.text)?, title_beside(at));
        (title.is_some() || at + 1 == lines.len() && "-=".contains(symbol))
            .then_some((symbol, title))
    };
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
            && (is_foreign
                || is_apart
                || title.is_some_and(|it| it.text.len() == line.text.len())
                    && !"#*".contains(symbol))
    };
    (0..lines.len()).filter(is_rule).map(|at| lines[at].0.number).collect()
}
