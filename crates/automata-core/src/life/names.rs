//! The rules that have names.

use super::table::built_in::BUILT_IN;
use crate::names::folded;

const NAMED: [(&str, &str); 32] = [
    ("Life", "B3/S23"),
    ("HighLife", "B36/S23"),
    ("Day & Night", "B3678/S34678"),
    ("Seeds", "B2/S"),
    ("Life without Death", "B3/S012345678"),
    ("Morley", "B368/S245"),
    ("2x2", "B36/S125"),
    ("34 Life", "B34/S34"),
    ("Anneal", "B4678/S35678"),
    ("Coral", "B3/S45678"),
    ("Diamoeba", "B35678/S5678"),
    ("DryLife", "B37/S23"),
    ("EightLife", "B3/S238"),
    ("Gnarl", "B1/S1"),
    ("HoneyLife", "B38/S238"),
    ("LongLife", "B345/S5"),
    ("Maze", "B3/S12345"),
    ("Mazectric", "B3/S1234"),
    ("Pedestrian Life", "B38/S23"),
    ("Replicator", "B1357/S1357"),
    ("Serviettes", "B234/S"),
    ("AntiLife", "B0123478/S01234678"),
    ("Just Friends", "B2-a/S12"),
    ("tlife", "B3/S2-i34q"),
    ("Brian's Brain", "/2/3"),
    ("Star Wars", "345/2/4"),
    ("Frogs", "12/34/3"),
    ("Bloomerang", "234/34678/24"),
    ("Bosco's Rule", "R5,C0,M1,S34..58,B34..45,NM"),
    ("Majority", "R4,C0,M1,S41..81,B41..81,NM"),
    ("Waffle", "R7,C0,M1,S100..200,B75..170,NM"),
    ("Globe", "R8,C0,M0,S163..223,B74..252,NM"),
];

const ALIASES: [(&str, &str); 10] = [
    ("Conway", "B3/S23"),
    ("Conway's Life", "B3/S23"),
    ("Game of Life", "B3/S23"),
    ("Conway's Game of Life", "B3/S23"),
    ("Day and Night", "B3678/S34678"),
    ("Move", "B368/S245"),
    ("Bosco", "R5,C0,M1,S34..58,B34..45,NM"),
    ("Bugs", "R5,C0,M1,S34..58,B34..45,NM"),
    ("JvN-32", "Nobili32"),
    ("modJvN-32", "Hutton32"),
];

pub(super) fn library() -> impl Iterator<Item = (&'static str, &'static str)> {
    NAMED.into_iter().chain(BUILT_IN.map(|(name, _)| (name, name)))
}

/// The notation that a name stands for, however it is spaced and capitalised.
pub(super) fn notation_of(name: &str) -> Option<&'static str> {
    let name = folded(name);
    library().chain(ALIASES).find(|(known, _)| folded(known) == name).map(|(_, notation)| notation)
}
