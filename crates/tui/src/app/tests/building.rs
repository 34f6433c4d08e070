//! Placing, selecting and asking in the Life pane.

use std::fs;

use automata_core::{Pattern, RuleBook, Universe};
use ratatui::style::Color;

use super::*;
use crate::Role;

fn named(name: &str) -> Pattern {
    Pattern::named(name).unwrap()
}

fn evolved(pattern: &Pattern, generations: u128) -> Pattern {
    let mut universe = Universe::new(pattern).unwrap();
    universe.advance(generations).unwrap();
    universe.to_pattern().unwrap()
}

fn at_origin(pattern: &Pattern) -> Pattern {
    let bounds = pattern.bounds().unwrap();
    pattern.translated(-bounds.left(), -bounds.top()).unwrap()
}

impl Headless {
    fn saved(&mut self) -> Pattern {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("saved.rle");
        self.press_for(&format!("w{}\n", path.display()), "saved");
        RuleBook::built_in().open(path).unwrap()
    }
}

#[test]
fn a_floating_pattern_is_turned_flipped_and_stepped() {
    let acorn = named("acorn");
    for (keys, expected) in [
        ("r", acorn.rotated_clockwise().unwrap()),
        ("R", acorn.rotated_anticlockwise().unwrap()),
        ("x", acorn.flipped_left_right().unwrap()),
        ("y", acorn.flipped_top_bottom().unwrap()),
        ("nnnbr", evolved(&acorn, 2).rotated_clockwise().unwrap()),
    ] {
        let dropped = after(&format!("\tcaacorn\n{keys}\n")).saved();
        assert_eq!(at_origin(&dropped), at_origin(&expected), "{keys}");
    }
    let unmoved = after("\tcaacorn\n\n").saved();
    assert_eq!(after("\tcaacorn\nrrxyrR\n").saved(), unmoved);
}

#[test]
fn a_paste_floats_until_it_is_dropped_and_the_mouse_moves_it() {
    let mut app = after("\t pblock\n");
    app.paste("3o!");
    app.send(Event::Mouse(Mouse::Hover, (11, 5).into()));
    assert_eq!(app.find("▓"), Some((9, 5)));
    app.expect("population 4 ");
    app.drag(Button::Left, (11, 5), (11, 15));
    app.press_for("kk\n\x1b", "population 10 ");
    assert_eq!(app.find("▓"), None);
    app.paste("x = 3, y = 1, rule = B36/S23\n3o!");
    app.expect("this pattern is for B36/S23");
    app.press_for("\n", "B3/S23 ");
}

#[test]
fn a_rectangle_is_cut_copied_cleared_and_filled() {
    let soup = after("\t ").saved();
    let area = automata_core::Bounds::between((0, 0), (8, 2));
    let inside = soup.cropped(area).unwrap();
    let select = "\tx\nLjj\n";
    assert_eq!(after(&format!("{select}O")).saved(), inside);
    assert_eq!(after(&format!("{select}c")).saved(), soup.difference(&inside).unwrap());
    assert_eq!(after(&format!("{select}X")).saved(), soup.difference(&inside).unwrap());
    for key in ["X", "y"] {
        let pasted = after(&format!("{select}{key}\x1bca\n\n")).saved();
        assert_eq!(at_origin(&pasted), at_origin(&inside));
    }
    let filled = after(&format!("{select}r")).saved();
    let changed = filled.symmetric_difference(&soup).unwrap();
    assert!(changed.population() > 0 && changed.cropped(area).unwrap() == changed);
}

#[test]
fn a_move_is_one_undo_and_can_be_given_up() {
    let mut app = after("\t pbeehive\n");
    app.press("x");
    app.drag(Button::Left, (21, 5), (61, 15));
    app.expect("selected 21 × 11");
    let (x, y) = app.find("█").unwrap();
    assert_eq!(app.frame()[(x, y)].fg, Theme::dark().colour(Role::Accent));
    app.press("mLL");
    assert_eq!(app.find("█"), None);
    app.press("\x1b");
    assert_eq!(app.saved(), named("beehive"));
    app.press("xHHmLj\n");
    assert_eq!(app.saved(), named("beehive").translated(8, 1).unwrap());
    app.press("u");
    assert_eq!(app.saved(), named("beehive"));
    app.press_for("HmL ", "moving");
    app.wait(2);
    app.expect_no("moving");
    app.expect("population 6 ");
}

#[test]
fn undo_and_redo_bring_back_the_view() {
    let mut app = after("\t pglider\n+ll");
    let glider = app.to_string();
    app.press("pgosper\n--");
    let gun = app.to_string();
    app.press("u");
    assert_eq!(app.to_string(), glider);
    app.press("U");
    assert_eq!(app.to_string(), gun);
    app.press_for("U", "nothing to redo");
    app.press_for("ucU", "nothing to redo");
}

