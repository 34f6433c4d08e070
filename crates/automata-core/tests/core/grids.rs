//! `Grid`, `BitGrid` and `Rule`.

use std::cell::Cell;
use std::collections::HashSet;
use std::rc::Rc;
use std::sync::Arc;

use automata_core::{BitGrid, Conway, Edges, Grid, LifeRule, Neighbourhood, Pattern, Rule, rule};
use proptest::prelude::*;

fn soups() -> impl Strategy<Value = Grid<bool>> {
    let edges = prop_oneof![Just(Edges::Dead), Just(Edges::Torus)];
    (prop_oneof![0..4_usize, 0..140_usize], 0..12_usize, edges, any::<u64>()).prop_map(
        |(width, height, edges, seed)| Grid::random(width, height, 0.4, seed).with_edges(edges),
    )
}

fn naive_count(grid: &Grid<bool>, x: usize, y: usize, within: impl Fn(i64, i64) -> bool) -> usize {
    let (width, height) = (grid.width() as i64, grid.height() as i64);
    let is_live = |&(dx, dy): &(i64, i64)| {
        let (x, y) = (x as i64 + dx, y as i64 + dy);
        let (x, y) = if grid.edges() == Edges::Torus {
            (x.rem_euclid(width), y.rem_euclid(height))
        } else {
            (x, y)
        };
        grid.get(x as usize, y as usize) == Some(&true)
    };
    let offsets = (-3..=3).flat_map(|dy| (-3..=3).map(move |dx| (dx, dy)));
    offsets.filter(|&(dx, dy)| (dx, dy) != (0, 0) && within(dx, dy)).filter(is_live).count()
}

/// Writes down what it sees around each cell, next to the cell itself.
struct Census(usize);

impl Rule for Census {
    type Cell = (bool, [usize; 3], (usize, usize));

    fn next(&self, around: Neighbourhood<'_, Self::Cell>) -> Self::Cell {
        let moore = around.moore().filter(|cell| cell.0).count();
        let diamond = around.von_neumann().filter(|cell| cell.0).count();
        (around.centre().0, [around.count(|cell| cell.0), moore, diamond], around.position())
    }

    fn radius(&self) -> usize {
        self.0
    }
}

proptest! {
    #[test]
    fn every_way_to_run_conway_agrees(soup in soups(), generations in 0..5_u64) {
        let mut expected = soup.clone();
        for _ in 0..generations {
            expected = Grid::from_fn(soup.width(), soup.height(), |x, y| {
                let count = naive_count(&expected, x, y, |dx, dy| dx.abs().max(dy.abs()) == 1);
                count == 3 || (count == 2 && expected[(x, y)])
            })
            .with_edges(soup.edges());
        }
        let parsed: LifeRule = "b3s23".parse().unwrap();
        let rules: [&dyn Rule<Cell = bool>; 3] =
            [&Conway, &rule::from_fn(|around| Conway.next(around)), &rule::from_fn(|around| parsed.next(around))];
        for rule in rules {
            let mut grid = soup.clone();
            grid.advance(rule, generations);
            prop_assert_eq!(&grid, &expected);
        }
        let mut bits = BitGrid::from(&soup);
        bits.advance(&parsed, generations);
        prop_assert_eq!(Grid::from(&bits), expected);
    }

    #[test]
    fn neighbour_counts_match_the_naive_twin(soup in soups()) {
        let counts = soup.neighbour_counts();
        prop_assert_eq!((counts.width(), counts.height()), (soup.width(), soup.height()));
        for ((x, y), &count) in counts.enumerate() {
            let expected = naive_count(&soup, x, y, |dx, dy| dx.abs().max(dy.abs()) == 1) as u8;
            prop_assert_eq!((count, soup.live_neighbours(x, y)), (expected, expected));
        }
    }

    #[test]
    fn a_rule_sees_as_far_as_its_radius(soup in soups(), radius in 0..=3_i64) {
        let mut grid = soup.map(|&live| (live, [0; 3], (0, 0)));
        grid.step(&Census(radius as usize));
        for ((x, y), cell) in grid.enumerate() {
            let square = naive_count(&soup, x, y, |dx, dy| dx.abs().max(dy.abs()) <= radius);
            let diamond = naive_count(&soup, x, y, |dx, dy| dx.abs() + dy.abs() <= radius);
            prop_assert_eq!(*cell, (soup[(x, y)], [square, square, diamond], (x, y)));
        }
    }

    #[test]
    fn a_seed_gives_one_soup_in_every_type(width in 0..200_usize, height in 0..70_usize, density in 0.0..=1.0, seed: u64) {
        let grid = Grid::random(width, height, density, seed);
        prop_assert_eq!(BitGrid::random(width, height, density, seed), BitGrid::from(&grid));
        prop_assert_eq!(Pattern::random(width, height, density, seed).unwrap(), Pattern::from(&grid));
    }
}

