//! apgcodes: the names that Catagolue gives to still lifes, oscillators and spaceships.
//!
//! A code is a prefix and a picture. The picture cuts the cells into strips of five rows, joined by
//! `z`, and gives each column of a strip one digit. Of all phases and orientations, the shortest
//! picture is the name.

use super::Pattern;
use super::turn::Turn;
use crate::error::{Error, Result, excerpt};
use crate::kernel::Table;
use crate::life::Topology;
use crate::universe::{Engine, Options, Universe};

/// A live cell of a small object, as `(x, y)`.
pub(crate) type Cell = (i32, i32);

const DIGITS: &[u8; 36] = b"0123456789abcdefghijklmnopqrstuvwxyz";
const STRIP: usize = 5;
/// `y` and a digit stand for this many empty columns, plus the digit.
const LONG_GAP: usize = 4;
const MAX_PICTURE_LENGTH: usize = 1280;
const MAX_PADDED_AREA: u128 = 40_000;
/// A code of a longer period is taken at its word. Cells that outgrow the memory are not its object.
const MAX_CHECKED_PERIOD: u64 = 1 << 16;
const CHECKING_BYTES: u64 = 2 << 20;

/// Whether a phase of this size may give an object its name.
pub(crate) fn is_small_enough(width: u64, height: u64) -> bool {
    (u128::from(width) + 2).saturating_mul(u128::from(height) + 2) <= MAX_PADDED_AREA
}

/// The nine cells around the origin, each with its bit of a table index.
pub(crate) fn around() -> impl Iterator<Item = (Cell, usize)> {
    (0..9).map(|at| ((at % 3 - 1, at / 3 - 1), 256 >> at))
}

/// Names objects under one rule. It tries only the orientations that the rule cannot tell apart.
pub(crate) struct Namer {
    turns: Vec<Turn>,
}

impl Namer {
    pub(crate) fn new(table: &Table) -> Self {
        Self { turns: Turn::all_keeping(table) }
    }

    /// Replaces `best` if some orientation of this phase has a better picture.
    pub(crate) fn consider(&self, phase: &[Cell], best: &mut Option<String>) {
        let ((left, top), (width, height)) = frame(phase.iter().copied());
        if !is_small_enough(width as u64, height as u64) || phase.len() > STRIP * MAX_PICTURE_LENGTH
        {
            return;
        }
        for turn in &self.turns {
            let longest = best.as_ref().map_or(MAX_PICTURE_LENGTH, String::len);
            let cells = phase.iter().map(|&(x, y)| turn.of((x - left, y - top)));
            // A turn of the square takes the frame to the frame, which spares a look at each cell.
            let corners = [(0, 0), (width as i32 - 1, height as i32 - 1)].map(|it| turn.of(it));
            let is_of_square = Turn::OF_SQUARE.contains(turn) && width > 0;
            let frame =
                if is_of_square { frame(corners.into_iter()) } else { frame(cells.clone()) };
            let Some(picture) = picture(cells, frame, longest) else { continue };
            if picture.len() < longest || best.as_ref().is_none_or(|best| picture < *best) {
                *best = Some(picture);
            }
        }
    }
}

/// The code of an object, from the best picture of its phases if any was small enough.
pub(crate) fn code(period: u64, moves: bool, population: u128, picture: Option<String>) -> String {
    let class = match (period, moves) {
        (_, true) => format!("q{period}"),
        (1, _) => format!("s{population}"),
        _ => format!("p{period}"),
    };
    picture.map_or_else(|| format!("ov_{class}"), |picture| format!("x{class}_{picture}"))
}

/// The top left, and the width and height, of some cells.
pub(crate) fn frame(mut cells: impl Iterator<Item = Cell>) -> (Cell, (usize, usize)) {
    let Some(first) = cells.next() else { return Default::default() };
    let (low, high) = cells.fold((first, first), |(low, high), (x, y)| {
        ((low.0.min(x), low.1.min(y)), (high.0.max(x), high.1.max(y)))
    });
    (low, (high.0.abs_diff(low.0) as usize + 1, high.1.abs_diff(low.1) as usize + 1))
}

