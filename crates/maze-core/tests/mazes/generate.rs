//! Every generator makes perfect mazes, the same whole, in steps and in rows.

use std::collections::HashMap;

use crate::common::{algorithm, is_perfect, mask, seeded, size};
use maze_core::Direction::{East, South};
use maze_core::{
    Algorithm, BinaryTree, Dice, Eller, Error, Generator, GrowingTree, Kruskal, Mask, Maze, Rows,
    SideWinder, Solver, Strategy, TextFormat,
};
use proptest::prelude::*;

fn assert_rows_match(rows: Rows, maze: &Maze) {
    assert_eq!(rows.len(), maze.height());
    for row in rows {
        for x in 0..maze.width() {
            assert_eq!(row.has_east_wall(x), maze.has_wall((x, row.y()), East));
            assert_eq!(row.has_south_wall(x), maze.has_wall((x, row.y()), South));
        }
    }
}

/// Each run of row `y` as the columns of its cells.
fn runs(maze: &Maze, y: usize) -> Vec<Vec<usize>> {
    let columns: Vec<_> = (0..maze.width()).collect();
    columns.split_inclusive(|&x| maze.has_wall((x, y), East)).map(<[_]>::to_vec).collect()
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn mazes_are_perfect(algorithm in algorithm(), (width, height) in size(), seed: u64) {
        let maze = algorithm.generate(width, height, seed)?;
        prop_assert_eq!((maze.width(), maze.height()), (width, height));
        prop_assert!(is_perfect(&maze), "{maze}");
    }

    #[test]
    fn each_step_changes_a_wall_and_together_they_make_the_maze(algorithm in algorithm(), (width, height) in size(), seed: u64) {
        let mut steps = algorithm.steps(width, height, seed)?;
        let mut replay = steps.maze().clone();
        while let Some(edit) = steps.next() {
            prop_assert!(edit.apply(&mut replay));
            prop_assert_eq!(steps.maze(), &replay);
        }
        prop_assert_eq!(steps.next(), None);
        prop_assert_eq!(replay, algorithm.generate(width, height, seed)?);
    }

    #[test]
    fn masks_are_honoured_or_refused(algorithm in algorithm(), mask in mask(), seed: u64) {
        let piece = mask.largest_piece()?;
        if !algorithm.honours_masks() {
            prop_assert_eq!(algorithm.generate_masked(&piece, seed), Err(Error::MaskUnsupported));
            return Ok(());
        }
        let maze = algorithm.generate_masked(&piece, seed)?;
        prop_assert!(is_perfect(&maze), "{maze}");
        prop_assert!(maze.cells().all(|at| piece.is_open(at)));
        prop_assert_eq!(maze.cells().count(), piece.open_count());
        prop_assert_eq!(algorithm.steps_masked(&piece, seed)?.finish(), maze);

        let regions = Maze::tile_map(&mask)?.stats()?.regions();
        match algorithm.generate_masked(&mask, seed) {
            Err(Error::MaskInPieces { pieces, .. }) => prop_assert_eq!(pieces, regions),
            other => prop_assert!(other.is_ok() && regions == 1),
        }
    }

    #[test]
    fn rows_are_those_of_the_whole_maze((width, height) in size(), seed: u64) {
        for form in [SideWinder::new(), SideWinder::new().textbook()] {
            assert_rows_match(form.rows(width, height, seed)?, &form.generate(width, height, seed)?);
        }
        assert_rows_match(BinaryTree::new().rows(width, height, seed)?, &BinaryTree::new().generate(width, height, seed)?);
        assert_rows_match(Eller::new().rows(width, height, seed)?, &Eller::new().generate(width, height, seed)?);
    }

    #[test]
    fn sidewinder_has_its_corridors_and_one_door_a_run((width, height) in size(), bias in prop_oneof![Just(0.0), Just(1.0), 0.0..1.0], seed: u64) {
        let maze = SideWinder::new().with_bias(bias).generate(width, height, seed)?;
        let textbook = SideWinder::new().with_bias(bias).textbook().generate(width, height, seed)?;
        prop_assert_eq!((runs(&maze, height - 1).len(), runs(&textbook, 0).len()), (1, 1));
        for y in 0..height - 1 {
            let doors = |maze: &Maze, run: &[usize]| run.iter().filter(|&&x| !maze.has_wall((x, y), South)).count();
            prop_assert!(!maze.has_wall((width - 1, y), South));
            prop_assert!(runs(&maze, y).iter().all(|run| doors(&maze, run) == 1));
            prop_assert!(runs(&textbook, y + 1).iter().all(|run| doors(&textbook, run) == 1));
        }
    }

    #[test]
    fn every_strategy_grows_a_perfect_maze(strategy in prop::sample::select(Strategy::ALL), bias in 0.0..=1.0, (width, height) in size(), seed: u64) {
        let tree = GrowingTree::new().with_strategy(strategy).with_bias(bias);
        prop_assert!(is_perfect(&tree.generate(width, height, seed)?));
    }
}

