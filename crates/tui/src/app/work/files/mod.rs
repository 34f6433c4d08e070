//! Listing, opening and saving patterns and mazes.

mod census;
mod folder;
mod open;
mod preview;
mod rescue;
mod save;

use std::path::{Path, PathBuf};

use automata_core::RuleBook;

pub(crate) use census::{CensusDocument, Find};
pub(crate) use folder::Entry;
pub(crate) use open::{Document, PatternDocument, open_argument};
pub(crate) use preview::{Preview, PreviewService};
pub(crate) use rescue::Rescue;
pub(crate) use save::{Content, Save, SaveError};

use super::{JobContext, Service};

/// Why a file is opened.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Purpose {
    Replace,
    /// To float over the universe.
    Add,
}

pub(crate) enum Job {
    Open(PathBuf, Purpose),
    /// Opens the file that is so many places after this one in its folder.
    OpenAfter(PathBuf, isize),
    /// Opens the unsaved work that an earlier run left in this file.
    Recover(PathBuf),
    /// Deletes such a file.
    Discard(PathBuf),
    Paste(String),
    Save(Box<Save>),
    List(PathBuf),
}

pub(crate) enum Report {
    Opened(PathBuf, Purpose, Result<Document, String>),
    /// What was opened in its folder is given even if it failed, so that it can be passed over.
    OpenedAfter(Option<PathBuf>, Result<Document, String>),
    /// What was to be opened is a folder.
    Folder(PathBuf, Purpose),
    Recovered(PathBuf, Result<Document, String>),
    Discarded(std::io::Result<()>),
    Pasted(Result<Document, String>),
    /// With what will not come back the same from the file.
    Saved(Box<Save>, Result<Vec<String>, SaveError>),
    Listed(PathBuf, Result<Vec<Entry>, String>),
}

pub(crate) struct FileService(pub(crate) RuleBook);

impl Service for FileService {
    type Job = Job;
    type Report = Report;

    fn overtakes(_: &Job) -> bool {
        false
    }

    fn serve(&mut self, job: Job, _: &JobContext) -> Report {
        let rules = &self.0;
        match job {
            Job::Open(path, purpose) if path.is_dir() => Report::Folder(path, purpose),
            Job::Open(path, purpose) => {
                let opened = open::open(&path, rules);
                Report::Opened(path, purpose, opened)
            }
            Job::OpenAfter(file, places) => match folder::file_after(&file, places) {
                Ok(Some(path)) => Report::OpenedAfter(Some(path.clone()), open::open(&path, rules)),
                Ok(None) => {
                    let end = if places > 0 { "last" } else { "first" };
                    Report::OpenedAfter(None, Err(format!("this is the {end} file in its folder")))
                }
                Err(cause) => Report::OpenedAfter(None, Err(cause)),
            },
            Job::Recover(path) => Report::Recovered(path.clone(), open::open(&path, rules)),
            Job::Discard(path) => Report::Discarded(std::fs::remove_file(path)),
            Job::Paste(text) => {
                Report::Pasted(open::read(text.as_bytes(), Path::new("pasted text"), rules))
            }
            Job::Save(save) => {
                let result = save::write(&save);
                Report::Saved(save, result)
            }
            Job::List(path) => {
                let entries = folder::list(&path);
                Report::Listed(path, entries)
            }
        }
    }
}

/// No shell has seen the name, so `~/` is still in it.
pub(crate) fn expand(name: &str) -> PathBuf {
    let at_home = name.strip_prefix("~/").and_then(|rest| Some(std::env::home_dir()?.join(rest)));
    at_home.unwrap_or_else(|| name.into())
}
