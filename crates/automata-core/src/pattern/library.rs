//! Well-known patterns, by name.

use super::common_names::object_called;
use super::{Pattern, apgcode};
use crate::error::Result;
use crate::names::look_up;

/// An entry of the built-in library. See [`Pattern::library`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct KnownPattern {
    name: &'static str,
    description: &'static str,
    credit: Option<(&'static str, u16)>,
    rle: &'static str,
}

impl KnownPattern {
    /// The name that [`Pattern::named`] takes, such as `r-pentomino`.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// What the pattern does, in a few words.
    pub fn description(&self) -> &'static str {
        self.description
    }

    /// Who found it, where that is known.
    pub fn discoverer(&self) -> Option<&'static str> {
        self.credit.map(|(discoverer, _)| discoverer)
    }

    /// When it was found, where that is known.
    pub fn year(&self) -> Option<u16> {
        self.credit.map(|(_, year)| year)
    }

    /// The pattern, with its top left at (0, 0).
    pub fn pattern(&self) -> Pattern {
        let pattern: Pattern = self.rle.parse().expect("the library's patterns are tested");
        let pattern = pattern.with_name(self.name).with_comment(self.description);
        match self.credit {
            Some((discoverer, year)) => pattern.with_author(&format!("{discoverer}, {year}")),
            None => pattern,
        }
    }
}

impl Pattern {
    /// The built-in pattern of this name. Letter case, spaces and hyphens do not matter.
    ///
    /// It also takes the common name of an object, such as `long boat`, or any
    /// [apgcode](Self::from_apgcode).
    ///
    /// # Errors
    ///
    /// [`Error::UnknownName`](crate::Error::UnknownName), which suggests the nearest name; or as
    /// [`from_apgcode`](Self::from_apgcode).
    pub fn named(name: &str) -> Result<Self> {
        if apgcode::looks_like_code(name) {
            return Self::from_apgcode(name);
        }
        match look_up("built-in pattern", name, LIBRARY.iter().map(|known| (known.name, known))) {
            Ok(known) => Ok(known.pattern()),
            Err(unknown) => {
                let (code, name) = object_called(name).ok_or(unknown)?;
                Ok(Self { apgcode: None, ..Self::from_apgcode(code)? }.with_name(name))
            }
        }
    }

    /// The built-in patterns: still lifes, oscillators, spaceships, methuselahs, and growth.
    pub fn library() -> &'static [KnownPattern] {
        LIBRARY
    }
}

const fn known(
    name: &'static str,
    discoverer: &'static str,
    year: u16,
    description: &'static str,
    rle: &'static str,
) -> KnownPattern {
    KnownPattern { name, description, credit: Some((discoverer, year)), rle }
}

const fn uncredited(
    name: &'static str,
    description: &'static str,
    rle: &'static str,
) -> KnownPattern {
    KnownPattern { name, description, credit: None, rle }
}

const CONWAY: &str = "John Conway";
const GROUP: &str = "John Conway's group";
const GOSPER: &str = "Bill Gosper";
const NORTON: &str = "Simon Norton";

