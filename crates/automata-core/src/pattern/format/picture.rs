//! A pattern that is drawn: plaintext in `.` and `O`, a picture in two other symbols, or a matrix.

use gridlab_support::rows::{BLANK, Page, Spacing, Symbol, Table};
use gridlab_support::{Fault, Line, Remedy};

use crate::error::{Error, Result};
use crate::pattern::Bounds;
use crate::pattern::tree::{Builder, Tree};

const PLAINTEXT_LIVE: &str = "Oo*";
/// Of two symbols, one from this list is the dead one. `0` is live beside any of the others.
const USUAL_DEAD: &str = ".-_·□░○⬜0";
const USUAL_LIVE: &str = "Oo*#Xx1@+█■●⬛";

/// The symbols that the caller has named. Either list may be empty.
#[derive(Clone, Debug, Default)]
pub(super) struct Named {
    pub(super) live: String,
    pub(super) dead: String,
}

impl Named {
    pub(super) fn is_empty(&self) -> bool {
        self.live.is_empty() && self.dead.is_empty()
    }
}

pub(super) fn is_usual(symbol: char) -> bool {
    USUAL_DEAD.contains(symbol) || USUAL_LIVE.contains(symbol)
}

fn is_among(symbol: &Symbol, list: &str) -> bool {
    symbol.as_char().is_some_and(|own| list.contains(own))
}

/// Which symbols are live cells, and which are dead.
struct Reading<'a> {
    live: Vec<&'a Symbol>,
    dead: Vec<&'a Symbol>,
    is_plaintext: bool,
}

impl<'a> Reading<'a> {
    /// The one reading that the caller or custom allows.
    fn of(table: &'a Table<'_>, named: &Named) -> Result<Self, Fault> {
        let all = |is_wanted: &dyn Fn(&Symbol) -> bool| -> Vec<_> {
            table.symbols.iter().filter(|it| is_wanted(it)).collect()
        };
        let reading = |live, dead| Ok(Self { live, dead, is_plaintext: false });
        let refuse = |cause: String| Err(table.page.first.fault(0, cause).or_say(Remedy::Symbols));
        if !named.is_empty() {
            let or_the_rest = |own: &str, other: &str| match own {
                "" => all(&|symbol| !table.is_named(symbol, other)),
                _ => all(&|symbol| table.is_named(symbol, own)),
            };
            return reading(
                or_the_rest(&named.live, &named.dead),
                or_the_rest(&named.dead, &named.live),
            );
        }
        let (live, dead) = (all(&|it| is_among(it, PLAINTEXT_LIVE)), all(&|it| it.text == "."));
        let has_blanks = table.has_inner_blanks || table.has_leading_blanks;
        let is_dead_beside = |symbol: &Symbol, other: &Symbol| match (&*symbol.text, &*other.text) {
            ("b", "o") => true,
            (_, "0") => is_among(symbol, USUAL_DEAD),
            _ => is_among(symbol, USUAL_DEAD) && !is_among(other, USUAL_DEAD),
        };
        match &table.symbols[..] {
            symbols
                if !live.is_empty() && (!dead.is_empty() || symbols.len() == 1 && !has_blanks) =>
            {
                Ok(Self { live, dead, is_plaintext: true })
            }
            [only] if (only.text != "0" || !has_blanks) && is_among(only, USUAL_DEAD) => {
                reading(vec![], vec![only])
            }
            [only] if matches!(table.page.spacing, Spacing::Spaced(_)) => refuse(format!(
                "the blank columns between each {only} and the next may be dead cells, or only spacing"
            )),
            [only] if has_blanks || is_among(only, USUAL_LIVE) => reading(vec![only], vec![]),
            [only] => refuse(format!("{only} may be a live cell or a dead one")),
            [one, other, ..] if is_dead_beside(one, other) => reading(vec![other], vec![one]),
            [one, other, ..] if is_dead_beside(other, one) => reading(vec![one], vec![other]),
            [one, other, ..] => refuse(format!("the live cells may be {one} or {other}")),
            [] => reading(vec![], vec![]),
        }
    }

    /// For each id, whether it is a live cell.
    fn states(&self, table: &Table<'_>) -> Result<Vec<bool>, Fault> {
        let list = |symbols: &[&Symbol]| match symbols {
            [] => "a space".to_owned(),
            _ => symbols.iter().take(3).map(ToString::to_string).collect::<Vec<_>>().join(" or "),
        };
        let expected =
            || format!("a dead cell ({}) or a live one ({})", list(&self.dead), list(&self.live));
        let mut states = vec![false; table.ids()];
        // Digits may have lost their meaning, as an index or a heading, only through the real slip.
        let (digits, others): (Vec<_>, _) =
            table.symbols.iter().partition(|it| is_among(it, "23456789"));
        for symbol in [others, digits].concat() {
            let is_in = |list: &[&Symbol]| list.iter().any(|other| other.id == symbol.id);
            states[usize::from(symbol.id)] = !is_in(&self.dead);
            if !is_in(&self.dead) && !is_in(&self.live) {
                return Err(table.unexpected(symbol, &expected()));
            }
        }
        Ok(states)
    }
}

