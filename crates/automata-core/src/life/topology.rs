//! Golly's bounded grids, and how their edges are joined.

use std::fmt;
use std::str::FromStr;

use crate::error::{Error, Result, excerpt};

const MAX_SIDE: u32 = 2_000_000_000;

/// The shape of a universe: the unbounded plane, or one of Golly's bounded grids.
///
/// It parses from, and prints as, what follows the colon of a rule: `P30,20` (a plane with dead
/// edges), `T30+5,20` (a torus, here with a shift), `K30*,20` (a Klein bottle), `C30,20` (a
/// cross-surface) or `S30` (a sphere). A side of 0 is infinite. The top left cell is
/// `(-(width / 2), -(height / 2))`.
///
/// ```
/// use automata_core::{RuleSpec, Topology};
///
/// let rule = RuleSpec::default().with_topology(Topology::torus(64, 48)?);
/// assert_eq!(rule.to_string(), "B3/S23:T64,48");
/// # Ok::<(), automata_core::Error>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Topology {
    surface: Surface,
    /// The top and bottom edges, then the left and right ones.
    pairs: [EdgePair; 2],
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
enum Surface {
    #[default]
    Plane,
    Torus,
    Klein,
    Cross,
    Sphere,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct EdgePair {
    /// 0 is infinite.
    length: u32,
    twisted: bool,
    shift: i64,
}

type Point = (i64, i64);

impl Topology {
    /// The plane without edges.
    pub const UNBOUNDED: Self = Self {
        surface: Surface::Plane,
        pairs: [EdgePair { length: 0, twisted: false, shift: 0 }; 2],
    };

    /// A plane with dead edges. A side of 0 is infinite.
    ///
    /// # Errors
    ///
    /// [`Error::Rule`] if a side is over 2,000,000,000.
    pub fn plane(width: usize, height: usize) -> Result<Self> {
        format!("P{width},{height}").parse()
    }

    /// A torus. A side of 0 is infinite.
    ///
    /// # Errors
    ///
    /// [`Error::Rule`] if a side is over 2,000,000,000.
    pub fn torus(width: usize, height: usize) -> Result<Self> {
        format!("T{width},{height}").parse()
    }

    /// The number of columns, unless it is infinite.
    pub fn width(&self) -> Option<usize> {
        Some(self.pairs[0].length as usize).filter(|&length| length > 0)
    }

    /// The number of rows, unless it is infinite.
    pub fn height(&self) -> Option<usize> {
        Some(self.pairs[1].length as usize).filter(|&length| length > 0)
    }

    /// Whether edges are joined to one another, and not dead.
    pub fn wraps(&self) -> bool {
        self.surface != Surface::Plane
    }

    pub(crate) fn is_plain_torus(&self) -> bool {
        self.surface == Surface::Torus && self.pairs.iter().all(|pair| pair.shift == 0)
    }

    /// The same bounded grid, with no side shorter than this, or infinite.
    pub(super) fn at_least(self, length: u32) -> Self {
        let pairs = self.pairs.map(|pair| EdgePair { length: pair.length.max(length), ..pair });
        if self == Self::UNBOUNDED { self } else { Self { pairs, ..self } }
    }

    /// The first and last column, and the first and last row.
    pub(crate) fn spans(&self) -> [(i64, i64); 2] {
        self.pairs.map(|pair| match i64::from(pair.length) {
            0 => (i64::MIN, i64::MAX),
            length => (-(length / 2), length - length / 2 - 1),
        })
    }

    /// The cell that shows at `(x, y)`, which is just outside a grid that wraps.
    pub(crate) fn source(&self, (x, y): Point) -> Point {
        let spans @ [(left, right), (top, bottom)] = self.spans();
        let nearest = (x.clamp(left, right), y.clamp(top, bottom));
        // -1, 0 or 1 for each axis.
        let beyond = [x - nearest.0, y - nearest.1];
        match self.surface {
            Surface::Cross | Surface::Sphere if !beyond.contains(&0) => nearest,
            Surface::Sphere => (nearest.1, nearest.0),
            _ => {
                // Crossing one pair of edges twists and shifts the coordinate along them.
                let [x, y] = [(x, 0), (y, 1)].map(|(at, axis)| {
                    let (pair, (first, last), crossed) =
                        (self.pairs[axis], spans[axis], beyond[1 - axis]);
                    let at = match (crossed, pair.twisted) {
                        (0, _) => at,
                        // Golly shifts this way, though the diagram in its help shows the other.
                        (_, true) => first + last - at - pair.shift,
                        (_, false) => at + crossed * pair.shift,
                    };
                    if pair.length == 0 {
                        at
                    } else {
                        first + (at - first).rem_euclid(pair.length.into())
                    }
                });
                (x, y)
            }
        }
    }