/// `None` if it is longer than `longest`.
fn picture(
    cells: impl Iterator<Item = Cell>,
    ((left, top), (width, height)): (Cell, (usize, usize)),
    longest: usize,
) -> Option<String> {
    if width == 0 {
        return Some("0".to_owned());
    }
    let mut columns = vec![0_u8; width * height.div_ceil(STRIP)];
    for (x, y) in cells.map(|(x, y)| ((x - left) as usize, (y - top) as usize)) {
        columns[y / STRIP * width + x] |= 1 << (y % STRIP);
    }
    let mut text = Vec::with_capacity(longest);
    for strip in columns.chunks(width) {
        let mut end = 0;
        // Most of a large object's strip is empty, and is passed over eight columns at a time.
        let eights = strip.chunks(8).zip((0..).step_by(8)).filter(|(eight, _)| **eight != [0; 8]);
        let columns = eights.flat_map(|(eight, first)| eight.iter().zip(first..));
        for (&column, x) in columns.filter(|&(&column, _)| column != 0) {
            let mut gap: usize = x - std::mem::replace(&mut end, x + 1);
            while gap >= LONG_GAP {
                let digit = (gap - LONG_GAP).min(DIGITS.len() - 1);
                text.extend([b'y', DIGITS[digit]]);
                gap -= LONG_GAP + digit;
            }
            // Whether there is a gap cannot be predicted, so its symbol is written and taken back.
            text.push(b" 0wx"[gap]);
            text.truncate(text.len() - usize::from(gap == 0));
            text.push(DIGITS[usize::from(column)]);
        }
        if text.len() > longest {
            return None;
        }
        text.push(b'z');
    }
    text.pop();
    String::from_utf8(text).ok()
}

/// Whether this is meant as an apgcode, though it may be a faulty one or name no cells.
pub(crate) fn looks_like_code(text: &str) -> bool {
    let text = text.trim().as_bytes();
    let start: Vec<u8> = text.iter().take(5).map(u8::to_ascii_lowercase).collect();
    let has_prefix = matches!(
        start[..],
        [b'x', b's' | b'p' | b'q', b'0'..=b'9', ..]
            | [b'y', b'l', b'0'..=b'9', ..]
            | [b'o', b'v', b'_', b's' | b'p' | b'q', b'0'..=b'9']
            | [b'z', b'z', b'_', ..]
    );
    has_prefix && text.contains(&b'_') && !text.iter().any(u8::is_ascii_whitespace)
        || text == b"PATHOLOGICAL"
}

/// The cells of a code, with the top left at the origin.
pub(crate) fn cells_of(code: &str) -> Result<Vec<Cell>, String> {
    /// Far more than any code has. It keeps the coordinates within 32 bits.
    const MAX_LENGTH: usize = 1 << 24;
    if !looks_like_code(code) {
        return Err("it must begin with xs, xp or xq, a number and _".to_owned());
    }
    let code = code.trim().to_ascii_lowercase();
    let Some((prefix, picture)) = code.split_once('_').filter(|_| code.starts_with('x')) else {
        return Err("it names a class of objects, and does not hold their cells".to_owned());
    };
    let number: usize = prefix[2..].parse().map_err(|_| "a number must come before the _")?;
    if picture.is_empty() || picture.len() > MAX_LENGTH {
        return Err(format!("it must have from 1 to {MAX_LENGTH} characters after the _"));
    }
    let (mut cells, mut x, mut top) = (Vec::new(), 0, 0);
    let mut digits = picture.chars().map(|symbol| match symbol.to_digit(36) {
        Some(digit) => Ok((symbol, digit as i32)),
        None if symbol == '_' => Err("it has more than two states".to_owned()),
        None => Err(format!("{symbol:?} is not a letter or a digit")),
    });
    while let Some((symbol, digit)) = digits.next().transpose()? {
        match symbol {
            'w' => x += 2,
            'x' => x += 3,
            'y' => x += LONG_GAP as i32 + digits.next().ok_or("it is cut short after a y")??.1,
            'z' => (x, top) = (0, top + STRIP as i32),
            _ => {
                let rows = (0..STRIP as i32).filter(|row| digit >> row & 1 == 1);
                cells.extend(rows.map(|row| (x, top + row)));
                x += 1;
            }
        }
    }
    if prefix.starts_with("xs") && cells.len() != number {
        return Err(format!("it claims {number} cells, and holds {}", cells.len()));
    }
    Ok(cells)
}

