//! Mirek Wójtowicz's MCell format, `.mcl`, which is read as Golly reads it and never written.

use gridlab_support::Line;

use super::after;
use super::rules::{Rules, state_under};
use crate::error::{Error, Result, excerpt};
use crate::life::{RuleSpec, Topology, plane_count};
use crate::pattern::tree::Builder;
use crate::pattern::{Notes, Pattern};

/// Two of MCell's rule tables that Golly knows by other names.
const LIFE: &str = "1,0,0,0,0,0,1,0,0,0,0,0,0,0,0,1,1";
const HISTORY: &str = "1,0,1,0,0,0,1,0,0,0,0,0,0,2,2,1,1,2,2,2,2,2,0,2,2,2,1,2,2,2,2,2";
/// The games whose `#RULE` is a notation or a name that means the same here.
const GAMES: [&str; 5] = ["Life", "Generations", "Larger than Life", "Special rules", "User DLL"];
/// States from 1 are `A` to `X`, then the same letters after `a`, after `b`, and so on.
const LETTERS: u64 = 24;

pub(super) fn read<'a>(
    lines: impl Iterator<Item = Line<'a>>,
    rules: &Rules<'_>,
    notes: &mut Notes,
) -> Result<Pattern> {
    let (mut rule, mut game, mut board, mut wraps) = (None, "Life", None, false);
    let (mut rows, mut is_for_golly) = (Vec::new(), false);
    for line in lines.filter(|line| !line.text.is_empty()) {
        let (tag, value) = line.text.split_once(char::is_whitespace).unwrap_or((line.text, ""));
        match (tag.to_uppercase().as_str(), value.trim_start()) {
            ("#L", cells) => rows.push((line, cells)),
            ("#GOLLY", text) if rule.is_none() => (rule, is_for_golly) = (Some(text), true),
            ("#RULE", text) if !text.is_empty() => drop(rule.get_or_insert(text)),
            ("#GAME", name) if !name.is_empty() => game = name,
            ("#BOARD", size) => {
                let sides = size
                    .split_once(['x', 'X'])
                    .and_then(|(w, h)| w.parse().ok().zip(h.parse().ok()));
                board = Some(
                    sides.ok_or_else(|| line.fault_at(size, "expected a size, as in 200x100"))?,
                );
            }
            ("#WRAP", flag) => wraps = flag != "0",
            ("#D", _) => notes.add_labelled(after(line.text, "#D").unwrap_or_default())?,
            // The others are about MCell's window.
            _ if tag.starts_with('#') => {}
            _ => {
                return Err(line.fault(0, "expected a line that starts with #, such as #L").into());
            }
        }
    }
    let has_marks = rule.is_some_and(|text| text.starts_with(&format!("{HISTORY},")));
    let is_known = is_for_golly || GAMES.iter().any(|known| known.eq_ignore_ascii_case(game));
    let mut rule = match rule {
        // A game of one rule, such as WireWorld, has only its name.
        None => rules.parse(game),
        Some(LIFE) => rules.parse("Life"),
        Some(text) if text == HISTORY || has_marks => rules.parse("LifeHistory"),
        Some(text) if is_known || text.eq_ignore_ascii_case(game) => rules.parse(text),
        Some(text) => rules.instead_of(Error::Rule {
            rule: excerpt(text),
            cause: format!("it is in the notation of MCell's game {:?}", excerpt(game)),
        }),
    }?;
    if let Some((width, height)) = board {
        let topology =
            if wraps { Topology::torus(width, height) } else { Topology::plane(width, height) };
        rule = rule.with_topology(topology?);
    }

    let mut body =
        Body { cells: Builder::limited(plane_count(rule.states())), x: 0, y: 0, count: 0, page: 0 };
    rows.into_iter().try_for_each(|(line, cells)| body.read(line, cells, &rule, has_marks))?;
    let mut tree = body.cells.finish()?;
    if let Some(bounds) = tree.bounds().filter(|_| rule.topology() != Topology::UNBOUNDED) {
        let grid = rule.topology();
        let shift = |side: Option<usize>, used: u64| {
            side.map_or(0, |side| (side as i128 + 1 - i128::from(used)) / 2 - side as i128 / 2)
        };
        tree = tree.translated(
            shift(grid.width(), bounds.width()),
            shift(grid.height(), bounds.height()),
        )?;
    }
    Ok(Pattern::new(tree, rule, 0, Notes::default()))
}

struct Body {
    cells: Builder,
    x: i64,
    y: i64,
    /// The digits so far of the next run's length, and the prefix of its letter.
    count: u64,
    page: u64,
}

impl Body {
    fn read(
        &mut self,
        line: Line<'_>,
        cells: &str,
        rule: &RuleSpec,
        has_marks: bool,
    ) -> Result<()> {
        for (at, symbol) in (line.text.len() - cells.len()..).zip(cells.bytes()) {
            let length = self.count.max(1);
            let state = match symbol {
                b' ' | b'\t' => continue,
                b'0'..=b'9' => {
                    let count = self
                        .count
                        .checked_mul(10)
                        .and_then(|count| count.checked_add((symbol - b'0').into()));
                    self.count = count.ok_or(Error::Overflow)?;
                    continue;
                }
                b'a'..=b'j' => {
                    self.page = u64::from(symbol - b'a') + 1;
                    continue;
                }
                b'$' => {
                    (self.x, self.count) = (0, 0);
                    self.y = self.y.checked_add_unsigned(length).ok_or(Error::Overflow)?;
                    continue;
                }
                b'.' => 0,
                b'A'..=b'X' => self.page * LETTERS + u64::from(symbol - b'@'),
                _ => return Err(line.unexpected(at, "a count, a cell or $").into()),
            };
            let state = match state {
                8 if has_marks => 4,
                3 | 5 if has_marks => 8 - state,
                state => state,
            };
            // MCell colours live cells by their age, with states that the rule does not have.
            match state_under(rule, state).unwrap_or(1) {
                0 => {}
                state => self.cells.set_run(self.x, self.y, length, state)?,
            }
            self.x = self.x.checked_add_unsigned(length).ok_or(Error::Overflow)?;
            (self.count, self.page) = (0, 0);
        }
        Ok(())
    }
}
