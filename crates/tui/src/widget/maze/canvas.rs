//! Lines in braille dots, over tinted characters.

use automata_core::Grid;
use gridlab_support::{Strokes, dots_along, stroke_between};
use maze_core::Point;
use ratatui_core::buffer::Buffer;
use ratatui_core::layout::{Position, Rect};
use ratatui_core::style::{Color, Modifier};

use super::Sprite;
use super::trail::Footprint;
use crate::widget::{Glyph, Role, Theme};

/// The dots of a character, across and down. They are about as far apart either way.
const DOTS: (usize, usize) = (Strokes::ACROSS, Strokes::DOWN);

/// Which part of a picture is where on the screen.
#[derive(Clone, Copy)]
pub(super) struct Projection {
    area: Rect,
    /// Dots to a unit of the picture.
    pub(super) zoom: f64,
    /// The dot of the picture that is at the area's top left.
    origin: Point,
}

impl Projection {
    /// The zoom at which a picture just fits.
    pub(super) fn fitting_zoom(extent: Point, area: Rect) -> f64 {
        let (across, down) = room(area);
        (across / extent.0).min(down / extent.1).max(f64::MIN_POSITIVE)
    }

    /// Centres a picture that fits; one that does not scrolls to have `focus` near the middle. It
    /// scrolls by whole characters, so that a line keeps its look.
    pub(super) fn new(extent: Point, zoom: f64, focus: Point, area: Rect) -> Self {
        let origin = |room: f64, all: f64, focus: f64, grain: usize| {
            let (spare, grain) = (all * zoom - room, grain as f64);
            let dots = if spare <= 0.5 {
                spare / 2.0
            } else {
                (focus * zoom - room / 2.0).clamp(0.0, spare)
            };
            ((dots - 0.25) / grain).ceil() * grain
        };
        let (across, down) = room(area);
        let origin =
            (origin(across, extent.0, focus.0, DOTS.0), origin(down, extent.1, focus.1, DOTS.1));
        Self { area, zoom, origin }
    }

    fn dot(&self, (x, y): Point) -> Point {
        (x * self.zoom - self.origin.0, y * self.zoom - self.origin.1)
    }

    /// The point in the middle of a character of the screen.
    pub(super) fn point(&self, place: Position) -> Option<Point> {
        let at = |character: u16, dots: usize, origin: f64| {
            ((f64::from(character) + 0.5) * dots as f64 - 0.5 + origin) / self.zoom
        };
        self.area.contains(place).then(|| {
            (
                at(place.x - self.area.x, DOTS.0, self.origin.0),
                at(place.y - self.area.y, DOTS.1, self.origin.1),
            )
        })
    }

    /// Whether a point is within `margin` units of the view.
    pub(super) fn is_near(&self, point: Point, margin: f64) -> bool {
        let ((x, y), (across, down), margin) =
            (self.dot(point), room(self.area), margin * self.zoom + 1.0);
        (-margin..across + margin).contains(&x) && (-margin..down + margin).contains(&y)
    }
}

/// From the first dot of an area to its last.
pub(super) fn room(area: Rect) -> Point {
    let dots =
        |characters: u16, dots: usize| (usize::from(characters) * dots).saturating_sub(1) as f64;
    (dots(area.width, DOTS.0), dots(area.height, DOTS.1))
}

#[derive(Clone, Copy, Default)]
struct Character {
    lines: Strokes,
    tint: Option<Color>,
    symbol: Option<(Sprite, Modifier)>,
    is_dim: bool,
}

/// Every dot has the walls' colour, as a character has only one. All else is a tint or a symbol.
pub(super) struct Canvas<'a> {
    pub(super) projection: Projection,
    theme: &'a Theme,
    characters: Grid<Character>,
    /// Whether what is drawn from now on is only remembered.
    pub(super) is_dim: bool,
}

impl<'a> Canvas<'a> {
    pub(super) fn new(projection: Projection, theme: &'a Theme) -> Self {
        let characters = Grid::filled(
            projection.area.width.into(),
            projection.area.height.into(),
            Character::default(),
        );
        Self { projection, theme, characters, is_dim: false }
    }

    /// The character at a point, and the dot there.
    fn at(&mut self, point: Point) -> Option<(&mut Character, (usize, usize))> {
        let (x, y) = self.projection.dot(point);
        let (x, y) =
            (x >= -0.5 && y >= -0.5).then_some(((x + 0.5) as usize, (y + 0.5) as usize))?;
        let character = self.characters.get_mut(x / DOTS.0, y / DOTS.1)?;
        character.is_dim = self.is_dim;
        Some((character, (x, y)))
    }

