//! Opening and saving patterns and mazes.

use std::error::Error;
use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{self, Path, PathBuf};
use std::sync::Arc;

use automata_core::{Format, Pattern};
use gridlab_support::replace_file;
use maze_core::{Drawing, Maze, ReadError, TextFormat};

use super::{JobContext, Service};

/// One more than either reader takes, so that they refuse what is longer.
const MAX_BYTES: u64 = (1 << 30) + 1;
/// Enough to get past a title to a maze's first wall.
const STYLE_BYTES: u64 = 4096;

#[expect(clippy::large_enum_variant, reason = "it is passed on only inside a box")]
pub(crate) enum Content {
    Pattern(Pattern),
    Maze(Arc<Maze>),
}

pub(crate) struct Document {
    pub(crate) content: Content,
    pub(crate) title: String,
    pub(crate) file_name: Option<String>,
}

pub(crate) struct Save {
    pub(crate) content: Content,
    /// As the user typed it.
    pub(crate) name: String,
    /// Of the pattern, if it is one.
    pub(crate) revision: Option<u64>,
    pub(crate) may_replace: bool,
    pub(crate) then_quits: bool,
}

pub(crate) enum Job {
    Open(String),
    Paste(String),
    Save(Box<Save>),
    /// Lists the paths that begin like this.
    Complete(String),
}

pub(crate) enum Report {
    /// With the name as the user typed it.
    Opened(String, Result<Box<Document>, String>),
    Pasted(Result<Box<Document>, String>),
    Saved(Box<Save>, Result<(), SaveError>),
    Completions {
        typed: String,
        paths: Vec<String>,
    },
}

pub(crate) enum SaveError {
    Exists,
    Failed(String),
}

#[derive(Default)]
pub(crate) struct FileService;

impl Service for FileService {
    type Job = Job;
    type Report = Report;

    fn overtakes(_: &Job) -> bool {
        false
    }

    fn serve(&mut self, job: Job, _: &JobContext) -> Report {
        match job {
            Job::Open(name) => {
                let opened = match fs::metadata(expand(&name)) {
                    // A pipe or a device could keep every later job waiting.
                    Ok(found) if !found.is_file() => {
                        Err(format!("cannot open {name}: it is not a regular file"))
                    }
                    _ => open(&expand(&name)).map(Box::new),
                };
                Report::Opened(name, opened)
            }
            Job::Paste(text) => {
                Report::Pasted(read(text.as_bytes(), Path::new("pasted text")).map(Box::new))
            }
            Job::Save(save) => {
                let result = write(&save);
                Report::Saved(save, result)
            }
            Job::Complete(typed) => Report::Completions { paths: completions(&typed), typed },
        }
    }
}

/// No shell has seen the name, so `~/` is still in it.
fn expand(name: &str) -> PathBuf {
    let at_home = name.strip_prefix("~/").and_then(|rest| Some(std::env::home_dir()?.join(rest)));
    at_home.unwrap_or_else(|| name.into())
}

fn completions(typed: &str) -> Vec<String> {
    let (folder, stem) = typed.split_at(typed.rfind(path::is_separator).map_or(0, |at| at + 1));
    let entries = fs::read_dir(expand(folder).join(".")).into_iter().flatten().flatten();
    let path_of = |entry: fs::DirEntry| {
        let name = entry.file_name().into_string().ok()?;
        let is_hidden = stem.is_empty() && name.starts_with('.');
        (name.starts_with(stem) && !is_hidden)
            .then(|| format!("{folder}{name}{}", if entry.path().is_dir() { "/" } else { "" }))
    };
    let mut paths: Vec<String> = entries.filter_map(path_of).collect();
    paths.sort_unstable();
    paths
}

pub(crate) fn open_argument(path: &Path) -> Result<Document, String> {
    if path == Path::new("-") { read(io::stdin(), Path::new("standard input")) } else { open(path) }
}

fn open(path: &Path) -> Result<Document, String> {
    let file =
        File::open(path).map_err(|error| format!("cannot open {}: {error}", path.display()))?;
    Ok(Document { file_name: path.to_str().map(str::to_owned), ..read(file, path)? })
}