    /// Each place just outside a grid that wraps where the edge cell `cell` shows, maybe twice.
    pub(crate) fn images(&self, cell: Point) -> impl Iterator<Item = Point> {
        let [(left, right), (top, bottom)] = self.spans();
        let outside_of = move |(x, y): Point| {
            let beside = [(x, y - 1), (x - 1, y), (x + 1, y), (x, y + 1)].into_iter();
            beside.filter(move |(x, y)| !(left..=right).contains(x) || !(top..=bottom).contains(y))
        };
        // Joins are mutual: a cell shows beside the cells that show beside it.
        let sides = outside_of(cell).flat_map(move |outside| outside_of(self.source(outside)));
        let corners = self.width().and(self.height()).into_iter().flat_map(move |_| {
            [
                (left - 1, top - 1),
                (right + 1, top - 1),
                (left - 1, bottom + 1),
                (right + 1, bottom + 1),
            ]
        });
        sides.chain(corners).filter(move |&outside| self.source(outside) == cell)
    }

    pub(super) fn parse(text: &str) -> Result<Self, &'static str> {
        let surface = match text.bytes().next().map(|letter| letter.to_ascii_uppercase()) {
            None => return Ok(Self::UNBOUNDED),
            Some(b'P') => Surface::Plane,
            Some(b'T') => Surface::Torus,
            Some(b'K') => Surface::Klein,
            Some(b'C') => Surface::Cross,
            Some(b'S') => Surface::Sphere,
            Some(_) => return Err("a bounded grid starts with P, T, K, C or S"),
        };
        // As in Golly, a missing height is the width, and a missing size is no bound.
        let (width, height) = text[1..].split_once(',').unwrap_or((&text[1..], ""));
        if text.len() == 1 {
            return Ok(Self::UNBOUNDED);
        }
        let height = Some(height).filter(|height| !height.is_empty());
        let across = EdgePair::parse(width)?;
        let down = height.map_or(
            Ok(EdgePair { length: across.length, ..EdgePair::default() }),
            EdgePair::parse,
        )?;
        Self { surface, pairs: [across, down] }.checked()
    }

    fn checked(mut self) -> Result<Self, &'static str> {
        let count =
            |test: fn(&EdgePair) -> bool| self.pairs.iter().filter(|pair| test(pair)).count();
        let (infinite, twists, shifts) = (
            count(|pair| pair.length == 0),
            count(|pair| pair.twisted),
            count(|pair| pair.shift != 0),
        );
        let [across, down] = &mut self.pairs;
        match self.surface {
            Surface::Klein | Surface::Cross | Surface::Sphere if infinite > 0 => {
                return Err("only a plane or a torus can have an infinite side");
            }
            Surface::Klein if twists == 2 => return Err("a Klein bottle has one twist, not two"),
            Surface::Klein => {
                down.twisted = !across.twisted;
                for pair in [across, down] {
                    if pair.shift != 0 && !pair.twisted {
                        return Err("a Klein bottle can shift only its twisted edges");
                    }
                    // Any other shift is the same surface, with its cells renamed.
                    pair.shift = i64::from(pair.shift != 0 && pair.length % 2 == 0);
                }
            }
            _ if twists > 0 => return Err("only a Klein bottle takes a *"),
            Surface::Torus if shifts == 2 => {
                return Err("a torus can shift one pair of edges, not both");
            }
            Surface::Torus if shifts > 0 && infinite > 0 => {
                return Err("a shift needs two finite sides");
            }
            Surface::Torus => [across, down]
                .into_iter()
                .for_each(|pair| pair.shift %= i64::from(pair.length.max(1))),
            _ if shifts > 0 => return Err("only a torus or a Klein bottle takes a shift"),
            Surface::Sphere if across.length != down.length => return Err("a sphere is square"),
            Surface::Cross => (across.twisted, down.twisted) = (true, true),
            Surface::Plane | Surface::Sphere => {}
        }
        Ok(if infinite == 2 { Self::UNBOUNDED } else { self })
    }
}

