//! The cells of a page's rows.

use gridlab_support::{Spacing, is_bare, tally};

use super::alphabet::Alphabet;
use super::page::Page;
use super::reader::Context;
use super::text::Line;
use crate::error::Result;
use crate::pattern::Notes;
use crate::pattern::tree::{Builder, Tree};

pub(super) struct Picture<'a> {
    page: &'a Page<'a>,
    /// The characters of indentation that all rows have.
    margin: usize,
    spacing: Spacing,
    pub(super) alphabet: Alphabet,
    /// Whether some rows stop short, so that a blank line is one of them.
    is_ragged: bool,
}

impl<'a> Picture<'a> {
    pub(super) fn new(page: &'a Page<'a>, context: &Context<'_>) -> Result<Self> {
        let rows = || page.rows().filter(|line| !line.text.is_empty());
        let margin = rows().map(|line| line.margin()).min().unwrap_or(0);
        let texts = || rows().map(|line| line.past(margin));
        let spacing = match Spacing::of(texts()) {
            Spacing::Spaced if context.named.dead.contains(' ') => Spacing::Packed,
            found => found,
        };
        let symbols = tally(texts().flat_map(|text| spacing.cells(text).map(|(_, symbol)| symbol)));
        let has_gaps = symbols.len() == 1
            && texts().any(|text| spacing.cells(text).any(|(_, symbol)| symbol == ' '));
        let mut picture =
            Self { page, margin, spacing, alphabet: Alphabet::default(), is_ragged: false };
        picture.alphabet = Alphabet::of(&symbols, has_gaps, context.named)
            .map_err(|cause| picture.first_row().error(0, cause))?;

        let width = |line: Line<'a>| picture.cells(line).count();
        let mut rows = rows().filter(|line| !is_bare(line.text));
        let first = rows.next().map_or(0, width);
        let uneven = rows.find(|&line| width(line) != first);
        if let Some(line) =
            uneven.filter(|_| picture.alphabet.has_zeros() && context.named.is_empty())
        {
            let cause = format!(
                "this row of the matrix has {} cells, and the first has {first}; --skip-lines \
                 passes over a heading, and --live 1 takes short rows",
                width(line)
            );
            return Err(line.error(0, cause));
        }
        Ok(Self { is_ragged: uneven.is_some(), ..picture })
    }

    pub(super) fn first_row(&self) -> Line<'a> {
        self.page.rows().find(|line| !line.text.is_empty()).unwrap_or_default()
    }

    /// Each with its column in the file, from 0.
    fn cells(&self, line: Line<'a>) -> impl Iterator<Item = (usize, char)> + use<'a> {
        // Where dead cells show, the blanks before a row are not among them.
        let is_indented = self.spacing == Spacing::Packed && !self.alphabet.has_blank_dead();
        let margin = if is_indented { line.margin() } else { self.margin };
        self.spacing.cells(line.past(margin)).map(move |(at, symbol)| (margin + at, symbol))
    }

    fn is_blank(&self, line: Line<'_>) -> bool {
        line.text.is_empty() || self.spacing != Spacing::Packed && is_bare(line.text)
    }

    /// The cells, and the size of the picture.
    pub(super) fn draw(&self, notes: &mut Notes) -> Result<(Tree, (u64, u64))> {
        let alphabet = &self.alphabet;
        let blanks_are_rows =
            self.is_ragged || alphabet.has_blank_dead() || alphabet.is_plaintext();
        let mut cells = Builder::limited(1);
        let (mut width, mut height, mut rows) = (0, 0, 0);
        let (mut blank_rows, mut gaps, mut first_gap) = (0, 0, None);
        for line in self.page.rows() {
            if self.is_blank(line) {
                // Only those between two rows are rows themselves.
                blank_rows += i64::from(height > 0);
                continue;
            }
            if blank_rows > 0 {
                (gaps, first_gap) = (gaps + 1, first_gap.or(Some(line.number - 1)));
            }
            height += std::mem::take(&mut blank_rows) * i64::from(blanks_are_rows);
            width = width.max(self.draw_row(line, height, &mut cells)?);
            (height, rows) = (height + 1, rows + 1);
        }

        let is_double_spaced = rows > 2 && gaps == rows - 1;
        match first_gap {
            Some(_) if blanks_are_rows && is_double_spaced => {
                notes.warn(
                    "a blank line follows every row, and each is read as a row of dead cells",
                );
            }
            Some(line) if !blanks_are_rows && !is_double_spaced => {
                notes.warn(format!(
                    "line {line} is blank, and the rows around it are read as adjacent"
                ));
            }
            _ => {}
        }
        if alphabet.is_guessed {
            notes.warn(format!("each symbol is read as {}; --live chooses", alphabet.describe()));
        } else if self.spacing == Spacing::Spaced && alphabet.has_blank_dead() {
            notes.warn(
                "every other column is blank, and is left out; --dead ' ' keeps them as cells",
            );
        }
        Ok((cells.finish()?, (width as u64, height as u64)))
    }

    /// Returns the row's width.
    fn draw_row(&self, line: Line<'a>, y: i64, cells: &mut Builder) -> Result<i64> {
        let takes_blanks = self.spacing != Spacing::Packed || self.alphabet.has_blank_dead();
        let (mut x, mut run) = (0, 0);
        for (column, symbol) in self.cells(line) {
            let is_live =
                self.alphabet.is_live(symbol).or((takes_blanks && symbol == ' ').then_some(false));
            match is_live {
                Some(true) => run += 1,
                Some(false) if run == 0 => {}
                Some(false) => cells.set_run(x - run, y, std::mem::take(&mut run) as u64, 1)?,
                None => {
                    let advice = "--live and --dead name other symbols";
                    let cause = format!(
                        "expected {}, found {symbol:?}; {advice}",
                        self.alphabet.describe()
                    );
                    return Err(line.error_in_column(column, cause));
                }
            }
            x += 1;
        }
        if run > 0 {
            cells.set_run(x - run, y, run as u64, 1)?;
        }
        Ok(x)
    }
}