#[test]
fn kruskals_fast_path_matches_its_steps_where_weights_often_tie() {
    for seed in 0..4 {
        let steps = Kruskal::new().steps(301, 200, seed).unwrap();
        assert_eq!(Kruskal::new().generate(301, 200, seed).unwrap(), steps.finish());
    }
}

fn chi_square(counts: impl IntoIterator<Item = usize>, kinds: usize) -> f64 {
    let mut counts: Vec<_> = counts.into_iter().collect();
    assert!(counts.len() <= kinds);
    counts.resize(kinds, 0);
    let expected = counts.iter().sum::<usize>() as f64 / kinds as f64;
    counts.iter().map(|&count| (count as f64 - expected).powi(2) / expected).sum()
}

#[test]
fn wilson_and_aldous_broder_are_uniform_and_the_backtracker_is_not() {
    // With 191 degrees of freedom, chance exceeds this one time in a thousand.
    const CRITICAL: f64 = 257.1;
    let statistic = |algorithm: Algorithm| {
        let mut counts = HashMap::new();
        for seed in 0..192 * 200 {
            *counts.entry(algorithm.generate(3, 3, seed).unwrap()).or_insert(0) += 1;
        }
        chi_square(counts.into_values(), 192)
    };
    assert!(statistic(Algorithm::Wilson) < CRITICAL);
    assert!(statistic(Algorithm::AldousBroder) < CRITICAL);
    assert!(statistic(Algorithm::Backtracker) > CRITICAL);
}

#[test]
fn sidewinder_picks_each_cell_of_a_run_equally_often() {
    let maze = SideWinder::new().generate(500, 300, 1).unwrap();
    let mut counts = [[0; 5]; 6];
    for y in 0..299 {
        for run in runs(&maze, y).iter().rev().skip(1).filter(|run| run.len() < 6) {
            counts[run.len()][run.iter().position(|&x| !maze.has_wall((x, y), South)).unwrap()] +=
                1;
        }
    }
    for (length, critical) in [(2, 10.8), (3, 13.8), (4, 16.3), (5, 18.5)] {
        assert!(chi_square(counts[length][..length].to_vec(), length) < critical, "{counts:?}");
    }
}

#[test]
fn sidewinders_bias_is_the_chance_of_carving_east() {
    for bias in [0.1, 0.5, 0.8] {
        let maze = SideWinder::new().with_bias(bias).generate(401, 201, 1).unwrap();
        let east = maze.passages().filter(|(from, to)| from.y == to.y && from.y < 200).count();
        assert!((east as f64 / 80_000.0 - bias).abs() < 0.01, "{east} for {bias}");
    }
}

#[test]
fn dice_favour_no_number() {
    let mut dice = Dice::new(1);
    // One bound for each width of draw, where a plain remainder or product would be most uneven.
    for third in [4, 85, 0x555_5555, usize::MAX / 4] {
        let mut counts = [0; 3];
        (0..30_000).for_each(|_| counts[dice.below(3 * third) / third] += 1);
        assert!(chi_square(counts, 3) < 13.8, "{counts:?} for {third}");
    }
}

