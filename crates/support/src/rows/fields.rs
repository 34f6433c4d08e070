//! The fields of a row, however they are set apart.

use std::borrow::Cow;
use std::cell::RefCell;

use csv_core::{ReadFieldResult, ReaderBuilder};

use super::SAMPLE;
use crate::{Line, is_blank};

/// A comma comes last, because it may be the decimal mark between the others.
pub(super) const SEPARATORS: [char; 3] = ['\t', ';', ','];

/// Asks for the symbol before it to be drawn as an emoji, and is no symbol itself.
pub(super) const AS_EMOJI: char = '\u{fe0f}';

/// How the fields of a row are set apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Spacing {
    /// `#.#`: each character is a field.
    #[default]
    Packed,
    /// `# # #   #`: every other character is a field, after so many blanks.
    Spaced(usize),
    /// `1 0 -1`, or `[1. 0. 1.]`: blanks only part the fields.
    Words,
    /// `1,0,258`, or `["#", " ", "#"],`, with this separator.
    Separated(char),
}

impl Spacing {
    /// The first spacing that these rows bear out. A character that `is_cell` parts nothing.
    pub(super) fn of(rows: &[&str], is_cell: &dyn Fn(&str) -> bool) -> Self {
        let parts_most = |&separator: &char| {
            let parted = rows.iter().filter(|row| row.trim().contains(separator)).count();
            let count = |row: &&str| row.matches(separator).count();
            let indent = |row: &&str| row.len() - row.trim_start_matches(separator).len();
            let has_fields = parted > 0 || rows.iter().any(|row| indent(row) != indent(&rows[0]));
            let is_even = has_fields && rows.iter().all(|row| count(row) == count(&rows[0]));
            (2 * parted >= rows.len() || is_even) && !is_cell(&separator.to_string())
        };
        let blanks = rows.iter().map(|row| row.chars().take_while(|&it| is_blank(it)).count());
        let margin = blanks.min().unwrap_or(0);
        match SEPARATORS.into_iter().find(parts_most) {
            Some(separator) => Self::Separated(separator),
            None if is_cell(" ") => Self::Packed,
            None if are_words(rows, is_cell) => Self::Words,
            None if are_spaced(rows, margin) => Self::Spaced(margin % 2),
            None => Self::Packed,
        }
    }
}

/// Among walls, blanks are floor. They only part fields if each row has as many, and each field is
/// one symbol or one number.
fn are_words(rows: &[&str], is_cell: &dyn Fn(&str) -> bool) -> bool {
    let fields = |row| str::split_whitespace(row).take(SAMPLE);
    let all = || rows.iter().flat_map(|row| fields(row));
    let is_number =
        |field: &str| token(field).parse::<i64>().is_ok_and(|it| it.to_string() == token(field));
    let is_symbol = |field: &str| token(field).chars().count() == 1 || is_cell(field);
    let mut symbols = all().flat_map(str::chars);
    let is_varied = symbols.next().is_some_and(|one| symbols.any(|other| other != one));
    let is_tight = rows.iter().all(|row| !row.trim().contains("  "));
    // A heading may have no name for the first column.
    let width = rows.last().map_or(0, |row| fields(row).count());
    let is_even = rows.iter().skip(1).all(|row| fields(row).count() == width)
        && width.wrapping_sub(fields(rows[0]).count()) <= usize::from(all().all(is_number));
    width > 1
        && is_even
        && match is_varied {
            true => all().all(|it| is_number(it) || is_tight && is_symbol(it)),
            false => is_tight && all().all(|it| is_number(it) && is_symbol(it)),
        }
}

/// Fewer than three cells in a line, a blank apart, may as well be chance.
fn are_spaced(rows: &[&str], margin: usize) -> bool {
    let columns = |row: &&str, first: usize| -> Vec<bool> {
        row.chars().skip(margin + first).step_by(2).take(SAMPLE).map(is_blank).collect()
    };
    rows.iter().all(|row| !columns(row, 1).contains(&false))
        && rows.iter().any(|row| columns(row, 0).windows(3).any(|three| three == [false; 3]))
}

/// Cuts rows into fields. A CSV reader takes long to make, so only separated rows get one.
#[derive(Debug, Default)]
pub(super) struct Splitter(Option<RefCell<csv_core::Reader>>);

impl Splitter {
    pub(super) fn new(spacing: Spacing) -> Self {
        let Spacing::Separated(separator) = spacing else { return Self::default() };
        Self(Some(ReaderBuilder::new().delimiter(separator as u8).build().into()))
    }

    /// Shows `visit` each field, with the part of `row` that it was read from.
    #[inline]
    pub(super) fn split<'a>(
        &self,
        row: &'a str,
        spacing: Spacing,
        mut visit: impl FnMut(&str, &'a str),
    ) {
        let characters = row.split_inclusive(|_| true);
        match (spacing, &self.0) {
            (Spacing::Packed, _) => {
                characters.filter(|it| !it.starts_with(AS_EMOJI)).for_each(|it| visit(it, it))
            }
            // A symbol between the columns shows as a field that no reading explains.
            (Spacing::Spaced(first), _) => (characters.enumerate())
                .filter(|(column, it)| column % 2 == first || !it.starts_with(is_blank))
                .for_each(|(column, it)| visit(if column % 2 == first { it } else { row }, it)),
            (_, None) => row.split_whitespace().for_each(|it| visit(it, it)),
            (_, Some(csv)) => {
                let mut csv = csv.borrow_mut();
                csv.reset();
                // A longer field is a remark, of which the start is enough.
                let (mut field, mut start, mut read, mut length) = ([0; 256], 0, 0, 0);
                loop {
                    let (result, taken, written) =
                        csv.read_field(&row.as_bytes()[read..], &mut field[length..]);
                    (read, length) = (read + taken, (length + written).min(128));
                    if let ReadFieldResult::Field { .. } = result {
                        let source = row.get(start..read).unwrap_or(row);
                        visit(std::str::from_utf8(&field[..length]).unwrap_or(source), source);
                        (start, length) = (read, 0);
                    } else if result == ReadFieldResult::End {
                        return;
                    }
                }
            }
        }
    }
}

