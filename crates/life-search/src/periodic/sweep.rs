//! The geometry of a search: which cells are tied to which, and the order in which they come.

use super::Search;
use crate::logic::{MEMBERS, offset};
use crate::symmetry::Turn;

/// With more free cells in a generation, trying them all would take hours. A sweep may be as slow, but
/// it can be lucky, and its partial results say more.
const MAX_BY_GENERATIONS: i32 = 36;

/// A cell of some generation, in the box or not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Site {
    pub(super) x: i32,
    pub(super) y: i32,
    pub(super) generation: i32,
}

impl Site {
    pub(super) fn moved(self, dx: i32, dy: i32) -> Self {
        Self { x: self.x + dx, y: self.y + dy, ..self }
    }
}

/// The order in which cells are guessed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Order {
    /// Along each line, with all generations of one place together.
    Lines,
    /// Each line a whole row at a time. This is for a narrow pattern that does not move sideways.
    Rows,
    /// The whole box is one line, whose first generation is guessed first and settles the others.
    Generations,
}

/// A box, swept in lines that cross it the short way.
pub(super) struct Sweep {
    pub(super) size: (i32, i32),
    pub(super) period: i32,
    pub(super) shift: (i32, i32),
    pub(super) turns: &'static [Turn],
    /// Whether the sweep goes up or down. If it goes left or right, its *rows* are the box's columns.
    is_upright: bool,
    /// Whether the sweep starts at the bottom or the right.
    backwards: bool,
    pub(super) order: Order,
}

impl Sweep {
    /// A search goes by rows only if they have at most `widest_row` free cells.
    pub(super) fn of(search: &Search, widest_row: i32) -> Self {
        let size = (search.width as i32, search.height as i32);
        let (shift, turns) = (search.small_shift(), search.symmetry.turns());
        let free = |side: i32, mirror| if turns.contains(&mirror) { (side + 1) / 2 } else { side };
        let (row, column) = (free(size.0, Turn::LeftRight), free(size.1, Turn::TopBottom));
        // Sweeping a spaceship from nose to tail allows short cuts, which make up for lines that are
        // about two cells longer.
        let is_upright = match shift {
            (0, 0) => row < column,
            (0, _) => row <= column + 2,
            (_, 0) => row + 2 < column,
            _ => row < column || (row == column && shift.1.abs() >= shift.0.abs()),
        };
        let backwards = if is_upright { shift.1 > 0 } else { shift.0 > 0 };
        // A sweep's time is exponential in a line's cells over all generations. Trying every first
        // generation costs as much as sweeping lines of 7/4 times its free cells.
        let is_free = |&cell: &_| turns.iter().all(|turn| turn.in_box(cell, size) >= cell);
        let cells = (0..size.0).flat_map(|x| (0..size.1).map(move |y| (x, y))).filter(is_free);
        let (period, cells) = (search.period as i32, cells.count() as i32);
        let mut sweep =
            Self { size, period, shift, turns, is_upright, backwards, order: Order::Lines };
        if cells <= MAX_BY_GENERATIONS && 4 * row.min(column) * period > 7 * cells {
            sweep.order = Order::Generations;
        } else if sweep.suits_rows(if is_upright { row } else { column }, widest_row) {
            sweep.order = Order::Rows;
        }
        sweep
    }

    /// Rows gain more, the more generations a pattern takes to move by whole cells. They lose as they
    /// widen, since the choices at a row's two ends multiply. These limits were found by timing.
    fn suits_rows(&self, width: i32, widest: i32) -> bool {
        let generations = |drift| (1..self.period).find(|count| count * drift % self.period == 0);
        let widest_that_gains = match self.drift() {
            (0, 0) if self.period >= 3 => 7,
            (drift @ ..0, 0) if -drift < self.period => {
                5 + generations(drift).unwrap_or(self.period)
            }
            _ => 0,
        };
        width <= widest.min(widest_that_gains)
            && self.turns.iter().all(|&turn| turn == self.mirror())
    }

    /// The sites of the box, and those within `margin` cells of it.
    pub(super) fn sites(&self, margin: i32) -> impl Iterator<Item = Site> + use<> {
        let (width, height) = self.size;
        (0..self.period).flat_map(move |generation| {
            let row = move |y| (-margin..width + margin).map(move |x| Site { x, y, generation });
            (-margin..height + margin).flat_map(row)
        })
    }

