//! Walls, tiles, masks, braiding and measures, against plain versions.

use std::collections::HashSet;

use crate::common::{
    any_maze, is_walkable, mask, naive_distances, naive_solution_length, perfect_maze, seeded,
};
use maze_core::{Direction, Error, Generator, Mask, Maze, Position, Tile, Wilson};
use proptest::prelude::*;

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn distances_match_a_plain_search(maze in any_maze()) {
        let (distances, expected) = (maze.distances(maze.start())?, naive_distances(&maze, &[maze.start()]));
        prop_assert!(maze.cells().all(|at| distances.get(at) == expected.get(&at).copied()));
        prop_assert_eq!(Some(&distances.max()), expected.values().max());
        prop_assert_eq!(Some(distances.farthest()), maze.cells().find(|at| expected.get(at) == Some(&distances.max())));
    }

    #[test]
    fn no_two_cells_are_farther_apart_than_the_farthest_pair(maze in any_maze()) {
        let region = naive_distances(&maze, &[maze.start()]);
        let widest = region.keys().map(|&from| maze.distances(from).unwrap().max()).max();
        let (path, (first, last)) = (maze.longest_path()?, maze.farthest_pair()?);
        prop_assert_eq!(maze.distances(first)?.get(last), widest);
        prop_assert_eq!(Some(path.len() - 1), widest);
        prop_assert!(is_walkable(&maze, &path) && region.contains_key(&first));
    }

    #[test]
    fn stats_match_plain_counts(maze in any_maze()) {
        let stats = maze.stats()?;
        let with_exits = |exits: &[usize]| maze.cells().filter(|&at| exits.contains(&maze.exits(at).count())).count();
        let mut seen = HashSet::new();
        let regions = maze.cells().filter(|at| {
            let is_new = !seen.contains(at);
            if is_new {
                seen.extend(naive_distances(&maze, &[*at]).into_keys());
            }
            is_new
        });
        prop_assert_eq!(stats.regions(), regions.count());
        prop_assert_eq!((stats.cells(), stats.passages()), (maze.cells().count(), maze.passages().count()));
        prop_assert_eq!((stats.dead_ends(), stats.junctions()), (with_exits(&[1]), with_exits(&[3, 4])));
        prop_assert_eq!(stats.solution_length(), naive_solution_length(&maze));
        prop_assert_eq!(stats.is_perfect(), crate::common::is_perfect(&maze));
    }

    #[test]
    fn braiding_only_adds_passages_and_counts_right(maze in perfect_maze(), share in 0.0..=1.0, seed: u64) {
        let mut braided = maze.clone();
        let removed = braided.braid(share, seed)?;
        prop_assert_eq!(braided.stats()?.dead_ends() + removed, maze.stats()?.dead_ends());
        prop_assert!(maze.passages().all(|(from, to)| is_walkable(&braided, &[from, to])));
    }

    #[test]
    fn a_tile_map_joins_exactly_its_open_neighbours(mask in mask()) {
        let map = Maze::tile_map(&mask)?;
        for at in (0..=mask.height()).flat_map(|y| (0..=mask.width()).map(move |x| Position::new(x, y))) {
            for way in Direction::ALL {
                let joins = mask.is_open(at) && at.step(way).is_some_and(|next| mask.is_open(next));
                prop_assert_eq!(map.has_wall(at, way), !joins);
            }
        }
    }

    #[test]
    fn a_maze_of_tiles_takes_twice_the_moves(maze in any_maze()) {
        let (tiles, map) = (maze.tiles(), maze.tiles().to_maze()?);
        prop_assert_eq!((map.width(), map.height()), (2 * maze.width() + 1, 2 * maze.height() + 1));
        prop_assert_eq!(map.cells().count(), maze.cells().count() + maze.passages().count());
        prop_assert_eq!(naive_solution_length(&map), naive_solution_length(&maze).map(|moves| 2 * moves));
        prop_assert!(map.cells().filter_map(|tile| tiles.cell_at(tile)).eq(maze.cells()));
        prop_assert_eq!(&map.tiles().to_maze()?, &map);
    }
}

#[test]
fn braiding_removes_the_share_asked_for() {
    let perfect = Wilson::new().generate(40, 30, 1).unwrap();
    let dead_ends = perfect.stats().unwrap().dead_ends() as f64;
    for share in [0.0, 0.1, 0.5, 0.9, 1.0] {
        assert_eq!(perfect.clone().braid(share, 2), Ok((share * dead_ends).round() as usize));
    }
}

#[test]
fn the_border_and_solid_cells_keep_their_walls() {
    let mut maze = Maze::masked(&"..\n.#".parse().unwrap()).unwrap();
    let walled = maze.clone();
    for (at, way) in [
        ((1, 0), Direction::East),
        ((0, 1), Direction::West),
        ((1, 0), Direction::South),
        ((1, 1), Direction::North),
        ((2, 0), Direction::West),
    ] {
        assert!(!maze.carve(at, way));
    }
    assert_eq!(maze, walled);
    assert!(maze.carve((1, 0), Direction::West) && !maze.carve((0, 0), Direction::East));
    assert_eq!((maze.tiles().get((3, 2)), maze.tiles().get((3, 3))), (Tile::Wall, Tile::Outside));
}

#[test]
fn ends_must_be_open_cells() {
    let mut maze = Maze::masked(&"#.\n.#".parse().unwrap()).unwrap();
    assert_eq!(maze.set_start((0, 0)), Err(Error::Solid(Position::new(0, 0))));
    assert!(matches!(maze.set_goals([(1, 0), (2, 0)]), Err(Error::Outside { .. })));
    assert_eq!(maze.set_goals(Vec::<Position>::new()), Err(Error::NoGoal));
    assert_eq!((maze.start(), maze.goals()), (Position::new(1, 0), &[Position::new(0, 1)][..]));
}

#[test]
fn masks_resize_invert_and_shed_their_small_pieces() {
    let mask: Mask = ".#..\n##.#".parse().unwrap();
    assert_eq!(mask.resized(8, 2).unwrap().to_string(), "..##....\n####..##");
    assert_eq!(mask.largest_piece().unwrap().to_string(), "##..\n##.#");
    assert_eq!((!mask).to_string(), "#.##\n..#.");
}
