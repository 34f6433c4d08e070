//! The explorer in a real pseudo-terminal.

#![cfg(unix)]

mod browsing;
mod building;
mod faults;
mod picture;
mod recovery;
mod session;
mod watching;

use std::io::Read;
use std::path::Path;
use std::process::Command;
use std::{env, fs, thread};

use rustix::process::{Pid, Signal, kill_process};
use session::{GRIDLAB, Session, command, eventually, size};

/// The number that follows a label on the screen.
fn figure(screen: &vt100::Screen, label: &str) -> Option<u128> {
    screen.contents().split_once(label)?.1.split_whitespace().next()?.replace(',', "").parse().ok()
}

#[test]
fn it_opens_moving_then_pauses_steps_and_quits() {
    let mut session = Session::explorer(&[]);
    session.wait_until("both to move", |screen| {
        figure(screen, "generation") > Some(2) && figure(screen, "moves") > Some(0)
    });
    session.send("0");
    session.wait_until("the start", |screen| {
        [figure(screen, "generation"), figure(screen, "moves")] == [Some(0); 2]
    });
    session.expect("paused");

    session.send_for("n", "generation 1 ");
    session.send("q");
    assert!(session.finish().success());
}

#[test]
fn ctrl_c_and_signals_give_the_terminal_back() {
    let mut session = Session::explorer(&["--classic"]);
    session.send("\x03");
    assert!(session.finish().success());
    for signal in [Signal::TERM, Signal::INT, Signal::HUP] {
        let mut session = Session::explorer(&[]);
        session.signal(signal);
        assert!(session.finish().signal().is_some(), "{signal:?}");
    }
}

/// Runs itself in the terminal, where it is the explorer with a thread that panics on cue.
#[test]
fn a_panic_gives_the_terminal_back_before_its_message() {
    const CUE: &str = "GRIDLAB_TEST_PANIC_CUE";
    if let Some(cue) = env::var_os(CUE) {
        thread::spawn(move || eventually(|| Path::new(&cue).exists().then(|| panic!("on cue"))));
        return assert!(tui::Explorer::new().run().is_err());
    }
    let folder = tempfile::tempdir().unwrap();
    let name = "terminal::a_panic_gives_the_terminal_back_before_its_message";
    let mut this =
        command(env::current_exe().unwrap().to_str().unwrap(), &["--exact", name, "--nocapture"]);
    this.env(CUE, folder.path().join("cue"));
    this.env("RUST_BACKTRACE", "0");
    let mut session = Session::start(this, 80, 24);
    session.expect("q quit");
    fs::write(folder.path().join("cue"), "").unwrap();
    assert!(session.finish().success());
    session.expect("on cue");
}

#[test]
fn ctrl_z_stops_the_job_and_fg_brings_it_back() {
    let script = r#""$0" --seed 7; echo "stopped $?"; read go; fg >/dev/null; echo "ended $?""#;
    let mut session = Session::start(command("bash", &["--norc", "-mc", script, GRIDLAB]), 80, 24);
    session.expect("q quit");
    session.send_for("?", "Everywhere");
    session.send_for("\x1a", &format!("stopped {}", 128 + Signal::STOP.as_raw()));
    session.expect_ordinary_screen();
    session.send_for("\n", "Everywhere");
    session.send_for("xq", "ended 0");
    assert!(session.finish().success());
}

#[test]
fn after_sigstop_fg_brings_back_raw_mode() {
    // In between, the script undoes raw mode and the screen, as a shell and its user would.
    let script = r#"cooked=$(stty -g); (echo "pid $BASHPID"; read go; exec "$0")
        stty "$cooked"; printf '\033[?1049lhalted'; read go; fg >/dev/null; echo "ended $?""#;
    let mut session = Session::start(command("bash", &["--norc", "-mc", script, GRIDLAB]), 80, 24);
    session.wait_until("its process id", |screen| figure(screen, "pid").is_some());
    let id = figure(session.screen(), "pid").unwrap();
    session.send_for("\n", "q quit");
    session.send_for(" ", "paused");
    kill_process(Pid::from_raw(id as i32).unwrap(), Signal::STOP).unwrap();
    session.expect("halted");
    session.send_for("\n", "q quit");
    session.send_for("q", "ended 0");
    assert!(session.finish().success());
}

#[test]
fn it_ends_when_the_terminal_is_closed_even_without_a_signal() {
    for gets_a_signal in [true, false] {
        let pair = portable_pty::native_pty_system().openpty(size(80, 24)).unwrap();
        let mut explorer = command(GRIDLAB, &[]);
        explorer.set_controlling_tty(gets_a_signal);
        let mut child = pair.slave.spawn_command(explorer).unwrap();
        let (mut reader, mut emulator) =
            (pair.master.try_clone_reader().unwrap(), vt100::Parser::default());
        let mut read_until = |text: &str| {
            let mut bytes = [0; 1 << 16];
            let has_come = eventually(|| {
                let count = reader.read(&mut bytes).unwrap();
                emulator.process(&bytes[..count]);
                emulator.screen().contents().contains(text).then_some(())
            });
            assert!(has_come.is_some(), "waited in vain for {text:?}");
        };
        read_until("q quit");
        let mut keyboard = pair.master.take_writer().unwrap();
        keyboard.write_all(b" ").unwrap();
        read_until("paused");
        drop((keyboard, reader, pair));
        let status = eventually(|| child.try_wait().unwrap());
        _ = status.is_none().then(|| child.kill());
        assert!(status.is_some(), "it outlived its terminal");
    }
}

