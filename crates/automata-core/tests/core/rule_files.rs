//! Finding rule files, reading them, and carrying them in saved patterns; History; MCell.

use std::fs;

use automata_core::{Format, Grid, Pattern, RuleBook, RuleSpec, Universe};

use crate::families::rules_folder;
use crate::naive::{after, cells_of};

const HEADER: &str =
    "@RULE Test\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n";

/// A rule under which a lone cell in state 1 takes this state.
fn becoming(name: &str, state: u8) -> String {
    format!("{}1,0,0,{state}\n", HEADER.replace("Test", name))
}

fn lone_cell_becomes(rule: &RuleSpec) -> u8 {
    let mut grid = Grid::filled(1, 1, 1);
    grid.step(rule);
    grid[(0, 0)]
}

#[test]
fn a_rule_is_looked_for_in_order() {
    let [beside, folder] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let (file, book) =
        (beside.path().join("cell.rle"), RuleBook::built_in().with_folder(folder.path()));
    let cell = "x = 1, y = 1, rule = WireWorld\nA!\n";
    let outcome = || lone_cell_becomes(book.open(&file).unwrap().rule());
    fs::write(&file, cell).unwrap();
    assert_eq!(outcome(), 2, "built in");
    fs::write(folder.path().join("WireWorld.rule"), becoming("WireWorld", 0)).unwrap();
    assert_eq!(outcome(), 0, "in a folder");
    // The older kind of file has no sections.
    let table = becoming("WireWorld", 1).split_once("@TABLE").unwrap().1.to_owned();
    fs::write(beside.path().join("WireWorld.table"), table).unwrap();
    assert_eq!(outcome(), 1, "beside");
    fs::write(&file, format!("{cell}{}{}", becoming("Other", 1), becoming("WireWorld", 0)))
        .unwrap();
    assert_eq!(outcome(), 0, "in the pattern");

    let missing = book.rule("Nowhere").unwrap_err().to_string();
    assert!(
        missing.contains("Nowhere.rule") && missing.contains(folder.path().to_str().unwrap()),
        "{missing}"
    );
}

#[test]
fn a_name_is_never_a_path() {
    let book = RuleBook::built_in().with_folder(rules_folder());
    assert_eq!(book.rule("Moore").unwrap().states(), 4);
    let absolute = rules_folder().join("Moore");
    for name in ["../rules/Moore", "./Moore", absolute.to_str().unwrap()] {
        assert!(book.rule(name).is_err(), "{name}");
    }
}

