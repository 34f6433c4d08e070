use life_search::{Error, Search, Symmetry};

use crate::naive::{Cells, Naive, cells, listed, rule};

/// Between them they have small oscillators and spaceships of many kinds. The last is hexagonal, so
/// it has no upright mirror.
const RULES: [&str; 7] =
    ["B3/S23", "B2/S", "B34/S34", "B2-a/S12", "B2ac3i/S01e", "B2ce3ai/S23", "B2/S34H"];

#[rustfmt::skip]
const MOTIONS: [(i64, (i64, i64)); 15] = [
    (1, (0, 0)), (2, (0, 0)), (3, (0, 0)), (4, (0, 0)), (6, (0, 0)), (1, (0, 1)), (1, (-1, 0)),
    (2, (0, -1)), (2, (2, 0)), (3, (1, 0)), (3, (-1, 1)), (4, (1, 1)), (4, (0, 2)), (5, (1, -2)),
    (3, (0, 2)),
];

fn search(width: i64, height: i64, name: &str, (period, (dx, dy)): (i64, (i64, i64))) -> Search {
    let search = Search::new(width as usize, height as usize, period as usize);
    search.with_shift(dx, dy).with_rule(rule(name))
}

/// Returns how many solutions there are.
fn assert_finds(search: &Search, mut expected: Vec<Cells>) -> usize {
    let mut found = match search.solutions() {
        Err(Error::Asymmetric { .. }) => return 0,
        other => listed(other.unwrap()),
    };
    found.sort();
    expected.sort();
    assert_eq!(found, expected, "{search:?}");
    match search.first().unwrap() {
        Some(first) => assert!(expected.contains(&cells(&first)), "{search:?}"),
        None => assert!(expected.is_empty(), "{search:?}"),
    }
    expected.len()
}

fn agree_with_the_twin(width: i64, height: i64, names: &[&str], symmetries: &[Symmetry]) {
    let mut total = 0;
    for name in names {
        let naive = Naive::new(width, height, name);
        for motion in MOTIONS {
            let all = naive.solutions(motion.0, motion.1);
            // Where there is no solution at all, no symmetry has one.
            for &symmetry in &symmetries[..if all.is_empty() { 1 } else { symmetries.len() }] {
                let kept = all.iter().filter(|cells| naive.has(symmetry, cells)).cloned();
                let search = search(width, height, name, motion).with_symmetry(symmetry);
                total += assert_finds(&search, kept.collect());
            }
        }
    }
    assert!(total > 100, "{total}");
}

#[test]
fn a_square_box_agrees_with_the_twin_under_every_symmetry() {
    agree_with_the_twin(4, 4, &RULES[..4], Symmetry::ALL);
}

#[test]
fn a_tall_box_agrees_with_the_twin() {
    agree_with_the_twin(3, 5, &RULES[3..], Symmetry::ALL);
}

#[test]
fn a_wide_box_agrees_with_the_twin() {
    agree_with_the_twin(7, 2, &RULES, &[Symmetry::None, Symmetry::HalfTurn]);
}

/// These are searched a generation at a time, and not a line at a time.
#[test]
fn long_periods_in_a_small_box_agree_with_the_twin() {
    let mut total = 0;
    for name in ["B3/S23", "B568/S12347", "B348/S0146"] {
        let naive = Naive::new(4, 4, name);
        for motion in [8, 10, 12, 30].into_iter().flat_map(|it| [(it, (0, 0)), (it, (1, 1))]) {
            let all = naive.solutions(motion.0, motion.1);
            for symmetry in [Symmetry::None, Symmetry::HalfTurn] {
                let kept = all.iter().filter(|cells| naive.has(symmetry, cells)).cloned();
                let search = search(4, 4, name, motion).with_symmetry(symmetry);
                total += assert_finds(&search, kept.collect());
            }
        }
    }
    assert!(total > 300, "{total}");
}

/// This is searched by whole rows, and the fixed cells lie beyond the first of them.
#[test]
fn fixed_cells_of_a_spaceship_keep_just_the_solutions_that_have_them() {
    let search = search(6, 8, "B34/S34", (3, (0, 1)));
    let mut expected = listed(search.solutions().unwrap());
    let before = expected.len();
    expected.retain(|cells| cells.contains(&(2, 3)) && !cells.contains(&(3, 4)));
    let fixed = search.with_cell(2, 3, 0, true).with_cell(3, 4, 0, false);
    assert!((1..before).contains(&assert_finds(&fixed, expected)));
}

#[test]
fn fixed_cells_keep_just_the_solutions_that_have_them() {
    let naive = Naive::new(4, 4, "B34/S34");
    let has_both = |cells: &Cells| {
        let bits = cells.iter().map(|(x, y)| 1 << (4 * y + x)).sum();
        let next = naive.cells(naive.child(bits, (0, 0)).unwrap());
        !cells.contains(&(1, 0)) && next.contains(&(2, 3))
    };
    let expected = naive.solutions(2, (0, 0)).into_iter().filter(has_both).collect();
    let search = search(4, 4, "B34/S34", (2, (0, 0))).with_cell(1, 0, 0, false);
    assert!(assert_finds(&search.clone().with_cell(2, 3, 1, true), expected) > 0);
    assert_eq!(search.with_cell(1, 0, 0, true).first().unwrap(), None);
}

