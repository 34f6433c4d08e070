//! Things that stand on cells.

use ratatui_core::buffer::{Buffer, Cell};
use ratatui_core::style::Color;

use super::{DotArea, Zoom};
use crate::widget::{Glyph, Role, Sprite, Theme};

impl DotArea<'_> {
    /// Draws them over the cells, which are in the buffer already.
    pub(super) fn put_items(&self, items: &[((i64, i64), Sprite)], buffer: &mut Buffer) {
        let (area, theme) = (self.area, &self.settings.theme);
        let is_halved =
            self.camera.zoom() == Zoom::HALF_BLOCK && !theme.is_monochrome() && !theme.is_ascii();
        for &(cell, sprite) in items {
            let (dot, sprite) = (self.camera.dot_of(area, cell), sprite.themed(theme));
            let Some([columns, rows]) = self.place_of(dot) else { continue };
            let middle = (columns.start + (columns.len() as i32 - 1) / 2, rows.start);
            for (column, row) in
                rows.flat_map(|row| columns.clone().map(move |column| (column, row)))
            {
                if !(0..area.width.into()).contains(&column) || row >= area.height.into() {
                    continue;
                }
                let character = &mut buffer[(area.x + column as u16, area.y + row as u16)];
                let glyph = match is_halved {
                    true => with_half(character, dot.1 % 2 == 0, sprite.fill(), theme),
                    false => standing_on(character, sprite, (column, row) == middle, theme),
                };
                glyph.put(character);
            }
        }
    }
}

/// A part of a cell with a sprite on it. A solid cell's colour becomes the background.
fn standing_on(character: &Cell, sprite: Sprite, has_symbol: bool, theme: &Theme) -> Glyph {
    let (symbol, colour, own_background) = sprite.parts();
    let is_solid = character.symbol() == "█" && !theme.is_monochrome();
    let ground = if is_solid { character.fg } else { character.bg };
    // On its own colour the symbol would vanish.
    let ground = if ground == colour { theme.colour(Role::Background) } else { ground };
    Glyph::new(if has_symbol { symbol } else { ' ' }, colour, own_background.unwrap_or(ground))
}

/// The character with one half in this colour, and the other as it was.
fn with_half(character: &Cell, is_top: bool, colour: Color, theme: &Theme) -> Glyph {
    let background = theme.colour(Role::Background);
    let (front, back) = (Some(character.fg), Some(character.bg).filter(|&it| it != background));
    let (top, bottom) = match character.symbol() {
        "█" | "⣿" => (front, front),
        "▀" | "⠛" => (front, back),
        "▄" | "⣤" => (back, front),
        _ => (None, None),
    };
    match is_top {
        true => Glyph::halves(Some(colour), bottom, background),
        false => Glyph::halves(top, Some(colour), background),
    }
}
