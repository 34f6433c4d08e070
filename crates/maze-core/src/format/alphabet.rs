//! What the symbols of a maze may stand for.

use gridlab_support::rows::{Spacing, Symbol, Table};
use gridlab_support::{Fault, Remedy};

use super::ReadError;
use super::ends::Mark;
use super::glyphs::{is_floor, is_solid};
use crate::{Mask, Position};

/// Other programs' walls. Of two, the earlier is the likelier.
pub(super) const OTHER_WALLS: &str = "1XxW%@■▓▒⬛*+";
pub(super) const OTHER_FLOORS: &str = "0-_Oo□⬜";

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Wall,
    Floor,
    Mark(Mark),
    /// The likelier of the symbols that may be the walls, and the other.
    First,
    Second,
}

/// The symbols that the caller has named. Any of the lists may be empty.
#[derive(Clone, Debug, Default)]
pub(super) struct Legend {
    pub(super) walls: String,
    pub(super) floor: String,
    pub(super) start: String,
    pub(super) goals: String,
}

impl Legend {
    /// The role that the caller or gridlab's own alphabet gives a symbol. A star may be a wall.
    pub(super) fn role(&self, table: &Table, symbol: &Symbol) -> Option<Role> {
        let is_named = |list| table.is_named(symbol, list);
        let own_list = |mark: &Mark| if mark.is_start() { &self.start } else { &self.goals };
        Some(match symbol.id {
            _ if is_named(&self.start) => Role::Mark(Mark::First),
            _ if is_named(&self.goals) => Role::Mark(Mark::Goal),
            _ if is_named(&self.walls) => Role::Wall,
            own if is_named(&self.floor) || is_floor(own) && own != '*' => Role::Floor,
            own if is_solid(own) && self.walls.is_empty() => Role::Wall,
            own => Role::Mark(mark_in(table, own).filter(|it| own_list(it).is_empty())?),
        })
    }

    /// A mark that the caller named and the maze lacks is a slip, and no reason to pick an end.
    pub(super) fn require_marks(&self, table: &Table) -> Result<(), Fault> {
        [&self.start, &self.goals].into_iter().try_for_each(|named| {
            let is_there =
                named.is_empty() || table.symbols.iter().any(|it| table.is_named(it, named));
            table.page.first.require(is_there, 0, format_args!("the maze has no mark {named:?}"))
        })
    }
}

/// The mark that a letter stands for. Only in a file that we may have written is a lone `B` both ends.
fn mark_in(table: &Table, letter: char) -> Option<Mark> {
    let has = |marks: &str| table.symbols.iter().any(|it| marks.contains(it.id));
    Some(match Mark::of(letter.to_ascii_uppercase())? {
        Mark::Both if has("SsAa") => Mark::Both,
        Mark::Both if has("EeFf") => Mark::Start,
        Mark::Both if table.page.spacing != Spacing::Packed && !has("Gg") => Mark::Goal,
        mark => mark,
    })
}

/// The roles of the symbols of a tile file.
pub(super) struct Alphabet<'a> {
    /// By id. After [`of`](Self::of), each symbol has one.
    pub(super) roles: Vec<Option<Role>>,
    /// The symbols that may be the walls, if nothing names them. The likelier is first.
    pub(super) undecided: Vec<&'a Symbol>,
    /// Whether spaces are all that shows the floor, so that those at the edge may be floor too.
    pub(super) has_blank_floor: bool,
    /// A digit that is the only mark. Its role is a goal, but it might be the start.
    pub(super) lone: Option<&'a Symbol>,
    table: &'a Table<'a>,
}

