//! Mazes and masks that are read from pictures.

use std::io::Cursor;

use image::imageops::{self, FilterType};
use image::{ImageFormat, RgbImage};
use maze_core::{
    AnyMaze, Choice, Drawing, Generator, Kruskal, Mask, Maze, MazePart, MazeReader, MazeStyle,
    Position, Solver, Tile, Tiling,
};

fn file(picture: &RgbImage, format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    picture.write_to(&mut file, format).unwrap();
    file.into_inner()
}

fn pixels(drawing: Drawing) -> RgbImage {
    let mut png = Vec::new();
    drawing.write_png(&mut png).unwrap();
    image::load_from_memory(&png).unwrap().into_rgb8()
}

#[test]
fn our_own_pictures_read_back_with_their_ends() {
    let mut maze = Kruskal::new().generate(9, 7, 1).unwrap();
    maze.set_start((4, 2)).unwrap();
    for maze in [maze.tiles().to_maze().unwrap(), maze] {
        let (solution, heat) = (Solver::Bfs.solve(&maze).unwrap(), maze.distances((1, 1)).unwrap());
        let plain = Drawing::new(&maze);
        let coloured = |part, colour| MazeStyle::new().with_colour(part, colour);
        let thick = MazeStyle::new().with_cell_size(13).with_line_width(5);
        for drawing in [
            plain,
            plain.with_route(solution.route()).with_heat_map(&heat),
            plain.with_style(thick),
            plain.with_heat_map(&heat).with_style(coloured(MazePart::Wall, [30, 90, 220])),
            plain.with_style(coloured(MazePart::Wall, [0x6a, 0x1b, 0x9a])),
            plain.with_style(
                coloured(MazePart::Paper, [0; 3]).with_colour(MazePart::Wall, [255; 3]),
            ),
            plain.with_style(
                coloured(MazePart::Start, [0, 0, 255]).with_colour(MazePart::Goal, [250, 200, 0]),
            ),
        ] {
            let read = MazeReader::new().read(&file(&pixels(drawing), ImageFormat::Png)[..]);
            assert_eq!(read.unwrap(), maze, "{drawing:?}");
        }
    }
}

#[test]
fn any_format_scale_and_shade_gives_the_same_maze() {
    let maze = Kruskal::new().generate(9, 7, 1).unwrap();
    let tiles = maze.tiles();
    let is_floor = |x: usize, y: usize| {
        tiles.get((x, y)) == Tile::Floor || [(1, 0), (17, 14)].contains(&(x, y))
    };
    let tile_map = Mask::from_fn(19, 15, is_floor).unwrap().to_string().parse::<Maze>().unwrap();
    for (wall, passage, expected) in
        [(1, 1, &tile_map), (7, 7, &tile_map), (2, 14, &maze), (6, 3, &maze)]
    {
        let tile = |pixel: u32| {
            (2 * (pixel / (wall + passage)) + u32::from(pixel % (wall + passage) >= wall)) as usize
        };
        let side = |cells: u32| cells * (wall + passage) + wall;
        let dark = RgbImage::from_fn(side(9), side(7), |x, y| {
            [255 * u8::from(is_floor(tile(x), tile(y))); 3].into()
        });
        let mut pictures = vec![dark.clone(), dark.clone()];
        imageops::invert(&mut pictures[1]);
        if passage > 5 {
            pictures.push(imageops::resize(
                &dark,
                side(9) * 137 / 100,
                side(7) * 137 / 100,
                FilterType::Triangle,
            ));
        }
        for (number, picture) in pictures.iter().enumerate() {
            for format in [ImageFormat::Png, ImageFormat::Bmp, ImageFormat::Gif, ImageFormat::Jpeg]
            {
                let read =
                    Maze::read(&file(picture, format)[..]).map_err(|error| error.to_string());
                assert_eq!(read.as_ref(), Ok(expected), "{wall}, {passage}, {number}, {format:?}");
            }
        }
    }
}

