//! Any pixels are an error, or a maze that can be solved. Random bytes would seldom get past a
//! decoder to the search for a grid, so these are enlarged and saved as a picture first.

#![no_main]

use std::io::Cursor;

use image::{ImageFormat, RgbImage, imageops};
use maze_core::{Maze, MazePart, MazeStyle, Solver};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let [columns, wall, passage, dots @ ..] = bytes else { return };
    let (columns, rows) = (usize::from(columns % 31 + 1), dots.len().min(600));
    let (wall, pitch) = (usize::from(wall % 4 + 1), usize::from(wall % 4 + passage % 8 + 2));
    let side = |dots: usize| (dots / 2 * pitch + dots % 2 * wall) as u32;
    let dot =
        |pixel: u32| 2 * (pixel as usize / pitch) + usize::from(pixel as usize % pitch >= wall);
    let picture = RgbImage::from_fn(side(columns), side((rows / columns).min(31)), |x, y| {
        match dots[dot(y) * columns + dot(x)] {
            ..100 => [0; 3],
            100..200 => [255; 3],
            200..210 => MazeStyle::new().colour(MazePart::Start),
            210..220 => MazeStyle::new().colour(MazePart::Goal),
            other => [0, 2, 4].map(|shift| (other >> shift & 3) * 85),
        }
        .into()
    });
    // Our own pictures have a margin of half a cell.
    let margin = u32::from(passage / 128) * pitch as u32 / 2;
    let (width, height) = (picture.width() + 2 * margin, picture.height() + 2 * margin);
    let mut page = RgbImage::from_pixel(width, height, [255; 3].into());
    imageops::replace(&mut page, &picture, margin.into(), margin.into());
    let mut file = Cursor::new(Vec::new());
    if page.write_to(&mut file, ImageFormat::Bmp).is_ok()
        && let Ok(maze) = Maze::read(&file.into_inner()[..])
    {
        Solver::Bfs.solve(&maze).unwrap();
    }
});
