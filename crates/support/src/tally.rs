//! Which symbols a picture in text is drawn with.

/// A picture has a handful, and random bytes must not make the counting slow.
const MAX_RARE_SYMBOLS: usize = 16;

/// The symbols other than blanks and control characters, each with its count, commonest first.
pub fn tally(symbols: impl Iterator<Item = char>) -> Vec<(char, usize)> {
    let (mut ascii, mut counts) = ([0; 128], Vec::<(char, usize)>::new());
    symbols.for_each(|symbol| {
        if let Some(count) = ascii.get_mut(symbol as usize) {
            *count += 1;
        } else if let Some((_, count)) = counts.iter_mut().find(|(known, _)| *known == symbol) {
            *count += 1;
        } else if counts.len() < MAX_RARE_SYMBOLS {
            counts.push((symbol, 1));
        }
    });
    counts.extend(('\0'..).zip(ascii));
    counts.retain(|&(symbol, count)| {
        count > 0
            && symbol != crate::spacing::NO_SYMBOL
            && !crate::is_blank(symbol)
            && !symbol.is_control()
    });
    counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    counts
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_commonest_symbol_is_first() {
        assert_eq!(super::tally("a █\t█.█.\x1b".chars()), [('█', 3), ('.', 2), ('a', 1)]);
    }
}
