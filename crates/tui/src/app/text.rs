//! Words and numbers, made fit for the screen.

use ratatui::text::Span;
use unicode_segmentation::UnicodeSegmentation;

/// With commas, or as `1.234e56` if that would take more than `room` columns.
pub(crate) fn count(number: impl Into<u128>, room: usize) -> String {
    let number = number.into();
    let mut text = number.to_string();
    for at in (1..text.len()).rev().skip(2).step_by(3) {
        text.insert(at, ',');
    }
    if text.len() <= room.max(9) { text } else { format!("{:.3e}", number as f64) }
}

/// The columns that ratatui gives it, which goes by graphemes.
pub(crate) fn width_of(text: &str) -> usize {
    text.graphemes(true).map(|grapheme| Span::raw(grapheme).width()).sum()
}

/// As many graphemes from the start as fit in `width`.
fn fitting<'a>(
    graphemes: impl Iterator<Item = &'a str>,
    width: usize,
) -> impl Iterator<Item = &'a str> {
    graphemes.scan(width, |room, grapheme| {
        *room = room.checked_sub(width_of(grapheme))?;
        Some(grapheme)
    })
}

/// Ends in an ellipsis if it is wider than `width`.
pub(crate) fn clipped(text: &str, width: u16) -> String {
    match usize::from(width) {
        width if width_of(text) <= width => text.to_owned(),
        0 | 1 => String::new(),
        width => {
            format!("{}…", fitting(text.graphemes(true), width - 1).collect::<String>().trim_end())
        }
    }
}

/// Begins with an ellipsis if it is wider than `width`.
pub(crate) fn clipped_at_start(text: &str, width: u16) -> String {
    match usize::from(width) {
        width if width_of(text) <= width => text.to_owned(),
        0 => String::new(),
        width => {
            let bytes: usize = fitting(text.graphemes(true).rev(), width - 1).map(str::len).sum();
            format!("…{}", &text[text.len() - bytes..])
        }
    }
}

/// With spaces after it, if it is narrower than `width`.
pub(crate) fn padded(text: &str, width: usize) -> String {
    text.to_owned() + &" ".repeat(width.saturating_sub(width_of(text)))
}

/// Breaks a line at spaces, or anywhere in a word that is too long.
pub(crate) fn wrapped(text: &str, width: u16) -> Vec<String> {
    let (width, mut lines) = (usize::from(width.max(1)), Vec::new());
    let (mut line, mut used) = (String::new(), 0);
    for word in text.split_inclusive(' ') {
        let mut is_due = used + width_of(word.trim_end()) > width;
        for grapheme in word.graphemes(true) {
            let columns = width_of(grapheme);
            if used > 0 && grapheme != " " && (is_due || used + columns > width) {
                lines.push(std::mem::take(&mut line));
                used = 0;
            }
            line.push_str(grapheme);
            (used, is_due) = (used + columns, false);
        }
    }
    lines.push(line);
    lines
}

/// A line for each fact that is known, after its label.
pub(crate) fn labelled<'a>(
    facts: impl IntoIterator<Item = (&'a str, Option<String>)>,
) -> Vec<String> {
    facts.into_iter().filter_map(|(label, fact)| Some(format!("{label:12}{}", fact?))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_have_commas_while_they_fit() {
        let counts =
            [0_u128, 999, 1000, 123_456_789, 12_345_678_901].map(|number| count(number, 11));
        assert_eq!(counts, ["0", "999", "1,000", "123,456,789", "1.235e10"]);
    }

    #[test]
    fn what_is_cut_off_says_so() {
        assert_eq!([6, 5, 1].map(|width| clipped("B3/S23", width)), ["B3/S23", "B3/S…", ""]);
    }

    #[test]
    fn a_grapheme_is_never_split() {
        let family = "👨\u{200d}👩\u{200d}👧";
        assert_eq!(wrapped(&family.repeat(3), 4), [family.repeat(2), family.to_owned()]);
        assert_eq!(clipped(&family.repeat(3), 5), family.repeat(2) + "…");
        assert_eq!(clipped_at_start("abce\u{301}e\u{301}", 3), "…e\u{301}e\u{301}");
    }

    #[test]
    fn lines_break_between_words_if_they_can() {
        assert_eq!(wrapped("one two three", 7), ["one two ", "three"]);
        assert_eq!(wrapped("a 迷路迷路迷", 4), ["a ", "迷路", "迷路", "迷"]);
    }
}
