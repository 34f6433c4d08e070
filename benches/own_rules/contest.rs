//! Pairs of steppers, and the table of their ratios.

use std::hint::black_box;
use std::mem;
use std::time::{Duration, Instant};

use automata_core::{Grid, Rule};

/// The kind of the rules that have only `Rule::next`.
pub(crate) const PLAIN: &str = "plain";

/// Each side takes one step a call.
pub(crate) struct Contest {
    pub(crate) kind: &'static str,
    pub(crate) name: &'static str,
    pub(crate) baseline: Box<dyn FnMut()>,
    pub(crate) ours: Box<dyn FnMut()>,
}

impl Contest {
    /// `by_hand` gets the width, the cells, and room for the next ones.
    pub(crate) fn new<T: Clone + 'static>(
        (kind, name): (&'static str, &'static str),
        start: &Grid<T>,
        mut by_hand: impl FnMut(usize, &mut Vec<T>, &mut Vec<T>) + 'static,
        rule: impl Rule<Cell = T> + 'static,
    ) -> Self {
        let (width, mut cells) = (start.width(), start.as_slice().to_vec());
        let mut next = cells.clone();
        let baseline =
            Box::new(move || by_hand(black_box(width), black_box(&mut cells), &mut next));
        Self { kind, name, baseline, ours: stepper(start, rule) }
    }

    /// For a loop that writes the next generation beside the last. Both sides must agree on it.
    pub(crate) fn checked<T: Clone + 'static>(
        label: (&'static str, &'static str),
        start: &Grid<T>,
        by_hand: fn(usize, &[T], &mut [T]),
        rule: impl Rule<Cell = T> + 'static,
        agree: fn(&T, &T) -> bool,
    ) -> Self {
        let (mut ours, mut theirs) = (start.clone(), start.as_slice().to_vec());
        ours.step(&rule);
        by_hand(start.width(), start.as_slice(), &mut theirs);
        assert!(
            ours.iter().zip(&theirs).all(|(a, b)| agree(a, b)),
            "{label:?} differs from its loop"
        );
        let step = move |width, cells: &mut Vec<T>, next: &mut Vec<T>| {
            by_hand(width, cells, next);
            mem::swap(cells, next);
        };
        Self::new(label, start, step, rule)
    }
}

pub(crate) fn stepper<T: Clone + 'static>(
    start: &Grid<T>,
    rule: impl Rule<Cell = T> + 'static,
) -> Box<dyn FnMut()> {
    let mut grid = start.clone();
    Box::new(move || black_box(&mut grid).step(&rule))
}

/// The two sides take turns, so they see the same generations, and the best time of each counts.
pub(crate) fn print_ratios(contests: impl Iterator<Item = Contest>) {
    println!("Back end: {}\n", automata_core::backend());
    println!(
        "| Kind | Simulation | Baseline, µs | gridlab, µs | Ratio |\n| --- | --- | --: | --: | --: |"
    );
    let mut plain = Vec::new();
    for Contest { kind, name, mut baseline, mut ours } in contests {
        let (started, mut rounds, mut best) = (Instant::now(), 0, [f64::MAX; 2]);
        while rounds < 2 || (rounds < 60 && started.elapsed() < Duration::from_millis(600)) {
            for (side, best) in [&mut baseline, &mut ours].into_iter().zip(&mut best) {
                let started = Instant::now();
                side();
                *best = best.min(started.elapsed().as_secs_f64() * 1e6);
            }
            rounds += 1;
        }
        let ratio = best[0] / best[1];
        println!("| {kind} | {name} | {:.0} | {:.0} | {ratio:.2} |", best[0], best[1]);
        plain.extend((kind == PLAIN).then_some(ratio.ln()));
    }
    if !plain.is_empty() {
        let mean = (plain.iter().sum::<f64>() / plain.len() as f64).exp();
        println!("| {PLAIN} | geometric mean | | | {mean:.2} |");
    }
}
