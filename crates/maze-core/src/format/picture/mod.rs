//! Reading a maze from a picture.
//!
//! One of our [`own`] is known by its exact pixels. In any other, each colour that may be the walls
//! gives a picture of ink. In that, [`lines`] looks for thin walls between cells and [`blocks`] for
//! equal tiles. Each checks its result against the ink, and gives nothing unless the two agree.

mod blocks;
mod bmp;
mod decode;
mod ink;
mod lines;
mod marks;
mod outside;
mod own;
mod pixels;

use std::ops::Range;

pub(super) use decode::{Decoder, decoder_for};
use ink::{Clutter, Ink, Spans, Strokes};
use pixels::{Pixels, Shade};

use super::outline::{gaps, has_border, is_lattice, is_walled};
use super::{Choice, ReadError, ends};
use crate::{Error, Mask, Maze, Solver};

const NO_GRID: &str = "no regular grid of upright walls and passages explains this picture; a \
                       photograph, and a maze of other shapes than squares, cannot be read";
const NO_OUTLINE: &str =
    "part of the outline is missing, so there is no telling where the maze and its ways out lie";
const NO_WAY: &str =
    "the picture is too blurred, uneven or open to be sure that its maze has no way through";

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
    spans: [Spans; 2],
    /// Whether the tiles are lines of walls and cells by turns.
    has_lines: bool,
    /// See [`Ink::is_crisp`].
    is_crisp: bool,
}

/// How surely a grid shows that its ink is the walls, and not the floor.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Proof {
    None,
    /// The ink is dark, or has the shade that the caller has told.
    Custom,
    /// Posts and cells by turns within a wall, which may be only a margin.
    Lattice,
    ThinLines,
    /// Either of the last two, within a wall that is surely one.
    Walled,
}

impl Grid {
    /// Tries the ink within one frame or two, and then all of it.
    fn find(ink: &Ink) -> Result<Option<Self>, Error> {
        // With one gap, the wall around it is more likely the maze's own.
        let is_whole = |grid: &Self| is_walled(&grid.tiles) && gaps(&grid.tiles).len() != 1;
        let Some(inside) = ink.unframed()? else { return Self::find_bare(ink) };
        for inside in inside.unframed()?.iter().chain([&inside]) {
            if let Some(grid) = Self::find_bare(inside)?.filter(is_whole) {
                return Ok(Some(grid));
            }
        }
        Self::find_bare(ink)
    }

    /// Tries all of the ink, and then all but what may lie beside a maze.
    fn find_bare(ink: &Ink) -> Result<Option<Self>, Error> {
        for clutter in [Clutter::None, Clutter::Caption, Clutter::Ticks] {
            let Some(bounds) = ink.bounds(clutter) else { break };
            let strokes = Strokes::of(ink, bounds)?;
            let grid = match lines::find(ink, &strokes)? {
                None => blocks::find(ink, &strokes)?,
                found => found,
            };
            let is_sound = |grid: &Self| match clutter {
                Clutter::None => true,
                Clutter::Caption => has_border(&grid.tiles),
                Clutter::Ticks => is_walled(&grid.tiles) && !grid.has_lines,
            };
            if grid.as_ref().is_some_and(is_sound) {
                return Ok(grid);
            }
        }
        Ok(None)
    }

    /// Whether the cells are all of one size, as if the picture has never been scaled.
    fn is_even(&self) -> bool {
        self.spans.iter().all(|spans| {
            let mut sizes = spans.iter().skip(1).step_by(2).map(Range::len);
            sizes.next().is_none_or(|first| sizes.all(|size| size == first))
        })
    }

    fn proof(&self, shade: Shade, is_told: bool) -> Proof {
        let is_custom = is_told || shade.is_dark() && !shade.is_lighter();
        let is_thin = match &self.spans[0][..] {
            [_, cell, line, ..] => self.has_lines && line.len() < cell.len(),
            _ => false,
        };
        let is_lattice = is_walled(&self.tiles) && is_lattice(&self.tiles);
        let gaps = gaps(&self.tiles).len();
        let may_be_margin = gaps == 0 && !shade.is_inside_margin;
        // Walls that are taken for the floor are seldom all one piece, unless one meets the border.
        let is_whole = || !self.has_lines && self.tiles.require_one_piece().is_ok();
        match (is_lattice, is_thin) {
            (true, _) if is_thin || !may_be_margin && gaps != 1 && is_whole() => Proof::Walled,
            (_, true) => Proof::ThinLines,
            (true, _) if is_custom || !may_be_margin || is_whole() => Proof::Lattice,
            _ if !self.has_lines && is_custom => Proof::Custom,
            _ => Proof::None,
        }
    }
}

