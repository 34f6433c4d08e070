//! What the symbols of a tile file may stand for.

use gridlab_support::rows::{BLANK, Symbol, Table};
use gridlab_support::{Fault, Remedy};

use super::ReadError;
use super::ends::{self, BOTH, FIRST, GOAL, START};
use super::glyphs::{is_floor, is_solid};
use super::legend::Legend;
use crate::{Mask, Position};

/// Other programs' walls. Of two, the earlier is the likelier.
const OTHER_WALLS: &str = "1XxW%@■▓▒⬛*+";
const OTHER_FLOORS: &str = "0-_Oo□⬜";

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Wall,
    Floor,
    /// With the capital letter that it stands for.
    Mark(char),
    /// The first or the second of the symbols that may be the walls.
    Undecided(bool),
    /// A digit that stands alone, and must turn out to be at one of the ends.
    End,
}

pub(super) struct Alphabet<'a> {
    /// By id.
    pub(super) roles: Vec<Role>,
    /// The symbols that may be the walls, if nothing names them. The likelier is first.
    pub(super) undecided: Vec<&'a Symbol>,
    /// Whether spaces are all that shows the floor, so that those at the edge may be floor too.
    pub(super) has_blank_floor: bool,
}

/// Its place among the symbols that are often walls, or after them.
pub(super) fn wall_rank(symbol: &Symbol) -> Option<usize> {
    OTHER_WALLS.find(symbol.as_char()?)
}

pub(super) fn is_other_floor(symbol: &Symbol) -> bool {
    symbol.as_char().is_some_and(|own| OTHER_FLOORS.contains(own))
}

/// The role that the caller or gridlab's own alphabet gives a symbol.
fn known_role(table: &Table, legend: &Legend, symbol: &Symbol) -> Option<Role> {
    let named = [
        (&legend.start, Role::Mark(FIRST)),
        (&legend.goals, Role::Mark(GOAL)),
        (&legend.walls, Role::Wall),
        (&legend.floor, Role::Floor),
    ];
    let named = named.into_iter().find(|(list, _)| table.is_named(symbol, list));
    named.map(|(_, role)| role).or_else(|| match symbol.as_char()? {
        '*' => None,
        own if is_floor(own) => Some(Role::Floor),
        own if is_solid(own) && legend.walls.is_empty() => Some(Role::Wall),
        own => legend.usual_mark(own).map(Role::Mark),
    })
}

/// The symbols of a table, commonest first, with their roles so far.
struct Roles<'a>(Vec<(&'a Symbol, Option<Role>)>);

impl<'a> Roles<'a> {
    fn with(&self, role: impl Into<Option<Role>>) -> Vec<&'a Symbol> {
        let role = role.into();
        self.0.iter().filter(|entry| entry.1 == role).map(|entry| entry.0).collect()
    }

    fn set(&mut self, symbols: impl IntoIterator<Item = &'a Symbol>, role: Role) {
        for symbol in symbols {
            self.0.iter_mut().filter(|it| it.0.id == symbol.id).for_each(|it| it.1 = Some(role));
        }
    }

    fn unknown(&self, text: &str) -> Option<&'a Symbol> {
        self.with(None).into_iter().find(|symbol| symbol.text == text)
    }

    fn marks(&self) -> impl Iterator<Item = (u16, char)> {
        self.0.iter().filter_map(|entry| match entry.1 {
            Some(Role::Mark(letter)) => Some((entry.0.id, letter)),
            _ => None,
        })
    }

    /// In a matrix of two symbols, digits such as 2 and 3 that stand once each are the ends.
    fn find_digit_ends(&mut self) {
        let mut digits = self.with(None);
        digits.retain(|it| it.count == 1 && matches!(it.as_char(), Some('2'..='9')));
        digits.sort_by_key(|symbol| symbol.id);
        match (&digits[..], self.0.len() - digits.len(), self.marks().count()) {
            (&[start, goal], 1 | 2, 0) => {
                self.set([start], Role::Mark(START));
                self.set([goal], Role::Mark(GOAL));
            }
            (&[end], 2, 0) => self.set([end], Role::End),
            _ => {}
        }
    }
}

