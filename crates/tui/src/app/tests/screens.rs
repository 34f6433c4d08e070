//! Whole screens.

use automata_core::{Conway, Grid};
use insta::assert_snapshot;
use ratatui::style::Color;

use super::*;

/// Which engine suits a soup is for automata-core to say, so the snapshots leave it open.
fn screen(app: &Headless) -> String {
    let engines = ["─── tiled", "--- tiled", " hashlife"];
    engines.iter().fold(app.to_string(), |screen, engine| screen.replace(engine, " (engine)"))
}

#[test]
fn it_opens_on_both_already_moving() {
    let mut app = after("");
    app.wait(20);
    assert_snapshot!(screen(&app));
}

#[test]
fn the_keys_fit_on_a_small_screen() {
    assert_snapshot!(["?", "??", "???"].map(|keys| screen(&after(keys))).concat());
}

#[test]
fn on_a_smaller_one_they_scroll() {
    let mut app = open(Explorer::new(), 40, 10);
    app.press_for("?", "run or pause");
    app.press_for(&"j".repeat(99), "grid lines");
    app.press("k");
    app.expect_no("grid lines");
}

#[test]
fn a_race_has_its_counts() {
    let mut app = after("v");
    app.wait(90);
    assert_snapshot!(screen(&app));
}

#[test]
fn a_picker_narrows() {
    assert_snapshot!(screen(&after("\tpgun")));
}

#[test]
fn ascii_is_all_ascii_and_has_no_colour() {
    let mut app = after("ttttm");
    app.wait(20);
    assert_snapshot!(screen(&app));
    for keys in
        ["", "?", "\x1bp", "\x1b%", "\x1baglider\n+", "\x1bx\nLJ", "\x1bv", "\x1bThex\n", "\t\t--"]
    {
        app.press(keys);
        assert!(app.to_string().is_ascii(), "{app}");
        assert!(app.frame().content.iter().all(|cell| [cell.fg, cell.bg] == [Color::Reset; 2]));
    }
}

#[test]
fn space_pauses_both_and_n_steps_both() {
    let mut app = after(" ");
    app.wait(9);
    app.press_for("nnn", "generation 3 ");
    app.expect("moves 3 ");
    app.press(" ");
    app.wait(2);
    app.expect("generation 5 ");
}

#[test]
fn tab_gives_each_the_whole_screen_and_the_other_waits() {
    let mut app = after("\t");
    app.wait(4);
    app.expect_no("Maze");
    app.press_for("\t", "moves 0 ");
    app.wait(4);
    app.expect_no("Life");
    app.press_for("\t", "generation 4 ");
}

#[test]
fn a_new_seed_is_shown_and_makes_the_same_again() {
    let app = after(" r");
    let seed = crate::app::next_seed(7);
    app.expect(&format!("Life seed {seed}"));
    let again = Headless::new(Explorer::new().with_seed(seed), 80, 24).unwrap();
    assert_eq!(app.picture(), again.picture());
    assert_ne!(app.picture(), after(" ").picture());
}

#[test]
fn classic_is_the_two_original_programs() {
    let mut app = open(Explorer::new().with_classic(true), 120, 34);
    let colour_at = |app: &Headless, x: u16, y: u16| app.frame()[(66 + 2 * x, y)].fg;
    let colours = [(0, 0), (1, 1), (2, 1), (23, 23)].map(|(x, y)| colour_at(&app, x, y));
    assert_eq!(colours, [Color::Red, Color::Blue, Color::Green, Color::Yellow]);
    assert_eq!(app.to_string().matches('●').count(), 25 * 25);
    app.wait(1);
    assert_eq!([1, 2].map(|x| colour_at(&app, x, 1)), [Color::Green, Color::Blue]);

    app.wait(999);
    assert_eq!(colour_at(&app, 23, 23), Color::Blue);
    let (mut expected, frame) = (Grid::random(32, 32, 0.25, 7), app.frame());
    expected.advance(&Conway, 1000);
    for ((x, y), &is_live) in expected.enumerate() {
        let cell = &frame[(2 * x as u16, y as u16)];
        assert_eq!(
            (cell.symbol() == "█" && cell.fg == Color::Black, cell.bg),
            (is_live, Color::White)
        );
    }
    app.expect_no("too small");
    app.resize(80, 24);
    app.expect_no("too small");
    let [wall, floor] = [app.frame()[(44, 0)].fg, app.frame()[(46, 0)].bg];
    assert_eq!([wall, floor], [Color::Red, Color::Green]);
    app.resize(80, 16);
    app.expect("too small: needs 59x17");
    app.resize(59, 26);
    assert_eq!(app.to_string().matches('●').count(), 25 * 25);
}
