//! From the pixels of a maze to its tiles.

use super::ruler::{Edges, Ruler};
use crate::format::{ends, gcd};
use crate::{Error, Mask, memory};

/// How far scaling or JPEG may move an edge, in pixels, and the least pitch that then still shows.
const TILE_SLACK: (f64, f64) = (1.0, 4.0);
const WALL_SLACK: (f64, f64) = (1.5, 6.0);

/// A picture's tiles, open where there is floor.
pub(super) struct Grid {
    pub(super) tiles: Mask,
    /// Across and down.
    pub(super) rulers: [Ruler; 2],
}

impl Grid {
    /// `None` if the picture has no walls. One that is not regular has a tile for each pixel.
    pub(super) fn find(floor: &Mask) -> Result<Option<Self>, Error> {
        let Some(edges) = edges(floor, 0.0)? else { return Ok(None) };
        if let Some(grid) = Self::of_thin_walls(floor, &edges, (0.0, 2.0))? {
            return Ok(Some(grid));
        }
        let sides = edges.iter().flat_map(|side| side.places(0.0).chain([side.span.len()]));
        let pitch = sides.fold(0, gcd);
        let rulers = edges.each_ref().map(|side| side.ruler(0, side.span.len() / pitch));
        let Some(exact) = Self::sampled(floor, rulers, 0.0)? else { return Ok(None) };
        if pitch == 1
            && !exact.is_lattice()
            && let Some(grid) = Self::of_blurred(floor)?
        {
            return Ok(Some(grid));
        }
        if exact.is_closed() || exact.is_lattice() {
            Ok(Some(exact))
        } else {
            exact.with_margins(floor)
        }
    }

    /// For a picture that has been scaled or compressed, or has a caption.
    fn of_blurred(floor: &Mask) -> Result<Option<Self>, Error> {
        let Some(edges) = edges(floor, 0.4)? else { return Ok(None) };
        // So much slack fits many a small picture, but makes a maze of few.
        let is_maze =
            |grid: &Self| grid.is_closed() && grid.tiles.width().min(grid.tiles.height()) >= 5;
        if let Some(grid) = Self::of_thin_walls(floor, &edges, WALL_SLACK)?.filter(is_maze) {
            return Ok(Some(grid));
        }
        let Some(rulers) = rulers(&edges, [0; 2], TILE_SLACK) else { return Ok(None) };
        // Walls too thin to be measured lie in the slack between tiles, where they would vanish.
        let [columns, rows] = edges.map(|side| side.span);
        let pixels = rows.flat_map(|y| columns.clone().map(move |x| (x, y)));
        let ink = pixels.filter(|&at| !floor.is_open(at)).count() as f64;
        let has_all_walls = |grid: &Self| {
            let walls = grid.tiles.width() * grid.tiles.height() - grid.tiles.open_count();
            walls as f64 * rulers[0].pitch * rulers[1].pitch > 0.8 * ink
        };
        Ok(Self::sampled(floor, rulers, TILE_SLACK.0)?.filter(is_maze).filter(has_all_walls))
    }

    fn of_thin_walls(
        floor: &Mask,
        edges: &[Edges; 2],
        (slack, least_pitch): (f64, f64),
    ) -> Result<Option<Self>, Error> {
        let [Some(across), Some(down)] = edges.each_ref().map(|side| side.places(slack).next())
        else {
            return Ok(None);
        };
        let Some(rulers) = rulers(edges, [across, down], (slack, least_pitch)) else {
            return Ok(None);
        };
        // Walls as wide as the passages are tiles.
        let is_thin = |ruler: &Ruler| {
            (ruler.pitch - 2.0 * ruler.wall).abs() > slack && ruler.pitch > ruler.wall + slack
        };
        if across.abs_diff(down) as f64 > slack || !rulers.iter().all(is_thin) {
            return Ok(None);
        }
        Ok(Self::sampled(floor, rulers, slack)?.filter(Self::is_lattice))
    }

    /// `None` if a tile is part wall and part floor.
    fn sampled(
        floor: &Mask,
        rulers @ [across, down]: [Ruler; 2],
        slack: f64,
    ) -> Result<Option<Self>, Error> {
        let mut is_clear = true;
        let tiles = Mask::from_fn(across.tiles(), down.tiles(), |x, y| {
            if across.wall > 0.0 && x % 2 == 0 && y % 2 == 0 {
                return false;
            }
            let ((columns, width), (rows, height)) =
                (across.pixels(x, slack), down.pixels(y, slack));
            let pixels = rows.flat_map(|y| columns.clone().map(move |x| (x, y)));
            let is_wall = |&(x, y): &(usize, usize)| {
                x < floor.width() && y < floor.height() && !floor.is_open((x, y))
            };
            let share = pixels.filter(is_wall).count() as f64 / (width * height) as f64;
            is_clear &= !(0.25..0.75).contains(&share);
            share < 0.5
        })?;
        Ok(is_clear.then_some(Self { tiles, rulers }))
    }

