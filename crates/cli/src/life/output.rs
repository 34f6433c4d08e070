//! What `-o` writes.

use std::io::Write;
use std::path::Path;

use anyhow::Result;
use automata_core::{Format, Pattern};

use crate::{files, options, report};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Output {
    Pattern(Format),
    Png,
    Gif,
}

impl Output {
    pub(super) fn parse(name: &str) -> Result<Self, automata_core::Error> {
        match name.to_lowercase().as_str() {
            "png" => Ok(Self::Png),
            "gif" => Ok(Self::Gif),
            _ => name.parse().map(Self::Pattern),
        }
    }

    /// Without an extension, as for a pipe, it is RLE.
    pub(super) fn for_path(path: &Path) -> Result<Self> {
        let Some(extension) = path.extension() else { return Ok(Self::Pattern(Format::Rle)) };
        let named = Format::from_path(path)
            .map(Self::Pattern)
            .or_else(|| Self::parse(&extension.to_string_lossy()).ok());
        named.ok_or_else(|| {
            options::usage_error("-o takes a name that ends in .rle, .cells, .lif, .life, .mc (each with .gz too), .png or .gif; or add --format")
        })
    }
}

/// Refuses to write `content` under a name by which it would be taken for a pattern or a picture.
pub(super) fn check_name(path: &Path, content: &str, extension: &str) -> Result<()> {
    let is_taken = path.extension().is_some_and(|own| {
        let own = own.to_string_lossy().to_lowercase();
        own != extension
            && (Output::parse(&own).is_ok() || ["gz", "rule", "csv", "json"].contains(&&*own))
    });
    if !is_taken {
        return Ok(());
    }
    let (name, better) = (path.display(), path.with_extension(extension));
    Err(options::usage_error(&format!(
        "{name} would not open as its name says, because {content} is {}; call it {}",
        extension.to_uppercase(),
        better.display()
    )))
}

pub(super) fn is_gzipped(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz"))
}

/// Writes the pattern, and warns if Golly will open the file differently.
pub(super) fn write_pattern(pattern: &Pattern, format: Format, path: &Path) -> Result<()> {
    files::write(path, |file: &mut dyn Write| match is_gzipped(path) {
        true => Ok(pattern.write_gzipped(format, file)?),
        false => Ok(pattern.write(format, file)?),
    })?;
    pattern.caveats(format).iter().for_each(report::warn);
    Ok(())
}
