//! Paired, alternating runs, and a row of the table for each contest.

use std::env;
use std::time::Instant;

const DEFAULT_ROUNDS: usize = 5;

pub(crate) fn seconds(work: impl FnOnce()) -> f64 {
    let started = Instant::now();
    work();
    started.elapsed().as_secs_f64()
}

pub(crate) struct Table {
    /// Only work whose name holds this is run.
    filter: String,
    rounds: usize,
    skipped: Vec<String>,
}

impl Table {
    pub(crate) fn begin(filter: String) -> Self {
        let rounds = env::var("ROUNDS").ok().and_then(|rounds| rounds.parse().ok());
        println!("| Work | Ours (s) | Peer | Peer (s) | Ratio |\n| --- | --: | --- | --: | --: |");
        Self { filter, rounds: rounds.unwrap_or(DEFAULT_ROUNDS).max(1), skipped: Vec::new() }
    }

    pub(crate) fn includes(&self, work: &str) -> bool {
        work.contains(&self.filter)
    }

    pub(crate) fn skip(&mut self, peer: &str, why: &str) {
        self.skipped.push(format!("Skipped {peer}: {why}."));
    }

    /// Each closure does the work once and returns its seconds. The result is how many times as
    /// fast as the fastest peer we are: the median over the rounds of that round's ratio.
    pub(crate) fn contest(
        &mut self,
        work: &str,
        ours: &mut dyn FnMut() -> f64,
        peers: &mut [(&str, &mut dyn FnMut() -> f64)],
    ) -> Option<f64> {
        if !self.includes(work) || peers.is_empty() {
            return None;
        }
        let round = |_| (ours(), peers.iter_mut().map(|(_, peer)| peer()).collect::<Vec<_>>());
        let rounds: Vec<_> = (0..self.rounds).map(round).collect();
        let time_of = |peer: usize| median(rounds.iter().map(|(_, theirs)| theirs[peer]));
        let best = (0..peers.len()).min_by(|&a, &b| time_of(a).total_cmp(&time_of(b)))?;
        let ratio = median(rounds.iter().map(|(ours, theirs)| theirs[best] / ours));
        let our_time = median(rounds.iter().map(|(ours, _)| *ours));
        println!(
            "| {work} | {our_time:.4} | {} | {:.4} | {ratio:.2} |",
            peers[best].0,
            time_of(best)
        );
        Some(ratio)
    }

    pub(crate) fn geometric_mean(&self, work: &str, ratios: &[f64]) {
        if ratios.len() > 1 {
            let mean = ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64;
            println!("| **{work}, geometric mean** | | | | **{:.2}** |", mean.exp());
        }
    }

    pub(crate) fn end(self) {
        self.skipped.iter().for_each(|line| println!("\n{line}"));
    }
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
