//! Replacing a file so that a failure leaves the old one whole.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

const MAX_SYMLINKS: usize = 40;

/// Lets `fill` write a draft beside the file that `path` leads to, and renames it over that file,
/// so that a failure leaves the old one whole.
///
/// # Errors
///
/// If `fill` or the file system fails.
pub fn replace_file<E: From<io::Error>>(
    path: &Path,
    fill: impl FnOnce(&mut File) -> Result<(), E>,
) -> Result<(), E> {
    let target = follow_symlinks(path)?;
    let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty());
    // Made by `File`, so that a new file gets the usual permissions and not a temporary's.
    let mut draft = tempfile::Builder::new()
        .prefix(".gridlab-")
        .make_in(folder.unwrap_or(Path::new(".")), |path| File::create_new(path))?;
    if let Ok(old) = fs::metadata(&target) {
        draft.as_file().set_permissions(old.permissions())?;
    }
    fill(draft.as_file_mut())?;
    draft.as_file().sync_all()?;
    draft.persist(target).map_err(|failure| failure.error)?;
    Ok(())
}

/// The file that `path` leads to, which need not exist yet.
fn follow_symlinks(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MAX_SYMLINKS {
        let Ok(target) = fs::read_link(&path) else { return Ok(path) };
        path.pop();
        path.push(target);
    }
    Err(io::Error::other("too many levels of symbolic links"))
}
