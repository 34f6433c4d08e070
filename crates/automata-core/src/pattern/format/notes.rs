//! A pattern's name, author and comments, as files hold them.

use std::io::{self, Write};

use super::{Out, text};
use crate::error::{Error, Result};
use crate::pattern::Notes;

impl Notes {
    /// Real files have a few thousand comment lines at most; each costs far more than its bytes.
    pub(super) const MAX_COMMENTS: usize = 1_000_000;

    pub(super) fn add_comment(&mut self, comment: &str) -> Result<()> {
        if self.comments.len() == Self::MAX_COMMENTS {
            return Err(Error::TooLarge(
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
        let label = |label| text::after(comment.trim_start(), label);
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
