//! Panning and zooming in the Life pane.

use automata_core::{Bounds, Viewport};
use maze_core::Direction;
use ratatui::layout::Position;

use crate::app::state::LifePane;
use crate::app::work::life::{Cell, Framing};
use crate::{Camera, Zoom};

/// Whether anything is in view can be told from a picture of this many dots a side, at any zoom.
const GLANCE_DOTS: u64 = 64;

impl LifePane {
    /// The side of a dot, which the cursor moves by.
    pub(super) fn cells_a_dot(&self) -> i64 {
        2_i64.saturating_pow(self.camera.zoom().shift())
    }

    /// About the cursor, if a tool is in use.
    pub(super) fn zoom_to(&mut self, zoom: Zoom) {
        let is_closing_in = self.tool.is_some() && zoom < self.camera.zoom();
        let centre = if is_closing_in { self.cursor } else { self.camera.centre() };
        self.camera = self.camera.centred_on(centre).with_zoom(zoom);
    }

    /// By one part in `parts` of the pane.
    pub(super) fn pan(&mut self, way: Direction, parts: u16) {
        // At least one of the biggest cells.
        let (columns, rows) = ((self.area.width / parts).max(4), (self.area.height / parts).max(2));
        let (dx, dy) = way.offset();
        self.camera =
            self.camera.panned(dx as i32 * i32::from(columns), dy as i32 * i32::from(rows));
        self.is_following = false;
    }

    /// The cells in view, up to the first of the last character.
    fn in_view(&self) -> Bounds {
        let last = Position::new(
            self.area.right().saturating_sub(1),
            self.area.bottom().saturating_sub(1),
        );
        let cell_at = |place| self.camera.cell_at(self.area, place).unwrap_or(self.camera.centre());
        Bounds::between(cell_at(self.area.as_position()), cell_at(last))
    }

    /// The size of a grid that would fill the pane, with room for its frame.
    pub(super) fn cells_within_frame(&self) -> [u64; 2] {
        let (seen, (x, y)) = (self.in_view(), self.camera.centre());
        let side = |first: i64, middle: i64, last: i64| {
            // An even side has one more cell before its middle than after.
            let (before, after) = (middle.abs_diff(first), middle.abs_diff(last));
            before.saturating_mul(2).saturating_sub(1).min(after.saturating_mul(2))
        };
        let height = side(seen.top(), y, seen.bottom());
        // The slant of hexagons widens what is in view, and takes as much again from the grid.
        let slant = if self.camera.has_hexagons() { height } else { 0 };
        [side(seen.left(), x, seen.right()).saturating_sub(slant), height]
    }

    pub(super) fn move_cursor(&mut self, cell: Cell) {
        let (seen, centre) = (self.in_view(), self.camera.centre());
        let towards = |at: i64, first: i64, last: i64, centre: i64| {
            centre.saturating_add(at.saturating_sub(at.clamp(first, last)))
        };
        let (x, y) = (
            towards(cell.0, seen.left(), seen.right(), centre.0),
            towards(cell.1, seen.top(), seen.bottom(), centre.1),
        );
        (self.cursor, self.camera) = (cell, self.camera.centred_on((x, y)));
        if self.camera.has_hexagons() {
            let beyond = self.camera.overshoot(self.area, cell) as i64;
            let x = x.saturating_add(beyond.saturating_mul(self.cells_a_dot()));
            self.camera = self.camera.centred_on((x, y));
        }
    }

    /// What a fitted view shows: a bounded grid, unless the cells are lost in it, or the cells.
    fn subject(&self) -> Option<Bounds> {
        let grid = self.snapshot.pattern.rule().topology().bounds();
        let is_small = self.camera.fitted(grid, self.area).zoom() <= Zoom::BRAILLE;
        is_small.then_some(grid).or(self.snapshot.bounds)
    }

    fn has_cells_in_view(&self) -> bool {
        let seen = self.in_view();
        let shift = (seen.width().max(seen.height()) / GLANCE_DOTS).max(1).ilog2();
        let dots = |first: i64, last: i64| (last >> shift).abs_diff(first >> shift) as usize + 1;
        let viewport = Viewport::new(
            seen.left(),
            seen.top(),
            dots(seen.left(), seen.right()),
            dots(seen.top(), seen.bottom()),
        );
        self.snapshot.pattern.sample(viewport.with_zoom(shift)).iter().any(|&dot| dot != 0)
    }

    pub(super) fn frame(&mut self, framing: Framing) {
        let has_hexagons = self.snapshot.pattern.rule().is_hexagonal();
        self.camera = self.camera.with_hexagons(has_hexagons);
        let (before, at_origin) = (self.camera, self.camera.centred_on((0, 0)));
        let fitted = self.subject().map(|bounds| self.camera.fitted(bounds, self.area));
        self.camera = match framing {
            Framing::Origin => at_origin,
            Framing::Fit => fitted.unwrap_or(at_origin.with_zoom(Zoom::BLOCK)),
            Framing::Find if !self.has_cells_in_view() => fitted.unwrap_or(before),
            Framing::Floating => self.showing_floating().unwrap_or(before),
            Framing::Restore(camera) => camera.with_hexagons(has_hexagons),
            Framing::Find | Framing::Stay => before,
        };
        if let Some(bounds) = self.snapshot.bounds.filter(|_| self.is_following) {
            self.follow(bounds);
        }
        if self.camera != before
            && !self.camera.shows(Bounds::between(self.cursor, self.cursor), self.area)
        {
            self.cursor = self.camera.centre();
        }
    }

    /// A view from further out, if the floating pattern is too large for this one.
    fn showing_floating(&self) -> Option<Camera> {
        let zoom =
            self.camera.fitted(self.snapshot.floating.as_ref()?.cells.bounds()?, self.area).zoom();
        (zoom > self.camera.zoom().max(Zoom::BLOCK))
            .then(|| self.camera.centred_on(self.cursor).with_zoom(zoom))
    }

    /// Zooms out if it must, and lets the cells stray a little, so that an oscillator holds still.
    fn follow(&mut self, bounds: Bounds) {
        let fitted = self.camera.fitted(bounds, self.area);
        self.camera = self.camera.with_zoom(self.camera.zoom().max(fitted.zoom()));
        let [width, height] = self.cells_within_frame();
        let near = |now: i64, middle: i64, room: u64, size: u64| {
            let slack = room.saturating_sub(size) / 4;
            now.clamp(middle.saturating_sub_unsigned(slack), middle.saturating_add_unsigned(slack))
        };
        let (now, middle) = (self.camera.centre(), fitted.centre());
        let x = near(now.0, middle.0, width, bounds.width());
        self.camera = self.camera.centred_on((x, near(now.1, middle.1, height, bounds.height())));
    }

    /// Keeps the cell under the pointer where it is.
    pub(super) fn zoom_at(&mut self, place: Position, zoom: Zoom) {
        self.camera = self.camera.zoomed_about(self.area, place, zoom);
    }
}
