//! The step of a soup search: tiles, with the bookkeeping that decides which run next.
//!
//! A soup has only about eight tiles awake, so what is done once a step counts as much as the
//! stepping itself. It is all in one pass over the tiles, and no branch depends on their cells.

use super::logic::{Logic, Row, RuleJob};
use super::tile::{Directions, Links, MARGIN, OWN_CELLS, REACH, Window};
use super::{Backend, Block, Program, Vector};

/// Four generations of some tiles of two states. Tile 0 is empty, and linked only to itself.
pub(crate) struct SoupStep<'a> {
    pub(crate) from: &'a [Block],
    pub(crate) to: &'a mut [Block],
    pub(crate) links: &'a [Links],
    pub(crate) is_occupied: &'a [bool],
    pub(crate) awake: &'a [u32],
    /// Gets the tiles that can see a difference between `from` and `to`, with repeats. It must have
    /// room for nine for each tile that is awake, and sixteen more.
    pub(crate) watchers: &'a mut [u32],
}

impl SoupStep<'_> {
    /// The number of watchers, and whether a tile that was not occupied has changed.
    pub(crate) fn apply(self, backend: Backend, program: &Program) -> (usize, bool) {
        program.run(backend, self)
    }

    #[inline(always)]
    fn report<V: Vector>(&mut self, tile: usize, changes: Directions, result: &mut (usize, bool)) {
        let room =
            self.watchers[result.0..].first_chunk_mut().expect("there is room for all links");
        result.0 += V::keep(&self.links[tile], changes, room);
        result.1 |= (changes != 0) & !self.is_occupied[tile];
    }

    #[inline(always)]
    fn one<V: Vector>(&mut self, tile: usize, logic: impl Logic) -> Directions {
        let mut window = Window::<V>::gather(self.from, &self.links[tile], 1, 0);
        for _ in 0..MARGIN {
            window = window.next(logic);
        }
        let mut cells = self.from[tile];
        let changes = window.replace(&mut cells);
        self.to[tile] = cells;
        changes
    }

    /// For vectors that hold half a window each.
    #[inline(always)]
    fn two<V: Vector>(&mut self, tiles: [usize; 2], logic: impl Logic) -> [Directions; 2] {
        let upper = Window::<V>::gather(self.from, &self.links[tiles[0]], 1, 0).0;
        let lower = Window::<V>::gather(self.from, &self.links[tiles[1]], 1, 0).0;
        let old = deal([upper[0], upper[1], lower[0], lower[1]]);
        let mut new = old;
        for _ in 0..MARGIN {
            new = next_of_dealt(new, logic);
        }
        // Dealt, four rows share a half word, and that is just the depth of a margin.
        let differences =
            (old[0] ^ new[0]) | (old[1] ^ new[1]) | (old[2] ^ new[2]) | (old[3] ^ new[3]);
        let mut changes = [0; 2];
        for (side, columns) in REACH.into_iter().enumerate() {
            let bands = differences.halves_meeting(Window::<V>::in_each_row(columns));
            changes[0] |= SEEN_IN_BANDS[bands as usize & 0xFF] << side;
            changes[1] |= SEEN_IN_BANDS[bands as usize >> 8 & 0xFF] << side;
        }
        for (at, cells) in collect(new).into_iter().enumerate() {
            let word = at % 2 * V::WORDS;
            (cells & V::load(&OWN_CELLS[word..])).store(&mut self.to[tiles[at / 2]][word..]);
        }
        changes
    }
}

/// From a bit for each four rows of a window, those of the three tiles to the west that see them.
const SEEN_IN_BANDS: [Directions; 256] = {
    let mut table = [0; 256];
    let mut bands = 0;
    while bands < 256 {
        let (top, any, bottom) = (bands >> 1 & 1, (bands & 0x7E != 0) as usize, bands >> 6 & 1);
        table[bands] = (top | any << 3 | bottom << 6) as Directions;
        bands += 1;
    }
    table
};