/// The cells, and the size of the picture.
pub(super) fn read(page: &Page<'_>, named: &Named) -> Result<(Tree, (u64, u64))> {
    let table = Table::of(page)?;
    let reading = Reading::of(&table, named)?;
    let states = reading.states(&table)?;
    let has_blank_dead = reading.dead.is_empty()
        || named.dead.contains(' ')
        || named.dead.is_empty() && !named.is_empty() && table.has_inner_blanks;
    // Where dead cells show, blanks between touching cells are none, and those before them indent.
    let has_no_blank_cells = page.spacing == Spacing::Packed && !has_blank_dead;
    let is_matrix = named.is_empty()
        && page.spacing != Spacing::Packed
        && reading.dead.iter().any(|it| it.is_number());
    if table.has_inner_blanks && has_no_blank_cells
        || is_matrix && (table.has_inner_blanks || table.has_leading_blanks)
    {
        return Err(table.stray_blank().into());
    } else if is_matrix {
        table.require_even_rows()?;
    }
    let stops_short = has_blank_dead || table.uneven_row.is_some() && !table.has_leading_blanks;
    let may_omit_rows = stops_short || reading.is_plaintext;
    let blank_lines_are_rows = match table.is_double_spaced {
        true => may_omit_rows && !named.is_empty(),
        false => may_omit_rows || !named.is_empty(),
    };

    let mut cells = Builder::limited(1);
    let (mut width, mut height, mut blank_lines, mut ends_in_dead) = (0, 0, 0, false);
    let mut first_gap = None;
    table.scan::<Error>(&mut |line, row| {
        let Some(start) = row.iter().position(|&id| id != BLANK) else {
            blank_lines += usize::from(height > 0);
            return Ok(());
        };
        let end = row.iter().rposition(|&id| id != BLANK).map_or(0, |last| last + 1);
        first_gap = first_gap.or((blank_lines > 0).then_some(line));
        height += std::mem::take(&mut blank_lines) * usize::from(blank_lines_are_rows);
        let row = &row[if has_no_blank_cells { start } else { table.columns.start }..end];
        let mut x = 0;
        for run in row.chunk_by(u16::eq) {
            if states[usize::from(run[0])] {
                cells.set_run(x as i64, height as i64, run.len() as u64, 1)?;
            }
            x += run.len();
        }
        ends_in_dead |= !states[usize::from(row[x - 1])];
        (width, height) = (width.max(x), height + 1);
        Ok(())
    })?;

    let rest = page.numbers_besides(width, height);
    match first_gap.filter(|_| !blank_lines_are_rows && rest.is_none()) {
        Some(line) if !table.is_double_spaced => {
            let cause = "the blank line above may be a row of dead cells, or part two patterns";
            return Err(line.fault(0, cause).or_say(Remedy::Symbols).into());
        }
        Some(line) if !ends_in_dead => {
            let cause = "the blank line above each row may be a row of dead cells, or only spacing";
            return Err(line.fault(0, cause).or_say(Remedy::Symbols).into());
        }
        _ => {}
    }
    if !page.numbers.is_empty() && rest.is_none() && !is_on_board(page, width, height, stops_short)
    {
        return Err(page.unexplained_numbers(width, height).into());
    }
    let (tree, size) = (cells.finish()?, (width as u64, height as u64));
    if named.is_empty() && !reading.is_plaintext && is_walled(&tree, size)? {
        let cause = "this may be a maze, with a wall around it, or a pattern";
        return Err(page.first.fault(0, cause).or_say(Remedy::Symbols).into());
    }
    Ok((tree, size))
}

/// Whether the numbers above a picture are the size of a larger board. If its rows are whole and
/// have the board's width, it is more likely that rows are missing.
fn is_on_board(page: &Page<'_>, width: usize, height: usize, stops_short: bool) -> bool {
    let sides: Vec<_> = page.numbers.iter().take(2).map(|&(side, _)| side).collect();
    let may_be_row = |line: &Line<'_>| line.text.bytes().all(|digit| b"01".contains(&digit));
    sides.iter().max() >= Some(&(width.max(height) as i64))
        && sides.iter().min() >= Some(&(width.min(height) as i64))
        && (stops_short || !sides.contains(&(width as i64)))
        && page.numbers.iter().all(|(_, it)| it.number < page.first.number && !may_be_row(it))
}

/// Whether the border is all live, but for a way in and a way out, and has something dead inside.
fn is_walled(tree: &Tree, (width, height): (u64, u64)) -> Result<bool> {
    if width.min(height) < 3 || width.max(height) < 5 {
        return Ok(false);
    }
    let inside = tree.cropped(Bounds::between((1, 1), (width as i64 - 2, height as i64 - 2)))?;
    Ok(tree.population() - inside.population() + 2 >= u128::from(2 * (width + height) - 4)
        && inside.population() < u128::from((width - 2) * (height - 2)))
}
