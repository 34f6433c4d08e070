//! Building with the keyboard alone, at 80x24.

use std::fs::{self, File};

use automata_core::{Pattern, Universe};
use maze_core::{Direction, Maze};

use super::session::Session;

fn evolved(pattern: &Pattern, generations: u128) -> Pattern {
    let mut universe = Universe::new(pattern).unwrap();
    universe.advance(generations).unwrap();
    universe.to_pattern().unwrap()
}

#[test]
fn two_guns_collide_and_an_eater_is_added_moved_undone_redone_saved_and_reopened() {
    let folder = tempfile::tempdir().unwrap();
    let mut session = Session::explorer_in(folder.path(), &[]);
    session.send_for("\tcagosper\r\r", "population 36 ");
    session.send_for("xLLLLLLLj\r", "population 72 ");
    session.escape_from("placing at 56, 1");

    // The streams destroy each other, so the whole repeats.
    session.send_for(":240\r", "population 102 ");
    session.send_for("I", "period      30");
    session.escape_from("What is this?");

    session.send_for("0aeater\rHHHHHHJJ\r", "population 79 ");
    session.escape_from("placing at 8, 17");
    session.send_for("xi", "apgcode     xs7_178c");
    session.escape_from("What is this?");
    session.send_for("mLlk", "moving to 17, 16");
    session.send_for("\r", "selecting at 17, 16");
    let mut save = |keys: &str, name: &str| {
        session.send_for(&format!("{keys}w{name}\r"), &format!("saved {name}"));
        Pattern::read(File::open(folder.path().join(name)).unwrap()).unwrap()
    };
    let (moved, undone, redone) =
        (save("", "moved.rle"), save("u", "undone.rle"), save("U", "redone.rle"));

    let gun = Pattern::named("gosper-glider-gun").unwrap();
    let first = gun.translated(-17, -4).unwrap();
    let second = gun.flipped_left_right().unwrap().translated(38, -3).unwrap();
    let eater = |x, y| Pattern::named("eater").unwrap().translated(x, y).unwrap();
    let with_eater = |x, y| first.union(&second).unwrap().union(&eater(x, y)).unwrap();
    assert_eq!([&moved, &undone, &redone], [&with_eater(16, 15), &with_eater(7, 16), &moved]);
    // It eats the first gun's gliders, so the second's now get away.
    assert_eq!(evolved(&moved, 630).population(), evolved(&moved, 600).population() + 5);
    session.send("q");
    assert!(session.finish().success());

    let mut session = Session::explorer_in(folder.path(), &["redone.rle"]);
    session.expect("population 79 ");
    session.send_for(":600\r", &format!("population {} ", evolved(&moved, 600).population()));
}

#[test]
fn a_paste_and_a_file_float_over_what_is_there() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("row.rle"), "7o!").unwrap();
    let mut session = Session::explorer_in(folder.path(), &[]);
    session.send_for("\t0pblock\r", "population 4 ");
    session.send_for("\x1b[200~bo$2bo$3o!\x1b[201~", "▓");
    session.send_for("L\r", "population 9 ");
    session.send_for("Arow", "7 cells");
    session.send_for("\r", "▓▓▓▓▓▓▓▓▓▓▓▓▓▓");
    session.send_for("K\r", "population 16 ");
}

#[test]
fn a_selection_goes_to_the_systems_clipboard_as_rle() {
    let mut session = Session::explorer(&[]);
    session.send_for("\t0pglider\r", "population 5 ");
    session.send_for("\x01Y", "to the terminal's clipboard");
    // This is "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n" in base 64.
    let request = "\x1b]52;c;eCA9IDMsIHkgPSAzLCBydWxlID0gQjMvUzIzCmJvJDJibyQzbyEK\x1b\\";
    assert!(String::from_utf8_lossy(&session.transcript).contains(request));
}

#[test]
fn a_census_counts_the_objects_and_a_long_one_can_be_cancelled() {
    let mut session = Session::explorer(&[]);
    session.send_for("\t0pr-pentomino\rC", "8  block");
    session.escape_from("Census");
    session.send_for("Z2048x2048\r\r\rC", "Running a copy");
    session.escape_from("Census");
    session.send_for("pglider\r", "population 5 ");
}

#[test]
fn walls_are_carved_and_built_by_hand_and_undone() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.txt"), "+---+---+---+\n| S |     G |\n+---+---+---+\n")
        .unwrap();
    let mut session = Session::explorer_in(folder.path(), &["a.txt"]);
    session.send_for("WL", "a.txt*");
    session.send_for("q", "Your maze is not saved");
    session.escape_from("Quit?");
    let mut walls = |keys: &str, name: &str| {
        session.send_for(&format!("{keys}w{name}\r"), &format!("saved {name}"));
        let maze = Maze::read(File::open(folder.path().join(name)).unwrap()).unwrap();
        [0, 1].map(|x| maze.has_wall((x, 0), Direction::East))
    };
    assert_eq!(walls("", "carved"), [false, false]);
    assert_eq!(walls("bll", "built"), [true, true]);
    assert_eq!(walls("uu", "undone"), [true, false]);
    assert_eq!(walls("U", "redone"), [false, false]);
}
