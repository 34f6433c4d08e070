//! Whole commands that are easily slow: against a plainer command, against one thread, and against
//! an earlier release.

use std::path::PathBuf;
use std::process::Command;

use crate::golly;
use crate::programs::{gridlab, output_of};
use crate::table::{Table, seconds};

const GUN_SERIES: &str =
    "life run --pattern gosper-glider-gun -g 300000 --every 1000 --series x.csv";
const ANT_SERIES: &str = "life run Langtons-Ant.rle -g 300000 --every 1000 --series x.csv";
const SOUP: &str = "life run --soup 4096x4096 --seed 1 -g 4096";
const STILL_SOUP: &str = "life run --soup 3162x3162 --seed 1 -g 0";

/// A command, what it is given, what its rival is given, and the threads of both.
const RIVALS: [(&str, &str, &str, usize); 4] = [
    (GUN_SERIES, "", "--engine hashlife", 1),
    (ANT_SERIES, "", "--engine hashlife", 1),
    (SOUP, "", "--engine tiled", 2),
    (STILL_SOUP, "-o x.png", "-o x.rle", 1),
];

const ON_THREADS: [&str; 12] = [
    "life run --soup 4096x4096 --seed 1 -g 128 --rule R5,C0,S33-57,B34-45",
    "life run --soup 2048x2048 --seed 1 -g 256 --rule R10,C0,S122-211,B123-170:T2048,2048",
    "life run --soup 2048x2048 --seed 1 -g 512 --rule LifeHistory --engine tiled",
    "life run Evoloop-finite.rle -g 2^13 --engine tiled",
    "life run --soup 4096x4096 --seed 1 -g 2^14 --engine hashlife",
    "life run --soup 2048x2048 --seed 1 -g 2^11 --rule B3678/S34678 --engine hashlife",
    "life run Evoloop-finite.rle -g 2^14 --engine hashlife",
    "life run metapixel-p216-gun.mc.gz -g 2^22 --engine hashlife",
    "life run linear-propagator-p237228340.mc.gz -g 2^24 --engine hashlife",
    "life run fermat-primes.rle -g 2^20 --engine hashlife",
    "life run Devore-rep.rle -g 2^24 --engine hashlife",
    SOUP,
];

const SINCE_BEFORE: [&str; 6] = [
    "maze new --size 25x25 --seed 1 --solution -o x.gif",
    "maze new --size 250x250 --seed 1 --solution -o x.gif",
    "maze new --tiling hex --size 40x40 --seed 1 --solution -o x.gif",
    "life run --pattern gosper-glider-gun -g 2^60 -o x.gif",
    "life objects Unit-Life-Cell-512x512.rle",
    "life objects c2-orthogonal.rle",
];

pub(crate) fn contests(table: &mut Table) {
    let Some(patterns) = golly::patterns() else {
        return table.skip("the corners", "they need Golly's patterns (GOLLY_PATTERNS)");
    };
    let scratch = tempfile::tempdir().expect("a temporary folder");
    let time = |mut command: Command, line: &str, threads: usize| {
        let is_pattern =
            |word: &str| !word.starts_with("x.") && word.contains(".rle") | word.contains(".mc");
        let path_of =
            |word| if is_pattern(word) { golly::find(word, &patterns) } else { word.into() };
        command.args(line.split_whitespace().map(path_of).collect::<Vec<PathBuf>>());
        if line.starts_with("life") {
            command.arg("--rules").arg(patterns.with_file_name("Rules"));
        }
        command.current_dir(&scratch).env("RAYON_NUM_THREADS", threads.to_string());
        seconds(|| _ = output_of(&mut command))
    };
    for (line, ours, theirs, threads) in RIVALS {
        let side = |more: &str| time(gridlab(), &format!("{line} {more}"), threads);
        let name = format!("corners, {line} {ours}");
        table.contest(&name, &mut || side(ours), &mut [(theirs, &mut || side(theirs))]);
    }
    let cores = std::thread::available_parallelism().map_or(2, usize::from);
    for (line, threads) in [2]
        .into_iter()
        .chain((cores > 2).then_some(cores))
        .flat_map(|it| ON_THREADS.map(|line| (line, it)))
    {
        let side = |threads| time(gridlab(), line, threads);
        let name = format!("{threads} threads, {line}");
        table.contest(&name, &mut || side(threads), &mut [("one thread", &mut || side(1))]);
    }
    let Some(before) = std::env::var_os("GRIDLAB_BEFORE") else {
        return table.skip("an earlier gridlab", "GRIDLAB_BEFORE does not name one");
    };
    for line in SINCE_BEFORE {
        let theirs = &mut || time(Command::new(&before), line, 1);
        let name = format!("corners, {line}");
        table.contest(&name, &mut || time(gridlab(), line, 1), &mut [("before", theirs)]);
    }
}
