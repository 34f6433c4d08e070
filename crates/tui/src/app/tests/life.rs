//! The Life pane.

use maze_core::Direction::East;

use super::*;
use crate::app::Program;
use crate::app::event::Effect;
use crate::app::state::{Opening, State};
use crate::app::work::life::Job;

/// Paused, with the whole screen.
fn with_pattern(name: &str) -> Headless {
    after(&format!("\t p{name}\n"))
}

#[test]
fn it_steps_back_and_rewinds() {
    let mut app = with_pattern("r-pent");
    let first = app.picture();
    app.press("nnnnn");
    let fifth = app.picture();
    app.press_for("]]]]n[[[[", "generation 21 ");
    app.press_for(&"b".repeat(16), "generation 5 ");
    assert_eq!(app.picture(), fifth);
    app.press_for("0", "generation 0 ");
    assert_eq!(app.picture(), first);
    app.press_for("b", "this is where the run began");
}

#[test]
fn hashlife_speeds_are_exact_and_the_camera_follows() {
    let mut app = with_pattern("gosper");
    app.press(&format!("F{}n", "]".repeat(30)));
    // The gun's 36 cells and its gliders, as the library counts them.
    let mut gun =
        automata_core::Universe::new(&automata_core::Pattern::named("gosper-glider-gun").unwrap())
            .unwrap();
    gun.advance(1 << 30).unwrap();
    app.expect("generation 1,073,741,824 ");
    app.expect(&format!("population {} ", crate::app::text::count(gun.population(), 99)));
    app.expect("follow · hashlife · 1:2^22");
}

#[test]
fn a_followed_spaceship_stays_in_view() {
    let mut app = with_pattern("lwss");
    app.press(" F");
    for _ in 0..200 {
        app.wait(1);
        assert!(matches!(app.picture().matches('█').count(), 18 | 24), "{app}");
    }
}

#[test]
fn running_off_the_plane_is_a_message() {
    let mut app = with_pattern("glider");
    app.press(&format!("{} ", "]".repeat(70)));
    app.wait(4);
    app.expect("error: overflow");
    app.expect("paused");
}

#[test]
fn the_period_shows_once_it_repeats() {
    let mut app = with_pattern("block");
    app.finds_periods = true;
    app.press_for("ppulsar\n", "period 3 ");
    app.press_for("pglider\n", "period 4, by (1,1)");
    app.press("pdiehard\n]]]]]]]n");
    app.expect_no("empty");
    app.press_for("n", "empty");
}

#[test]
fn a_stroke_is_one_undo() {
    let mut app = after("\tcd");
    app.drag(Button::Left, (11, 5), (29, 5));
    app.expect("population 10 ");
    assert_eq!(app.find("█"), Some((11, 5)));
    app.drag(Button::Right, (15, 5), (17, 5));
    app.expect("population 8 ");
    app.drag(Button::Left, (11, 5), (11, 5));
    app.expect("population 7 ");
    app.press_for("jjj\n", "population 8 ");
    app.press_for("jLLL", "population 12 ");
    for population in ["8", "7", "8", "10", "0", "32,824"] {
        app.press_for("u", &format!("population {population} "));
    }
    app.press_for("u", "nothing to undo");
}

#[test]
fn quitting_with_a_drawing_asks_once() {
    let mut app = after("d\n");
    app.press_for("q", "Your drawing is not saved");
    app.press("\x1b");
    assert!(!app.has_quit);
    app.press("qq");
    assert!(app.has_quit);
    assert!(after("d\nuq").has_quit && after("q").has_quit);
}

#[test]
fn a_drawing_that_is_replaced_can_be_brought_back() {
    let mut app = after("\tcdLL");
    app.press_for("r", "u brings back your drawing");
    app.press_for("rq", "A drawing that you replaced is not saved");
    app.press_for("\x1buu", "population 3 ");
    app.press_for("q", "Your drawing is not saved");
    assert!(!app.has_quit);
}

#[test]
fn a_new_maze_for_the_player_leaves_life_alone() {
    let mut app = after("cdLLPr");
    app.expect(&format!("Maze seed {} ", crate::app::next_seed(7)));
    app.press_for("0", "population 3 ");
}

