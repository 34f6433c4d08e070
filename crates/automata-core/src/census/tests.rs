//! The shortcuts against runs without them.

use super::Symmetry;
use super::settle::{DEFAULT_GENERATIONS, Settler};
use crate::pattern::apgcode::Cell;

fn objects(settler: &mut Settler, cells: &[Cell]) -> Vec<String> {
    let watch = &mut |_| Ok(());
    settler.settle(cells.iter().copied(), DEFAULT_GENERATIONS, watch).unwrap();
    let codes = settler.found.iter().map(|&code| settler.catalogue.apgcode(code).to_owned());
    let mut codes: Vec<String> = codes.collect();
    codes.sort_unstable();
    codes
}

/// One that lifts ships, and one that does not.
fn settlers(rule: &str) -> [Settler; 2] {
    [true, false].map(|lifts_ships| {
        let mut settler = Settler::new(&rule.parse().unwrap());
        settler.lifts_ships = lifts_ships;
        settler
    })
}

/// `SOUPS=1000000 cargo test --release -p automata-core --lib lifting` makes it thorough.
#[test]
fn lifting_ships_changes_no_soup() {
    let soups: usize = std::env::var("SOUPS").map_or(1000, |soups| soups.parse().unwrap());
    for (rule, symmetry, share) in
        [("Life", Symmetry::C1, 1), ("Life", Symmetry::D4Plus2, 10), ("tlife", Symmetry::C2_4, 10)]
    {
        let ([mut quick, mut plain], mut cells) = (settlers(rule), Vec::new());
        let (mut quick_work, mut plain_work) = (0, 0);
        for id in (0..soups / share).map(|soup| format!("gridlab-b{soup}")) {
            symmetry.soup(&id, &mut cells);
            let [found, expected] = [&mut quick, &mut plain].map(|each| objects(each, &cells));
            // What lies behind something that grows depends on when it is looked at.
            let grows = |codes: &[String]| codes.iter().any(|code| !code.starts_with('x'));
            assert!(
                found == expected || grows(&found) && grows(&expected),
                "{rule} {symmetry} {id}"
            );
            (quick_work, plain_work) = (quick_work + quick.work(), plain_work + plain.work());
        }
        assert!(quick_work < plain_work, "no ship was lifted under {rule}");
    }
}

#[test]
fn a_lifted_ship_lands_for_whatever_comes_near() {
    let glider = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];
    let lwss = [(1, 0), (4, 0), (0, 1), (0, 2), (4, 2), (0, 3), (1, 3), (2, 3), (3, 3)];
    let acorn = [(1, 0), (3, 1), (0, 2), (1, 2), (4, 2), (5, 2), (6, 2)];
    let [mut quick, mut plain] = settlers("Life");
    let mut outcomes = std::collections::BTreeSet::new();
    for offset in -12..12 {
        let other_glider = glider.map(|(x, y)| (400 + offset - x, y));
        let ship = lwss.map(|(x, y)| (600 + x, 200 + offset + y));
        let chaos = acorn.map(|(x, y)| (200 + x, 160 + 3 * offset + y));
        for other in [&other_glider[..], &ship, &chaos] {
            let cells = [&glider, other].concat();
            let found = objects(&mut quick, &cells);
            assert_eq!(found, objects(&mut plain, &cells), "{other:?}");
            outcomes.insert(found);
        }
    }
    assert!(outcomes.len() > 10, "too few of them collide");
}
