//! `BitGrid` against the `avx23` kernel of lifealg, and two threads against one.

use std::env;
use std::hint::black_box;
use std::path::Path;
use std::process::Command;

use automata_core::{BitGrid, Conway};

use crate::table::{Table, find_program, output_of, seconds};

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

fn avx23(program: &Path, side: usize) -> f64 {
    let (generations, side) = (generations_for(side), side.to_string());
    let arguments = ["-w", &side, "-h", &side, "-m", &generations, "-i", "64", "-r", "avx23"];
    let output = output_of(Command::new(program).args(arguments));
    let time = output.split_whitespace().skip_while(|word| *word != "time").nth(1);
    time.and_then(|time| time.parse().ok()).expect("lifealg's time")
}

pub(crate) fn contests(table: &mut Table) {
    let widest = automata_core::backend();
    match find_program("lifealgo", "LIFEALGO") {
        None => table.skip("lifealg", "no `lifealgo` on PATH, and LIFEALGO is not set"),
        Some(program) => {
            for backend in [widest].into_iter().chain((widest == "avx512").then_some("avx2")) {
                for side in [1024, 2048, 16384] {
                    let work = format!("dense, {backend}, {side}²");
                    table.contest(
                        &work,
                        &mut || ours(side, backend, 1),
                        &mut [("lifealg avx23", &mut || avx23(&program, side))],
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