#[rustfmt::skip]
const LIBRARY: &[KnownPattern] = &[
    known("block", CONWAY, 1969, "The commonest still life", "2o$2o!"),
    known("beehive", GROUP, 1970, "A still life", "b2o$o2bo$b2o!"),
    known("loaf", GROUP, 1970, "A still life", "b2o$o2bo$bobo$2bo!"),
    known("boat", GROUP, 1970, "A still life", "2o$obo$bo!"),
    known("eater", "Bill Gosper's group", 1971, "A still life that eats gliders", "2o$obo$2bo$2b2o!"),
    known("blinker", CONWAY, 1970, "The smallest oscillator, of period 2", "3o!"),
    known("toad", NORTON, 1970, "An oscillator of period 2", "b3o$3o!"),
    known("beacon", CONWAY, 1970, "An oscillator of period 2", "2o$2o$2b2o$2b2o!"),
    known("clock", NORTON, 1970, "An oscillator of period 2", "2bo$obo$bobo$bo!"),
    known("pulsar", CONWAY, 1970, "An oscillator of period 3",
        "2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$2b3o3b3o$o4bobo4bo$o4bobo4bo$\
         o4bobo4bo2$2b3o3b3o!"),
    known("figure-eight", NORTON, 1970, "An oscillator of period 8", "3o$3o$3o$3b3o$3b3o$3b3o!"),
    known("koks-galaxy", "Jan Kok", 1971, "An oscillator of period 8",
        "6ob2o$6ob2o$7b2o$2o5b2o$2o5b2o$2o5b2o$2o$2ob6o$2ob6o!"),
    known("tumbler", "George Collins", 1970, "An oscillator of period 14",
        "bo5bo$obo3bobo$o2bobo2bo$2bo3bo$2b2ob2o!"),
    known("pentadecathlon", CONWAY, 1970, "An oscillator of period 15", "2bo4bo$2ob4ob2o$2bo4bo!"),
    known("queen-bee-shuttle", GOSPER, 1970, "An oscillator of period 30",
        "9bo$7bobo$6bobo$2o3bo2bo11b2o$2o4bobo11b2o$7bobo$9bo!"),
    known("twin-bees-shuttle", GOSPER, 1971, "An oscillator of period 46",
        "17b2o$2o15bobo7b2o$2o17bo7b2o$17b3o4$17b3o$2o17bo$2o15bobo$17b2o!"),
    known("glider", "Richard Guy", 1970, "The smallest spaceship: c/4, diagonal", "bo$2bo$3o!"),
    known("lwss", CONWAY, 1970, "The lightweight spaceship: c/2", "bo2bo$o$o3bo$4o!"),
    known("mwss", CONWAY, 1970, "The middleweight spaceship: c/2", "3bo$bo3bo$o$o4bo$5o!"),
    known("hwss", CONWAY, 1970, "The heavyweight spaceship: c/2", "3b2o$bo4bo$o$o5bo$6o!"),
    known("weekender", "David Eppstein", 2000, "A spaceship: 2c/7",
        "bo12bo$bo12bo$obo10bobo$bo12bo$bo12bo$2bo3b4o3bo$6b4o$2b4o4b4o2$4bo6bo$5b2o2b2o!"),
    known("loafer", "Josh Ball", 2013, "A spaceship: c/7",
        "b2o2bob2o$o2bo2b2o$bobo$2bo$8bo$6b3o$5bo$6bo$7b2o!"),
    known("copperhead", "zdr", 2016, "A spaceship: c/10",
        "b2o2b2o$3b2o$3b2o$obo2bobo$o6bo2$o6bo$b2o2b2o$2b4o2$3b2o$3b2o!"),
    known("r-pentomino", CONWAY, 1970, "Settles at generation 1103, with 116 cells", "b2o$2o$bo!"),
    known("b-heptomino", CONWAY, 1970, "Settles at generation 148, with 28 cells", "ob2o$3o$bo!"),
    known("pi-heptomino", CONWAY, 1970, "Settles at generation 173, with 55 cells", "3o$obo$obo!"),
    known("acorn", "Charles Corderman", 1971, "Settles at generation 5206, with 633 cells",
        "bo$3bo$2o2b3o!"),
    known("rabbits", "Andrew Trevorrow", 1986, "Settles at generation 17331, with 1744 cells",
        "o3b3o$3o2bo$bo!"),
    uncredited("diehard", "Dies at generation 130", "6bo$2o$bo3b3o!"),
    known("gosper-glider-gun", GOSPER, 1970, "Fires a glider every 30 generations",
        "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$\
         11bo3bo$12b2o!"),
    known("simkin-glider-gun", "Michael Simkin", 2015, "Fires a glider every 120 generations",
        "2o5b2o$2o5b2o2$4b2o$4b2o5$22b2ob2o$21bo5bo$21bo6bo2b2o$21b3o3bo3b2o$26bo4$20b2o$20bo$\
         21b3o$23bo!"),
    known("puffer-train", GOSPER, 1971, "Moves at c/2 and leaves debris, with period 140",
        "3bo$4bo$o3bo$b4o4$o$b2o$2bo$2bo$bo3$3bo$4bo$o3bo$b4o!"),
    known("replicator", "Nathan Thompson", 1994, "Copies itself in 12 generations of HighLife",
        "x = 5, y = 5, rule = B36/S23\n2b3o$bo2bo$o3bo$o2bo$3o!"),
    uncredited("wireworld-diode", "A WireWorld clock of period 6 that sends electrons through a diode",
        "x = 13, y = 3, rule = WireWorld\n.2C4.2C$C2.CBA2C.CBAC$.AB4.2C!"),
    known("langtons-ant", "Christopher Langton", 1986, "Wanders for 10,000 steps, then builds a highway",
        "x = 1, y = 1, rule = Langtons-Ant\nB!"),
    uncredited("boscos-bug", "A spaceship of Bosco's rule, whose range is 5: 5c/6",
        "x = 11, y = 12, rule = R5,C0,M1,S34..58,B34..45,NM\n\
         4bo$3b4o$2b7o$b10o$2o4b5o$o6b4o$o6b4o$2o4b5o$b10o$2b7o$3b4o$4bo!"),
];
