//! `gridlab life census --patterns` and `--soup`: a census of other things than apgsearch's soups.

use std::cell::RefCell;
use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::ops::{ControlFlow, Range};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use automata_core::{
    CensusStep, Error, Finds, Format, ObjectCount, Objects, Pattern, PatternCensus, PatternReader,
    RuleBook, RuleSpec,
};
use serde_json::{Value, json};

use super::census::object_table;
use super::info::pattern_files;
use super::objects::object_json;
use super::output::check_name;
use crate::progress::Progress;
use crate::report::Report;
use crate::{files, interrupt, options, pipe};

/// How long the patterns that have been read may still take after a signal.
const LAST_CALL: Duration = Duration::from_millis(300);

#[derive(clap::Args)]
#[group(id = "own")]
pub(super) struct Arguments {
    /// Count what these leave, in place of soups: files of many patterns, folders, or - for stdin
    #[arg(long, value_name = "FILE", num_args = 1.., conflicts_with_all = ["root", "soups", "first", "symmetry", "merge", "soup"])]
    patterns: Vec<PathBuf>,
    /// Count random soups of this size, whose numbers are their seeds
    #[arg(long, value_name = "WxH", value_parser = options::size, conflicts_with_all = ["root", "symmetry", "merge"])]
    soup: Option<(usize, usize)>,
    /// The share of each of those soups that is live
    #[arg(long, value_name = "P", default_value_t = 0.5, value_parser = options::share, requires = "soup", conflicts_with_all = ["root", "merge", "patterns"])]
    density: f64,
    /// Write out each of those patterns or soups that leaves this apgcode or name; repeatable
    #[arg(long, value_name = "OBJECT", requires = "keep_in", conflicts_with_all = ["root", "merge"])]
    keep: Vec<String>,
    /// The file for them, as RLE, one after another
    #[arg(long, value_name = "FILE", requires = "keep")]
    keep_in: Option<PathBuf>,
}

/// Where the patterns come from, and what to call each.
enum Source {
    /// The files, and the number of the first pattern of each that has been opened.
    Files(Vec<PathBuf>, RefCell<Vec<u64>>),
    Soups(Range<u64>),
}

impl Source {
    fn name(&self, number: u64) -> String {
        match self {
            Self::Soups(seeds) => format!("seed {}", seeds.start + number),
            Self::Files(paths, firsts) => {
                let file = firsts.borrow().partition_point(|&first| first <= number) - 1;
                format!("{}:{}", files::name(&paths[file]), number - firsts.borrow()[file] + 1)
            }
        }
    }

    fn share_done(&self, number: u64) -> f64 {
        match self {
            Self::Soups(seeds) => number as f64 / (seeds.end - seeds.start) as f64,
            Self::Files(paths, firsts) => (firsts.borrow().len() - 1) as f64 / paths.len() as f64,
        }
    }
}

type Patterns<'a> = Box<dyn Iterator<Item = Result<Pattern, Error>> + 'a>;

impl Arguments {
    pub(super) fn are_given(&self) -> bool {
        !self.patterns.is_empty() || self.soup.is_some()
    }