/// A line without what a program writes around a row: `grid = [[0, 1, 0],` and `"#..#",`.
pub(super) fn row_in<'a>(line: &Line<'a>) -> &'a str {
    const OPENING: [char; 3] = ['[', '{', '('];
    let text = line.text;
    if !text.starts_with(|first: char| first.is_ascii_alphabetic() || "[{(\"'".contains(first)) {
        return line.whole;
    }
    let named = text.split_once('=').or_else(|| text.split_once("array")).map(|(_, list)| list);
    let named = named.filter(|list| !list.contains(" = "));
    let list = named.and_then(|list| Some(&list[list.find(OPENING)?..])).unwrap_or(text);
    let inner = list.trim_start_matches(['[', '{', '(', ' ']);
    let inner = inner.trim_end_matches([']', '}', ')', ',', ';', ' ']);
    unquoted(inner).or(list.starts_with(OPENING).then_some(inner)).unwrap_or(line.whole)
}

fn unquoted(text: &str) -> Option<&str> {
    let inside =
        |quote| text.strip_prefix(quote)?.strip_suffix(quote).filter(|it| !it.contains(quote));
    inside('"').or_else(|| inside('\''))
}

/// What a field stands for: `1.0`, `"1"` and `TRUE` are all `1`, and an empty one is a space.
pub(super) fn token(field: &str) -> Cow<'_, str> {
    let field = field.trim_matches(is_blank);
    match unquoted(field).unwrap_or(field).trim_end_matches(AS_EMOJI) {
        "" => " ".into(),
        word if word.eq_ignore_ascii_case("true") => "1".into(),
        word if word.eq_ignore_ascii_case("false") => "0".into(),
        // `.0` is more likely two cells of a row.
        word if word.contains(['.', ',', '+']) && !word.starts_with('.') => {
            whole_number(&word.replace(',', ".")).map_or(word.into(), |it| it.to_string().into())
        }
        word => word.into(),
    }
}

/// Whether a line has nothing but blanks, brackets and separators.
#[inline]
pub fn is_bare(line: &str) -> bool {
    line.chars().all(is_gap)
}

#[inline]
fn is_gap(symbol: char) -> bool {
    matches!(symbol, ',' | ';' | '(' | ')' | '[' | ']' | '{' | '}' | '"') || is_blank(symbol)
}

/// The items of a list, whatever blanks, separators and brackets are around them.
#[inline]
pub fn words(line: &str) -> impl Iterator<Item = &str> + Clone {
    line.split(is_gap).filter(|word| !word.is_empty())
}

/// A whole number, also as a spreadsheet or NumPy writes one: `3.0`, `3.000e+00`.
#[inline]
pub fn whole_number(word: &str) -> Option<i64> {
    word.parse().ok().or_else(|| {
        let value = word.parse::<f64>().ok().filter(|_| word.contains(['.', '+']))?;
        (value.fract() == 0.0 && value.abs() < 1e15).then_some(value as i64)
    })
}

/// The items of a list, if they are just so many plain integers. It is a quick way to what
/// [`words`] and [`whole_number`] give, for files of millions of such lines.
#[inline]
pub fn integers<'a>(line: &str, values: &'a mut [i64]) -> Option<&'a [i64]> {
    let (bytes, mut at) = (line.as_bytes(), 0);
    let skip_gaps = |at: &mut usize| {
        // The last two bytes are those of a no-break space.
        while let Some(b' ' | b',' | b';' | b'\t' | b'(' | b')' | b'[' | b']' | 0xC2 | 0xA0) =
            bytes.get(*at)
        {
            *at += 1;
        }
    };
    for value in values.iter_mut() {
        let end_of_last = at;
        skip_gaps(&mut at);
        let is_parted = at > end_of_last || at == 0;
        let is_negative = bytes.get(at) == Some(&b'-');
        at += usize::from(is_negative);
        let (start, mut size) = (at, 0_i64);
        while let Some(digit @ b'0'..=b'9') = bytes.get(at) {
            (size, at) = (size.wrapping_mul(10).wrapping_add(i64::from(digit - b'0')), at + 1);
        }
        (is_parted && (1..=18).contains(&(at - start))).then_some(())?;
        *value = if is_negative { -size } else { size };
    }
    skip_gaps(&mut at);
    (at == bytes.len()).then_some(values)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn integers_agree_with_words_on_every_short_line() {
        let mut found = 0;
        for code in 0..7_usize.pow(6) {
            let line: String =
                (0..6).map(|at| b"07-, (."[code / 7_usize.pow(at) % 7] as char).collect();
            let slow: Option<Vec<_>> = words(&line).map(|word| word.parse::<i64>().ok()).collect();
            assert_eq!(
                integers(&line, &mut [0; 2]),
                slow.as_deref().filter(|it| it.len() == 2),
                "{line}"
            );
            found += usize::from(slow.is_some());
        }
        assert!(found > 1000 && integers("9223372036854775808", &mut [0]).is_none());
    }
}
