//! The engines give the same cells on any number of threads.

use automata_core::{Engine, Options, Pattern, Universe};

use crate::naive::{soup_under, start};

fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}

#[test]
fn the_cells_are_the_same_on_any_number_of_threads() {
    for (rule, side, generations) in [
        ("B3/S23", 1200, 300),
        ("345/2/4", 1200, 100),
        ("B3/S23:K1200,1200", 1200, 300),
        ("B0124/S013", 500, 101),
        ("LifeHistory", 500, 100),
        ("LifeSuper:T500,500", 500, 50),
        ("LifeHistory:K500*,500", 500, 50),
        ("R5,C0,S33-57,B34-45", 700, 50),
        ("R5,C3,S33-57,B34-45:T700,700", 700, 50),
    ] {
        let soup = soup_under(rule, side);
        let run = |threads: usize, engine: Engine| {
            let mut universe =
                Universe::with_options(&soup, Options::new().with_engine(engine)).ok()?;
            on_threads(threads, || {
                universe.advance(generations).unwrap();
                universe.place(&Pattern::named("acorn").unwrap(), 100, 100).unwrap();
                universe.advance(23).unwrap();
            });
            Some(universe.to_pattern().unwrap())
        };
        let alone = run(1, Engine::Tiled).unwrap();
        for threads in [2, 3, 5] {
            assert!(run(threads, Engine::Tiled).unwrap() == alone, "{rule} on {threads}");
            let cells = run(threads, Engine::HashLife);
            assert_eq!(cells.is_some(), !rule.contains([':', ',']));
            assert!(cells.is_none_or(|cells| cells == alone), "{rule} in HashLife on {threads}");
        }
    }
}

#[test]
fn hashlife_on_threads_keeps_within_its_cap() {
    let (soup, cap) = (soup_under("B3/S23", 1024), 16 << 20);
    let options = Options::new().with_engine(Engine::HashLife).with_memory_limit(cap);
    let (mut universe, mut tiles) =
        (Universe::with_options(&soup, options).unwrap(), start(&soup, Engine::Tiled));
    on_threads(4, || universe.advance(4000)).unwrap();
    tiles.advance(4000).unwrap();
    assert!(universe.to_pattern().unwrap() == tiles.to_pattern().unwrap());
    assert!(universe.memory_used() as u64 <= cap + cap / 16, "{}", universe.memory_used());
}