#[test]
fn soups_have_their_density() {
    for density in [0.0, 0.01, 0.25, 0.37, 1.0] {
        let share = BitGrid::random(1000, 1000, density, 1).population() as f64 / 1e6;
        assert!(
            (share - density).abs() <= 0.004 * (density * (1.0 - density)).sqrt(),
            "{share} for {density}"
        );
    }
}

#[test]
fn threads_do_not_change_the_cells() {
    // Many generations at once go to threads in bands; one at a time is too little work for that.
    let mut together = BitGrid::random(2000, 700, 0.4, 9).with_edges(Edges::Torus);
    let mut singly = together.clone();
    together.advance(&Conway, 151);
    (0..151).for_each(|_| singly.step(&Conway));
    assert_eq!(together, singly);
}

#[test]
fn a_glider_goes_round_a_torus() {
    let mut grid = BitGrid::new(65, 13).with_edges(Edges::Torus);
    grid.place(&Pattern::named("glider").unwrap(), 60, 9);
    let first = grid.clone();
    grid.advance(&Conway, 4 * 13);
    assert_ne!(grid, first);
    grid.advance(&Conway, 4 * 52);
    assert_eq!(grid, first);
}

#[test]
fn pointers_forward_every_method() {
    struct Spy(Rc<Cell<u64>>);

    impl Rule for Spy {
        type Cell = u8;

        fn next(&self, _: Neighbourhood<'_, u8>) -> u8 {
            9
        }

        fn radius(&self) -> usize {
            5
        }

        fn apply(&self, _: &mut Grid<u8>, generations: u64) {
            self.0.set(self.0.get() + generations);
        }
    }

    fn check(rule: impl Rule<Cell = u8>) {
        let mut grid = Grid::filled(1, 1, 0);
        grid.advance(&rule, 10);
        assert_eq!((grid[(0, 0)], rule.next(grid.neighbourhood(0, 0)), rule.radius()), (0, 9, 5));
    }

    let applied = Rc::new(Cell::new(0));
    let spy = || Spy(Rc::clone(&applied));
    let borrowed = spy();
    check(&borrowed as &dyn Rule<Cell = u8>);
    check(Box::new(spy()));
    check(Arc::<dyn Rule<Cell = u8>>::from(Box::new(spy()) as Box<dyn Rule<Cell = u8>>));
    assert_eq!(applied.get(), 30);
}

#[test]
fn a_step_allocates_nothing_after_the_first() {
    let closure = rule::from_fn(|around| around.count(|&live| live) == 2);
    let (mut grid, mut bits) = (Grid::random(200, 50, 0.3, 1), BitGrid::random(200, 50, 0.3, 1));
    let mut step_all = || {
        grid.step(&Conway);
        grid.step(&closure);
        bits.step(&Conway);
    };
    assert!(allocation_counter::measure(&mut step_all).count_total > 0);
    assert_eq!(allocation_counter::measure(|| (0..3).for_each(|_| step_all())).count_total, 0);
}

#[test]
fn a_grid_is_its_cells_and_not_its_history() {
    let block = Grid::filled(2, 2, true);
    let mut stepped = block.clone();
    stepped.step(&Conway);
    assert_eq!(HashSet::from([block.clone(), stepped]).len(), 1);
    assert_ne!(block, Grid::filled(4, 1, true));
    assert_eq!((block.to_string().as_str(), block.get(2, 0)), ("OO\nOO\n", None));
}

