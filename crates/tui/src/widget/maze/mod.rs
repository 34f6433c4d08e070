//! [`MazeView`] and [`GraphMazeView`].

mod canvas;
mod contents;
pub(crate) mod graph;
mod overview;
mod painter;
mod scenery;
mod trail;
pub(crate) mod window;

use std::panic::RefUnwindSafe;

use maze_core::{Direction, Distances, Maze, Position};
use ratatui_core::buffer::Buffer;
use ratatui_core::layout::{self, Rect};
use ratatui_core::style::Color;
use ratatui_core::widgets::Widget;

pub use graph::GraphMazeView;
pub use scenery::{Sight, Sprite};
pub use trail::{GraphTrail, Trail};
pub use window::Scale;

use self::contents::VisibleTiles;
use self::painter::Painter;
use self::scenery::Layer;
use self::window::{TileShape, Window};
use super::{Glyph, Role, Theme};

/// Draws a maze with its start and goals, and any of a walker, a trail, a route and a heat map.
/// A game can add terrain, items and fog. For other tilings there is [`GraphMazeView`].
///
/// Unless it is given a [`Scale`], it is as large as fits. A maze that is too large for its area
/// scrolls with the walker. Anything that is placed outside the maze is left out.
///
/// ```
/// use maze_core::{Maze, Solver};
/// use ratatui::{buffer::Buffer, layout::Rect, widgets::Widget};
/// use tui::MazeView;
///
/// let maze: Maze = "+---+---+\n| S     |\n+---+   +\n| G     |\n+---+---+".parse()?;
/// let solution = Solver::Bfs.solve(&maze)?;
/// let mut buffer = Buffer::empty(Rect::new(0, 0, 9, 5));
/// MazeView::new(&maze).with_route(solution.route()).render(buffer.area, &mut buffer);
/// let symbols: String = buffer.content.iter().map(|cell| cell.symbol()).collect();
/// assert_eq!(symbols, concat!(
///     "╭───────╮",
///     "│ S━━━┓ │",
///     "├───╴ ┃ │",
///     "│ G━━━┛ │",
///     "╰───────╯",
/// ));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use = "a widget does nothing until it is rendered"]
pub struct MazeView<'a> {
    maze: &'a Maze,
    trail: Option<&'a Trail>,
    route: &'a [Position],
    heat: Option<&'a Distances>,
    walker: Option<(Position, Direction)>,
    cursor: Option<Position>,
    focus: Option<Position>,
    terrain: Option<Layer<'a, Option<Sprite>>>,
    items: &'a [(Position, Sprite)],
    fog: Option<Layer<'a, Sight>>,
    scale: Option<Scale>,
    theme: Theme,
}

impl<'a> MazeView<'a> {
    /// A view of the bare maze, in the default [`Theme`].
    pub fn new(maze: &'a Maze) -> Self {
        Self {
            maze,
            trail: None,
            route: &[],
            heat: None,
            walker: None,
            cursor: None,
            focus: None,
            terrain: None,
            items: &[],
            fog: None,
            scale: None,
            theme: Theme::new(),
        }
    }

    /// Shows an arrow in a cell: a walker, or the place where a generator is at work.
    pub fn with_walker(self, cell: impl Into<Position>, heading: Direction) -> Self {
        Self { walker: Some((cell.into(), heading)), ..self }
    }

    /// Shows where a solver has been. Unless a walker is given, it stands at the trail's head.
    pub fn with_trail(self, trail: &'a Trail) -> Self {
        Self { trail: Some(trail), walker: self.walker.or(trail.head()), ..self }
    }

    /// Shows a line through these cells, wherever one is next to the one before.
    pub fn with_route(self, route: &'a [Position]) -> Self {
        Self { route, ..self }
    }

    /// Colours the floor by distance, and at the large scale or in monochrome numbers it from 0 for
    /// the nearest tenth to 9 for the farthest.
    pub fn with_heat_map(self, distances: &'a Distances) -> Self {
        Self { heat: Some(distances), ..self }
    }