pub(super) fn read(pixels: &Pixels, told: Told) -> Result<Maze, ReadError> {
    let is_allowed = |shade: &Shade| told.has_light_walls.is_none_or(|it| it == shade.is_lighter());
    let shades = |pixels: &Pixels| pixels.shades().into_iter().flatten().filter(is_allowed);
    if let Some(size) = told.tile_size.map(|size| size.max(1)) {
        let shade = shades(&pixels.middles(size)?).next().unwrap_or(Shade::BLACK);
        let grid = blocks::of_size(&pixels.ink(shade)?, size)?;
        return ends::tile_map(&grid.tiles, &marks::find(pixels, &grid)?);
    } else if let Some(maze) = own::read(pixels)? {
        return Ok(maze);
    }
    let refuse = |cause: &str| ReadError::Picture {
        cause: cause.to_owned(),
        choices: &[Choice::TileSize, Choice::WallShade],
    };
    // The darker shade comes first, and the other needs better proof.
    let mut best = (None, Proof::None);
    for shade in shades(pixels) {
        if best.1 < Proof::Walled
            && let Some(grid) = Grid::find(&pixels.ink(shade)?)?
        {
            let proof = grid.proof(shade, told.has_light_walls.is_some());
            if proof >= best.1 && best.1 == Proof::Lattice && !shade.is_inside_margin {
                return Err(refuse("the walls may be dark or light"));
            }
            best = if proof > best.1 { (Some(grid), proof) } else { best };
        }
    }
    // Under a grid, a guide or a plot's outline, the colours at the edge are not those of wall and floor.
    let others = pixels.inner_shades().into_iter().flatten().chain([Shade::BLACKEST]);
    for shade in others.filter(is_allowed) {
        // Thin lines that scaling has made grey would be lost.
        let is_sure =
            |it: &Grid| (it.is_even() || !it.has_lines) && it.proof(shade, false) == Proof::Walled;
        if best.0.is_none() {
            best.0 = Grid::find(&pixels.ink(shade)?)?.filter(is_sure);
        }
    }
    // A grey route may have passed for walls, on a grid twice as fine.
    if let Some(fine) =
        best.0.as_ref().filter(|it| it.has_lines && !it.is_crisp && is_allowed(&Shade::BLACKEST))
    {
        let is_coarser =
            |it: &Grid| it.tiles.width() == fine.tiles.width().div_ceil(2) && is_walled(&it.tiles);
        best.0 = Grid::find(&pixels.ink(Shade::BLACKEST)?)?.filter(is_coarser).or(best.0);
    }
    let grid = best.0.ok_or_else(|| refuse(NO_GRID))?;
    let ends = marks::find(pixels, &grid)?;
    // One gap that shows suggests another in a border that has fallen off the picture. In a blurred
    // one, many gaps suggest that a route has been taken for walls, and has halved the cells.
    let (has_lost_side, gaps) =
        (grid.spans.iter().flatten().any(Range::is_empty), gaps(&grid.tiles).len());
    let is_unclear = has_lost_side && gaps % 2 == 1 || !grid.is_crisp && gaps > 2;
    let maze = match grid.has_lines {
        false => ends::tile_map(&grid.tiles, &ends)?,
        true if is_unclear && ends.is_empty() => return Err(refuse(NO_OUTLINE)),
        true => outside::to_maze(&grid.tiles, &ends)?.ok_or_else(|| refuse(NO_OUTLINE))?,
    };
    if !(grid.is_crisp && grid.is_even() && has_border(&grid.tiles))
        && Solver::Bfs.solve(&maze)?.length().is_none()
    {
        return Err(refuse(NO_WAY));
    }
    Ok(maze)
}
