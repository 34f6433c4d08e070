//! The boxes that open over the panes.

use gridlab_support::printable;
use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::style::Modifier;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Clear, Padding, Paragraph, Widget};

use super::frame;
use crate::app::keys::{self, Binding};
use crate::app::state::State;
use crate::app::state::dialog::{Choice, Dialog, Prompt, Question};
use crate::app::text::wrapped;
use crate::{Role, Theme};

/// The columns that the border and the padding take, and the rows.
const MARGINS: (u16, u16) = (4, 2);
const TEXT_WIDTH: u16 = 72;
const COLUMN_WIDTH: usize = 37;
const MAX_CHOICES_SHOWN: usize = 12;

type Lines = Vec<Line<'static>>;

pub(super) fn draw(dialog: &Dialog, state: &State, buffer: &mut Buffer) {
    let (theme, mut width) = (&state.theme, text_width(state));
    let mut question = |text: &str| -> Lines {
        width = width.min(48);
        wrapped(&printable(text), width).into_iter().map(Line::from).collect()
    };
    let (title, lines, hints): (_, _, &[_]) = match dialog {
        Dialog::Prompt(prompt) => {
            let hints: &[_] = match prompt.question {
                Question::Open => &[("Tab", "complete"), ("Enter", "open"), ("Esc", "cancel")],
                Question::Save(_) => &[("Enter", "save"), ("Esc", "cancel")],
                Question::SaveAndQuit => &[("Enter", "save and quit"), ("Esc", "stay")],
                _ => &[("arrows", "choose"), ("Enter", "take"), ("Esc", "cancel")],
            };
            (prompt.question.title(), prompt_lines(prompt, state), hints)
        }
        Dialog::Page { text, scroll } => {
            let mut lines = page_lines(state, text.as_deref());
            let last = lines.len().saturating_sub(text_height(state));
            lines.drain(..last.min(*scroll));
            let hints = &[("arrows", "scroll"), ("Esc", "close")][usize::from(last == 0)..];
            (if text.is_some() { "About the pattern" } else { "Keys" }, lines, hints)
        }
        Dialog::ConfirmQuit { can_save: false } => {
            let text = "A drawing that you replaced is not saved. If you stay, u goes back to it.";
            ("Quit?", question(text), &[("q", "quit"), ("Esc", "stay")])
        }
        Dialog::ConfirmQuit { can_save: true } => {
            let hints = &[("w", "save"), ("q", "quit"), ("Esc", "stay")];
            ("Quit?", question("Your drawing is not saved."), hints)
        }
        Dialog::ConfirmReplace(save) => {
            let hints = &[("y", "replace"), ("Esc", "keep")];
            ("Replace?", question(&format!("{} already exists.", save.name)), hints)
        }
    };

    let screen = state.area;
    let outer_width = (width + MARGINS.0).min(screen.width);
    let height = (lines.len().min(text_height(state)) as u16 + MARGINS.1).min(screen.height);
    // A prompt's top stays put as its list grows and shrinks.
    let tallest = if let Dialog::Prompt(_) = dialog { MAX_CHOICES_SHOWN as u16 + 4 } else { 0 };
    let y = screen.height.saturating_sub(height.max(tallest)) / 2;
    let area = Rect::new((screen.width - outer_width) / 2, y, outer_width, height);
    let block = frame(Role::Accent, theme)
        .padding(Padding::horizontal(1))
        .title(theme.bold(Role::Accent, format!(" {title} ")))
        .title_bottom(theme.hints(hints, width).right_aligned());
    // A gap on either side parts it from the cells behind.
    let gap = area.outer(Margin::new(2, 0)).intersection(screen);
    Clear.render(gap, buffer);
    buffer.set_style(gap, theme.style(Role::Text));
    Paragraph::new(lines).style(theme.style(Role::Text)).block(block).render(area, buffer);
}

fn text_width(state: &State) -> u16 {
    state.area.width.saturating_sub(MARGINS.0).min(TEXT_WIDTH)
}

fn text_height(state: &State) -> usize {
    state.area.height.saturating_sub(MARGINS.1).into()
}

