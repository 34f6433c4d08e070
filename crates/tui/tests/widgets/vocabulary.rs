//! What the two cores have in common, tested in the one library that has both.

use automata_core::Grid;
use maze_core::Position;
use rand::seq::IndexedRandom;
use rand::{Rng, RngExt, SeedableRng};
use ratatui::style::Color;
use tui::Ink;

#[test]
fn a_grid_takes_any_position() {
    let (mut grid, at) = (Grid::filled(3, 2, 0), Position::new(2, 1));
    grid[at] = 7;
    grid.swap(at, (1, 0));
    assert_eq!((grid[at], grid[(1, 0)], grid[[1, 0]]), (0, 7, 7));
}

#[test]
fn an_ink_is_made_from_a_pictures_colour() {
    assert_eq!(Ink::from([1, 2, 3]), Ink::new(Color::Rgb(1, 2, 3)));
}

macro_rules! dice_test {
    ($name:ident, $dice:ty, $first_words:expr) => {
        #[test]
        fn $name() {
            let mut dice = <$dice>::new(7);
            assert_eq!([dice.word(), dice.word()], $first_words);
            assert_eq!(<$dice>::seed_from_u64(7).next_u32(), $first_words[0]);

            let count = |throw: &mut dyn FnMut() -> bool| (0..4000).filter(|_| throw()).count();
            for quarter in [
                count(&mut || dice.chance(0.25)),
                count(&mut || dice.fraction() < 0.25),
                count(&mut || dice.below(4) == 3),
                count(&mut || dice.random_range(0..4_u64) == 3),
                count(&mut || [1, 2, 3, 4].choose(&mut dice) == Some(&1)),
                count(&mut || {
                    let mut cards = [1, 2, 3, 4];
                    dice.shuffle(&mut cards);
                    cards[0] == 1
                }),
            ] {
                assert!((890..1110).contains(&quarter), "{quarter}");
            }
            assert_eq!((dice.below(0), dice.chance(0.0), dice.chance(1.0)), (0, false, true));
        }
    };
}

dice_test!(
    a_rules_dice_are_seeded_and_work_with_rand,
    automata_core::rule::Dice,
    [962466508, 3468708992]
);
dice_test!(a_mazes_dice_are_seeded_and_work_with_rand, maze_core::Dice, [742701683, 3281823346]);
