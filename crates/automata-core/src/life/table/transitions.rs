//! The `@TABLE` section of a rule file: transitions, with variables and symmetries.

use std::collections::BTreeMap;

use super::Compiled;
use super::diagram::{
    CENTRE, Cell, EAST, NORTH, NORTH_EAST, NORTH_WEST, SOUTH, SOUTH_EAST, SOUTH_WEST, WEST,
};
use super::file::{Fault, Section, leading_number};
use super::matching::{Matcher, TooLarge};
use crate::error::excerpt;

/// Each neighbourhood's cells, in the order of a transition, and its symmetries.
#[rustfmt::skip]
const NEIGHBOURHOODS: [(&str, &[Cell], &[&str]); 4] = [
    ("vonNeumann", &[CENTRE, NORTH, EAST, SOUTH, WEST],
        &["none", "rotate4", "rotate4reflect", "reflect_horizontal", "permute"]),
    ("Moore", &[CENTRE, NORTH, NORTH_EAST, EAST, SOUTH_EAST, SOUTH, SOUTH_WEST, WEST, NORTH_WEST],
        &["none", "rotate4", "rotate8", "rotate4reflect", "rotate8reflect", "reflect_horizontal", "permute"]),
    ("hexagonal", &[CENTRE, NORTH, EAST, SOUTH_EAST, SOUTH, WEST, NORTH_WEST],
        &["none", "rotate2", "rotate3", "rotate6", "rotate6reflect", "permute"]),
    ("oneDimensional", &[CENTRE, WEST, EAST], &["none", "reflect", "permute"]),
];

const SETTINGS: [&str; 3] = ["n_states", "neighborhood", "symmetries"];

pub(super) fn read(section: &Section<'_>) -> Result<Compiled, Fault> {
    // As in Golly, the last line that names a symmetry holds for all the transitions.
    let settings = section.lines().filter_map(|(_, text)| setting(text));
    let last_symmetry = settings.filter(|(key, _)| key == "symmetries").last().map(|(_, it)| it);
    let mut table = Table { last_symmetry, ..Table::default() };
    let mut last_line = section.start;
    for (line, text) in section.lines() {
        last_line = line;
        table.read_line(text).map_err(|cause| Fault::new(line, cause))?;
    }
    let (states, cells, _) = table.settings().map_err(|cause| Fault::new(last_line, cause))?;
    table.matcher.finish(states, cells).map_err(|error| Fault::new(section.start, error))
}

#[derive(Default)]
struct Table<'a> {
    states: Option<u16>,
    /// An index into [`NEIGHBOURHOODS`].
    neighbourhood: Option<usize>,
    symmetry: Option<&'a str>,
    last_symmetry: Option<&'a str>,
    variables: BTreeMap<&'a str, Vec<u8>>,
    has_transitions: bool,
    matcher: Matcher,
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    let is_gap = |symbol| ",={}".contains(symbol) || gridlab_support::is_blank(symbol);
    text.split(is_gap).filter(|word| !word.is_empty())
}

/// The key and the value of a line such as `n_states: 3`. A colon after a comma or a digit is in a
/// remark on a transition.
fn setting(text: &str) -> Option<(String, &str)> {
    let (key, value) = text.split_once(':')?;
    let key = key.trim().to_lowercase();
    let is_word = key.chars().all(|symbol| symbol.is_alphabetic() || symbol == '_');
    is_word.then(|| (key, words(value).next().unwrap_or_default()))
}

/// The items of a transition. A set in braces is one, and is closed unless the line ends first.
fn items(mut text: &str) -> impl Iterator<Item = &str> {
    let is_gap = |symbol| symbol == ',' || symbol == '=' || gridlab_support::is_blank(symbol);
    std::iter::from_fn(move || {
        text = text.trim_start_matches(is_gap);
        let end =
            if text.starts_with('{') { text.find('}').map(|at| at + 1) } else { text.find(is_gap) };
        let item;
        (item, text) = text.split_at(end.unwrap_or(text.len()));
        (!item.is_empty()).then_some(item)
    })
}

impl<'a> Table<'a> {
    fn read_line(&mut self, text: &'a str) -> Result<(), String> {
        if let Some((key, value)) = setting(text) {
            return self.read_setting(&key, value);
        }
        let mut words = words(text);
        if !words.next().is_some_and(|word| word.eq_ignore_ascii_case("var")) {
            return self.read_transition(items(text).collect());
        }
        let name = words.next().ok_or("expected a variable, as in var a = {0,1}")?;
        self.variables.insert(name, self.set_of(name, words)?);
        Ok(())
    }

