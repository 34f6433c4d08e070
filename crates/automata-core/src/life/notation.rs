//! Rule strings, without their topology: `B3/S23`, `23/3`, `B2-a/S12`, `345/2/4`, `MAP…`
//! and `W30`.

use super::hensel;
use crate::kernel::Table;

const BASE64: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// The bits of a table index that are neighbours.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Neighbours(usize);

impl Neighbours {
    const MOORE: Self = Self(0b111_101_111);
    const HEXAGONAL: Self = Self(0b110_101_011);
    const VON_NEUMANN: Self = Self(0b010_101_010);

    pub(super) fn has(self, bit: usize) -> bool {
        self.0 & bit != 0
    }

    /// The letters that can follow a count.
    fn letters(self, count: usize) -> &'static str {
        match (self, count) {
            (Self::MOORE, _) => hensel::letters(count),
            (Self::HEXAGONAL, 2..=4) => "mop",
            _ => "",
        }
    }

    fn all_letters(self, count: usize) -> u32 {
        self.letters(count).bytes().map(letter_bit).sum::<u32>().max(letter_bit(b'a'))
    }

    fn count(self, cells: usize) -> usize {
        (cells & self.0).count_ones() as usize
    }

    fn suffix(self) -> &'static str {
        match self {
            Self::HEXAGONAL => "H",
            Self::VON_NEUMANN => "V",
            _ => "",
        }
    }

    /// Which bit of a `MAP` string decides these cells.
    fn map_index(self, cells: usize, has_states: bool) -> usize {
        // Golly reads a hexagonal map's top and bottom rows swapped, unless the rule has states.
        let is_swapped = self == Self::HEXAGONAL && !has_states;
        let order =
            if is_swapped { [2, 1, 0, 5, 4, 3, 8, 7, 6] } else { [8, 7, 6, 5, 4, 3, 2, 1, 0] };
        let read = order.into_iter().filter(|bit| (self.0 | Table::CENTRE) >> bit & 1 == 1);
        read.fold(0, |index, bit| index << 1 | (cells >> bit & 1))
    }

    fn map_length(self) -> usize {
        (2_usize << self.0.count_ones()).div_ceil(6)
    }
}

/// For each neighbour count, a bit for each Hensel letter on which a cell lives.
type Conditions = [u32; 9];

fn letter_bit(letter: u8) -> u32 {
    1 << (letter - b'a')
}

pub(super) struct Parsed {
    pub(super) table: Table,
    pub(super) states: u16,
    /// As the text gives them, whether or not the rule goes by all of them.
    pub(super) neighbours: Neighbours,
    pub(super) wolfram_number: Option<u8>,
}

/// Births, then survivals.
struct Lists {
    conditions: [Conditions; 2],
    neighbours: Neighbours,
}

impl Lists {
    /// The list, the count and the letters that decide these cells.
    fn entry(neighbours: Neighbours, cells: usize) -> (usize, usize, u32) {
        let count = neighbours.count(cells);
        let letters = letter_bit(match neighbours {
            Neighbours::MOORE => hensel::letter(cells),
            Neighbours::HEXAGONAL => hensel::hexagonal_letter(cells),
            _ => b'a',
        });
        (usize::from(cells & Table::CENTRE != 0), count, letters)
    }

    fn table(&self) -> Table {
        Table::from_fn(|cells| {
            let (list, count, letters) = Self::entry(self.neighbours, cells);
            self.conditions[list][count] & letters != 0
        })
    }

    fn describing(table: &Table, neighbours: Neighbours) -> Option<Self> {
        let mut by_outcome = [[[0; 9]; 2]; 2];
        for cells in 0..512 {
            let (list, count, letters) = Self::entry(neighbours, cells);
            by_outcome[usize::from(table.get(cells))][list][count] |= letters;
        }
        let [deaths, conditions] = by_outcome;
        let mut pairs = deaths.as_flattened().iter().zip(conditions.as_flattened());
        let (is_exact, lists) =
            (pairs.all(|(dead, live)| dead & live == 0), Self { conditions, neighbours });
        // Golly has no hexagonal letters, so a rule that needs them prints as a map.
        let is_printable = neighbours != Neighbours::HEXAGONAL || !lists.has_letters();
        (is_exact && is_printable).then_some(lists)
    }

    fn has_letters(&self) -> bool {
        let partial = |(count, &letters): (usize, &u32)| {
            letters != 0 && letters != self.neighbours.all_letters(count)
        };
        self.conditions.iter().any(|list| list.iter().enumerate().any(partial))
    }
}

