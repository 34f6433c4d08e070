//! Serde. Every value comes back through the checks that its constructor or its reader makes.

use serde::de::Error as _;
use serde::ser::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::error::Result;
use crate::grid::{Edges, Grid};
use crate::life::{BitGrid, Conway, LifeRule, RuleSpec};
use crate::pattern::{Format, Pattern};

/// The number of the saved forms' layout.
struct Version;

impl Version {
    const NUMBER: u32 = 1;
}

impl Serialize for Version {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Self::NUMBER.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Version {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match u32::deserialize(deserializer)? {
            Self::NUMBER => Ok(Self),
            other => Err(D::Error::custom(format!(
                "it was saved as version {other}, and this release reads version {}",
                Self::NUMBER
            ))),
        }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Grid")]
struct SavedGrid<Cells> {
    version: Version,
    width: usize,
    height: usize,
    edges: Edges,
    generation: u64,
    cells: Cells,
}

/// With its edges and its generation, so that blocks and dice go on as they would have.
impl<T: Serialize> Serialize for Grid<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (width, height, cells) = (self.width(), self.height(), self.as_slice());
        let (edges, generation) = (self.edges(), self.generation());
        SavedGrid { version: Version, width, height, edges, generation, cells }
            .serialize(serializer)
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Grid<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let SavedGrid::<Vec<T>> { width, height, edges, generation, cells, .. } =
            SavedGrid::deserialize(deserializer)?;
        if width.checked_mul(height) != Some(cells.len()) {
            let count = cells.len();
            return Err(D::Error::custom(format!(
                "a {width}x{height} grid cannot have {count} cells"
            )));
        }
        // No cells vouch for the other side of an empty grid, and work is sized by it.
        if cells.is_empty() && width.max(height) > 1 << 24 {
            return Err(D::Error::custom(format!(
                "a grid without cells cannot be {width}x{height}"
            )));
        }
        Ok(Self::from_vec(width, height, cells).with_edges(edges).with_generation(generation))
    }
}

/// As a `Grid<bool>`.
impl Serialize for BitGrid {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Grid::from(self).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for BitGrid {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Grid::deserialize(deserializer).map(|grid| Self::from(&grid))
    }
}

/// As its notation.
impl Serialize for LifeRule {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for LifeRule {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(D::Error::custom)
    }
}

/// As a [`LifeRule`].
impl Serialize for Conway {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.as_ref().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Conway {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match LifeRule::deserialize(deserializer)? {
            rule if rule == *Self.as_ref() => Ok(Self),
            other => Err(D::Error::custom(format!("{other} is not Conway's rule"))),
        }
    }
}

/// As its notation or, if that does not say it all, as the file of a pattern without cells.
impl Serialize for RuleSpec {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let notation = self.to_string();
        if notation.parse::<Self>().is_ok_and(|rule| rule == *self) {
            return notation.serialize(serializer);
        }
        let file = Pattern::from_states(self.clone(), []).and_then(|pattern| text_of(&pattern));
        file.map_err(S::Error::custom)?.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for RuleSpec {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        let from_file = || text.parse::<Pattern>().map(|pattern| pattern.rule().clone());
        if text.trim().contains('\n') { from_file() } else { text.parse() }
            .map_err(D::Error::custom)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Pattern")]
struct SavedPattern {
    version: Version,
    /// A file that has lost its end can still be a pattern. In digits, as not every format has
    /// 128-bit numbers.
    population: String,
    text: String,
}

/// As the text of its file: RLE, or macrocell if it is too large for that.
impl Serialize for Pattern {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let text = text_of(self).map_err(S::Error::custom)?;
        SavedPattern { version: Version, population: self.population().to_string(), text }
            .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Pattern {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let SavedPattern { population, text, .. } = SavedPattern::deserialize(deserializer)?;
        let pattern = text.parse::<Pattern>().map_err(D::Error::custom)?;
        match pattern.population() {
            found if population.parse() == Ok(found) => Ok(pattern),
            found => Err(D::Error::custom(format!(
                "the pattern has {found} cells, which is not what was saved"
            ))),
        }
    }
}

fn text_of(pattern: &Pattern) -> Result<String> {
    let write = |format| {
        let mut bytes = Vec::new();
        pattern.write(format, &mut bytes).map(|()| String::from_utf8_lossy(&bytes).into_owned())
    };
    write(Format::Rle).or_else(|_| write(Format::Macrocell))
}
