//! Every back end that this machine has, against a naive twin.

use proptest::prelude::*;

use super::bands::Plan;
use super::pack::{Pack, Unpack};
use super::tile::{self, Changes, Past, TileStep};
use super::*;
use crate::Grid;

pub(super) fn naive_step(table: &Table, grid: &Grid<bool>, torus: bool) -> Grid<bool> {
    let (width, height) = (grid.width(), grid.height());
    let live = |x: usize, y: usize| match torus {
        true => grid[((x + width - 1) % width, (y + height - 1) % height)],
        false => grid.get(x.wrapping_sub(1), y.wrapping_sub(1)) == Some(&true),
    };
    Grid::from_fn(width, height, |x, y| {
        table
            .get((0..9).fold(0, |cells, at| cells << 1 | usize::from(live(x + at % 3, y + at / 3))))
    })
}

fn counting(birth: u16, survival: u16) -> Table {
    Table::from_fn(|cells| {
        let counts = if cells & Table::CENTRE == 0 { birth } else { survival };
        counts >> (cells & !Table::CENTRE).count_ones() & 1 == 1
    })
}

/// Rules for each kind of `Program`.
pub(super) fn tables() -> impl Strategy<Value = Table> {
    prop_oneof![
        Just(counting(0b1000, 0b1100)),
        (0..512_u16, 0..512_u16).prop_map(|(birth, survival)| counting(birth, survival)),
        any::<[u64; 8]>().prop_map(|bits| Table::from_fn(|at| bits[at / 64] >> (at % 64) & 1 == 1)),
    ]
}

fn widths() -> impl Strategy<Value = usize> {
    prop_oneof![
        0..4_usize,
        62..67_usize,
        254..259_usize,
        510..515_usize,
        1023..1026_usize,
        0..1700_usize,
        (1..140_usize).prop_map(|words| 64 * words),
        8191..8194_usize
    ]
}

pub(super) fn block_at(grid: &Grid<bool>, left: usize, top: usize) -> Block {
    block::from_rows(|y| (0..32).map(|x| u32::from(grid[(left + x, top + y)]) << x).sum())
}

/// The tile at this place in a 3x3 square of them, whose margins `grid` has too.
pub(super) fn tile_at(grid: &Grid<bool>, place: usize) -> Block {
    let whole = block_at(grid, place % 3 * tile::SIDE, place / 3 * tile::SIDE);
    let own_rows = tile::MARGIN..tile::MARGIN + tile::SIDE;
    block::from_rows(|y| {
        if own_rows.contains(&y) { block::row(&whole, y) & tile::OWN_COLUMNS } else { 0 }
    })
}

