use std::collections::HashSet;
use std::ops::ControlFlow;

use automata_core::{Pattern, Universe};
use life_search::{Ancestry, Error, ParentCases, ParentSearch};

use crate::naive::{Naive, cells, rule};

fn after(pattern: &Pattern, generations: u128) -> Pattern {
    let mut universe = Universe::new(pattern).unwrap();
    universe.advance(generations).unwrap();
    universe.to_pattern().unwrap()
}

fn stop_at(dead_ends: u64) -> impl Fn(&ParentCases) -> ControlFlow<()> {
    move |cases| match cases.dead_ends() < dead_ends {
        true => ControlFlow::Continue(()),
        false => ControlFlow::Break(()),
    }
}

/// A 2x2 pattern with a margin of 1 has its parent in a 4x4 box, and a 4x4 one with none has too.
#[test]
fn a_parent_is_found_just_where_the_twin_has_one() {
    let mut answers = [0, 0];
    for name in ["B3/S23", "B2-a/S12", "B2/S34H"] {
        let naive = Naive::new(4, 4, name);
        let children: HashSet<_> =
            (0..1 << 16).filter_map(|bits| naive.child(bits, (0, 0))).collect();
        let small = [0x0660, 0x0260, 0x0620, 0x0420, 0x0240].map(|bits| (bits, 1));
        let large = (0..1 << 16).step_by(2311).map(|bits| (bits | 0x8001, 0));
        for (bits, margin) in small.into_iter().chain(large) {
            let child =
                Pattern::from_cells(naive.cells(bits)).unwrap().with_rule(rule(name)).unwrap();
            let ancestry = ParentSearch::new(&child).with_margin(margin).run().unwrap();
            let is_found = matches!(ancestry, Ancestry::Found(_));
            assert_eq!(is_found, children.contains(&bits), "{child}");
            answers[usize::from(is_found)] += 1;
        }
    }
    assert!(answers[0] > 5 && answers[1] > 5, "{answers:?}");
}

#[test]
fn an_ancestor_gives_the_pattern_in_its_place() {
    let child = after(&Pattern::random(5, 5, 0.5, 3).unwrap().translated(-70, 900).unwrap(), 2);
    let search = ParentSearch::new(&child).with_generations(2).with_margin(3);
    let Ancestry::Found(ancestor) = search.run().unwrap() else { panic!("the soup is one") };
    assert_eq!(cells(&after(&ancestor, 2)), cells(&child));
    let empty = ParentSearch::new(&Pattern::default()).run().unwrap();
    assert_eq!(empty, Ancestry::Found(Pattern::default()));
}

#[test]
fn too_small_a_margin_is_no_garden_of_eden() {
    let blinker: Pattern = "x = 3, y = 1\n3o!".parse().unwrap();
    assert_eq!(ParentSearch::new(&blinker).with_margin(0).run().unwrap(), Ancestry::None);
}

/// Marijn Heule and others found this pattern.
#[test]
fn a_garden_of_eden_is_proved() {
    let rows = ".O.OOO.O..\n..O.O.O..O\nO.OOO..OO.\n.O.OOOOO.O\nO..O..OOOO\n\
                OOOO..O..O\nO.OOOOO.O.\n.OO..OOO.O\nO..O.O.O..\n..O.OOO.O.\n";
    let search = ParentSearch::new(&rows.parse().unwrap());
    assert_eq!(search.run().unwrap(), Ancestry::GardenOfEden);
    assert!(matches!(search.start().unwrap().finish_with(stop_at(1)), Err(Error::Cancelled)));
}

#[test]
fn absurd_sizes_are_refused() {
    let pair = |x| ParentSearch::new(&Pattern::from_cells([(0, 0), (x, 9)]).unwrap());
    for search in [pair(1 << 60), pair(1).with_margin(usize::MAX), pair(1).with_generations(30)] {
        assert!(matches!(search.run(), Err(Error::TooManyCells { .. })), "{search:?}");
    }
    for search in [usize::MAX, 100, 0].map(|count| pair(1).with_generations(count)) {
        assert!(matches!(search.run(), Err(Error::OutOfRange { .. })), "{search:?}");
    }
}
