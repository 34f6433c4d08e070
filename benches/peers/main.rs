//! gridlab against the fastest programs of the field, on the same work in the same run.
//!
//! `cargo bench --features peers --bench peers [-- FILTER]` prints a Markdown table.
//! `docs/performance.md` says how the peers are found.

mod census;
mod corners;
mod dense;
mod golly;
mod mazes;
mod programs;
mod search;
mod table;

use std::env;

use table::Table;

fn main() {
    let arguments: Vec<String> = env::args().skip(1).collect();
    if let [flag, side, generations] = &arguments[..]
        && flag == dense::CHILD_FLAG
    {
        return dense::child(side, generations);
    }
    // `cargo test` runs a benchmark without `--bench`; there is no point in a table then.
    if !arguments.iter().any(|flag| flag == "--bench")
        || arguments.iter().any(|flag| flag == "--test")
    {
        return;
    }
    let filter = arguments.into_iter().find(|argument| !argument.starts_with('-'));
    println!("Back end: {}\n", automata_core::backend());
    let mut table = Table::begin(filter.unwrap_or_default());
    dense::contests(&mut table);
    golly::contests(&mut table);
    corners::contests(&mut table);
    census::contests(&mut table);
    search::contests(&mut table);
    mazes::contests(&mut table);
    table.end();
}
