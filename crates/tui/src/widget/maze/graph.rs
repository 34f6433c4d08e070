//! A maze on a tiling, in braille.

use gridlab_support::stairs_symbol;
use maze_core::{GraphMaze, MazeCell, MazeLike, Point};
use ratatui_core::buffer::Buffer;
use ratatui_core::layout::{Position, Rect};
use ratatui_core::style::Modifier;

use super::canvas::{Canvas, Projection, encloses};
use super::painter::{digit, footprint};
use super::scene::Scene;
use super::scenery::Layers;
use super::trail::Footprint;
use super::{Scale, Sight, Sprite};
use crate::widget::{Role, Theme};

/// Dots from one cell to the next: at the two scales, and the fewest at which walls can be told apart.
const LARGE: f64 = 12.0;
const SMALL: f64 = 6.0;
const LEGIBLE: f64 = 3.0;

/// No part of a cell of a built-in tiling is farther than this from its centre.
const REACH: f64 = 1.5;

pub(super) struct GraphView<'a, C> {
    pub(super) maze: &'a GraphMaze,
    pub(super) scene: &'a Scene<'a, C>,
    pub(super) layers: Layers<'a, C>,
}

impl<C: MazeCell> GraphView<'_, C> {
    pub(super) fn cell_at(&self, area: Rect, place: Position) -> Option<C> {
        let (projection, tiling) = (self.projection(area), self.maze.tiling());
        let point = projection.point(place)?;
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
        inside.or(nearest.filter(|&&cell| apart(cell) < slack)).map(|&cell| self.cell(cell))
    }

    pub(super) fn fits(&self, area: Rect) -> bool {
        self.projection(area).zoom <= Projection::fitting_zoom(self.maze.tiling().extent(), area)
    }

    pub(super) fn cells_in_view(&self, area: Rect) -> (usize, usize) {
        let ((across, down), zoom) = (super::canvas::room(area), self.projection(area).zoom);
        ((across / zoom) as usize, (down / zoom) as usize)
    }

    fn cell(&self, number: usize) -> C {
        C::from_number(number, self.maze.cell_count())
    }

    /// The number of a cell, if there is such a cell.
    fn number(&self, cell: C) -> Option<usize> {
        Some(cell.number(self.maze.cell_count())).filter(|&cell| cell < self.maze.cell_count())
    }

    fn sight(&self, cell: usize) -> Sight {
        self.layers.fog.map_or(Sight::Visible, |fog| fog(self.cell(cell)))
    }

    fn terrain(&self, cell: usize) -> Option<Sprite> {
        Some(self.layers.terrain?(self.cell(cell))?.themed(&self.scene.theme))
    }

    fn projection(&self, area: Rect) -> Projection {
        let tiling = self.maze.tiling();
        let (large, small) =
            (LARGE * coarseness(&self.scene.theme), SMALL * coarseness(&self.scene.theme));
        let fitting = Projection::fitting_zoom(tiling.extent(), area).min(large);
        // With a whole number of dots to a cell, walls that are alike look alike.
        let fitting = if fitting >= LEGIBLE { fitting.floor() } else { fitting };
        let zoom = match self.scene.scale {
            None => fitting.max(small),
            Some(Scale::Fit) => fitting,
            Some(Scale::Large) => large,
            Some(Scale::Small | Scale::Dots) => small,
        };
        let focus =
            self.scene.foci().find_map(|cell| self.number(cell)).unwrap_or(self.maze.start());
        Projection::new(tiling.extent(), zoom, tiling.centre(focus), area)
    }

    fn draw_cell(&self, cell: usize, centre: Point, is_legible: bool, canvas: &mut Canvas) {
        let (maze, tiling) = (self.maze, self.maze.tiling());
        let heat = self.scene.heat.and_then(|heat| Some((heat.get(self.cell(cell))?, heat.max())));
        let mark =
            self.scene.trail.map_or(Footprint::Untouched, |trail| trail.mark(self.cell(cell)));
        let colour = canvas.floor_colour(heat, mark).or_else(|| self.terrain(cell)?.parts().2);
        if !is_legible {
            return match colour.filter(|_| !self.scene.theme.is_monochrome()) {
                Some(colour) => canvas.tint(centre, colour),
                None => canvas.plot(centre, b'.'),
            };
        }
        let is_sealed = maze.exits(cell).next().is_none();
        if let Some(colour) = colour.or(is_sealed.then(|| self.scene.theme.colour(Role::Filled))) {
            canvas.fill(&tiling.outline(cell), colour);
        }
        maze.lines(cell).iter().for_each(|line| canvas.line(line));
        if self.layers.fog.is_some() {
            self.draw_walls_of_hidden(cell, canvas);
        }
        if self.scene.theme.is_monochrome() {
            let shape = heat.map(|(distance, greatest)| digit(distance, greatest));
            canvas.hint(centre, shape.unwrap_or(footprint(mark, &self.scene.theme).0));
        }
    }

    /// A wall is drawn by the earlier of its two cells, so a known cell must draw those that it
    /// shares with hidden ones. Such a wall lies nearer to it than to the other's other neighbours.
    fn draw_walls_of_hidden(&self, cell: usize, canvas: &mut Canvas) {
        let tiling = self.maze.tiling();
        let is_hidden = |&next: &usize| next < cell && self.sight(next) == Sight::Hidden;
        for hidden in tiling.neighbours(cell).filter(is_hidden) {
            for line in self.maze.walls(hidden) {
                let (first, last) = (line[0], line[line.len() - 1]);
                let apart = |other: usize| {
                    let (x, y) = tiling.centre(other);
                    (first.0 + last.0 - 2.0 * x).hypot(first.1 + last.1 - 2.0 * y)
                };
                if apart(cell) < 1.5 * apart(hidden) {
                    canvas.line(&line);
                }
            }
        }
    }

    /// The stairs from a cell, its terrain, or the dot that is a cell of a graph with no walls.
    fn sprite_of(&self, cell: usize) -> Option<Sprite> {
        let theme = &self.scene.theme;
        let own = |symbol| Sprite::new(symbol, theme.colour(Role::Accent));
        let room = (!self.maze.tiling().has_walls()).then(|| theme.symbol('○', 'o'));
        let stairs = stairs_symbol(self.maze.stairs(cell), theme.is_ascii());
        stairs.map(own).or(self.terrain(cell)).or(room.map(own))
    }

    pub(super) fn render(&self, area: Rect, buffer: &mut Buffer) {
        let (scene, tiling, projection) = (self.scene, self.maze.tiling(), self.projection(area));
        let is_legible = projection.zoom >= LEGIBLE * coarseness(&scene.theme);
        let theme = if is_legible { scene.theme.with_faint_floors() } else { scene.theme };
        let mut canvas = Canvas::new(projection, &theme);
        let mut sprites = Vec::new();
        for (cell, centre) in (0..tiling.cell_count()).map(|cell| (cell, tiling.centre(cell))) {
            if projection.is_near(centre, REACH) && self.sight(cell) != Sight::Hidden {
                canvas.is_dim = self.sight(cell) == Sight::Remembered;
                self.draw_cell(cell, centre, is_legible, &mut canvas);
                let sprite = if is_legible { self.sprite_of(cell) } else { None };
                sprites.extend(sprite.map(|sprite| (cell, sprite, Modifier::empty())));
            }
        }

        canvas.is_dim = false;
        let is_in_view = |&(from, _): &(usize, usize)| {
            projection.is_near(tiling.centre(from), 2.0 * REACH)
                && self.sight(from) != Sight::Hidden
        };
        let moves =
            scene.route.windows(2).filter_map(|it| self.number(it[0]).zip(self.number(it[1])));
        for line in moves.filter(is_in_view).flat_map(|(from, to)| tiling.path(from, to)) {
            for pair in line.windows(2) {
                let is_over_walls = !is_legible || !tiling.has_walls();
                canvas.along(pair[0], pair[1]).for_each(|point| canvas.route(point, is_over_walls));
            }
        }

        let (cursor, mut under_cursor) = (scene.cursor.and_then(|cell| self.number(cell)), '+');
        for (cell, marker) in scene.markers() {
            if let Some(cell) = self.number(cell).filter(|&it| self.sight(it) >= marker.needs()) {
                let sprite = scene.sprite_of(marker);
                under_cursor = if cursor == Some(cell) { sprite.parts().0 } else { under_cursor };
                sprites.push((cell, sprite, Modifier::BOLD));
            }
        }
        let pointer = Sprite::new(under_cursor, theme.colour(Role::Accent));
        sprites.extend(cursor.map(|cell| (cell, pointer, Modifier::REVERSED)));
        for (cell, sprite, modifier) in sprites {
            canvas.is_dim = self.sight(cell) == Sight::Remembered;
            canvas.sprite(tiling.centre(cell), sprite, modifier);
        }
        canvas.render(buffer);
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
