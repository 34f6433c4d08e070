//! A pattern's name, author and comments, as files hold them.

use std::io::{self, Write};

use super::{Out, after};
use crate::error::{Error, Limit, Result};
use crate::pattern::Notes;

/// A longer line is wrapped. Shorter ones, with their links and scripts, stay as they were written.
const LONGEST_LINE: usize = 250;
const WRAPPED_LINE: usize = 70;

impl Notes {
    /// Real files have a few thousand comment lines at most; each costs far more than its bytes.
    pub(super) const MAX_COMMENTS: usize = 1_000_000;

    pub(super) fn add_comment(&mut self, comment: &str) -> Result<()> {
        if self.comments.len() == Self::MAX_COMMENTS {
            return Err(Error::TooLarge(
                Limit::File,
                "the file has more than a million comment lines".to_owned(),
            ));
        }
        self.comments.push(comment.strip_prefix(' ').unwrap_or(comment).to_owned());
        Ok(())
    }

    /// Takes a line that starts with `#N`, `#O`, `#C` or `#D`; any other `#` line is a comment.
    pub(super) fn add_tagged(&mut self, line: &str) -> Result<()> {
        let (tag, rest) = line[1..].split_at_checked(1).unwrap_or(("", ""));
        match tag {
            _ if !rest.is_empty() && !rest.starts_with(char::is_whitespace) => {
                self.add_comment(&line[1..])
            }
            "N" | "n" if self.name.is_none() => self.set(|notes| &mut notes.name, rest),
            "O" | "o" if self.author.is_none() => self.set(|notes| &mut notes.author, rest),
            "C" | "c" | "D" | "d" => self.add_comment(rest),
            _ => self.add_comment(&line[1..]),
        }
    }

    /// Takes a comment that may start with `Name:` or `Author:`.
    pub(super) fn add_labelled(&mut self, comment: &str) -> Result<()> {
        let label = |label| after(comment.trim_start(), label);
        match (label("Name:"), label("Author:")) {
            (Some(name), _) if self.name.is_none() => self.set(|notes| &mut notes.name, name),
            (_, Some(author)) if self.author.is_none() => {
                self.set(|notes| &mut notes.author, author)
            }
            _ => self.add_comment(comment),
        }
    }

    fn set(&mut self, field: fn(&mut Self) -> &mut Option<String>, text: &str) -> Result<()> {
        *field(self) = Some(text.trim().to_owned()).filter(|text| !text.is_empty());
        Ok(())
    }

    pub(super) fn is_empty(&self) -> bool {
        self.name.is_none() && self.author.is_none() && self.comments.is_empty()
    }

    /// The notes without long lines, whose ends Golly would read as cells. What does not fit of a
    /// name or an author becomes a comment.
    pub(super) fn wrapped(&self) -> Result<Self> {
        let mut notes = Self::default();
        let mut first_line = |text: Option<&str>| -> Result<_> {
            let mut lines = text.into_iter().flat_map(wrap);
            let first = lines.next().map(str::to_owned);
            lines.try_for_each(|line| notes.add_comment(line)).map(|()| first)
        };
        let (name, author) =
            (first_line(self.name.as_deref())?, first_line(self.author.as_deref())?);
        for line in self.comments.iter().flat_map(|comment| wrap(comment)) {
            notes.add_comment(&format!(" {line}"))?;
        }
        Ok(Self { name, author, ..notes })
    }

    /// Writes the name, the author and the comments, each after its prefix and on one line.
    pub(super) fn write(
        &self,
        [name, author, comment]: [&str; 3],
        out: &mut Out<'_>,
    ) -> io::Result<()> {
        let labelled = [(name, &self.name), (author, &self.author)]
            .into_iter()
            .filter_map(|(prefix, text)| Some((prefix, text.as_ref()?)));
        for (prefix, text) in labelled.chain(self.comments.iter().map(|text| (comment, text))) {
            let text = text.replace(|symbol: char| symbol.is_control() && symbol != '\t', " ");
            writeln!(out, "{}", format!("{prefix} {text}").trim_end())?;
        }
        Ok(())
    }
}

/// Breaks at spaces, and inside a word only if that is itself too long.
fn wrap(text: &str) -> impl Iterator<Item = &str> {
    let (mut rest, is_long) = (Some(text), text.len() > LONGEST_LINE);
    std::iter::from_fn(move || {
        let text = rest.take()?;
        let starts = text.char_indices().take_while(|&(at, _)| at <= LONGEST_LINE);
        let spaces =
            starts.clone().filter(|&(at, symbol)| at > 0 && symbol == ' ').map(|(at, _)| at);
        let space =
            spaces.clone().take_while(|&at| at <= WRAPPED_LINE).last().or(spaces.clone().next());
        let end = space.or(starts.last().map(|(at, _)| at).filter(|_| text.len() > LONGEST_LINE));
        let Some(end) = end.filter(|_| is_long && text.len() > WRAPPED_LINE) else {
            return Some(text);
        };
        rest = Some(text[end..].trim_start()).filter(|rest| !rest.is_empty());
        Some(&text[..end])
    })
}
