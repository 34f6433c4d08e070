//! Threads, stops and saved files change no answer.

use std::ops::ControlFlow::{Break, Continue};

use life_search::{Error, Search, Solutions, Symmetry};

use crate::naive::{Cells, cells, listed};

fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}

fn ship() -> Search {
    Search::new(16, 6, 3).with_shift(0, 1)
}

/// Each takes many rounds of work.
fn starts() -> [fn() -> Solutions; 5] {
    [
        || ship().one_solution().unwrap(),
        || Search::new(6, 7, 4).one_solution().unwrap(),
        || Search::new(6, 9, 4).with_shift(0, 2).solutions().unwrap(),
        || Search::new(6, 5, 2).solutions().unwrap(),
        || Search::new(10, 9, 2).with_symmetry(Symmetry::BothMirrors).solutions().unwrap(),
    ]
}

fn saved(solutions: &Solutions) -> String {
    let mut file = Vec::new();
    solutions.write(&mut file).unwrap();
    String::from_utf8(file).unwrap()
}

/// The solutions before a stop, and whether they are all.
fn run_for(solutions: &mut Solutions, steps: u64) -> (Vec<Cells>, bool) {
    let (mut found, end) = (Vec::new(), solutions.steps() + steps);
    loop {
        match solutions.next_with(|now| if now.steps() < end { Continue(()) } else { Break(()) }) {
            Ok(Some(pattern)) => found.push(cells(&pattern)),
            Ok(None) => return (found, true),
            Err(Error::Cancelled) => return (found, false),
            Err(error) => panic!("{error}"),
        }
    }
}

#[test]
fn any_number_of_threads_gives_the_same_solutions_in_the_same_order() {
    for start in starts() {
        let expected = on_threads(1, || listed(start()));
        assert!(!expected.is_empty());
        for threads in [2, 5] {
            assert_eq!(on_threads(threads, || listed(start())), expected);
        }
    }
}

#[test]
fn a_search_that_is_saved_again_and_again_ends_as_an_unbroken_one() {
    for start in starts() {
        let (mut solutions, mut stops) = (start(), 0);
        let found = loop {
            let (found, is_done) = on_threads(1 + stops % 3, || run_for(&mut solutions, 20_000));
            if is_done {
                break found;
            }
            let share = solutions.share();
            solutions = start().resume(saved(&solutions).as_bytes()).unwrap();
            assert_eq!(solutions.share(), share);
            stops += 1;
        };
        assert_eq!(found, listed(start()));
        assert!(stops > 0);
    }
}

#[test]
fn a_search_that_never_meets_the_end_of_its_box_tries_one_place() {
    let start = || Search::new(7, 40, 5).with_shift(0, 2).one_solution().unwrap();
    let mut solutions = start();
    on_threads(1, || run_for(&mut solutions, 1));
    let steps_after = |file: &str| {
        let (mut solutions, mut share) = (start().resume(file.as_bytes()).unwrap(), 0.0);
        let watch = |now: &Solutions| {
            assert!(now.share() >= std::mem::replace(&mut share, now.share()) - 1e-9);
            Continue(())
        };
        assert_eq!(on_threads(1, || solutions.next_with(watch)).unwrap(), None);
        solutions.steps()
    };
    let file = saved(&solutions);
    assert!(3 * steps_after(&file) < 2 * steps_after(&file.replace("roomy\n", "")));
}

#[test]
fn a_stopped_search_has_a_partial_result_and_no_verdict() {
    let mut solutions = Search::new(12, 40, 7).with_shift(0, 1).one_solution().unwrap();
    assert_eq!(solutions.best_partial(), None);
    assert_eq!(run_for(&mut solutions, 300_000), (vec![], false));
    assert!(solutions.best_partial().is_some() && solutions.share() < 1.0);
}

#[test]
fn a_search_that_finishes_no_line_has_a_partial_result_too() {
    let mirrored = Search::new(12, 12, 19).with_symmetry(Symmetry::BothMirrors);
    for search in [Search::new(6, 6, 12), Search::new(6, 6, 300), mirrored] {
        let search = search.with_cell(0, 1, 0, true);
        for mut solutions in [search.one_solution().unwrap(), search.solutions().unwrap()] {
            assert_eq!(run_for(&mut solutions, 300_000), (vec![], false));
            let partial = cells(&solutions.best_partial().unwrap());
            assert!(partial.contains(&(0, 1)) && partial.len() > 1, "{search:?}");
        }
    }
}

#[test]
fn a_long_period_does_not_keep_the_watcher_waiting() {
    let mut solutions = Search::new(16, 16, 1024).one_solution().unwrap();
    on_threads(1, || run_for(&mut solutions, 5_000_000));
    assert!((5_000_000..8_000_000).contains(&solutions.steps()), "{}", solutions.steps());
}

#[test]
fn a_file_that_is_damaged_or_belongs_elsewhere_is_refused() {
    let mut solutions = ship().one_solution().unwrap();
    run_for(&mut solutions, 1);
    let file = saved(&solutions);
    let resume =
        |search: Search, text: &str| search.one_solution().unwrap().resume(text.as_bytes());
    let said = |text: &str| resume(ship(), text).unwrap_err().to_string();
    assert!(said("x = 3, y = 1\n3o!").contains("not a saved search"));
    assert!(said(&file.replace("search 1", "search 2")).contains("later release"));
    assert!(said(&file.replace("end\n", "")).contains("cut short"));
    assert!(said(&file.replace("part ", "part 999999b ")).contains("line 5"));
    assert!(said(&file.replace("for one", "for all")).contains("another search"));
    assert!(resume(ship().with_cell(0, 0, 0, false), &file).is_err());
    assert!(resume(ship(), &format!("\u{feff}{}\r\n", file.replace('\n', "\r\n"))).is_ok());
}
