//! A few tiles in registers, with their margins filled.
//!
//! The rows are dealt round the vectors like cards, so the rows above and below one are at the
//! same place in the vectors before and after it. Only the first and the last vector have
//! neighbours that must be shuffled into place.

use super::{Directions, Links, MARGIN, OWN_CELLS, SIDE};
use crate::kernel::logic::{Logic, Row};
use crate::kernel::{Block, Vector, block};

/// A band is four rows: 128 bits, and as deep as a margin. These are a tile's first and last own.
const TOP_BAND: usize = 1;
const BOTTOM_BAND: usize = SIDE / MARGIN;

pub(super) const MAX_TILES: usize = 4;

/// A tile's rows in order, in the first [`Batch::PER_TILE`] vectors; or all of a batch's.
type Vectors<V> = [V; 8];

#[derive(Clone, Copy)]
pub(super) struct Batch<V>(pub(super) Vectors<V>);

impl<V: Vector> Batch<V> {
    const PER_TILE: usize = block::WORDS / V::WORDS;
    /// Fewer vectors would leave the processor waiting for each one's last result.
    pub(super) const VECTORS: usize = 8;
    pub(super) const TILES: usize = Self::VECTORS / Self::PER_TILE;
    /// The vectors that a tile's rows are dealt round. There must be four, so the widest take two
    /// tiles, one above the other: their rims get wrong neighbours in any case.
    const HANDS: usize = if Self::PER_TILE > 4 { Self::PER_TILE } else { 4 };
    const BANDS_PER_VECTOR: usize = V::WORDS / 2;

    /// Where each place of a vector finds the rows that were dealt a round earlier, and later.
    const EARLIER: [u32; 16] = Self::rounds_on(2 * V::WORDS - 1);
    const LATER: [u32; 16] = Self::rounds_on(1);

    const fn rounds_on(rounds: usize) -> [u32; 16] {
        let (bands, mut sources, mut place) = (Self::BANDS_PER_VECTOR, [0; 16], 0);
        while place < 4 * bands {
            let round = (place % 4 * bands + place / 4 + rounds) % (4 * bands);
            sources[place] = (round % bands * 4 + round / bands) as u32;
            place += 1;
        }
        sources
    }