    /// Where a site comes in `sites(0)`.
    pub(super) fn index(&self, Site { x, y, generation }: Site) -> Option<usize> {
        let (width, height) = self.size;
        let is_inside = (0..width).contains(&x) && (0..height).contains(&y);
        is_inside.then(|| ((generation * height + y) * width + x) as usize)
    }

    /// The site that stands for this cell some generations later, or earlier.
    pub(super) fn later(&self, site: Site, generations: i32) -> Site {
        let laps = (site.generation + generations).div_euclid(self.period);
        Site {
            x: site.x - laps * self.shift.0,
            y: site.y - laps * self.shift.1,
            generation: (site.generation + generations).rem_euclid(self.period),
        }
    }

    /// The members of the transition that is centred here.
    pub(super) fn members(&self, centre: Site) -> [Site; MEMBERS] {
        std::array::from_fn(|member| match (member, offset(member)) {
            (9, _) => self.later(centre, 1),
            (_, (dx, dy)) => centre.moved(dx, dy),
        })
    }

    pub(super) fn turned(&self, site: Site, turn: Turn) -> Site {
        let (x, y) = turn.in_box((site.x, site.y), self.size);
        Site { x, y, ..site }
    }

    /// Of the sites that the symmetry makes equal to this one, the first in the sweep.
    pub(super) fn leader(&self, site: Site) -> Site {
        let images = self.turns.iter().map(|&turn| self.turned(site, turn));
        images.chain([site]).min_by_key(|&image| self.rank(image)).unwrap_or(site)
    }

    /// A cell's distance from the side where the sweep starts, and its place along its line.
    pub(super) fn depth_and_place(&self, Site { x, y, .. }: Site) -> (i32, i32) {
        let (depth, place) = if self.is_upright { (y, x) } else { (x, y) };
        (if self.backwards { self.length() - 1 - depth } else { depth }, place)
    }

    /// The opposite of [`depth_and_place`](Self::depth_and_place).
    pub(super) fn site(&self, depth: i32, place: i32, generation: i32) -> Site {
        let depth = if self.backwards { self.length() - 1 - depth } else { depth };
        let (x, y) = if self.is_upright { (place, depth) } else { (depth, place) };
        Site { x, y, generation }
    }

    /// The side of the box that the sweep goes along.
    pub(super) fn length(&self) -> i32 {
        if self.is_upright { self.size.1 } else { self.size.0 }
    }

    /// The shift, as a change of depth and of place. The depth never grows, since the sweep starts
    /// at a spaceship's nose.
    pub(super) fn drift(&self) -> (i32, i32) {
        let (dx, dy) = self.shift;
        let (depth, place) = if self.is_upright { (dy, dx) } else { (dx, dy) };
        (if self.backwards { -depth } else { depth }, place)
    }

    /// A site's depth as seen by someone who moves with the spaceship, times the period.
    fn moving_depth(&self, site: Site) -> i32 {
        self.depth_and_place(site).0 * self.period - self.drift().0 * site.generation
    }

    /// The number of a site's line. A line has one row or column of each generation.
    pub(super) fn line(&self, site: Site) -> i32 {
        match self.order {
            Order::Generations => 0,
            _ => self.moving_depth(site).div_euclid(self.period),
        }
    }

    /// The earliest line that holds this site, or one that the symmetry makes equal to it.
    pub(super) fn first_line(&self, site: Site) -> i32 {
        let images = self.turns.iter().map(|&turn| self.line(self.turned(site, turn)));
        images.fold(self.line(site), i32::min)
    }

    /// Sites are guessed in the order of their ranks. Each line, too, starts from the nose.
    pub(super) fn rank(&self, site: Site) -> [i32; 4] {
        let ((depth, place), drift) = (self.depth_and_place(site), self.drift().1);
        match self.order {
            Order::Generations => [0, site.generation, depth, place],
            Order::Rows => [self.line(site), self.moving_depth(site), site.generation, place],
            Order::Lines => {
                let moving_place = place * self.period - drift * site.generation;
                let from_nose = if drift < 0 { moving_place } else { -moving_place };
                [self.line(site), from_nose, self.moving_depth(site), site.generation]
            }
        }
    }

    /// The mirror that leaves each line where it is.
    pub(super) fn mirror(&self) -> Turn {
        if self.is_upright { Turn::LeftRight } else { Turn::TopBottom }
    }
}
