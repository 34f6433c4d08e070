//! [`LifeView`].

mod camera;
mod cells;
#[cfg(feature = "app")]
pub(super) mod editing;
mod ink;
mod items;
mod mosaic;
mod tally;

use std::borrow::Borrow;
use std::fmt;
use std::ops::Range;

use automata_core::{Bounds, Grid, RuleSpec, Topology, Viewport};
use ratatui_core::buffer::Buffer;
use ratatui_core::layout::Rect;
use ratatui_core::style::Color;
use ratatui_core::widgets::Widget;

pub use camera::{Camera, Zoom};
pub use cells::Cells;
pub use ink::Ink;

use self::camera::Rows;
use self::mosaic::Mosaic;
use self::tally::Tally;
use super::{Glyph, Role, Sprite, Theme};

/// A `Grid<u8>` does not know its rule. This many states get a colour each.
const STATES_OF_A_GRID: usize = 8;
/// How far a faint colour is from a rule's own background: about as far as in the dark theme.
const TINT: u8 = 40;

/// Draws the cells of an automaton: any of [`Cells`], or a `Grid` of your own type
/// [with your own inks](Self::with_ink).
///
/// Unless it is given a [`Camera`], it shows all the cells, as large as fits. A bounded universe
/// gets a frame, and a hexagonal rule gets [hexagons](Self::with_hexagons). States take the rule's own colours if it has any, the background too, and else
/// the theme's.
///
/// ```
/// use automata_core::{Pattern, Universe};
/// use ratatui::{buffer::Buffer, layout::Rect, widgets::Widget};
/// use tui::{LifeView, Theme};
///
/// let universe = Universe::new(&Pattern::named("glider")?)?;
/// let mut buffer = Buffer::empty(Rect::new(0, 0, 6, 3));
/// LifeView::new(&universe).with_theme(Theme::monochrome()).render(buffer.area, &mut buffer);
/// assert_eq!(buffer, Buffer::with_lines([
///     "  ██  ",
///     "    ██",
///     "██████",
/// ]));
/// # Ok::<(), automata_core::Error>(())
/// ```
#[must_use = "a widget does nothing until it is rendered"]
pub struct LifeView<'a, C, F = ()> {
    cells: &'a C,
    ink: F,
    items: Vec<((i64, i64), Sprite)>,
    settings: Settings,
}

#[derive(Clone, Copy, Debug, Default)]
struct Settings {
    camera: Option<Camera>,
    cursor: Option<(i64, i64)>,
    /// If the user has said.
    has_hexagons: Option<bool>,
    theme: Theme,
}

impl Settings {
    /// A rule's colours are made for its own background, and some would vanish on the theme's.
    fn for_rule(mut self, rule: Option<&RuleSpec>) -> Self {
        // A user's camera also tells which cell is under the mouse, so it has to be obeyed.
        if self.camera.is_none() {
            self.has_hexagons = self.has_hexagons.or(rule.map(RuleSpec::is_hexagonal));
        }
        if let Some(colour @ Color::Rgb(red, green, blue)) = own_colour(rule, 0, &self.theme) {
            let [red, green, blue] = [red, green, blue]
                .map(|level| level.checked_add(TINT).unwrap_or_else(|| level - TINT));
            self.theme = self
                .theme
                .with_colour(Role::Background, colour)
                .with_colour(Role::Filled, Color::Rgb(red, green, blue));
        }
        self
    }
}

fn own_colour(rule: Option<&RuleSpec>, state: u8, theme: &Theme) -> Option<Color> {
    let [red, green, blue] = rule.filter(|_| !theme.is_monochrome())?.colour(state)?;
    Some(Color::Rgb(red, green, blue))
}

impl<'a, C> LifeView<'a, C> {
    /// A view of all the cells, in the default [`Theme`].
    pub fn new(cells: &'a C) -> Self {
        Self { cells, ink: (), items: Vec::new(), settings: Settings::default() }
    }
}

