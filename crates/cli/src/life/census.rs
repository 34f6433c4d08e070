//! `gridlab life census`.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result, bail};
use automata_core::{Census, Error, ObjectCount, RuleSpec, Symmetry};
use serde_json::{Value, json};

use super::checkpoint::Checkpoint;
use super::claim::Claim;
use super::objects::object_json;
use super::values;
use crate::progress::Progress;
use crate::report::{self, Report};
use crate::{files, options};

const EXAMPLES: &str = "\
Examples:
  gridlab life census --root my-search- --soups 100000
  gridlab life census --root my-search- --soups 10^9 --symmetry D8_1 -o d8.json
  gridlab life census --soup 32x32 --density 0.37 --soups 10000
  ./my-script | gridlab life census --patterns - --keep pulsar --keep-in pulsars.rle
  gridlab life census --merge shard-*.json -o all.json";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    /// What each soup's id begins with; its number follows
    #[arg(long, value_name = "TEXT", required_unless_present_any = ["merge", "patterns", "soup"])]
    root: Option<String>,
    /// How many soups to search, such as 100000 or 10^9
    #[arg(long, value_name = "N", required_unless_present_any = ["merge", "patterns"], value_parser = soups)]
    soups: Option<u64>,
    /// The number of the first soup, to make a shard of a search
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = soups)]
    first: u64,
    /// A two-state rule of range 1 without B0 [default: B3/S23, or the first pattern's]
    #[arg(long, value_name = "R")]
    rule: Option<String>,
    /// C1, C2_1, C2_2, C2_4, C4_1, C4_4, D2_+1, D2_+2, D2_x, D4_+1, D4_+2, D4_+4, D4_x1, D4_x4,
    /// D8_1 or D8_4
    #[arg(long, value_name = "S", default_value_t)]
    symmetry: Symmetry,
    /// The result is the same on any number [default: all cores]
    #[arg(long, value_name = "N", value_parser = options::at_least_one)]
    threads: Option<NonZeroUsize>,
    /// Add up these saved censuses, in place of searching
    #[arg(long, value_name = "FILE", num_args = 1.., conflicts_with_all = ["root", "soups", "first", "rule", "symmetry", "threads"])]
    merge: Vec<PathBuf>,
    /// Save the census as JSON, for the explorer to open. A search with --root is saved every
    /// minute, and goes on from the file if it exists
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    own: super::pattern_census::Arguments,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
}

fn soups(text: &str) -> Result<u64, String> {
    values::generations(text)
        .map_err(|_| "expected a number below 2^64, such as 1000 or 10^9".to_owned())
}

impl Arguments {
    pub(super) fn run(self) -> Result<()> {
        let output = self.output.as_deref();
        if output.is_some_and(|path| !files::is_regular(path) || path.is_dir()) {
            return Err(options::usage_error(
                "-o takes a regular file, which is replaced as the search goes on; --json prints the result",
            ));
        }
        if self.own.are_given() {
            options::use_threads(self.threads)?;
            return self.own.run(self.first..self.end()?, self.rule.as_deref(), output, self.json);
        }
        let _claim = output.map(|path| self.claim(path)).transpose()?;
        let started = Instant::now();
        let census = if self.merge.is_empty() { self.search()? } else { self.merged()? };
        let seconds = started.elapsed().as_secs_f64();
        if self.json {
            Report::Json.print(&census_json(&census, seconds))
        } else {
            print(&census, seconds)
        }
    }

    fn claim(&self, output: &Path) -> Result<Option<Claim>> {
        // An earlier release took any name, and a search that it saved can go on.
        if self.saved()?.is_none() {
            super::output::check_name(output, "a census", "json")?;
        }
        files::prepare(output)?;
        Claim::on(output)
    }

    /// What the output file holds already.
    fn saved(&self) -> Result<Option<(Census, &Path)>> {
        let Some(path) = self.output.as_deref().filter(|path| files::has_content(path)) else {
            return Ok(None);
        };
        let saved =
            read(path).context("cannot go on from the output file, and will not replace it")?;
        Ok(Some((saved, path)))
    }

