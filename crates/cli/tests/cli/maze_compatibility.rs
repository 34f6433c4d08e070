//! JSON keys and files of the maze commands that must stay. Add to these; never edit them.

use std::io::Cursor;
use std::process::Command;

use serde_json::{Value, json};

fn stdout_of(arguments: &str, folder: &tempfile::TempDir) -> Vec<u8> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gridlab"));
    let output =
        command.arg("maze").args(arguments.split(' ')).current_dir(folder).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

fn assert_has(arguments: &str, folder: &tempfile::TempDir, expected: Value) {
    let object: Value = serde_json::from_slice(&stdout_of(arguments, folder)).unwrap();
    for (key, value) in expected.as_object().unwrap() {
        assert_eq!(object.get(key), Some(value), "{key} of {arguments}");
    }
    assert!(object["seconds"].is_number());
}

#[test]
fn json_keys_stay() {
    let folder = tempfile::tempdir().unwrap();
    assert_has(
        "new --size 5x4 --seed 7 --json",
        &folder,
        json!({ "width": 5, "height": 4, "algorithm": "sidewinder", "seed": 7 }),
    );
    let maze = "+--+--+--+\n|S       |\n+  +--+  +\n|  |G    |\n+--+--+--+\n";
    std::fs::write(folder.path().join("maze.txt"), maze).unwrap();
    assert_has(
        "solve maze.txt --solver right-hand --from 1,0 --to 0,1 --json",
        &folder,
        json!({
            "solver": "right-hand", "outcome": "reached", "start": [1, 0], "goal": [0, 1],
            "route": 2, "walked": 8,
        }),
    );
    assert_has(
        "stats maze.txt --json",
        &folder,
        json!({
            "width": 3, "height": 2, "cells": 6, "passages": 5, "dead_ends": 2, "junctions": 0,
            "loops": 0, "regions": 1, "perfect": true, "solution_length": 4, "longest_path": 5,
        }),
    );
    std::fs::write(folder.path().join("shut.txt"), "S#G").unwrap();
    let no_route =
        |outcome| json!({ "outcome": outcome, "goal": null, "route": null, "walked": 0 });
    assert_has("solve shut.txt --json", &folder, no_route("no-path"));
    assert_has("solve shut.txt --solver left-hand --json", &folder, no_route("looped"));
    assert_has(
        "stats shut.txt --json",
        &folder,
        json!({ "solution_length": null, "longest_path": null }),
    );
}

#[test]
fn a_png_keeps_its_pixels() {
    let pixels = |file: &[u8]| {
        let mut reader = png::Decoder::new(Cursor::new(file)).read_info().unwrap();
        let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
        (reader.next_frame(&mut pixels).unwrap().width, pixels)
    };
    let arguments = "new --size 5x4 --seed 7 --solution --heat-map --format png";
    let written = stdout_of(arguments, &tempfile::tempdir().unwrap());
    assert!(pixels(&written) == pixels(include_bytes!("../files/maze.png")));
}

#[test]
fn json_mazes_of_version_1_open_whole_and_their_seeds_stay() {
    use maze_core::GraphMaze;

    let folder = tempfile::tempdir().unwrap();
    for (saved, shape, route) in [
        (
            include_str!("../files/maze-hex-1.json"),
            "--tiling hex --size 3x3 --levels 2 --stairs 1",
            8,
        ),
        (include_str!("../files/maze-weave-1.json"), "--size 4x4 --weave 1", 5),
    ] {
        std::fs::write(folder.path().join("old.json"), saved).unwrap();
        assert_has("solve old.json --json", &folder, json!({ "route": route, "cost": route }));
        stdout_of(&format!("new {shape} --algorithm backtracker --seed 1 -o new.json"), &folder);
        let new = std::fs::File::open(folder.path().join("new.json")).unwrap();
        assert_eq!(GraphMaze::read(saved.as_bytes()).unwrap(), GraphMaze::read(new).unwrap());
    }
}
