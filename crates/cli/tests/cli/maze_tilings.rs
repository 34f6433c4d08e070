//! Tilings, costs, pictures and booklets, through the real binary.

use std::io::Cursor;

use crate::shell::Shell;
use maze_core::{Algorithm, Generator, GraphMaze, Maze, Tiling};
use serde_json::json;

/// The pixels of a PNG, and its width.
fn pixels(file: Vec<u8>) -> (Vec<[u8; 3]>, usize) {
    let mut reader = png::Decoder::new(Cursor::new(file)).read_info().unwrap();
    let mut samples = vec![0; reader.output_buffer_size().unwrap()];
    let width = reader.next_frame(&mut samples).unwrap().width;
    (samples.as_chunks().0.to_vec(), width as usize)
}

#[test]
fn each_tiling_is_the_librarys_and_is_solved_and_drawn() {
    let shell = Shell::new("maze");
    for (options, tiling, algorithm) in [
        ("--tiling hex --size 5x4", Tiling::hex(5, 4), Algorithm::SideWinder),
        ("--rings 3", Tiling::circle(3), Algorithm::SideWinder),
        ("--tiling triangle --size 5x4", Tiling::triangle(5, 4), Algorithm::Backtracker),
        ("--size 5x4 --weave 1", Tiling::weave(5, 4, 1.0, 3), Algorithm::Backtracker),
        (
            "--size 3x2 --levels 2",
            Tiling::square(3, 2).unwrap().with_levels(2).unwrap().with_stairs(0.15),
            Algorithm::Backtracker,
        ),
    ] {
        let maze = algorithm.generate_on(&tiling.unwrap(), 3).unwrap();
        let piped = shell.text(&format!("new {options} --seed 3"));
        assert_eq!(GraphMaze::read(piped.as_bytes()).unwrap(), maze);

        shell.write("a.json", piped);
        let length = json!(maze.stats().unwrap().solution_length());
        assert_eq!(shell.json("stats a.json")["solution_length"], length);
        assert_eq!(shell.json("solve a.json --route-colour 00f -o a.png")["cost"], length);
        assert!(pixels(shell.read("a.png")).0.contains(&[0, 0, 255]), "{options}");
        assert!(shell.text("solve a.json --format svg").contains(r##"stroke="#d62839""##));
        assert!(shell.text("solve a.json -o -").contains('G'));
        assert_eq!(shell.json("solve a.json --from 0,0,0 --to 0")["route"], 0);
    }
}

#[test]
fn a_square_maze_goes_through_json() {
    let shell = Shell::new("maze");
    shell.text("new --size 6x5 --seed 1 -o a.json");
    assert_eq!(
        Maze::read(&shell.read("a.json")[..]).ok(),
        Algorithm::SideWinder.generate(6, 5, 1).ok()
    );
    assert_eq!(shell.json("solve a.json")["goal"], json!([5, 4]));
}

#[test]
fn diagonals_cut_no_corner() {
    let shell = Shell::new("maze");
    shell.write("map.txt", "S...\n.#..\n...G\n");
    for solver in ["a-star", "dijkstra"] {
        let solved = shell.json(&format!("solve map.txt --diagonals --solver {solver} -o a.png"));
        assert!((solved["cost"].as_f64().unwrap() - 3.0 - 2_f64.sqrt()).abs() < 1e-9);
        assert_eq!(solved["route"], 4);
    }
}

#[test]
fn openings_let_the_outside_in() {
    let shell = Shell::new("maze");
    for options in [
        "--size 4x3",
        "--tiling hex --size 4x3",
        "--tiling triangle --size 5x3",
        "--rings 3",
        "--size 4x4 --weave 1",
    ] {
        let reaches_the_start = |openings: &str| {
            shell.text(&format!(
                "new {options} {openings} --line-width 4 --start-colour f00 -o a.png"
            ));
            let ((mut pixels, width), mut pending) = (pixels(shell.read("a.png")), vec![0_usize]);
            while let Some(at) = pending.pop() {
                match pixels.get(at) {
                    Some([255, 0, 0]) => return true,
                    Some([255, ..]) => {
                        pixels[at] = [0; 3];
                        pending.extend([
                            at + 1,
                            at + width,
                            at.wrapping_sub(1),
                            at.wrapping_sub(width),
                        ]);
                    }
                    _ => {}
                }
            }
            false
        };
        assert!(reaches_the_start("--openings") && !reaches_the_start("--seed 1"), "{options}");
    }
}

#[test]
fn a_gif_has_a_frame_for_each_step_of_a_small_maze() {
    let shell = Shell::new("maze");
    let frames = |arguments: &str| {
        let report = shell.json(&format!("{arguments} --cell-size 6 -o a.gif"));
        let gif = gif::DecodeOptions::new().read_info(Cursor::new(shell.read("a.gif"))).unwrap();
        (gif.into_iter().map(Result::unwrap).count(), report)
    };
    assert_eq!(frames("new --size 3x3 --algorithm division").0, 4 + 1);
    assert_eq!(frames("new --tiling hex --size 3x3").0, 8 + 1);
    assert!((100..=201).contains(&frames("new --size 9x9 --algorithm wilson --seed 1").0));
    shell.text("new --rings 3 -o a.json");
    let (count, report) = frames("solve a.json");
    assert_eq!(report["walked"], count - 2);
}

/// What a viewer shows at the end of a GIF.
fn last_picture(file: &[u8]) -> Vec<u8> {
    let gif = gif::DecodeOptions::new().read_info(file).unwrap();
    let (width, mut picture) = (usize::from(gif.width()), Vec::new());
    picture.resize(width * usize::from(gif.height()), 0);
    for frame in gif.into_iter().map(Result::unwrap) {
        let [left, top, across] = [frame.left, frame.top, frame.width].map(usize::from);
        for (at, &pixel) in
            frame.buffer.iter().enumerate().filter(|it| Some(*it.1) != frame.transparent)
        {
            picture[(top + at / across) * width + left + at % across] = pixel;
        }
    }
    picture
}

#[test]
fn a_gif_that_is_drawn_change_by_change_ends_as_one_drawn_whole() -> Result<(), maze_core::Error> {
    use maze_core::{Animation, Drawing, MazeStyle, Recipe, Shape};

    let ring = Tiling::graph((0..8).map(|cell| [1, 4, 7].map(|on| (cell + on) % 8)))?;
    let mut makings = vec![(
        Algorithm::Wilson.steps_on(&ring, 1)?.into(),
        Algorithm::Wilson.generate_on(&ring, 1)?.into(),
        12,
    )];
    for (&shape, cell_size) in Shape::ALL.iter().flat_map(|shape| [(shape, 4), (shape, 21)]) {
        let algorithm = if shape == Shape::Weave { Algorithm::Kruskal } else { Algorithm::Wilson };
        let recipe = Recipe::new(shape, 7, 7).with_algorithm(algorithm);
        for recipe in [recipe.clone().with_levels(2), recipe.with_mask("...\n.#.\n...".parse()?)] {
            makings.push((recipe.steps(1)?, recipe.generate(1)?, cell_size));
        }
    }
    for (steps, maze, cell_size) in makings {
        let picture = |animation: Animation| -> Result<_, maze_core::Error> {
            let mut file = Vec::new();
            animation
                .with_style(MazeStyle::new().with_cell_size(cell_size))
                .write_gif(&mut file)?;
            Ok(last_picture(&file))
        };
        let (piecemeal, whole) =
            (picture(steps.animate()?)?, picture(Drawing::new(&maze).still()?)?);
        let wrong = piecemeal.iter().zip(&whole).filter(|(a, b)| a != b).count();
        assert_eq!(wrong, 0, "{maze:?} at {cell_size}");
    }
    Ok(())
}

#[test]
fn a_book_has_its_pages() {
    let shell = Shell::new("maze");
    let book = |options: &str| {
        shell.json(&format!("book --count 5 --seed 8 {options} -o a.pdf"));
        shell.read("a.pdf")
    };
    let has = |pdf: &[u8], text: &str| String::from_utf8_lossy(pdf).contains(text);
    assert!(has(&book("--size 4x4"), "/Count 7"));
    let pdf = book("--size 10x10 --grow --per-page 6 --no-answers --paper letter --title a)b");
    assert!(has(&pdf, "/Count 1") && has(&pdf, "[0 0 612 792]"));
}

/// The text of each page, by the booklet's own table from glyphs to letters. Only that of the
/// second font, which is all but the title, comes out right.
fn pages(pdf: &[u8]) -> Vec<String> {
    let starts = (0..pdf.len()).filter(|&at| pdf[at..].starts_with(b"\nstream\n"));
    let unpacked =
        |at| std::io::read_to_string(flate2::read::ZlibDecoder::new(&pdf[at + 8..])).ok();
    let whole = String::from_utf8_lossy(pdf);
    let table = whole.rsplit("beginbfchar").next().unwrap().split("endbfchar").next().unwrap();
    let number = |hex: &str| u32::from_str_radix(hex.trim_matches(['<', '>']), 16).unwrap();
    let letters: std::collections::HashMap<_, _> =
        (table.lines().filter_map(|line| line.split_once(' ')))
            .map(|(code, letter)| (number(code), char::from_u32(number(letter)).unwrap()))
            .collect();
    let text = |line: &str| -> String {
        let codes = unescaped(line.strip_suffix(" Tj").unwrap_or("()"));
        codes.chunks(2).filter_map(|code| letters.get(&(256 * code[0] + code[1]))).collect()
    };
    starts.filter_map(unpacked).map(|page| page.lines().map(text).collect()).collect()
}

/// The bytes of a PDF string.
fn unescaped(string: &str) -> Vec<u32> {
    let (mut rest, mut bytes) = (&string[1..string.len() - 1], Vec::new());
    while let Some(first) = rest.chars().next() {
        let (byte, length) = match (string.starts_with('<'), first, rest.as_bytes().get(1)) {
            (true, ..) => (u32::from_str_radix(&rest[..2], 16).unwrap(), 2),
            (_, '\\', Some(b'0'..=b'7')) => (u32::from_str_radix(&rest[1..4], 8).unwrap(), 4),
            (_, '\\', Some(&letter)) => {
                let control = b"btn.fr".iter().position(|&known| known == letter);
                (control.map_or(letter.into(), |place| 8 + place as u32), 2)
            }
            _ => (first.into(), 1),
        };
        bytes.push(byte);
        rest = &rest[length..];
    }
    bytes
}

#[test]
fn a_book_grows_harder_and_only_its_key_says_how_to_make_each_maze() {
    let shell = Shell::new("maze");
    for shape in ["--size 12x12", "--rings 7 --difficulty hard", "--text Λύ"] {
        let options = "--count 4 --per-page 4 --grow --seed 1 --title Лабиринты -o a.pdf";
        let report = shell.json(&format!("book {shape} {options}"));
        let difficulties = report["difficulties"].as_array().unwrap();
        assert!(difficulties.is_sorted_by(|a, b| a.as_u64() < b.as_u64()), "{report}");

        let pages = pages(&shell.read("a.pdf"));
        assert!(["Name", "Start", "Finish", "★"].iter().all(|word| pages[0].contains(word)));
        assert!(!pages[0].contains("--seed"));
        let commands: Vec<_> = pages[1].split("gridlab maze ").skip(1).collect();
        assert_eq!(commands.len(), 4);
        for (number, (command, difficulty)) in commands.iter().zip(difficulties).enumerate() {
            let command = command.split(&format!("{}   ★", number + 2)).next().unwrap();
            shell.text(&format!("{command} -o again.json"));
            assert_eq!(&shell.json("stats again.json")["difficulty"], difficulty);
        }
    }
}

#[test]
fn a_silhouette_gets_advice() {
    let shell = Shell::new("maze");
    let row = |y| if (3..7).contains(&y) { "...####...\n" } else { "..........\n" };
    shell.write("blot.txt", (0..10).map(row).collect::<String>());
    let run = |options: &str| shell.run(&format!("new --mask blot.txt {options}"));
    let advice = |options| String::from_utf8(run(options).stderr).unwrap();
    assert!(advice("--seed 1").contains("--invert-mask"));
    assert!(advice("--invert-mask").contains("blank margins; --trim-mask"));
    assert!(!advice("--invert-mask --trim-mask").contains("warning"));
    assert_eq!(shell.json("new --mask blot.txt --invert-mask --trim-mask")["width"], 4);
}

#[test]
fn what_cannot_be_done_is_named() {
    let shell = Shell::new("maze");
    shell.text("new --rings 2 -o round.json");
    for (arguments, code, message) in [
        ("new --tiling circle --size 3x3", 2, "takes --rings"),
        ("new --tiling hex --size 3x3 --weave 0.5", 2, "--weave is for"),
        ("new --rings 3 --format tiles", 2, "one level of squares"),
        ("new --size 3x3 --wall-colour 12 -o a.svg", 2, "hex digits"),
        ("new --size 3x3 -o a.pdf", 2, "maze book"),
        ("solve round.json --diagonals --solver bfs", 2, "a-star and dijkstra"),
        ("book --count 1 -o a.png", 2, "a PDF"),
        ("new --size 3x3 --weave 0.5 --algorithm prim", 1, "can are backtracker, kruskal"),
        ("new --tiling hex --size 5000x5000", 1, "the limit is 16777216"),
        ("new --size 300x300 -o a.gif", 1, "too large to animate"),
        ("new --tiling hex --size 99x99 --cell-size 200 -o a.png", 1, "smaller cells"),
        ("new --rings 3 -o a.txt", 1, "a .json file keeps the maze"),
        ("solve round.json --to 7", 1, "no cell 7"),
        ("book --count 1 --title 迷路 -o a.pdf", 1, "cannot print '迷'"),
        ("new --text שלום", 1, "from right to left"),
        ("new --text A --font round.json", 1, "not a TrueType or OpenType font"),
        ("book --count 99 --size 3x3 --grow -o a.pdf", 1, "99 different difficulties"),
    ] {
        shell.assert_fails(arguments, code, message);
    }
}
