//! Reading a pattern, a maze or a census, whichever a file holds.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use automata_core::{Finds, Pattern, PatternReader, RuleBook};
use maze_core::{MazeReader, ReadError};

use super::CensusDocument;
use crate::app::work::maze::Board;

/// One more than either reader takes, so that they refuse what is longer.
const MAX_BYTES: u64 = (1 << 30) + 1;
/// A census names its format or its first object within this much.
const CENSUS_SIGN_BYTES: u64 = 1 << 16;
/// More than a pane's border shows.
const MAX_TITLE_CHARACTERS: usize = 200;

#[derive(Clone)]
pub(crate) struct PatternDocument {
    pub(crate) pattern: Pattern,
    pub(crate) title: String,
    pub(crate) file: Option<PathBuf>,
    /// What else the file could have been opened as.
    pub(crate) warnings: Vec<String>,
    /// Whether it is handiwork that an earlier run did not save.
    pub(crate) is_recovered: bool,
}

impl PatternDocument {
    pub(crate) fn new(pattern: Pattern, title: String) -> Self {
        Self { pattern, title, file: None, warnings: Vec::new(), is_recovered: false }
    }
}

pub(crate) enum Document {
    Pattern(Box<PatternDocument>),
    Maze { maze: Board, title: String, warnings: Vec<String> },
    Census(Box<CensusDocument>),
}

/// Opens what the command line names, which may be a pipe.
pub(crate) fn open_argument(path: &Path, rules: &RuleBook) -> Result<Document, String> {
    if path == Path::new("-") {
        return read(io::stdin(), Path::new("standard input"), rules);
    }
    let file =
        File::open(path).map_err(|error| format!("cannot open {}: {error}", path.display()))?;
    let mut document = read(file, path, &rules.clone().beside(path))?;
    if let Document::Pattern(document) = &mut document {
        document.file = Some(path.to_owned());
    }
    Ok(document)
}

pub(super) fn open(path: &Path, rules: &RuleBook) -> Result<Document, String> {
    match fs::metadata(path) {
        // A pipe or a device could keep every later job waiting.
        Ok(found) if !found.is_file() => {
            Err(format!("cannot open {}: it is not a regular file", path.display()))
        }
        _ if path == Path::new("-") => open_argument(Path::new("./-"), rules),
        _ => open_argument(path, rules),
    }
}

pub(super) fn read(source: impl Read, path: &Path, rules: &RuleBook) -> Result<Document, String> {
    let mut bytes = Vec::new();
    let document = match source.take(MAX_BYTES).read_to_end(&mut bytes) {
        Ok(_) => recognise(&bytes, path, rules),
        Err(error) => Err(error.to_string()),
    };
    document.map_err(|cause| format!("{}: {cause}", path.display()))
}

/// The content decides. The name only breaks a tie, and chooses which complaint to pass on.
fn recognise(bytes: &[u8], path: &Path, rules: &RuleBook) -> Result<Document, String> {
    let file_name = path.file_name().unwrap_or_default().to_string_lossy();
    let title =
        |own: Option<&str>| own.unwrap_or(&file_name).chars().take(MAX_TITLE_CHARACTERS).collect();
    if is_census(bytes) {
        let finds = Finds::read(bytes).map_err(|cause| cause.to_string())?;
        return Ok(Document::Census(Box::new(CensusDocument::new(finds, title(None)))));
    }
    let mut patterns = PatternReader::new().with_rules(rules.clone()).read_all(bytes);
    let first = patterns.next().ok_or("there is no pattern here")?;
    let several = patterns.next().map(|_| "this is the first of the file's patterns");
    let of_pattern = |pattern: Pattern, tie: Option<&str>| {
        let warnings = several.into_iter().chain(tie).map(str::to_owned).collect();
        let title = title(pattern.name());
        Ok(Document::Pattern(Box::new(PatternDocument {
            warnings,
            ..PatternDocument::new(pattern, title)
        })))
    };
    let of_maze = |maze, warnings| Ok(Document::Maze { maze, title: title(None), warnings });
    // To the pattern reader, a maze's rows of `#` may be comments, and its rows of `.` dead cells.
    let has_cells = |pattern: &Pattern| pattern.bounds().is_some();
    let pattern = match first {
        Ok(pattern) if has_cells(&pattern) && PatternReader::is_pattern_name(path) => {
            return of_pattern(pattern, None);
        }
        other => other,
    };
    match (pattern, MazeReader::new().read_any(bytes)) {
        (Ok(pattern), Ok(_)) if has_cells(&pattern) && !wins_tie(bytes, path) => of_pattern(
            pattern,
            Some("this could be a maze too, and opens as one from a .maze file"),
        ),
        (pattern, Ok(maze)) => {
            let tie = pattern.is_ok_and(|pattern| has_cells(&pattern)).then(|| {
                "this could be a pattern too, and opens as one from a .cells file".to_owned()
            });
            of_maze(Board::new(maze), tie.into_iter().collect())
        }
        (Ok(pattern), _) => of_pattern(pattern, None),
        (Err(cause), _) if PatternReader::is_pattern_name(path) => Err(cause.to_string()),
        // The reader knows what it is, as with a zip archive.
        (Err(cause @ automata_core::Error::Unsupported(_)), _) => Err(cause.to_string()),
        (
            Err(automata_core::Error::Syntax { line: 1, column: 1, .. }),
            Err(ReadError::Syntax { line: 1, column: 1, .. }),
        ) => Err("this is not a pattern or a maze".to_owned()),
        (Err(cause), Err(other)) => Err(format!("not a pattern ({cause}) or a maze ({other})")),
    }
}

/// Whether this is JSON that speaks of a census near its start, though it may be damaged further on.
fn is_census(bytes: &[u8]) -> bool {
    let start = gridlab_support::read_text(bytes.take(CENSUS_SIGN_BYTES), usize::MAX);
    start.is_ok_and(|text| {
        text.trim_start().starts_with('{')
            && ["\"gridlab-census", "\"apgcode\""].iter().any(|sign| text.contains(sign))
    })
}

/// Whether a grid that both readers take is a maze.
fn wins_tie(bytes: &[u8], path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "maze") || bytes.contains(&b'#')
}
