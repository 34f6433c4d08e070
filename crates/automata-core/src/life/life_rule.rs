//! Two-state rules on the nine cells of a 3x3 square.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::str::FromStr;
use std::sync::{Arc, LazyLock, OnceLock};

use super::{RuleSpec, Topology, notation};
use crate::error::{Error, Result, excerpt};
use crate::grid::{Edges, Grid, Habits, Neighbourhood, Rule, rim};
use crate::kernel::{self, Program, Shape, Table};

/// Conway's Life: a cell is born with three live neighbours, and survives with two or three.
///
/// ```
/// use automata_core::{Conway, Grid};
///
/// let mut grid = Grid::random(32, 32, 0.25, 7);
/// grid.step(&Conway);
/// grid.advance(&Conway, 100);
/// println!("{grid}");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Conway;

impl Rule for Conway {
    type Cell = bool;

    fn next(&self, around: Neighbourhood<'_, bool>) -> bool {
        matches!((around.centre(), around.count(|&live| live)), (_, 3) | (true, 2))
    }

    fn apply(&self, grid: &mut Grid<bool>, generations: u64) {
        let is_brief = generations == 1 && grid.as_slice().len() <= kernel::MAX_STEPPED_CELLS;
        match grid.frame().filter(|_| is_brief) {
            Some(frame) => kernel::step_bools(frame, grid.as_mut_slice()),
            None => self.as_ref().apply(grid, generations),
        }
    }

    fn habits(&self) -> Habits {
        Habits::UNSPLIT
    }
}

impl AsRef<LifeRule> for Conway {
    fn as_ref(&self) -> &LifeRule {
        static CONWAY: LazyLock<LifeRule> = LazyLock::new(|| LifeRule::new(Table::conway()));
        &CONWAY
    }
}

/// Any two-state rule on a cell and its eight neighbours. All of them run bit-parallel.
///
/// It parses from Life-like, Hensel and `MAP` notation and from common names, and prints in
/// canonical form. Rules are equal if they act alike. The default is Conway's.
///
/// ```
/// use automata_core::{Grid, LifeRule};
///
/// let high_life: LifeRule = "23/36".parse()?;
/// assert_eq!(high_life.to_string(), "B36/S23");
/// Grid::random(64, 64, 0.3, 1).advance(&high_life, 10);
/// # Ok::<(), automata_core::Error>(())
/// ```
#[derive(Clone)]
pub struct LifeRule {
    table: Table,
    program: Arc<OnceLock<Program>>,
}

impl LifeRule {
    pub(crate) fn new(table: Table) -> Self {
        Self { table, program: Arc::default() }
    }

    pub(crate) fn table(&self) -> &Table {
        &self.table
    }

    pub(crate) fn program(&self) -> &Program {
        self.program.get_or_init(|| Program::compile(&self.table))
    }

    /// The next state of a centre, given which cells around it count as live.
    pub(super) fn next_given<T>(&self, around: Neighbourhood<'_, T>, live: fn(&T) -> bool) -> bool {
        let cells = (0..9).map(|at| around.get(at % 3 - 1, at / 3 - 1).is_some_and(live));
        self.table.get(cells.fold(0, |index, live| index << 1 | usize::from(live)))
    }

    /// The rules for even and for odd generations that keep the background of an infinite
    /// plane dead, by following the cells that differ from it.
    pub(crate) fn against_background(&self) -> [Self; 2] {
        const ALL: usize = 511;
        let table = &self.table;
        match (table.get(0), table.get(ALL)) {
            (false, _) => [self.clone(), self.clone()],
            (true, true) => {
                let reversed = Self::new(Table::from_fn(|cells| !table.get(cells ^ ALL)));
                [reversed.clone(), reversed]
            }
            (true, false) => [
                Self::new(Table::from_fn(|cells| !table.get(cells))),
                Self::new(Table::from_fn(|cells| table.get(cells ^ ALL))),
            ],
        }
    }
}

impl Rule for LifeRule {
    type Cell = bool;

    fn next(&self, around: Neighbourhood<'_, bool>) -> bool {
        self.next_given(around, |&live| live)
    }

    fn apply(&self, grid: &mut Grid<bool>, generations: u64) {
        let (shape, edges) = (shape_of(grid), grid.edges());
        let (cells, scratch) = grid.cells_and_scratch();
        let words = shape.stride() * shape.height;
        let (even, odd) = kernel::aligned(scratch, 2 * words).split_at_mut(words);
        kernel::pack(shape, cells, even);
        rim::advance_bits(
            self.program(),
            &self.table,
            shape,
            edges,
            [&mut *even, &mut *odd],
            generations,
        );
        kernel::unpack(shape, if generations.is_multiple_of(2) { even } else { odd }, cells);
    }

    fn habits(&self) -> Habits {
        Habits::UNSPLIT
    }
}

pub(super) fn shape_of<T>(grid: &Grid<T>) -> Shape {
    Shape { width: grid.width(), height: grid.height(), torus: grid.edges() == Edges::Torus }
}

impl AsRef<Self> for LifeRule {
    fn as_ref(&self) -> &Self {
        self
    }
}

impl Default for LifeRule {
    fn default() -> Self {
        Conway.into()
    }
}

impl From<Conway> for LifeRule {
    fn from(conway: Conway) -> Self {
        conway.as_ref().clone()
    }
}

impl FromStr for LifeRule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let spec: RuleSpec = text.parse()?;
        let rule = spec.as_life_rule().filter(|_| spec.topology() == Topology::UNBOUNDED);
        rule.cloned().ok_or_else(|| {
            let cause = "more states, a table, a wider range or a bounded grid need a RuleSpec, not a LifeRule";
            Error::Rule { rule: excerpt(text), cause: cause.to_owned() }
        })
    }
}

impl fmt::Display for LifeRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&notation::print(&self.table, 2))
    }
}

impl fmt::Debug for LifeRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "LifeRule({self})")
    }
}

impl PartialEq for LifeRule {
    fn eq(&self, other: &Self) -> bool {
        self.table == other.table
    }
}

impl Eq for LifeRule {}

impl Hash for LifeRule {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.table.hash(state);
    }
}
