//! What each cluster is, worked out once and then looked up by its cells.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Watch;
use super::course::{Area, Course};
use super::field::{Field, STRIDE};
use super::split::split;
use crate::error::Result;
use crate::life::LifeRule;
use crate::pattern::apgcode::{self, Cell, Namer, frame};
use crate::pattern::turn::touching;
use crate::universe::trend::Trend;

/// A cluster with more cells than this in all its phases is named as too large, and not split.
const MAX_ORBIT_CELLS: usize = 1 << 24;
/// About the bytes that a table entry takes, apart from the cells and the text in it.
const OVERHEAD: usize = 128;

/// The index of a periodic cluster in one phase and orientation.
#[derive(Clone, Copy)]
pub(super) struct Entry(u32);

/// The index of an apgcode.
pub(super) type Code = u32;

struct Known {
    /// With the top left of the cells at the origin.
    course: Course,
    objects: Arc<[Code]>,
}

/// What becomes of a cluster that does not come back.
pub(super) enum Stray {
    /// It dies.
    Spark,
    /// It is a spaceship without some of its sparks, and grows them again.
    BareShip(Entry, Course),
    Other,
}

/// The generations of one period. There are none if they would be too large to keep.
struct Orbit {
    phases: Vec<Vec<Cell>>,
    course: Course,
}

pub(super) struct Catalogue {
    rule: LifeRule,
    namer: Namer,
    touching: usize,
    /// Where a cluster is run on its own.
    bench: Field,
    /// Clusters within 8x8 cells, a byte for each row.
    by_bitmap: FxHashMap<u64, Entry>,
    by_cells: FxHashMap<Vec<Cell>, Entry>,
    known: Vec<Known>,
    objects_by_apgcode: FxHashMap<String, Arc<[Code]>>,
    apgcodes: Vec<String>,
    codes: FxHashMap<String, Code>,
    bytes: usize,
}

impl Catalogue {
    pub(super) fn new(rule: &LifeRule) -> Self {
        Self {
            rule: rule.clone(),
            namer: Namer::new(rule.table()),
            touching: touching(rule.table()),
            bench: Field::new(rule),
            by_bitmap: FxHashMap::default(),
            by_cells: FxHashMap::default(),
            known: Vec::new(),
            objects_by_apgcode: FxHashMap::default(),
            apgcodes: Vec::new(),
            codes: FxHashMap::default(),
            bytes: 0,
        }
    }

    /// About how much memory the entries take.
    pub(super) fn bytes(&self) -> usize {
        self.bytes
    }

    pub(super) fn objects(&self, entry: Entry) -> &[Code] {
        &self.known[entry.0 as usize].objects
    }

    pub(super) fn period(&self, entry: Entry) -> u64 {
        self.known[entry.0 as usize].course.period
    }

    pub(super) fn apgcode(&self, code: Code) -> &str {
        &self.apgcodes[code as usize]
    }

    pub(super) fn code(&mut self, apgcode: &str) -> Code {
        if let Some(&code) = self.codes.get(apgcode) {
            return code;
        }
        let code = self.apgcodes.len() as Code;
        self.bytes += OVERHEAD + 3 * apgcode.len();
        self.apgcodes.push(apgcode.to_owned());
        self.codes.insert(apgcode.to_owned(), code);
        code
    }

    /// The entry and the course of cells that come back on their own within `window` generations.
    /// The answer does not depend on what is already known.
    pub(super) fn identify(
        &mut self,
        cells: &[Cell],
        window: u64,
        watch: &mut Watch<'_>,
    ) -> Result<Option<(Entry, Course)>> {
        let ((left, top), (width, height)) = frame(cells.iter().copied());
        let bitmap = (width <= 8 && height <= 8)
            .then(|| cells.iter().fold(0, |bits, (x, y)| bits | 1 << (8 * (y - top) + x - left)));
        let entry = match bitmap.and_then(|bitmap| self.by_bitmap.get(&bitmap)) {
            Some(&entry) => Some(entry),
            None => self.identify_shape(shape_of(cells), bitmap, window, watch)?,
        };
        let placed =
            entry.map(|entry| (entry, self.known[entry.0 as usize].course.moved((left, top))));
        Ok(placed.filter(|(_, course)| course.period <= window))
    }

    /// Runs cells that [`identify`](Self::identify) does not know, for `window` generations.
    #[cold]
    pub(super) fn stray(
        &mut self,
        cells: &[Cell],
        window: u64,
        watch: &mut Watch<'_>,
    ) -> Result<Stray> {
        self.bench.start(cells.iter().copied())?;
        for _ in 0..window / STRIDE {
            watch()?;
            self.bench.stride()?;
            if self.bench.is_asleep() {
                break;
            }
        }
        let later = self.bench.cells();
        if later.is_empty() {
            return Ok(Stray::Spark);
        }
        let course =
            if self.bench.is_asleep() { None } else { self.identify(&later, window, watch)? };
        let Some((_, course)) = course.filter(|(_, course)| course.moves()) else {
            return Ok(Stray::Other);
        };
        // In the phase that the cells began in, the ship must have them all, and more.
        let periods = window.div_ceil(course.period);
        self.bench.start(later.into_iter())?;
        (window..periods * course.period).try_for_each(|_| self.bench.step())?;
        let (dx, dy) =
            (course.displacement.0 * periods as i32, course.displacement.1 * periods as i32);
        let mut ship: Vec<Cell> =
            self.bench.cells().iter().map(|(x, y)| (x - dx, y - dy)).collect();
        ship.sort_unstable();
        let is_bare = cells.iter().all(|cell| ship.binary_search(cell).is_ok());
        let known = if is_bare { self.identify(&ship, window, watch)? } else { None };
        Ok(known.map_or(Stray::Other, |(entry, course)| Stray::BareShip(entry, course)))
    }

