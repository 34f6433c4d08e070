//! [`MazeView`].

mod canvas;
mod contents;
pub(crate) mod graph;
mod overview;
mod painter;
mod scene;
mod scenery;
mod square;
mod trail;
pub(crate) mod window;

use std::fmt;

use maze_core::{Direction, Distances, IntoCell, MazeCell, MazeKind, MazeLike, Position};
use ratatui_core::buffer::Buffer;
use ratatui_core::layout::{self, Rect};
use ratatui_core::widgets::Widget;

pub use maze_core::Sight;
pub use scenery::Sprite;
pub use trail::Trail;
pub use window::Scale;

use self::graph::GraphView;
use self::scene::Scene;
use self::scenery::Layers;
use self::square::SquareView;
use super::Theme;

/// Draws any maze with its start and goals, and any of a walker, a trail, a route and a heat map.
/// A game can add a hero, terrain, items and fog. A [tiling](maze_core::Tiling) is drawn in
/// braille, with its levels side by side, and `▲`, `▼` and `♦` for stairs up, down and both ways.
///
/// Unless it is given a [`Scale`], it is as large as fits, and a game is never so small that it
/// loses its symbols. A maze that is too large for its area scrolls with the hero or the walker.
/// Anything that is placed outside the maze is left out.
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
#[derive(Clone, Copy)]
#[must_use = "a widget does nothing until it is rendered"]
pub struct MazeView<'a, C = Position, T = fn(C) -> Option<Sprite>, F = fn(C) -> Sight> {
    scene: Scene<'a, C>,
    terrain: Option<T>,
    fog: Option<F>,
}

impl<'a, C: MazeCell> MazeView<'a, C> {
    /// A view of the bare maze, in the default [`Theme`].
    pub fn new(maze: &'a impl MazeLike<Cell = C>) -> Self {
        Self { scene: Scene::new(maze.kind()), terrain: None, fog: None }
    }
}

impl<'a, C: MazeCell, T: Fn(C) -> Option<Sprite>, F: Fn(C) -> Sight> MazeView<'a, C, T, F> {
    /// Shows an arrow in a cell: a walker, or the place where a generator is at work. On a tiling it
    /// is `@`.
    pub fn with_walker(self, cell: impl IntoCell<C>, heading: Direction) -> Self {
        Self { scene: Scene { walker: Some((cell.into_cell(), heading)), ..self.scene }, ..self }
    }

    /// Shows where a solver has been. Unless a walker is given, it stands at the trail's head.
    pub fn with_trail(self, trail: &'a Trail<C>) -> Self {
        Self {
            scene: Scene {
                trail: Some(trail),
                walker: self.scene.walker.or(trail.head()),
                ..self.scene
            },
            ..self
        }
    }

    /// Shows a line through these cells, wherever one is next to the one before.
    pub fn with_route(self, route: &'a [C]) -> Self {
        Self { scene: Scene { route, ..self.scene }, ..self }
    }

    /// Colours the floor by distance, and at the large scale or in monochrome numbers it from 0 for
    /// the nearest tenth to 9 for the farthest.
    pub fn with_heat_map(self, distances: &'a Distances<C>) -> Self {
        Self { scene: Scene { heat: Some(distances), ..self.scene }, ..self }
    }

