//! Difficulty, masks in pieces, holes and words.

use maze_core::{Algorithm, Difficulty, Drawing, Error, Maze, MazeLike, Recipe, Shape, Solver};
use proptest::prelude::*;

use crate::common::{mask, naive_distances, perfect_maze, seeded};

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn difficulty_scores_the_cells_behind_each_wrong_turn(maze in perfect_maze()) {
        let solution = Solver::Bfs.solve(&maze)?;
        let (route, mut expected) = (solution.route(), solution.length().unwrap());
        for &at in &route[..route.len() - 1] {
            for way in maze.exits(at).filter(|&way| !route.contains(&at.step(way).unwrap())) {
                let mut cut = maze.clone();
                cut.build(at, way);
                let behind = naive_distances(&cut, &[at.step(way).unwrap()]).len();
                expected += 5 * format!("{behind:b}").len();
            }
        }
        prop_assert_eq!(maze.difficulty()?, Some(expected));
    }

    #[test]
    fn a_recipe_joins_the_pieces_of_any_mask(
        mask in mask(), shape in prop::sample::select(Shape::ALL), levels in 1..3_usize, seed: u64,
    ) {
        let recipe = Recipe::new(shape, 14, 12).with_mask(mask).with_levels(levels).with_ends_at_sides();
        match recipe.generate(seed) {
            Err(error) => prop_assert_eq!(error, Error::Empty),
            Ok(maze) => prop_assert!(maze.stats()?.is_perfect() && recipe.steps(seed)?.finish() == maze),
        }
    }
}

#[test]
fn levels_of_difficulty_rise_and_keep_their_seeds() -> Result<(), Error> {
    let recipe = Recipe::new(Shape::Square, 20, 28).with_algorithm(Algorithm::Backtracker);
    let of_level = |&level| recipe.generate(recipe.seed_for(level, 1)?)?.difficulty();
    let scores = Difficulty::ALL.iter().map(of_level).collect::<Result<Vec<_>, _>>()?;
    assert_eq!(scores, [302, 441, 623].map(Some));
    assert_eq!("S#G".parse::<Maze>()?.difficulty()?, None);
    Ok(())
}

#[test]
fn a_long_series_rises_all_the_way() -> Result<(), Error> {
    let series = Recipe::new(Shape::Hex, 9, 9).series(60, Difficulty::Medium, 1)?;
    let scores: Vec<_> = series
        .iter()
        .map(|(it, seed)| it.generate(*seed)?.difficulty())
        .collect::<Result<_, _>>()?;
    assert!(scores.len() == 60 && scores.is_sorted_by(|a, b| a < b));
    Ok(())
}

#[test]
fn only_holes_are_shaded() -> Result<(), Error> {
    const SHADE: &str = "#c6c7c8";
    for shape in [Shape::Square, Shape::Hex, Shape::Circle] {
        let picture = |rows: &str| -> Result<String, Error> {
            let maze = Recipe::new(shape, 12, 12).with_mask(rows.parse()?).generate(1)?;
            let mut svg = Vec::new();
            Drawing::new(&maze).write_svg(&mut svg)?;
            Ok(String::from_utf8_lossy(&svg).into_owned())
        };
        assert!(picture("...\n.#.\n...")?.contains(SHADE), "{shape}");
        assert!(!picture("...\n.##\n...")?.contains(SHADE), "{shape}");
    }
    Ok(())
}

#[cfg(feature = "text")]
#[test]
fn a_word_has_its_letters_and_runs_from_left_to_right() -> Result<(), Error> {
    use maze_core::{Font, Mask, Position};

    let word = Mask::from_text("LO", &Font::new())?;
    assert_eq!((word.regions()?.count(), (!word.clone()).regions()?.count() > 1), (2, true));
    assert!(word.is_open((5, 20)) && !word.is_open((70, 20)) && word.is_open((70, 140)));
    let maze =
        Recipe::new(Shape::Square, 40, 20).with_mask(word).with_ends_at_sides().generate(1)?;
    let ends = [maze.start(), maze.goals()[0]].map(|end| maze.position(end));
    assert_eq!(ends, [Position::new(0, 10), Position::new(39, 10)]);
    assert_eq!(Mask::from_text("a迷", &Font::new()), Err(Error::Unprintable('迷')));
    assert_eq!(Mask::from_text(" ", &Font::new()), Err(Error::Empty));
    Ok(())
}
