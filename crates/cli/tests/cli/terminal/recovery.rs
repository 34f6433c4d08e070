//! Edits that were not saved outlive a signal.

use std::path::Path;

use rustix::process::Signal;

use super::session::{GRIDLAB, STATE, Session, command, eventually};

fn explorer(state: &Path, awaited: &str) -> Session {
    let mut command = command(GRIDLAB, &["--seed", "7"]);
    command.env(STATE, state);
    let mut session = Session::start(command, 80, 24);
    session.expect(awaited);
    session
}

fn files_in(state: &Path) -> usize {
    state.join("gridlab").read_dir().map_or(0, Iterator::count)
}

#[test]
fn a_drawing_is_kept_and_offered_until_it_is_answered_for() {
    let state = tempfile::tempdir().unwrap();
    let state = state.path();
    let mut session = explorer(state, "q quit");
    session.send_for("\tcdLLLL", "population 5 ");
    session.signal(Signal::HUP);
    assert!(session.finish().signal().is_some());

    // It is still unsaved once it has been opened, so it outlives a second signal.
    for ending in [None, Some(Signal::TERM)] {
        let mut session = explorer(state, "Unsaved work");
        match ending {
            None => session.send("nq"),
            Some(signal) => {
                session.send_for("y", "population 5 ");
                session.signal(signal);
            }
        }
        session.finish();
        assert_eq!(files_in(state), 1);
    }

    let mut session = explorer(state, "Unsaved work");
    session.send_for("y", "population 5 ");
    session.send_for("q", "not saved");
    session.send("q");
    assert!(session.finish().success() && files_in(state) == 0);
}

#[test]
fn a_replaced_drawing_and_a_maze_are_kept_too_and_can_be_deleted() {
    let state = tempfile::tempdir().unwrap();
    let state = state.path();
    let mut session = explorer(state, "q quit");
    session.send_for("cd\rdpglider\r", "population 5 ");
    session.send_for("\t\tz5x4\r", "size 5×4");
    session.send_for("WLJ", "*");
    session.signal(Signal::TERM);
    session.finish();
    assert_eq!(files_in(state), 2);

    let mut session = explorer(state, ".mc");
    session.send_for("D", ".json");
    session.send_for("y", "size 5×4");
    assert_eq!(files_in(state), 1);
}

#[test]
fn a_stopped_explorer_keeps_its_drawing_in_case_it_is_killed() {
    let state = tempfile::tempdir().unwrap();
    let mut session = explorer(state.path(), "q quit");
    session.send_for("\tcdLLLL", "population 5 ");
    for (signal, files) in [(Signal::TSTP, 1), (Signal::CONT, 0)] {
        session.signal(signal);
        assert!(eventually(|| (files_in(state.path()) == files).then_some(())).is_some());
        // It may not have stopped itself yet.
        std::thread::sleep(std::time::Duration::from_millis(300));
    }
}
