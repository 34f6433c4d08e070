//! The explorer without a terminal or threads.

use std::collections::VecDeque;
use std::{fmt, io};

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};

use super::event::{Effect, Event};
use super::input::Key;
use super::work::files::{FileService, PreviewService};
use super::work::life::LifeService;
use super::work::maze::MazeService;
use super::work::period::PeriodService;
use super::work::{JobContext, Service};
use super::{Explorer, Program};

/// Does each job at once, so that the same events always give the same screen. It prints the plain
/// frame, and serves the tests and the benchmarks; it is not part of the API.
pub struct Headless {
    program: Box<dyn Program>,
    life: LifeService,
    maze: MazeService,
    files: FileService,
    preview: PreviewService,
    area: Rect,
    /// With no clock to stop it, looking for a period is slow, so it is done only on request.
    pub(super) finds_periods: bool,
    pub(super) has_quit: bool,
}

impl Headless {
    /// The explorer as it opens on a screen of this size.
    ///
    /// # Errors
    ///
    /// If its file cannot be read.
    pub fn new(explorer: Explorer, width: u16, height: u16) -> io::Result<Self> {
        let (theme, rules) = (explorer.theme.unwrap_or_default(), explorer.rule_book());
        let mut headless = Self {
            program: explorer.program(theme)?,
            life: LifeService::new(rules.clone()),
            files: FileService(rules.clone()),
            preview: PreviewService(rules),
            maze: MazeService::default(),
            area: Rect::ZERO,
            finds_periods: false,
            has_quit: false,
        };
        headless.send(Event::Resize(Size::new(width, height)));
        Ok(headless)
    }

    /// Presses a key for each character.
    pub fn press(&mut self, keys: &str) {
        for key in keys.chars() {
            self.send(Event::Key(match key {
                '\t' => Key::Tab,
                '\n' => Key::Enter,
                '\x1b' => Key::Escape,
                key => Key::Char(key),
            }));
        }
    }

    /// Lets some frames pass.
    pub fn wait(&mut self, frames: usize) {
        (0..frames).for_each(|_| self.send(Event::Tick));
    }

    /// What the screen shows.
    pub fn frame(&self) -> Buffer {
        let mut buffer = Buffer::empty(self.area);
        self.program.view(&mut buffer);
        buffer
    }

    pub(super) fn send(&mut self, event: Event) {
        if let Event::Resize(size) = event {
            self.area = size.into();
        }
        let (mut effects, context) =
            (VecDeque::from(self.program.update(event)), JobContext::default());
        while let Some(effect) = effects.pop_front() {
            let report = match effect {
                Effect::Life(job) => Event::Life(self.life.serve(job, &context)),
                Effect::Period(job) if self.finds_periods => {
                    Event::Period(PeriodService.serve(job, &context))
                }
                Effect::Period(job) => Event::Period(job.declined()),
                Effect::Maze(job) => Event::Maze(self.maze.serve(job, &context)),
                Effect::Files(job) => Event::Files(self.files.serve(job, &context)),
                Effect::Preview(path) => Event::Preview(self.preview.serve(path, &context)),
                Effect::Copy(_) | Effect::Recovered(_) | Effect::Redraw | Effect::Suspend => {
                    continue;
                }
                Effect::Quit => return self.has_quit = true,
            };
            effects.extend(self.program.update(report));
        }
    }
}

/// The screen as plain text.
impl fmt::Display for Headless {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&crate::terminal::plain_text(&self.frame()))
    }
}

impl fmt::Debug for Headless {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Headless").field("area", &self.area).finish_non_exhaustive()
    }
}
