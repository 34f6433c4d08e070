//! Finding the rows of a picture among its comments, titles and size lines.

use std::mem;

use gridlab_support::{has_syllable, is_bare, is_underline, size_lines, tally};

use super::alphabet::{Named, is_usually_dead, is_usually_live};
use super::reader::Context;
use super::text::{Line, Lines};
use crate::error::Result;

/// Enough to show which symbols a picture has.
const SAMPLED_ROWS: usize = 200;
/// Of those that are no prose, and so are known only by what follows them.
const MAX_TITLES: usize = 8;

/// The lines of a file that draws its cells.
pub(super) struct Page<'a> {
    lines: Lines<'a>,
    named: &'a Named,
    /// Whether a line may start with `#` and be a row.
    has_hash_cells: bool,
    /// The numbers of the line that has the first row, and of the first line past the rows.
    start: usize,
    end: usize,
}

/// Such a line must not vanish as a comment, unless the picture has other symbols.
pub(super) fn is_drawn_in_hashes(line: &str) -> bool {
    line.starts_with('#')
        && line.chars().all(|symbol| "#; \t".contains(symbol) || is_usually_dead(symbol))
}

impl<'a> Page<'a> {
    pub(super) fn find(lines: Lines<'a>, context: &Context<'a>) -> Result<Self> {
        let named = context.named;
        let has_hash_cells = has_hash_cells(&lines, named);
        let mut page = Self { lines, named, has_hash_cells, start: 0, end: usize::MAX };
        if !context.skips_exactly {
            page.start = page.find_start();
            page.refuse_banner()?;
        }
        page.end = page.find_end()?;
        Ok(page)
    }

    /// Past any sizes and short titles.
    fn find_start(&self) -> usize {
        let mut drawn =
            self.lines.clone().filter(|line| !is_bare(line.text) && !self.is_note(line));
        let mut start = 0;
        for _ in 0..MAX_TITLES {
            let texts = drawn.clone().map(|line| line.text);
            let titles = size_lines(texts.clone()).max(starts_with_title(texts, self.named).into());
            let Some(last) = drawn.by_ref().take(titles).last() else { break };
            start = last.number + 1;
        }
        start
    }

    /// In a picture of `#`, a line of them beside a title or a comment may be part of either.
    fn refuse_banner(&self) -> Result<()> {
        let lines: Vec<_> = self.lines.clone().take(SAMPLED_ROWS).collect();
        let Some(at) = lines.iter().position(|line| self.is_row(line)) else { return Ok(()) };
        let (above, first, below) = (&lines[..at], lines[at], &lines[at + 1..]);
        let is_remark = |line: &Line<'_>| line.text.starts_with('#') && self.is_note(line);
        // Titles have been taken out of the lines.
        let is_above_words =
            below.first().is_some_and(|next| next.number > first.number + 1 || is_remark(next));
        let mut widths = below.iter().filter(|line| self.is_row(line)).map(|line| line.text.len());
        let is_misfit =
            widths.all(|width| width < first.text.len() || first.text.len() == 1 && width > 1);
        if is_bar(first.text)
            && (is_above_words || above.last().is_some_and(is_remark) && is_misfit)
        {
            let cause =
                "this may be a banner (--skip-lines passes over it), or a row (--skip-lines 0)";
            return Err(first.error(0, cause));
        }
        Ok(())
    }

    /// Prose after a blank line ends the picture.
    fn find_end(&self) -> Result<usize> {
        // With `$`, it is more likely RLE.
        let is_prose = |line: &Line<'_>| self.named.is_prose(line.text) && !line.text.contains('$');
        let mut lines = self.rows().skip_while(|line| line.text.is_empty());
        let mut follows_blank = false;
        let end = lines
            .find(|line| mem::replace(&mut follows_blank, line.text.is_empty()) && is_prose(line));
        match (end, lines.find(|line| !line.text.is_empty() && !is_prose(line))) {
            (Some(end), Some(more)) => {
                let cause =
                    format!("this breaks the picture in two, as line {} draws more", more.number);
                Err(end.error(0, cause))
            }
            _ => Ok(end.map_or(usize::MAX, |end| end.number)),
        }
    }