#[test]
fn specks_and_a_caption_are_no_part_of_the_maze() {
    let maze = Kruskal::new().generate(9, 7, 1).unwrap();
    let mut picture = pixels(Drawing::new(&maze));
    for (x, y) in (30..90).step_by(3).flat_map(|x| (3..9).map(move |y| (x, y))).chain([(1, 50)]) {
        picture.put_pixel(x, y, [0; 3].into());
    }
    assert_eq!(Maze::read(&file(&picture, ImageFormat::Png)[..]).unwrap(), maze);
}

#[test]
fn a_mask_is_read_from_each_format_and_a_cut_file_from_none() {
    let disc =
        Mask::from_fn(40, 40, |x, y| x.abs_diff(20).pow(2) + y.abs_diff(20).pow(2) < 300).unwrap();
    let picture = RgbImage::from_fn(40, 40, |x, y| {
        [255 * u8::from(disc.is_open((x as usize, y as usize))); 3].into()
    });
    for format in [ImageFormat::Png, ImageFormat::Bmp, ImageFormat::Gif, ImageFormat::Jpeg] {
        let file = file(&picture, format);
        assert_eq!(Mask::read(&file[..]).unwrap(), disc, "{format:?}");
        let error = Mask::read(&file[..file.len() * 4 / 5]).unwrap_err();
        assert!(error.to_string().contains("cut short"), "{format:?}: {error}");
    }
}

#[test]
fn a_picture_without_a_grid_is_refused() {
    let blur = RgbImage::from_fn(90, 70, |x, y| [(x * x / 9 + y * y / 5) as u8; 3].into());
    let error = Maze::read(&file(&blur, ImageFormat::Png)[..]).unwrap_err();
    assert!(error.to_string().contains("no regular grid"), "{error}");
}

fn read(picture: &RgbImage) -> Result<Maze, String> {
    Maze::read(&file(picture, ImageFormat::Png)[..]).map_err(|error| error.to_string())
}

/// Black lines of this width, whose centres are where `place` puts the lines of the grid.
fn in_lines(maze: &Maze, width: i32, margin: i32, place: impl Fn(usize) -> i32) -> RgbImage {
    let side = |cells| (place(cells) + 2 * margin) as u32;
    let mut picture =
        RgbImage::from_pixel(side(maze.width()), side(maze.height()), [255; 3].into());
    let tiles = maze.tiles();
    for (x, y) in (0..tiles.height()).flat_map(|y| (0..tiles.width()).map(move |x| (x, y))) {
        let span = |tile: usize| {
            margin + place(tile / 2) - width / 2..margin + place(tile.div_ceil(2)) + (width + 1) / 2
        };
        let pixels = span(y).flat_map(|row| span(x).map(move |column| (column as u32, row as u32)));
        for (column, row) in pixels.filter(|_| (x + y) % 2 == 1 && tiles.get((x, y)) == Tile::Wall)
        {
            if let Some(pixel) = picture.get_pixel_mut_checked(column, row) {
                *pixel = [0; 3].into();
            }
        }
    }
    picture
}

#[test]
fn lines_may_be_uneven_or_lie_on_the_edge() {
    for seed in 0..8 {
        let maze = Kruskal::new().generate(4 + seed, 6, seed as u64).unwrap();
        let even = |line: usize| 30 * line as i32;
        let uneven = |line: usize| even(line) + [0, 2, -2, 1, -1, 2, 0][(line + seed) % 7];
        for (name, picture) in [
            ("uneven", in_lines(&maze, 6, 12, uneven)),
            ("clipped", in_lines(&maze, 8, 0, even)),
            ("two sides lost", in_lines(&maze, 1, 0, even)),
        ] {
            assert_eq!(read(&picture), Ok(maze.clone()), "{name}, {seed}");
        }
    }
}

