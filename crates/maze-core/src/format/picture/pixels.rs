//! Decoding a picture, and telling its ink from its paper and its coloured marks.

use std::io::Cursor;

use image::codecs::gif::GifDecoder;
use image::{AnimationDecoder, ImageDecoder, ImageFormat, ImageReader, Limits};

use crate::format::ReadError;
use crate::{Error, Mask, memory};

const MAX_PIXELS: u64 = 1 << 26;
/// A colour whose channels differ by less is a grey, as JPEG may have left it.
const LEAST_CHROMA: u8 = 40;

type Colour = [u8; 3];

/// The colours that mark a maze's ends.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Tint {
    Green,
    Purple,
    Red,
}

pub(in crate::format) fn format_of(start: &[u8]) -> Option<ImageFormat> {
    use ImageFormat::{Bmp, Gif, Jpeg, Png};
    image::guess_format(start).ok().filter(|format| matches!(format, Png | Bmp | Gif | Jpeg))
}

/// A picture laid on white paper.
pub(in crate::format) struct Pixels {
    pub(super) width: usize,
    pub(super) height: usize,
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
        if u64::from(width) * u64::from(height) > MAX_PIXELS {
            return Err(ReadError::Binary(format!(
                "a picture of {width}x{height} is too large for a {what}: the limit is {MAX_PIXELS} pixels"
            )));
        }
        require_one_whole(bytes, format).map_err(|cause| ReadError::Binary(cause.to_owned()))?;
        decoder.set_limits(Limits::default()).map_err(damaged)?;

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
        Ok(Self { width: width as usize, height: height as usize, colours })
    }

    fn mask(&self, is_open: impl Fn(Colour) -> bool) -> Result<Mask, Error> {
        Mask::from_fn(self.width, self.height, |x, y| is_open(self.colours[y * self.width + x]))
    }

    /// Open where the picture is light.
    pub(in crate::format) fn light(&self) -> Result<Mask, Error> {
        self.mask(is_light)
    }

    /// Open wherever the picture is not in the walls' shade, or is in another hue than theirs.
    pub(super) fn floor(&self, has_light_walls: bool) -> Result<Mask, Error> {
        let place = |colour: &Colour| {
            colour.iter().fold(0, |place, &channel| place << 3 | usize::from(channel >> 5))
        };
        let mut counts = [(0_usize, [0; 3]); 512];
        for colour in self.colours.iter().filter(|&&colour| is_light(colour) == has_light_walls) {
            counts[place(colour)] = (counts[place(colour)].0 + 1, *colour);
        }
        // A route or a heat map can cover more than thin walls do, so a fair share of grey wins.
        let weight =
            |&(count, colour): &(usize, Colour)| count * if hue(colour).is_none() { 16 } else { 1 };
        let walls =
            counts.iter().max_by_key(|entry| weight(entry)).and_then(|&(_, colour)| hue(colour));
        self.mask(|colour| {
            is_light(colour) != has_light_walls || hue(colour).is_some_and(|own| Some(own) != walls)
        })
    }

    /// Whether next to no pixel is between dark and light, as in a picture that was never scaled.
    pub(super) fn is_crisp(&self) -> bool {
        let is_blend =
            |&&colour: &&Colour| hue(colour).is_none() && (64..192).contains(&grey(colour));
        1000 * self.colours.iter().filter(is_blend).count() <= self.colours.len()
    }

    pub(super) fn tint(&self, x: usize, y: usize) -> Option<Tint> {
        match self.colours[y * self.width + x].map(i32::from) {
            [red, green, blue] if green > red + 64 && green > blue + 40 => Some(Tint::Green),
            [red, green, blue] if red > green + 96 && red > blue + 96 => Some(Tint::Red),
            [red, green, blue] if red > green + 48 && blue > green + 48 => Some(Tint::Purple),
            _ => None,
        }
    }
}

/// The decoders fill in what a JPEG lacks, and take a GIF's first frame for all of it.
fn require_one_whole(bytes: &[u8], format: ImageFormat) -> Result<(), &'static str> {
    let last_marker = |code: u8| bytes.windows(2).rposition(|pair| pair == [0xFF, code]);
    let (start_of_scan, end_of_image) = (0xDA, 0xD9);
    match format {
        ImageFormat::Jpeg if last_marker(end_of_image) < last_marker(start_of_scan) => {
            Err("the picture is damaged or cut short")
        }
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

fn is_light(colour: Colour) -> bool {
    grey(colour) >= 128
}

/// Which channels are nearer to the strongest than to the weakest, unless it is a grey.
fn hue(colour: Colour) -> Option<[bool; 3]> {
    let [red, green, blue] = colour;
    let (least, most) = (red.min(green).min(blue), red.max(green).max(blue));
    (most - least >= LEAST_CHROMA).then(|| colour.map(|channel| channel > least.midpoint(most)))
}
