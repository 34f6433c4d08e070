//! The lines of a saved or pasted file, and what surrounds its body.

/// The lines of a text with their numbers from 1, whatever ends them.
#[derive(Clone, Debug, Default)]
pub struct Lines<'a> {
    rest: &'a str,
    number: usize,
}

impl<'a> Lines<'a> {
    /// Starts at the first line of `text`.
    pub fn new(text: &'a str) -> Self {
        // Some editors end a file with Ctrl-Z, and some transfers pad it with zeros.
        Self { rest: text.trim_end_matches(['\0', '\x1A']), number: 0 }
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = (usize, &'a str);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        if self.rest.is_empty() {
            return None;
        }
        let end = self.rest.bytes().position(|byte| byte == b'\n' || byte == b'\r');
        let (line, rest) = self.rest.split_at(end.unwrap_or(self.rest.len()));
        let line_ends = ["\n", "\r\n", "\r\r\n", "\r"];
        self.rest = line_ends.into_iter().find_map(|end| rest.strip_prefix(end)).unwrap_or(rest);
        self.number += 1;
        // Files that were joined have a byte order mark each.
        Some((self.number, line.trim_start_matches('\u{FEFF}')))
    }
}

/// White space, with the invisible kinds that web pages leave in pasted text.
#[inline]
pub fn is_blank(symbol: char) -> bool {
    symbol.is_whitespace() || matches!(symbol, '\u{200B}' | '\u{FEFF}')
}

/// Whether this line opens or closes a block of code, in Markdown or on a forum.
#[inline]
pub fn is_fence(line: &str) -> bool {
    let line = line.trim_matches(is_blank);
    ["```", "~~~"].iter().any(|fence| line.starts_with(fence))
        || ["[code]", "[/code]"].iter().any(|tag| line.eq_ignore_ascii_case(tag))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_line_end_ends_one_line() {
        let lines: Vec<_> = Lines::new("\u{feff}a\r\nb\r\r\n\nc\rd\n\x1a\0").collect();
        assert_eq!(lines, [(1, "a"), (2, "b"), (3, ""), (4, "c"), (5, "d")]);
    }

    #[test]
    fn fences_are_told_from_rows() {
        assert!(["```text", "  ~~~", "[CODE]", "[/code] "].into_iter().all(is_fence));
        assert!(!["``", "[M2]", "+--+"].into_iter().any(is_fence));
    }
}