    pub(super) fn run(
        &self,
        seeds: Range<u64>,
        rule: Option<&str>,
        output: Option<&Path>,
        is_json: bool,
    ) -> Result<()> {
        let source = if self.soup.is_some() {
            Source::Soups(seeds)
        } else {
            for path in self.patterns.iter().filter(|&path| path != Path::new("-")) {
                path.metadata().with_context(|| format!("cannot open {}", path.display()))?;
            }
            let paths: Result<Vec<_>> =
                self.patterns.iter().map(|path| pattern_files(path)).collect();
            Source::Files(paths?.concat(), RefCell::default())
        };
        let spec: RuleSpec = rule.map(str::parse).transpose()?.unwrap_or_default();
        let wanted: Result<Vec<_>> = self.keep.iter().map(|it| apgcode_of(it, &spec)).collect();
        let mut keeper = Keeper { wanted: wanted?, count: 0 };
        let (mut census, started) = (PatternCensus::new(), Instant::now());
        output.map(|path| self.check_output(path, &source)).transpose()?;
        if let Some(path) = &self.keep_in {
            check_name(path, "a list of patterns", "rle")?;
            check_target("--keep-in", path, &source)?;
        }
        let mut finds = output.map(|_| Finds::new());
        let does_save = output.is_some() || self.keep_in.is_some();
        interrupt::deferred_to_save(does_save, || {
            let mut count = |out: &mut dyn Write| -> Result<()> {
                let patterns = self.patterns(&source, &spec, rule)?;
                count(&mut census, finds.as_mut(), patterns, &source, &mut keeper, out)?;
                // What an earlier run saved is worth more than an empty file.
                ensure!(!does_save || census.patterns() > 0, "no pattern was counted");
                Ok(())
            };
            match &self.keep_in {
                None => count(&mut io::sink())?,
                Some(path) => files::save(path, |file| count(file))?,
            }
            let Some((path, finds)) = output.zip(finds) else { return Ok(()) };
            files::save(path, |file| Ok(finds.write(file)?))
        })?;
        let kept = self.keep_in.as_ref().map(|_| keeper.count);
        print(&census, &source, kept, started.elapsed().as_secs_f64(), is_json)?;
        if interrupt::pressed() {
            bail!("stopped after {} patterns", census.patterns());
        } else if census.faulty() > 0 {
            bail!(
                "{} of {} patterns could not be counted",
                census.faulty(),
                census.faulty() + census.patterns()
            );
        }
        Ok(())
    }

    /// Only an earlier census of this kind is replaced. One of soups may hold days of work.
    fn check_output(&self, path: &Path, source: &Source) -> Result<()> {
        if self.keep_in.as_ref().is_some_and(|kept| files::collide(kept, path)) {
            return Err(options::usage_error("-o and --keep-in need a file each"));
        }
        check_name(path, "a census", "json")?;
        check_target("-o", path, source)?;
        let old =
            files::has_content(path).then(|| files::read(path, |file| Ok(Finds::read(file)?)));
        match old.transpose().context("will not replace the output file")? {
            Some(old) if old.census().is_some() => {
                bail!("{} holds a search of soups, which would be lost", path.display())
            }
            _ => Ok(()),
        }
    }

    fn patterns<'a>(
        &self,
        source: &'a Source,
        spec: &'a RuleSpec,
        rule: Option<&'a str>,
    ) -> Result<Patterns<'a>> {
        // A rule that no census can have is one error, and not one for each pattern.
        Pattern::default().with_rule(spec.clone())?.objects()?;
        Ok(match source {
            Source::Soups(seeds) => {
                let ((width, height), density) = (self.soup.unwrap_or_default(), self.density);
                let soup = move |seed| {
                    Pattern::random(width, height, density, seed)?.with_rule(spec.clone())
                };
                soup(seeds.start)?;
                Box::new(seeds.clone().map(soup))
            }
            Source::Files(paths, firsts) => {
                let all = paths.iter().flat_map(move |path| (0..).zip(read(path, rule)));
                Box::new((0..).zip(all).map(|(number, (nth, pattern))| {
                    firsts.borrow_mut().extend((nth == 0_u64).then_some(number));
                    pattern
                }))
            }
        })
    }
}

/// There is always at least one item, if only an error.
fn read(path: &Path, rule: Option<&str>) -> Patterns<'static> {
    let reader = PatternReader::new().with_rules(RuleBook::new().beside(path));
    let reader = rule.into_iter().fold(reader, PatternReader::with_replacement_rule);
    let file: io::Result<Box<dyn Read>> = match path == Path::new("-") {
        true => Ok(pipe::patterns_until_signal()),
        false => File::open(path).map(|file| Box::new(file) as _),
    };
    match file {
        Ok(file) => Box::new(reader.read_all(file)),
        Err(error) => Box::new(std::iter::once(Err(error.into()))),
    }
}

/// Which patterns are written out, and how many have been.
struct Keeper {
    wanted: Vec<String>,
    count: u64,
}

impl Keeper {
    fn wants(&self, objects: &Objects) -> bool {
        objects.counts().iter().any(|it| self.wanted.iter().any(|code| code == it.apgcode()))
    }
}

