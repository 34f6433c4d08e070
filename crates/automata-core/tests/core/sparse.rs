//! `rule::sparse`, against the rule inside it.

use std::sync::atomic::{AtomicUsize, Ordering};

use automata_core::rule::{Dice, Steady};
use automata_core::{Edges, Grid, rule};

use crate::own_rules::{EDGES, SHAPES, wireworld};

fn topple([[_, n, _], [w, c, e], [_, s, _]]: [[u8; 3]; 3]) -> u8 {
    c % 4 + n / 4 + w / 4 + e / 4 + s / 4
}

fn fall([[a, b], [c, d]]: [[u8; 2]; 2]) -> [[u8; 2]; 2] {
    [[a.min(c), b.min(d)], [a.max(c), b.max(d)]]
}

/// Runs both, with every kind of change between the steps.
fn check(rule: impl Steady<Cell = u8> + Sync, states: usize) {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    let sizes = [(700, 130), (333, 201), (1, 900), (900, 1), (3, 2), (0, 4)];
    for (seed, (edges, (width, height))) in
        (0..).zip(EDGES.iter().flat_map(|&it| sizes.map(|size| (it, size))))
    {
        let mut dice = Dice::new(seed);
        let [mut plain, mut sparse] =
            [(); 2].map(|()| Grid::filled(width, height, 0).with_edges(edges));
        for step in 0..60 {
            let mut near_an_edge =
                |side: usize| [0, side.saturating_sub(4), dice.below(side)][dice.below(3)];
            let (left, top) = (near_an_edge(width), near_an_edge(height));
            let (kind, cells) = (dice.below(40), [(); 16].map(|()| dice.below(states) as u8));
            for grid in [&mut plain, &mut sparse] {
                match kind {
                    0..8 => (0..16).for_each(|at| {
                        _ = grid.get_mut(left + at % 4, top + at / 4).map(|it| *it = cells[at])
                    }),
                    8 | 9 if width > 0 => grid.swap((left, top), (0, 0)),
                    10 if width > 0 => grid.as_mut_slice()[top * width + left] = 1,
                    11 => grid.step(&rule::blocks(|[upper, lower]| [lower, upper])),
                    _ => {}
                }
            }
            plain.advance(&rule, 1 + step % 2);
            match seed % 3 {
                0 => sparse.advance(&rule::sparse(&rule), 1 + step % 2),
                1 => pool
                    .install(|| sparse.advance(&rule::sparse(rule::parallel(&rule)), 1 + step % 2)),
                _ => pool
                    .install(|| sparse.advance(&rule::parallel(rule::sparse(&rule)), 1 + step % 2)),
            }
            assert!(plain == sparse, "{width}x{height} with {edges:?} edges, at step {step}");
            assert_eq!(plain.generation(), sparse.generation());
        }
    }
}

#[test]
fn sparse_stencils_give_the_same_cells() {
    check(rule::stencil(topple), 8);
    check(rule::stencil(|cells: [[u8; 5]; 5]| cells[4][0].max(cells[1][4]).saturating_sub(1)), 9);
}

#[test]
fn sparse_blocks_give_the_same_cells() {
    check(rule::blocks(fall), 3);
    check(rule::blocks(|[[a, b], [c, d]]: [[u8; 2]; 2]| [[d, c], [b, a]]), 2);
}

#[test]
fn sparse_tables_and_counts_give_the_same_cells() {
    check(rule::table([0, 1, 2, 3], rule::from_fn(wireworld)).unwrap(), 5);
    for (shape, radius) in SHAPES.into_iter().zip([5, 2, 3]) {
        let flicker = |cell: u8, count: u32| if count == 3 && cell == 0 { 2 } else { cell & 1 };
        check(rule::count(shape, radius, |cell| cell == 1, flicker), 2);
    }
}

#[test]
fn what_rests_under_one_rule_is_woken_by_the_next() {
    let raise = |limit: u8| {
        rule::sparse(rule::stencil(move |cells: [[u8; 3]; 3]| (cells[1][1] + 1).min(limit)))
    };
    let mut grid = Grid::filled(300, 300, 0);
    for limit in [1, 2] {
        grid.advance(&raise(limit), 40);
        assert_eq!(grid, Grid::filled(300, 300, limit));
    }
    grid.advance(&rule::sparse(rule::stencil(topple)), 40);
    grid.step(&rule::sparse(rule::stencil(|cells: [[u8; 3]; 3]| cells[1][1] + 1)));
    assert_eq!(grid, Grid::filled(300, 300, 3));

    let sink = rule::sparse(rule::stencil(|cells: [[u8; 3]; 3]| cells[0][1]));
    grid = grid.with_edges(Edges::Torus);
    grid.advance(&sink, 40);
    grid = grid.with_edges(Edges::Dead);
    grid.step(&sink);
    assert_eq!(grid[(9, 0)], 0);
}

#[test]
fn cells_at_rest_are_passed_over_even_by_a_rule_that_is_made_for_each_step() {
    static CALLS: AtomicUsize = AtomicUsize::new(0);
    let counted = |cells| {
        CALLS.fetch_add(1, Ordering::Relaxed);
        topple(cells)
    };
    // It is busy all over at first, and has to notice that it has calmed down.
    let mut pile = Grid::from_fn(512, 512, |x, y| if (x + y) % 3 == 0 { 4 } else { 0 });
    pile.advance(&rule::sparse(rule::stencil(counted)), 40);
    CALLS.store(0, Ordering::Relaxed);
    for _ in 0..20 {
        pile[(300, 300)] += 4;
        pile.step(&rule::sparse(rule::stencil(counted)));
    }
    assert!((1..512 * 512 / 4).contains(&CALLS.load(Ordering::Relaxed)));
}
