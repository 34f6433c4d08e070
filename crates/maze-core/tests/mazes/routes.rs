//! Cheapest routes, against a search that only relaxes moves until nothing changes.

use std::collections::HashMap;

use crate::common::{any_maze, seeded, tilings, with_any_ends};
use maze_core::{Dice, Error, Generator, Kruskal, Maze, Position, Router};
use proptest::prelude::*;

type Heading = (isize, isize);

#[derive(Clone, Copy, Debug)]
struct Costs {
    diagonals: bool,
    turn: f64,
    /// What the cells cost, in a pattern.
    terrain: &'static [f64],
}

impl Costs {
    fn terrain(&self, at: Position) -> f64 {
        self.terrain[(7 * at.x + at.y * at.y + at.x * at.y) % self.terrain.len()]
    }

    fn router(&self, maze: &Maze) -> Router {
        let router = Router::new(maze).unwrap().with_terrain(|at| self.terrain(at)).unwrap();
        if self.diagonals { router.with_diagonals() } else { router }
            .with_turn_cost(self.turn)
            .unwrap()
    }

    /// The cost of a move and its heading, if it is allowed.
    fn of_move(
        &self,
        maze: &Maze,
        from: Position,
        to: Position,
        before: Option<Heading>,
    ) -> Option<(f64, Heading)> {
        let joins = |a: Position, b| {
            maze.exits(a).any(|way| a.step(way) == Some(b))
                && (self.terrain(a) + self.terrain(b)).is_finite()
        };
        let corners = [Position::new(from.x, to.y), Position::new(to.x, from.y)];
        let is_diagonal =
            self.diagonals && corners.iter().all(|&by| joins(from, by) && joins(by, to));
        let (dx, dy) = (to.x as isize - from.x as isize, to.y as isize - from.y as isize);
        let angle = before
            .map_or(0.0, |(x, y)| ((x * dy - y * dx) as f64).atan2((x * dx + y * dy) as f64).abs());
        let cost = (dx as f64).hypot(dy as f64) * self.terrain(to)
            + self.turn * angle / std::f64::consts::FRAC_PI_2;
        (joins(from, to) || is_diagonal).then_some((cost, (dx, dy)))
    }

    fn of_route(&self, maze: &Maze, cells: &[Position]) -> f64 {
        let add = |(total, before), pair: &[Position]| {
            let (cost, heading) =
                self.of_move(maze, pair[0], pair[1], before).expect("a legal move");
            (total + cost, Some(heading))
        };
        cells.windows(2).fold((0.0, None), add).0
    }

    fn naive_cheapest(&self, maze: &Maze, goals: &[Position]) -> Option<f64> {
        let mut best = HashMap::new();
        let mut pending = std::collections::VecDeque::from([(maze.start(), None, 0.0)]);
        pending.retain(|_| self.terrain(maze.start()).is_finite());
        while let Some((at, heading, cost)) = pending.pop_front() {
            if best.get(&(at, heading)).is_none_or(|&known| cost < known - 1e-9) {
                best.insert((at, heading), cost);
                let around = (at.y.saturating_sub(1)..at.y + 2).flat_map(|y| {
                    (at.x.saturating_sub(1)..at.x + 2).map(move |x| Position::new(x, y))
                });
                for to in around {
                    let step = self.of_move(maze, at, to, heading);
                    pending.extend(step.map(|(more, heading)| {
                        (to, Some(heading).filter(|_| self.turn > 0.0), cost + more)
                    }));
                }
            }
        }
        best.into_iter()
            .filter(|((at, _), _)| goals.contains(at))
            .map(|(_, cost)| cost)
            .reduce(f64::min)
    }
}

fn costs() -> impl Strategy<Value = Costs> {
    const WALL: f64 = f64::INFINITY;
    const TERRAINS: [&[f64]; 4] = [
        &[1.0],
        &[2.5, 2.5, 2.5, 2.5, 2.5, 2.5, WALL],
        &[1.0, 0.25, 7.0],
        &[1.0, 3.0, 1.0, 1.0, WALL],
    ];
    let parts =
        (any::<bool>(), prop::sample::select(&[0.0, 0.0, 1.5]), prop::sample::select(&TERRAINS));
    parts.prop_map(|(diagonals, turn, terrain)| Costs { diagonals, turn, terrain })
}