/// The code under which a census lists an object, which may be given in any phase or orientation.
fn apgcode_of(object: &str, rule: &RuleSpec) -> Result<String> {
    if object.contains('_') || object == "PATHOLOGICAL" {
        let usual = || -> Result<_, Error> {
            let pattern = Pattern::from_apgcode(object)?.with_rule(rule.clone())?;
            pattern.check_apgcode().and_then(|()| pattern.apgcode())
        };
        // The code may be of a class of objects, or belong to a rule that the patterns name.
        return Ok(usual().ok().flatten().unwrap_or_else(|| object.to_owned()));
    }
    let objects = Pattern::named(object)?.objects()?;
    match objects.counts() {
        [only] if only.count() == 1 => Ok(only.apgcode().to_owned()),
        _ => Err(options::usage_error("--keep takes an apgcode, or the name of a single object")),
    }
}

fn check_target(flag: &str, path: &Path, source: &Source) -> Result<()> {
    if files::is_stdout(path) {
        return Err(options::usage_error(&format!(
            "{flag} takes a file, since the counts go to stdout"
        )));
    } else if matches!(source, Source::Files(paths, _) if paths.iter().any(|it| files::is_over_input(path, it)))
    {
        return Err(options::usage_error(&format!(
            "{flag} would replace one of the files that are counted"
        )));
    }
    files::prepare(path)
}

/// Counts, with a progress bar. A signal ends the patterns, and those that are in hand still count.
fn count(
    census: &mut PatternCensus,
    mut finds: Option<&mut Finds>,
    mut patterns: Patterns<'_>,
    source: &Source,
    keeper: &mut Keeper,
    out: &mut dyn Write,
) -> Result<()> {
    let (mut bar, mut out, mut written) = (Progress::new(), BufWriter::new(out), Ok(()));
    let mut signalled = None;
    let patterns = std::iter::from_fn(|| match interrupt::pressed() {
        true => None,
        false => patterns.next().filter(|pattern| pattern.is_ok() || !interrupt::pressed()),
    });
    // It fails only when it is stopped below.
    _ = census.count_with(patterns, |step| {
        match step {
            CensusStep::Counted(number, pattern, objects) => {
                bar.show(source.share_done(number), || format!("{number} patterns"));
                if let Some(finds) = &mut finds {
                    written = finds.add(&source.name(number), pattern, objects);
                }
                if keeper.wants(objects) && written.is_ok() {
                    keeper.count += 1;
                    written = pattern
                        .clone()
                        .with_comment(&source.name(number))
                        .write(Format::Rle, &mut out);
                }
            }
            CensusStep::Faulty(number, error) => {
                bar.tell(format_args!("gridlab: {}: {error}", source.name(number)))
            }
            _ => {}
        }
        let is_late = interrupt::pressed()
            && signalled.get_or_insert_with(Instant::now).elapsed() > LAST_CALL;
        if written.is_err() || is_late { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    written?;
    Ok(out.flush()?)
}

fn print(
    census: &PatternCensus,
    source: &Source,
    kept: Option<u64>,
    seconds: f64,
    is_json: bool,
) -> Result<()> {
    let samples = |object: &ObjectCount| -> Vec<String> {
        object
            .samples()
            .iter()
            .flat_map(|number| number.parse())
            .map(|it| source.name(it))
            .collect()
    };
    let objects = census.objects();
    let mut facts = json!({
        "rule": census.rule().map(ToString::to_string),
        "patterns": census.patterns(),
        "faulty": census.faulty(),
        "kept": kept,
        "seconds": seconds,
    });
    if is_json {
        let with_samples = |object| {
            let mut json = object_json(object);
            json["samples"] = samples(object).into();
            json
        };
        facts["objects"] = objects.iter().map(with_samples).collect::<Value>();
        return Report::Json.print(&facts);
    }
    writeln!(
        io::stdout(),
        "{}\n",
        object_table(&objects, "first in", &|it| samples(it).remove(0))
    )?;
    Report::Text.print(&facts)
}
