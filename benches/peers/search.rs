//! Searches for oscillators and spaceships against rlifesrc and qfind, and two threads against one.

use std::process::Command;

use automata_core::RuleSpec;
use life_search::{Search, Symmetry};

use crate::programs::{find_program, output_of};
use crate::table::{Table, seconds};

/// Width, height, period and shift; the symmetry, by our name and by rlifesrc's; the rule; and
/// whether there is a solution.
type Case = ([i64; 5], (Symmetry, &'static str), &'static str, bool);

const NONE: (Symmetry, &str) = (Symmetry::None, "C1");
const LIFE: &str = "B3/S23";
/// Searches that take a second or two on one thread.
const EXHAUSTIVE: [(&str, Case); 2] = [
    ("rows", ([13, 64, 7, 0, 2], (Symmetry::LeftRight, "D2|"), LIFE, false)),
    ("cells", ([8, 8, 5, 1, 1], NONE, LIFE, false)),
];
const CASES: [Case; 17] = [
    ([26, 8, 4, 0, 1], NONE, LIFE, true),
    ([7, 6, 4, 0, 0], NONE, LIFE, true),
    ([7, 7, 3, 0, 0], NONE, LIFE, true),
    ([30, 9, 4, 1, 0], NONE, "B2n3/S23-q", true),
    ([8, 7, 5, 0, 2], NONE, LIFE, false),
    ([6, 6, 5, 0, 0], NONE, LIFE, false),
    ([9, 9, 4, 1, 1], NONE, "B36/S125", false),
    ([20, 7, 4, 0, 1], NONE, LIFE, false),
    ([8, 24, 5, 0, 2], NONE, LIFE, false),
    ([13, 20, 5, 0, 1], (Symmetry::LeftRight, "D2|"), LIFE, false),
    // The rest were picked by rlifesrc's times alone.
    ([13, 13, 4, 1, 1], (Symmetry::Diagonal, "D2\\"), "B38/S23", true),
    ([10, 20, 3, 0, 1], NONE, "B35/S236", true),
    ([11, 20, 4, 0, 1], (Symmetry::LeftRight, "D2|"), "B368/S245", true),
    ([10, 10, 5, 0, 0], (Symmetry::BothMirrors, "D4+"), "B3/S238", true),
    ([8, 16, 5, 0, 1], NONE, "B3-k/S23-a4i", false),
    ([16, 13, 5, 2, 0], (Symmetry::TopBottom, "D2-"), "B37/S23", false),
    ([15, 15, 4, 1, 1], NONE, "B2-a/S12", false),
];

/// Orthogonal spaceships that Life does not have: the width, the period, the shift, and whether the
/// left half mirrors the right.
const SHIPS: [(i64, i64, i64, bool); 12] = [
    (8, 4, 1, false),
    (8, 5, 2, false),
    (11, 5, 1, true),
    (13, 5, 1, true),
    // The rest take qfind half a second or more.
    (9, 4, 1, false),
    (9, 5, 2, false),
    (9, 5, 1, false),
    (15, 5, 1, true),
    (16, 5, 1, true),
    (13, 6, 1, true),
    (13, 7, 2, true),
    (17, 7, 3, true),
];
/// qfind allows any length. None of its partial results in these searches is as long as this.
const SHIP_LENGTH: i64 = 64;

fn ours(case: Case, threads: usize) -> f64 {
    let ([width, height, period, dx, dy], (symmetry, _), rule, is_found) = case;
    let search = Search::new(width as usize, height as usize, period as usize)
        .with_shift(dx, dy)
        .with_symmetry(symmetry)
        .with_rule(rule.parse::<RuleSpec>().expect("a rule"));
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().expect("threads");
    let first = || pool.install(|| search.first()).expect("a search");
    seconds(|| assert_eq!(first().is_some(), is_found))
}

/// When there is no solution, rlifesrc fails, and says so.
fn finds_one(rlifesrc: &mut Command) -> bool {
    let output = rlifesrc.output().expect("rlifesrc starts");
    let complaint = String::from_utf8_lossy(&output.stderr);
    assert!(
        output.status.success() || complaint.contains("Not found"),
        "{rlifesrc:?}: {complaint}"
    );
    String::from_utf8_lossy(&output.stdout).contains("x = ")
}

pub(crate) fn contests(table: &mut Table) {
    for (way, case) in EXHAUSTIVE {
        let (work, one_thread) = (format!("search by {way}, two threads"), &mut || ours(case, 1));
        table.contest(&work, &mut || ours(case, 2), &mut [("one thread", one_thread)]);
    }
    against_rlifesrc(table);
    against_qfind(table);
}

fn against_rlifesrc(table: &mut Table) {
    let Some(program) = find_program("rlifesrc", "RLIFESRC") else {
        return table.skip("rlifesrc", "it is not on the PATH, and RLIFESRC does not name it");
    };
    // Only a build with the terminal interface has, and needs, the flag that turns it off. Any build
    // mentions that flag in its help, but does not list it in this form.
    let has_interface = output_of(Command::new(&program).arg("--help")).contains("-n, --no-tui");
    let mut ratios = Vec::new();
    for case @ (numbers, (symmetry, their_symmetry), rule, is_found) in CASES {
        let mut command = Command::new(&program);
        command.args(numbers.map(|number| number.to_string()));
        command.args(["-s", their_symmetry, "-r", rule]).args(has_interface.then_some("--no-tui"));
        let theirs = &mut || seconds(|| assert_eq!(finds_one(&mut command), is_found));
        let [width, height, period, dx, dy] = numbers;
        let work =
            format!("search, {width}x{height} p{period} ({dx},{dy}) {rule}, symmetry {symmetry}");
        ratios.extend(table.contest(&work, &mut || ours(case, 1), &mut [("rlifesrc", theirs)]));
    }
    table.geometric_mean("search", &ratios);
}

fn against_qfind(table: &mut Table) {
    let Some(program) = find_program("qfind", "QFIND") else {
        return table.skip("qfind", "it is not on the PATH, and QFIND does not name it");
    };
    for (width, period, shift, is_mirrored) in SHIPS {
        // Of a symmetric ship, qfind counts only the columns up to the middle one.
        let (symmetry, their_symmetry, their_width) = match is_mirrored {
            true => (Symmetry::LeftRight, "odd", (width + 1) / 2),
            false => (Symmetry::None, "asymmetric", width),
        };
        let mut command = Command::new(&program);
        command.args(["-v", &format!("{shift}c/{period}"), "-w", &their_width.to_string()]);
        command.args(["-s", their_symmetry, "-t", "1", "--dump-mode", "disabled"]);
        command.args(["--disable-subperiod", "--disable-longest"]);
        let theirs =
            &mut || seconds(|| assert!(output_of(&mut command).contains("\n0 spaceships found")));
        let case = ([width, SHIP_LENGTH, period, 0, shift], (symmetry, ""), LIFE, false);
        let work = format!("ship search, {shift}c/{period}, width {width}, symmetry {symmetry}");
        table.contest(&work, &mut || ours(case, 1), &mut [("qfind", theirs)]);
    }
}
