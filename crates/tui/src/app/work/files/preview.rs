//! Reads the file that is chosen in the browser, apart from the files that are opened and saved.

use std::fs;
use std::path::PathBuf;

use automata_core::RuleBook;

use super::folder::{self, Entry};
use super::open::{self, Document};
use crate::app::work::{JobContext, Service};

/// Reading cannot be cancelled, so a larger file would hold up the previews after it.
const MAX_BYTES: u64 = 8 << 20;

pub(crate) enum Preview {
    Document(Document),
    Folder(Vec<Entry>),
    /// Why there is nothing to show.
    Note(String),
}

pub(crate) struct PreviewService(pub(crate) RuleBook);

impl Service for PreviewService {
    type Job = PathBuf;
    type Report = (PathBuf, Preview);

    fn overtakes(_: &PathBuf) -> bool {
        true
    }

    fn serve(&mut self, path: PathBuf, context: &JobContext) -> Self::Report {
        let preview = match fs::metadata(&path) {
            _ if context.is_overtaken() => Err(String::new()),
            Ok(found) if found.is_dir() => folder::list(&path).map(Preview::Folder),
            Ok(found) if found.len() > MAX_BYTES => Err("too large for a preview".to_owned()),
            _ => open::open(&path, &self.0).map(Preview::Document),
        };
        // The list beside it says which file it is.
        let named = format!("{}: ", path.display());
        (path, preview.unwrap_or_else(|cause| Preview::Note(cause.replacen(&named, "", 1))))
    }
}
