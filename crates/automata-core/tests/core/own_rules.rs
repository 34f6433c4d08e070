//! The `rule` module and regions, against naive twins.

use std::cell::RefCell;
use std::fmt::Debug;
use std::process::Command;

use automata_core::{
    BitGrid, Conway, Edges, Grid, LifeRule, Neighbourhood, Neighbours, Rule, RuleSpec, rule,
};
use proptest::prelude::*;

pub(crate) const EDGES: [Edges; 4] = [Edges::Dead, Edges::Torus, Edges::Reflect, Edges::Clamp];
pub(crate) const SHAPES: [Neighbours; 3] =
    [Neighbours::Moore, Neighbours::VonNeumann, Neighbours::Hexagonal];

pub(crate) fn noise(width: usize, height: usize, seed: u64) -> Grid<u8> {
    let mut state = seed;
    Grid::from_fn(width, height, |_, _| {
        state =
            state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 56) as u8
    })
}

fn grids() -> impl Strategy<Value = Grid<u8>> {
    let widths = prop_oneof![0..6_usize, 60..70_usize, 0..200_usize];
    (widths, 0..9_usize, 0..4_usize, any::<u64>(), 0..4_u64).prop_map(
        |(width, height, edges, seed, generation)| {
            noise(width, height, seed).with_edges(EDGES[edges]).with_generation(generation)
        },
    )
}

/// The cell at any coordinates, found a bounce or a lap at a time.
fn cell_at<T: Copy>(grid: &Grid<T>, x: i64, y: i64) -> Option<T> {
    let inside = |mut at: i64, length: i64| {
        while !(0..length).contains(&at) {
            at = match grid.edges() {
                Edges::Dead => return None,
                Edges::Torus => at - at.signum() * length,
                Edges::Reflect if length > 1 && at < 0 => -at,
                Edges::Reflect if length > 1 => 2 * (length - 1) - at,
                _ => at - at.signum(),
            };
        }
        Some(at as usize)
    };
    Some(grid[(inside(x, grid.width() as i64)?, inside(y, grid.height() as i64)?)])
}

pub(crate) fn naive<T: Copy, U>(
    grid: &Grid<T>,
    next: impl Fn(&dyn Fn(i64, i64) -> Option<T>) -> U,
) -> Grid<U> {
    let cell = |x, y| next(&|dx, dy| cell_at(grid, x as i64 + dx, y as i64 + dy));
    Grid::from_fn(grid.width(), grid.height(), cell).with_edges(grid.edges())
}

fn offsets(neighbours: Neighbours, radius: i64) -> impl Iterator<Item = (i64, i64)> {
    let all = (-radius..=radius).flat_map(move |dy| (-radius..=radius).map(move |dx| (dx, dy)));
    all.filter(move |&(dx, dy)| {
        (dx, dy) != (0, 0)
            && match neighbours {
                Neighbours::Moore => true,
                Neighbours::VonNeumann => dx.abs() + dy.abs() <= radius,
                _ => (dx - dy).abs() <= radius,
            }
    })
}

/// One step, having checked that `next` gives the same cells, and that `advance` is as many steps.
fn stepped<T: Clone + PartialEq + Debug>(grid: &Grid<T>, rule: &dyn Rule<Cell = T>) -> Grid<T> {
    let mut once = grid.clone();
    once.step(rule);
    for ((x, y), cell) in once.enumerate() {
        assert_eq!(*cell, rule.next(grid.neighbourhood(x, y)), "at ({x}, {y})");
    }
    let (mut singly, mut together) = (once.clone(), grid.clone());
    (0..2).for_each(|_| singly.step(rule));
    together.advance(rule, 3);
    assert_eq!(singly, together);
    assert_eq!([singly.generation(), together.generation()], [grid.generation() + 3; 2]);
    once
}

/// Depends on each cell and on their order.
fn digest(cells: impl IntoIterator<Item = u8>) -> u8 {
    cells
        .into_iter()
        .fold(1, |sum: u8, cell| sum.wrapping_mul(37).wrapping_add(cell).rotate_left(1))
}

