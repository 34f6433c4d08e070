//! [`watch`]: any grid, running in the terminal.

mod step;
mod viewer;

use std::fmt;
use std::io::{self, IsTerminal};
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use automata_core::Grid;
use crossterm::event::{self, Event};
use ratatui_core::buffer::Buffer;
use ratatui_core::layout::{Rect, Size};
use ratatui_core::widgets::Widget;

pub use self::step::Step;
use self::step::{Items, Stepper};
use self::viewer::{Request, Viewer};
use crate::terminal::screen::{self, Screen, USUAL_SIZE};
use crate::terminal::{self, FRAME, Tenant};
use crate::{Ink, LifeView, Theme};

/// Shows a grid running in the terminal until the user quits. It needs the `watch` feature.
///
/// `step` is a rule or a closure: see [`Step`]. `ink` gives a cell's colour, as in
/// [`LifeView::with_ink`]. For a title, hexagons or painting with the mouse, use [`Watch`].
///
/// ```no_run
/// use automata_core::{Conway, Grid};
///
/// let mut grid = Grid::random(78, 44, 0.3, 7);
/// tui::watch(&mut grid, Conway, |&live| live.then_some([255, 200, 0]))?;
/// # Ok::<(), std::io::Error>(())
/// ```
///
/// | Key | Does |
/// | --- | --- |
/// | `Space`, `n` | Pause or run; take one step. |
/// | `[` `]` | Halve or double the speed. |
/// | `+` `-`, the wheel; `f` | Zoom; fit the grid to the screen. |
/// | arrows, dragging | Pan. If there is a brush, the left button paints and the right one pans. |
/// | `1` to `9` | Pick a brush. |
/// | `q`, `Esc`, `Ctrl-C` | Quit. |
///
/// If standard output is not a terminal, it prints one plain frame. It adds a panic hook, and on
/// Unix handlers for the signals that stop or end a process, all of which give the terminal back
/// first. They stay for the life of the process.
///
/// # Errors
///
/// If the terminal fails, or another thread panics.
pub fn watch<T, K, I: Into<Ink>>(
    grid: &mut Grid<T>,
    step: impl Step<T, K>,
    ink: impl Fn(&T) -> I,
) -> io::Result<()> {
    Watch::new(grid, step, ink).run()
}

/// The width and the height of a grid that fills the terminal under [`watch`], at two cells a
/// character. Both are even.
pub fn grid_size() -> (usize, usize) {
    let size = terminal::is_available().then(screen::size).and_then(Result::ok);
    let Size { width, height } = size.unwrap_or(USUAL_SIZE);
    (usize::from(width.max(20)) / 2 * 2, usize::from(height.max(10) - viewer::STATUS_ROWS) * 2)
}

/// [`watch`], with options.
///
/// ```no_run
/// use automata_core::{Grid, rule};
///
/// let fall = rule::blocks(|[[a, b], [c, d]]: [[bool; 2]; 2]| [[a & c, b & d], [a | c, b | d]]);
/// tui::Watch::new(&mut Grid::filled(78, 44, false), fall, |&sand| sand.then_some([230, 190, 90]))
///     .with_title("Sand")
///     .with_brush("pour", 1, |cell| *cell = true)
///     .run()?;
/// # Ok::<(), std::io::Error>(())
/// ```
#[must_use = "nothing is shown until it is run"]
pub struct Watch<'a, T> {
    grid: &'a mut Grid<T>,
    step: Stepper<'a, T>,
    /// It holds the ink, which is thereby compiled into the loops over the cells.
    draw: Box<Draw<'a, T>>,
    paints: Vec<Box<Paint<'a, T>>>,
    items: Items,
    viewer: Viewer,
}

type Draw<'a, T> = dyn Fn(LifeView<'_, Grid<T>>, Rect, &mut Buffer) + 'a;
type Paint<'a, T> = dyn FnMut(&mut T) + 'a;

impl<'a, T> Watch<'a, T> {
    /// With the arguments of [`watch`].
    pub fn new<K, I: Into<Ink>>(
        grid: &'a mut Grid<T>,
        mut step: impl Step<T, K> + 'a,
        ink: impl Fn(&T) -> I + 'a,
    ) -> Self {
        Self {
            grid,
            step: Box::new(move |grid, steps| step.take(grid, steps)),
            draw: Box::new(move |view, area, buffer| view.with_ink(&ink).render(area, buffer)),
            paints: Vec::new(),
            items: Vec::new(),
            viewer: Viewer::new(Theme::from_env()),
        }
    }

