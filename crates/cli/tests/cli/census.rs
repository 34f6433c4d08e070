//! `life census`, `life objects`, and what `info` and `run` have for them.

use crate::shell::Shell;
use serde_json::{Value, json};

#[test]
fn objects_are_listed_with_their_names() {
    let shell = Shell::new("life");
    assert_eq!(
        shell.text("objects --soup-id gridlab-a0"),
        "count  name     apgcode\n    4  block    xs4_33\n    3  blinker  xp2_7\n"
    );
    let objects = json!([{ "apgcode": "xs4_33", "count": 2, "name": "block" }]);
    assert_eq!(shell.json("objects --pattern xs8_rr")["objects"], objects);
    shell.assert_fails("objects --pattern block --rule /2/3", 1, "two-state rule");
    shell.assert_fails("objects --pattern block --symmetry C2_1", 2, "--symmetry");
}

#[test]
fn info_takes_files_and_folders_and_gets_past_a_bad_one() {
    let shell = Shell::new("life");
    std::fs::create_dir(shell.0.path().join("more")).unwrap();
    shell.text("run --pattern gosper-glider-gun -g 0 -o more/gun.rle");
    shell.write("more/notes.md", "not a pattern");
    shell.write("code.txt", "xq4_153\n");
    let files = &shell.json("info code.txt more")["files"];
    assert_eq!(files.as_array().unwrap().len(), 2);
    assert_eq!((&files[0]["common_name"], &files[0]["growth"]), (&json!("glider"), &Value::Null));
    assert_eq!(files[1]["growth"], json!({ "period": 30, "cells": 5, "starts_at": 0 }));

    let output = shell.run("info more/notes.md code.txt");
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stdout).contains("xq4_153"));
}

#[test]
fn a_series_has_a_row_for_each_generation_asked_for() {
    let shell = Shell::new("life");
    let heading = "generation,population,x,y,width,height\n";
    assert_eq!(
        shell.text("run --pattern blinker -g 2 --series -"),
        format!("{heading}0,3,0,0,3,1\n1,3,1,-1,1,3\n2,3,0,0,3,1\n")
    );
    shell.text("run --pattern diehard -g 250 --every 200 --series s.csv -o run.gif --frames 4");
    assert_eq!(
        shell.read("s.csv"),
        format!("{heading}0,7,0,0,8,3\n200,0,,,0,0\n250,0,,,0,0\n").as_bytes()
    );
    shell.assert_fails("run --pattern glider -g 2^40 --series s.csv", 2, "--every");
    shell.assert_fails("run --pattern glider -g 1 --series a -o a", 2, "a file each");
}

#[test]
fn shards_merge_into_the_same_file_as_one_search() {
    let shell = Shell::new("life");
    shell.text("census --root a --soups 300 --threads 1 -o whole.json");
    shell.text("census --root a --soups 100 --threads 2 -o first.json");
    shell.text("census --root a --soups 200 --first 100 -o rest.json");
    assert_eq!(shell.json("census --merge rest.json first.json -o all.json")["soups"], 300);
    assert_eq!(shell.read("all.json"), shell.read("whole.json"));

    shell.text("census --root a --soups 1 --first 900 --rule 2x2 -o other.json");
    shell.write("cut.json", &shell.read("whole.json")[..500]);
    let text = String::from_utf8(shell.read("first.json")).unwrap();
    shell.write("later.json", text.replace("\"version\": 1", "\"version\": 3"));
    shell.write("edited.json", text.replace("\"first\": 0", "\"first\": 50"));
    for (arguments, message) in [
        ("--merge all.json rest.json", "soups 100 to 299 would count twice"),
        ("--merge all.json other.json", "its rule is"),
        ("--merge first.json -o all.json", "would be lost"),
        ("--merge later.json", "version 3"),
        ("--merge edited.json", "was not searched"),
        ("--root b --soups 5 -o all.json", "another search"),
        ("--root a --soups 5 -o cut.json", "will not replace it"),
        ("--root a --soups 10^9 -o nowhere/a.json", "cannot write"),
    ] {
        shell.assert_fails(&format!("census {arguments}"), 1, message);
    }
    assert_eq!(shell.read("all.json"), shell.read("whole.json"));
}