impl RuleJob for SoupStep<'_> {
    type Output = (usize, bool);

    #[inline(always)]
    fn run<V: Vector>(mut self, logic: impl Logic) -> (usize, bool) {
        let mut result = (0, false);
        if Window::<V>::VECTORS == 2 {
            for pair in self.awake.chunks(2) {
                let tiles = [pair[0] as usize, pair.get(1).map_or(0, |&tile| tile as usize)];
                let changes = self.two::<V>(tiles, logic);
                self.report::<V>(tiles[0], changes[0], &mut result);
                self.report::<V>(tiles[1], changes[1], &mut result);
            }
        } else {
            for &tile in self.awake {
                let changes = self.one::<V>(tile as usize, logic);
                self.report::<V>(tile as usize, changes, &mut result);
            }
        }
        result
    }
}

/// Deals the 64 rows of two windows round four vectors. A row's neighbours are then in the same
/// place of other vectors, and only a quarter as many have to be slid.
#[inline(always)]
fn deal<V: Vector>([a, b, c, d]: [V; 4]) -> [V; 4] {
    let ([upper_even, upper_odd], [lower_even, lower_odd]) = (a.unzip(b), c.unzip(d));
    let ([first, third], [second, fourth]) =
        (upper_even.unzip(lower_even), upper_odd.unzip(lower_odd));
    [first, second, third, fourth]
}

/// Undoes [`deal`].
#[inline(always)]
fn collect<V: Vector>([first, second, third, fourth]: [V; 4]) -> [V; 4] {
    let ([upper_even, lower_even], [upper_odd, lower_odd]) = (first.zip(third), second.zip(fourth));
    let ([a, b], [c, d]) = (upper_even.zip(upper_odd), lower_even.zip(lower_odd));
    [a, b, c, d]
}

/// The windows lie one above the other, which is wrong only for their rims.
#[inline(always)]
fn next_of_dealt<V: Vector>([a, b, c, d]: [V; 4], logic: impl Logic) -> [V; 4] {
    let (d, a) = (Row::within_words(d), Row::within_words(a));
    let (above, below) = (d.slide(&d, 2 * V::WORDS - 1), a.slide(&a, 1));
    let (b, c) = (Row::within_words(b), Row::within_words(c));
    [
        logic.next(&above, &a, &b),
        logic.next(&a, &b, &c),
        logic.next(&b, &c, &d),
        logic.next(&c, &d, &below),
    ]
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::kernel::tile::{TileStep, list_watchers};
    use crate::kernel::{Table, block};

    proptest! {
        #[test]
        fn every_back_end_agrees_with_the_plain_step(
            cells in prop::collection::vec((1..10_usize, 4..28_usize, 0..24_u32, 0..8_u32), 0..40),
            count in 1..4_usize,
            rule in 0..3_usize,
        ) {
            let mut from = [block::EMPTY; 10];
            for (tile, y, x, run) in cells {
                block::or_row(&mut from[tile], y, run << (MARGIN as u32 + x));
                from[tile] = block::zip(&from[tile], &OWN_CELLS, |cells, own| cells & own);
            }
            let links: Vec<Links> = (0..10)
                .map(|tile| std::array::from_fn(|at| if tile == 0 { 0 } else { (tile + at as u32 + 4) % 9 + 1 }))
                .collect();
            let table = [
                Table::conway(),
                Table::from_fn(|cells| cells.count_ones() == 2),
                Table::from_fn(|cells| cells % 7 == 3),
            ][rule];
            let (program, awake) = (Program::compile(&table), &[5, 2, 9][..count]);
            for backend in Backend::available() {
                let (mut expected, mut changes, mut room) = (from, vec![0; count], Vec::new());
                let (from, links) = (&from[..], &links[..]);
                TileStep { from, to: &mut expected, links, awake, changes: &mut changes, generations: MARGIN, planes: 1, states: 2 }
                    .apply(backend, &program);
                let (mut to, mut watchers) = (from.to_vec(), [0; 64]);
                let step = SoupStep { from, to: &mut to, links, is_occupied: &[false; 10], awake, watchers: &mut watchers };
                let (length, has_spread) = step.apply(backend, &program);
                prop_assert_eq!(to, expected);
                prop_assert_eq!(&watchers[..length], list_watchers(backend, links, awake, &changes, &mut room));
                prop_assert_eq!(has_spread, length > 0);
            }
        }
    }
}