#[test]
#[should_panic(expected = "(3, 0) is outside the 3x2 grid")]
fn indexing_past_a_row_does_not_reach_the_next() {
    let _ = Grid::filled(3, 2, 0)[(3, 0)];
}

#[test]
fn settling_stops_at_the_limit_and_waits_for_both_phases() {
    let countdown = rule::stencil(|[[cell]]: [[u8; 1]; 1]| cell.saturating_sub(1));
    assert_eq!(
        [4, 5].map(|limit| Grid::filled(2, 2, 5).settle(&countdown, limit)),
        [None, Some(5)]
    );
    let fall = rule::blocks(|[[a, b], [c, d]]: [[bool; 2]; 2]| [[a & c, b & d], [a | c, b | d]]);
    let mut sand: Grid<bool> = "...\n.O.\n...".parse().unwrap();
    assert_eq!((sand.settle(&fall, 9), sand[(1, 2)]), (Some(2), true));
}

#[test]
fn grids_turn_flip_and_crop() {
    let grid = Grid::parse("abc\ndef", Some).unwrap().with_edges(Edges::Clamp);
    for (changed, expected) in [
        (grid.rotated_clockwise(), "da\neb\nfc\n"),
        (grid.rotated_anticlockwise(), "cf\nbe\nad\n"),
        (grid.flipped_left_right(), "cba\nfed\n"),
        (grid.flipped_top_bottom(), "def\nabc\n"),
        (grid.transposed(), "ad\nbe\ncf\n"),
        (grid.cropped(1, 1, usize::MAX, 5), "ef\n"),
        (grid.cropped(9, 0, 1, 1), ""),
    ] {
        assert_eq!(
            (changed.display(|cell| cell).to_string().as_str(), changed.edges()),
            (expected, Edges::Clamp)
        );
    }
    assert_eq!(format!("{:4.1}", Grid::filled(2, 1, 0.5).display(|cell| cell)), " 0.5 0.5\n");
}

#[test]
fn text_reads_as_people_save_it_or_names_the_fault() {
    let clean = Grid::from_vec(2, 2, vec![true, false, false, true]);
    for text in ["\u{feff}O.\r\n.O\r\n", "#.\r.#", "\n  10 \n\t01\u{a0}\n\n ", "O.\r\r\n.O"] {
        assert_eq!(text.parse::<Grid<bool>>().unwrap(), clean, "{text:?}");
    }
    for (text, message) in [
        ("O.\n O", "line 2, column 3: this row is 1 long, but the first is 2"),
        ("O.\n\n.O", "line 2, column 1: there is an empty line between the rows"),
        ("O O", "line 1, column 2: ' ' is not a cell"),
        ("O\x1b", "line 1, column 2: '\\u{1b}' is not a cell"),
    ] {
        assert_eq!(text.parse::<Grid<bool>>().unwrap_err().to_string(), message);
    }
    assert_eq!(Grid::parse(" a\n  ", Some).unwrap().as_slice(), [' ', 'a', ' ', ' ']);
}

/// Its name has it run on every back end.
#[test]
fn the_twin_of_counting_in_bytes() {
    let life = rule::from_fn(|around| Conway.next(around));
    for width in [1, 2, 15, 16, 17, 31, 32, 33, 63, 64, 65, 128, 200, 1030] {
        for height in [1, 2, 32, 33, 70] {
            for edges in [Edges::Dead, Edges::Torus, Edges::Reflect, Edges::Clamp] {
                let mut grid = Grid::random(width, height, 0.5, 3).with_edges(edges);
                let counts = Grid::from_fn(width, height, |x, y| grid.live_neighbours(x, y));
                assert_eq!(grid.neighbour_counts(), counts.with_edges(edges), "{width}x{height}");
                let mut expected = grid.clone();
                // Steps in bytes and in bits take turns.
                for generations in [1, 2, 1] {
                    grid.advance(&Conway, generations);
                    expected.advance(&life, generations);
                    assert_eq!(grid, expected, "{width}x{height} {edges:?}");
                }
            }
        }
    }
}
