//! Taking the terminal, drawing on it, and giving it back whatever happens.

use std::io::{self, BufWriter, Write};
use std::panic;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Once};

use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::terminal::{self, BeginSynchronizedUpdate, ClearType, EndSynchronizedUpdate};
use crossterm::{cursor, execute, queue, style};
use ratatui_core::backend::Backend;
use ratatui_core::buffer::Buffer;
use ratatui_core::layout::Size;
use ratatui_crossterm::CrosstermBackend;

use super::{Tenant, set_tenant, tenant};

/// Larger than any real screen. A terminal can claim any size.
const MAX_SIZE: Size = Size::new(2048, 1024);
pub(crate) const USUAL_SIZE: Size = Size::new(80, 24);
/// Enough for most frames to go out in one write.
const BUFFER_BYTES: usize = 1 << 16;

/// Changed only under the lock of standard output, so no frame is drawn once the screen is gone.
static IS_TAKEN: AtomicBool = AtomicBool::new(false);

/// A serial line or a new container reports 0, and then the shell's variables may know better.
pub(crate) fn limited(width: u16, height: u16) -> Size {
    let side = |reported: u16, variable: &str, usual: u16| {
        let told = std::env::var(variable).ok().and_then(|told| told.parse().ok());
        [Some(reported), told].into_iter().flatten().find(|&side| side > 0).unwrap_or(usual)
    };
    let (width, height) =
        (side(width, "COLUMNS", USUAL_SIZE.width), side(height, "LINES", USUAL_SIZE.height));
    Size::new(width.min(MAX_SIZE.width), height.min(MAX_SIZE.height))
}

pub(crate) fn size() -> io::Result<Size> {
    terminal::size().map(|(width, height)| limited(width, height))
}

pub(crate) fn take() -> io::Result<()> {
    let mut out = io::stdout().lock();
    terminal::enable_raw_mode()?;
    IS_TAKEN.store(true, Ordering::SeqCst);
    execute!(out, terminal::EnterAlternateScreen, cursor::Hide, EnableMouseCapture)?;
    // Old Windows consoles lack it, and all else works without it.
    _ = execute!(out, EnableBracketedPaste);
    Ok(())
}

/// Says whether there was anything to give back. Failures are ignored: the terminal may be gone.
pub(crate) fn give_back() -> bool {
    let mut out = io::stdout().lock();
    let was_taken = IS_TAKEN.swap(false, Ordering::SeqCst);
    if was_taken {
        _ = execute!(out, DisableBracketedPaste);
        _ = execute!(out, DisableMouseCapture, style::ResetColor);
        _ = terminal::disable_raw_mode();
        _ = execute!(out, terminal::LeaveAlternateScreen, cursor::Show);
    }
    was_taken
}

/// The terminal, until this is dropped. Unlike ratatui's `Terminal`, it never asks where the cursor
/// is, which would wait on the thread that reads keys, and it is silent if the terminal has gone.
pub(crate) struct Screen {
    size: Size,
    /// What the terminal shows, if that is known.
    shown: Option<Buffer>,
}

impl Screen {
    /// From now on a signal, or a panic on any thread, gives the terminal back before anything else.
    pub(crate) fn take(program: Arc<dyn Tenant>) -> io::Result<Self> {
        static PANIC_HOOK: Once = Once::new();
        PANIC_HOOK.call_once(|| {
            let print_panic = panic::take_hook();
            panic::set_hook(Box::new(move |panic| {
                give_back();
                print_panic(panic);
                tenant().inspect(|tenant| tenant.on_panic());
            }));
        });
        #[cfg(unix)]
        super::signals::watch()?;
        set_tenant(Some(program));
        // The theme honours NO_COLOR, and the user can still choose another.
        style::force_color_output(true);
        let screen = Self { size: Size::ZERO, shown: None };
        take().map(|()| screen)
    }

    pub(crate) fn resize(&mut self, size: Size) {
        self.size = size;
        self.forget();
    }

    /// Makes the next frame draw everything.
    pub(crate) fn forget(&mut self) {
        self.shown = None;
    }

    pub(crate) fn draw(&mut self, view: impl FnOnce(&mut Buffer)) -> io::Result<()> {
        let mut frame = Buffer::empty(self.size.into());
        view(&mut frame);
        let mut out = BufWriter::with_capacity(BUFFER_BYTES, io::stdout().lock());
        if !IS_TAKEN.load(Ordering::SeqCst) || self.shown.as_ref() == Some(&frame) {
            return Ok(());
        }
        queue!(out, BeginSynchronizedUpdate)?;
        if self.shown.is_none() {
            queue!(out, terminal::Clear(ClearType::All))?;
        }
        let shown = self.shown.take().unwrap_or_else(|| Buffer::empty(frame.area));
        CrosstermBackend::new(&mut out).draw(shown.diff(&frame).into_iter())?;
        queue!(out, EndSynchronizedUpdate)?;
        self.shown = Some(frame);
        out.flush()
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        give_back();
        set_tenant(None);
    }
}
