//! Decoding a picture, and telling its ink from its paper.

use std::io::Cursor;

use image::codecs::gif::GifDecoder;
use image::{AnimationDecoder, ImageDecoder, ImageFormat, ImageReader, Limits};

use super::ink::Ink;
use crate::format::ReadError;
use crate::{Error, Mask, memory};

const MAX_PIXELS: u64 = 1 << 26;
/// Colours that are nearer than this may be one, after scaling or JPEG.
const LEAST_CONTRAST: u32 = 96;
/// A colour that is further than this from every blend of wall and paper is a mark or a route.
const MOST_TINT: i64 = 56;

pub(super) type Colour = [u8; 3];

/// A colour that the walls may have, and the one beside it.
#[derive(Clone, Copy)]
pub(super) struct Shade {
    wall: Colour,
    paper: Colour,
    /// Whether only that very colour is wall.
    is_flat: bool,
    /// Whether the paper is the colour at the picture's edge.
    pub(super) is_inside_margin: bool,
}

impl Shade {
    /// Dark walls, with whatever is nearly as dark.
    pub(super) fn is_customary(&self) -> bool {
        grey(self.wall) < 128 && !self.is_flat
    }

    pub(super) fn is_light(&self) -> bool {
        grey(self.wall) > grey(self.paper)
    }
}

impl Default for Shade {
    fn default() -> Self {
        Self { wall: [0; 3], paper: [255; 3], is_flat: false, is_inside_margin: false }
    }
}

pub(in crate::format) fn format_of(start: &[u8]) -> Option<ImageFormat> {
    use ImageFormat::{Bmp, Gif, Jpeg, Png};
    image::guess_format(start).ok().filter(|format| matches!(format, Png | Bmp | Gif | Jpeg))
}

/// A picture laid on white paper.
pub(in crate::format) struct Pixels {
    width: usize,
    height: usize,
    colours: Vec<Colour>,
}

impl Pixels {
    /// `what` the picture should show is for messages.
    pub(in crate::format) fn decode(
        bytes: &[u8],
        format: ImageFormat,
        what: &str,
    ) -> Result<Self, ReadError> {
        let damaged = |cause: image::ImageError| {
            let cause = gridlab_support::printable(&cause.to_string());
            ReadError::Binary(format!("the picture is damaged or cut short ({cause:.200})"))
        };
        let mut decoder =
            ImageReader::with_format(Cursor::new(bytes), format).into_decoder().map_err(damaged)?;
        let (width, height) = decoder.dimensions();
        if width == 0 || height == 0 {
            return Err(Error::Empty.into());
        } else if u64::from(width) * u64::from(height) > MAX_PIXELS {
            return Err(ReadError::Binary(format!(
                "a picture of {width}x{height} is too large for a {what}: the limit is {MAX_PIXELS} pixels"
            )));
        }
        require_one_whole(bytes, format).map_err(|cause| ReadError::Binary(cause.to_owned()))?;
        decoder.set_limits(Limits::default()).map_err(damaged)?;

        let orientation = decoder.orientation().map_or(1, |it| it.to_exif());
        let kind = decoder.color_type();
        let (size, channels) =
            (usize::from(kind.bytes_per_pixel()), usize::from(kind.channel_count()));
        let mut samples = memory::filled(0, width as usize * height as usize * size)?;
        decoder.read_image(&mut samples).map_err(damaged)?;
        let colours = memory::collect(samples.chunks_exact(size).map(|pixel| {
            let sample = |channel: usize| match size / channels {
                1 => u32::from(pixel[channel]),
                _ => {
                    u32::from(u16::from_ne_bytes([pixel[2 * channel], pixel[2 * channel + 1]]) >> 8)
                }
            };
            let opacity = if kind.has_alpha() { sample(channels - 1) } else { 255 };
            let channels = if kind.has_color() { [0, 1, 2] } else { [0; 3] };
            channels.map(|channel| (255 - (255 - sample(channel)) * opacity / 255) as u8)
        }))?;
        Ok(Self { width: width as usize, height: height as usize, colours }.upright(orientation)?)
    }

    /// The picture as it is shown, by EXIF's number for how it is stored.
    fn upright(self, orientation: u8) -> Result<Self, Error> {
        if orientation == 1 {
            return Ok(self);
        }
        let is_transposed = orientation > 4;
        let (width, height) =
            if is_transposed { (self.height, self.width) } else { (self.width, self.height) };
        let colours = memory::collect((0..width * height).map(|index| {
            let (x, y) = (index % width, index / width);
            let (x, y) = if is_transposed { (y, x) } else { (x, y) };
            let x = if matches!(orientation, 2 | 3 | 7 | 8) { self.width - 1 - x } else { x };
            let y = if matches!(orientation, 3 | 4 | 6 | 7) { self.height - 1 - y } else { y };
            self.at(x, y)
        }))?;
        Ok(Self { width, height, colours })
    }

    #[inline]
    pub(super) fn at(&self, x: usize, y: usize) -> Colour {
        self.colours[y * self.width + x]
    }

    /// Open where the picture is light.
    pub(in crate::format) fn light(&self) -> Result<Mask, Error> {
        Mask::from_fn(self.width, self.height, |x, y| grey(self.at(x, y)) >= 128)
    }