/// Boxes too large for the twin. A search for all solutions with a fixed cell takes none of the
/// short cuts that rest on moving a pattern, mirroring it or changing its phase.
#[test]
fn short_cuts_lose_no_answer() {
    let mut answers = [0, 0];
    for name in ["B3/S23", "B2-a/S12", "B2ce3ai/S23", "B2/S34H"] {
        for (width, height) in [(4, 7), (6, 4), (5, 5)] {
            for motion in MOTIONS.into_iter().filter(|motion| motion.0 < 5) {
                let search = search(width, height, name, motion);
                let plain = |live| search.clone().with_cell(0, 0, 0, live).solutions().unwrap();
                let exists = plain(false).next().or_else(|| plain(true).next()).is_some();
                assert_eq!(search.first().unwrap().is_some(), exists, "{search:?}");
                answers[usize::from(exists)] += 1;
            }
        }
    }
    assert!(answers[0] > 30 && answers[1] > 30, "{answers:?}");
}

/// A spaceship that moves several cells in a period is first tried at only one distance from the side.
/// In the shortest box that holds it, it may have to lie nearer.
#[test]
fn a_fast_spaceship_is_found_in_every_box_that_is_long_enough() {
    for (name, width, symmetry, motion, shortest) in [
        ("B2e3kainyqjr4cinwz5in6c7e8/S02an3yj4nr5a6e7e8", 5, Symmetry::None, (5, (0, 2)), 6),
        (
            "B2cki3ceainqj4eknw5ayjr6ci7c8/S1ce3i4ar5yr6ea7e",
            7,
            Symmetry::LeftRight,
            (5, (0, -2)),
            9,
        ),
        ("B2ack3ckqr4nr5c6k8/S03yj4cir5ir6ckn", 7, Symmetry::LeftRight, (3, (0, 2)), 14),
        ("B2acn3njr4cyjrt5i6ki/S1c2k3einr4ckt5einjr6en", 9, Symmetry::LeftRight, (5, (0, 3)), 13),
        (
            "B2in3ekainyj4ckanqtz5e6n/S02cea3eaiyq4kj5ckaiyqj6ai7e",
            8,
            Symmetry::LeftRight,
            (7, (0, 3)),
            9,
        ),
    ] {
        for length in (1..=shortest + 1).chain([40]) {
            let search = search(width, length, name, motion).with_symmetry(symmetry);
            assert_eq!(search.first().unwrap().is_some(), length >= shortest, "{search:?}");
        }
    }
}

#[test]
fn known_patterns_are_found_in_the_least_box_that_holds_them() {
    let population = |width, height, period, (dx, dy)| {
        let first = Search::new(width, height, period).with_shift(dx, dy).first().unwrap();
        first.map(|pattern| pattern.population())
    };
    for shift in [(1, 1), (-1, 1), (1, -1), (-1, -1)] {
        assert_eq!(population(4, 4, 4, shift), Some(5));
        assert_eq!(population(3, 3, 4, shift), None);
    }
    for (dx, dy) in [(2, 0), (-2, 0)] {
        assert!(population(6, 5, 4, (dx, dy)).is_some() && population(5, 6, 4, (dy, dx)).is_some());
        assert_eq!(population(12, 4, 4, (dx, dy)), None);
    }
}

#[test]
fn a_roomy_box_gives_a_small_pattern() {
    let cells_of = |search: Search| search.first().unwrap().unwrap().population();
    assert!(cells_of(Search::new(64, 64, 1)) <= 8, "no still life in 4x4 has more");
    assert_eq!(cells_of(Search::new(40, 30, 4).with_shift(-1, 1)), 5);
    assert!(cells_of(Search::new(20, 20, 4)) <= 36, "mold fits 6x6");
    let blinker = Search::new(41, 31, 2).with_symmetry(Symmetry::BothMirrors).first().unwrap();
    assert_eq!(blinker.map(|pattern| (pattern.population(), pattern.get(20, 15))), Some((3, 1)));
}

#[test]
fn counts_are_those_of_an_independent_program() {
    let count = |search: Search| listed(search.solutions().unwrap()).len();
    assert_eq!(count(Search::new(6, 6, 1)), 3927);
    assert_eq!(count(Search::new(5, 5, 2)), 86);
    assert_eq!(count(Search::new(5, 5, 4).with_shift(1, 1)), 20);
    assert_eq!(count(Search::new(5, 5, 4).with_rule(rule("B3678/S34678"))), 12);
}

#[test]
fn what_makes_no_sense_is_refused() {
    let said = |search: Search| search.first().unwrap_err().to_string();
    let small = || Search::new(5, 4, 2);
    assert_eq!(said(Search::new(0, 4, 1)), "the width must be from 1 to 1024");
    assert_eq!(said(Search::new(4, usize::MAX, 1)), "the height must be from 1 to 1024");
    assert_eq!(said(Search::new(4, 4, 0)), "the period must be from 1 to 1024");
    assert!(said(Search::new(1000, 1000, 1000)).ends_with("from 1 to 262144"));
    assert!(said(small().with_cell(0, 0, 2, true)).contains("outside"));
    assert!(said(small().with_symmetry(Symmetry::Diagonal)).contains("square"));
    assert!(said(small().with_symmetry(Symmetry::LeftRight).with_shift(1, 0)).contains("shift"));
    assert!(
        said(small().with_symmetry(Symmetry::LeftRight).with_rule(rule("B2/S34H")))
            .contains("rule")
    );
    for (name, reason) in [("B03/S23", "B0"), ("/2/3", "two-state"), ("B3/S23:T9,9", "bounded")] {
        assert!(said(small().with_rule(rule(name))).contains(reason), "{name}");
    }
    assert_eq!(small().with_shift(i64::MIN, i64::MAX).first().unwrap(), None);
}