/// How far a page can scroll.
pub(crate) fn last_scroll(state: &State, text: Option<&[String]>) -> usize {
    page_lines(state, text).len().saturating_sub(text_height(state))
}

fn page_lines(state: &State, text: Option<&[String]>) -> Lines {
    let (theme, width) = (&state.theme, text_width(state));
    if let Some(text) = text {
        return text.iter().flat_map(|line| wrapped(line, width)).map(Line::from).collect();
    }
    let mut left = key_lines("Everywhere", keys::GENERAL, theme);
    let gap = vec![Line::default()];
    let right =
        [key_lines("Life", keys::LIFE, theme), gap.clone(), key_lines("Maze", keys::MAZE, theme)]
            .concat();
    if width < TEXT_WIDTH {
        return [left, gap, right].concat();
    }
    left.resize(left.len().max(right.len()), Line::default());
    for (line, other) in left.iter_mut().zip(right) {
        line.push_span(" ".repeat(COLUMN_WIDTH.saturating_sub(line.width())));
        line.extend(other.spans);
    }
    left
}

fn key_lines(heading: &str, bindings: &[Binding], theme: &Theme) -> Lines {
    let width = bindings.iter().map(|binding| binding.label.len() + 2).max().unwrap_or(0);
    let line = |binding: &Binding| {
        Line::from(vec![
            theme.bold(Role::Accent, format!("{:width$}", binding.label)),
            binding.meaning.into(),
        ])
    };
    [theme.bold(Role::Route, heading).into()].into_iter().chain(bindings.iter().map(line)).collect()
}

/// A long line scrolls to keep its caret in view.
fn typed_line(prompt: &Prompt, width: u16, theme: &Theme) -> Line<'static> {
    let text = printable(&prompt.typed);
    let hidden = prompt.caret.saturating_sub(width.saturating_sub(3).into());
    let mut rest = text.chars().skip(hidden);
    let before: String = rest.by_ref().take(prompt.caret - hidden).collect();
    let caret = Span::styled(rest.next().unwrap_or(' ').to_string(), Modifier::REVERSED);
    Line::from(vec![
        theme.bold(Role::Accent, "› "),
        before.into(),
        caret,
        rest.collect::<String>().into(),
    ])
}

fn prompt_lines(prompt: &Prompt, state: &State) -> Lines {
    let (theme, width) = (&state.theme, text_width(state));
    let mut lines = vec![typed_line(prompt, width, theme)];
    if let Some(error) = &prompt.error {
        let rows = wrapped(&format!("error: {}", printable(error)), width);
        lines.extend(rows.into_iter().map(|row| theme.span(Role::Error, row).into()));
    }

    let matches = prompt.matches();
    let room = text_height(state).saturating_sub(lines.len() + 1).clamp(1, MAX_CHOICES_SHOWN);
    let first = prompt
        .selected
        .unwrap_or(0)
        .saturating_sub(room / 2)
        .min(matches.len().saturating_sub(room));
    let shown = matches.iter().enumerate().skip(first).take(room);
    let name_width =
        prompt.choices.iter().map(|choice| choice.name.len()).max().unwrap_or(0).min(20);
    let choice_line = |(at, choice): (usize, &&Choice)| {
        let is_racing = state.maze.racers.iter().any(|racer| racer.name() == choice.name);
        let tick = match prompt.question {
            Question::Racers if is_racing => "[x] ",
            Question::Racers => "[ ] ",
            _ => "",
        };
        let name = format!(" {tick}{:name_width$} ", printable(&choice.name));
        let name = match prompt.selected == Some(at) {
            true => theme.bold(Role::Accent, name).patch_style(Modifier::REVERSED),
            false => name.into(),
        };
        Line::from(vec![name, theme.span(Role::Muted, format!(" {}", choice.note))])
    };
    lines.extend(shown.map(choice_line));
    if let more @ 1.. = matches.len().saturating_sub(first + room) {
        lines.push(theme.span(Role::Muted, format!(" and {more} more")).into());
    }
    lines
}
