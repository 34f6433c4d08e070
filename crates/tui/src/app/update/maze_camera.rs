//! Scrolling, playing and moving the ends in the maze pane.

use maze_core::{Direction, Position};
use ratatui::layout as screen;

use crate::Scale;
use crate::app::input::Mouse;
use crate::app::keys::Steering;
use crate::app::state::{MazeMode, MazePane, Outbox};
use crate::app::work::maze::{End, Job};

/// A search hops about, so the view goes after it only this often.
const FRAMES_BETWEEN_HOPS: u32 = 32;

impl MazePane {
    pub(super) fn steer(&mut self, steering: Steering, outbox: &mut Outbox) {
        match steering {
            Steering::Move(way) => self.go(way, 1, outbox),
            Steering::Stride(way) => self.go(way, 4, outbox),
            Steering::Confirm => match self.placing {
                Some((end, cell)) => self.place(end, cell, outbox),
                None => {
                    (self.is_hurrying, self.is_running) = (true, true);
                    self.send(Job::Hurry, outbox);
                }
            },
            Steering::ZoomIn => self.scale = Some(Scale::Large),
            Steering::ZoomOut => self.scale = Some(Scale::Small),
            Steering::Fit => (self.scale, self.is_following) = (None, true),
            Steering::Follow => self.is_following = !self.is_following,
            Steering::Save => {}
        }
        self.scroll();
    }

    fn cells_in_view(&self) -> (usize, usize) {
        self.view(0).cells_in_view(self.lane_areas()[0])
    }

    fn go(&mut self, way: Direction, strides: isize, outbox: &mut Outbox) {
        let (dx, dy) = way.offset();
        if let Some((end, cursor)) = self.placing {
            self.placing = Some((end, self.shifted(cursor, dx * strides, dy * strides, (0, 0))));
        } else if self.mode == MazeMode::Play {
            self.is_following = true;
            self.send(Job::Move(way), outbox);
        } else {
            let (across, down) = self.cells_in_view();
            let eighths = |cells: usize| (cells as isize / 8).max(1) * strides;
            self.pan(self.focus(), dx * eighths(across), dy * eighths(down));
        }
    }

    fn focus(&self) -> Position {
        self.foci.first().copied().unwrap_or(self.snapshot.maze.start())
    }

    /// A cell some way from another, but at least `margin` from the maze's sides.
    fn shifted(&self, from: Position, dx: isize, dy: isize, margin: (usize, usize)) -> Position {
        let shift = |at: usize, by: isize, margin: usize, side: usize| {
            let within = |at: usize| at.max(margin).min((side - 1).saturating_sub(margin));
            within(within(at).saturating_add_signed(by))
        };
        let maze = &self.snapshot.maze;
        Position::new(
            shift(from.x, dx, margin.0, maze.width()),
            shift(from.y, dy, margin.1, maze.height()),
        )
    }

    fn pan(&mut self, from: Position, dx: isize, dy: isize) {
        let (across, down) = self.cells_in_view();
        let margin = ((across / 2).saturating_sub(1), (down / 2).saturating_sub(1));
        let focus = self.shifted(from, dx, dy, margin);
        self.foci.fill(focus);
        self.is_following = false;
    }

    /// Keeps each lane's walker in the middle half of its view.
    pub(super) fn scroll(&mut self) {
        let (across, down) = self.cells_in_view();
        self.foci.resize(self.snapshot.lanes.len().max(1), self.focus());
        let may_hop = self.frames.is_multiple_of(FRAMES_BETWEEN_HOPS) || !self.is_running;
        for (at, focus) in self.foci.iter_mut().enumerate() {
            let head = match self.snapshot.lanes.get(at) {
                Some(lane) => {
                    lane.trail.head().filter(|_| lane.walks || lane.solution.is_some() || may_hop)
                }
                None => self
                    .snapshot
                    .carving
                    .as_ref()
                    .and_then(|carving| carving.head)
                    .filter(|_| may_hop),
            };
            let head = head.map(|(cell, _)| cell).filter(|_| self.is_following);
            if let Some(cell) = self.placing.map(|(_, cursor)| cursor).or(head) {
                let near =
                    |now: usize, at: usize, slack| now.clamp(at.saturating_sub(slack), at + slack);
                *focus = Position::new(
                    near(focus.x, cell.x, across / 4),
                    near(focus.y, cell.y, down / 4),
                );
            }
        }
    }

    fn place(&mut self, end: End, cell: Position, outbox: &mut Outbox) {
        if !self.snapshot.maze.is_open(cell) {
            return outbox.inform(format!("{cell} is solid; choose an open cell"));
        }
        (self.placing, self.is_pristine, self.is_following) = (None, false, true);
        self.send(Job::MoveEnd(end, cell), outbox);
    }

    pub(super) fn on_mouse(&mut self, mouse: Mouse, place: screen::Position, outbox: &mut Outbox) {
        match (mouse, self.placing, self.grip) {
            (Mouse::WheelUp, ..) => self.steer(Steering::ZoomIn, outbox),
            (Mouse::WheelDown, ..) => self.steer(Steering::ZoomOut, outbox),
            (Mouse::Press(_), Some((end, _)), _) => {
                let mut lanes = self.lane_areas().into_iter().enumerate();
                if let Some(cell) =
                    lanes.find_map(|(lane, area)| self.view(lane).cell_at(area, place))
                {
                    self.place(end, cell, outbox);
                }
            }
            (Mouse::Press(_), None, _) => self.grip = Some((place, self.focus())),
            (Mouse::Drag, _, Some((from, focus))) => {
                let ((across, down), area) = (self.cells_in_view(), self.lane_areas()[0]);
                let pulled = |from: u16, to: u16, cells: usize, room: u16| {
                    (from as isize - to as isize) * cells as isize / room.max(1) as isize
                };
                let dx = pulled(from.x, place.x, across, area.width);
                self.pan(focus, dx, pulled(from.y, place.y, down, area.height));
            }
            (Mouse::Drag | Mouse::Release, ..) => self.grip = None,
        }
    }
}
