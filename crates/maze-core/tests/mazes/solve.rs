//! Every solver ends, keeps to its rule, and agrees with a plain search.

use std::collections::{HashMap, HashSet};

use crate::common::{
    any_maze, is_walkable, naive_distances, naive_solution_length, perfect_maze, seeded,
};
use maze_core::{
    AnyMaze, Direction, GraphMaze, Maze, MazeLike, Outcome, Position, RightHandWalker, Solver,
    Step, StepKind, Tiling,
};
use proptest::prelude::*;

fn positions(steps: impl Iterator<Item = Step>) -> Vec<Position> {
    steps.map(|step| step.position()).collect()
}

type Walk = Vec<(Position, Direction)>;

/// A walker who only circles, turning towards their hand four times, goes north to a wall instead.
fn naive_wall_walk(maze: &Maze, turns: [usize; 4]) -> Walk {
    let mut walk = vec![(maze.start(), Direction::North)];
    let plain = follow_wall(maze, turns, walk.clone(), Direction::North);
    let circle = (0..5).map(|moves| Direction::ALL[moves * turns[0] % 4]);
    if !plain.iter().map(|step| step.1).eq(circle) {
        return plain;
    }
    let mut at = maze.start();
    while !maze.is_goal(at) && !maze.has_wall(at, Direction::North) {
        at.y -= 1;
        walk.push((at, Direction::North));
    }
    follow_wall(maze, turns, walk, Direction::ALL[turns[2]])
}

