//! [`GraphMazeView`].

use maze_core::{GraphDistances, GraphMaze, Point};
use ratatui_core::buffer::Buffer;
use ratatui_core::layout::{Position, Rect};
use ratatui_core::style::Modifier;
use ratatui_core::widgets::Widget;

use super::canvas::{Canvas, Projection, encloses};
use super::painter::{digit, footprint};
use super::trail::Footprint;
use super::{GraphTrail, Scale};
use crate::widget::{Role, Theme};

/// Dots from one cell to the next: at the two scales, and the fewest at which walls can be told apart.
const LARGE: f64 = 12.0;
const SMALL: f64 = 6.0;
const LEGIBLE: f64 = 3.0;

/// No part of a cell of a built-in tiling is farther than this from its centre.
const REACH: f64 = 1.5;

/// Draws a maze on any [tiling](maze_core::Tiling) in braille, with its start and goals, and any of
/// a walker, a trail, a route and a heat map. Levels lie side by side, with `▲`, `▼` and `♦` for
/// stairs up, down and both ways.
///
/// Unless it is given a [`Scale`], it is as large as fits. A maze that is too large for its area
/// scrolls with the walker. Numbers that are not those of cells are left out.
///
/// ```
/// use maze_core::{Generator, Solver, Tiling, Wilson};
/// use ratatui::{buffer::Buffer, layout::Rect, widgets::Widget};
/// use tui::GraphMazeView;
///
/// let maze = Wilson::new().generate_on(&Tiling::circle(6)?, 7)?;
/// let solution = Solver::Bfs.solve_on(&maze)?;
/// let mut buffer = Buffer::empty(Rect::new(0, 0, 80, 24));
/// GraphMazeView::new(&maze).with_route(solution.route()).render(buffer.area, &mut buffer);
/// assert!(buffer.content.iter().any(|cell| cell.symbol() == "G"));
/// # Ok::<(), maze_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use = "a widget does nothing until it is rendered"]
pub struct GraphMazeView<'a> {
    maze: &'a GraphMaze,
    trail: Option<&'a GraphTrail>,
    route: &'a [usize],
    heat: Option<&'a GraphDistances>,
    walker: Option<usize>,
    cursor: Option<usize>,
    focus: Option<usize>,
    scale: Option<Scale>,
    theme: Theme,
}

impl<'a> GraphMazeView<'a> {
    /// A view of the bare maze, in the default [`Theme`].
    pub fn new(maze: &'a GraphMaze) -> Self {
        Self {
            maze,
            trail: None,
            route: &[],
            heat: None,
            walker: None,
            cursor: None,
            focus: None,
            scale: None,
            theme: Theme::new(),
        }
    }

    /// Shows `@` in a cell: a walker, or the place where a generator is at work.
    pub fn with_walker(self, cell: usize) -> Self {
        Self { walker: self.existing(cell), ..self }
    }

    /// Shows where a solver has been. Unless a walker is given, it stands at the trail's head.
    pub fn with_trail(self, trail: &'a GraphTrail) -> Self {
        let head = trail.head().and_then(|cell| self.existing(cell));
        Self { trail: Some(trail), walker: self.walker.or(head), ..self }
    }

    /// Shows a line through these cells, wherever one is next to the one before.
    pub fn with_route(self, route: &'a [usize]) -> Self {
        Self { route, ..self }
    }

    /// Colours the floor by distance. In monochrome it is numbered by tenths instead.
    pub fn with_heat_map(self, distances: &'a GraphDistances) -> Self {
        Self { heat: Some(distances), ..self }
    }

    /// Marks a cell, in reverse video.
    pub fn with_cursor(self, cell: usize) -> Self {
        Self { cursor: self.existing(cell), ..self }
    }

    /// Scrolls to this cell, and not to the cursor, the walker or the start.
    pub fn with_focus(self, cell: usize) -> Self {
        Self { focus: self.existing(cell), ..self }
    }