#[test]
fn a_fault_has_its_line_and_cause() {
    let tree = "@RULE Test\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=5\n";
    for (text, cause) in [
        (format!("{HEADER}0,1,3,1"), "line 6: the rule has no state 3"),
        (format!("{HEADER}\n0,1,a,1"), "line 7: \"a\" is neither"),
        (format!("{HEADER}0,1,1"), "line 6: expected 3 cells and a new state"),
        (format!("{HEADER}var a={{0,1}}\n0,1,1,a"), "line 7: the new state is the variable"),
        (format!("{HEADER}0111\nn_states:4"), "line 7: n_states belongs before"),
        (HEADER.replace(":3", ":257"), "line 3: n_states must be from 2 to 256"),
        (HEADER.replace("none", "rotate4"), "line 5: expected one of none, reflect, permute"),
        (HEADER.replace("oneDimensional", "Margolus"), "line 4: expected one of vonNeumann"),
        (HEADER.replace("symmetries:none", "0,1,0,1"), "line 5: symmetries has not been given"),
        (format!("{tree}1 0 2"), "line 6: the rule has no state 2"),
        (format!("{tree}1 0 1\n3 0 0"), "line 7: 0 is not an earlier node of depth 2"),
        (format!("{tree}1 0 1\n2 0 0"), "line 7: the tree should end with its root"),
        ("@TABLE".to_owned(), "starts with its name"),
    ] {
        let message = RuleSpec::from_rule_file(&text).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_table_that_expands_too_far_is_refused() {
    let all = (0..256).map(|state| state.to_string()).collect::<Vec<_>>().join(",");
    let variables = ["a", "b", "c", "d"].map(|name| format!("var {name}={{{all}}}\n")).concat();
    let header = HEADER.replace(":3", ":256").replace("oneDimensional", "Moore");
    let error =
        RuleSpec::from_rule_file(&format!("{header}{variables}a,a,b,b,c,c,d,d,0,1")).unwrap_err();
    assert!(error.to_string().contains("line 10: the table expands too far"), "{error}");
}

#[test]
fn colours_and_names_come_from_the_file_or_its_family() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| fs::write(folder.path().join(name), text).unwrap();
    write(
        "Own.rule",
        &format!("{HEADER}@COLORS\n0 0 0 0 0 200\n1 9 8 7 a remark\n@NAMES\n2 the end\n"),
    );
    write("Kin-one.rule", HEADER);
    write("Kin-shared.rule", "@RULE Kin-shared\n@COLORS\n2 1 2 3\n");
    write("WireWorld.rule", "@RULE WireWorld\n@COLORS\n3 4 5 6\n");
    let book = RuleBook::built_in().with_folder(folder.path());
    let [own, kin, wires] = ["Own", "Kin-one", "WireWorld"].map(|name| book.rule(name).unwrap());
    assert_eq!(
        [1, 2, 3].map(|state| own.colour(state)),
        [Some([9, 8, 7]), Some([0, 0, 200]), None]
    );
    assert_eq!([1, 2].map(|state| own.state_name(state)), [None, Some("the end")]);
    assert_eq!((kin.colour(1), kin.colour(2)), (Some([255, 0, 0]), Some([1, 2, 3])));
    assert_eq!(
        RuleSpec::from_rule_file(kin.rule_file().unwrap()).unwrap().colour(2),
        Some([1, 2, 3])
    );
    assert_eq!((wires.colour(3), wires.state_name(3)), (Some([4, 5, 6]), Some("wire")));
    assert_eq!(RuleSpec::default().colour(1), None);
}

#[test]
fn a_saved_pattern_carries_its_rule() {
    let two_states = RuleSpec::from_rule_file(&becoming("Test", 0).replace(":3", ":2")).unwrap();
    let four_states =
        RuleBook::built_in().with_folder(rules_folder()).rule("Moore:T30,30").unwrap();
    for rule in [two_states, four_states] {
        let pattern =
            Pattern::from_states(rule, [(0, 0, 1), (5, -3, 1)]).unwrap().with_comment("kept");
        for format in [Format::Rle, Format::Macrocell] {
            let mut file = Vec::new();
            pattern.write(format, &mut file).unwrap();
            let read = Pattern::read(&file[..]).unwrap();
            assert_eq!((&read, read.comments()), (&pattern, pattern.comments()));
            assert_eq!(read.rule().rule_file(), pattern.rule().rule_file());
            // Golly's table algorithm cannot read the 8x8 pictures of a two-state file.
            assert!(format == Format::Rle || !file.contains(&b'$'));
        }
        assert!(
            pattern
                .write(Format::Plaintext, Vec::new())
                .unwrap_err()
                .to_string()
                .contains("use RLE")
        );
    }
}

#[test]
fn history_keeps_its_states_and_its_odd_ones_are_plain_life() {
    let text = "x = 4, y = 1, rule = LifeHistory\nACEB!";
    let marked: Pattern = text.parse().unwrap();
    assert!(marked.to_string().contains(text), "{marked}");
    assert_eq!(marked.with_rule(RuleSpec::default()).unwrap(), "3o!".parse().unwrap());

    let walled: Pattern = "x = 3, y = 2, rule = LifeHistory\nF2A$.2A!".parse().unwrap();
    assert_eq!(cells_of(&after(&walled, 1)).into_values().collect::<Vec<_>>(), [6, 2, 2, 1, 1]);
}

#[test]
fn a_table_that_fills_empty_space_runs_only_on_a_grid() {
    let rule = RuleSpec::from_rule_file(&format!("{HEADER}0,0,0,2")).unwrap();
    let mut grid = Grid::filled(2, 1, 0);
    grid.step(&rule);
    assert_eq!(grid.as_slice(), [2, 2]);
    let error = Universe::new(&Pattern::default().with_rule(rule).unwrap()).unwrap_err();
    assert!(error.to_string().contains("fills empty space"), "{error}");
}

#[test]
fn mcell_files_are_read() {
    for (mcell, rle) in [
        ("#GAME Life\n#RULE 23/3\n#L .AC$\n#L AB$.A", "x = 0, y = 0\nb2o$2o$bo!"),
        ("#RULE 345/2/40\n#L 2aA.2\n#L B", "x = 0, y = 0, rule = 345/2/40\n2pA.2B!"),
        ("#GOLLY WireWorld\n#RULE 1,2,3\n#L ABC", "x = 0, y = 0, rule = WireWorld\nABC!"),
        ("#BOARD 10x7\n#WRAP 1\n#L 3A", "#CXRLE Pos=-1,0\nx = 0, y = 0, rule = B3/S23:T10,7\n3o!"),
    ] {
        let read: Pattern = format!("#MCell 4.20\n#D A note\n{mcell}\n").parse().unwrap();
        assert_eq!((&read, &read.comments()[0][..]), (&rle.parse().unwrap(), "A note"));
    }
    let error = "#MCell 4.20\n#L .A?".parse::<Pattern>().unwrap_err().to_string();
    assert!(error.starts_with("line 2, column 6"), "{error}");
    assert!(Pattern::read(&b"PK\x03\x04\x14\0"[..]).unwrap_err().to_string().contains("unpack"));
}

fn population_after(text: &str, generations: u128) -> u128 {
    after(&text.parse().unwrap(), generations).population()
}

/// The populations are Golly 5.1's.
#[test]
fn a_table_is_read_as_golly_reads_it() {
    let file = |name: &str, symmetry: &str, rest: &str| {
        let header = format!("n_states:3\nneighborhood:vonNeumann\nsymmetries:{symmetry}");
        format!("x = 3, y = 2, rule = {name}\nA$.B!\n@RULE {name}\n@TABLE\n{header}\n{rest}\n")
    };
    for (name, symmetry, rest, population) in [
        ("Life", "rotate4", "0,1,0,0,0,2", 4),
        ("SeedsHistory", "rotate4", "0,1,0,0,0,2", 4),
        ("Two", "none", "0,1,0,0,0,2\nsymmetries:rotate4\n0,2,2,0,0,1", 5),
        ("Remark", "rotate4", "0,1,0,0,0,2 // birth: one parent", 4),
        ("Remark", "rotate4", "0,1,0,0,0,2;{as above", 4),
        ("Remark", "rotate4", "010002//birth: one parent", 4),
        ("Tint", "rotate4", "0,1,0,0,0,2\n@COLORS\n1 256 0 0\n2 -1 0", 4),
    ] {
        assert_eq!(population_after(&file(name, symmetry, rest), 2), population, "{name}: {rest}");
    }
}

#[test]
fn braces_in_a_transition_are_a_set() {
    let rule = |transition: &str| RuleSpec::from_rule_file(&format!("{HEADER}{transition}"));
    assert_eq!(lone_cell_becomes(&rule("{1, 2},0,{0},2").unwrap()), 2);
    assert!(rule("{1,2,0,0,2").is_err() && rule("1,0,0,{1,2}").is_err());
}

#[test]
fn a_nearby_file_beats_a_built_in_name() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["Life", "SeedsHistory"] {
        fs::write(folder.path().join(format!("{name}.rule")), becoming(name, 2)).unwrap();
        let rule = RuleBook::built_in().with_folder(folder.path()).rule(name).unwrap();
        assert_eq!(lone_cell_becomes(&rule), 2, "{name}");
    }
}