/// `has_mode` is for the part before `History` or the like, whose states are a mode's.
pub(super) fn parse(text: &str, has_mode: bool) -> Result<Parsed, String> {
    let lower_case = text.to_ascii_lowercase();
    match lower_case.as_bytes() {
        [b'm', b'a', b'p', ..] => parse_map(&text[3..], has_mode),
        [b'w', ..] => parse_wolfram(&text[1..]),
        _ => parse_lists(&lower_case),
    }
}

/// One of Wolfram's rules for a row of cells. Each row makes the one below it, and stays.
fn parse_wolfram(text: &str) -> Result<Parsed, String> {
    let number = text.parse::<u8>().ok().filter(|number| number % 2 == 0);
    let number = number.ok_or("Wolfram's number must be even, and from 0 to 254")?;
    let table =
        Table::from_fn(|cells| cells & Table::CENTRE != 0 || number >> (cells >> 6) & 1 == 1);
    Ok(Parsed { table, states: 2, neighbours: Neighbours::MOORE, wolfram_number: Some(number) })
}

fn parse_lists(text: &str) -> Result<Parsed, String> {
    let (text, neighbours) = match text.find(['h', 'v']) {
        Some(at) if matches!(text.as_bytes().get(at + 1), None | Some(b'/')) => {
            let neighbours = if text[at..].starts_with('h') {
                Neighbours::HEXAGONAL
            } else {
                Neighbours::VON_NEUMANN
            };
            ([&text[..at], &text[at + 1..]].concat(), neighbours)
        }
        _ => (text.to_owned(), Neighbours::MOORE),
    };
    let [mut birth, mut survival, mut states] = [None; 3];
    let mut unlabelled = Vec::new();
    for part in parts(&text) {
        let slot = match part.as_bytes().first() {
            Some(b'b') => &mut birth,
            Some(b's') => &mut survival,
            Some(b'c' | b'g') => &mut states,
            _ => {
                unlabelled.push(part);
                continue;
            }
        };
        if slot.replace(&part[1..]).is_some() {
            return Err(format!("it has two {} parts", part[..1].to_uppercase()));
        }
    }
    if (birth, survival) == (None, None) && unlabelled.len() < 2 {
        return Err("expected births and survivals, as in B3/S23".to_owned());
    }
    let mut unlabelled = unlabelled.into_iter();
    let [survival, birth, states] =
        [survival, birth, states].map(|part| part.or_else(|| unlabelled.next()));
    if unlabelled.next().is_some() {
        return Err("it has more than three parts".to_owned());
    }
    let list = |part: Option<&str>| parse_conditions(part.unwrap_or(""), neighbours);
    let lists = Lists { conditions: [list(birth)?, list(survival)?], neighbours };
    let states = states.map_or(Ok(2), parse_states)?;
    Ok(Parsed { table: lists.table(), states, neighbours, wolfram_number: None })
}

/// Splits at each separator, and before each label that has none.
fn parts(text: &str) -> Vec<&str> {
    let mut parts = Vec::new();
    for mut part in text.split(['/', '_']) {
        while let Some(label) =
            part.match_indices(['b', 's', 'g']).map(|(at, _)| at).find(|&at| at > 0)
        {
            parts.push(&part[..label]);
            part = &part[label..];
        }
        parts.push(part);
    }
    parts
}

fn parse_conditions(mut text: &str, neighbours: Neighbours) -> Result<Conditions, String> {
    let mut conditions = [0; 9];
    while let Some(symbol) = text.chars().next() {
        let most = neighbours.0.count_ones();
        let count = symbol.to_digit(10).filter(|&count| count <= most);
        let count = count
            .ok_or_else(|| format!("{symbol:?} is not a neighbour count from 0 to {most}"))?
            as usize;
        let letters;
        (letters, text) = text[1..]
            .split_at(text[1..].find(|next: char| next.is_ascii_digit()).unwrap_or(text.len() - 1));
        if !letters.is_empty() && neighbours == Neighbours::VON_NEUMANN {
            return Err("the von Neumann neighbourhood has no letters after a count".to_owned());
        }
        let named = letters.strip_prefix('-').unwrap_or(letters);
        if let Some(stray) =
            named.chars().find(|&letter| !neighbours.letters(count).contains(letter))
        {
            let kind = if neighbours == Neighbours::MOORE { "Hensel" } else { "hexagonal" };
            return Err(format!("{stray:?} is not a {kind} letter for {count} neighbours"));
        }
        let bits = named.bytes().fold(0, |bits, letter| bits | letter_bit(letter));
        conditions[count] |= if named.is_empty() || named != letters {
            neighbours.all_letters(count) & !bits
        } else {
            bits
        };
    }
    Ok(conditions)
}

