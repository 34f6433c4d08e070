//! Run-length encoding, with Golly's extensions for states, position and generation.

use std::io::Write;

use gridlab_support::{Line, is_blank};

use super::after;
use super::detect::is_runs;
use super::rle_header::{Header, is_header};
use super::rules::{Rules, carry, state_under};
use super::runs::for_each_run;
use super::{Format, Out};
use crate::error::{Error, Result};
use crate::life::{RuleSpec, Topology, plane_count};
use crate::pattern::tree::Builder;
use crate::pattern::{Notes, Pattern};

const LINE_WIDTH: usize = 70;
/// States from 1 are `A` to `X`, then the same letters after `p`, after `q`, and so on.
const LETTERS: u8 = 24;

pub(super) fn read<'a>(
    mut lines: impl Iterator<Item = Line<'a>> + Clone,
    rules: &Rules<'_>,
    notes: &mut Notes,
) -> Result<Pattern> {
    let mut header = Header::default();
    let mut first_cells = None;
    let mut last_line = Line::default();
    for line in lines.by_ref().filter(|line| !line.text.is_empty()) {
        if let Some(fields) = after(line.text, "#CXRLE") {
            header.read_extension(line, fields)?;
        } else if header.read_rule_tag(line, rules)? {
            continue;
        } else if line.text.starts_with('#') {
            notes.add_tagged(line.text)?;
        } else if !header.is_present && is_header(line.text) {
            let cells = header.read_size_and_rule(line, rules)?;
            last_line = line;
            if !cells.is_empty() {
                first_cells = Some(Line { text: cells, ..line });
                break;
            }
        } else if !header.is_present && line.text.starts_with('!') {
            notes.add_labelled(&line.text[1..])?;
        } else {
            first_cells = Some(line);
            break;
        }
    }

    // Golly takes a `#r` from among the cells too.
    let is_open = |line: &Line<'_>| line.text.starts_with('#') || !line.text.contains('!');
    if !header.has_rule && first_cells.as_ref().is_some_and(is_open) {
        lines
            .clone()
            .take_while(is_open)
            .try_for_each(|line| header.read_rule_tag(line, rules).map(drop))?;
    }

    let mut body = Body::new(&header);
    for line in first_cells.into_iter().chain(lines).filter(|line| !line.text.is_empty()) {
        if line.text.starts_with("@RULE") && header.rule.is_table() {
            break;
        } else if line.text.starts_with('#') {
            notes.add_tagged(line.text)?;
        } else if body.has_ended {
            notes.add_comment(line.text)?;
        } else {
            last_line = line;
            match body.read(line)?.trim_start() {
                "" => {}
                rest if is_header(rest) || is_runs(rest) => {
                    let cause = "a second pattern begins here; put each on lines of its own";
                    return Err(line.fault_at(rest, cause).into());
                }
                rest => notes.add_comment(rest)?,
            }
        }
    }
    if body.count > 0 || (first_cells.is_none() && header.size != Some((0, 0))) {
        return Err(last_line
            .fault(last_line.text.len(), "the file is cut short: cells should follow")
            .into());
    }
    // People leave out the `!`, and headers can be wrong; both at once is a file that lost its end.
    let rows = body.y.abs_diff(header.position.unwrap_or_default().1).saturating_add(1);
    if let Some((_, height)) = header.size.filter(|&(_, height)| !body.has_ended && rows < height) {
        return Err(last_line
            .fault(
                last_line.text.len(),
                format!("the file is cut short: it ends in row {rows} of {height}, without a !"),
            )
            .into());
    }

    let tree = body.cells.finish()?;
    let extent = || tree.bounds().map(|bounds| (bounds.right as u64 + 1, bounds.bottom as u64 + 1));
    let frame = if header.position.is_some() { None } else { header.size.or_else(extent) };
    let pattern = Pattern::new(tree, header.rule, header.generation, Notes::default());
    frame.into_iter().try_fold(pattern, Pattern::with_frame)
}

struct Body<'a> {
    rule: &'a RuleSpec,
    cells: Builder,
    left: i64,
    x: i64,
    y: i64,
    /// The digits so far of the next run's length.
    count: u64,
    /// Whether `.` or `A` has been seen, so that `B` and `O` are states and not capitals.
    has_states: bool,
    has_ended: bool,
}

impl<'a> Body<'a> {
    fn new(header: &'a Header) -> Self {
        let (x, y) = header.position.unwrap_or_default();
        let states = header.rule.states();
        let has_states = states > 2;
        Self {
            rule: &header.rule,
            cells: Builder::limited(plane_count(states)),
            left: x,
            x,
            y,
            count: 0,
            has_states,
            has_ended: false,
        }
    }