    /// An open map goes on past its outermost walls, by as many whole tiles as there is room for.
    fn with_margins(self, floor: &Mask) -> Result<Option<Self>, Error> {
        let (sides, pitch) = ([floor.width(), floor.height()], self.rulers[0].pitch as usize);
        let spare = self.rulers[0].start as usize % pitch;
        let is_even = |(ruler, side): (&Ruler, usize)| {
            ruler.start as usize % pitch == spare
                && side >= 2 * spare
                && (side - 2 * spare).is_multiple_of(pitch)
        };
        let (start, pitch) =
            if self.rulers.iter().zip(sides).all(is_even) { (spare, pitch) } else { (0, 1) };
        let ruler = |side: usize| Ruler {
            start: start as f64,
            pitch: pitch as f64,
            wall: 0.0,
            count: (side - 2 * start) / pitch,
        };
        Self::sampled(floor, sides.map(ruler), 0.0)
    }

    pub(super) fn has_thin_walls(&self) -> bool {
        self.rulers[0].wall > 0.0
    }

    /// Whether a wall goes around some floor, but for a way in and a way out.
    pub(super) fn is_closed(&self) -> bool {
        let tiles = &self.tiles;
        let gaps = ends::gaps(tiles.width(), tiles.height(), |at| tiles.is_open(at));
        let (right, bottom) = (tiles.width() - 1, tiles.height() - 1);
        let corners = [(0, 0), (right, 0), (0, bottom), (right, bottom)];
        let walled_corners = corners.iter().filter(|&&at| !tiles.is_open(at)).count();
        tiles.open_count() > 0 && gaps.len() <= 2 && walled_corners > 2
    }

    /// Whether its tiles are posts and cells by turns, as in a maze of walls. Posts that no wall
    /// touches may be left out.
    pub(super) fn is_lattice(&self) -> bool {
        let (width, height) = (self.tiles.width(), self.tiles.height());
        let every_other = |first: usize| {
            let rows = (first..height).step_by(2);
            rows.flat_map(move |y| {
                (first..width).step_by(2).map(move |x| self.tiles.is_open((x, y)))
            })
        };
        width.min(height) >= 3
            && width % 2 == 1
            && height % 2 == 1
            && every_other(1).all(|is_open| is_open)
            && 2 * every_other(0).filter(|&is_open| is_open).count() < every_other(0).count()
    }
}

/// Rulers of one pitch, as the walls along one side may be too few to show it.
fn rulers(
    edges: &[Edges; 2],
    walls: [usize; 2],
    (slack, least_pitch): (f64, f64),
) -> Option<[Ruler; 2]> {
    let [across, down] = [0, 1].map(|side| edges[side].coarsest(walls[side], least_pitch, slack));
    let own = [across?, down?];
    let pitch = own[0].pitch.min(own[1].pitch);
    let [across, down] = [0, 1].map(|side| {
        let count = (own[side].count as f64 * own[side].pitch / pitch).round() as usize;
        Some(edges[side].ruler(walls[side], count))
            .filter(|ruler| ruler.fits(edges[side].places(slack), slack))
    });
    // Cells need not be square.
    Some([across.unwrap_or(own[0]), down.unwrap_or(own[1])])
}

/// The outermost lines of pixels are those with more than this `share` of the most wall in any.
fn edges(floor: &Mask, share: f64) -> Result<Option<[Edges; 2]>, Error> {
    let mut walls = [memory::filled(0_u32, floor.width())?, memory::filled(0, floor.height())?];
    let pixels = (0..floor.height()).flat_map(|y| (0..floor.width()).map(move |x| (x, y)));
    for (x, y) in pixels.filter(|&at| !floor.is_open(at)) {
        walls[0][x] += 1;
        walls[1][y] += 1;
    }
    let [Some(columns), Some(rows)] = walls.map(|counts| {
        let least = share * f64::from(*counts.iter().max()?);
        let has_wall = |&count: &u32| f64::from(count) > least;
        Some(counts.iter().position(has_wall)?..counts.iter().rposition(has_wall)? + 1)
    }) else {
        return Ok(None);
    };
    let mut changes = [memory::filled(0, columns.len())?, memory::filled(0, rows.len())?];
    for (x, y) in rows.clone().flat_map(|y| columns.clone().map(move |x| (x, y))) {
        let differs = |other| u32::from(floor.is_open((x, y)) != floor.is_open(other));
        changes[0][x - columns.start] += differs((x.max(columns.start + 1) - 1, y));
        changes[1][y - rows.start] += differs((x, y.max(rows.start + 1) - 1));
    }
    let [across, down] = changes;
    Ok(Some([Edges { span: columns, changes: across }, Edges { span: rows, changes: down }]))
}
