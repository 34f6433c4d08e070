//! The loop that joins a program to a real terminal, a clock and threads.

mod burst;
mod input;
mod screen;
#[cfg(unix)]
mod signals;

use std::io::{self, IsTerminal};
use std::ops::ControlFlow;
use std::sync::mpsc::{self, Sender};
use std::time::{Duration, Instant};

use automata_core::RuleBook;

pub(super) use screen::USUAL_SIZE;

use self::input::Reader;
use self::screen::Screen;
use super::Program;
use super::event::{Effect, Event};
use super::work::files::{FileService, PreviewService};
use super::work::life::LifeService;
use super::work::maze::MazeService;
use super::work::period::PeriodService;
use super::work::{Service, Worker};

const FRAME: Duration = Duration::from_millis(33);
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
    #[cfg_attr(not(unix), expect(dead_code, reason = "only Unix has job control"))]
    Resumed,
    Failed(io::Error),
}

pub(super) fn is_available() -> bool {
    let has_keyboard =
        io::stdin().is_terminal() || !cfg!(unix) || std::fs::File::open("/dev/tty").is_ok();
    io::stdout().is_terminal()
        && has_keyboard
        && std::env::var_os("TERM").is_none_or(|name| name != "dumb")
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

    fn carry_out(&self, effects: Vec<Effect>, screen: &mut Screen) -> ControlFlow<()> {
        for effect in effects {
            match effect {
                Effect::Life(job) => self.life.send(job),
                Effect::Period(job) => self.period.send(job),
                Effect::Maze(job) => self.maze.send(job),
                Effect::Files(job) => self.files.send(job),
                Effect::Preview(path) => self.preview.send(path),
                Effect::Copy(text) => screen::copy(&text),
                Effect::Redraw => screen.forget(),
                Effect::Suspend => {
                    #[cfg(unix)]
                    signals::suspend();
                }
                Effect::Quit => return ControlFlow::Break(()),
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
    #[cfg(unix)]
    signals::watch(sender.clone())?;
    let mut screen = Screen::take(sender.clone())?;
    let (workers, _reader) = (Workers::spawn(rules, &sender)?, Reader::spawn(sender.clone())?);
    let mut batch = vec![Message::Input(Event::Resize(screen::size()?))];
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
                screen.resize(size);
            }
            if workers.carry_out(program.update(event), &mut screen).is_break() {
                return Ok(());
            }
        }
        if is_frame_due {
            // Frames that were missed are not made up for.
            next_frame = Some(next_frame + FRAME)
                .filter(|&due| due > Instant::now())
                .unwrap_or(Instant::now() + FRAME);
            _ = workers.carry_out(program.update(Event::Tick), &mut screen);
        }
        if is_frame_due || has_input || (has_news && !program.is_moving()) {
            screen.draw(|buffer| program.view(buffer))?;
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
