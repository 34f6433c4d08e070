//! Text from outside must not steer the terminal.

/// Whether a terminal would act on this character, or reorder a line for it.
pub fn is_unprintable(symbol: char) -> bool {
    symbol.is_control() || matches!(symbol, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// The text as one line, with a space for a tab and U+FFFD for anything else that
/// [is unprintable](is_unprintable).
pub fn printable(text: &str) -> String {
    text.replace('\t', " ").replace(is_unprintable, "\u{fffd}")
}

#[cfg(test)]
mod tests {
    #[test]
    fn escapes_and_overrides_are_replaced() {
        assert_eq!(super::printable("é\t\x1b[2J\u{9b}\u{202e}\n"), "é �[2J���");
    }
}
