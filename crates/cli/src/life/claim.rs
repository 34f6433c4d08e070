//! Keeping a second search away from a census file, whose saves would undo the first one's.

use std::ffi::OsString;
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

/// A lock, which the system lifts however the program ends. It is on a hidden file beside the
/// census, because each save puts a new file in the census's own place.
pub(super) struct Claim {
    path: PathBuf,
    _locked: File,
}

impl Claim {
    /// There is none where the folder or its file system allows no lock.
    pub(super) fn on(census: &Path) -> Result<Option<Self>> {
        let Some(mut path) = gridlab_support::true_name(census) else { return Ok(None) };
        let parts = [".".as_ref(), path.file_name().unwrap_or_default(), ".lock".as_ref()];
        path.set_file_name(OsString::from_iter(parts));
        loop {
            let opened = File::options().append(true).create(true).open(&path);
            // Another user's lock may only be read, which is enough to wait on it.
            let Ok(file) = opened.or_else(|_| File::open(&path)) else { return Ok(None) };
            match file.try_lock() {
                Ok(()) if is_still_at(&file, &path) => {
                    return Ok(Some(Self { path, _locked: file }));
                }
                Ok(()) => {}
                Err(TryLockError::Error(_)) => return Ok(None),
                Err(TryLockError::WouldBlock) => bail!(
                    "another search is writing to {}; give this one a file of its own, and add \
                     them up with --merge",
                    census.display()
                ),
            }
        }
    }
}

/// A search that has just ended may have removed the file between our opening and locking it.
fn is_still_at(file: &File, path: &Path) -> bool {
    let Ok(found) = fs::metadata(path) else { return false };
    #[cfg(unix)]
    let number = std::os::unix::fs::MetadataExt::ino;
    #[cfg(not(unix))]
    let number = |file: &fs::Metadata| file.created().ok();
    !file.metadata().is_ok_and(|own| number(&own) != number(&found))
}

impl Drop for Claim {
    fn drop(&mut self) {
        _ = fs::remove_file(&self.path);
    }
}
