//! `Maze::visible_from` against `bracket-pathfinding` and `doryen-fov`, on tile maps of 1024x1024.
//! Each figure is the best of several turns, taken in alternation.
//!
//! `cargo bench --features peers --bench sight`

use std::hint::black_box;
use std::time::Instant;

use bracket_pathfinding::prelude::{Algorithm2D, BaseMap, Point, field_of_view};
use doryen_fov::{FovAlgorithm, FovRecursiveShadowCasting, MapData};
use maze_core::{Dice, Error, Maze, Position};

const SIDE: usize = 1024;
const TURNS: usize = 9;

struct Bracket(Vec<bool>);

impl BaseMap for Bracket {
    fn is_opaque(&self, cell: usize) -> bool {
        !self.0[cell]
    }
}

impl Algorithm2D for Bracket {
    fn dimensions(&self) -> Point {
        Point::new(SIDE, SIDE)
    }
}

fn seconds(places: &[Position], mut look: impl FnMut(Position)) -> f64 {
    let started = Instant::now();
    places.iter().for_each(|&at| look(at));
    started.elapsed().as_secs_f64()
}

fn main() -> Result<(), Error> {
    println!("| Rock | Radius | bracket | doryen | doryen without `clear_fov` |");
    println!("| --- | --: | --: | --: | --: |");
    for rarity in [50, 10, 4] {
        let mut dice = Dice::new(1);
        let floor: Vec<bool> = (0..SIDE * SIDE).map(|_| dice.below(rarity) > 0).collect();
        let maze = Maze::from_fn(SIDE, SIDE, |x, y| floor[y * SIDE + x])?;
        let anywhere = std::iter::repeat_with(|| Position::new(dice.below(SIDE), dice.below(SIDE)));
        let places: Vec<_> = anywhere.filter(|&at| maze.is_open(at)).take(200).collect();
        let (mut doryen, mut caster) = (MapData::new(SIDE, SIDE), FovRecursiveShadowCasting::new());
        doryen.transparent.clone_from(&floor);
        let bracket = Bracket(floor);
        for radius in [12, 60] {
            let mut least = [f64::INFINITY; 4];
            for _ in 0..TURNS {
                let mut cast = |clears: bool| {
                    seconds(&places, |at| {
                        if clears {
                            doryen.clear_fov();
                        }
                        caster.compute_fov(black_box(&mut doryen), at.x, at.y, radius, true);
                    })
                };
                let from = |at: Position| Point::new(at.x, at.y);
                let times = [
                    seconds(&places, |at| drop(black_box(maze.visible_from(at, radius)))),
                    seconds(&places, |at| {
                        drop(black_box(field_of_view(from(at), radius as i32, &bracket)))
                    }),
                    cast(true),
                    cast(false),
                ];
                least.iter_mut().zip(times).for_each(|(least, time)| *least = least.min(time));
            }
            let [_, bracket, doryen, uncleared] = least.map(|time| time / least[0]);
            println!("| 1 in {rarity} | {radius} | {bracket:.1} | {doryen:.1} | {uncleared:.1} |");
        }
    }
    Ok(())
}
