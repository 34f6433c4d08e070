//! What any census found, with a way back to the soup or the pattern that made each find.

use std::collections::BTreeMap;
use std::io::{Read, Write};

use serde::{Deserialize, Serialize};

use super::file::{self, Object};
use super::{Census, ObjectCount, Objects, covered};
use crate::error::{Error, Result, excerpt};
use crate::life::RuleSpec;
use crate::pattern::Pattern;

const FORMAT: &str = "gridlab-census-of-patterns";
const VERSION: u64 = 1;

/// A census's objects, each with a soup or a pattern that leaves it. This needs the feature
/// `census-files`.
///
/// It is read from a saved [`Census`], or gathered beside a [`PatternCensus`](crate::PatternCensus).
/// No id could bring back a pattern that came from a pipe, so the first to leave each object is kept.
///
/// ```
/// use automata_core::{Finds, Pattern};
///
/// let (mut finds, acorn, mut file) = (Finds::new(), Pattern::named("acorn")?, Vec::new());
/// finds.add("mine", &acorn, &acorn.objects()?)?;
/// finds.write(&mut file)?;
///
/// let finds = Finds::read(&file[..])?;
/// let rarest = finds.objects().pop().expect("an acorn leaves something");
/// assert_eq!(finds.soup(&rarest.samples()[0])?.population(), 7);
/// # Ok::<(), automata_core::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Finds {
    rule: RuleSpec,
    objects: BTreeMap<String, ObjectCount>,
    /// The text of each sample, by its name.
    patterns: BTreeMap<String, String>,
    /// A census of soups, whose ids say what their cells are.
    census: Option<Census>,
}

#[derive(Serialize, Deserialize)]
struct File {
    format: String,
    version: u64,
    rule: String,
    objects: Vec<Object>,
    patterns: BTreeMap<String, String>,
}

impl Finds {
    /// No finds yet. Their rule will be that of the first pattern.
    pub fn new() -> Self {
        Self::default()
    }

    /// The rule that the objects live under.
    pub fn rule(&self) -> &RuleSpec {
        &self.rule
    }

    /// Each kind of object, the commonest first.
    pub fn objects(&self) -> Vec<ObjectCount> {
        ObjectCount::ranked(self.objects.values().cloned())
    }

    /// The census of soups that this was read from, if it was.
    pub fn census(&self) -> Option<&Census> {
        self.census.as_ref()
    }

    /// The soup or the pattern that one of an object's [`samples`](ObjectCount::samples) names.
    ///
    /// # Errors
    ///
    /// [`Error::Unsupported`] if there is none of that name; those of [`Pattern::read`] if its text
    /// is damaged.
    pub fn soup(&self, sample: &str) -> Result<Pattern> {
        match (self.patterns.get(sample), &self.census) {
            (Some(text), _) => text.parse(),
            (None, Some(census)) => {
                let soup = Pattern::soup(sample, census.symmetry);
                let soup = if census.is_mirrored { soup.flipped_left_right()? } else { soup };
                soup.with_rule(self.rule.clone())
            }
            (None, None) => {
                Err(Error::Unsupported(format!("this census has no pattern {:?}", excerpt(sample))))
            }
        }
    }

    /// Adds the objects that a pattern leaves. Each pattern needs a name of its own.
    ///
    /// # Errors
    ///
    /// [`Error::Unsupported`] if the earlier finds are of another rule, or of a [`Census`]'s soups.
    pub fn add(&mut self, name: &str, pattern: &Pattern, objects: &Objects) -> Result<()> {
        if self.census.is_some() || !(self.objects.is_empty() || self.rule == *pattern.rule()) {
            return Err(Error::Unsupported("these are the finds of another search".to_owned()));
        }
        self.rule = pattern.rule().clone();
        for object in objects.counts() {
            let total = self.objects.entry(object.apgcode().to_owned()).or_insert_with(|| {
                self.patterns.entry(name.to_owned()).or_insert_with(|| pattern.to_string());
                object.with_total(0, vec![name.to_owned()])
            });
            let count = total.count().saturating_add(object.count());
            *total = total.with_total(count, total.samples().to_vec());
        }
        Ok(())
    }

    /// Writes the finds as JSON, through a buffer of its own.
    ///
    /// # Errors
    ///
    /// [`Error::Io`].
    pub fn write(&self, writer: impl Write) -> Result<()> {
        if let Some(census) = &self.census {
            return census.write(writer);
        }
        let file = File {
            format: FORMAT.to_owned(),
            version: VERSION,
            rule: self.rule.to_string(),
            objects: self.objects().iter().map(Object::of).collect(),
            patterns: self.patterns.clone(),
        };
        file::write(&file, writer)
    }

    /// Reads what [`write`](Self::write) or [`Census::write`] wrote.
    ///
    /// # Errors
    ///
    /// As [`Census::read`].
    pub fn read(mut reader: impl Read) -> Result<Self> {
        Self::from_text(&file::read_text(&mut reader)?)
    }

    fn from_text(text: &str) -> Result<Self> {
        let by_code = |object: ObjectCount| (object.apgcode().to_owned(), object);
        if !file::is_of_format(text, FORMAT, VERSION)? {
            let census = Census::from_text(text)?;
            return Ok(Self {
                rule: census.rule.clone().into(),
                objects: census.objects().into_iter().map(by_code).collect(),
                patterns: BTreeMap::new(),
                census: Some(census),
            });
        }
        let File { rule, objects, patterns, .. } = file::parse(text)?;
        let rule: RuleSpec = rule.parse()?;
        // Objects are named by the live cells alone, under a History or a Super rule too.
        let plain = rule.without_trails();
        let plain = covered(plain.as_ref().unwrap_or(&rule), "a census")?;
        let counts = objects
            .into_iter()
            .map(|it| ObjectCount::new(&it.apgcode, plain, it.count, it.samples));
        Ok(Self { objects: counts.map(by_code).collect(), rule, patterns, census: None })
    }
}