    fn set_of<'w>(
        &self,
        name: &str,
        words: impl Iterator<Item = &'w str>,
    ) -> Result<Vec<u8>, String> {
        let mut states = Vec::new();
        for word in words {
            // A repeat adds nothing, and would let nested variables double for ever.
            let fresh: Vec<_> =
                self.states_of(word)?.into_iter().filter(|state| !states.contains(state)).collect();
            states.extend(fresh);
        }
        if states.is_empty() {
            return Err(format!("the variable {:?} has no states", excerpt(name)));
        }
        Ok(states)
    }

    fn read_setting(&mut self, key: &str, value: &'a str) -> Result<(), String> {
        match key {
            "n_states" | "neighborhood" if self.has_transitions => {
                return Err(format!("{key} belongs before the transitions"));
            }
            "n_states" if !self.variables.is_empty() => {
                return Err("n_states belongs before the variables".to_owned());
            }
            "n_states" => {
                let states = leading_number(value).filter(|states| (2..=256).contains(states));
                self.states = Some(states.ok_or("n_states must be from 2 to 256")? as u16);
            }
            "neighborhood" => {
                let names = NEIGHBOURHOODS.map(|(name, ..)| name);
                let found = names.iter().position(|name| name.eq_ignore_ascii_case(value));
                self.neighbourhood = Some(found.ok_or_else(|| not_among(value, &names))?);
            }
            "symmetries" => self.symmetry = Some(value),
            _ => return Err(not_among(key, &SETTINGS)),
        }
        match (self.neighbourhood, self.symmetry) {
            (Some(at), Some(symmetry)) if !NEIGHBOURHOODS[at].2.contains(&symmetry) => {
                Err(not_among(symmetry, NEIGHBOURHOODS[at].2))
            }
            _ => Ok(()),
        }
    }

    fn settings(&self) -> Result<(u16, &'static [Cell], &'a str), String> {
        let missing = |key| format!("{key} has not been given");
        Ok((
            self.states.ok_or_else(|| missing("n_states"))?,
            NEIGHBOURHOODS[self.neighbourhood.ok_or_else(|| missing("neighborhood"))?].1,
            self.symmetry.ok_or_else(|| missing("symmetries"))?,
        ))
    }

    fn states_of(&self, word: &str) -> Result<Vec<u8>, String> {
        if let Some(states) = self.variables.get(word) {
            return Ok(states.clone());
        }
        let count = self.states.ok_or("n_states has not been given")?;
        match leading_number(word) {
            Some(state) if state < count.into() => Ok(vec![state as u8]),
            Some(state) => Err(format!("the rule has no state {state}")),
            None if word.starts_with('{') && word.ends_with('}') => self.set_of(word, words(word)),
            None => Err(format!("{:?} is neither a state nor a variable", excerpt(word))),
        }
    }

    fn read_transition(&mut self, mut words: Vec<&str>) -> Result<(), String> {
        let (states, cells, symmetry) = self.settings()?;
        // If the last symmetry is faulty, that is said on its own line.
        let known = self.neighbourhood.map_or(&[][..], |at| NEIGHBOURHOODS[at].2);
        let symmetry = self.last_symmetry.filter(|last| known.contains(last)).unwrap_or(symmetry);
        self.has_transitions = true;
        // With up to ten states, a line of digits needs no commas.
        if let [digits, ..] = words[..]
            && states <= 10
            && digits.len() > cells.len()
            && !self.variables.contains_key(digits)
            && digits.bytes().take(cells.len() + 1).all(|symbol| symbol.is_ascii_digit())
        {
            words = (0..=cells.len()).map(|at| &digits[at..=at]).collect();
        }
        // Golly ignores what follows, and published tables have remarks there.
        let Some(words) = words.get(..=cells.len()) else {
            let (count, found) = (cells.len(), words.len());
            return Err(format!("expected {count} cells and a new state, found {found} items"));
        };
        let choices: Vec<_> =
            words.iter().map(|word| self.states_of(word)).collect::<Result<_, _>>()?;
        // A variable that comes twice is bound: it takes each of its states in turn, everywhere.
        let is_repeated = |name: &str| words.iter().filter(|&&word| word == name).count() > 1;
        let mut bound: Vec<&str> = words
            .iter()
            .copied()
            .filter(|&word| self.variables.contains_key(word) && is_repeated(word))
            .collect();
        bound.sort_unstable();
        bound.dedup();
        if choices[cells.len()].len() > 1 && !bound.contains(&words[cells.len()]) {
            let name = excerpt(words[cells.len()]);
            return Err(format!("the new state is the variable {name:?}, which no cell has"));
        }

        let images = images(symmetry, cells.len() - 1);
        let sizes: Vec<usize> = bound.iter().map(|name| self.variables[name].len()).collect();
        for binding in
            0..sizes.iter().try_fold(1_usize, |all, &size| all.checked_mul(size)).ok_or(TooLarge)?
        {
            // The first match wins, so the order matters: the first name by the alphabet is fastest.
            let states = |at: usize| match bound.binary_search(&words[at]) {
                Ok(digit) => {
                    let choice = binding / sizes[..digit].iter().product::<usize>() % sizes[digit];
                    &choices[at][choice..=choice]
                }
                Err(_) => &choices[at][..],
            };
            for image in &images {
                let inputs = [0].iter().chain(image).map(|&at| states(at));
                self.matcher.add(inputs, symmetry == "permute", states(cells.len())[0])?;
            }
        }
        Ok(())
    }
}

fn not_among(word: &str, known: &[&str]) -> String {
    format!("expected one of {}, found {:?}", known.join(", "), excerpt(word))
}

/// The orders in which a symmetry takes a ring of neighbours, which are numbered from 1.
fn images(symmetry: &str, ring: usize) -> Vec<Vec<usize>> {
    let turns = match symmetry.strip_prefix("rotate") {
        Some(rest) => usize::from(rest.as_bytes()[0] - b'0'),
        // A line's two neighbours are swapped by half a turn.
        None if symmetry == "reflect" => 2,
        None => 1,
    };
    let directions = if symmetry.contains("reflect") { &[1, ring - 1][..] } else { &[1] };
    let image = |turn: usize, direction: usize| {
        (0..ring).map(|at| 1 + (turn * ring / turns + at * direction) % ring).collect()
    };
    (0..turns).flat_map(|turn| directions.iter().map(move |&way| image(turn, way))).collect()
}
