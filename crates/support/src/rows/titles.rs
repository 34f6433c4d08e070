//! Telling the words around a drawing from its rows, whatever symbols it is drawn in.

use super::fields::{SEPARATORS, row_in, token};
use super::{SAMPLE, Style, commonest, is_bare, whole_number, words};
use crate::{Line, is_blank};

/// What the rows of a file are written with.
pub(super) struct Ink<'a> {
    style: &'a Style<'a>,
    /// The characters that two or more lines without a word in them share.
    shared: Vec<char>,
    /// How many fields most lines have, for each separator.
    fields: [usize; 3],
}

impl<'a> Ink<'a> {
    pub(super) fn of(sample: &[Line<'_>], style: &'a Style<'a>) -> Self {
        let mut shared = Vec::new();
        for line in sample {
            let mut own = start_of(row_in(line));
            let (length, has_word) =
                (own.len(), own.windows(3).any(|it| is_word(it) && it[0] != it[2]));
            own.sort_unstable();
            own.dedup();
            // Letters may be walls, floor and two marks, but a row repeats them.
            if !has_word || own.len() <= 4 && length >= 2 * own.len() {
                shared.extend(own);
            }
        }
        shared.sort_unstable();
        let shared = shared.chunk_by(char::eq).filter(|run| run.len() > 1).map(|run| run[0]);
        let fields = SEPARATORS.map(|separator| {
            let counts: Vec<_> =
                sample.iter().map(|line| fields(line, separator).count()).collect();
            commonest(counts.iter().copied()).unwrap_or(0)
        });
        Self { style, shared: shared.collect(), fields }
    }

    fn has(&self, symbol: char) -> bool {
        self.shared.binary_search(&symbol).is_ok()
            || self.style.named.iter().any(|list| list.contains(symbol))
    }

    /// Whether a line is words, and not a row with a slip in it.
    pub(super) fn is_title(&self, line: &Line<'_>) -> bool {
        if !line.text.bytes().take(4 * SAMPLE).any(|it| it.is_ascii_alphabetic() || it > 0x7F) {
            return false;
        }
        let row = row_in(line);
        let is_foreign = |symbol: &char| !is_blank(*symbol) && !self.has(*symbol);
        if !row.chars().take(SAMPLE).any(|it| is_foreign(&it) && !(self.style.is_usual)(it)) {
            // All that is left of `grid = [` is its name.
            return is_bare(row);
        }
        let own = start_of(row);
        let visible = own.iter().filter(|&&symbol| !is_blank(symbol)).count();
        let has_word = own.windows(3).any(|three| is_word(three) && three.iter().all(is_foreign));
        let is_short_title = own.windows(2).any(is_word)
            && 2 * own.iter().filter(|symbol| is_foreign(symbol)).count() > visible;
        let is_capitalised = matches!(own[..], [first, ..] if first.is_uppercase())
            && own[1..].iter().all(|symbol| symbol.is_lowercase())
            && own.windows(2).any(|two| is_word(two) && two.iter().all(is_foreign));
        let is_setting =
            matches!(own[..], [name, ' ', '=', ' ', '0'..='9', ..] if name.is_alphabetic());
        (has_word || is_short_title || is_capitalised || is_setting) && !self.is_record(line)
    }

    /// Whether a line is a row of a table, or its heading, though it has words in it.
    fn is_record(&self, line: &Line<'_>) -> bool {
        let is_number = |word: &&str| whole_number(&token(word)).is_some();
        let fills_table = |(&separator, &count): (&char, &usize)| {
            let is_one_word = |field: &&str| field.split_whitespace().count() == 1;
            let filled = fields(line, separator).filter(is_one_word).count();
            filled > 1 && 2 * filled > count && fields(line, separator).count() == count
        };
        words(row_in(line)).take(2).filter(is_number).count() == 2
            || SEPARATORS.iter().zip(&self.fields).any(fills_table)
    }

    /// Whether a title begins or ends with what could be a row as wide as `row`.
    pub(super) fn may_hold_a_row(&self, title: &Line<'_>, row: &Line<'_>) -> bool {
        let is_drawn = |symbol: &char| {
            self.has(*symbol) || (self.style.is_usual)(*symbol) || is_blank(*symbol)
        };
        let (own, width) = (title.text.chars(), row.text.chars().count());
        let ends =
            [own.clone().take_while(is_drawn).count(), own.rev().take_while(is_drawn).count()];
        width >= 3 && ends.iter().any(|&length| length > width)
    }
}

fn start_of(text: &str) -> Vec<char> {
    text.chars().take(SAMPLE).collect()
}

fn fields<'a>(line: &Line<'a>, separator: char) -> impl Iterator<Item = &'a str> {
    let mut is_quoted = false;
    let parts = move |symbol: char| {
        is_quoted ^= symbol == '"';
        symbol == separator && !is_quoted
    };
    row_in(line).split(parts).take(SAMPLE)
}

/// Letters or digits that change from each to the next. Of three, all must be letters.
fn is_word(symbols: &[char]) -> bool {
    let letters = symbols.iter().filter(|symbol| symbol.is_alphabetic()).count();
    symbols.iter().all(|symbol| symbol.is_alphanumeric())
        && symbols.windows(2).all(|pair| pair[0] != pair[1])
        && letters >= if symbols.len() == 2 { 1 } else { 3 }
}

/// The character of a line such as `-----`, which may be a rule above or below a title.
pub(super) fn rule_in(line: &str) -> Option<char> {
    let first = line.chars().next().filter(|first| "-=~_*#".contains(*first))?;
    line.chars().all(|symbol| symbol == first).then_some(first)
}
