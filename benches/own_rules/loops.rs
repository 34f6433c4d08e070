//! The baselines: loops over row slices, without bounds checks inside, which the compiler
//! vectorises where it can. The grids have dead edges, but for Ising's torus.

use crate::simulations::{RADIUS, SPAN, Wire, acceptance, grow, react, ring, tumble};

/// Steps by three padded rows. `next` gets the three cells above, around and below.
#[inline(always)]
fn by_rows<T: Copy + Default>(
    width: usize,
    cells: &[T],
    out: &mut [T],
    mut next: impl FnMut(&[T], &[T], &[T]) -> T,
) {
    let dead = vec![T::default(); width];
    let row = |y: usize| {
        cells.get(y.wrapping_mul(width)..).and_then(|rest| rest.get(..width)).unwrap_or(&dead)
    };
    for (y, out) in out.chunks_exact_mut(width).enumerate() {
        let (above, middle, below) = (row(y.wrapping_sub(1)), row(y), row(y + 1));
        let [a, m, b] = [above, middle, below].map(|row| [T::default(), row[0], row[1]]);
        out[0] = next(&a, &m, &b);
        let threes = above.windows(3).zip(middle.windows(3)).zip(below.windows(3));
        for (out, ((a, m), b)) in out[1..].iter_mut().zip(threes) {
            *out = next(a, m, b);
        }
        let [a, m, b] =
            [above, middle, below].map(|row| [row[width - 2], row[width - 1], T::default()]);
        out[width - 1] = next(&a, &m, &b);
    }
}

pub(crate) fn sandpile(width: usize, cells: &[u8], out: &mut [u8]) {
    by_rows(
        width,
        cells,
        out,
        #[inline(always)]
        |a, m, b| m[1] % 4 + a[1] / 4 + m[0] / 4 + m[2] / 4 + b[1] / 4,
    );
}

pub(crate) fn wireworld(width: usize, cells: &[u8], out: &mut [u8]) {
    by_rows(
        width,
        cells,
        out,
        #[inline(always)]
        |a, m, b| {
            let head = |cell: u8| u8::from(cell == 1);
            let heads = head(a[0])
                + head(a[1])
                + head(a[2])
                + head(m[0])
                + head(m[2])
                + head(b[0])
                + head(b[1])
                + head(b[2]);
            let wire = if heads == 1 || heads == 2 { 1 } else { 3 };
            if m[1] == 3 { wire } else { m[1] + u8::from(m[1] != 0) }
        },
    );
}

pub(crate) fn wireworld_by_match(width: usize, cells: &[Wire], out: &mut [Wire]) {
    by_rows(
        width,
        cells,
        out,
        #[inline(always)]
        |a, m, b| match m[1] {
            Wire::Empty => Wire::Empty,
            Wire::Head => Wire::Tail,
            Wire::Tail => Wire::Copper,
            Wire::Copper => {
                let around = [a[0], a[1], a[2], m[0], m[2], b[0], b[1], b[2]];
                let heads = around.iter().filter(|&&cell| cell == Wire::Head).count();
                if heads == 1 || heads == 2 { Wire::Head } else { Wire::Copper }
            }
        },
    );
}

pub(crate) fn gray_scott(width: usize, cells: &[(f32, f32)], out: &mut [(f32, f32)]) {
    by_rows(
        width,
        cells,
        out,
        #[inline(always)]
        |a, m, b| react(m[1], [a[1], m[0], m[2], b[1]]),
    );
}

/// A grain falls if there is room below; the lowest fall out.
pub(crate) fn sand(width: usize, cells: &[bool], out: &mut [bool]) {
    by_rows(
        width,
        cells,
        out,
        #[inline(always)]
        |a, m, b| m[1] & b[1] | !m[1] & a[1],
    );
}

pub(crate) fn rule_30(width: usize, cells: &[bool], out: &mut [bool]) {
    out[0] = cells[0] | cells[1];
    for (out, three) in out[1..].iter_mut().zip(cells.windows(3)) {
        *out = three[0] ^ (three[1] | three[2]);
    }
    out[width - 1] = cells[width - 2] ^ cells[width - 1];
}

pub(crate) fn sand_in_blocks(width: usize, cells: &mut [bool], first: usize) {
    for pair in cells[first * width..].chunks_exact_mut(2 * width) {
        let (upper, lower) = pair.split_at_mut(width);
        for (a, b) in upper[first..].chunks_exact_mut(2).zip(lower[first..].chunks_exact_mut(2)) {
            [[a[0], a[1]], [b[0], b[1]]] = tumble([[a[0], a[1]], [b[0], b[1]]]);
        }
    }
}

/// About the cheapest generator that anyone uses.
pub(crate) struct Xorshift(pub(crate) u64);

impl Xorshift {
    pub(crate) fn word(&mut self) -> u32 {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 7;
        self.0 ^= self.0 << 17;
        (self.0 >> 32) as u32
    }
}

