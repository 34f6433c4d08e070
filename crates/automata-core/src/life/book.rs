//! From the text of a rule to the rule: notations, names and rule files.

use std::env;
use std::fs::File;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use gridlab_support::{TextError, nearest, read_text};

use super::rule_spec::Family;
use super::table::built_in::BUILT_IN;
use super::table::file::RuleFile;
use super::table::{Mode, Origin, Palette, TableRule};
use super::{Conway, LifeRule, RuleSpec, Topology, names, notation, range};
use crate::error::{Error, Result, excerpt};

/// Weights are spelt out in a Larger than Life rule.
const MAX_RULE_LENGTH: usize = 10_000;
const MAX_FILE_BYTES: usize = 1 << 26;

/// Finds rules by name, and reads the patterns that need them.
///
/// A notation, such as `B3/S23`, needs no finding. A name is looked for in the pattern file
/// itself, among the rules [given](Self::with_rule) to the book, beside the pattern file, in each
/// [folder](Self::with_folder), in those of the variable `GRIDLAB_RULES`, among the built-in
/// rules, and in the `Rules` folder of an installed Golly. A name is never a path.
///
/// ```no_run
/// use automata_core::RuleBook;
///
/// let book = RuleBook::new().with_folder("my-rules");
/// let loops = book.open("Langtons-Loops.rle")?;
/// let on_a_torus = book.rule("Langtons-Loops:T200,200")?;
/// # Ok::<(), automata_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct RuleBook {
    given: Vec<RuleSpec>,
    beside: Option<PathBuf>,
    folders: Vec<PathBuf>,
    looks_around: bool,
}

impl RuleBook {
    /// A book that looks everywhere.
    pub fn new() -> Self {
        Self { looks_around: true, ..Self::built_in() }
    }

    /// A book that goes by neither `GRIDLAB_RULES` nor an installed Golly.
    pub fn built_in() -> Self {
        let (given, folders) = Default::default();
        Self { given, beside: None, folders, looks_around: false }
    }

    /// The same book, with a further folder of `.rule`, `.table` and `.tree` files.
    #[must_use]
    pub fn with_folder(mut self, folder: impl Into<PathBuf>) -> Self {
        self.folders.push(folder.into());
        self
    }

    /// The same book, which looks first in the folder that holds this file.
    #[must_use]
    pub fn beside(self, file: impl AsRef<Path>) -> Self {
        let folder = file.as_ref().parent().filter(|folder| !folder.as_os_str().is_empty());
        Self { beside: Some(folder.unwrap_or(Path::new(".")).to_owned()), ..self }
    }

    /// The same book, which knows this rule by its name.
    #[must_use]
    pub fn with_rule(mut self, rule: RuleSpec) -> Self {
        self.given.push(rule);
        self
    }

    /// The rule with this notation or name, and perhaps a topology after a colon.
    ///
    /// # Errors
    ///
    /// [`Error::Rule`], with what is wrong in the notation, where a name was looked for, or the
    /// line and the cause of a fault in a rule file.
    pub fn rule(&self, text: &str) -> Result<RuleSpec> {
        self.rule_in_file(text, &Carried::default())
    }

    pub(crate) fn rule_in_file(&self, text: &str, carried: &Carried<'_>) -> Result<RuleSpec> {
        let fail = |cause: String| Error::Rule { rule: excerpt(text.trim()), cause };
        if text.len() > MAX_RULE_LENGTH {
            return Err(fail(format!("it is longer than {MAX_RULE_LENGTH} characters")));
        }
        let compact: String = text.split_whitespace().collect();
        let (name, topology) = compact.split_once(':').unwrap_or((&compact, ""));
        let rule = self.find(name, carried).map_err(fail)?;
        let topology = Topology::parse(topology).map_err(|cause| fail(cause.to_owned()))?;
        let rule = rule.with_topology(topology);
        rule.check_topology().map_err(|cause| fail(cause.to_owned()))?;
        Ok(rule)
    }

    fn find(&self, name: &str, carried: &Carried<'_>) -> Result<RuleSpec, String> {
        let [first, last] = self.shelves();
        let mut search = Search { name, folders: [&first, &last], lent_colours: None };
        if let Some(rule) = search.try_file(carried.find(name))? {
            return Ok(rule);
        }
        if let Some(rule) = self.given.iter().find(|rule| rule.name().eq_ignore_ascii_case(name)) {
            return Ok(rule.clone());
        }
        let rule = match parse(name) {
            Ok(rule) => rule,
            Err(cause) => match search.by_name()? {
                Some(rule) => rule,
                None if is_like_a_notation(name) => return Err(cause),
                None => return Err(self.not_found(name)),
            },
        };
        Ok(search.painted(rule))
    }

