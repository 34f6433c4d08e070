//! Pictures of a tree, at any zoom.

use rustc_hash::FxHashMap;

use super::{EMPTY, Id, LEAF_LEVEL, Store, Tree};
use crate::grid::Grid;
use crate::kernel::{Block, block};
use crate::pattern::Viewport;
use crate::pattern::patch::NO_PLANES;
use crate::pattern::viewport::Shading;

impl Tree {
    pub(crate) fn sample(&self, viewport: Viewport, shading: Shading) -> Grid<u8> {
        let mut dots = viewport.blank();
        let Some(area) = viewport.area() else { return dots };
        let zoom = viewport.zoom();
        if zoom == 0 {
            let mut planes = NO_PLANES;
            let leaves = self.squares(LEAF_LEVEL, area);
            leaves.for_each(|leaf| viewport.draw(&mut dots, self.patch(&leaf, &mut planes)));
            return dots;
        }
        let planes = if shading == Shading::LeastState { self.planes() } else { 1 };
        let mut painter =
            Painter { store: &self.store, zoom, planes, dots, known: FxHashMap::default() };
        // Squares of 32 by 32 dots are small enough to draw whole, in view or not.
        let level = (zoom + LEAF_LEVEL).min(self.level - 1);
        let dot = |cell: i64, first: i64| ((cell >> zoom) - (first >> zoom)) as usize;
        for square in self.squares(level, area) {
            let corner = (dot(square.left, viewport.left()), dot(square.top, viewport.top()));
            painter.draw(square.id, level, corner);
        }
        painter.dots
    }
}

struct Painter<'a> {
    store: &'a Store,
    zoom: u32,
    /// How many planes to look at. With one, every state counts as 1.
    planes: usize,
    dots: Grid<u8>,
    known: FxHashMap<Id, u8>,
}

impl Painter<'_> {
    /// Draws a square that has cells. Its first dot is `(x, y)`, which has wrapped round if it is
    /// above or left of the picture.
    fn draw(&mut self, id: Id, level: u32, (x, y): (usize, usize)) {
        if level <= self.zoom {
            let state = self.least_state(id, level);
            self.mark((x, y), state);
        } else if level == LEAF_LEVEL {
            let mut room = NO_PLANES;
            let (planes, side) = (&self.store.cells(id, &mut room)[..self.planes], 1 << self.zoom);
            for down in 0..block::SIDE / side {
                let rows = down * side..(down + 1) * side;
                let band = rows.fold(0, |band, y| band | block::row(&planes[0], y));
                for across in
                    (0..block::SIDE / side).filter(|at| band & columns(at * side, side) != 0)
                {
                    let state = least_state(planes, (across * side, down * side), side);
                    self.mark((x.wrapping_add(across), y.wrapping_add(down)), state);
                }
            }
        } else {
            let half = 1 << (level - 1 - self.zoom);
            for (at, child) in self.store.children(id).into_iter().enumerate() {
                let corner = (x.wrapping_add(at % 2 * half), y.wrapping_add(at / 2 * half));
                if child != EMPTY {
                    self.draw(child, level - 1, corner);
                }
            }
        }
    }

    fn mark(&mut self, (x, y): (usize, usize), state: u8) {
        if let Some(dot) = self.dots.get_mut(x, y).filter(|dot| **dot == 0 || state < **dot) {
            *dot = state;
        }
    }

    fn least_state(&mut self, id: Id, level: u32) -> u8 {
        if self.planes == 1 {
            return 1;
        }
        if let Some(&state) = self.known.get(&id) {
            return state;
        }
        let mut least = u8::MAX;
        if level == LEAF_LEVEL {
            least = least_state(self.store.cells(id, &mut { NO_PLANES }), (0, 0), block::SIDE);
        } else {
            for child in self.store.children(id) {
                if child != EMPTY && least > 1 {
                    least = least.min(self.least_state(child, level - 1));
                }
            }
        }
        self.known.insert(id, least);
        least
    }
}

fn columns(first: usize, count: usize) -> u32 {
    u32::MAX >> (block::SIDE - count) << first
}

/// The least state but 0 in a square of a patch, which has some cells.
fn least_state(planes: &[Block], (x, top): (usize, usize), side: usize) -> u8 {
    if planes.len() == 1 {
        return 1;
    }
    let in_row = |y: usize| {
        let mut cells = block::row(&planes[0], y) & columns(x, side);
        // From the highest bit down, keep the cells in which it is clear, if there are any.
        let narrow = |bits: u8, plane: &Block| {
            let clear = cells & !block::row(plane, y);
            cells = if clear == 0 { cells } else { clear };
            bits << 1 | u8::from(clear == 0)
        };
        let bits = planes[1..].iter().rfold(0, narrow);
        if cells == 0 { u8::MAX } else { bits + 1 }
    };
    (top..top + side).map(in_row).min().unwrap_or(1)
}