impl Pattern {
    /// The object that an apgcode such as `xq4_153` describes, with its top left at (0, 0).
    ///
    /// The rule follows a slash, as in Catagolue's `xq26_1rmc/b34kz5e7cs23-a4ityz5k`. Without one
    /// the pattern has Conway's, until [`with_rule`](Self::with_rule) gives it another; see
    /// [`check_apgcode`](Self::check_apgcode). [`Pattern::apgcode`] goes the other way.
    ///
    /// # Errors
    ///
    /// [`Error::Unsupported`] for a malformed code, for one of more than two states, and for those
    /// that hold no cells (`ov_`, `yl` and `zz_`); [`Error::Rule`].
    pub fn from_apgcode(code: &str) -> Result<Self> {
        let (code, rule) = code.split_once('/').unwrap_or((code, "B3/S23"));
        let cells = cells_of(code).map_err(|cause| {
            Error::Unsupported(format!(
                "cannot read the apgcode {:?}: {cause}",
                excerpt(code.trim())
            ))
        })?;
        let (_, (width, height)) = frame(cells.iter().copied().chain([(0, 0)]));
        let pattern = Self::from_cells(cells.into_iter().map(|(x, y)| (x.into(), y.into())))?;
        let pattern = pattern.with_frame((width as u64, height as u64))?;
        let code = code.trim().to_ascii_lowercase();
        Self { apgcode: Some(code.into()), ..pattern }.with_rule(rule.parse::<crate::RuleSpec>()?)
    }

    /// Checks that a pattern which was read from an apgcode is, under its present rule, the still
    /// life, oscillator or spaceship that the code says. Any other pattern passes.
    ///
    /// ```
    /// use automata_core::Pattern;
    ///
    /// assert!(Pattern::named("xq26_1rmc")?.check_apgcode().is_err());
    /// Pattern::named("xq26_1rmc/b34kz5e7cs23-a4ityz5k")?.check_apgcode()?;
    /// # Ok::<(), automata_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::WrongRule`]; or as [`Universe::new`].
    pub fn check_apgcode(&self) -> Result<()> {
        let Some(code) = self.apgcode.as_deref().filter(|_| self.population() > 0) else {
            return Ok(());
        };
        let number = code[2..].split('_').next().and_then(|number| number.parse().ok());
        let period = match (&code[..2], number) {
            ("xs", _) => 1,
            (_, Some(period @ ..=MAX_CHECKED_PERIOD)) => period,
            _ => return Ok(()),
        };
        let alone = self.clone().with_rule(self.rule.clone().with_topology(Topology::UNBOUNDED))?;
        match alone.first_return(period) {
            Ok(Some(found)) if found == (period, code.starts_with("xq")) => Ok(()),
            Ok(_) | Err(Error::MemoryCap) => Err(Error::WrongRule {
                apgcode: excerpt(code),
                rule: excerpt(&self.rule.to_string()),
            }),
            Err(other) => Err(other),
        }
    }

    /// The least divisor of `period` after which the cells are back, and whether they have moved.
    fn first_return(&self, period: u64) -> Result<Option<(u64, bool)>> {
        let options = Options::new().with_engine(Engine::Tiled).with_memory_limit(CHECKING_BYTES);
        let (mut universe, mut now) = (Universe::with_options(self, options)?, 0);
        // Under B0, equal cells on a dark and on a lit background are not the same.
        let step = if self.rule.stepper()?.flashes() && period > 1 { 2 } else { 1 };
        for time in
            (step..=period).step_by(step as usize).filter(|&time| period.is_multiple_of(time))
        {
            universe.advance((time - std::mem::replace(&mut now, time)).into())?;
            let Some((old, new)) = self.bounds().zip(universe.bounds()) else { break };
            let (dx, dy) = (new.left - old.left, new.top - old.top);
            if universe.to_pattern()? == self.translated(dx, dy)? {
                return Ok(Some((time, (dx, dy) != (0, 0))));
            }
        }
        Ok(None)
    }
}