/// Each transition names two cells of 40 states, so the diagram would have millions of nodes.
#[test]
fn a_short_table_over_many_states_runs_as_its_transitions_say() {
    const CELLS: [(isize, isize); 9] =
        [(0, 0), (0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];
    let noise = Grid::random(4000, 1, 0.5, 1);
    let mut draws = noise
        .as_slice()
        .chunks(8)
        .map(|bits| bits.iter().fold(0, |sum, &bit| 2 * sum + usize::from(bit)));
    let mut below = |limit: usize| draws.next().unwrap() % limit;
    let transitions: Vec<_> = (0..90)
        .map(|_| (below(4), 4 + below(5), 1 + below(39), below(40), below(40) as u8))
        .collect();
    let all: Vec<_> = (0..40).map(|state| state.to_string()).collect();
    let variables: String = (0..9).map(|at| format!("var v{at}={{{}}}\n", all.join(","))).collect();
    for symmetry in ["none", "permute"] {
        let mut text = HEADER
            .replace(":3", ":40")
            .replace("oneDimensional", "Moore")
            .replace("none", symmetry)
            + &variables;
        for &(one, other, first, second, outcome) in &transitions {
            let mut items: Vec<_> = (0..9).map(|at| format!("v{at}")).collect();
            (items[one], items[other]) = (first.to_string(), second.to_string());
            text += &format!("{},{outcome}\n", items.join(","));
        }
        let naive = automata_core::rule::from_fn(|around: automata_core::Neighbourhood<'_, u8>| {
            let states = CELLS.map(|(dx, dy)| around.get(dx, dy).map_or(0, |&it| usize::from(it)));
            let places = |at: usize| if at == 0 || symmetry == "none" { at..=at } else { 1..=8 };
            let found = transitions.iter().find(|&&(one, other, first, second, _)| {
                places(one).any(|a| {
                    places(other).any(|b| a != b && (states[a], states[b]) == (first, second))
                })
            });
            found.map_or(*around.centre(), |transition| transition.4)
        });
        let rule = RuleSpec::from_rule_file(&text).unwrap();
        let is_inside = |at: usize| (6..26).contains(&at);
        let mut expected = Grid::from_fn(32, 32, |x, y| {
            if is_inside(x) && is_inside(y) { ((x * x * 7 + y * 13 + x * y) % 40) as u8 } else { 0 }
        });
        let cells = expected.enumerate().map(|((x, y), &state)| (x as i64, y as i64, state));
        let later = after(&Pattern::from_states(rule, cells).unwrap(), 5);
        expected.advance(&naive, 5);
        assert_eq!(
            later.sample(automata_core::Viewport::new(0, 0, 32, 32)),
            expected,
            "{symmetry}"
        );
    }
}

/// The populations are Golly 5.1's.
#[test]
fn dead_cells_with_a_weight_give_birth_only_near_the_others() {
    for grid in ["", ":T20,20"] {
        let text = format!("x = 3, y = 3, rule = R1,C2,S10-11,B8,NW111101111,12{grid}\nbo$2bo$3o!");
        assert_eq!([1, 2, 3, 4].map(|time| population_after(&text, time)), [6, 12, 31, 35]);
    }
}
