//! Spaceships with a clear path are taken off the field, which can then fall asleep.
//!
//! This is exact. A ship is lifted only if no occupied tile and no other lifted ship is ever near
//! its course, and it lands again, where it would have got to, as soon as a tile near the rest of
//! its course gets a cell.

use super::catalogue::{Catalogue, Entry};
use super::course::{Course, INFLUENCE};
use super::field::{Field, STRIDE, Tile};
use crate::error::Result;
use crate::kernel::{Block, block, widest};
use crate::pattern::apgcode::Cell;

/// Cells spread for one step before the tiles that they have reached are looked at.
const CLEARANCE: i64 = INFLUENCE + STRIDE as i64;
/// Enough for two heavyweight spaceships. A tile with more cells is not searched for a ship.
const MAX_POPULATION: u32 = 36;

struct Flyer {
    entry: Entry,
    /// The cells and the course at generation `since`.
    cells: Vec<Cell>,
    course: Course,
    since: u64,
}

impl Flyer {
    fn travelled(&self, generation: u64) -> Cell {
        let periods = ((generation - self.since) / self.course.period) as i32;
        (self.course.displacement.0 * periods, self.course.displacement.1 * periods)
    }

    fn may_meet(&self, generation: u64, other: &Course, gap: i64) -> bool {
        self.course.moved(self.travelled(generation)).may_meet(other, gap)
    }

    fn land(&self, field: &mut Field) -> Result<()> {
        let (dx, dy) = self.travelled(field.generation);
        field.paint(self.cells.iter().map(|(x, y)| (x + dx, y + dy)))
    }
}

/// While there are any, the field takes only whole strides, each a multiple of their periods.
#[derive(Default)]
pub(super) struct Flyers(Vec<Flyer>);

impl Flyers {
    pub(super) fn clear(&mut self) {
        self.0.clear();
    }

    pub(super) fn entries(&self) -> impl Iterator<Item = Entry> {
        self.0.iter().map(|flyer| flyer.entry)
    }

    pub(super) fn population(&self) -> u64 {
        self.0.iter().map(|flyer| flyer.cells.len() as u64).sum()
    }

    /// Steps the field, and lands the ships whose way may no longer be clear.
    pub(super) fn step(&mut self, field: &mut Field) -> Result<()> {
        let mut next = field.occupied().len();
        field.stride()?;
        // A ship that lands occupies tiles too.
        while let Some(&tile) = field.occupied().get(next).filter(|_| !self.0.is_empty()) {
            let (tile, now) = (Course::at_rest(field.area(tile)), field.generation);
            for flyer in self.0.extract_if(.., |flyer| flyer.may_meet(now, &tile, CLEARANCE)) {
                flyer.land(field)?;
            }
            next += 1;
        }
        Ok(())
    }

    pub(super) fn land_all(&mut self, field: &mut Field) -> Result<()> {
        self.0.drain(..).try_for_each(|flyer| flyer.land(field))
    }

    /// Lifts each ship that has a tile to itself and a clear path.
    pub(super) fn lift(&mut self, field: &mut Field, known: &mut Catalogue) -> Result<()> {
        let mut movers = Vec::new();
        widest(
            &mut movers,
            #[inline(always)]
            |movers| {
                for &tile in field.awake() {
                    if has_moved(field.block(tile), field.block_before(tile)) {
                        movers.push(tile);
                    }
                }
            },
        );
        for tile in movers {
            let mut cells = Vec::with_capacity(MAX_POPULATION as usize);
            field.list_cells(tile, &mut cells);
            let Some((entry, course)) = known.identify(&cells, STRIDE, &mut || Ok(()))? else {
                continue;
            };
            let is_near = |area| course.may_meet(&Course::at_rest(area), CLEARANCE);
            let is_in_the_way = |&other: &Tile| {
                other != tile && !block::is_empty(field.block(other)) && is_near(field.area(other))
            };
            // Most often it is a neighbour that is in the way, so those come first.
            if course.moves()
                && STRIDE.is_multiple_of(course.period)
                && !field.links(tile).iter().chain(field.occupied()).any(is_in_the_way)
                && !self.0.iter().any(|flyer| flyer.may_meet(field.generation, &course, INFLUENCE))
            {
                field.vacate(is_near);
                self.0.push(Flyer { entry, cells, course, since: field.generation });
            }
        }
        Ok(())
    }
}

/// Whether a few cells are what they were a step ago, but in another place.
#[inline(always)]
fn has_moved(now: &Block, before: &Block) -> bool {
    let population = block::population(now);
    let has_changed = !block::is_empty(&block::zip(now, before, |now, before| now ^ before));
    if !(has_changed & (population <= MAX_POPULATION) & (population == block::population(before))) {
        return false;
    }
    let (new, old) = (block::bounds(now), block::bounds(before));
    *now == block::moved(before, (new.left - old.left) as i32, (new.top - old.top) as i32)
}
