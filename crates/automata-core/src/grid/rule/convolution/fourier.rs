//! Fourier transforms of sixteen sequences at once, one in each lane of a vector.
//!
//! A convolution has hundreds of rows or columns to transform alike, so no lane ever has to meet
//! another, and plain loops fill the widest vectors. That is faster here than `realfft`, which
//! would also add five seconds to every build and thirteen to one that uses it.
//!
//! The method is Cooley and Tukey's, in place. Going forwards, each pass cuts every span of the
//! sequence into 2, 3, 4 or 5 interleaved frequencies, so these end up in a shuffled order. Going
//! back undoes the passes in reverse, and so needs no sorting either.

use std::f64::consts::TAU;
use std::hint::black_box;
use std::ops::{Add, Mul, Sub};

use crate::kernel::{array_of, widest};

pub(super) const LANES: usize = 16;
pub(super) type Lanes = [f32; LANES];

/// A complex number.
#[derive(Clone, Copy)]
pub(super) struct Number {
    re: f32,
    im: f32,
}

impl Number {
    #[inline(always)]
    pub(super) fn conjugate(self) -> Self {
        Self { re: self.re, im: -self.im }
    }

    /// Times `i`.
    #[inline(always)]
    pub(super) fn turned(self) -> Self {
        Self { re: -self.im, im: self.re }
    }
}

macro_rules! operator {
    ($name:ident<$other:ty>::$method:ident, |$a:ident, $b:ident| $re:expr, $im:expr) => {
        impl $name<$other> for Number {
            type Output = Self;

            #[inline(always)]
            fn $method(self, $b: $other) -> Self {
                let $a = self;
                Self { re: $re, im: $im }
            }
        }
    };
}

operator!(Add<Number>::add, |a, b| a.re + b.re, a.im + b.im);
operator!(Sub<Number>::sub, |a, b| a.re - b.re, a.im - b.im);
operator!(Mul<f32>::mul, |a, b| a.re * b, a.im * b);
operator!(Mul<Number>::mul, |a, b| a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re);

/// A complex number in each lane.
#[derive(Clone, Copy, Default)]
#[repr(C, align(64))]
pub(in crate::grid) struct Complex {
    pub(super) re: Lanes,
    pub(super) im: Lanes,
}

/// Applies `work` to each lane. It is written as one loop over the lanes, with all the arithmetic
/// inside, because that is what the compiler reliably turns into whole vectors.
#[inline(always)]
pub(super) fn lane_by_lane<const FROM: usize, const TO: usize>(
    inputs: [&Complex; FROM],
    work: impl Fn([Number; FROM]) -> [Number; TO],
) -> [Complex; TO] {
    let mut outputs = [Complex { re: [0.0; LANES], im: [0.0; LANES] }; TO];
    for lane in 0..LANES {
        let numbers = work(array_of(
            #[inline(always)]
            |at| Number { re: inputs[at].re[lane], im: inputs[at].im[lane] },
        ));
        for at in 0..TO {
            (outputs[at].re[lane], outputs[at].im[lane]) = (numbers[at].re, numbers[at].im);
        }
    }
    // Or the compiler vectorises the caller's loop instead, and gathers a lane from each round.
    black_box(());
    outputs
}

/// The transform for sequences of one length.
pub(super) struct Fourier {
    /// Into how many parts each pass cuts a span.
    radices: Vec<usize>,
    /// The powers of `e^(-2πi / length)`.
    roots: Vec<Number>,
    /// Where each frequency ends up.
    pub(super) places: Vec<usize>,
}

/// The passes for a length, unless it has a prime factor above 5.
pub(super) fn radices(mut length: usize) -> Option<Vec<usize>> {
    let mut radices = Vec::new();
    for radix in [4, 2, 3, 5] {
        while length > 1 && length.is_multiple_of(radix) {
            radices.push(radix);
            length /= radix;
        }
    }
    (length == 1).then_some(radices)
}

impl Fourier {
    pub(super) fn new(length: usize) -> Self {
        let radices = radices(length).expect("only such lengths are chosen");
        let root = |power: usize| {
            let (sine, cosine) = (-TAU * power as f64 / length as f64).sin_cos();
            Number { re: cosine as f32, im: sine as f32 }
        };
        // The digits of a frequency, from the last, pick ever smaller parts of the sequence.
        let place = |mut frequency: usize| {
            let mut span = length;
            let part = |radix: &usize| {
                let digit = frequency % radix;
                (frequency, span) = (frequency / radix, span / radix);
                digit * span
            };
            radices.iter().map(part).sum()
        };
        let places = (0..length).map(place).collect();
        Self { roots: (0..length).map(root).collect(), places, radices }
    }

    pub(super) fn forwards(&self, sequence: &mut [Complex]) {
        let mut span = self.roots.len();
        for &radix in &self.radices {
            self.pass::<false>(radix, span, sequence);
            span /= radix;
        }
    }

