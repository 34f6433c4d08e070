//! Walking a narrow diagram for whole vectors of cells, with the nodes as bytes.
//!
//! A level sorts the states into the few classes that it tells apart, and looks up each node and
//! class. A byte shuffle reaches one page of a table, so a level takes a shuffle for each page.

use std::collections::HashMap;

use super::Level;
use crate::kernel::backend::{Abilities, Job};
use crate::kernel::{Backend, Vector, Window};

/// Vectors that go through the levels together, to hide the wait for each shuffle.
const GROUP: usize = 4;

pub(super) struct Shuffles {
    levels: Vec<Tables>,
    /// The cells in a vector.
    lanes: usize,
}

struct Tables {
    cell: (usize, usize),
    classes: Vec<Page>,
    class_bits: u32,
    /// At `node << class_bits | class`.
    branches: Vec<Page>,
}

/// As many entries as the back end's shuffle reaches, over and over.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Page([u8; 64]);

impl Shuffles {
    /// `None` if the back end has no shuffle, or a level has too many nodes or classes.
    pub(super) fn new(backend: Backend, levels: &[Level], states: usize) -> Option<Self> {
        let Abilities { bytes: lanes, page, .. } = backend.abilities();
        let paged = |entries: &[u8]| {
            let fill = |entries: &[u8]| {
                Page(std::array::from_fn(|at| *entries.get(at % page).unwrap_or(&0)))
            };
            entries.chunks(page).map(fill).collect()
        };
        let tables = |Level { cell, branches }: &Level| {
            let nodes = Some(branches.len() / states).filter(|&nodes| nodes <= 256)?;
            let mut columns = HashMap::new();
            let class = |state: usize| {
                let column: Vec<u32> = branches[state..].iter().step_by(states).copied().collect();
                let unused = columns.len() as u8;
                *columns.entry(column).or_insert(unused)
            };
            let classes: Vec<u8> = (0..states).map(class).collect();
            let class_bits =
                Some(columns.len().next_power_of_two()).filter(|&size| size <= page)?.ilog2();
            let mut entries = vec![0; nodes << class_bits];
            for (at, &branch) in branches.iter().enumerate() {
                entries[(at / states) << class_bits | usize::from(classes[at % states])] =
                    branch as u8;
            }
            Some(Tables {
                cell: *cell,
                classes: paged(&classes),
                class_bits,
                branches: paged(&entries),
            })
        };
        Some(Self { levels: levels.iter().map(tables).collect::<Option<_>>()?, lanes })
    }

    /// About how many nanoseconds a cell takes.
    pub(super) fn cost(&self) -> f64 {
        let pages: usize =
            self.levels.iter().map(|level| level.classes.len() + level.branches.len() + 1).sum();
        0.25 * pages as f64 / self.lanes as f64
    }
}

pub(super) struct Step<'a> {
    pub(super) shuffles: &'a Shuffles,
    pub(super) window: Window<'a>,
    pub(super) next: &'a mut [u8],
}

impl Job for Step<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let Self { shuffles, window, next } = self;
        if V::PAGE == 0 {
            unreachable!("there are no shuffles for such a back end");
        }
        // The gaps between the rows are worked out too, which is quicker than avoiding them.
        for at in (0..(window.height - 1) * window.stride + window.width).step_by(GROUP * V::BYTES)
        {
            let mut nodes = [V::zero(); GROUP];
            for Tables { cell: (x, y), classes, class_bits, branches } in &shuffles.levels {
                let cells = &window.cells[at + y * window.stride + x..][..GROUP * V::BYTES];
                let mut states = [V::zero(); GROUP];
                for (at, states) in states.iter_mut().enumerate() {
                    *states = V::load_bytes(&cells[at * V::BYTES..]);
                }
                let classes = look_up(classes, states, [V::zero(); GROUP], 0);
                nodes = look_up(branches, nodes, classes, *class_bits);
            }
            let next = &mut next[at..][..GROUP * V::BYTES];
            for (at, states) in nodes.into_iter().enumerate() {
                states.store_bytes(&mut next[at * V::BYTES..]);
            }
        }
    }
}

/// For each byte, the entry at `high << low_bits | low`.
#[inline(always)]
fn look_up<V: Vector>(
    pages: &[Page],
    high: [V; GROUP],
    low: [V; GROUP],
    low_bits: u32,
) -> [V; GROUP] {
    let (mut found, mut indices) = (high, high);
    if let [Page(only)] = pages {
        for at in 0..GROUP {
            found[at] = (high[at].shl(low_bits) | low[at]).look_up_page(only);
        }
        return found;
    }
    let per_page = V::PAGE >> low_bits;
    let within_page = V::splat_byte((per_page - 1) as u8);
    let mut starts = high;
    for at in 0..GROUP {
        indices[at] = (high[at] & within_page).shl(low_bits) | low[at];
        starts[at] = high[at] & !within_page;
    }
    for (number, Page(page)) in pages.iter().enumerate() {
        let start = V::splat_byte((number * per_page) as u8);
        for at in 0..GROUP {
            found[at] = starts[at].where_equal(start, indices[at].look_up_page(page), found[at]);
        }
    }
    found
}
