//! The maze commands, through the real binary.

use std::io::Read;
use std::process::Stdio;

use crate::shell::Shell;
use maze_core::{Algorithm, Generator, GrowingTree, Maze, SideWinder, Solver, Strategy};
use serde_json::Value;

impl Shell {
    fn maze(&self, arguments: &str) -> Maze {
        self.text(arguments).parse().unwrap()
    }
}

fn png(size: (u32, u32), colour: png::ColorType, samples: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, size.0, size.1);
    encoder.set_color(colour);
    let mut writer = encoder.write_header().unwrap();
    match samples {
        [] => writer.write_chunk(png::chunk::IDAT, &[]).unwrap(),
        _ => writer.write_image_data(samples).unwrap(),
    }
    drop(writer);
    file
}

#[test]
fn new_gives_the_librarys_mazes() {
    let shell = Shell::new("maze");
    for algorithm in Algorithm::ALL {
        let maze =
            shell.maze(&format!("new --size 9x5 --seed 3 --threads 2 --algorithm {algorithm}"));
        assert_eq!(Ok(maze), algorithm.generate(9, 5, 3));
    }
    let textbook = SideWinder::new().textbook().with_bias(0.7);
    assert_eq!(
        Ok(shell.maze("new --size 9x5 --seed 3 --textbook --bias 0.7")),
        textbook.generate(9, 5, 3)
    );
    let mut braided = GrowingTree::new().with_strategy(Strategy::Oldest).generate(9, 5, 3).unwrap();
    braided.braid(0.5, 3).unwrap();
    assert_eq!(
        shell
            .maze("new --size 9x5 --seed 3 --algorithm growing-tree --strategy oldest --braid 0.5"),
        braided
    );
}

#[test]
fn a_fresh_seed_is_reported_and_makes_the_maze_again() {
    let shell = Shell::new("maze");
    let seed = &shell.json("new --size 9x5 -o first.txt")["seed"];
    assert_eq!(
        shell.text(&format!("new --size 9x5 --seed {seed}")).as_bytes(),
        shell.read("first.txt")
    );
    assert!(String::from_utf8_lossy(&shell.run("new --size 2x2").stderr).contains("seed"));
}

#[test]
fn every_solver_takes_a_piped_maze() {
    let shell = Shell::new("maze");
    let length = Algorithm::Prim.generate(9, 5, 3).unwrap().stats().unwrap().solution_length();
    for solver in Solver::ALL {
        let mut new = shell.command("new --size 9x5 --seed 3 --algorithm prim --format micromouse");
        let mut new = new.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let solved = shell
            .command(&format!("solve - --solver {solver} --json"))
            .stdin(new.stdout.take().unwrap())
            .output();
        let result: Value = serde_json::from_slice(&solved.unwrap().stdout).unwrap();
        assert_eq!(result["route"].as_u64(), length.map(|moves| moves as u64));
        assert!(new.wait().unwrap().success());
    }
}

#[test]
fn a_solved_tile_file_keeps_its_size_and_takes_the_nearest_goal() {
    let shell = Shell::new("maze");
    shell.write("maze.txt", "#######\n#.....#\n#######\n");
    assert_eq!(
        shell.text("solve maze.txt --from 1,1 --to 5,1 --to 4,1 -o -"),
        "#######\n#S**GG#\n#######\n"
    );
}

#[test]
fn the_extension_picks_the_format() {
    let shell = Shell::new("maze");
    for (name, opening) in [
        ("a.SVG", &b"<svg"[..]),
        ("a.png", b"\x89PNG"),
        ("a.txt", "┌".as_bytes()),
        ("a.tiles", b"###"),
    ] {
        shell.text(&format!("new --size 3x3 -o {name}"));
        assert!(shell.read(name).starts_with(opening), "{name}");
    }
}

