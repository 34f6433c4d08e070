//! Both cores together: an automaton hollows out a cave, which is then solved as a maze.
//!
//! `cargo run --example cave`

use automata_core::{Grid, LifeRule};
use maze_core::{Drawing, Maze, Solver, TextFormat};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // Live cells are air. A cell is air if at least five of the nine around and at it are, and
    // there is none beyond the dead edges, so rock gathers there.
    let hollow: LifeRule = "B5678/S45678".parse()?;
    let mut air = Grid::random(78, 22, 0.55, 7);
    air.advance(&hollow, 4);

    // Tunnels join the caverns, and the ends are far apart.
    let maze = Maze::cave(air.map(|&is_air| !is_air).rows())?;
    let (entrance, treasure) = (maze.start(), maze.goals()[0]);

    let solution = Solver::AStar.solve(&maze)?;
    print!("{}", Drawing::new(&maze).with_route(solution.route()).to_text(TextFormat::Tiles));
    println!(
        "From {entrance} to {treasure} is {} moves.",
        solution.length().ok_or("no way through")?
    );
    Ok(())
}