impl<'a, T> LifeView<'a, Grid<T>> {
    /// Draws each cell as `ink` says: with a `Color`, an `Option<Color>`, a `[u8; 3]` or an [`Ink`].
    ///
    /// From [`Zoom::BRAILLE`] out, a character has only two colours. Its background is the
    /// commonest ink among its cells. Its dots are the next commonest, or one that is scarce in the
    /// whole view, so that a thin line of it still shows.
    ///
    /// ```
    /// use automata_core::Grid;
    /// use ratatui::{buffer::Buffer, layout::Rect, style::Color, widgets::Widget};
    /// use tui::LifeView;
    ///
    /// enum Plot { Tree, Fire, Ash }
    ///
    /// let forest = Grid::from_vec(3, 1, vec![Plot::Tree, Plot::Fire, Plot::Ash]);
    /// let view = LifeView::new(&forest).with_ink(|plot| match plot {
    ///     Plot::Tree => Some(Color::Green),
    ///     Plot::Fire => Some(Color::Red),
    ///     Plot::Ash => None,
    /// });
    /// let mut buffer = Buffer::empty(Rect::new(0, 0, 6, 1));
    /// view.render(buffer.area, &mut buffer);
    /// assert_eq!(buffer[(2, 0)].fg, Color::Red);
    /// ```
    pub fn with_ink<I: Into<Ink>, F: Fn(&T) -> I>(self, ink: F) -> LifeView<'a, Grid<T>, F> {
        LifeView { cells: self.cells, ink, items: self.items, settings: self.settings }
    }
}

impl<C, F> LifeView<'_, C, F> {
    /// Shows what the camera sees. A grid's top left cell is at `(0, 0)`.
    pub fn with_camera(mut self, camera: Camera) -> Self {
        self.settings.camera = Some(camera);
        self
    }

    /// Marks the cell `(x, y)`: with brackets, or in reverse video if it is too small for them.
    pub fn with_cursor(mut self, x: i64, y: i64) -> Self {
        self.settings.cursor = Some((x, y));
        self
    }

    /// Draws things that stand on cells, such as agents. Of two on one cell, the later shows. At
    /// [`Zoom::HALF_BLOCK`] a thing is a square of its colour, so that it hides no other cell.
    ///
    /// ```
    /// use automata_core::Grid;
    /// use ratatui::{buffer::Buffer, layout::Rect, style::Color, widgets::Widget};
    /// use tui::{LifeView, Sprite};
    ///
    /// let (field, ants) = (Grid::filled(3, 1, false), [((1, 0), Sprite::new('*', Color::Red))]);
    /// let mut buffer = Buffer::empty(Rect::new(0, 0, 6, 1));
    /// LifeView::new(&field).with_items(&ants).render(buffer.area, &mut buffer);
    /// assert_eq!(buffer[(2, 0)].symbol(), "*");
    /// ```
    pub fn with_items<X: TryInto<i64> + Copy>(
        mut self,
        items: impl IntoIterator<Item = impl Borrow<((X, X), Sprite)>>,
    ) -> Self {
        let on_plane = |&((x, y), sprite): &((X, X), Sprite)| {
            Some(((x.try_into().ok()?, y.try_into().ok()?), sprite))
        };
        self.items = items.into_iter().filter_map(|item| on_plane(item.borrow())).collect();
        self
    }

    /// Whether the cells are hexagons, as [`Camera::with_hexagons`] describes. Otherwise the camera
    /// decides, or if none is given, the rule.
    pub fn with_hexagons(mut self, has_hexagons: bool) -> Self {
        self.settings.has_hexagons = Some(has_hexagons);
        self
    }

    /// Draws in this theme.
    pub fn with_theme(mut self, theme: Theme) -> Self {
        self.settings.theme = theme;
        self
    }
}

impl<C: Cells> Widget for &LifeView<'_, C> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let settings = self.settings.for_rule(self.cells.rule_spec());
        if let Some(screen) = DotArea::new(&settings, area, buffer, || self.cells.extent()) {
            screen.paint_states(self.cells, None, buffer);
            screen.put_items(&self.items, buffer);
        }
    }
}

impl<T, I: Into<Ink>, F: Fn(&T) -> I> Widget for &LifeView<'_, Grid<T>, F> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let extent = || cells::rectangle(self.cells.width(), self.cells.height());
        let Some(screen) = DotArea::new(&self.settings, area, buffer, extent) else { return };
        let ink = |cell: &T| (self.ink)(cell).into();
        let tally = screen.tally(self.cells, screen.viewport, ink);
        let dots = match &tally {
            Some(tally) => tally.first_inks(),
            None => cells::sample(self.cells, screen.viewport, ink, Ink::is_visible),
        };
        screen.paint(&dots, |&ink| ink, None, tally.and_then(Mosaic::new), buffer);
        screen.put_items(&self.items, buffer);
    }
}

