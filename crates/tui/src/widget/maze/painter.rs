//! From spots to characters, at each scale.

use maze_core::{Direction, Position, Tile};
use ratatui_core::style::{Color, Modifier};

use super::spots::{DIAGONAL, Piece, Spot, Spots, bit};
use super::trail::Mark;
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

pub(super) fn footprint(mark: Mark, theme: &Theme) -> (char, Role) {
    match mark {
        Mark::Walked => (theme.symbol('•', 'o'), Role::Walker),
        Mark::Explored => (theme.symbol('·', '.'), Role::Walker),
        Mark::Filled => (theme.symbol('×', 'x'), Role::Muted),
        Mark::Untouched => (' ', Role::Text),
    }
}

pub(super) struct Painter<'a> {
    pub(super) spots: Spots,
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
        let below = Position::new(tile.x, tile.y + self.window.pitch.stack - 1);
        match self.spots.at(tile).sight.max(self.spots.at(below).sight) {
            Sight::Remembered => Glyph { modifier: glyph.modifier | Modifier::DIM, ..glyph },
            _ => glyph,
        }
    }

    #[inline]
    fn lit_glyph(&self, tile: Position, is_second_half: bool) -> Glyph {
        let spot = self.spots.at(tile);
        match (self.window.scale, is_second_half) {
            (Scale::Dots, false) => self.dot(spot),
            (Scale::Dots, true) => self.plain(' ', Role::Text),
            (Scale::Large, false) if !self.is_tile_map => self.line(tile),
            (Scale::Large, true) if !self.is_tile_map => self.between_lines(tile),
            _ if self.window.pitch.stack == 2 => self.halves(tile),
            _ if spot.tile == Tile::Wall && !spot.is_cursor => {
                self.plain(self.theme.symbol('█', '#'), Role::Solid)
            }
            (_, false) => self.floor(spot),
            // A tile's digit takes its first half, so its trail takes the second.
            (_, true) if spot.distance.is_some() && spot.route == 0 && spot.piece.is_none() => {
                let (symbol, role) = footprint(spot.mark, self.theme);
                self.tinted(symbol, role, spot)
            }
            (_, true) => self.east_of(spot, spot),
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
        let spot = self.spots.at(tile);
        if spot.tile != Tile::Wall || spot.is_cursor {
            return self.floor(spot);
        }
        let is_wall = |way: &&Direction| self.spots.beside(tile, **way).tile == Tile::Wall;
        match Direction::ALL.iter().filter(is_wall).map(|&way| bit(way)).sum() {
            // A post that holds up no wall.
            0 => self.tinted(' ', Role::Wall, self.spots.beside(tile, Direction::East)),
            ways => self.wall(ways),
        }
    }

    /// The character between a tile and the next. It belongs to whichever is a cell's width.
    fn between_lines(&self, tile: Position) -> Glyph {
        let (west, east) = (self.spots.at(tile), self.spots.beside(tile, Direction::East));
        let wide = if tile.x % 2 == 1 { west } else { east };
        if wide.tile == Tile::Wall { self.wall(EAST_WEST) } else { self.east_of(west, wide) }
    }

    fn east_of(&self, west: &Spot, ground: &Spot) -> Glyph {
        let has_route = west.route & bit(Direction::East) != 0;
        self.tinted(if has_route { self.theme.symbol('━', '*') } else { ' ' }, Role::Route, ground)
    }

    fn floor(&self, spot: &Spot) -> Glyph {
        if let Some(piece) = self.piece(spot) {
            return piece;
        }
        // Cells have the digits, which leaves the passages between them to the trail.
        let has_digit =
            spot.is_cell && (self.window.scale == Scale::Large || self.theme.is_monochrome());
        let (symbol, role) = match spot.distance.filter(|_| has_digit) {
            _ if spot.route >= DIAGONAL => (self.theme.symbol('•', '*'), Role::Route),
            _ if spot.route != 0 => {
                (self.theme.symbol(ROUTES[usize::from(spot.route)], '*'), Role::Route)
            }
            Some(distance) => (digit(distance as usize, self.greatest_distance), Role::Text),
            None => footprint(spot.mark, self.theme),
        };
        let glyph = self.tinted(symbol, role, spot);
        match spot.terrain.filter(|_| symbol == ' ').map(Sprite::parts) {
            Some((symbol, colour, _)) => Glyph { symbol, colour, ..glyph },
            None => glyph,
        }
    }

    fn tinted(&self, symbol: char, role: Role, ground: &Spot) -> Glyph {
        let glyph = self.plain(symbol, role);
        let terrain = ground.terrain.and_then(|terrain| terrain.parts().2);
        let tint = self
            .heat(ground)
            .or(terrain)
            .or(ground.is_sealed.then(|| self.theme.colour(Role::Filled)));
        Glyph { background: tint.unwrap_or(glyph.background), ..glyph }
    }

    fn heat(&self, spot: &Spot) -> Option<Color> {
        Some(self.theme.heat(spot.distance? as usize, self.greatest_distance))
    }

    fn glyph_of(&self, piece: Piece) -> Glyph {
        match piece {
            Piece::Start => self.plain('S', Role::Start),
            Piece::Goal => self.plain('G', Role::Goal),
            Piece::Item(item) => {
                let (symbol, colour, background) = item.parts();
                Glyph::new(
                    symbol,
                    colour,
                    background.unwrap_or(self.theme.colour(Role::Background)),
                )
            }
            Piece::Walker(heading) => {
                let arrows = [('▲', '^'), ('►', '>'), ('▼', 'v'), ('◄', '<')];
                let (unicode, ascii) = arrows[heading as usize];
                self.plain(self.theme.symbol(unicode, ascii), Role::Text)
            }
        }
    }

    /// The piece or the cursor on a spot.
    fn piece(&self, spot: &Spot) -> Option<Glyph> {
        let piece = spot.piece.map(|piece| self.glyph_of(piece));
        if spot.is_cursor {
            let glyph = self.plain(piece.map_or('+', |piece| piece.symbol), Role::Accent);
            return Some(Glyph { modifier: Modifier::REVERSED, ..glyph });
        }
        Some(Glyph { modifier: Modifier::BOLD, ..piece? })
    }

    /// The block has the shape of the walls, and what is on the floor goes behind it.
    fn halves(&self, tile: Position) -> Glyph {
        let (top, bottom) = (self.spots.at(tile), self.spots.beside(tile, Direction::South));
        let stands_out = |spot: &Spot| {
            (spot.is_cursor, matches!(spot.piece, Some(Piece::Walker(_))), spot.piece.is_some())
        };
        if let Some(piece) =
            self.piece(if stands_out(top) > stands_out(bottom) { top } else { bottom })
        {
            // Filled, so that it does not pass for a gap in the wall that it hides.
            return Glyph { modifier: Modifier::REVERSED | Modifier::BOLD, ..piece };
        }
        let (background, solid) =
            (self.theme.colour(Role::Background), self.theme.colour(Role::Solid));
        let ground = |spot: &Spot| self.fill(spot).unwrap_or(background);
        match (top.tile == Tile::Wall, bottom.tile == Tile::Wall) {
            (true, true) => Glyph::new('█', solid, background),
            (true, false) => Glyph::new('▀', solid, ground(bottom)),
            (false, true) => Glyph::new('▄', solid, ground(top)),
            (false, false) => self.open_halves(top, bottom),
        }
    }

    /// Two floor tiles. This small, colour says it all, and a symbol would only speckle it.
    fn open_halves(&self, top: &Spot, bottom: &Spot) -> Glyph {
        let background = self.theme.colour(Role::Background);
        match (self.fill(top), self.fill(bottom)) {
            (upper, None) => Glyph::halves(upper, None, background),
            (Some(upper), Some(lower)) if upper == lower => Glyph::new(' ', Color::Reset, lower),
            // An upper half block would pass for a wall.
            (upper, Some(lower)) => Glyph::new('▄', lower, upper.unwrap_or(background)),
        }
    }

    /// The colour of a floor tile that is half a character.
    fn fill(&self, spot: &Spot) -> Option<Color> {
        let role = match spot.mark {
            _ if spot.route != 0 => Role::Route,
            _ if spot.distance.is_some() => return self.heat(spot),
            Mark::Walked | Mark::Explored => Role::Visited,
            Mark::Untouched if !spot.is_sealed => return spot.terrain.map(Sprite::fill),
            Mark::Untouched | Mark::Filled => Role::Filled,
        };
        Some(self.theme.colour(role))
    }

    fn dot(&self, spot: &Spot) -> Glyph {
        if self.theme.is_monochrome() || self.theme.is_ascii() || spot.is_cursor {
            let is_wall = spot.tile == Tile::Wall && !spot.is_cursor;
            let wall = self.plain(self.theme.symbol('●', '#'), Role::Wall);
            return if is_wall { wall } else { self.floor(spot) };
        }
        let role = match (spot.tile, spot.piece) {
            (_, Some(Piece::Walker(_))) => Role::Walker,
            (_, Some(piece)) => {
                return Glyph {
                    colour: self.glyph_of(piece).colour,
                    ..self.tinted('●', Role::Text, spot)
                };
            }
            (Tile::Wall, _) => Role::Wall,
            (Tile::Floor, _) if spot.route != 0 => Role::Route,
            (Tile::Floor, _) if spot.mark == Mark::Filled => Role::Filled,
            (Tile::Floor, _) if spot.mark != Mark::Untouched => Role::Visited,
            (Tile::Floor, _) => Role::Floor,
            _ => return self.plain(' ', Role::Text),
        };
        self.tinted('●', role, spot)
    }
}
