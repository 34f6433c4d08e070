//! Keys in a dialog, and what its answer does.

use std::error::Error;

use automata_core::Pattern;
use maze_core::Direction::{East, North, South, West};

use crate::app::event::Effect;
use crate::app::input::Key;
use crate::app::state::dialog::{Dialog, Prompt, Question};
use crate::app::state::{Pane, State};
use crate::app::view;
use crate::app::work::files::{self, Save};

/// Longer than any path or rule.
pub(super) const MAX_TYPED: usize = 4096;
/// The most cells in a maze that is made here. Each frame of its carving copies it.
const MAX_MAZE_CELLS: usize = 25_000_000;

impl State {
    /// The dialog has been taken from the outbox, and is put back if it stays open.
    pub(super) fn on_dialog_key(&mut self, dialog: Dialog, key: Key) {
        match (dialog, key) {
            (Dialog::ConfirmQuit { .. }, Key::Char('q' | 'y') | Key::Ctrl('c')) => {
                self.outbox.effects.push(Effect::Quit);
            }
            (Dialog::ConfirmQuit { can_save: true }, Key::Char('w')) => {
                self.ask(Question::SaveAndQuit)
            }
            (_, Key::Ctrl('c')) => self.leave(),
            (Dialog::ConfirmReplace(save), Key::Char('y')) => {
                self.save(Save { may_replace: true, ..*save })
            }
            (Dialog::Page { text, scroll }, Key::Arrow(North | South) | Key::Char('k' | 'j')) => {
                let is_down = matches!(key, Key::Arrow(South) | Key::Char('j'));
                let last = view::last_scroll(self, text.as_deref());
                let scroll = if is_down { scroll + 1 } else { scroll.saturating_sub(1) }.min(last);
                self.outbox.dialog = Some(Dialog::Page { text, scroll });
            }
            (Dialog::Prompt(prompt), key) if key != Key::Escape => self.on_prompt_key(prompt, key),
            _ => {}
        }
    }

    fn on_prompt_key(&mut self, mut prompt: Prompt, key: Key) {
        let (before, is_open) = (prompt.typed.clone(), prompt.question == Question::Open);
        match key {
            Key::Char(letter) if prompt.typed.len() < MAX_TYPED => {
                prompt.insert(&letter.to_string())
            }
            Key::Backspace | Key::Ctrl('h') => prompt.rub_out(),
            Key::Ctrl('u') => prompt.replace(String::new()),
            Key::Arrow(West) => prompt.move_caret(-1),
            Key::Arrow(East) => prompt.move_caret(1),
            Key::Home => prompt.move_caret(isize::MIN),
            Key::End => prompt.move_caret(isize::MAX),
            Key::Tab if prompt.question.is_about_a_file() => {
                prompt.selected = prompt.selected.or(Some(0));
                prompt.replace(prompt.answer());
            }
            Key::Arrow(South) | Key::Tab => prompt.select_next(true),
            Key::Arrow(North) | Key::BackTab => prompt.select_next(false),
            Key::Enter => match prompt.answer() {
                folder if is_open && folder.ends_with('/') => prompt.replace(folder),
                answer => match self.take_answer(prompt.question, answer) {
                    Ok(()) => return,
                    Err(cause) => prompt.error = Some(cause.to_string()),
                },
            },
            _ => {}
        }
        if is_open && prompt.typed != before {
            self.list_files(prompt.typed.clone());
        }
        self.outbox.dialog = Some(Dialog::Prompt(prompt));
    }

    fn take_answer(&mut self, question: Question, answer: String) -> Result<(), Box<dyn Error>> {
        let outbox = &mut self.outbox;
        match question {
            _ if answer.is_empty() => return Err("type a name, or press Esc".into()),
            Question::Open => {
                outbox.inform(format!("opening {answer}"));
                outbox.effects.push(Effect::Files(files::Job::Open(answer)));
            }
            Question::Save(pane) => self.save_pane(pane, answer, false),
            Question::SaveAndQuit => self.save_pane(Pane::Life, answer, true),
            Question::Edges => self.life.set_edges(answer.parse()?, outbox)?,
            Question::Pattern => self.life.load(Pattern::named(&answer)?, answer, outbox),
            Question::Rule => self.life.set_rule(answer.parse()?, !answer.contains(':'), outbox),
            Question::Generator => self.maze.set_generator(answer.parse()?, outbox),
            Question::Solver => self.maze.set_solver(answer.parse()?, outbox),
            Question::Racers => self.maze.toggle_racer(answer.parse()?, outbox)?,
            Question::Size => self.maze.set_size(parse_size(&answer)?, outbox),
        }
        Ok(())
    }
}

fn parse_size(text: &str) -> Result<Option<(usize, usize)>, String> {
    if text == "fit" {
        return Ok(None);
    }
    let side = |side: &str| side.trim().parse::<usize>().ok().filter(|&cells| cells > 0);
    let sides =
        text.split_once(['x', 'X', '×']).and_then(|(width, height)| side(width).zip(side(height)));
    let (width, height) = sides.ok_or("expected a width and a height from 1, such as 64x48")?;
    if width.saturating_mul(height) > MAX_MAZE_CELLS {
        return Err(format!(
            "the explorer makes mazes of up to {MAX_MAZE_CELLS} cells, as in 5000x5000"
        ));
    }
    Ok(Some((width, height)))
}
