//! Which symbols of a tile file are walls, which are floor, and which are marks.

use gridlab_support::tally;

use super::ReadError;
use super::ends::{BOTH, FIRST, START};
use super::glyphs::is_solid;
use super::legend::Legend;
use super::tiles::Table;
use crate::{Mask, Position};

/// Walls in other programs' mazes. In a file without marks, they must also make up its border.
const OTHER_WALLS: &str = "*Xx%@W+■▓▒";
/// Floor, if nothing else is.
const OTHER_FLOORS: &str = "-_0+□";

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Wall,
    Floor,
    /// With the capital letter that it stands for.
    Mark(char),
}

/// The symbols of one file, commonest first, with their counts and their roles so far.
pub(super) struct Alphabet(Vec<(char, usize, Option<Role>)>);

impl Alphabet {
    pub(super) fn of(table: &Table, legend: &Legend) -> Result<Self, ReadError> {
        let role = |symbol| match legend.mark(symbol) {
            Some(mark) => Some(Role::Mark(mark)),
            None if legend.walls.contains(symbol) => Some(Role::Wall),
            None if legend.is_floor(symbol) => Some(Role::Floor),
            None => (legend.walls.is_empty() && is_solid(symbol)).then_some(Role::Wall),
        };
        let symbols = tally(table.symbols().map(|(_, symbol)| symbol)).into_iter();
        let mut alphabet =
            Self(symbols.map(|(symbol, count)| (symbol, count, role(symbol))).collect());
        let refuse = |cause: String| table.page.first.error(0, cause);

        // A star is a step of a route only where it can be one.
        let has_free_stars = alphabet.count('*') > 0 && legend.symbols().all(|named| named != '*');
        if alphabet.with(Role::Wall).next().is_none() {
            if has_free_stars && !alphabet.is_route('*', table)? {
                alphabet.set('*', None);
            }
            alphabet.find_walls(table, legend).map_err(refuse)?;
        } else if has_free_stars && alphabet.count('*') == 1 && !alphabet.has_goal() {
            return Err(refuse(
                "the one * may be a goal (--goal-mark) or floor (--floor)".to_owned(),
            ));
        }
        alphabet.find_floor(table, legend);
        if alphabet.count('+') > 0
            && alphabet.role('+').is_none()
            && alphabet.is_route('+', table)?
        {
            alphabet.set('+', Some(Role::Floor));
        }
        // Stars that are neither the walls nor a route are at least no obstacle.
        if has_free_stars
            && alphabet.role('*').is_none()
            && alphabet.with(Role::Wall).next().is_some()
        {
            alphabet.set('*', Some(Role::Floor));
        }
        Ok(alphabet)
    }

    #[inline]
    pub(super) fn role(&self, symbol: char) -> Option<Role> {
        match symbol {
            ' ' => Some(Role::Floor),
            _ => self.0.iter().find(|entry| entry.0 == symbol)?.2,
        }
    }

    /// Whether its floor is a digit, so that no row has a reason to stop short.
    pub(super) fn is_matrix(&self) -> bool {
        self.with(Role::Floor).any(|symbol| symbol.is_ascii_digit())
    }

    /// For a message.
    pub(super) fn describe(&self) -> String {
        let (wall, floor) = (self.with(Role::Wall).next(), self.with(Role::Floor).next());
        format!(
            "a wall ({}), floor ({} or a space), S, G or E",
            wall.unwrap_or('#'),
            floor.unwrap_or('.')
        )
    }

    fn count(&self, symbol: char) -> usize {
        self.0.iter().find(|entry| entry.0 == symbol).map_or(0, |entry| entry.1)
    }

    fn set(&mut self, symbol: char, role: Option<Role>) {
        self.0.iter_mut().filter(|entry| entry.0 == symbol).for_each(|entry| entry.2 = role);
    }

    fn with(&self, role: impl Into<Option<Role>>) -> impl Iterator<Item = char> {
        let role = role.into();
        self.0.iter().filter(move |entry| entry.2 == role).map(|entry| entry.0)
    }

    fn has_goal(&self) -> bool {
        self.0.iter().any(
            |entry| matches!(entry.2, Some(Role::Mark(mark)) if mark != START && mark != FIRST),
        )
    }