    /// A maze's border is at the picture's edge, or is the first thing inside it. These are those
    /// two colours as the walls, the darker first.
    pub(super) fn shades(&self, is_flat: bool) -> Vec<Shade> {
        let (width, height) = (self.width, self.height);
        // Some lines of pixels inwards from each side: the first index, the step, and the count.
        let some = |count: usize| (0..count).step_by(count.div_ceil(61).max(1));
        let (across, down) = (width as isize, height);
        let rays: Vec<_> = (some(height)
            .flat_map(|y| [(y * width, 1, width), (y * width + width - 1, -1, width)]))
        .chain(
            some(width).flat_map(|x| [(x, across, down), ((down - 1) * width + x, -across, down)]),
        )
        .map(|(first, step, count)| {
            (0..count as isize).map(move |at| self.colours[first.wrapping_add_signed(at * step)])
        })
        .collect();
        let (contrast, blur) = if is_flat { (0, 1) } else { (LEAST_CONTRAST, 3) };
        let Some(edge) =
            commonest(rays.iter().filter_map(|ray| ray.clone().next()).collect(), contrast / 2)
        else {
            return Vec::new();
        };
        let inner = rays.into_iter().filter_map(|ray| {
            let inside = ray.skip_while(|&colour| distance(colour, edge) <= contrast);
            inside.take(blur).reduce(|one, next| {
                if distance(next, edge) > distance(one, edge) && is_between(one, edge, next) {
                    next
                } else {
                    one
                }
            })
        });
        let Some(inner) = commonest(inner.collect(), contrast / 2) else { return Vec::new() };
        let mut shades = vec![
            Shade { wall: inner, paper: edge, is_flat, is_inside_margin: true },
            Shade { wall: edge, paper: inner, is_flat, is_inside_margin: false },
        ];
        shades.sort_by_key(Shade::is_light);
        shades
    }

    /// A pixel is ink if it is a blend with three eighths or more of wall in it, since a thin line
    /// may be spread over two pixels.
    pub(super) fn ink(&self, shade: Shade) -> Result<Ink, Error> {
        let (mut last, mut blends) = ((shade.wall, true, false), 0);
        let pixels = memory::collect(self.colours.iter().map(|&colour| {
            if colour != last.0 {
                let eighths = (!shade.is_flat)
                    .then(|| eighths_along(colour, shade.wall, shade.paper))
                    .flatten();
                last = (
                    colour,
                    colour == shade.wall || eighths.is_some_and(|it| it < 5),
                    matches!(eighths, Some(2..6)),
                );
            }
            blends += usize::from(last.2);
            last.1
        }))?;
        let is_crisp = 1000 * blends <= pixels.len();
        Ok(Ink { size: [self.width, self.height], pixels, is_crisp })
    }
}

/// The one of these that most others are within `near` of.
fn commonest(colours: Vec<Colour>, near: u32) -> Option<Colour> {
    let score = |own: &Colour| -> u32 {
        colours.iter().map(|&it| (near + 1).saturating_sub(distance(it, *own))).sum()
    };
    colours.iter().copied().max_by_key(score)
}

pub(super) fn distance(one: Colour, other: Colour) -> u32 {
    (0..3)
        .map(|channel| u32::from(one[channel].abs_diff(other[channel])).pow(2))
        .sum::<u32>()
        .isqrt()
}

/// How many whole eighths of the way from `from` to `to` a colour lies, if it is a blend of them.
pub(super) fn eighths_along(colour: Colour, from: Colour, to: Colour) -> Option<i64> {
    let offset =
        |end: Colour| [0, 1, 2].map(|channel| i64::from(end[channel]) - i64::from(from[channel]));
    let dot =
        |one: [i64; 3], other: [i64; 3]| one[0] * other[0] + one[1] * other[1] + one[2] * other[2];
    let (own, whole) = (offset(colour), offset(to));
    let (along, length) = (dot(own, whole), dot(whole, whole).max(1));
    (dot(own, own) * length - along * along <= MOST_TINT.pow(2) * length)
        .then(|| 8 * along / length)
}

fn is_between(colour: Colour, from: Colour, to: Colour) -> bool {
    eighths_along(colour, from, to).is_some()
}

/// Whether a JPEG's own scan is followed by its end. A thumbnail before it and data after it have
/// such markers too, so the segments are followed by their lengths.
fn is_whole_jpeg(bytes: &[u8]) -> bool {
    let mut rest = bytes.get(2..).unwrap_or_default();
    loop {
        rest = match *rest {
            [0xFF, 0xDA, ..] => return rest.windows(2).any(|pair| pair == [0xFF, 0xD9]),
            [0xFF, 0x01..=0xFE, high, low, ..] => {
                rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default()
            }
            [_, ..] => &rest[1..],
            [] => return false,
        };
    }
}

/// The decoders fill in what a JPEG lacks, and take a GIF's first frame for all of it.
fn require_one_whole(bytes: &[u8], format: ImageFormat) -> Result<(), &'static str> {
    match format {
        ImageFormat::Jpeg if !is_whole_jpeg(bytes) => Err("the picture is damaged or cut short"),
        ImageFormat::Gif => {
            let decoder = GifDecoder::new(Cursor::new(bytes))
                .and_then(|mut decoder| decoder.set_limits(Limits::default()).map(|()| decoder));
            match decoder.is_ok_and(|it| it.into_frames().take(2).flatten().count() > 1) {
                true => Err("this is an animation; save the frame that you mean as a picture"),
                false => Ok(()),
            }
        }
        _ => Ok(()),
    }
}

fn grey([red, green, blue]: Colour) -> u32 {
    (299 * u32::from(red) + 587 * u32::from(green) + 114 * u32::from(blue)) / 1000
}
