//! Results on stdout, as JSON or for people; everything else on stderr.

use std::fmt::Display;
use std::io::{self, Write};

use anyhow::Result;
use gridlab_support::{is_unprintable, printable};
use serde_json::{Value, json};

/// Where a command's result goes.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Report {
    Json,
    Text,
    /// Text on stderr, because stdout carries a pattern or a maze.
    Aside,
}

impl Report {
    pub(crate) fn choose(json: bool, stdout_is_taken: bool) -> Result<Self> {
        match (json, stdout_is_taken) {
            (true, true) => Err(crate::options::usage_error(
                "--json needs standard output to itself; give -o a file name",
            )),
            (true, false) => Ok(Self::Json),
            (false, true) => Ok(Self::Aside),
            (false, false) => Ok(Self::Text),
        }
    }

    /// Prints a JSON object, whole or as a line a key.
    pub(crate) fn print(self, object: &Value) -> Result<()> {
        match self {
            Self::Json => writeln!(io::stdout(), "{}", escaped(object))?,
            Self::Text => writeln!(io::stdout(), "{}", table(object))?,
            Self::Aside => tell(table(object)),
        }
        Ok(())
    }
}

/// JSON allows the control characters from U+007F up unescaped, and terminals obey them.
fn escaped(object: &Value) -> String {
    let escape = |symbol: char| {
        if is_unprintable(symbol) { format!("\\u{:04x}", u32::from(symbol)) } else { symbol.into() }
    };
    object.to_string().chars().map(escape).collect()
}

fn table(object: &Value) -> String {
    let fields = object.as_object().into_iter().flatten().filter(|(_, value)| !value.is_null());
    let width = fields.clone().map(|(key, _)| key.len()).max().unwrap_or(0);
    let rows =
        fields.map(|(key, value)| format!("{:width$}  {}", key.replace('_', " "), plain(value)));
    rows.collect::<Vec<_>>().join("\n")
}

/// Rows under their headings. The first `numeric` columns are aligned to the right.
pub(crate) fn columns<const N: usize>(
    headings: [&str; N],
    numeric: usize,
    rows: impl Iterator<Item = [String; N]>,
) -> String {
    let mut lines = vec![headings.map(str::to_owned)];
    lines.extend(rows.map(|row| row.map(|text| printable(&text))));
    let widths: [usize; N] = std::array::from_fn(|at| {
        lines.iter().map(|line| line[at].chars().count()).max().unwrap_or(0)
    });
    let aligned = |line: &[String; N]| {
        let cells = line.iter().zip(widths).enumerate().map(|(at, (text, width))| {
            let padding = " ".repeat(width - text.chars().count());
            if at < numeric { padding + text } else { format!("{text}{padding}") }
        });
        cells.collect::<Vec<_>>().join("  ").trim_end().to_owned()
    };
    lines.iter().map(aligned).collect::<Vec<_>>().join("\n")
}

fn plain(value: &Value) -> String {
    match value {
        Value::String(text) => printable_lines(text),
        Value::Bool(yes) => if *yes { "yes" } else { "no" }.to_owned(),
        Value::Number(number) if number.is_f64() => {
            format!("{:.6}", number.as_f64().unwrap_or(f64::NAN))
        }
        Value::Array(items) => items.iter().map(plain).collect::<Vec<_>>().join(", "),
        Value::Object(fields) => {
            let fields = fields.iter().map(|(key, value)| format!("{key} {}", plain(value)));
            fields.collect::<Vec<_>>().join(", ")
        }
        other => other.to_string(),
    }
}

fn printable_lines(text: &str) -> String {
    text.split('\n').map(printable).collect::<Vec<_>>().join("\n")
}

/// As a shell takes it for one word.
pub(crate) fn for_shell(word: &str) -> String {
    let is_plain = |symbol: char| symbol.is_alphanumeric() || "/._-+,".contains(symbol);
    match !word.is_empty() && word.chars().all(is_plain) {
        true => word.to_owned(),
        false => format!("'{}'", word.replace('\'', r"'\''")),
    }
}

/// A whole number is written as one.
pub(crate) fn number(value: f64) -> Value {
    if value.fract() == 0.0 { json!(value as u128) } else { value.into() }
}

/// Writes a line to stderr. If that is closed, there is nobody left to tell.
pub(crate) fn tell(message: impl Display) {
    let _ = writeln!(io::stderr(), "{}", printable_lines(&message.to_string()));
}

pub(crate) fn warn(message: impl Display) {
    tell(format_args!("gridlab: warning: {message}"));
}
