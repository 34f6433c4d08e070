//! Replacing a file so that a failure leaves the old one whole.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use crate::draft::Draft;

const MAX_SYMLINKS: usize = 40;

/// Lets `fill` write a [`NewFile`], and finishes it.
///
/// # Errors
///
/// If the file is read-only, or `fill` or the file system fails.
pub fn replace_file<E: From<io::Error>>(
    path: &Path,
    fill: impl FnOnce(&mut File) -> Result<(), E>,
) -> Result<(), E> {
    let mut new = NewFile::begin(path)?;
    fill(new.file())?;
    Ok(new.finish()?)
}

/// A draft that takes the place of a file once it is whole, so that a failure leaves the old one
/// as it was. If the path leads to a [stream](is_stream), that is appended to instead.
#[derive(Debug)]
pub struct NewFile(Destination);

#[derive(Debug)]
enum Destination {
    Stream(File),
    File(Draft, PathBuf),
}

impl NewFile {
    /// An empty draft for the file that `path` leads to.
    ///
    /// # Errors
    ///
    /// As [`check_replaceable`].
    pub fn begin(path: &Path) -> io::Result<Self> {
        Ok(Self(match Target::of(path)? {
            Target::Stream(path) => Destination::Stream(open_stream(&path)?),
            Target::File(path) => Destination::File(draft_for(&path)?, path),
        }))
    }

    fn file(&mut self) -> &mut File {
        match &mut self.0 {
            Destination::Stream(file) => file,
            Destination::File(draft, _) => draft.file(),
        }
    }

    /// Puts the draft in the file's place.
    ///
    /// # Errors
    ///
    /// If the file system fails. Where the draft is whole, it is kept, and the message names it.
    pub fn finish(self) -> io::Result<()> {
        match self.0 {
            Destination::Stream(_) => Ok(()),
            Destination::File(draft, target) => draft.put_in_place(&target),
        }
    }

    /// Leaves the file alone, and gives the draft another name.
    ///
    /// # Errors
    ///
    /// As [`finish`](Self::finish).
    pub fn finish_as(self, other: &Path) -> io::Result<()> {
        match self.0 {
            Destination::Stream(_) => Ok(()),
            Destination::File(draft, _) => draft.put_in_place(other),
        }
    }
}

impl Write for NewFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file().flush()
    }
}

/// Finds out, before there is anything to lose, whether [`replace_file`] could begin.
///
/// # Errors
///
/// If the folder is missing or closed, or the file is read-only or is a folder.
pub fn check_replaceable(path: &Path) -> io::Result<()> {
    match Target::of(path)? {
        // Opening a pipe would wait for its reader, and closing it would send that away.
        Target::Stream(path) => fs::metadata(path).map(drop),
        Target::File(path) => draft_for(&path).map(drop),
    }
}

/// Whether `path` leads to a pipe, a device or an open descriptor, such as `/dev/stderr`.
pub fn is_stream(path: &Path) -> bool {
    matches!(Target::of(path), Ok(Target::Stream(_)))
}

/// The one name of the regular file that `path` leads to, which need not exist yet.
pub fn true_name(path: &Path) -> Option<PathBuf> {
    let Ok(Target::File(path)) = Target::of(path) else { return None };
    let in_its_folder = || Some(folder_of(&path).canonicalize().ok()?.join(path.file_name()?));
    path.canonicalize().ok().or_else(in_its_folder)
}

/// Whether both paths lead to one regular file, which need not exist yet.
pub fn is_same_file(one: &Path, other: &Path) -> bool {
    // This also sees through a descriptor, such as `/dev/stdout`.
    #[cfg(unix)]
    if let (Ok(one), Ok(other)) = (fs::metadata(one), fs::metadata(other)) {
        use std::os::unix::fs::MetadataExt;
        return one.is_file() && (one.dev(), one.ino()) == (other.dev(), other.ino());
    }
    true_name(one).is_some_and(|name| Some(name) == true_name(other))
}

pub(crate) fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// What a path leads to, past any symlinks.
enum Target {
    /// It need not exist yet.
    File(PathBuf),
    Stream(PathBuf),
}

impl Target {
    fn of(path: &Path) -> io::Result<Self> {
        let mut path = path.to_owned();
        for _ in 0..MAX_SYMLINKS {
            // A descriptor is a link to whatever the shell opened, which is not ours to replace.
            if ["/dev/fd", "/proc/self/fd"].map(Path::new).map(Some).contains(&path.parent()) {
                return Ok(Self::Stream(path));
            }
            let Ok(target) = fs::read_link(&path) else { return Self::at(path) };
            path.pop();
            path.push(target);
        }
        Err(io::Error::other("too many levels of symbolic links"))
    }

