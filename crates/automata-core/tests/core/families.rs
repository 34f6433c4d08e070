//! Tables, modes and Larger than Life: against Golly's results, and against their naive twins.

use std::path::{Path, PathBuf};

use automata_core::{
    Edges, Engine, Grid, Neighbourhood, Neighbours, Options, Pattern, Rule, RuleBook, RuleSpec,
    Universe, Viewport, rule,
};
use proptest::prelude::*;

use crate::naive::{after, start};

pub(crate) fn rules_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/files/rules")
}

/// `Moore-rotate4` is the sample table for that neighbourhood, under that symmetry.
fn rule(text: &str) -> RuleSpec {
    let name = text.split(':').next().unwrap();
    let table = name.split_once('-').and_then(|(neighbourhood, symmetry)| {
        let file =
            std::fs::read_to_string(rules_folder().join(format!("{neighbourhood}.rule"))).ok()?;
        let file = file.replace(&format!("@RULE {neighbourhood}"), &format!("@RULE {name}"));
        Some(RuleSpec::from_rule_file(&file.replace(":none", &format!(":{symmetry}"))).unwrap())
    });
    table.into_iter().fold(RuleBook::built_in(), RuleBook::with_rule).rule(text).unwrap()
}

/// 18x16 cells around the origin.
fn soup(rule: &RuleSpec, seed: u64) -> Pattern {
    let (states, mut random) = (u64::from(rule.states()), seed);
    let cells = (-8..8).flat_map(|y| (-9..9).map(move |x| (x, y))).map(|(x, y)| {
        random = random.wrapping_mul(1_103_515_245).wrapping_add(12_345) % (1 << 31);
        let state = match (states, (random >> 16) % 4) {
            (2, choice) => choice % 2,
            (_, choice @ (0 | 1)) => choice,
            _ => (random >> 18) % states,
        };
        (x, y, state as u8)
    });
    Pattern::from_states(rule.clone(), cells).unwrap()
}

fn golly_results() -> impl Iterator<Item = Vec<&'static str>> {
    include_str!("../files/rules/golly.tsv").lines().skip(1).map(|line| line.split('\t').collect())
}

#[test]
fn every_family_agrees_with_golly_on_each_engine_that_runs_it() {
    let mut runs = 0;
    for case in golly_results() {
        let pattern = soup(&rule(case[0]), 1);
        assert_eq!(&rule(&pattern.rule().to_string()), pattern.rule());
        for &engine in Engine::ALL {
            let Ok(mut universe) =
                Universe::with_options(&pattern, Options::new().with_engine(engine))
            else {
                assert!(matches!(engine, Engine::Dense | Engine::HashLife), "{}", case[0]);
                continue;
            };
            universe.advance(case[1].parse().unwrap()).unwrap();
            let (end, bounds) = (universe.to_pattern().unwrap(), universe.bounds());
            let term = |(x, y, state): (i64, i64, u8)| {
                let (x, y) = (x - bounds.unwrap().left(), y - bounds.unwrap().top());
                u128::from(state) * ((x * 7919 + y * 104_729 + 1) as u128).pow(2)
            };
            let found = [universe.population(), end.cells().map(term).sum::<u128>() % 1_000_003];
            assert_eq!(
                found.map(|number| number.to_string()),
                case[2..],
                "{} on {engine}",
                case[0]
            );
            runs += 1;
        }
    }
    assert!(runs > 220, "{runs}");
}

/// Those of the sample rules that a small grid can follow.
fn small_rules() -> impl Strategy<Value = RuleSpec> {
    let rules = golly_results().map(|case| rule(case[0]));
    prop::sample::select(rules.filter(|rule| rule.radius() < 7).collect::<Vec<_>>())
}

/// Steps by `Rule::next` alone.
struct CellByCell<'a>(&'a RuleSpec);

