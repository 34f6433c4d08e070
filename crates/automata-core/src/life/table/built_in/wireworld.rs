//! Brian Silverman's WireWorld (1987): electrons that run along wires.

use crate::life::table::tree::ORDER;
use crate::life::table::{Diagram, Palette};

const HEAD: u8 = 1;
const TAIL: u8 = 2;
const WIRE: u8 = 3;

pub(super) fn make() -> (Diagram, Palette) {
    // The summary is the number of heads, until the centre comes last and makes it the new state.
    let see = |&heads: &u8, seen: usize, state: u8| match (seen, state) {
        (..8, _) => heads + u8::from(state == HEAD),
        (_, HEAD) => TAIL,
        (_, WIRE) if matches!(heads, 1 | 2) => HEAD,
        (_, TAIL | WIRE) => WIRE,
        (_, empty) => empty,
    };
    let palette = Palette::of([
        ("empty", [48, 48, 48]),
        ("electron head", [0, 128, 255]),
        ("electron tail", [255, 255, 255]),
        ("wire", [255, 128, 0]),
    ]);
    (Diagram::folding(4, &ORDER, 0, see, |&state| state), palette)
}
