//! Golly's `.rule` files, as sections.

use std::fmt;

use gridlab_support::{Lines, is_blank, is_fence};

use super::{Compiled, Palette, transitions, tree};

/// What is wrong with a rule file, and on which line.
#[derive(Debug)]
pub(in crate::life) struct Fault {
    line: usize,
    cause: String,
}

impl Fault {
    pub(super) fn new(line: usize, cause: impl Into<String>) -> Self {
        Self { line, cause: cause.into() }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.cause)
    }
}

pub(super) struct Section<'a> {
    /// `TABLE`, say; what follows that on its line; and the number of the line.
    title: &'a str,
    argument: &'a str,
    pub(super) start: usize,
    body: Vec<(usize, &'a str)>,
}

impl<'a> Section<'a> {
    /// The lines that say something, with their numbers and without their comments.
    pub(super) fn lines(&self) -> impl Iterator<Item = (usize, &'a str)> {
        let bare = |text: &'a str| text.split('#').next().unwrap_or(text).trim_matches(is_blank);
        self.body
            .iter()
            .map(move |&(line, text)| (line, bare(text)))
            .filter(|(_, text)| !text.is_empty())
    }

    fn is(&self, title: &str) -> bool {
        self.title.eq_ignore_ascii_case(title)
    }
}

/// The sections of one rule, from its `@RULE` line to the next.
pub(in crate::life) struct RuleFile<'a> {
    sections: Vec<Section<'a>>,
}

impl<'a> RuleFile<'a> {
    /// Each rule in these numbered lines.
    pub(in crate::life) fn all_in(lines: impl Iterator<Item = (usize, &'a str)>) -> Vec<Self> {
        let mut files: Vec<Self> = Vec::new();
        let mut is_open = false;
        for (start, line) in lines {
            let text = line.trim_matches(is_blank);
            let heading =
                text.strip_prefix('@').filter(|rest| rest.starts_with(char::is_alphabetic));
            if let Some(heading) = heading {
                let (title, argument) = heading.split_once(is_blank).unwrap_or((heading, ""));
                let argument = argument.split_whitespace().next().unwrap_or_default();
                let section = Section { title, argument, start, body: Vec::new() };
                match files.last_mut().filter(|_| !section.is("RULE")) {
                    Some(file) => file.sections.push(section),
                    None => files.push(Self { sections: vec![section] }),
                }
            }
            is_open = heading.is_some() || (is_open && !is_fence(text));
            if let Some(file) = files.last_mut().filter(|_| is_open && heading.is_none()) {
                file.sections.last_mut().expect("a file has a section").body.push((start, text));
            }
        }
        files
    }

    /// A `.rule` file; or an older `.table` or `.tree` file, which is that one section's body.
    pub(in crate::life) fn of(text: &'a str) -> Self {
        Self::all_in(Lines::new(text).numbered()).into_iter().next().unwrap_or_else(|| {
            let mut section = Section {
                title: "",
                argument: "",
                start: 1,
                body: Lines::new(text).numbered().collect(),
            };
            let is_tree = section.lines().any(|(_, text)| text.starts_with("num_"));
            section.title = if is_tree { "TREE" } else { "TABLE" };
            Self { sections: vec![section] }
        })
    }

    /// What its `@RULE` line calls it.
    pub(in crate::life) fn name(&self) -> Option<&'a str> {
        self.section("RULE").map(|section| section.argument).filter(|name| !name.is_empty())
    }

    pub(in crate::life) fn first_line(&self) -> usize {
        self.sections[0].start
    }

    fn section(&self, title: &str) -> Option<&Section<'a>> {
        self.sections.iter().find(|section| section.is(title))
    }

    /// `None` for a file that only gives colours to a rule from elsewhere.
    pub(in crate::life) fn compiled(&self) -> Option<Result<Compiled, Fault>> {
        let section =
            self.sections.iter().find(|section| section.is("TABLE") || section.is("TREE"))?;
        Some(if section.is("TREE") {
            tree::read(section).map(Compiled::from)
        } else {
            transitions::read(section)
        })
    }

    pub(in crate::life) fn has_palette(&self) -> bool {
        self.section("COLORS").is_some()
    }

    pub(in crate::life) fn paint(&self, palette: &mut Palette) {
        self.section("NAMES").inspect(|section| palette.read_names(section));
        self.section("COLORS").inspect(|section| palette.read_colours(section));
    }

    /// The file under this name, with the colours and the names of `other` if it is given.
    pub(in crate::life) fn text(&self, name: &str, other: Option<&RuleFile<'_>>) -> String {
        let is_palette = |section: &&Section<'_>| section.is("COLORS") || section.is("NAMES");
        let borrowed = other.into_iter().flat_map(|other| &other.sections).filter(is_palette);
        let mut text = format!("@RULE {name}\n");
        for section in self.sections.iter().chain(borrowed) {
            if !section.is("RULE") {
                text += &format!("@{}\n", section.title.to_uppercase());
            }
            for (_, line) in &section.body {
                text.extend([&gridlab_support::printable(line), "\n"]);
            }
        }
        text
    }
}

/// The number that a word starts with. Like Golly, this takes what follows for a remark.
pub(super) fn leading_number(word: &str) -> Option<u64> {
    word[..word.find(|symbol: char| !symbol.is_ascii_digit()).unwrap_or(word.len())].parse().ok()
}
