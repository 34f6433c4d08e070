//! Tiles of the unbounded plane, several generations at a time.
//!
//! A tile is a block whose middle 24x24 cells are its own, and whose margin is kept empty. To
//! step it, the margin is filled from its eight neighbours; that is enough for four generations.

use super::backend::Job;
use super::decay::decay;
use super::logic::{Logic, Row, RuleJob};
use super::{Backend, Block, MAX_PLANES, Program, Vector, block};

pub(crate) const MARGIN: usize = 4;
pub(crate) const SIDE: usize = block::SIDE - 2 * MARGIN;
/// The bits of a row that are the tile's own.
pub(super) const OWN_COLUMNS: u32 = ((1 << SIDE) - 1) << MARGIN;
pub(crate) const OWN_CELLS: Block = {
    let mut own = block::EMPTY;
    let mut word = MARGIN / 2;
    while word < (MARGIN + SIDE) / 2 {
        own[word] = (OWN_COLUMNS as u64) << 32 | OWN_COLUMNS as u64;
        word += 1;
    }
    own
};

/// The indices of a tile and of its neighbours, as a 3x3 square in reading order.
pub(crate) type Links = [u32; 9];
/// A bit for each of the [`Links`].
pub(crate) type Directions = u16;
pub(crate) const ITSELF: Directions = 1 << 4;

/// The own columns, or rows, that lie in the margin of the neighbour before, in the tile itself,
/// and in the margin of the neighbour after.
pub(super) const REACH: [u32; 3] = {
    let first = ((1 << MARGIN) - 1) << MARGIN;
    [first, OWN_COLUMNS, first << (SIDE - MARGIN)]
};

/// One step of some tiles. A tile is `planes` blocks in a row, as `decay` describes them.
pub(crate) struct TileStep<'a> {
    pub(crate) from: &'a [Block],
    pub(crate) to: &'a mut [Block],
    pub(crate) links: &'a [Links],
    pub(crate) awake: &'a [u32],
    /// Gets, for each tile that is awake, the tiles that can see where `to` has changed.
    pub(crate) changes: &'a mut [Directions],
    /// At most [`MARGIN`].
    pub(crate) generations: usize,
    pub(crate) planes: usize,
    pub(crate) states: u16,
}

impl TileStep<'_> {
    pub(crate) fn apply(self, backend: Backend, program: &Program) {
        if self.planes == 1 {
            program.run(backend, TwoStates(self))
        } else {
            program.run(backend, self)
        }
    }
}

struct TwoStates<'a>(TileStep<'a>);

impl RuleJob for TwoStates<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self, logic: impl Logic) {
        let TileStep { from, to, links, awake, changes, generations, .. } = self.0;
        // One tile is only two of the widest vectors, too few to hide their latency.
        let paired = if Window::<V>::VECTORS == 2 { awake.len() / 2 * 2 } else { 0 };
        let pairs = awake[..paired].as_chunks().0.iter().zip(changes.as_chunks_mut().0);
        for (&[first, second], changes) in pairs {
            let mut one = Window::<V>::gather(from, &links[first as usize], 1, 0);
            let mut other = Window::<V>::gather(from, &links[second as usize], 1, 0);
            for _ in 0..generations {
                (one, other) = (one.next(logic), other.next(logic));
            }
            *changes =
                [one.replace(&mut to[first as usize]), other.replace(&mut to[second as usize])];
        }
        for (&tile, change) in awake[paired..].iter().zip(&mut changes[paired..]) {
            let mut window = Window::<V>::gather(from, &links[tile as usize], 1, 0);
            for _ in 0..generations {
                window = window.next(logic);
            }
            *change = window.replace(&mut to[tile as usize]);
        }
    }
}

impl RuleJob for TileStep<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self, logic: impl Logic) {
        let Self { from, to, links, awake, changes, generations, planes, states } = self;
        let mut ages = [[V::zero(); MAX_PLANES - 1]; block::WORDS];
        let ages = &mut ages[..Window::<V>::VECTORS];
        for (&tile, change) in awake.iter().zip(changes) {
            let (links, to) = (&links[tile as usize], &mut to[tile as usize * planes..][..planes]);
            let mut live = Window::<V>::gather(from, links, planes, 0);
            for plane in 1..planes {
                let window = Window::<V>::gather(from, links, planes, plane);
                for (at, ages) in ages.iter_mut().enumerate() {
                    ages[plane - 1] = window.0[at];
                }
            }
            for _ in 0..generations {
                let born = live.next(logic);
                for (at, ages) in ages.iter_mut().enumerate() {
                    decay(&mut live.0[at], &mut ages[..planes - 1], born.0[at], states);
                }
            }
            *change = live.replace(&mut to[0]);
            for plane in 1..planes {
                for (at, ages) in ages.iter().enumerate() {
                    live.0[at] = ages[plane - 1];
                }
                *change |= live.replace(&mut to[plane]);
            }
        }
    }
}

/// The tiles that can see any of these cells of a tile.
pub(crate) fn seen_from(cells: &Block) -> Directions {
    Window::<u64>(*cells).replace(&mut { block::EMPTY })
}

/// The tiles that can see the cell at `(x, y)` of a tile's block.
pub(crate) fn cell_seen_from(x: usize, y: usize) -> Directions {
    directions(REACH.map(|columns| (columns >> x & 1) << y))
}

/// A tile with its margin filled, in the first `VECTORS` vectors.
#[derive(Clone, Copy)]
pub(super) struct Window<V>(pub(super) [V; block::WORDS]);

