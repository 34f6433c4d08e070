//! The rows of a page as symbols, each of which is a whole field.

use std::cell::RefCell;
use std::fmt::{self, Display};
use std::ops::Range;

use super::fields::{AS_EMOJI, token};
use super::{Page, Spacing, is_bare, whole_number};
use crate::lines::NOT_UTF_8;
use crate::{Fault, Line, Remedy, is_blank, printable};

/// The characters that stand for longer fields. Unicode leaves them for private use.
const STAND_INS: Range<char> = '\u{E000}'..'\u{F000}';

/// One of the things that a table's fields stand for.
#[derive(Clone, Debug)]
pub struct Symbol {
    /// What a [`Row`] has for it: the symbol itself, if that is one character.
    pub id: char,
    /// As `#`, `-1` or `258`.
    pub text: String,
    /// How many fields have it.
    pub count: usize,
}

impl Symbol {
    /// Whether it is a whole number.
    pub fn is_number(&self) -> bool {
        whole_number(&self.text).is_some()
    }
}

impl Display for Symbol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match STAND_INS.contains(&self.id) {
            true => write!(f, "'{:.20}'", printable(&self.text)),
            false => write!(f, "{:?}", self.id),
        }
    }
}

/// A line of a table.
#[derive(Clone, Debug)]
pub struct Row<'a> {
    page: &'a Page<'a>,
    /// How many fields come before the first of `cells`.
    skipped: usize,
    /// The line that it was read from.
    pub line: Line<'a>,
    /// The id of each field, with a space for one that is blank.
    pub cells: Vec<char>,
    /// From the first cell that is not blank to the last.
    pub drawn: Range<usize>,
}

impl Row<'_> {
    /// A fault at this cell, or at the end of the line if there is none such.
    pub fn fault(&self, cell: usize, cause: impl Display) -> Fault {
        let Self { page, line, .. } = self;
        let (mut at, mut part) = (0, &line.text[line.text.len()..]);
        page.splitter.split(page.row_in(line), page.spacing, |_, source| {
            (at, part) = (at + 1, if at == self.skipped + cell { source } else { part });
        });
        line.fault_at(part, cause)
    }

    /// Checks something about this cell.
    ///
    /// # Errors
    ///
    /// With this cause, unless it `holds`.
    #[inline]
    pub fn require(&self, holds: bool, cell: usize, cause: &str) -> Result<(), Fault> {
        if holds { Ok(()) } else { Err(self.fault(cell, cause)) }
    }
}

/// Which symbols the rows of a page have, and where. No cell is stored.
#[derive(Debug)]
pub struct Table<'a> {
    /// The page that has the rows.
    pub page: &'a Page<'a>,
    spellings: RefCell<Spellings>,
    /// All but the blank, commonest first.
    pub symbols: Vec<Symbol>,
    /// How the rows lie.
    pub shape: Shape<'a>,
}

