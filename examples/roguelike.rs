//! A level for a roguelike: rooms and corridors, a flooded room, and monsters that hunt the hero.
//!
//! `cargo run --example roguelike`

use maze_core::{Position, Rooms, Router};

fn main() -> Result<(), maze_core::Error> {
    let dungeon = Rooms::new().with_count(10).generate(79, 23, 7)?;
    let (rooms, mut level) = (dungeon.rooms(), dungeon.maze().clone());
    level.prune_dead_ends(usize::MAX)?;
    let (hero, stairs) = (level.start(), level.goals()[0]);

    // Wading costs five times as much as walking.
    let water: Vec<Position> = rooms[1].cells().collect();
    let effort = |at| if water.contains(&at) { 5.0 } else { 1.0 };
    let mut router = Router::new(&level)?.with_diagonals().with_terrain(effort)?;
    let way_down = router.route(hero, stairs)?.expect("a dungeon is connected");

    // One field serves any number of monsters. Each takes three steps towards the hero.
    let scent = router.field([hero])?;
    let monsters: Vec<_> =
        rooms[2..].iter().filter_map(|room| scent.path(room.centre()).nth(3)).collect();

    let symbol = |at: Position| match at {
        _ if at == hero => '@',
        _ if at == stairs => '>',
        _ if monsters.contains(&at) => 'g',
        _ if way_down.cells().contains(&at) => '*',
        _ if water.contains(&at) => '~',
        _ if level.is_open(at) => ' ',
        _ => '#',
    };
    for y in 0..level.height() {
        println!("{}", (0..level.width()).map(|x| symbol(Position::new(x, y))).collect::<String>());
    }
    println!("The stairs are {:.1} steps' effort away.", way_down.cost());
    Ok(())
}
