//! What the answer to a prompt does.

use std::error::Error;

use automata_core::Pattern;

use crate::app::state::{CLIPBOARD, Prompt, Question, State};
use crate::app::work::files::{PatternDocument, Purpose};
use crate::app::work::life::{Credit, Edit, Job, MAX_SOUP_SIDE, Soup};
use crate::app::work::maze::Preset;

impl State {
    /// An error keeps the prompt open.
    pub(super) fn take_answer(
        &mut self,
        question: Question,
        answer: String,
    ) -> Result<(), Box<dyn Error>> {
        let (life, maze, outbox) = (&mut self.life, &mut self.maze, &mut self.outbox);
        match question {
            Question::Name => {
                let author = &life.snapshot.provenance.credit.author;
                // The author of what it was made from is not the author of this.
                let author = if life.snapshot.pattern.author().is_some() { author } else { "" };
                outbox.prompt(Prompt::filled(Question::Author { name: answer }, author));
            }
            Question::Author { name } => {
                life.edit(Edit::Rename(Credit { name, author: answer }), outbox)
            }
            _ if answer.is_empty() => return Err("type an answer, or press Esc".into()),
            Question::Save { pane, then_quits } => self.save_pane(pane, answer, then_quits),
            Question::Edges => life.set_edges(answer.parse()?, outbox)?,
            Question::Pattern(Purpose::Add) if answer == CLIPBOARD => {
                life.float(Job::FloatClipboard, outbox)
            }
            Question::Pattern(purpose) => {
                let document = PatternDocument::new(Pattern::named(&answer)?, answer);
                life.take(Box::new(document), purpose, Edit::Pick, outbox);
            }
            Question::Rule => life.edit(Edit::SetRule(answer), outbox),
            Question::State => {
                let number = answer.split(' ').next().and_then(|number| number.parse().ok());
                life.use_state(number.unwrap_or(0))?;
            }
            Question::Generation => life.go(parse_generation(&answer)?, outbox),
            Question::SoupSize => {
                let size = parse_size(&answer)?;
                if size.0.max(size.1) > MAX_SOUP_SIDE {
                    return Err(format!("a soup may have {MAX_SOUP_SIDE} cells a side").into());
                }
                let density = format!("{}%", (life.soup.density * 100.0) as f32);
                outbox.ask(Question::SoupDensity(Soup { size, ..life.soup }), &density);
            }
            Question::SoupDensity(soup) => {
                let soup = Soup { density: parse_density(&answer)?, ..soup };
                outbox.ask(Question::SoupSymmetry(soup), soup.symmetry.name());
            }
            Question::SoupSymmetry(soup) => {
                life.soup = Soup { symmetry: answer.parse()?, ..soup };
                life.sow(outbox);
            }
            Question::Generator => maze.set_generator(answer.parse()?, outbox)?,
            Question::Solver => maze.set_solver(answer.parse()?, outbox),
            Question::Racers => maze.toggle_racer(answer.parse()?, outbox)?,
            Question::MazeSize if answer == "fit" => maze.set_size(None, outbox)?,
            Question::MazeSize => maze.set_size(Some(parse_size(&answer)?), outbox)?,
            Question::Shape => {
                let shape = Preset::ALL.into_iter().find(|preset| preset.name == answer);
                maze.set_shape(shape.ok_or("there is no such tiling")?, outbox)?;
            }
        }
        Ok(())
    }
}

fn parse_size(text: &str) -> Result<(usize, usize), &'static str> {
    let side = |side: &str| side.trim().parse::<usize>().ok().filter(|&cells| cells > 0);
    let sides =
        text.split_once(['x', 'X', '×']).and_then(|(width, height)| side(width).zip(side(height)));
    sides.ok_or("expected a width and a height from 1, such as 64x48")
}

/// A number below 1 without a per cent sign is a share, as on the command line.
fn parse_density(text: &str) -> Result<f64, &'static str> {
    let number = text.trim_end_matches('%').trim().parse::<f64>().ok();
    let share = number
        .map(|number| if number < 1.0 && !text.ends_with('%') { number } else { number / 100.0 });
    share
        .filter(|share| (0.0..=1.0).contains(share))
        .ok_or("expected a density up to 100%, such as 37.5%")
}

fn parse_generation(text: &str) -> Result<Job, String> {
    let (job, number): (fn(u128) -> Job, _) = match text.split_at_checked(1) {
        Some(("+", number)) => (Job::Advance, number),
        Some(("-", number)) => (Job::Back, number),
        _ => (Job::GoTo, text),
    };
    gridlab_support::generations(number.trim()).map(job)
}
