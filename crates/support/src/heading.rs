//! Telling what stands above a picture in text from its first row.

use crate::Spacing;

/// Programs write a size, and perhaps a few more numbers, before the rows.
const MAX_SIZE_LINES: usize = 8;
const SAMPLED_ROWS: usize = 200;

/// The items of a list, whatever blanks, separators and brackets are around them.
pub fn words(line: &str) -> impl Iterator<Item = &str> + Clone {
    let is_gap = |symbol: char| {
        symbol.is_whitespace()
            || matches!(symbol, ',' | ';' | '(' | ')' | '[' | ']' | '{' | '}' | '"')
    };
    line.split(is_gap).filter(|word| !word.is_empty())
}

/// A whole number, also as a spreadsheet or NumPy writes one: `3.0`, `3.000e+00`.
pub fn whole_number(word: &str) -> Option<i64> {
    word.parse().ok().or_else(|| {
        let value = word.parse::<f64>().ok().filter(|_| word.contains(['.', '+']))?;
        (value.fract() == 0.0 && value.abs() < 1e15).then_some(value as i64)
    })
}

/// The whole numbers of a line that has nothing else: `5 6`, `(3, -1),` or `20x10`.
pub fn numbers(line: &str) -> Option<impl Iterator<Item = &str> + Clone> {
    let is_number = |word: &str| {
        let digits = word.strip_prefix(['-', '+']).unwrap_or(word);
        !digits.is_empty() && digits.bytes().all(|digit| digit.is_ascii_digit())
    };
    let words = words(line).flat_map(|word| word.splitn(2, ['x', 'X', '×']));
    (words.clone().next().is_some() && words.clone().all(is_number)).then_some(words)
}

/// How many of the first lines give a size, or number the columns, and are no rows.
pub fn size_lines<'a>(lines: impl Iterator<Item = &'a str> + Clone) -> usize {
    let Some(model) = lines.clone().take(MAX_SIZE_LINES + 1).last() else { return 0 };
    let shape = |line: &str| {
        let spacing = Spacing::of([line.trim()].into_iter());
        (spacing == Spacing::Packed, spacing.cells(line.trim()).count())
    };
    let (is_matrix, width) = (numbers(model).is_some(), shape(model).1);
    let is_size = |&(index, line): &(usize, &str)| {
        let below = lines.clone().skip(index + 1);
        let Some(words) = numbers(line).filter(|_| below.clone().next().is_some()) else {
            return false;
        };
        let values: Vec<_> =
            words.map(|word| word.parse().unwrap_or(usize::MAX)).take(1 << 16).collect();
        if values.len() > 3 && values[0] <= 1 && values.is_sorted_by(|a, b| b.wrapping_sub(*a) == 1)
        {
            return true;
        }
        if is_matrix && (shape(line) == shape(model) || values.len() > 3) {
            return false;
        }
        // Its digits may be the picture's own symbols, and then only its values can tell.
        let is_row = |row: &&str| {
            if is_matrix { shape(row) == shape(model) } else { numbers(row).is_none() }
        };
        let rows = below.clone().take(SAMPLED_ROWS).filter(is_row);
        let is_foreign = |digit: char| {
            !(is_matrix && "01".contains(digit) || rows.clone().any(|row| row.contains(digit)))
        };
        let height = below.count();
        let is_side = |&value: &usize| {
            value > 1 && (value == width || (value..=value.saturating_add(2)).contains(&height))
        };
        ('0'..='9').any(|digit| line.contains(digit) && is_foreign(digit))
            || values.iter().any(is_side)
    };
    lines.clone().enumerate().take(MAX_SIZE_LINES).take_while(is_size).count()
}

/// Whether a title may be a row like the one below it: one with a slip in a field, or one at its
/// end, as in `grid = [[0, 1, 0],`.
pub fn may_hold_a_row(title: &str, row: &str) -> bool {
    let spacing = Spacing::of([row].into_iter());
    let fields = |line| spacing.cells(line).map(|(_, symbol)| symbol);
    let bits = fields(title).filter(|symbol| "01".contains(*symbol)).count();
    let count = fields(row).count();
    if spacing != Spacing::Packed && 2 * bits > count && fields(title).count().abs_diff(count) <= 1
    {
        return true;
    }
    let is_cell = |symbol: &char| !symbol.is_whitespace() && !"[]{}(),;\"'".contains(*symbol);
    let end = title.rsplit_once(['=', ':']).map_or("", |(_, end)| end).chars().filter(is_cell);
    let width = row.chars().filter(is_cell).count();
    let is_own = |symbol: char| !symbol.is_alphanumeric() || "01Oo".contains(symbol);
    width >= 3 && end.clone().count() == width && end.clone().all(is_own)
}

/// Whether two different letters stand side by side, as they do in words and seldom in a row.
pub fn has_syllable(line: &str) -> bool {
    let mut pairs = line.chars().zip(line.chars().skip(1));
    pairs.any(|(one, other)| one != other && one.is_alphabetic() && other.is_alphabetic())
}

/// Whether a line is a rule under a title, unless the picture is drawn in its symbol.
pub fn is_underline(line: &str) -> bool {
    let line = line.trim();
    line.len() >= 3 && ['-', '=', '~', '_'].iter().any(|&dash| line.chars().all(|it| it == dash))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_are_told_from_rows_of_digits() {
        let ten_rows = "0000000001\n".repeat(10);
        for (text, expected) in [
            ("5 6\n.O.\nOOO", 1),
            ("7\n8\n X\nXX", 2),
            ("3x2\n0 1 0\n1 1 1", 1),
            ("3 2\n010\n111", 1),
            (&format!("10 10\n{ten_rows}"), 1),
            (&format!("10\n10\n{ten_rows}"), 2),
            ("0,1,2,3\n0,0,1,0", 1),
            ("000\n0..\n.0.", 0),
            ("100\n010\n111", 0),
            ("0 2 0\n0 1 0", 0),
            ("1 1 1\n1 1", 0),
            ("5", 0),
        ] {
            assert_eq!(size_lines(text.lines()), expected, "{text}");
        }
    }

    #[test]
    fn a_row_is_found_in_a_title() {
        assert!(may_hold_a_row("NaN,0,1", "1,0,0") && !may_hold_a_row("a,b,c", "1,0,0"));
        assert!(may_hold_a_row("grid = [[0, 1, 0],", "  [0, 0, 1],"));
        assert!(!may_hold_a_row("Name: Gun", ".O.") && !may_hold_a_row("Size: 3x3", ".O."));
    }
}
