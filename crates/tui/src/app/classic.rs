//! The two console programs that the project grew from.
//!
//! Life is 32×32 cells, a quarter of them alive, with dead edges, black on white. The maze is 25×25
//! tiles: red walls, green floor, and a blue walker on its way to a yellow goal. Both take a step each
//! frame. On a small screen they show what fits, and say so.

use automata_core::{Conway, Grid};
use maze_core::{Generator, Maze, RightHandWalker, SideWinder, Step};
use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::style::Color;
use ratatui::text::Line;
use ratatui::widgets::Widget;

use super::event::{Effect, Event};
use super::keys::{self, Action, Transport};
use super::text::count;
use super::view::style::keep_to_ascii;
use super::{Program, next_seed};
use crate::{Camera, LifeView, MazeView, Role, Scale, Sprite, Theme, Zoom};

const LIFE_SIDE: u16 = 32;
const LIFE_DENSITY: f64 = 0.25;
const MAZE_CELLS: usize = 12;
const MAZE_TILES: u16 = 2 * MAZE_CELLS as u16 + 1;
const GAP: u16 = 2;
/// The least that shows both programs and the line below them, with the maze in half blocks.
const LEAST_SIZE: Size = Size::new(LIFE_SIDE + GAP + MAZE_TILES, LIFE_SIDE / 2 + 1);
/// With a dot for each tile, a space between them, and the keys on a line of their own.
pub(super) const FULL_SIZE: Size = Size::new(LEAST_SIZE.width + MAZE_TILES - 1, MAZE_TILES + 2);
const HINTS: [(&str, &str); 4] =
    [("Space", "pause"), ("n", "step"), ("r", "new seed"), ("q", "quit")];

pub(super) struct Classic {
    seed: u64,
    theme: Theme,
    is_running: bool,
    grid: Grid<bool>,
    generation: u64,
    /// In a tile map, so that it moves a tile at a time.
    walker: RightHandWalker<Maze>,
    step: Option<Step>,
}

impl Classic {
    pub(super) fn new(seed: u64, theme: Theme) -> Self {
        let maze = SideWinder::new().generate(MAZE_CELLS, MAZE_CELLS, seed);
        let tile_map = maze.and_then(|maze| maze.tiles().to_maze()).expect("the maze is small");
        let mut walker = RightHandWalker::new(tile_map);
        let grid = Grid::random(LIFE_SIDE.into(), LIFE_SIDE.into(), LIFE_DENSITY, seed);
        let plain =
            if theme.is_monochrome() { theme } else { Theme::new().with_ascii(theme.is_ascii()) };
        Self {
            seed,
            theme: plain,
            is_running: true,
            grid,
            generation: 0,
            step: walker.next(),
            walker,
        }
    }

    fn advance(&mut self) {
        self.grid.step(&Conway);
        self.generation += 1;
        self.step = self.walker.next().or(self.step);
    }

    fn coloured(&self, colours: &[(Role, Color)]) -> Theme {
        let wanted = colours.iter().filter(|_| !self.theme.is_monochrome());
        wanted.fold(self.theme, |theme, &(role, colour)| theme.with_colour(role, colour))
    }

    fn draw_life(&self, area: Rect, zoom: Zoom, buffer: &mut Buffer) {
        let theme = self.coloured(&[(Role::Background, Color::White), (Role::Live, Color::Black)]);
        let camera = Camera::new((LIFE_SIDE / 2).into(), (LIFE_SIDE / 2).into(), zoom);
        LifeView::new(&self.grid).with_camera(camera).with_theme(theme).render(area, buffer);
    }

    /// In dots, or in half blocks if there are too few rows. ASCII has none, so there it scrolls.
    fn draw_maze(&self, area: Rect, buffer: &mut Buffer) {
        let theme = self.coloured(&[
            (Role::Wall, Color::Red),
            (Role::Solid, Color::Red),
            (Role::Floor, Color::Green),
            (Role::Start, Color::Green),
            (Role::Walker, Color::Blue),
            (Role::Goal, Color::Yellow),
        ]);
        let view = MazeView::new(self.walker.maze());
        let view = self.step.map_or(view, |step| view.with_walker(step.position(), step.heading()));
        if area.height >= MAZE_TILES || theme.is_ascii() {
            return view.with_scale(Scale::Dots).with_theme(theme).render(area, buffer);
        }
        // A monochrome theme would give each tile a row, to have room for a trail's symbols.
        let roles = [Role::Solid, Role::Start, Role::Goal];
        let blocks = roles
            .into_iter()
            .fold(Theme::new(), |all, role| all.with_colour(role, theme.colour(role)));
        let has_colour = |at| !theme.is_monochrome() && self.walker.maze().is_open(at);
        let floor = |at| has_colour(at).then(|| Sprite::new(' ', theme.colour(Role::Floor)));
        let view = view.with_theme(blocks.with_colour(Role::Text, theme.colour(Role::Walker)));
        let area = Rect { height: area.height.min(MAZE_TILES.div_ceil(2)), ..area };
        view.with_scale(Scale::Small).with_terrain(floor).render(area, buffer);
    }

