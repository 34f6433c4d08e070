//! The list of keys.

use ratatui::text::Line;

use crate::app::keys::{HELP_PAGES, Section};
use crate::app::text::{padded, width_of};
use crate::{Role, Theme};

/// The widest line of the first column, and a gap.
const COLUMN_WIDTH: usize = 37;

/// Two columns side by side, or on a narrow screen one below the other.
pub(super) fn lines(page: usize, is_wide: bool, theme: &Theme) -> Vec<Line<'static>> {
    let column = |sections: &[Section]| {
        sections
            .iter()
            .map(|section| lines_of(section, theme))
            .collect::<Vec<_>>()
            .join(&Line::default())
    };
    let [mut left, right] = HELP_PAGES[page].map(column);
    if !is_wide {
        return [left, right].join(&Line::default());
    }
    left.resize(left.len().max(right.len()), Line::default());
    for (line, other) in left.iter_mut().zip(right) {
        line.push_span(" ".repeat(COLUMN_WIDTH.saturating_sub(line.width())));
        line.extend(other.spans);
    }
    left
}

fn lines_of(section: &Section, theme: &Theme) -> Vec<Line<'static>> {
    let width =
        section.bindings.iter().map(|binding| width_of(binding.label) + 2).max().unwrap_or(0);
    let lines = section.bindings.iter().map(|binding| {
        Line::from(vec![
            theme.bold(Role::Accent, padded(binding.label, width)),
            binding.meaning.into(),
        ])
    });
    [theme.bold(Role::Route, section.heading).into()].into_iter().chain(lines).collect()
}
