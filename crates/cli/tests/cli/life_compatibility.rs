//! Flags and JSON keys of the life commands that must stay. Add to these; never edit them.

use std::process::Command;

use serde_json::{Value, json};

fn report(arguments: &str, expected: Value) -> Value {
    let output = Command::new(env!("CARGO_BIN_EXE_gridlab"))
        .args(format!("life {arguments} --json").split(' '))
        .output()
        .unwrap();
    let object: Value = serde_json::from_slice(&output.stdout).unwrap();
    let found: Value =
        expected.as_object().unwrap().keys().map(|key| (key, object[key].clone())).collect();
    assert_eq!(found, expected, "{arguments}");
    object
}

#[test]
fn run_keeps_its_keys() {
    let glider = report(
        "run --pattern glider -g 2^3 --rule 23/3 --engine tiled --threads 1 --memory 1G",
        json!({
            "generation": 8, "population": 5, "rule": "B3/S23", "engine": "tiled",
            "bounds": { "x": 2, "y": 2, "width": 3, "height": 3 },
        }),
    );
    assert!(glider["seconds"].is_number());
    report("run --pattern diehard -g 130", json!({ "population": 0, "bounds": null }));
    report(
        "run --soup 32x32 --density 0.25 --seed 7 --rule B3/S23:P32,32 -g 101",
        json!({ "population": 37, "seed": 7 }),
    );
    report("run --soup 16x16 --seed 7 -g 0", json!({ "population": 134 }));
}

#[test]
fn info_keeps_its_keys() {
    report(
        "info --pattern lwss",
        json!({
            "name": "lwss", "author": "John Conway, 1970", "population": 9, "rule": "B3/S23",
            "bounds": { "x": 0, "y": 0, "width": 5, "height": 4 },
            "kind": "spaceship", "period": 4, "displacement": [-2, 0], "settles_at": 0,
        }),
    );
    report("info --pattern block", json!({ "kind": "still-life", "period": 1 }));
    report("info --pattern pulsar", json!({ "kind": "oscillator", "displacement": [0, 0] }));
    report("info --pattern diehard", json!({ "kind": "dies", "period": null, "settles_at": 130 }));
    report(
        "info --pattern r-pentomino --max-generations 2000",
        json!({ "kind": "unknown", "settles_at": null, "population_settles_at": 1103 }),
    );
}

#[test]
fn patterns_keeps_its_keys() {
    let list = report("patterns", json!({}));
    let acorn =
        list["patterns"].as_array().unwrap().iter().find(|entry| entry["name"] == "acorn").unwrap();
    assert_eq!((&acorn["discoverer"], &acorn["year"]), (&json!("Charles Corderman"), &json!(1971)));
    assert!(acorn["description"].is_string());
}

#[test]
fn a_census_of_version_1_opens_whole() {
    let mut saved: Value = serde_json::from_str(include_str!("../files/census-1.json")).unwrap();
    saved.as_object_mut().unwrap().retain(|key, _| key != "format" && key != "version");
    report("census --merge tests/files/census-1.json", saved.clone());
    report("census --root old- --first 5 --soups 4 --symmetry D2_x --rule B36/S23", saved);
}

/// Version 1 ran the mirror images of version 2's soups under this rule, and took any symmetry.
#[test]
fn a_hexagonal_census_of_either_version_opens_whole() {
    for (name, text) in [
        ("census-hex-1", include_str!("../files/census-hex-1.json")),
        ("census-hex-d8-1", include_str!("../files/census-hex-d8-1.json")),
        ("census-hex-2", include_str!("../files/census-hex-2.json")),
    ] {
        let mut saved: Value = serde_json::from_str(text).unwrap();
        saved.as_object_mut().unwrap().retain(|key, _| key != "format" && key != "version");
        report(&format!("census --merge tests/files/{name}.json"), saved);
    }
}

#[test]
fn each_find_of_a_saved_census_has_a_soup_that_leaves_it() {
    for text in [
        include_str!("../files/census-1.json"),
        include_str!("../files/census-hex-1.json"),
        include_str!("../files/census-hex-d8-1.json"),
        include_str!("../files/census-hex-2.json"),
        include_str!("../files/census-of-patterns-1.json"),
    ] {
        let finds = automata_core::Finds::read(text.as_bytes()).unwrap();
        assert!(!finds.objects().is_empty());
        for find in finds.objects() {
            let left = finds.soup(&find.samples()[0]).unwrap().objects().unwrap();
            assert!(left.counts().iter().any(|it| it.apgcode() == find.apgcode()), "{find:?}");
        }
        let mut again = Vec::new();
        finds.write(&mut again).unwrap();
        assert_eq!(again, text.as_bytes());
    }
}