#[test]
fn each_algorithm_has_its_documented_share_of_dead_ends() {
    let percentages = [27.8, 25.0, 10.0, 30.6, 35.6, 29.45, 29.45, 29.4, 9.4, 27.2, 27.0];
    for (algorithm, expected) in Algorithm::ALL.iter().zip(percentages) {
        let dead_ends = algorithm.generate(300, 300, 1).unwrap().stats().unwrap().dead_ends();
        let percentage = dead_ends as f64 / 900.0;
        assert!((percentage - expected).abs() < 0.7, "{algorithm}: {percentage}");
    }
}

#[cfg(feature = "threads")]
#[test]
fn threads_change_nothing() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    for (width, height) in [(1000, 700), (7, 90_000), (4099, 130)] {
        for form in [SideWinder::new(), SideWinder::new().textbook()] {
            let maze = pool.install(|| form.generate(width, height, 5)).unwrap();
            assert_rows_match(form.rows(width, height, 5).unwrap(), &maze);
        }
        let maze = pool.install(|| BinaryTree::new().generate(width, height, 5)).unwrap();
        assert_rows_match(BinaryTree::new().rows(width, height, 5).unwrap(), &maze);
    }
}

#[test]
fn a_million_cells_fit_a_small_stack() {
    let work = || {
        for algorithm in Algorithm::ALL {
            let maze = algorithm.generate(1024, 1024, 1).unwrap();
            assert!(maze.stats().unwrap().is_perfect(), "{algorithm}");
        }
        let maze = Algorithm::Backtracker.steps(1024, 1024, 1).unwrap().finish();
        let length = maze.stats().unwrap().solution_length();
        for solver in Solver::ALL {
            assert_eq!(solver.solve(&maze).unwrap().length(), length, "{solver}");
        }
    };
    std::thread::Builder::new().stack_size(256 << 10).spawn(work).unwrap().join().unwrap();
}

#[test]
fn impossible_sizes_are_errors() {
    for algorithm in Algorithm::ALL {
        assert_eq!(algorithm.generate(0, 5, 1), Err(Error::Empty));
        assert_eq!(algorithm.steps(5, 0, 1).unwrap_err(), Error::Empty);
        for side in [46_341, 4_000_000_000, usize::MAX] {
            assert!(matches!(algorithm.generate(side, side, 1), Err(Error::TooLarge { .. })));
        }
    }
    assert!(matches!(Algorithm::Wilson.generate(1, 70_000, 1), Err(Error::SideTooLong { .. })));
    assert!(matches!(Eller::new().rows(usize::MAX, 1, 1), Err(Error::SideTooLong { .. })));
    assert_eq!(Kruskal::new().generate_masked(&!Mask::new(3, 3).unwrap(), 1), Err(Error::Empty));
}

#[test]
fn mask_errors_say_what_to_do() {
    let mask: Mask = ".#.".parse().unwrap();
    assert_eq!(
        Eller::new().generate_masked(&mask, 1).unwrap_err().to_string(),
        "this generator cannot honour a mask; those that can are backtracker, kruskal, prim, \
         wilson, aldous-broder, hunt-and-kill, growing-tree"
    );
    assert_eq!(
        Kruskal::new().generate_masked(&mask, 1).unwrap_err().to_string(),
        "the mask is in 2 separate pieces: nothing joins (0, 0) to (2, 0)"
    );
}

#[test]
fn names_read_back_and_near_misses_get_a_suggestion() {
    assert!(Algorithm::ALL.iter().all(|&one| one.to_string().parse() == Ok(one)));
    assert!(Solver::ALL.iter().all(|&one| one.to_string().parse() == Ok(one)));
    assert!(TextFormat::ALL.iter().all(|&one| one.to_string().parse() == Ok(one)));
    assert_eq!(("A*".parse(), "Trémaux".parse()), (Ok(Solver::AStar), Ok(Solver::Tremaux)));
    assert_eq!("Hunt_And_Kill".parse(), Ok(Algorithm::HuntAndKill));
    let suggestion = |name: &str| name.parse::<Algorithm>().unwrap_err().suggestion();
    assert_eq!(suggestion("kruksal"), Some("kruskal"));
    assert_eq!(suggestion("recursive-backtracker"), Some("backtracker"));
    assert_eq!(suggestion("hunt"), Some("hunt-and-kill"));
    assert_eq!((suggestion("zebra"), suggestion("")), (None, None));
}
