//! How to add up any weighted shape in a few terms.
//!
//! Take running sums down the columns, and a shape's count is made of the sums at its upper and
//! lower outline alone. Take running sums of those along a line, and each straight stretch of
//! the outline is two terms. So a square takes four terms at any range, a diamond or a hexagon
//! eight, and a circle a number in proportion to its range.

/// The steps, east and south, along which a stretch may run.
const LINES: [(isize, usize); 5] = [(1, 0), (1, 1), (-1, 1), (0, 1), (2, 0)];
/// What running sums cost, in terms. Along a row they take several passes.
const COST_OF_SUMS: usize = 3;
const COST_OF_ROW_SUMS: usize = 10;

pub(super) struct Plan {
    /// The first running sums skip this many rows less one; 0 is for none at all.
    pub(super) lag: usize,
    /// The first group reads the first sums, and each other one its own sums of those.
    pub(super) groups: Vec<Group>,
}

pub(super) struct Group {
    pub(super) line: (isize, usize),
    pub(super) terms: Vec<Term>,
}

/// A place relative to the shape's top left corner, and what the sum there is multiplied by.
#[derive(Clone, Copy)]
pub(super) struct Term {
    pub(super) x: isize,
    pub(super) y: usize,
    pub(super) weight: i32,
}

impl Plan {
    /// `weights` are a square of this side, row by row.
    pub(super) fn new(weights: &[i16], side: usize) -> Self {
        let with_lag = |lag: usize| {
            let weight = |x: usize, y: Option<usize>| {
                y.and_then(|y| weights.get(y * side + x)).map_or(0, |&weight| i32::from(weight))
            };
            let outline = (0..side + lag).flat_map(|y| {
                let above = y.checked_sub(lag).filter(|_| lag > 0);
                (0..side).map(move |x| weight(x, Some(y)) - weight(x, above))
            });
            Self::covering(Outline { weights: outline.collect(), side }, lag)
        };
        // A lag of two suits a checkerboard.
        [1, 2, 0].into_iter().map(with_lag).min_by_key(Self::cost).expect("there are three")
    }

    fn covering(mut outline: Outline, lag: usize) -> Self {
        let mut groups = vec![Group { line: (0, 0), terms: Vec::new() }];
        for line in LINES {
            let stretches = outline.stretches(line);
            let saved: usize = stretches.iter().map(|(_, length)| length - 2).sum();
            if saved > cost_of_sums(line) {
                let terms = stretches.into_iter().flat_map(|(first, length)| {
                    (0..length).for_each(|steps| outline.clear(first.moved(line, steps)));
                    [first, Term { weight: -first.weight, ..first.moved(line, length) }]
                });
                groups.push(Group { line, terms: terms.collect() });
            }
        }
        groups[0].terms = outline.terms().collect();
        Self { lag, groups }
    }

    /// The work for each cell, in terms.
    pub(super) fn cost(&self) -> usize {
        let sums: usize = self.groups[1..].iter().map(|group| cost_of_sums(group.line)).sum();
        let terms: usize = self.groups.iter().map(|group| group.terms.len()).sum();
        self.lag.min(1) * COST_OF_SUMS + sums + terms
    }
}

fn cost_of_sums((_, south): (isize, usize)) -> usize {
    if south == 0 { COST_OF_ROW_SUMS } else { COST_OF_SUMS }
}

impl Term {
    fn moved(self, (east, south): (isize, usize), steps: usize) -> Self {
        Self { x: self.x + east * steps as isize, y: self.y + south * steps, ..self }
    }
}

/// The weights that no term has taken yet.
struct Outline {
    weights: Vec<i32>,
    side: usize,
}

impl Outline {
    fn terms(&self) -> impl Iterator<Item = Term> {
        let weighted = self.weights.iter().enumerate().filter(|&(_, &weight)| weight != 0);
        weighted.map(|(at, &weight)| Term {
            x: (at % self.side) as isize,
            y: at / self.side,
            weight,
        })
    }

    fn has(&self, Term { x, y, weight }: Term) -> bool {
        (0..self.side as isize).contains(&x)
            && self.weights.get(y * self.side + x as usize) == Some(&weight)
    }

    fn clear(&mut self, term: Term) {
        self.weights[term.y * self.side + term.x as usize] = 0;
    }

    /// The start and length of each stretch of one weight that is longer than its two terms.
    fn stretches(&self, line: (isize, usize)) -> Vec<(Term, usize)> {
        let is_first = |term: &Term| {
            let before =
                term.y.checked_sub(line.1).map(|y| Term { x: term.x - line.0, y, ..*term });
            !before.is_some_and(|before| self.has(before))
        };
        let length = |first: Term| (0..).take_while(|&at| self.has(first.moved(line, at))).count();
        let all = self.terms().filter(is_first).map(|first| (first, length(first)));
        all.filter(|&(_, length)| length > 2).collect()
    }
}