impl<'a> Alphabet<'a> {
    pub(super) fn of(table: &'a Table, legend: &Legend) -> Result<Self, ReadError> {
        let known = table.symbols.iter().map(|symbol| (symbol, known_role(table, legend, symbol)));
        let mut roles = Roles(known.collect());
        if legend.start.is_empty() && legend.goals.is_empty() {
            roles.find_digit_ends();
        }
        let has_walls = !legend.walls.is_empty() || !roles.with(Role::Wall).is_empty();
        let has_plain_floor = roles.with(Role::Floor).iter().any(|symbol| symbol.text != "•");
        let has_floor = has_plain_floor || table.has_inner_blanks || table.has_leading_blanks;

        let unknown = roles.with(None);
        if !has_walls
            && has_floor
            && !has_plain_floor
            && matches!(unknown[..], [one, other] if one.is_number() && other.is_number())
        {
            return Err(table.stray_blank().into());
        }

        // A star is a step of a route, unless it may be the only goal or the only wall.
        let star = roles.unknown("*");
        if star.is_some_and(|it| it.count == 1 && has_walls)
            && roles.marks().all(|(_, it)| ends::is_start(it))
        {
            let cause = "the one '*' may be a goal, or floor";
            return Err(table.page.first.fault(0, cause).or_say(Remedy::Symbols).into());
        }
        for step in [star, roles.unknown("+")].into_iter().flatten() {
            if has_walls && step.text == "*" || is_route(step, &roles, table)? {
                roles.set([step], Role::Floor);
            }
        }

        let (mut undecided, mut plain) = (roles.with(None), Vec::new());
        let numbers = undecided.iter().copied().filter(|symbol| symbol.is_number());
        match (has_walls, legend.walls.is_empty(), legend.floor.trim().is_empty()) {
            // Of a tile set's many numbers, the caller names one kind and the rest are the other.
            (true, false, true) if numbers.clone().next().is_some() => plain.extend(numbers),
            (false, _, false) => {
                let walls: Vec<_> = undecided.iter().copied().take(1).chain(numbers).collect();
                roles.set(walls, Role::Wall);
            }
            (true, ..) if !has_floor => {
                let walls = roles.with(Role::Wall);
                let shade = walls.iter().copied().find(|it| it.text == "░" && walls.len() > 1);
                let is_floor = |it: &&Symbol| {
                    is_other_floor(it)
                        || it.count > 1 && (wall_rank(it).is_none() || !legend.walls.is_empty())
                };
                plain.extend(undecided.first().copied().filter(is_floor).or(shade));
            }
            _ => {}
        }
        roles.set(plain.iter().copied(), Role::Floor);
        undecided.truncate(match has_walls || !legend.floor.trim().is_empty() {
            true => 0,
            false => 2 - usize::from(has_floor),
        });
        undecided.sort_by_key(|it| (wall_rank(it).unwrap_or(usize::MAX), is_other_floor(it)));
        for (&symbol, is_second) in undecided.iter().zip([false, true]) {
            roles.set([symbol], Role::Undecided(is_second));
        }

        // Digits may have lost their meaning only through the real slip.
        if let Some(symbol) =
            roles.with(None).into_iter().min_by_key(|it| matches!(it.as_char(), Some('0'..='9')))
        {
            let known = [roles.with(Role::Wall), undecided, roles.with(Role::Floor)].concat();
            let known: String = known.iter().take(3).map(|symbol| format!("{symbol}, ")).collect();
            return Err(table.unexpected(symbol, &format!("a tile ({known}S, G or E)")).into());
        }
        if undecided.len() == 2 && undecided.iter().all(|it| it.is_number())
            || roles.with(Role::Floor).iter().any(|it| it.is_number())
        {
            table.require_even_rows()?;
        }
        let mut by_id = vec![Role::Floor; table.ids()];
        for &(symbol, role) in &roles.0 {
            by_id[usize::from(symbol.id)] = role.unwrap_or(Role::Floor);
        }
        let shows_floor = has_plain_floor || !plain.is_empty() || undecided.len() == 2;
        Ok(Self {
            roles: by_id,
            undecided,
            has_blank_floor: !shows_floor || legend.floor.contains(' '),
        })
    }
}

/// Whether all of these symbols lead, one after another, from the start to a goal.
fn is_route(step: &Symbol, roles: &Roles, table: &Table) -> Result<bool, ReadError> {
    let marks: Vec<_> = roles.marks().collect();
    if marks.is_empty() {
        return Ok(false);
    }
    let mut steps = !Mask::new(table.columns.end, table.height)?;
    let (mut goals, mut start, mut y) = (steps.clone(), None, 0);
    table.scan::<Fault>(&mut |_, row| {
        for (at, &id) in (0..).map(|x| Position::new(x, y)).zip(row) {
            match marks.iter().find(|mark| mark.0 == id) {
                Some(&(_, letter)) if ends::is_start(letter) => start = Some(at),
                Some(&(_, letter)) => {
                    start = start.or((letter == BOTH).then_some(at));
                    goals.set_open(at, true);
                }
                None if id == step.id => steps.set_open(at, true),
                None => {}
            }
        }
        y += usize::from(row.iter().any(|&id| id != BLANK));
        Ok(())
    })?;
    let Some(mut at) = start else { return Ok(false) };
    let beside = |at: Position, mask: &Mask| {
        // Straight moves come first, so that a corner is not cut.
        let moves = [(0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1)];
        let cells = moves.map(|(dx, dy)| {
            Position::new(at.x.wrapping_add_signed(dx), at.y.wrapping_add_signed(dy))
        });
        let ways = cells[..4].iter().filter(|&&cell| mask.is_open(cell)).count();
        cells.into_iter().find(|&cell| mask.is_open(cell)).map(|cell| (cell, ways))
    };
    while let Some((next, ..=1)) = beside(at, &steps) {
        steps.set_open(next, false);
        at = next;
    }
    Ok(steps.open_count() == 0 && beside(at, &goals).is_some())
}
