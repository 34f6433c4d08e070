//! Panning, zooming and drawing in the Life pane.

use automata_core::{Bounds, Viewport};
use maze_core::Direction;
use ratatui::layout::Position;

use crate::app::input::{Button, Mouse};
use crate::app::keys::Steering;
use crate::app::state::{Gesture, LifePane, Outbox};
use crate::app::work::life::{Brush, Framing};
use crate::{Camera, Zoom};

/// The most cells that one movement of the mouse paints. No screen has a longer line.
const MAX_STROKE: u64 = 4096;

impl LifePane {
    pub(super) fn steer(&mut self, steering: Steering, outbox: &mut Outbox) {
        let is_stroking = self.gesture.take() == Some(Gesture::Stroke);
        match (steering, self.cursor) {
            (Steering::Move(way), None) => self.pan(way, 8),
            (Steering::Stride(way), None) => self.pan(way, 2),
            (Steering::Move(way), Some(cell)) => self.move_cursor(beside(cell, way)),
            (Steering::Stride(way), Some(cell)) => {
                let brush = if is_stroking { Brush::Same } else { Brush::Draw };
                self.paint(vec![cell, beside(cell, way)], brush, outbox);
                self.move_cursor(beside(cell, way));
                self.gesture = Some(Gesture::Stroke);
            }
            (Steering::Confirm, Some(cell)) => self.paint(vec![cell], Brush::Flip, outbox),
            (Steering::ZoomIn, _) => {
                self.camera = self.camera.with_zoom(self.camera.zoom().closer())
            }
            (Steering::ZoomOut, _) => {
                self.camera = self.camera.with_zoom(self.camera.zoom().farther())
            }
            (Steering::Fit, _) => self.frame(Framing::Fit),
            (Steering::Follow, _) => {
                self.is_following = !self.is_following;
                self.frame(Framing::Stay);
            }
            (Steering::Confirm | Steering::Save, _) => {}
        }
    }

    /// By one part in `parts` of the pane.
    fn pan(&mut self, way: Direction, parts: u16) {
        // At least one of the biggest cells.
        let (columns, rows) = ((self.area.width / parts).max(4), (self.area.height / parts).max(2));
        let (dx, dy) = way.offset();
        self.camera =
            self.camera.panned(dx as i32 * i32::from(columns), dy as i32 * i32::from(rows));
        self.is_following = false;
    }

    /// The first and the last cell in view, or in the case of the last, its character's first.
    fn corners(&self) -> [(i64, i64); 2] {
        let last = Position::new(
            self.area.right().saturating_sub(1),
            self.area.bottom().saturating_sub(1),
        );
        let cell_at = |place| self.camera.cell_at(self.area, place).unwrap_or(self.camera.centre());
        [self.area.as_position(), last].map(cell_at)
    }

    /// The size of a grid that would fill the pane, with room for its frame.
    pub(super) fn cells_within_frame(&self) -> [u64; 2] {
        let [(left, top), (right, bottom)] = self.corners();
        let (x, y) = self.camera.centre();
        let side = |first: i64, middle: i64, last: i64| {
            // An even side has one more cell before its middle than after.
            let (before, after) = (middle.abs_diff(first), middle.abs_diff(last));
            before.saturating_mul(2).saturating_sub(1).min(after.saturating_mul(2))
        };
        [side(left, x, right), side(top, y, bottom)]
    }

    fn move_cursor(&mut self, cell: (i64, i64)) {
        let ([first, last], centre) = (self.corners(), self.camera.centre());
        let towards = |at: i64, first: i64, last: i64, centre: i64| {
            centre.saturating_add(at.saturating_sub(at.clamp(first, last)))
        };
        let (x, y) = (
            towards(cell.0, first.0, last.0, centre.0),
            towards(cell.1, first.1, last.1, centre.1),
        );
        (self.cursor, self.camera) = (Some(cell), Camera::new(x, y, self.camera.zoom()));
    }

    /// What a fitted view shows: a bounded grid, unless the cells are lost in it, or the cells.
    fn subject(&self) -> Option<Bounds> {
        let grid = self.snapshot.pattern.rule().topology().bounds();
        let is_small = Camera::fitting(grid, self.area).zoom() <= Zoom::BRAILLE;
        is_small.then_some(grid).or(self.snapshot.bounds)
    }

    fn has_cells_in_view(&self) -> bool {
        let [(left, top), (right, bottom)] = self.corners();
        // A coarse picture is enough, and takes the same time at any zoom.
        let shift = (right.abs_diff(left).max(bottom.abs_diff(top)) / 64).max(1).ilog2();
        let dots = |first: i64, last: i64| (last >> shift).abs_diff(first >> shift) as usize + 1;
        let viewport = Viewport::new(left, top, dots(left, right), dots(top, bottom));
        self.snapshot.pattern.sample(viewport.with_zoom(shift)).iter().any(|&dot| dot != 0)
    }

