//! From the contents of tiles to characters, at each scale.

use maze_core::{Direction, Position, Tile};
use ratatui_core::style::{Color, Modifier};

use super::contents::{DIAGONAL, Marker, TileContents, VisibleTiles, bit};
use super::trail::Footprint;
use super::window::{Scale, Window};
use super::{Sight, Sprite};
use crate::widget::theme::graded;
use crate::widget::{Glyph, Role, Theme};

/// By the bits of the directions in which a line leaves: north 1, east 2, south 4, west 8.
const WALLS: [char; 16] =
    [' ', '╵', '╶', '╰', '╷', '│', '╭', '├', '╴', '╯', '─', '┴', '╮', '┤', '┬', '┼'];
const ASCII_WALLS: &[u8; 16] = b" ++++|++++-+++++";
const ROUTES: [char; 16] =
    [' ', '╹', '╺', '┗', '╻', '┃', '┏', '┣', '╸', '┛', '━', '┻', '┓', '┫', '┳', '╋'];
const EAST_WEST: u8 = 0b1010;

/// The tenth of the greatest distance that a distance is in.
pub(super) fn digit(distance: usize, greatest: usize) -> char {
    graded(b"0123456789", distance, greatest + 1).into()
}

pub(super) fn footprint(mark: Footprint, theme: &Theme) -> (char, Role) {
    match mark {
        Footprint::Walked => (theme.symbol('•', 'o'), Role::Walker),
        Footprint::Explored => (theme.symbol('·', '.'), Role::Walker),
        Footprint::Filled => (theme.symbol('×', 'x'), Role::Muted),
        Footprint::Untouched => (' ', Role::Text),
    }
}

pub(super) struct Painter<'a> {
    pub(super) tiles_in_view: VisibleTiles,
    pub(super) window: &'a Window,
    pub(super) theme: &'a Theme,
    pub(super) is_tile_map: bool,
    pub(super) greatest_distance: usize,
}

