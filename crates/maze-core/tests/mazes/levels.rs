//! What a game does with a level.

use crate::common::{any_maze, mask, naive_solution_length, perfect_maze, seeded};
use maze_core::{Direction, Mask, Maze, Prim, Rooms};
use proptest::prelude::*;

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn regions_are_what_can_be_walked(mask in mask()) {
        let (regions, map) = (mask.regions()?, Maze::tile_map(&mask)?);
        prop_assert_eq!(regions.count(), map.stats()?.regions());
        prop_assert!(map.passages().all(|(a, b)| regions.region_of(a) == regions.region_of(b)));
        let labelled = |region| regions.cells(region).filter(|&at| regions.region_of(at) == Some(region)).count();
        prop_assert_eq!((0..regions.count()).map(labelled).sum::<usize>(), mask.open_count());
    }

    #[test]
    fn joining_only_digs(rock in mask()) {
        let mask = !rock;
        prop_assume!(mask.open_count() > 0);
        let joined = mask.joined()?;
        prop_assert_eq!(joined.require_one_piece(), Ok(()));
        prop_assert!(Maze::tile_map(&mask)?.cells().all(|at| joined.is_open(at)));
        prop_assert_eq!(joined.joined()?, joined);
    }

    #[test]
    fn digging_and_filling_give_the_tile_map_of_the_new_mask(mask in mask(), edits in prop::collection::vec((0..12_usize, 0..9_usize, any::<bool>()), 0..60)) {
        let (mut mask, mut map) = (mask.clone(), Maze::tile_map(&mask)?);
        for (x, y, digs) in edits {
            if if digs { map.dig((x, y)) } else { map.fill((x, y))? } {
                mask.set_open((x, y), digs);
            }
        }
        let mut expected = Maze::tile_map(&mask)?;
        expected.set_start(map.start())?;
        expected.set_goals(map.goals().to_vec())?;
        prop_assert_eq!(map, expected);
    }

    #[test]
    fn pruning_keeps_the_solution(mut maze in any_maze(), cells in 0..4_usize) {
        let (length, before) = (naive_solution_length(&maze), maze.stats()?);
        let filled = maze.prune_dead_ends(cells)?;
        prop_assert!(filled <= cells * before.dead_ends());
        prop_assert_eq!((maze.cells().count() + filled, naive_solution_length(&maze)), (before.cells(), length));
    }

    #[test]
    fn pruning_a_perfect_maze_leaves_the_route(mut maze in perfect_maze()) {
        maze.set_goals([maze.goals()[0]])?;
        maze.prune_dead_ends(usize::MAX)?;
        prop_assert_eq!(Some(maze.cells().count() - 1), naive_solution_length(&maze));
    }

    #[test]
    fn a_dungeon_is_connected_and_walled_in(width in 3..50_usize, height in 3..40_usize, least in 0..9_usize, doors in 0..9_usize, seed: u64) {
        let rooms = Rooms::new().with_sides(least..=7).with_doors(doors);
        let dungeon = rooms.generate_with(Prim::new(), width, height, seed)?;
        let level = dungeon.maze();
        prop_assert_eq!((level.width(), level.height(), level.stats()?.regions()), (width, height, 1));
        prop_assert!(level.cells().all(|at| (1..width - 1).contains(&at.x) && (1..height - 1).contains(&at.y)));
        for room in dungeon.rooms() {
            prop_assert!(room.columns().len() >= least && room.cells().all(|at| level.is_open(at)));
            prop_assert!(!room.doors().is_empty() && room.doors().iter().all(|&at| level.exits(at).count() == 2));
        }
    }
}

#[test]
fn a_door_can_be_closed_and_opened_again() {
    let original: Maze = "#####\n#S.G#\n#####".parse().unwrap();
    let mut map = original.clone();
    for way in map.exits((2, 1)) {
        map.build((2, 1), way);
    }
    assert!(!map.is_tile_map() && map.to_string().parse::<Maze>().unwrap() == map);
    map.carve((2, 1), Direction::East);
    assert!(!map.is_tile_map());
    map.carve((1, 1), Direction::East);
    assert!(map.is_tile_map() && map == original);
}

#[test]
fn tunnels_take_the_shortest_way() {
    let mask: Mask = ".##.\n####\n####\n####\n.###".parse().unwrap();
    assert_eq!(mask.joined().unwrap().to_string(), "....\n.###\n.###\n.###\n.###");
}

#[test]
fn trimming_drops_solid_margins() {
    let mask: Mask = "#####\n##.##\n#..##\n#####".parse().unwrap();
    assert_eq!(mask.trimmed().unwrap().to_string(), "#.\n..");
}
