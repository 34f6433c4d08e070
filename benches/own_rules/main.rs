//! Rules of your own, each against the loop that you would write without this crate.
//!
//! `cargo bench --bench own_rules` is the criterion benchmark, and
//! `cargo bench --bench own_rules -- ratios [KIND]` prints a table of how many times faster we are.
//! `--features realfft` adds the wide kernels.

mod contest;
mod loops;
mod resting;
mod simulations;
#[cfg(feature = "realfft")]
mod transforms;

use std::time::Duration;

use criterion::{Criterion, SamplingMode};

fn main() {
    let mut arguments = std::env::args().skip_while(|argument| argument != "ratios");
    if arguments.next().is_some() {
        let kind = arguments.find(|argument| !argument.starts_with('-')).unwrap_or_default();
        return contest::print_ratios(simulations::all().filter(|it| it.kind.contains(&kind)));
    }
    let mut criterion = Criterion::default().configure_from_args();
    for mut contest in simulations::all() {
        let mut group = criterion.benchmark_group(format!("{}/{}", contest.kind, contest.name));
        group.sampling_mode(SamplingMode::Flat).sample_size(10);
        group.warm_up_time(Duration::from_millis(200)).measurement_time(Duration::from_millis(800));
        group.bench_function("baseline", |bencher| bencher.iter(&mut contest.baseline));
        group.bench_function("gridlab", |bencher| bencher.iter(&mut contest.ours));
    }
    criterion.final_summary();
}
