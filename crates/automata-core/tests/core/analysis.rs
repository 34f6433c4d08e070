//! The analysis, and each built-in pattern against its published behaviour.

use std::collections::BTreeSet;

use automata_core::{Analysis, Kind, Pattern, RuleSpec, Universe};
use proptest::prelude::*;

use crate::naive::{Cells, Plane, after, cells_of};

fn analyse(pattern: &Pattern, generations: u64) -> Analysis {
    Universe::new(pattern).unwrap().analyse(generations).unwrap()
}

#[test]
fn the_library_behaves_as_published() {
    let mut untested: BTreeSet<_> = Pattern::library().iter().map(|known| known.name()).collect();
    let mut take = |name: &str| {
        assert!(untested.remove(name), "{name}");
        Pattern::named(name).unwrap()
    };
    let still = ["block", "beehive", "loaf", "boat", "eater"]
        .map(|name| (name, Kind::StillLife, 1, (0, 0)));
    let oscillators = [
        ("blinker", 2),
        ("toad", 2),
        ("beacon", 2),
        ("clock", 2),
        ("pulsar", 3),
        ("figure-eight", 8),
        ("koks-galaxy", 8),
        ("tumbler", 14),
        ("pentadecathlon", 15),
        ("queen-bee-shuttle", 30),
        ("twin-bees-shuttle", 46),
        ("wireworld-diode", 6),
    ]
    .map(|(name, period)| (name, Kind::Oscillator, period, (0, 0)));
    let ships = [
        ("glider", 4, (1, 1)),
        ("lwss", 4, (-2, 0)),
        ("mwss", 4, (-2, 0)),
        ("hwss", 4, (-2, 0)),
        ("weekender", 7, (0, -2)),
        ("loafer", 7, (-1, 0)),
        ("copperhead", 10, (0, -1)),
        ("boscos-bug", 6, (5, 0)),
    ]
    .map(|(name, period, displacement)| (name, Kind::Spaceship, period, displacement));
    for (name, kind, period, displacement) in still.into_iter().chain(oscillators).chain(ships) {
        let found = analyse(&take(name), 100);
        assert_eq!(
            (found.kind(), found.period(), found.displacement(), found.settles_at()),
            (kind, Some(period), Some(displacement), Some(0)),
            "{name}"
        );
    }

    for (name, lifespan, population) in [
        ("r-pentomino", 1103, 116),
        ("b-heptomino", 148, 28),
        ("pi-heptomino", 173, 55),
        ("acorn", 5206, 633),
        ("rabbits", 17331, 1744),
    ] {
        let pattern = take(name);
        assert_eq!(
            analyse(&pattern, lifespan as u64 + 600).population_settles_at(),
            Some(lifespan),
            "{name}"
        );
        assert_eq!(after(&pattern, lifespan).population(), population, "{name}");
    }
    let diehard = analyse(&take("diehard"), 4096);
    assert_eq!(
        (diehard.kind(), diehard.settles_at(), diehard.period()),
        (Kind::Dies, Some(130), None)
    );

    for (name, period) in [("gosper-glider-gun", 30), ("simkin-glider-gun", 120)] {
        let gun = take(name);
        assert_eq!(
            after(&gun, 11 * period).population(),
            after(&gun, 10 * period).population() + 5,
            "{name}"
        );
    }
    let puffer = take("puffer-train");
    // Its debris has pulsars, so the population takes three periods to repeat its gain.
    let [early, middle, late] = [0, 1, 2].map(|periods| after(&puffer, 7000 + 420 * periods));
    assert_eq!(middle.bounds().unwrap().right() - early.bounds().unwrap().right(), 210);
    assert_eq!(late.population() - middle.population(), middle.population() - early.population());
    let replicator = take("replicator");
    let copies =
        [-2, 2].into_iter().flat_map(|by| cells_of(&replicator.translated(by, by).unwrap()));
    assert_eq!(cells_of(&after(&replicator, 12)), copies.collect());
    // The highway gains twelve cells in each period of 104.
    let [road, longer] = [11_000, 11_104].map({
        let ant = take("langtons-ant");
        move |generations| after(&ant, generations).population()
    });
    assert_eq!(longer, road + 12);
    assert_eq!(untested, BTreeSet::new());
}

#[test]
fn a_repeat_counts_only_within_the_generations_looked_at() {
    // The pi-heptomino settles at 173 into blinkers and still lifes.
    let pi = Pattern::named("pi-heptomino").unwrap();
    assert_eq!(
        (analyse(&pi, 175).kind(), analyse(&pi, 175).settles_at()),
        (Kind::Oscillator, Some(173))
    );
    assert_eq!((analyse(&pi, 174).kind(), analyse(&pi, 174).period()), (Kind::Unknown, None));
    assert_eq!(analyse(&Pattern::named("diehard").unwrap(), 129).kind(), Kind::Unknown);
    assert_eq!(analyse(&Pattern::default(), 0).kind(), Kind::Dies);
    assert_eq!(
        analyse(&Pattern::named("gosper-glider-gun").unwrap(), 1000).population_settles_at(),
        None
    );
}