    /// A point for each dot along a line.
    pub(super) fn along(&self, from: Point, to: Point) -> impl Iterator<Item = Point> + use<> {
        dots_along(from, to, self.projection.zoom)
    }

    pub(super) fn plot(&mut self, point: Point, stroke: u8) {
        if let Some((character, dot)) = self.at(point) {
            character.lines.plot(dot, stroke);
        }
    }

    pub(super) fn line(&mut self, points: &[Point]) {
        for pair in points.windows(2) {
            let stroke = stroke_between(pair[0], pair[1]);
            self.along(pair[0], pair[1]).for_each(|point| self.plot(point, stroke));
        }
    }

    pub(super) fn tint(&mut self, point: Point, colour: Color) {
        if let Some((character, _)) = self.at(point) {
            character.tint = Some(colour);
        }
    }

    /// Tints the characters whose middles are inside a polygon.
    pub(super) fn fill(&mut self, corners: &[Point], colour: Color) {
        let Projection { area, .. } = self.projection;
        let span = |pick: fn(Point) -> f64, dots: usize, limit: u16| {
            let places = corners
                .iter()
                .map(|&corner| (pick(self.projection.dot(corner)) / dots as f64) as u16);
            places.clone().min().unwrap_or(0)
                ..places.max().unwrap_or(0).saturating_add(1).min(limit)
        };
        let (across, down) =
            (span(|at| at.0, DOTS.0, area.width), span(|at| at.1, DOTS.1, area.height));
        for (x, y) in down.flat_map(|y| across.clone().map(move |x| (x, y))) {
            let middle = self.projection.point(Position::new(area.x + x, area.y + y));
            if let Some(middle) = middle.filter(|&middle| encloses(corners, middle)) {
                self.tint(middle, colour);
            }
        }
    }

    pub(super) fn symbol(&mut self, point: Point, symbol: char, role: Role, modifier: Modifier) {
        self.sprite(point, Sprite::new(symbol, self.theme.colour(role)), modifier);
    }

    pub(super) fn sprite(&mut self, point: Point, sprite: Sprite, modifier: Modifier) {
        if let Some((character, _)) = self.at(point) {
            character.symbol = Some((sprite, modifier));
        }
    }

    /// A symbol that gives way to a wall.
    pub(super) fn hint(&mut self, point: Point, symbol: char) {
        if self.at(point).is_some_and(|(character, _)| character.lines.is_empty()) {
            self.symbol(point, symbol, Role::Text, Modifier::empty());
        }
    }

    /// A point of a route: a tint, or a symbol where there is no colour.
    pub(super) fn route(&mut self, point: Point, is_over_walls: bool) {
        let symbol = self.theme.symbol('•', '*');
        match self.theme.is_monochrome() {
            true if is_over_walls => self.symbol(point, symbol, Role::Route, Modifier::BOLD),
            true => self.hint(point, symbol),
            false => self.tint(point, self.theme.colour(Role::Route)),
        }
    }

    /// The colour of a floor with a distance and the greatest one, or else with a mark.
    pub(super) fn floor_colour(
        &self,
        heat: Option<(usize, usize)>,
        mark: Footprint,
    ) -> Option<Color> {
        match (heat, mark) {
            (Some((distance, greatest)), _) => Some(self.theme.heat(distance, greatest)),
            (None, Footprint::Untouched) => None,
            (None, Footprint::Filled) => Some(self.theme.colour(Role::Filled)),
            (None, _) => Some(self.theme.colour(Role::Visited)),
        }
    }

    pub(super) fn render(&self, buffer: &mut Buffer) {
        let theme = self.theme;
        for (place, character) in self.projection.area.positions().zip(self.characters.iter()) {
            let background = character.tint.unwrap_or(theme.colour(Role::Background));
            let lines = character.lines.symbol(theme.is_ascii());
            let mut glyph = match character.symbol {
                Some((sprite, modifier)) => Glyph { modifier, ..sprite.glyph(theme) },
                None => Glyph::new(lines, theme.colour(Role::Wall), background),
            };
            if character.is_dim {
                glyph.modifier |= Modifier::DIM;
            }
            glyph.put(&mut buffer[place]);
        }
    }
}

/// By the number of sides that a ray to the right crosses.
pub(super) fn encloses(corners: &[Point], (x, y): Point) -> bool {
    let sides = corners.iter().zip(corners.iter().cycle().skip(1));
    let crosses = |(a, b): &(&Point, &Point)| {
        (a.1 > y) != (b.1 > y) && x < a.0 + (y - a.1) / (b.1 - a.1) * (b.0 - a.0)
    };
    sides.filter(crosses).count() % 2 == 1
}
