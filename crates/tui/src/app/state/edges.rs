//! The edges that the Life pane offers.

use std::str::FromStr;

use automata_core::Topology;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Edges {
    Unbounded,
    Dead,
    Torus,
}

impl Edges {
    pub(crate) const ALL: [Self; 3] = [Self::Unbounded, Self::Dead, Self::Torus];

    /// The nearest to a topology.
    pub(crate) fn of(topology: Topology) -> Self {
        match topology {
            Topology::UNBOUNDED => Self::Unbounded,
            _ if topology.wraps() => Self::Torus,
            _ => Self::Dead,
        }
    }

    pub(crate) fn name_and_note(self) -> (&'static str, &'static str) {
        match self {
            Self::Unbounded => ("unbounded", "The plane, without edges"),
            Self::Dead => ("dead", "Nothing lives beyond the frame"),
            Self::Torus => ("torus", "What leaves on one side comes in on the other"),
        }
    }
}

impl FromStr for Edges {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let known = Self::ALL.into_iter().find(|edges| edges.name_and_note().0 == name);
        known.ok_or("the edges are unbounded, dead or torus; R takes any of Golly's grids")
    }
}