#[test]
fn the_object_at_the_cursor_is_found_in_every_phase() {
    for (name, period) in [("pentadecathlon", 15), ("pulsar", 3), ("lwss", 4)] {
        let code = named(name).apgcode().unwrap().unwrap();
        for phase in 0..period {
            let mut app =
                after(&format!("\tcablock\nLLLL\n\x1ba{name}\nHHHH{}\n", "n".repeat(phase)));
            // Some phases are hollow, so the cursor goes to a cell.
            let (x, y) = app.find("█▀▄").unwrap();
            app.press("\x1bx");
            app.drag(Button::Left, (x, y), (x, y));
            app.press_for("i", &code);
        }
    }
    after("\tcxi").expect("there are no cells here");
    after("\t pgosper\nI").expect("grows by 5 cells a period");
    after("\t RWireWorld\nC").expect("error: ");
}

#[test]
fn it_goes_to_any_generation() {
    let mut app = after("\t pacorn\n");
    app.press_for(":2^10\n", "generation 1,024 ");
    app.press_for(":-24\n", "generation 1,000 ");
    app.press_for(":+5\n", "generation 1,005 ");
    app.press_for(":77\n", "generation 77 ");
    assert_eq!(app.saved(), evolved(&named("acorn"), 77));
    app.press_for(":soon\n", "error: expected a number of generations");
}

#[test]
fn a_soup_is_made_to_order_and_so_is_the_next() {
    let mut app = after("\t Z40x20\n30\n\n");
    assert_eq!(app.saved(), Pattern::random(40, 20, 0.3, 7).unwrap().translated(-20, -10).unwrap());
    app.press("Z\n\nC4_1\nr");
    let soup = app.saved();
    assert_eq!((soup.rotated_clockwise().unwrap(), soup.bounds().unwrap().width()), (soup, 19));
    app.press_for("Z9000x9\n", "a soup may have 8192 cells a side");
    app.press_for("\x1bZ\n101\n", "expected a density");
}

#[test]
fn the_plot_has_axes_that_span_the_whole_run() {
    let mut app = after("\t pdiehard\n% ");
    app.wait(4000);
    for label in ["40│cells", "│ 0 │", "generation", "2,000", "4,000 │"] {
        app.expect(label);
    }
}

#[test]
fn the_pointer_has_coordinates_and_large_cells_a_grid() {
    let mut app = after("\t pblock\n");
    let (x, y) = app.find("█").unwrap();
    app.send(Event::Mouse(Mouse::Hover, (x - 6, y + 2).into()));
    app.expect("at -3, 2");
    app.expect_no("▕");
    app.press_for("+", "   ▕   ▕");
    app.press("#");
    app.expect_no("▕");
}

#[test]
fn a_picture_is_of_the_selection_and_is_no_save() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.png");
    let mut app = after(&format!("\tcdLL\x1bx\nHkkw{}\n", path.display()));
    let side =
        |at: usize| u32::from_be_bytes(fs::read(&path).unwrap()[at..at + 4].try_into().unwrap());
    // The header has the width and the height. The selection is 9 by 3.
    assert!(side(16).abs_diff(3 * side(20)) <= 2, "{} x {}", side(16), side(20));
    app.press_for("q", "not saved");
}

#[test]
fn history_states_are_kept_and_any_state_can_be_drawn() {
    let mut app = after("\tc");
    app.paste("x = 3, y = 1, rule = LifeHistory\nABC!");
    app.press_for("Odj4\n", "drawing state 4 ");
    app.press_for("9", "states go from 1 to 6");
    let mut states: Vec<u8> = app.saved().cells().map(|(.., state)| state).collect();
    states.sort_unstable();
    assert_eq!(states, [1, 2, 3, 4]);

    let mut app = after("\tcRWireWorld\ndswire\nLL");
    app.expect("drawing state 3 wire");
    let [red, green, blue] = app.saved().rule().colour(3).unwrap();
    assert_eq!(app.frame()[app.find("█").unwrap()].fg, Color::Rgb(red, green, blue));
}

#[test]
fn rule_files_are_found_beside_the_pattern_and_in_a_given_folder() {
    let (beside, given) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    for (folder, name) in [(&beside, "Near"), (&beside, "Also"), (&given, "Far")] {
        let table = "n_states:3\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,2\n";
        fs::write(
            folder.path().join(format!("{name}.rule")),
            format!("@RULE {name}\n@TABLE\n{table}"),
        )
        .unwrap();
    }
    let path = beside.path().join("dot.rle");
    fs::write(&path, "x = 1, y = 1, rule = Near\nA!").unwrap();
    let mut app = open(Explorer::new().with_file(path).with_rule_folder(given.path()), 80, 24);
    app.expect("Near │");
    app.press_for("RAlso\n", "Also │");
    app.press_for("RFar\n", "Far │");
    app.press_for("RNowhere\n", "Nowhere.rule");
}