    fn is_note(&self, line: &Line<'_>) -> bool {
        match line.text.as_bytes() {
            [b'!', ..] => true,
            [b'#', ..] if self.has_hash_cells => {
                let is_tag = matches!(line.text.split(' ').next(), Some("#N" | "#C" | "#D"));
                let has_text = has_syllable(line.text)
                    || line.text.contains(|it: char| ('2'..='9').contains(&it));
                is_tag && !line.text.ends_with('#') || has_text && self.named.is_prose(line.text)
            }
            // A line of `#` alone is a banner, but one with dots is a row of something.
            [b'#', rest @ ..] => {
                !(rest.contains(&b'.') && rest.iter().all(|it| b"#.".contains(it)))
            }
            _ => false,
        }
    }

    fn is_row(&self, line: &Line<'_>) -> bool {
        !line.text.is_empty()
            && (self.start..self.end).contains(&line.number)
            && !self.is_note(line)
    }

    /// The rows, with the blank lines among and around them.
    pub(super) fn rows(&self) -> impl Iterator<Item = Line<'a>> + Clone {
        let mut has_begun = false;
        self.lines.clone().filter(move |line| {
            // Below the first row, a line of `#` is no banner.
            let is_row =
                self.is_row(line) || has_begun && line.number < self.end && is_bar(line.text);
            has_begun |= is_row;
            is_row || line.text.is_empty()
        })
    }

    /// The comments and the titles.
    pub(super) fn notes(&self) -> impl Iterator<Item = Line<'a>> {
        self.lines.clone().filter(|line| !is_bare(line.text) && !self.is_row(line))
    }
}

/// Whether `#` is one of the picture's symbols, going by the lines that are surely no comments.
fn has_hash_cells(lines: &Lines<'_>, named: &Named) -> bool {
    let sure =
        lines.clone().filter(|line| !line.is_comment()).take(SAMPLED_ROWS).map(|line| line.text);
    let rows = sure.clone().skip(size_lines(sure)).filter(|row| !named.is_prose(row));
    let is_drawn_with = |other: char| {
        let is_row = |text: &str| {
            text.starts_with('#')
                && text.contains(other)
                && text.chars().all(|it| it == '#' || it == other)
        };
        lines.clone().take(SAMPLED_ROWS).any(|line| line.text.len() > 2 && is_row(line.text))
    };
    [&named.live, &named.dead].iter().any(|list| list.contains('#'))
        || match tally(rows.flat_map(str::chars))[..] {
            [] => true,
            [(only, _)] if is_usually_dead(only) || is_drawn_with(only) => true,
            ref symbols => symbols.iter().any(|&(symbol, _)| symbol == '#'),
        }
}

fn is_bar(line: &str) -> bool {
    !line.is_empty() && line.bytes().all(|symbol| symbol == b'#')
}

/// Whether the first line is mostly in symbols that the picture below it has no place for.
fn starts_with_title<'a>(mut lines: impl Iterator<Item = &'a str> + Clone, named: &Named) -> bool {
    let Some(line) = lines.next().filter(|_| named.is_empty()) else { return false };
    let is_ruled =
        is_underline(line) && lines.clone().next().is_some_and(|row| row.len() != line.len());
    let below = tally(lines.take(SAMPLED_ROWS).flat_map(str::chars));
    let own = || line.chars().filter(|symbol| !symbol.is_whitespace());
    let shared = own().filter(|symbol| below.iter().any(|(other, _)| other == symbol)).count();
    let is_drawn = own().all(|symbol| named.is_likely(symbol))
        && own().any(|symbol| symbol == '.' || is_usually_live(symbol));
    let is_whole_below = below.len() > 1
        || below.iter().any(|&(symbol, _)| is_usually_live(symbol))
            && (is_ruled || !is_underline(line));
    (2 * shared < own().count() || shared < own().count() && has_syllable(line))
        && !is_drawn
        && is_whole_below
}
