//! A rule as the engines run it: on a background that stays dead.

use std::sync::Arc;

use super::range::RangeRule;
use super::rule_spec::Family;
use super::table::{Compiled, Diagram, List, TableRule};
use super::{LifeRule, RuleSpec, plane_count};
use crate::error::{Error, Result};
use crate::kernel::{Backend, Conditions, Program, Scratch, Window};

impl RuleSpec {
    /// The rule as a universe runs it, if one can.
    pub(crate) fn stepper(&self) -> Result<Stepper> {
        let refuse =
            |cause: &str| Error::Unsupported(format!("cannot run the rule {self}: {cause}"));
        self.check_topology().map_err(refuse)?;
        let stepper = match &self.family {
            Family::Life { rule, states } => (*states == 2 || !rule.table().get(0)).then(|| {
                Stepper::Bits(BitRule { rules: rule.against_background(), states: *states })
            }),
            Family::Table(table) => {
                (table.compiled.next(|_| 0) == 0).then(|| Stepper::Bytes(ByteRule::of_table(table)))
            }
            Family::Range(rule) if rule.fills_by_dead_weight() => {
                Some(Stepper::Bytes(ByteRule::literally(rule)))
            }
            Family::Range(rule) => rule.against_background().map(|conditions| {
                Stepper::Bytes(ByteRule::Range { rule: rule.clone(), conditions })
            }),
        };
        stepper.ok_or_else(|| {
            refuse("it fills empty space (B0), and a table or a rule with dying states can do that only on a Grid")
        })
    }

    /// Whether the cells are triangles, which point up or down according to where they are.
    pub(crate) fn is_triangular(&self) -> bool {
        matches!(&self.family, Family::Range(rule) if rule.is_triangular())
    }

    pub(super) fn check_topology(&self) -> Result<(), &'static str> {
        match self.family {
            Family::Range(_) if self.topology().wraps() && !self.topology().is_plain_torus() => {
                Err("Larger than Life runs on a plane, or on a torus without a shift")
            }
            _ => Ok(()),
        }
    }
}

/// Every family of rules comes down to one of these, so an engine need not know the families.
#[derive(Clone)]
pub(crate) enum Stepper {
    Bits(BitRule),
    Bytes(ByteRule),
}

impl Stepper {
    /// The rule, if it gives birth in empty space because dead cells have a weight.
    pub(crate) fn filling_rule(&self) -> Option<&RangeRule> {
        match self {
            Self::Bytes(ByteRule::Range { rule, .. }) if rule.fills_by_dead_weight() => Some(rule),
            _ => None,
        }
    }

    /// Whether even and odd generations follow different rules.
    pub(crate) fn flashes(&self) -> bool {
        match self {
            Self::Bits(rule) => rule.flashes(),
            Self::Bytes(ByteRule::Table(_) | ByteRule::List(_)) => false,
            Self::Bytes(ByteRule::Range { conditions: [even, odd], .. }) => even != odd,
        }
    }
}

/// A two-state rule, and any dying states, on bit planes.
#[derive(Clone)]
pub(crate) struct BitRule {
    /// For even and odd generations.
    rules: [LifeRule; 2],
    pub(crate) states: u16,
}

impl BitRule {
    pub(crate) fn flashes(&self) -> bool {
        self.rules[0] != self.rules[1]
    }

    /// The program for an even or an odd generation: the very same one, unless the rule flashes.
    pub(crate) fn program(&self, is_odd: bool) -> &Program {
        self.rules[usize::from(is_odd && self.flashes())].program()
    }

    /// Roughly how many times as long as Conway's a generation takes.
    pub(crate) fn cost(&self) -> f64 {
        self.program(false).cost() + (plane_count(self.states) - 1) as f64
    }
}

/// A rule on cells of a byte each.
#[derive(Clone)]
pub(crate) enum ByteRule {
    Table(Arc<Diagram>),
    List(Arc<List>),
    /// With its conditions for even and odd generations.
    Range {
        rule: Arc<RangeRule>,
        conditions: [Conditions; 2],
    },
}

impl ByteRule {
    pub(super) fn of_table(table: &TableRule) -> Self {
        match &table.compiled {
            Compiled::Diagram(diagram) => Self::Table(diagram.clone()),
            Compiled::List(list) => Self::List(list.clone()),
        }
    }

    /// The rule as it is written, whatever it does to the background.
    pub(super) fn literally(rule: &Arc<RangeRule>) -> Self {
        Self::Range { rule: rule.clone(), conditions: [(); 2].map(|()| rule.conditions.clone()) }
    }

    pub(crate) fn range(&self) -> usize {
        match self {
            Self::Table(_) | Self::List(_) => 1,
            Self::Range { rule, .. } => rule.range(),
        }
    }

    /// Writes the window's next states to `next`, from its start and at the window's stride.
    #[inline]
    pub(crate) fn step(
        &self,
        backend: Backend,
        is_odd: bool,
        window: Window<'_>,
        next: &mut [u8],
        scratch: &mut Scratch,
    ) {
        match self {
            Self::Table(table) => table.walk().step(window, next),
            Self::List(list) => list.step(window, next),
            Self::Range { rule, conditions } => {
                rule.sums().step(backend, &conditions[usize::from(is_odd)], window, next, scratch);
            }
        }
    }

    /// About how many nanoseconds a window of this size takes.
    #[inline]
    pub(crate) fn cost(&self, width: usize, height: usize) -> f64 {
        match self {
            Self::Table(table) => 15.0 + table.walk().cost() * ((width + 8) * height) as f64,
            Self::List(list) => 15.0 + list.cost() * (width * height) as f64,
            Self::Range { rule, .. } => {
                let margins = 2 * rule.range();
                0.015 * (rule.sums().cost() * (width + margins + 32) * (height + margins)) as f64
            }
        }
    }
}