fn is_close(a: Option<f64>, b: Option<f64>) -> bool {
    a.zip(b).map_or(a == b, |(a, b)| (a - b).abs() < 1e-6)
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn every_search_finds_the_cheapest_route(
        maze in prop_oneof![any_maze(), with_any_ends(crate::common::mask().prop_map(|mask| Maze::tile_map(&mask).unwrap()))],
        costs in costs(),
    ) {
        let (mut router, start, goals) = (costs.router(&maze), maze.start(), maze.goals());
        let cheapest = costs.naive_cheapest(&maze, goals);
        let found = [
            (router.a_star(start, goals.to_vec())?.route()?, cheapest),
            (router.dijkstra(start, goals.to_vec())?.route()?, cheapest),
            (router.route(start, goals[0])?, costs.naive_cheapest(&maze, &goals[..1])),
        ];
        for (route, expected) in found {
            prop_assert!(is_close(route.as_ref().map(|route| route.cost()), expected), "{route:?} {expected:?}");
            prop_assert!(is_close(route.map(|route| costs.of_route(&maze, route.cells())), expected));
        }
        let field = router.field(goals.to_vec())?;
        let path: Vec<_> = field.path(start).collect();
        prop_assert!(is_close(field.cost(start), cheapest));
        prop_assert!(is_close(path.last().map(|_| costs.of_route(&maze, &path)), cheapest));
        prop_assert_eq!(field.downhill(start), path.get(1).copied());
    }
}

#[test]
fn leaps_and_pruning_agree_with_a_search_of_every_move() {
    let mut dice = Dice::new(1);
    for rock in [1, 3, 8, 20, 30] {
        let map = Maze::from_fn(40, 30, |_, _| dice.below(100) >= rock).unwrap();
        let cells: Vec<_> = map.cells().collect();
        let mut router = Router::new(&map).unwrap().with_diagonals();
        // The least cost for turns is enough to stop a router from pruning.
        let thorough = router.clone().with_turn_cost(1e-12).unwrap();
        for _ in 0..4 {
            let goal = cells[dice.below(cells.len())];
            let (expected, field) =
                (thorough.field([goal]).unwrap(), router.field([goal]).unwrap());
            for &from in &cells {
                let route = router.route(from, goal).unwrap();
                assert!(is_close(route.map(|route| route.cost()), expected.cost(from)));
                assert!(is_close(field.cost(from), expected.cost(from)));
            }
        }
    }
}

#[test]
fn a_leap_can_be_longer_than_its_table_holds() {
    let mut router =
        Router::new(&Maze::from_fn(70_000, 1, |_, _| true).unwrap()).unwrap().with_diagonals();
    assert_eq!(router.route((0, 0), (69_999, 0)).unwrap().unwrap().cells().len(), 70_000);
}

#[test]
fn terrain_counts_on_every_tiling() {
    for tiling in tilings() {
        let mut maze = Kruskal::new().generate_on(&tiling, 1).unwrap();
        maze.braid(1.0, 1).unwrap();
        let terrain = |cell: usize| [1.0, 4.0, 1.5][cell % 3];
        let mut best = vec![f64::INFINITY; tiling.cell_count()];
        let mut pending = std::collections::VecDeque::from([(maze.start(), 0.0)]);
        while let Some((cell, cost)) = pending.pop_front() {
            if cost < best[cell] {
                best[cell] = cost;
                pending.extend(maze.exits(cell).map(|next| (next, cost + terrain(next))));
            }
        }
        let mut router = Router::on_tiling(&maze).with_terrain(terrain).unwrap();
        for (goal, &cost) in best.iter().enumerate().step_by(5) {
            assert_eq!(router.route(maze.start(), goal).unwrap().unwrap().cost(), cost);
        }
    }
}

#[test]
fn bad_costs_and_cells_are_errors() {
    let router = Router::new(&"S#G".parse().unwrap()).unwrap();
    for cost in [0.0, -1.0, f64::NAN, f64::MAX] {
        assert!(matches!(router.clone().with_terrain(|_| cost), Err(Error::BadCost(_))));
    }
    assert!(router.clone().with_turn_cost(f64::NAN).is_err());
    assert_eq!(router.clone().route((0, 0), (2, 0)), Ok(None));
    assert_eq!(router.clone().route((0, 0), (1, 0)), Err(Error::Solid(Position::new(1, 0))));
    assert!(matches!(router.clone().route((0, 1), (0, 0)), Err(Error::Outside { .. })));
    assert!(matches!(router.field(Vec::<Position>::new()), Err(Error::NoGoal)));
}
