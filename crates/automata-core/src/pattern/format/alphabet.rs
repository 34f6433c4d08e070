//! Which symbols of a picture are live cells, and which are dead.

use gridlab_support::{Spacing, tally};

/// Plaintext's own.
const PLAIN_LIVE: &str = "Oo*";
/// Of two symbols, one from this list is the dead one. `0` is live beside any of the others.
const USUAL_DEAD: &str = ".-_,·□░○0";
const USUAL_LIVE: &str = "Oo*#Xx1@+█■●";
/// Fewer cells in unknown symbols are more likely a word than a picture.
const FEWEST_UNKNOWN_CELLS: usize = 9;

/// The symbols that the caller has named. Either may be empty.
#[derive(Clone, Debug, Default)]
pub(super) struct Named {
    pub(super) live: String,
    pub(super) dead: String,
}

impl Named {
    pub(super) fn is_empty(&self) -> bool {
        self.live.is_empty() && self.dead.is_empty()
    }

    /// Whether pictures are often drawn in this symbol, or this one is.
    pub(super) fn is_likely(&self, symbol: char) -> bool {
        [USUAL_DEAD, USUAL_LIVE, &self.live, &self.dead].iter().any(|list| list.contains(symbol))
    }

    /// Whether a line is words, rather than a row that may have a slip in it.
    pub(super) fn is_prose(&self, line: &str) -> bool {
        let cells = Spacing::of([line].into_iter()).cells(line).map(|(_, symbol)| symbol);
        let sample: Vec<char> = cells.take(200).collect();
        let symbols = tally(sample.iter().copied());
        let is_strange = |symbol: char| !self.is_likely(symbol) && !symbol.is_ascii_digit();
        let is_word = |three: &[char]| {
            three.iter().all(|letter| letter.is_alphabetic())
                && three.iter().any(|&letter| is_strange(letter))
                && three.iter().any(|&letter| letter != three[0])
        };
        let strange = symbols.iter().filter(|&&(symbol, _)| is_strange(symbol));
        symbols.len() > 2
            && (sample.windows(3).any(is_word) || 3 * total(strange) > total(&symbols))
    }
}

pub(super) fn is_usually_dead(symbol: char) -> bool {
    USUAL_DEAD.contains(symbol)
}

pub(super) fn is_usually_live(symbol: char) -> bool {
    USUAL_LIVE.contains(symbol)
}

fn total<'a>(symbols: impl IntoIterator<Item = &'a (char, usize)>) -> usize {
    symbols.into_iter().map(|(_, count)| count).sum()
}

#[derive(Default)]
pub(super) struct Alphabet {
    live: String,
    dead: String,
    /// Set if only the rarity of the live symbol speaks for it.
    pub(super) is_guessed: bool,
}

impl Alphabet {
    /// From the [`tally`] of a picture's symbols. The error is why there is no telling.
    pub(super) fn of(
        symbols: &[(char, usize)],
        has_gaps: bool,
        named: &Named,
    ) -> Result<Self, String> {
        let all = || symbols.iter().map(|&(symbol, _)| symbol);
        if !named.is_empty() {
            let or_the_rest = |own: &str, other: &str| match own {
                "" => all().filter(|&symbol| !other.contains(symbol)).collect(),
                _ => own.to_owned(),
            };
            let (live, dead) = (&named.live, &named.dead);
            return Ok(Self::new(or_the_rest(live, dead), or_the_rest(dead, live)));
        }
        let has_dots = all().any(|symbol| symbol == '.');
        let has_plain_live = all().any(|symbol| PLAIN_LIVE.contains(symbol));
        let is_one_symbol = symbols.len() == 1;
        if has_dots && (is_one_symbol || has_plain_live)
            || has_plain_live && is_one_symbol && !has_gaps
        {
            return Ok(Self::new(PLAIN_LIVE, "."));
        }
        let is_ample = total(symbols) >= FEWEST_UNKNOWN_CELLS;
        match *symbols {
            [] => Ok(Self::default()),
            [('0', _)] if has_gaps => Ok(Self::new('0', "")),
            [(only, _)] if is_usually_dead(only) => Ok(Self::new("", only)),
            [(only, _)] if is_usually_live(only) || has_gaps || is_ample => Ok(Self::new(only, "")),
            [(only, _)] => {
                Err(format!("{only:?} may be a live cell (--live) or a dead one (--dead)"))
            }
            [(common, most), (rare, fewer), ..] => {
                let is_dead_beside = |symbol: char, other: char| match (symbol, other) {
                    ('0', _) => !is_usually_dead(other),
                    (_, '0') => is_usually_dead(symbol),
                    ('b', 'o') => true,
                    _ => is_usually_dead(symbol) && !is_usually_dead(other),
                };
                if is_dead_beside(common, rare) {
                    Ok(Self::new(rare, common))
                } else if is_dead_beside(rare, common) {
                    Ok(Self::new(common, rare))
                } else if is_ample && most >= 2 * fewer {
                    Ok(Self { is_guessed: true, ..Self::new(rare, common) })
                } else {
                    Err(format!("the live cells may be {common:?} or {rare:?}; --live says which"))
                }
            }
        }
    }

    fn new(live: impl Into<String>, dead: impl Into<String>) -> Self {
        Self { live: live.into(), dead: dead.into(), is_guessed: false }
    }

    /// Whether it is `O` or `*`, and `.`.
    pub(super) fn is_plaintext(&self) -> bool {
        self.live == PLAIN_LIVE && self.dead == "."
    }

    /// Whether blanks are all that shows where the dead cells are.
    pub(super) fn has_blank_dead(&self) -> bool {
        self.dead.is_empty() || self.dead.contains(' ')
    }

    pub(super) fn has_zeros(&self) -> bool {
        self.dead == "0"
    }

    /// `None` for a symbol that is neither live nor dead.
    pub(super) fn is_live(&self, symbol: char) -> Option<bool> {
        let is_in = |list: &str| list.chars().any(|known| known == symbol);
        if is_in(&self.dead) { Some(false) } else { is_in(&self.live).then_some(true) }
    }

    /// For a message.
    pub(super) fn describe(&self) -> String {
        let list = |symbols: &str| match symbols {
            "" => "a space".to_owned(),
            PLAIN_LIVE => "O or *".to_owned(),
            _ => gridlab_support::printable(symbols),
        };
        format!("a dead cell ({}) or a live one ({})", list(&self.dead), list(&self.live))
    }
}
