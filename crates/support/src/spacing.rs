//! The cells of a picture in text, however they are set apart.

use crate::whole_number;

/// Enough to show a separator.
const SAMPLED_ROWS: usize = 50;
/// Stands for a field that is more than one symbol.
pub(crate) const NO_SYMBOL: char = char::REPLACEMENT_CHARACTER;

/// How the cells of a row are set apart. Each cell is one symbol, and an empty one is a space.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spacing {
    /// `#.#`
    Packed,
    /// `# # #   #`: every other column is a cell.
    Spaced,
    /// `1 0 1`, or `[1. 0. 1.]`: blanks only part the cells.
    Words,
    /// `1,0,1`, or `["#", " ", "#"],`, with this separator.
    Fields(char),
}

impl Spacing {
    /// The spacing of rows that have lost their common indentation.
    pub fn of<'a>(rows: impl Iterator<Item = &'a str> + Clone) -> Self {
        let rows = rows.filter(|row| !is_bare(row));
        let separated = [',', ';', '\t'].into_iter().find(|&separator| {
            // A row with a slip in it must not hide how the others are written.
            let sample = rows.clone().take(SAMPLED_ROWS);
            let fitting = sample.clone().filter(|row| Self::Fields(separator).fits(row));
            2 * fitting.clone().count() > sample.count()
                && fitting.clone().any(|row| unbracketed(row).1.trim_start().contains(separator))
        });
        match separated {
            Some(separator) => Self::Fields(separator),
            None if are_words(rows.clone()) => Self::Words,
            None if are_spaced(rows) => Self::Spaced,
            None => Self::Packed,
        }
    }

    /// The cells of a row, each with the number of characters before it.
    #[inline]
    pub fn cells(self, row: &str) -> impl Iterator<Item = (usize, char)> {
        let (mut symbols, (mut column, fields)) = (row.chars().enumerate(), unbracketed(row));
        let mut fields = fields.split_terminator(move |symbol: char| match self {
            Self::Fields(separator) => symbol == separator,
            _ => symbol.is_whitespace(),
        });
        std::iter::from_fn(move || match self {
            // U+FE0F asks for the symbol before it to be drawn as an emoji.
            Self::Packed => symbols.find(|&(_, symbol)| symbol != '\u{fe0f}').map(plain),
            Self::Spaced => symbols.find(|(column, _)| column % 2 == 0).map(plain),
            Self::Words | Self::Fields(_) => fields.find_map(|field| {
                let start = column;
                column += field.chars().count() + 1;
                (self != Self::Words || !field.is_empty()).then(|| (start, symbol_in(field)))
            }),
        })
    }

    fn fits(self, row: &str) -> bool {
        self.cells(row).all(|(_, symbol)| symbol != NO_SYMBOL)
    }
}

/// Whether a line has nothing but blanks, brackets and separators.
pub fn is_bare(line: &str) -> bool {
    line.chars().all(|symbol| symbol.is_whitespace() || "[]{}(),;".contains(symbol))
}

/// Web pages leave no-break spaces in pasted text.
#[inline]
fn plain((column, symbol): (usize, char)) -> (usize, char) {
    (column, if symbol == '\u{a0}' { ' ' } else { symbol })
}

/// A row without the brackets of a list in a program, and the characters cut from its front.
fn unbracketed(row: &str) -> (usize, &str) {
    let opened = row.trim_start().strip_prefix(['[', '{', '(']);
    let inner = opened.map_or(row, |rest| rest.trim_start_matches(['[', '{', '(', ' ']));
    let cut = row[..row.len() - inner.len()].chars().count();
    (cut, inner.trim_end_matches([']', '}', ')', ',', ';', ' ']))
}

fn symbol_in(field: &str) -> char {
    let field = field.trim();
    let unquoted = ['"', '\''].iter().find_map(|&it| field.strip_prefix(it)?.strip_suffix(it));
    let field = unquoted.unwrap_or(field);
    let mut symbols = field.chars();
    match (symbols.next(), symbols.next()) {
        (None, _) => ' ',
        (Some(symbol), None) => symbol,
        // `01` and `.0` are more likely two cells of a row.
        (Some(digit @ '0'..='9'), Some('.' | 'e' | 'E'))
            if whole_number(field) == Some(i64::from(digit as u8 - b'0')) =>
        {
            digit
        }
        _ if field.eq_ignore_ascii_case("true") => '1',
        _ if field.eq_ignore_ascii_case("false") => '0',
        _ => NO_SYMBOL,
    }
}

/// With one symbol, or with gaps of several widths between walls, the blanks are cells too.
fn are_words<'a>(mut rows: impl Iterator<Item = &'a str> + Clone) -> bool {
    let symbols = |row| Spacing::Words.cells(row).map(|(_, symbol)| symbol);
    let Some(first) = rows.clone().next() else { return false };
    let (width, mut all) = (symbols(first).count(), rows.clone().flat_map(symbols));
    let is_even = |row: &'a str| {
        !row.trim().contains("  ") || symbols(row).all(|symbol| symbol.is_ascii_digit())
    };
    width > 1
        && rows.all(|row| Spacing::Words.fits(row) && symbols(row).count() == width && is_even(row))
        && all.next().is_some_and(|one| one == '0' || all.any(|other| other != one))
}

/// Fewer than three cells in a line, a space apart, may as well be chance.
fn are_spaced<'a>(mut rows: impl Iterator<Item = &'a str> + Clone) -> bool {
    let has_line = |row: &str| {
        let mut run = 0;
        row.chars().step_by(2).any(|symbol| {
            run = if symbol.is_whitespace() { 0 } else { run + 1 };
            run == 3
        })
    };
    rows.clone().all(|row| row.chars().skip(1).step_by(2).all(char::is_whitespace))
        && rows.any(has_line)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_spacing_gives_the_same_cells() {
        let cells = |text: &str| {
            let spacing = Spacing::of(text.lines());
            let row = |row| spacing.cells(row).map(|(_, symbol)| symbol).collect::<String>();
            text.lines().map(row).collect::<Vec<_>>()
        };
        for text in [
            "101\n001",
            "1 0 1\n0 0 1",
            "1   0 1\n  0 0   1",
            "1,0,1,\n0, 0, 1",
            "\"1\";\"0\";\"1\"\n0;0;1",
            "1\t0\t1\n0\t0\t1",
            "[[1. 0. 1.]\n [0. 0. 1.]]",
            "{ {1, 0, 1},\n  {0, 0, 1} };",
            "TRUE,FALSE,TRUE\n0.000e+00,0.0,1.0",
        ] {
            assert_eq!(cells(text), ["101", "001"], "{text}");
        }
        for text in ["###\n  #", "# # #\n    #", "#,#,#\n, ,#", "#\t#\t#\n\t\t#"] {
            assert_eq!(cells(text), ["###", "  #"], "{text}");
        }
        assert_eq!(cells("S   G"), ["S   G"]);
        assert_eq!(cells(",O,\nOO,"), [",O,", "OO,"]);
    }
}