impl Painter<'_> {
    #[inline]
    pub(super) fn glyph(&self, column: u16, row: u16) -> Glyph {
        let (tile, is_second_half) = self.window.tile_at(column, row);
        let glyph = self.lit_glyph(tile, is_second_half);
        let below = Position::new(tile.x, tile.y + self.window.shape.stack - 1);
        match self.tiles_in_view.at(tile).sight.max(self.tiles_in_view.at(below).sight) {
            Sight::Remembered => Glyph { modifier: glyph.modifier | Modifier::DIM, ..glyph },
            _ => glyph,
        }
    }

    #[inline]
    fn lit_glyph(&self, tile: Position, is_second_half: bool) -> Glyph {
        let contents = self.tiles_in_view.at(tile);
        let rock = contents.terrain.filter(|_| contents.tile != Tile::Floor && !contents.is_cursor);
        if let Some(rock) = rock.filter(|_| self.window.shape.stack == 1)
            && (!is_second_half || self.is_tile_map && self.window.scale == Scale::Large)
        {
            return rock.glyph(self.theme);
        }
        match (self.window.scale, is_second_half) {
            (Scale::Dots, false) => self.dot(contents),
            (Scale::Dots, true) => self.plain(' ', Role::Text),
            (Scale::Large, false) if !self.is_tile_map => self.line(tile),
            (Scale::Large, true) if !self.is_tile_map => self.between_lines(tile),
            _ if self.window.shape.stack == 2 => self.halves(tile),
            _ if contents.tile == Tile::Wall && !contents.is_cursor => {
                self.plain(self.theme.symbol('█', '#'), Role::Solid)
            }
            (_, false) => self.floor(contents),
            // A tile's digit takes its first half, so its trail takes the second.
            (_, true)
                if contents.distance.is_some()
                    && contents.route == 0
                    && contents.marker.is_none() =>
            {
                let (symbol, role) = footprint(contents.mark, self.theme);
                self.tinted(symbol, role, contents)
            }
            (_, true) => self.east_of(contents, contents),
        }
    }

    fn plain(&self, symbol: char, role: Role) -> Glyph {
        Glyph::new(symbol, self.theme.colour(role), self.theme.colour(Role::Background))
    }

    fn wall(&self, ways: u8) -> Glyph {
        let ways = usize::from(ways);
        self.plain(self.theme.symbol(WALLS[ways], ASCII_WALLS[ways].into()), Role::Wall)
    }

    fn line(&self, tile: Position) -> Glyph {
        let contents = self.tiles_in_view.at(tile);
        if contents.tile != Tile::Wall || contents.is_cursor {
            return self.floor(contents);
        }
        let is_wall = |way: &&Direction| self.tiles_in_view.beside(tile, **way).tile == Tile::Wall;
        match Direction::ALL.iter().filter(is_wall).map(|&way| bit(way)).sum() {
            // A post that holds up no wall.
            0 => self.tinted(' ', Role::Wall, self.tiles_in_view.beside(tile, Direction::East)),
            ways => self.wall(ways),
        }
    }

    /// The character between a tile and the next. It belongs to whichever is a cell's width.
    fn between_lines(&self, tile: Position) -> Glyph {
        let (west, east) =
            (self.tiles_in_view.at(tile), self.tiles_in_view.beside(tile, Direction::East));
        let wide = if tile.x % 2 == 1 { west } else { east };
        if wide.tile == Tile::Wall { self.wall(EAST_WEST) } else { self.east_of(west, wide) }
    }

    fn east_of(&self, west: &TileContents, ground: &TileContents) -> Glyph {
        let has_route = west.route & bit(Direction::East) != 0;
        self.tinted(if has_route { self.theme.symbol('━', '*') } else { ' ' }, Role::Route, ground)
    }

    fn floor(&self, contents: &TileContents) -> Glyph {
        if let Some(marker) = self.marker(contents) {
            return marker;
        }
        // Cells have the digits, which leaves the passages between them to the trail.
        let has_digit =
            contents.is_cell && (self.window.scale == Scale::Large || self.theme.is_monochrome());
        let (symbol, role) = match contents.distance.filter(|_| has_digit) {
            _ if contents.route >= DIAGONAL => (self.theme.symbol('•', '*'), Role::Route),
            _ if contents.route != 0 => {
                (self.theme.symbol(ROUTES[usize::from(contents.route)], '*'), Role::Route)
            }
            Some(distance) => (digit(distance as usize, self.greatest_distance), Role::Text),
            None => footprint(contents.mark, self.theme),
        };
        let glyph = self.tinted(symbol, role, contents);
        match contents.terrain.filter(|_| symbol == ' ').map(Sprite::parts) {
            Some((symbol, colour, _)) => Glyph { symbol, colour, ..glyph },
            None => glyph,
        }
    }

    fn tinted(&self, symbol: char, role: Role, ground: &TileContents) -> Glyph {
        let glyph = self.plain(symbol, role);
        let terrain = ground.terrain.and_then(|terrain| terrain.parts().2);
        let tint = self
            .heat(ground)
            .or(terrain)
            .or(ground.is_sealed.then(|| self.theme.colour(Role::Filled)));
        Glyph { background: tint.unwrap_or(glyph.background), ..glyph }
    }

    fn heat(&self, contents: &TileContents) -> Option<Color> {
        Some(self.theme.heat(contents.distance? as usize, self.greatest_distance))
    }

    fn glyph_of(&self, marker: Marker) -> Glyph {
        match marker {
            Marker::Start => self.plain('S', Role::Start),
            Marker::Goal => self.plain('G', Role::Goal),
            Marker::Item(sprite) | Marker::Hero(sprite) => sprite.glyph(self.theme),
            Marker::Walker(heading) => {
                let arrows = [('▲', '^'), ('►', '>'), ('▼', 'v'), ('◄', '<')];
                let (unicode, ascii) = arrows[heading as usize];
                self.plain(self.theme.symbol(unicode, ascii), Role::Text)
            }
        }
    }

    /// The marker or the cursor on a tile.
    fn marker(&self, contents: &TileContents) -> Option<Glyph> {
        let marker = contents.marker.map(|marker| self.glyph_of(marker));
        if contents.is_cursor {
            let glyph = self.plain(marker.map_or('+', |marker| marker.symbol), Role::Accent);
            return Some(Glyph { modifier: Modifier::REVERSED, ..glyph });
        }
        Some(Glyph { modifier: Modifier::BOLD, ..marker? })
    }

    /// The block has the shape of the walls, and what is on the floor goes behind it.
    fn halves(&self, tile: Position) -> Glyph {
        let (top, bottom) =
            (self.tiles_in_view.at(tile), self.tiles_in_view.beside(tile, Direction::South));
        let stands_out = |contents: &TileContents| {
            (
                contents.is_cursor,
                matches!(contents.marker, Some(Marker::Walker(_) | Marker::Hero(_))),
                contents.marker.is_some(),
            )
        };
        if let Some(marker) =
            self.marker(if stands_out(top) > stands_out(bottom) { top } else { bottom })
        {
            // Filled, so that it does not pass for a gap in the wall that it hides.
            return Glyph { modifier: Modifier::REVERSED | Modifier::BOLD, ..marker };
        }
        let (background, rock) =
            (self.theme.colour(Role::Background), self.theme.colour(Role::Solid));
        let solid = |contents: &TileContents| contents.terrain.map_or(rock, Sprite::fill);
        let ground = |contents: &TileContents| self.fill(contents).unwrap_or(background);
        match (top.tile == Tile::Wall, bottom.tile == Tile::Wall) {
            (true, true) if solid(top) != solid(bottom) => {
                Glyph::new('▀', solid(top), solid(bottom))
            }
            (true, true) => Glyph::new('█', solid(top), background),
            (true, false) => Glyph::new('▀', solid(top), ground(bottom)),
            (false, true) => Glyph::new('▄', solid(bottom), ground(top)),
            (false, false) => self.open_halves(top, bottom),
        }
    }

    /// Two floor tiles. This small, colour says it all, and a symbol would only speckle it.
    fn open_halves(&self, top: &TileContents, bottom: &TileContents) -> Glyph {
        let background = self.theme.colour(Role::Background);
        match (self.fill(top), self.fill(bottom)) {
            (upper, None) => Glyph::halves(upper, None, background),
            (Some(upper), Some(lower)) if upper == lower => Glyph::new(' ', Color::Reset, lower),
            // An upper half block would pass for a wall.
            (upper, Some(lower)) => Glyph::new('▄', lower, upper.unwrap_or(background)),
        }
    }

    /// The colour of a floor tile that is half a character.
    fn fill(&self, contents: &TileContents) -> Option<Color> {
        let role = match contents.mark {
            _ if contents.route != 0 => Role::Route,
            _ if contents.distance.is_some() => return self.heat(contents),
            Footprint::Walked | Footprint::Explored => Role::Visited,
            Footprint::Untouched if !contents.is_sealed => {
                return contents.terrain.map(Sprite::fill);
            }
            Footprint::Untouched | Footprint::Filled => Role::Filled,
        };
        Some(self.theme.colour(role))
    }

    fn dot(&self, contents: &TileContents) -> Glyph {
        if self.theme.is_monochrome() || self.theme.is_ascii() || contents.is_cursor {
            let is_wall = contents.tile == Tile::Wall && !contents.is_cursor;
            let wall = self.plain(self.theme.symbol('●', '#'), Role::Wall);
            return if is_wall { wall } else { self.floor(contents) };
        }
        let role = match (contents.tile, contents.marker) {
            (_, Some(Marker::Walker(_))) => Role::Walker,
            (_, Some(marker)) => {
                return Glyph {
                    colour: self.glyph_of(marker).colour,
                    ..self.tinted('●', Role::Text, contents)
                };
            }
            (Tile::Wall, _) => Role::Wall,
            (Tile::Floor, _) if contents.route != 0 => Role::Route,
            (Tile::Floor, _) if contents.mark == Footprint::Filled => Role::Filled,
            (Tile::Floor, _) if contents.mark != Footprint::Untouched => Role::Visited,
            (Tile::Floor, _) => Role::Floor,
            _ => return self.plain(' ', Role::Text),
        };
        self.tinted('●', role, contents)
    }
}