pub(crate) fn wireworld(around: Neighbourhood<'_, u8>) -> u8 {
    match around.centre() {
        0 => 0,
        1 => 2,
        3 if matches!(around.count(|&cell| cell == 1), 1 | 2) => 1,
        _ => 3,
    }
}

struct Wide<F>(usize, F);

impl<F: Fn(Neighbourhood<'_, u8>) -> u8> Rule for Wide<F> {
    type Cell = u8;

    fn next(&self, around: Neighbourhood<'_, u8>) -> u8 {
        self.1(around)
    }

    fn radius(&self) -> usize {
        self.0
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(64))]

    #[test]
    fn twin_of_stencil(grid in grids()) {
        let twin = |radius: i64| naive(&grid, |cell| {
            let side = || -radius..=radius;
            digest(side().flat_map(|dy| side().map(move |dx| cell(dx, dy).unwrap_or(0))))
        });
        let small = rule::stencil(|cells: [[u8; 3]; 3]| digest(cells.into_iter().flatten()));
        let large = rule::stencil(|cells: [[u8; 5]; 5]| digest(cells.into_iter().flatten()));
        prop_assert_eq!(stepped(&grid, &small), twin(1));
        prop_assert_eq!(stepped(&grid, &large), twin(2));
    }

    #[test]
    fn twin_of_chance(grid in grids(), seed: u64) {
        let fast = rule::chance(seed, |cells: [[u8; 3]; 3], dice| {
            let (x, y) = dice.position();
            digest([cells[1][1], dice.word() as u8, dice.below(9) as u8, x as u8, y as u8, dice.generation() as u8])
        });
        let plain = rule::from_fn(|around: Neighbourhood<'_, u8>| {
            let ((x, y), mut dice) = (around.position(), around.dice(seed));
            digest([*around.centre(), dice.word() as u8, dice.below(9) as u8, x as u8, y as u8, around.generation() as u8])
        });
        prop_assert_eq!(stepped(&grid, &fast), stepped(&grid, &plain));
    }

    #[test]
    fn twin_of_plain_rules(grid in grids(), radius in 0..4_usize, skipped in 0..4_usize) {
        let rule = Wide(radius, |around: Neighbourhood<'_, u8>| {
            let (mut square, mut diamond) = (around.moore().copied(), around.von_neumann().copied());
            let mut seen: Vec<u8> = square.by_ref().take(skipped).collect();
            square.for_each(|cell| seen.push(cell));
            seen.extend(diamond.by_ref().take(skipped));
            diamond.for_each(|cell| seen.push(cell));
            seen.extend([around.get(1, -1), around.get(-7, 2)].into_iter().flatten());
            seen.push(around.count(|&cell| cell > 99) as u8);
            digest(seen)
        });
        let mut after = grid.clone();
        after.step(&rule);
        prop_assert_eq!(after, naive(&grid, |cell| {
            let cells = |shape| offsets(shape, radius as i64).filter_map(|(dx, dy)| cell(dx, dy));
            let count = cells(Neighbours::Moore).filter(|&cell| cell > 99).count() as u8;
            let seen = cells(Neighbours::Moore).chain(cells(Neighbours::VonNeumann));
            digest(seen.chain(cell(1, -1)).chain(cell(-7, 2)).chain([count]))
        }));
    }

    #[test]
    fn twin_of_count(grid in grids(), radius in 0..8_usize, shape in proptest::sample::select(&SHAPES[..])) {
        let rule = rule::count(shape, radius, |cell: u8| cell < 99, |cell, count| cell ^ count as u8);
        prop_assert_eq!(stepped(&grid, &rule), naive(&grid, |cell| {
            let cells = offsets(shape, radius as i64).filter_map(|(dx, dy)| cell(dx, dy));
            cell(0, 0).unwrap() ^ cells.filter(|&cell| cell < 99).count() as u8
        }));
    }

    #[test]
    fn twin_of_convolution(grid in grids(), width in 0..7_usize, height in 0..7_usize, seed: u64, mirrored: bool) {
        let any = noise(width, height, seed).map(|&byte| f32::from(byte % 4) / 7.0);
        let fold = |at: usize, side: usize| if mirrored { at.min(side - 1 - at) } else { at };
        let weights = Grid::from_fn(width, height, |x, y| any[(fold(x, width), fold(y, height))]);
        let grid = grid.map(|&byte| f32::from(byte) / 255.0);
        let after = stepped(&grid, &rule::convolution(&weights, |cell, sum| sum - cell));
        let expected = naive(&grid, |cell| {
            let by = |at: usize, side: usize| at as i64 - side as i64 / 2;
            let terms = weights.enumerate().map(|((x, y), weight)| weight * cell(by(x, width), by(y, height)).unwrap_or(0.0));
            terms.sum::<f32>() - cell(0, 0).unwrap()
        });
        prop_assert!(after.iter().zip(&expected).all(|(ours, theirs)| (ours - theirs).abs() < 1e-4));
    }

    #[test]
    fn twin_of_blocks(grid in grids()) {
        let turn = |[[a, b], [c, d]]: [[u8; 2]; 2]| [[c, a], [d, b.wrapping_add(1)]];
        let (mut expected, (width, height)) = (grid.clone(), (grid.width(), grid.height()));
        let starts = |side: usize| {
            let wraps = grid.edges() == Edges::Torus && side.is_multiple_of(2);
            let first = if side == 1 { 0 } else { grid.generation() as usize % 2 };
            (first..side).step_by(2).filter(move |at| wraps || side == 1 || at + 1 < side)
        };
        for (x, y) in starts(height).flat_map(|y| starts(width).map(move |x| (x, y))) {
            let places = [y, (y + 1) % height].map(|y| [(x, y), ((x + 1) % width, y)]);
            let block = turn(places.map(|row| row.map(|place| grid[place])));
            places.as_flattened().iter().zip(block.as_flattened()).rev().for_each(|(&place, &cell)| expected[place] = cell);
        }
        prop_assert_eq!(stepped(&grid, &rule::blocks(turn)), expected);
        stepped(&grid, &rule::chance_blocks(3, |block, dice| if dice.chance(0.5) { turn(block) } else { block }));
    }

    #[test]
    fn twin_of_life_like_rules(grid in grids()) {
        let (bits, lopsided) = (grid.map(|&cell| cell < 99), "B2ae3/S12-a4".parse::<LifeRule>().unwrap());
        let expected = naive(&bits, |cell| offsets(Neighbours::Moore, 1).filter(|&(dx, dy)| cell(dx, dy) == Some(true)).count() as u8);
        prop_assert_eq!(bits.neighbour_counts(), expected);
        stepped(&bits, &Conway);
        let mut packed = BitGrid::from(&bits);
        packed.step(&lopsided);
        prop_assert_eq!(Grid::from(&packed), stepped(&bits, &lopsided));
        stepped(&grid.map(|cell| cell % 4), &"345/2/4".parse::<RuleSpec>().unwrap());
    }

    #[test]
    fn each_cell_has_one_turn(grid in grids(), seed: u64) {
        let mut turns = grid.map(|_| 0);
        turns.advance(&rule::random_order(seed, |grid: &mut Grid<u8>, position, _| grid[position] += 1), 2);
        prop_assert!(turns.iter().all(|&turns| turns == 2));
    }

    #[test]
    fn regions_part_the_grid(grid in grids(), shape in proptest::sample::select(&SHAPES[..])) {
        let grid = grid.map(|cell| cell % 3);
        // The twin: each cell takes the least label of its equal neighbours, until none changes.
        let mut labels = Grid::from_fn(grid.width(), grid.height(), |x, y| (grid[(x, y)], (y, x)));
        if shape != Neighbours::Hexagonal || grid.edges() == Edges::Torus {
            labels = labels.with_edges(grid.edges());
        }
        let least = |labels: &Grid<(u8, (usize, usize))>| naive(labels, |cell| {
            let own = cell(0, 0).unwrap();
            offsets(shape, 1).filter_map(|(dx, dy)| cell(dx, dy)).filter(|other| other.0 == own.0).fold(own, Ord::min)
        });
        while labels != least(&labels) {
            labels = least(&labels);
        }
        let regions: Vec<_> = grid.regions(shape).collect();
        prop_assert_eq!(regions.concat().len(), grid.iter().len());
        for region in &regions {
            prop_assert!(region.iter().all(|&place| labels[place].1 == (region[0].1, region[0].0)));
        }
        if let Some(region) = regions.iter().max_by_key(|region| region.len()) {
            let (mut filled, (x, y)) = (grid.clone(), region[region.len() / 2]);
            prop_assert_eq!([9, 9].map(|cell| filled.flood_fill(x, y, shape, cell)), [region.len(); 2]);
            prop_assert!(region.iter().all(|&place| filled[place] == 9));
        }
    }
}