#[inline(always)]
fn try_flip(
    width: usize,
    spins: &mut [i8],
    (x, y): (usize, usize),
    odds: &[f64; 5],
    random: &mut Xorshift,
) {
    let before = |at: usize| if at == 0 { width - 1 } else { at - 1 };
    let after = |at: usize| if at + 1 == width { 0 } else { at + 1 };
    let spin = |x: usize, y: usize| spins[y * width + x];
    let (own, sum) = (
        spin(x, y),
        spin(before(x), y) + spin(after(x), y) + spin(x, before(y)) + spin(x, after(y)),
    );
    let flips = f64::from(random.word()) < odds[(own * sum + 4) as usize / 2] * 4_294_967_296.0;
    spins[y * width + x] = if flips { -own } else { own };
}

/// The squares of one colour of a chessboard, in place.
pub(crate) fn ising(width: usize, spins: &mut [i8], colour: usize, random: &mut Xorshift) {
    let odds = acceptance();
    for y in 0..width {
        for x in ((y + colour) % 2..width).step_by(2) {
            try_flip(width, spins, (x, y), &odds, random);
        }
    }
}

/// As many random cells as the grid has, which is cheaper than a shuffle.
pub(crate) fn ising_at_random(width: usize, spins: &mut [i8], random: &mut Xorshift) {
    let odds = acceptance();
    for _ in 0..spins.len() {
        let word = random.word() as usize;
        try_flip(
            width,
            spins,
            (((word & 0xFFFF) * width) >> 16, ((word >> 16) * width) >> 16),
            &odds,
            random,
        );
    }
}

pub(crate) fn forest_fire(width: usize, cells: &[u8], out: &mut [u8], random: &mut Xorshift) {
    by_rows(
        width,
        cells,
        out,
        #[inline(always)]
        |a, m, b| match m[1] {
            0 => u8::from(random.word() < u32::MAX / 100),
            1 => {
                1 + u8::from(
                    [a[1], m[0], m[2], b[1]].contains(&2) || random.word() < u32::MAX / 100_000,
                )
            }
            _ => 0,
        },
    );
}

fn near(at: usize, length: usize) -> std::ops::Range<usize> {
    at.saturating_sub(RADIUS)..(at + RADIUS + 1).min(length)
}

pub(crate) fn majority_by_brute_force(width: usize, cells: &[bool], out: &mut [bool]) {
    for (y, out) in out.chunks_exact_mut(width).enumerate() {
        for (x, out) in out.iter_mut().enumerate() {
            let rows = near(y, width).map(|y| &cells[y * width..][near(x, width)]);
            let count: u32 =
                rows.map(|row| row.iter().map(|&live| u32::from(live)).sum::<u32>()).sum();
            *out = count - u32::from(cells[y * width + x]) > 220;
        }
    }
}

pub(crate) fn majority_by_running_sums(width: usize, cells: &[bool], out: &mut [bool]) {
    let mut columns = vec![0_u16; width + SPAN];
    let row = |y: usize| &cells[y * width..][..width];
    for y in 0..width + RADIUS {
        if y < width {
            columns[RADIUS + 1..]
                .iter_mut()
                .zip(row(y))
                .for_each(|(sum, &live)| *sum += u16::from(live));
        }
        if let Some(y) = y.checked_sub(SPAN) {
            columns[RADIUS + 1..]
                .iter_mut()
                .zip(row(y))
                .for_each(|(sum, &live)| *sum -= u16::from(live));
        }
        let Some(y) = y.checked_sub(RADIUS) else { continue };
        let mut count: u16 = columns[..SPAN].iter().sum();
        let ends = columns.iter().zip(&columns[SPAN..]);
        for ((out, &live), (leaves, enters)) in out[y * width..].iter_mut().zip(row(y)).zip(ends) {
            count = count + enters - leaves;
            *out = count - u16::from(live) > 220;
        }
    }
}

/// A sum for each cell in turn, over slices of the rows.
pub(crate) fn lenia_by_cells(width: usize, cells: &[f32], out: &mut [f32]) {
    let weights = ring();
    for (y, out) in out.chunks_exact_mut(width).enumerate() {
        for (x, out) in out.iter_mut().enumerate() {
            let (columns, mut sum) = (near(x, width), 0.0);
            for row in near(y, width) {
                let weights =
                    &weights.as_slice()[(row + RADIUS - y) * SPAN + columns.start + RADIUS - x..];
                sum += cells[row * width..][columns.clone()]
                    .iter()
                    .zip(weights)
                    .map(|(a, b)| a * b)
                    .sum::<f32>();
            }
            *out = grow(cells[y * width + x], sum);
        }
    }
}

/// A whole row for each weight in turn, which the compiler vectorises.
pub(crate) fn lenia_by_rows(width: usize, cells: &[f32], out: &mut [f32]) {
    let weights = ring();
    for (y, sums) in out.chunks_exact_mut(width).enumerate() {
        sums.fill(0.0);
        for row in near(y, width) {
            for dx in 0..SPAN {
                let weight = weights[(dx, row + RADIUS - y)];
                let from = &cells[row * width..][dx.saturating_sub(RADIUS)..width];
                let to = &mut sums[RADIUS.saturating_sub(dx)..];
                to.iter_mut().zip(from).for_each(|(sum, cell)| *sum += weight * cell);
            }
        }
        sums.iter_mut().zip(&cells[y * width..]).for_each(|(sum, &cell)| *sum = grow(cell, *sum));
    }
}