fn read(source: impl Read, path: &Path) -> Result<Document, String> {
    let mut bytes = Vec::new();
    let content = match source.take(MAX_BYTES).read_to_end(&mut bytes) {
        Ok(_) => recognise(&bytes, path),
        Err(error) => Err(error.to_string()),
    };
    let content = content.map_err(|cause| format!("{}: {cause}", path.display()))?;
    let own_name = if let Content::Pattern(pattern) = &content { pattern.name() } else { None };
    let file_name = path.file_name().unwrap_or_default().to_string_lossy();
    let title = own_name.unwrap_or(&file_name).chars().take(200).collect();
    Ok(Document { title, content, file_name: None })
}

/// The content decides. The name only chooses which reader's complaint to pass on.
fn recognise(bytes: &[u8], path: &Path) -> Result<Content, String> {
    // To the pattern reader, a maze's rows of `#` are comments, and its rows of `.` dead cells.
    let pattern = match Pattern::read(bytes) {
        Ok(pattern) if pattern.bounds().is_some() => return Ok(Content::Pattern(pattern)),
        empty_or_not_a_pattern => empty_or_not_a_pattern,
    };
    match (pattern, Maze::read(bytes)) {
        (_, Ok(maze)) => Ok(Content::Maze(Arc::new(maze))),
        (Ok(empty), _) => Ok(Content::Pattern(empty)),
        (Err(cause), _) if Format::from_path(path).is_some() => Err(cause.to_string()),
        (
            Err(automata_core::Error::Syntax { line: 1, column: 1, .. }),
            Err(ReadError::Syntax { line: 1, column: 1, .. }),
        ) => Err("this is not a pattern or a maze".to_owned()),
        (Err(cause), Err(other)) => Err(format!("not a pattern ({cause}) or a maze ({other})")),
    }
}

fn write(save: &Save) -> Result<(), SaveError> {
    let path = expand(&save.name);
    let failed = |cause| SaveError::Failed(format!("cannot save {}: {cause}", save.name));
    match fs::metadata(&path) {
        Ok(old) if !old.is_file() => return Err(failed("it is not a regular file".to_owned())),
        Ok(_) if !save.may_replace => return Err(SaveError::Exists),
        _ => {}
    }
    let written = replace_file(&path, |file| {
        let mut out = BufWriter::new(file);
        encode(&save.content, &path, &mut out)?;
        Ok::<(), Box<dyn Error>>(out.flush()?)
    });
    written.map_err(|cause| failed(cause.to_string()))
}

fn encode(content: &Content, path: &Path, out: &mut dyn Write) -> Result<(), Box<dyn Error>> {
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    match content {
        Content::Pattern(pattern) => {
            let format = Format::from_path(path).or(extension.is_empty().then_some(Format::Rle));
            let format = format.ok_or("end the name in .rle, .mc, .cells, .lif or .life")?;
            match extension.as_str() {
                "gz" => pattern.write_gzipped(format, out)?,
                _ => pattern.write(format, out)?,
            }
        }
        Content::Maze(maze) => match extension.as_str() {
            "svg" => Drawing::new(maze).write_svg(out)?,
            "" | "txt" | "maze" if maze.is_tile_map() => {
                Drawing::new(maze).write_text(TextFormat::Tiles, out)?
            }
            "" | "txt" | "maze" => Drawing::new(maze).write_text(posts_of(path), out)?,
            _ => return Err("end the name in .txt or .svg".into()),
        },
    }
    Ok(())
}

/// The style of the maze that is about to be replaced, which other programs may depend on.
fn posts_of(path: &Path) -> TextFormat {
    let mut start = Vec::new();
    _ = File::open(path).and_then(|old| old.take(STYLE_BYTES).read_to_end(&mut start));
    let style = start.windows(3).find_map(|symbols| match symbols {
        b"o--" => Some(TextFormat::Micromouse),
        b"+--" => Some(TextFormat::Ascii),
        _ => None,
    });
    style.unwrap_or(TextFormat::Unicode)
}