impl<V: Vector> Window<V> {
    pub(super) const VECTORS: usize = block::WORDS / V::WORDS;
    const ROWS_PER_VECTOR: usize = 2 * V::WORDS;

    #[inline(always)]
    pub(super) fn gather(blocks: &[Block], links: &Links, planes: usize, plane: usize) -> Self {
        let mut around = [&block::EMPTY; 9];
        for (block, &tile) in around.iter_mut().zip(links) {
            *block = &blocks[tile as usize * planes + plane];
        }
        let [north, middle, south] = around.as_chunks::<3>().0 else { unreachable!() };
        let mut window = Self([V::zero(); block::WORDS]);
        for at in 0..Self::VECTORS {
            window.0[at] = Self::across(middle, at);
        }
        // Eight rows are shared with each vertical neighbour: four of its own, and four empty.
        let shared = 2 * MARGIN;
        let last = Self::VECTORS - 1;
        if Self::ROWS_PER_VECTOR > shared {
            let kept = Self::ROWS_PER_VECTOR - shared;
            window.0[0] = window.0[0] | Self::across(north, last).slide(V::zero(), kept);
            window.0[last] = window.0[last] | V::zero().slide(Self::across(south, 0), shared);
        } else {
            let apart = SIDE / Self::ROWS_PER_VECTOR;
            for at in 0..shared / Self::ROWS_PER_VECTOR {
                window.0[at] = window.0[at] | Self::across(north, apart + at);
                window.0[apart + at] = window.0[apart + at] | Self::across(south, at);
            }
        }
        window
    }

    /// One vector of the middle block, with its side margins filled from the other two.
    #[inline(always)]
    fn across([west, middle, east]: &[&Block; 3], at: usize) -> V {
        let word = at * V::WORDS;
        let (west, east) = (V::load(&west[word..]), V::load(&east[word..]));
        let left_half = Self::in_each_row(0xFFFF);
        let margins = left_half.select(west.shr(SIDE as u32), east.shl(SIDE as u32));
        Self::in_each_row(OWN_COLUMNS).select(V::load(&middle[word..]), margins)
    }

    #[inline(always)]
    pub(super) fn in_each_row(columns: u32) -> V {
        V::splat(u64::from(columns) << 32 | u64::from(columns))
    }

    /// Cells at the rim get wrong neighbours, and the error moves in by a cell a generation.
    #[inline(always)]
    pub(super) fn next(&self, logic: impl Logic) -> Self {
        let mut next = *self;
        let mut middle = Row::within_words(self.0[0]);
        let mut before = middle;
        for at in 0..Self::VECTORS {
            let after =
                if at + 1 < Self::VECTORS { Row::within_words(self.0[at + 1]) } else { middle };
            let above = before.slide(&middle, Self::ROWS_PER_VECTOR - 1);
            next.0[at] = logic.next(&above, &middle, &middle.slide(&after, 1));
            (before, middle) = (middle, after);
        }
        next
    }

    /// Writes the tile's own cells over `old`, and says who can see the difference.
    #[inline(always)]
    pub(super) fn replace(&self, old: &mut Block) -> Directions {
        let mut changed_rows = [0; 3];
        for at in 0..Self::VECTORS {
            let word = at * V::WORDS;
            let new = self.0[at] & V::load(&OWN_CELLS[word..]);
            let difference = new ^ V::load(&old[word..]);
            new.store(&mut old[word..]);
            for (rows, columns) in changed_rows.iter_mut().zip(REACH) {
                *rows |= difference.halves_meeting(Self::in_each_row(columns)) << (2 * word);
            }
        }
        directions(changed_rows)
    }
}

/// From the rows that have changed within each [`REACH`] of columns.
#[inline(always)]
fn directions(rows: [u32; 3]) -> Directions {
    // Adding ones to a field carries out of it just if it has a bit set. This does all nine tests
    // in one integer, and so keeps them off the vector units, which are the bottleneck.
    let each = |bits: u32| u128::from(bits) * (1 | 1 << 32 | 1 << 64);
    let (ends, all) = (each(REACH[0] | REACH[2]), each(REACH[1]));
    let rows = u128::from(rows[0]) | u128::from(rows[1]) << 32 | u128::from(rows[2]) << 64;
    let carries =
        ((rows & ends) + ends) & each(1 << 8 | 1 << 28) | ((rows + all) & each(1 << 28)) >> 10;
    let bits = (carries | carries >> 31 | carries >> 62) as u32;
    (bits >> 8 | bits >> 15 | bits >> 22) as Directions & 0x1FF
}

/// Lists the neighbours that each tile's changes reach, with repeats. `wanted` only ever grows.
pub(crate) fn list_watchers<'a>(
    backend: Backend,
    links: &[Links],
    tiles: &[u32],
    changes: &[Directions],
    wanted: &'a mut Vec<u32>,
) -> &'a mut [u32] {
    struct List<'a>(&'a [Links], &'a [u32], &'a [Directions], &'a mut [u32]);

    impl Job for List<'_> {
        type Output = usize;

        #[inline(always)]
        fn run<V: Vector>(self) -> usize {
            let Self(links, tiles, changes, wanted) = self;
            let mut count = 0;
            for (&tile, &changes) in tiles.iter().zip(changes) {
                let room = wanted[count..].first_chunk_mut().expect("there is room for all links");
                count += V::keep(&links[tile as usize], changes, room);
            }
            count
        }
    }

    wanted.resize(wanted.len().max(9 * tiles.len() + 16), 0);
    let count = backend.run(List(links, tiles, changes, wanted));
    &mut wanted[..count]
}
