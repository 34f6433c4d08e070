//! The rows of a page as symbols, each of which is a whole field.

use std::ops::Range;

use super::fields::{Splitter, token};
use super::{Page, Spacing, is_bare, whole_number};
use crate::lines::NOT_UTF_8;
use crate::{Fault, Line, Remedy, printable};

/// The id of a space, and of an empty field.
pub const BLANK: u16 = b' ' as u16;
/// A tile set has some hundreds.
const MAX_SPELLINGS: usize = 1 << 12;

/// One of the things that a table's fields stand for.
#[derive(Clone, Debug)]
pub struct Symbol {
    /// What stands for it in the rows of [`Table::scan`].
    pub id: u16,
    /// As `#`, `-1` or `258`.
    pub text: String,
    /// How many fields have it.
    pub count: usize,
}

impl Symbol {
    /// The symbol, if it is one character.
    pub fn as_char(&self) -> Option<char> {
        self.text.parse().ok()
    }

    /// Whether it is a whole number.
    pub fn is_number(&self) -> bool {
        whole_number(&self.text).is_some()
    }
}

impl std::fmt::Display for Symbol {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.as_char() {
            Some(symbol) => write!(f, "{symbol:?}"),
            None => write!(f, "'{:.20}'", printable(&self.text)),
        }
    }
}

/// Which symbols the rows of a page have, and where. No cell is stored.
#[derive(Debug)]
pub struct Table<'a> {
    /// The page that has the rows.
    pub page: &'a Page<'a>,
    spellings: Spellings,
    /// All but the blank, commonest first.
    pub symbols: Vec<Symbol>,
    /// From the first column that is not blank in some row, to the last.
    pub columns: Range<usize>,
    /// The fields in a row, with its blanks, if all rows have as many.
    pub full_width: Option<usize>,
    /// The rows that are not blank.
    pub height: usize,
    /// Whether a row has a blank between two symbols.
    pub has_inner_blanks: bool,
    /// Whether some rows start further in than others.
    pub has_leading_blanks: bool,
    /// The first row that is shorter or longer than the first, not counting blanks at its end.
    pub uneven_row: Option<Line<'a>>,
    /// Whether blank lines follow each row but the last, as when line ends have been doubled.
    pub is_double_spaced: bool,
}

impl<'a> Table<'a> {
    /// Goes through the rows once.
    ///
    /// # Errors
    ///
    /// If there are too many symbols, or bytes that are no text.
    pub fn of(page: &'a Page<'a>) -> Result<Self, Fault> {
        let (mut spellings, mut counts) = (Spellings::default(), vec![0; 128 + MAX_SPELLINGS]);
        let (mut height, mut gaps, mut above, mut has_inner_blanks) = (0, 0, None, false);
        let (mut starts, mut right) = ((usize::MAX, 0), 0);
        let (mut model, mut uneven_row, mut is_full) = (None, None, true);
        scan::<Fault>(page, &mut spellings, &mut |line, row| {
            let Some(start) = row.iter().position(|&id| id != BLANK) else { return Ok(()) };
            let end = row.iter().rposition(|&id| id != BLANK).map_or(0, |last| last + 1);
            row[start..end].iter().for_each(|&id| counts[usize::from(id)] += 1);
            has_inner_blanks = counts[usize::from(BLANK)] > 0;
            (starts, right) = ((starts.0.min(start), starts.1.max(start)), right.max(end));
            let (length, first_end) = *model.get_or_insert((row.len(), end));
            is_full &= row.len() == length;
            uneven_row = uneven_row.or((end != first_end).then_some(line));
            gaps += usize::from(above.replace(line.number).is_some_and(|it| it + 1 < line.number));
            height += 1;
            Ok(())
        })?;
        let ascii = (0..128_u8).map(|code| char::from(code).to_string());
        let texts = ascii.chain(spellings.tokens.iter().cloned());
        let mut symbols: Vec<_> = (0..)
            .zip(texts)
            .zip(counts)
            .map(|((id, text), count)| Symbol { id, text, count })
            .collect();
        symbols.retain(|symbol| symbol.count > 0 && symbol.id != BLANK);
        symbols.sort_by_key(|symbol| std::cmp::Reverse(symbol.count));
        let table = Self {
            page,
            spellings,
            symbols,
            columns: starts.0.min(right)..right,
            full_width: model.filter(|_| is_full).map(|(length, _)| length),
            height,
            has_inner_blanks,
            has_leading_blanks: starts.0 < starts.1,
            uneven_row,
            is_double_spaced: height > 2 && gaps + 1 == height,
        };
        if table.symbols.is_empty() {
            return Err(page.first.fault(0, "the rows have no cells"));
        }
        for symbol in &table.symbols {
            if symbol.text.contains(char::REPLACEMENT_CHARACTER) {
                return Err(table.fault_at_first(symbol.id, NOT_UTF_8));
            } else if symbol.text == "\t" {
                return Err(table.fault_at_first(symbol.id, "a tab has no fixed width; use spaces"));
            } else if symbol.text.contains(char::is_control) {
                return Err(
                    table.fault_at_first(symbol.id, format!("expected a cell, found {symbol}"))
                );
            }
        }
        Ok(table)
    }

    /// One more than the greatest id.
    pub fn ids(&self) -> usize {
        128 + self.spellings.tokens.len()
    }

    /// Shows `visit` each line with the ids of its fields. The blank lines among and around the
    /// rows are shown too, for they may be rows themselves.
    ///
    /// # Errors
    ///
    /// The first that `visit` returns.
    pub fn scan<E: From<Fault>>(&self, visit: &mut Visit<'a, '_, E>) -> Result<(), E> {
        scan(self.page, &mut self.spellings.clone(), visit)
    }