    fn checkpoint(&self) -> Checkpoint<'_, Census> {
        Checkpoint::new(self.output.as_deref(), |census, file| Ok(census.write(file)?))
    }

    /// The number after the last soup's.
    fn end(&self) -> Result<u64> {
        let end = self.first.checked_add(self.soups.unwrap_or_default());
        end.ok_or_else(|| options::usage_error("--first plus --soups must be below 2^64"))
    }

    fn search(&self) -> Result<Census> {
        let end = self.end()?;
        let rule: RuleSpec = self.rule.as_deref().unwrap_or("B3/S23").parse()?;
        let mut census =
            Census::new(rule, self.symmetry, self.root.as_deref().unwrap_or_default())?;
        if let Some((saved, path)) = self.saved()? {
            let name = path.display();
            census.merge(&saved).with_context(|| format!("{name} holds another search"))?;
            report::tell(format_args!("going on from the {} soups in {name}", census.soups()));
        }
        options::use_threads(self.threads)?;
        let mut output = self.checkpoint();
        let (outcome, saved) =
            output.around(&mut census, |census, output| watch(census, self.first..end, output))?;
        saved?;
        match outcome {
            Err(Error::Cancelled) => {
                Err(output.stopped(&format!("{} soups", census.soups()), "-o"))
            }
            outcome => Ok(outcome.map(|()| census)?),
        }
    }

    fn merged(&self) -> Result<Census> {
        let mut census = read(&self.merge[0])?;
        for path in &self.merge[1..] {
            census
                .merge(&read(path)?)
                .with_context(|| format!("cannot merge {}", path.display()))?;
        }
        if let Some((saved, path)) = self.saved()? {
            let is_within = |old: &Range<u64>| {
                census.searched().iter().any(|new| new.start <= old.start && old.end <= new.end)
            };
            if census.check_same_search(&saved).is_err() || !saved.searched().iter().all(is_within)
            {
                bail!(
                    "{} holds soups that would be lost; merge it too, or remove it",
                    path.display()
                );
            }
        }
        self.checkpoint().save(&census)?;
        Ok(census)
    }
}

/// Searches with a progress bar, telling of rare finds and saving as it goes.
fn watch(
    census: &mut Census,
    soups: Range<u64>,
    output: &mut Checkpoint<'_, Census>,
) -> Result<(), Error> {
    let total = soups.end - soups.start;
    let done_in = |census: &Census| -> u64 {
        let shared = |range: &Range<u64>| {
            range.end.min(soups.end).saturating_sub(range.start.max(soups.start))
        };
        census.searched().iter().map(shared).sum()
    };
    let (mut bar, started, before) = (Progress::new(), Instant::now(), done_in(census));
    census.search_with(soups.clone(), |census, finds| {
        for find in finds {
            let name = find.name().map(|name| format!(" ({name})")).unwrap_or_default();
            let soup = find.samples().first().map_or("", String::as_str);
            bar.tell(format_args!("found {}{name} in {soup}", find.apgcode()));
        }
        let done = done_in(census);
        let rate = (done - before) as f64 / started.elapsed().as_secs_f64();
        bar.show(done as f64 / total as f64, || format!("{done} soups, {rate:.0} a second"));
        output.watch(census, &bar)
    })
}

fn read(path: &Path) -> Result<Census> {
    files::read(path, |file| Ok(Census::read(file)?))
}

fn census_json(census: &Census, seconds: f64) -> Value {
    let objects = census.objects().into_iter().map(|object| {
        let mut json = object_json(&object);
        json["samples"] = object.samples().into();
        json
    });
    let searched = census.searched().iter();
    let lives = census.longest_lived().into_iter();
    json!({
        "rule": census.rule().to_string(),
        "symmetry": census.symmetry().name(),
        "root": census.root(),
        "soups": census.soups(),
        "searched": searched.map(|it| json!({ "first": it.start, "soups": it.end - it.start })).collect::<Value>(),
        "seconds": seconds,
        "objects": objects.collect::<Value>(),
        "longest_lived": lives.map(|(id, lifespan)| json!({ "id": id, "lifespan": lifespan })).collect::<Value>(),
    })
}

/// A row for each object, with its first sample under `heading`.
pub(super) fn object_table(
    objects: &[ObjectCount],
    heading: &str,
    sample: &dyn Fn(&ObjectCount) -> String,
) -> String {
    let total: f64 = objects.iter().map(|object| object.count() as f64).sum();
    let row = |object: &ObjectCount| {
        [
            object.count().to_string(),
            format!("{:.4}%", 100.0 * object.count() as f64 / total),
            object.name().unwrap_or_default().to_owned(),
            sample(object),
            object.apgcode().to_owned(),
        ]
    };
    report::columns(["count", "share", "name", heading, "apgcode"], 2, objects.iter().map(row))
}

fn print(census: &Census, seconds: f64) -> Result<()> {
    let first_soup = |object: &ObjectCount| object.samples().first().cloned().unwrap_or_default();
    let objects = object_table(&census.objects(), "first soup", &first_soup);
    let lives = census.longest_lived().into_iter().map(|(id, lifespan)| [lifespan.to_string(), id]);
    let lives = report::columns(["lifespan", "longest-lived soups"], 1, lives);
    writeln!(io::stdout(), "{objects}\n\n{lives}\n")?;
    let searched = census.searched().iter().map(|it| format!("{} to {}", it.start, it.end - 1));
    Report::Text.print(&json!({
        "rule": census.rule().to_string(),
        "symmetry": census.symmetry().name(),
        "soups": census.soups(),
        "searched": searched.collect::<Value>(),
        "seconds": seconds,
    }))
}