    fn status(&self) -> Line<'static> {
        let figures = [
            (" generation", count(self.generation, 20)),
            ("  population", self.grid.population().to_string()),
            ("  moves", self.walker.walked().to_string()),
            ("  seed", self.seed.to_string()),
        ];
        let notes =
            [(self.walker.outcome().is_some(), "  reached"), (!self.is_running, "  paused")];
        let notes = notes
            .into_iter()
            .filter(|note| note.0)
            .map(|note| self.theme.span(Role::Route, note.1));
        figures
            .into_iter()
            .flat_map(|(label, value)| self.theme.figure(label, value))
            .chain(notes)
            .collect()
    }
}

impl Program for Classic {
    fn update(&mut self, event: Event) -> Vec<Effect> {
        match event {
            Event::Tick if self.is_running => self.advance(),
            Event::Key(key) => match keys::action_of(key, None) {
                Some(Action::Shown(Transport::RunOrPause)) => self.is_running = !self.is_running,
                Some(Action::Shown(Transport::Step)) => {
                    self.is_running = false;
                    self.advance();
                }
                Some(Action::Shown(Transport::Reseed)) => {
                    *self = Self {
                        is_running: self.is_running,
                        ..Self::new(next_seed(self.seed), self.theme)
                    };
                }
                Some(Action::Redraw) => return vec![Effect::Redraw],
                Some(Action::Suspend) => return vec![Effect::Suspend],
                Some(Action::Quit) => return vec![Effect::Quit],
                _ => {}
            },
            _ => {}
        }
        Vec::new()
    }

    fn view(&self, buffer: &mut Buffer) {
        let screen = buffer.area;
        let mut footer = vec![self.status()];
        if screen.width < LEAST_SIZE.width || screen.height < LEAST_SIZE.height {
            let warning = format!(" too small: needs {}x{} ", LEAST_SIZE.width, LEAST_SIZE.height);
            let mut line =
                self.theme.hints(&HINTS, screen.width.saturating_sub(warning.len() as u16));
            line.spans.insert(0, self.theme.bold(Role::Route, warning));
            footer.push(line);
        } else if ![LEAST_SIZE.height, MAZE_TILES + 1].contains(&screen.height) {
            // At those heights, a row for the keys would be at the cost of the programs.
            footer.push(self.theme.hints(&HINTS, screen.width));
        }
        let body = Rect { height: screen.height.saturating_sub(footer.len() as u16), ..screen };

        let is_roomy = body.height >= LIFE_SIDE && body.width >= FULL_SIZE.width + LIFE_SIDE;
        let (zoom, life) = match is_roomy {
            true => (Zoom::BLOCK, Rect::new(0, 0, 2 * LIFE_SIDE, LIFE_SIDE)),
            false => (Zoom::HALF_BLOCK, Rect::new(0, 0, LIFE_SIDE, LIFE_SIDE / 2)),
        };
        // On a narrow screen, each gets half.
        let life = Rect {
            width: life
                .width
                .min((body.width / 2).max(body.width.saturating_sub(GAP + MAZE_TILES))),
            ..life
        };
        let maze = Rect::new(life.width + GAP, 0, 2 * MAZE_TILES - 1, MAZE_TILES);
        self.draw_life(life.intersection(body), zoom, buffer);
        self.draw_maze(maze.intersection(body), buffer);

        let rows = screen.rows().skip(life.height.max(MAZE_TILES).min(body.height).into());
        let unseen = footer.len().saturating_sub(screen.height.into());
        rows.zip(&footer[unseen..]).for_each(|(row, line)| line.render(row, buffer));
        if self.theme.is_ascii() {
            keep_to_ascii(buffer);
        }
    }

    fn is_moving(&self) -> bool {
        self.is_running
    }
}
