//! `update` and `view` together, as a user meets them.

mod any_input;
mod building;
mod files;
mod finds;
mod life;
mod maze;
mod screens;

use maze_core::Direction;
use ratatui::layout::Size;

use super::event::Event;
use super::input::{Button, Key, Mouse};
use super::{Explorer, Headless};
use crate::Theme;

fn open(explorer: Explorer, width: u16, height: u16) -> Headless {
    Headless::new(explorer.with_seed(7).with_theme(Theme::dark()), width, height).unwrap()
}

/// The explorer at 80x24, after these keys.
fn after(keys: &str) -> Headless {
    let mut app = open(Explorer::new(), 80, 24);
    app.press(keys);
    app
}

impl Headless {
    #[track_caller]
    fn expect(&self, text: &str) {
        assert!(self.to_string().contains(text), "{text:?} is not on\n{self}");
    }

    #[track_caller]
    fn expect_no(&self, text: &str) {
        assert!(!self.to_string().contains(text), "{text:?} is on\n{self}");
    }

    #[track_caller]
    fn press_for(&mut self, keys: &str, text: &str) {
        self.press(keys);
        self.expect(text);
    }

    /// The rows of the grids, without borders and figures.
    fn picture(&self) -> String {
        self.to_string().lines().skip(1).take(19).collect::<Vec<_>>().join("\n")
    }

    /// The column and row of a symbol in the grids.
    fn find(&self, symbols: &str) -> Option<(u16, u16)> {
        let frame = self.frame();
        let mut places = frame.area.positions().filter(|place| (1..20).contains(&place.y));
        places.find(|&place| symbols.contains(frame[place].symbol())).map(Into::into)
    }

    fn arrow(&mut self, way: Direction) {
        self.send(Event::Key(Key::Arrow(way)));
    }

    fn drag(&mut self, button: Button, from: (u16, u16), to: (u16, u16)) {
        for (mouse, place) in
            [(Mouse::Press(button), from), (Mouse::Drag, to), (Mouse::Release, to)]
        {
            self.send(Event::Mouse(mouse, place.into()));
        }
    }

    fn paste(&mut self, text: &str) {
        self.send(Event::Paste(text.to_owned()));
    }

    fn resize(&mut self, width: u16, height: u16) {
        self.send(Event::Resize(Size::new(width, height)));
    }
}
