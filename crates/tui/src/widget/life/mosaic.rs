//! Cells of several colours, drawn too small for each to have its own.
//!
//! A character has two colours. Its background is the commonest among its cells, so the picture
//! keeps its proportions; its dots are the next, or one that is scarce in the whole view, so a
//! thin line is not lost.

use std::cmp::Reverse;

use ratatui_core::style::Color;

use super::ink;
use super::tally::Tally;
use crate::widget::{Glyph, Role, Theme};

/// A colour is scarce if it has less than one in this many of the cells in view.
const SCARCE: usize = 16;

pub(super) struct Mosaic {
    whole: Tally,
    cells_in_view: usize,
    /// For the character in hand: each colour's cells in each dot, and the colours that it has.
    tallies: Vec<[usize; 8]>,
    present: Vec<usize>,
}

impl Mosaic {
    /// `None` unless there are two colours or more.
    pub(super) fn new(whole: Tally) -> Option<Self> {
        let cells_in_view = whole.colours.iter().map(|&(_, cells)| cells).sum();
        let tallies = vec![[0; 8]; whole.colours.len()];
        (tallies.len() > 2).then_some(Self { whole, cells_in_view, tallies, present: Vec::new() })
    }

    /// The character whose four rows of dots begin in the row `top`, and each in its column.
    pub(super) fn glyph(&mut self, lefts: [usize; 4], top: usize, theme: &Theme) -> Glyph {
        self.tally(lefts, top);
        let cells = |place: usize| self.tallies[place].iter().sum::<usize>();
        let dots = |place: usize| {
            (0..8).map(|dot| usize::from(self.tallies[place][dot] > 0) << dot).sum::<usize>()
        };
        let is_scarce = |place: usize| self.whole.colours[place].1 * SCARCE < self.cells_in_view;
        let places = || self.present.iter().copied();
        let ground =
            places().max_by_key(|&place| (cells(place), self.whole.colours[place].1)).unwrap_or(0);
        let others = || places().filter(|&place| place != ground && place != 0);
        let scarce = others()
            .filter(|&place| is_scarce(place))
            .min_by_key(|&place| self.whole.colours[place].1);
        let figure = scarce.or_else(|| others().max_by_key(|&place| cells(place)));

        let background = theme.colour(Role::Background);
        let colour = |place: usize| self.whole.colours[place].0.unwrap_or(background);
        let inked = places().filter(|&place| place != 0).fold(0, |all, place| all | dots(place));
        let Some(figure) = figure else {
            return match ground {
                0 => Glyph::new(' ', Color::Reset, background),
                _ if cells(0) == 0 && inked == 0xFF => {
                    Glyph::new(theme.symbol('█', '#'), colour(ground), background)
                }
                _ => Glyph::new(ink::dotted(inked, theme), colour(ground), background),
            };
        };
        let lit = match (scarce, ground) {
            (Some(_), _) => dots(figure),
            (None, 0) => inked,
            (None, _) => {
                let all: usize = places().map(cells).sum();
                let mut order = [0, 1, 2, 3, 4, 5, 6, 7];
                order.sort_by_key(|&dot| Reverse(self.tallies[figure][dot]));
                let share = ((8 * cells(figure) + all / 2) / all).max(1);
                order[..share].iter().map(|dot| 1 << dot).sum::<usize>() & dots(figure)
            }
        };
        match colour(ground) {
            // As a background, `Reset` would be another colour.
            Color::Reset if ground != 0 => {
                Glyph::new(ink::dotted(!lit & 0xFF, theme), Color::Reset, colour(figure))
            }
            ground => Glyph::new(ink::dotted(lit, theme), colour(figure), ground),
        }
    }

    fn tally(&mut self, lefts: [usize; 4], top: usize) {
        self.present.drain(..).for_each(|place| self.tallies[place] = [0; 8]);
        for dot in 0..8 {
            let (x, y) = (lefts[dot / 2].wrapping_add(dot % 2), top.wrapping_add(dot / 2));
            for (place, cells) in self.whole.of_dot(x, y) {
                if self.tallies[place] == [0; 8] {
                    self.present.push(place);
                }
                self.tallies[place][dot] = cells;
            }
        }
    }
}
