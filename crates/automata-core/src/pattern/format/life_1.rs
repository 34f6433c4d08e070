//! Life 1.05, which has blocks of `.` and `*`, and Life 1.06, which has a line for each cell.
//! They share an extension and their `#` lines, so one reader takes both.

use std::io::Write;

use gridlab_support::rows::{integers, is_bare, whole_number, words};
use gridlab_support::{Fault, Line};

use super::after;
use super::pen::Pen;
use super::plaintext::with_live_cells;
use super::rules::Rules;
use super::runs::{check_listable, for_each_run};
use super::{Format, MAX_FILE_BYTES, Out, too_large};
use crate::error::Result;
use crate::kernel::block;
use crate::life::RuleSpec;
use crate::pattern::{Bounds, Notes, Pattern};

pub(super) fn read<'a>(
    lines: impl Iterator<Item = Line<'a>>,
    rules: &Rules<'_>,
    notes: &mut Notes,
) -> Result<Pattern> {
    let (mut pen, mut rule) = (Pen::new(2, (0, 0)), RuleSpec::default());
    for line in lines {
        let field = |tag| after(line.text, tag).filter(|it| !it.starts_with(char::is_alphabetic));
        if let Some(&[x, y]) = integers(line.text, &mut [0; 2]) {
            pen.cells.set_run(x, y, 1, 1)?;
        } else if is_bare(line.text) || after(line.text, "#Life").is_some() {
            continue;
        } else if let Some(place) = field("#P") {
            (pen.left, pen.y) = if place.is_empty() { (0, 0) } else { coordinates(line, place)? };
            pen.x = pen.left;
        } else if let Some(found) = rules.in_tag(after(line.text, "#R"))? {
            rule = found;
        } else if field("#N") == Some("") {
            rule = RuleSpec::default();
        } else if let Some(comment) = field("#D") {
            notes.add_labelled(comment.trim_start())?;
        } else if line.text.starts_with('#') {
            notes.add_tagged(line.text)?;
        } else if line.text.starts_with(|it: char| it.is_ascii_digit() || "+-([{\"".contains(it)) {
            let (x, y) = coordinates(line, line.text)?;
            pen.cells.set_run(x, y, 1, 1)?;
        } else {
            pen.paint_row(&line)?;
        }
    }
    with_live_cells(pen.cells.finish()?, rule)
}

fn coordinates(line: Line<'_>, text: &str) -> Result<(i64, i64), Fault> {
    let mut words = words(text);
    let mut number = || {
        let word = words.next().unwrap_or(&text[text.len()..]);
        whole_number(word).ok_or_else(|| line.fault_at(word, "expected a 64-bit coordinate"))
    };
    let pair = (number()?, number()?);
    words.next().map_or(Ok(pair), |more| Err(line.fault_at(more, "expected only two coordinates")))
}

fn write_header(version: &str, pattern: &Pattern, out: &mut Out<'_>) -> Result<()> {
    writeln!(out, "#Life {version}")?;
    pattern.notes.wrapped()?.write(["#D Name:", "#D Author:", "#D"], out)?;
    if pattern.rule != RuleSpec::default() {
        writeln!(out, "#R {}", survival_first(pattern.rule.to_string()))?;
    }
    Ok(())
}

/// `B36/S23` as `23/36`, which is all that older programs read.
fn survival_first(notation: String) -> String {
    let lists = notation.strip_prefix('B').and_then(|lists| lists.split_once("/S"));
    match lists.filter(|(birth, survival)| {
        birth.chars().chain(survival.chars()).all(|it| it.is_ascii_digit())
    }) {
        Some((birth, survival)) => format!("{survival}/{birth}"),
        None => notation,
    }
}

pub(super) fn write_blocks(pattern: &Pattern, out: &mut Out<'_>) -> Result<()> {
    check_listable(&pattern.tree, Format::Life105)?;
    write_header("1.05", pattern, out)?;
    if pattern.rule == RuleSpec::default() {
        writeln!(out, "#N")?;
    }
    pattern.tree.try_patches(Bounds::EVERYWHERE, |patch| {
        let bounds = patch.bounds();
        writeln!(out, "#P {} {}", bounds.left, bounds.top)?;
        for y in bounds.top..=bounds.bottom {
            let cells = block::row(&patch.planes[0], (y - patch.top) as usize)
                >> (bounds.left - patch.left);
            let row: String = (0..=cells.max(1).ilog2())
                .map(|x| if cells >> x & 1 == 1 { '*' } else { '.' })
                .collect();
            writeln!(out, "{row}")?;
        }
        Ok(())
    })
}

pub(super) fn write_coordinates(pattern: &Pattern, out: &mut Out<'_>) -> Result<()> {
    if pattern.population() > (MAX_FILE_BYTES / "0 0\n".len()) as u128 {
        return Err(too_large(Format::Life106));
    }
    write_header("1.06", pattern, out)?;
    for_each_run(&pattern.tree, Format::Life106, |run| {
        Ok((run.x..).take(run.length as usize).try_for_each(|x| writeln!(out, "{x} {}", run.y))?)
    })
}
