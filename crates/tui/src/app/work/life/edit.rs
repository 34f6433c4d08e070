//! The changes that can be undone.

use automata_core::{Bounds, Pattern, RuleSpec, Topology};

use super::provenance::{Credit, Provenance};
use super::region::Region;
use super::soup::{Soup, random_fill};
use super::{Cell, Failure, Framing, LifeService, Report, start};
use crate::Camera;
use crate::app::text::count;
use crate::app::work::files::PatternDocument;
use crate::app::work::history::Revision;
use crate::app::work::{JobContext, Notice};

pub(crate) enum Edit {
    Sow(Soup, u64),
    Open(Box<PatternDocument>),
    /// A built-in pattern, which takes the rule that the user chose unless it needs its own.
    Pick(Box<PatternDocument>),
    /// The floating pattern, in place of the universe.
    OpenFloating,
    ClearAll,
    Paint(Vec<Cell>, Brush),
    /// A name or a notation. Without a topology, it keeps the present one.
    SetRule(String),
    /// Moves the cell `centre` to the middle of the new grid.
    SetTopology {
        topology: Topology,
        centre: Cell,
    },
    Rename(Credit),
    Clear(Region),
    ClearOutside(Region),
    Cut(Region),
    Fill {
        area: Bounds,
        density: f64,
        seed: u64,
    },
    /// The floating pattern, with its handle on this cell.
    Drop(Cell),
}

