//! Opening inputs, and writing outputs so that a failure leaves the old file whole.

use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::path::Path;

use anyhow::{Context, Result, anyhow};
use gridlab_support::{check_replaceable, is_same_file, is_stream, replace_file};

use crate::interrupt::{self, Interrupted};
use crate::options::usage_error;

pub(crate) const BUFFER_BYTES: usize = 1 << 16;
/// A longer file that one reader refuses is not worth trying on the other.
const MAX_SECOND_TRY_BYTES: usize = 1 << 22;

fn is_dash(path: &Path) -> bool {
    path == Path::new("-")
}

pub(crate) fn is_stdout(path: &Path) -> bool {
    is_dash(path) || ["/dev/stdout", "/dev/fd/1"].iter().any(|name| path == Path::new(name))
}

/// What to call an input in a message.
pub(crate) fn name(path: &Path) -> String {
    if is_dash(path) { "standard input".to_owned() } else { path.display().to_string() }
}

/// Gives `parse` the file, or stdin for `-`, and names the source in any error.
pub(crate) fn read<T>(path: &Path, parse: impl FnOnce(&mut dyn Read) -> Result<T>) -> Result<T> {
    if is_dash(path) {
        return parse(&mut io::stdin().lock()).with_context(|| name(path));
    }
    let mut file = File::open(path).with_context(|| format!("cannot open {}", path.display()))?;
    parse(&mut file).with_context(|| name(path))
}

/// As [`read`]. If the file is refused, `advise` sees its bytes, and may add to the message.
pub(crate) fn read_or_advise<T>(
    path: &Path,
    parse: impl FnOnce(&mut dyn Read) -> Result<T>,
    advise: impl FnOnce(&[u8]) -> Option<&'static str>,
) -> Result<T> {
    read(path, |source| {
        let mut start = Vec::new();
        source.take(MAX_SECOND_TRY_BYTES as u64).read_to_end(&mut start)?;
        if start.len() == MAX_SECOND_TRY_BYTES {
            return parse(&mut start.chain(source));
        }
        parse(&mut &start[..]).map_err(|error| match advise(&start) {
            _ if is_census(&start) => {
                anyhow!("this is a census; `gridlab {}` lists its finds", name(path))
            }
            Some(advice) => anyhow!("{error:#}\n{advice}"),
            None => error,
        })
    })
}

fn is_census(bytes: &[u8]) -> bool {
    automata_core::Finds::read(bytes).is_ok()
}

/// The error, followed by each piece of advice.
pub(crate) fn with_advice(
    error: anyhow::Error,
    advice: impl Iterator<Item = &'static str>,
) -> anyhow::Error {
    advice.fold(error, |error, advice| anyhow!("{error:#}; {advice}"))
}

/// Fails now if a [`write()`] after long work would.
pub(crate) fn prepare(path: &Path) -> Result<()> {
    if is_stdout(path) {
        Ok(())
    } else {
        check_replaceable(path).with_context(|| cannot_write(path))
    }
}

/// Whether writing to `output` would replace or spoil `input`.
pub(crate) fn is_over_input(output: &Path, input: &Path) -> bool {
    is_same_file(or_device(output, "/dev/stdout"), or_device(input, "/dev/stdin"))
}

/// Refuses to put `what` in the place of a file that the command reads.
pub(crate) fn spare_input(what: &str, output: &Path, input: Option<&Path>) -> Result<()> {
    match input.filter(|input| is_over_input(output, input)) {
        Some(input) => {
            Err(usage_error(&format!("{what} would replace the input, {}", name(input))))
        }
        None => Ok(()),
    }
}

/// Whether two outputs go to one place, under whatever names.
pub(crate) fn collide(one: &Path, other: &Path) -> bool {
    one == other
        || (is_stdout(one) && is_stdout(other))
        || is_same_file(or_device(one, "/dev/stdout"), or_device(other, "/dev/stdout"))
}

fn or_device<'a>(path: &'a Path, device: &'static str) -> &'a Path {
    if is_dash(path) { Path::new(device) } else { path }
}

/// Whether what is written to `path` becomes a file of that name.
pub(crate) fn is_regular(path: &Path) -> bool {
    !is_stdout(path) && !is_stream(path)
}

pub(crate) fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

/// Replaces a file that holds work, which a signal must not cut short as it does a [`write()`].
pub(crate) fn save(path: &Path, fill: impl FnOnce(&mut File) -> Result<()>) -> Result<()> {
    interrupt::deferred_to_save(true, || replace_file(path, fill))
        .with_context(|| cannot_write(path))
}

/// Whether there is something to go on from. An empty file is what `mktemp` or `touch` leaves.
pub(crate) fn has_content(path: &Path) -> bool {
    path.metadata().is_ok_and(|found| found.len() > 0)
}

/// Gives `fill` a buffered writer to the file, or to stdout for `-`.
///
/// A regular file is written beside its target and renamed over it. A pipe or a device is
/// written in place.
pub(crate) fn write(path: &Path, fill: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    if is_stdout(path) {
        return buffered(io::stdout().lock(), fill).context("cannot write to standard output");
    }
    let write = || replace_file(path, |file| buffered(file, fill));
    // A pipe can keep a write waiting, and has no draft to remove.
    let written = if is_stream(path) { write() } else { interrupt::deferred(write) };
    match written {
        Err(error) if interrupt::pressed() && !error.is::<Interrupted>() => Err(Interrupted.into()),
        Err(error) if error.is::<Interrupted>() => Err(error),
        other => other.with_context(|| cannot_write(path)),
    }
}

fn buffered(sink: impl Write, fill: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let mut writer =
        Watched { sink: BufWriter::with_capacity(BUFFER_BYTES, sink), is_closed: false };
    let filled = fill(&mut writer).and_then(|()| Ok(writer.flush()?));
    // Encoders wrap the error in their own, where it could not be recognised.
    if writer.is_closed { Err(io::Error::from(io::ErrorKind::BrokenPipe).into()) } else { filled }
}

/// Notes a closed pipe, and fails once Ctrl-C is pressed, so a draft is removed on the way out. It
/// comes before the buffer, which a picture that compresses well takes seconds to fill.
struct Watched<W> {
    sink: W,
    is_closed: bool,
}

impl<W: Write> Write for Watched<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if interrupt::pressed() {
            return Err(io::Error::other(Interrupted));
        }
        self.sink.write(bytes).inspect_err(|error| self.is_closed |= is_closed_pipe(error))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.sink.flush().inspect_err(|error| self.is_closed |= is_closed_pipe(error))
    }
}

pub(crate) fn is_closed_pipe(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::BrokenPipe
}