    /// Draws each cell that is in view as `terrain` says, whether it is floor or rock. Where a cell
    /// is half a character, only the colour shows.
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
    /// let view = MazeView::new(&hall).with_terrain(water).with_items(&items).with_fog(fog);
    /// view.render(buffer.area, &mut buffer);
    /// let symbols: String = buffer.content.iter().map(|cell| cell.symbol()).collect();
    /// assert_eq!(symbols, "S ~ $       ");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_terrain<U: Fn(C) -> Option<Sprite>>(self, terrain: U) -> MazeView<'a, C, U, F> {
        MazeView { scene: self.scene, terrain: Some(terrain), fog: self.fog }
    }

    /// Draws a game's hero over all else, and scrolls with them.
    pub fn with_hero(self, cell: impl IntoCell<C>, sprite: Sprite) -> Self {
        Self { scene: Scene { hero: Some((cell.into_cell(), sprite)), ..self.scene }, ..self }
    }

    /// Shows `S` on the start and `G` on the goals, or leaves them out.
    pub fn with_ends(self, has_ends: bool) -> Self {
        Self { scene: Scene { has_ends, ..self.scene }, ..self }
    }

    /// Draws things that stand on cells, over all but the walker and the hero. Of two on one cell,
    /// the later shows.
    pub fn with_items(self, items: &'a [(C, Sprite)]) -> Self {
        Self { scene: Scene { items, ..self.scene }, ..self }
    }

    /// Draws of each cell only what the player knows, as a [`Fog`](maze_core::Fog) can say. A
    /// remembered cell is dim, and has no items. A wall is as well known as the best known cell
    /// that it touches; in a tile map, where walls are cells, `fog` is asked about them too.
    pub fn with_fog<G: Fn(C) -> Sight>(self, fog: G) -> MazeView<'a, C, T, G> {
        MazeView { scene: self.scene, terrain: self.terrain, fog: Some(fog) }
    }

    /// Marks a cell, in reverse video.
    pub fn with_cursor(self, cell: impl IntoCell<C>) -> Self {
        Self { scene: Scene { cursor: Some(cell.into_cell()), ..self.scene }, ..self }
    }

    /// Scrolls to this cell, and not to the cursor, the hero, the walker or the start.
    pub fn with_focus(self, cell: impl IntoCell<C>) -> Self {
        Self { scene: Scene { focus: Some(cell.into_cell()), ..self.scene }, ..self }
    }

    /// Draws at this scale, whether or not the maze then fits.
    pub fn with_scale(self, scale: Scale) -> Self {
        Self { scene: Scene { scale: Some(scale), ..self.scene }, ..self }
    }

    /// Draws in this theme.
    pub fn with_theme(self, theme: Theme) -> Self {
        Self { scene: Scene { theme, ..self.scene }, ..self }
    }

    /// The cell at a place on the screen, when the view is drawn in `area`. It may be solid.
    pub fn cell_at(&self, area: Rect, place: impl Into<layout::Position>) -> Option<C> {
        match self.back_end() {
            BackEnd::Square(view) => view.position_at(area, place.into()).map(|at| view.cell(at)),
            BackEnd::Graph(view) => view.cell_at(area, place.into()),
        }
    }

    /// How many cells are in view in `area`, across and down. On a tiling, it is about how many
    /// there is room for.
    pub fn cells_in_view(&self, area: Rect) -> (usize, usize) {
        match self.back_end() {
            BackEnd::Square(view) => view.cells_in_view(area),
            BackEnd::Graph(view) => view.cells_in_view(area),
        }
    }

    /// Whether the whole maze is in view in `area`.
    pub fn fits(&self, area: Rect) -> bool {
        match self.back_end() {
            BackEnd::Square(view) => view.fits(area),
            BackEnd::Graph(view) => view.fits(area),
        }
    }

    fn back_end(&self) -> BackEnd<'_, C> {
        let terrain = self.terrain.as_ref().map(|terrain| terrain as _);
        let layers = Layers { terrain, fog: self.fog.as_ref().map(|fog| fog as _) };
        match self.scene.maze {
            MazeKind::Square(maze) => {
                BackEnd::Square(SquareView { maze, scene: &self.scene, layers })
            }
            MazeKind::Graph(maze) => BackEnd::Graph(GraphView { maze, scene: &self.scene, layers }),
        }
    }
}

/// Squares are drawn in box-drawing characters or blocks, and tilings in braille.
enum BackEnd<'a, C> {
    Square(SquareView<'a, C>),
    Graph(GraphView<'a, C>),
}

impl<C: MazeCell, T: Fn(C) -> Option<Sprite>, F: Fn(C) -> Sight> Widget for &MazeView<'_, C, T, F> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let area = area.intersection(buffer.area);
        match self.back_end() {
            BackEnd::Square(view) => view.render(area, buffer),
            BackEnd::Graph(view) => view.render(area, buffer),
        }
    }
}

impl<C: MazeCell, T: Fn(C) -> Option<Sprite>, F: Fn(C) -> Sight> Widget for MazeView<'_, C, T, F> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        (&self).render(area, buffer);
    }
}

impl<C: fmt::Debug, T, F> fmt::Debug for MazeView<'_, C, T, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("MazeView").field("maze", &self.scene.maze).finish_non_exhaustive()
    }
}
