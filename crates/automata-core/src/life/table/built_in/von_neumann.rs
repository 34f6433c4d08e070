//! John von Neumann's 29 states, Renato Nobili's crossings (1994), and Tim Hutton's wires that
//! build by themselves (2008).
//!
//! | States | |
//! | --- | --- |
//! | 0 | ground |
//! | 1 to 8 | sensitised: a cell that is being built, bit by bit |
//! | 9 to 16 | ordinary wire pointing east, north, west and south; then the same, excited |
//! | 17 to 24 | special wire, likewise |
//! | 25 to 28 | confluent, plus 1 if it is excited next, and 2 if it is now |
//! | 29 to 31 | a crossing with a pulse going across, down, or both |
//!
//! Where a description leaves a case open, such as two wires that build one cell, the outcome is
//! the one that Golly shows.

use crate::life::table::diagram::{CENTRE, EAST, NORTH, SOUTH, WEST};
use crate::life::table::{Diagram, Palette};

const GROUND: u8 = 0;
const ORDINARY: u8 = 9;
const SPECIAL: u8 = 17;
const CONFLUENT: u8 = 25;
const CROSSING: u8 = 29;
const EXCITED: u8 = 4;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Variant {
    Original,
    Nobili,
    Hutton,
}

#[derive(Clone, Copy)]
struct Wire {
    is_special: bool,
    is_excited: bool,
    /// Quarter turns anticlockwise from east.
    direction: usize,
}

impl Wire {
    fn of(state: u8) -> Option<Self> {
        let code = state.checked_sub(ORDINARY).filter(|_| state < CONFLUENT)?;
        Some(Self {
            is_special: code >= 8,
            is_excited: code & EXCITED != 0,
            direction: (code % 4).into(),
        })
    }

    fn state(self) -> u8 {
        let first = if self.is_special { SPECIAL } else { ORDINARY };
        first + EXCITED * u8::from(self.is_excited) + self.direction as u8 % 4
    }
}

/// What a neighbour is to the centre.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
enum Role {
    #[default]
    Nothing,
    /// A wire that points at it.
    Input { is_special: bool, is_excited: bool },
    /// A wire that points elsewhere.
    Output,
    /// A confluent cell that sends it a pulse.
    Pulse,
}

const ORDINARY_PULSE: Role = Role::Input { is_special: false, is_excited: true };
const SPECIAL_PULSE: Role = Role::Input { is_special: true, is_excited: true };

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Around {
    centre: u8,
    /// By the direction in which an input from that side points.
    roles: [Role; 4],
    /// The state that a wire points at, if Hutton's rule cares.
    ahead: Option<u8>,
}

pub(super) fn make(variant: Variant) -> (Diagram, Palette) {
    let states = if variant == Variant::Original { CROSSING } else { 32 };
    let see = |around: &Around, seen: usize, state: u8| match seen.checked_sub(1) {
        None => Around { centre: state, ..*around },
        Some(inwards) => around.seeing(variant, inwards, state),
    };
    let cells = [CENTRE, WEST, SOUTH, EAST, NORTH];
    let outcome = |around: &Around| around.next(variant);
    let diagram = Diagram::folding(states.into(), &cells, Around::default(), see, outcome);
    (diagram, Palette::of((0..states).map(describe)))
}

impl Around {
    fn seeing(mut self, variant: Variant, inwards: usize, state: u8) -> Self {
        let centre = Wire::of(self.centre);
        let is_ahead = centre.is_some_and(|centre| centre.direction == (inwards + 2) % 4);
        let sends_pulse = matches!((state, inwards % 2), (27 | 28 | 31, _) | (29, 0) | (30, 1));
        self.roles[inwards] = match Wire::of(state) {
            Some(Wire { is_special, is_excited, direction }) if direction == inwards => {
                Role::Input { is_special, is_excited }
            }
            Some(_) if self.centre >= CONFLUENT => Role::Output,
            None if sends_pulse && centre.is_some() && !is_ahead => Role::Pulse,
            _ => Role::Nothing,
        };
        if is_ahead && variant == Variant::Hutton {
            let is_quiet_special = (SPECIAL..SPECIAL + EXCITED).contains(&state);
            self.ahead =
                (state < ORDINARY).then_some(state).or(is_quiet_special.then_some(SPECIAL));
        }
        self
    }

    fn has(&self, role: Role) -> bool {
        self.roles.contains(&role)
    }

    fn ordinary_inputs(&self) -> [bool; 4] {
        self.roles.map(|role| matches!(role, Role::Input { is_special: false, .. }))
    }

    fn next(&self, variant: Variant) -> u8 {
        match (Wire::of(self.centre), variant) {
            (Some(wire), Variant::Hutton) => self.next_building_wire(wire),
            (Some(wire), _) => self.next_wire(wire),
            (None, _) if self.centre >= CONFLUENT => self.next_confluent(variant),
            (None, Variant::Hutton) => self.next_built_by_wire(),
            (None, _) => {
                // Each further bit narrows down what the cell is to be.
                const ON_BIT: [[u8; 2]; 9] = [
                    [0, 1],
                    [2, 3],
                    [4, 5],
                    [6, 7],
                    [8, 11],
                    [12, 17],
                    [18, 19],
                    [20, 25],
                    [9, 10],
                ];
                let bit = self.has(ORDINARY_PULSE) || self.has(SPECIAL_PULSE);
                ON_BIT[usize::from(self.centre)][usize::from(bit)]
            }
        }
    }

