//! What a folder holds.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

#[derive(Clone)]
pub(crate) struct Entry {
    pub(crate) name: OsString,
    pub(crate) is_folder: bool,
}

impl Entry {
    pub(crate) fn is_hidden(&self) -> bool {
        self.name.as_encoded_bytes().starts_with(b".")
    }

    /// As it is shown and typed.
    pub(crate) fn label(&self) -> String {
        format!("{}{}", self.name.to_string_lossy(), if self.is_folder { "/" } else { "" })
    }

    /// Folders come first, and letter case does not matter.
    fn order(&self) -> (bool, String, OsString) {
        (!self.is_folder, self.name.to_string_lossy().to_lowercase(), self.name.clone())
    }
}

/// The empty path is the working folder.
pub(super) fn list(folder: &Path) -> Result<Vec<Entry>, String> {
    let found = fs::read_dir(folder.join("."))
        .map_err(|error| format!("cannot list {}: {error}", folder.display()))?;
    let entry =
        |found: fs::DirEntry| Entry { is_folder: found.path().is_dir(), name: found.file_name() };
    let mut entries: Vec<Entry> = found.flatten().map(entry).collect();
    entries.sort_by_cached_key(Entry::order);
    Ok(entries)
}

/// The file that is so many places after this one in its folder, or as near to that as there is.
pub(super) fn file_after(file: &Path, places: isize) -> Result<Option<PathBuf>, String> {
    let folder = file.parent().unwrap_or(Path::new(""));
    let here =
        Entry { name: file.file_name().unwrap_or_default().into(), is_folder: false }.order();
    let files = list(folder)?.into_iter().filter(|entry| !entry.is_folder && !entry.is_hidden());
    let steps = places.unsigned_abs();
    let other = match places > 0 {
        true => files.filter(|entry| entry.order() > here).take(steps).last(),
        false => files.rev().filter(|entry| entry.order() < here).take(steps).last(),
    };
    Ok(other.map(|entry| folder.join(entry.name)))
}