#[test]
fn a_glider_travels_only_along_an_infinite_side() {
    let on = |rule: &str| {
        let glider = Pattern::named("glider").unwrap().with_rule(rule.parse::<RuleSpec>().unwrap());
        let found = analyse(&glider.unwrap(), 500);
        (found.kind(), found.period().unwrap(), found.displacement().unwrap())
    };
    assert_eq!(on("Life:T10,10"), (Kind::Oscillator, 40, (0, 0)));
    assert_eq!(on("Life:T0,10"), (Kind::Spaceship, 40, (10, 0)));
    assert_eq!(on("Life:P10,10"), (Kind::StillLife, 1, (0, 0)));
}

proptest! {
    #[test]
    fn analysis_matches_comparing_every_generation(seed: u64, limit in 0..40_usize) {
        let soup = Pattern::random(4, 4, 0.5, seed).unwrap();
        let mut naive = Plane::new(soup.rule(), cells_of(&soup));
        let mut seen: Vec<Cells> = Vec::new();
        let mut expected = (None, None);
        for now in 0..=limit {
            let (x0, y0) = naive.cells.keys().next().copied().unwrap_or_default();
            let shape: Cells = naive.cells.keys().map(|(x, y)| ((x - x0, y - y0), 1)).collect();
            let first = seen.iter().position(|earlier| *earlier == shape);
            if first.is_some() || shape.is_empty() {
                expected = (Some(first.unwrap_or(now) as u128), first.map(|first| (now - first) as u64));
                break;
            }
            seen.push(shape);
            naive.step();
        }
        let found = analyse(&soup, limit as u64);
        prop_assert_eq!((found.settles_at(), found.period()), expected);
    }
}

#[test]
fn a_cycle_has_its_heat_populations_and_speed() {
    for (name, heat, populations, speed) in [
        ("block", 0.0, 4..=4, None),
        ("beacon", 2.0, 6..=8, None),
        ("pentadecathlon", 22.4, 12..=40, None),
        ("glider", 4.0, 5..=5, Some("c/4 diagonal")),
        ("lwss", 11.0, 9..=12, Some("c/2 orthogonal")),
    ] {
        let found = analyse(&Pattern::named(name).unwrap(), 100);
        assert_eq!(
            (found.heat(), found.population_range()),
            (Some(heat), Some(populations)),
            "{name}"
        );
        assert_eq!(found.speed().as_deref(), speed);
    }
    // Two cells are born, two begin to die, and two die.
    let photon: Pattern = "x = 2, y = 2, rule = /2/3\nAB$AB!".parse().unwrap();
    assert_eq!(analyse(&photon, 10).heat(), Some(6.0));
    assert_eq!(analyse(&photon, 10).speed().unwrap(), "c orthogonal");
}

#[test]
fn guns_and_puffers_show_their_growth() {
    let growth = |pattern: &Pattern, generations| {
        analyse(pattern, generations).growth().map(|growth| (growth.period(), growth.cells()))
    };
    let [gun, simkin, puffer, acorn] =
        ["gosper-glider-gun", "simkin-glider-gun", "puffer-train", "acorn"]
            .map(|name| Pattern::named(name).unwrap());
    assert_eq!(growth(&gun, 300), Some((30, 5.0)));
    // A generation at a time, this would never end.
    assert_eq!(growth(&gun, 1 << 40), Some((30, 5.0)));
    assert_eq!(growth(&simkin, 4096), Some((120, 5.0)));
    // It gains 220 cells in 70 generations, and its pulsars have period 3.
    assert_eq!(growth(&puffer, 9000).unwrap().0, 210);
    assert_eq!(growth(&acorn, 6000), None);

    // Its stream reaches the eater only after it has long been seen to grow.
    let eater = Pattern::named("eater").unwrap();
    let catches = |dx: i64| {
        let pair = gun.union(&eater.translated(414 + dx, 400).unwrap()).unwrap();
        (analyse(&pair, 1500).growth().is_some() && analyse(&pair, 2500).period() == Some(30))
            .then_some(dx)
    };
    assert!((-2..3).find_map(catches).is_some());
}

#[test]
fn history_and_super_are_identified_by_their_live_cells() {
    let identity = |rule: &str, cells: &str| {
        let pattern: Pattern = format!("x = 0, y = 0, rule = {rule}\n{cells}!").parse().unwrap();
        let found = Universe::new(&pattern).unwrap().identify(500).unwrap();
        let objects = pattern.objects().map(|found| found.counts()[0].apgcode().to_owned());
        (found.analysis().kind(), found.apgcode().map(str::to_owned), objects.ok())
    };
    let glider = (Kind::Spaceship, Some("xq4_153".to_owned()), Some("xq4_153".to_owned()));
    for rule in ["LifeHistory", "LifeSuper", "B36/S23History"] {
        assert_eq!(identity(rule, "BCB$2BE$3A.D"), glider, "{rule}");
        // A grey cell beside the glider's way changes nothing, and one on it is fatal.
        assert_eq!(identity(rule, ".A20.F$2.A$3A"), glider, "{rule}");
        assert_eq!(identity(rule, ".A$2.A$3A18$14.12F"), (Kind::Dies, None, None), "{rule}");
    }
}
