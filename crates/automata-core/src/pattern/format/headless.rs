//! Telling the format of a file without a header from its first lines of cells.

use gridlab_support::{is_bare, is_underline, numbers, tally, whole_number, words};

use super::alphabet::Named;
use super::dblife;
use super::detect::Detected;
use super::page::is_drawn_in_hashes;
use super::text::{Line, Lines};

/// Enough to show a format.
const SAMPLED_LINES: usize = 50;

/// The first lines that may hold cells. There is at least one.
pub(super) struct Sample<'a>(Vec<Line<'a>>);

impl<'a> Sample<'a> {
    pub(super) fn new(first: Line<'a>, following: Lines<'a>) -> Self {
        let more = following.take_while(|line| !line.is_fence()).filter(|line| {
            !is_bare(line.text) && (!line.is_comment() || is_drawn_in_hashes(line.text))
        });
        Self([first].into_iter().chain(more).take(SAMPLED_LINES).collect())
    }

    /// The format, the lines before its cells that were too short to be known for prose, and the
    /// line on which it begins. A picture finds its own titles.
    pub(super) fn format(
        &self,
        follows_comment: bool,
        named: &Named,
    ) -> (Detected, &[Line<'a>], Line<'a>) {
        let (format, start) = if !named.is_empty() {
            (Detected::Picture, 0)
        } else if let Some(start) = self.start_of_coordinates() {
            (Detected::Coordinates, start)
        } else if self.is_dblife(follows_comment) {
            (Detected::DbLife, 0)
        } else {
            self.start_of_rle().map_or((Detected::Picture, 0), |start| (Detected::Rle, start))
        };
        (format, &self.0[..start], self.0[start])
    }

    fn has_any(&self, symbols: &[char]) -> bool {
        self.0.iter().any(|line| line.text.contains(symbols))
    }

    fn start_of_coordinates(&self) -> Option<usize> {
        let start = self.0.iter().position(is_pair)?;
        let (heading, list) = self.0.split_at(start);
        // Two columns of 0 and 1 that name a cell twice are a matrix.
        let has_twins =
            (1..list.len()).any(|at| list[..at].iter().any(|it| it.text == list[at].text));
        let is_matrix = has_twins && list.iter().flat_map(|line| words(line.text)).all(is_bit);
        let is_list = 2 * list.iter().filter(|line| is_pair(line)).count() > list.len()
            && !list.iter().take(3).any(is_drawn);
        let is_heading = !heading.iter().any(|line| is_drawn(line) || is_like_rle(line.text));
        (is_list && is_heading && !is_matrix).then_some(start)
    }

    /// Without a count or a command, it is as well read as a picture.
    fn is_dblife(&self, follows_comment: bool) -> bool {
        let has_counts = self.has_any(&['2', '3', '4', '5', '6', '7', '8', '9'])
            && self.has_any(&['O', 'o', '*']);
        let is_unlike_rle = follows_comment || self.has_any(&['.', 'O']);
        self.0.iter().all(|line| dblife::is_row(line.text) || dblife::is_command(line.text))
            && (self.has_any(&['@']) || has_counts && is_unlike_rle)
    }

    fn start_of_rle(&self) -> Option<usize> {
        // Rows in `b` and `o`, or in `.` and `$`, are a picture.
        let is_picture = self.0.len() > 1
            && tally(self.0.iter().flat_map(|line| line.text.chars())).len() <= 2
            && !self.has_any(&['!'])
            && !(self.has_any(&['$']) && self.has_any(&['o']));
        let start = self.0.iter().position(|line| is_like_rle(line.text) || is_drawn(line))?;
        (!is_picture && is_like_rle(self.0[start].text)).then_some(start)
    }
}

fn is_bit(word: &str) -> bool {
    ["0", "1"].contains(&word)
}

/// Whether a line may be cells in any of these formats.
pub(super) fn is_cells(text: &str, named: &Named) -> bool {
    numbers(text).is_some()
        || words(text).all(|word| whole_number(word).is_some())
        || is_like_rle(text)
        || dblife::is_command(text)
        || !named.is_prose(text)
}

/// A line that is mostly RLE counts too, so that its fault is reported and not skipped.
fn is_like_rle(text: &str) -> bool {
    let sample = || text.chars().filter(|symbol| !symbol.is_whitespace()).take(200);
    3 * sample().filter(|&symbol| "0123456789boxyBOA.$!".contains(symbol)).count()
        >= 2 * sample().count()
        && (text.contains(['$', '!'])
            || text.contains('o') && text.contains(|it: char| it == 'b' || it.is_ascii_digit()))
}

fn is_pair(line: &Line<'_>) -> bool {
    let mut words = words(line.text);
    let is_number = |word: &str| whole_number(word).is_some() || word.parse::<i128>().is_ok();
    words.by_ref().take(2).filter(|word| is_number(word)).count() == 2 && words.next().is_none()
}

/// Whether a line is a row of a picture, and so no heading such as `5` or `x,y`.
fn is_drawn(line: &Line<'_>) -> bool {
    let symbols = line.text.chars().filter(|symbol| !symbol.is_whitespace() && *symbol != ',');
    match numbers(line.text) {
        Some(mut words) => words.clone().count() > 2 && words.all(is_bit),
        None => {
            !is_pair(line)
                && symbols.clone().count() > 2
                && symbols.clone().all(|symbol| Named::default().is_likely(symbol))
                && !is_underline(line.text)
                && !line.text.starts_with('#')
        }
    }
}
