//! Advice on a mask that is probably not what was meant.

use maze_core::Mask;

use crate::report;

/// A smaller mask is typed by hand, cell by cell, and means what it says.
const LEAST_SIDE: usize = 8;

pub(super) fn advise(mask: &Mask, is_inverted: bool) {
    let (width, height) = (mask.width(), mask.height());
    let cells = width * height;
    if width.min(height) < LEAST_SIDE {
        return;
    }
    if !is_inverted && is_figure_on_open_ground(mask) {
        report::warn(
            "the maze goes around the mask's dark shape; --invert-mask puts it inside, and \
             --trim-mask then drops the blank margins",
        );
    } else if let Ok(trimmed) = mask.trimmed()
        && 5 * trimmed.width() * trimmed.height() < 4 * cells
    {
        report::warn("the mask has blank margins; --trim-mask drops them");
    }
}

/// Whether a fair share of it is solid, but no corner and little of the border.
fn is_figure_on_open_ground(mask: &Mask) -> bool {
    let (right, bottom) = (mask.width() - 1, mask.height() - 1);
    let corners = [(0, 0), (right, 0), (0, bottom), (right, bottom)];
    let across = (0..right).flat_map(|x| [(x, 0), (x + 1, bottom)]);
    let border = across.chain((0..bottom).flat_map(|y| [(right, y), (0, y + 1)]));
    let cells = mask.width() * mask.height();
    corners.into_iter().all(|at| mask.is_open(at))
        && 4 * border.filter(|&at| !mask.is_open(at)).count() < 2 * (right + bottom)
        && cells - mask.open_count() > cells / 20
}