impl EdgePair {
    fn parse(text: &str) -> Result<Self, &'static str> {
        let (length, rest) = text.split_at(text.find(['*', '+', '-']).unwrap_or(text.len()));
        let length = if length.is_empty() { Some(0) } else { length.parse().ok() };
        let length = length.filter(|&length| length <= MAX_SIDE);
        let length = length.ok_or("a side of a bounded grid is a number up to 2,000,000,000")?;
        let shift = rest.strip_prefix('*').unwrap_or(rest);
        let twisted = shift != rest;
        let shift = match shift.parse() {
            _ if matches!(shift, "" | "+" | "-") => 0,
            Ok(cells) if shift.starts_with(['+', '-']) => cells,
            _ => return Err("a shift is a number with a sign, as in T30+5,20"),
        };
        Ok(Self { length, twisted, shift })
    }
}

impl FromStr for Topology {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::parse(text)
            .map_err(|cause| Error::Rule { rule: excerpt(text), cause: cause.to_owned() })
    }
}

impl fmt::Display for Topology {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [across, down] = self.pairs.map(|pair| {
            let twist = if pair.twisted && self.surface == Surface::Klein { "*" } else { "" };
            let shift = if pair.shift == 0 { String::new() } else { format!("{:+}", pair.shift) };
            format!("{}{twist}{shift}", pair.length)
        });
        match self.surface {
            Surface::Plane => write!(f, "P{across},{down}"),
            Surface::Torus => write!(f, "T{across},{down}"),
            Surface::Klein => write!(f, "K{across},{down}"),
            Surface::Cross => write!(f, "C{across},{down}"),
            Surface::Sphere => write!(f, "S{across}"),
        }
    }
}

impl fmt::Debug for Topology {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Topology({self})")
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    fn ring(topology: &Topology) -> impl Iterator<Item = Point> {
        let [(left, right), (top, bottom)] = topology.spans();
        let all =
            (top - 1..=bottom + 1).flat_map(move |y| (left - 1..=right + 1).map(move |x| (x, y)));
        all.filter(move |&(x, y)| x < left || x > right || y < top || y > bottom)
    }

    /// Cells are lettered in reading order, and so is the ring around them.
    #[test]
    fn edges_join_as_in_golly() {
        for (text, expected) in [
            ("T4,3", "LIJKLI DA HE LI DABCDA"),
            ("T4+1,3", "KLIJKL DA HE LI ABCDAB"),
            ("T4,3+1", "HIJKLA LE DI HA LABCDE"),
            ("K4*,3", "ILKJIL DA HE LI ADCBAD"),
            ("K4,3*", "DIJKLA LI HE DA LABCDI"),
            ("K4*+1,3", "LKJILK DA HE LI DCBADC"),
            ("K3,4*+1", "LJKLJ IG FD CA LJ IABCG"),
            ("C4,3", "ALKJID LI HE DA IDCBAL"),
            ("S3", "AADGC AG BH CI GCFII"),
        ] {
            let topology: Topology = text.parse().unwrap();
            let [(left, right), (top, _)] = topology.spans();
            let letter = |(x, y): Point| {
                char::from(b'A' + ((y - top) * (right - left + 1) + x - left) as u8)
            };
            let letters: String = ring(&topology).map(|at| letter(topology.source(at))).collect();
            assert_eq!(letters, expected.replace(' ', ""), "{text}");
        }
    }

    #[test]
    fn images_are_the_inverse_of_sources() {
        for text in ["T1,1", "T5-2,4", "T2,5+3", "K4*+1,1", "K3,5*", "C1,4", "C5,4", "S1", "S4"] {
            let topology: Topology = text.parse().unwrap();
            for cell in ring(&topology).map(|at| topology.source(at)) {
                let expected: BTreeSet<_> =
                    ring(&topology).filter(|&at| topology.source(at) == cell).collect();
                assert_eq!(topology.images(cell).collect::<BTreeSet<_>>(), expected, "{text}");
            }
        }
    }
}
