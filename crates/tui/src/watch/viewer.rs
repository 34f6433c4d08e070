//! All of [`watch`](crate::watch()) that does not depend on the type of the cells: the keys, the
//! mouse, the camera, the speed and the status line.

use std::time::Instant;

use automata_core::Bounds;
use crossterm::event::{
    Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui_core::buffer::Buffer;
use ratatui_core::layout::{Position, Rect};
use ratatui_core::style::Style;

use crate::terminal::FRAME;
use crate::{Camera, Role, Theme};

pub(super) const STATUS_ROWS: u16 = 2;
/// In steps a frame.
const SLOWEST: f64 = 1.0 / 32.0;
const FASTEST: f64 = (1 << 20) as f64;

/// What an event asks of the loop.
#[derive(Debug, PartialEq)]
pub(super) enum Request {
    Quit,
    Suspend,
    Redraw,
    Step,
    Paint,
}

/// What a mouse button that is down is doing.
#[derive(Clone, Copy)]
enum Gesture {
    Pan {
        from: Position,
        camera: Camera,
    },
    /// From where the brush last painted, to the pointer.
    Stroke {
        from: Position,
        to: Position,
    },
}

pub(super) struct Viewer {
    pub(super) title: String,
    pub(super) theme: Theme,
    pub(super) camera: Camera,
    /// Each with its radius.
    pub(super) brushes: Vec<(String, u8)>,
    brush: usize,
    /// Until the user pans or zooms, the camera follows the size of the screen.
    is_fitted: bool,
    area: Rect,
    gesture: Option<Gesture>,
    is_running: bool,
    steps_a_frame: f64,
    /// The part of a step that earlier frames have left over.
    steps_owed: f64,
}

impl Viewer {
    pub(super) fn new(theme: Theme) -> Self {
        Self {
            title: String::new(),
            theme,
            camera: Camera::default(),
            brushes: Vec::new(),
            brush: 0,
            is_fitted: true,
            area: Rect::ZERO,
            gesture: None,
            is_running: true,
            steps_a_frame: 1.0,
            steps_owed: 0.0,
        }
    }

    pub(super) fn set_speed(&mut self, steps_a_frame: f64) {
        match steps_a_frame > 0.0 {
            true => self.steps_a_frame = steps_a_frame.clamp(SLOWEST, FASTEST),
            false => self.is_running = false,
        }
    }

    /// Takes a frame's steps, or as many of them as there is time for, so that keys are answered.
    pub(super) fn advance(&mut self, step: &mut dyn FnMut(u64)) {
        self.steps_owed += if self.is_running { self.steps_a_frame } else { 0.0 };
        let (due, started) = (self.steps_owed as u64, Instant::now());
        self.steps_owed = self.steps_owed.fract();
        let mut done = 0;
        // In batches that double, because many generations at once are faster for some rules.
        while done < due && (done == 0 || started.elapsed() < FRAME) {
            let batch = done.clamp(1, due - done);
            step(batch);
            done += batch;
        }
    }

    /// Gives the part of the screen that is for a grid of this size.
    pub(super) fn lay_out(&mut self, screen: Rect, width: usize, height: usize) -> Rect {
        self.area = Rect { height: screen.height.saturating_sub(STATUS_ROWS), ..screen };
        if self.is_fitted {
            let last = |side: usize| side.saturating_sub(1) as i64;
            let grid = Bounds::between((0, 0), (last(width), last(height)));
            self.camera = self.camera.fitted(grid, self.area);
        }
        self.area
    }

    pub(super) fn on_event(&mut self, event: &Event) -> Option<Request> {
        let before = self.camera;
        let request = match *event {
            Event::Key(key) if !key.is_release() => self.on_key(key),
            Event::Mouse(mouse) => self.on_mouse(mouse),
            _ => None,
        };
        self.is_fitted &= self.camera == before;
        request
    }

    fn on_key(&mut self, key: KeyEvent) -> Option<Request> {
        // Windows reports AltGr, which many layouts need for brackets, as Ctrl and Alt.
        let is_control = key.modifiers == KeyModifiers::CONTROL;
        let (camera, zoom) = (self.camera, self.camera.zoom());
        let [columns, rows] =
            [(self.area.width / 8).max(4), (self.area.height / 8).max(2)].map(i32::from);
        match key.code {
            KeyCode::Char('c') if is_control => return Some(Request::Quit),
            KeyCode::Char('z') if is_control => return Some(Request::Suspend),
            KeyCode::Char('l') if is_control => return Some(Request::Redraw),
            KeyCode::Char('q') | KeyCode::Esc => return Some(Request::Quit),
            KeyCode::Char('n') => {
                self.is_running = false;
                return Some(Request::Step);
            }
            KeyCode::Char(' ') => self.is_running ^= true,
            KeyCode::Char('[') => self.set_speed(self.steps_a_frame / 2.0),
            KeyCode::Char(']') => self.set_speed(self.steps_a_frame * 2.0),
            KeyCode::Char('+' | '=') => self.camera = camera.with_zoom(zoom.closer()),
            KeyCode::Char('-') => self.camera = camera.with_zoom(zoom.farther()),
            KeyCode::Char('f') => self.is_fitted = true,
            KeyCode::Left | KeyCode::Char('h') => self.camera = camera.panned(-columns, 0),
            KeyCode::Right | KeyCode::Char('l') => self.camera = camera.panned(columns, 0),
            KeyCode::Up | KeyCode::Char('k') => self.camera = camera.panned(0, -rows),
            KeyCode::Down | KeyCode::Char('j') => self.camera = camera.panned(0, rows),
            KeyCode::Char(digit @ '1'..='9') => {
                let brush = digit as usize - '1' as usize;
                self.brush = if brush < self.brushes.len() { brush } else { self.brush };
            }
            _ => {}
        }
        None
    }

    fn on_mouse(&mut self, mouse: MouseEvent) -> Option<Request> {
        let (place, camera) = (Position::new(mouse.column, mouse.row), self.camera);
        let zoomed = |zoom| camera.zoomed_about(self.area, place, zoom);
        match (mouse.kind, self.gesture) {
            (MouseEventKind::ScrollUp, _) => self.camera = zoomed(camera.zoom().closer()),
            (MouseEventKind::ScrollDown, _) => self.camera = zoomed(camera.zoom().farther()),
            (MouseEventKind::Down(MouseButton::Left), _) if !self.brushes.is_empty() => {
                self.gesture = Some(Gesture::Stroke { from: place, to: place });
                return Some(Request::Paint);
            }
            (MouseEventKind::Down(_), _) => {
                self.gesture = Some(Gesture::Pan { from: place, camera })
            }
            (MouseEventKind::Drag(_), Some(Gesture::Stroke { from, .. })) => {
                self.gesture = Some(Gesture::Stroke { from, to: place });
                return Some(Request::Paint);
            }
            (MouseEventKind::Drag(_), Some(Gesture::Pan { from, camera })) => {
                let pulled = |from: u16, to: u16| i32::from(from) - i32::from(to);
                self.camera = camera.panned(pulled(from.x, place.x), pulled(from.y, place.y));
            }
            // A button that is let go outside the window may show only as a move without it.
            (MouseEventKind::Up(_) | MouseEventKind::Moved, _) => self.gesture = None,
            _ => {}
        }
        None
    }

    /// While the button is down: the brush, and each cell that it has covered since the last call.
    pub(super) fn stroke(&mut self) -> Option<(usize, Vec<(usize, usize)>)> {
        let Gesture::Stroke { from, to } = self.gesture? else { return None };
        self.gesture = Some(Gesture::Stroke { from: to, to });
        let end = self.camera.cell_at(self.area, to)?;
        let start = self.camera.cell_at(self.area, from).unwrap_or(end);
        let radius = i64::from(self.brushes[self.brush].1);
        let is_hexagonal = i64::from(self.camera.has_hexagons());
        let square = (-radius..=radius).flat_map(|dy| (-radius..=radius).map(move |dx| (dx, dy)));
        let disc: Vec<_> = square
            .filter(|(dx, dy)| dx * dx + dy * dy - is_hexagonal * dx * dy <= radius * (radius + 1))
            .collect();

        // From far out, one character spans more cells than are worth painting one by one.
        const MAX_DABS: u64 = 4096;
        let dabs = start.0.abs_diff(end.0).max(start.1.abs_diff(end.1)).clamp(1, MAX_DABS);
        let between = |from: i64, to: i64, dab: u64| {
            (from as f64 + (to as f64 - from as f64) * dab as f64 / dabs as f64).round() as i64
        };
        let centres =
            (1..=dabs).map(|dab| (between(start.0, end.0, dab), between(start.1, end.1, dab)));
        let on_grid = |at: i64, by: i64| usize::try_from(at.checked_add(by)?).ok();
        let mut cells: Vec<_> = centres
            .flat_map(|(x, y)| {
                disc.iter().filter_map(move |&(dx, dy)| on_grid(x, dx).zip(on_grid(y, dy)))
            })
            .collect();
        cells.sort_unstable();
        cells.dedup();
        Some((self.brush, cells))
    }

    pub(super) fn draw_status(&self, generation: u64, buffer: &mut Buffer) {
        let speed = match self.steps_a_frame {
            speed if speed < 1.0 => format!("1/{:.0}", speed.recip()),
            speed => format!("{speed:.0}"),
        };
        let (state, space) = if self.is_running { ("", "pause") } else { ("paused  ", "run") };
        let (title, zoom) = (&self.title, self.camera.zoom());
        let figures =
            format!("{title}  generation {generation}  {state}speed {speed}  zoom {zoom}");
        let brushes =
            self.brushes.iter().enumerate().map(|(at, (name, _))| match at == self.brush {
                true => format!("  [{} {name}]", at + 1),
                false => format!("  {} {name}", at + 1),
            });
        let figures = figures.trim_start().to_owned() + &brushes.collect::<String>();
        let mouse = if self.brushes.is_empty() { "drag pan" } else { "drag paint" };
        let keys = format!("q quit  Space {space}  n step  [ ] speed  + - zoom  f fit  {mouse}");

        let rows = buffer.area.rows().skip(self.area.height.into());
        for (row, (text, role)) in rows.zip([(figures, Role::Text), (keys, Role::Muted)]) {
            let style =
                Style::new().fg(self.theme.colour(role)).bg(self.theme.colour(Role::Background));
            buffer.set_style(row, style);
            buffer.set_stringn(row.x, row.y, format!(" {text}"), row.width.into(), style);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Zoom;

    /// For 40x22 cells, which fill the screen at two columns each.
    fn viewer() -> Viewer {
        let mut viewer = Viewer::new(Theme::dark());
        viewer.lay_out(Rect::new(0, 0, 80, 24), 40, 22);
        viewer
    }

    fn press(viewer: &mut Viewer, keys: &str) {
        keys.chars().for_each(|key| _ = viewer.on_event(&Event::Key(KeyCode::Char(key).into())));
    }

    fn mouse(viewer: &mut Viewer, kind: MouseEventKind, column: u16, row: u16) {
        viewer.on_event(&Event::Mouse(MouseEvent {
            kind,
            column,
            row,
            modifiers: KeyModifiers::NONE,
        }));
    }

    #[test]
    fn the_keys_set_how_many_steps_a_frame_takes() {
        let mut viewer = viewer();
        for (keys, steps_in_eight_frames) in [("", 8), ("[[", 2), (" ", 0), (" ]", 4), ("n", 0)] {
            press(&mut viewer, keys);
            let mut steps = 0;
            (0..8).for_each(|_| viewer.advance(&mut |batch| steps += batch));
            assert_eq!(steps, steps_in_eight_frames, "{keys:?}");
        }
    }

    #[test]
    fn the_view_follows_the_screen_until_it_is_moved() {
        let mut viewer = viewer();
        let mut zoom_after = |keys| {
            press(&mut viewer, keys);
            viewer.lay_out(Rect::new(0, 0, 40, 24), 40, 22);
            viewer.camera.zoom()
        };
        assert_eq!(
            ["", "+", "f"].map(&mut zoom_after),
            [Zoom::HALF_BLOCK, Zoom::BLOCK, Zoom::HALF_BLOCK]
        );
    }

    #[test]
    fn a_brush_leaves_no_gap_and_pours_while_the_button_is_down() {
        let mut viewer = viewer();
        viewer.brushes = vec![("wide".into(), 1), ("fine".into(), 0)];
        mouse(&mut viewer, MouseEventKind::Down(MouseButton::Left), 0, 0);
        assert_eq!(viewer.stroke(), Some((0, vec![(0, 0), (0, 1), (1, 0), (1, 1)])));
        press(&mut viewer, "27");
        mouse(&mut viewer, MouseEventKind::Drag(MouseButton::Left), 6, 3);
        assert_eq!(viewer.stroke(), Some((1, vec![(1, 1), (2, 2), (3, 3)])));
        assert_eq!(viewer.stroke(), Some((1, vec![(3, 3)])));
        mouse(&mut viewer, MouseEventKind::Up(MouseButton::Left), 6, 3);
        assert_eq!(viewer.stroke(), None);
    }
}
