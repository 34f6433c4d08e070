//! Every generator and solver, on every tiling that it is for.

use std::collections::{HashSet, VecDeque};

use crate::common::{any_maze, seeded, tilings};
use maze_core::{
    Algorithm, Backtracker, Error, Generator, GraphMaze, Kruskal, Mask, Outcome, Point, SideWinder,
    Solver, StepKind, Tiling, Wilson,
};
use proptest::prelude::*;

fn naive_distances(maze: &GraphMaze, from: usize) -> Vec<Option<usize>> {
    let mut moves = vec![None; maze.tiling().cell_count()];
    let mut queue = VecDeque::from([(from, 0)]);
    while let Some((cell, distance)) = queue.pop_front() {
        if moves[cell].is_none() {
            moves[cell] = Some(distance);
            queue.extend(maze.exits(cell).map(|next| (next, distance + 1)));
        }
    }
    moves
}

#[test]
fn generators_make_perfect_mazes_whole_or_step_by_step() {
    for tiling in tilings() {
        for (&algorithm, seed) in Algorithm::ALL.iter().zip(0..) {
            let made = algorithm.generate_on(&tiling, seed);
            if !algorithm.works_on(&tiling) {
                assert!(made.unwrap_err().to_string().contains("backtracker, kruskal"));
                continue;
            }
            let (maze, context) = (made.unwrap(), format!("{algorithm} on {tiling:?}"));
            assert_eq!(maze.passages().count() + 1, tiling.cell_count(), "{context}");
            assert!(naive_distances(&maze, 0).iter().all(Option::is_some), "{context}");
            assert!(maze.stats().unwrap().is_perfect(), "{context}");

            let mut replayed = GraphMaze::new(&tiling).unwrap();
            for (from, to) in algorithm.steps_on(&tiling, seed).unwrap().map(|edit| edit.cells()) {
                assert!(replayed.carve(from, to), "{context}");
            }
            assert_eq!(replayed, maze, "{context}");
        }
    }
}

#[test]
fn solvers_get_through_and_the_searches_are_shortest() {
    for tiling in tilings() {
        for braid in [0.0, 0.7] {
            let mut maze = Kruskal::new().generate_on(&tiling, 3).unwrap();
            maze.braid(braid, 3).unwrap();
            let shortest = naive_distances(&maze, maze.start())[maze.goals()[0]];
            assert_eq!(maze.distances(maze.start()).unwrap().get(maze.goals()[0]), shortest);
            for &solver in Solver::ALL {
                let solution = solver.solve(&maze).unwrap();
                let follows_wall = matches!(solver, Solver::RightHand | Solver::LeftHand);
                let is_search =
                    !follows_wall && !matches!(solver, Solver::Tremaux | Solver::FloodFill);
                if braid == 0.0 || is_search {
                    assert_eq!(solution.length(), shortest, "{solver} on {tiling:?}");
                }
                assert!(follows_wall || solution.outcome() == Outcome::Reached);
                assert!(solution.route().windows(2).all(|pair| maze.has_passage(pair[0], pair[1])));
                let steps: Vec<_> = solver.steps(&maze).unwrap().collect();
                assert_eq!(steps.len() as u64, solution.walked() + 1);
                let mut walks = steps.windows(2).filter(|pair| pair[1].kind() == StepKind::Walk);
                assert!(walks.all(|pair| maze.has_passage(pair[0].cell(), pair[1].cell())));
            }
        }
    }
}

#[test]
fn solvers_end_on_a_graph_in_pieces() {
    let tiling = Tiling::graph([vec![1], vec![0], vec![]]).unwrap();
    assert!(matches!(Wilson::new().generate_on(&tiling, 1), Err(Error::TilingInPieces { .. })));
    assert_eq!(tiling.largest_piece().unwrap().cell_count(), 2);
    let mut maze = GraphMaze::new(&tiling).unwrap();
    maze.carve(0, 1);
    for (start, goal) in [(0, 2), (2, 0)] {
        maze.set_start(start).unwrap();
        maze.set_goals([goal]).unwrap();
        assert!(Solver::ALL.iter().all(|solver| solver.solve(&maze).unwrap().route().is_empty()));
    }
}

#[test]
fn neighbours_go_clockwise_and_lie_about_one_apart() {
    let flat = [Tiling::square(5, 4), Tiling::hex(5, 4), Tiling::triangle(7, 4), Tiling::circle(7)];
    for tiling in flat.map(Result::unwrap) {
        for cell in 0..tiling.cell_count() {
            let (x, y) = tiling.centre(cell);
            let towards = |(to_x, to_y): Point| (to_x - x, to_y - y);
            let ways: Vec<_> =
                tiling.neighbours(cell).map(|to| towards(tiling.centre(to))).collect();
            assert!(ways.iter().all(|(dx, dy)| (0.7..1.7).contains(&dx.hypot(*dy))), "{tiling:?}");
            // With y down, the angle rises clockwise, and wraps round once.
            let angles: Vec<_> = ways.iter().map(|(dx, dy)| dy.atan2(*dx)).collect();
            let falls = (0..angles.len()).filter(|&n| angles[(n + 1) % angles.len()] < angles[n]);
            assert!(falls.count() <= 1, "cell {cell} of {tiling:?}");
        }
    }
}