    /// The folders that come before the built-in rules, and those that come after.
    fn shelves(&self) -> [Vec<PathBuf>; 2] {
        let mut first: Vec<PathBuf> = self.beside.iter().chain(&self.folders).cloned().collect();
        if !self.looks_around {
            return [first, Vec::new()];
        }
        let listed = env::var_os("GRIDLAB_RULES").unwrap_or_default();
        first.extend(env::split_paths(&listed).filter(|folder| !folder.as_os_str().is_empty()));
        let own = [
            ("HOME", ".golly"),
            ("HOME", "Library/Application Support/Golly"),
            ("APPDATA", "Golly"),
        ];
        let own = own
            .into_iter()
            .filter_map(|(home, golly)| Some(Path::new(&env::var_os(home)?).join(golly)));
        let installed =
            own.chain(["/usr/local/share/golly", "/usr/share/golly"].map(PathBuf::from));
        [
            first,
            installed.map(|golly| golly.join("Rules")).filter(|folder| folder.is_dir()).collect(),
        ]
    }

    fn not_found(&self, name: &str) -> String {
        let folders = self.shelves().concat();
        let folders: Vec<_> = folders.iter().map(|folder| folder.display().to_string()).collect();
        let file = excerpt(&file_stem(name));
        let files = match &folders[..] {
            [] => format!("no folder was given in which to look for {file}.rule"),
            _ => format!("there is no {file}.rule in {}", folders.join(", ")),
        };
        let near =
            nearest(name, names::library().map(|(name, _)| name)).filter(|near| near.distance <= 2);
        let advice =
            near.map_or(String::new(), |near| format!(" (the nearest is {:?})", near.name));
        format!("it is not built in{advice}, and {files}")
    }
}

impl Default for RuleBook {
    fn default() -> Self {
        Self::new()
    }
}

/// The search for one name.
struct Search<'a> {
    name: &'a str,
    /// Those that come before the built-in rules, and those that come after.
    folders: [&'a [PathBuf]; 2],
    /// The first file of this name that has colours but no table.
    lent_colours: Option<Found>,
}

impl Search<'_> {
    fn by_name(&mut self) -> Result<Option<RuleSpec>, String> {
        let [first, last] = self.folders;
        if let Some(rule) = self.try_folders(first)? {
            // Golly has a file for Life too, which would only be slower.
            let is_life =
                self.name.eq_ignore_ascii_case("Life") && rule.is_table_of(&Conway.into());
            return Ok(Some(if is_life { Conway.into() } else { rule }));
        }
        if let Some((stem, mode)) = Mode::split(self.name)
            && let Some(Ok(base)) = names::notation_of(stem).map(|it| notation::parse(it, true))
        {
            return mode.over(&base).map(Some);
        }
        names::notation_of(self.name)
            .map_or_else(|| self.try_folders(last), |it| Ok(Some(built_in(it))))
    }

    fn try_folders(&mut self, folders: &[PathBuf]) -> Result<Option<RuleSpec>, String> {
        let mut rules = folders.iter().map(|folder| self.try_file(read(folder, self.name)?));
        rules.find_map(Result::transpose).transpose()
    }

    fn try_file(&mut self, found: Option<Found>) -> Result<Option<RuleSpec>, String> {
        let Some(found) = found else { return Ok(None) };
        // A family of rules can keep its colours in one file.
        let shared = || {
            let shared = format!("{}-shared", self.name.rsplit_once('-')?.0);
            self.folders.into_iter().flatten().find_map(|folder| read(folder, &shared).ok()?)
        };
        let rule = found.rule(self.name, shared)?;
        if rule.is_none() {
            self.lent_colours.get_or_insert(found);
        }
        Ok(rule)
    }

    fn painted(self, mut rule: RuleSpec) -> RuleSpec {
        if let Some(found) = self.lent_colours {
            let plain = Arc::new(Palette::plain(rule.states()));
            let palette = rule.palette.get_or_insert(plain);
            RuleFile::of(&found.text).paint(Arc::make_mut(palette));
        }
        rule
    }
}

/// The rules whose text is at hand, as in a pattern file.
#[derive(Default)]
pub(crate) struct Carried<'a> {
    place: &'a str,
    files: Vec<RuleFile<'a>>,
}

