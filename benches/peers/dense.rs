//! `BitGrid` against the `avx23` kernel of lifealg, and two threads against one.

use std::env;
use std::hint::black_box;
use std::path::Path;
use std::process::Command;

use automata_core::{BitGrid, Conway};
use serde_json::Value;

use crate::programs::{backends, find_program, gridlab, output_of};
use crate::table::{Table, seconds};

/// The back end and the threads are fixed for a process, so each of our runs is one of its own.
pub(crate) const CHILD_FLAG: &str = "--dense";
/// That of lifealg's soup.
const DENSITY: f64 = 0.37;

/// Prints the seconds that the generations take, without the set-up, as lifealg does.
pub(crate) fn child(side: &str, generations: &str) {
    let side = side.parse().expect("a side");
    let mut grid = BitGrid::random(side, side, DENSITY, 1);
    grid.step(&Conway);
    let generations = generations.parse().expect("a number of generations");
    println!("{}", seconds(|| black_box(&mut grid).advance(&Conway, generations)));
}

fn generations_for(side: usize) -> String {
    ((1_u64 << 36) / (side * side) as u64).to_string()
}

fn ours(side: usize, backend: &str, threads: usize) -> f64 {
    let mut command = Command::new(env::current_exe().expect("this program's path"));
    command.args([CHILD_FLAG, &side.to_string(), &generations_for(side)]);
    command.env("GRIDLAB_BACKEND", backend).env("RAYON_NUM_THREADS", threads.to_string());
    output_of(&mut command).trim().parse().expect("seconds")
}

/// First the time that each reports: ours is for building the engine and running it, and lifealg's
/// for the generations alone. Then the whole processes, which also make the soup.
fn life_run(program: &Path, table: &mut Table) {
    let mut ours = || {
        let mut command = gridlab();
        command.args(["life", "run", "--soup", "16384x16384", "--rule", "B3/S23:P16384,16384"]);
        command.args(["--density", &DENSITY.to_string(), "-g", "128", "--threads", "1", "--json"]);
        let report: Value = serde_json::from_str(&output_of(&mut command)).expect("JSON");
        report["seconds"].as_f64().expect("seconds")
    };
    let mut theirs = || avx23(program, 16384, "128");
    table.contest("life run, engine and run", &mut ours, &mut [("lifealg avx23", &mut theirs)]);
    table.contest(
        "life run, whole process",
        &mut || seconds(|| _ = ours()),
        &mut [("lifealg avx23", &mut || seconds(|| _ = theirs()))],
    );
}

fn avx23(program: &Path, side: usize, generations: &str) -> f64 {
    let side = side.to_string();
    let arguments = ["-w", &side, "-h", &side, "-m", generations, "-i", "64", "-r", "avx23"];
    let output = output_of(Command::new(program).args(arguments));
    let time = output.split_whitespace().skip_while(|word| *word != "time").nth(1);
    time.and_then(|time| time.parse().ok()).expect("lifealg's time")
}

pub(crate) fn contests(table: &mut Table) {
    let widest = automata_core::backend();
    match find_program("lifealgo", "LIFEALGO") {
        None => table.skip("lifealg", "no `lifealgo` on PATH, and LIFEALGO is not set"),
        Some(program) => {
            life_run(&program, table);
            for backend in backends() {
                for side in [1024, 2048, 16384] {
                    let work = format!("dense, {backend}, {side}²");
                    table.contest(
                        &work,
                        &mut || ours(side, backend, 1),
                        &mut [("lifealg avx23", &mut || {
                            avx23(&program, side, &generations_for(side))
                        })],
                    );
                }
            }
        }
    }
    for side in [4096, 8192, 16384] {
        let work = format!("dense, two threads, {side}²");
        table.contest(
            &work,
            &mut || ours(side, widest, 2),
            &mut [("one thread", &mut || ours(side, widest, 1))],
        );
    }
}
