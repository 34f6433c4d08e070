//! A folder's files or a census's finds, beside a preview of what is chosen.

use gridlab_support::printable;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::{Line, Text};
use ratatui::widgets::{Block, Borders, Padding, Widget};

use super::prompt::{error_lines, list_item, scrolled, typed_line};
use crate::app::state::{Browser, FindList, TypedLine};
use crate::app::text::{clipped, clipped_at_start, count, padded, wrapped};
use crate::app::work::files::{Document, Entry, Preview, Purpose};
use crate::{LifeView, MazeView, Role, Scale, Theme};

/// Enough for nearly every name in Golly's collection.
const MAX_LIST_WIDTH: u16 = 40;

/// The end of a folder's path says most about it.
pub(super) fn title(browser: &Browser, width: u16) -> String {
    let verb = if browser.purpose == Purpose::Add { "Add from " } else { "Open " };
    let folder = browser.folder();
    let folder = if folder.as_os_str().is_empty() { "./".into() } else { folder.join("") };
    let room = width.saturating_sub(verb.len() as u16);
    format!("{verb}{}", clipped_at_start(&printable(&folder.to_string_lossy()), room))
}

/// What a folder's list and a census's have in common.
struct List<'a> {
    line: &'a TypedLine,
    error: Option<&'a String>,
    /// The label at a place among the matches.
    label: &'a dyn Fn(usize) -> Option<String>,
    matches: usize,
    selected: usize,
    is_listed: bool,
    preview: Option<&'a Preview>,
}

pub(super) fn draw(browser: &Browser, area: Rect, theme: &Theme, buffer: &mut Buffer) {
    let chosen = browser.chosen_path();
    let preview = browser.preview.as_ref().filter(|(path, _)| Some(path) == chosen.as_ref());
    let list = List {
        line: &browser.line,
        error: browser.error.as_ref(),
        label: &|at| browser.matches().nth(at).map(Entry::label),
        matches: browser.matches().len(),
        selected: browser.selected,
        is_listed: browser.is_listed(),
        preview: preview.map(|(_, preview)| preview),
    };
    list.draw(browser.typed().1, area, theme, buffer);
}

pub(super) fn draw_finds(finds: &FindList, area: Rect, theme: &Theme, buffer: &mut Buffer) {
    let list = List {
        line: &finds.line,
        error: finds.error.as_ref(),
        label: &|at| finds.matches().nth(at).map(|find| find.label.clone()),
        matches: finds.matches().len(),
        selected: finds.selected,
        is_listed: true,
        preview: finds.preview.as_ref(),
    };
    list.draw(finds.line.text(), area, theme, buffer);
}

impl List<'_> {
    /// `wanted` is the part of the line that narrows the list.
    fn draw(&self, wanted: &str, area: Rect, theme: &Theme, buffer: &mut Buffer) {
        let mut top = vec![typed_line(self.line, area.width, theme)];
        top.extend(error_lines(self.error, area.width, theme));
        let [head, body] =
            Layout::vertical([Constraint::Length(top.len() as u16), Constraint::Fill(1)])
                .areas(area);
        Text::from(top).render(head, buffer);

        let list_width = Constraint::Length((body.width * 2 / 5).min(MAX_LIST_WIDTH));
        let [list, beside] = Layout::horizontal([list_width, Constraint::Fill(1)]).areas(body);
        self.rows(wanted, list, theme).render(list, buffer);
        let divider = Block::new()
            .borders(Borders::LEFT)
            .border_style(theme.style(Role::Muted))
            .padding(Padding::left(1));
        let inside = divider.inner(beside);
        divider.render(beside, buffer);
        if let Some(preview) = self.preview {
            draw_preview(preview, inside, theme, buffer);
        }
    }

    fn rows(&self, wanted: &str, area: Rect, theme: &Theme) -> Text<'static> {
        let width = area.width.saturating_sub(1);
        let shown = scrolled(self.selected, self.matches, area.height.saturating_sub(1).into());
        let lines = shown.map(|at| {
            let label = clipped(&printable(&(self.label)(at).unwrap_or_default()), width);
            Line::from(list_item(padded(&label, width.into()), at == self.selected, theme))
        });
        let footing = match self.matches {
            _ if !self.is_listed => "listing…".to_owned(),
            0 if wanted.is_empty() => "it is empty".to_owned(),
            0 => "no name has that in it".to_owned(),
            all => format!("{} of {all}", self.selected + 1),
        };
        lines.chain([theme.span(Role::Muted, footing).into()]).collect()
    }
}

fn draw_preview(preview: &Preview, area: Rect, theme: &Theme, buffer: &mut Buffer) {
    let muted =
        |text: &str| Line::from(theme.span(Role::Muted, clipped(&printable(text), area.width)));
    let captions = match preview {
        Preview::Note(note) => {
            return wrapped(&printable(note), area.width)
                .iter()
                .map(|row| muted(row.trim_end()))
                .collect::<Text>()
                .render(area, buffer);
        }
        Preview::Folder(entries) => {
            let shown = entries.iter().filter(|entry| !entry.is_hidden()).take(area.height.into());
            return shown.map(|entry| muted(&entry.label())).collect::<Text>().render(area, buffer);
        }
        Preview::Document(Document::Census(census)) => {
            let shown = census.finds.iter().take(area.height.into());
            return shown.map(|find| muted(&find.label)).collect::<Text>().render(area, buffer);
        }
        Preview::Document(Document::Pattern(document)) => {
            let pattern = &document.pattern;
            let size = pattern
                .bounds()
                .map(|it| format!(", {} × {}", count(it.width(), 9), count(it.height(), 9)));
            let figures = format!(
                "{} cells{}, {}",
                count(pattern.population(), 9),
                size.unwrap_or_default(),
                pattern.rule()
            );
            let about = pattern.name().or(pattern.comments().first().map(String::as_str));
            [muted(about.unwrap_or_default()), muted(&figures)]
        }
        Preview::Document(Document::Maze { maze, .. }) => {
            [Line::default(), muted(&format!("a maze, {}", maze.size()))]
        }
    };
    let [picture, foot] =
        Layout::vertical([Constraint::Fill(1), Constraint::Length(2)]).areas(area);
    Text::from_iter(captions).render(foot, buffer);
    match preview {
        Preview::Document(Document::Pattern(document)) => {
            LifeView::new(&document.pattern).with_theme(*theme).render(picture, buffer)
        }
        Preview::Document(Document::Maze { maze, .. }) => {
            MazeView::new(&**maze)
                .with_scale(Scale::Fit)
                .with_theme(*theme)
                .render(picture, buffer);
        }
        Preview::Note(_) | Preview::Folder(_) | Preview::Document(Document::Census(_)) => {}
    }
}