impl<'a> Carried<'a> {
    pub(crate) fn new(place: &'a str, lines: impl Iterator<Item = (usize, &'a str)>) -> Self {
        Self { place, files: RuleFile::all_in(lines) }
    }

    pub(super) fn first_name(&self) -> Option<&'a str> {
        self.files.first()?.name()
    }

    fn find(&self, name: &str) -> Option<Found> {
        let file = self.files.iter().find(|file| file.name() == Some(name))?;
        // The blank lines keep the numbers of the others.
        let text = "\n".repeat(file.first_line() - 1) + &file.text(name, None);
        Some(Found { place: self.place.to_owned(), text })
    }
}

/// The text of a rule file, and where it is.
struct Found {
    place: String,
    text: String,
}

impl Found {
    /// `None` if the file only has colours.
    fn rule(
        &self,
        name: &str,
        shared: impl FnOnce() -> Option<Self>,
    ) -> Result<Option<RuleSpec>, String> {
        let file = RuleFile::of(&self.text);
        let blame = |fault| format!("in {}, {fault}", self.place);
        let Some(table) = file.compiled().transpose().map_err(blame)? else { return Ok(None) };
        let mut palette = Palette::plain(table.states());
        let shared = (!file.has_palette()).then(shared).flatten();
        let shared_file = shared.as_ref().map(|found| RuleFile::of(&found.text));
        shared_file.iter().chain([&file]).for_each(|file| file.paint(&mut palette));
        let origin = Origin::File(file.text(name, shared_file.as_ref()));
        Ok(Some(RuleSpec::of_table((TableRule::new(name, table, origin), palette))))
    }
}

/// As in Golly, a slash in a name is an underscore in its file's.
fn file_stem(name: &str) -> String {
    name.replace(['/', '\\'], "_")
}

fn read(folder: &Path, name: &str) -> Result<Option<Found>, String> {
    if name.is_empty() || name.contains(gridlab_support::is_unprintable) {
        return Ok(None);
    }
    for extension in ["rule", "table", "tree"] {
        let path = folder.join(format!("{}.{extension}", file_stem(name)));
        let place = path.display().to_string();
        let is_absent = |kind| {
            matches!(
                kind,
                ErrorKind::NotFound | ErrorKind::InvalidFilename | ErrorKind::NotADirectory
            )
        };
        return match File::open(&path)
            .map_err(TextError::Io)
            .and_then(|file| read_text(file, MAX_FILE_BYTES))
        {
            Ok(text) => Ok(Some(Found { place, text })),
            Err(TextError::Io(cause)) if is_absent(cause.kind()) => continue,
            Err(TextError::Io(cause)) => Err(format!("cannot read {place}: {cause}")),
            Err(_) => Err(format!("{place} is too large; the limit is 64 MiB")),
        };
    }
    Ok(None)
}

/// A rule in any notation. As in Golly, `LifeHistory` and its like are notations too.
pub(super) fn parse(text: &str) -> Result<RuleSpec, String> {
    if range::is_range_rule(text) {
        return Ok(RuleSpec::new(Family::Range(Arc::new(range::parse(text)?))));
    }
    if let Some((stem, mode)) = Mode::split(text) {
        let stem = match stem.split_at_checked(4) {
            Some((life, rest)) if life.eq_ignore_ascii_case("Life") => &format!("B3/S23{rest}"),
            _ => stem,
        };
        return mode.over(&notation::parse(stem, true)?);
    }
    let notation::Parsed { table, states, wolfram_number, .. } = notation::parse(text, false)?;
    let family = Family::Life { rule: LifeRule::new(table), states };
    let mut rule = RuleSpec::new(family);
    rule.wolfram_number = wolfram_number;
    Ok(rule)
}

/// Whether what is wrong with the text as a notation says more than that no file has its name.
fn is_like_a_notation(text: &str) -> bool {
    range::is_range_rule(text)
        || matches!(
            text.to_ascii_lowercase().as_bytes(),
            [] | [b'm', b'a', b'p', ..]
                | [b'0'..=b'9' | b'/', ..]
                | [b'b' | b's' | b'w' | b'g', b'0'..=b'9' | b'/' | b'_', ..]
        )
}

/// From one of the library's notations.
fn built_in(notation: &str) -> RuleSpec {
    static TABLES: [OnceLock<RuleSpec>; BUILT_IN.len()] =
        [const { OnceLock::new() }; BUILT_IN.len()];
    let Some(at) = BUILT_IN.iter().position(|&(name, _)| name == notation) else {
        return parse(notation).expect("the library's rules are tested");
    };
    let make = || {
        let (diagram, palette) = BUILT_IN[at].1();
        RuleSpec::of_table((TableRule::new(notation, diagram.into(), Origin::BuiltIn), palette))
    };
    TABLES[at].get_or_init(make).clone()
}
