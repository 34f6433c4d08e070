//! Telling the words around a drawing from its rows, whatever symbols it is drawn in.

use std::collections::BTreeSet;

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
            let is_strange = |three: &[char]| {
                three[0] != three[2] && !three.iter().all(|&it| (style.is_usual)(it))
            };
            let (length, has_word) =
                (own.len(), own.windows(3).any(|it| is_word(it) && is_strange(it)));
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
        // All that is left of `grid = [` is its name.
        if is_bare(row) {
            return true;
        }
        let own = start_of(row);
        let is_foreign = |symbol: &char| !self.has(*symbol);
        let visible = own.iter().copied().filter(|&symbol| !is_blank(symbol));
        let (all, foreign) = (visible.clone().count(), visible.filter(is_foreign).count());
        let has_word =
            |length| own.windows(length).any(|it| is_word(it) && it.iter().all(is_foreign));
        // Such as `P4`, or `n = 5`.
        let is_name = |two: &[char]| {
            two.iter().all(|it| it.is_alphanumeric())
                && two.iter().any(|it| it.is_alphabetic())
                && two[0] != two[1]
        };
        let has_name = own.windows(2).any(is_name) || row.contains(" = ");
        let is_words = match self.strangers(row).any(|symbol| !symbol.is_ascii_digit()) {
            true => has_word(3) || has_name && 2 * foreign > all,
            // Its letters could all be walls, floor and marks, as in `EOF`, but no row has any of them.
            // Two letters may be just the ends.
            false => {
                has_name
                    && foreign == all
                    && own.iter().filter(|it| it.is_alphanumeric()).collect::<BTreeSet<_>>().len()
                        > 2
                    && !self.shared.is_empty()
                    && !self.shared.iter().any(|it| it.is_alphabetic())
            }
        };
        (is_words || is_capitalised(row) && has_word(2)) && !self.is_record(line)
    }

    /// The symbols of a row that neither other rows nor drawings in general have.
    fn strangers(&self, row: &str) -> impl Iterator<Item = char> {
        row.chars()
            .take(SAMPLE)
            .filter(|&it| !(is_blank(it) || self.has(it) || (self.style.is_usual)(it)))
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

    /// Whether a title begins or ends with what could be a row as wide as `row`, or is such a row but
    /// for one slip.
    pub(super) fn may_hold_a_row(&self, title: &Line<'_>, row: &Line<'_>) -> bool {
        let is_drawn = |symbol: &char| {
            self.has(*symbol) || (self.style.is_usual)(*symbol) || is_blank(*symbol)
        };
        let (own, width) = (title.text.chars(), row.text.chars().count());
        let ends =
            [own.clone().take_while(is_drawn).count(), own.rev().take_while(is_drawn).count()];
        let has_slip = title.text.chars().count() == width
            && self.strangers(title.text).count() <= 1
            && !title.text.split(' ').any(is_capitalised);
        width >= 3 && (has_slip || ends.iter().any(|&length| length > width))
    }
}

/// Such as `Goose`, whose letters could all be floor and marks, though no row has them so.
fn is_capitalised(row: &str) -> bool {
    let mut rest = start_of(row.trim());
    let has_capital = !rest.is_empty() && rest.remove(0).is_uppercase();
    rest.sort_unstable();
    rest.dedup();
    has_capital && rest.len() > 2 && rest.iter().all(|symbol| symbol.is_lowercase())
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

/// Whether these are letters that change from each to the next.
fn is_word(symbols: &[char]) -> bool {
    symbols.iter().all(|it| it.is_alphabetic()) && symbols.windows(2).all(|two| two[0] != two[1])
}

/// The character of a line such as `-----`, which may be a rule above or below a title.
pub(super) fn rule_in(line: &str) -> Option<char> {
    let first = line.chars().next().filter(|first| "-=~_*#".contains(*first))?;
    line.chars().all(|symbol| symbol == first).then_some(first)
}
