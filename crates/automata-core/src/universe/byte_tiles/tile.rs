//! A square of cells, a byte each, inside a margin that mirrors its neighbours.

use std::sync::OnceLock;

use crate::error::{Error, Result, try_vec};
use crate::kernel::{self, Backend, Block, Rect, SLACK, Window, block};
use crate::pattern::{Bounds, Patch, patch};

/// A tile's position, in tiles.
pub(super) type Place = (i64, i64);

/// How the plane is cut into tiles.
#[derive(Clone, Copy)]
pub(super) struct Geometry {
    pub(super) range: i64,
    /// The base-2 logarithm of a tile's side.
    level: u32,
    /// The top left cell of the tile at (0, 0).
    origin: (i64, i64),
    grid: Bounds,
}

impl Geometry {
    pub(super) fn new(range: usize, grid: Bounds) -> Self {
        // Work on a margin is wasted, so a tile is several times as wide.
        let side = if range == 1 { 64 } else { (16 * range).next_power_of_two().clamp(128, 1024) };
        // A small grid, or a small pattern at the origin, is then within one tile.
        let first = |first: i64, length: u64| {
            if length > 1 << 32 { -(side as i64) / 2 } else { first & !31 }
        };
        let origin = (first(grid.left, grid.width()), first(grid.top, grid.height()));
        Self { range: range as i64, level: side.ilog2(), origin, grid }
    }

    fn stride(self) -> usize {
        (1 << self.level) + 2 * self.range as usize
    }

    fn area(self) -> usize {
        self.stride() * self.stride()
    }

    pub(super) fn bytes(self) -> usize {
        2 * self.area() + SLACK + 2 * size_of::<Tile>()
    }

    fn corners(self, area: Bounds) -> [Place; 2] {
        let place = |at: i64, origin: i64| at.saturating_sub(origin) >> self.level;
        [(area.left, area.top), (area.right, area.bottom)]
            .map(|(x, y)| (place(x, self.origin.0), place(y, self.origin.1)))
    }

    /// The [own](Tile::own) cells of a tile that exists.
    #[inline]
    pub(super) fn own(self, (x, y): Place) -> Bounds {
        let corner = ((x << self.level) + self.origin.0, (y << self.level) + self.origin.1);
        let square = Bounds::placed(Rect::sized(1 << self.level, 1 << self.level), corner);
        square.intersection(self.grid).expect("a tile has cells on the grid")
    }

    pub(super) fn places_under(self, area: Bounds) -> impl Iterator<Item = Place> {
        let [first, last] = self.corners(area);
        (first.1..=last.1).flat_map(move |y| (first.0..=last.0).map(move |x| (x, y)))
    }

    pub(super) fn count_under(self, area: Bounds) -> u128 {
        let [first, last] = self.corners(area);
        (last.0 - first.0 + 1) as u128 * (last.1 - first.1 + 1) as u128
    }
}

#[derive(Clone)]
pub(super) struct Tile {
    pub(super) place: Place,
    /// The part of its square that is on the grid.
    pub(super) own: Bounds,
    /// The cells that the next step has to work out.
    pub(super) due: Option<Bounds>,
    /// The top left of its margin.
    corner: (i64, i64),
    stride: usize,
    range: i64,
    /// Triangles take turns from the origin, or from the top left of a bounded grid.
    parity: i64,
    /// Two sets of cells, each with its margin.
    cells: Vec<u8>,
    /// For each set, kept until it changes, because most tiles of a long run are at rest.
    summaries: [OnceLock<Summary>; 2],
}

/// The number of a tile's cells that are not dead, and the rectangle around them.
type Summary = (usize, Option<Bounds>);

impl Tile {
    pub(super) fn new(geometry: Geometry, place: Place) -> Result<Self> {
        let Geometry { range, level, origin, grid } = geometry;
        let first = |place: i64, origin: i64| (i128::from(place) << level) + i128::from(origin);
        let (left, top) = (first(place.0, origin.0), first(place.1, origin.1));
        let square = Rect::sized(1 << level, 1 << level).moved(left, top);
        // Leaves room to add a range to any cell of the margin.
        let square = Bounds::checked(square.grown(2 * i128::from(range)))?.grown(-2 * range);
        let own = square.intersection(grid).ok_or(Error::Overflow)?;
        let (corner, cells) =
            ((square.left - range, square.top - range), try_vec(0, 2 * geometry.area() + SLACK)?);
        Ok(Self {
            place,
            own,
            due: None,
            corner,
            stride: geometry.stride(),
            range,
            parity: grid.left ^ grid.top,
            cells,
            summaries: Default::default(),
        })
    }

    /// Makes some more cells due, and says whether that wakes it.
    #[inline]
    pub(super) fn add_due(&mut self, cells: Bounds) -> bool {
        self.due.replace(self.due.map_or(cells, |due| due.union(cells))).is_none()
    }

    #[inline]
    fn index(&self, set: usize, x: i64, y: i64) -> usize {
        (set * self.stride + (y - self.corner.1) as usize) * self.stride
            + (x - self.corner.0) as usize
    }

    fn row(&self, set: usize, area: Bounds, y: i64) -> &[u8] {
        &self.cells[self.index(set, area.left, y)..][..area.width() as usize]
    }

