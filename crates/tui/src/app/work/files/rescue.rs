//! Keeping unsaved work when the explorer is ended without a chance to ask, for the next start.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{env, fs, mem, process};

use super::save::{Content, write_file};

const PREFIX: &str = "unsaved-";

pub(crate) struct Rescue {
    folder: Option<PathBuf>,
    unsaved: Vec<Content>,
    /// The files that hold `unsaved`, once it has been kept.
    kept: Vec<PathBuf>,
    /// Earlier runs' files that this one has opened. They stay until the user has answered for
    /// their work, or it has been kept anew.
    adopted: Vec<PathBuf>,
    is_over: bool,
}

impl Rescue {
    pub(crate) fn new(folder: Option<PathBuf>) -> Self {
        Self { folder, unsaved: Vec::new(), kept: Vec::new(), adopted: Vec::new(), is_over: false }
    }

    /// Where the XDG Base Directory Specification, or Windows, has a program keep its state.
    pub(crate) fn usual_folder() -> Option<PathBuf> {
        let variable = if cfg!(windows) { "LOCALAPPDATA" } else { "XDG_STATE_HOME" };
        let named = env::var_os(variable).map(PathBuf::from).filter(|path| path.is_absolute());
        Some(named.or_else(|| Some(env::home_dir()?.join(".local/state")))?.join("gridlab"))
    }

    /// The files of earlier runs, oldest first.
    pub(crate) fn left_behind(&self) -> Vec<PathBuf> {
        let entries = self.folder.iter().flat_map(fs::read_dir).flatten().flatten();
        let ours = entries.filter(|entry| entry.file_name().to_string_lossy().starts_with(PREFIX));
        let mut files: Vec<_> = ours.map(|entry| entry.path()).collect();
        files.sort();
        files
    }

    /// Oldest first.
    pub(crate) fn set_unsaved(&mut self, unsaved: Vec<Content>) {
        self.unsaved = unsaved;
    }

    pub(crate) fn adopt(&mut self, file: PathBuf) {
        self.adopted.push(file);
    }

    /// Writes each piece of work to a file of its own, and says where.
    pub(crate) fn keep(&mut self) -> Vec<String> {
        self.withdraw();
        let seconds = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
        let mut remarks = Vec::new();
        for (number, content) in self.unsaved.iter().enumerate() {
            let name = format!("{PREFIX}{seconds}-{}-{number:03}", process::id());
            remarks.push(match write(content, self.folder.as_deref(), &name) {
                Ok(file) => {
                    let remark = format!("your unsaved work is kept in {}", file.display());
                    self.kept.push(file);
                    remark
                }
                Err(cause) => format!("your unsaved work could not be kept: {cause}"),
            });
        }
        remarks
    }

    /// As [`keep`](Self::keep), at the end of the run. A second call does nothing.
    pub(crate) fn keep_for_good(&mut self) -> Vec<String> {
        if mem::replace(&mut self.is_over, true) {
            return Vec::new();
        }
        let remarks = self.keep();
        if !self.kept.is_empty() && self.kept.len() == self.unsaved.len() {
            remove(&mut self.adopted);
        }
        remarks
    }

    /// Removes what was kept, because the run goes on after all.
    pub(crate) fn withdraw(&mut self) {
        remove(&mut self.kept);
    }

    /// The user has quit, and has saved whatever was wanted.
    pub(crate) fn give_up(&mut self) {
        self.unsaved.clear();
        remove(&mut self.adopted);
    }
}

fn remove(files: &mut Vec<PathBuf>) {
    files.drain(..).for_each(|file| _ = fs::remove_file(file));
}

fn write(content: &Content, folder: Option<&Path>, name: &str) -> Result<PathBuf, Box<dyn Error>> {
    let folder = folder.ok_or("there is no home folder")?;
    fs::create_dir_all(folder)?;
    let write_as = |extension| {
        let file = folder.join(name).with_extension(extension);
        write_file(content, &file).map(|()| file)
    };
    match content {
        Content::Pattern(..) => write_as("mc"),
        // The largest mazes are too large for JSON, and they are all square.
        Content::Maze(_) => write_as("json").or_else(|_| write_as("maze")),
    }
}