    fn at(path: PathBuf) -> io::Result<Self> {
        let folder = || io::Error::new(ErrorKind::IsADirectory, "it is a folder");
        match fs::metadata(&path) {
            Ok(found) if found.is_dir() => Err(folder()),
            Ok(found) if !found.is_file() => Ok(Self::Stream(path)),
            Err(error) if error.kind() != ErrorKind::NotFound => Err(error),
            _ if path.to_string_lossy().ends_with(std::path::is_separator) => Err(folder()),
            _ => Ok(Self::File(path)),
        }
    }
}

fn open_stream(path: &Path) -> io::Result<File> {
    // Opened anew, it would have its own place in a log, and later messages would overwrite it.
    #[cfg(unix)]
    if path.ends_with("fd/2") {
        return Ok(std::os::fd::AsFd::as_fd(&io::stderr()).try_clone_to_owned()?.into());
    }
    File::options().append(true).open(path)
}

fn draft_for(target: &Path) -> io::Result<Draft> {
    let is_denied = |error: &io::Error| {
        matches!(error.kind(), ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem)
    };
    let folder = folder_of(target);
    let Ok(old) = fs::metadata(target) else {
        return Draft::new(folder).map_err(|error| match error.kind() {
            ErrorKind::NotFound if !folder.exists() => {
                io::Error::new(error.kind(), format!("there is no folder {}", folder.display()))
            }
            _ => error,
        });
    };
    // A rename asks only the folder for leave, and the superuser may open anything.
    let opened = File::options().write(true).open(target);
    if old.permissions().readonly() || opened.as_ref().is_err_and(is_denied) {
        return Err(io::Error::new(ErrorKind::PermissionDenied, "the file is read-only"));
    }
    let draft = match Draft::new(folder) {
        // A file may be open to us in a folder that is not, as when it is mounted in a container.
        Err(error) if is_denied(&error) => Draft::new(&std::env::temp_dir())?,
        other => other?,
    };
    Ok(draft.made_like(&old))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_target_that_cannot_be_written_is_known_beforehand() {
        let folder = tempfile::tempdir().unwrap();
        let locked = folder.path().join("locked");
        fs::write(&locked, "old").unwrap();
        let mut permissions = locked.metadata().unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(&locked, permissions).unwrap();
        for (name, cause) in [
            ("locked", "read-only"),
            ("no/file", "no folder"),
            (".", "a folder"),
            ("new/", "a folder"),
        ] {
            let path = folder.path().join(name);
            let written = replace_file(&path, |file| file.write_all(b"new"));
            for result in [check_replaceable(&path), written] {
                assert!(result.unwrap_err().to_string().contains(cause), "{name}");
            }
        }
        check_replaceable(&folder.path().join("new")).unwrap();
        assert_eq!(fs::read_to_string(locked).unwrap(), "old");
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }

    #[cfg(unix)]
    #[test]
    fn one_file_is_known_by_any_of_its_names() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name| folder.path().join(name);
        fs::create_dir(path("sub")).unwrap();
        std::os::unix::fs::symlink("a", path("link")).unwrap();
        for _ in ["before it exists", "and after"] {
            assert!(is_same_file(&path("link"), &path("sub/../a")));
            assert!(!is_same_file(&path("link"), &path("sub/a")));
            fs::write(path("a"), "").unwrap();
        }
        assert!(!is_same_file(Path::new("/dev/null"), Path::new("/dev/null")));
    }

    #[cfg(unix)]
    #[test]
    fn the_owner_and_the_permissions_stay() {
        use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
        let old = tempfile::NamedTempFile::new().unwrap();
        fs::set_permissions(&old, fs::Permissions::from_mode(0o664)).unwrap();
        // Only the superuser can give a file away. For anyone else it keeps the owner that it has.
        _ = chown(&old, Some(1234), Some(5678));
        let rights = || fs::metadata(&old).map(|it| (it.uid(), it.gid(), it.mode())).unwrap();
        let before = rights();
        replace_file(old.path(), |file| file.write_all(b"new")).unwrap();
        assert_eq!((rights(), fs::read(&old).unwrap()), (before, b"new".to_vec()));
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn a_descriptor_is_appended_to() {
        use std::os::fd::AsRawFd;
        let mut log = tempfile::NamedTempFile::new().unwrap();
        log.write_all(b"old ").unwrap();
        let path = PathBuf::from(format!("/dev/fd/{}", log.as_raw_fd()));
        replace_file(&path, |file| file.write_all(b"new")).unwrap();
        assert_eq!(fs::read_to_string(log.path()).unwrap(), "old new");
    }
}
