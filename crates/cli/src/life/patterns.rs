//! `gridlab life patterns`.

use std::io::{self, Write};

use anyhow::Result;
use automata_core::{KnownPattern, Pattern};
use serde_json::{Value, json};

use crate::report::Report;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// Print the list as one JSON object
    #[arg(long)]
    json: bool,
}

impl Arguments {
    pub(super) fn run(self) -> Result<()> {
        let library = Pattern::library();
        if self.json {
            return Report::Json
                .print(&json!({ "patterns": library.iter().map(entry).collect::<Value>() }));
        }
        let width = library.iter().map(|known| known.name().len()).max().unwrap_or(0);
        let mut out = io::stdout().lock();
        for known in library {
            let credit = known.discoverer().zip(known.year());
            let credit = credit
                .map_or(String::new(), |(discoverer, year)| format!(" ({discoverer}, {year})"));
            writeln!(out, "{:width$}  {}{credit}", known.name(), known.description())?;
        }
        Ok(())
    }
}

fn entry(known: &KnownPattern) -> Value {
    json!({ "name": known.name(), "description": known.description(), "discoverer": known.discoverer(), "year": known.year() })
}