    /// Shows this beside the generation.
    pub fn with_title(mut self, title: &str) -> Self {
        self.viewer.title = gridlab_support::printable(title);
        self
    }

    /// Adds a brush. While the left button is down, `paint` gets each cell within `radius` of the
    /// pointer, in every frame and whenever the pointer moves. The keys `1` to `9` pick among the brushes.
    pub fn with_brush(mut self, name: &str, radius: u8, paint: impl FnMut(&mut T) + 'a) -> Self {
        self.viewer.brushes.push((gridlab_support::printable(name), radius));
        self.paints.push(Box::new(paint));
        self
    }

    /// Whether the cells are [hexagons](crate::Camera::with_hexagons).
    pub fn with_hexagons(mut self, has_hexagons: bool) -> Self {
        self.viewer.camera = self.viewer.camera.with_hexagons(has_hexagons);
        self
    }

    /// Begins at this many steps a frame, such as 20 or 0.25. There are 30 frames a second. At 0
    /// it begins paused.
    pub fn with_speed(mut self, steps_a_frame: f64) -> Self {
        self.viewer.set_speed(steps_a_frame);
        self
    }

    /// Draws in this theme, and not in the one that [the environment](Theme::from_env) asks for.
    pub fn with_theme(mut self, theme: Theme) -> Self {
        self.viewer.theme = theme;
        self
    }

    /// Takes over the terminal until the user quits.
    ///
    /// # Errors
    ///
    /// As [`watch`].
    pub fn run(mut self) -> io::Result<()> {
        if !terminal::is_available() {
            self.viewer.theme = Theme::monochrome().with_ascii(self.viewer.theme.is_ascii());
            let mut frame = Buffer::empty(USUAL_SIZE.into());
            self.view(&mut frame);
            return terminal::print(&frame);
        }
        let news = Arc::new(News::default());
        let mut screen = Screen::take(news.clone())?;
        // The first poll begins to listen for resizes, which must come before the size is read.
        event::poll(Duration::ZERO)?;
        screen.resize(screen::size()?);
        // A hung-up terminal does not always bring a signal, but it stops being a terminal.
        while io::stdout().is_terminal() {
            let due = Instant::now() + FRAME;
            screen.draw(|buffer| self.view(buffer))?;
            self.paint();
            self.viewer.advance(&mut |steps| self.items = (self.step)(self.grid, steps));
            if news.take().transpose()?.is_some() {
                screen.resize(screen::size()?);
            }
            if self.listen(due, &mut screen)?.is_break() {
                break;
            }
        }
        Ok(())
    }

    /// Answers the keys and the mouse until the next frame is due.
    fn listen(&mut self, due: Instant, screen: &mut Screen) -> io::Result<ControlFlow<()>> {
        while event::poll(due.saturating_duration_since(Instant::now()))? {
            let event = event::read()?;
            if let Event::Resize(width, height) = event {
                screen.resize(screen::limited(width, height));
            }
            match self.viewer.on_event(&event) {
                Some(Request::Quit) => return Ok(ControlFlow::Break(())),
                Some(Request::Suspend) => terminal::suspend(),
                Some(Request::Redraw) => screen.forget(),
                Some(Request::Step) => self.items = (self.step)(self.grid, 1),
                Some(Request::Paint) => self.paint(),
                None => {}
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    fn paint(&mut self) {
        let Some((brush, cells)) = self.viewer.stroke() else { return };
        for (x, y) in cells {
            self.grid.get_mut(x, y).map(&mut self.paints[brush]);
        }
    }

    fn view(&mut self, buffer: &mut Buffer) {
        let area = self.viewer.lay_out(buffer.area, self.grid.width(), self.grid.height());
        let view = LifeView::new(&*self.grid).with_items(&self.items);
        (self.draw)(
            view.with_camera(self.viewer.camera).with_theme(self.viewer.theme),
            area,
            buffer,
        );
        self.viewer.draw_status(self.grid.generation(), buffer);
    }
}

impl<T> fmt::Debug for Watch<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Watch").field("title", &self.viewer.title).finish_non_exhaustive()
    }
}

/// That the terminal has been taken again, or has been lost.
#[derive(Default)]
struct News(Mutex<Option<io::Result<()>>>);

impl News {
    fn take(&self) -> Option<io::Result<()>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).take()
    }
}

impl Tenant for News {
    fn on_resumed(&self, taken_again: io::Result<()>) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = Some(taken_again);
    }

    fn on_panic(&self) {
        self.on_resumed(Err(io::Error::other("a thread panicked")));
    }
}
