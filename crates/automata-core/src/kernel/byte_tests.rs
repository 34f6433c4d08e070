//! Every back end that this machine has, against a naive twin, for the rules with many states.

use proptest::prelude::*;

use super::tests::{block_at, naive_step, tables, tile_at};
use super::tile::{self, Changes, Past, TileStep};
use super::*;
use crate::Grid;

/// Numbers under `limit` that follow from a seed.
fn numbers(mut seed: u64) -> impl FnMut(usize) -> usize {
    move |limit| {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (seed >> 33) as usize % limit
    }
}

fn generations_step(table: &Table, grid: &Grid<u8>, states: u16) -> Grid<u8> {
    let born = naive_step(table, &grid.map(|&state| state == 1), false);
    Grid::from_fn(grid.width(), grid.height(), |x, y| match grid[(x, y)] {
        0 | 1 if born[(x, y)] => 1,
        0 => 0,
        state => ((u16::from(state) + 1) % states) as u8,
    })
}

/// The first plane marks the states from 1 to `last_in_first`.
fn planes_of(grid: &Grid<u8>, states: u16, last_in_first: u8) -> Vec<Grid<bool>> {
    let first = grid.map(|state| (1..=last_in_first).contains(state));
    let age = |bit| grid.map(|state| state.saturating_sub(1) >> bit & 1 == 1);
    [first].into_iter().chain((0..=(states - 2).ilog2()).map(age)).collect()
}

/// A diagram that looks at these of the nine cells, with up to `widest` nodes in a level.
fn random_levels(
    cells: &[usize],
    states: usize,
    classes: usize,
    widest: usize,
    random: &mut impl FnMut(usize) -> usize,
) -> Vec<Level> {
    let mut nodes = 1;
    let level = |&at: &usize| {
        let below = if Some(&at) == cells.last() { states } else { 1 + random(widest) };
        let choices: Vec<u32> = (0..nodes * classes).map(|_| random(below) as u32).collect();
        let branches = (0..nodes * states)
            .map(|at| choices[at / states * classes + at % states % classes])
            .collect();
        nodes = below;
        Level { cell: (at % 3, at / 3), branches }
    };
    cells.iter().map(level).collect()
}