#[test]
fn positions_name_cells_and_pictures_hold_them() {
    for tiling in tilings() {
        let (width, height) = tiling.extent();
        for cell in 0..tiling.cell_count() {
            assert_eq!(tiling.cell(tiling.position(cell), tiling.level(cell)), Some(cell));
            for (x, y) in tiling.outline(cell) {
                assert!((-1e-9..width + 1e-9).contains(&x) && (-1e-9..height + 1e-9).contains(&y));
            }
        }
    }
}

#[test]
fn a_weave_keeps_its_crossings() {
    let tiling = Tiling::weave(20, 20, 0.6, 5).unwrap();
    let crossings: HashSet<_> = GraphMaze::new(&tiling).unwrap().passages().collect();
    assert!(crossings.len() > 3 * 40);
    for algorithm in [Algorithm::Backtracker, Algorithm::Kruskal] {
        assert!(
            crossings.is_subset(&algorithm.generate_on(&tiling, 5).unwrap().passages().collect())
        );
    }
}

#[test]
fn sidewinder_leaves_one_corridor_along_hexagons() {
    let tiling = Tiling::hex(9, 6).unwrap();
    for (form, row) in [(SideWinder::new(), 5), (SideWinder::new().textbook(), 0)] {
        let maze = form.generate_on(&tiling, 2).unwrap();
        assert!((9 * row..9 * row + 8).all(|cell| maze.has_passage(cell, cell + 1)));
    }
}

#[test]
fn wilsons_walk_is_loop_erased_and_is_what_gets_carved() {
    let tiling = Tiling::hex(7, 6).unwrap();
    let (mut steps, mut longest) = (Wilson::new().steps_on(&tiling, 4).unwrap(), 0);
    loop {
        while steps.wander() {
            let walk = steps.walk();
            assert_eq!(walk.iter().collect::<HashSet<_>>().len(), walk.len());
            assert!(walk.windows(2).all(|pair| tiling.neighbours(pair[0]).any(|n| n == pair[1])));
            longest = walk.len().max(longest);
        }
        let walk = steps.walk();
        let Some(passage) = steps.next() else { break };
        assert_eq!(passage.cells(), (walk[0], walk[1]));
    }
    assert!(longest > 3);
    assert_eq!(steps.finish(), Wilson::new().generate_on(&tiling, 4).unwrap());
}

#[test]
fn bad_graphs_and_sizes_are_named() {
    let message = |made: Result<Tiling, Error>| made.unwrap_err().to_string();
    assert!(message(Tiling::graph([vec![1], vec![]])).contains("does not list it back"));
    assert!(message(Tiling::graph([[0]])).contains("itself"));
    assert!(message(Tiling::graph([[5]])).contains("no such cell"));
    assert!(message(Tiling::graph([vec![1, 1], vec![0]])).contains("twice"));
    assert!(message(Tiling::graph([1..])).contains("more than 250"));
    let pair = Tiling::graph([[1], [0]]).unwrap();
    assert!(message(pair.with_centres([(0.0, 0.0)])).contains("1 centres for 2 cells"));
    assert!(message(pair.with_centres([(0.0, 0.0), (f64::NAN, 0.0)])).contains("cell 1"));
    for made in
        [Tiling::hex(1 << 40, 1 << 40), Tiling::circle(usize::MAX), pair.with_levels(1 << 24)]
    {
        assert_eq!(made, Err(Error::TooManyCells));
    }
    let solid = !Mask::new(2, 2).unwrap();
    for made in
        [Tiling::triangle(0, 4), Tiling::circle(0), pair.with_levels(0), pair.masked(&solid)]
    {
        assert_eq!(made, Err(Error::Empty));
    }
    assert!(Backtracker::new().generate_on(&Tiling::triangle(1, 5).unwrap(), 1).is_err());
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_square_maze_is_the_same_as_a_graph(maze in any_maze()) {
        let copy = GraphMaze::from_maze(&maze)?;
        prop_assert_eq!(copy.stats()?, maze.stats()?);
        prop_assert_eq!(copy.longest_path()?.len(), maze.longest_path()?.len());
        prop_assert_eq!(copy.to_maze()?, maze);
    }

    #[test]
    fn a_masked_weave_stays_in_one_piece(mask in crate::common::mask(), seed: u64) {
        let mask = mask.largest_piece()?.resized(2 * mask.width(), 3 * mask.height())?;
        let tiling = Tiling::weave(mask.width(), mask.height(), 1.0, seed)?.masked(&mask)?;
        prop_assert!(Backtracker::new().generate_on(&tiling, seed)?.stats()?.is_perfect());
    }
}
