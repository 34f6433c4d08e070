//! Drawing, selecting and placing, by keys and by mouse.

use automata_core::Bounds;
use maze_core::Direction;
use ratatui::layout::Position;

use crate::Zoom;
use crate::app::input::{Button, Mouse};
use crate::app::keys::{SelectionAction, Steering};
use crate::app::next_seed;
use crate::app::state::{Gesture, LifePane, LifeTool, Outbox, Selection};
use crate::app::work::life::{Brush, Cell, Edit, Framing, Job, Region, middle_of};

/// The most cells that one movement of the mouse paints. No screen has a longer line.
const MAX_STROKE: u64 = 4096;
/// The dots that Shift and an arrow move the cursor by.
const STRIDE: i64 = 8;
/// How many dots the cursor may miss an object by: a character's height, at the smallest.
const REACH: u64 = 4;

impl LifePane {
    /// Changes the tool. The first starts in the middle of the view.
    pub(super) fn take_up(&mut self, tool: Option<LifeTool>, outbox: &mut Outbox) {
        if self.is_floating() {
            self.send(Job::StopFloating, outbox);
        }
        if self.tool.is_some() {
            self.view_of_cursor = Some(self.camera);
        } else if self.view_of_cursor != Some(self.camera) {
            self.cursor = self.camera.centre();
        }
        if tool.is_some() {
            self.pause(outbox);
            self.is_following = false;
        }
        (self.tool, self.gesture) = (tool, None);
    }

    pub(crate) fn float(&mut self, job: Job, outbox: &mut Outbox) {
        self.take_up(Some(LifeTool::Place), outbox);
        self.send(job, outbox);
    }

    /// The rectangle, or else the object at the cursor or the pointer, or else everything.
    pub(super) fn region(&self) -> Region {
        let reach = REACH.saturating_mul(self.cells_a_dot().unsigned_abs());
        let near = self.tool.map(|_| self.cursor).or(self.cell_under_pointer());
        let object = near.map(|near| Region::Object { near, reach });
        self.selection().map(Region::Rectangle).or(object).unwrap_or(Region::Whole)
    }

    pub(crate) fn act_on_selection(&mut self, action: SelectionAction, outbox: &mut Outbox) {
        let (region, rectangle) = (self.region(), self.selection());
        self.take_up(
            Some(LifeTool::Select(rectangle.map_or(Selection::Nothing, Selection::Fixed))),
            outbox,
        );
        match (action, rectangle) {
            (SelectionAction::Copy, _) => self.send(Job::Copy(region), outbox),
            (SelectionAction::Export, _) => self.send(Job::Export(region), outbox),
            (SelectionAction::Cut, _) => self.edit(Edit::Cut(region), outbox),
            (SelectionAction::Clear, _) => self.edit(Edit::Clear(region), outbox),
            (SelectionAction::ClearOutside, _) => self.edit(Edit::ClearOutside(region), outbox),
            (SelectionAction::Fill, None) => outbox.inform("Enter marks a rectangle to fill"),
            (SelectionAction::Fill, Some(area)) => {
                self.seed = next_seed(self.seed);
                self.edit(Edit::Fill { area, density: self.soup.density, seed: self.seed }, outbox);
            }
            (SelectionAction::Move, _) => {
                self.tool = Some(LifeTool::Move);
                self.move_cursor(rectangle.map_or(self.cursor, middle_of));
                self.send(Job::Lift(region, self.cursor), outbox);
            }
        }
    }

    pub(crate) fn steer(&mut self, steering: Steering, outbox: &mut Outbox) {
        let is_stroking = self.gesture.take() == Some(Gesture::Stroke);
        match (steering, self.tool) {
            (Steering::Move(way), None) => self.pan(way, 8),
            (Steering::Stride(way), None) => self.pan(way, 2),
            (Steering::Stride(way), Some(LifeTool::Draw)) => {
                let (from, to) = (self.cursor, beside(self.cursor, way, 1));
                let brush = if is_stroking { Brush::Same } else { Brush::Draw(self.pen) };
                self.edit(Edit::Paint(vec![from, to], brush), outbox);
                self.move_cursor(to);
                self.gesture = Some(Gesture::Stroke);
            }
            (Steering::Move(way), _) => {
                self.move_cursor(beside(self.cursor, way, self.cells_a_dot()))
            }
            (Steering::Stride(way), _) => {
                self.move_cursor(beside(
                    self.cursor,
                    way,
                    self.cells_a_dot().saturating_mul(STRIDE),
                ));
            }
            (Steering::Confirm, _) => self.confirm(outbox),
            (Steering::ZoomIn, _) => self.zoom_to(self.camera.zoom().closer()),
            (Steering::ZoomOut, _) => self.zoom_to(self.camera.zoom().farther()),
            (Steering::Fit, _) => self.frame(Framing::Fit),
            (Steering::Follow, _) => {
                self.is_following = !self.is_following;
                self.frame(Framing::Stay);
            }
        }
    }

