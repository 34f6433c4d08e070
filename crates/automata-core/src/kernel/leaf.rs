//! HashLife's base case: the centre of 64x64 cells, up to 16 generations on, all in registers.

use std::sync::LazyLock;

use super::decay::decay;
use super::logic::{Logic, Row, RuleJob};
use super::{Backend, Block, MAX_PLANES, Program, Rect, Vector, block};

/// As far as the centre depends on these cells alone.
pub(crate) const LEAF_GENERATIONS: u32 = 16;

/// The centre of four blocks, in reading order, after `generations`. The two programs take turns.
#[inline]
pub(crate) fn advance_leaves(
    backend: Backend,
    programs: &[&Program; 2],
    quarters: [&Block; 4],
    generations: u32,
) -> Block {
    if std::ptr::eq(programs[0], programs[1]) {
        return programs[0].run(backend, Centre { quarters, generations });
    }
    let square = advance_whole(backend, programs, quarters, generations);
    Program::Conway.run(backend, Centre { quarters: square.each_ref(), generations: 0 })
}

/// How many of four blocks differ four generations later, as far as they show by themselves.
pub(crate) fn changing_leaves(
    backend: Backend,
    programs: &[&Program; 2],
    quarters: [&Block; 4],
) -> u32 {
    static SURE: LazyLock<[Block; 4]> = LazyLock::new(|| {
        let sure = Rect::sized(64, 64).grown(-4);
        [(0, 0), (32, 0), (0, 32), (32, 32)].map(|(x, y)| block::mask(sure.moved(-x, -y)))
    });
    let later = advance_whole(backend, programs, quarters, 4);
    let differences = (0..4).map(|at| {
        block::zip(&block::zip(quarters[at], &later[at], |a, b| a ^ b), &SURE[at], |a, b| a & b)
    });
    differences.filter(|difference| !block::is_empty(difference)).count() as u32
}

fn advance_whole(
    backend: Backend,
    programs: &[&Program; 2],
    quarters: [&Block; 4],
    generations: u32,
) -> [Block; 4] {
    let step =
        |square, generation: u32| programs[generation as usize % 2].run(backend, Whole(&square));
    (0..generations).fold(quarters.map(|quarter| *quarter), step)
}

/// 64 rows of a word each, the even ones apart from the odd ones. So half of each row's
/// neighbours are in the same place in another vector, and need no sliding.
struct FourLeaves<V> {
    even: [V; 32],
    odd: [V; 32],
}

impl<V: Vector> FourLeaves<V> {
    const VECTORS: usize = 32 / V::WORDS;
    const LOW_HALF: u64 = u32::MAX as u64;

    #[inline(always)]
    fn new(quarters: [&Block; 4]) -> Self {
        let mut square = Self { even: [V::zero(); 32], odd: [V::zero(); 32] };
        for at in 0..Self::VECTORS {
            let (half, word) = (at * V::WORDS / block::WORDS, at * V::WORDS % block::WORDS);
            let west = V::load(&quarters[2 * half][word..]);
            let east = V::load(&quarters[2 * half + 1][word..]);
            (square.even[at], square.odd[at]) = Self::exchange(west, east);
        }
        square
    }

    /// The low halves of both words together, and their high halves. It is its own inverse.
    #[inline(always)]
    fn exchange(first: V, second: V) -> (V, V) {
        let low = V::splat(Self::LOW_HALF);
        (low.select(first, second.shl(32)), low.select(first.shr(32), second))
    }

    /// The even vectors, then the odd ones.
    #[inline(always)]
    fn vector(&mut self, at: usize) -> &mut V {
        if at < Self::VECTORS { &mut self.even[at] } else { &mut self.odd[at - Self::VECTORS] }
    }

    /// The middle 32x32 cells.
    #[inline(always)]
    fn centre(&self) -> Block {
        let mut centre = block::EMPTY;
        let skipped = Self::VECTORS / 4;
        for at in 0..Self::VECTORS / 2 {
            let (even, odd) = (self.even[skipped + at], self.odd[skipped + at]);
            Self::exchange(even.shr(16), odd.shr(16)).0.store(&mut centre[at * V::WORDS..]);
        }
        centre
    }

