//! Terminals, and orders of keys, that are easy to get wrong.

use std::fs::{self, File};

use automata_core::Pattern;
use rustix::process::Signal;

use super::figure;
use super::session::{GRIDLAB, Session, command, size};

#[test]
fn a_key_after_a_burst_of_input_is_answered() {
    let mut session = Session::explorer(&[]);
    session.send_for(" ", "paused");
    let moves: String = (0..200).map(|at| format!("\x1b[<35;{};10M", 10 + at % 20)).collect();
    session.send_for(&format!("{moves}?"), "Everywhere");
}

#[test]
fn a_terminal_that_reports_no_size_gets_the_usual_one_or_the_shells() {
    for (columns, rows, is_told) in [(80, 24, false), (100, 30, true)] {
        let mut explorer = command(GRIDLAB, &[]);
        if is_told {
            explorer.env("COLUMNS", columns.to_string());
            explorer.env("LINES", rows.to_string());
        }
        let mut session = Session::misreporting(explorer, size(0, 0), columns, rows);
        session.expect("q quit");
        assert_eq!(session.screen().cell(rows - 2, columns - 1).unwrap().contents(), "╯");
    }
}

#[test]
fn text_that_is_pasted_without_brackets_is_not_taken_for_keys() {
    let long = format!("x = 2, y = 900\r{}2o!", "2o$\r".repeat(899));
    let texts = [
        ("#C a quick cure\r\nx = 3, y = 3\r\nbo$2bo$3o!\r\n", "5"),
        ("3o!", "3"),
        (".O\rO.O\r.O.\r", "4"),
        (&long, "1,800"),
    ];
    for (text, population) in texts {
        let mut session = Session::explorer(&[]);
        session.send_for("\t0ppulsar\r", "population 48 ");
        session.send_for(text, "placing");
        session.expect("population 48 ");
        session.send_for("O", &format!("population {population} "));
    }
}

#[test]
fn space_runs_a_drawing_while_the_maze_is_moving() {
    let mut session = Session::explorer(&[]);
    session.send("d");
    session.escape_from("drawing at");
    session.expect("Space run");
    let paused_at = figure(session.screen(), "generation").map(|generation| generation + 2);
    session.send(" ");
    session.wait_until("Life to run", |screen| figure(screen, "generation") > paused_at);
    session.expect_no("paused");
}

#[test]
fn lanes_stay_apart_in_half_the_screen_and_no_figure_is_cut_short() {
    let mut session = Session::explorer(&[]);
    session.send_for("v\r", "#4 route 27");
    session.send_for("\t", "Life");
    let picture = session.picture();
    assert!(
        picture.contains("bfs 93 #3 route 27│") && picture.contains("a-star 31 #1   "),
        "{picture}"
    );
    assert!(
        (1..19).all(|row| session.screen().cell(row, 59).unwrap().contents() == "│"),
        "{picture}"
    );
}

#[test]
fn a_race_leaves_the_maze_as_it_was() {
    let mut session = Session::explorer(&[]);
    session.send_for("v", "size 18×7");
    session.send_for("v", "size 9×9");
    session.send_for("gprim\r", "size 19×9");
    session.send_for("v", "a race of 4");
    session.expect("size 19×9");
}

#[test]
fn a_picked_pattern_keeps_a_chosen_rule_or_says_that_it_does_not() {
    let mut session = Session::explorer(&[]);
    session.send_for("\t0RB36/S23\rpglider\r", "your rule stays");
    session.expect("B36/S23 │");
    session.send_for("pwireworld\r", "the rule is now WireWorld");
    session.send_for("pglider\r", "the rule is now B3/S23");
}

#[test]
fn an_edited_gun_is_not_saved_as_gospers_and_can_be_named() {
    let folder = tempfile::tempdir().unwrap();
    let mut session = Session::explorer_in(folder.path(), &[]);
    session.send_for("\t0pgosper\r", "population 36 ");
    let mut save = |keys: &str, name: &str| {
        session.send_for(&format!("{keys}w{name}\r"), &format!("saved {name}"));
        Pattern::read(File::open(folder.path().join(name)).unwrap()).unwrap()
    };
    assert_eq!(save("n", "run").name(), Some("gosper-glider-gun"));
    let edited = save("d\r", "edited");
    assert_eq!((edited.name(), edited.author()), (None, None));
    let source = "Edited from gosper-glider-gun by Bill Gosper, 1970";
    assert_eq!(edited.comments().last().unwrap(), source);
    let named = save("N\x15Spoilt gun\rMe\rl\r", "named");
    assert_eq!((named.name(), named.author()), (Some("Spoilt gun"), Some("Me")));
}

#[test]
fn a_small_maze_speaks_in_colour_and_a_large_one_can_be_fitted() {
    let mut session = Session::explorer(&[]);
    session.send_for("\t\tz30x15\rmsbfs\r\r", "reached");
    let (picture, screen) = (session.picture(), session.screen());
    assert!(
        !picture.contains(|symbol: char| symbol.is_ascii_digit() || "•·".contains(symbol)),
        "{picture}"
    );
    let floors = (0..80).map(|column| format!("{:?}", screen.cell(8, column).unwrap().bgcolor()));
    assert!(floors.collect::<std::collections::BTreeSet<_>>().len() > 4);

    session.send_for("z500x500\r", "size 500×500");
    assert!(!session.picture().contains('G'));
    session.send("f");
    session
        .wait_until("the goal", |screen| screen.rows(0, 80).take(20).any(|row| row.contains('G')));
}

#[test]
fn text_is_measured_and_rubbed_out_by_graphemes() {
    let folder = tempfile::tempdir().unwrap();
    let mut session = Session::explorer_in(folder.path(), &[]);
    // Each letter is two characters and one column, so this fits in the prompt.
    let accented = "e\u{301}".repeat(60);
    session.send_for(&format!("w{accented}"), &format!("› {accented}"));
    session.send_for(&format!("{}.rle\r", "\x7f".repeat(59)), "saved");
    assert!(folder.path().join("e\u{301}.rle").exists());
}

#[test]
fn the_progress_bar_keeps_to_ascii_in_a_plain_locale() {
    let mut run = command(
        GRIDLAB,
        &["life", "run", "--soup", "64x64", "--seed", "7", "--rule", "B2/S", "-g", "2^40"],
    );
    run.env("LC_ALL", "C");
    let mut session = Session::start(run, 80, 24);
    session.expect("0% generation");
    assert!(session.transcript.is_ascii());
}

#[test]
fn classic_fits_in_24_rows() {
    let mut session = Session::explorer(&["--classic"]);
    session.expect(&"▀".repeat(25));
    session.expect("generation");
    session.expect_no("too small");
}

#[test]
fn wilsons_walk_shows_before_it_carves() {
    let mut session = Session::explorer(&[]);
    session.send_for("\t\t[[[[gwilson\r", "carving");
    session.send_for(" ]]]]]]]]n", "walls 0 ");
    session.wait_until("the walk", |screen| screen.contents().contains(['━', '┃']));
}

#[test]
fn a_signal_during_a_save_leaves_no_draft() {
    let folder = tempfile::tempdir().unwrap();
    let mut session = Session::explorer_in(folder.path(), &[]);
    session.send_for("\t0Z4096x4096\r\r\r", "population 8,");
    session.send_for("wlarge.rle.gz\r", "saving");
    session.signal(Signal::TERM);
    assert!(session.finish().signal().is_some());
    let mut names = fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().file_name());
    assert!(names.all(|name| name == "large.rle.gz"));
}