#[test]
fn blocks_move_things_along_one_row_or_one_column() {
    let mut row: Grid<bool> = "O.....".parse().unwrap();
    row.advance(&rule::blocks(|[[a, b], [c, d]]| [[b, a], [d, c]]), 3);
    assert_eq!(row, "...O..".parse().unwrap());

    let fall = rule::blocks(|[[a, b], [c, d]]: [[bool; 2]; 2]| [[a & c, b & d], [a | c, b | d]]);
    let mut column = Grid::from_vec(1, 5, vec![true, false, true, false, false]);
    column.settle(&fall, 10);
    assert_eq!(column.as_slice(), [false, false, false, true, true]);
}

#[test]
fn hexagons_touch_as_in_hexagonal_life() {
    let grid = Grid::random(40, 30, 0.4, 1);
    let counted = rule::count(
        Neighbours::Hexagonal,
        1,
        |live| live,
        |live, count| {
            if live { matches!(count, 3 | 4) } else { count == 2 }
        },
    );
    assert_eq!(stepped(&grid, &counted), stepped(&grid, &"B2/S34H".parse::<LifeRule>().unwrap()));

    let is_hexagonal = |rule: &str| rule.parse::<RuleSpec>().unwrap().is_hexagonal();
    for rule in ["B2/S34H:T9,9", "B2o/S2m34H", "B2/S34HHistory", "34/2/3H", "R2,C0,S2,B3,NH"] {
        assert!(is_hexagonal(rule), "{rule}");
    }
    for rule in ["Life", "B2/S3V", "W60", "WireWorld", "LifeHistory", "R2,C0,S2,B3,NN"] {
        assert!(!is_hexagonal(rule), "{rule}");
    }
}

