//! Investigator: states 0 and 1 follow the rule, and the others are fixtures that act on them.

use crate::life::table::diagram::Cell;
use crate::life::table::{Diagram, Palette};

/// What a state does to the dead and the live cells beside it, as bits.
const LIVE_FOR_BIRTHS: u8 = 1;
const LIVE_FOR_DEATHS: u8 = 2;
const LIVE: u8 = LIVE_FOR_BIRTHS | LIVE_FOR_DEATHS;
const KILLS: u8 = 4;
const HATCHES: u8 = 8;
/// It takes part in a birth only together with a cell in state 1.
const CATALYSES: u8 = 16;
const ORDINARY: u8 = 32;

/// Each state's name, colour, effects, and the state that follows it.
const STATES: [(&str, [u8; 3], u8, u8); 21] = [
    ("off", [48, 48, 48], 0, 0),
    ("on", [0, 255, 0], LIVE | ORDINARY, 1),
    ("killer on", [0, 255, 255], LIVE | KILLS, 2),
    ("killer off", [255, 0, 0], KILLS, 3),
    ("eternal on", [255, 255, 255], LIVE, 4),
    ("eternal off", [90, 90, 90], 0, 5),
    ("blinking killer on", [255, 0, 255], LIVE | KILLS, 7),
    ("blinking killer off", [100, 0, 120], KILLS, 6),
    ("egg on", [255, 255, 0], LIVE | HATCHES, 8),
    ("egg off", [200, 160, 0], HATCHES, 9),
    ("blinking on", [0, 180, 0], LIVE, 11),
    ("blinking off", [0, 100, 0], 0, 10),
    ("blinking egg on", [255, 165, 0], LIVE | HATCHES, 13),
    ("blinking egg off", [170, 85, 0], HATCHES, 12),
    ("inverter", [0, 0, 255], KILLS | HATCHES, 14),
    ("catalyst", [192, 192, 192], LIVE | CATALYSES, 15),
    ("killer catalyst", [128, 128, 128], LIVE | CATALYSES | KILLS, 16),
    ("on for births", [255, 160, 200], LIVE_FOR_BIRTHS, 17),
    ("on for deaths", [139, 0, 139], LIVE_FOR_DEATHS, 18),
    ("blinking, on for births", [90, 190, 190], LIVE_FOR_BIRTHS, 20),
    ("blinking, on for deaths", [0, 120, 120], LIVE_FOR_DEATHS, 19),
];

pub(super) fn make(base: &Diagram, cells: &[Cell]) -> (Diagram, Palette) {
    // The centre, where the two-state rule has come to, and the effects of the neighbours.
    let see = |&(centre, node, effects): &(u8, u32, u8), seen: usize, state: u8| {
        let (_, _, own, _) = STATES[usize::from(state)];
        match centre {
            _ if seen == 0 => (state, base.child(0, 0, state.min(1)), 0),
            0 | 1 => {
                let is_live = own & [LIVE_FOR_BIRTHS, LIVE_FOR_DEATHS][usize::from(centre)] != 0;
                (centre, base.child(seen, node, is_live.into()), effects | own & !LIVE)
            }
            _ => (centre, 0, 0),
        }
    };
    let outcome = |&(centre, lives, effects): &(u8, u32, u8)| match centre {
        0 if effects & HATCHES != 0 => 1,
        0 if effects & (CATALYSES | ORDINARY) == CATALYSES => 0,
        1 if effects & KILLS != 0 => 0,
        0 | 1 => lives as u8,
        fixture => STATES[usize::from(fixture)].3,
    };
    let diagram = Diagram::folding(STATES.len() as u16, cells, (0, 0, 0), see, outcome);
    (diagram, Palette::of(STATES.map(|(name, colour, ..)| (name, colour))))
}
