//! `gridlab life info`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use automata_core::{Analysis, PatternReader};
use serde_json::{Value, json};
use walkdir::WalkDir;

use super::source::Source;
use super::watch::{stopped_at, watch};
use super::{bounds_json, values};
use crate::interrupt::{self, Interrupted};
use crate::progress::Progress;
use crate::report::{self, Report, number};

const EXAMPLES: &str = "\
Examples:
  gridlab life info --pattern loafer
  gridlab life info oscillator.rle --max-generations 100000 --json
  gridlab life info guns/ puffer.rle";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    #[command(flatten)]
    source: Source,
    /// More files. A folder stands for all the pattern files below it
    more: Vec<PathBuf>,
    /// How many generations to look ahead
    #[arg(long, value_name = "N", default_value_t = Analysis::DEFAULT_GENERATIONS, value_parser = values::generations::<u64>)]
    max_generations: u64,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
}

impl Arguments {
    pub(super) fn run(self) -> Result<()> {
        let report = Report::choose(self.json, false)?;
        match self.source.file() {
            Some(first) if first.is_dir() || !self.more.is_empty() => {
                self.describe_all(first, report)
            }
            file => report.print(&self.describe(file)?),
        }
    }

    /// A file that fails does not stop the rest.
    fn describe_all(&self, first: &Path, report: Report) -> Result<()> {
        let mut files = pattern_files(first)?;
        for path in &self.more {
            files.extend(pattern_files(path)?);
        }
        let (mut results, mut failures) = (Vec::new(), 0);
        for file in &files {
            let mut result =
                serde_json::Map::from_iter([("file".into(), file.to_string_lossy().into())]);
            match self.describe(Some(file)) {
                Ok(facts) => result.extend(facts.as_object().cloned().into_iter().flatten()),
                Err(error) if error.is::<Interrupted>() => {
                    return Err(error.context(file.display().to_string()));
                }
                Err(error) => {
                    let (name, message) = (file.display().to_string(), format!("{error:#}"));
                    let prefix = if message.contains(&name) { String::new() } else { name + ": " };
                    report::tell(format_args!("gridlab: {prefix}{message}"));
                    result.insert("error".into(), message.into());
                    failures += 1;
                }
            }
            results.push(Value::Object(result));
        }
        if report == Report::Json {
            report.print(&json!({ "files": results }))?;
        } else {
            let headings = ["cells", "period", "file", "kind", "name", "apgcode"];
            let rows = results.iter().filter(|result| result["error"].is_null()).map(summary);
            writeln!(io::stdout(), "{}", report::columns(headings, 2, rows))?;
        }
        if failures > 0 {
            bail!("{failures} of {} files could not be analysed", files.len());
        }
        Ok(())
    }

    fn describe(&self, file: Option<&Path>) -> Result<Value> {
        let (pattern, seed) = self.source.pattern_in(file)?;
        let universe = self.source.universe(&pattern)?;
        let mut reached = universe.generation();
        let identity = interrupt::deferred(|| {
            let mut bar = Progress::new();
            universe.identify_with(self.max_generations, |progress| {
                reached = progress.generation();
                watch(&mut bar, progress.share(), reached)
            })
        });
        let identity = identity.map_err(|error| self.source.explain(stopped_at(reached, error)))?;
        let analysis = identity.analysis();
        let growth = analysis.growth().map(|growth| {
            json!({ "period": growth.period(), "cells": number(growth.cells()), "starts_at": growth.starts_at() })
        });
        let mut result = json!({
            "name": pattern.name(),
            "author": pattern.author(),
            "population": universe.population(),
            "bounds": bounds_json(universe.bounds()),
            "rule": universe.rule().to_string(),
            "kind": analysis.kind().to_string(),
            "period": analysis.period(),
            "displacement": analysis.displacement(),
            "settles_at": analysis.settles_at(),
            "population_settles_at": analysis.population_settles_at(),
            "speed": analysis.speed(),
            "heat": analysis.heat().map(number),
            "min_population": analysis.population_range().map(|range| *range.start()),
            "max_population": analysis.population_range().map(|range| *range.end()),
            "mod": identity.modulus(),
            "volatility": identity.volatility().map(number),
            "strict_volatility": identity.strict_volatility().map(number),
            "min_rule": identity.rule_range().map(|(least, _)| least.to_string()),
            "max_rule": identity.rule_range().map(|(_, greatest)| greatest.to_string()),
            "growth": growth,
            "apgcode": identity.apgcode(),
            "common_name": identity.name(),
        });
        if let Some(seed) = seed {
            result["seed"] = seed.into();
        }
        Ok(result)
    }
}

/// The file itself, or those below a folder that have a pattern's extension, in order of name.
pub(super) fn pattern_files(path: &Path) -> Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let is_shown = |entry: &walkdir::DirEntry| {
        entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    let mut files = Vec::new();
    for entry in WalkDir::new(path).sort_by_file_name().into_iter().filter_entry(is_shown) {
        let file = entry.with_context(|| format!("cannot list {}", path.display()))?.into_path();
        files.extend(
            Some(file).filter(|file| PatternReader::is_pattern_name(file) && file.is_file()),
        );
    }
    if files.is_empty() {
        bail!("{} has no file with a pattern's extension, such as .rle or .mc", path.display());
    }
    Ok(files)
}

fn summary(result: &Value) -> [String; 6] {
    let text = |value: &Value| match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    };
    let (period, kind) = match &result["growth"] {
        Value::Null => {
            (&result["period"], format!("{} {}", text(&result["kind"]), text(&result["speed"])))
        }
        growth => (&growth["period"], format!("grows by {}", growth["cells"])),
    };
    let [cells, file, name, apgcode] =
        ["population", "file", "common_name", "apgcode"].map(|key| text(&result[key]));
    [cells, text(period), file, kind, name, apgcode]
}
