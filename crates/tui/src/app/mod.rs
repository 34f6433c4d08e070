//! The terminal explorer.
//!
//! A [`Program`] is pure: `update` takes an [`Event`] and gives back [`Effect`]s, and `view` fills a
//! buffer. The `terminal` loop carries out the effects. Whatever can take long is a job for one of
//! the services in `work`, each on a thread of its own, whose report comes back as an event.
//!
//! Each module uses only those before it: `input` and `text`, `work`, `event`, `keys`, `state`,
//! `view`, `update`, and last `terminal` and `headless`.

mod classic;
mod event;
mod headless;
mod input;
mod keys;
mod state;
mod terminal;
#[cfg(test)]
mod tests;
mod text;
mod update;
mod view;
mod work;

use std::io;
use std::path::PathBuf;

use automata_core::RuleBook;
use ratatui::buffer::Buffer;

pub use headless::Headless;

use self::classic::Classic;
use self::event::{Effect, Event};
use self::state::{Opening, State};
use self::work::files::Content;
use crate::Theme;
use crate::terminal::screen::USUAL_SIZE;

trait Program {
    /// The first event is always [`Event::Resize`].
    fn update(&mut self, event: Event) -> Vec<Effect>;

    fn view(&self, buffer: &mut Buffer);

    /// Whether it wants an [`Event::Tick`] for each frame.
    fn is_moving(&self) -> bool;

    /// The user's work that would be lost if the process ended now.
    fn unsaved(&self) -> Vec<Content> {
        Vec::new()
    }
}

/// The terminal explorer: Life and a maze, side by side. It needs the `app` feature.
///
/// ```no_run
/// tui::Explorer::new().with_seed(7).run()?;
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[must_use = "an explorer does nothing until it is run"]
pub struct Explorer {
    file: Option<PathBuf>,
    rule_folders: Vec<PathBuf>,
    seed: Option<u64>,
    theme: Option<Theme>,
    is_classic: bool,
}

impl Explorer {
    /// An explorer with a fresh seed, in the theme that [the environment](Theme::from_env) asks for.
    pub fn new() -> Self {
        Self::default()
    }

    /// Opens on a pattern, a maze or a saved census; the file's content says which. `-` is standard input,
    /// and a folder is browsed.
    pub fn with_file(self, path: impl Into<PathBuf>) -> Self {
        Self { file: Some(path.into()), ..self }
    }

    /// Also looks for rule files in this folder, after the pattern's own. See [`RuleBook`].
    pub fn with_rule_folder(mut self, folder: impl Into<PathBuf>) -> Self {
        self.rule_folders.push(folder.into());
        self
    }

    /// Makes the first soup and maze from this seed.
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// Begins in this theme.
    pub fn with_theme(self, theme: Theme) -> Self {
        Self { theme: Some(theme), ..self }
    }

    /// Whether to show the two console programs that the project grew from instead: Life on 32×32
    /// cells, and a walker in 25×25 tiles. They open no file.
    pub fn with_classic(self, is_classic: bool) -> Self {
        Self { is_classic, ..self }
    }

    /// Takes over the terminal until the user quits. If standard output is not a terminal, prints
    /// one plain frame instead.
    ///
    /// This is meant to be all that a program does. It adds a panic hook, and on Unix handlers for
    /// the signals that stop or end a process. They give the terminal back, keep unsaved edits in
    /// the user's folder for state, and then do as they would have done. They stay for the life of
    /// the process.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, or the terminal fails.
    pub fn run(self) -> io::Result<()> {
        if crate::terminal::is_available() {
            let theme = self.theme.unwrap_or_else(Theme::from_env);
            let rules = self.rule_book();
            return terminal::run(&mut *self.program(theme)?, &rules);
        }
        let size = if self.is_classic { classic::FULL_SIZE } else { USUAL_SIZE };
        let plain =
            Theme::monochrome().with_ascii(self.theme.unwrap_or_else(Theme::from_env).is_ascii());
        crate::terminal::print(
            &Headless::new(self.with_theme(plain), size.width, size.height)?.frame(),
        )
    }

    fn rule_book(&self) -> RuleBook {
        self.rule_folders.iter().fold(RuleBook::new(), RuleBook::with_folder)
    }

    fn program(self, theme: Theme) -> io::Result<Box<dyn Program>> {
        let seed = self.seed.unwrap_or_else(|| rand::random::<u32>().into());
        if self.is_classic {
            return match self.file {
                None => Ok(Box::new(Classic::new(seed, theme))),
                Some(_) => Err(io::Error::other("the classic programs open no file")),
            };
        }
        let rules = self.rule_book();
        let opening = match self.file {
            None => Opening::Both,
            Some(folder) if folder.is_dir() => Opening::Folder(folder),
            Some(path) => {
                let document = work::files::open_argument(&path, &rules)
                    .map_err(|cause| io::Error::other(gridlab_support::printable(&cause)))?;
                Opening::Document(document, Some(path).filter(|path| path.as_os_str() != "-"))
            }
        };
        Ok(Box::new(State::new(seed, theme, opening)))
    }
}

/// The seed after this one, so that the first decides them all. It is short enough to copy.
fn next_seed(seed: u64) -> u64 {
    maze_core::Dice::new(seed).below(1_000_000_000) as u64
}