    /// Draws at this scale. A `Large` cell is 12 dots across, and a `Small` one 6; in ASCII, which
    /// has no dots, they take twice the room. `Dots` is as `Small`.
    pub fn with_scale(self, scale: Scale) -> Self {
        Self { scale: Some(scale), ..self }
    }

    /// Draws in this theme.
    pub fn with_theme(self, theme: Theme) -> Self {
        Self { theme, ..self }
    }

    /// The cell at a place on the screen, when the view is drawn in `area`.
    pub fn cell_at(&self, area: Rect, place: impl Into<Position>) -> Option<usize> {
        let (projection, tiling) = (self.projection(area), self.maze.tiling());
        let point = projection.point(place.into())?;
        let apart = |cell: usize| {
            let (x, y) = tiling.centre(cell);
            (x - point.0).hypot(y - point.1)
        };
        // A character is 4 dots high, so it may cover a cell that its middle is not in.
        let slack = 0.5_f64.max(2.5 / projection.zoom);
        let near: Vec<_> =
            (0..tiling.cell_count()).filter(|&cell| apart(cell) < REACH + slack).collect();
        let inside = near.iter().find(|&&cell| encloses(&tiling.outline(cell), point));
        let nearest = near.iter().min_by(|&&a, &&b| apart(a).total_cmp(&apart(b)));
        inside.or(nearest.filter(|&&cell| apart(cell) < slack)).copied()
    }

    /// Whether the whole maze is in view in `area`.
    pub fn fits(&self, area: Rect) -> bool {
        self.projection(area).zoom <= Projection::fitting_zoom(self.maze.tiling().extent(), area)
    }

    /// About how many cells there is room for in `area`, across and down.
    #[cfg(feature = "app")]
    pub(crate) fn cells_in_view(&self, area: Rect) -> (usize, usize) {
        let ((across, down), zoom) = (super::canvas::room(area), self.projection(area).zoom);
        ((across / zoom) as usize, (down / zoom) as usize)
    }

    fn existing(&self, cell: usize) -> Option<usize> {
        (cell < self.maze.tiling().cell_count()).then_some(cell)
    }

    fn projection(&self, area: Rect) -> Projection {
        let tiling = self.maze.tiling();
        let (large, small) = (LARGE * coarseness(&self.theme), SMALL * coarseness(&self.theme));
        let fitting = Projection::fitting_zoom(tiling.extent(), area).min(large);
        // With a whole number of dots to a cell, walls that are alike look alike.
        let fitting = if fitting >= LEGIBLE { fitting.floor() } else { fitting };
        let zoom = match self.scale {
            None => fitting.max(small),
            Some(Scale::Fit) => fitting,
            Some(Scale::Large) => large,
            Some(Scale::Small | Scale::Dots) => small,
        };
        let focus = self.focus.or(self.cursor).or(self.walker).unwrap_or(self.maze.start());
        Projection::new(tiling.extent(), zoom, tiling.centre(focus), area)
    }

    fn draw_cell(&self, cell: usize, centre: Point, is_legible: bool, canvas: &mut Canvas) {
        let (maze, tiling) = (self.maze, self.maze.tiling());
        let heat = self.heat.and_then(|heat| Some((heat.get(cell)?, heat.max())));
        let mark = self.trail.map_or(Footprint::Untouched, |trail| trail.mark(cell));
        let colour = canvas.floor_colour(heat, mark);
        if !is_legible {
            return match colour.filter(|_| !self.theme.is_monochrome()) {
                Some(colour) => canvas.tint(centre, colour),
                None => canvas.plot(centre, '.'),
            };
        }
        let is_sealed = maze.exits(cell).next().is_none();
        if let Some(colour) = colour.or(is_sealed.then(|| self.theme.colour(Role::Filled))) {
            canvas.fill(&tiling.outline(cell), colour);
        }
        let lines = match tiling.has_walls() {
            true => maze.walls(cell),
            false => maze.exits(cell).flat_map(|next| tiling.path(cell, next)).collect(),
        };
        lines.iter().for_each(|line| canvas.line(line));
        if self.theme.is_monochrome() {
            let shape = heat.map(|(distance, greatest)| digit(distance, greatest));
            canvas.hint(centre, shape.unwrap_or(footprint(mark, &self.theme).0));
        }
    }

