//! All engines give the same cells as one another and as the naive twin.

use std::collections::HashSet;
use std::ops::ControlFlow;

use automata_core::{
    Edges, Engine, Error, Grid, Options, Pattern, Progress, RuleSpec, Universe, Viewport, rule,
};
use proptest::prelude::*;

use crate::naive::{Cells, Plane, after, cells_of, pattern_of, rule_and_cells, soup_under, start};

#[derive(Clone, Debug)]
enum Action {
    Advance(u128),
    Set(i64, i64, u8),
}

fn actions(longest: u128) -> impl Strategy<Value = Vec<Action>> {
    let action = prop_oneof![
        (0..5_u128).prop_map(Action::Advance),
        (0..longest).prop_map(Action::Advance),
        (-30..30_i64, -30..30_i64, 0..2_u8).prop_map(|(x, y, state)| Action::Set(x, y, state)),
    ];
    prop::collection::vec(action, 1..7)
}

fn apply(universe: &mut Universe, action: &Action) {
    match *action {
        Action::Advance(generations) => universe.advance(generations).unwrap(),
        Action::Set(x, y, state) => {
            let is_inside = universe.rule().topology().bounds().contains(x, y);
            assert_eq!(universe.set(x, y, state).is_ok(), is_inside);
        }
    }
}

fn assert_holds(universe: &Universe, cells: &Cells) {
    let expected = pattern_of(universe.rule(), cells);
    assert_eq!(&cells_of(&universe.to_pattern().unwrap()), cells, "{universe:?}");
    assert_eq!(
        (universe.population(), universe.bounds()),
        (cells.len() as u128, expected.bounds())
    );
    for zoom in [0, 2, 5, 6] {
        let viewport = Viewport::new(-41, -23, 70 >> (zoom / 2), 50 >> (zoom / 2)).with_zoom(zoom);
        assert_eq!(
            universe.sample(viewport),
            expected.sample(viewport),
            "{universe:?} at zoom {zoom}"
        );
        let mut least = Grid::filled(viewport.width(), viewport.height(), 0);
        for (&(x, y), &state) in cells {
            let [x, y] = [x - viewport.left(), y - viewport.top()].map(|at| (at >> zoom) as usize);
            if let Some(dot) = least.get_mut(x, y).filter(|dot| **dot == 0 || state < **dot) {
                *dot = state;
            }
        }
        assert_eq!(universe.sample_states(viewport), least, "{universe:?} at zoom {zoom}");
    }
}

fn topologies() -> impl Strategy<Value = String> {
    let side = || prop_oneof![1..6_u32, 20..70_u32, 250..270_u32];
    (side(), side(), -9..9_i32, 0..9_usize).prop_map(|(w, h, shift, kind)| {
        [
            format!("P{w},{h}"),
            format!("T{w},{h}"),
            format!("T{w}{shift:+},{h}"),
            format!("T{w},{h}{shift:+}"),
            format!("K{w}*{shift:+},{h}"),
            format!("K{w},{h}*{shift:+}"),
            format!("K{w},{h}*"),
            format!("C{w},{h}"),
            format!("S{w}"),
        ][kind]
            .clone()
    })
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(64))]

    #[test]
    fn on_the_plane_engines_match_the_naive_twin((rule, cells) in rule_and_cells(), actions in actions(22)) {
        let engines = [Engine::Auto, Engine::Tiled, Engine::HashLife];
        let mut universes: Vec<_> = engines.iter().map(|&engine| start(&pattern_of(&rule, &cells), engine)).collect();
        let mut naive = Plane::new(&rule, cells);
        for action in &actions {
            match *action {
                Action::Advance(generations) => (0..generations).for_each(|_| naive.step()),
                Action::Set(x, y, 0) => drop(naive.cells.remove(&(x, y))),
                Action::Set(x, y, state) => drop(naive.cells.insert((x, y), state)),
            }
            for universe in &mut universes {
                apply(universe, action);
                assert_holds(universe, &naive.cells);
            }
        }
    }

    #[test]
    fn on_bounded_grids_engines_agree((rule, cells) in rule_and_cells(), topology in topologies(), actions in actions(150)) {
        let near_centre = cells.into_iter().map(|((x, y), state)| ((x % 12, y % 12), state)).collect();
        let pattern = pattern_of(&rule.with_topology(topology.parse().unwrap()), &near_centre);
        let [mut dense, mut others @ ..] = [Engine::Dense, Engine::Tiled, Engine::Auto].map(|engine| start(&pattern, engine));
        for action in &actions {
            apply(&mut dense, action);
            let expected = dense.to_pattern().unwrap();
            for universe in &mut others {
                apply(universe, action);
                prop_assert_eq!(&universe.to_pattern().unwrap(), &expected);
                prop_assert_eq!((universe.population(), universe.bounds()), (dense.population(), dense.bounds()));
            }
        }
    }

    #[test]
    fn the_dense_engine_matches_a_plain_grid(
        (rule, cells) in rule_and_cells().prop_filter("a grid takes B0 literally", |(rule, _)| {
            automata_core::Rule::next(rule, Grid::filled(1, 1, 0).neighbourhood(0, 0)) == 0
        }),
        (width, height) in (1..80_usize, 1..30_usize),
        torus: bool,
    ) {
        let topology = format!("{}{width},{height}", if torus { 'T' } else { 'P' }).parse().unwrap();
        let mut universe = start(&pattern_of(&rule.clone().with_topology(topology), &cells), Engine::Dense);
        let whole = Viewport::new(topology.bounds().left(), topology.bounds().top(), width, height);
        let mut grid = universe.sample(whole).with_edges(if torus { Edges::Torus } else { Edges::Dead });
        let mut packed = grid.clone();
        grid.advance(&rule::from_fn(|around| automata_core::Rule::next(&rule, around)), 9);
        packed.advance(&rule, 9);
        universe.advance(9).unwrap();
        prop_assert_eq!(universe.sample(whole).with_edges(grid.edges()), grid.clone());
        prop_assert_eq!(packed, grid);
    }

    /// Long enough for tiles to sleep, wake, and be freed.
    #[test]
    fn soups_agree_as_they_settle(seed: u64, actions in actions(1500)) {
        let soup = Pattern::random(40, 40, 0.4, seed).unwrap();
        let [mut first, mut others @ ..] = [Engine::HashLife, Engine::Tiled, Engine::Auto].map(|engine| start(&soup, engine));
        for action in &actions {
            apply(&mut first, action);
            for universe in &mut others {
                apply(universe, action);
                prop_assert_eq!(universe.to_pattern().unwrap(), first.to_pattern().unwrap());
            }
        }
    }
}

