//! What a [`LifeView`](crate::LifeView) can draw, and how each is turned into dots.

use std::ops::Range;

use automata_core::{BitGrid, Bounds, Grid, Pattern, RuleSpec, Topology, Universe, Viewport};

/// Cells that a [`LifeView`](crate::LifeView) draws in the colours of its theme: a [`Universe`], a
/// [`Pattern`], a [`BitGrid`], or a [`Grid`] of `bool` or of `u8` states.
///
/// The trait is sealed. For other grids, see [`LifeView::with_ink`](crate::LifeView::with_ink).
#[diagnostic::on_unimplemented(note = "for your own cell type, call `LifeView::with_ink`")]
pub trait Cells: Source {}

impl Cells for Universe {}
impl Cells for Pattern {}
impl Cells for BitGrid {}
impl Cells for Grid<bool> {}
impl Cells for Grid<u8> {}

#[allow(unreachable_pub, reason = "it seals `Cells`")]
pub trait Source {
    /// What to show when no camera is given.
    #[doc(hidden)]
    fn extent(&self) -> Option<Bounds>;

    #[doc(hidden)]
    fn states_in(&self, viewport: Viewport) -> Grid<u8>;

    #[doc(hidden)]
    fn rule_spec(&self) -> Option<&RuleSpec> {
        None
    }
}

macro_rules! on_the_plane {
    ($($cells:ty),*) => {$(
        impl Source for $cells {
            fn extent(&self) -> Option<Bounds> {
                finite(self.rule().topology()).or_else(|| self.bounds())
            }

            fn states_in(&self, viewport: Viewport) -> Grid<u8> {
                // The states cost more to find, and with two there is nothing to learn.
                if self.rule().states() > 2 { self.sample_states(viewport) } else { self.sample(viewport) }
            }

            fn rule_spec(&self) -> Option<&RuleSpec> {
                Some(self.rule())
            }
        }
    )*};
}

on_the_plane!(Universe, Pattern);

impl Source for BitGrid {
    fn extent(&self) -> Option<Bounds> {
        rectangle(self.width(), self.height())
    }

    fn states_in(&self, viewport: Viewport) -> Grid<u8> {
        self.sample(viewport)
    }
}

impl<T: Copy + Into<u8>> Source for Grid<T> {
    fn extent(&self) -> Option<Bounds> {
        rectangle(self.width(), self.height())
    }

    fn states_in(&self, viewport: Viewport) -> Grid<u8> {
        sample(self, viewport, |&cell| cell.into(), |&state| state != 0)
    }
}

/// The cells of a grid that is bounded on all sides.
fn finite(topology: Topology) -> Option<Bounds> {
    topology.width().and(topology.height()).map(|_| topology.bounds())
}

pub(super) fn rectangle(width: usize, height: usize) -> Option<Bounds> {
    let last = |side: usize| i64::try_from(side.checked_sub(1)?).ok();
    Some(Bounds::between((0, 0), (last(width)?, last(height)?)))
}

/// The grid's cells in each column of dots, and in each row.
pub(super) fn spans<T>(grid: &Grid<T>, viewport: Viewport) -> [Vec<Range<usize>>; 2] {
    let across = (viewport.left(), viewport.width(), grid.width());
    [across, (viewport.top(), viewport.height(), grid.height())].map(|(first, dots, side)| {
        let edge = |dot: usize| i128::from(first) + ((dot as i128) << viewport.zoom());
        let within = |cell: i128| cell.clamp(0, side as i128) as usize;
        (0..dots).map(|dot| within(edge(dot))..within(edge(dot + 1))).collect()
    })
}

/// Gives each dot the look of its first cell that shows.
pub(super) fn sample<T, D: Clone + Default>(
    grid: &Grid<T>,
    viewport: Viewport,
    look: impl Fn(&T) -> D,
    shows: impl Fn(&D) -> bool,
) -> Grid<D> {
    let [columns, rows] = spans(grid, viewport);
    let mut dots = Grid::filled(viewport.width(), viewport.height(), D::default());
    for (rows, line) in rows.into_iter().zip(dots.rows_mut()) {
        for y in rows {
            let row = &grid.as_slice()[y * grid.width()..][..grid.width()];
            for (dot, columns) in line.iter_mut().zip(&columns).filter(|(dot, _)| !shows(dot)) {
                *dot = row[columns.clone()].iter().map(&look).find(&shows).unwrap_or_default();
            }
        }
    }
    dots
}