    /// Undoes [`forwards`](Self::forwards), but for a factor of the length.
    pub(super) fn backwards(&self, sequence: &mut [Complex]) {
        let mut span = 1;
        for &radix in self.radices.iter().rev() {
            span *= radix;
            self.pass::<true>(radix, span, sequence);
        }
    }

    fn pass<const BACK: bool>(&self, radix: usize, span: usize, sequence: &mut [Complex]) {
        let (sequence, roots) = (&mut sequence[..self.roots.len()], &self.roots[..]);
        widest(
            sequence,
            #[inline(always)]
            |sequence| match radix {
                2 => pass::<2, BACK>(sequence, span, roots),
                3 => pass::<3, BACK>(sequence, span, roots),
                4 => pass::<4, BACK>(sequence, span, roots),
                _ => pass::<5, BACK>(sequence, span, roots),
            },
        );
    }
}

#[inline(always)]
fn pass<const RADIX: usize, const BACK: bool>(
    sequence: &mut [Complex],
    span: usize,
    roots: &[Number],
) {
    let (apart, root_step) = (span / RADIX, roots.len() / span);
    for part in sequence.chunks_exact_mut(span) {
        for first in 0..apart {
            let roots: [Number; RADIX] = array_of(
                #[inline(always)]
                |at| roots[at * first * root_step],
            );
            let inputs = array_of(
                #[inline(always)]
                |at| &part[first + at * apart],
            );
            let outputs = lane_by_lane(
                inputs,
                #[inline(always)]
                |numbers| step::<RADIX, BACK>(numbers, roots),
            );
            for at in 0..RADIX {
                part[first + at * apart] = outputs[at];
            }
        }
    }
}

/// A butterfly, and then each frequency but the first times its root; or the undoing of that.
#[inline(always)]
fn step<const RADIX: usize, const BACK: bool>(
    mut numbers: [Number; RADIX],
    roots: [Number; RADIX],
) -> [Number; RADIX] {
    if !BACK {
        butterfly(&mut numbers);
    }
    for at in 1..RADIX {
        numbers[at] = numbers[at] * if BACK { roots[at].conjugate() } else { roots[at] };
    }
    if BACK {
        // The inverse differs only in that the frequencies are negated.
        butterfly(&mut numbers);
        for at in 1..RADIX.div_ceil(2) {
            (numbers[at], numbers[RADIX - at]) = (numbers[RADIX - at], numbers[at]);
        }
    }
    numbers
}

/// The whole transform of two to five numbers.
#[inline(always)]
fn butterfly<const RADIX: usize>(numbers: &mut [Number; RADIX]) {
    const SINE_OF_A_THIRD: f32 = 0.866_025_4;
    /// The cosines and the sines of one and of two fifths of a turn.
    const FIFTHS: [[f32; 2]; 2] = [[0.309_017, -0.809_017], [0.951_056_54, 0.587_785_24]];

    match &mut numbers[..] {
        [a, b] => (*a, *b) = (*a + *b, *a - *b),
        [a, b, c] => {
            let (sum, side) = (*b + *c, ((*b - *c) * SINE_OF_A_THIRD).turned());
            let middle = *a - sum * 0.5;
            (*a, *b, *c) = (*a + sum, middle - side, middle + side);
        }
        [a, b, c, d] => {
            let (even, odd, middle, side) = (*a + *c, *b + *d, *a - *c, (*b - *d).turned());
            (*a, *b, *c, *d) = (even + odd, middle - side, even - odd, middle + side);
        }
        [a, b, c, d, e] => {
            let [[cosine, second_cosine], [sine, second_sine]] = FIFTHS;
            let (outer, inner, outer_gap, inner_gap) = (*b + *e, *c + *d, *b - *e, *c - *d);
            let near = *a + outer * cosine + inner * second_cosine;
            let far = *a + outer * second_cosine + inner * cosine;
            let near_side = (outer_gap * sine + inner_gap * second_sine).turned();
            let far_side = (outer_gap * second_sine - inner_gap * sine).turned();
            (*b, *c, *d, *e) = (near - near_side, far - far_side, far + far_side, near + near_side);
            *a = *a + outer + inner;
        }
        _ => unreachable!("there is no other radix"),
    }
}

/// Exchanges the rows and the lanes of a square. Interleaving its two halves turns the binary
/// digits of each number's place by one, so doing that four times swaps the row with the lane.
#[inline(always)]
pub(super) fn transpose(square: &mut [Lanes; LANES]) {
    #[inline(always)]
    fn interleave(from: &[Lanes; LANES], to: &mut [Lanes; LANES]) {
        let (upper, lower) = from.as_flattened().split_at(LANES * LANES / 2);
        let pairs = to.as_flattened_mut().as_chunks_mut::<2>().0;
        for at in 0..LANES * LANES / 2 {
            pairs[at] = [upper[at], lower[at]];
        }
    }
    let mut other = [[0.0; LANES]; LANES];
    for _ in 0..2 {
        interleave(square, &mut other);
        interleave(&other, square);
    }
}
