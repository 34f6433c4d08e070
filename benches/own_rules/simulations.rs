//! The simulations, as a user of the crate writes them.

use std::mem;

use automata_core::{Edges, Grid, Neighbourhood, Neighbours, Rule, rule};

use crate::contest::{Contest, PLAIN, stepper};
use crate::loops::{self, Xorshift};

const SIDE: usize = 1024;
pub(crate) const RADIUS: usize = 10;
pub(crate) const SPAN: usize = 2 * RADIUS + 1;

pub(crate) fn all() -> impl Iterator<Item = Contest> {
    let makers = [
        sandpile,
        wireworld,
        gray_scott,
        ising,
        sand,
        forest_fire,
        rule_30,
        majority,
        lenia,
        parallel,
        crate::resting::all,
        #[cfg(feature = "realfft")]
        crate::transforms::all,
    ];
    makers.into_iter().flat_map(|make| make())
}

fn noise<T>(side: usize, cell: impl Fn(u32) -> T) -> Grid<T> {
    let mut random = Xorshift(0x9E37_79B9_7F4A_7C15);
    Grid::from_fn(side, side, |_, _| cell(random.word()))
}

/// A rule as release 1.0 had it: a type with `next`, and no hint to inline it.
macro_rules! plain {
    ($cell:ty, $radius:expr, $state:ty = $value:expr, |$own:pat_param, $around:ident| $next:expr) => {{
        struct Plain($state);

        impl Rule for Plain {
            type Cell = $cell;

            fn next(&self, $around: Neighbourhood<'_, $cell>) -> $cell {
                let $own = &self.0;
                $next
            }

            fn radius(&self) -> usize {
                $radius
            }
        }
        Plain($value)
    }};
    ($cell:ty, |$around:ident| $next:expr) => {
        plain!($cell, 1, () = (), |_, $around| $next)
    };
}

