//! Makes a maze, and walks it with one hand on the wall.
//!
//! `cargo run --example maze_walk`

use maze_core::{Drawing, Error, Generator, RightHandWalker, SideWinder, Solver, TextFormat};

fn main() -> Result<(), Error> {
    let maze = SideWinder::new().generate(12, 8, 7)?; // cells across, cells down, seed
    println!("{maze}");

    // The walker is an iterator, and moves only when asked.
    for step in RightHandWalker::new(&maze).take(5) {
        println!("at {} facing {}", step.position(), step.heading());
    }

    let solution = Solver::RightHand.solve(&maze)?;
    print!("{}", Drawing::new(&maze).with_route(solution.route()).to_text(TextFormat::Unicode));
    match solution.length() {
        Some(length) => println!("{} moves found a route of {length}", solution.walked()),
        None => println!("{} after {} moves", solution.outcome(), solution.walked()),
    }
    Ok(())
}
