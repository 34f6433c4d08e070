//! Telling a picture's ink from its paper.

use super::ink::Ink;
use crate::{Error, Mask, memory};

/// Colours that are nearer than this may be one, after scaling or JPEG.
const LEAST_CONTRAST: u32 = 96;
/// A colour that is further than this from every blend of wall and paper is a mark or a route.
const MOST_TINT: i64 = 56;
/// A prime, so that they do not all fall on the lines of a grid.
const RAYS_A_SIDE: usize = 61;

pub(super) type Colour = [u8; 3];

/// A colour that the walls may have, and the one beside it.
#[derive(Clone, Copy)]
pub(super) struct Shade {
    wall: Colour,
    paper: Colour,
    /// Whether the paper is the colour at the picture's edge.
    pub(super) is_inside_margin: bool,
}

impl Shade {
    pub(super) const BLACK: Self = Self { wall: [0; 3], paper: [255; 3], is_inside_margin: false };

    /// It leaves out grey lines, which may be only a guide.
    pub(super) const BLACKEST: Self = Self { paper: [128; 3], ..Self::BLACK };

    pub(super) fn is_dark(&self) -> bool {
        grey(self.wall) < 128
    }

    pub(super) fn is_lighter(&self) -> bool {
        grey(self.wall) > grey(self.paper)
    }
}

pub(in crate::format) struct Pixels {
    pub(super) size: [usize; 2],
    pub(super) colours: Vec<Colour>,
}

impl Pixels {
    #[inline]
    pub(super) fn at(&self, x: usize, y: usize) -> Colour {
        self.colours[y * self.size[0] + x]
    }

    /// The middle pixel of each tile of this size.
    pub(super) fn middles(&self, tile: usize) -> Result<Self, Error> {
        let size = self.size.map(|side| side.div_ceil(tile));
        let middle = |at: usize, axis: usize| (at * tile + tile / 2).min(self.size[axis] - 1);
        let colour = |at: usize| self.at(middle(at % size[0], 0), middle(at / size[0], 1));
        Ok(Self { size, colours: memory::collect((0..size[0] * size[1]).map(colour))? })
    }

    /// Open where the picture is light.
    pub(in crate::format) fn light(&self) -> Result<Mask, Error> {
        Mask::from_fn(self.size[0], self.size[1], |x, y| grey(self.at(x, y)) >= 128)
    }

    /// A maze's border is at the picture's edge, or is the first thing inside it. These are those
    /// two colours as the walls, the darker first.
    pub(super) fn shades(&self) -> Option<[Shade; 2]> {
        // Some lines of pixels, each inwards from both its ends.
        let [width, height] = self.size;
        let some = |count: usize| (0..count).step_by(count.div_ceil(RAYS_A_SIDE));
        let rows = some(height).map(|y| self.colours[y * width..][..width].iter().step_by(1));
        let lines = rows.chain(some(width).map(|x| self.colours[x..].iter().step_by(width)));
        let edge = commonest(
            lines
                .clone()
                .flat_map(|it| [it.clone().next(), it.clone().next_back()])
                .flatten()
                .copied(),
        )?;
        let first_inside = |ray: &mut dyn Iterator<Item = &Colour>| {
            // A blurred line has its full strength a pixel or two further in.
            let inside =
                ray.copied().skip_while(|&it| distance(it, edge) <= LEAST_CONTRAST).take(3);
            inside.reduce(|one, next| {
                let is_blend = eighths_along(one, edge, next).is_some();
                if is_blend && distance(next, edge) > distance(one, edge) { next } else { one }
            })
        };
        let inner = commonest(
            lines
                .flat_map(|it| [first_inside(&mut it.clone()), first_inside(&mut it.rev())])
                .flatten(),
        )?;
        let mut shades = [(inner, edge, true), (edge, inner, false)]
            .map(|(wall, paper, is_inside_margin)| Shade { wall, paper, is_inside_margin });
        shades.sort_by_key(Shade::is_lighter);
        Some(shades)
    }

    /// Each of the two commonest colours in the middle of the picture, as the walls.
    pub(super) fn inner_shades(&self) -> Option<[Shade; 2]> {
        let some = |side: usize| (side / 4..side - side / 4).step_by(side / RAYS_A_SIDE + 1);
        let colours = some(self.size[1])
            .flat_map(|y| some(self.size[0]).map(move |x| self.at(x, y)))
            .step_by(3);
        let first = commonest(colours.clone())?;
        let second = commonest(colours.filter(|&it| distance(it, first) > LEAST_CONTRAST))?;
        Some([(first, second), (second, first)].map(|(wall, paper)| Shade {
            wall,
            paper,
            is_inside_margin: true,
        }))
    }

    /// A pixel is ink if it is a blend with three eighths or more of wall in it, since a thin line
    /// may be spread over two pixels.
    pub(super) fn ink(&self, shade: Shade) -> Result<Ink, Error> {
        let (mut pixels, mut blends) = (memory::with_capacity(self.colours.len())?, 0);
        for run in self.colours.chunk_by(Colour::eq) {
            let eighths = eighths_along(run[0], shade.wall, shade.paper);
            pixels.resize(pixels.len() + run.len(), eighths.is_some_and(|it| it < 5));
            blends += if matches!(eighths, Some(2..6)) { run.len() } else { 0 };
        }
        Ok(Ink { size: self.size, is_crisp: 1000 * blends <= pixels.len(), pixels })
    }
}

/// The one of these that most others are near.
pub(super) fn commonest(colours: impl Iterator<Item = Colour>) -> Option<Colour> {
    let colours: Vec<_> = colours.collect();
    let nearness = |one, other| (LEAST_CONTRAST / 2 + 1).saturating_sub(distance(one, other));
    colours
        .iter()
        .copied()
        .max_by_key(|&own| colours.iter().map(|&it| nearness(it, own)).sum::<u32>())
}

pub(super) fn distance(one: Colour, other: Colour) -> u32 {
    let squares = [0, 1, 2].map(|channel| u32::from(one[channel].abs_diff(other[channel])).pow(2));
    squares.iter().sum::<u32>().isqrt()
}

/// How many whole eighths of the way from `from` to `to` a colour lies, if it is a blend of them.
pub(super) fn eighths_along(colour: Colour, from: Colour, to: Colour) -> Option<i64> {
    let [own, whole] =
        [colour, to].map(|end| [0, 1, 2].map(|at| i64::from(end[at]) - i64::from(from[at])));
    let dot = |one: [i64; 3], other: [i64; 3]| (0..3).map(|at| one[at] * other[at]).sum::<i64>();
    let (along, length) = (dot(own, whole), dot(whole, whole).max(1));
    (dot(own, own) * length - along * along <= MOST_TINT.pow(2) * length)
        .then(|| 8 * along / length)
}

fn grey([red, green, blue]: Colour) -> u32 {
    (299 * u32::from(red) + 587 * u32::from(green) + 114 * u32::from(blue)) / 1000
}
