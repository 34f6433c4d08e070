//! Mazes as other people's programs write them.

use maze_core::{Doubt, Drawing, Generator, Kruskal, Mask, Maze, MazeReader, Solver, TextFormat};

fn read(text: &str) -> Maze {
    text.parse().unwrap_or_else(|error| panic!("{text}\n{error}"))
}

#[test]
fn tiles_read_the_same_in_any_alphabet_and_spacing() {
    let clean = "#########\n#S#.....#\n#.#.###.#\n#...#E..#\n#########";
    let swapped = |symbols: &str| -> String {
        let swap = |symbol| "#.SE".find(symbol).and_then(|at| symbols.chars().nth(at));
        clean.chars().map(|symbol| swap(symbol).unwrap_or(symbol)).collect()
    };
    let parted = |text: &str, separator: &str| {
        let row = |row: &str| row.chars().map(String::from).collect::<Vec<_>>().join(separator);
        text.lines().map(row).collect::<Vec<_>>().join("\n")
    };
    let expected = read(clean);
    assert_eq!(Solver::Bfs.solve(&expected).unwrap().length(), Some(14));
    for symbols in
        ["#.SE", "* SE", "*.SE", "#-SE", "#_AB", "X SF", "+ SG", "% ab", "10SE", "█░SE", "WoSE"]
    {
        for separator in ["", " ", ",", ", ", ";", "\t"] {
            for title in ["", "5 9\n", "A maze\n------\n9\n5\n"] {
                let text = format!("{title}{}", parted(&swapped(symbols), separator));
                assert_eq!(read(&text), expected, "\n{text}");
            }
        }
    }
}

#[test]
fn other_forms_have_their_known_routes() {
    for (text, route) in [
        ("---#---\n-#-#-#-\n-#---#-\n-#####-", 13),
        ("A\n#####\n#B\n######", 11),
        ("1 0 1 1 1 1 1\n1 0 0 0 1 0 1\n1 1 1 0 1 0 1\n1 0 0 0 0 0 1\n1 1 1 1 1 0 1", 8),
        ("maze = [\n [0, 1, 0],\n [0, 1, 1],\n [0, 0, 0]]", 4),
        ("#S#####\n#+++# #\n###+# #\n#  +++#\n#####E#", 8),
        ("S**\n..G", 3),
        (" _____\n|_  | |\n|  _| |\n|_____|", 6),
        (" __ __\n|__   |\n|__ __|", 2),
        ("0 0 0 1 1 1\n0 1 1 0 0 1\n1 0 0 0 1 1\n1 1 1 1 0 0\n2 0 0 1 1 0\n2 1 1 1 0 1", 2),
    ] {
        assert_eq!(Solver::Bfs.solve(&read(text)).unwrap().length(), Some(route), "\n{text}");
    }
}

#[test]
fn two_readings_are_refused_and_can_be_chosen_between() {
    let reader = MazeReader::new;
    let pacman = reader().with_walls("%").with_start_mark("P").with_goal_mark(".");
    for (text, cause, chosen, route) in [
        ("%%%%%\n%P% %\n%  .%\n%%%%%", "found 'P'; --walls", pacman, 3),
        ("1 0 0\n1 1 0\n0 1 1", "may be 1 or 0", reader().with_walls("0"), 4),
        ("P\n## #\n#G #\n####", "may be a row", reader().with_start_mark("P"), 5),
        ("#####\n#S *#\n#   #\n#####", "may be a goal", reader().with_goal_mark("*"), 2),
        ("#####\n#E F#\n#####", "the entrance", reader().with_start_mark("E"), 2),
        ("+###+\n#S G#\n+###+", "found '+'", reader().with_walls("#+"), 2),
        (".*.\n..*\n**.", "no maze", reader().with_floor("*"), 4),
        ("+--+--+\n|p   g|\n+--+--+", "found 'p'", reader().with_start_mark("p"), 1),
        ("1 1\n1 0 1 1\n1 0 0 1\n1 1 0 1", "has 2 cells", reader().with_skipped_lines(1), 3),
    ] {
        let message = text.parse::<Maze>().unwrap_err().to_string();
        assert!(message.contains(cause), "{text}\n{message}");
        let (maze, _) = chosen.read(text.as_bytes()).unwrap();
        assert_eq!(Solver::Bfs.solve(&maze).unwrap().length(), Some(route), "\n{text}");
    }
    let error = reader().with_goal_mark("Q").read(&b"###\n#S#\n###"[..]).unwrap_err();
    assert!(error.to_string().contains("no mark \"Q\""), "{error}");
}