/// How the rows of a table lie.
#[derive(Debug, Default)]
pub struct Shape<'a> {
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
        let (spellings, symbols, shape) = Default::default();
        let mut table = Self { page, spellings, symbols, shape };
        let (mut counts, mut room, mut gaps, mut above) = (vec![0; 128], Vec::new(), 0, 0);
        for line in page.lines() {
            room.clear();
            let has_room = room.try_reserve(line.whole.len() + 1).is_ok();
            line.require(has_room, 0, "there is no memory for so long a row")?;
            let Row { cells, drawn, .. } = table.row(line, room);
            room = cells;
            let Some(&most) = room[drawn.clone()].iter().max() else { continue };
            counts.resize(counts.len().max(most as usize + 1), 0);
            room[drawn.clone()].iter().for_each(|&id| counts[id as usize] += 1);
            let shape = &mut table.shape;
            if shape.height == 0 {
                (shape.columns, shape.full_width) = (drawn.clone(), Some(room.len()));
            }
            shape.full_width = shape.full_width.filter(|&width| width == room.len());
            shape.has_leading_blanks |= drawn.start != shape.columns.start;
            shape.uneven_row =
                shape.uneven_row.or((drawn.end != shape.columns.end).then_some(line));
            shape.columns = shape.columns.start.min(drawn.start)..shape.columns.end.max(drawn.end);
            gaps += usize::from(shape.height > 0 && above + 1 < line.number);
            (above, shape.height) = (line.number, shape.height + 1);
        }
        table.shape.has_inner_blanks = std::mem::take(&mut counts[' ' as usize]) > 0;
        table.shape.is_double_spaced = gaps > 1 && gaps + 1 == table.shape.height;
        for (id, count) in (0..).zip(counts).filter(|&(_, count)| count > 0) {
            let id = char::from_u32(id).unwrap_or_default();
            table.symbols.push(Symbol { id, text: table.spellings.borrow().text(id), count });
        }
        table.symbols.sort_by_key(|symbol| std::cmp::Reverse(symbol.count));
        page.first.require(!table.symbols.is_empty(), 0, "the rows have no cells")?;
        for symbol in &table.symbols {
            let cause = match &symbol.text {
                _ if table.spellings.borrow().is_full() => {
                    "the file has too many different symbols"
                }
                text if text.contains(char::REPLACEMENT_CHARACTER) => NOT_UTF_8,
                text if text == "\t" => "a tab has no fixed width; use spaces",
                text if text.contains(char::is_control) => {
                    &format!("expected a cell, found {symbol}")
                }
                _ => continue,
            };
            return Err(table.fault_at_first(symbol.id, cause));
        }
        Ok(table)
    }

    /// `cells` is empty, and may have room.
    fn row(&self, line: Line<'a>, mut cells: Vec<char>) -> Row<'a> {
        let (page, text) = (self.page, self.page.row_in(&line));
        if page.spacing == Spacing::Packed && text.is_ascii() {
            cells.extend(text.bytes().map(char::from));
        } else if page.spacing == Spacing::Packed {
            let plain = |it: char| if it != '\t' && is_blank(it) { ' ' } else { it };
            cells.extend(text.chars().filter(|&it| it != AS_EMOJI).map(plain));
        } else {
            let mut spellings = self.spellings.borrow_mut();
            page.splitter.split(text, page.spacing, |field, _| match *field.as_bytes() {
                [code @ b' '..=b'~'] => cells.push(code.into()),
                _ => cells.push(spellings.id(field)),
            });
        }
        let skipped = usize::from(page.has_index && !cells.is_empty());
        cells.drain(..skipped);
        let end = cells.iter().rposition(|&id| id != ' ').filter(|_| !is_bracket(&line));
        let drawn =
            end.map_or(0..0, |last| cells.iter().take_while(|&&id| id == ' ').count()..last + 1);
        Row { page, skipped, line, cells, drawn }
    }

    /// The rows, with the blank lines among and around them, for those may be rows too.
    pub fn rows(&self) -> impl Iterator<Item = Row<'a>> + Clone {
        self.page.lines().filter(|line| !is_bracket(line)).map(|line| self.row(line, Vec::new()))
    }

    /// The rows that are not blank, without the indentation that they share or blanks at their ends.
    pub fn drawn_rows(&self) -> impl Iterator<Item = Row<'a>> + Clone {
        let margin = self.shape.columns.start;
        self.rows().filter(|row| !row.drawn.is_empty()).map(move |mut row| {
            row.cells.truncate(row.drawn.end);
            row.cells.drain(..margin);
            let drawn = row.drawn.start - margin..row.cells.len();
            Row { skipped: row.skipped + margin, drawn, ..row }
        })
    }

    /// Something for each symbol, at the index of its id. Other indices have what a `blank` has.
    pub fn by_id<T: Clone>(&self, blank: T, of: &dyn Fn(&Symbol) -> T) -> Vec<T> {
        let last = self.symbols.iter().fold(' ', |last, symbol| last.max(symbol.id));
        let mut values = vec![blank; last as usize + 1];
        self.symbols.iter().for_each(|symbol| values[symbol.id as usize] = of(symbol));
        values
    }

    /// Whether a caller's list names a symbol. Commas part its items, as in `37,38`. Without one,
    /// each of its characters is an item, unless the table has longer symbols.
    pub fn is_named(&self, symbol: &Symbol, list: &str) -> bool {
        let spellings = self.spellings.borrow();
        let is_whole = spellings.longer.iter().any(|text| text == list)
            || whole_number(list).is_some_and(|it| it < 0 || !spellings.longer.is_empty())
            || list.len() > 1 && list.contains(',') && self.page.spacing != Spacing::Packed;
        match is_whole {
            true => list.split(',').any(|item| token(item) == symbol.text),
            false => list.contains(symbol.id),
        }
    }

    fn fault_at_first(&self, id: char, cause: &str) -> Fault {
        let find =
            |row: Row<'_>| Some(row.fault(row.cells.iter().position(|&it| it == id)?, cause));
        self.drawn_rows().find_map(find).unwrap_or_else(|| self.page.first.fault(0, cause))
    }

    /// Checks that each symbol has a meaning.
    ///
    /// # Errors
    ///
    /// At one that is not what is `expected`. In the first row, it may be part of a title.
    pub fn require_known(
        &self,
        expected: &str,
        is_known: &dyn Fn(&Symbol) -> bool,
    ) -> Result<(), Fault> {
        // Digits may have lost their meaning, as an index or as ends, only through the real slip.
        let unknown = self.symbols.iter().filter(|symbol| !is_known(symbol));
        let Some(symbol) = unknown.min_by_key(|it| it.id.is_ascii_digit()) else { return Ok(()) };
        let fault = self.fault_at_first(symbol.id, &format!("expected {expected}, found {symbol}"));
        let is_first = fault.line == self.page.first.number;
        Err(fault.or_say(if is_first { Remedy::Either } else { Remedy::Symbols }))
    }

    /// The fault of a blank among cells that all have a symbol of their own.
    pub fn stray_blank(&self) -> Fault {
        self.fault_at_first(' ', "this blank may be an empty cell, or a slip")
            .or_say(Remedy::Symbols)
    }

    /// Checks that each row of a matrix ends where the first does.
    ///
    /// # Errors
    ///
    /// If one does not.
    pub fn require_even_rows(&self) -> Result<(), Fault> {
        let cause =
            format!("this row of the matrix is not as long as line {}", self.page.first.number);
        self.shape.uneven_row.map_or(Ok(()), |line| Err(line.doubt(Remedy::SkippedLines, cause)))
    }
}

