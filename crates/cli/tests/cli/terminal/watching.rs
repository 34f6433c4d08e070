//! `tui::watch`, in a copy of this test program.

use automata_core::Grid;
use tui::{Color, Sprite, Watch};

use super::figure;
use super::session::{Session, command};

const IS_CHILD: &str = "GRIDLAB_TEST_WATCH";

/// It counts its steps, and panics once its last cell is painted.
fn simulation() {
    let step = |grid: &mut Grid<bool>| {
        assert!(!grid[(39, 21)], "the model broke");
        grid.step(&automata_core::rule::from_fn(|around| *around.centre()));
        vec![((5, 5), Sprite::new('@', Color::Red))]
    };
    let mut grid = Grid::filled(40, 22, false);
    let watch = Watch::new(&mut grid, step, |&live| live.then_some([9, 9, 9]));
    watch.with_title("Trial").with_brush("ink", 0, |cell| *cell = true).run().unwrap();
}

fn start(test: &str) -> Option<Session> {
    if std::env::var_os(IS_CHILD).is_some() {
        simulation();
        return None;
    }
    let program = std::env::current_exe().unwrap();
    let mut command = command(program.to_str().unwrap(), &[test, "--nocapture"]);
    command.env(IS_CHILD, "1");
    command.env("RUST_BACKTRACE", "0");
    let mut session = Session::start(command, 80, 24);
    session.expect("@");
    Some(session)
}

#[test]
fn a_watched_grid_is_paused_stepped_painted_and_left() {
    let Some(mut session) = start("a_watched_grid_is_paused") else { return };
    session.send_for(" ", "paused");
    let next = figure(session.screen(), "generation").unwrap() + 2;
    session.send_for("nn", &format!("Trial  generation {next} "));
    session.send_for("\x1b[<0;1;1M\x1b[<32;9;1M\x1b[<0;9;1m", &"█".repeat(10));
    session.send_for("]-", "speed 2  zoom 2:1");
    session.send("q");
    assert!(session.finish().success());
}

#[test]
fn a_panic_in_a_watched_model_gives_the_terminal_back() {
    let Some(mut session) = start("a_panic_in_a_watched_model") else { return };
    session.send("\x1b[<0;80;22M");
    assert!(!session.finish().success());
    session.expect("the model broke");
}
