//! A file that is being written, and that is not left behind if the program ends first.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::{NamedTempFile, TempPath};

use crate::replace::folder_of;

const HIDDEN: &str = ".gridlab-";

/// The drafts that have a name. It is held while one gets or loses its name, and while one is
/// copied over its target, so that [`discard_drafts`] waits for that.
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

#[derive(Debug)]
pub(crate) struct Draft {
    file: File,
    folder: PathBuf,
    name: Option<TempPath>,
    /// Whether it has the owner and the permissions of the file that it is to replace.
    is_like_the_old: bool,
}

impl Draft {
    pub(crate) fn new(folder: &Path) -> io::Result<Self> {
        match unnamed::create(folder) {
            Ok(file) => Ok(Self { file, folder: folder.into(), name: None, is_like_the_old: true }),
            Err(_) => Self::with_name(folder),
        }
    }

    fn with_name(folder: &Path) -> io::Result<Self> {
        let mut named = named();
        // Made by `File`, so that a new file gets the usual permissions and not a temporary's.
        let (file, name) = name_in(folder, HIDDEN, |path| File::create_new(path))?.into_parts();
        named.push(name.to_path_buf());
        Ok(Self { file, folder: folder.to_owned(), name: Some(name), is_like_the_old: true })
    }

    /// With the old file's owner, group and permissions, as far as the system allows.
    pub(crate) fn made_like(mut self, old: &Metadata) -> Self {
        #[cfg(unix)]
        let rights = |file: &Metadata| {
            use std::os::unix::fs::MetadataExt;
            (file.uid(), file.gid(), file.permissions())
        };
        #[cfg(not(unix))]
        let rights = Metadata::permissions;
        #[cfg(unix)]
        let _ = std::os::unix::fs::fchown(&self.file, Some(rights(old).0), Some(rights(old).1));
        let _ = self.file.set_permissions(old.permissions());
        self.is_like_the_old = self.file.metadata().is_ok_and(|new| rights(&new) == rights(old));
        self
    }

    pub(crate) fn file(&mut self) -> &mut File {
        &mut self.file
    }

    /// Renames the draft over the target. Where that cannot be done, as on a file that is mounted
    /// by itself, or where the file would change hands, the draft is copied into it.
    pub(crate) fn put_in_place(mut self, target: &Path) -> io::Result<()> {
        let flushed = flush(&self.file);
        let mut named = named();
        if let Some(name) = &self.name {
            named.retain(|path| *path != **name);
        }
        let name = self.name.take().or_else(|| {
            // A link cannot replace a file, so it takes two steps.
            let link = name_in(&self.folder, HIDDEN, |path| unnamed::link(&self.file, path));
            link.ok().map(NamedTempFile::into_temp_path)
        });
        let name = match name {
            Some(name) if flushed.is_ok() && self.is_like_the_old => match name.persist(target) {
                // The new name is no safer from a power cut than its folder is. The save is done,
                // though, whether or not this system can flush a folder.
                Ok(()) => return Ok(_ = File::open(folder_of(target)).map(|it| it.sync_all())),
                Err(failure) => Some(failure.path),
            },
            other => other,
        };
        let copied = flushed.and_then(|()| copy_into(&mut self.file, target));
        copied.map_err(|error| match name.and_then(|name| self.rescue(name, target, &error)) {
            Some(kept) => io::Error::new(
                error.kind(),
                format!("{error}; what was written is in {}", kept.display()),
            ),
            None => error,
        })
    }

    /// Gives the draft a name that can be seen, unless it would only fill a full disk further.
    fn rescue(&self, name: TempPath, target: &Path, error: &io::Error) -> Option<PathBuf> {
        if matches!(error.kind(), ErrorKind::StorageFull | ErrorKind::QuotaExceeded) {
            return None;
        }
        let prefix = format!("{}.rescued-", target.file_name()?.to_string_lossy());
        let visible = name_in(&self.folder, &prefix, |path| File::create_new(path)).ok()?;
        let visible = visible.into_temp_path();
        name.persist(&visible).ok().and_then(|()| visible.keep().ok())
    }
}