#[test]
fn a_frame_round_a_maze_is_no_part_of_it() {
    let maze = Kruskal::new().generate(6, 5, 2).unwrap();
    for margin in [9, 20, 40] {
        let mut picture = in_lines(&maze, 2, margin, |line| 20 * line as i32);
        let (right, bottom) = (picture.width() - 1, picture.height() - 1);
        let is_frame = |x: u32, y: u32| x.min(right - x).min(y).min(bottom - y) < 2;
        picture
            .enumerate_pixels_mut()
            .filter(|it| is_frame(it.0, it.1))
            .for_each(|it| *it.2 = [0; 3].into());
        assert_eq!(read(&picture), Ok(maze.clone()), "{margin}");
    }
}

#[test]
fn two_marks_of_any_colour_or_the_ends_of_a_route_are_the_ends() {
    let mut maze = Kruskal::new().generate(7, 6, 3).unwrap();
    maze.set_start((2, 1)).and(maze.set_goals([(4, 4)])).unwrap();
    let route = Solver::Bfs.solve(&maze).unwrap().route().to_vec();
    let (blue, red, green, pink) = ([0, 0, 255], [255, 0, 0], [0, 160, 0], [255, 192, 203]);
    for (start, goal, line) in [
        (blue, red, None),
        (green, pink, None),
        ([0; 3], [0; 3], None),
        (green, red, Some(red)),
        (blue, blue, Some(blue)),
    ] {
        let mut picture = in_lines(&maze, 2, 10, |line| 20 * line as i32);
        let mut paint = |cells: [Position; 2], reach: usize, colour: [u8; 3]| {
            let span = |[one, other]: [usize; 2]| {
                20 * one.min(other) + 20 - reach..=20 * one.max(other) + 20 + reach
            };
            for (x, y) in span(cells.map(|it| it.x))
                .flat_map(|x| span(cells.map(|it| it.y)).map(move |y| (x, y)))
            {
                picture.put_pixel(x as u32, y as u32, colour.into());
            }
        };
        for (step, colour) in route.windows(2).zip(line.into_iter().cycle()) {
            paint([step[0], step[1]], 1, colour);
        }
        paint([maze.start(); 2], 3, start);
        paint([maze.goals()[0]; 2], 3, goal);
        assert_eq!(read(&picture), Ok(maze.clone()), "{start:?}, {goal:?}, {line:?}");
    }
}

#[test]
fn a_thin_route_across_tiles_has_no_mark_at_its_bends() {
    let tiles = Kruskal::new().generate(6, 5, 4).unwrap().tiles().to_maze().unwrap();
    let shade = |x: u32, y: u32| 255 * u8::from(tiles.is_open((x as usize / 20, y as usize / 20)));
    let mut picture = RgbImage::from_fn(13 * 20, 11 * 20, |x, y| [shade(x, y); 3].into());
    for step in Solver::Bfs.solve(&tiles).unwrap().route().windows(2) {
        let span = |one: usize, other: usize| {
            20 * one.min(other) as u32 + 10..=20 * one.max(other) as u32 + 10
        };
        for (x, y) in
            span(step[0].x, step[1].x).flat_map(|x| span(step[0].y, step[1].y).map(move |y| (x, y)))
        {
            // Smoothing gives a line other shades going across than going down.
            let paler = if step[0].x == step[1].x { 0 } else { 110 };
            picture.put_pixel(x, y, [255, paler, paler].into());
        }
    }
    assert_eq!(read(&picture), Ok(tiles));
}

#[test]
fn tiles_may_be_stretched_or_ruled_or_in_a_plot() {
    let tiles = Kruskal::new().generate(7, 8, 1).unwrap().tiles().to_maze().unwrap();
    let shade =
        |x: u32, y: u32, wall: u8| if tiles.is_open((x as usize, y as usize)) { 255 } else { wall };
    let grey = |width, height, shade: &dyn Fn(u32, u32) -> u8| {
        RgbImage::from_fn(width, height, |x, y| [shade(x, y); 3].into())
    };
    let ruled = |wall, line| {
        grey(180, 204, &|x, y| {
            if (x + 1) % 12 < 2 || (y + 1) % 12 < 2 { line } else { shade(x / 12, y / 12, wall) }
        })
    };
    let plot = grey(220, 240, &|x, y| match (x.wrapping_sub(20), y.wrapping_sub(20)) {
        (x @ ..180, y @ ..204) => shade(x / 12, y / 12, 0),
        (_, ..204) if (15..20).contains(&x) && y % 24 == 2 => 0,
        _ => 255,
    });
    for (name, picture) in [
        ("stretched", grey(800, 600, &|x, y| shade(x * 15 / 800, y * 17 / 600, 0))),
        ("grey grid", ruled(0, 128)),
        ("grey walls", ruled(128, 0)),
        ("ticks", plot),
    ] {
        assert_eq!(read(&picture), Ok(tiles.clone()), "{name}");
    }
    let told =
        MazeReader::new().with_tile_size(12).read(&file(&ruled(128, 0), ImageFormat::Png)[..]);
    assert_eq!(told.unwrap(), tiles);
}

