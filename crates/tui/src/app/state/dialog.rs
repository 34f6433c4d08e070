//! What can be open over the panes.

use std::path::PathBuf;

use super::{Browser, FindList, Pane, Prompt};
use crate::app::work::files::Save;

pub(crate) enum Dialog {
    Prompt(Prompt),
    Browser(Box<Browser>),
    Finds(Box<FindList>),
    Help {
        page: usize,
        scroll: usize,
    },
    Page {
        title: &'static str,
        lines: Vec<String>,
        scroll: usize,
    },
    /// Until the page with this title is worked out.
    Waiting(&'static str),
    Plot,
    /// A drawing that has been replaced cannot be saved until it is brought back.
    ConfirmQuit {
        pane: Pane,
        can_save: bool,
    },
    ConfirmReplace(Box<Save>),
    /// Offers the unsaved work that an earlier run left in this file.
    Recover(PathBuf),
}