#[test]
fn an_infinite_side_acts_as_a_very_long_one() {
    for (infinite, long) in
        [("T0,20", "T900,20"), ("T21,0", "T21,900"), ("P0,9", "P900,9"), ("P30,0", "P30,900")]
    {
        let [short, long] = [infinite, long].map(|topology| {
            let rule: RuleSpec = format!("B36/S23:{topology}").parse().unwrap();
            cells_of(&after(&Pattern::random(20, 9, 0.4, 3).unwrap().with_rule(rule).unwrap(), 300))
        });
        assert!(!short.is_empty() && short == long, "{infinite}");
    }
}

#[test]
fn the_gun_reaches_generation_two_to_the_sixty() {
    let gun = Pattern::named("gosper-glider-gun").unwrap();
    // 2^60 is 16 past a multiple of the period, and each period adds a glider.
    let expected = after(&gun, 16).population() + 5 * ((1 << 60) / 30);
    for engine in [Engine::HashLife, Engine::Auto] {
        let mut universe = start(&gun, engine);
        universe.advance(1 << 60).unwrap();
        assert_eq!((universe.population(), universe.engine()), (expected, Engine::HashLife));
    }
}

#[test]
fn sleeping_tiles_cost_nothing_and_empty_ones_are_freed() {
    let mut blinker = start(&Pattern::named("blinker").unwrap(), Engine::Tiled);
    blinker.advance((1 << 100) + 1).unwrap();
    assert_eq!(blinker.bounds().map(|bounds| (bounds.width(), bounds.height())), Some((1, 3)));

    let mut glider = start(&Pattern::named("glider").unwrap(), Engine::Tiled);
    glider.advance(400_000).unwrap();
    assert_eq!(glider.bounds().unwrap().left(), 100_000);
    assert!(glider.memory_used() < 100_000, "{} bytes", glider.memory_used());
}

#[test]
fn the_dense_engine_skips_whole_cycles() {
    // A glider is back after 4 * 12 * 7 generations.
    let rule: RuleSpec = "Life:T12,7".parse().unwrap();
    let glider = Pattern::named("glider").unwrap().with_rule(rule).unwrap();
    let mut universe = start(&glider, Engine::Dense);
    universe.advance((1 << 90) + 5).unwrap();
    assert_eq!(universe.to_pattern().unwrap(), after(&glider, ((1 << 90) + 5) % 336));
}