    fn confirm(&mut self, outbox: &mut Outbox) {
        let cursor = self.cursor;
        match self.tool {
            None => {}
            Some(LifeTool::Draw) => {
                self.edit(Edit::Paint(vec![cursor], Brush::Flip(self.pen)), outbox)
            }
            Some(LifeTool::Select(Selection::Stretching(corner))) => {
                self.select(Selection::Fixed(Bounds::between(corner, cursor)))
            }
            Some(LifeTool::Select(_)) => self.select(Selection::Stretching(cursor)),
            Some(LifeTool::Place) => self.edit(Edit::Drop(cursor), outbox),
            Some(LifeTool::Move) => {
                self.edit(Edit::Drop(cursor), outbox);
                self.select(Selection::Nothing);
            }
        }
    }

    fn select(&mut self, selection: Selection) {
        self.tool = Some(LifeTool::Select(selection));
    }

    pub(crate) fn on_mouse(&mut self, mouse: Mouse, place: Position, outbox: &mut Outbox) {
        let (zoom, cell) = (self.camera.zoom(), self.camera.cell_at(self.area, place));
        match (mouse, self.gesture, self.tool.zip(cell)) {
            (Mouse::WheelUp, ..) => self.zoom_at(place, zoom.closer()),
            (Mouse::WheelDown, ..) => self.zoom_at(place, zoom.farther()),
            (Mouse::Hover, _, Some((LifeTool::Place | LifeTool::Move, cell))) => self.cursor = cell,
            (Mouse::Press(button), _, Some((tool, cell)))
                if button == Button::Left || (button, tool) == (Button::Right, LifeTool::Draw) =>
            {
                self.begin_stroke(tool, button, place, cell, outbox);
            }
            (Mouse::Press(_), ..) => {
                self.gesture = Some(Gesture::Pan { from: place, camera: self.camera })
            }
            (Mouse::Drag, Some(Gesture::Stroke), Some((tool, to))) if to != self.cursor => {
                if tool == LifeTool::Draw {
                    self.edit(Edit::Paint(line(self.cursor, to), Brush::Same), outbox);
                }
                self.cursor = to;
            }
            (Mouse::Drag, Some(Gesture::Pan { from, camera }), _) => {
                let pulled = |from: u16, to: u16| i32::from(from) - i32::from(to);
                self.camera = camera.panned(pulled(from.x, place.x), pulled(from.y, place.y));
                self.is_following = false;
            }
            (Mouse::Release, gesture, _) => {
                self.gesture = None;
                match self.tool.filter(|_| gesture == Some(Gesture::Stroke)) {
                    None | Some(LifeTool::Draw) => {}
                    // A click only points at an object.
                    Some(LifeTool::Select(Selection::Stretching(corner)))
                        if corner == self.cursor =>
                    {
                        self.select(Selection::Nothing)
                    }
                    Some(_) => self.confirm(outbox),
                }
            }
            (Mouse::Drag | Mouse::Hover, ..) => {}
        }
    }

    fn begin_stroke(
        &mut self,
        tool: LifeTool,
        button: Button,
        place: Position,
        cell: Cell,
        outbox: &mut Outbox,
    ) {
        self.cursor = cell;
        match tool {
            // Further out, the mouse cannot point at one cell.
            LifeTool::Draw if self.camera.zoom() > Zoom::BLOCK => {
                return self.zoom_at(place, Zoom::BLOCK);
            }
            LifeTool::Draw => {
                let brush =
                    if button == Button::Left { Brush::Flip(self.pen) } else { Brush::Draw(0) };
                self.edit(Edit::Paint(vec![cell], brush), outbox);
            }
            LifeTool::Select(_) => self.select(Selection::Stretching(cell)),
            LifeTool::Place | LifeTool::Move => {}
        }
        self.gesture = Some(Gesture::Stroke);
    }
}

fn beside((x, y): Cell, way: Direction, cells: i64) -> Cell {
    let (dx, dy) = way.offset();
    (x.saturating_add(dx as i64 * cells), y.saturating_add(dy as i64 * cells))
}

/// The cells after `from`, up to `to`. A quick drag skips those between.
fn line(from: Cell, to: Cell) -> Vec<Cell> {
    let length = i128::from(from.0.abs_diff(to.0).max(from.1.abs_diff(to.1)).min(MAX_STROKE));
    let along = |from: i64, to: i64, step: i128| {
        let span = i128::from(to) - i128::from(from);
        (i128::from(from) + (2 * span * step + length).div_euclid(2 * length)) as i64
    };
    (1..=length).map(|step| (along(from.0, to.0, step), along(from.1, to.1, step))).collect()
}