impl Rule for CellByCell<'_> {
    type Cell = u8;

    fn next(&self, around: Neighbourhood<'_, u8>) -> u8 {
        self.0.next(around)
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(96))]

    #[test]
    fn a_grid_matches_the_naive_twin(
        rule in small_rules(),
        (width, height) in (0..80_usize, 0..12_usize),
        edges in prop::sample::select(&[Edges::Dead, Edges::Torus, Edges::Reflect, Edges::Clamp][..]),
        seed in 0..1000_usize,
    ) {
        // One state more than the rule has.
        let state = |x: usize, y: usize| ((x * x * 7 + y * 131 + x * y + seed) % 257 % usize::from(rule.states() + 1)) as u8;
        let mut fast = Grid::from_fn(width, height, state).with_edges(edges);
        let mut naive = fast.clone();
        fast.advance(&rule, 3);
        naive.advance(&CellByCell(&rule), 3);
        prop_assert_eq!(fast, naive);
    }

    /// Across tiles and seams, and with edits between the steps.
    #[test]
    fn universes_match_a_grid(
        rule in small_rules().prop_filter("a grid takes B0 literally", |rule| {
            rule.next(Grid::filled(1, 1, 0).neighbourhood(0, 0)) == 0
        }),
        kind in prop::sample::select(&["", "T140,72", "P140,72"][..]),
        steps in prop::collection::vec((0..3_u8, -70..70_i64, -36..36_i64, 0..3_u8), 1..5),
        seed in 0..1000_u64,
    ) {
        let rule = rule.with_topology(kind.parse().unwrap());
        let whole = if kind.is_empty() { Viewport::new(-130, -100, 260, 200) } else { Viewport::new(-70, -36, 140, 72) };
        let pattern = soup(&rule, seed).translated(58, 28).unwrap();
        let has_hashlife = kind.is_empty() && rule.radius() == 1;
        let engines = [Engine::Tiled].into_iter().chain(has_hashlife.then_some(Engine::HashLife));
        let mut universes: Vec<_> = engines.map(|engine| start(&pattern, engine)).collect();
        let mut grid = pattern.sample(whole).with_edges(if kind.starts_with('T') { Edges::Torus } else { Edges::Dead });
        for (generations, x, y, state) in steps {
            let state = state.min(rule.states() as u8 - 1);
            grid.advance(&rule, generations.into());
            grid[((x - whole.left()) as usize, (y - whole.top()) as usize)] = state;
            for universe in &mut universes {
                universe.advance(generations.into()).unwrap();
                universe.set(x, y, state).unwrap();
                prop_assert!(universe.sample(whole).as_slice() == grid.as_slice(), "{universe:?}");
                prop_assert_eq!(universe.population(), grid.iter().filter(|&&state| state != 0).count() as u128);
            }
        }
    }
}

#[test]
fn the_ant_builds_its_highway_on_every_engine() {
    let ant = Pattern::named("langtons-ant").unwrap();
    // From about generation 10,000, every 104 steps leave twelve more black cells.
    let population = after(&ant, 20_000).population();
    for (engine, periods) in
        [(Engine::Tiled, 3000), (Engine::HashLife, 1 << 40), (Engine::Auto, 1 << 40)]
    {
        let mut universe = start(&ant, engine);
        universe.advance(20_000 + 104 * periods).unwrap();
        assert_eq!(universe.population(), population + 12 * periods, "{engine}");
    }
}

#[test]
fn a_generations_ship_goes_far_at_once() {
    let ship: Pattern = "x = 2, y = 2, rule = /2/3\nAB$AB!".parse().unwrap();
    assert_eq!(after(&ship, 1 << 40), ship.translated(-1 << 40, 0).unwrap());
}

#[test]
fn a_wide_ship_frees_its_tiles_and_a_wide_oscillator_skips_its_cycles() {
    let mut bug = start(&Pattern::named("boscos-bug").unwrap(), Engine::Auto);
    bug.advance(60_000).unwrap();
    assert!(bug.bounds().unwrap().top().abs() + bug.bounds().unwrap().left().abs() > 10_000);
    assert!(bug.memory_used() < 2_000_000, "{} bytes", bug.memory_used());

    let pulsar = Pattern::named("pulsar").unwrap().with_rule(rule("R1,C0,S2-3,B3:T40,40")).unwrap();
    assert_eq!(after(&pulsar, 3 << 50), pulsar);
}

#[test]
fn a_rule_of_your_own_becomes_a_table() {
    let wireworld = rule::stencil(|cells: [[u8; 3]; 3]| {
        let heads = cells.as_flattened().iter().filter(|&&state| state == 1).count();
        [0, 2, 3, if matches!(heads, 1 | 2) { 1 } else { 3 }][usize::from(cells[1][1])]
    });
    let own = RuleSpec::from_rule("Wires", &[0, 1, 2, 3], Neighbours::Moore, &wireworld).unwrap();
    let [own_end, built_in_end] = [own, rule("WireWorld")].map(|rule| after(&soup(&rule, 5), 30));
    assert!(own_end.cells().eq(built_in_end.cells()));
    assert_eq!(own_end.to_string().parse::<Pattern>().unwrap(), own_end);

    for (name, states, cause) in [
        ("Wires", &[0, 1, 2][..], "not in the list"),
        ("Wires", &[0, 1, 2, 3, 4, 5, 6], "six states"),
        ("Wires", &[0], "two states"),
        ("B3", &[0, 1, 2, 3], "another rule"),
        ("My wires", &[0, 1, 2, 3], "no spaces"),
    ] {
        let error = RuleSpec::from_rule(name, states, Neighbours::Moore, &wireworld).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}
