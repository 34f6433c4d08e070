//! From the terminal's events to ours.

use std::sync::Arc;
use std::sync::mpsc::Sender;
use std::time::Duration;
use std::{io, thread};

use crossterm::event::{self as raw, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEventKind};
use maze_core::Direction;

use super::{Message, burst};
use crate::app::event::Event;
use crate::app::input::{Button, Key, Mouse};
use crate::terminal::screen;

/// How long the thread may outlive its `Reader`. It is just past a whole millisecond, because
/// crossterm sleeps for the whole ones that are left, and spins through the rest.
const POLL: Duration = Duration::from_micros(100_100);
/// Characters that come closer together than this were not typed, nor repeated by a held key.
const BURST_GAP: Duration = Duration::from_millis(4);
/// Once it is known for one, a paste may pause for this long, as it does over a network.
const PASTE_GAP: Duration = Duration::from_millis(150);
/// Text that shows no sign of a pattern in so many bytes is keys, which must not wait for ever.
const MAX_UNDECIDED_BYTES: usize = 1024;

/// A thread that reads the terminal until this is dropped. It is never joined, because crossterm
/// does not return from reading a terminal that has hung up.
pub(super) struct Reader {
    _lifeline: Arc<()>,
}

impl Reader {
    pub(super) fn spawn(messages: Sender<Message>) -> io::Result<Self> {
        // The first poll begins to listen for resizes, which must come before the size is read.
        raw::poll(Duration::ZERO)?;
        let lifeline = Arc::new(());
        let owner = Arc::downgrade(&lifeline);
        thread::Builder::new().spawn(move || {
            while owner.strong_count() > 0 {
                match read_events() {
                    Ok(events) => events
                        .into_iter()
                        .for_each(|event| _ = messages.send(Message::Input(event))),
                    Err(error) => return drop(messages.send(Message::Failed(error))),
                }
            }
        })?;
        Ok(Self { _lifeline: lifeline })
    }
}

fn read_within(patience: Duration) -> io::Result<Option<raw::Event>> {
    raw::poll(patience)?.then(raw::read).transpose()
}

/// The next event, or a whole burst of characters: as keys, or as one paste.
fn read_events() -> io::Result<Vec<Event>> {
    let (mut events, mut text, mut is_paste, mut patience) =
        (Vec::new(), String::new(), false, POLL);
    let mut after = Vec::new();
    while let Some(event) = read_within(patience)? {
        let is_line_feed = event.as_key_event().is_some_and(|key| key.code == KeyCode::Char('j'));
        let next = translate(event);
        match next[..] {
            [] => {}
            [Event::Key(Key::Char(letter))] => text.push(letter),
            [Event::Key(Key::Enter)] => text.push(if is_line_feed { '\n' } else { '\r' }),
            [Event::Key(Key::Tab)] => text.push('\t'),
            _ => {
                after = next;
                break;
            }
        }
        if !is_paste {
            events.extend(next);
            is_paste = burst::is_pasted(&text);
        }
        if !is_paste && (text.is_empty() || text.len() > MAX_UNDECIDED_BYTES) {
            break;
        }
        patience = if is_paste { PASTE_GAP } else { BURST_GAP };
    }
    let burst = if is_paste { vec![Event::Paste(text)] } else { events };
    Ok(burst.into_iter().chain(after).collect())
}

fn translate(event: raw::Event) -> Vec<Event> {
    match event {
        raw::Event::Key(key) if !key.is_release() => {
            // Esc and a key that comes hard on its heels are read as Alt with that key.
            let is_escaped = key.modifiers - KeyModifiers::SHIFT == KeyModifiers::ALT;
            is_escaped
                .then_some(Key::Escape)
                .into_iter()
                .chain(key_of(key))
                .map(Event::Key)
                .collect()
        }
        raw::Event::Mouse(mouse) => {
            let at_place = |action| Event::Mouse(action, (mouse.column, mouse.row).into());
            mouse_of(mouse.kind).map(at_place).into_iter().collect()
        }
        raw::Event::Paste(text) => vec![Event::Paste(text)],
        raw::Event::Resize(width, height) => vec![Event::Resize(screen::limited(width, height))],
        _ => Vec::new(),
    }
}

fn key_of(key: KeyEvent) -> Option<Key> {
    let arrow =
        if key.modifiers.contains(KeyModifiers::SHIFT) { Key::ShiftArrow } else { Key::Arrow };
    // Windows reports AltGr, which many layouts need for brackets, as Ctrl and Alt.
    let is_control = key.modifiers - KeyModifiers::SHIFT == KeyModifiers::CONTROL;
    Some(match key.code {
        KeyCode::Char('j') if is_control => Key::Enter,
        KeyCode::Char(letter) if is_control => Key::Ctrl(letter.to_ascii_lowercase()),
        KeyCode::Char(letter) => Key::Char(letter),
        KeyCode::Up => arrow(Direction::North),
        KeyCode::Right => arrow(Direction::East),
        KeyCode::Down => arrow(Direction::South),
        KeyCode::Left => arrow(Direction::West),
        KeyCode::Enter => Key::Enter,
        KeyCode::Esc => Key::Escape,
        KeyCode::Tab => Key::Tab,
        KeyCode::BackTab => Key::BackTab,
        KeyCode::Backspace => Key::Backspace,
        KeyCode::Delete => Key::Delete,
        KeyCode::PageUp => Key::PageUp,
        KeyCode::PageDown => Key::PageDown,
        KeyCode::Home => Key::Home,
        KeyCode::End => Key::End,
        _ => return None,
    })
}

fn mouse_of(kind: MouseEventKind) -> Option<Mouse> {
    Some(match kind {
        MouseEventKind::Down(MouseButton::Left) => Mouse::Press(Button::Left),
        MouseEventKind::Down(MouseButton::Middle) => Mouse::Press(Button::Middle),
        MouseEventKind::Down(MouseButton::Right) => Mouse::Press(Button::Right),
        MouseEventKind::Drag(_) => Mouse::Drag,
        MouseEventKind::Moved => Mouse::Hover,
        MouseEventKind::Up(_) => Mouse::Release,
        MouseEventKind::ScrollUp => Mouse::WheelUp,
        MouseEventKind::ScrollDown => Mouse::WheelDown,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use crossterm::event::KeyEventKind::{self, Press, Release, Repeat};

    use super::*;

    fn keys(letter: char, modifiers: KeyModifiers, kind: KeyEventKind) -> Vec<Key> {
        let event =
            raw::Event::Key(KeyEvent::new_with_kind(KeyCode::Char(letter), modifiers, kind));
        let key = |event| if let Event::Key(key) = event { Some(key) } else { None };
        translate(event).into_iter().filter_map(key).collect()
    }

    #[test]
    fn a_release_does_not_count() {
        let counts = [Press, Repeat, Release].map(|kind| keys('n', KeyModifiers::NONE, kind).len());
        assert_eq!(counts, [1, 1, 0]);
    }

    #[test]
    fn alt_is_escape_and_altgr_is_neither_alt_nor_control() {
        assert_eq!(keys('q', KeyModifiers::ALT, Press), [Key::Escape, Key::Char('q')]);
        assert_eq!(keys(']', KeyModifiers::ALT | KeyModifiers::CONTROL, Press), [Key::Char(']')]);
    }
}
