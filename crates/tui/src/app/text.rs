//! Words and numbers, made fit for the screen.

use ratatui::text::Span;

/// With commas, or as `1.234e56` if that would take more than `room` columns.
pub(crate) fn count(number: impl Into<u128>, room: usize) -> String {
    let number = number.into();
    let mut text = number.to_string();
    for at in (1..text.len()).rev().skip(2).step_by(3) {
        text.insert(at, ',');
    }
    if text.len() <= room.max(9) { text } else { format!("{:.3e}", number as f64) }
}

/// Ends in an ellipsis if it is wider than `width`.
pub(super) fn clipped(text: &str, width: u16) -> String {
    match wrapped(text, width).len() {
        1 if width > 0 => text.to_owned(),
        _ if width < 2 => String::new(),
        _ => format!("{}…", wrapped(text, width - 1)[0].trim_end()),
    }
}

/// Breaks a line at spaces, or anywhere in a word that is too long.
pub(super) fn wrapped(text: &str, width: u16) -> Vec<String> {
    let (width, mut lines) = (usize::from(width.max(1)), Vec::new());
    let (mut line, mut used) = (String::new(), 0);
    for word in text.split_inclusive(' ') {
        let mut is_due = used + Span::raw(word.trim_end()).width() > width;
        for symbol in word.chars() {
            let columns = Span::raw(&*symbol.encode_utf8(&mut [0; 4])).width();
            if used > 0 && symbol != ' ' && (is_due || used + columns > width) {
                lines.push(std::mem::take(&mut line));
                used = 0;
            }
            line.push(symbol);
            (used, is_due) = (used + columns, false);
        }
    }
    lines.push(line);
    lines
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
    fn lines_break_between_words_if_they_can() {
        assert_eq!(wrapped("one two three", 7), ["one two ", "three"]);
        assert_eq!(wrapped("a 迷路迷路迷", 4), ["a ", "迷路", "迷路", "迷"]);
    }
}