/// Fails only if the system says that the bytes were lost. Many network shares refuse to flush at
/// all, each with an error of its own, and keep the bytes nonetheless.
fn flush(file: &File) -> io::Result<()> {
    file.sync_all().or_else(|error| if means_loss(&error) { Err(error) } else { Ok(()) })
}

fn means_loss(error: &io::Error) -> bool {
    use ErrorKind::{FileTooLarge, QuotaExceeded, StaleNetworkFileHandle, StorageFull};
    /// The same on every Unix, and without an `ErrorKind`.
    const EIO: i32 = 5;
    matches!(error.kind(), StorageFull | QuotaExceeded | FileTooLarge | StaleNetworkFileHandle)
        || (cfg!(unix) && error.raw_os_error() == Some(EIO))
}

/// The part beyond the target's end goes first, so a full disk shows while the old bytes are whole.
fn copy_into(draft: &mut File, target: &Path) -> io::Result<()> {
    let mut target = File::options().write(true).create(true).truncate(false).open(target)?;
    let (old_length, length) = (target.metadata()?.len(), draft.metadata()?.len());
    let mut copy = |target: &mut File, start: u64, end: u64| {
        draft.seek(SeekFrom::Start(start))?;
        target.seek(SeekFrom::Start(start))?;
        io::copy(&mut draft.by_ref().take(end.saturating_sub(start)), target)
    };
    copy(&mut target, old_length, length).inspect_err(|_| _ = target.set_len(old_length))?;
    copy(&mut target, 0, old_length.min(length))?;
    target.set_len(length)?;
    flush(&target)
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

fn name_in<T>(
    folder: &Path,
    prefix: &str,
    make: impl FnMut(&Path) -> io::Result<T>,
) -> io::Result<NamedTempFile<T>> {
    tempfile::Builder::new().prefix(prefix).make_in(folder, make)
}

/// `O_TMPFILE`, as open(2) describes it. `tempfile` makes such files too, but cannot name them.
#[cfg(target_os = "linux")]
mod unnamed {
    use std::os::fd::AsRawFd;

    use rustix::fs::{AtFlags, CWD, Mode, OFlags};

    use super::{File, Path, fs, io};

    pub(super) fn create(folder: &Path) -> io::Result<File> {
        let flags = OFlags::TMPFILE | OFlags::RDWR | OFlags::CLOEXEC;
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
            draft.put_in_place(&target).unwrap();
            drop(make(folder).unwrap());
            assert_eq!((fs::read_to_string(&target).unwrap().as_str(), files()), (text, 1));
        }
        let draft = Draft::with_name(folder).unwrap();
        assert_eq!(files(), 2);
        drop(discard_drafts());
        assert_eq!(files(), 1);
        drop(draft);
    }

    fn draft_of(text: &str, folder: &Path) -> Draft {
        let mut draft = Draft::new(folder).unwrap();
        draft.file().write_all(text.as_bytes()).unwrap();
        draft
    }

    #[test]
    fn a_draft_that_cannot_be_like_the_old_file_is_copied_into_it() {
        let mut old = NamedTempFile::new().unwrap();
        for text in ["some bytes", "more bytes than before", "few"] {
            let mut draft = draft_of(text, folder_of(old.path()));
            draft.is_like_the_old = false;
            draft.put_in_place(old.path()).unwrap();
            // Through the handle that was opened first, which a rename would have left behind.
            assert_eq!(old.rewind().and_then(|()| io::read_to_string(&mut old)).unwrap(), text);
        }
    }

    #[test]
    fn a_whole_draft_that_cannot_be_put_in_place_is_kept() {
        let folder = tempfile::tempdir().unwrap();
        let (draft, target) = (draft_of("work", folder.path()), folder.path().join("a"));
        fs::create_dir(&target).unwrap();
        let message = draft.put_in_place(&target).unwrap_err().to_string();
        assert_eq!(fs::read_to_string(message.split_once(" is in ").unwrap().1).unwrap(), "work");
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn a_file_that_cannot_be_flushed_is_no_failure() {
        let device = File::options().write(true).open("/dev/null").unwrap();
        assert!(device.sync_all().is_err() && flush(&device).is_ok());
        assert!(means_loss(&rustix::io::Errno::IO.into()));
    }
}