#[test]
fn every_size_of_bounded_grid_skips_whole_cycles() {
    let far = (1 << 40) + 1;
    for (name, grid, period) in [
        ("pulsar", "T100,100", 3),
        ("pulsar", "K3000*,2000", 3),
        ("pulsar", "T2000000000,0", 3),
        ("glider", "T100,99", 39_600),
    ] {
        let rule: RuleSpec = format!("Life:{grid}").parse().unwrap();
        let pattern = Pattern::named(name).unwrap().with_rule(rule).unwrap();
        for engine in [Engine::Auto, Engine::Tiled] {
            let mut universe = start(&pattern, engine);
            universe.advance(far).unwrap();
            assert_eq!(universe.to_pattern().unwrap(), after(&pattern, far % period), "{grid}");
        }
    }
}

fn engines_used(pattern: &Pattern, calls: usize, generations: u128) -> (HashSet<Engine>, Engine) {
    let mut universe = Universe::new(pattern).unwrap();
    let mut used = HashSet::from([universe.engine()]);
    for _ in 0..calls {
        universe.advance(generations).unwrap();
        used.insert(universe.engine());
    }
    (used, universe.engine())
}

#[test]
fn auto_changes_engine_to_suit_the_pattern() {
    let on = |rule: &str, pattern: Pattern| {
        pattern.with_rule(rule.parse::<RuleSpec>().unwrap()).unwrap()
    };
    let explosion = || on("B2/S", Pattern::random(16, 16, 0.4, 1).unwrap());
    assert_eq!(engines_used(&explosion(), 1, 1000).1, Engine::Tiled);

    let both = HashSet::from([Engine::Tiled, Engine::Dense]);
    assert_eq!(
        engines_used(&on("B2/S:P2048,2048", explosion()), 8, 200),
        (both.clone(), Engine::Dense)
    );
    let doomed = on("B3/S:P1024,1024", Pattern::random(1024, 1024, 0.3, 1).unwrap());
    assert_eq!(engines_used(&doomed, 2, 5000), (both, Engine::Tiled));
}

#[test]
fn hashlife_collects_garbage_to_stay_under_its_cap() {
    let soup = Pattern::random(480, 480, 0.4, 5).unwrap();
    let options = Options::new().with_engine(Engine::HashLife);
    let mut roomy = Universe::with_options(&soup, options).unwrap();
    let mut tight = Universe::with_options(&soup, options.with_memory_limit(1 << 20)).unwrap();
    roomy.advance(5000).unwrap();
    tight.advance(5000).unwrap();
    assert_eq!(tight.to_pattern().unwrap(), roomy.to_pattern().unwrap());
    assert!(roomy.memory_used() > 4 << 20 && tight.memory_used() < 5 << 18);
}

fn assert_whole(universe: &Universe, first: &Pattern) {
    assert!(universe.generation() > 0);
    assert_eq!(universe.to_pattern().unwrap(), after(first, universe.generation()), "{universe:?}");
}

#[test]
fn the_memory_cap_leaves_the_universe_whole() {
    let explosion = Pattern::random(16, 16, 0.4, 1)
        .unwrap()
        .with_rule("Seeds".parse::<RuleSpec>().unwrap())
        .unwrap();
    for engine in [Engine::Tiled, Engine::HashLife, Engine::Auto] {
        let options = Options::new().with_engine(engine).with_memory_limit(300_000);
        let mut universe = Universe::with_options(&explosion, options).unwrap();
        assert!(matches!(universe.advance(100_000), Err(Error::MemoryCap)), "{engine}");
        assert_whole(&universe, &explosion);
    }
}

#[test]
fn a_wide_step_that_is_stopped_halfway_can_be_edited_and_go_on() {
    let rule: RuleSpec = "R12,C0,M1,S120..260,B130..200,NC".parse().unwrap();
    let soup = Pattern::random(2600, 2600, 0.4, 3).unwrap().with_rule(rule).unwrap();
    let [mut stopped, mut unstopped] = [(); 2].map(|()| Universe::new(&soup).unwrap());
    for _ in 0..2 {
        let result = stopped.advance_with(1, |_| ControlFlow::Break(()));
        assert!(matches!(result, Err(Error::Cancelled)));
        assert_eq!(stopped.to_pattern().unwrap(), unstopped.to_pattern().unwrap());
        for universe in [&mut stopped, &mut unstopped] {
            universe.place(&Pattern::random(700, 700, 0.2, 4).unwrap(), -200, -200).unwrap();
            universe.advance(3).unwrap();
        }
    }
    assert_eq!(stopped.to_pattern().unwrap(), unstopped.to_pattern().unwrap());
}

