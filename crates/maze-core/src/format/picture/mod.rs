//! Reading a maze from a picture.
//!
//! Each colour that may be the walls gives a picture of ink. In that, [`lines`] looks for thin
//! walls between cells and [`blocks`] for equal tiles. Each checks its result against the ink, and
//! gives nothing unless the two agree.

mod blocks;
mod ink;
mod lines;
mod marks;
mod outside;
mod pixels;

use std::ops::Range;

use ink::{Ink, Strokes};
use pixels::Shade;
pub(super) use pixels::{Pixels, format_of};

use super::outline::{gaps, has_border, is_lattice, is_walled};
use super::walls::Walls;
use super::{Choice, ReadError, ends};
use crate::{Error, Mask, Maze, Solver};

/// What the caller has said about a picture.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Told {
    pub(super) has_light_walls: Option<bool>,
    pub(super) tile_size: Option<usize>,
}

/// A picture's tiles, open where there is floor.
struct Grid {
    tiles: Mask,
    /// The pixels of each column of tiles, and of each row.
    spans: [Vec<Range<usize>>; 2],
    /// Whether the tiles are lines of walls and cells by turns.
    has_lines: bool,
    /// See [`Ink::is_crisp`].
    is_crisp: bool,
}

/// How surely a grid shows that its ink is the walls, and not the floor.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Proof {
    None,
    ThinLines,
    ClosedLattice,
    ClosedThinLines,
}

impl Grid {
    /// Tries all of the ink, and then only what lies within its longest lines, without a caption.
    fn find(ink: &Ink) -> Result<Option<Self>, Error> {
        let Some([whole, frame]) = ink.bounds()? else { return Ok(None) };
        let within = |bounds| -> Result<_, Error> {
            let strokes = Strokes::of(ink, bounds)?;
            Ok(match lines::find(ink, &strokes)? {
                Some(grid) if !grid.is_frame() => Some(grid),
                frame => blocks::find(ink, &strokes)?.or(frame),
            })
        };
        match within(whole.clone())? {
            None if frame != whole => Ok(within(frame)?.filter(|grid| has_border(&grid.tiles))),
            found => Ok(found),
        }
    }

    /// A cell or two with a line around them are more likely the frame of something else.
    fn is_frame(&self) -> bool {
        self.has_lines && (self.tiles.width() / 2) * (self.tiles.height() / 2) < 3
    }

    fn gaps(&self) -> usize {
        gaps(self.tiles.width(), self.tiles.height(), |at| self.tiles.is_open(at)).len()
    }

    fn proof(&self) -> Proof {
        let is_thin = matches!(&self.spans[0][..], [_, cell, line, ..] if self.has_lines && line.len() < cell.len());
        match (is_thin, is_walled(&self.tiles)) {
            (true, true) => Proof::ClosedThinLines,
            (true, false) => Proof::ThinLines,
            (false, true) if is_lattice(&self.tiles) => Proof::ClosedLattice,
            _ => Proof::None,
        }
    }

    /// `None` if too much of the outline is missing.
    fn to_maze(&self, pixels: &Pixels) -> Result<Option<Maze>, ReadError> {
        let ends = marks::find(pixels, self)?;
        if !self.has_lines {
            return ends::tile_map(&self.tiles, ends).map(Some);
        }
        let (width, height) = (self.tiles.width(), self.tiles.height());
        let mut walls = Walls::new(width / 2, height / 2)?;
        for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
            walls.set_wall(x, y, !self.tiles.is_open((x, y)));
        }
        walls.ends = ends;
        // One gap that shows suggests another in a border that has fallen off the picture.
        let has_lost_side = self.spans.iter().flatten().any(Range::is_empty);

        if has_lost_side && walls.ends.is_empty() && self.gaps() == 1 {
            return Ok(None);
        }
        outside::leave_out(walls, &self.tiles)
    }
}

pub(super) fn read(pixels: &Pixels, told: Told) -> Result<Maze, ReadError> {
    let is_allowed = |shade: &Shade| told.has_light_walls.is_none_or(|it| it == shade.is_light());
    let [blurred, flat] = [false, true].map(|is_flat| pixels.shades(is_flat));
    if let Some(size) = told.tile_size {
        let shade = blurred.iter().chain(&flat).copied().find(is_allowed);
        let grid = blocks::of_size(&pixels.ink(shade.unwrap_or_default())?, size.max(1))?;
        return ends::tile_map(&grid.tiles, marks::find(pixels, &grid)?);
    }
    // What gridlab drew has walls of one flat colour, which a heat map may come close to.
    let mut found = None;
    if let Some(&own) = flat.iter().find(|shade| shade.is_inside_margin && is_allowed(shade))
        && let Some(grid) = Grid::find(&pixels.ink(own)?)?
        && marks::by_shape(pixels, &grid)?.is_some()
    {
        found = Some(grid);
    }
    for shades in [blurred, flat, vec![Shade::default()]] {
        if found.is_none() {
            found = best_grid(
                pixels,
                shades.into_iter().filter(is_allowed),
                told.has_light_walls.is_some(),
            )?;
        }
    }
    let refuse = |cause: &str| ReadError::Picture {
        cause: cause.to_owned(),
        choices: &[Choice::TileSize, Choice::WallShade],
    };
    let grid = found.ok_or_else(|| {
        refuse(
            "no regular grid of upright walls and passages explains this picture; a photograph, and \
             a maze of other shapes than squares, cannot be read",
        )
    })?;
    let maze = grid.to_maze(pixels)?.ok_or_else(|| {
        refuse("part of the outline is missing, so there is no telling where the maze and its ways out lie")
    })?;
    if !grid.is_crisp && Solver::Bfs.solve(&maze)?.length().is_none() {
        return Err(refuse(
            "the picture is too blurred to be sure that its maze has no way through",
        ));
    }
    Ok(maze)
}

/// The first shade is taken for the walls, unless a later one has better proof. Only a customary
/// one, or one that the caller has told, needs no proof at all.
fn best_grid(
    pixels: &Pixels,
    shades: impl Iterator<Item = Shade>,
    is_told: bool,
) -> Result<Option<Grid>, Error> {
    let mut best: Option<(Grid, Proof)> = None;
    for (rank, shade) in shades.enumerate() {
        let Some(grid) = Grid::find(&pixels.ink(shade)?)?.filter(|it| !it.is_frame()) else {
            continue;
        };
        let proof = grid.proof();
        // A wall without a gap at the very edge may be a margin, around walls of the other shade.
        // Then the floor inside those is all one piece.
        let is_settled = || match (rank, shade.is_inside_margin) {
            (0, is_inside_margin) => is_inside_margin || grid.gaps() > 0,
            (_, is_inside_margin) => {
                is_inside_margin && grid.gaps() != 1 && grid.tiles.require_one_piece().is_ok()
            }
        };
        if proof == Proof::ClosedThinLines
            || proof == Proof::ClosedLattice && !grid.has_lines && is_settled()
        {
            return Ok(Some(grid));
        }
        // A margin makes a closed wall of any floor, so that proves nothing where all else failed.
        let to_beat = if shade.is_inside_margin { Proof::None } else { Proof::ClosedLattice };
        let is_presumed = rank == 0 && (proof > Proof::None || shade.is_customary() || is_told);
        if is_presumed || proof > best.as_ref().map_or(to_beat, |best| best.1) {
            best = Some((grid, proof));
        }
    }
    Ok(best.map(|(grid, _)| grid))
}
