//! Counting the colours among the cells of each dot, which for a large grid is most of a frame's work.

use std::hint::select_unpredictable;
use std::ops::Range;

use automata_core::Grid;
use ratatui_core::style::Color;
use rustc_hash::FxHashMap;

use super::Ink;

/// A dot with more colours than this is part of a smooth picture, and its first cells speak for it.
const MAX_COLOURS: usize = 12;
/// So many cells are looked at first. Later batches stay in the nearest cache.
const FIRST_BATCH: usize = 32;
const BATCH: usize = 1024;

/// The colours of each dot, as places in a list. The first place is for no ink.
pub(super) struct Tally {
    /// Each with its number of cells.
    pub(super) colours: Vec<(Option<Color>, usize)>,
    /// Where each dot's part of `shares` ends. The next dot's begins there.
    dots: Grid<u32>,
    /// A place, and how many of a dot's cells have it. Each frame allocates these, so they are small.
    shares: Vec<(u32, u32)>,
}

impl Tally {
    /// `spans` are the grid's cells in each column of dots, and in each row.
    pub(super) fn new<T>(
        grid: &Grid<T>,
        [columns, rows]: [Vec<Range<usize>>; 2],
        colour: impl Fn(&T) -> Option<Color>,
    ) -> Self {
        let mut shares = Vec::with_capacity(columns.len() * rows.len());
        let mut palette = Palette::new();
        let dots = if columns.iter().chain(&rows).all(|span| span.len() <= 1) {
            Grid::from_fn(columns.len(), rows.len(), |x, y| {
                if !columns[x].is_empty() && !rows[y].is_empty() {
                    let cell = &grid[(columns[x].start, rows[y].start)];
                    shares.push(palette.add(number_of(colour(cell)), 1));
                }
                shares.len() as u32
            })
        } else {
            let (mut numbers, mut counts) = (Vec::new(), Vec::new());
            Grid::from_fn(columns.len(), rows.len(), |x, y| {
                let (columns, rows, mut seen) = (&columns[x], &rows[y], 0);
                counts.clear();
                for y in rows.clone().filter(|_| !columns.is_empty()) {
                    let cells = &grid.as_slice()[y * grid.width()..][columns.clone()];
                    numbers.extend(cells.iter().map(|cell| number_of(colour(cell))));
                    let batch = if seen == 0 { FIRST_BATCH } else { BATCH };
                    if numbers.len() >= batch || y + 1 == rows.end {
                        let is_complete = count(&numbers, &mut counts);
                        seen += numbers.drain(..).len();
                        if !is_complete {
                            break;
                        }
                    }
                }
                let all = columns.len() * rows.len();
                let counted: usize = counts.iter().map(|&(_, cells)| cells).sum();
                for &(number, cells) in &counts {
                    let cells = if counted == all { cells } else { cells * all / counted };
                    shares.push(palette.add(number, cells));
                }
                shares.len() as u32
            })
        };
        Self { colours: palette.colours, dots, shares }
    }

    /// The places that a dot has, each with its number of cells.
    pub(super) fn of_dot(&self, x: usize, y: usize) -> impl Iterator<Item = (usize, usize)> {
        let part = self.dots.get(x, y).map_or(0..0, |&end| {
            let before = (y * self.dots.width() + x).checked_sub(1);
            before.map_or(0, |dot| self.dots.as_slice()[dot] as usize)..end as usize
        });
        self.shares[part].iter().map(|&(place, cells)| (place as usize, cells as usize))
    }

    /// Each dot's first colour.
    pub(super) fn first_inks(&self) -> Grid<Ink> {
        let inks: Vec<Ink> = self.colours.iter().map(|&(colour, _)| colour.into()).collect();
        let mut start = 0;
        self.dots.map(|&end| {
            // Only place 0 has no ink, so it is one of the first two. Noise must not make a branch.
            let shares = &self.shares[std::mem::replace(&mut start, end) as usize..end as usize];
            let [first, second] = [0, 1].map(|at| shares.get(at).map_or(0, |&(place, _)| place));
            inks[select_unpredictable(first == 0, second, first) as usize]
        })
    }
}

/// The colours so far, and the place of each one's number among them.
struct Palette {
    colours: Vec<(Option<Color>, usize)>,
    places: FxHashMap<u32, u32>,
}

impl Palette {
    fn new() -> Self {
        Self { colours: vec![(None, 0)], places: FxHashMap::from_iter([(number_of(None), 0)]) }
    }