#[test]
fn any_resize_works() {
    let mut session = Session::start(command(GRIDLAB, &[]), 200, 60);
    for (columns, rows) in [(200, 60), (1, 1), (80, 24), (2, 60), (200, 1), (131, 40)] {
        session.resize(columns, rows);
        session.wait_until("a screen of the new size", |screen| {
            let is_painted = |row, column| {
                screen.cell(row, column).is_some_and(|cell| cell.bgcolor() != vt100::Color::Default)
            };
            is_painted(rows - 1, columns - 1) && !is_painted(rows, 0) && !is_painted(0, columns)
        });
    }
    session.expect("q quit");
}

#[test]
fn keys_are_answered_during_an_endless_step() {
    let mut session = Session::explorer(&[]);
    // This rule fills the plane with chaos, so 2^40 generations would never end.
    session.send_for("\t0RSeeds\r", "B2/S ");
    session.send_for(&"]".repeat(40), "2^40");
    session.send_for(&"n".repeat(100), "step 0%");
    session.send_for("?", "Everywhere");
    session.send_for("xpglider\r", "population 5 ");
    session.send_for("i", "generation  0 ");
    session.send("xq");
    assert!(session.finish().success());
}

#[test]
fn the_mouse_draws_and_quitting_asks_once() {
    let mut session = Session::explorer(&[]);
    session.send_for("\tcd", "population 0 ");
    session.send_for("\x1b[<0;12;5M\x1b[<32;30;5M\x1b[<0;30;5m", "population 10 ");
    session.send_for("q", "not saved");
    session.send("q");
    assert!(session.finish().success());
}

#[test]
fn text_from_a_file_or_a_paste_never_commands_the_terminal() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("sly.rle");
    fs::write(&path, "#N sly\x1b]0;title\x07\n#C ring\x07\u{9b}5m\n3o!").unwrap();
    let mut session = Session::explorer(&[path.to_str().unwrap()]);
    session.expect("population 3 ");
    session.send_for("i", "ring");
    let long = format!("#N pasted\x07\rx = 2, y = 3000\r{}!", "2o$\r".repeat(3000));
    session.send_for(&format!("\x1b[200~{long}\x1b[201~"), "placing");
    session.send_for("O", "population 6,000 ");
    let transcript = String::from_utf8_lossy(&session.transcript);
    assert!(!transcript.contains(['\x07', '\u{9b}']) && !transcript.contains("\x1b]"));
}

#[test]
fn no_color_and_a_plain_locale_are_honoured() {
    let mut plain = command(GRIDLAB, &[]);
    plain.env("NO_COLOR", "1");
    plain.env("LC_ALL", "C");
    let mut session = Session::start(plain, 80, 24);
    session.wait_until("both to move", |screen| figure(screen, "moves") > Some(2));
    assert!(session.transcript.is_ascii());
    assert!(!String::from_utf8_lossy(&session.transcript).contains("8;5;"));
}

#[test]
fn a_maze_can_come_through_a_pipe() {
    let script = r#""$0" maze new --size 6x4 | "$0" -"#;
    let mut session = Session::start(command("sh", &["-c", script, GRIDLAB]), 80, 24);
    session.expect("size 6×4");
    session.send_for("\r", "reached");
    session.send("q");
    assert!(session.finish().success());
}

#[test]
fn a_mistyped_command_is_not_only_a_missing_file() {
    let output = Command::new(GRIDLAB).arg("lfie").output().unwrap();
    let said = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.code() == Some(1) && said.contains("begin with life or maze"), "{said}");
}

#[test]
fn without_a_terminal_it_prints_one_plain_frame() {
    for (arguments, rows) in [(&[][..], 24), (&["--classic"], 27)] {
        let output = Command::new(GRIDLAB).args(arguments).output().unwrap();
        let frame = String::from_utf8(output.stdout).unwrap();
        assert!(
            output.status.success()
                && frame.contains("generation 0 ")
                && frame.contains("moves 0 ")
        );
        assert!(frame.lines().count() == rows && !frame.contains('\x1b'), "{frame}");
    }
}

#[test]
fn a_mistyped_command_is_not_taken_for_a_file() {
    let output = Command::new(GRIDLAB).args(["lif", "run"]).output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("'life'"));
}

#[test]
fn a_bad_file_is_an_error_before_the_screen_is_taken() {
    let mut session = Session::start(command(GRIDLAB, &["no-such.rle"]), 80, 24);
    session.expect("gridlab: cannot open no-such.rle");
    assert_eq!(session.finish().exit_code(), 1);
    assert!(!session.transcript.contains(&0x1b));
}