    /// The stairs from a cell, or the dot that is a cell of a graph with no walls.
    fn symbol_of(&self, cell: usize) -> Option<char> {
        let tiling = self.maze.tiling();
        let leads = |order| {
            self.maze.exits(cell).any(|next| tiling.level(next).cmp(&tiling.level(cell)) == order)
        };
        let (unicode, ascii) =
            match (leads(std::cmp::Ordering::Greater), leads(std::cmp::Ordering::Less)) {
                (true, true) => ('♦', 'X'),
                (true, false) => ('▲', '^'),
                (false, true) => ('▼', 'v'),
                _ if tiling.has_walls() => return None,
                _ => ('○', 'o'),
            };
        Some(self.theme.symbol(unicode, ascii))
    }
}

/// ASCII has no dots, so a cell takes twice the room.
fn coarseness(theme: &Theme) -> f64 {
    if theme.is_ascii() { 2.0 } else { 1.0 }
}

/// The extent of a tiling that just fills `area` at a scale. Without one, a cell is two rows of
/// characters high, the least at which a symbol in it hides no wall.
#[cfg(feature = "app")]
pub(crate) fn extent_within(area: Rect, scale: Option<Scale>, theme: &Theme) -> Point {
    const TWO_ROWS: f64 = 8.0;
    let dots = scale.map_or(TWO_ROWS, |scale| if scale == Scale::Large { LARGE } else { SMALL });
    let zoom = coarseness(theme) * dots;
    let (across, down) = super::canvas::room(area);
    (across / zoom, down / zoom)
}

impl Widget for &GraphMazeView<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let (maze, tiling) = (self.maze, self.maze.tiling());
        let projection = self.projection(area.intersection(buffer.area));
        let is_legible = projection.zoom >= LEGIBLE * coarseness(&self.theme);
        let theme = if is_legible { self.theme.with_faint_floors() } else { self.theme };
        let mut canvas = Canvas::new(projection, &theme);
        let mut symbols = Vec::new();
        for (cell, centre) in (0..tiling.cell_count()).map(|cell| (cell, tiling.centre(cell))) {
            if projection.is_near(centre, REACH) {
                self.draw_cell(cell, centre, is_legible, &mut canvas);
                symbols.extend(is_legible.then(|| Some((centre, self.symbol_of(cell)?))).flatten());
            }
        }

        let is_near = |pair: &&[usize]| {
            self.existing(pair[0])
                .is_some_and(|cell| projection.is_near(tiling.centre(cell), 2.0 * REACH))
        };
        for line in
            self.route.windows(2).filter(is_near).flat_map(|pair| tiling.path(pair[0], pair[1]))
        {
            for pair in line.windows(2) {
                let is_over_walls = !is_legible || !tiling.has_walls();
                canvas.along(pair[0], pair[1]).for_each(|point| canvas.route(point, is_over_walls));
            }
        }

        symbols
            .into_iter()
            .for_each(|(at, symbol)| canvas.symbol(at, symbol, Role::Accent, Modifier::empty()));
        let goals = maze.goals().iter().map(|&goal| (goal, 'G', Role::Goal));
        let walker = self.walker.map(|cell| (cell, '@', Role::Text));
        let mut under_cursor = '+';
        for (cell, symbol, role) in
            [(maze.start(), 'S', Role::Start)].into_iter().chain(goals).chain(walker)
        {
            canvas.symbol(tiling.centre(cell), symbol, role, Modifier::BOLD);
            under_cursor = if self.cursor == Some(cell) { symbol } else { under_cursor };
        }
        if let Some(cell) = self.cursor {
            canvas.symbol(tiling.centre(cell), under_cursor, Role::Accent, Modifier::REVERSED);
        }
        canvas.render(buffer);
    }
}

impl Widget for GraphMazeView<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        (&self).render(area, buffer);
    }
}
