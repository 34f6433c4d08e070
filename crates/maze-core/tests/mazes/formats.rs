//! What we write we read back, files read however they were saved, and faults are named.

use std::io::{self, Read};

use crate::common::{any_maze, mask, seeded, size, with_any_ends};
use maze_core::{
    Drawing, Eller, Generator, Kruskal, Mask, Maze, Outcome, Position, Raster, ReadError, Solver,
    TextFormat, Tile,
};
use proptest::prelude::*;

fn sample(name: &str) -> String {
    std::fs::read_to_string(format!("{}/tests/files/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn fault(text: &str) -> String {
    text.parse::<Maze>().unwrap_err().to_string()
}

fn ends(text: &str) -> [(usize, usize); 2] {
    let maze: Maze = text.parse().unwrap();
    [maze.start().into(), maze.goals()[0].into()]
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn every_text_format_reads_back_even_with_a_route_on_it(maze in any_maze()) {
        let solution = Solver::Bfs.solve(&maze)?;
        for &format in TextFormat::ALL {
            let text = Drawing::new(&maze).with_route(solution.route()).to_text(format);
            let expected = if format == TextFormat::Tiles { maze.tiles().to_maze()? } else { maze.clone() };
            let read = text.parse::<Maze>().map_err(|error| error.to_string());
            prop_assert_eq!(read, Ok(expected), "\n{}", text);
        }
    }

    #[test]
    fn tile_maps_read_back(map in with_any_ends(mask().prop_map(|mask| Maze::tile_map(&mask).unwrap()))) {
        prop_assert_eq!(&Drawing::new(&map).to_text(TextFormat::Tiles).parse::<Maze>()?, &map);
        prop_assert!(map.to_string().parse::<Maze>()?.passages().eq(map.passages()));
    }

    #[test]
    fn masks_read_back(mask in mask()) {
        prop_assert_eq!(mask.to_string().parse::<Mask>()?, mask);
    }

    #[test]
    fn streamed_text_is_the_whole_mazes((width, height) in size(), seed: u64) {
        let maze = Eller::new().generate(width, height, seed)?;
        for &format in TextFormat::ALL {
            let mut streamed = Vec::new();
            format.write_rows(Eller::new().rows(width, height, seed)?, &mut streamed)?;
            prop_assert_eq!(String::from_utf8(streamed)?, Drawing::new(&maze).to_text(format));
        }
    }
}

proptest! {
    #![proptest_config(seeded(4000))]

    #[test]
    fn damaged_text_is_a_sound_maze_or_an_error_inside_the_text(
        size in (1..5_usize, 1..4_usize),
        format in prop::sample::select(TextFormat::ALL),
        changes in prop::collection::vec((any::<prop::sample::Index>(), 0..12_usize, "[ \n#SGo+|\t─│┼╷░-]{0,2}"), 1..4),
    ) {
        let mut symbols: Vec<_> = Drawing::new(&Kruskal::new().generate(size.0, size.1, 1)?).to_text(format).chars().collect();
        for (place, cut, insert) in changes {
            let from = place.index(symbols.len() + 1);
            symbols.splice(from..symbols.len().min(from + cut * cut / 8), insert.chars());
        }
        let text: String = symbols.into_iter().collect();
        match text.parse::<Maze>() {
            Ok(maze) => prop_assert!(maze.to_string().parse::<Maze>()?.passages().eq(maze.passages())),
            Err(ReadError::Syntax { line, .. }) => prop_assert!(line <= text.lines().count().max(1)),
            Err(other) => prop_assert!(false, "{other} has no place in\n{text}"),
        }
    }
}

#[test]
fn samples_have_their_known_answers() {
    // The shortest route, and the moves of the right-hand walk.
    for (name, route, walk) in [
        ("goal-area.txt", Some(5), Some(5)),
        ("island-goal.txt", Some(14), None),
        ("no-path.txt", None, None),
        ("no-marks.txt", Some(3), Some(3)),
        ("tiles-marks.txt", Some(8), Some(12)),
        ("tiles-gaps.txt", Some(12), Some(12)),
    ] {
        let maze: Maze = sample(name).parse().unwrap();
        let walked = Solver::RightHand.solve(&maze).unwrap();
        assert_eq!(Solver::Bfs.solve(&maze).unwrap().length(), route, "{name}");
        assert_eq!(
            (walked.outcome() == Outcome::Reached).then_some(walked.walked()),
            walk,
            "{name}"
        );
    }
    let mut map: Maze = sample("open-edge.map").parse().unwrap();
    map.set_goals([(6, 1)]).unwrap();
    assert_eq!(Solver::AStar.solve(&map).unwrap().length(), Some(9));
}

#[test]
fn files_read_the_same_however_they_were_saved() {
    let boxed = Kruskal::new().generate(5, 3, 1).unwrap().to_string();
    let samples =
        ["goal-area.txt", "tiles-marks.txt", "tiles-gaps.txt", "open-edge.map"].map(sample);
    for clean in samples.iter().chain([&boxed]) {
        let each_line = |change: fn(&str) -> String| clean.lines().map(change).collect::<String>();
        let texts = [
            clean.replace('\n', "\r\n"),
            clean.replace('\n', "\r"),
            clean.replace('\n', "\n\n"),
            clean.replace(' ', "\u{a0}"),
            clean.trim_end().to_owned(),
            clean.to_lowercase(),
            clean.to_uppercase(),
            format!("\u{feff}{clean}\n\u{1a}"),
            format!("# Maze 1\n\nGoose\n-----\n\n```text\n{clean}\n```\nGood luck!\n"),
            each_line(|line| format!("    {line}  \n")),
            each_line(|line| format!("\t{line}\t\n")),
        ];
        let utf16 = |mark: &str, order: fn(u16) -> [u8; 2]| {
            format!("{mark}{clean}").encode_utf16().flat_map(order).collect()
        };
        let encodings: [Vec<u8>; 3] = [
            utf16("\u{feff}", u16::to_le_bytes),
            utf16("\u{feff}", u16::to_be_bytes),
            [b"D\xe9dale\n", clean.as_bytes()].concat(),
        ];
        for bytes in texts.map(String::into_bytes).into_iter().chain(encodings) {
            let read = Maze::read(&bytes[..]).map_err(|error| error.to_string());
            assert_eq!(read, Ok(clean.parse().unwrap()), "{}", String::from_utf8_lossy(&bytes));
        }
    }
}

#[test]
fn other_peoples_styles_read() {
    let expected: Maze = "o---o---o\n|       |\no---o   o\n|       |\no---o---o".parse().unwrap();
    for text in [
        "+--+--+\n|     |\n+--+  +\n|     |\n+--+--+",
        "+-+-+\n|   |\n+-+ +\n|   |\n+-+-+",
        "+-------+\n|       |\n+---+   +\n|       |\n+-------+",
        "╔═══════╗\n║       ║\n╠════   ║\n║       ║\n╚═══════╝",
        "╭─────╮\n│     │\n├──╴  │\n│     │\n╰─────╯",
        "┏━━━┓\n┣━╸ ┃\n┗━━━┛",
    ] {
        assert_eq!(
            text.parse::<Maze>().map_err(|error| error.to_string()),
            Ok(expected.clone()),
            "\n{text}"
        );
    }
}

#[test]
fn unmarked_ends_come_from_the_gaps_or_the_corners() {
    assert_eq!(ends("+--+  +\n|     |\n+  +  +\n      |\n+--+--+"), [(1, 0), (0, 1)]);
    assert_eq!(ends("+--+--+\n|     |\n+--+  +\n\n+--+--+"), [(0, 1), (1, 1)]);
    assert_eq!(ends("###..#\n#....#\n#..###"), [(3, 0), (1, 2)]);
    assert_eq!(ends("#####\n#S..#\n#.###"), [(1, 1), (1, 2)]);
    assert_eq!(ends("##.##\n#....\n##.##"), [(2, 0), (2, 2)]);
    assert_eq!(ends("#####\n#..S#\n#####"), [(3, 1), (1, 1)]);
    assert_eq!(ends("#####\n#G..#\n#####"), [(3, 1), (1, 1)]);
}

#[test]
fn faults_are_named_with_their_place() {
    for (text, expected) in [
        (&*sample("err-cut-short.txt"), "line 6, column 6: the maze is cut short"),
        (
            &sample("err-rows-missing.map"),
            "line 6, column 4: the map is cut short: the header promises 4 rows, and there are 2",
        ),
        (
            &sample("err-two-starts.txt"),
            "line 2, column 6: a second start; the first is at line 2, column 2",
        ),
        ("", "line 1, column 1: there is no maze"),
        ("x = 3, y = 1\n3o!", "line 1, column 1: this is not a maze"),
        ("  #####\n  #.?.#\n  #####", "line 2, column 5: expected a tile ('#'"),
        ("##x##\n#...#\n#####", "line 1, column 3: expected a tile ('#'"),
        ("#####\n#\t#\n#####", "line 2, column 2: a tab"),
        ("###\n###", "line 1, column 1: every tile is a wall"),
        ("###\n#.#\n###\nAnother\n###", "line 4, column 1: this breaks the maze in two"),
        ("+--+\n|  |\n+--+\n\n+--+\n|  |\n+--+", "line 5, column 1: a second maze"),
        ("###\n#.#\n###\n\n###\n#.#\n###", "line 5, column 1: a second maze"),
        ("+--+\n|  |\n+  +\n+--+", "line 4, column 1: a row of cells is missing"),
        ("+--+--+\n|#S   |\n+--+--+", "line 2, column 3: this cell is part solid"),
        ("+--+--+\n|     |\n+--+-", "line 3, column 6: the line is cut short"),
        ("+--+--+\n|     |\n+- +--+", "line 3, column 3: this is part wall and part gap"),
        ("+--+--+\n| |   |\n+--+--+", "line 2, column 3: expected the inside of a cell"),
        ("+--+\n|  |  |\n+--+", "line 2, column 5: this line is longer"),
        ("+--+--+--+\n|        |\n+  +  +  +", "line 3, column 11: the maze is cut short"),
        ("┌───┐\n│   │\n├───┤", "line 3, column 6: the maze is cut short"),
        (
            "type octile\nheight 200000000\nwidth 200000000\nmap\n..",
            "line 5, column 3: the header promises 200000000 columns",
        ),
        (
            "type octile\nheight 99999999999999999999999",
            "line 2, column 8: the height must be a number",
        ),
        (
            "type octile\nheight 1\nwidth 2\nmap\n..\n..",
            "line 6, column 1: the header promises 1 rows, and there are more",
        ),
        ("type octile\nheight 1\nmap\n..", "line 3, column 1: the header gives no width"),
    ] {
        assert!(fault(text).starts_with(expected), "{text}\ngave: {}", fault(text));
    }
}

#[test]
fn small_files_cannot_claim_huge_mazes_and_endless_ones_are_refused() {
    let padded = "#".repeat(100_000) + &"\n#".repeat(100_000);
    assert!(fault(&padded).contains("100000x100001 characters is too large"));
    assert!(matches!(Maze::read(io::repeat(b'#').take(u64::MAX)), Err(ReadError::TooLong)));
}

#[test]
fn pixels_show_the_walls_the_route_and_the_ends() {
    let maze = Kruskal::new().generate(9, 7, 1).unwrap();
    let solution = Solver::Bfs.solve(&maze).unwrap();
    let mut raster =
        Drawing::new(&maze).with_route(solution.route()).with_cell_size(20).raster().unwrap();
    assert_eq!((raster.width(), raster.height()), (202, 162));
    let rows: Vec<_> = std::iter::from_fn(|| raster.next_row().map(<[u8]>::to_vec)).collect();
    assert_eq!(rows.len(), 162);
    // The middle of each tile is ten pixels from the last.
    let colour = |tile: Position| &rows[11 + 10 * tile.y][3 * (11 + 10 * tile.x)..][..3];
    for tile in (0..15).flat_map(|y| (0..19).map(move |x| Position::new(x, y))) {
        assert_eq!(
            colour(tile) == colour(Position::new(0, 0)),
            maze.tiles().get(tile) == Tile::Wall
        );
    }
    for cell in maze.cells() {
        assert_eq!(
            colour(maze.tiles().tile_of(cell)) == [255; 3],
            !solution.route().contains(&cell)
        );
    }
    let long = Maze::new(Raster::MAX_SIDE as usize, 1).unwrap();
    assert!(
        Drawing::new(&long).raster().unwrap_err().to_string().contains("too long for a picture")
    );
}

#[test]
fn a_route_that_is_not_one_draws_only_its_open_cells() {
    let maze = Maze::new(3, 1).unwrap();
    let route = [(0, 0), (1, 0), (9, 9), (usize::MAX, 0)].map(Position::from);
    let drawing = Drawing::new(&maze).with_route(&route);
    assert_eq!(drawing.to_text(TextFormat::Tiles), "#######\n#S#*#G#\n#######\n");
    drawing.write_svg(io::sink()).unwrap();
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_tile_map_survives_being_printed(maze in crate::common::with_any_ends(crate::common::mask().prop_map(|mask| Maze::tile_map(&mask).unwrap()))) {
        prop_assert_eq!(maze.to_string().parse::<Maze>()?, maze);
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn openings_are_gaps_that_read_back_as_the_same_maze(mut maze in crate::common::perfect_maze()) {
        maze.set_start((0, 0))?;
        maze.set_goals([(maze.width() - 1, maze.height() - 1)])?;
        prop_assume!(maze.width() > 1);
        let drawing = Drawing::new(&maze).with_style(maze_core::MazeStyle::new().with_openings(true));
        let tiles = drawing.to_text(TextFormat::Tiles);
        prop_assert!(tiles.starts_with("# #") && tiles.ends_with("# #\n"));
        for format in [TextFormat::Unicode, TextFormat::Ascii, TextFormat::Micromouse] {
            let text = drawing.to_text(format);
            prop_assert_eq!(text.parse::<Maze>().map_err(|error| format!("{error}\n{text}")), Ok(maze.clone()));
        }
    }
}

/// A row such as `SG#` must not be taken for a title.
#[test]
fn any_row_of_marks_reads_back_above_or_below_plain_floor() {
    for code in 0..4_usize.pow(4) {
        let row: String = (0..4).map(|at| b"#.SG"[code >> (2 * at) & 3] as char).collect();
        if row.matches('S').count() == 1 && row.contains('G') {
            for text in [format!("{row}\n....\n...."), format!("....\n....\n{row}")] {
                assert_eq!(text.parse::<Maze>().unwrap().to_string(), text);
            }
        }
    }
}
