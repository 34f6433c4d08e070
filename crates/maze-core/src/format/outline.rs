//! What the border of a grid of tiles shows: whether it is a wall, and where its gaps are.

use crate::{Mask, Position};

/// Whether each tile is open along the top, the right, the bottom and the left, with both corners.
pub(super) fn sides(tiles: &Mask) -> [Vec<bool>; 4] {
    let row = |y| (0..tiles.width()).map(|x| tiles.is_open((x, y))).collect();
    let column = |x| (0..tiles.height()).map(|y| tiles.is_open((x, y))).collect();
    [row(0), column(tiles.width() - 1), row(tiles.height() - 1), column(0)]
}

/// Whether most of each side is wall.
pub(super) fn has_border(tiles: &Mask) -> bool {
    sides(tiles).iter().all(|side| 2 * side.iter().filter(|&&is_open| is_open).count() < side.len())
}

/// Whether a wall goes around the tiles, but for a way in and a way out.
pub(super) fn is_walled(tiles: &Mask) -> bool {
    has_border(tiles) && gaps(tiles).len() <= 2
}

/// Whether the tiles are posts and cells by turns, as in a maze of walls. Posts that no wall
/// touches may be left out.
pub(super) fn is_lattice(tiles: &Mask) -> bool {
    let (width, height) = (tiles.width(), tiles.height());
    let every_other = |first: usize| {
        let rows = (first..height).step_by(2);
        rows.flat_map(move |y| (first..width).step_by(2).map(move |x| tiles.is_open((x, y))))
    };
    width.min(height) >= 3
        && width % 2 == 1
        && height % 2 == 1
        && every_other(1).all(|is_open| is_open)
        && 2 * every_other(0).filter(|&is_open| is_open).count() < every_other(0).count()
}

/// The gaps in the border of a grid, in reading order: the first place of each run of places that
/// are open. With more than two, only three are given.
pub(super) fn gaps(tiles: &Mask) -> Vec<Position> {
    gaps_where(tiles, &|at| tiles.is_open(at))
}

/// The same, by another test of what is open.
pub(super) fn gaps_where(tiles: &Mask, is_open: &dyn Fn(Position) -> bool) -> Vec<Position> {
    let (right, bottom) = (tiles.width() - 1, tiles.height() - 1);
    if right == 0 || bottom == 0 {
        return Vec::new();
    }
    let clockwise = (0..right)
        .map(|x| (x, 0))
        .chain((0..bottom).map(|y| (right, y)))
        .chain((1..=right).rev().map(|x| (x, bottom)))
        .chain((1..=bottom).rev().map(|y| (0, y)))
        .map(Position::from);
    // Beginning at a wall keeps a gap around the top left corner in one piece.
    let Some(wall) = clockwise.clone().position(|at| !is_open(at)) else { return Vec::new() };
    let (mut gaps, mut was_open) = (Vec::<Position>::new(), false);
    for at in clockwise.clone().skip(wall).chain(clockwise.take(wall)) {
        match (is_open(at), gaps.len()) {
            (true, count) if was_open => gaps[count - 1] = gaps[count - 1].min(at),
            (true, 3) => break,
            (true, _) => gaps.push(at),
            (false, _) => {}
        }
        was_open = is_open(at);
    }
    gaps.sort();
    gaps
}
