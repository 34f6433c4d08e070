//! Each engine on soups, a methuselah and a gun; and reading and writing files.

#![allow(missing_docs, reason = "criterion's macros make public functions")]

use std::time::Duration;

use automata_core::Engine::{Auto, Dense, HashLife, Tiled};
use automata_core::{Format, Options, Pattern, RuleSpec, Universe};
use criterion::{
    BenchmarkId, Criterion, SamplingMode, Throughput, criterion_group, criterion_main,
};

fn soup(side: usize, rule: &str) -> Pattern {
    let rule: RuleSpec = rule.parse().expect("a rule");
    Pattern::random(side, side, 0.5, 1).and_then(|soup| soup.with_rule(rule)).expect("a soup")
}

/// The throughput is in generations.
fn engines(criterion: &mut Criterion) {
    let named = |name| Pattern::named(name).expect("a built-in pattern");
    for (name, pattern, generations, engines) in [
        ("soup_16", soup(16, "Life"), 2000, &[Auto, Tiled, HashLife][..]),
        ("soup_512", soup(512, "Life"), 2000, &[Auto, Tiled, HashLife]),
        ("soup_512_torus", soup(512, "Life:T512,512"), 2000, &[Auto, Tiled, Dense]),
        ("soup_128_star_wars", soup(128, "StarWars"), 500, &[Auto, Tiled]),
        ("rabbits", named("rabbits"), 17_331, &[Auto, Tiled, HashLife]),
        ("gun", named("gosper-glider-gun"), 20_000, &[Auto, Tiled, HashLife]),
        ("gun_2^60", named("gosper-glider-gun"), 1 << 60, &[Auto, HashLife]),
    ] {
        let mut group = criterion.benchmark_group(name);
        group.sampling_mode(SamplingMode::Flat).throughput(Throughput::Elements(generations));
        for &engine in engines {
            group.bench_function(engine.to_string(), |bencher| {
                bencher.iter(|| {
                    let mut universe =
                        Universe::with_options(&pattern, Options::new().with_engine(engine))
                            .expect("a universe");
                    universe.advance(generations.into()).expect("room to run");
                    universe.population()
                });
            });
        }
    }
}

fn files(criterion: &mut Criterion) {
    let pattern = soup(1024, "Life");
    let mut group = criterion.benchmark_group("files");
    group.sampling_mode(SamplingMode::Flat);
    for format in [Format::Rle, Format::Macrocell] {
        let write = || {
            let mut bytes = Vec::new();
            pattern.write(format, &mut bytes).expect("a file");
            bytes
        };
        let bytes = write();
        group.throughput(Throughput::Bytes(bytes.len() as u64));
        group.bench_function(BenchmarkId::new("write", format), |bencher| bencher.iter(write));
        group.bench_function(BenchmarkId::new("read", format), |bencher| {
            bencher.iter(|| Pattern::read(&bytes[..]).expect("a pattern"));
        });
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_millis(800));
    targets = engines, files
}
criterion_main!(benches);