#[test]
fn pixels_are_moves_only_if_the_caller_says_so() {
    let maze = Kruskal::new().generate(5, 5, 1).unwrap();
    let freehand =
        file(&in_lines(&maze, 2, 10, |line| [0, 14, 47, 66, 108, 131][line]), ImageFormat::Png);
    assert!(Maze::read(&freehand[..]).unwrap_err().choices().contains(&Choice::TileSize));
    assert_eq!(MazeReader::new().with_tile_size(1).read(&freehand[..]).unwrap().width(), 151);
}

#[test]
fn a_grid_over_tiles_is_no_wall_and_a_route_is_no_goal() {
    let rows = ["##G.##", "#.#r.#", "S..rr#", "######"];
    let picture = RgbImage::from_fn(6 * 40, 4 * 40, |x, y| {
        match rows[y as usize / 40].as_bytes()[x as usize / 40] {
            _ if (x + 2) % 40 < 3 || (y + 2) % 40 < 3 => [0; 3],
            b'#' => [40; 3],
            b'S' => [0, 170, 30],
            b'G' => [255, 0, 0],
            b'r' => [230, 0, 200],
            _ => [240; 3],
        }
        .into()
    });
    assert_eq!(read(&picture), Ok(rows.join("\n").replace('r', ".").parse().unwrap()));
}

#[test]
fn the_paper_around_a_masked_maze_and_in_its_holes_is_solid() {
    let ring =
        |x: usize, y: usize| (5..40).contains(&(x.abs_diff(6).pow(2) + y.abs_diff(6).pow(2)));
    let maze = Kruskal::new().generate_masked(&Mask::from_fn(13, 13, ring).unwrap(), 3).unwrap();
    for has_openings in [false, true] {
        let style = MazeStyle::new().with_openings(has_openings);
        assert_eq!(read(&pixels(Drawing::new(&maze).with_style(style))), Ok(maze.clone()));
    }
}

#[test]
fn a_jpeg_is_turned_as_its_exif_says_and_may_have_data_after_it() {
    let maze = Kruskal::new().generate(8, 4, 1).unwrap();
    let upright = pixels(Drawing::new(&maze));
    let (turned, flipped) = (imageops::rotate270(&upright), imageops::flip_horizontal(&upright));
    let stored = [
        upright.clone(),
        flipped.clone(),
        imageops::rotate180(&upright),
        imageops::flip_vertical(&upright),
        imageops::rotate270(&flipped),
        turned,
        imageops::rotate90(&flipped),
        imageops::rotate90(&upright),
    ];
    for (orientation, picture) in (1..).zip(stored) {
        let jpeg = file(&picture, ImageFormat::Jpeg);
        let exif = b"\xFF\xE1\0\x22Exif\0\0MM\0\x2A\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0";
        let bytes =
            [&jpeg[..2], exif, &[orientation, 0, 0, 0, 0, 0, 0], &jpeg[2..], b"\xFF\xDA more"]
                .concat();
        assert_eq!(Maze::read(&bytes[..]).unwrap(), maze, "{orientation}");
    }
}

