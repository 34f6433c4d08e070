//! A pattern that is drawn: plaintext in `.` and `O`, a picture in two other symbols, or a matrix.

use gridlab_support::rows::{Page, Row, Spacing, Symbol, Table};
use gridlab_support::{Fault, Line, Remedy};

use crate::error::Result;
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

/// The dead symbols of the one reading that the caller or custom allows, and whether it is plaintext.
fn dead_symbols<'a>(table: &'a Table<'_>, named: &Named) -> Result<(Vec<&'a Symbol>, bool), Fault> {
    let all = |is_wanted: &dyn Fn(&Symbol) -> bool| -> Vec<_> {
        table.symbols.iter().filter(|it| is_wanted(it)).collect()
    };
    let or_the_rest = |own: &str, other: &str| match own {
        "" => all(&|symbol| !table.is_named(symbol, other)),
        _ => all(&|symbol| table.is_named(symbol, own)),
    };
    let is_dead_beside = |symbol: &Symbol, other: &Symbol| match (symbol.id, other.id) {
        ('b', 'o') => true,
        (own, other) => USUAL_DEAD.contains(own) && (other == '0' || !USUAL_DEAD.contains(other)),
    };
    let refuse = |cause: String| Err(table.page.first.doubt(Remedy::Symbols, cause));
    let has_blanks = table.shape.has_inner_blanks || table.shape.has_leading_blanks;
    let (rings, dots) = (all(&|it| PLAINTEXT_LIVE.contains(it.id)), all(&|it| it.id == '.'));
    let is_alone = table.symbols.len() == 1 && !has_blanks;
    let is_plaintext = named.is_empty() && !rings.is_empty() && (!dots.is_empty() || is_alone);
    let (live, dead) = match &table.symbols[..] {
        _ if is_plaintext => (rings, dots),
        _ if !named.is_empty() => {
            (or_the_rest(&named.live, &named.dead), or_the_rest(&named.dead, &named.live))
        }
        [only] if (only.id != '0' || !has_blanks) && USUAL_DEAD.contains(only.id) => {
            (vec![], vec![only])
        }
        [only] if matches!(table.page.spacing, Spacing::Spaced(_)) => {
            return refuse(format!(
                "the blank columns between each {only} and the next may be dead cells, or only spacing"
            ));
        }
        [only] if has_blanks || USUAL_LIVE.contains(only.id) => (vec![only], vec![]),
        [one, other, ..] if is_dead_beside(one, other) => (vec![other], vec![one]),
        [one, other, ..] if is_dead_beside(other, one) => (vec![one], vec![other]),
        [one, other, ..] => return refuse(format!("the live cells may be {one} or {other}")),
        only => return refuse(format!("{} may be a live cell or a dead one", only[0])),
    };
    let [dead_ones, live_ones] = [&dead, &live].map(|symbols| match &symbols[..] {
        [] => "a space".to_owned(),
        _ => symbols.iter().take(3).map(ToString::to_string).collect::<Vec<_>>().join(" or "),
    });
    let is_known = |symbol: &Symbol| live.iter().chain(&dead).any(|it| it.id == symbol.id);
    table.require_known(
        &format!("a dead cell ({dead_ones}) or a live one ({live_ones})"),
        &is_known,
    )?;
    Ok((dead, is_plaintext))
}

/// The cells, and the size of the picture.
pub(super) fn read(page: &Page<'_>, named: &Named) -> Result<(Tree, (u64, u64))> {
    let table = Table::of(page)?;
    let (shape, (dead, is_plaintext)) = (&table.shape, dead_symbols(&table, named)?);
    let is_live = table.by_id(false, &|symbol| dead.iter().all(|it| it.id != symbol.id));
    let has_blank_dead = dead.is_empty()
        || named.dead.contains(' ')
        || named.dead.is_empty() && !named.is_empty() && shape.has_inner_blanks;
    // Where dead cells show, blanks between touching cells are none, and those before them indent.
    let has_no_blank_cells = page.spacing == Spacing::Packed && !has_blank_dead;
    let is_matrix =
        named.is_empty() && page.spacing != Spacing::Packed && dead.iter().any(|it| it.is_number());
    if shape.has_inner_blanks && (has_no_blank_cells || is_matrix)
        || shape.has_leading_blanks && is_matrix
    {
        return Err(table.stray_blank().into());
    } else if is_matrix {
        table.require_even_rows()?;
    }
    let stops_short = has_blank_dead || shape.uneven_row.is_some() && !shape.has_leading_blanks;
    let blank_lines_are_rows = match shape.is_double_spaced {
        true => (stops_short || is_plaintext) && !named.is_empty(),
        false => stops_short || is_plaintext || !named.is_empty(),
    };

    let mut live = Builder::limited(1);
    let (mut width, mut height, mut blank_lines, mut ends_in_dead, mut first_gap) =
        (0, 0, 0, false, None);
    for Row { line, cells, drawn, .. } in table.rows() {
        if drawn.is_empty() {
            blank_lines += usize::from(height > 0);
            continue;
        }
        first_gap = first_gap.or((blank_lines > 0).then_some(line));
        height += std::mem::take(&mut blank_lines) * usize::from(blank_lines_are_rows);
        let (left, mut x) = (if has_no_blank_cells { drawn.start } else { shape.columns.start }, 0);
        for run in cells[left..drawn.end].chunk_by(char::eq) {
            if is_live[run[0] as usize] {
                live.set_run(x as i64, height as i64, run.len() as u64, 1)?;
            }
            x += run.len();
        }
        ends_in_dead |= !is_live[cells[drawn.end - 1] as usize];
        (width, height) = (width.max(x), height + 1);
    }

    let (tree, size) = (live.finish()?, (width as u64, height as u64));
    let has_size = page.numbers_besides(width, height).is_some();
    let (line, doubt) = match first_gap.filter(|_| !blank_lines_are_rows && !has_size) {
        Some(line) if !shape.is_double_spaced => {
            (line, "the blank line above may be a row of dead cells, or part two patterns")
        }
        Some(line) if !ends_in_dead => {
            (line, "the blank line above each row may be a row of dead cells, or only spacing")
        }
        _ if named.is_empty() && !is_plaintext && is_walled(&tree, size)? => {
            (page.first, "this may be a maze, with a wall around it, or a pattern")
        }
        _ if is_on_board(page, width, height, stops_short) => return Ok((tree, size)),
        _ => return Ok(page.require_size(width, height).map(|()| (tree, size))?),
    };
    Err(line.doubt(Remedy::Symbols, doubt).into())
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
