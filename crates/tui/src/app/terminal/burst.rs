//! Tells a pasted pattern or maze from typing, where the terminal does not bracket a paste.

/// What the rows of a drawn pattern or maze are made of, besides box-drawing characters.
const PICTURE_SYMBOLS: &str = " .*#Oo+-|_SG01";
/// How the files that have a header begin it.
const HEADERS: [&str; 8] = ["x =", "x=", "#N ", "#C ", "#CXRLE", "#Life", "#MCell", "[M2]"];

/// More words than anyone types into a prompt are the prose around a pattern.
const MAX_TYPED_WORDS: usize = 12;

/// Whether characters that came all at once are text. They may be only the start of it.
///
/// Keys come at once too, from a script or over a slow line, so this looks for what no run of keys
/// has: `$` and `!` are not keys, and nor is a row of a picture.
pub(super) fn is_pasted(text: &str) -> bool {
    let lines = || text.split(['\r', '\n']).map(str::trim);
    let is_row = |line: &str| {
        let is_drawn =
            |symbol: char| PICTURE_SYMBOLS.contains(symbol) || ('─'..='▟').contains(&symbol);
        line.len() > 2
            && line.chars().all(is_drawn)
            && line.contains(|symbol| !" +-0SG".contains(symbol))
    };
    let is_apgcode = text.trim().split_once('_').is_some_and(|(kind, _)| {
        let digits = ["xs", "xp", "xq"].into_iter().find_map(|prefix| kind.strip_prefix(prefix));
        digits.is_some_and(|digits| digits.parse::<u64>().is_ok())
    });
    (text.len() > 2 && text.contains(['$', '!']))
        || lines().any(|line| HEADERS.iter().any(|header| line.starts_with(header)))
        || lines().filter(|line| is_row(line)).count() > 1
        || text.starts_with("{\"")
        || text
            .split(' ')
            .filter(|word| word.len() > 1 && word.chars().all(char::is_alphabetic))
            .count()
            > MAX_TYPED_WORDS
        || is_apgcode
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn files_are_told_from_keys() {
        let files = [
            "bo$2bo$3o!",
            "x = 36, y = 9, ru",
            "Try this:\r[code]\r#N Glider",
            ".O.\r..O\rOOO\r",
            "+--+--+\r|     |\r+--+--+\r|     |",
            "╭───╮\n│ S │\n",
            "xq4_153",
            "Here is the gun that we found last week, which fires one glider in each period of",
        ];
        assert_eq!(files.map(is_pasted), [true; 8]);
        let keys =
            ["\tcd", "pglider\rwa_b.rle\r", "RB3/S23\r", "---\r+++\r", "xllll\rjjj\ry", "!", "#"];
        assert_eq!(keys.map(is_pasted), [false; 7]);
    }
}