    /// A wire passes on pulses of its own kind, and one of the other kind destroys it.
    fn next_wire(&self, wire: Wire) -> u8 {
        let pulse = |is_special| Role::Input { is_special, is_excited: true };
        let behind = (0..4).filter(|&inwards| inwards != (wire.direction + 2) % 4);
        let is_excited = behind
            .map(|inwards| self.roles[inwards])
            .any(|role| role == Role::Pulse || role == pulse(wire.is_special));
        if self.has(pulse(!wire.is_special)) { GROUND } else { Wire { is_excited, ..wire }.state() }
    }

    fn next_confluent(&self, variant: Variant) -> u8 {
        if self.has(SPECIAL_PULSE) {
            return GROUND;
        }
        let count = |test: fn(&Role) -> bool| self.roles.iter().filter(|role| test(role)).count();
        let outputs = count(|role| *role == Role::Output);
        let inputs = count(|role| matches!(role, Role::Input { .. }));
        let on_axes = |[west, south, east, north]: [bool; 4]| [west || east, south || north];
        let (ordinary, pulses) =
            (self.ordinary_inputs(), self.roles.map(|role| role == ORDINARY_PULSE));
        let is_crossing = match variant {
            Variant::Original => false,
            Variant::Nobili => outputs == 2 && on_axes(ordinary) == [true; 2],
            Variant::Hutton => {
                self.centre >= CROSSING || (self.centre, inputs, outputs) == (CONFLUENT, 2, 2)
            }
        };
        let is_fed = pulses == ordinary && pulses.contains(&true);
        match on_axes(pulses).map(u8::from) {
            [0, 0] if is_crossing => CONFLUENT,
            [across, down] if is_crossing => CROSSING - 1 + across + 2 * down,
            // With nowhere to send it, Nobili's cell holds what it has.
            _ if variant == Variant::Nobili
                && outputs == 0
                && !is_fed
                && self.centre < CROSSING =>
            {
                self.centre
            }
            _ => CONFLUENT + u8::from(is_fed) + 2 * u8::from(matches!(self.centre, 26 | 28)),
        }
    }

    /// The end of an ordinary wire is excited for a 1, and an excited special wire for a 0. What
    /// is built points relative to it.
    fn next_built_by_wire(&self) -> u8 {
        let is_pulse = |role: &Role| matches!(role, Role::Input { is_excited: true, .. });
        let centre = usize::from(self.centre);
        let Some(inwards) = self.roles.iter().position(is_pulse) else {
            return [0, 2, 4, 6, 8, 7, 17, 15, 8][centre];
        };
        let [ordinary, special] = [false, true].map(|is_special| {
            move |turns| Wire { is_special, is_excited: false, direction: inwards + turns }.state()
        });
        if !self.has(ORDINARY_PULSE) {
            return [ordinary(0), 2, 4, 6, 8, ordinary(3), special(1), special(3), ordinary(0)]
                [centre];
        }
        let forward = special(0) + if self.roles[inwards] == SPECIAL_PULSE { 8 } else { 0 };
        [1, 3, 5, 7, ordinary(2), forward, special(2), CONFLUENT, ordinary(1)][centre]
    }

    /// The bit after a cell is built says whether the wire that built it retracts.
    fn next_building_wire(&self, wire: Wire) -> u8 {
        let usual = self.next_wire(wire);
        let Some(ahead) = self.ahead else { return usual };
        let with = |is_special, is_excited| Wire { is_special, is_excited, ..wire }.state();
        if wire.is_special {
            let (ends_a_wire, bit) =
                (self.ordinary_inputs().contains(&true), self.has(ORDINARY_PULSE));
            return match ahead {
                _ if !wire.is_excited => usual,
                GROUND => with(true, self.has(SPECIAL_PULSE)),
                1..=4 if ends_a_wire => with(!bit, true),
                5..=8 if ends_a_wire && !bit => with(false, false),
                _ => usual,
            };
        }
        match (usual == with(false, true), wire.is_excited, ahead) {
            _ if usual == GROUND => GROUND,
            (true, _, 8 | SPECIAL) | (true, true, 4) | (true, false, 5) | (false, true, 7) => {
                GROUND
            }
            (true, true, 7) => 1,
            (false, true, ..4) => with(true, true),
            _ => usual,
        }
    }
}

fn describe(state: u8) -> (String, [u8; 3]) {
    if let Some(Wire { is_special, is_excited, direction }) = Wire::of(state) {
        let (kind, colour) = match (is_special, is_excited) {
            (false, false) => ("ordinary", [80, 100, 255]),
            (false, true) => ("excited ordinary", [40, 220, 60]),
            (true, false) => ("special", [230, 60, 60]),
            (true, true) => ("excited special", [200, 70, 255]),
        };
        return (format!("{kind} wire, {}", ["east", "north", "west", "south"][direction]), colour);
    }
    match state {
        GROUND => ("ground".to_owned(), [48, 48, 48]),
        1..ORDINARY => (format!("sensitised {state}"), [255, 100 + 18 * state, 0]),
        CONFLUENT => ("confluent".to_owned(), [255, 128, 0]),
        _ if state < CROSSING => {
            (format!("confluent {:02b}", state - CONFLUENT), [0, 255, 128 + 4 * state])
        }
        _ => (format!("crossing {:02b}", state + 1 - CROSSING), [255, 255, 4 * state]),
    }
}