#[test]
fn cancelling_leaves_the_universe_whole_and_able_to_go_on() {
    let soup = Pattern::random(300, 300, 0.4, 2).unwrap();
    let torus = soup.clone().with_rule("B34/S34:T300,300".parse::<RuleSpec>().unwrap()).unwrap();
    for (pattern, engine) in
        [(&soup, Engine::Tiled), (&soup, Engine::HashLife), (&torus, Engine::Dense)]
    {
        let mut universe = start(pattern, engine);
        let mut shares = Vec::new();
        let result = universe.advance_with(1 << 40, |progress| {
            shares.push(progress.share());
            if shares.len() < 12 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        assert!(matches!(result, Err(Error::Cancelled)) && shares.is_sorted());
        assert_whole(&universe, pattern);
        universe.advance(7).unwrap();
        assert_whole(&universe, pattern);
    }
}

#[test]
fn overflow_is_an_error_and_not_a_wrapped_number() {
    let glider = Pattern::named("glider").unwrap();
    let near_the_end = glider.translated(i64::MAX - 1000, 0).unwrap();
    for (pattern, engine) in
        [(&glider, Engine::Auto), (&near_the_end, Engine::Tiled), (&near_the_end, Engine::HashLife)]
    {
        let mut universe = start(pattern, engine);
        assert!(matches!(universe.advance(1 << 70), Err(Error::Overflow)), "{engine}");
        let travelled = universe.bounds().unwrap().left() - pattern.bounds().unwrap().left();
        assert_eq!((universe.population(), travelled as u128), (5, universe.generation() / 4));
    }
    let mut block = start(&Pattern::named("block").unwrap(), Engine::HashLife);
    block.advance(u128::MAX).unwrap();
    assert!(matches!(block.advance(1), Err(Error::Overflow)));
}

#[test]
fn an_engine_that_cannot_run_a_rule_says_so() {
    for (rule, engine, word) in [
        ("B3/S23", Engine::Dense, "bounded"),
        ("B3/S23:T0,9", Engine::Dense, "bounded"),
        ("B3/S23:T9,9", Engine::HashLife, "unbounded"),
        ("B03/S23/C3", Engine::Auto, "B0"),
    ] {
        let pattern = Pattern::default().with_rule(rule.parse::<RuleSpec>().unwrap()).unwrap();
        let error =
            Universe::with_options(&pattern, Options::new().with_engine(engine)).unwrap_err();
        assert!(error.to_string().contains(word), "{error}");
    }
}

#[test]
fn placing_adds_cells_and_counts_those_that_fall_outside() {
    let glider = Pattern::named("glider").unwrap().translated(77, -5).unwrap();
    for (rule, engine, population) in [
        ("Life", Engine::HashLife, 10),
        ("Life", Engine::Tiled, 10),
        ("Life:P20,20", Engine::Dense, 6),
    ] {
        let mut universe = start(
            &Pattern::default().with_rule(rule.parse::<RuleSpec>().unwrap()).unwrap(),
            engine,
        );
        universe.place(&glider, -3, -3).unwrap();
        universe.place(&glider, 0, 9).unwrap();
        assert_eq!(
            (universe.population(), universe.dropped_cells()),
            (population, 10 - population)
        );
        assert_eq!((universe.get(-2, -3), universe.get(-3, -3), universe.get(1, 9)), (1, 0, 1));
    }
}

#[test]
fn auto_keeps_a_soup_on_tiles_until_it_has_burnt_out() {
    let mut universe = start(&soup_under("B3/S23", 2048), Engine::Auto);
    let mut most_memory = 0;
    while universe.generation() < 4096 {
        let stop = universe.generation() + 16;
        let watch = |at: Progress| {
            if at.generation() < stop { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        assert!(matches!(universe.advance_with(1 << 30, watch), Err(Error::Cancelled)));
        most_memory = most_memory.max(universe.memory_used());
    }
    // HashLife would have filled about 100 MB by now.
    assert!(most_memory < 16 << 20, "{most_memory}");
    universe.advance(1 << 20).unwrap();
    assert_eq!(universe.engine(), Engine::HashLife);
}

#[test]
fn a_soup_fills_its_torus_whatever_the_size() {
    for (width, height) in [(64, 64), (256, 128), (512, 64), (192, 320), (250, 131)] {
        let rule: RuleSpec = format!("B3/S23:T{width},{height}").parse().unwrap();
        let soup = Pattern::random(width, height, 0.5, 3).unwrap().with_rule(rule).unwrap();
        let universe = start(&soup, Engine::Dense);
        let grid = soup.rule().topology().bounds();
        let seen = universe.sample(Viewport::new(grid.left(), grid.top(), width, height));
        assert_eq!(seen.map(|&state| state == 1), Grid::random(width, height, 0.5, 3));
        assert_eq!((universe.bounds(), soup.bounds()), (Some(grid), Some(grid)));
    }
}