/// The rule as it is stated, with a record of every move made.
fn follow_wall(maze: &Maze, turns: [usize; 4], mut walk: Walk, mut heading: Direction) -> Walk {
    let mut made = HashSet::new();
    loop {
        let (at, _) = walk[walk.len() - 1];
        let mut ways = turns.iter().map(|turn| Direction::ALL[(heading as usize + turn) % 4]);
        match ways.find(|&way| !maze.has_wall(at, way)) {
            Some(way) if !maze.is_goal(at) && made.insert((at, way)) => {
                heading = way;
                walk.push((at.step(way).unwrap(), way))
            }
            _ => return walk,
        }
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn solvers_find_a_route_if_they_can(maze in any_maze()) {
        let shortest = naive_solution_length(&maze);
        for &solver in Solver::ALL {
            let solution = solver.solve(&maze)?;
            let route = solution.route();
            let follows_wall = matches!(solver, Solver::RightHand | Solver::LeftHand);
            match solution.outcome() {
                Outcome::Reached => {
                    prop_assert!(route[0] == maze.start() && maze.is_goal(route[route.len() - 1]));
                    prop_assert!(is_walkable(&maze, route));
                    prop_assert_eq!(route.iter().collect::<HashSet<_>>().len(), route.len());
                    prop_assert!(solution.walked() >= route.len() as u64 - 1);
                }
                Outcome::Looped => prop_assert!(follows_wall && route.is_empty()),
                _ => prop_assert!(!follows_wall && route.is_empty() && shortest.is_none()),
            }
            if matches!(solver, Solver::Bfs | Solver::AStar | Solver::Dijkstra | Solver::DeadEnd) {
                prop_assert_eq!(solution.length(), shortest, "{}", solver);
            }
        }
    }

    #[test]
    fn steps_add_up_to_the_solution(maze in any_maze(), skipped in 0..9_usize) {
        for solver in Solver::ALL {
            let mut search = solver.steps(&maze)?;
            let steps: Vec<_> = search.by_ref().collect();
            let solution = solver.solve(&maze)?;
            prop_assert_eq!(search.next(), None);
            prop_assert_eq!(search.outcome(), Some(solution.outcome()));
            prop_assert_eq!(steps.len() as u64, solution.walked() + 1);
            prop_assert_eq!(search.solution()?, solution);
            prop_assert_eq!(solver.steps(&maze)?.nth(skipped), steps.get(skipped).copied());
            for pair in steps.windows(2).filter(|pair| pair[1].kind() == StepKind::Walk) {
                prop_assert!(!maze.has_wall(pair[0].position(), pair[1].heading()));
                prop_assert_eq!(pair[0].position().step(pair[1].heading()), Some(pair[1].position()));
            }
        }
    }

    #[test]
    fn wall_followers_keep_to_the_rule(maze in any_maze()) {
        let moves = |steps: &mut dyn Iterator<Item = Step>| steps.map(|step| (step.position(), step.heading())).collect::<Vec<_>>();
        let expected = naive_wall_walk(&maze, [1, 0, 3, 2]);
        let mut walker = RightHandWalker::new(&maze);
        prop_assert_eq!(&moves(&mut walker), &expected);
        prop_assert_eq!(walker.next(), None);
        let has_arrived = maze.is_goal(expected[expected.len() - 1].0);
        prop_assert_eq!(walker.outcome(), Some(if has_arrived { Outcome::Reached } else { Outcome::Looped }));
        prop_assert_eq!(moves(&mut Solver::RightHand.steps(&maze)?), expected);
        prop_assert_eq!(moves(&mut Solver::LeftHand.steps(&maze)?), naive_wall_walk(&maze, [3, 0, 1, 2]));
    }

    #[test]
    fn every_solver_gets_through_a_perfect_maze(maze in perfect_maze()) {
        for solver in Solver::ALL {
            prop_assert_eq!(solver.solve(&maze)?.outcome(), Outcome::Reached);
        }
    }

    #[test]
    fn tremaux_takes_no_passage_thrice(maze in any_maze()) {
        let mut times = HashMap::new();
        for pair in positions(Solver::Tremaux.steps(&maze)?).windows(2) {
            *times.entry((pair[0].min(pair[1]), pair[0].max(pair[1]))).or_insert(0) += 1;
        }
        prop_assert!(times.values().all(|&times| times <= 2));
    }

    #[test]
    fn filling_a_perfect_maze_leaves_only_the_route(mut maze in perfect_maze()) {
        maze.set_goals([maze.goals()[0]])?;
        let filled = Solver::DeadEnd.steps(&maze)?.filter(|step| step.kind() == StepKind::Fill);
        prop_assert_eq!(filled.count() + naive_solution_length(&maze).unwrap() + 1, maze.cells().count());
    }
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn the_mouse_moves_downhill_on_a_full_flood_of_what_it_has_seen(maze in any_maze().prop_filter("small", |maze| maze.width() < 20)) {
        let mut map = Maze::from_fn(maze.width(), maze.height(), |_, _| true)?;
        for pair in positions(Solver::FloodFill.steps(&maze)?).windows(2) {
            for &way in Direction::ALL.iter().filter(|&&way| maze.has_wall(pair[0], way)) {
                map.build(pair[0], way);
            }
            let flood = naive_distances(&map, maze.goals());
            prop_assert_eq!(flood[&pair[1]] + 1, flood[&pair[0]]);
        }
    }
}

#[test]
fn a_star_goes_straight_across_an_open_room() {
    let room = Maze::from_fn(50, 40, |_, _| true).unwrap();
    assert_eq!(Solver::AStar.solve(&room).unwrap().walked(), 88);
    assert_eq!(Solver::Bfs.solve(&room).unwrap().walked(), 1999);
}

#[test]
fn a_wall_follower_in_an_open_room_first_finds_a_wall() {
    let open = |tiling: Result<Tiling, _>| {
        let mut maze = GraphMaze::new(&tiling.unwrap()).unwrap();
        for cell in 0..maze.cell_count() {
            maze.neighbours(cell).into_iter().for_each(|next| _ = maze.carve(cell, next));
        }
        AnyMaze::from(maze)
    };
    let squares = Maze::from_fn(7, 7, |_, _| true).unwrap().into();
    for mut room in [squares, open(Tiling::hex(7, 7)), open(Tiling::triangle(9, 6))] {
        for start in 0..room.cell_count() {
            room.set_start(start).unwrap();
            for solver in [Solver::RightHand, Solver::LeftHand] {
                assert_eq!(solver.solve(&room).unwrap().outcome(), Outcome::Reached, "{room:?}");
            }
        }
    }
}