    pub(super) fn frame(&mut self, framing: Framing) {
        let (before, zoom) = (self.camera, self.camera.zoom());
        let fitted = self.subject().map(|bounds| Camera::fitting(bounds, self.area));
        self.camera = match framing {
            Framing::Origin => Camera::new(0, 0, zoom),
            Framing::Fit => fitted.unwrap_or(Camera::new(0, 0, Zoom::BLOCK)),
            Framing::Find if !self.has_cells_in_view() => fitted.unwrap_or(before),
            Framing::Find | Framing::Stay => before,
        };
        if let Some(bounds) = self.snapshot.bounds.filter(|_| self.is_following) {
            self.follow(bounds);
        }
        if self.camera != before {
            self.cursor = self.cursor.and(Some(self.camera.centre()));
        }
    }

    /// Zooms out if it must, and lets the cells stray a little, so that an oscillator holds still.
    fn follow(&mut self, bounds: Bounds) {
        let fitted = Camera::fitting(bounds, self.area);
        self.camera = self.camera.with_zoom(self.camera.zoom().max(fitted.zoom()));
        let ([width, height], zoom) = (self.cells_within_frame(), self.camera.zoom());
        let near = |now: i64, middle: i64, room: u64, size: u64| {
            let slack = room.saturating_sub(size) / 4;
            now.clamp(middle.saturating_sub_unsigned(slack), middle.saturating_add_unsigned(slack))
        };
        let (now, middle) = (self.camera.centre(), fitted.centre());
        let x = near(now.0, middle.0, width, bounds.width());
        self.camera = Camera::new(x, near(now.1, middle.1, height, bounds.height()), zoom);
    }

    /// Keeps the cell under the pointer where it is.
    fn zoom_at(&mut self, place: Position, zoom: Zoom) {
        let zoomed = self.camera.with_zoom(zoom);
        let cells = self.camera.cell_at(self.area, place).zip(zoomed.cell_at(self.area, place));
        let Some((before, after)) = cells else { return };
        let moved =
            |centre: i64, before: i64, after| centre.saturating_add(before.saturating_sub(after));
        let (x, y) = zoomed.centre();
        self.camera = Camera::new(moved(x, before.0, after.0), moved(y, before.1, after.1), zoom);
    }

    pub(super) fn on_mouse(&mut self, mouse: Mouse, place: Position, outbox: &mut Outbox) {
        let (zoom, cell) = (self.camera.zoom(), self.camera.cell_at(self.area, place));
        match (mouse, self.gesture, self.cursor.zip(cell)) {
            (Mouse::WheelUp, ..) => self.zoom_at(place, zoom.closer()),
            (Mouse::WheelDown, ..) => self.zoom_at(place, zoom.farther()),
            (Mouse::Release, ..) => self.gesture = None,
            (Mouse::Press(Button::Middle), ..) | (Mouse::Press(_), _, None) => {
                self.gesture = Some(Gesture::Pan { from: place, camera: self.camera });
            }
            // Further out, the mouse cannot point at one cell.
            (Mouse::Press(_), _, Some((_, cell))) if zoom > Zoom::BLOCK => {
                self.zoom_at(place, Zoom::BLOCK);
                self.cursor = Some(cell);
            }
            (Mouse::Press(button), _, Some((_, cell))) => {
                let brush = if button == Button::Left { Brush::Flip } else { Brush::Erase };
                self.paint(vec![cell], brush, outbox);
                (self.cursor, self.gesture) = (Some(cell), Some(Gesture::Stroke));
            }
            (Mouse::Drag, Some(Gesture::Stroke), Some((from, to))) if from != to => {
                self.paint(line(from, to), Brush::Same, outbox);
                self.cursor = Some(to);
            }
            (Mouse::Drag, Some(Gesture::Pan { from, camera }), _) => {
                let pulled = |from: u16, to: u16| i32::from(from) - i32::from(to);
                self.camera = camera.panned(pulled(from.x, place.x), pulled(from.y, place.y));
                self.is_following = false;
            }
            (Mouse::Drag, ..) => {}
        }
    }
}

fn beside((x, y): (i64, i64), way: Direction) -> (i64, i64) {
    let (dx, dy) = way.offset();
    (x.saturating_add(dx as i64), y.saturating_add(dy as i64))
}

/// The cells after `from`, up to `to`. A quick drag skips those between.
fn line(from: (i64, i64), to: (i64, i64)) -> Vec<(i64, i64)> {
    let length = i128::from(from.0.abs_diff(to.0).max(from.1.abs_diff(to.1)).min(MAX_STROKE));
    let along = |from: i64, to: i64, step: i128| {
        let span = i128::from(to) - i128::from(from);
        (i128::from(from) + (2 * span * step + length).div_euclid(2 * length)) as i64
    };
    (1..=length).map(|step| (along(from.0, to.0, step), along(from.1, to.1, step))).collect()
}
