//! Taking the terminal, drawing on it, and giving it back whatever happens.

use std::io::{self, BufWriter, Write};
use std::panic;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::Sender;

use crossterm::clipboard::CopyToClipboard;
use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::terminal::{self, BeginSynchronizedUpdate, ClearType, EndSynchronizedUpdate};
use crossterm::{cursor, execute, queue, style};
use ratatui::backend::{Backend, CrosstermBackend};
use ratatui::buffer::Buffer;
use ratatui::layout::Size;

use super::Message;

/// Larger than any real screen. A terminal can claim any size.
const MAX_SIZE: Size = Size::new(2048, 1024);
pub(crate) const USUAL_SIZE: Size = Size::new(80, 24);
/// Enough for most frames to go out in one write.
const BUFFER_BYTES: usize = 1 << 16;

/// Changed only under the lock of standard output, so no frame is drawn once the screen is gone.
static IS_TAKEN: AtomicBool = AtomicBool::new(false);

/// A serial line or a new container reports 0, and then the shell's variables may know better.
pub(super) fn limited(width: u16, height: u16) -> Size {
    let side = |reported: u16, variable: &str, usual: u16| {
        let told = std::env::var(variable).ok().and_then(|told| told.parse().ok());
        [Some(reported), told].into_iter().flatten().find(|&side| side > 0).unwrap_or(usual)
    };
    let (width, height) =
        (side(width, "COLUMNS", USUAL_SIZE.width), side(height, "LINES", USUAL_SIZE.height));
    Size::new(width.min(MAX_SIZE.width), height.min(MAX_SIZE.height))
}

pub(super) fn size() -> io::Result<Size> {
    terminal::size().map(|(width, height)| limited(width, height))
}

pub(super) fn take() -> io::Result<()> {
    let mut out = io::stdout().lock();
    terminal::enable_raw_mode()?;
    IS_TAKEN.store(true, Ordering::SeqCst);
    execute!(out, terminal::EnterAlternateScreen, cursor::Hide, EnableMouseCapture)?;
    // Old Windows consoles lack it, and all else works without it.
    _ = execute!(out, EnableBracketedPaste);
    Ok(())
}

/// By OSC 52. A terminal that does not allow it says nothing.
pub(super) fn copy(text: &str) {
    _ = execute!(io::stdout(), CopyToClipboard::to_clipboard_from(text));
}

/// Says whether there was anything to give back. Failures are ignored: the terminal may be gone.
pub(super) fn give_back() -> bool {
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
pub(super) struct Screen {
    size: Size,
    /// What the terminal shows, if that is known.
    shown: Option<Buffer>,
}

impl Screen {
    /// A panic on any thread gives the terminal back before its message, and ends the loop.
    pub(super) fn take(messages: Sender<Message>) -> io::Result<Self> {
        let print_panic = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            give_back();
            print_panic(panic);
            _ = messages.send(Message::Failed(io::Error::other("a thread panicked")));
        }));
        // The theme honours NO_COLOR, and the user can still choose another.
        style::force_color_output(true);
        let screen = Self { size: Size::ZERO, shown: None };
        take().map(|()| screen)
    }

    pub(super) fn resize(&mut self, size: Size) {
        self.size = size;
        self.forget();
    }

    /// Makes the next frame draw everything.
    pub(super) fn forget(&mut self) {
        self.shown = None;
    }

    pub(super) fn draw(&mut self, view: impl FnOnce(&mut Buffer)) -> io::Result<()> {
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
    }
}