    /// Cells at the rim get wrong neighbours, and the error moves in by a cell a generation.
    #[inline(always)]
    fn step(&mut self, logic: impl Logic) {
        let mut even = Row::within_words(self.even[0]);
        let mut odd_before = even;
        for at in 0..Self::VECTORS {
            let odd = Row::within_words(self.odd[at]);
            let even_after =
                if at + 1 < Self::VECTORS { Row::within_words(self.even[at + 1]) } else { odd };
            let below = even.slide(&even_after, 2);
            let above = odd_before.slide(&odd, 2 * V::WORDS - 2);
            [self.even[at], self.odd[at]] = logic.next_two([&above, &even, &odd, &below]);
            (even, odd_before) = (even_after, odd);
        }
    }
}

struct Centre<'a> {
    quarters: [&'a Block; 4],
    generations: u32,
}

impl RuleJob for Centre<'_> {
    type Output = Block;

    #[inline(always)]
    fn run<V: Vector>(self, logic: impl Logic) -> Block {
        let mut square = FourLeaves::<V>::new(self.quarters);
        for _ in 0..self.generations {
            square.step(logic);
        }
        square.centre()
    }
}

/// [`advance_leaves`] for a rule with dying states. The planes are a pattern's, whose first has
/// the dying cells as well as the live ones.
pub(crate) struct DecayingLeaves<'a> {
    pub(crate) quarters: [&'a [Block]; 4],
    pub(crate) states: u16,
    pub(crate) generations: u32,
    pub(crate) centre: &'a mut [Block],
}

impl DecayingLeaves<'_> {
    pub(crate) fn apply(self, backend: Backend, program: &Program) {
        program.run(backend, self);
    }
}

impl RuleJob for DecayingLeaves<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self, logic: impl Logic) {
        let Self { quarters: [nw, ne, sw, se], states, generations, centre } = self;
        let (count, vectors) = (centre.len() - 1, 2 * FourLeaves::<V>::VECTORS);
        let mut live = FourLeaves::<V>::new([&nw[0], &ne[0], &sw[0], &se[0]]);
        // Too many for the registers, and kept as words so that no more are cleared than needed.
        let mut ages = [[0; 4 * block::WORDS]; MAX_PLANES - 1];
        for (plane, words) in (1..).zip(&mut ages[..count]) {
            let mut age = FourLeaves::<V>::new([&nw[plane], &ne[plane], &sw[plane], &se[plane]]);
            for at in 0..vectors {
                age.vector(at).store(&mut words[at * V::WORDS..]);
                *live.vector(at) = *live.vector(at) & !*age.vector(at);
            }
        }
        for _ in 0..generations {
            let mut born = FourLeaves { even: live.even, odd: live.odd };
            born.step(logic);
            for at in 0..vectors {
                let mut bits = [V::zero(); MAX_PLANES - 1];
                for (bits, words) in bits.iter_mut().zip(&ages[..count]) {
                    *bits = V::load(&words[at * V::WORDS..]);
                }
                decay(live.vector(at), &mut bits[..count], *born.vector(at), states);
                for (bits, words) in bits.iter().zip(&mut ages[..count]) {
                    bits.store(&mut words[at * V::WORDS..]);
                }
            }
        }
        centre[0] = live.centre();
        for (plane, words) in (1..).zip(&ages[..count]) {
            for at in 0..vectors {
                *live.vector(at) = V::load(&words[at * V::WORDS..]);
            }
            centre[plane] = live.centre();
            centre[0] = block::zip(&centre[0], &centre[plane], |any, age| any | age);
        }
    }
}

/// One generation of all four blocks.
struct Whole<'a>(&'a [Block; 4]);

impl RuleJob for Whole<'_> {
    type Output = [Block; 4];

    #[inline(always)]
    fn run<V: Vector>(self, logic: impl Logic) -> [Block; 4] {
        let mut square = FourLeaves::<V>::new(self.0.each_ref());
        square.step(logic);
        let mut quarters = [block::EMPTY; 4];
        for at in 0..FourLeaves::<V>::VECTORS {
            let (half, word) = (at * V::WORDS / block::WORDS, at * V::WORDS % block::WORDS);
            let (west, east) = FourLeaves::exchange(square.even[at], square.odd[at]);
            west.store(&mut quarters[2 * half][word..]);
            east.store(&mut quarters[2 * half + 1][word..]);
        }
        quarters
    }
}
