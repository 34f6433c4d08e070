//! The boxes that open over the panes.

use gridlab_support::printable;
use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::text::{Line, Text};
use ratatui::widgets::{Clear, Padding, Widget};

use super::hints::Hint;
use super::{browser, frame, help, plot, prompt};
use crate::Role;
use crate::app::keys::HELP_PAGES;
use crate::app::state::{Dialog, Pane, Question, State};
use crate::app::text::{clipped, wrapped};

/// The columns that the border and the padding take, and the rows.
const MARGINS: (u16, u16) = (4, 2);
/// With those and a gap on either side, it fills 80 columns.
const TEXT_WIDTH: u16 = 72;
/// A short question reads better in a narrow box.
const QUESTION_WIDTH: u16 = 48;

pub(super) fn draw(dialog: &Dialog, state: &State, buffer: &mut Buffer) {
    let (theme, screen) = (&state.theme, state.area);
    let mut lines = lines_of(dialog, state);
    let last_scroll = lines.len().saturating_sub(text_height(state));
    if let Dialog::Help { scroll, .. } | Dialog::Page { scroll, .. } = dialog {
        lines.drain(..last_scroll.min(*scroll));
    }
    let area = match dialog {
        Dialog::Browser(_) | Dialog::Finds(_) | Dialog::Plot => screen,
        _ => {
            let width = (text_width(dialog, state) + MARGINS.0).min(screen.width);
            let height =
                (lines.len().min(text_height(state)) as u16 + MARGINS.1).min(screen.height);
            // A prompt's top stays put as its list grows and shrinks.
            let tallest = if let Dialog::Prompt(_) = dialog {
                prompt::MAX_CHOICES_SHOWN as u16 + 4
            } else {
                0
            };
            Rect::new(
                (screen.width - width) / 2,
                screen.height.saturating_sub(height.max(tallest)) / 2,
                width,
                height,
            )
        }
    };
    let room = area.width.saturating_sub(MARGINS.0);
    let scrolling = (last_scroll > 0).then_some(("up, down", "scroll"));
    let hints: Vec<Hint> = scrolling.into_iter().chain(hints_of(dialog).iter().copied()).collect();
    let block = frame(Role::Accent, theme)
        .padding(Padding::horizontal(1))
        .title(theme.bold(Role::Accent, format!(" {} ", title_of(dialog, room))))
        .title_bottom(theme.hints(&hints, room).right_aligned());
    // A gap on either side parts it from the cells behind.
    let (gap, inside) = (area.outer(Margin::new(2, 0)).intersection(screen), block.inner(area));
    Clear.render(gap, buffer);
    buffer.set_style(gap, theme.style(Role::Text));
    block.render(area, buffer);
    match dialog {
        Dialog::Browser(browser) => browser::draw(browser, inside, theme, buffer),
        Dialog::Finds(list) => browser::draw_finds(list, inside, theme, buffer),
        Dialog::Plot => plot::draw(&state.life.populations, inside, theme, buffer),
        _ => Text::from(lines).render(inside, buffer),
    }
}

fn text_width(dialog: &Dialog, state: &State) -> u16 {
    let is_question = matches!(
        dialog,
        Dialog::ConfirmQuit { .. } | Dialog::ConfirmReplace(_) | Dialog::Waiting(_)
    );
    state.area.width.saturating_sub(MARGINS.0).min(if is_question {
        QUESTION_WIDTH
    } else {
        TEXT_WIDTH
    })
}

fn text_height(state: &State) -> usize {
    state.area.height.saturating_sub(MARGINS.1).into()
}

/// How far a page can scroll.
pub(crate) fn last_scroll(state: &State, dialog: &Dialog) -> usize {
    lines_of(dialog, state).len().saturating_sub(text_height(state))
}