#[test]
fn a_bad_rule_is_explained_and_changes_nothing() {
    let mut app = with_pattern("glider");
    let before = app.to_string();
    app.press_for("RB9/S23\n", "error: cannot run the rule \"B9/S23\"");
    app.press("\x1b");
    assert_eq!(app.to_string(), before);
    app.press_for("Rbrian\nn", "/2/3");
    assert!(app.picture().contains('▒'), "{app}");
}

#[test]
fn edges_are_picked_and_a_rule_keeps_them() {
    let mut app = with_pattern("glider");
    app.press_for("edead\n", "B3/S23:P37,17");
    app.press_for("RB36/S23\netorus\n", "B36/S23:T37,17");
    app.press_for("]]]]]]]]]]n", "population 5 ");
    app.press_for("e\n", "B36/S23:T37,17");
    app.press_for("eklein\n", "error: the edges are");
    app.press_for("\x1beun\n", "B36/S23 ");
    let mut soup = after("\tet\n");
    soup.expect("cells outside the grid are dropped");
    soup.press_for("u", "population 32,824 ");
}

#[test]
fn the_mouse_pans_and_zooms_about_the_pointer() {
    let mut app = with_pattern("block");
    let (x, y) = app.find("█").unwrap();
    app.drag(Button::Left, (40, 10), (20, 6));
    assert_eq!(app.find("█"), Some((x - 20, y - 4)));
    app.send(Event::Mouse(Mouse::WheelDown, (x - 20, y - 4).into()));
    assert_eq!(app.find("█"), Some((x - 20, y - 4)));
    app.arrow(East);
    assert_eq!(app.find("█"), Some((x - 29, y - 4)));
    app.press("f");
    assert_eq!(app.find("█"), Some((x, y)));
}

#[test]
fn a_held_key_does_not_queue_up_changes() {
    for key in "curm0".chars() {
        let mut state = State::new(7, Theme::dark(), Opening::Both);
        state.update(Event::Resize(Size::new(80, 24)));
        let mut presses = (0..50).map(|_| state.update(Event::Key(Key::Char(key))).len());
        assert!(presses.next() > Some(0) && presses.skip(3).all(|jobs| jobs == 0), "{key}");
    }
}

#[test]
fn frames_do_not_queue_behind_a_slow_step_and_a_pause_cancels_it() {
    let mut state = State::new(7, Theme::dark(), Opening::Both);
    state.update(Event::Resize(Size::new(80, 24)));
    state.update(Event::Life(Default::default()));
    let effects = (0..50).flat_map(|_| state.update(Event::Tick));
    assert_eq!(effects.filter(|effect| matches!(effect, Effect::Life(_))).count(), 1);
    assert!(matches!(state.update(Event::Key(Key::Char(' ')))[..], [Effect::Life(Job::Halt)]));
    assert!(!state.is_moving());
}

#[test]
fn a_hexagonal_rule_is_drawn_and_clicked_as_hexagons() {
    let mut app = after("\tcRB2/S34H\nfd");
    for place in [(40, 10), (41, 11), (40, 12)] {
        app.drag(Button::Left, place, place);
    }
    app.press("\x1b");
    let starts = app
        .picture()
        .lines()
        .filter_map(|row| row.chars().position(|it| it == '█'))
        .collect::<Vec<_>>();
    assert!(
        matches!(starts[..], [first, second, third] if first == third && first.abs_diff(second) == 1),
        "{app}"
    );
}

#[test]
fn more_than_a_terminals_clipboard_takes_is_not_sent() {
    let mut app = after("\t Z1000x1000\n37.5%\n\n");
    app.send(Event::Key(Key::Ctrl('a')));
    app.press_for("Y", "sent 7");
    let mut app = after("\t Z1024x1024\n37.5%\n\n");
    app.send(Event::Key(Key::Ctrl('a')));
    app.press_for("Y", "not sent");
}

#[test]
fn a_figure_that_does_not_fit_ends_in_an_ellipsis() {
    open(Explorer::new(), 40, 12).press_for(" pblock\n:100000\n", "generation 100,…");
}
