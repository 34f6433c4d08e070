//! Searches that a release saved go on in every later one. Add to these, and edit none.

use std::ops::ControlFlow;

use automata_core::Pattern;
use life_search::{Ancestry, ParentSearch, Search};

use crate::naive::listed;

#[test]
fn a_search_for_one_solution_of_version_1_goes_on() {
    let start = Search::new(16, 6, 3).with_shift(0, 1).one_solution().unwrap();
    let solutions = start.resume(&include_bytes!("../files/one-1.search")[..]).unwrap();
    assert!(solutions.steps() > 0 && solutions.best_partial().is_some());
    assert_eq!(listed(solutions).len(), 1);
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