impl Edit {
    /// Whether no seed or file would bring back its result.
    pub(crate) fn is_handiwork(&self) -> bool {
        use Edit::{Clear, ClearOutside, Cut, Drop, Fill, Paint, Rename};
        matches!(
            self,
            Paint(..) | Rename(_) | Clear(_) | ClearOutside(_) | Cut(_) | Fill { .. } | Drop(_)
        )
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Brush {
    /// Begins a stroke that erases if its first cell has this state, and otherwise draws it.
    Flip(u8),
    /// Begins a stroke in this state, which may be 0.
    Draw(u8),
    /// Goes on with the last stroke, so that one undo takes back all of it.
    Same,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Stroke {
    state: u8,
    /// Whether it has changed anything yet.
    pub(super) has_painted: bool,
}

/// What the universe is to become.
struct Change {
    pattern: Pattern,
    provenance: Provenance,
    framing: Framing,
    remark: Option<String>,
}

impl LifeService {
    /// `camera` is what the user sees, which an undo brings back.
    pub(super) fn edit(
        &mut self,
        edit: Edit,
        camera: Camera,
        context: &JobContext,
    ) -> Result<Report, Failure> {
        // A later key must not cancel the search for an object, or the edit would be lost.
        let context = &context.uninterrupted();
        let now = self.universe.to_pattern()?;
        let change = match edit {
            Edit::Paint(cells, brush) => return self.paint(&cells, brush, camera),
            Edit::Rename(credit) => {
                self.history.remember(self.version(camera)?);
                self.provenance.rename(credit);
                self.provenance.revision = self.history.next_revision(true);
                return Ok(Report::default());
            }
            Edit::Sow(soup, seed) => {
                let cells = soup.sow(seed, now.rule().clone())?;
                self.under_the_same_rule(cells, format!("seed {seed}"), Framing::Origin)
            }
            Edit::ClearAll => {
                let blank = Pattern::default().with_rule(now.rule().clone())?;
                self.under_the_same_rule(blank, "blank".to_owned(), Framing::Stay)
            }
            Edit::Open(document) => opened(*document),
            Edit::Pick(document) => self.picked(*document)?,
            Edit::OpenFloating => {
                let floating = self.floating.take().ok_or_else(Failure::no_cells)?;
                match floating.source {
                    Some(document) => opened(document),
                    None => {
                        self.edited(now.difference(&now)?.union(&floating.cells)?, Framing::Fit)
                    }
                }
            }
            Edit::SetRule(text) => {
                let rule = self.rule_called(&text, now.rule())?;
                self.under_a_new_rule(now.with_rule(rule)?, Framing::Find)
            }
            Edit::SetTopology { topology, centre: (x, y) } => {
                let rule = now.rule().clone().with_topology(topology);
                let moved = now.translated(x.saturating_neg(), y.saturating_neg())?;
                let framing = if (x, y) == (0, 0) { Framing::Stay } else { Framing::Origin };
                self.under_a_new_rule(moved.with_rule(rule)?, framing)
            }
            Edit::Clear(region) => {
                self.edited(now.difference(&region.cells_of(&now, context)?)?, Framing::Stay)
            }
            Edit::ClearOutside(region) => {
                self.edited(now.intersection(&region.cells_of(&now, context)?)?, Framing::Stay)
            }
            Edit::Cut(region) => {
                let cells = self.clipboard.insert(region.cells_of(&now, context)?);
                let rest = now.difference(cells)?;
                self.edited(rest, Framing::Stay)
            }
            Edit::Fill { area, density, seed } => {
                let area = area.intersection(now.rule().topology().bounds());
                let area = area.ok_or_else(Failure::outside_the_grid)?;
                let cleared = now.difference(&now.cropped(area)?)?;
                self.edited(cleared.union(&random_fill(area, density, seed)?)?, Framing::Stay)
            }
            Edit::Drop(cell) => {
                let floating = self.floating.as_ref().ok_or_else(Failure::no_cells)?;
                self.edited(floating.dropped_on(&now, cell)?, Framing::Stay)
            }
        };
        self.adopt(change, camera)
    }

    fn edited(&self, pattern: Pattern, framing: Framing) -> Change {
        let mut provenance = self.provenance.clone();
        Change { remark: provenance.edit(), pattern, provenance, framing }
    }

    fn under_the_same_rule(&self, pattern: Pattern, title: String, framing: Framing) -> Change {
        let mut provenance = Provenance::of(&pattern, title);
        provenance.is_rule_chosen = self.provenance.is_rule_chosen;
        provenance.file.clone_from(&self.provenance.file);
        Change { pattern, provenance, framing, remark: None }
    }

    fn under_a_new_rule(&self, pattern: Pattern, framing: Framing) -> Change {
        let mut provenance = self.provenance.clone();
        provenance.is_rule_chosen = true;
        Change { pattern, provenance, framing, remark: None }
    }

    fn picked(&self, document: PatternDocument) -> Result<Change, Failure> {
        let (own, rule) = (document.pattern.rule().clone(), self.universe.rule());
        if self.provenance.is_rule_chosen && own == RuleSpec::default() {
            let is_foreign = rule.clone().with_topology(Topology::UNBOUNDED) != own;
            let remark = is_foreign
                .then(|| format!("this pattern is for {own}, but your rule stays; R changes it"));
            let pattern = document.pattern.with_rule(rule.clone())?;
            return Ok(Change {
                remark,
                ..self.under_the_same_rule(pattern, document.title, Framing::Fit)
            });
        }
        let remark =
            (own != *rule).then(|| format!("the rule is now {own}, which this pattern needs"));
        Ok(Change { remark, ..opened(document) })
    }

    fn rule_called(&self, text: &str, present: &RuleSpec) -> Result<RuleSpec, Failure> {
        let book = self.rules.clone().with_rule(present.clone());
        let book = self.provenance.file.iter().fold(book, |book, file| book.beside(file));
        let rule = book.rule(text).map_err(|cause| Failure::BadRule(text.to_owned(), cause))?;
        Ok(if text.contains(':') { rule } else { rule.with_topology(present.topology()) })
    }

    fn adopt(&mut self, change: Change, camera: Camera) -> Result<Report, Failure> {
        let universe = start(&change.pattern)?;
        let (origin, before) = (universe.to_pattern()?, self.version(camera)?);
        let is_replacing =
            self.provenance.revision.is_drawn && !change.provenance.revision.is_drawn;
        let dropped = Some(universe.dropped_cells()).filter(|&cells| cells > 0).map(|cells| {
            format!(
                "cells outside the grid are dropped: {}; u undoes this",
                count(cells, usize::MAX)
            )
        });
        let replaced = is_replacing.then(|| "u brings back your drawing".to_owned());
        let notice = Notice::of_remarks(change.remark.into_iter().chain(dropped.or(replaced)));
        self.history.remember(before);
        (self.universe, self.provenance) = (universe, change.provenance);
        self.begin_run(origin);

        Ok(Report { framing: change.framing, notice, ..Report::default() })
    }

    fn paint(&mut self, cells: &[Cell], brush: Brush, camera: Camera) -> Result<Report, Failure> {
        let begins_on =
            |state| cells.first().is_some_and(|&(x, y)| self.universe.get(x, y) == state);
        self.stroke = match brush {
            Brush::Flip(state) if begins_on(state) => Stroke::default(),
            Brush::Flip(state) | Brush::Draw(state) => Stroke { state, has_painted: false },
            Brush::Same => self.stroke,
        };
        let (state, grid) = (self.stroke.state, self.universe.rule().topology().bounds());
        let mut changes: Vec<_> = cells.iter().filter(|&&(x, y)| grid.contains(x, y)).collect();
        if changes.is_empty() {
            return Err(Failure::outside_the_grid());
        }
        changes.retain(|&&(x, y)| self.universe.get(x, y) != state);
        if changes.is_empty() {
            return Ok(Report::default());
        }
        if !std::mem::replace(&mut self.stroke.has_painted, true) {
            self.history.remember(self.version(camera)?);
        }
        let notice = self.provenance.edit().map(Notice::Info);
        let painted = changes.into_iter().try_for_each(|&(x, y)| self.universe.set(x, y, state));
        self.begin_run(self.universe.to_pattern()?);
        painted?;
        Ok(Report { notice, ..Report::default() })
    }

    fn begin_run(&mut self, origin: Pattern) {
        let Revision { is_drawn, .. } = self.provenance.revision;
        self.provenance.revision = self.history.next_revision(is_drawn);
        self.timeline = super::Timeline::new(origin);
    }
}

fn opened(document: PatternDocument) -> Change {
    let mut provenance = Provenance::of(&document.pattern, document.title);
    (provenance.file, provenance.revision.is_drawn) = (document.file, document.is_recovered);
    let remark = Some(document.warnings.join("; ")).filter(|remark| !remark.is_empty());
    Change { pattern: document.pattern, provenance, framing: Framing::Fit, remark }
}
