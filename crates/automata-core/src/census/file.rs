//! A census as JSON, to go on from or to merge.

use std::io::{self, BufWriter, Read, Write};

use gridlab_support::TextError;
use serde::{Deserialize, Serialize};

use super::tally::{SAMPLES, Tally};
use super::{Census, ObjectCount};
use crate::error::{Error, Limit, Result, excerpt};
use crate::life::RuleSpec;

const FORMAT: &str = "gridlab-census";
/// The two versions have the same keys. In version 2 the soups are mirrored; see `are_mirrored`.
const PLAIN: u64 = 1;
const MIRRORED: u64 = 2;
const MAX_BYTES: usize = 1 << 30;

/// What every version begins with.
#[derive(Deserialize)]
struct Header {
    format: Option<String>,
    version: Option<u64>,
}

#[derive(Serialize, Deserialize)]
struct File {
    format: String,
    version: u64,
    rule: String,
    symmetry: String,
    root: String,
    soups: u64,
    searched: Vec<Stretch>,
    objects: Vec<Object>,
    longest_lived: Vec<Life>,
}

#[derive(Serialize, Deserialize)]
struct Stretch {
    first: u64,
    soups: u64,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Object {
    pub(super) apgcode: String,
    pub(super) count: u64,
    name: Option<String>,
    pub(super) samples: Vec<String>,
}

impl Object {
    pub(super) fn of(object: &ObjectCount) -> Self {
        Self {
            apgcode: object.apgcode().to_owned(),
            count: object.count(),
            name: object.name().map(str::to_owned),
            samples: object.samples().to_vec(),
        }
    }
}

#[derive(Serialize, Deserialize)]
struct Life {
    id: String,
    lifespan: u64,
}

impl Census {
    /// Writes the census as JSON, through a buffer of its own. Equal censuses give equal files.
    /// This and [`read`](Self::read) need the feature `census-files`.
    ///
    /// # Errors
    ///
    /// [`Error::Io`].
    pub fn write(&self, writer: impl Write) -> Result<()> {
        let searched = self.searched.iter();
        let lives = self.longest_lived().into_iter();
        let file = File {
            format: FORMAT.to_owned(),
            version: if self.is_mirrored { MIRRORED } else { PLAIN },
            rule: self.rule.to_string(),
            symmetry: self.symmetry.to_string(),
            root: self.root.clone(),
            soups: self.soups(),
            searched: searched
                .map(|it| Stretch { first: it.start, soups: it.end - it.start })
                .collect(),
            objects: self.objects().iter().map(Object::of).collect(),
            longest_lived: lives.map(|(id, lifespan)| Life { id, lifespan }).collect(),
        };
        write(&file, writer)
    }

    /// Reads what [`write`](Self::write) wrote.
    ///
    /// # Errors
    ///
    /// [`Error::Syntax`] if it is not JSON of the right shape; [`Error::Unsupported`] if it is not a
    /// census, is of a later version, or contradicts itself; [`Error::TooLarge`] past 1 GiB;
    /// [`Error::Io`].
    pub fn read(mut reader: impl Read) -> Result<Self> {
        Self::from_text(&read_text(&mut reader)?)
    }

    pub(super) fn from_text(text: &str) -> Result<Self> {
        if !is_of_format(text, FORMAT, MIRRORED)? {
            return Err(Error::Unsupported(format!(
                "this is not a saved census of apgsearch's soups, which has \"format\": \"{FORMAT}\" and a version"
            )));
        }
        let file: File = parse(text)?;
        let rule: RuleSpec = file.rule.parse()?;
        let mut census = Self::of_any_symmetry(&rule, file.symmetry.parse()?, &file.root)?;
        census.is_mirrored = file.version == MIRRORED;
        census
            .fill(file)
            .map_err(|cause| Error::Unsupported(format!("this census is damaged: {cause}")))?;
        Ok(census)
    }

    fn fill(&mut self, file: File) -> Result<(), String> {
        for Stretch { first, soups } in file.searched {
            let follows = self.searched.last().is_none_or(|last| last.end < first);
            let end = first.checked_add(soups).filter(|_| follows && soups > 0);
            self.searched.push(first..end.ok_or("the searched soups are out of order")?);
        }
        if file.soups != self.soups() {
            return Err(format!("it claims {} soups, and lists {}", file.soups, self.soups()));
        }
        let soup_of = |id: &String| {
            let soup = id.strip_prefix(&self.root).and_then(|number| number.parse().ok());
            let was_searched = |soup: &u64| {
                let at = self.searched.partition_point(|range| range.end <= *soup);
                self.searched.get(at).is_some_and(|range| range.contains(soup))
            };
            soup.filter(was_searched).ok_or_else(|| format!("{:?} was not searched", excerpt(id)))
        };
        for Object { apgcode, count, samples, .. } in file.objects {
            let mut samples = samples.iter().map(soup_of).collect::<Result<Vec<_>, _>>()?;
            samples.sort_unstable();
            samples.truncate(SAMPLES);
            let is_code = apgcode.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
            if !is_code || self.tallies.contains_key(&apgcode) {
                return Err(format!("{:?} is listed twice, or is no apgcode", excerpt(&apgcode)));
            }
            self.tallies.insert(apgcode, Tally { count, samples });
        }
        for Life { id, lifespan } in file.longest_lived {
            self.longest.offer(lifespan, soup_of(&id)?);
        }
        Ok(())
    }
}

pub(super) fn write(file: &impl Serialize, writer: impl Write) -> Result<()> {
    let mut writer = BufWriter::new(writer);
    serde_json::to_writer_pretty(&mut writer, file).map_err(io::Error::from)?;
    writeln!(writer)?;
    Ok(writer.flush()?)
}

pub(super) fn read_text(reader: &mut dyn Read) -> Result<String> {
    gridlab_support::read_text(reader, MAX_BYTES).map_err(|error| match error {
        TextError::Io(cause) => Error::Io(cause),
        TextError::TooLong => {
            Error::TooLarge(Limit::File, "a census file has at most 1 GiB".to_owned())
        }
        TextError::OutOfMemory => Error::OutOfMemory,
    })
}

/// Whether the text is of this format. It is an error if its version is past the latest.
pub(super) fn is_of_format(text: &str, wanted: &str, latest: u64) -> Result<bool> {
    let Header { format, version } = parse(text)?;
    match version.filter(|_| format.as_deref() == Some(wanted)) {
        Some(version) if !(1..=latest).contains(&version) => Err(Error::Unsupported(format!(
            "this census is of version {version}, and this gridlab reads up to version {latest}"
        ))),
        version => Ok(version.is_some()),
    }
}

pub(super) fn parse<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T> {
    serde_json::from_str(text.trim_start_matches('\u{FEFF}')).map_err(|error| {
        let message = error.to_string();
        let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
        let cause = format!("this is not a whole census in JSON: {}", excerpt(cause));
        Error::Syntax {
            line: error.line().max(1),
            column: error.column().max(1),
            cause,
            choices: &[],
        }
    })
}
