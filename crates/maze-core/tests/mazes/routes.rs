//! Cheapest routes, against a search that only relaxes moves until nothing changes.

use std::collections::HashMap;

use crate::common::{any_maze, seeded, tilings, with_any_ends};
use maze_core::{Dice, Direction, Error, Generator, Kruskal, Maze, Position, Router};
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
        let costs = self.naive_costs(maze);
        goals.iter().filter_map(|goal| costs.get(goal).copied()).reduce(f64::min)
    }

    /// From the start to each cell that it can reach.
    fn naive_costs(&self, maze: &Maze) -> HashMap<Position, f64> {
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
        let mut costs = HashMap::new();
        for ((at, _), cost) in best {
            costs.entry(at).and_modify(|least: &mut f64| *least = least.min(cost)).or_insert(cost);
        }
        costs
    }
}

fn maze_or_tile_map() -> impl Strategy<Value = Maze> {
    let tile_map = crate::common::mask().prop_map(|mask| Maze::tile_map(&mask).unwrap());
    prop_oneof![any_maze(), with_any_ends(tile_map)]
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
        maze in maze_or_tile_map(),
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
        let mut router = Router::new(&maze).unwrap().with_terrain(terrain).unwrap();
        for (goal, &cost) in best.iter().enumerate().step_by(5) {
            assert_eq!(router.route(maze.start(), goal).unwrap().unwrap().cost(), cost);
        }
    }
}

#[test]
fn bad_costs_and_cells_are_errors() {
    let router = Router::new(&"S#G".parse::<Maze>().unwrap()).unwrap();
    for cost in [0.0, -1.0, f64::NAN, f64::MAX] {
        assert!(matches!(router.clone().with_terrain(|_| cost), Err(Error::BadCost(_))));
    }
    assert!(router.clone().with_turn_cost(f64::NAN).is_err());
    assert_eq!(router.clone().route((0, 0), (2, 0)), Ok(None));
    assert_eq!(router.clone().route((0, 0), (1, 0)), Ok(None));
    assert!(matches!(router.clone().route((0, 1), (0, 0)), Err(Error::Outside { .. })));
    assert!(matches!(router.field(Vec::<Position>::new()), Err(Error::NoGoal)));
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_range_has_the_cost_of_going_to_each_cell(maze in maze_or_tile_map(), costs in costs(), budget in 0.0..30.0) {
        let mut expected = costs.naive_costs(&maze);
        expected.retain(|_, cost| *cost <= budget);
        let range = costs.router(&maze).reach(maze.start(), budget)?;
        prop_assert_eq!(range.len(), expected.len());
        prop_assert!(range.is_sorted_by(|a, b| a.1 <= b.1));
        for (at, cost) in range {
            prop_assert!(is_close(expected.remove(&at), Some(cost)));
        }
    }

    #[test]
    fn a_blocked_route_ends_as_near_as_it_can(maze in maze_or_tile_map(), costs in costs(), x: usize, y: usize) {
        let to = Position::new(x % maze.width(), y % maze.height());
        let apart = |at: Position| at.x.abs_diff(to.x).pow(2) + at.y.abs_diff(to.y).pow(2);
        let ranks = costs.naive_costs(&maze).into_iter().map(|(at, cost)| (apart(at), cost));
        let best = ranks.min_by(|a, b| a.partial_cmp(b).unwrap());
        let route = costs.router(&maze).route_towards(maze.start(), to)?;
        prop_assert_eq!(route.as_ref().map(|it| apart(*it.cells().last().unwrap())), best.map(|it| it.0));
        prop_assert!(is_close(route.map(|it| costs.of_route(&maze, it.cells())), best.map(|it| it.1)));
    }

    #[test]
    fn a_field_adds_its_sources_costs_and_keeps_to_its_budget(
        maze in maze_or_tile_map(), costs in costs(), budget in prop_oneof![Just(f64::INFINITY), -5.0..20.0],
    ) {
        let mut router = costs.router(&maze);
        let sources: Vec<_> = maze.goals().iter().copied().zip([3.0, -4.5, 0.0]).collect();
        let field = router.field_within(sources.iter().copied(), budget)?;
        for at in maze.cells().step_by(3) {
            let totals = sources.iter().filter_map(|&(to, first)| Some(first + router.route(at, to).unwrap()?.cost()));
            prop_assert!(is_close(field.cost(at), totals.reduce(f64::min).filter(|&cost| cost <= budget)));
            prop_assert_eq!(field.path(at).last().is_some_and(|end| maze.is_goal(end)), field.cost(at).is_some());
        }
    }

    /// The widest maps have leaps that are longer than the table holds.
    #[test]
    fn an_updated_router_is_as_good_as_a_new_one(
        (width, height) in prop_oneof![(1..14_usize, 1..14_usize), (250..300_usize, 1..5_usize), (1..5_usize, 250..300_usize)],
        kinds in 2..7_usize, seed: u64,
    ) {
        let (mut maze, mut dice) = (Maze::from_fn(width, height, |_, _| true)?, Dice::new(seed));
        let (mut router, mut terrain) = (Router::new(&maze)?.with_diagonals(), HashMap::new());
        let any_cell = |dice: &mut Dice| Position::new(dice.below(width), dice.below(height));
        let mut changed = vec![any_cell(&mut dice)];
        for _ in 0..40 {
            let at = if dice.below(2) == 0 { any_cell(&mut dice) } else { changed[dice.below(changed.len())] };
            changed.push(at);
            match dice.below(kinds) {
                0 => _ = maze.fill(at)?,
                1 => _ = maze.dig(at),
                2 => _ = terrain.insert(at, [1.0, f64::INFINITY][dice.below(2)]),
                3 => _ = terrain.insert(at, [1.0, 1.0, 0.5, 3.0][dice.below(4)]),
                4 => _ = maze.carve(at, Direction::East),
                _ => _ = maze.build(at, Direction::East),
            }
            router.set_cost(at, terrain.get(&at).copied().unwrap_or(1.0))?;
            router.update(&maze, at)?;
            let fresh = Router::new(&maze)?.with_diagonals();
            let mut fresh = fresh.with_terrain(|at| terrain.get(&at).copied().unwrap_or(1.0))?;
            for _ in 0..4 {
                let (from, to) = (any_cell(&mut dice), any_cell(&mut dice));
                let expected = fresh.dijkstra(from, [to])?.route()?.map(|route| route.cost());
                prop_assert!(is_close(router.route(from, to)?.map(|route| route.cost()), expected));
            }
        }
    }
}