#[test]
fn a_mask_takes_named_walls() {
    let mask = MazeReader::new().with_walls("0").read_mask(&b"1,1,0\n1,0,0"[..]).unwrap();
    assert_eq!(mask, "..#\n.##".parse::<Mask>().unwrap());
}

#[test]
fn contest_files_read_back_and_their_faults_are_named() {
    let mut maze = Kruskal::new().generate(16, 16, 1).unwrap();
    let unmarked = Drawing::new(&maze).to_text(TextFormat::Micromouse).replace(['S', 'G'], " ");
    let doubted = MazeReader::new().read(unmarked.as_bytes()).unwrap();
    assert_eq!(doubted, (maze.clone(), Some(Doubt::UnmarkedContest)));

    maze.set_contest_ends().unwrap();
    let (mut maz, mut num) = (Vec::new(), Vec::new());
    maze.write_maz(&mut maz).and(maze.write_num(&mut num)).unwrap();
    // The bottom left has walls to the south and the west, and the next byte is north of it.
    assert_eq!((maz[0] & 0b1100, maz[1] & 0b1000, maz[15] & 0b1001), (0b1100, 0b1000, 0b1001));
    for file in [&maz, &num] {
        assert_eq!(Maze::read(&file[..]).unwrap(), maze);
    }

    let fault = |bytes: &[u8]| Maze::read(bytes).unwrap_err().to_string();
    let num = String::from_utf8(num).unwrap();
    for lines in [100, 240] {
        assert!(
            fault(num.lines().take(lines).collect::<Vec<_>>().join("\n").as_bytes())
                .contains("cut short")
        );
    }
    maz[17] ^= 1;
    assert!(fault(&maz).contains("disagree"));
    assert!(Maze::new(3, 3).unwrap().write_maz(Vec::new()).is_err());
}

#[cfg(feature = "image")]
mod pictures {
    use std::io::Cursor;

    use image::imageops::{self, FilterType};
    use image::{ImageFormat, RgbImage};
    use maze_core::{MazeStyle, Tile};

    use super::*;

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
            let (solution, heat) =
                (Solver::Bfs.solve(&maze).unwrap(), maze.distances((1, 1)).unwrap());
            let plain = Drawing::new(&maze);
            let thick = MazeStyle::new().with_cell_size(13).with_line_width(5);
            for drawing in [
                plain,
                plain.with_route(solution.route()).with_heat_map(&heat),
                plain.with_style(thick),
            ] {
                let read = MazeReader::new().read(&file(&pixels(drawing), ImageFormat::Png)[..]);
                assert_eq!(read.unwrap(), (maze.clone(), None));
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
        let tile_map = read(&Mask::from_fn(19, 15, is_floor).unwrap().to_string());
        for (wall, passage, expected) in
            [(1, 1, &tile_map), (7, 7, &tile_map), (2, 14, &maze), (6, 3, &maze)]
        {
            let tile = |pixel: u32| {
                (2 * (pixel / (wall + passage)) + u32::from(pixel % (wall + passage) >= wall))
                    as usize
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
                for format in
                    [ImageFormat::Png, ImageFormat::Bmp, ImageFormat::Gif, ImageFormat::Jpeg]
                {
                    let read =
                        Maze::read(&file(picture, format)[..]).map_err(|error| error.to_string());
                    assert_eq!(
                        read.as_ref(),
                        Ok(expected),
                        "{wall}, {passage}, {number}, {format:?}"
                    );
                }
            }
        }
    }

    #[test]
    fn specks_and_a_caption_are_no_part_of_the_maze() {
        let maze = Kruskal::new().generate(9, 7, 1).unwrap();
        let mut picture = pixels(Drawing::new(&maze));
        for (x, y) in (30..90).step_by(3).flat_map(|x| (3..9).map(move |y| (x, y))).chain([(1, 50)])
        {
            picture.put_pixel(x, y, [0; 3].into());
        }
        assert_eq!(Maze::read(&file(&picture, ImageFormat::Png)[..]).unwrap(), maze);
    }

    #[test]
    fn a_mask_is_read_from_each_format_and_a_cut_file_from_none() {
        let disc =
            Mask::from_fn(40, 40, |x, y| x.abs_diff(20).pow(2) + y.abs_diff(20).pow(2) < 300)
                .unwrap();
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
}