    /// One plane of the first [`TILES`](Self::TILES) tiles, whose blocks `block_of` gives.
    #[inline(always)]
    pub(super) fn gather<'a>(
        tiles: &[&Links; MAX_TILES],
        block_of: impl Fn(u32) -> &'a Block,
    ) -> Self {
        let mut rows = [V::zero(); 8];
        for tile in 0..Self::TILES {
            let mut around = [&block::EMPTY; 9];
            for (block, &link) in around.iter_mut().zip(tiles[tile]) {
                *block = block_of(link);
            }
            Self::fill(&mut rows[tile * Self::PER_TILE..], &around);
        }
        let mut dealt = rows;
        for four in 0..Self::VECTORS / 4 {
            let [a, b, c, d] = Self::transposed_together(four);
            dealt[4 * four..][..4]
                .copy_from_slice(&V::transpose([rows[a], rows[b], rows[c], rows[d]]));
        }
        Self(dealt)
    }

    /// Undoes the dealing.
    #[inline(always)]
    pub(super) fn rows(&self) -> Vectors<V> {
        let mut rows = self.0;
        for four in 0..Self::VECTORS / 4 {
            let [a, b, c, d] = Self::transposed_together(four);
            [rows[a], rows[b], rows[c], rows[d]] = V::transpose(self.0.as_chunks().0[four]);
        }
        rows
    }

    /// The vectors of rows in order that become the first four hands, or the second.
    #[inline(always)]
    fn transposed_together(four: usize) -> [usize; 4] {
        let (first, apart) = if Self::HANDS == 8 { (four, 2) } else { (4 * four, 1) };
        [first, first + apart, first + 2 * apart, first + 3 * apart]
    }

    /// The middle one of nine blocks, with its margin from the others.
    #[inline(always)]
    fn fill(rows: &mut [V], around: &[&Block; 9]) {
        let [north, middle, south] = around.as_chunks::<3>().0 else { unreachable!() };
        let last = Self::PER_TILE - 1;
        for (at, rows) in rows[..=last].iter_mut().enumerate() {
            *rows = Self::across(middle, at);
        }
        let above = Self::across(north, BOTTOM_BAND / Self::BANDS_PER_VECTOR);
        let below = Self::across(south, TOP_BAND / Self::BANDS_PER_VECTOR);
        // Margins are empty, so those that come along with a neighbour's band do no harm.
        (rows[0], rows[last]) = match Self::BANDS_PER_VECTOR {
            1 => (above, below),
            2 => (rows[0] | above, rows[last] | below),
            _ => (
                rows[0] | above.slide(V::zero(), 2 * MARGIN),
                rows[last] | V::zero().slide(below, 2 * MARGIN),
            ),
        };
    }

    /// One vector of the middle block, with its side margins filled from the other two.
    #[inline(always)]
    fn across([west, middle, east]: &[&Block; 3], at: usize) -> V {
        let word = at * V::WORDS;
        V::load(&west[word..]).shr_halves(SIDE as u32)
            | V::load(&east[word..]).shl_halves(SIDE as u32)
            | V::load(&middle[word..])
    }

    /// Cells at the rim get wrong neighbours, and the error moves in by a cell a generation.
    #[inline(always)]
    pub(super) fn next(&self, logic: impl Logic) -> Self {
        let mut next = *self;
        for deal in 0..Self::VECTORS / Self::HANDS {
            let hands = &self.0[deal * Self::HANDS..][..Self::HANDS];
            let next = &mut next.0[deal * Self::HANDS..];
            let (first, last) =
                (Row::within_words(hands[0]), Row::within_words(hands[Self::HANDS - 1]));
            let (mut above, mut upper) = (last.permute(&Self::EARLIER), first);
            for pair in 0..Self::HANDS / 2 {
                let at = 2 * pair;
                let (lower, below) = if at + 2 < Self::HANDS {
                    (Row::within_words(hands[at + 1]), Row::within_words(hands[at + 2]))
                } else {
                    (last, first.permute(&Self::LATER))
                };
                [next[at], next[at + 1]] = logic.next_two([&above, &upper, &lower, &below]);
                (above, upper) = (lower, below);
            }
        }
        next
    }

    /// Stores the own cells of one of the tiles in [`rows`](Self::rows), and says who can see how
    /// they differ from `past`, or else from the cells that they replace.
    #[inline(always)]
    pub(super) fn store(
        rows: &Vectors<V>,
        tile: usize,
        to: &mut Block,
        past: Option<&Block>,
    ) -> Directions {
        let (mut differences, mut all) = ([V::zero(); 8], V::zero());
        let (mut cells, past) = ([V::zero(); 8], past.unwrap_or(to));
        let own = TOP_BAND / Self::BANDS_PER_VECTOR..BOTTOM_BAND / Self::BANDS_PER_VECTOR + 1;
        for at in own.clone() {
            cells[at] = rows[tile * Self::PER_TILE + at] & V::load(&OWN_CELLS[at * V::WORDS..]);
            differences[at] = cells[at] ^ V::load(&past[at * V::WORDS..]);
            all = all | differences[at];
        }
        for at in own {
            cells[at].store(&mut to[at * V::WORDS..]);
        }
        sides(Self::bytes_of_band(&differences, TOP_BAND), 16)
            | sides(all.bytes_not_zero(), V::BYTES) << 3
            | sides(Self::bytes_of_band(&differences, BOTTOM_BAND), 16) << 6
    }

    /// A bit for each byte of a band: whether it is not zero.
    #[inline(always)]
    fn bytes_of_band(rows: &Vectors<V>, band: usize) -> u64 {
        let bytes = rows[band / Self::BANDS_PER_VECTOR].bytes_not_zero();
        bytes >> (band % Self::BANDS_PER_VECTOR * 16)
    }
}

/// Which of three tiles side by side can see some rows of the middle one, given a bit for each of
/// their `count` bytes that has cells.
#[inline(always)]
fn sides(mut bytes: u64, count: usize) -> Directions {
    /// For two rows. The own cells of a row's first byte are just those in the western tile's
    /// margin, and those of its last byte in the eastern one's.
    static SIDES: [u8; 256] = {
        let (mut table, mut bytes) = ([0; 256], 1);
        while bytes < 256 {
            table[bytes] = (bytes & 0x11 != 0) as u8 | 2 | ((bytes & 0x88 != 0) as u8) << 2;
            bytes += 1;
        }
        table
    };
    for half in [32, 16, 8] {
        if half < count {
            bytes |= bytes >> half;
        }
    }
    SIDES[usize::from(bytes as u8)].into()
}
