//! What the explorer draws over the cells: a floating pattern, a selection and grid lines.

use automata_core::{Bounds, Grid, Pattern, Viewport};
use ratatui_core::buffer::{Buffer, Cell};
use ratatui_core::layout::Rect;
use ratatui_core::style::Modifier;

use super::cells::Source;
use super::{DotArea, Ink, LifeView, Zoom};
use crate::widget::{Role, Theme};

pub(crate) struct Overlays<'a> {
    /// With the cell that its origin is over.
    pub(crate) floating: Option<(&'a Pattern, (i64, i64))>,
    pub(crate) selection: Option<Bounds>,
    /// They need cells of [`Zoom::BLOCK`] or larger.
    pub(crate) has_grid_lines: bool,
}

impl LifeView<'_, Pattern> {
    pub(crate) fn render_with(&self, overlays: &Overlays, area: Rect, buffer: &mut Buffer) {
        let settings = self.settings.for_rule(Some(self.cells.rule()));
        let Some(screen) = DotArea::new(&settings, area, buffer, || self.cells.extent()) else {
            return;
        };
        let theme = &settings.theme;
        let floating =
            overlays.floating.map(|(cells, at)| floating_dots(cells, at, screen.viewport));
        let ink = Ink::new(theme.colour(Role::Route)).with_symbol(theme.symbol('▓', '@'));
        screen.paint_states(self.cells, floating.as_ref().map(|dots| (dots, ink)), buffer);

        let around_floating = overlays.floating.and_then(|(cells, (x, y))| {
            let moved = |left: i64, top: i64| (left.saturating_add(x), top.saturating_add(y));
            cells.bounds().map(|it| {
                Bounds::between(moved(it.left(), it.top()), moved(it.right(), it.bottom()))
            })
        });
        let marked = around_floating.or(overlays.selection).map(|bounds| {
            [(bounds.left(), bounds.top()), (bounds.right(), bounds.bottom())]
                .map(|corner| screen.camera.dot_of(screen.area, corner))
        });
        let zoom = screen.camera.zoom();
        let (wide, tall) = zoom.dots(1, 1);
        for place in screen.area.positions() {
            let (column, row) = (place.x - screen.area.x, place.y - screen.area.y);
            let y = zoom.dots(0, row.into()).1;
            let x = screen.rows.dot_at(column, y as usize) as i128;
            let is_marked = marked.is_some_and(|[first, last]| {
                x + wide.max(1) > first.0 && x <= last.0 && y + tall.max(1) > first.1 && y <= last.1
            });
            if is_marked {
                mark(&mut buffer[place], around_floating.is_none(), theme);
            } else if overlays.has_grid_lines && zoom <= Zoom::BLOCK {
                let next_x = screen.rows.dot_at(column + 1, y as usize) as i128;
                let next_y = zoom.dots(0, i128::from(row) + 1).1;
                rule_lines(&mut buffer[place], next_x > x, next_y > y, theme);
            }
        }
    }
}

/// Sampling where the pattern would be saves moving it.
fn floating_dots(cells: &Pattern, (x, y): (i64, i64), view: Viewport) -> Grid<u8> {
    let (left, top) = (view.left().saturating_sub(x), view.top().saturating_sub(y));
    cells.sample(Viewport::new(left, top, view.width(), view.height()).with_zoom(view.zoom()))
}

/// A tint; or where there is no colour, dots in the empty characters.
fn mark(character: &mut Cell, is_selected: bool, theme: &Theme) {
    if theme.is_monochrome() {
        if character.symbol() == " " {
            character.set_char(theme.symbol('·', '.'));
        }
        return;
    }
    if character.bg == theme.colour(Role::Background) {
        character.bg = theme.colour(Role::Filled);
    }
    // A full block hides the tint.
    if is_selected && character.fg == theme.colour(Role::Live) {
        character.fg = theme.colour(Role::Accent);
    }
}

/// Along the right and the bottom of a dead cell. ASCII has only a mark where they meet.
fn rule_lines(character: &mut Cell, is_at_right: bool, is_at_bottom: bool, theme: &Theme) {
    if character.symbol() != " " || !character.modifier.is_empty() {
        return;
    }
    character.fg = theme.colour(Role::Filled);
    character.modifier.set(Modifier::DIM, theme.is_monochrome());
    character.modifier.set(Modifier::UNDERLINED, is_at_bottom && !theme.is_ascii());
    if is_at_right {
        character.set_char(theme.symbol('▕', if is_at_bottom { '`' } else { ' ' }));
    }
}