impl<'a> Alphabet<'a> {
    pub(super) fn of(table: &'a Table, legend: &Legend) -> Result<Self, ReadError> {
        let roles = table.by_id(Some(Role::Floor), &|symbol| legend.role(table, symbol));
        let mut this = Self { roles, undecided: vec![], has_blank_floor: false, lone: None, table };
        let has_walls = !legend.walls.is_empty() || !this.with(Some(Role::Wall)).is_empty();
        let has_plain_floor = this.with(Some(Role::Floor)).iter().any(|symbol| symbol.id != '•');
        let has_floor =
            has_plain_floor || table.shape.has_inner_blanks || table.shape.has_leading_blanks;
        this.find_digit_ends();
        let is_matrix =
            matches!(this.with(None)[..], [one, other] if one.is_number() && other.is_number());
        if is_matrix && !has_walls && has_floor && !has_plain_floor {
            return Err(table.stray_blank().into());
        }
        this.find_routes(has_walls)?;

        // The commonest of the others take the roles that are left. Of a tile set's many numbers,
        // the caller names one kind, and the rest are the other.
        let (mut others, mut floor) = (this.with(None), Vec::new());
        let numbers: Vec<_> = others.iter().copied().filter(|symbol| symbol.is_number()).collect();
        let (names_walls, names_floor) =
            (!legend.walls.is_empty(), !legend.floor.trim().is_empty());
        if names_walls && !names_floor && !numbers.is_empty() {
            floor = numbers;
        } else if names_floor && !has_walls {
            others.iter().take(1).chain(&numbers).for_each(|symbol| this.set(symbol, Role::Wall));
        } else if has_walls && !has_floor {
            let walls = this.with(Some(Role::Wall));
            let shade = walls.iter().find(|it| it.id == '░' && walls.len() > 1);
            let is_floor = |it: &&&Symbol| {
                OTHER_FLOORS.contains(it.id)
                    || it.count > 1 && (names_walls || !OTHER_WALLS.contains(it.id))
            };
            floor.extend(others.first().filter(is_floor).or(shade));
        } else if !has_walls {
            others.truncate(if has_floor { 1 } else { 2 });
            others.sort_by_key(|it| {
                (OTHER_WALLS.find(it.id).unwrap_or(usize::MAX), OTHER_FLOORS.contains(it.id))
            });
            others
                .iter()
                .zip([Role::First, Role::Second])
                .for_each(|(it, role)| this.set(it, role));
            this.undecided = others;
        }
        floor.iter().for_each(|symbol| this.set(symbol, Role::Floor));

        let known =
            [Role::Wall, Role::First, Role::Second, Role::Floor].map(|it| this.with(Some(it)));
        let listed: String = known.concat().iter().take(3).map(|it| format!("{it}, ")).collect();
        let is_known = |symbol: &Symbol| this.roles[symbol.id as usize].is_some();
        table.require_known(&format!("a tile ({listed}S, G or E)"), &is_known)?;
        if is_matrix && this.undecided.len() == 2 || known[3].iter().any(|floor| floor.is_number())
        {
            table.require_even_rows()?;
        }
        let shows_floor = has_plain_floor || !floor.is_empty() || this.undecided.len() == 2;
        Ok(Self { has_blank_floor: !shows_floor || legend.floor.contains(' '), ..this })
    }

    /// Commonest first.
    fn with(&self, role: Option<Role>) -> Vec<&'a Symbol> {
        self.table.symbols.iter().filter(|it| self.roles[it.id as usize] == role).collect()
    }

    fn set(&mut self, symbol: &Symbol, role: Role) {
        self.roles[symbol.id as usize] = Some(role);
    }

    fn marks(&self) -> impl Iterator<Item = Mark> {
        let roles = self.table.symbols.iter().map(|symbol| self.roles[symbol.id as usize]);
        roles.filter_map(|role| if let Some(Role::Mark(mark)) = role { Some(mark) } else { None })
    }

    /// In a matrix of two symbols and no marks, digits such as 2 and 3 that stand once are the ends.
    fn find_digit_ends(&mut self) {
        let mut digits = self.with(None);
        digits.retain(|it| it.count == 1 && ('2'..='9').contains(&it.id));
        let marks: &[Mark] = match (digits.len(), self.table.symbols.len(), self.marks().count()) {
            (2, 3 | 4, 0) => &[Mark::Start, Mark::Goal],
            (1, 3, 0) => &[Mark::Goal],
            _ => return,
        };
        digits.iter().zip(marks).for_each(|(digit, &mark)| self.set(digit, Role::Mark(mark)));
        self.lone = digits.pop().filter(|_| digits.is_empty());
    }

    /// Stars among walls are steps of a route. So are stars or pluses that lead to a goal.
    fn find_routes(&mut self, has_walls: bool) -> Result<(), ReadError> {
        for step in self.with(None).into_iter().filter(|it| "*+".contains(it.id)) {
            let is_usual = has_walls && step.id == '*';
            if is_usual && step.count == 1 && self.marks().all(Mark::is_start) {
                let cause = "the one '*' may be a goal, or floor";
                return Err(self.table.page.first.doubt(Remedy::Symbols, cause).into());
            } else if is_usual || self.marks().count() > 0 && self.is_route(step.id)? {
                self.set(step, Role::Floor);
            }
        }
        Ok(())
    }

    /// Whether all of these symbols lead, one after another, from the start to a goal.
    fn is_route(&self, step: char) -> Result<bool, ReadError> {
        let mut steps = !Mask::new(self.table.shape.columns.len(), self.table.shape.height)?;
        let (mut goals, mut start) = (steps.clone(), None);
        for (y, row) in self.table.drawn_rows().enumerate() {
            for (at, id) in (0..).map(|x| Position::new(x, y)).zip(row.cells) {
                match self.roles[id as usize] {
                    Some(Role::Mark(mark)) if mark.is_start() => start = Some(at),
                    Some(Role::Mark(_)) => goals.set_open(at, true),
                    _ => steps.set_open(at, id == step),
                }
            }
        }
        let Some(mut at) = start else { return Ok(false) };
        let beside = |at: Position, mask: &Mask| {
            // Straight moves come first, so that a corner is not cut.
            let moves = [(0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1)];
            let cells =
                moves.map(|(dx, dy)| (at.x.wrapping_add_signed(dx), at.y.wrapping_add_signed(dy)));
            let ways = cells[..4].iter().filter(|&&cell| mask.is_open(cell)).count();
            cells.into_iter().find(|&cell| mask.is_open(cell)).map(|cell| (cell.into(), ways))
        };
        while let Some((next, ..=1)) = beside(at, &steps) {
            steps.set_open(next, false);
            at = next;
        }
        Ok(steps.open_count() == 0 && beside(at, &goals).is_some())
    }
}