proptest! {
    #[test]
    fn rows_match_the_naive_twin(
        table in tables(),
        width in widths(),
        height in prop_oneof![0..4_usize, 0..48_usize],
        torus: bool,
        chunk_rows in 4..20_usize,
        bands in 1..5_usize,
        interleaved: bool,
        generations in 0..12_u64,
        seed: u64,
    ) {
        let (shape, program) = (Shape { width, height, torus }, &Program::compile(&table));
        let start = Grid::random(width, height, 0.4, seed);
        let expected = (0..generations).fold(start.clone(), |grid, _| naive_step(&table, &grid, torus));
        for backend in Backend::available() {
            let mut buffers = [(); 2].map(|()| {
 let row = (0..shape.stride()).map(|word| if word < shape.row_words() { !0 } else { 0 });
 row.collect::<Vec<u64>>().repeat(height) });
            backend.run(Pack { shape, cells: start.as_slice(), words: &mut buffers[0] });
            let is_interleaved = interleaved && width % 64 == 0;
            let plan = Plan { program, shape, backend, is_interleaved, chunk_rows, bands };
            plan.advance(buffers.each_mut().map(Vec::as_mut_slice), generations);
            let words = &buffers[generations as usize % 2];
            let mut cells = vec![true; width * height];
            backend.run(Unpack { shape, words, cells: &mut cells });
            prop_assert!(cells == expected.as_slice(), "{backend:?}");
            prop_assert_eq!(count_ones(words), expected.population() as u64, "stray bits");
        }
    }

    #[test]
    fn leaves_match_the_naive_twin(
        tables in [tables(), tables()],
        alternating: bool,
        generations in 0..=LEAF_GENERATIONS,
        seed: u64,
    ) {
        let turn = |generation: u32| if alternating { generation as usize % 2 } else { 0 };
        let programs = tables.each_ref().map(Program::compile);
        let start = Grid::random(64, 64, 0.4, seed);
        let end = (0..generations).fold(start.clone(), |grid, at| naive_step(&tables[turn(at)], &grid, false));
        let quarters = [0, 1, 2, 3].map(|at| block_at(&start, at % 2 * 32, at / 2 * 32));
        for backend in Backend::available() {
            let programs = [&programs[0], &programs[turn(1)]];
            let centre = advance_leaves(backend, &programs, quarters.each_ref(), generations);
            prop_assert_eq!(centre, block_at(&end, 16, 16), "{:?}", backend);
        }
    }

    #[test]
    fn tiles_match_the_naive_twin(
        table in tables(),
        generations in 1..=tile::MARGIN,
        (x, y) in (0..tile::SIDE, 0..tile::SIDE),
        copies in 1..4_u32,
        unready in 0..512_u16,
        seed: u64,
    ) {
        let start = Grid::random(80, 80, 0.4, seed);
        let end = (0..generations).fold(start.clone(), |grid, _| naive_step(&table, &grid, false));
        let from: Vec<Block> = (0..9).map(|place| tile_at(&start, place)).collect();
        // The old cells differ from the new ones at (x, y) alone.
        let mut old = end.clone();
        old[(28 + x, 28 + y)] ^= true;
        let sees = |at: usize, side: usize| [at < tile::MARGIN, true, at >= tile::SIDE - tile::MARGIN][side];
        let watchers = (0..9).map(|at| u16::from(sees(x, at % 3) && sees(y, at / 3)) << at).sum::<u16>();
        // Tiles from 9 on all have the first nine around them, and `old` for their past.
        let awake: Vec<u32> = (9..9 + copies).collect();
        let olds = vec![tile_at(&old, 4); awake.len()];
        let (from, links) = (&[from, olds.clone()].concat(), &[[0, 1, 2, 3, 4, 5, 6, 7, 8]; 12]);
        let listed: Vec<u32> = block::ones(watchers.into()).map(|at| at as u32).collect();
        let frontier: Vec<_> = awake.iter().map(|&tile| (tile, watchers & unready)).filter(|found| found.1 != 0).collect();
        for backend in Backend::available() {
            for (past, mut to) in [(Past::TwoStepsAgo, olds.clone()), (Past::OneStepAgo, vec![block::EMPTY; awake.len()])] {
                let mut changes = Changes::default();
                let step = TileStep {
                    from, to: &mut to, first: 9, links, unready: &[unready; 12], awake: &awake,
                    changes: &mut changes, past, generations, planes: 1, states: 2,
                };
                step.apply(backend, &Program::compile(&table));
                prop_assert_eq!(to, vec![tile_at(&end, 4); awake.len()], "{:?}", backend);
                prop_assert_eq!(&*changes.watchers(), listed.repeat(awake.len()), "{:?}", backend);
                prop_assert_eq!(&changes.frontier, &frontier);
            }
        }
        let mut lone = block::EMPTY;
        block::or_row(&mut lone, tile::MARGIN + y, 1 << (tile::MARGIN + x));
        prop_assert_eq!(tile::seen_from(&lone), watchers);
        prop_assert_eq!(tile::cell_seen_from(tile::MARGIN + x, tile::MARGIN + y), watchers);
    }
}

#[test]
fn words_stay_aligned_and_keep_their_content_as_they_grow_and_shrink() {
    const MOST: usize = 1 << 20;
    let mut words = Words::default();
    for length in 1..=MOST {
        words.grow_to(length).unwrap();
        assert_eq!((words.as_ptr().addr() % 64, words[length - 1]), (0, 0));
        words[length - 1] = length as u64;
    }
    for length in [MOST, 3000, 100, 0] {
        words.shrink_to(length);
        let mut copy = words.clone();
        copy.shrink_to(length / 2);
        assert!(copy.iter().copied().eq(1..=length as u64 / 2));
        words.grow_to(length + 1).unwrap();
        assert!(words.iter().copied().eq((1..=length as u64).chain([0])));
    }
    assert!(Words::zeroed(MOST).unwrap().iter().all(|&word| word == 0));
    assert!(Words::zeroed(usize::MAX / 64).is_err() || cfg!(target_pointer_width = "32"));
}
