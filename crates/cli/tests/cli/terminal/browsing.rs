//! Going through a collection of patterns.

use std::fs;

use tempfile::TempDir;

use super::session::Session;

/// Deep enough that a whole path would not fit on the screen.
const DEEP: &str = "a-collection-of-patterns/that-somebody-has-kept/in-a-folder-far-down/Patterns";

fn collection() -> TempDir {
    let root = tempfile::tempdir().unwrap();
    for (name, text) in [
        ("Ships/glider.rle", "#N The glider\nbo$2bo$3o!"),
        ("Still/Beehive.rle", "b2o$o2bo$b2o!"),
        ("Still/block.rle", "2o$2o!"),
        ("Still/broken.rle", "x = 1, y = 1\n?!"),
        ("Still/hook.txt", "+---+---+\n| S     |\n+---+   +\n| G     |\n+---+---+"),
        ("Still/.hidden.rle", "o!"),
    ] {
        let path = root.path().join(DEEP).join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    root
}

#[test]
fn a_folder_is_listed_by_name_previewed_narrowed_and_remembered() {
    let root = collection();
    let mut session = Session::explorer_in(root.path(), &[DEEP]);
    session.expect("│ Ships/ ");
    session.expect("/Patterns/ ");
    session.send_for("\r", "The glider");
    session.send_for("\x1b[D", "1 of 2");
    session.send_for("sti\r", "1 of 4");
    session.expect("6 cells, 4 × 3, B3/S23");
    session.send_for("\x1b[B", "4 cells, 2 × 2");
    session.expect("████");
    session.send_for("ook", "a maze, 2×2");
    session.expect_no("block.rle");
    session.send_for("\x15bro\r", "error: ");
    session.send_for("\x15lock\r", "Life block.rle");
    session.send_for("o", "2 of 4");
    session.send_for("\x1b[A", "1 of 4");
    session.escape_from("narrow");
    session.send_for("o", "1 of 4");
}

#[test]
fn one_key_opens_the_next_file_and_a_bad_one_is_passed_over() {
    let root = collection();
    let mut session = Session::explorer_in(root.path(), &[&format!("{DEEP}/Still/Beehive.rle")]);
    session.send_for("<", "the first file");
    session.send_for(">", "Life block.rle");
    session.send_for(">", "error: ");
    session.send_for(">", "Maze hook.txt");
    session.send_for(">", "the last file");
    session.send_for("<<<", "Life Beehive.rle");
}
