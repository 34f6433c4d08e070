//! From the state to a screenful of characters.

mod browser;
mod dialog;
mod help;
mod hints;
mod life;
mod maze;
mod plot;
mod prompt;
pub(super) mod style;

use gridlab_support::printable;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Clear, Paragraph, Widget};

pub(super) use dialog::last_scroll;
pub(super) use life::describe;
pub(super) use maze::lane_view;

use super::state::{Pane, Speed, State};
use super::text::{clipped, width_of, wrapped};
use super::work::Notice;
use crate::{Role, Theme};

/// Enough for any of our messages at 80 columns, though not for all that a file can put in one.
const MAX_NOTICE_ROWS: usize = 5;

/// The words around a pane's grid.
#[derive(Default)]
struct Captions {
    title: String,
    is_unsaved: bool,
    top_right: String,
    bottom_left: String,
    bottom_right: String,
}

pub(super) fn draw(state: &State, buffer: &mut Buffer) {
    buffer.set_style(buffer.area, state.theme.style(Role::Text));
    for pane in [Pane::Life, Pane::Maze].into_iter().filter(|&pane| state.shows(pane)) {
        let areas = state.areas(pane);
        let (name, captions) = match pane {
            Pane::Life => ("Life", life::draw(&state.life, areas, &state.theme, buffer)),
            Pane::Maze => ("Maze", maze::draw(&state.maze, areas, buffer)),
        };
        if !areas.status.is_empty() {
            let has_focus = state.focus == pane;
            border(name, &captions, has_focus, areas.whole.width, &state.theme)
                .render(areas.whole, buffer);
        }
    }
    state.theme.hints(&hints::hints(state), state.area.width).render(state.footer(), buffer);
    if let Some(notice) = &state.outbox.notice {
        draw_notice(notice, state, buffer);
    }
    if let Some(dialog) = &state.outbox.dialog {
        dialog::draw(dialog, state, buffer);
    }
    if state.theme.is_ascii() {
        style::keep_to_ascii(buffer);
    }
}

fn speed(speed: Speed, is_running: bool) -> String {
    format!("{}×{speed}", if is_running { "running " } else { "paused " })
}

fn frame(role: Role, theme: &Theme) -> Block<'static> {
    Block::bordered().border_type(BorderType::Rounded).border_style(theme.style(role))
}

fn border(
    name: &str,
    captions: &Captions,
    has_focus: bool,
    width: u16,
    theme: &Theme,
) -> Block<'static> {
    let padded = |role, text: &str| {
        theme.span(role, if text.is_empty() { String::new() } else { format!(" {text} ") })
    };
    // The focus is marked by more than its colour.
    let (role, name) = match has_focus {
        true => (Role::Accent, format!(" › {name}")),
        false => (Role::Muted, format!(" {name}")),
    };
    let top_right = padded(Role::Text, &captions.top_right);
    let room = usize::from(width).saturating_sub(Span::raw(&name).width() + top_right.width() + 4);
    let star = if captions.is_unsaved { "*" } else { "" };
    let title = clipped(&printable(&captions.title), room.saturating_sub(star.len()) as u16) + star;
    let bottom_left = clipped(&printable(&captions.bottom_left), width.saturating_sub(4));
    let mut block = frame(role, theme)
        .title(Line::from(vec![theme.bold(role, name), padded(Role::Text, &title)]))
        .title_bottom(padded(Role::Route, &bottom_left));
    if room > 0 {
        block = block.title(top_right.into_right_aligned_line());
    }
    if width_of(&bottom_left) + width_of(&captions.bottom_right) + 6 <= usize::from(width) {
        block = block
            .title_bottom(padded(Role::Muted, &captions.bottom_right).into_right_aligned_line());
    }
    block
}

/// In place of the hints, and over the foot of the panes if it is long.
fn draw_notice(notice: &Notice, state: &State, buffer: &mut Buffer) {
    let (text, role) = match notice {
        Notice::Info(text) => (printable(text), Role::Route),
        Notice::Error(text) => (format!("error: {}", printable(text)), Role::Error),
    };
    let rows = wrapped(&text, state.area.width.saturating_sub(2)).into_iter().take(MAX_NOTICE_ROWS);
    let lines: Vec<Line> = rows.map(|row| format!(" {row}").into()).collect();
    let height = state.area.height.min(lines.len() as u16);
    let area = Rect { y: state.area.bottom() - height, height, ..state.area };
    Clear.render(area, buffer);
    Paragraph::new(lines).style(state.theme.style(role)).render(area, buffer);
}

/// Draws a line in one row of an area, and returns what is left of that row after a gap.
fn draw_row(line: impl Into<Line<'static>>, area: Rect, row: u16, buffer: &mut Buffer) -> Rect {
    let line = line.into();
    let row = area.rows().nth(row.into()).unwrap_or_default();
    let used = row.width.min(line.width() as u16 + 1);
    // A number that is cut short must not read as another.
    let is_cut = !row.is_empty() && line.width() > row.width.into();
    line.render(row, buffer);
    if is_cut {
        buffer[(row.right() - 1, row.y)].set_symbol("…");
    }
    Rect { x: row.x + used, width: row.width - used, ..row }
}

fn draw_at_right(text: &str, area: Rect, theme: &Theme, buffer: &mut Buffer) {
    theme
        .span(Role::Text, clipped(&printable(text), area.width))
        .into_right_aligned_line()
        .render(area, buffer);
}
