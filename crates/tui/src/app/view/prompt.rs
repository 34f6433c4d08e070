//! A line that is being typed, and a list to choose from.

use std::ops::Range;

use gridlab_support::printable;
use ratatui::style::Modifier;
use ratatui::text::{Line, Span};
use unicode_segmentation::UnicodeSegmentation;

use crate::app::state::{Prompt, Question, State, TypedLine};
use crate::app::text::{clipped_at_start, padded, width_of, wrapped};
use crate::{Role, Theme};

/// With its border and its line, a prompt then leaves a third of 24 rows to the panes.
pub(super) const MAX_CHOICES_SHOWN: usize = 12;
/// A longer name pushes its own note along, and not everyone's.
const MAX_NAME_WIDTH: usize = 20;

/// A long line scrolls to keep its caret in view.
pub(super) fn typed_line(line: &TypedLine, width: u16, theme: &Theme) -> Line<'static> {
    let (before, after) = (printable(line.parts().0), printable(line.parts().1));
    let mut after = after.graphemes(true);
    let caret = Span::styled(after.next().unwrap_or(" ").to_owned(), Modifier::REVERSED);
    let sign = theme.bold(Role::Accent, "› ");
    let before =
        clipped_at_start(&before, width.saturating_sub((sign.width() + caret.width()) as u16));
    Line::from(vec![sign, before.into(), caret, after.as_str().to_owned().into()])
}

pub(super) fn error_lines(error: Option<&String>, width: u16, theme: &Theme) -> Vec<Line<'static>> {
    let rows =
        error.into_iter().flat_map(|error| wrapped(&format!("error: {}", printable(error)), width));
    rows.map(|row| theme.span(Role::Error, row).into()).collect()
}

/// The places in a list that are shown, with the selected one in the middle if it can be.
pub(super) fn scrolled(selected: usize, count: usize, room: usize) -> Range<usize> {
    let first = selected.saturating_sub(room / 2).min(count.saturating_sub(room));
    first..count.min(first + room)
}

pub(super) fn list_item(name: String, is_selected: bool, theme: &Theme) -> Span<'static> {
    if is_selected {
        theme.bold(Role::Accent, name).patch_style(Modifier::REVERSED)
    } else {
        name.into()
    }
}

pub(super) fn lines(
    prompt: &Prompt,
    state: &State,
    width: u16,
    height: usize,
) -> Vec<Line<'static>> {
    let theme = &state.theme;
    let mut lines = vec![typed_line(&prompt.line, width, theme)];
    lines.extend(error_lines(prompt.error.as_ref(), width, theme));

    let matches = prompt.matches();
    let room = height.saturating_sub(lines.len() + 1).clamp(1, MAX_CHOICES_SHOWN);
    let shown = scrolled(prompt.selected.unwrap_or(0), matches.len(), room);
    let widest = prompt.choices.iter().map(|choice| width_of(&choice.name)).max();
    lines.extend(shown.clone().map(|at| {
        let is_racing = state.maze.racers.iter().any(|racer| racer.name() == matches[at].name);
        let tick = match prompt.question {
            Question::Racers if is_racing => "[x] ",
            Question::Racers => "[ ] ",
            _ => "",
        };
        let name = padded(&printable(&matches[at].name), widest.unwrap_or(0).min(MAX_NAME_WIDTH));
        let name = list_item(format!(" {tick}{name} "), prompt.selected == Some(at), theme);
        Line::from(vec![name, theme.span(Role::Muted, format!(" {}", matches[at].note))])
    }));
    if let more @ 1.. = matches.len() - shown.end {
        lines.push(theme.span(Role::Muted, format!(" and {more} more")).into());
    }
    lines
}