fn parse_states(text: &str) -> Result<u16, String> {
    let states = text.parse().ok().filter(|states| (2..=256).contains(states));
    states.ok_or_else(|| "the number of states must be from 2 to 256".to_owned())
}

fn parse_map(text: &str, has_mode: bool) -> Result<Parsed, String> {
    // The slash is a base64 digit too, so only the length can tell where the states begin.
    for neighbours in [Neighbours::MOORE, Neighbours::HEXAGONAL, Neighbours::VON_NEUMANN] {
        let Some((digits, rest)) = text.split_at_checked(neighbours.map_length()) else { continue };
        let states = match rest.trim_start_matches('=') {
            "" => None,
            rest if rest.starts_with('/') && rest.len() <= 4 => Some(parse_states(&rest[1..])?),
            _ => break,
        };
        let values = digits.bytes().map(|digit| BASE64.iter().position(|&known| known == digit));
        let values: Vec<usize> =
            values.collect::<Option<_>>().ok_or("its digits are not all base64")?;
        let bit = |index: usize| values[index / 6] >> (5 - index % 6) & 1 == 1;
        let table =
            Table::from_fn(|cells| bit(neighbours.map_index(cells, has_mode || states.is_some())));
        return Ok(Parsed { table, states: states.unwrap_or(2), neighbours, wolfram_number: None });
    }
    Err("a MAP rule has 86, 22 or 6 base64 digits".to_owned())
}

/// The canonical form: the plainest notation that can express the rule, as Golly spells it.
pub(super) fn print(table: &Table, states: u16) -> String {
    let on = |neighbours| Lists::describing(table, neighbours);
    let lists = match on(Neighbours::MOORE) {
        Some(lettered) if lettered.has_letters() => on(Neighbours::VON_NEUMANN).or(Some(lettered)),
        moore => moore.or_else(|| on(Neighbours::HEXAGONAL)),
    };
    if let Some(lists) = lists {
        return print_lists(&lists, states);
    }
    let decides = |neighbours: &Neighbours| {
        (0..512).all(|cells| table.get(cells) == table.get(cells & (neighbours.0 | Table::CENTRE)))
    };
    let fewest = [Neighbours::VON_NEUMANN, Neighbours::HEXAGONAL].into_iter().find(decides);
    let map = print_map(table, states > 2, fewest.unwrap_or(Neighbours::MOORE));
    if states > 2 { format!("{map}/{states}") } else { map }
}

/// A two-state rule on these very neighbours, for a mode in which they matter.
pub(super) fn print_on(table: &Table, neighbours: Neighbours) -> String {
    match Lists::describing(table, neighbours) {
        Some(lists) => print_lists(&lists, 2),
        None => print_map(table, true, neighbours),
    }
}

fn print_lists(&Lists { conditions, neighbours }: &Lists, states: u16) -> String {
    let [birth, survival] = conditions.map(|list| print_conditions(list, neighbours));
    let suffix = neighbours.suffix();
    match states {
        2 => format!("B{birth}/S{survival}{suffix}"),
        _ => format!("{survival}/{birth}/{states}{suffix}"),
    }
}

fn print_conditions(conditions: Conditions, neighbours: Neighbours) -> String {
    let counts = conditions.into_iter().enumerate().filter(|&(_, letters)| letters != 0);
    let print_count = |(count, letters): (usize, u32)| {
        let (present, absent): (String, String) = neighbours
            .letters(count)
            .chars()
            .partition(|&letter| letters & letter_bit(letter as u8) != 0);
        match absent.len() {
            0 => count.to_string(),
            missing if missing + 1 < present.len() => format!("{count}-{absent}"),
            _ => format!("{count}{present}"),
        }
    };
    counts.map(print_count).collect()
}

fn print_map(table: &Table, has_states: bool, neighbours: Neighbours) -> String {
    let mut values = vec![0; neighbours.map_length()];
    for index in (0..512)
        .filter(|&cells| table.get(cells))
        .map(|cells| neighbours.map_index(cells, has_states))
    {
        values[index / 6] |= 1 << (5 - index % 6);
    }
    let digits: String = values.into_iter().map(|value: usize| char::from(BASE64[value])).collect();
    format!("MAP{digits}")
}