#[test]
fn masks_come_from_text_or_a_png() {
    let shell = Shell::new("maze");
    shell.write("ell.txt", "..#\n.##\n");
    shell.write("grey.png", png((3, 2), png::ColorType::Grayscale, &[255, 128, 127, 200, 0, 9]));
    let (clear, yellow, blue) = ([0, 0, 0, 0], [255, 255, 0, 255], [0, 0, 255, 255]);
    shell.write(
        "colour.png",
        png((3, 2), png::ColorType::Rgba, [clear, yellow, blue, clear, blue, blue].as_flattened()),
    );
    let shape = |options: &str| {
        shell.maze(&format!("new --algorithm wilson --mask {options}")).mask().unwrap().to_string()
    };
    for file in ["ell.txt", "grey.png", "colour.png"] {
        assert_eq!(shape(file), "..#\n.##");
    }
    assert_eq!(shape("ell.txt --size 6x2 --invert-mask"), "####..\n##....");
    shell.write("two.txt", ".#..");
    assert_eq!(shape("two.txt --largest-piece"), "##..");
    assert_eq!(shell.json("new --mask two.txt -o a.txt")["width"], 4);
    assert_eq!(shell.json("stats a.txt")["cells"], 4);
}

#[test]
fn a_stream_is_the_same_text_and_ends_quietly_with_its_reader() {
    let shell = Shell::new("maze");
    for algorithm in ["sidewinder", "binary-tree", "eller"] {
        let arguments = format!("new --size 70x9 --seed 3 --algorithm {algorithm}");
        assert_eq!(shell.text(&format!("{arguments} --stream")), shell.text(&arguments));
    }
    for endless in ["new --size 9x4000000000 --stream", "new --size 2000x2000 --format png"] {
        let mut child =
            shell.command(endless).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 100]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{endless}: {output:?}");
    }
}

#[test]
fn wrong_usage_exits_with_2() {
    let shell = Shell::new("maze");
    for (arguments, message) in [
        ("new", "--size"),
        ("new --size 3", "such as 64x48"),
        ("new --size 3x3 --algorithm kruksal", "did you mean \"kruskal\""),
        ("new --size 3x3 --braid 2", "from 0 to 1"),
        ("new --size 3x3 --algorithm prim --bias 0.5", "--bias is for"),
        ("new --size 3x3 --algorithm prim --stream", "--stream is for"),
        ("new --size 3x3 --stream --format svg", "writes text"),
        ("new --size 3x3 --heat-map", "need a picture"),
        ("new --size 3x3 -o maze.jpg", "cannot write a maze as .jpg"),
        ("new --size 3x3 -o - --json", "--json needs"),
        ("solve - --solver tremeaux", "did you mean \"tremaux\""),
        ("solve - --from 3;0", "such as 3,0"),
    ] {
        shell.assert_fails(arguments, 2, message);
    }
}

#[test]
fn bad_input_exits_with_1_and_leaves_the_old_file() {
    let shell = Shell::new("maze");
    shell.write("old.txt", "old");
    shell.write("maze.txt", "#####\n#.#.#\n#####\n");
    shell.write("bad.txt", "#####\n#.\x1b.#\n#####\n");
    shell.write("huge.png", png((60_000, 60_000), png::ColorType::Grayscale, &[]));
    shell.write("cut.png", &png((2, 1), png::ColorType::Grayscale, &[255, 255])[..45]);
    for (arguments, message) in [
        ("new --size 0x3", "at least one open cell"),
        ("new --size 4000000000x4000000000", "too large"),
        ("new --mask maze.txt --algorithm eller", "those that can are backtracker, kruskal"),
        ("new --algorithm prim --mask huge.png", "too large for a mask"),
        ("new --algorithm prim --mask cut.png", "damaged or cut short"),
        ("solve missing.txt", "cannot open missing.txt"),
        ("solve bad.txt", "bad.txt: line 2, column 3: expected a cell"),
        ("solve bad.txt", r"found '\u{1b}'"),
        ("solve cut.png", "cut.png: the picture is damaged or cut short"),
        ("solve maze.txt --from 0,0", "--from: (0, 0) is solid"),
        ("solve maze.txt --to 9,1", "--to: (9, 1) is outside the maze, which is 5x3"),
    ] {
        shell.assert_fails(&format!("{arguments} -o old.txt"), 1, message);
    }
    assert_eq!(shell.read("old.txt"), b"old");
}

#[test]
fn a_refused_file_names_the_flag_that_gets_it_read() {
    let shell = Shell::new("maze");
    for (text, flag, value) in [
        ("37,38,37\n-1,12,3\n37,38,37", "--walls", "37,38"),
        ("4 5\n#####\n#S.G#\n#####", "--skip-lines", "1"),
    ] {
        shell.write("a.txt", text);
        shell.assert_fails("solve a.txt", 1, flag);
        assert_eq!(shell.json(&format!("solve a.txt {flag} {value}"))["route"], 2);
    }
}
