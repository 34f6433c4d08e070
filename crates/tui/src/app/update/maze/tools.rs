//! Playing, moving the ends and editing the walls, by keys and by mouse.

use maze_core::{Direction, MazeLike};
use ratatui::layout::Position;

use crate::Scale;
use crate::app::input::{Button, Mouse};
use crate::app::keys::Steering;
use crate::app::state::{Drag, MazeMode, MazePane, MazeTool, Outbox};
use crate::app::view::lane_view;
use crate::app::work::maze::{Edit, End, Heading, Job, Pen};

/// How many times further Shift and an arrow go.
const STRIDE: usize = 4;
/// An arrow pans by one part in this many of the view.
const PAN_PARTS: usize = 8;

impl MazePane {
    pub(crate) fn steer(&mut self, steering: Steering, outbox: &mut Outbox) {
        let is_panning = self.tool.is_none() && self.mode != MazeMode::Play;
        match (steering, self.tool) {
            (Steering::Move(way), _) if is_panning => self.pan_towards(way, 1),
            (Steering::Stride(way), _) if is_panning => self.pan_towards(way, STRIDE),
            (Steering::Stride(way), Some((MazeTool::Walls(_), from))) => {
                self.is_in_stroke = false;
                if let Some(to) = self.snapshot.maze.beside(from, way.into()) {
                    self.change_wall(from, to, Pen::Toggle, outbox);
                }
                self.is_in_stroke = false;
            }
            (Steering::Stride(way), Some(_)) => {
                (0..STRIDE).for_each(|_| self.go(way.into(), outbox))
            }
            (Steering::Move(way) | Steering::Stride(way), _) => self.go(way.into(), outbox),
            (Steering::Confirm, Some((MazeTool::MoveEnd(end), cell))) => {
                self.put_end(end, cell, outbox)
            }
            (Steering::Confirm, _) => {
                (self.is_hurrying, self.is_running) = (true, true);
                self.send(Job::Hurry, outbox);
            }
            (Steering::ZoomIn | Steering::ZoomOut, _) => self.zoom(steering == Steering::ZoomIn),
            (Steering::Fit, _) => (self.scale, self.is_following) = (Some(Scale::Fit), true),
            (Steering::Follow, _) => self.is_following = !self.is_following,
        }
        self.scroll();
    }

    fn pan_towards(&mut self, way: Direction, parts: usize) {
        let ((dx, dy), (across, down)) = (way.offset(), self.cells_in_view());
        let cells =
            |way: isize, in_view: usize| way as f64 * ((in_view / PAN_PARTS).max(1) * parts) as f64;
        self.pan(self.focus(), (cells(dx, across), cells(dy, down)));
    }

    /// Moves the cursor, or else the player.
    pub(crate) fn go(&mut self, heading: Heading, outbox: &mut Outbox) {
        let Some((tool, from)) = self.tool else {
            self.is_following = true;
            return self.send(Job::Walk(heading), outbox);
        };
        let Some(to) = self.snapshot.maze.beside(from, heading) else { return };
        if let MazeTool::Walls(Some(pen)) = tool {
            self.change_wall(from, to, pen, outbox);
        }
        self.tool = Some((tool, to));
        self.scroll();
    }

    fn change_wall(&mut self, from: usize, to: usize, pen: Pen, outbox: &mut Outbox) {
        let continues_stroke = std::mem::replace(&mut self.is_in_stroke, true);
        self.edit(Edit::Wall { from, to, pen, continues_stroke }, outbox);
    }

    fn put_end(&mut self, end: End, cell: usize, outbox: &mut Outbox) {
        let maze = &self.snapshot.maze;
        if !maze.is_open(cell) {
            return outbox.inform(format!("{} is solid; choose an open cell", maze.position(cell)));
        }
        (self.tool, self.is_following) = (None, true);
        self.edit(Edit::MoveEnd(end, cell), outbox);
    }

    fn cell_at(&self, place: Position) -> Option<usize> {
        let mut lanes = self.lane_areas().into_iter().enumerate();
        lanes.find_map(|(lane, area)| lane_view(self, lane).cell_at(area, place))
    }

    pub(crate) fn on_mouse(&mut self, mouse: Mouse, place: Position, outbox: &mut Outbox) {
        match (mouse, self.tool, self.drag) {
            (Mouse::WheelUp, ..) => self.steer(Steering::ZoomIn, outbox),
            (Mouse::WheelDown, ..) => self.steer(Steering::ZoomOut, outbox),
            (Mouse::Press(button @ (Button::Left | Button::Right)), Some((tool, _)), _) => {
                let Some(cell) = self.cell_at(place) else { return };
                if let MazeTool::MoveEnd(end) = tool {
                    return self.put_end(end, cell, outbox);
                }
                let pen = if button == Button::Left { Pen::Carve } else { Pen::Build };
                (self.tool, self.drag, self.is_in_stroke) =
                    (Some((tool, cell)), Some(Drag::Walls(pen)), false);
                if self.snapshot.maze.is_tile_map() {
                    self.change_wall(cell, cell, pen, outbox);
                }
            }
            (Mouse::Press(_), ..) => {
                self.drag = Some(Drag::Pan { from: place, focus: self.focus() })
            }
            (Mouse::Drag, Some((tool, mut from)), Some(Drag::Walls(pen))) => {
                let Some(goal) = self.cell_at(place) else { return };
                // A quick drag skips cells.
                while let Some(to) = self.snapshot.maze.step_towards(from, goal) {
                    self.change_wall(from, to, pen, outbox);
                    from = to;
                }
                self.tool = Some((tool, goal));
            }
            (Mouse::Drag, _, Some(Drag::Pan { from, focus })) => {
                let ((across, down), area) = (self.cells_in_view(), self.lane_areas()[0]);
                let pulled = |from: u16, to: u16, cells: usize, room: u16| {
                    (f64::from(from) - f64::from(to)) * cells as f64 / f64::from(room.max(1))
                };
                let dx = pulled(from.x, place.x, across, area.width);
                self.pan(focus, (dx, pulled(from.y, place.y, down, area.height)));
            }
            (Mouse::Drag | Mouse::Release, ..) => self.drag = None,
            (Mouse::Hover, ..) => {}
        }
    }
}
