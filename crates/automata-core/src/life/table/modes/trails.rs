//! Super, and History, which is its first seven states. Odd states are live. The others mark
//! where cells have been, or are labels; and state 6, grey, kills what touches it.

use crate::life::table::diagram::Cell;
use crate::life::table::{Diagram, Palette};

const MARKED: u8 = 3;
const GREY: u8 = 6;
const TRAIL_STOPPER: u8 = 7;
/// Live cells from this state on leave no trail.
const TRAILLESS: u8 = 13;

const STATES: [(&str, [u8; 3]); 26] = [
    ("off", [48, 48, 48]),
    ("on", [0, 255, 0]),
    ("trail", [0, 0, 160]),
    ("marked on", [255, 216, 255]),
    ("marked off", [255, 0, 0]),
    ("start on", [255, 255, 0]),
    ("boundary", [110, 110, 110]),
    ("trail stopper on", [255, 105, 180]),
    ("trail stopper off", [128, 0, 128]),
    ("on, second trail", [0, 191, 255]),
    ("second trail", [70, 90, 130]),
    ("on, third trail", [64, 224, 208]),
    ("third trail", [0, 110, 100]),
    ("on, no trail 1", [255, 255, 255]),
    ("vanishing label", [255, 99, 71]),
    ("on, no trail 2", [250, 128, 114]),
    ("removable label", [219, 112, 147]),
    ("on, no trail 3", [255, 165, 0]),
    ("cycling label 1", [245, 222, 179]),
    ("on, no trail 4", [0, 255, 255]),
    ("cycling label 2", [192, 192, 192]),
    ("on, no trail 5", [154, 205, 50]),
    ("cycling label 3", [255, 182, 193]),
    ("on, no trail 6", [0, 255, 127]),
    ("hidden label", [56, 56, 56]),
    ("on, no trail 7", [255, 0, 127]),
];

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Around {
    centre: u8,
    /// Where the two-state rule has come to.
    node: u32,
    has_grey: bool,
    /// Whether a neighbour makes the centre's label change.
    is_touched: bool,
    parents: Parents,
}

/// The live neighbours, as far as they decide the state of a birth.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Parents {
    has_marked: bool,
    has_stopper: bool,
    others: Kinds,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
enum Kinds {
    #[default]
    None,
    Only(u8),
    SeveralTrailless,
    Mixed,
}

impl Parents {
    fn with(self, state: u8) -> Self {
        let others = match (self.others, state) {
            (Kinds::Mixed, _) | (_, 1 | 5) => {
                return Self { others: Kinds::Mixed, ..Self::default() };
            }
            (_, MARKED) => return Self { has_marked: true, ..self },
            (_, TRAIL_STOPPER) => return Self { has_stopper: true, ..self },
            (Kinds::None, _) => Kinds::Only(state),
            (Kinds::Only(known), _) if known == state => self.others,
            (Kinds::Only(TRAILLESS..) | Kinds::SeveralTrailless, TRAILLESS..) => {
                Kinds::SeveralTrailless
            }
            _ => return self.with(1),
        };
        Self { others, ..self }
    }

    fn child(self) -> u8 {
        match (self.others, self.has_marked, self.has_stopper) {
            (Kinds::Only(state @ TRAILLESS..), _, false)
            | (Kinds::Only(state @ ..TRAILLESS), false, _) => state,
            (Kinds::Only(TRAILLESS..) | Kinds::SeveralTrailless, false, _)
            | (Kinds::None, false, true) => TRAILLESS,
            _ => 1,
        }
    }
}

/// Whether a label in the centre changes beside a cell in this state.
fn is_touched_by(label: u8, state: u8) -> bool {
    matches!((label, state), (16 | 24, 14) | (18, 22) | (20 | 24, 18) | (22, 20))
        || (matches!(label, 16 | 24) && state % 2 == 1)
}

pub(super) fn make(base: &Diagram, cells: &[Cell], states: u16) -> (Diagram, Palette) {
    let see = |around: &Around, seen: usize, state: u8| {
        let mut around = Around { node: base.child(seen, around.node, state % 2), ..*around };
        if seen == 0 {
            return Around { centre: state, ..around };
        }
        around.has_grey |= state == GREY;
        around.is_touched |= is_touched_by(around.centre, state);
        if state % 2 == 1 && around.centre.is_multiple_of(2) && !matches!(around.centre, 4 | 6 | 8)
        {
            around.parents = around.parents.with(state);
        }
        around
    };
    let outcome = |around: &Around| match (around.centre, around.node == 1, around.has_grey) {
        (7 | 8 | TRAILLESS.., _, true) => 0,
        (live, true, false) if live % 2 == 1 => live,
        (5, ..) => 4,
        (live @ ..TRAILLESS, ..) if live % 2 == 1 => live + 1,
        (GREY, ..) => GREY,
        (marked @ (4 | 8), true, _) => marked - 1,
        (state, ..) if state % 2 == 1 => 0,
        (_, true, _) => around.parents.child(),
        (14, ..) => 0,
        (label, ..) if !around.is_touched => label,
        (18, ..) => 22,
        (24, ..) => 18,
        (label, ..) => label - 2,
    };
    let palette = Palette::of(STATES.into_iter().take(states.into()));
    (Diagram::folding(states, cells, Around::default(), see, outcome), palette)
}
