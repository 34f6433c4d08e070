//! Opening, pasting and saving.

use std::fs;

use automata_core::{Pattern, Universe};
use maze_core::{Generator, Maze, SideWinder};

use super::*;

#[test]
fn a_pattern_is_saved_as_it_is_and_opens_again() {
    let folder = tempfile::tempdir().unwrap();
    let mut expected = Universe::new(&Pattern::named("acorn").unwrap()).unwrap();
    expected.advance(3).unwrap();
    for name in ["a.rle", "a.mc.gz", "a"] {
        let path = folder.path().join(name);
        after(&format!("\t pacorn\nnnnw{}\n", path.display())).expect("saved");
        assert_eq!(
            Pattern::read(fs::File::open(&path).unwrap()).unwrap(),
            expected.to_pattern().unwrap()
        );
        after(&format!("\t\to{}\n", path.display())).expect("generation 3 ");
    }
}

#[test]
fn a_maze_is_saved_and_its_content_says_that_it_is_one() {
    let folder = tempfile::tempdir().unwrap();
    let (path, misnamed) = (folder.path().join("maze.txt"), folder.path().join("maze.rle"));
    after(&format!("mw{}\n", path.display())).expect("saved");
    let saved: Maze = fs::read_to_string(&path).unwrap().parse().unwrap();
    assert_eq!(saved, SideWinder::new().generate(9, 9, 7).unwrap());
    fs::rename(&path, &misnamed).unwrap();
    open(Explorer::new().with_file(misnamed), 80, 24).expect("Maze maze.rle");
}

#[test]
fn an_old_file_is_replaced_only_on_request_and_only_by_a_whole_one() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("old.cells");
    fs::write(&path, "old").unwrap();
    let save = format!("w{}\n", path.display());
    let mut app = after("cd\nRbrian\n");
    app.press_for(&save, "exists");
    app.press_for(&format!("\x1b{save}y"), "error: cannot save");
    assert_eq!(fs::read_to_string(&path).unwrap(), "old");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    app.press_for("\x1bq", "not saved");
    app.press_for(&format!("\x1bRB3/S23\n{save}y"), "saved");
    assert_eq!(fs::read_to_string(&path).unwrap().parse::<Pattern>().unwrap().population(), 1);
    app.press("q");
    assert!(app.has_quit);
}

#[test]
fn undo_brings_back_as_unsaved_what_a_save_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let (pattern, maze) = (folder.path().join("p.rle"), folder.path().join("m.txt"));
    fs::write(&pattern, "3o!").unwrap();
    fs::write(&maze, SideWinder::new().generate(6, 4, 1).unwrap().to_string()).unwrap();
    for (path, edit) in [(pattern, "c"), (maze, "m")] {
        let mut app = open(Explorer::new().with_file(path), 80, 24);
        app.press_for(&format!("{edit}w\ny"), "saved");
        app.press_for("uq", "not saved");
    }

    let save = format!("w{}\n", folder.path().join("new.rle").display());
    after(&format!("cd\n\x1b{save}dl\n\x1bw\nyuq")).expect("not saved");
}

#[test]
fn a_failed_save_keeps_its_prompt_to_be_mended() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("né.rle");
    let mut app = after("cdLLq");
    app.press_for(&format!("w{}/x/n.rle\n", folder.path().display()), "error: cannot save");
    (0..4).for_each(|_| app.arrow(Direction::West));
    (0..3).for_each(|_| app.send(Event::Key(Key::Backspace)));
    app.press("né");
    app.send(Event::Key(Key::End));
    assert!(!app.has_quit);
    app.press("\n");
    assert!(app.has_quit);
    assert_eq!(fs::read_to_string(path).unwrap().parse::<Pattern>().unwrap().population(), 3);
}

#[test]
fn a_saved_drawing_can_be_replaced_without_a_question() {
    let folder = tempfile::tempdir().unwrap();
    assert!(after(&format!("cdLLw{}/a.rle\nrq", folder.path().display())).has_quit);
}