fn sandpile() -> Vec<Contest> {
    let start = noise(SIDE, |word| (word % 8) as u8);
    let stencil = rule::stencil(|[[_, n, _], [w, c, e], [_, s, _]]: [[u8; 3]; 3]| {
        c % 4 + n / 4 + w / 4 + e / 4 + s / 4
    });
    let by_iterator = plain!(u8, |around| around.centre() % 4
        + around.von_neumann().map(|cell| cell / 4).sum::<u8>());
    let by_get = plain!(u8, |around| {
        let spill = |dx, dy| around.get(dx, dy).map_or(0, |cell| cell / 4);
        around.centre() % 4 + spill(0, -1) + spill(-1, 0) + spill(1, 0) + spill(0, 1)
    });
    vec![
        Contest::checked(("stencil", "sandpile"), &start, loops::sandpile, stencil, u8::eq),
        Contest::checked(
            (PLAIN, "sandpile by von_neumann"),
            &start,
            loops::sandpile,
            by_iterator,
            u8::eq,
        ),
        Contest::checked((PLAIN, "sandpile by get"), &start, loops::sandpile, by_get, u8::eq),
    ]
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Wire {
    #[default]
    Empty,
    Head,
    Tail,
    Copper,
}

fn wireworld() -> Vec<Contest> {
    use Wire::*;
    let start = noise(SIDE, |word| [0, 0, 0, 1, 2, 3, 3, 3][word as usize % 8]);
    let stencil = rule::stencil(|cells: [[u8; 3]; 3]| {
        let heads: u8 = cells.as_flattened().iter().map(|&cell| u8::from(cell == 1)).sum();
        let wire = if heads == 1 || heads == 2 { 1 } else { 3 };
        if cells[1][1] == 3 { wire } else { cells[1][1] + u8::from(cells[1][1] != 0) }
    });
    let by_count = plain!(u8, |around| match around.centre() {
        0 => 0,
        1 => 2,
        3 if matches!(around.count(|&cell| cell == 1), 1 | 2) => 1,
        _ => 3,
    });
    let by_match = plain!(Wire, |around| match around.centre() {
        Empty => Empty,
        Head => Tail,
        Copper if matches!(around.count(|&cell| cell == Head), 1 | 2) => Head,
        Tail | Copper => Copper,
    });
    let states = [Empty, Head, Tail, Copper];
    let table = rule::table(states, by_match).expect("it has four states");
    let circuit = start.map(|&cell| states[usize::from(cell)]);
    vec![
        Contest::checked(("stencil", "WireWorld"), &start, loops::wireworld, stencil, u8::eq),
        Contest::checked((PLAIN, "WireWorld by count"), &start, loops::wireworld, by_count, u8::eq),
        Contest::checked(
            ("table", "WireWorld by match"),
            &circuit,
            loops::wireworld_by_match,
            table,
            Wire::eq,
        ),
    ]
}

#[inline]
pub(crate) fn react((u, v): (f32, f32), [n, w, e, s]: [(f32, f32); 4]) -> (f32, f32) {
    let (du, dv) = (n.0 + w.0 + e.0 + s.0 - 4.0 * u, n.1 + w.1 + e.1 + s.1 - 4.0 * v);
    (u + 0.2 * du - u * v * v + 0.055 * (1.0 - u), v + 0.1 * dv + u * v * v - 0.117 * v)
}

fn chemicals(side: usize) -> Grid<(f32, f32)> {
    noise(side, |word| (0.5, (word % 100) as f32 / 200.0))
}

fn reaction() -> impl Rule<Cell = (f32, f32)> + Sync {
    rule::stencil(|[[_, n, _], [w, c, e], [_, s, _]]: [[(f32, f32); 3]; 3]| react(c, [n, w, e, s]))
}

fn gray_scott() -> Vec<Contest> {
    let by_get = plain!((f32, f32), |around| {
        let cell = |dx, dy| around.get(dx, dy).copied().unwrap_or_default();
        react(*around.centre(), [cell(0, -1), cell(-1, 0), cell(1, 0), cell(0, 1)])
    });
    let start = chemicals(SIDE);
    vec![
        Contest::checked(
            ("stencil", "Gray-Scott"),
            &start,
            loops::gray_scott,
            reaction(),
            PartialEq::eq,
        ),
        Contest::checked((PLAIN, "Gray-Scott"), &start, loops::gray_scott, by_get, PartialEq::eq),
    ]
}

/// The odds of a flip, as the spin times its neighbours goes from -4 to 4, near the critical point.
pub(crate) fn acceptance() -> [f64; 5] {
    std::array::from_fn(|half| (-2.0 * (2.0 * half as f64 - 4.0) / 2.3).exp())
}

fn ising() -> Vec<Contest> {
    let start = noise(SIDE, |word| if word % 2 == 0 { 1_i8 } else { -1 }).with_edges(Edges::Torus);
    let odds = acceptance();
    let chessboard = || {
        let (mut colour, mut random) = (1, Xorshift(1));
        move |width, spins: &mut Vec<i8>, _: &mut Vec<i8>| {
            colour ^= 1;
            loops::ising(width, spins, colour, &mut random);
        }
    };
    let chance = rule::chance(1, move |[[_, n, _], [w, c, e], [_, s, _]]: [[i8; 3]; 3], dice| {
        let ((x, y), alignment) = (dice.position(), c * (n + w + e + s));
        let has_turn = (x + y) % 2 == dice.generation() as usize % 2;
        let odds = if alignment > 2 {
            odds[4]
        } else if alignment > 0 {
            odds[3]
        } else {
            1.0
        };
        if has_turn & dice.chance(odds) { -c } else { c }
    });
    let plain = plain!(i8, 1, [f64; 5] = odds, |odds, around| {
        let ((x, y), own) = (around.position(), *around.centre());
        let has_turn = (x + y) % 2 == around.generation() as usize % 2;
        let alignment = own * around.von_neumann().sum::<i8>();
        if has_turn && around.dice(1).chance(odds[(alignment + 4) as usize / 2]) {
            -own
        } else {
            own
        }
    });
    let in_turns = rule::random_order(1, move |spins: &mut Grid<i8>, (x, y), dice| {
        let [[_, n, _], [w, c, e], [_, s, _]] = spins.window(x, y);
        spins[(x, y)] =
            if dice.chance(odds[(c * (n + w + e + s) + 4) as usize / 2]) { -c } else { c };
    });
    let mut random = Xorshift(1);
    let at_random = move |width, spins: &mut Vec<i8>, _: &mut Vec<i8>| {
        loops::ising_at_random(width, spins, &mut random)
    };
    vec![
        Contest::new(("chance", "Ising on a chessboard"), &start, chessboard(), chance),
        Contest::new((PLAIN, "Ising on a chessboard"), &start, chessboard(), plain),
        Contest::new(("random_order", "Ising"), &start, at_random, in_turns),
    ]
}

/// Grains fall, and then slide off one another.
#[inline]
pub(crate) fn tumble([[a, b], [c, d]]: [[bool; 2]; 2]) -> [[bool; 2]; 2] {
    let [a, b, c, d] = [a & c, b & d, a | c, b | d];
    [[a & d, b & c], [c | b, d | a]]
}

fn sand() -> Vec<Contest> {
    let start = noise(SIDE, |word| word % 3 == 0);
    let stencil = rule::stencil(|[[_, n, _], [_, c, _], [_, s, _]]: [[bool; 3]; 3]| c & s | !c & n);
    let plain = plain!(bool, |around| {
        let cell = |dy| around.get(0, dy) == Some(&true);
        cell(0) & cell(1) | !cell(0) & cell(-1)
    });
    let mut first = 1;
    let in_blocks = move |width, cells: &mut Vec<bool>, _: &mut Vec<bool>| {
        first ^= 1;
        loops::sand_in_blocks(width, cells, first);
    };
    vec![
        Contest::checked(("stencil", "falling sand"), &start, loops::sand, stencil, bool::eq),
        Contest::checked((PLAIN, "falling sand"), &start, loops::sand, plain, bool::eq),
        Contest::new(("blocks", "falling sand"), &start, in_blocks, rule::blocks(tumble)),
    ]
}

fn forest_fire() -> Vec<Contest> {
    let rule = rule::chance(1, |[[_, n, _], [w, c, e], [_, s, _]]: [[u8; 3]; 3], dice| match c {
        0 => u8::from(dice.chance(0.01)),
        1 => 1 + u8::from(n == 2 || w == 2 || e == 2 || s == 2 || dice.chance(1e-5)),
        _ => 0,
    });
    let mut random = Xorshift(1);
    let by_hand = move |width, cells: &mut Vec<u8>, next: &mut Vec<u8>| {
        loops::forest_fire(width, cells, next, &mut random);
        mem::swap(cells, next);
    };
    vec![Contest::new(
        ("chance", "forest fire"),
        &noise(SIDE, |word| (word % 2) as u8),
        by_hand,
        rule,
    )]
}

fn rule_30() -> Vec<Contest> {
    let start = Grid::random(SIDE * SIDE, 1, 0.5, 1);
    let stencil = rule::stencil(|[_, [w, c, e], _]: [[bool; 3]; 3]| w ^ (c | e));
    let plain = plain!(bool, |around| {
        let cell = |dx| around.get(dx, 0) == Some(&true);
        cell(-1) ^ (cell(0) | cell(1))
    });
    vec![
        Contest::checked(
            ("stencil", "Rule 30 on one row"),
            &start,
            loops::rule_30,
            stencil,
            bool::eq,
        ),
        Contest::checked((PLAIN, "Rule 30 on one row"), &start, loops::rule_30, plain, bool::eq),
    ]
}

fn vote(neighbours: Neighbours) -> impl Rule<Cell = bool> + Sync {
    rule::count(neighbours, RADIUS, |live: bool| live, |_, count| count > 220)
}

fn majority() -> Vec<Contest> {
    let start = Grid::random(SIDE, SIDE, 0.5, 1);
    let plain = plain!(bool, RADIUS, () = (), |_, around| around.count(|&live| live) > 220);
    let (sums, brute_force) = (loops::majority_by_running_sums, loops::majority_by_brute_force);
    vec![
        Contest::checked(
            ("count", "radius 10, against running sums"),
            &start,
            sums,
            vote(Neighbours::Moore),
            bool::eq,
        ),
        Contest::checked(
            (PLAIN, "radius 10, against brute force"),
            &start,
            brute_force,
            plain,
            bool::eq,
        ),
    ]
}

pub(crate) fn ring() -> Grid<f32> {
    let ring = Grid::from_fn(SPAN, SPAN, |x, y| {
        let distance =
            (x as f32 - RADIUS as f32).hypot(y as f32 - RADIUS as f32) / (RADIUS + 1) as f32;
        (4.0 * distance * (1.0 - distance)).max(0.0).powi(4)
    });
    let total: f32 = ring.iter().sum();
    ring.map(|weight| weight / total)
}

#[inline]
pub(crate) fn grow(cell: f32, sum: f32) -> f32 {
    let bell = (1.0 - (sum - 0.15).powi(2) * 400.0).max(0.0).powi(4);
    (cell + 0.1 * (2.0 * bell - 1.0)).clamp(0.0, 1.0)
}

fn lenia() -> Vec<Contest> {
    let start = noise(SIDE, |word| (word % 100) as f32 / 330.0);
    let plain = plain!(f32, RADIUS, Grid<f32> = ring(), |weights, around| {
        let mut sum = 0.0;
        for (dy, row) in (-10..).zip(weights.rows()) {
            for (dx, weight) in (-10..).zip(row) {
                sum += weight * around.get(dx, dy).unwrap_or(&0.0);
            }
        }
        grow(*around.centre(), sum)
    });
    let (rule, close) = (rule::convolution(&ring(), grow), |a: &f32, b: &f32| (a - b).abs() < 1e-4);
    vec![
        Contest::checked(
            ("convolution", "Lenia, against a sum a cell"),
            &start,
            loops::lenia_by_cells,
            rule.clone(),
            close,
        ),
        Contest::checked(
            ("convolution", "Lenia, against a row a weight"),
            &start,
            loops::lenia_by_rows,
            rule,
            close,
        ),
        Contest::checked(
            (PLAIN, "Lenia, against a sum a cell"),
            &start,
            loops::lenia_by_cells,
            plain,
            close,
        ),
    ]
}

/// At twice the side, against the same rule on one thread.
fn parallel() -> Vec<Contest> {
    fn contest<T: Clone + Send + Sync + 'static, R: Rule<Cell = T> + Sync + 'static>(
        name: &'static str,
        start: &Grid<T>,
        rule: impl Fn() -> R,
    ) -> Contest {
        let (baseline, ours) = (stepper(start, rule()), stepper(start, rule::parallel(rule())));
        Contest { kind: "parallel", name, baseline, ours }
    }
    let side = 2 * SIDE;
    vec![
        contest("Gray-Scott", &chemicals(side), reaction),
        contest("radius 10", &Grid::random(side, side, 0.5, 1), || vote(Neighbours::Moore)),
        contest("Lenia", &noise(side, |word| (word % 100) as f32 / 330.0), || {
            rule::convolution(&ring(), grow)
        }),
    ]
}
