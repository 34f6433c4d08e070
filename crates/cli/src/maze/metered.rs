//! Showing how much of a maze has been written.

use std::io::{self, Write};

use crate::progress::Progress;

/// A writer that shows its progress. The library ends a write with each line of a maze.
pub(super) struct Metered<'a> {
    out: &'a mut dyn Write,
    progress: Option<Progress>,
    all_lines: f64,
    lines: u64,
    pub(super) bytes: u64,
}

impl<'a> Metered<'a> {
    pub(super) fn new(out: &'a mut dyn Write, progress: Option<Progress>, all_lines: f64) -> Self {
        Self { out, progress, all_lines, lines: 0, bytes: 0 }
    }
}

impl Write for Metered<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.out.write_all(bytes)?;
        self.bytes += bytes.len() as u64;
        self.lines += u64::from(bytes.ends_with(b"\n"));
        if let Some(progress) = &mut self.progress {
            let share = self.lines as f64 / self.all_lines;
            progress.show(share, || format!("writing, {} MB", self.bytes / 1_000_000));
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
