//! Searches that a release saved go on in every later one. Add to these, and edit none.

use std::ops::ControlFlow;

use automata_core::Pattern;
use life_search::{Ancestry, ParentSearch, Search, Symmetry};

use crate::naive::{Cells, listed};

#[test]
fn a_search_for_one_solution_of_version_1_goes_on() {
    let start = Search::new(16, 6, 3).with_shift(0, 1).one_solution().unwrap();
    let solutions = start.resume(&include_bytes!("../files/one-1.search")[..]).unwrap();
    assert!(solutions.steps() > 0 && solutions.best_partial().is_some());
    assert_eq!(listed(solutions).len(), 1);
}

#[test]
fn a_search_by_rows_of_version_1_goes_on() {
    let search = Search::new(15, 30, 5).with_shift(0, 2).with_symmetry(Symmetry::LeftRight);
    let saved = include_bytes!("../files/rows-1.search");
    let resumed = search.one_solution().unwrap().resume(&saved[..]).unwrap();
    assert!(resumed.steps() > 0);
    let found = listed(resumed);
    assert_eq!(found.iter().map(Cells::len).collect::<Vec<_>>(), [50]);
}

#[test]
fn a_search_for_all_solutions_of_version_1_goes_on() {
    let start = Search::new(5, 5, 2).solutions().unwrap();
    let mut found = listed(start.resume(&include_bytes!("../files/all-1.search")[..]).unwrap());
    assert_eq!(found.len(), 86);
    found.sort();
    found.dedup();
    assert_eq!(found.len(), 86);
}

#[test]
fn a_search_for_an_ancestor_of_version_1_goes_on() {
    let search = ParentSearch::new(&Pattern::random(10, 10, 0.35, 1).unwrap()).with_generations(2);
    let saved = include_bytes!("../files/parent-1.search");
    let mut cases = search.start().unwrap().resume(&saved[..]).unwrap();
    assert_eq!(cases.open_cases(), 4);
    assert!(matches!(cases.finish_with(|_| ControlFlow::Continue(())), Ok(Ancestry::Found(_))));
}

#[test]
fn a_search_for_an_ancestor_of_version_2_goes_on() {
    let child = Pattern::random(6, 6, 0.3, 1).unwrap();
    let search = ParentSearch::new(&child).with_generations(2).with_margin(1);
    let saved = include_bytes!("../files/parent-2.search");
    let mut cases = search.start().unwrap().resume(&saved[..]).unwrap();
    assert_eq!(cases.open_cases(), 6);
    assert!(matches!(cases.finish_with(|_| ControlFlow::Continue(())), Ok(Ancestry::Found(_))));
}
