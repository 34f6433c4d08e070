//! A census of Life against apgluxe on the same soups, and two threads against one.

use std::process::{Command, Stdio};

use automata_core::{Census, Conway, Pattern, Symmetry};

use crate::programs::output_of;
use crate::table::{Table, seconds};

const SOUPS: u64 = 100_000;
const ROOT: &str = "gridlab-a";

fn ours(threads: usize) -> f64 {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().expect("threads");
    let mut census = Census::new(Conway, Symmetry::C1, ROOT).expect("Life has a census");
    let seconds = seconds(|| pool.install(|| census.search(0..SOUPS)).expect("a search"));
    assert_eq!(census.soups(), SOUPS);
    seconds
}

pub(crate) fn contests(table: &mut Table) {
    // It is named on purpose, and never found on the `PATH`: as it comes, apgluxe uploads its results.
    match std::env::var_os("APGLUXE") {
        None => table.skip("apgluxe", "APGLUXE does not name a build without its HTTP client"),
        Some(program) => {
            let mut command = Command::new(program);
            // `-t 1` searches once and submits nothing, and `-v 0` fetches nothing to verify.
            command.args(["-n", &SOUPS.to_string(), "-t", "1", "-v", "0", "-s", ROOT]);
            command.stdin(Stdio::null());
            let finished = format!("{SOUPS} soups completed");
            let theirs = &mut || seconds(|| assert!(output_of(&mut command).contains(&finished)));
            table.contest("census, 100,000 soups", &mut || ours(1), &mut [("apgluxe", theirs)]);
        }
    }
    let one_by_one = &mut || {
        let soups = (0..SOUPS).map(|soup| Pattern::soup(&format!("{ROOT}{soup}"), Symmetry::C1));
        seconds(|| soups.for_each(|soup| drop(soup.objects().expect("a soup has objects"))))
    };
    table.contest("census by Pattern::objects", one_by_one, &mut [("Census", &mut || ours(1))]);
    table.contest("census, two threads", &mut || ours(2), &mut [("one thread", &mut || ours(1))]);
}
