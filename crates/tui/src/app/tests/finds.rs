//! A saved census as a list of finds.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use automata_core::{Census, Finds, Pattern, RuleSpec, Symmetry};

use super::*;

fn saved_census(folder: &Path, rule: &str, symmetry: Symmetry) -> (Census, PathBuf) {
    let mut census = Census::new(rule.parse::<RuleSpec>().unwrap(), symmetry, "r-").unwrap();
    census.search(0..8).unwrap();
    let path = folder.join("census.json");
    census.write(File::create(&path).unwrap()).unwrap();
    (census, path)
}

/// The cells that the explorer has, by way of saving them.
fn cells_in(app: &mut Headless) -> Pattern {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("now.rle");
    app.press("w");
    app.send(Event::Key(Key::Ctrl('u')));
    app.press_for(&format!("{}\n", path.display()), "saved");
    Pattern::read(File::open(path).unwrap()).unwrap()
}

fn leaves(soup: &Pattern, apgcode: &str) -> bool {
    soup.objects().unwrap().counts().iter().any(|object| object.apgcode() == apgcode)
}

#[test]
fn each_find_leads_to_a_soup_that_leaves_it() {
    let folder = tempfile::tempdir().unwrap();
    for (rule, symmetry) in [("B36/S23", Symmetry::D4Plus2), ("B2/S34H", Symmetry::C2_2)] {
        let (census, path) = saved_census(folder.path(), rule, symmetry);
        let mut app = open(Explorer::new().with_file(path), 80, 24);
        app.expect("Finds in census.json");
        let rarest_first = census.objects().into_iter().rev().take(3);
        for (object, key) in rarest_first.zip(["\n", ">", ">"]) {
            app.press_for(key, &format!("Life {}", object.samples()[0]));
            assert!(leaves(&cells_in(&mut app), object.apgcode()), "{rule} {object:?}");
        }
        app.press_for("o", "3 of ");
        let (id, _) = &census.longest_lived()[0];
        app.press_for("lifespan", &format!("its soup, {id}"));
        app.press_for("\n<", "the first find");
    }
}

#[test]
fn a_census_is_browsed_like_a_folder() {
    let folder = tempfile::tempdir().unwrap();
    saved_census(folder.path(), "B3/S23", Symmetry::C1);
    fs::write(folder.path().join("row.rle"), "5o!").unwrap();
    let mut app = open(Explorer::new().with_file(folder.path()), 80, 24);
    app.expect("blinker xp2_7");
    app.press_for("\nblock", "4 cells, 2 × 2, B3/S23");
    app.press_for("\t", "Life block xs4_33");
    app.press_for("ozzz\n", "there is no find to open");
    app.send(Event::Key(Key::Ctrl('u')));
    app.paste("blinker");
    app.press("\x1bA\t\n");
    assert_eq!(cells_in(&mut app).population(), 4 + 3 - 2, "they share two cells");

    app.press("\x1bo");
    app.send(Event::Key(Key::Ctrl('u')));
    app.arrow(Direction::West);
    app.press_for("row\n", "Life row.rle");
    app.press_for("o", "Open ");
    app.press_for("\x1b<", "Finds in census.json");
}

#[test]
fn a_census_of_patterns_holds_its_own_soups() {
    let folder = tempfile::tempdir().unwrap();
    let (path, mut finds) = (folder.path().join("own.json"), Finds::new());
    for (name, text) in [("pipe:1", "2o$o!"), ("pipe:2", "4o!"), ("pipe:3", "2o$2o!")] {
        let pattern: Pattern = text.parse().unwrap();
        finds.add(name, &pattern, &pattern.objects().unwrap()).unwrap();
    }
    finds.write(File::create(&path).unwrap()).unwrap();
    let mut app = open(Explorer::new().with_file(&path), 80, 24);
    app.expect("2 block xs4_33");
    app.press_for("\n", "Life pipe:2");
    assert!(leaves(&cells_in(&mut app), "xs6_696"));

    let text = fs::read_to_string(&path).unwrap();
    for (damaged, complaint) in [
        (&text[..text.len() - 9], "not a whole census"),
        (&text.replace("\"version\": 1", "\"version\": 7"), "version 7"),
    ] {
        app.paste(damaged);
        app.expect(complaint);
    }
}