impl<C: Cells> Widget for LifeView<'_, C> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        (&self).render(area, buffer);
    }
}

impl<T, I: Into<Ink>, F: Fn(&T) -> I> Widget for LifeView<'_, Grid<T>, F> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        (&self).render(area, buffer);
    }
}

impl<C, F: Clone> Clone for LifeView<'_, C, F> {
    fn clone(&self) -> Self {
        Self { ink: self.ink.clone(), items: self.items.clone(), ..*self }
    }
}

impl<C, F> fmt::Debug for LifeView<'_, C, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Settings { camera, cursor, .. } = &self.settings;
        f.debug_struct("LifeView")
            .field("camera", camera)
            .field("cursor", cursor)
            .finish_non_exhaustive()
    }
}

/// An area of the screen, as dots.
struct DotArea<'a> {
    settings: &'a Settings,
    area: Rect,
    camera: Camera,
    rows: Rows,
    /// The dots to sample: those of the area that are on the 64-bit plane.
    viewport: Viewport,
    /// How many dots of the area come before the viewport's first.
    margin: (usize, usize),
}

impl<'a> DotArea<'a> {
    fn new(
        settings: &'a Settings,
        area: Rect,
        buffer: &Buffer,
        extent: impl FnOnce() -> Option<Bounds>,
    ) -> Option<Self> {
        let area = Some(area.intersection(buffer.area)).filter(|area| !area.is_empty())?;
        let given = settings.camera.unwrap_or_default();
        let given = given.with_hexagons(settings.has_hexagons.unwrap_or(given.has_hexagons()));
        let fitted = || extent().map(|bounds| given.fitted(bounds, area));
        let camera = settings.camera.is_none().then(fitted).flatten().unwrap_or(given);
        let rows = camera.rows(area);
        let (first, shift) = (camera.first_dot(area), camera.zoom().shift());
        // Three more columns and one more row take in any big cell that is cut off.
        let size = camera.zoom().dots(i128::from(area.width) + 3, i128::from(area.height) + 1);
        let size = (size.0 + rows.slant(size.1 as usize + 2) as i128, size.1);
        let [(left, width, before), (top, height, above)] = [(first.0, size.0), (first.1, size.1)]
            .map(|(first, dots)| {
                let start = first.max((i64::MIN >> shift).into());
                ((start << shift) as i64, (first + dots - start) as usize, (start - first) as usize)
            });
        let viewport = Viewport::new(left, top, width, height).with_zoom(shift);
        Some(Self { settings, area, camera, rows, viewport, margin: (before, above) })
    }

    /// In the inks of their states, but for the dots that `cover` has, which take its ink.
    fn paint_states(
        &self,
        cells: &impl Cells,
        cover: Option<(&Grid<u8>, Ink)>,
        buffer: &mut Buffer,
    ) {
        let (rule, theme) = (cells.rule_spec(), &self.settings.theme);
        let states = rule.map_or(STATES_OF_A_GRID, |rule| rule.states().into());
        let has_colours = rule.is_some_and(|rule| rule.colour(1).is_some());
        let inks: [Ink; 256] =
            std::array::from_fn(|state| match own_colour(rule, state as u8, theme) {
                Some(colour) if state > 0 => Ink::new(colour),
                _ if has_colours => Ink::of_state(state, states, theme).numbered(state),
                _ => Ink::of_state(state, states, theme),
            });
        let dots = cells.states_in(self.viewport);
        let topology = rule.map(RuleSpec::topology).filter(|&shape| shape != Topology::UNBOUNDED);
        let ink = |&state: &u8| inks[usize::from(state)];
        let Some((cover, cover_ink)) = cover else {
            let each_dot = Viewport::new(0, 0, dots.width(), dots.height());
            let mosaic =
                has_colours.then(|| Mosaic::new(self.tally(&dots, each_dot, ink)?)).flatten();
            return self.paint(&dots, ink, topology, mosaic, buffer);
        };
        let covered = |x, y| if cover[(x, y)] == 0 { ink(&dots[(x, y)]) } else { cover_ink };
        self.paint(
            &Grid::from_fn(dots.width(), dots.height(), covered),
            |&ink| ink,
            topology,
            None,
            buffer,
        );
    }