#[cfg(unix)]
#[test]
fn a_search_goes_on_after_any_signal() {
    use std::io::{BufRead, BufReader};
    use std::os::unix::process::ExitStatusExt;
    use std::process::Stdio;

    use rustix::process::{Pid, Signal, kill_process};

    let shell = Shell::new("life");
    let mut soups = 0;
    for signal in [Signal::TERM, Signal::KILL, Signal::USR1, Signal::INT] {
        let mut command =
            shell.command("census --root a --soups 10^9 --symmetry D8_1 -o long.json");
        let mut search = command.stderr(Stdio::piped()).spawn().unwrap();
        let mut said = BufReader::new(search.stderr.take().unwrap()).lines();
        assert!(said.any(|line| line.unwrap().starts_with("found ")));
        shell.assert_fails("census --root a --soups 9 -o ./long.json", 1, "another search is");
        // Twice, as `timeout` does.
        (0..2).for_each(|_| kill_process(Pid::from_child(&search), signal).unwrap());
        assert_eq!(search.wait().unwrap().signal(), Some(signal.as_raw()));
        let saved: Value = serde_json::from_slice(&shell.read("long.json")).unwrap();
        let before = std::mem::replace(&mut soups, saved["soups"].as_u64().unwrap());
        assert!(signal == Signal::KILL || soups > before);
    }
    for file in ["long.json", "fresh.json"] {
        shell.text(&format!("census --root a --soups {} --symmetry D8_1 -o {file}", soups + 10));
    }
    assert_eq!(shell.read("long.json"), shell.read("fresh.json"));
    assert_eq!(shell.0.path().read_dir().unwrap().count(), 2, "no lock is left");
}

#[test]
fn a_census_of_patterns_names_the_faulty_and_keeps_the_wanted() {
    let shell = Shell::new("life");
    shell.write("a.rle", "3o!\nx = 1, y = 1\n?!\n2o$2o!\nx = 3, y = 1, rule = B36/S23\n3o!");
    shell.write("b.rle", "2o$o!\n3o10b3o!");
    let output = shell.run("census --patterns a.rle b.rle --keep block --keep-in kept.rle --json");
    let (said, report): (_, serde_json::Value) = (
        String::from_utf8(output.stderr).unwrap(),
        serde_json::from_slice(&output.stdout).unwrap(),
    );
    assert_eq!(output.status.code(), Some(1));
    assert!(
        said.contains("a.rle:2: line 3, column 1") && said.contains("a.rle:4: its rule"),
        "{said}"
    );
    let expected = serde_json::json!([
        { "apgcode": "xp2_7", "count": 3, "name": "blinker", "samples": ["a.rle:1", "b.rle:2"] },
        { "apgcode": "xs4_33", "count": 2, "name": "block", "samples": ["a.rle:3", "b.rle:1"] },
    ]);
    assert_eq!((&report["objects"], &report["faulty"]), (&expected, &2.into()));
    assert_eq!(shell.json("run kept.rle --nth 2 -g 0")["population"], 3);
    shell.assert_fails("census --patterns b.rle --keep block --keep-in b.rle", 2, "would replace");
}

#[test]
fn a_slip_on_the_command_line_costs_no_earlier_finds() {
    let shell = Shell::new("life");
    shell.write("a.rle", "3o!\n2o$2o!\n");
    shell.write("notes.rle", "x = 1, y = 1\n?!");
    let keep = "--keep xp2_111 --keep-in kept.rle";
    assert_eq!(shell.json(&format!("census --patterns a.rle {keep} -o own.json"))["kept"], 1);
    let saved = || [shell.read("kept.rle"), shell.read("own.json")];
    let before = saved();
    for flags in [keep, "-o own.json"] {
        shell.assert_fails(&format!("census --patterns a.rle b.rle {flags}"), 1, "open b.rle");
        shell.assert_fails(&format!("census --patterns notes.rle {flags}"), 1, "no pattern");
    }
    if cfg!(unix) {
        let input = std::fs::File::open(shell.0.path().join("kept.rle")).unwrap();
        let mut command = shell.command(&format!("census --patterns - {keep}"));
        assert_eq!(command.stdin(input).output().unwrap().status.code(), Some(2));
    }
    assert_eq!(saved(), before);
}

