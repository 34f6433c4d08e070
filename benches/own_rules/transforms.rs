//! Two channels under three kernels on a torus of 512², against the same with `realfft` by hand.
//! That side plans once, allocates nothing, transposes in blocks and transforms each channel once.

use std::sync::Arc;

use automata_core::rule::Dice;
use automata_core::{Edges, Grid, rule};
use realfft::num_complex::Complex32;
use realfft::{ComplexToReal, RealFftPlanner, RealToComplex};
use rustfft::{Fft, FftPlanner};

use crate::contest::Contest;

const SIDE: usize = 512;
const HALF: usize = SIDE / 2 + 1;
const CHANNELS: [usize; 3] = [0, 0, 1];

pub(crate) fn all() -> Vec<Contest> {
    let radii =
        [("Radius 3", 3), ("Radius 7", 7), ("Radius 13", 13), ("Radius 26", 26), ("Radius 40", 40)];
    radii.into_iter().map(|(name, radius)| contest(name, radius)).collect()
}

fn grow([a, b]: [f32; 2], sums: [f32; 3]) -> [f32; 2] {
    let [near, far, other] =
        sums.map(|sum| 2.0 * (1.0 - ((sum - 0.3) * 5.0).powi(2)).max(0.0) - 1.0);
    [(a + 0.05 * (near + other)).clamp(0.0, 1.0), (b + 0.1 * far).clamp(0.0, 1.0)]
}

fn ring(radius: usize, middle: f32) -> Grid<f32> {
    let ring = Grid::from_fn(2 * radius + 1, 2 * radius + 1, |x, y| {
        let distance = (x as f32 - radius as f32).hypot(y as f32 - radius as f32) / radius as f32;
        if distance <= 1.0 { (-((distance - middle) / 0.2).powi(2)).exp() } else { 0.0 }
    });
    let total: f32 = ring.iter().sum();
    ring.map(|weight| weight / total)
}

fn contest(name: &'static str, radius: usize) -> Contest {
    let mut dice = Dice::new(1);
    let start = Grid::from_fn(SIDE, SIDE, |_, _| [(); 2].map(|()| 0.6 * dice.fraction() as f32));
    let (start, kernels) =
        (start.with_edges(Edges::Torus), [0.3, 0.7, 0.5].map(|at| ring(radius, at)));
    let rule = rule::convolutions([0, 1, 2].map(|at| (CHANNELS[at], &kernels[at])), grow);
    let mut by_hand = ByHand::new(&kernels);

    let (mut ours, mut theirs) = (start.clone(), start.as_slice().to_vec());
    ours.step(&rule);
    by_hand.step(&mut theirs);
    assert!(ours.iter().flatten().zip(theirs.iter().flatten()).all(|(a, b)| (a - b).abs() < 1e-4));
    Contest::new(("convolutions", name), &start, move |_, cells, _| by_hand.step(cells), rule)
}

struct ByHand {
    plane: Plane,
    kernels: [Vec<Complex32>; 3],
    channels: [Vec<Complex32>; 2],
    product: Vec<Complex32>,
    sums: [Vec<f32>; 3],
}

impl ByHand {
    fn new(kernels: &[Grid<f32>; 3]) -> Self {
        let (mut plane, spectrum) = (Plane::new(), || vec![Complex32::ZERO; HALF * SIDE]);
        let kernels = kernels.each_ref().map(|kernel| {
            let (mut out, shifted) = (spectrum(), |at: usize| (at + kernel.width() / 2) % SIDE);
            let weight =
                |at: usize| *kernel.get(shifted(at % SIDE), shifted(at / SIDE)).unwrap_or(&0.0);
            plane.forwards(|at| weight(at) / (SIDE * SIDE) as f32, &mut out);
            out
        });
        let sums = [(); 3].map(|()| vec![0.0; SIDE * SIDE]);
        Self { plane, kernels, channels: [spectrum(), spectrum()], product: spectrum(), sums }
    }

    fn step(&mut self, cells: &mut [[f32; 2]]) {
        self.plane.forwards(|at| cells[at][0], &mut self.channels[0]);
        self.plane.forwards(|at| cells[at][1], &mut self.channels[1]);
        for ((kernel, channel), sums) in self.kernels.iter().zip(CHANNELS).zip(&mut self.sums) {
            let factors = kernel.iter().zip(&self.channels[channel]);
            self.product.iter_mut().zip(factors).for_each(|(product, (a, b))| *product = a * b);
            self.plane.backwards(&mut self.product, sums);
        }
        let [a, b, c] = &self.sums;
        for (cell, ((&a, &b), &c)) in cells.iter_mut().zip(a.iter().zip(b).zip(c)) {
            *cell = grow(*cell, [a, b, c]);
        }
    }
}

/// Transforms in two dimensions. A spectrum is held a column after another.
struct Plane {
    along_rows: (Arc<dyn RealToComplex<f32>>, Arc<dyn ComplexToReal<f32>>),
    along_columns: [Arc<dyn Fft<f32>>; 2],
    line: Vec<f32>,
    rows: Vec<Complex32>,
    scratch: Vec<Complex32>,
}

impl Plane {
    fn new() -> Self {
        let (mut real, mut complex) = (RealFftPlanner::new(), FftPlanner::new());
        Self {
            along_rows: (real.plan_fft_forward(SIDE), real.plan_fft_inverse(SIDE)),
            along_columns: [complex.plan_fft_forward(SIDE), complex.plan_fft_inverse(SIDE)],
            line: vec![0.0; SIDE],
            rows: vec![Complex32::ZERO; HALF * SIDE],
            scratch: vec![Complex32::ZERO; 4 * SIDE],
        }
    }

    fn forwards(&mut self, value: impl Fn(usize) -> f32, spectrum: &mut [Complex32]) {
        for (y, row) in self.rows.chunks_exact_mut(HALF).enumerate() {
            self.line.iter_mut().enumerate().for_each(|(x, cell)| *cell = value(y * SIDE + x));
            self.along_rows.0.process_with_scratch(&mut self.line, row, &mut self.scratch).unwrap();
        }
        transpose(&self.rows, spectrum, HALF);
        self.along_columns[0].process_with_scratch(spectrum, &mut self.scratch);
    }

    fn backwards(&mut self, spectrum: &mut [Complex32], values: &mut [f32]) {
        self.along_columns[1].process_with_scratch(spectrum, &mut self.scratch);
        transpose(spectrum, &mut self.rows, SIDE);
        for (row, line) in self.rows.chunks_exact_mut(HALF).zip(values.chunks_exact_mut(SIDE)) {
            (row[0].im, row[HALF - 1].im) = (0.0, 0.0);
            self.along_rows.1.process_with_scratch(row, line, &mut self.scratch).unwrap();
        }
    }
}

fn transpose(from: &[Complex32], to: &mut [Complex32], width: usize) {
    const BLOCK: usize = 8;
    let height = from.len() / width;
    for top in (0..height).step_by(BLOCK) {
        for left in (0..width).step_by(BLOCK) {
            for x in left..width.min(left + BLOCK) {
                for y in top..height.min(top + BLOCK) {
                    to[x * height + y] = from[y * width + x];
                }
            }
        }
    }
}
