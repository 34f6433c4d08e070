//! Text in the colours and the characters of a theme.

use ratatui::buffer::Buffer;
use ratatui::style::{Modifier, Style};
use ratatui::text::{Line, Span};

use crate::app::text::width_of;
use crate::{Role, Theme};

impl Theme {
    pub(crate) fn style(&self, role: Role) -> Style {
        Style::new().fg(self.colour(role)).bg(self.colour(Role::Background))
    }

    pub(crate) fn span(&self, role: Role, text: impl Into<String>) -> Span<'static> {
        Span::styled(text.into(), self.style(role))
    }

    pub(crate) fn bold(&self, role: Role, text: impl Into<String>) -> Span<'static> {
        self.span(role, text).patch_style(Modifier::BOLD)
    }

    /// Such as `population 116`.
    pub(crate) fn figure(&self, label: &str, value: String) -> [Span<'static>; 2] {
        [self.span(Role::Muted, format!("{label} ")), self.bold(Role::Text, value)]
    }

    /// Keys and their meanings. If there is no room for all, those before the last two give way.
    pub(crate) fn hints(&self, hints: &[(&str, &str)], width: u16) -> Line<'static> {
        let mut hints = hints.to_vec();
        let columns = |hint: &(&str, &str)| width_of(hint.0) + width_of(hint.1) + 3;
        while hints.len() > 2 && hints.iter().map(columns).sum::<usize>() > usize::from(width) + 1 {
            hints.remove(hints.len() - 3);
        }
        let spans = |(key, meaning): (&str, &str)| {
            [
                self.bold(Role::Accent, format!(" {key}")),
                self.span(Role::Muted, format!(" {meaning} ")),
            ]
        };
        hints.into_iter().flat_map(spans).collect()
    }
}

/// Replaces what borders, sparklines and names have brought in.
pub(crate) fn keep_to_ascii(buffer: &mut Buffer) {
    for cell in buffer.content.iter_mut().filter(|cell| !cell.symbol().is_ascii()) {
        let plain = match cell.symbol() {
            "─" | "·" | "▄" | "▅" => '-',
            "│" => '|',
            "╭" | "╮" | "╰" | "╯" | "└" => '+',
            "▁" => '_',
            "▂" | "▃" | "…" => '.',
            "▆" | "▇" | "█" => '^',
            "×" => 'x',
            "›" => '>',
            "•" => '*',
            _ => '?',
        };
        cell.set_char(plain);
    }
}
