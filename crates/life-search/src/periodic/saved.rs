//! Saving a search, and going on from the file.
//!
//! The file is text, and each line starts with a word that says what it holds:
//!
//! ```text
//! gridlab-search 1
//! for one 8x30 period 4 shift 0,1 rule B3/S23 symmetry none
//! steps 81920
//! partial 3 226 227 235
//! part 232b? 472o 712b?
//! end
//! ```
//!
//! A cell is written as `(generation * height + y) * width + x`. `partial` has a number of lines,
//! and then live cells. `solution` lines have live cells, and are mixed with the `part` lines in the
//! order of the search. A part's guesses are dead (`b`) or live (`o`), and `?` marks the open ones.
//! A `roomy` line says that nothing so far has met the far end of the box.
//!
//! Which copies of a solution are passed over depends on the order of the solutions. So a release that
//! changes that order needs a new version, and has to keep this order for files of version 1.

use std::collections::VecDeque;
use std::io::{Read, Write};

use super::part::{Guess, Part};
use super::solutions::{Pending, Solutions};
use super::sweep::Order;
use super::walker::Partial;
use super::{Cells, Fixed, Search, Wanted};
use crate::error::Result;
use crate::logic::{DEAD, LIVE};
use crate::saved;

const VERSION: u32 = 1;

impl Solutions {
    /// Saves what has been found and what remains, for [`resume`](Self::resume).
    ///
    /// # Errors
    ///
    /// [`Error::Io`](crate::Error::Io).
    pub fn write(&self, mut file: impl Write) -> Result<()> {
        saved::write(&mut file, VERSION, &self.description(), &|file| self.write_lines(file))
    }

    /// Goes on from where the same search was saved. The solutions start again from the first.
    ///
    /// # Errors
    ///
    /// [`Error::Saved`](crate::Error::Saved) if the file is damaged or holds another search;
    /// [`Error::Io`](crate::Error::Io).
    pub fn resume(mut self, mut file: impl Read) -> Result<Self> {
        (self.pending, self.ready) = (VecDeque::new(), VecDeque::new());
        (self.found, self.checked, self.has_met_end) = (Vec::new(), 0, true);
        saved::read(&mut file, VERSION, &self.description(), &mut |kind, rest| {
            self.read_line(kind, rest)
        })?;
        Ok(self)
    }

    fn write_lines(&self, file: &mut dyn Write) -> Result<()> {
        let listed =
            |cells: &Cells| cells.iter().map(|cell| format!(" {cell}")).collect::<String>();
        writeln!(file, "steps {}", self.steps)?;
        writeln!(file, "partial {}{}", self.best.lines, listed(&self.best.cells))?;
        if !self.has_met_end {
            writeln!(file, "roomy")?;
        }
        for cells in &self.found {
            writeln!(file, "solution{}", listed(cells))?;
        }
        for pending in &self.pending {
            match pending {
                Pending::Solution(cells) => writeln!(file, "solution{}", listed(cells))?,
                Pending::Part(part) => {
                    let guesses = part.guesses.iter().map(|&guess| self.guess_text(guess));
                    writeln!(file, "part{}", guesses.collect::<String>())?;
                }
            }
        }
        Ok(())
    }

    fn description(&self) -> String {
        let Search { width, height, period, shift: (dx, dy), rule, symmetry, fixed } = &self.search;
        let wanted = if self.ground.wanted == Wanted::One { "one" } else { "all" };
        let order = if self.ground.network.sweep.order == Order::Rows { " by rows" } else { "" };
        let mut fixed = fixed.clone();
        fixed.sort_unstable();
        let cell = |Fixed { x, y, generation, live }| {
            format!(" {} {x},{y},{generation}", if live { "live" } else { "dead" })
        };
        let fixed: String = fixed.into_iter().map(cell).collect();
        format!(
            "{wanted} {width}x{height} period {period} shift {dx},{dy} rule {rule} symmetry {symmetry}{order}{fixed}"
        )
    }

    fn guess_text(&self, guess: Guess) -> String {
        let network = &self.ground.network;
        let cell = network.sweep.index(network.sites[guess.variable as usize]).unwrap_or_default();
        let state = if guess.state == LIVE { 'o' } else { 'b' };
        format!(" {cell}{state}{}", if guess.is_open { "?" } else { "" })
    }

    fn read_line(&mut self, kind: &str, rest: &str) -> Option<()> {
        let mut words = rest.split_whitespace();
        let area = (self.search.width * self.search.height) as u32;
        let cell = |word: &str| word.parse().ok().filter(|&cell| cell < area);
        match kind {
            "steps" => self.steps = rest.parse().ok()?,
            "roomy" => self.has_met_end = false,
            "partial" => {
                let lines = words.next()?.parse().ok()?;
                let cells = words.map(cell).collect::<Option<_>>()?;
                self.best = Partial { lines, known: 0, cells };
            }
            "solution" => {
                let cells = words.map(cell).collect::<Option<_>>()?;
                match self.pending.is_empty() {
                    true => self.found.push(cells),
                    false => self.pending.push_back(Pending::Solution(cells)),
                }
            }
            "part" => {
                let guesses = words.map(|word| self.read_guess(word)).collect::<Option<_>>()?;
                self.pending.push_back(Pending::Part(Part { guesses }));
            }
            _ => return None,
        }
        Some(())
    }

    fn read_guess(&self, word: &str) -> Option<Guess> {
        let (word, is_open) = word.strip_suffix('?').map_or((word, false), |rest| (rest, true));
        let dead = word.strip_suffix('b').map(|cell| (cell, DEAD));
        let (cell, state) = dead.or_else(|| Some((word.strip_suffix('o')?, LIVE)))?;
        let variable = *self.ground.network.variables.get(cell.parse::<usize>().ok()?)?;
        Some(Guess { variable, state, is_open })
    }
}