#[cfg(unix)]
#[test]
fn a_signal_keeps_all_that_a_slow_script_has_sent() {
    use std::io::Write;
    use std::process::Stdio;

    use rustix::process::{Pid, Signal, kill_process};

    let shell = Shell::new("life");
    for (last, count) in [("3o!\n", 3), ("x = 0, y = 0\n2o$2o$", 2)] {
        let mut command =
            shell.command("census --patterns - --keep blinker --keep-in k.rle --json");
        let mut census = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut script = census.stdin.take().unwrap();
        // More blank lines than any buffer holds show that the patterns before them have been read.
        let text = format!("3o!\n3o!\n{last}{}", "\n".repeat(1 << 19));
        script.write_all(text.as_bytes()).unwrap();
        kill_process(Pid::from_child(&census), Signal::INT).unwrap();
        let output = census.wait_with_output().unwrap();
        let report: Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!([&report["patterns"], &report["kept"], &report["faulty"]], [count, count, 0]);
    }
}

#[test]
fn a_census_of_patterns_is_saved_for_the_explorer_but_never_over_a_search() {
    let shell = Shell::new("life");
    shell.write("a.rle", "3o!\n2o$o!\n2o$2o!");
    shell.text("census --patterns a.rle -o own.json");
    assert_eq!(shell.read("own.json"), include_bytes!("../files/census-of-patterns-1.json"));
    shell.text("census --root a --soups 5 -o search.json");
    shell.assert_fails("census --soup 8x8 --soups 5 -o search.json", 1, "would be lost");
    shell.write("cut.json", &shell.read("search.json")[..99]);
    shell.assert_fails("census --patterns a.rle -o cut.json", 1, "will not replace");
    shell.text("census --soup 8x8 --soups 5 -o own.json");
    shell.assert_fails("census --root a --soups 5 -o own.json", 1, "will not replace it");
    shell.assert_fails("census --patterns a.rle -o a.rle", 2, "call it a.json");
    shell.assert_fails("census --patterns a.rle -o b --keep block --keep-in b", 2, "a file each");
}

#[test]
fn soups_of_any_size_count_as_they_do_one_by_one_on_any_threads() {
    let shell = Shell::new("life");
    let soup = "--soup 9x20 --density 0.4";
    let total = |report: serde_json::Value| -> u64 {
        report["objects"].as_array().unwrap().iter().map(|it| it["count"].as_u64().unwrap()).sum()
    };
    let singly: u64 =
        (5..9).map(|seed| total(shell.json(&format!("objects {soup} --seed {seed}")))).sum();
    assert_eq!(total(shell.json(&format!("census {soup} --first 5 --soups 4"))), singly);
    let [one, three] =
        [1, 3].map(|threads| shell.json(&format!("census {soup} --soups 900 --threads {threads}")));
    assert_eq!(one["objects"], three["objects"]);
}

#[test]
fn mirrored_soups_are_never_added_to_the_others() {
    let shell = Shell::new("life");
    let (old, new) =
        (include_str!("../files/census-hex-1.json"), include_str!("../files/census-hex-2.json"));
    shell.write("old.json", old);
    shell.text("census --root hex- --first 3 --soups 3 --rule B2/S34H -o new.json");
    assert_eq!(shell.read("new.json"), new.as_bytes());
    for arguments in [
        "--merge old.json new.json",
        "--merge new.json -o old.json",
        "--root hex- --soups 9 --rule B2/S34H -o old.json",
    ] {
        assert_eq!(shell.run(&format!("census {arguments}")).status.code(), Some(1), "{arguments}");
    }
    shell.text("census --merge old.json -o again.json");
    assert_eq!([shell.read("old.json"), shell.read("again.json")], [old.as_bytes(); 2]);
}

#[test]
fn an_apgcode_is_not_run_under_a_rule_that_nobody_named() {
    let shell = Shell::new("life");
    shell.assert_fails("info --pattern xq26_1rmc", 1, "--rule");
    assert!(shell.text("info --pattern xq26_1rmc/b34kz5e7cs23-a4ityz5k").contains("spaceship"));
    let asked_for = shell.run("run --pattern xq4_153 --rule B2/S -g 1");
    assert!(asked_for.status.success());
    assert!(String::from_utf8_lossy(&asked_for.stderr).contains("no object of B2/S"));
}
