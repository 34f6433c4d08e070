//! Agents on a grid: ants that find food carry it home, and leave a scent that others follow. Drop
//! more food with the mouse.
//!
//! `cargo run --release --example ants`

use std::f64::consts::{PI, TAU};

use automata_core::rule::Dice;
use automata_core::{Edges, Grid, rule};
use tui::{Color, Sprite};

#[derive(Clone, Copy, Default)]
struct Soil {
    scent: f32,
    food: u8,
}

struct Ant {
    place: (f64, f64),
    heading: f64,
    is_laden: bool,
}

impl Ant {
    /// Takes a step, and returns the cell that it has reached.
    fn walk(&mut self, field: &mut Grid<Soil>, dice: &mut Dice) -> (usize, usize) {
        let ((x, y), width, height) = (self.place, field.width() as f64, field.height() as f64);
        let ahead = |heading: f64, steps: f64| {
            let (down, across) = heading.sin_cos();
            ((x + steps * across + width) % width, (y + steps * down + height) % height)
        };
        let cell = |(x, y): (f64, f64)| (x as usize, y as usize);
        let lure = |turn: f64| field[cell(ahead(self.heading + turn, 3.0))].scent;
        let home = (height / 2.0 - y, width / 2.0 - x);
        if self.is_laden && home.0.hypot(home.1) < 2.0 {
            (self.is_laden, self.heading) = (false, self.heading + PI);
        } else if self.is_laden {
            self.heading = home.0.atan2(home.1);
        } else if lure(0.0) < lure(0.6).max(lure(-0.6)) - 0.01 {
            self.heading += if lure(0.6) > lure(-0.6) { 0.4 } else { -0.4 };
        }
        self.heading += 0.5 * (dice.fraction() - 0.5);
        self.place = ahead(self.heading, 1.0);

        let soil = &mut field[cell(self.place)];
        if self.is_laden {
            soil.scent += 1.0;
        } else if soil.food > 0 {
            (soil.food, self.is_laden) = (soil.food - 1, true);
        }
        cell(self.place)
    }
}

fn main() -> std::io::Result<()> {
    let fade = rule::stencil(|[[_, n, _], [w, own, e], [_, s, _]]: [[Soil; 3]; 3]| Soil {
        scent: 0.9 * own.scent + 0.02 * (n.scent + w.scent + e.scent + s.scent),
        ..own
    });

    let ((width, height), mut dice) = (tui::grid_size(), Dice::new(7));
    let piles = [(width / 8, height / 4), (width * 7 / 8, height * 2 / 3)];
    let has_food =
        |x: usize, y: usize| piles.iter().any(|it| x.abs_diff(it.0) + y.abs_diff(it.1) < 5);
    let soil = |x, y| Soil { scent: 0.0, food: 20 * u8::from(has_food(x, y)) };
    let mut field = Grid::from_fn(width, height, soil).with_edges(Edges::Torus);
    let place = (width as f64 / 2.0, height as f64 / 2.0);
    let mut ants =
        [(); 40].map(|()| Ant { place, heading: TAU * dice.fraction(), is_laden: false });

    let forage = |field: &mut Grid<Soil>| {
        field.step(&fade);
        let sprite =
            |ant: &Ant| Sprite::new('*', if ant.is_laden { Color::Yellow } else { Color::Red });
        ants.iter_mut().map(|ant| (ant.walk(field, &mut dice), sprite(ant))).collect::<Vec<_>>()
    };
    let colour = |soil: &Soil| match soil.food {
        0 => (soil.scent > 0.1).then_some([30, 40, (70.0 + 60.0 * soil.scent) as u8]),
        _ => Some([60, 190, 70]),
    };
    tui::Watch::new(&mut field, forage, colour).with_brush("food", 1, |soil| soil.food = 20).run()
}