#[test]
fn a_router_follows_a_tiling() -> Result<(), Error> {
    let mut maze = maze_core::GraphMaze::new(&maze_core::Tiling::hex(3, 1)?)?;
    let mut router = Router::new(&maze)?;
    maze.carve(0, 1);
    router.update(&maze, 1)?;
    assert_eq!(router.route(0, 2)?, None);
    assert_eq!(router.route_towards(0, 2)?.unwrap().cells(), [0, 1]);
    let other = maze_core::GraphMaze::new(&maze_core::Tiling::hex(4, 1)?)?;
    assert_eq!(router.update(&other, 1), Err(Error::OtherTiling));
    Ok(())
}

#[test]
fn a_huge_cost_neither_traps_downhill_nor_hides_the_other_sources() {
    let hall = Maze::from_fn(6, 3, |_, _| true).unwrap();
    let router = Router::new(&hall).unwrap().with_turn_cost(0.5).unwrap();
    let mut router = router.with_terrain(|at| if at.x == 4 { 1e100 } else { 1.0 }).unwrap();
    let field = router.field([(5, 0)]).unwrap();
    for from in (0..18).map(|at| Position::new(at % 6, at / 6)) {
        let walk = std::iter::successors(Some(from), |&at| field.downhill(at));
        assert_eq!(walk.take(18).last(), Some(Position::new(5, 0)), "{from}");
    }
    assert!(router.field_within([((0, 0), -1e17), ((5, 0), 0.0)], 3.0).is_err());
}