    /// Draws the floor of each cell that is in view as `terrain` says. Where a cell is half a
    /// character, only the colour shows.
    ///
    /// ```
    /// use maze_core::{Maze, Position};
    /// use ratatui::{buffer::Buffer, layout::Rect, style::Color, widgets::Widget};
    /// use tui::{MazeView, Sight, Sprite};
    ///
    /// let hall: Maze = "S....G".parse()?;
    /// let water = |at: Position| (at.x == 1).then_some(Sprite::new('~', Color::Blue));
    /// let items = [(Position::new(2, 0), Sprite::new('$', Color::Yellow))];
    /// let fog = |at: Position| if at.x < 4 { Sight::Visible } else { Sight::Hidden };
    ///
    /// let mut buffer = Buffer::empty(Rect::new(0, 0, 12, 1));
    /// let view = MazeView::new(&hall).with_terrain(&water).with_items(&items).with_fog(&fog);
    /// view.render(buffer.area, &mut buffer);
    /// let symbols: String = buffer.content.iter().map(|cell| cell.symbol()).collect();
    /// assert_eq!(symbols, "S ~ $       ");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_terrain(
        self,
        terrain: &'a (impl Fn(Position) -> Option<Sprite> + Sync + RefUnwindSafe),
    ) -> Self {
        Self { terrain: Some(Layer(terrain)), ..self }
    }

    /// Draws things that stand on cells, over all but the walker. Of two on one cell, the later shows.
    pub fn with_items(self, items: &'a [(Position, Sprite)]) -> Self {
        Self { items, ..self }
    }

    /// Draws of each cell only what the player knows. A wall is as well known as the best known cell
    /// that it touches; in a tile map, where walls are cells, `fog` is asked about them too.
    pub fn with_fog(self, fog: &'a (impl Fn(Position) -> Sight + Sync + RefUnwindSafe)) -> Self {
        Self { fog: Some(Layer(fog)), ..self }
    }

    /// Marks a cell, in reverse video.
    pub fn with_cursor(self, cell: impl Into<Position>) -> Self {
        Self { cursor: Some(cell.into()), ..self }
    }

    /// Scrolls to this cell, and not to the cursor, the walker or the start.
    pub fn with_focus(self, cell: impl Into<Position>) -> Self {
        Self { focus: Some(cell.into()), ..self }
    }

    /// Draws at this scale, whether or not the maze then fits.
    pub fn with_scale(self, scale: Scale) -> Self {
        Self { scale: Some(scale), ..self }
    }

    /// Draws in this theme.
    pub fn with_theme(self, theme: Theme) -> Self {
        Self { theme, ..self }
    }

    /// The cell at a place on the screen, when the view is drawn in `area`. It may be solid.
    pub fn cell_at(&self, area: Rect, place: impl Into<layout::Position>) -> Option<Position> {
        let (window, place) = (self.window(area), place.into());
        if window.scale == Scale::Fit {
            return self.overview_cell(area, place);
        }
        let (tile, is_second_half) =
            window.area.contains(place).then(|| window.tile_at(place.x, place.y))?;
        if self.maze.is_tile_map() {
            let lower = Position::new(tile.x, tile.y + window.shape.stack - 1);
            return Some(
                [tile, lower].into_iter().find(|&at| self.maze.is_open(at)).unwrap_or(tile),
            );
        }
        let x = (tile.x + usize::from(is_second_half)).saturating_sub(1) / 2;
        Some(self.nearest(Position::new(x, tile.y / 2)))
    }

    /// How many cells are in view in `area`, across and down.
    pub fn cells_in_view(&self, area: Rect) -> (usize, usize) {
        let window = self.window(area);
        if window.scale == Scale::Fit {
            return (self.maze.width(), self.maze.height());
        }
        let tiles_a_cell = if self.maze.is_tile_map() { 1 } else { 2 };
        (window.across.len() / tiles_a_cell, window.down.len() / tiles_a_cell)
    }

    fn nearest(&self, cell: Position) -> Position {
        Position::new(cell.x.min(self.maze.width() - 1), cell.y.min(self.maze.height() - 1))
    }

    fn window(&self, area: Rect) -> Window {
        let tiles = self.maze.tiles();
        let shape_of = |scale| TileShape::new(scale, &self.theme, self.maze.is_tile_map());
        let fits = |scale| {
            let (across, down) = shape_of(scale).capacity(area);
            across >= tiles.width() && down >= tiles.height()
        };
        let scale = match self.scale {
            None | Some(Scale::Fit) if fits(Scale::Large) => Scale::Large,
            Some(Scale::Fit) if fits(Scale::Small) => Scale::Small,
            scale => scale.unwrap_or(Scale::Small),
        };
        let shape = match shape_of(scale) {
            wide if scale == Scale::Dots && wide.capacity(area).0 < tiles.width() => {
                TileShape::NARROW
            }
            shape => shape,
        };
        let focus = self.focus.or(self.cursor).or(self.walker.map(|(cell, _)| cell));
        let focus = tiles.tile_of(self.nearest(focus.unwrap_or(self.maze.start())));
        Window::new(tiles, scale, shape, focus, area)
    }
}

impl Widget for &MazeView<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let area = area.intersection(buffer.area);
        let window = self.window(area);
        if window.scale == Scale::Fit {
            return self.render_overview(area, buffer);
        }
        let painter = Painter {
            tiles_in_view: VisibleTiles::survey(self, &window),
            window: &window,
            theme: &self.theme,
            is_tile_map: self.maze.is_tile_map(),
            greatest_distance: self.heat.map_or(0, Distances::max),
        };
        let blank = Glyph::new(' ', Color::Reset, self.theme.colour(Role::Background));
        for place in area.positions() {
            let is_maze = window.area.contains(place);
            let glyph = if is_maze { painter.glyph(place.x, place.y) } else { blank };
            glyph.put(&mut buffer[place]);
        }
    }
}

impl Widget for MazeView<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        (&self).render(area, buffer);
    }
}
