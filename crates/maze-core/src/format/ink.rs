//! Telling the rows of a drawing from the words around it, whatever symbols it is drawn in.

use gridlab_support::{has_syllable, is_fence, is_underline, tally};

use super::glyphs::{arms, is_line_art, is_post};
use super::legend::Legend;
use super::page::{Line, Lines};

/// Enough lines, and enough of each, to show a drawing's symbols.
const SAMPLE: usize = 200;

pub(super) struct Ink {
    is_usual: fn(char) -> bool,
    /// Those that the caller has named, and those that many of the lines have.
    own: Vec<char>,
}

impl Ink {
    pub(super) fn of(lines: Lines, legend: &Legend, is_usual: fn(char) -> bool) -> Self {
        let sample = lines.take(SAMPLE).map(|line| line.text.trim().chars().take(SAMPLE).collect());
        let is_words = |line: &Vec<char>| {
            let commonest: usize =
                tally(line.iter().copied()).iter().take(2).map(|entry| entry.1).sum();
            line.windows(3).any(is_word) && 4 * commonest <= 3 * line.len()
        };
        let sample: Vec<Vec<char>> = sample.filter(|line| !is_words(line)).collect();
        // A line of one symbol may be a rule under a title.
        let mixed = || sample.iter().filter(|line| line.iter().any(|&symbol| symbol != line[0]));
        let is_common = |&(symbol, count): &(char, usize)| {
            let (lines, all) =
                (mixed().filter(|line| line.contains(&symbol)).count(), mixed().count());
            count > 2 && (2 * lines > all || lines > 2 && 4 * lines > all)
        };
        let symbols = tally(sample.iter().flatten().copied());
        let mut own: Vec<char> =
            symbols.iter().copied().filter(is_common).map(|(symbol, _)| symbol).collect();
        if own.iter().any(char::is_ascii_digit) {
            own.extend('0'..='9');
        }
        // Bars without posts stand between whole lines of dashes or underscores.
        let has_posts =
            symbols.iter().any(|&(symbol, _)| is_post(symbol) || arms(symbol).is_some());
        if !has_posts && sample.iter().any(|line| line.first() == Some(&'|')) {
            own.extend(['-', '_']);
        }
        own.extend(legend.symbols());
        Self { is_usual, own }
    }

    #[inline]
    pub(super) fn draws(&self, symbol: char) -> bool {
        (self.is_usual)(symbol) || symbol.is_whitespace() || self.own.contains(&symbol)
    }

    /// Whether this is words or a rule under them, rather than a row with a slip in it.
    pub(super) fn is_prose(&self, line: &Line) -> bool {
        let (mut visible, mut foreign) = (0_usize, 0_usize);
        let mut recent = [' '; 3];
        let is_wall_letter = |letter: &char| self.own.contains(letter) && !is_line_art(*letter);
        for symbol in line.text.chars() {
            let is_foreign = !self.draws(symbol);
            visible += usize::from(!symbol.is_whitespace());
            foreign += usize::from(is_foreign);
            recent = [recent[1], recent[2], symbol];
            // Marks are letters too, but no maze has three different ones in a row.
            if recent.iter().all(|letter| letter.is_alphabetic())
                && (is_foreign || is_word(&recent))
                && !recent.iter().any(is_wall_letter)
            {
                return true;
            }
        }
        3 * foreign > visible
            || line.text.trim_start().chars().all(|symbol| symbol == '-')
                && !self.is_floor_of_dashes()
    }

    /// Whether a line of dashes alone can be a row, as it cannot among posts.
    fn is_floor_of_dashes(&self) -> bool {
        self.own.contains(&'-') && !self.own.iter().any(|&symbol| is_post(symbol))
    }

    /// Whether a line that is [prose](Self::is_prose) only by its symbols could be a row like `row`.
    pub(super) fn may_be_row(&self, line: &Line, row: &Line) -> bool {
        let has_number =
            line.symbols().any(|symbol| symbol.is_ascii_digit() && !self.draws(symbol));
        line.len() <= row.len()
            && !(is_fence(line.text)
                || is_underline(line.text)
                || has_number
                || has_syllable(line.text))
    }
}

/// Three different letters.
fn is_word(three: &[char]) -> bool {
    let [a, b, c] = [0, 1, 2].map(|at| three[at].to_ascii_lowercase());
    three.iter().all(|letter| letter.is_alphabetic()) && a != b && b != c && a != c
}
