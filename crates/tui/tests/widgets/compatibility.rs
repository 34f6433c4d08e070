//! Programs written against release 1.0. Later changes may add to this file, but not edit it.

use automata_core::{Grid, Neighbourhood, Rule};
use maze_core::{Dice, Direction, Edit, Error, Generator, Maze, Steps};
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::style::Color;
use ratatui::widgets::Block;
use tui::{Ink, LifeView, MazeView, Theme};

fn screen(terminal: &Terminal<TestBackend>) -> Vec<String> {
    let buffer = terminal.backend().buffer();
    let rows = buffer.content.chunks(buffer.area.width.into());
    rows.map(|row| row.iter().map(|cell| cell.symbol()).collect()).collect()
}

#[derive(Clone, Copy, PartialEq)]
enum Wire {
    Empty,
    Head,
    Tail,
    Copper,
}

struct Wireworld;

impl Rule for Wireworld {
    type Cell = Wire;

    fn next(&self, around: Neighbourhood<'_, Wire>) -> Wire {
        match around.centre() {
            Wire::Empty => Wire::Empty,
            Wire::Head => Wire::Tail,
            Wire::Copper if matches!(around.count(|wire| *wire == Wire::Head), 1 | 2) => Wire::Head,
            Wire::Tail | Wire::Copper => Wire::Copper,
        }
    }
}

#[test]
fn wireworld_in_an_app_of_ones_own() {
    let plan = [b" tH    ", b"-  ----", b" --    "];
    let mut circuit = Grid::from_fn(7, 3, |x, y| match plan[y][x] {
        b'H' => Wire::Head,
        b't' => Wire::Tail,
        b'-' => Wire::Copper,
        _ => Wire::Empty,
    });
    let mut terminal = Terminal::new(TestBackend::new(16, 5)).unwrap();
    for _ in 0..2 {
        circuit.step(&Wireworld);
        let drawn = terminal.draw(|frame| {
            let border = Block::bordered().title("Wireworld");
            let view = LifeView::new(&circuit).with_ink(|wire| match wire {
                Wire::Empty => Ink::NONE,
                Wire::Head => Ink::new(Color::Blue),
                Wire::Tail => Ink::new(Color::Red).with_symbol('▒'),
                Wire::Copper => Ink::new(Color::Yellow).with_symbol('░'),
            });
            frame.render_widget(view, border.inner(frame.area()));
            frame.render_widget(border, frame.area());
        });
        drawn.unwrap();
    }
    assert_eq!(
        screen(&terminal),
        [
            "┌Wireworld─────┐",
            "│  ░░░░        │",
            "│░░    ▒▒██░░░░│",
            "│  ░░██        │",
            "└──────────────┘",
        ]
    );
    let colour = |column| terminal.backend().buffer()[(column, 2)].fg;
    assert_eq!([7, 9, 11].map(colour), [Color::Red, Color::Blue, Color::Yellow]);
}

/// Corridors from side to side, with one door between each and the next.
struct Shelves;

impl Generator for Shelves {
    fn steps(&self, width: usize, height: usize, seed: u64) -> Result<Steps, Error> {
        let mut dice = Dice::new(seed);
        let edits = (0..height).flat_map(move |y| {
            let door = (y > 0).then(|| Edit::carve((dice.below(width), y), Direction::North));
            door.into_iter()
                .chain((1..width).map(move |x| Edit::carve((x - 1, y), Direction::East)))
        });
        Ok(Steps::new(Maze::new(width, height)?, edits))
    }
}

#[test]
fn a_generator_of_ones_own_animated() -> Result<(), Error> {
    let mut terminal = Terminal::new(TestBackend::new(17, 5)).unwrap();
    let mut steps = Shelves.steps(4, 2, 7)?;
    let mut frames = Vec::new();
    while let Some(edit) = steps.next() {
        let view = MazeView::new(steps.maze())
            .with_walker(edit.position(), edit.direction())
            .with_theme(Theme::dark());
        terminal.draw(|frame| frame.render_widget(view, frame.area())).unwrap();
        frames.push(screen(&terminal));
    }
    assert_eq!(frames.len(), 7);
    assert_eq!(
        frames[1],
        [
            "╭───────────┬───╮",
            "│ S   ►     │   │",
            "├───┬───┬───┼───┤",
            "│   │   │   │ G │",
            "╰───┴───┴───┴───╯",
        ]
    );
    assert_eq!(frames[6][3], "│         ►   G │");
    assert!(steps.finish().stats()?.is_perfect());
    Ok(())
}