#[test]
fn twin_of_table() {
    // Two with diagrams; one too irregular for that; and one that can tell a dead edge.
    let irregular = |around: Neighbourhood<'_, u8>| {
        digest((0..9).map(|at| *around.get(at % 3 - 1, at / 3 - 1).unwrap_or(&2))) % 3
    };
    let edgy = |around: Neighbourhood<'_, u8>| {
        (around.moore().count() + around.count(|&cell| cell == 1)) as u8 % 3
    };
    let cyclic =
        |around: Neighbourhood<'_, u8>| (around.centre() + around.get(0, 1).unwrap_or(&0)) % 5;
    let tables: [(u8, &dyn Rule<Cell = u8>); 4] = [
        (5, &rule::table([0, 1, 2, 3, 4], rule::from_fn(cyclic)).unwrap()),
        (4, &rule::table([1, 3, 0, 2], rule::from_fn(wireworld)).unwrap()),
        (3, &rule::table([0, 1, 2], rule::from_fn(irregular)).unwrap()),
        (3, &rule::table([0, 1, 2], rule::from_fn(edgy)).unwrap()),
    ];
    for (states, table) in tables {
        for (width, height) in [(0, 3), (1, 1), (2, 5), (64, 1), (65, 2), (150, 9)] {
            for edges in EDGES {
                let mut grid = noise(width, height, 1).map(|cell| cell % states).with_edges(edges);
                stepped(&grid, table);
                grid.iter_mut().take(1).for_each(|stray| *stray = 77);
                stepped(&grid, table);
            }
        }
    }
}

#[test]
fn a_table_says_why_it_cannot_be_made() {
    let rule = || rule::from_fn(wireworld);
    for (error, cause) in [
        (rule::table([0, 1, 3], rule()).unwrap_err(), "not in the list"),
        (rule::table([], rule()).unwrap_err(), "no states"),
        (rule::table([0; 7], rule()).unwrap_err(), "at most 6 states"),
        (rule::table([0], Wide(2, wireworld)).unwrap_err(), "radius is 2"),
    ] {
        assert!(error.to_string().contains(cause), "{error}");
    }
}

