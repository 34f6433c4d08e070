//! Brief searches of smaller boxes, which come before a search for one solution.
//!
//! In a roomy box, a depth-first search can spend ages on a sprawling pattern that leads nowhere,
//! when a blinker or a glider would do. A glance is made on one thread with a fixed budget, so it
//! always ends in the same way.

use super::board::Board;
use super::network::Network;
use super::part::Part;
use super::sweep::Sweep;
use super::walker::{Ground, Walker};
use super::{Cells, Search, Wanted};
use crate::logic::{DEAD, Logic};
use crate::symmetry::Symmetry;

const SIDES: [usize; 8] = [4, 5, 6, 7, 8, 10, 12, 16];
const LONGEST_STRIP: usize = 32;
/// A box with more cells, over all generations, would take longer to set up than to glance at.
const MAX_CELLS: usize = 1 << 13;
/// The tables for wider rows would take longer to fill than a glance lasts.
const WIDEST_ROW: i32 = 8;
/// About a hundredth of a second.
const BUDGET: u64 = 1 << 19;
/// A box of up to so many cells gets four budgets, which is enough for a period 4 in 6x6.
const SMALL_BOX: usize = 8 * 8;

/// Squares and strips, with the first to try at the end. Each is at least two cells narrower than
/// the box, which makes it far quicker to search.
pub(super) fn sizes(search: &Search) -> Vec<(usize, usize)> {
    let Search { width, height, symmetry, .. } = *search;
    // A symmetric pattern has to lie in the very middle.
    let fit = |side: usize, whole: usize| match symmetry {
        _ if side >= whole => whole,
        Symmetry::None => side,
        _ => side + (whole - side) % 2,
    };
    let has_strips = !symmetry.turns().iter().any(|turn| turn.needs_square());
    let mut sizes = Vec::new();
    for side in SIDES.into_iter().filter(|side| side + 2 <= width.min(height)) {
        let long = if has_strips { LONGEST_STRIP } else { side };
        for (across, down) in [(side, side), (long, side), (side, long)] {
            let size = (fit(across, width), fit(down, height));
            if size.0 * size.1 * search.period <= MAX_CELLS && !sizes.contains(&size) {
                sizes.push(size);
            }
        }
    }
    sizes.reverse();
    sizes
}

/// A solution that fits a box of this size in the middle of the search's own.
pub(super) fn at((width, height): (usize, usize), search: &Search, logic: &Logic) -> Option<Cells> {
    let small = Search { width, height, ..search.clone() };
    let network = Network::new(&small, Sweep::of(&small, WIDEST_ROW), logic.clone());
    let mut ground = Ground::new(&small, network, Wanted::One, DEAD);
    let budget = if width * height <= SMALL_BOX { 4 * BUDGET } else { BUDGET };
    ground.memo.suit(budget);
    ground.budget = (budget as i64).into();
    let walk = Walker::new(Board::new(&ground.network)?).walk(&ground, &Part::default());
    let (left, top) = ((search.width - width) / 2, (search.height - height) / 2);
    let moved = |&cell: &u32| {
        let (x, y) = (left + cell as usize % width, top + cell as usize / width);
        (y * search.width + x) as u32
    };
    Some(walk.found.first()?.iter().map(moved).collect())
}