    #[inline]
    pub(super) fn window(&self, set: usize, area: Bounds) -> Window<'_> {
        Window {
            cells: &self.cells[self.index(set, area.left - self.range, area.top - self.range)..],
            stride: self.stride,
            width: area.width() as usize,
            height: area.height() as usize,
            is_odd_cell: (area.left ^ area.top ^ self.parity) & 1 == 1,
        }
    }

    /// Writes `new` over an area, and returns the part of it that has changed.
    #[inline]
    pub(super) fn replace(
        &mut self,
        backend: Backend,
        set: usize,
        area: Bounds,
        new: &[u8],
    ) -> Option<Bounds> {
        let (first, size) =
            (self.index(set, area.left, area.top), (area.width() as usize, area.height() as usize));
        let changed =
            kernel::replace_rows(backend, &mut self.cells[first..], new, self.stride, size)?;
        self.summaries[set].take();
        Some(Bounds::placed(changed, (area.left, area.top)))
    }

    /// Copies the cells of an area to the start of `states`, row after row.
    pub(super) fn pack(&self, set: usize, area: Bounds, states: &mut [u8]) {
        let cells = &self.cells[self.index(set, area.left, area.top)..];
        copy_rows((cells, self.stride), (states, area.width() as usize), area);
    }

    /// The inverse of [`pack`](Self::pack).
    pub(super) fn unpack(&mut self, set: usize, area: Bounds, states: &[u8]) {
        let first = self.index(set, area.left, area.top);
        copy_rows((states, area.width() as usize), (&mut self.cells[first..], self.stride), area);
    }

    /// Takes in its share of a patch whose bounds it meets, and returns the bounds of that.
    pub(super) fn paint(&mut self, set: usize, patch: Patch<'_>, kill: bool) -> Bounds {
        let share = patch.bounds().intersection(self.own).expect("the tile is under the patch");
        self.summaries[set].take();
        for y in share.top..=share.bottom {
            let row = [0, 8, 16, 24]
                .map(|x| patch::eight(patch.planes, x, (y - patch.top) as usize).to_le_bytes());
            let (first, states) = (
                self.index(set, share.left, y),
                &row.as_flattened()[(share.left - patch.left) as usize..],
            );
            for (cell, &state) in
                self.cells[first..][..share.width() as usize].iter_mut().zip(states)
            {
                *cell = if state == 0 { *cell } else { state * u8::from(!kill) };
            }
        }
        share
    }

    /// Shows `visit` the patches that have cells and meet `area`.
    pub(super) fn patches(
        &self,
        set: usize,
        area: Bounds,
        planes: &mut [Block],
        visit: &mut dyn FnMut(Patch<'_>),
    ) {
        let Some(area) = area.intersection(self.own) else { return };
        for top in (area.top & !31..=area.bottom).step_by(block::SIDE) {
            for left in (area.left & !31..=area.right).step_by(block::SIDE) {
                let square = Bounds { left, top, right: left + 31, bottom: top + 31 };
                let part = square.intersection(self.own).expect("it meets the area");
                planes.fill(block::EMPTY);
                for y in part.top..=part.bottom {
                    let mut row = [0; block::SIDE];
                    row[(part.left - left) as usize..][..part.width() as usize]
                        .copy_from_slice(self.row(set, part, y));
                    for (x, &states) in (0..)
                        .step_by(8)
                        .zip(row.as_chunks().0)
                        .filter(|(_, states)| **states != [0; 8])
                    {
                        patch::add_eight(planes, x, (y - top) as usize, u64::from_le_bytes(states));
                    }
                }
                if !block::is_empty(&planes[0]) {
                    visit(Patch { left, top, planes });
                }
            }
        }
    }

    pub(super) fn summary(&self, set: usize) -> Summary {
        *self.summaries[set].get_or_init(|| {
            let (own, mut population, mut rows) = (self.own, 0, None);
            let mut columns = vec![0; own.width() as usize];
            for y in own.top..=own.bottom {
                let row = self.row(set, own, y);
                let count = row.iter().map(|&state| u16::from(state != 0)).sum::<u16>();
                if count > 0 {
                    columns.iter_mut().zip(row).for_each(|(any, state)| *any |= state);
                    rows = Some((rows.map_or(y, |(top, _)| top), y));
                    population += usize::from(count);
                }
            }
            let has_cells = |&any: &u8| any != 0;
            let ends = columns.iter().position(has_cells).zip(columns.iter().rposition(has_cells));
            let bounds = ends.zip(rows).map(|((first, last), (top, bottom))| Bounds {
                left: own.left + first as i64,
                top,
                right: own.left + last as i64,
                bottom,
            });
            (population, bounds)
        })
    }

    /// Whether both sets, margins and all, are dead.
    pub(super) fn is_empty(&self) -> bool {
        self.cells.chunks(256).all(|cells| cells.iter().fold(0, |any, state| any | state) == 0)
    }
}

/// Copies as many rows and columns as `area` has. Each side comes with its stride.
#[inline(always)]
fn copy_rows((from, step): (&[u8], usize), (to, stride): (&mut [u8], usize), area: Bounds) {
    let (width, height) = (area.width() as usize, area.height() as usize);
    // The side of a margin is too narrow to be worth a call for each row. So such a row is copied
    // as two pieces of a fixed size, which may overlap.
    macro_rules! in_pieces_of {
        ($size:expr) => {
            for y in 0..height {
                let (from, to) = (&from[y * step..][..width], &mut to[y * stride..][..width]);
                to[..$size].copy_from_slice(&from[..$size]);
                to[width - $size..].copy_from_slice(&from[width - $size..]);
            }
        };
    }
    match width {
        1 => (0..height).for_each(|y| to[y * stride] = from[y * step]),
        2..4 => in_pieces_of!(2),
        4..8 => in_pieces_of!(4),
        8..=16 => in_pieces_of!(8),
        _ => (0..height)
            .for_each(|y| to[y * stride..][..width].copy_from_slice(&from[y * step..][..width])),
    }
}
