//! Programs, seeds and files that must keep working. Add to these; never edit them.

use std::fmt::{Debug, Display};
use std::fs::File;
use std::hash::Hash;
use std::str::FromStr;
use std::thread;

use automata_core::{
    Analysis, BitGrid, Bounds, Conway, Edges, Engine, Error, Format, Grid, Kind, KnownPattern,
    LifeRule, Neighbourhood, Options, Pattern, Progress, Rule, RuleSpec, Topology, Universe,
    Viewport,
};

#[test]
fn the_first_program() {
    let mut grid = Grid::random(32, 32, 0.25, 7);
    grid.step(&Conway);
    grid.advance(&Conway, 100);
    assert_eq!((grid.population(), grid.live_neighbours(3, 4)), (37, 1));
}

#[test]
fn a_rule_on_your_own_cells() {
    #[derive(Clone, Copy, PartialEq)]
    enum Plot {
        Tree,
        Fire,
        Ash,
    }

    struct Wildfire;
    impl Rule for Wildfire {
        type Cell = Plot;
        fn next(&self, around: Neighbourhood<'_, Plot>) -> Plot {
            match around.centre() {
                Plot::Tree if around.count(|plot| *plot == Plot::Fire) > 0 => Plot::Fire,
                Plot::Tree => Plot::Tree,
                _ => Plot::Ash,
            }
        }
    }

    let mut forest =
        Grid::from_fn(9, 9, |x, y| if (x, y) == (4, 4) { Plot::Fire } else { Plot::Tree });
    forest.advance(&Wildfire, 2);
    let count = |wanted| forest.iter().filter(|&&plot| plot == wanted).count();
    assert_eq!([Plot::Ash, Plot::Fire, Plot::Tree].map(count), [9, 16, 56]);
}

#[test]
fn a_soup_search_on_several_threads() -> Result<(), Error> {
    fn lifespan(seed: u64) -> Result<(Option<u128>, u64), Error> {
        let soup = Universe::new(&Pattern::random(8, 8, 0.5, seed)?)?;
        Ok((soup.analyse(Analysis::DEFAULT_GENERATIONS)?.population_settles_at(), seed))
    }

    let search = |first: u64| (first..200).step_by(4).map(lifespan).collect::<Result<Vec<_>, _>>();
    let found = thread::scope(|scope| {
        [0, 1, 2, 3]
            .map(|first| scope.spawn(move || search(first)))
            .map(|worker| worker.join().unwrap())
    });
    let found = found.into_iter().collect::<Result<Vec<_>, _>>()?;
    assert_eq!(found.concat().into_iter().max(), Some((Some(2646), 84)));
    Ok(())
}

#[test]
fn seeds_keep_their_soups() {
    assert_eq!(Grid::random(8, 3, 0.25, 7).to_string(), "........\n.O....OO\n.OO..O..\n");
    for (density, seed, expected) in [
        (0.5, 0, 0x891C_5F2C_3786_7326),
        (0.37, 1, 0x5110_A783_8178_54E6),
        (0.001, u64::MAX, 0x6056_E699_E138_87EC),
    ] {
        let soup = Grid::random(131, 67, density, seed);
        let digest = soup
            .iter()
            .fold(0_u64, |digest, &live| digest.wrapping_mul(0x100_0000_01B3) ^ u64::from(live));
        assert_eq!(digest, expected, "{density} {seed}");
    }
}

