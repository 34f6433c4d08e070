//! Christopher Langton's ant (1986): it turns right on white and left on black, flips the colour,
//! and steps forward. Ants that step onto the same cell destroy one another.
//!
//! States 0 and 1 are white and black. Then come an ant facing north, east, south and west on
//! white, and the same on black.

use crate::life::table::diagram::{CENTRE, EAST, NORTH, SOUTH, WEST};
use crate::life::table::{Diagram, Palette};

const HEADINGS: [&str; 4] = ["north", "east", "south", "west"];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Arrivals {
    None,
    /// With its heading.
    One(u8),
    Several,
}

pub(super) fn make() -> (Diagram, Palette) {
    // The neighbours are those that an ant heading north, east, south and west comes from.
    let cells = [CENTRE, SOUTH, WEST, NORTH, EAST];
    let see = |&(colour, arrivals): &(u8, Arrivals), seen: usize, state: u8| {
        let heading = match state {
            0 | 1 => None,
            2..6 => Some((state - 2 + 1) % 4),
            _ => Some((state - 6 + 3) % 4),
        };
        match (seen, arrivals) {
            (0, _) => (u8::from(matches!(state, 1..6)), arrivals),
            _ if heading != Some(seen as u8 - 1) => (colour, arrivals),
            (_, Arrivals::None) => (colour, Arrivals::One(seen as u8 - 1)),
            _ => (colour, Arrivals::Several),
        }
    };
    let outcome = |&(colour, arrivals): &(u8, Arrivals)| match arrivals {
        Arrivals::One(heading) => 2 + 4 * colour + heading,
        _ => colour,
    };
    let ants = [("white", [255, 64, 64]), ("black", [192, 0, 0])].into_iter().flat_map(
        |(ground, colour)| {
            HEADINGS.map(|heading| (format!("ant facing {heading} on {ground}"), colour))
        },
    );
    let grounds = [("white".to_owned(), [255; 3]), ("black".to_owned(), [0; 3])];
    let palette = Palette::of(grounds.into_iter().chain(ants));
    (Diagram::folding(10, &cells, (0, Arrivals::None), see, outcome), palette)
}
