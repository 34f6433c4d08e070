//! A tiling as the plain values that a saved maze holds.

use std::sync::Arc;

use super::circle::Circle;
use super::custom::Custom;
use super::plan::Plan;
use super::shape::{Point, Shape};
use super::weave::{Span, WeaveBuilder};
use super::{Tiling, grid, hex, square, triangle};
use crate::bits::Bits;
use crate::dice::Chance;
use crate::{Error, Position};

/// What makes a tiling again. What does not apply to it, or is as usual, is `None`.
#[derive(Default)]
pub(crate) struct SavedTiling {
    pub(crate) name: String,
    pub(crate) size: Option<(usize, usize)>,
    pub(crate) rings: Option<usize>,
    pub(crate) levels: Option<usize>,
    pub(crate) stairs: Option<f64>,
    /// Those of the first level's cells, under a mask.
    pub(crate) positions: Option<Vec<(usize, usize)>>,
    pub(crate) bridges: Option<Vec<(usize, usize, Span)>>,
    pub(crate) centres: Option<Vec<Point>>,
}

fn damaged(cause: impl Into<String>) -> Error {
    Error::Damaged(cause.into())
}

impl Tiling {
    pub(crate) fn saved(&self) -> SavedTiling {
        let (plan, cells) = (&self.0.plan, 0..self.0.numbering.per_level);
        let mut saved = SavedTiling {
            name: self.name().to_owned(),
            size: self.size(),
            rings: self.rings(),
            levels: Some(plan.levels).filter(|&levels| levels > 1),
            stairs: Some(plan.stairs.share()).filter(|&share| share < 1.0),
            positions: plan
                .kept
                .as_ref()
                .map(|_| cells.clone().map(|cell| self.position(cell).into()).collect()),
            ..SavedTiling::default()
        };
        match &plan.shape {
            Shape::Weave(weave) => {
                let bridge = |cell| {
                    let Position { x, y } = self.position(cell);
                    Some((x, y, weave.bridge(self.locate(cell).1)?))
                };
                saved.bridges = Some(cells.filter_map(bridge).collect());
            }
            Shape::Custom(custom) => saved.centres.clone_from(&custom.centres),
            _ => {}
        }
        saved
    }
}

impl SavedTiling {
    /// Makes the tiling, and checks that its cells have these neighbours. Without a size or rings
    /// nothing is known of the shape, so it is a plain graph.
    pub(crate) fn build<'a>(
        self,
        neighbours: impl ExactSizeIterator<Item = &'a [usize]> + Clone,
    ) -> Result<Tiling, Error> {
        let (cells, levels) = (neighbours.len(), self.levels.unwrap_or(1));
        let stairs = self.stairs.unwrap_or(1.0);
        if !(0.0..=1.0).contains(&stairs) {
            return Err(damaged(format!("stairs is a share from 0 to 1, not {stairs}")));
        }
        if levels == 0 || !cells.is_multiple_of(levels) {
            return Err(damaged(format!("{cells} cells do not make {levels} equal levels")));
        }
        let per_level = cells / levels;
        let first_level = neighbours
            .clone()
            .take(per_level)
            .map(|list| list.iter().copied().filter(move |&next| levels == 1 || next < per_level));
        let mut plan =
            Plan { levels, stairs: Chance::new(stairs), ..Plan::new(self.shape(first_level)?) };
        if let Some(positions) = &self.positions {
            let geometry = plan.shape.geometry();
            let (mut kept, mut last) = (Bits::zeros(geometry.places())?, None);
            for &(x, y) in positions {
                let place = geometry.place(Position::new(x, y)).filter(|&place| last < Some(place));
                let fault = || {
                    damaged(format!("position ({x}, {y}) is outside the tiling or out of order"))
                };
                kept.set(place.ok_or_else(fault)?, true);
                last = place;
            }
            plan.keep(|place| kept.get(place))?;
        }
        let expected = plan.number()?.per_level * levels;
        if expected != cells {
            return Err(damaged(format!("it lists {cells} cells, but its tiling has {expected}")));
        }

        let tiling = Tiling::build(plan)?;
        for (cell, list) in neighbours.enumerate() {
            let mut actual = tiling.neighbours(cell);
            if actual.len() != list.len() || !actual.all(|next| list.contains(&next)) {
                let actual: Vec<_> = tiling.neighbours(cell).collect();
                let cause = format!(
                    "cell {cell} lists other neighbours than its tiling gives it, {actual:?}"
                );
                return Err(damaged(cause));
            }
        }
        Ok(tiling)
    }

    fn shape(
        &self,
        neighbours: impl Iterator<Item = impl Iterator<Item = usize>>,
    ) -> Result<Shape, Error> {
        let name = self.name.as_str();
        if !["square", "hex", "triangle", "circle", "weave", "graph"].contains(&name) {
            let choices = "square, hex, triangle, circle, weave and graph";
            return Err(damaged(format!("the tiling {name:.40?} is not one of {choices}")));
        }
        let grid = self.size.map(|(width, height)| grid(width, height)).transpose()?;
        Ok(match (name, grid, self.rings, &self.bridges, &self.centres) {
            ("square", Some(grid), None, None, None) => Shape::Square(square::Square(grid)),
            ("hex", Some(grid), None, None, None) => Shape::Hex(hex::Hex(grid)),
            ("triangle", Some(grid), None, None, None) => Shape::Triangle(triangle::Triangle(grid)),
            ("circle", None, Some(rings @ 1..), None, None) => {
                Shape::Circle(Circle::new(rings, Tiling::MAX_CELLS).ok_or(Error::TooManyCells)?)
            }
            ("weave", Some(grid), None, bridges, None) => {
                let mut weave = WeaveBuilder::new(grid)?;
                for &(x, y, span) in bridges.iter().flatten() {
                    if !grid.cell(Position::new(x, y)).is_some_and(|place| weave.add(place, span)) {
                        return Err(damaged(format!("there can be no bridge at ({x}, {y})")));
                    }
                }
                Shape::Weave(weave.finish())
            }
            (_, None, None, None, centres) if self.positions.is_none() => {
                let mut custom = Custom::new(neighbours)?;
                if let Some(centres) = centres {
                    custom.set_centres(centres.clone())?;
                }
                Shape::Custom(Arc::new(custom))
            }
            _ => {
                return Err(damaged(format!(
                    "its size, rings, positions, bridges or centres do not suit a {name} tiling"
                )));
            }
        })
    }
}
