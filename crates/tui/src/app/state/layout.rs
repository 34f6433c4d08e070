//! How the screen is divided. `update` needs this too, to know what the mouse is on.

use ratatui::layout::{Margin, Rect};

use super::{Pane, State};

const STATUS_ROWS: u16 = 2;

#[derive(Clone, Copy, Default)]
pub(crate) struct PaneAreas {
    pub(crate) whole: Rect,
    pub(crate) grid: Rect,
    /// Empty, and the pane without a border, if there is little room.
    pub(crate) status: Rect,
}

/// The area less its last rows, and those rows.
fn split_off(area: Rect, rows: u16) -> (Rect, Rect) {
    let height = area.height.saturating_sub(rows);
    (Rect { height, ..area }, Rect { y: area.y + height, height: area.height - height, ..area })
}

impl State {
    fn body_and_footer(&self) -> (Rect, Rect) {
        split_off(self.area, (self.area.height >= 3).into())
    }

    pub(crate) fn footer(&self) -> Rect {
        self.body_and_footer().1
    }

    /// Where a pane is. A hidden one keeps its half.
    pub(crate) fn areas(&self, pane: Pane) -> PaneAreas {
        let body = self.body_and_footer().0;
        let half = body.width / 2;
        let whole = match pane {
            _ if self.alone == Some(pane) => body,
            Pane::Life => Rect { width: half, ..body },
            Pane::Maze => Rect { x: body.x + half, width: body.width - half, ..body },
        };
        if whole.width < 12 || whole.height < 7 {
            return PaneAreas { whole, grid: whole, status: Rect::ZERO };
        }
        let (grid, status) = split_off(whole.inner(Margin::new(1, 1)), STATUS_ROWS);
        PaneAreas { whole, grid, status: status.inner(Margin::new(1, 0)) }
    }
}

/// The area of each of `count` lanes' mazes. In a race, each has a row above it for its heading,
/// and a column after it that parts it from the next.
pub(crate) fn lanes(area: Rect, count: usize) -> Vec<Rect> {
    let count = count as u16;
    if count <= 1 {
        return vec![area];
    }
    let size = |columns: u16| (area.width / columns, area.height / count.div_ceil(columns));
    // A character is twice as tall as it is wide, and a wide lane has room for its heading.
    let roominess = |&columns: &u16| {
        let (width, height) = size(columns);
        (width / 3).min(height)
    };
    let columns = (1..=count).rev().max_by_key(roominess).unwrap_or(1);
    let (width, height) = size(columns);
    let lane = |at: u16| {
        let (x, y) = (area.x + at % columns * width, area.y + at / columns * height);
        Rect::new(x, y + height.min(1), width.saturating_sub(1), height.saturating_sub(1))
    };
    (0..count).map(lane).collect()
}