    /// Counts so many cells of a colour, and gives their share.
    #[inline]
    fn add(&mut self, number: u32, cells: usize) -> (u32, u32) {
        let place = self.places.get(&number).copied().unwrap_or_else(|| self.insert(number));
        self.colours[place as usize].1 += cells;
        (place, cells.try_into().unwrap_or(u32::MAX))
    }

    #[cold]
    fn insert(&mut self, number: u32) -> u32 {
        let place = self.colours.len() as u32;
        self.colours.push((colour_of(number), 0));
        self.places.insert(number, place);
        place
    }
}

/// Adds `numbers` to the counts, unless there are too many colours. A pass for each colour runs in
/// vectors, and has no branch to mispredict.
fn count(numbers: &[u32], counts: &mut Vec<(u32, usize)>) -> bool {
    let (mut left, mut unseen) = (numbers.len(), numbers.iter());
    for at in 0..MAX_COLOURS {
        if at == counts.len() {
            let is_new = |number: &&u32| counts.iter().all(|(known, _)| known != *number);
            counts.extend(unseen.find(is_new).map(|&number| (number, 0)));
        }
        let (wanted, cells) = &mut counts[at];
        let found = numbers.iter().map(|number| u32::from(number == wanted)).sum::<u32>() as usize;
        (*cells, left) = (*cells + found, left - found);
        if left == 0 {
            return true;
        }
    }
    false
}

macro_rules! numbered {
    ($($number:literal $name:ident),*) => {
        /// A number, which unlike a colour can be compared many at a time.
        ///
        /// No branch here may depend on the cell, or noise would take ten times as long. So the kinds
        /// are numbered in the order of their variants, and a colour that lacks a part has a stand-in.
        #[inline(always)]
        fn number_of(colour: Option<Color>) -> u32 {
            let kind = match colour {
                $(Some(Color::$name) => $number,)*
                Some(Color::Rgb(..)) => RGB,
                Some(Color::Indexed(_)) => INDEXED,
                None => INDEXED + 1,
            };
            let as_rgb = select_unpredictable(kind == RGB, colour, Some(Color::Rgb(0, 0, 0)));
            let as_indexed = select_unpredictable(kind == INDEXED, colour, Some(Color::Indexed(0)));
            match (as_rgb, as_indexed) {
                (Some(Color::Rgb(red, green, blue)), Some(Color::Indexed(index))) => {
                    u32::from_le_bytes([kind, red | index, green, blue])
                }
                _ => kind.into(),
            }
        }

        fn colour_of(number: u32) -> Option<Color> {
            match number.to_le_bytes() {
                $([$number, ..] => Some(Color::$name),)*
                [RGB, red, green, blue] => Some(Color::Rgb(red, green, blue)),
                [INDEXED, index, ..] => Some(Color::Indexed(index)),
                _ => None,
            }
        }
    };
}

numbered!(
    0 Reset, 1 Black, 2 Red, 3 Green, 4 Yellow, 5 Blue, 6 Magenta, 7 Cyan, 8 Gray, 9 DarkGray,
    10 LightRed, 11 LightGreen, 12 LightYellow, 13 LightBlue, 14 LightMagenta, 15 LightCyan, 16 White
);
const RGB: u8 = 17;
const INDEXED: u8 = 18;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn up_to_a_dozen_colours_a_dot_are_counted_exactly() {
        let palette = [
            None,
            Some(Color::Reset),
            Some(Color::White),
            Some(Color::Indexed(0)),
            Some(Color::Rgb(0, 0, 0)),
        ];
        let grid = Grid::from_fn(90, 70, |x, y| {
            palette[if (x, y) == (60, 69) { 4 } else { x * y % 7 % 4 }]
        });
        let spans = [vec![0..0, 0..3, 3..90], vec![0..1, 1..70]];
        let tally = Tally::new(&grid, spans.clone(), |&colour| colour);
        for ((x, y), _) in tally.dots.enumerate() {
            for colour in palette {
                let is_it = |&((across, down), &own): &(_, &Option<Color>)| {
                    spans[0][x].contains(&across) && spans[1][y].contains(&down) && own == colour
                };
                let share = tally.of_dot(x, y).find(|(place, _)| tally.colours[*place].0 == colour);
                assert_eq!(
                    share.map_or(0, |(_, cells)| cells),
                    grid.enumerate().filter(is_it).count()
                );
            }
        }
    }
}