#[test]
fn saving_offers_the_file_that_was_opened_and_keeps_its_style() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("contest.txt");
    for post in ["o", "+"] {
        let maze = |cells| format!("p---p---p---p\n|{cells}|\np---p---p---p\n").replace('p', post);
        fs::write(&path, maze(" S       G ")).unwrap();
        open(Explorer::new().with_file(&path), 80, 24).press_for("Gh\nw\ny", "saved");
        assert_eq!(fs::read_to_string(&path).unwrap(), maze(" S   G     "));
    }
}

#[test]
fn tab_completes_a_path() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("guns")).unwrap();
    fs::write(folder.path().join("guns/row.rle"), "5o!").unwrap();
    after(&format!("o{}/g\t\t\n", folder.path().display())).expect("Life row.rle");
}

#[test]
fn a_bad_file_is_explained_and_loses_nothing() {
    let mut app = after("\tcdLLL");
    let before = app.to_string();
    app.press_for("o/no/such/file\n", "error: cannot open /no/such/file");
    #[cfg(unix)]
    app.press_for("\x1bo/dev/null\n", "not a regular file");
    app.paste("hello\nthere");
    app.expect("error: pasted text: this is not a pattern or a maze");
    app.paste("x = 3, y = 3, rule = R0,C0,S1,B1\n3o!");
    app.expect("cannot run the rule");
    app.paste("#####\n#S.S#\n#####");
    app.expect("line 2, column 4");
    app.press("@");
    assert_eq!(app.to_string(), before);
}

#[test]
fn pasted_text_is_a_pattern_or_a_maze() {
    let mut app = after("p");
    app.paste("#N Glider\rx = 3, y = 3\rbo$2bo$3o!\r");
    app.press_for("O", "Life Glider");
    app.paste("x = 0, y = 0, rule = B36/S23\n!");
    app.press_for("O", "B36/S23 ");
    app.paste("#####\n.....\n#####");
    app.press_for("\n", "reached, route 4 ");
}

#[test]
fn control_characters_never_reach_the_screen() {
    let mut app = after("\t");
    app.paste("#N a\x1b]0;b\x07c\n#O \u{9b}2J\n#C d\x1b[31m\u{202e}e\n3o!");
    app.press_for("O", "Life a\u{fffd}]0;b\u{fffd}c");
    app.press_for("i", "d\u{fffd}[31m\u{fffd}e");
    assert!(app.frame().content.iter().all(|cell| !cell.symbol().contains(char::is_control)));
}

#[test]
fn a_grid_that_could_be_either_says_so_and_its_name_can_choose() {
    let folder = tempfile::tempdir().unwrap();
    let (hashes, stars) = ("..#.\n#...\n..#.\n", "*****\n*...*\n*****\n");
    for (name, text, pane, warning) in [
        ("a.txt", hashes, "Maze", "could be a pattern too"),
        ("a.cells", hashes, "Life", "q quit"),
        ("b.txt", stars, "Life", "could be a maze too"),
        ("b.maze", stars, "Maze", "could be a pattern too"),
        ("c.txt", ".O.\n..O\nOOO\n", "Life", "q quit"),
        ("d.txt", "1 1 1 1 1\n1 0 0 0 1\n1 1 1 1 1\n", "Maze", "q quit"),
    ] {
        fs::write(folder.path().join(name), text).unwrap();
        let app = open(Explorer::new().with_file(folder.path().join(name)), 80, 24);
        app.expect(&format!("{pane} {name}"));
        app.expect(warning);
    }
}

#[test]
fn a_save_that_would_not_run_on_the_same_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let mut app = after(&format!("\tcetorus\ndLLqw{}/a.cells\n", folder.path().display()));
    app.expect("error: cannot save");
    app.press_for("\x1bq", "not saved");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

#[test]
fn a_save_that_golly_will_misread_says_so_before_quitting() {
    let folder = tempfile::tempdir().unwrap();
    let mut app = after(&format!("\tcRB36/S23\ndLLqw{}/a.cells\n", folder.path().display()));
    app.expect("a.cells; ");
    assert!(!app.has_quit);
    app.press("q");
    assert!(app.has_quit);
}
