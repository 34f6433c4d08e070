//! A program in a pseudo-terminal, and an emulator that shows what it draws.

use std::io::{Read, Write};
use std::path::Path;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, ExitStatus, MasterPty, PtySize, native_pty_system};
use rustix::process::{Pid, Signal, kill_process};

pub(crate) const GRIDLAB: &str = env!("CARGO_BIN_EXE_gridlab");
pub(crate) const STATE: &str = "XDG_STATE_HOME";
/// Only a failing test waits this long.
const DEADLINE: Duration = Duration::from_secs(60);
const GLANCE: Duration = Duration::from_millis(10);
const END_OF_FRAME: &[u8] = b"\x1b[?2026l";

pub(crate) struct Session {
    master: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    emulator: vt100::Parser,
    /// Every byte that the program has written.
    pub(crate) transcript: Vec<u8>,
    child: Box<dyn Child + Send + Sync>,
    first_modes: String,
    /// Where unsaved work is left, unless the command has a folder for that.
    _state: tempfile::TempDir,
}

pub(crate) fn command(program: &str, arguments: &[&str]) -> CommandBuilder {
    let mut command = CommandBuilder::new(program);
    command.args(arguments);
    for name in ["NO_COLOR", "COLORFGBG", "LC_ALL", "LC_CTYPE", "LANG", "COLUMNS", "LINES", STATE] {
        command.env_remove(name);
    }
    command.env("TERM", "xterm-256color");
    command
}

pub(crate) fn size(cols: u16, rows: u16) -> PtySize {
    PtySize { rows, cols, ..PtySize::default() }
}

/// Asks until there is an answer, or gives up at the deadline.
pub(crate) fn eventually<T>(mut ask: impl FnMut() -> Option<T>) -> Option<T> {
    let started = Instant::now();
    while started.elapsed() < DEADLINE {
        if let Some(answer) = ask() {
            return Some(answer);
        }
        thread::sleep(GLANCE);
    }
    None
}

impl Session {
    /// `gridlab --seed 7` at 80x24, once it has drawn its keys.
    pub(crate) fn explorer(arguments: &[&str]) -> Self {
        let mut session =
            Self::start(command(GRIDLAB, &[&["--seed", "7"], arguments].concat()), 80, 24);
        session.expect("q quit");
        session
    }

    /// The same, in a folder of its own.
    pub(crate) fn explorer_in(folder: &Path, arguments: &[&str]) -> Self {
        let mut command = command(GRIDLAB, &[&["--seed", "7"], arguments].concat());
        command.cwd(folder);
        let mut session = Self::start(command, 80, 24);
        session.wait_until("its screen", |screen| screen.contents().contains('╯'));
        session
    }

    pub(crate) fn start(command: CommandBuilder, columns: u16, rows: u16) -> Self {
        Self::misreporting(command, size(columns, rows), columns, rows)
    }

    /// In a terminal that need not have the size that it reports.
    pub(crate) fn misreporting(
        mut command: CommandBuilder,
        reported: PtySize,
        columns: u16,
        rows: u16,
    ) -> Self {
        let state = tempfile::tempdir().unwrap();
        if command.get_env(STATE).is_none() {
            command.env(STATE, state.path());
        }
        let pair = native_pty_system().openpty(reported).unwrap();
        let first_modes = modes(&*pair.master);
        let child = pair.slave.spawn_command(command).unwrap();
        let (mut reader, (sender, output)) =
            (pair.master.try_clone_reader().unwrap(), mpsc::channel());
        thread::spawn(move || {
            let mut bytes = [0; 1 << 14];
            while let Ok(count @ 1..) = reader.read(&mut bytes) {
                _ = sender.send(bytes[..count].to_vec());
            }
        });
        let (keyboard, emulator) =
            (pair.master.take_writer().unwrap(), vt100::Parser::new(rows, columns, 0));
        Self {
            master: pair.master,
            keyboard,
            output,
            emulator,
            transcript: Vec::new(),
            child,
            first_modes,
            _state: state,
        }
    }

    pub(crate) fn send(&mut self, keys: &str) {
        self.keyboard.write_all(keys.as_bytes()).and_then(|()| self.keyboard.flush()).unwrap();
    }

    pub(crate) fn signal(&self, signal: Signal) {
        let pid = Pid::from_raw(self.child.process_id().unwrap() as i32).unwrap();
        kill_process(pid, signal).unwrap();
    }

    /// The emulator keeps its size, so it must be the largest that is asked for.
    pub(crate) fn resize(&mut self, columns: u16, rows: u16) {
        self.master.resize(size(columns, rows)).unwrap();
    }

    pub(crate) fn screen(&self) -> &vt100::Screen {
        self.emulator.screen()
    }

    /// Never looks at a frame that is half drawn.
    #[track_caller]
    pub(crate) fn wait_until(&mut self, what: &str, holds: impl Fn(&vt100::Screen) -> bool) {
        let has_come = eventually(|| {
            loop {
                let is_whole =
                    !self.screen().alternate_screen() || self.transcript.ends_with(END_OF_FRAME);
                if is_whole && holds(self.screen()) {
                    return Some(());
                }
                let bytes = self.output.try_recv().ok()?;
                self.emulator.process(&bytes);
                self.transcript.extend(bytes);
            }
        });
        assert!(has_come.is_some(), "waited in vain for {what:?} on\n{}", self.screen().contents());
    }

    #[track_caller]
    pub(crate) fn expect(&mut self, text: &str) {
        self.wait_until(text, |screen| screen.contents().contains(text));
    }

    #[track_caller]
    pub(crate) fn send_for(&mut self, keys: &str, text: &str) {
        self.send(keys);
        self.expect(text);
    }

    #[track_caller]
    pub(crate) fn expect_no(&mut self, text: &str) {
        self.wait_until(&format!("no {text}"), |screen| !screen.contents().contains(text));
    }

    /// Presses Esc, and waits for some text to go, so that the next key is not read as Alt with it.
    #[track_caller]
    pub(crate) fn escape_from(&mut self, text: &str) {
        self.expect(text);
        self.send("\x1b");
        self.expect_no(text);
    }

    /// The rows of the grids, without the borders and the figures above and below them.
    pub(crate) fn picture(&self) -> String {
        self.screen().rows(0, u16::MAX).skip(1).take(19).collect::<Vec<_>>().join("\n")
    }

    #[track_caller]
    pub(crate) fn expect_ordinary_screen(&mut self) {
        self.wait_until("the ordinary screen", |screen| {
            let has_mouse = screen.mouse_protocol_mode() != vt100::MouseProtocolMode::None;
            !(screen.alternate_screen()
                || screen.hide_cursor()
                || screen.bracketed_paste()
                || has_mouse)
        });
    }

    /// Waits for the program to end, and checks that the terminal is as it was found.
    #[track_caller]
    pub(crate) fn finish(&mut self) -> ExitStatus {
        let status = eventually(|| self.child.try_wait().unwrap()).expect("the program ends");
        self.expect_ordinary_screen();
        assert_eq!(modes(&*self.master), self.first_modes);
        status
    }
}

fn modes(master: &dyn MasterPty) -> String {
    let modes = master.get_termios().unwrap();
    format!("{:?}", (modes.input_flags, modes.output_flags, modes.local_flags))
}

impl Drop for Session {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            self.signal(Signal::KILL);
            _ = self.child.wait();
        }
    }
}