    #[cold]
    fn identify_shape(
        &mut self,
        shape: Vec<Cell>,
        bitmap: Option<u64>,
        window: u64,
        watch: &mut Watch<'_>,
    ) -> Result<Option<Entry>> {
        if let Some(&entry) = self.by_cells.get(&shape) {
            return Ok(Some(entry));
        }
        let Some(orbit) = self.orbit(&shape, window, watch)? else { return Ok(None) };
        let course = orbit.course;
        let objects = self.objects_of(orbit, shape.len(), watch)?;
        let entry = Entry(self.known.len() as u32);
        self.known.push(Known { course, objects });
        self.bytes += OVERHEAD + size_of_val(&*shape);
        match bitmap {
            Some(bitmap) => self.by_bitmap.insert(bitmap, entry),
            None => self.by_cells.insert(shape, entry),
        };
        Ok(Some(entry))
    }

    fn orbit(
        &mut self,
        shape: &[Cell],
        window: u64,
        watch: &mut Watch<'_>,
    ) -> Result<Option<Orbit>> {
        let Some((period, displacement)) = self.period_of(shape, window, watch)? else {
            return Ok(None);
        };
        self.bench.start(shape.iter().copied())?;
        let (mut phases, mut total) = (Vec::new(), 0);
        let mut area = Area::new((0, 0), (1, 1));
        for time in 0..period {
            let mut cells = self.bench.cells();
            let (corner, size) = frame(cells.iter().copied());
            area = area.union(Area::new(corner, size));
            total += cells.len();
            // The first phase's order decides between equally good splits.
            if time == 0 {
                cells.sort_unstable();
            }
            if total <= MAX_ORBIT_CELLS {
                phases.push(cells)
            } else {
                phases.clear()
            }
            watch()?;
            self.bench.step()?;
        }
        Ok(Some(Orbit { phases, course: Course::new(area, displacement, period) }))
    }

    fn period_of(
        &mut self,
        shape: &[Cell],
        window: u64,
        watch: &mut Watch<'_>,
    ) -> Result<Option<(u64, Cell)>> {
        self.bench.start(shape.iter().copied())?;
        for generation in 1..=window {
            watch()?;
            self.bench.step()?;
            if self.bench.population() == shape.len() as u64 {
                let cells = self.bench.cells();
                if shape_of(&cells) == shape {
                    return Ok(Some((generation, frame(cells.into_iter()).0)));
                }
            }
            // What is asleep has come to a cycle, and the first cells were not in it.
            if self.bench.is_asleep() && generation > 2 {
                break;
            }
        }
        Ok(None)
    }

    fn objects_of(
        &mut self,
        orbit: Orbit,
        population: usize,
        watch: &mut Watch<'_>,
    ) -> Result<Arc<[Code]>> {
        let (period, moves) = (orbit.course.period, orbit.course.moves());
        let mut picture = None;
        for phase in &orbit.phases {
            watch()?;
            self.namer.consider(phase, &mut picture);
        }
        let apgcode = apgcode::code(period, moves, population as u128, picture);
        let Ok(standard) = apgcode::cells_of(&apgcode) else {
            return self.parts(&orbit, &apgcode, watch);
        };
        if let Some(objects) = self.objects_by_apgcode.get(&apgcode) {
            return Ok(Arc::clone(objects));
        }
        // Where there is a choice of splits, every phase and orientation must get the same one.
        let standard = self.orbit(&shape_of(&standard), period, watch)?.unwrap_or(orbit);
        let objects = self.parts(&standard, &apgcode, watch)?;
        self.bytes += OVERHEAD + apgcode.len();
        self.objects_by_apgcode.insert(apgcode, Arc::clone(&objects));
        Ok(objects)
    }

    fn parts(
        &mut self,
        orbit: &Orbit,
        apgcode: &str,
        watch: &mut Watch<'_>,
    ) -> Result<Arc<[Code]>> {
        let Orbit { phases, course } = orbit;
        let Some(parts) =
            split(phases, course.displacement, self.rule.table(), self.touching, watch)?
        else {
            return Ok([self.code(apgcode)].into());
        };
        let mut objects = Vec::new();
        for part in parts {
            let (entry, _) =
                self.identify(&part, course.period, watch)?.expect("a part repeats on its own");
            objects.extend_from_slice(self.objects(entry));
        }
        Ok(objects.into())
    }

    /// The `yl` code of cells whose population, on their own, rises evenly with at most this period.
    pub(super) fn growth(
        &mut self,
        cells: &[Cell],
        period: u64,
        watch: &mut Watch<'_>,
    ) -> Result<Option<Code>> {
        self.bench.start(cells.iter().copied())?;
        let mut series = Vec::new();
        // Two periods to get over the loss of its trail, and four to show the trend.
        for _ in 0..6 * period {
            series.push(self.bench.population());
            watch()?;
            self.bench.step()?;
        }
        let trend = Trend::of(&series, 4 * period as usize).filter(|trend| trend.total_gain > 0);
        Ok(trend.map(|trend| self.code(&trend.apgcode(&series))))
    }
}

/// The cells in order, with their top left at the origin.
pub(super) fn shape_of(cells: &[Cell]) -> Vec<Cell> {
    let ((left, top), _) = frame(cells.iter().copied());
    let mut shape: Vec<Cell> = cells.iter().map(|(x, y)| (x - left, y - top)).collect();
    shape.sort_unstable();
    shape
}
