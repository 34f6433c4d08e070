//! The naive twin: it tries every pattern in a box, and runs each one cell by cell.

use std::collections::BTreeSet;

use automata_core::{Grid, LifeRule, Pattern, RuleSpec};
use life_search::{Error, Symmetry};

pub(crate) type Cells = BTreeSet<(i64, i64)>;

pub(crate) fn cells(pattern: &Pattern) -> Cells {
    pattern.cells().map(|(x, y, _)| (x, y)).collect()
}

pub(crate) fn listed(solutions: impl Iterator<Item = Result<Pattern, Error>>) -> Vec<Cells> {
    solutions.map(|pattern| cells(&pattern.unwrap())).collect()
}

pub(crate) fn rule(name: &str) -> RuleSpec {
    name.parse().unwrap()
}

/// Every pattern in a box, as the bits of a number, and what it turns into.
pub(crate) struct Naive {
    pub(crate) width: i64,
    pub(crate) height: i64,
    /// The next generation, in a box that is a cell larger on each side.
    children: Vec<u64>,
}

impl Naive {
    pub(crate) fn new(width: i64, height: i64, rule: &str) -> Self {
        let rule: LifeRule = rule.parse().unwrap();
        let centre_after = |block: usize| {
            let mut grid = Grid::from_fn(3, 3, |x, y| block >> (3 * y + x) & 1 == 1);
            grid.step(&rule);
            u64::from(grid[(1, 1)])
        };
        let table: Vec<u64> = (0..512).map(centre_after).collect();
        let child = |pattern: u64| {
            let row = |y: i64| match (0..height).contains(&y) {
                true => (pattern >> (y * width) & ((1 << width) - 1)) << 2,
                false => 0,
            };
            let mut child = 0;
            for y in 0..height + 2 {
                let rows = [row(y - 2), row(y - 1), row(y)];
                for x in 0..width + 2 {
                    let block: u64 = (0..3).map(|at| (rows[at] >> x & 7) << (3 * at)).sum();
                    child |= table[block as usize] << (y * (width + 2) + x);
                }
            }
            child
        };
        Self { width, height, children: (0..1 << (width * height)).map(child).collect() }
    }

    pub(crate) fn cells(&self, pattern: u64) -> Cells {
        let live = (0..self.width * self.height).filter(|at| pattern >> at & 1 == 1);
        live.map(|at| (at % self.width, at / self.width)).collect()
    }

    /// The next generation, moved back by a shift, if that lies in the box.
    pub(crate) fn child(&self, pattern: u64, (dx, dy): (i64, i64)) -> Option<u64> {
        let (mut rest, mut moved) = (self.children[pattern as usize], 0);
        while rest != 0 {
            let at = i64::from(rest.trailing_zeros());
            let (x, y) = (at % (self.width + 2) - 1 - dx, at / (self.width + 2) - 1 - dy);
            if !(0..self.width).contains(&x) || !(0..self.height).contains(&y) {
                return None;
            }
            moved |= 1 << (y * self.width + x);
            rest &= rest - 1;
        }
        Some(moved)
    }

    pub(crate) fn solutions(&self, period: i64, (dx, dy): (i64, i64)) -> Vec<Cells> {
        let is_back_after = |pattern: u64, generations: i64| {
            let (dx, dy) = (dx * generations, dy * generations);
            let last = (1..generations).try_fold(pattern, |now, _| self.child(now, (0, 0)));
            (dx % period, dy % period) == (0, 0)
                && last.and_then(|last| self.child(last, (dx / period, dy / period)))
                    == Some(pattern)
        };
        let is_solution = |&pattern: &u64| {
            is_back_after(pattern, period) && !(1..period).any(|less| is_back_after(pattern, less))
        };
        (1..self.children.len() as u64).filter(is_solution).map(|found| self.cells(found)).collect()
    }

    pub(crate) fn has(&self, symmetry: Symmetry, cells: &Cells) -> bool {
        let (right, bottom) = (self.width - 1, self.height - 1);
        let keeps = |turn: &dyn Fn(i64, i64) -> (i64, i64)| {
            cells.iter().all(|&(x, y)| cells.contains(&turn(x, y)))
        };
        let both = |one, other| self.has(one, cells) && self.has(other, cells);
        match symmetry {
            Symmetry::None => true,
            Symmetry::LeftRight => keeps(&|x, y| (right - x, y)),
            Symmetry::TopBottom => keeps(&|x, y| (x, bottom - y)),
            Symmetry::Diagonal => keeps(&|x, y| (y, x)),
            Symmetry::Antidiagonal => keeps(&|x, y| (bottom - y, right - x)),
            Symmetry::HalfTurn => keeps(&|x, y| (right - x, bottom - y)),
            Symmetry::QuarterTurn => keeps(&|x, y| (bottom - y, x)),
            Symmetry::BothMirrors => both(Symmetry::LeftRight, Symmetry::TopBottom),
            Symmetry::BothDiagonals => both(Symmetry::Diagonal, Symmetry::Antidiagonal),
            Symmetry::AllMirrors => both(Symmetry::LeftRight, Symmetry::Diagonal),
            other => panic!("the twin does not know {other}"),
        }
    }
}