#[test]
fn files_saved_by_release_1_0_open_whole() -> Result<(), Error> {
    let open = |name: &str| {
        Pattern::read(File::open(format!("{}/tests/files/1.0/{name}", env!("CARGO_MANIFEST_DIR")))?)
    };
    let two_copies: Pattern =
        "x = 9, y = 9, rule = B36/S23\n2b3o$bo2bo$o3bo$o2bo$3o3b3o$5bo2bo$4bo3bo$4bo2bo$4b3o!"
            .parse()?;
    for (extension, corner, generation) in [
        ("rle", -2, 12),
        ("rle.gz", -2, 12),
        ("mc", -2, 12),
        ("lif", -2, 0),
        ("life", -2, 0),
        ("cells", 0, 0),
    ] {
        let pattern = open(&format!("replicator.{extension}"))?;
        assert_eq!(
            (&pattern, pattern.generation()),
            (&two_copies.translated(corner, corner)?, generation)
        );
        assert_eq!(
            (pattern.name(), pattern.author()),
            (Some("replicator"), Some("Nathan Thompson, 1994"))
        );
        assert_eq!(pattern.comments(), ["Copies itself in 12 generations of HighLife"]);
    }
    let states = open("generations.rle")?;
    assert_eq!(
        (states.rule().to_string().as_str(), states.population()),
        ("345/2/30:K12*+1,9", 86)
    );
    assert_eq!([-6, -5, -3].map(|x| states.get(x, -4)), [0, 23, 25]);
    assert_eq!(open("generations.mc")?, states);
    Ok(())
}

#[test]
fn menus_of_engines_and_formats() -> Result<(), Error> {
    for name in ["auto", "dense", "tiled", "hashlife"] {
        let engine: Engine = name.parse()?;
        assert!(Engine::ALL.contains(&engine) && engine.name() == name);
    }
    for (name, extension) in [
        ("rle", "rle"),
        ("plaintext", "cells"),
        ("life-1.05", "lif"),
        ("life-1.06", "life"),
        ("macrocell", "mc"),
    ] {
        let format: Format = name.parse()?;
        assert!(Format::ALL.contains(&format));
        assert_eq!((format.name(), format.extension()), (name, extension));
    }
    Ok(())
}

#[test]
fn a_grid_fits_a_topology() -> Result<(), Error> {
    let torus = Topology::torus(3, 2)?;
    let mut grid = Grid::filled(torus.width().unwrap(), torus.height().unwrap(), 0);
    grid.as_mut_slice()[4] = 7;
    assert_eq!(grid[(1, 1)], 7);
    assert_eq!(grid.into_vec(), [0, 0, 0, 0, 7, 0]);
    assert_eq!(torus.bounds(), Bounds::between((-1, -1), (1, 0)));
    assert_eq!(
        Topology::UNBOUNDED.bounds(),
        Bounds::between((i64::MIN, i64::MAX), (i64::MAX, i64::MIN))
    );
    Ok(())
}

/// This one is checked by the compiler.
const _: () = {
    const fn shared<T: Clone + Debug + Send + Sync + 'static>() {}
    const fn value<T: Clone + Debug + Eq + Hash + Send + Sync + 'static>() {}
    const fn with_default<T: Clone + Debug + Default + Eq + Hash + Send + Sync>() {}
    const fn text<T: Clone + Debug + Default + Eq + Hash + Send + Sync + Display + FromStr>() {}
    const fn error<T: std::error::Error + Send + Sync + 'static>() {}

    shared::<Universe>();
    value::<(Analysis, Bounds, Kind, KnownPattern, Progress, Viewport)>();
    with_default::<(BitGrid, Conway, Edges, Grid<u8>, Options)>();
    text::<Engine>();
    text::<Format>();
    text::<LifeRule>();
    text::<Pattern>();
    text::<RuleSpec>();
    text::<Topology>();
    error::<Error>();
};

#[test]
fn a_rule_that_a_file_of_1_1_carries_opens_whole() -> Result<(), Error> {
    for file in [
        include_str!("../files/1.1/carried-rule.rle"),
        include_str!("../files/1.1/carried-rule.mc"),
    ] {
        let mut universe = Universe::new(&file.parse()?)?;
        universe.advance(10)?;
        assert_eq!((universe.generation(), universe.population()), (13, 2));
        assert_eq!([universe.get(13, 0), universe.get(13, 1)], [1, 2]);
        let rule = universe.rule();
        assert_eq!((rule.colour(2), rule.state_name(2)), (Some([255, 128, 0]), Some("spark")));
    }
    Ok(())
}
