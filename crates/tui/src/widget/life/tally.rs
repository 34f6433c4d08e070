//! Counting the colours among the cells of each dot, which for a large grid is most of a frame's work.

use std::hint::select_unpredictable;
use std::ops::Range;

use automata_core::Grid;
use ratatui_core::style::Color;
use rustc_hash::FxHashMap;

/// A dot with more colours than this is part of a smooth picture, and its first cells speak for it.
const MAX_COLOURS: usize = 12;
/// So many cells are looked at first. Later batches stay in the nearest cache.
const FIRST_BATCH: usize = 32;
const BATCH: usize = 1024;

/// The colours of each dot, as places in a list. The first place is for no ink.
pub(super) struct Tally {
    /// Each with its number of cells.
    pub(super) colours: Vec<(Option<Color>, usize)>,
    /// Each dot's part of `shares`.
    dots: Grid<Range<usize>>,
    /// A place, and how many of a dot's cells have it.
    shares: Vec<(usize, usize)>,
}

impl Tally {
    /// `spans` are the grid's cells in each column of dots, and in each row.
    pub(super) fn new<T>(
        grid: &Grid<T>,
        [columns, rows]: [Vec<Range<usize>>; 2],
        colour: impl Fn(&T) -> Option<Color>,
    ) -> Self {
        let (mut colours, mut shares) = (vec![(None, 0)], Vec::new());
        let mut places = FxHashMap::from_iter([(number_of(None), 0)]);
        let (mut numbers, mut counts) = (Vec::new(), Vec::new());
        let dots = Grid::from_fn(columns.len(), rows.len(), |x, y| {
            let (columns, rows, mut seen) = (&columns[x], &rows[y], 0);
            counts.clear();
            for y in rows.clone().filter(|_| !columns.is_empty()) {
                let cells = &grid.as_slice()[y * grid.width()..][columns.clone()];
                numbers.extend(cells.iter().map(|cell| number_of(colour(cell))));
                if numbers.len() >= if seen == 0 { FIRST_BATCH } else { BATCH } || y + 1 == rows.end
                {
                    let is_complete = count(&numbers, &mut counts);
                    seen += numbers.drain(..).len();
                    if !is_complete {
                        break;
                    }
                }
            }
            let (first, all) = (shares.len(), columns.len() * rows.len());
            let counted: usize = counts.iter().map(|&(_, cells)| cells).sum();
            for &(number, cells) in &counts {
                let place = *places.entry(number).or_insert_with(|| {
                    colours.push((colour_of(number), 0));
                    colours.len() - 1
                });
                let cells = if counted == all { cells } else { cells * all / counted };
                colours[place].1 += cells;
                shares.push((place, cells));
            }
            first..shares.len()
        });
        Self { colours, dots, shares }
    }

    /// The places that a dot has, each with its number of cells.
    pub(super) fn of_dot(&self, x: usize, y: usize) -> &[(usize, usize)] {
        self.dots.get(x, y).map_or(&[], |part| &self.shares[part.clone()])
    }

    /// Each dot's first colour.
    pub(super) fn first_colours(&self) -> Grid<Option<Color>> {
        let first = |part: &Range<usize>| {
            self.shares[part.clone()].iter().find_map(|&(place, _)| self.colours[place].0)
        };
        self.dots.map(first)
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
                let share =
                    tally.of_dot(x, y).iter().find(|(place, _)| tally.colours[*place].0 == colour);
                assert_eq!(
                    share.map_or(0, |&(_, cells)| cells),
                    grid.enumerate().filter(is_it).count()
                );
            }
        }
    }
}
