//! Windows bitmaps. The light crates for them misread some kinds, and `image` is slow to compile.

use super::decode::{damaged, room_for, upright};
use super::pixels::Pixels;
use crate::format::ReadError;

/// The length of OS/2's header, whose sizes have two bytes and whose palette has three to a colour.
const OLD_HEADER: usize = 12;

pub(super) fn decode(bytes: &[u8]) -> Result<Pixels, ReadError> {
    let number =
        |at: usize, length: usize| value(bytes.get(at..).unwrap_or_default(), 8 * length, 0);
    let (header, data) = (number(14, 4), bytes.get(number(10, 4)..).unwrap_or_default());
    let (width, height, bits, packing, entry) = match header {
        OLD_HEADER => (number(18, 2), number(20, 2), number(24, 2), 0, 3),
        _ => (number(18, 4), number(22, 4), number(28, 2), number(30, 4), 4),
    };
    // Red, green, blue and opacity.
    let masks = match (bits, packing) {
        (16 | 32, 3) => {
            [54, 58, 62, 66].map(|at| if at < 66 || header > 52 { number(at, 4) } else { 0 })
        }
        (16, 0) => [0x7C00, 0x3E0, 0x1F, 0],
        (1 | 2 | 4 | 8 | 24 | 32, 0) | (8, 1) | (4, 2) => [0xFF_0000, 0xFF00, 0xFF, 0],
        _ => return Err(damaged("it is an unknown kind of BMP")),
    };
    // The rows go upwards, unless the height is negative.
    let (size, goes_up) = ([width, (height as i32).unsigned_abs() as usize], height as i32 > 0);
    let (mut samples, mut unpacked) = (room_for(size, 4)?, room_for(size, 1)?);
    let (rows, depth) = match packing {
        1 | 2 => (unpack(data, bits, width, &mut unpacked).map(|()| unpacked.chunks(width)), 8),
        _ => {
            let stride = (width * bits).div_ceil(32) * 4;
            (data.get(..stride * size[1]).map(|rows| rows.chunks(stride)), bits)
        }
    };
    for (y, row) in (0..size[1]).zip(rows.ok_or_else(|| damaged("rows are missing"))?) {
        let y = if goes_up { size[1] - 1 - y } else { y };
        for (x, pixel) in samples.as_chunks_mut().0[y * width..][..width].iter_mut().enumerate() {
            let found = value(row, depth, x);
            let colour =
                if bits > 8 { found } else { number(header.saturating_add(14 + entry * found), 3) };
            *pixel = masks.map(|mask| {
                ((colour & mask) as u64 * 255).checked_div(mask as u64).unwrap_or(255) as u8
            });
        }
    }
    upright(size, &samples, None)
}

/// One of a row of numbers that have so many bits each. What is past the end counts as 0.
fn value(row: &[u8], bits: usize, index: usize) -> usize {
    let bytes = row.iter().skip(index * bits / 8).take(bits.div_ceil(8));
    let whole = bytes.rev().fold(0, |sum, &byte| sum << 8 | usize::from(byte));
    if bits < 8 { whole >> (8 - bits - index * bits % 8) & ((1 << bits) - 1) } else { whole }
}

/// From runs to a byte a pixel. `None` if they are cut short.
fn unpack(mut runs: &[u8], bits: usize, width: usize, pixels: &mut [u8]) -> Option<()> {
    let (mut x, mut y) = (0, 0_usize);
    loop {
        // How many pixels come from which bytes, and how long the item is.
        let (count, source, length) = match *runs.first_chunk()? {
            [0, 1] => return Some(()),
            [0, 0] => {
                (x, y) = (0, y + 1);
                (0, runs, 2)
            }
            [0, 2] => {
                (x, y) = (x + usize::from(*runs.get(2)?), y + usize::from(*runs.get(3)?));
                (0, runs, 4)
            }
            [0, count] => (count, &runs[2..], 2 + (usize::from(count) * bits).div_ceil(16) * 2),
            [count, _] => (count, &runs[1..2], 2),
        };
        let row = pixels.chunks_mut(width).nth(y).unwrap_or_default();
        for (index, pixel) in (0..count.into()).zip(row.iter_mut().skip(x)) {
            *pixel = value(source, bits, index % (8 * source.len() / bits).max(1)) as u8;
        }
        (x, runs) = (x + usize::from(count), runs.get(length..)?);
    }
}
