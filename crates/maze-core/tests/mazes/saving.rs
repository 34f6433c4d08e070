//! JSON and serde: what is saved comes back, and what is damaged is refused.

#![cfg(feature = "json")]

use crate::common::{any_maze, mask, seeded, tilings};
use maze_core::{Dice, Direction, Generator, GraphMaze, Kruskal, Mask, Maze, Tiling};
use proptest::prelude::*;
use serde_json::{from_str, to_string};

fn json(maze: &GraphMaze) -> String {
    let mut bytes = Vec::new();
    maze.write_json(&mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

const BARE: &str = r#"{"format": "gridlab-maze", "version": 1, "tiling": "hex", "start": 0, "goals": [2],
 "cells": [{"neighbours": [1, 2], "passages": [1]}, {"neighbours": [2, 0], "passages": [2, 0]},
           {"neighbours": [0, 1], "passages": [1]}]}"#;

#[test]
fn every_tiling_reads_back() {
    let placed = Tiling::graph([[1], [0]]).unwrap().with_centres([(0.1, 1.0 / 3.0), (-7e9, 2.0)]);
    for tiling in tilings().into_iter().chain(placed) {
        let mut maze = Kruskal::new().generate_on(&tiling, 1).unwrap();
        maze.braid(0.5, 1).unwrap();
        assert_eq!(GraphMaze::read(json(&maze).as_bytes()).unwrap(), maze);
        assert_eq!(from_str::<GraphMaze>(&to_string(&maze).unwrap()).unwrap(), maze);
    }
}

#[test]
fn our_own_json_opens_past_the_limit_of_other_files() {
    use std::io::{Read, repeat};

    let maze = Kruskal::new().generate_on(&Tiling::hex(4, 3).unwrap(), 1).unwrap();
    let text = json(&maze);
    let (heading, rest) = text.split_once('\n').unwrap();
    let padding = repeat(b' ').take(Maze::MAX_FILE_BYTES as u64);
    let file = heading.as_bytes().chain(padding).chain(rest.as_bytes());
    assert_eq!(GraphMaze::read(file).unwrap(), maze);
}

#[test]
fn a_file_with_no_size_is_a_graph_however_it_was_pasted() {
    let maze = GraphMaze::read(BARE.as_bytes()).unwrap();
    assert_eq!((maze.tiling().name(), maze.stats().unwrap().solution_length()), ("graph", Some(2)));
    for text in
        [format!("\u{feff}\n  {BARE}\r\n"), format!("My maze:\n```json\n{BARE}\n```\nThanks")]
    {
        assert_eq!(GraphMaze::read(text.as_bytes()).unwrap(), maze);
    }
}

#[test]
fn damage_is_named() {
    for (from, to, cause) in [
        (r#""version": 1"#, r#""version": 2"#, "version 2"),
        (r#""version": 1, "tiling": "hex""#, r#""version": 2"#, "version 2"),
        ("gridlab-maze", "other", "its format"),
        ("hex", "penrose", "is not one of"),
        (r#""start": 0"#, r#""start": 3"#, "no cell 3"),
        (r#""start": 0"#, r#""start": -1"#, "line 1"),
        ("[2],", "[],", "at least one goal"),
        (r#"[1, 2], "passages": [1]"#, r#"[1, 2], "passages": []"#, "none back"),
        (r#"[1, 2], "passages": [1]"#, r#"[1, 2], "passages": [1, 9]"#, "not its neighbour"),
        (r#"[1, 2], "passages": [1]"#, r#"[1], "passages": [1]"#, "does not list it back"),
        (r#""start""#, r#""size": [3, 1], "start""#, "other neighbours"),
        (r#""start""#, r#""size": [4000, 4000], "start""#, "lists 3 cells"),
        (r#""start""#, r#""size": [9000, 9000], "start""#, "too large"),
        (r#""start""#, r#""rings": 2, "start""#, "do not suit"),
        (r#""start""#, r#""levels": 2, "start""#, "equal levels"),
        (r#""start""#, r#""tile_map": true, "start""#, "a tile map is"),
        ("]}]}", "]}", "cut short"),
        ("]}]}", "]}]} {}", "more follows"),
    ] {
        let error = GraphMaze::read(BARE.replace(from, to).as_bytes()).unwrap_err().to_string();
        assert!(error.contains(cause), "{to}: {error}");
    }
}

#[test]
fn damaged_values_are_errors() {
    let maze = |rows: &str, start: usize| {
        let ends = format!(r#""start": {{"x": {start}, "y": 0}}, "goals": [{{"x": 0, "y": 0}}]"#);
        from_str::<Maze>(&format!(
            r#"{{"version": 1, "rows": [{rows}], "tile_map": false, {ends}}}"#
        ))
    };
    assert!(maze(r#""e.#""#, 1).is_ok());
    for (rows, start) in [
        (r#""e.#""#, 2),
        (r#""ee#""#, 0),
        (r#""s.""#, 0),
        (r#""..", ".""#, 0),
        (r#""é""#, 0),
        ("", 0),
    ] {
        assert!(maze(rows, start).is_err(), "{rows}");
    }
    assert!(from_str::<Mask>(r#"{"version": 1, "rows": ["e"]}"#).is_err());
    assert!(from_str::<Dice>(r#"{"version": 2, "seed": 1, "drawn": 0}"#).is_err());
    let mut last: Dice =
        from_str(&format!(r#"{{"version": 1, "seed": 1, "drawn": {}}}"#, u64::MAX)).unwrap();
    assert!(last.below(6) < 6 && to_string(&last).is_ok());
}

#[test]
fn a_closed_door_is_saved_as_one() {
    let mut map: Maze = "S.G".parse().unwrap();
    map.build((0, 0), Direction::East);
    let mut loaded: Maze = from_str(&to_string(&map).unwrap()).unwrap();
    assert!(loaded == map && loaded.carve((0, 0), Direction::East) && loaded.is_tile_map());
}

#[test]
fn dice_go_on_where_they_left_off() {
    let mut dice = Dice::new(u64::MAX - 5);
    for roll in 0..700 {
        let mut loaded: Dice = from_str(&to_string(&dice).unwrap()).unwrap();
        assert_eq!(to_string(&loaded).unwrap(), to_string(&dice).unwrap());
        let bound = [6, 1000, 6, 1 << 30, 6][roll % 5];
        assert_eq!(loaded.below(bound), dice.below(bound));
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn square_mazes_and_masks_read_back(maze in any_maze(), mask in mask()) {
        for maze in [maze, Maze::tile_map(&mask)?] {
            let mut bytes = Vec::new();
            maze.write_json(&mut bytes)?;
            prop_assert_eq!(&Maze::read(&bytes[..])?, &maze);
            prop_assert_eq!(from_str::<Maze>(&to_string(&maze)?)?, maze);
        }
        prop_assert_eq!(from_str::<Mask>(&to_string(&mask)?)?, mask);
    }
}

#[test]
fn saved_fog_remembers() {
    use maze_core::Fog;
    let hall: Maze = "S...G".parse().unwrap();
    let mut fog = Fog::new(&hall).unwrap();
    fog.look(&hall, (0, 0), 1).and(fog.look(&hall, (2, 0), 1)).unwrap();
    let saved: Fog = from_str(include_str!("../files/written/fog-1.json")).unwrap();
    assert!((0..5).all(|x| saved.sight((x, 0)) == fog.sight((x, 0))));
    assert_eq!(from_str::<Fog>(&to_string(&fog).unwrap()).unwrap(), fog);
}
