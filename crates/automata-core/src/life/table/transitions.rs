//! The `@TABLE` section of a rule file: transitions, with variables and symmetries.

use std::collections::BTreeMap;

use super::diagram::{
    CENTRE, Cell, Diagram, EAST, NORTH, NORTH_EAST, NORTH_WEST, SOUTH, SOUTH_EAST, SOUTH_WEST, WEST,
};
use super::file::{Fault, Section};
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

pub(super) fn read(section: &Section<'_>) -> Result<Diagram, Fault> {
    let mut table = Table::default();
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
    variables: BTreeMap<&'a str, Vec<u8>>,
    has_transitions: bool,
    matcher: Matcher,
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    let is_gap = |symbol| ",={}".contains(symbol) || gridlab_support::is_blank(symbol);
    text.split(is_gap).filter(|word| !word.is_empty())
}

impl<'a> Table<'a> {
    fn read_line(&mut self, text: &'a str) -> Result<(), String> {
        if let Some((key, value)) = text.split_once(':') {
            return self.read_setting(&key.trim().to_lowercase(), value.trim());
        }
        let mut words = words(text).peekable();
        if words.next_if(|word| word.eq_ignore_ascii_case("var")).is_none() {
            return self.read_transition(words.collect());
        }
        let name = words.next().ok_or("expected a variable, as in var a = {0,1}")?;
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
        self.variables.insert(name, states);
        Ok(())
    }

    fn read_setting(&mut self, key: &str, value: &'a str) -> Result<(), String> {
        let value = words(value).next().unwrap_or_default();
        match key {
            "n_states" | "neighborhood" if self.has_transitions => {
                return Err(format!("{key} belongs before the transitions"));
            }
            "n_states" if !self.variables.is_empty() => {
                return Err("n_states belongs before the variables".to_owned());
            }
            "n_states" => {
                let states = value.parse().ok().filter(|states| (2..=256).contains(states));
                self.states = Some(states.ok_or("n_states must be from 2 to 256")?);
            }
            "neighborhood" => {
                let names = NEIGHBOURHOODS.map(|(name, ..)| name);
                let found = names.iter().position(|name| name.eq_ignore_ascii_case(value));
                self.neighbourhood = Some(found.ok_or_else(|| not_among(value, &names))?);
            }
            "symmetries" => self.symmetry = Some(value),
            _ => return Err(not_among(key, &["n_states", "neighborhood", "symmetries"])),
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
        match word.parse::<u64>() {
            Ok(state) if state < count.into() => Ok(vec![state as u8]),
            Ok(state) => Err(format!("the rule has no state {state}")),
            Err(_) => Err(format!("{:?} is neither a state nor a variable", excerpt(word))),
        }
    }

    fn read_transition(&mut self, mut words: Vec<&str>) -> Result<(), String> {
        let (states, cells, symmetry) = self.settings()?;
        self.has_transitions = true;
        // With up to ten states, a line of digits needs no commas.
        if let [digits, ..] = words[..]
            && states <= 10
            && digits.len() > cells.len()
            && digits.bytes().all(|symbol| symbol.is_ascii_digit())
        {
            words = (0..digits.len()).map(|at| &digits[at..=at]).collect();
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
