//! A small roguelike: get to the stairs through fog, past goblins, digging where you must.
//!
//! `cargo run --example roguelike`

use std::error::Error;
use std::fs;

use maze_core::{Direction, Fog, Maze, Position, Rooms, Router};
use ratatui::Frame;
use ratatui::crossterm::event::{self, KeyCode};
use ratatui::layout::{Constraint, Layout};
use ratatui::style::Color;
use ratatui::text::Text;
use tui::{MazeView, Sprite, Theme};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const SAVE_FILE: &str = "roguelike.json";
const KEYS: &str = "arrows: move, fight, dig   space: wait   s: save   l: load   q: quit";
const SIGHT: usize = 8;
/// Goblins smell the hero from this far along the corridors.
const SCENT: f64 = 16.0;
/// They would rather go round rubble than over it.
const RUBBLE_COST: f64 = 4.0;

struct Game {
    level: Maze,
    fog: Fog,
    hero: Position,
    goblins: Vec<Position>,
    rubble: Vec<Position>,
    depth: u64,
    health: u32,
    router: Router,
}

impl Game {
    fn new(depth: u64, health: u32) -> Result<Self> {
        let dungeon = Rooms::new().with_count(14).generate(79, 41, depth)?;
        let mut level = dungeon.maze().clone();
        level.prune_dead_ends(usize::MAX)?;
        let (hero, mut fog, router) = (level.start(), Fog::new(&level)?, Router::new(&level)?);
        fog.look(&level, hero, SIGHT)?;
        let goblins =
            dungeon.rooms().iter().map(|room| room.centre()).filter(|&at| at != hero).collect();
        Ok(Self { level, fog, hero, goblins, rubble: Vec::new(), depth, health, router })
    }

    /// The hero fights, digs or moves, whichever the next cell calls for.
    fn act(&mut self, way: Direction) -> Result<&'static str> {
        let Some(to) = self.hero.step(way) else { return Ok("The world ends here.") };
        if let Some(goblin) = self.goblins.iter().position(|&goblin| goblin == to) {
            self.goblins.remove(goblin);
            Ok("You slay a goblin.")
        } else if self.level.dig(to) {
            self.rubble.push(to);
            self.router.set_cost(to, RUBBLE_COST)?;
            self.router.update(&self.level, to)?;
            Ok("You dig.")
        } else if self.level.is_goal(to) {
            *self = Self::new(self.depth + 1, self.health + 3)?;
            Ok("You go down the stairs, and feel better.")
        } else if self.level.is_open(to) {
            self.hero = to;
            Ok("")
        } else {
            Ok("The world ends here.")
        }
    }

    /// One field of costs leads every goblin to the hero.
    fn end_turn(&mut self) -> Result<()> {
        let scent = self.router.field_within([(self.hero, 0.0)], SCENT)?;
        for goblin in 0..self.goblins.len() {
            match scent.downhill(self.goblins[goblin]) {
                Some(next) if next == self.hero => self.health = self.health.saturating_sub(1),
                Some(next) if !self.goblins.contains(&next) => self.goblins[goblin] = next,
                _ => {}
            }
        }
        Ok(self.fog.look(&self.level, self.hero, SIGHT)?)
    }

    fn save(&self) -> Result<&'static str> {
        let Self { level, fog, hero, goblins, rubble, depth, health, .. } = self;
        fs::write(
            SAVE_FILE,
            serde_json::to_vec(&(level, fog, hero, goblins, rubble, depth, health))?,
        )?;
        Ok("Saved.")
    }

    fn load(&mut self) -> Result<&'static str> {
        let (level, fog, hero, goblins, rubble, depth, health): (Maze, _, _, _, Vec<_>, _, _) =
            serde_json::from_slice(&fs::read(SAVE_FILE)?)?;
        let mut router = Router::new(&level)?;
        rubble.iter().try_for_each(|&at: &Position| router.set_cost(at, RUBBLE_COST))?;
        *self = Self { level, fog, hero, goblins, rubble, depth, health, router };
        Ok("Loaded.")
    }

    fn press(&mut self, key: KeyCode) -> Result<&'static str> {
        let news = match key {
            KeyCode::Char('l') => return self.load(),
            _ if self.health == 0 => return Ok(""),
            KeyCode::Char('s') => return self.save(),
            KeyCode::Char(' ') => "",
            KeyCode::Up => self.act(Direction::North)?,
            KeyCode::Right => self.act(Direction::East)?,
            KeyCode::Down => self.act(Direction::South)?,
            KeyCode::Left => self.act(Direction::West)?,
            _ => return Ok(""),
        };
        self.end_turn().map(|()| news)
    }

    fn draw(&self, frame: &mut Frame, news: &str) {
        let [map, foot] =
            Layout::vertical([Constraint::Fill(1), Constraint::Length(2)]).areas(frame.area());
        let goblins: Vec<_> =
            self.goblins.iter().map(|&at| (at, Sprite::new('g', Color::Green))).collect();
        let terrain = |at| match at {
            _ if self.level.is_goal(at) => Some(Sprite::new('>', Color::Yellow)),
            _ if self.rubble.contains(&at) => Some(Sprite::new(':', Color::Red)),
            _ => self.level.is_open(at).then_some(Sprite::new('.', Color::Gray)),
        };
        let view = MazeView::new(&self.level)
            .with_theme(Theme::from_env())
            .with_ends(false)
            .with_terrain(terrain)
            .with_items(&goblins)
            .with_hero(self.hero, Sprite::new('@', Color::Cyan))
            .with_fog(|at| self.fog.sight(at));
        frame.render_widget(view, map);
        let news = if self.health == 0 { "You die. Load, or quit." } else { news };
        frame.render_widget(
            Text::from(format!("depth {}  health {}  {news}\n{KEYS}", self.depth, self.health)),
            foot,
        );
    }
}

fn main() -> Result<()> {
    let (mut game, mut news) = (Game::new(1, 10)?, "Find the stairs.".to_owned());
    ratatui::run(|terminal| {
        loop {
            terminal.draw(|frame| game.draw(frame, &news))?;
            match event::read()?.as_key_press_event().map(|key| key.code) {
                Some(KeyCode::Char('q') | KeyCode::Esc) => return Ok(()),
                Some(key) => {
                    news = game.press(key).map_or_else(|error| error.to_string(), str::to_owned)
                }
                None => {}
            }
        }
    })
}