    /// Reads a line of runs, and returns what follows a `!`.
    fn read<'line>(&mut self, line: Line<'line>) -> Result<&'line str> {
        let bytes = line.text.as_bytes();
        let mut next = 0;
        while let Some(&byte) = bytes.get(next) {
            let at = next;
            next += 1;
            let state = match byte {
                b'0'..=b'9' => {
                    let count = self
                        .count
                        .checked_mul(10)
                        .and_then(|count| count.checked_add((byte - b'0').into()));
                    self.count = count.ok_or_else(|| {
                        line.fault(at, "this run is longer than the plane is wide")
                    })?;
                    continue;
                }
                b'b' => 0,
                b'o' => 1,
                b'$' => {
                    let rows = self.take_count();
                    (self.x, self.y) =
                        (self.left, self.y.checked_add_unsigned(rows).ok_or(Error::Overflow)?);
                    continue;
                }
                b'!' => {
                    (self.has_ended, self.count) = (true, 0);
                    return Ok(&line.text[next..]);
                }
                _ => match self.read_rare(line, at, &mut next)? {
                    Some(state) => state,
                    None => continue,
                },
            };
            let length = self.take_count();
            if state != 0 {
                self.cells.set_run(self.x, self.y, length, state)?;
            }
            self.x = self.x.checked_add_unsigned(length).ok_or(Error::Overflow)?;
        }
        Ok("")
    }

    fn take_count(&mut self) -> u64 {
        std::mem::take(&mut self.count).max(1)
    }

    /// The state of a symbol other than `b` and `o`, or `None` for white space.
    fn read_rare(&mut self, line: Line<'_>, at: usize, next: &mut usize) -> Result<Option<u8>> {
        let state = match line.text.as_bytes()[at..] {
            [b'B', ..] if !self.has_states => 0,
            [b'O' | b'X' | b'Y', ..] if !self.has_states => 1,
            [symbol @ (b'.' | b'A'), ..] => {
                self.has_states = true;
                u64::from(symbol == b'A')
            }
            [letter @ b'B'..=b'X', ..] => u64::from(letter - b'@'),
            [page @ b'p'..=b'y', letter @ b'A'..=b'X', ..] => {
                *next += 1;
                u64::from(page - b'o') * u64::from(LETTERS) + u64::from(letter - b'@')
            }
            [b'p'..=b'z', ..] if self.rule.states() == 2 => 1,
            _ => {
                let blank = line.text[at..].chars().next().filter(|&symbol| is_blank(symbol));
                *next = at
                    + blank
                        .ok_or_else(|| line.unexpected(at, "a count, a cell, $ or !"))?
                        .len_utf8();
                return Ok(None);
            }
        };
        Ok(Some(state_under(self.rule, state).map_err(|cause| line.fault(at, cause))?))
    }
}

pub(super) fn write(pattern: &Pattern, out: &mut Out<'_>) -> Result<()> {
    super::runs::check_listable(&pattern.tree, Format::Rle)?;
    let (left, top, width, height) = pattern
        .bounds()
        .map_or((0, 0, 0, 0), |bounds| (bounds.left, bounds.top, bounds.width(), bounds.height()));
    // Golly looks for this on the first line only.
    if (left, top, pattern.generation, pattern.rule.topology()) != (0, 0, 0, Topology::UNBOUNDED) {
        let generation = if pattern.generation == 0 {
            String::new()
        } else {
            format!(" Gen={}", pattern.generation)
        };
        writeln!(out, "#CXRLE Pos={left},{top}{generation}")?;
    }
    pattern.notes.wrapped()?.write(["#N", "#O", "#C"], out)?;
    writeln!(out, "x = {width}, y = {height}, rule = {}", pattern.rule)?;

    let has_states = pattern.rule.states() > 2;
    let mut items = Items { out, column: 0 };
    let (mut x, mut y) = (left, top);
    for_each_run(&pattern.tree, Format::Rle, |run| {
        if run.y != y {
            items.put(run.y.abs_diff(y), b"$")?;
            (x, y) = (left, run.y);
        }
        items.put(run.x.abs_diff(x), if has_states { b"." } else { b"b" })?;
        x = run.x + run.length as i64;
        let (page, letter) = ((run.state - 1) / LETTERS, b'A' + (run.state - 1) % LETTERS);
        let symbol = [b'o' + page, letter];
        items.put(run.length, if has_states { &symbol[usize::from(page == 0)..] } else { b"o" })
    })?;
    items.put(1, b"!")?;
    writeln!(out)?;
    Ok(carry(&pattern.rule, "", out)?)
}

/// Writes runs, and wraps lines between them.
struct Items<'a, 'sink> {
    out: &'a mut Out<'sink>,
    column: usize,
}

impl Items<'_, '_> {
    #[inline]
    fn put(&mut self, count: u64, symbol: &[u8]) -> Result<()> {
        let digits = match count {
            0 => return Ok(()),
            1 => 0,
            _ => count.ilog10() as usize + 1,
        };
        if self.column + digits + symbol.len() > LINE_WIDTH {
            self.out.write_all(b"\n")?;
            self.column = 0;
        }
        self.column += digits + symbol.len();
        match digits {
            0 => {}
            1 => self.out.write_all(&[b'0' + count as u8])?,
            _ => write!(self.out, "{count}")?,
        }
        Ok(self.out.write_all(symbol)?)
    }
}
