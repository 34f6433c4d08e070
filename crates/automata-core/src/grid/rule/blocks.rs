//! Rules on 2x2 blocks that shift each generation: the Margolus neighbourhood.

use std::marker::PhantomData;

use super::{Captures, Dice, Identity, Rule, Steady};
use crate::grid::{Band, Edges, Grid, Habits, Neighbourhood};
use crate::kernel::{Inlined, widest};

type Block<T> = [[T; 2]; 2];

/// A rule that replaces each 2x2 block of cells, given row by row. If it only rearranges them,
/// nothing is ever made or lost, which suits sand and gases.
///
/// Blocks start at even coordinates in an even [generation](Grid::generation), and at odd ones
/// in an odd generation. They go round a torus along a side of even length. At any other edge, a
/// cell without a whole block rests for that generation, so the edge is a wall.
///
/// A grid one row high is a one-dimensional automaton: a block has that row as both of its own,
/// and the upper row of the result is kept. So it is with one column, and the left of the result.
///
/// ```
/// use automata_core::{Grid, rule};
///
/// let fall = rule::blocks(|[[a, b], [c, d]]: [[bool; 2]; 2]| [[a & c, b & d], [a | c, b | d]]);
/// let mut sand: Grid<bool> = ".O..\n....\n....\n....".parse()?;
/// assert_eq!(sand.settle(&fall, 10), Some(3));
/// assert!(sand[(1, 3)]);
/// # Ok::<(), automata_core::Error>(())
/// ```
pub fn blocks<T: Copy, F: Fn([[T; 2]; 2]) -> [[T; 2]; 2]>(next: F) -> Blocks<T, F> {
    Blocks { next, captures: Captures::of::<F>(), cell: PhantomData }
}

/// The rule that [`blocks`] makes.
#[derive(Clone, Copy)]
pub struct Blocks<T, F> {
    next: F,
    captures: Captures,
    cell: PhantomData<fn(T) -> T>,
}

debug_by_name!(Blocks<T, F>);

impl<T: Copy, F: Fn(Block<T>) -> Block<T>> Blocks<T, F> {
    #[inline]
    fn stepper(&self) -> Stepper<impl Fn((Block<T>, Dice)) -> Block<T>> {
        Stepper { seed: 0, next: |(block, _)| (self.next)(block) }
    }
}

impl<T: Copy, F: Fn(Block<T>) -> Block<T>> Steady for Blocks<T, F> {
    fn identity(&self) -> Identity {
        Identity::of::<Self>(self.captures, [0; 2])
    }
}

/// As [`blocks`], with [`Dice`] for each block.
pub fn chance_blocks<T, F>(seed: u64, next: F) -> ChanceBlocks<T, F>
where
    T: Copy,
    F: Fn([[T; 2]; 2], &mut Dice) -> [[T; 2]; 2],
{
    ChanceBlocks { seed, next, cell: PhantomData }
}

/// The rule that [`chance_blocks`] makes.
#[derive(Clone, Copy)]
pub struct ChanceBlocks<T, F> {
    seed: u64,
    next: F,
    cell: PhantomData<fn(T) -> T>,
}

debug_by_name!(ChanceBlocks<T, F>);

impl<T: Copy, F: Fn(Block<T>, &mut Dice) -> Block<T>> ChanceBlocks<T, F> {
    #[inline]
    fn stepper(&self) -> Stepper<impl Fn((Block<T>, Dice)) -> Block<T>> {
        Stepper { seed: self.seed, next: |(block, mut dice)| (self.next)(block, &mut dice) }
    }
}

macro_rules! rule_by_stepper {
    ($rule:ident: $($closure:tt)*) => {
        impl<T: Copy, F: $($closure)*> Rule for $rule<T, F> {
            type Cell = T;

            fn next(&self, around: Neighbourhood<'_, T>) -> T {
                self.stepper().next_cell(around.grid, around.position)
            }

            fn apply(&self, grid: &mut Grid<T>, generations: u64) {
                if is_line(grid) {
                    return grid.advance_as_band(self, generations);
                }
                (0..generations).for_each(|_| self.stepper().step(grid));
            }

            fn fill_band(&self, band: Band<'_, T>) {
                self.stepper().fill(band);
            }

            fn habits(&self) -> Habits {
                Habits { phases: 2, ..Habits::PLAIN }
            }
        }
    };
}

rule_by_stepper!(Blocks: Fn(Block<T>) -> Block<T>);
rule_by_stepper!(ChanceBlocks: Fn(Block<T>, &mut Dice) -> Block<T>);

fn is_line<T>(grid: &Grid<T>) -> bool {
    grid.width == 1 || grid.height == 1
}

/// How one generation cuts the grid.
#[derive(Clone, Copy)]
struct Cuts {
    generation: u64,
    is_torus: bool,
}

impl Cuts {
    fn of<T>(grid: &Grid<T>) -> Self {
        Self { generation: grid.generation, is_torus: grid.edges == Edges::Torus }
    }

    fn first(self) -> usize {
        (self.generation % 2) as usize
    }

    /// Whether the last and the first of so many rows, or columns, are a pair.
    fn wraps(self, length: usize) -> bool {
        self.is_torus && self.first() == 1 && length.is_multiple_of(2)
    }