/// The next state of the middle of the 3x3 square at the start of `cells`.
fn naive_walk(levels: &[Level], states: usize, cells: &[u8], stride: usize) -> u8 {
    levels.iter().fold(0, |node, Level { cell: (x, y), branches }| {
        branches[node as usize * states + usize::from(cells[y * stride + x])]
    }) as u8
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(64))]

    #[test]
    fn dying_states_match_the_naive_twin(
        table in tables(),
        states in prop_oneof![3..6_u16, 3..=256_u16],
        generations in 1..=tile::MARGIN,
        seed: u64,
    ) {
        let mut random = numbers(seed);
        let start = Grid::from_fn(80, 80, |_, _| [0, 1, random(states.into())][random(3)] as u8);
        let end = (0..generations).fold(start.clone(), |grid, _| generations_step(&table, &grid, states));
        let program = Program::compile(&table);
        let blocks = |grid, at: (usize, usize)| -> Vec<Block> {
            planes_of(grid, states, 255).iter().map(|plane| block_at(plane, at.0, at.1)).collect()
        };
        let tile = |grid, place| -> Vec<Block> {
            planes_of(grid, states, 1).iter().map(|plane| tile_at(plane, place)).collect()
        };
        let quarters = [(0, 0), (32, 0), (0, 32), (32, 32)].map(|at| blocks(&start, at));
        let from: Vec<Block> = (0..9).flat_map(|place| tile(&start, place)).collect();
        let planes = quarters[0].len();
        for backend in Backend::available() {
            let mut centre = vec![block::EMPTY; planes];
            let quarters = quarters.each_ref().map(Vec::as_slice);
            DecayingLeaves { quarters, states, generations: generations as u32, centre: &mut centre }
                .apply(backend, &program);
            prop_assert_eq!(centre, blocks(&end, (16, 16)), "{:?}", backend);

            let (mut to, links) = (vec![block::EMPTY; planes], &[[0, 1, 2, 3, 4, 5, 6, 7, 8]]);
            TileStep { from: &from, to: &mut to, first: 0, links, unready: &[0], awake: &[0], changes: &mut Changes::default(), past: Past::TwoStepsAgo, generations, planes, states }
                .apply(backend, &program);
            prop_assert_eq!(to, tile(&end, 4), "{:?}", backend);

            let words = |grid| -> Vec<Vec<u64>> {
                planes_of(grid, states, 1).iter().map(|plane| block_at(plane, 8, 8)[2..].to_vec()).collect()
            };
            let (mut cells, once) = (words(&start), generations_step(&table, &start, states));
            let born = naive_step(&table, &start.map(|&state| state == 1), false);
            let live = std::mem::replace(&mut cells[0], block_at(&born, 8, 8)[2..].to_vec());
            let (born, ages) = cells.split_first_mut().unwrap();
            let mut ages: Vec<_> = ages.iter_mut().map(Vec::as_mut_slice).collect();
            backend.run(decay::Age { live: &live, born, ages: &mut ages, states });
            prop_assert_eq!(cells, words(&once), "{:?}", backend);
        }
    }

    #[test]
    fn tables_match_the_naive_twin(
        states in prop_oneof![2..9_usize, 2..=256_usize],
        (classes, widest) in (1..40_usize, prop_oneof![1..20_usize, 1..300_usize]),
        cells in prop::sample::subsequence((0..9).collect::<Vec<usize>>(), 3..=9).prop_shuffle(),
        (width, height, gap) in (1..150_usize, 1..7_usize, prop_oneof![0..3_usize, 0..200_usize]),
        seed: u64,
    ) {
        let mut random = numbers(seed);
        let levels = random_levels(&cells, states, classes, widest, &mut random);
        let stride = width + 2 + gap;
        let start: Vec<u8> = (0..stride * (height + 2) + SLACK).map(|_| random(states) as u8).collect();
        let window = Window { cells: &start, stride, width, height, is_odd_cell: false };
        let naive = |at: usize| naive_walk(&levels, states, &start[at..], stride);
        for backend in Backend::available() {
            for walk in Walk::all(backend, &levels, states as u16) {
                let mut next = vec![0; start.len()];
                walk.step(window, &mut next);
                let mut places = (0..height).flat_map(|y| y * stride..y * stride + width);
                prop_assert!(places.all(|at| next[at] == naive(at)), "{backend:?}");
            }
        }
    }

    #[test]
    fn looking_up_only_beside_changes_matches_the_naive_twin(
        states in prop_oneof![2..9_usize, 2..=256_usize],
        cells in prop_oneof![Just(vec![1, 3, 4, 5, 7]), prop::sample::subsequence((0..9).collect::<Vec<usize>>(), 3..=9)].prop_shuffle(),
        (sparseness, generations) in (1..60_usize, 0..=4_usize),
        seed: u64,
    ) {
        let mut random = numbers(seed);
        let mut levels = random_levels(&cells, states, 6, 20, &mut random);
        // Empty space stays empty.
        levels.iter_mut().for_each(|level| level.branches[0] = 0);
        let length = (1 + random(20)) * 256;
        let start: Vec<u8> = (0..length + SLACK).map(|_| (usize::from(random(sparseness) == 0) * random(states)) as u8).collect();
        let end = (0..generations).fold(start.clone(), |cells, _| {
            (0..cells.len()).map(|at| if (17..length).contains(&at) { naive_walk(&levels, states, &cells[at - 17..], 16) } else { 0 }).collect()
        });
        let middles = |cells: &[u8]| {
            cells[..length].chunks(256).flat_map(|square| square.chunks(16).skip(4).take(8)).map(|row| row[4..12].to_vec()).collect::<Vec<_>>()
        };
        for backend in Backend::available() {
            let (mut cells, mut spare) = (start.clone(), vec![1; start.len()]);
            let stages = Walk::all(backend, &levels, states as u16).pop().unwrap();
            prop_assert!(stages.advance_middles(&mut cells, &mut spare, generations));
            prop_assert_eq!(middles(&cells), middles(&end), "{:?}", backend);
        }
    }

    #[test]
    fn sums_match_the_naive_twin(
        (range, kind, scale) in (1..9_usize, 0..5_usize, prop::sample::select(&[1, 4000_i16][..])),
        (is_triangular, is_odd_cell, weighs_states) in any::<(bool, bool, bool)>(),
        (width, height, states) in (prop_oneof![1..8_usize, 1..150_usize], 1..6_usize, 2..6_u16),
        seed: u64,
    ) {
        let (mut random, side) = (numbers(seed), 2 * range + 1);
        let mut shape = |kind: usize| -> Vec<i16> {
            let weight = |at: usize| {
                let (x, y) = ((at % side).abs_diff(range), (at / side).abs_diff(range));
                let has = [true, x + y <= range, (x + y) % 2 == 1, x * x + y * y <= range * range];
                scale * has.get(kind).map_or_else(|| random(7) as i16 - 3, |&has| has.into())
            };
            (0..side * side).map(weight).collect()
        };
        let shapes = [shape(kind), shape((kind + 1) % 5)];
        let shapes: Vec<&[i16]> = shapes[..1 + usize::from(is_triangular)].iter().map(Vec::as_slice).collect();
        let values: &[u8] = if weighs_states { &[1, 2, 0, 3, 1] } else { &[0, 1, 0, 0, 0] };
        let stride = width + 2 * range + 3;
        let start: Vec<u8> = (0..stride * (height + 2 * range) + SLACK).map(|_| random(states.into()) as u8).collect();
        let count = |x: usize, y: usize| -> i64 {
            let weights = shapes[(x + y + usize::from(is_odd_cell)) % shapes.len()].iter().enumerate();
            let value = |at: usize| values[usize::from(start[(y + at / side) * stride + x + at % side])];
            weights.map(|(at, &weight)| i64::from(weight) * i64::from(value(at))).sum()
        };
        let most = 9 * i64::from(scale) * (side * side) as i64;
        let conditions = [vec![count(0, 0)..=most], vec![-most..=count(0, 0) - 2, count(width - 1, 0)..=count(width - 1, 0)]];
        let naive = |x: usize, y: usize| match start[(y + range) * stride + x + range] {
            state @ (0 | 1) if conditions[usize::from(state)].iter().any(|range| range.contains(&count(x, y))) => 1,
            0 => 0,
            state => (state + 1) % states as u8,
        };
        let sums = Sums::new(&shapes, weighs_states.then_some(values), states, -most..=most);
        let window = Window { cells: &start, stride, width, height, is_odd_cell };
        let mut scratch = Scratch::default();
        for backend in Backend::available() {
            let mut next = vec![0; start.len()];
            sums.step(backend, &conditions, window, &mut next, &mut scratch);
            let mut places = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
            prop_assert!(places.all(|(x, y)| next[y * stride + x] == naive(x, y)), "{backend:?}");
        }
    }

    #[test]
    fn replacing_finds_what_has_changed(
        (width, height) in (1..150_usize, 1..9_usize),
        changes in prop::collection::vec((0..160_usize, 0..9_usize), 0..4),
    ) {
        let mut new = vec![7; 160 * 9 + SLACK];
        changes.iter().for_each(|&(x, y)| new[y * 160 + x] = 128);
        let inside: Vec<_> = changes.into_iter().filter(|&(x, y)| x < width && y < height).collect();
        let bounds = inside.iter().map(|&(x, y)| [x, y, x, y]).reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])]);
        let bounds = bounds.map(|sides| sides.map(|side| side as i128)).map(|[left, top, right, bottom]| Rect { left, top, right, bottom });
        let mut expected = vec![7; new.len()];
        inside.iter().for_each(|&(x, y)| expected[y * 160 + x] = 128);
        for backend in Backend::available() {
            let mut old = vec![7; new.len()];
            prop_assert_eq!(replace_rows(backend, &mut old, &new, 160, (width, height)), bounds);
            prop_assert!(old == expected, "{backend:?}");
        }
    }
}
