//! A file that is being written, and that is not left behind if the program ends first.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::{NamedTempFile, TempPath};

/// The drafts that have a name. It is held while one gets or loses its name.
static NAMED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn named() -> MutexGuard<'static, Vec<PathBuf>> {
    NAMED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Removes the drafts of other threads, for a program that is about to die of a signal. They can
/// make no more while the result is held.
///
/// Most of Linux's file systems do not need this: there a draft has no name until it is whole.
#[must_use = "hold it until the program ends"]
pub fn discard_drafts() -> impl Sized {
    let mut named = named();
    named.drain(..).for_each(|path| _ = fs::remove_file(path));
    named
}

pub(crate) struct Draft {
    file: File,
    folder: PathBuf,
    name: Option<TempPath>,
}

impl Draft {
    pub(crate) fn new(folder: &Path) -> io::Result<Self> {
        match unnamed::create(folder) {
            Ok(file) => Ok(Self { file, folder: folder.to_owned(), name: None }),
            Err(_) => Self::with_name(folder),
        }
    }

    fn with_name(folder: &Path) -> io::Result<Self> {
        let mut named = named();
        // Made by `File`, so that a new file gets the usual permissions and not a temporary's.
        let (file, name) = hidden_in(folder, |path| File::create_new(path))?.into_parts();
        named.push(name.to_path_buf());
        Ok(Self { file, folder: folder.to_owned(), name: Some(name) })
    }

    pub(crate) fn file(&mut self) -> &mut File {
        &mut self.file
    }

    pub(crate) fn rename_to(mut self, target: &Path) -> io::Result<()> {
        self.file.sync_all()?;
        let mut named = named();
        let name = match self.name.take() {
            Some(name) => name,
            // A link cannot replace a file, so it takes two steps.
            None => {
                hidden_in(&self.folder, |path| unnamed::link(&self.file, path))?.into_temp_path()
            }
        };
        named.retain(|path| *path != *name);
        name.persist(target).map_err(|failure| failure.error)
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        if let Some(name) = self.name.take() {
            let mut named = named();
            named.retain(|path| *path != *name);
            drop(name);
        }
    }
}

fn hidden_in<T>(
    folder: &Path,
    make: impl FnMut(&Path) -> io::Result<T>,
) -> io::Result<NamedTempFile<T>> {
    tempfile::Builder::new().prefix(".gridlab-").make_in(folder, make)
}

/// `O_TMPFILE`, as open(2) describes it. `tempfile` makes such files too, but cannot name them.
#[cfg(target_os = "linux")]
mod unnamed {
    use std::os::fd::AsRawFd;

    use rustix::fs::{AtFlags, CWD, Mode, OFlags};

    use super::{File, Path, fs, io};

    pub(super) fn create(folder: &Path) -> io::Result<File> {
        let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
        let file = rustix::fs::open(folder, flags, Mode::from(0o666))?.into();
        // Without `/proc`, it could never be linked.
        fs::metadata(descriptor(&file)).map(|_| file)
    }

    pub(super) fn link(file: &File, path: &Path) -> io::Result<()> {
        Ok(rustix::fs::linkat(CWD, descriptor(file), CWD, path, AtFlags::SYMLINK_FOLLOW)?)
    }

    fn descriptor(file: &File) -> String {
        format!("/proc/self/fd/{}", file.as_raw_fd())
    }
}

#[cfg(not(target_os = "linux"))]
mod unnamed {
    use super::{File, Path, io};

    pub(super) fn create(_: &Path) -> io::Result<File> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub(super) fn link(_: &File, _: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    #[test]
    fn a_draft_becomes_the_target_or_leaves_no_trace() {
        let folder = tempfile::tempdir().unwrap();
        let (folder, target) = (folder.path(), folder.path().join("target"));
        let files = || folder.read_dir().unwrap().count();
        for (make, text) in [Draft::new, Draft::with_name].into_iter().zip(["one", "two"]) {
            let mut draft = make(folder).unwrap();
            draft.file().write_all(text.as_bytes()).unwrap();
            draft.rename_to(&target).unwrap();
            drop(make(folder).unwrap());
            assert_eq!((fs::read_to_string(&target).unwrap().as_str(), files()), (text, 1));
        }
        let draft = Draft::with_name(folder).unwrap();
        assert_eq!(files(), 2);
        drop(discard_drafts());
        assert_eq!(files(), 1);
        assert!(draft.rename_to(&target).is_err());
    }
}
