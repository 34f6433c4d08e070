//! The terminal explorer: Life and a maze, side by side. `?` lists the keys.
//!
//! `cargo run --release --example tui -- [FILE | FOLDER] [--classic] [--seed N] [--rules DIR]`

use std::error::Error;
use std::process::ExitCode;

use tui::Explorer;

const USAGE: &str = "usage: tui [FILE | FOLDER] [--classic] [--seed N] [--rules DIR]";

fn run() -> Result<(), Box<dyn Error>> {
    let mut explorer = Explorer::new();
    let mut arguments = std::env::args_os().skip(1);
    while let Some(argument) = arguments.next() {
        explorer = match argument.to_str() {
            Some("--classic") => explorer.with_classic(true),
            Some("--seed") => {
                let seed = arguments.next().and_then(|seed| seed.to_str()?.parse().ok());
                explorer.with_seed(seed.ok_or("--seed takes a whole number")?)
            }
            Some("--rules") => {
                explorer.with_rule_folder(arguments.next().ok_or("--rules takes a folder")?)
            }
            Some(flag) if flag.starts_with('-') && flag != "-" => return Err(USAGE.into()),
            _ => explorer.with_file(argument),
        };
    }
    Ok(explorer.run()?)
}

fn main() -> ExitCode {
    run()
        .inspect_err(|error| eprintln!("{error}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
