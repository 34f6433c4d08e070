//! The dots of a picture, of which a large one holds only a strip at a time.

use std::io;
use std::sync::Arc;

use crate::grid::Grid;
use crate::pattern::{Pattern, Viewport};
use crate::universe::Universe;

/// The most dots that are sampled at once.
const STRIP_DOTS: usize = 1 << 22;

/// Cheap to clone, because a GIF holds its latest frame back.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Dots {
    Held(Arc<Grid<u8>>),
    /// To be sampled as they are written.
    InView(Box<Pattern>, Viewport),
}

impl Dots {
    pub(super) fn of_pattern(pattern: &Pattern, viewport: Viewport) -> Self {
        match is_one_strip(viewport) {
            true => Self::Held(pattern.sample_states(viewport).into()),
            false => Self::InView(Box::new(pattern.clone()), viewport),
        }
    }

    pub(super) fn of_universe(universe: &Universe, viewport: Viewport) -> Self {
        match (!is_one_strip(viewport)).then(|| universe.to_pattern()) {
            Some(Ok(pattern)) => Self::InView(Box::new(pattern), viewport),
            _ => Self::Held(universe.sample_states(viewport).into()),
        }
    }

    pub(super) fn size(&self) -> [usize; 2] {
        match self {
            Self::Held(dots) => [dots.width(), dots.height()],
            Self::InView(_, viewport) => [viewport.width(), viewport.height()],
        }
    }

    /// From the top.
    pub(super) fn each_row(&self, take: &mut dyn FnMut(&[u8]) -> io::Result<()>) -> io::Result<()> {
        let (pattern, view) = match self {
            Self::Held(dots) if dots.width() == 0 => {
                return (0..dots.height()).try_for_each(|_| take(&[]));
            }
            Self::Held(dots) => return dots.rows().try_for_each(take),
            Self::InView(pattern, viewport) => (pattern, viewport),
        };
        let rows = (STRIP_DOTS / view.width()).max(1);
        (0..view.height()).step_by(rows).try_for_each(|first| {
            let (width, height) = (view.width(), rows.min(view.height() - first));
            let top = i128::from(view.top()) + ((first as i128) << view.zoom());
            let strip = match i64::try_from(top) {
                Ok(top) => pattern.sample_states(
                    Viewport::new(view.left(), top, width, height).with_zoom(view.zoom()),
                ),
                Err(_) => Grid::filled(width, height, 0),
            };
            strip.rows().try_for_each(&mut *take)
        })
    }
}

fn is_one_strip(viewport: Viewport) -> bool {
    viewport.width().saturating_mul(viewport.height()) <= STRIP_DOTS
}