    /// Whether a caller's list names a symbol. Commas part its items, as in `37,38`. Without one,
    /// each of its characters is an item, unless the table has longer symbols.
    pub fn is_named(&self, symbol: &Symbol, list: &str) -> bool {
        let is_whole = whole_number(list).is_some_and(|number| number < 0)
            || list.len() > 1 && list.contains(',') && self.page.spacing != Spacing::Packed
            || self.symbols.iter().any(|symbol| symbol.as_char().is_none() && symbol.text == list)
            || whole_number(list).is_some() && self.symbols.iter().any(|it| it.as_char().is_none());
        match is_whole {
            true => list.split(',').any(|item| token(item) == symbol.text),
            false => symbol.as_char().is_some_and(|own| list.contains(own)),
        }
    }

    /// A fault at this field of a row.
    pub fn fault(&self, line: &Line<'a>, field: usize, cause: impl std::fmt::Display) -> Fault {
        let (mut left, mut part) = (field + usize::from(self.page.has_index) + 1, line.text);
        Splitter::new(self.page.spacing).split(self.page.row_in(line), |_, source| {
            part = if left > 0 { source } else { part };
            left = left.saturating_sub(1);
        });
        line.fault_at(part, cause)
    }

    fn fault_at_first(&self, id: u16, cause: impl std::fmt::Display) -> Fault {
        let found = self.scan(&mut |line, row| {
            let field = row.iter().position(|&it| it == id);
            field.map_or(Ok(()), |field| Err(self.fault(&line, field, &cause)))
        });
        found.err().unwrap_or_else(|| self.page.first.fault(0, cause))
    }

    /// The fault of a symbol that has no meaning. In the first row, it may be part of a title.
    pub fn unexpected(&self, symbol: &Symbol, expected: &str) -> Fault {
        let fault = self.fault_at_first(symbol.id, format!("expected {expected}, found {symbol}"));
        let is_first = fault.line == self.page.first.number;
        fault.or_say(if is_first { Remedy::Either } else { Remedy::Symbols })
    }

    /// The fault of a blank among cells that all have a symbol of their own.
    pub fn stray_blank(&self) -> Fault {
        let cause = "this blank may be an empty cell, or a slip";
        let found = self.scan(&mut |line, row| {
            let end = row.iter().rposition(|&id| id != BLANK).unwrap_or(0);
            let field = (self.columns.start..end).find(|&at| row[at] == BLANK);
            field.map_or(Ok(()), |field| Err(self.fault(&line, field, cause)))
        });
        found.err().unwrap_or_else(|| self.page.first.fault(0, cause)).or_say(Remedy::Symbols)
    }

    /// Checks that each row of a matrix ends where the first does.
    ///
    /// # Errors
    ///
    /// If one does not.
    pub fn require_even_rows(&self) -> Result<(), Fault> {
        let Some(line) = self.uneven_row else { return Ok(()) };
        let cause =
            format!("this row of the matrix is not as long as line {}", self.page.first.number);
        Err(line.fault(0, cause).or_say(Remedy::SkippedLines))
    }
}

type Visit<'a, 'v, E> = dyn FnMut(Line<'a>, &[u16]) -> Result<(), E> + 'v;

fn scan<'a, E: From<Fault>>(
    page: &Page<'a>,
    spellings: &mut Spellings,
    visit: &mut Visit<'a, '_, E>,
) -> Result<(), E> {
    let (mut splitter, mut row) = (Splitter::new(page.spacing), Vec::new());
    for line in page.rows() {
        spellings
            .encode(page.row_in(&line), &mut splitter, page.spacing, &mut row)
            .map_err(|cause| line.fault(0, cause))?;
        let is_bracket =
            line.text.starts_with(['[', ']', '{', '}', '(', ')']) && is_bare(line.text);
        if !is_bracket {
            visit(line, row.get(page.has_index.into()..).unwrap_or_default())?;
        }
    }
    Ok(())
}

/// Gives each symbol an id. That of an ASCII character is its code.
#[derive(Clone, Debug, Default)]
struct Spellings {
    /// The symbols whose ids count from 128.
    tokens: Vec<String>,
    /// Each other field that has been met, in order of its text.
    known: Vec<(String, u16)>,
}

impl Spellings {
    fn encode(
        &mut self,
        text: &str,
        splitter: &mut Splitter,
        spacing: Spacing,
        row: &mut Vec<u16>,
    ) -> Result<(), &'static str> {
        row.clear();
        row.try_reserve(text.len() + 1).map_err(|_| "there is no memory for so long a row")?;
        if spacing == Spacing::Packed && text.is_ascii() {
            row.extend(text.bytes().map(u16::from));
            return Ok(());
        }
        let mut result = Ok(());
        splitter.split(text, |field, _| match *field.as_bytes() {
            [code @ b' '..=b'~'] => row.push(code.into()),
            _ => match self.id(field) {
                Some(id) => row.push(id),
                None => result = Err("the file has too many different symbols"),
            },
        });
        result
    }

    fn id(&mut self, field: &str) -> Option<u16> {
        let at = match self.known.binary_search_by(|(known, _)| known.as_str().cmp(field)) {
            Ok(at) => return Some(self.known[at].1),
            Err(_) if self.known.len() == MAX_SPELLINGS => return None,
            Err(at) => at,
        };
        let token = token(field);
        let id = match (token.as_bytes(), self.tokens.iter().position(|known| *known == token)) {
            (&[code], _) => code.into(),
            (_, Some(index)) => 128 + index as u16,
            (_, None) => {
                self.tokens.push(token.into_owned());
                127 + self.tokens.len() as u16
            }
        };
        self.known.insert(at, (field.to_owned(), id));
        Some(id)
    }
}
