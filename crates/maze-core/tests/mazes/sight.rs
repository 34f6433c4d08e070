//! Sight, against a plain recursive shadowcaster and against each pair's own line.

use std::collections::BTreeSet;

use maze_core::{Dice, Direction, Maze, Position};
use proptest::prelude::*;

use crate::common::{any_maze, seeded};

/// A fraction whose second number is above 0.
type Slope = (i64, i64);

/// One row of one quarter, with no regard to the radius. Beyond the border there is rock.
fn cast(
    maze: &Maze,
    place: &dyn Fn(i64, i64) -> Position,
    depth: i64,
    mut first: Slope,
    last: Slope,
    seen: &mut BTreeSet<Position>,
) {
    let is_touched = |first: Slope, column: i64| {
        (2 * column + 1) * first.1 > 2 * depth * first.0
            && (2 * column - 1) * last.1 < 2 * depth * last.0
    };
    let columns: Vec<_> = (-depth..=depth).filter(|&column| is_touched(first, column)).collect();
    let mut was_floor = None;
    for column in columns {
        let is_floor = maze.is_open(place(depth, column));
        if !is_floor || column * first.1 >= depth * first.0 && column * last.1 <= depth * last.0 {
            seen.insert(place(depth, column));
        }
        match (was_floor.replace(is_floor), is_floor) {
            (Some(false), true) => first = (2 * column - 1, 2 * depth),
            (Some(true), false) => {
                cast(maze, place, depth + 1, first, (2 * column - 1, 2 * depth), seen)
            }
            _ => {}
        }
    }
    if was_floor == Some(true) {
        cast(maze, place, depth + 1, first, last, seen);
    }
}

fn naive_shadows(maze: &Maze, from: Position) -> BTreeSet<Position> {
    let mut seen = BTreeSet::from([from]);
    for (dx, dy) in Direction::ALL.map(Direction::offset) {
        let place = |depth: i64, column: i64| {
            let (depth, column) = (depth as isize, column as isize);
            let x = from.x.wrapping_add_signed(dx * depth + dy * column);
            Position::new(x, from.y.wrapping_add_signed(dy * depth + dx * column))
        };
        cast(maze, &place, 1, (-1, 1), (1, 1), &mut seen);
    }
    seen.retain(|at| at.x < maze.width() && at.y < maze.height());
    seen
}

fn tile_map() -> impl Strategy<Value = Maze> {
    (1..28_usize, 1..28_usize, 2..20_usize, any::<u64>()).prop_map(
        |(width, height, rarity, seed)| {
            let mut dice = Dice::new(seed);
            Maze::from_fn(width, height, |x, y| dice.below(rarity) > 0 || (x, y) == (0, 0)).unwrap()
        },
    )
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn each_cell_in_sight_is_listed_once(
        maze in prop_oneof![tile_map(), any_maze()], pick: prop::sample::Index,
        radius in prop_oneof![0..20_usize, Just(usize::MAX)],
    ) {
        let from = *pick.get(&maze.cells().collect::<Vec<_>>());
        let everywhere = (0..maze.height()).flat_map(|y| (0..maze.width()).map(move |x| Position::new(x, y)));
        let mut in_line: Vec<_> = everywhere.filter(|&to| maze.has_line_of_sight(from, to)).collect();
        if maze.is_tile_map() {
            prop_assert_eq!(&in_line, &Vec::from_iter(naive_shadows(&maze, from)));
        }
        for to in maze.cells() {
            prop_assert_eq!(maze.has_line_of_sight(to, from), in_line.contains(&to));
        }
        in_line.retain(|to| to.x.abs_diff(from.x).pow(2) + to.y.abs_diff(from.y).pow(2) <= radius.saturating_pow(2));
        let mut seen = maze.visible_from(from, radius)?;
        seen.sort();
        prop_assert_eq!(seen, in_line);
    }
}

#[test]
fn a_line_may_graze_a_thin_wall_but_not_cross_one() {
    let mut room = Maze::new(3, 2).unwrap();
    for (at, way) in [
        ((0, 0), Direction::East),
        ((1, 0), Direction::East),
        ((1, 0), Direction::South),
        ((2, 0), Direction::South),
    ] {
        room.carve(at, way);
    }
    let sees = [(1, 1), (2, 0), (0, 1), (2, 1)].map(|to| room.has_line_of_sight((0, 0), to));
    assert_eq!(sees, [true, true, false, false]);
}
