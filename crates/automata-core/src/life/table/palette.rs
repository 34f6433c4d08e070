//! The colours and the names of a rule's states.

use super::file::Section;

type Colour = [u8; 3];

/// What Golly gives the states of a table that has no colours.
const BACKGROUND: Colour = [48, 48, 48];
const GRADIENT: [Colour; 2] = [[255, 0, 0], [255, 255, 0]];

#[derive(Clone, Default)]
pub(in crate::life) struct Palette {
    pub(in crate::life) colours: Vec<Colour>,
    pub(in crate::life) names: Vec<String>,
}

impl Palette {
    pub(super) fn of<Name: Into<String>>(states: impl IntoIterator<Item = (Name, Colour)>) -> Self {
        let (names, colours) =
            states.into_iter().map(|(name, colour)| (name.into(), colour)).unzip();
        Self { colours, names }
    }

    /// The usual colours, and no names.
    pub(in crate::life) fn plain(states: u16) -> Self {
        let colours = vec![BACKGROUND; states.into()];
        let mut palette = Self { colours, names: vec![String::new(); states.into()] };
        palette.shade(GRADIENT);
        palette
    }

    /// Gives the states from 1 colours that go evenly from one to another.
    fn shade(&mut self, [first, last]: [Colour; 2]) {
        let steps = (self.colours.len() - 2).max(1) as f64;
        for (step, colour) in (0..).zip(&mut self.colours[1..]) {
            *colour = std::array::from_fn(|channel| {
                let (first, last) = (f64::from(first[channel]), f64::from(last[channel]));
                (first + (last - first) * f64::from(step) / steps).round() as u8
            });
        }
    }

    /// Takes a `@COLORS` section. As in Golly, a line of any other form is a remark, and only the
    /// lowest byte of a number counts.
    pub(super) fn read_colours(&mut self, section: &Section<'_>) {
        for (_, text) in section.lines() {
            let words = text.split([' ', '\t', ',']).filter(|word| !word.is_empty());
            let numbers: Vec<i64> = words.map_while(|word| word.parse().ok()).collect();
            let colour = |first: usize| std::array::from_fn(|at| numbers[first + at] as u8);
            match numbers[..] {
                [_, _, _, _, _, _, ..] => self.shade([colour(0), colour(3)]),
                [state, _, _, _, ..] if (0..self.colours.len() as i64).contains(&state) => {
                    self.colours[state as usize] = colour(1);
                }
                _ => {}
            }
        }
    }

    /// Takes a `@NAMES` section.
    pub(super) fn read_names(&mut self, section: &Section<'_>) {
        for (state, name) in section.lines().filter_map(|(_, text)| text.split_once([' ', '\t'])) {
            if let Some(known) = state.parse().ok().and_then(|at: usize| self.names.get_mut(at)) {
                *known = name.trim().to_owned();
            }
        }
    }
}
