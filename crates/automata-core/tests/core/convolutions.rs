//! Wide kernels and several channels, against a sum for each cell; and combining two grids.

use automata_core::{Edges, Grid, Rule, rule};

use crate::own_rules::{EDGES, naive, noise};

fn fractions(width: usize, height: usize, seed: u64) -> Grid<f32> {
    noise(width, height, seed).map(|&byte| f32::from(byte) / 255.0)
}

fn kernel(width: usize, height: usize) -> Grid<f32> {
    fractions(width, height, 9).map(|weight| (weight - 0.2) / (width * height) as f32)
}

fn cells(width: usize, height: usize, edges: Edges) -> Grid<[f32; 3]> {
    let (first, second) = (fractions(width, height, 1), fractions(width, height, 2));
    first.zip_map(&second, |&first, &second| [first, 7.0, second]).with_edges(edges)
}

#[test]
fn twin_of_convolutions() {
    for (sides, grids) in [
        ([(3, 3), (4, 1), (0, 0)], &[(70, 9), (1, 1)][..]),
        // Tiles with every radix, a torus that is one tile, and grids that are smaller than a kernel.
        (
            [(21, 21), (8, 24), (3, 3)],
            &[(64, 60), (96, 45), (139, 50), (700, 3), (20, 20), (5, 700)],
        ),
    ] {
        let weights = sides.map(|(width, height)| kernel(width, height));
        let kernels = [(2, &weights[0]), (0, &weights[1]), (2, &weights[2])];
        let rule = rule::convolutions(kernels, |cell: [f32; 3], [a, b, c]| [a, b + cell[0], c]);
        for (edges, &(width, height)) in
            EDGES.iter().flat_map(|&it| grids.iter().map(move |size| (it, size)))
        {
            let grid = cells(width, height, edges);
            let mut stepped = grid.clone();
            stepped.step(&rule);
            let expected = naive(&grid, |cell| {
                let [a, b, c] = kernels.map(|(channel, weights)| {
                    let by = |at: usize, side: usize| at as i64 - side as i64 / 2;
                    let value = |x, y| {
                        cell(by(x, weights.width()), by(y, weights.height()))
                            .map_or(0.0, |it| it[channel])
                    };
                    weights.enumerate().map(|((x, y), weight)| weight * value(x, y)).sum::<f32>()
                });
                [a, b + cell(0, 0).unwrap()[0], c]
            });
            let one = rule.next(grid.neighbourhood(0, 0));
            let pairs = stepped.iter().zip(&expected).chain([(&one, &expected[(0, 0)])]);
            let errors =
                pairs.flat_map(|(ours, theirs)| [0, 1, 2].map(|at| (ours[at] - theirs[at]).abs()));
            assert!(
                errors.into_iter().all(|error| error < 2e-6),
                "{sides:?} on {width}x{height}, {edges:?}"
            );
        }
    }
}

#[test]
fn wide_kernels_round_alike_on_any_number_of_threads() {
    let rule = rule::convolution(&kernel(31, 27), |cell, sum| sum - cell);
    let start = fractions(90, 1500, 3).with_edges(Edges::Reflect);
    let mut alone = start.clone();
    alone.advance(&rule, 2);
    for threads in [2, 5] {
        let (mut together, pool) =
            (start.clone(), rayon::ThreadPoolBuilder::new().num_threads(threads));
        pool.build().unwrap().install(|| together.advance(&rule::parallel(&rule), 2));
        assert!(alone == together);
    }
    assert_eq!(allocation_counter::measure(|| alone.step(&rule)).count_total, 0);
}

#[test]
#[should_panic = "kernel 1 reads channel 2, but the cells have 2"]
fn a_missing_channel_is_named() {
    let weights = kernel(3, 3);
    rule::convolutions([(1, &weights), (2, &weights)], |cell: [f32; 2], _| cell);
}

#[test]
#[should_panic = "a grid of 3x2 cannot be combined with one of 2x3"]
fn grids_of_different_sizes_are_named() {
    Grid::filled(3, 2, 0).zip_apply(&Grid::filled(2, 3, 0), |own, other| *own += other);
}
