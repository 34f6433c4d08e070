//! What a view has been told to show, for either way of drawing it.

use maze_core::{Direction, Distances, MazeCell, MazeKind, MazeLike};

use super::contents::Marker;
use super::{Scale, Sprite, Trail};
use crate::widget::{Role, Theme};

#[derive(Clone, Copy)]
pub(super) struct Scene<'a, C> {
    pub(super) maze: MazeKind<'a>,
    pub(super) trail: Option<&'a Trail<C>>,
    pub(super) route: &'a [C],
    pub(super) heat: Option<&'a Distances<C>>,
    pub(super) walker: Option<(C, Direction)>,
    pub(super) hero: Option<(C, Sprite)>,
    pub(super) cursor: Option<C>,
    pub(super) focus: Option<C>,
    pub(super) items: &'a [(C, Sprite)],
    pub(super) has_ends: bool,
    pub(super) scale: Option<Scale>,
    pub(super) theme: Theme,
}

impl<'a, C: MazeCell> Scene<'a, C> {
    pub(super) fn new(maze: MazeKind<'a>) -> Self {
        Self {
            maze,
            trail: None,
            route: &[],
            heat: None,
            walker: None,
            hero: None,
            cursor: None,
            focus: None,
            items: &[],
            has_ends: true,
            scale: None,
            theme: Theme::new(),
        }
    }

    /// The cells that the view may scroll to, the most wanted first.
    pub(super) fn foci(&self) -> impl Iterator<Item = C> {
        let (hero, walker) = (self.hero.map(|hero| hero.0), self.walker.map(|walker| walker.0));
        [self.focus, self.cursor, hero, walker].into_iter().flatten()
    }

    /// All that stands on a cell, the topmost last.
    pub(super) fn markers(&self) -> impl Iterator<Item = (C, Marker)> {
        let (start, goals): (C, Vec<C>) = match self.maze {
            MazeKind::Square(maze) => {
                let cell = |&at| C::from_position(at, maze.width());
                (cell(&maze.start()), maze.goals().iter().map(cell).collect())
            }
            MazeKind::Graph(maze) => {
                let cell = |&number| C::from_number(number, maze.cell_count());
                (cell(&maze.start()), maze.goals().iter().map(cell).collect())
            }
        };
        let goals = goals.into_iter().map(|goal| (goal, Marker::Goal));
        let ends = [(start, Marker::Start)].into_iter().chain(goals).filter(|_| self.has_ends);
        let items =
            self.items.iter().map(|&(cell, it)| (cell, Marker::Item(it.themed(&self.theme))));
        let walker = self.walker.map(|(cell, heading)| (cell, Marker::Walker(heading)));
        let hero = self.hero.map(|(cell, hero)| (cell, Marker::Hero(hero.themed(&self.theme))));
        ends.chain(items).chain(walker).chain(hero)
    }

    /// How a marker looks among braille dots.
    pub(super) fn sprite_of(&self, marker: Marker) -> Sprite {
        let (symbol, role) = match marker {
            Marker::Item(sprite) | Marker::Hero(sprite) => return sprite,
            Marker::Start => ('S', Role::Start),
            Marker::Goal => ('G', Role::Goal),
            Marker::Walker(_) => ('@', Role::Text),
        };
        Sprite::new(symbol, self.theme.colour(role))
    }
}