fn one_of_each() -> Vec<Box<dyn Rule<Cell = u8> + Sync>> {
    let count =
        |shape| Box::new(rule::count(shape, 5, |cell: u8| cell < 2, |_, count| count as u8 % 4));
    vec![
        Box::new(rule::from_fn(wireworld)),
        Box::new(rule::table([0, 1, 2, 3], rule::from_fn(wireworld)).unwrap()),
        Box::new(rule::chance(1, |cells: [[u8; 3]; 3], dice| {
            cells[0][1] ^ cells[2][2] ^ dice.below(4) as u8
        })),
        Box::new(rule::chance_blocks(2, |[upper, lower], dice| {
            if dice.chance(0.5) { [lower, upper] } else { [upper, lower] }
        })),
        count(Neighbours::Moore),
        count(Neighbours::VonNeumann),
        count(Neighbours::Hexagonal),
        Box::new(rule::random_order(3, |grid: &mut Grid<u8>, place, dice| {
            grid.swap(place, (dice.below(9), 0))
        })),
    ]
}

#[test]
fn twin_of_parallel() {
    fn check<T: Clone + PartialEq + Send + Sync>(
        grid: &Grid<T>,
        rule: &(impl Rule<Cell = T> + Sync),
    ) {
        let (mut alone, mut together) = (grid.clone(), grid.clone());
        (0..2).for_each(|_| alone.step(rule));
        let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
        pool.install(|| together.advance(&rule::parallel(rule), 2));
        assert!(alone == together && together.generation() == 2);
    }
    let (rules, weights) = (one_of_each(), noise(3, 5, 1).map(|&byte| f32::from(byte) / 7.0));
    for (height, edges) in [(98, Edges::Torus), (97, Edges::Dead)] {
        let grid = noise(260, height, 5).map(|cell| cell % 4).with_edges(edges);
        rules.iter().for_each(|rule| check(&grid, rule));
        check(&grid.map(|&cell| f32::from(cell)), &rule::convolution(&weights, |_, sum| sum));
        check(&grid.map(|&cell| cell == 0), &Conway);
    }
}

#[test]
fn the_twins_agree_on_every_back_end() {
    for backend in ["portable", "avx2"] {
        let mut tests = Command::new(std::env::current_exe().unwrap());
        let output =
            tests.args(["twin_of", "a_seed_"]).env("GRIDLAB_BACKEND", backend).output().unwrap();
        let report = String::from_utf8_lossy(&output.stdout);
        assert!(
            output.status.success() && report.contains("twin_of_table ... ok"),
            "{backend}: {report}"
        );
    }
}

#[test]
fn a_plain_rule_sees_each_cell_once_in_reading_order() {
    let (mut grid, seen) = (Grid::from_fn(100, 3, |x, _| x.to_string()), RefCell::new(Vec::new()));
    let rule = rule::from_fn(|around: Neighbourhood<'_, String>| {
        seen.borrow_mut().push(around.position());
        around.get(1, 0).cloned().unwrap_or_default()
    });
    grid.advance(&rule, 2);
    let once: Vec<_> = grid.enumerate().map(|(position, _)| position).collect();
    assert_eq!((seen.into_inner(), grid[(5, 1)].as_str()), (once.repeat(2), "7"));
}

#[test]
fn a_step_allocates_nothing_after_the_first() {
    for rule in one_of_each() {
        let mut grid = noise(100, 20, 1).map(|cell| cell % 4);
        grid.step(&rule);
        assert_eq!(allocation_counter::measure(|| grid.advance(&rule, 3)).count_total, 0);
    }
    let (mut grid, rule) =
        (Grid::filled(99, 9, 1.0), rule::convolution(&Grid::filled(5, 5, 0.1), |_, sum| sum));
    grid.step(&rule);
    assert_eq!(allocation_counter::measure(|| grid.step(&rule)).count_total, 0);
}