fn title_of(dialog: &Dialog, room: u16) -> String {
    match dialog {
        Dialog::Browser(browser) => return browser::title(browser, room),
        Dialog::Finds(list) => {
            return clipped(&format!("Finds in {}", printable(&list.census.title)), room);
        }
        Dialog::Help { page, .. } => return format!("Keys, {} of {}", page + 1, HELP_PAGES.len()),
        Dialog::Prompt(prompt) => prompt.question.title(),
        Dialog::Page { title, .. } | Dialog::Waiting(title) => title,
        Dialog::Plot => "Population",
        Dialog::ConfirmQuit { .. } => "Quit?",
        Dialog::ConfirmReplace(_) => "Replace?",
        Dialog::Recover(_) => "Unsaved work",
    }
    .to_owned()
}

fn hints_of(dialog: &Dialog) -> &'static [Hint] {
    match dialog {
        Dialog::Prompt(prompt) => match prompt.question {
            Question::Save { then_quits: false, .. } => &[("Enter", "save"), ("Esc", "cancel")],
            Question::Save { then_quits: true, .. } => {
                &[("Enter", "save and quit"), ("Esc", "stay")]
            }
            _ if prompt.choices.is_empty() => &[("Enter", "take"), ("Esc", "cancel")],
            _ => &[("arrows", "choose"), ("Enter", "take"), ("Esc", "cancel")],
        },
        Dialog::Browser(_) => &[
            ("type", "narrow"),
            ("left", "up a folder"),
            ("Tab", "complete"),
            ("Enter", "open"),
            ("Esc", "cancel"),
        ],
        Dialog::Finds(_) => &[
            ("type", "narrow"),
            ("left", "folder"),
            ("Enter", "its soup"),
            ("Tab", "it alone"),
            ("Esc", "cancel"),
        ],
        Dialog::Help { .. } => &[("left, right", "more keys"), ("Esc", "close")],
        Dialog::Page { .. } => &[("Esc", "close")],
        Dialog::Waiting(_) => &[("Esc", "cancel")],
        Dialog::Plot => &[("Space", "run or pause"), ("[ ]", "speed"), ("Esc", "close")],
        Dialog::ConfirmQuit { can_save: false, .. } => &[("q", "quit"), ("Esc", "stay")],
        Dialog::ConfirmQuit { can_save: true, .. } => {
            &[("w", "save"), ("q", "quit"), ("Esc", "stay")]
        }
        Dialog::ConfirmReplace(_) => &[("y", "replace"), ("Esc", "keep")],
        Dialog::Recover(_) => &[("y", "open"), ("D", "delete"), ("Esc", "another time")],
    }
}

fn lines_of(dialog: &Dialog, state: &State) -> Vec<Line<'static>> {
    let width = text_width(dialog, state);
    let prose = |text: &str| {
        wrapped(&printable(text), width).into_iter().map(Line::from).collect::<Vec<_>>()
    };
    match dialog {
        Dialog::Browser(_) | Dialog::Finds(_) | Dialog::Plot => Vec::new(),
        Dialog::Prompt(prompt) => prompt::lines(prompt, state, width, text_height(state)),
        Dialog::Help { page, .. } => help::lines(*page, width == TEXT_WIDTH, &state.theme),
        Dialog::Page { lines, .. } => lines.iter().flat_map(|line| prose(line)).collect(),
        Dialog::Waiting(_) => prose("Running a copy of the cells…"),
        Dialog::ConfirmQuit { pane, can_save } => {
            let work = if *pane == Pane::Life { "drawing" } else { "maze" };
            prose(&match can_save {
                true => format!("Your {work} is not saved."),
                false => format!(
                    "A {work} that you replaced is not saved. If you stay, u goes back to it."
                ),
            })
        }
        Dialog::ConfirmReplace(save) => prose(&format!("{} already exists.", save.name)),
        Dialog::Recover(file) => prose(&format!(
            "An earlier run was ended before your edits were saved. They are in {}",
            file.display()
        )),
    }
}
