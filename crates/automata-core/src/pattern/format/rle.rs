//! Run-length encoding, with Golly's extensions for states, position and generation.

use std::io::Write;

use gridlab_support::{Line, is_blank};

use super::after;
use super::detect::is_runs;
use super::pen::Pen;
use super::rle_header::{Header, is_header};
use super::rules::{Rules, carry, no_such_state};
use super::runs::for_each_run;
use super::{Format, Out};
use crate::error::Result;
use crate::life::Topology;
use crate::pattern::{Notes, Pattern};

const LINE_WIDTH: usize = 70;
/// States from 1 are `A` to `X`, then the same letters after `p`, after `q`, and so on.
const LETTERS: u8 = 24;

pub(super) fn read<'a>(
    mut lines: impl Iterator<Item = Line<'a>> + Clone,
    rules: &Rules<'_>,
    notes: &mut Notes,
) -> Result<Pattern> {
    let (mut header, mut first_cells, mut last) = (Header::default(), None, Line::default());
    while first_cells.is_none()
        && let Some(line) = lines.find(|line| !line.text.is_empty())
    {
        if let Some(fields) = after(line.text, "#CXRLE") {
            header.read_extension(line, fields)?;
        } else if header.read_rule_tag(line, rules)? {
            continue;
        } else if line.text.starts_with('#') {
            notes.add_tagged(line.text)?;
        } else if !header.is_present && is_header(line.text) {
            let text = header.read_size_and_rule(line, rules)?;
            (last, first_cells) = (line, (!text.is_empty()).then_some(Line { text, ..line }));
        } else if !header.is_present && line.text.starts_with('!') {
            notes.add_labelled(&line.text[1..])?;
        } else {
            first_cells = Some(line);
        }
    }

    // Golly takes a `#r` from among the cells too.
    let is_open = |line: &Line<'_>| line.text.starts_with('#') || !line.text.contains('!');
    if header.rule.is_none() && first_cells.as_ref().is_some_and(is_open) {
        let mut open = lines.clone().take_while(is_open);
        open.try_for_each(|line| header.read_rule_tag(line, rules).map(drop))?;
    }

    let (rule, corner) = (header.rule.unwrap_or_default(), header.position.unwrap_or_default());
    let (mut pen, states) = (Pen::new(rule.states(), corner), rule.states());
    let (mut has_states, mut has_ended) = (states > 2, false);
    for line in first_cells.into_iter().chain(lines).filter(|line| !line.text.is_empty()) {
        let mut rest = line.text;
        if rest.starts_with("@RULE") && rule.is_table() {
            break;
        } else if rest.starts_with('#') {
            notes.add_tagged(rest)?;
            continue;
        }
        while !has_ended && !rest.is_empty() {
            let mut cell = |bytes: &[u8]| cell_in(bytes, states, &mut has_states);
            let known =
                |bytes: &[u8]| cell(bytes).filter(|it| it.0 < states).map(|it| (it.0 as u8, it.1));
            (last, rest) = (line, pen.paint(&line, rest, known)?);
            if let Some((state, _)) = cell(rest.as_bytes()) {
                return Err(line.fault_at(rest, no_such_state(&rule, state.into())).into());
            } else if let Some(remark) = rest.strip_prefix('!') {
                (has_ended, rest) = (true, remark.trim_start());
                let cause = "a second pattern begins here; put each on lines of its own";
                line.require(
                    !is_header(rest) && !is_runs(rest),
                    line.text.len() - rest.len(),
                    cause,
                )?;
            } else if rest.starts_with(|symbol| !is_blank(symbol)) {
                return Err(line.unexpected(rest, "a count, a cell, $ or !").into());
            }
            rest = rest.trim_start_matches(is_blank);
        }
        if !rest.is_empty() {
            notes.add_comment(rest)?;
        }
    }
    let has_cells = first_cells.is_some() || header.size == Some((0, 0));
    let cause = "the file is cut short: cells should follow";
    last.require(has_cells && (has_ended || pen.count == 0), last.text.len(), cause)?;
    // People leave out the `!`, and headers can be wrong; both at once is a file that lost its end.
    let (rows, height) =
        (pen.y.abs_diff(corner.1).saturating_add(1), header.size.unwrap_or_default().1);
    let cause =
        format_args!("the file is cut short: it ends in row {rows} of {height}, without a !");
    last.require(has_ended || rows >= height, last.text.len(), cause)?;

    let tree = pen.cells.finish()?;
    let extent = || tree.bounds().map(|bounds| (bounds.right as u64 + 1, bounds.bottom as u64 + 1));
    let frame = if header.position.is_some() { None } else { header.size.or_else(extent) };
    let pattern = Pattern::new(tree, rule, header.generation, Notes::default());
    frame.into_iter().try_fold(pattern, Pattern::with_frame)
}

/// The state and the length of the cell that starts these bytes. Once a `.` or an `A` has shown
/// that a file `has_states`, `B` and `O` are states and not capitals.
#[inline(always)]
fn cell_in(bytes: &[u8], states: u16, has_states: &mut bool) -> Option<(u16, usize)> {
    let state = match *bytes {
        [symbol @ (b'b' | b'o'), ..] => symbol == b'o',
        [symbol @ (b'B' | b'O' | b'X' | b'Y'), ..] if !*has_states => symbol != b'B',
        [symbol @ (b'.' | b'A'), ..] => {
            *has_states = true;
            symbol == b'A'
        }
        [letter @ b'B'..=b'X', ..] => return Some(((letter - b'@').into(), 1)),
        [page @ b'p'..=b'y', letter @ b'A'..=b'X', ..] => {
            return Some((u16::from((page - b'o') * LETTERS) + u16::from(letter - b'@'), 2));
        }
        [b'p'..=b'z', ..] if states == 2 => true,
        _ => return None,
    };
    Some((state.into(), 1))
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
