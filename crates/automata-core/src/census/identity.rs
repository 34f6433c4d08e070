//! What one pattern is: its behaviour, its apgcode and its common name.

use std::ops::ControlFlow;

use super::covered;
use super::figures::{Figures, MAX_CELLS, Rotor};
use crate::error::Result;
use crate::life::LifeRule;
use crate::pattern::apgcode::{self, Cell, Namer};
use crate::pattern::tree::Tree;
use crate::pattern::{Bounds, Pattern, common_name};
use crate::universe::{Analysis, Examined, Kind, Progress, Universe};

/// The result of [`Universe::identify`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Identity {
    analysis: Analysis,
    apgcode: Option<String>,
    name: Option<&'static str>,
    figures: Option<Figures>,
}

impl Identity {
    /// Its kind, period, speed and growth.
    pub fn analysis(&self) -> &Analysis {
        &self.analysis
    }

    /// The apgcode of what the whole pattern is or turns into, if it repeats, dies (`xs0_0`) or
    /// grows linearly. Only two-state rules of range 1, without B0 or edges, have apgcodes;
    /// and so do their History and Super rules.
    pub fn apgcode(&self) -> Option<&str> {
        self.apgcode.as_deref()
    }

    /// What people call it, if it is one of the commonest objects of Life.
    pub fn name(&self) -> Option<&'static str> {
        self.name
    }

    /// Its *mod*: the generations after which it is back in some orientation. A glider's is 2.
    ///
    /// This and the next figures need an [`apgcode`](Self::apgcode) that repeats, and at most 2^20
    /// cells in all the phases.
    pub fn modulus(&self) -> Option<u64> {
        self.figures.as_ref().map(|figures| figures.modulus)
    }

    /// Of the cells of an oscillator that are ever live, the share that change.
    pub fn volatility(&self) -> Option<f64> {
        self.rotor().map(|rotor| rotor.changing as f64 / rotor.ever_live as f64)
    }

    /// Of the cells of an oscillator that are ever live, the share that take the whole period to
    /// repeat.
    pub fn strict_volatility(&self) -> Option<f64> {
        self.rotor().map(|rotor| rotor.with_full_period as f64 / rotor.ever_live as f64)
    }

    /// The least and the greatest isotropic rule in which it evolves the same, if its own is isotropic.
    pub fn rule_range(&self) -> Option<(&LifeRule, &LifeRule)> {
        self.figures.as_ref()?.rules.as_ref().map(|(least, greatest)| (least, greatest))
    }

    fn rotor(&self) -> Option<Rotor> {
        self.figures.as_ref()?.rotor
    }
}

/// The phases of a cycle, for as long as they are small enough to work out figures from.
#[derive(Default)]
struct Phases {
    kept: Vec<Vec<Cell>>,
    cells: u128,
    origin: Option<Bounds>,
}

impl Phases {
    fn add(&mut self, phase: &Tree) {
        self.cells = self.cells.saturating_add(phase.population());
        let Some(bounds) = phase.bounds().filter(|_| self.cells <= MAX_CELLS as u128) else {
            return;
        };
        let origin = *self.origin.get_or_insert(bounds);
        // This keeps every coordinate within 32 bits, even after a turn.
        if origin.union(bounds).width().max(origin.union(bounds).height()) < 1 << 28 {
            let cell = |(x, y, _)| ((x - origin.left()) as i32, (y - origin.top()) as i32);
            self.kept.push(phase.cells(bounds).map(cell).collect());
        }
    }
}

impl Universe {
    /// As [`analyse`](Self::analyse), under any rule, and names the pattern where it can.
    ///
    /// ```
    /// use automata_core::{Pattern, Universe};
    ///
    /// let pattern: Pattern = "bo$2bo$3o!".parse()?;
    /// let found = Universe::new(&pattern)?.identify(100)?;
    /// assert_eq!((found.name(), found.apgcode()), (Some("glider"), Some("xq4_153")));
    /// assert_eq!(found.analysis().period(), Some(4));
    /// # Ok::<(), automata_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`analyse`](Self::analyse).
    pub fn identify(&self, generations: u64) -> Result<Identity> {
        self.identify_with(generations, |_| ControlFlow::Continue(()))
    }

    /// As [`identify`](Self::identify), calling `watch` as it goes.
    ///
    /// # Errors
    ///
    /// As [`analyse_with`](Self::analyse_with).
    pub fn identify_with(
        &self,
        generations: u64,
        mut watch: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Identity> {
        self.identity(generations, &mut watch, true)
    }

    /// The figures take several times as long as the name.
    fn identity(
        &self,
        generations: u64,
        watch: &mut dyn FnMut(Progress) -> ControlFlow<()>,
        wants_figures: bool,
    ) -> Result<Identity> {
        let plain = self.rule().without_trails().unwrap_or_else(|| self.rule().clone());
        let Ok(rule) = covered(&plain, "an apgcode") else {
            let analysis = self.analyse_with(generations, watch)?;
            return Ok(Identity { analysis, apgcode: None, name: None, figures: None });
        };
        let namer = Namer::new(rule.table());
        let (mut picture, mut phases) = (None, Phases::default());
        let Examined { analysis, growth_code, rule: run_under } =
            self.examine(generations, watch, &mut |phase| {
                if wants_figures {
                    phases.add(phase);
                }
                let small =
                    phase.bounds().filter(|it| apgcode::is_small_enough(it.width(), it.height()));
                if let Some(bounds) = small {
                    let cell = |(x, y, _)| ((x - bounds.left()) as i32, (y - bounds.top()) as i32);
                    let cells: Vec<Cell> = phase.cells(bounds).map(cell).collect();
                    namer.consider(&cells, &mut picture);
                }
            })?;
        let apgcode = match (analysis.kind(), analysis.period().zip(analysis.population_range())) {
            // What grey cells act on is no object of the plain rule.
            _ if run_under != plain => None,
            (kind, Some((period, populations))) => {
                Some(apgcode::code(period, kind == Kind::Spaceship, *populations.start(), picture))
            }
            (Kind::Dies, _) => Some("xs0_0".to_owned()),
            _ => growth_code,
        };
        let name = apgcode.as_deref().and_then(|apgcode| common_name(apgcode, rule));
        let has_figures = run_under == plain && analysis.period() == Some(phases.kept.len() as u64);
        let is_oscillator = analysis.kind() == Kind::Oscillator;
        let figures = has_figures.then(|| Figures::of(&phases.kept, is_oscillator, rule.table()));
        Ok(Identity { analysis, apgcode, name, figures })
    }
}

impl Pattern {
    /// The apgcode of what the pattern is or turns into, as [`Identity::apgcode`] describes it, or
    /// `None` if [`Analysis::DEFAULT_GENERATIONS`] do not tell.
    ///
    /// ```
    /// use automata_core::Pattern;
    ///
    /// assert_eq!(Pattern::named("lwss")?.apgcode()?.as_deref(), Some("xq4_6frc"));
    /// # Ok::<(), automata_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Unsupported`](crate::Error::Unsupported) unless the rule has two states, range 1, no B0 and no edges; or as
    /// [`Universe::analyse`].
    pub fn apgcode(&self) -> Result<Option<String>> {
        covered(self.rule().without_trails().as_ref().unwrap_or(self.rule()), "an apgcode")?;
        let go_on = &mut |_| ControlFlow::Continue(());
        Ok(Universe::new(self)?.identity(Analysis::DEFAULT_GENERATIONS, go_on, false)?.apgcode)
    }
}
