//! The loop that joins a program to a real terminal, a clock and threads.

mod burst;
mod input;

use std::io::{self, IsTerminal, Write};
use std::ops::ControlFlow;
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use automata_core::RuleBook;
use crossterm::clipboard::CopyToClipboard;

use self::input::Reader;
use super::Program;
use super::event::{Effect, Event};
use super::work::files::{FileService, PreviewService, Rescue};
use super::work::life::LifeService;
use super::work::maze::MazeService;
use super::work::period::PeriodService;
use super::work::{Service, Worker};
use crate::terminal::screen::{self, Screen};
use crate::terminal::{FRAME, Tenant};

/// How often a paused program checks that its terminal is still there.
const HEARTBEAT: Duration = Duration::from_millis(250);
/// Even under a flood of input, a frame is drawn after this many events.
const MAX_BATCH: usize = 256;

enum Message {
    /// From the user, to be answered at once.
    Input(Event),
    /// From a worker. While things move, it can wait for the next frame.
    Report(Event),
    /// The process was stopped, and has been continued.
    Resumed,
    Failed(io::Error),
}

/// What the threads that hear of a signal or a panic can reach of the loop.
struct Lifeline {
    messages: Sender<Message>,
    rescue: Mutex<Rescue>,
}

impl Lifeline {
    fn rescue(&self) -> MutexGuard<'_, Rescue> {
        self.rescue.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// For an end that the user did not ask for. The terminal must have been given back.
    fn keep_the_work(&self) {
        for remark in self.rescue().keep_for_good() {
            _ = writeln!(io::stderr(), "{}", gridlab_support::printable(&remark));
        }
    }
}

impl Tenant for Lifeline {
    fn on_signal(&self, is_fatal: bool) {
        if is_fatal {
            self.keep_the_work();
            std::mem::forget(gridlab_support::discard_drafts());
        } else {
            // A stopped process may be killed without ever running again.
            self.rescue().keep();
        }
    }

    fn on_resumed(&self, taken_again: io::Result<()>) {
        self.rescue().withdraw();
        _ = self.messages.send(taken_again.map_or_else(Message::Failed, |()| Message::Resumed));
    }

    fn on_panic(&self) {
        _ = self.messages.send(Message::Failed(io::Error::other("a thread panicked")));
    }
}

/// The terminal, which is not let go before any unsaved work is kept, however the loop ends.
struct Session {
    screen: Screen,
    lifeline: Arc<Lifeline>,
}

impl Drop for Session {
    fn drop(&mut self) {
        screen::give_back();
        self.lifeline.keep_the_work();
    }
}

struct Workers {
    life: Worker<LifeService>,
    period: Worker<PeriodService>,
    maze: Worker<MazeService>,
    files: Worker<FileService>,
    preview: Worker<PreviewService>,
}

impl Workers {
    fn spawn(rules: &RuleBook, messages: &Sender<Message>) -> io::Result<Self> {
        fn worker<S: Service>(
            service: S,
            event: fn(S::Report) -> Event,
            messages: &Sender<Message>,
        ) -> io::Result<Worker<S>> {
            let (reports, shares) = (messages.clone(), messages.clone());
            Worker::spawn(
                service,
                move |report| _ = reports.send(Message::Report(event(report))),
                move |share| _ = shares.send(Message::Report(Event::Progress(share))),
            )
        }
        Ok(Self {
            life: worker(LifeService::new(rules.clone()), Event::Life, messages)?,
            period: worker(PeriodService, Event::Period, messages)?,
            maze: worker(MazeService::default(), Event::Maze, messages)?,
            files: worker(FileService(rules.clone()), Event::Files, messages)?,
            preview: worker(PreviewService(rules.clone()), Event::Preview, messages)?,
        })
    }

    fn carry_out(&self, effects: Vec<Effect>, session: &mut Session) -> ControlFlow<()> {
        for effect in effects {
            match effect {
                Effect::Life(job) => self.life.send(job),
                Effect::Period(job) => self.period.send(job),
                Effect::Maze(job) => self.maze.send(job),
                Effect::Files(job) => self.files.send(job),
                Effect::Preview(path) => self.preview.send(path),
                // By OSC 52. A terminal that does not allow it says nothing.
                Effect::Copy(text) => {
                    _ = crossterm::execute!(io::stdout(), CopyToClipboard::to_clipboard_from(text))
                }
                Effect::Recovered(file) => session.lifeline.rescue().adopt(file),
                Effect::Redraw => session.screen.forget(),
                Effect::Suspend => crate::terminal::suspend(),
                Effect::Quit => {
                    session.lifeline.rescue().give_up();
                    return ControlFlow::Break(());
                }
            }
        }
        ControlFlow::Continue(())
    }
}

pub(super) fn run(program: &mut dyn Program, rules: &RuleBook) -> io::Result<()> {
    match run_loop(program, rules) {
        // The window was closed, and nobody is left to tell.
        Err(_) if !io::stdout().is_terminal() => Ok(()),
        result => result,
    }
}

fn run_loop(program: &mut dyn Program, rules: &RuleBook) -> io::Result<()> {
    let (sender, messages) = mpsc::channel();
    let rescue = Rescue::new(Rescue::usual_folder());
    let left_behind = rescue.left_behind();
    let lifeline = Arc::new(Lifeline { messages: sender.clone(), rescue: rescue.into() });
    let mut session = Session { screen: Screen::take(lifeline.clone())?, lifeline };
    let (workers, _reader) = (Workers::spawn(rules, &sender)?, Reader::spawn(sender.clone())?);
    let mut batch = Vec::from(
        [Event::Resize(screen::size()?), Event::LeftBehind(left_behind)].map(Message::Input),
    );
    let mut next_frame = Instant::now() + FRAME;
    // A hung-up terminal does not always bring a signal, but it stops being a terminal.
    while io::stdout().is_terminal() {
        let is_frame_due = program.is_moving() && Instant::now() >= next_frame;
        let (mut has_input, has_news) = (false, !batch.is_empty());
        for message in batch.drain(..) {
            has_input |= !matches!(message, Message::Report(_));
            let event = match message {
                Message::Input(event) | Message::Report(event) => event,
                Message::Resumed => Event::Resize(screen::size()?),
                Message::Failed(error) => return Err(error),
            };
            if let Event::Resize(size) = event {
                session.screen.resize(size);
            }
            if workers.carry_out(program.update(event), &mut session).is_break() {
                return Ok(());
            }
        }
        if has_news {
            session.lifeline.rescue().set_unsaved(program.unsaved());
        }
        if is_frame_due {
            // Frames that were missed are not made up for.
            next_frame = Some(next_frame + FRAME)
                .filter(|&due| due > Instant::now())
                .unwrap_or(Instant::now() + FRAME);
            _ = workers.carry_out(program.update(Event::Tick), &mut session);
        }
        if is_frame_due || has_input || (has_news && !program.is_moving()) {
            session.screen.draw(|buffer| program.view(buffer))?;
        }
        let until_frame = next_frame.saturating_duration_since(Instant::now());
        batch.extend(messages.recv_timeout(if program.is_moving() {
            until_frame
        } else {
            HEARTBEAT
        }));
        batch.extend(messages.try_iter().take(MAX_BATCH));
    }
    Ok(())
}