/// Whether a line only opens or closes a program's list.
fn is_bracket(line: &Line<'_>) -> bool {
    line.text.starts_with(['[', ']', '{', '}', '(', ')']) && is_bare(line.text)
}

/// The ids of the fields that are not just an ASCII character.
#[derive(Debug, Default)]
struct Spellings {
    /// The symbols of the [`STAND_INS`].
    longer: Vec<String>,
    /// Each field that has been met, in order of its text.
    known: Vec<(String, char)>,
}

impl Spellings {
    /// A tile set has some hundreds.
    fn is_full(&self) -> bool {
        self.known.len() == STAND_INS.end as usize - STAND_INS.start as usize
    }

    fn id(&mut self, field: &str) -> char {
        let at = match self.known.binary_search_by(|(known, _)| known.as_str().cmp(field)) {
            Ok(at) => return self.known[at].1,
            Err(_) if self.is_full() => return STAND_INS.end,
            Err(at) => at,
        };
        let token = token(field);
        let id = token.parse().ok().filter(|own| !STAND_INS.contains(own)).unwrap_or_else(|| {
            let index = self.longer.iter().take_while(|text| **text != token).count();
            self.longer.extend((index == self.longer.len()).then(|| token.into_owned()));
            { STAND_INS }.nth(index).unwrap_or(STAND_INS.end)
        });
        self.known.insert(at, (field.to_owned(), id));
        id
    }

    fn text(&self, id: char) -> String {
        let index = (id as usize).wrapping_sub(STAND_INS.start as usize);
        self.longer.get(index).cloned().unwrap_or_else(|| id.into())
    }
}
