//! Replacing a file so that a failure leaves the old one whole.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use crate::draft::Draft;

const MAX_SYMLINKS: usize = 40;

/// Lets `fill` write a draft beside the file that `path` leads to, and renames it over that file,
/// so that a failure leaves the old one whole. A [stream](is_stream) is appended to instead.
///
/// # Errors
///
/// If the file is read-only, or `fill` or the file system fails.
pub fn replace_file<E: From<io::Error>>(
    path: &Path,
    fill: impl FnOnce(&mut File) -> Result<(), E>,
) -> Result<(), E> {
    match Target::of(path)? {
        Target::Stream(path) => fill(&mut open_stream(&path)?),
        Target::File(path) => {
            let mut draft = draft_for(&path)?;
            fill(draft.file())?;
            Ok(draft.rename_to(&path)?)
        }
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
    let old = fs::metadata(target).ok().map(|old| old.permissions());
    if let Some(permissions) = &old {
        // A rename asks only the folder for leave, and the superuser may open anything.
        let is_denied = |error: io::Error| error.kind() == ErrorKind::PermissionDenied;
        if permissions.readonly() || File::options().write(true).open(target).is_err_and(is_denied)
        {
            return Err(io::Error::new(ErrorKind::PermissionDenied, "the file is read-only"));
        }
    }
    let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty());
    let folder = folder.unwrap_or(Path::new("."));
    let mut draft = Draft::new(folder).map_err(|error| match error.kind() {
        ErrorKind::NotFound if !folder.exists() => {
            io::Error::new(error.kind(), format!("there is no folder {}", folder.display()))
        }
        _ => error,
    })?;
    old.map_or(Ok(()), |permissions| draft.file().set_permissions(permissions))?;
    Ok(draft)
}

#[cfg(test)]
mod tests {
    use std::io::Write;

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