    /// For a file that has none of the usual walls. The error is why there is no telling.
    fn find_walls(&mut self, table: &Table, legend: &Legend) -> Result<(), String> {
        let unknown: Vec<char> = self.with(None).take(3).collect();
        let Some(&commonest) = unknown.first().filter(|_| legend.walls.is_empty()) else {
            return Ok(());
        };
        let has_marks = self.0.iter().any(|entry| matches!(entry.2, Some(Role::Mark(_))));
        let wall = if !legend.floor.is_empty() {
            commonest
        } else if unknown.contains(&'0') && unknown.contains(&'1') {
            // Without a border, the ends are two corners or marks, and they are on the floor.
            let ends = [Position::new(0, 0), Position::new(table.width - 1, table.page.height - 1)];
            let has_free_ends =
                table.symbols().all(|(at, symbol)| symbol != '1' || !ends.contains(&at));
            if border_share('1', table) < 0.75
                && (!has_free_ends || border_share('0', table) >= 0.85)
            {
                return Err("the walls may be 1 or 0; --walls says which".to_owned());
            }
            '1'
        } else {
            let is_large =
                table.width.min(table.page.height) >= 3 && table.width.max(table.page.height) >= 5;
            let on_border =
                unknown.iter().find(|&&symbol| is_large && border_share(symbol, table) >= 0.6);
            let is_usual =
                has_marks && OTHER_WALLS.contains(commonest) && self.count(commonest) > 1;
            match on_border {
                Some(&symbol) if !"-_".contains(symbol) => symbol,
                _ if is_usual => commonest,
                _ if OTHER_FLOORS.contains(commonest) && unknown.len() > 1 => {
                    return Err(format!(
                        "the walls may be {:?} or {commonest:?}; --walls says which",
                        unknown[1]
                    ));
                }
                _ => {
                    return Err(format!(
                        "no wall goes around this, so {commonest:?} may be a wall (--walls), floor \
                         (--floor), or a cell of something that is no maze"
                    ));
                }
            }
        };
        self.set(wall, Some(Role::Wall));
        Ok(())
    }

    /// For a file that has none of the usual floor.
    fn find_floor(&mut self, table: &Table, legend: &Legend) {
        let shaded = (legend.walls.is_empty() && self.with(Role::Wall).count() > 1).then_some('░');
        let Some(symbol) = self.with(None).next().or(shaded.filter(|&it| self.count(it) > 0))
        else {
            return;
        };
        let has_floor = self.with(Role::Floor).any(|floor| !"*•".contains(floor))
            || table.symbols().any(|(_, symbol)| symbol == ' ');
        let is_plain = OTHER_FLOORS.contains(symbol) || symbol == '░' || !legend.walls.is_empty();
        let fills_inside = || {
            5 * self.count(symbol) >= table.width * table.page.height
                && border_share(symbol, table) < 0.5
        };
        if !has_floor && (is_plain || fills_inside()) {
            self.set(symbol, Some(Role::Floor));
        }
    }

    /// Whether all of these symbols lead, one after another, from the start to a goal.
    fn is_route(&self, step: char, table: &Table) -> Result<bool, ReadError> {
        let (mut steps, mut goals) = (
            !Mask::new(table.width, table.page.height)?,
            !Mask::new(table.width, table.page.height)?,
        );
        let mut start = None;
        for (at, symbol) in table.symbols() {
            match self.role(symbol) {
                _ if symbol == step => steps.set_open(at, true),
                Some(Role::Mark(START | FIRST)) => start = Some(at),
                Some(Role::Mark(mark)) => {
                    start = start.or((mark == BOTH).then_some(at));
                    goals.set_open(at, true);
                }
                _ => {}
            }
        }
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
}

/// How much of the border is this symbol, from 0 to 1.
fn border_share(wanted: char, table: &Table) -> f64 {
    let (width, height) = (table.width, table.page.height);
    let is_border =
        |at: Position| at.x == 0 || at.y == 0 || at.x + 1 == width || at.y + 1 == height;
    let count = table.symbols().filter(|&(at, symbol)| symbol == wanted && is_border(at)).count();
    count as f64 / (width * height - width.saturating_sub(2) * height.saturating_sub(2)) as f64
}
