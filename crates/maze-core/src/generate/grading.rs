//! Choosing mazes by how hard they are.

use std::collections::BTreeMap;

use super::Recipe;
use crate::names::named;
use crate::{Dice, Error, MazeLike};

/// How many mazes one is chosen from. Changing this would change what a seed gives.
const CANDIDATES: usize = 21;
/// How many further ones are tried, where all of those are as hard as others of a series.
const SPARE_CANDIDATES: usize = 500;

/// Keeps the candidates' seeds apart from the choices of a generator that gets the same seed.
const STREAM: u64 = u64::MAX - 2;

/// The sides of the first maze of a series, as a share of the last one's. An outline needs more.
const FIRST_SHARE: f64 = 0.35;
const FIRST_SHARE_OF_MASK: f64 = 0.6;

/// Which of several mazes of one [`Recipe`] to take, by their [difficulty](MazeLike::difficulty).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Difficulty {
    /// The easiest.
    Easy,
    /// The one in the middle.
    #[default]
    Medium,
    /// The hardest.
    Hard,
}

named!(Difficulty, "difficulty", { Easy => "easy", Medium => "medium", Hard => "hard" });

impl Recipe {
    /// The seed of an easy, a middling or a hard maze, among 21 whose seeds come from `seed`.
    ///
    /// ```
    /// use maze_core::{Algorithm, Difficulty, MazeLike, Recipe, Shape};
    ///
    /// let recipe = Recipe::new(Shape::Square, 20, 20).with_algorithm(Algorithm::Wilson);
    /// let easy = recipe.generate(recipe.seed_for(Difficulty::Easy, 7)?)?;
    /// let hard = recipe.generate(recipe.seed_for(Difficulty::Hard, 7)?)?;
    /// assert!(easy.difficulty()? < hard.difficulty()?);
    /// # Ok::<(), maze_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`generate`](Recipe::generate).
    pub fn seed_for(&self, level: Difficulty, seed: u64) -> Result<u64, Error> {
        Ok(self.ranked(level, &mut Dice::stream(seed, STREAM))?[0].1)
    }

    /// The recipes and seeds of a series in which each maze is harder than the last. Their sides
    /// grow from about a third of this recipe's to all of it, and each is as hard for its size as
    /// `level` says.
    ///
    /// # Errors
    ///
    /// If mazes so small do not have `count` different difficulties, or as for
    /// [`generate`](Recipe::generate).
    pub fn series(
        &self,
        count: usize,
        level: Difficulty,
        seed: u64,
    ) -> Result<Vec<(Self, u64)>, Error> {
        let first_share = if self.has_mask() { FIRST_SHARE_OF_MASK } else { FIRST_SHARE };
        let (mut by_difficulty, mut dice) = (BTreeMap::new(), Dice::stream(seed, STREAM));
        for index in 0..count {
            let to_go = (count - 1 - index) as f64 / (count - 1).max(1) as f64;
            let share = 1.0 - (1.0 - first_share) * to_go;
            let shrunk = |side: usize| ((side as f64 * share).round() as usize).max(side.min(3));
            let mut recipe = self.clone().with_size(shrunk(self.size().0), shrunk(self.size().1));

            let is_new = |&(difficulty, _): &(usize, u64)| !by_difficulty.contains_key(&difficulty);
            let mut found = recipe.ranked(level, &mut dice)?.into_iter().find(is_new);
            for _ in 0..SPARE_CANDIDATES {
                if found.is_some() {
                    break;
                }
                // Larger mazes have more difficulties to choose from.
                let (width, height) = recipe.size();
                recipe =
                    recipe.with_size(self.size().0.min(width + 1), self.size().1.min(height + 1));
                found = Some(recipe.candidate(&mut dice)?).filter(is_new);
            }
            let (difficulty, seed) = found.ok_or(Error::TooFewDifficulties { count })?;
            by_difficulty.insert(difficulty, (recipe, seed));
        }
        Ok(by_difficulty.into_values().collect())
    }

    /// A fresh seed, after the difficulty of its maze.
    fn candidate(&self, dice: &mut Dice) -> Result<(usize, u64), Error> {
        // It is short, so that it can be typed from an answer key.
        let seed = dice.below(1_000_000_000) as u64;
        Ok((self.generate(seed)?.difficulty()?.unwrap_or(0), seed))
    }

    /// Candidates, with the one that best suits a level first.
    fn ranked(&self, level: Difficulty, dice: &mut Dice) -> Result<Vec<(usize, u64)>, Error> {
        let mut candidates =
            (0..CANDIDATES).map(|_| self.candidate(dice)).collect::<Result<Vec<_>, _>>()?;
        candidates.sort_unstable();
        let (wanted, _) = candidates[level as usize * (CANDIDATES - 1) / 2];
        candidates.sort_by_key(|&(difficulty, _)| difficulty.abs_diff(wanted));
        Ok(candidates)
    }
}