    /// The pair of rows, or columns, that `at` is one of.
    fn pair(self, at: usize, length: usize) -> Option<[usize; 2]> {
        let first = if at % 2 == self.first() { Some(at) } else { at.checked_sub(1) };
        match first.filter(|first| first + 1 < length) {
            Some(first) => Some([first, first + 1]),
            None if length == 1 => Some([0, 0]),
            None => self.wraps(length).then_some([length - 1, 0]),
        }
    }
}

struct Stepper<F> {
    seed: u64,
    next: F,
}

impl<F> Stepper<F> {
    fn next_cell<T: Copy>(&self, grid: &Grid<T>, (x, y): (usize, usize)) -> T
    where
        F: Fn((Block<T>, Dice)) -> Block<T>,
    {
        let cuts = Cuts::of(grid);
        let Some((columns, rows)) = cuts.pair(x, grid.width).zip(cuts.pair(y, grid.height)) else {
            return grid[(x, y)];
        };
        let dice = Dice::of_row(self.seed, grid.generation, rows[0]).at(columns[0]);
        let block = (self.next)((rows.map(|y| columns.map(|x| grid[(x, y)])), dice));
        block[usize::from(y != rows[0])][usize::from(x != columns[0])]
    }

    /// Blocks do not overlap, so on one thread they change in place.
    #[inline]
    fn step<T: Copy>(&self, grid: &mut Grid<T>)
    where
        F: Fn((Block<T>, Dice)) -> Block<T>,
    {
        let (cuts, width, height) = (Cuts::of(grid), grid.width, grid.height);
        if !grid.cells.is_empty() {
            self.change_pairs(cuts, &mut grid.cells, width, 0);
            if cuts.wraps(height) {
                let (rest, last) = grid.cells.split_at_mut((height - 1) * width);
                self.change_pair(cuts, last, &mut rest[..width], height - 1);
            }
        }
        grid.count_generation();
    }

    #[inline]
    fn fill<T: Copy>(&self, Band { grid, top, cells, scratch }: Band<'_, T>)
    where
        F: Fn((Block<T>, Dice)) -> Block<T>,
    {
        let (cuts, width) = (Cuts::of(grid), grid.width);
        if is_line(grid) {
            let positions = (top..).flat_map(|y| (0..width).map(move |x| (x, y)));
            return cells
                .iter_mut()
                .zip(positions)
                .for_each(|(cell, at)| *cell = self.next_cell(grid, at));
        }
        let bottom = top + cells.len() / width - 1;
        cells.copy_from_slice(&grid.cells[top * width..][..cells.len()]);
        self.change_pairs(cuts, cells, width, top);
        // The outer rows may pair with rows of other bands, or round the torus.
        scratch.cells.clear();
        scratch.cells.reserve(2 * width);
        for y in [top, bottom] {
            let is_done =
                |&[upper, lower]: &[usize; 2]| top <= upper && upper < lower && lower <= bottom;
            let Some(pair) = cuts.pair(y, grid.height).filter(|pair| !is_done(pair)) else {
                continue;
            };
            scratch.cells.clear();
            pair.iter().for_each(|y| scratch.cells.extend(&grid.cells[y * width..][..width]));
            let (upper, lower) = scratch.cells.split_at_mut(width);
            self.change_pair(cuts, upper, lower, pair[0]);
            cells[(y - top) * width..][..width].copy_from_slice(if y == pair[0] {
                upper
            } else {
                lower
            });
        }
    }

    /// Changes the pairs of rows that lie wholly in `cells`, whose first row is `top`.
    #[inline]
    fn change_pairs<T: Copy>(&self, cuts: Cuts, cells: &mut [T], width: usize, top: usize)
    where
        F: Fn((Block<T>, Dice)) -> Block<T>,
    {
        let skipped = (top + cuts.first()) % 2;
        for (at, pair) in cells[skipped * width..].chunks_exact_mut(2 * width).enumerate() {
            let (upper, lower) = pair.split_at_mut(width);
            self.change_pair(cuts, upper, lower, top + skipped + 2 * at);
        }
    }

    #[inline]
    fn change_pair<T: Copy>(&self, cuts: Cuts, upper: &mut [T], lower: &mut [T], y: usize)
    where
        F: Fn((Block<T>, Dice)) -> Block<T>,
    {
        let dice = Dice::of_row(self.seed, cuts.generation, y);
        widest(
            upper,
            #[inline(always)]
            |upper| change_blocks(cuts, upper, lower, dice, &Inlined::closure(&self.next)),
        );
    }
}

#[inline(always)]
fn change_blocks<T: Copy, F>(
    cuts: Cuts,
    upper: &mut [T],
    lower: &mut [T],
    dice: Dice,
    next: &Inlined<'_, F, (Block<T>, Dice), Block<T>>,
) {
    let (first, last) = (cuts.first(), upper.len() - 1);
    let count = (upper.len() - first) / 2;
    let tops = &mut upper[first..].as_chunks_mut::<2>().0[..count];
    let bottoms = &mut lower[first..].as_chunks_mut::<2>().0[..count];
    for at in 0..count {
        [tops[at], bottoms[at]] = next.call(([tops[at], bottoms[at]], dice.at(first + 2 * at)));
    }
    if cuts.wraps(upper.len()) {
        let block = [[upper[last], upper[0]], [lower[last], lower[0]]];
        [[upper[last], upper[0]], [lower[last], lower[0]]] = next.call((block, dice.at(last)));
    }
}