#[test]
fn our_own_png_carries_its_maze_whatever_it_looks_like() {
    let unseen = MazeStyle::new().with_colour(MazePart::Wall, [255; 3]).with_cell_size(2);
    let mut mazes = vec![AnyMaze::from(Kruskal::new().generate(9, 7, 1).unwrap())];
    mazes.push("S..#\n...G".parse::<Maze>().unwrap().into());
    if cfg!(feature = "json") {
        mazes.push(Kruskal::new().generate_on(&Tiling::hex(5, 4).unwrap(), 1).unwrap().into());
    }
    for maze in mazes {
        let mut png = Vec::new();
        Drawing::new(&maze).with_style(unseen).write_png(&mut png).unwrap();
        assert_eq!(AnyMaze::read(&png[..]).unwrap(), maze);
    }
}

/// Its walls are white on white, so only its chunk can give the maze.
#[test]
fn a_png_of_the_first_version_still_carries_its_maze() {
    let saved = Maze::read(&include_bytes!("../files/written/carried-1.png")[..]);
    assert_eq!(saved.unwrap(), Kruskal::new().generate(6, 4, 1).unwrap());
}

#[test]
fn small_pictures_that_release_1_1_drew_open_as_their_mazes() {
    let small = Maze::read(&include_bytes!("../files/written/small-1.1.png")[..]);
    assert_eq!(small.unwrap(), Kruskal::new().generate(2, 3, 1).unwrap());
    let map = Maze::read(&include_bytes!("../files/written/open-map-1.1.png")[..]);
    assert_eq!(map.unwrap(), "S.#.\n....\n#..G".parse().unwrap());
}

#[test]
fn our_own_pixels_read_back_at_any_small_size() {
    let maps = ["S..\n..G", "S#.\n..G", "..S.\n.#..\n...G"].map(|text| text.parse().unwrap());
    let sizes = (1..=4).flat_map(|width| (1..=3).map(move |height| (width, height)));
    let mazes = sizes.map(|(width, height)| Kruskal::new().generate(width, height, 5).unwrap());
    for maze in mazes.chain(maps) {
        let (solution, heat) = (Solver::Bfs.solve(&maze).unwrap(), maze.distances((0, 0)).unwrap());
        for (cell, line) in [(2, 1), (3, 1), (4, 2), (7, 1), (13, 5), (24, 2), (24, 12)] {
            let style = MazeStyle::new().with_cell_size(cell).with_line_width(line);
            let plain = Drawing::new(&maze).with_style(style);
            let solved = plain.with_route(solution.route()).with_heat_map(&heat);
            for drawing in [plain, solved.with_style(style.with_openings(true))] {
                assert_eq!(read(&pixels(drawing)), Ok(maze.clone()), "{drawing:?}");
            }
        }
    }
}

#[test]
fn thin_lines_that_scaling_may_have_dropped_are_not_misread() {
    let mut refused = 0;
    for seed in 0..24 {
        let maze = Kruskal::new().generate(8, 6, seed).unwrap();
        let whole = in_lines(&maze, 1, 9 + seed as i32, |line| 16 * line as i32);
        let (width, height) = (whole.width() * 4 / 5, whole.height() * 4 / 5);
        match read(&imageops::resize(&whole, width, height, FilterType::Nearest)) {
            Ok(found) => assert_eq!(found, maze, "{seed}"),
            Err(_) => refused += 1,
        }
    }
    assert!(refused > 0);
}

#[test]
fn each_kind_of_bitmap_gives_the_same_mask() {
    let expected: Mask = "#..####...#\n.#.#.....##\n######.#...".parse().unwrap();
    for kind in ["os2", "one-bit", "runs", "half-byte-runs", "565", "alpha"] {
        let path = format!("{}/tests/files/bitmaps/{kind}.bmp", env!("CARGO_MANIFEST_DIR"));
        let bytes = std::fs::read(path).unwrap();
        assert_eq!(Mask::read(&bytes[..]).unwrap(), expected, "{kind}");
        let error = Mask::read(&bytes[..bytes.len() - 3]).unwrap_err().to_string();
        assert!(error.contains("cut short"), "{kind}: {error}");
    }
}
