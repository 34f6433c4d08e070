//! Mirek Wójtowicz's MCell format, `.mcl`, which is read as Golly reads it and never written.

use gridlab_support::Line;

use super::after;
use super::pen::Pen;
use super::rules::Rules;
use crate::error::{Error, Result, excerpt};
use crate::life::Topology;
use crate::pattern::{Notes, Pattern};

/// Two of MCell's rule tables that Golly knows by other names.
const LIFE: &str = "1,0,0,0,0,0,1,0,0,0,0,0,0,0,0,1,1";
const HISTORY: &str = "1,0,1,0,0,0,1,0,0,0,0,0,0,2,2,1,1,2,2,2,2,2,0,2,2,2,1,2,2,2,2,2";
/// The games whose `#RULE` is a notation or a name that means the same here.
const GAMES: [&str; 5] = ["Life", "Generations", "Larger than Life", "Special rules", "User DLL"];
/// States from 1 are `A` to `X`, then the same letters after `a`, after `b`, and so on.
const LETTERS: u16 = 24;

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
                let sides = size.split_once(['x', 'X']).map(|(w, h)| (w.parse(), h.parse()));
                let Some((Ok(width), Ok(height))) = sides else {
                    return Err(line.fault_at(size, "expected a size, as in 200x100").into());
                };
                board = Some((width, height));
            }
            ("#WRAP", flag) => wraps = flag != "0",
            ("#D", _) => notes.add_labelled(after(line.text, "#D").unwrap_or_default())?,
            // The others are about MCell's window.
            _ => line.require(
                tag.starts_with('#'),
                0,
                "expected a line that starts with #, such as #L",
            )?,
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

    let cell = |bytes: &[u8]| {
        let (state, length) = match *bytes {
            [b'.', ..] => (0, 1),
            [letter @ b'A'..=b'X', ..] => (u16::from(letter - b'@'), 1),
            [page @ b'a'..=b'j', letter @ b'A'..=b'X', ..] => {
                (u16::from(page - b'`') * LETTERS + u16::from(letter - b'@'), 2)
            }
            _ => return None,
        };
        let state = match state {
            8 if has_marks => 4,
            3 | 5 if has_marks => 8 - state,
            state => state,
        };
        // MCell colours live cells by their age, with states that the rule does not have.
        Some((if state < rule.states() { state as u8 } else { 1 }, length))
    };
    let mut pen = Pen::new(rule.states(), (0, 0));
    for (line, runs) in
        rows.iter().flat_map(|(line, it)| it.split_whitespace().map(move |it| (line, it)))
    {
        match pen.paint(line, runs, cell)? {
            "" => {}
            rest => return Err(line.unexpected(rest, "a count, a cell or $").into()),
        }
    }
    let mut tree = pen.cells.finish()?;
    if let Some(bounds) = tree.bounds().filter(|_| rule.topology() != Topology::UNBOUNDED) {
        let shift = |side: Option<usize>, used: u64| {
            side.map_or(0, |side| (side as i128 + 1 - i128::from(used)) / 2 - side as i128 / 2)
        };
        let (width, height) = (rule.topology().width(), rule.topology().height());
        tree = tree.translated(shift(width, bounds.width()), shift(height, bounds.height()))?;
    }
    Ok(Pattern::new(tree, rule, 0, Notes::default()))
}
