//! Every collision of two gliders, or the ways to make a still life with three.
//!
//! `cargo run --release --example collisions`
//! `cargo run --release --example collisions -- tub`

use std::collections::BTreeMap;

use automata_core::{Error, Pattern, Universe};

/// The four phases of a glider that flies south-east, a cell in each four generations.
const PHASES: [[(i64, i64); 5]; 4] = [
    [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)],
    [(0, 1), (2, 1), (1, 2), (2, 2), (1, 3)],
    [(2, 1), (0, 2), (2, 2), (1, 3), (2, 3)],
    [(1, 1), (2, 2), (3, 2), (1, 3), (2, 3)],
];
/// They all set out far from the origin, at this generation.
const START: i64 = -120;

/// A glider that passes `lane` cells from the origin at about generation `delay`.
#[derive(Clone, Copy)]
struct Glider {
    quarter_turns: u8,
    lane: i64,
    delay: i64,
}

impl Glider {
    fn all() -> impl Iterator<Item = Self> {
        let place =
            |quarter_turns, lane| (-48..=48).map(move |delay| Self { quarter_turns, lane, delay });
        (0..4).flat_map(move |turns| (-14..=14).flat_map(move |lane| place(turns, lane)))
    }

    fn cells(self, generation: i64) -> [(i64, i64); 5] {
        let age = generation - self.delay;
        let (flown, phase) = (age.div_euclid(4), PHASES[age.rem_euclid(4) as usize]);
        let turned = |cell| (0..self.quarter_turns).fold(cell, |(x, y): (i64, i64), _| (-y, x));
        phase.map(|(x, y)| turned((x + flown + self.lane, y + flown)))
    }
}

fn in_flight(gliders: &[Glider], generation: i64) -> Result<Pattern, Error> {
    Pattern::from_cells(gliders.iter().flat_map(|glider| glider.cells(generation)))
}

/// The last generation in which the gliders fly as if each were alone, if they come from afar and meet.
fn brink(gliders: &[Glider]) -> Result<Option<Pattern>, Error> {
    let mut universe = Universe::new(&in_flight(gliders, START)?)?;
    for generation in START..-START {
        universe.advance(1)?;
        let mut cells = gliders.iter().flat_map(|glider| glider.cells(generation + 1));
        let is_undisturbed = universe.population() == 5 * gliders.len() as u128
            && cells.all(|(x, y)| universe.get(x, y) == 1);
        if !is_undisturbed {
            return (generation > START + 4).then(|| in_flight(gliders, generation)).transpose();
        }
    }
    Ok(None)
}

/// Turns and mirror images of a collision count as one.
fn pairs() -> Result<Vec<[Glider; 2]>, Error> {
    let (first, mut distinct) = (Glider { quarter_turns: 0, lane: 0, delay: 0 }, BTreeMap::new());
    for second in Glider::all().filter(|glider| matches!(glider.quarter_turns, 1 | 2)) {
        // Gliders that fly head on meet sooner or later, so a few delays give all their collisions.
        let is_needed = second.quarter_turns == 1 || second.delay.abs() <= 8;
        if is_needed && let Some(pattern) = brink(&[first, second])? {
            distinct.entry(pattern.fingerprint()).or_insert([first, second]);
        }
    }
    Ok(distinct.into_values().collect())
}

fn outcome(gliders: &[Glider]) -> Result<String, Error> {
    let objects = in_flight(gliders, START)?.objects()?;
    let names = objects
        .counts()
        .iter()
        .map(|it| format!("{} {}", it.count(), it.name().unwrap_or(it.apgcode())));
    Ok(if objects.counts().is_empty() {
        "nothing".to_owned()
    } else {
        names.collect::<Vec<_>>().join(", ")
    })
}

fn outcomes_of_pairs() -> Result<BTreeMap<String, usize>, Error> {
    let mut counts = BTreeMap::new();
    for pair in pairs()? {
        *counts.entry(outcome(&pair)?).or_default() += 1;
    }
    Ok(counts)
}

fn main() -> Result<(), Error> {
    let Some(name) = std::env::args().nth(1) else {
        outcomes_of_pairs()?
            .iter()
            .for_each(|(outcome, count)| println!("{count:3} leave {outcome}"));
        return Ok(());
    };
    let (wanted, mut shown) =
        (Pattern::named(&name)?.objects()?, std::collections::BTreeSet::new());
    for [first, second] in pairs()? {
        for gliders in Glider::all().map(|third| [first, second, third]) {
            if in_flight(&gliders, START)?.objects()?.counts() == wanted.counts()
                && let Some(pattern) = brink(&gliders)?
                && shown.insert(pattern.fingerprint())
            {
                println!("{pattern}");
            }
        }
    }
    eprintln!("{} ways to make it with three gliders", shown.len());
    Ok(())
}

/// The figures are the Life Lexicon's.
#[test]
fn two_gliders_collide_in_71_ways() {
    let counts = outcomes_of_pairs().unwrap();
    assert_eq!([counts.values().sum(), counts["nothing"], counts["1 block"]], [71, 28, 6]);
}