    /// For cells that are too small to have a colour each.
    fn tally<T>(
        &self,
        grid: &Grid<T>,
        viewport: Viewport,
        ink: impl Fn(&T) -> Ink,
    ) -> Option<Tally> {
        let is_needed = self.camera.zoom() >= Zoom::BRAILLE && !self.settings.theme.is_monochrome();
        is_needed.then(|| Tally::new(grid, cells::spans(grid, viewport), |cell| ink(cell).colour()))
    }

    fn paint<D>(
        &self,
        dots: &Grid<D>,
        ink_of: impl Fn(&D) -> Ink,
        topology: Option<Topology>,
        mosaic: Option<Mosaic>,
        buffer: &mut Buffer,
    ) {
        let sampled = |x: usize, y: usize| {
            let dot = dots.get(x.wrapping_sub(self.margin.0), y.wrapping_sub(self.margin.1));
            dot.map_or(Ink::NONE, &ink_of)
        };
        let Some(topology) = topology else { return self.fill(sampled, mosaic, buffer) };
        let grid = topology.bounds();
        let corners = [((grid.left(), grid.top()), -1), ((grid.right(), grid.bottom()), 1)];
        let [first, last] = corners.map(|(corner, outwards)| {
            let (x, y) = self.camera.dot_of(self.area, corner);
            [x, y].map(|dot| (dot + outwards).clamp(-1, i32::MAX.into()) as isize)
        });
        let edge = Ink::of_edge(&self.settings.theme);
        let framed = |x: usize, y: usize| {
            let (across, down) = (x as isize, y as isize);
            let depth = (across - first[0]).min(last[0] - across);
            if depth.min(down - first[1]).min(last[1] - down) == 0 { edge } else { sampled(x, y) }
        };
        self.fill(framed, mosaic, buffer);
    }

    fn fill(
        &self,
        dot: impl Fn(usize, usize) -> Ink,
        mut mosaic: Option<Mosaic>,
        buffer: &mut Buffer,
    ) {
        let (area, zoom, theme) = (self.area, self.camera.zoom(), &self.settings.theme);
        let cursor = self.settings.cursor.map(|cell| self.camera.dot_of(area, cell));
        let cursor = cursor.and_then(|dot| self.place_of(dot));
        for row in 0..area.height {
            let (start, y) =
                (buffer.index_of(area.x, area.y + row), zoom.dots(0, row.into()).1 as usize);
            for (column, cell) in (0..area.width).zip(&mut buffer.content[start..]) {
                let lefts = [0, 1, 2, 3].map(|dy| self.rows.dot_at(column, y + dy));
                let mixed = mosaic.as_mut().map(|mosaic| {
                    let lefts = lefts.map(|x| x.wrapping_sub(self.margin.0));
                    mosaic.glyph(lefts, y.wrapping_sub(self.margin.1), theme)
                });
                // Where the mosaic is empty there may be a frame.
                let mut glyph =
                    mixed.filter(|glyph: &Glyph| glyph.symbol != ' ').unwrap_or_else(|| {
                        ink::glyph(zoom, theme, |dx, dy| dot(lefts[dy] + dx, y + dy))
                    });
                if let Some([columns, rows]) = &cursor
                    && columns.contains(&column.into())
                    && rows.contains(&row.into())
                {
                    glyph =
                        ink::cursor(glyph, zoom, (i32::from(column) - columns.start) as u16, theme);
                }
                glyph.put(cell);
            }
        }
    }

    /// The columns and the rows that a dot takes, unless it is far outside the area.
    fn place_of(&self, (x, y): (i128, i128)) -> Option<[Range<i32>; 2]> {
        let near = |dot: i128| i32::try_from(dot).ok().filter(|dot| (0..1 << 20).contains(dot));
        let (x, y) = (near(x)?, near(y)?);
        // So many dots are in four columns, and in two rows.
        let (across, down) = self.camera.zoom().dots(4, 2);
        let (across, down) = (across as i32, down as i32);
        let x = x - self.rows.slant(y as usize) as i32;
        let left = (4 * x).div_euclid(across) - self.rows.stagger(y as usize) as i32;
        let top = 2 * y / down;
        Some([left..left + (4 / across).max(1), top..top + (2 / down).max(1)])
    }
}
