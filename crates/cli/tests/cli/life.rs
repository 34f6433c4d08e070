//! The life commands, and the file handling that all commands share, through the real binary.

use std::io::{Cursor, Read, Write};
use std::process::Stdio;

use crate::shell::Shell;
use automata_core::Pattern;
use serde_json::json;

const GLIDER: &str = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n";

#[test]
fn every_output_format_holds_the_result() {
    let shell = Shell::new("life");
    for name in ["a.rle", "a.RLE.gz", "a.cells", "a.lif", "a.life", "a.mc", "a.mc.gz", "plain"] {
        shell.json(&format!("run --pattern r-pentomino -g 1000 -o {name}"));
        assert_eq!(shell.read(name).starts_with(&[0x1F, 0x8B]), name.ends_with("gz"));
        assert_eq!(shell.json(&format!("run {name} -g 103"))["population"], 116, "{name}");
    }
}

#[test]
fn a_pipe_carries_the_pattern_and_nothing_else() {
    let mut command = Shell::new("life").command("run - -g 4 -o -");
    let command = command
        .current_dir(".")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(GLIDER.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!(
        String::from_utf8(output.stdout).unwrap(),
        format!("#CXRLE Pos=1,1 Gen=4\n{GLIDER}")
    );
    assert!(String::from_utf8(output.stderr).unwrap().contains("population  5"));
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let shell = Shell::new("life");
    let mut command = shell.command("run --soup 2000x2000 -g 0 -o -");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn a_drawn_seed_makes_the_same_soup_again() {
    let shell = Shell::new("life");
    let seed = &shell.json("run --soup 40x30 --density 0.3 -g 0 -o soup.rle")["seed"];
    let expected = Pattern::random(40, 30, 0.3, seed.as_u64().unwrap()).unwrap();
    assert_eq!(Pattern::read(&shell.read("soup.rle")[..]).unwrap(), expected);
}

#[test]
fn engines_and_threads_give_the_same_cells() {
    let shell = Shell::new("life");
    let run = |options: &str| {
        shell.text(&format!(
            "run --soup 900x900 --seed 3 --rule B36/S23:T1200,1200 -g 130 -o - {options}"
        ))
    };
    let expected = run("--engine tiled");
    assert!(
        ["--engine dense --threads 1", "--engine dense --threads 3"]
            .into_iter()
            .all(|options| run(options) == expected)
    );
}

#[test]
fn counts_beyond_64_bits_are_exact_in_json() {
    let text = Shell::new("life").text("run --pattern block -g 2^100 --json");
    assert!(text.starts_with(&format!("{{\"generation\":{},", 1_u128 << 100)), "{text}");
}

#[test]
fn cells_outside_the_grid_get_a_warning() {
    let shell = Shell::new("life");
    let output = shell.run("run --pattern pentadecathlon --rule Life:P8,8 -g 0 --json");
    assert!(
        String::from_utf8(output.stderr).unwrap().contains("2 cells fall outside the grid P8,8")
    );
}

#[test]
fn pictures_show_the_cells() {
    let shell = Shell::new("life");
    shell.json("run --pattern glider -g 0 -o a.png");
    let (side, pixels) = dark_pixels(shell.read("a.png"));
    let cells: Vec<u8> =
        (0..9).map(|at| pixels[(at / 3 + 1) * side / 5 * side + (at % 3 + 1) * side / 5]).collect();
    assert_eq!(cells, [0, 1, 0, 0, 0, 1, 1, 1, 1]);

    shell.json("run --pattern blinker -g 6 -o a.gif");
    let gif = gif::DecodeOptions::new().read_info(Cursor::new(shell.read("a.gif"))).unwrap();
    let side = usize::from(gif.width());
    let mut screen = vec![9; side * usize::from(gif.height())];
    let show = |frame: gif::Frame| {
        let [left, top, width] = [frame.left, frame.top, frame.width].map(usize::from);
        for (y, row) in (top..).zip(frame.buffer.chunks(width)) {
            screen[y * side + left..][..width].copy_from_slice(row);
        }
        screen.clone()
    };
    let frames: Vec<_> = gif.into_iter().map(Result::unwrap).map(show).collect();
    assert!(frames.len() == 7 && frames[0] != frames[1] && frames[0] == frames[6]);
}

#[test]
fn text_from_a_file_stays_text() {
    let shell = Shell::new("life");
    shell.write("a.rle", format!("#N \"\x1b[2J\u{9b}\n{GLIDER}"));
    assert_eq!(shell.json("info a.rle")["name"], json!("\"\x1b[2J\u{9b}"));
    for arguments in ["info a.rle", "info a.rle --json"] {
        assert!(!shell.text(arguments).contains(['\x1b', '\u{9b}']), "{arguments}");
    }
}

#[test]
fn failures_name_their_cause() {
    let shell = Shell::new("life");
    shell.write("bad.rle", "x = 3, y = 3\nbo$2b?");
    for (arguments, code, message) in [
        ("run missing.rle -g 1", 1, "cannot open missing.rle"),
        ("run bad.rle -g 1", 1, "bad.rle: line 2, column 6"),
        ("run --pattern glidr -g 1", 1, "the nearest is \"glider\""),
        ("run --pattern glider -g 1 --rule Nowhere", 1, "Nowhere.rule"),
        ("run --pattern glider -g 2^70", 1, "overflow"),
        ("run --pattern glider -g 1 --engine dense", 1, "needs a bounded grid"),
        ("run --soup 9x9 --seed 1 --rule Seeds -g 10^6 --memory 200K", 1, "stopped at generation"),
        ("run --soup 4000000000x4000000000 -g 1", 1, "past the limit"),
        ("run --pattern glider -g 1 -o no/such.rle", 1, "cannot write no/such.rle"),
        ("run --pattern glider -g 1 --engine hashlif", 2, "the nearest is \"hashlife\""),
        ("run --pattern glider -g 1 -o a.xyz", 2, ".rle"),
        ("run --pattern glider -g 1 -o - --json", 2, "--json"),
        ("run --pattern glider bad.rle -g 1", 2, "cannot be used with"),
        ("run --soup 9x9 --density 2 -g 1", 2, "from 0 to 1"),
        ("run -g 1", 2, "required"),
    ] {
        shell.assert_fails(arguments, code, message);
    }
}

#[test]
fn a_failed_write_leaves_the_old_file_whole() {
    let shell = Shell::new("life");
    shell.write("a.cells", "old");
    shell.assert_fails("run --pattern glider --rule /2/3 -g 1 -o a.cells", 1, "two states");
    assert_eq!(
        (shell.read("a.cells"), shell.0.path().read_dir().unwrap().count()),
        (b"old".to_vec(), 1)
    );
}

#[cfg(target_os = "linux")]
mod linux {
    use std::os::unix::fs::{PermissionsExt, symlink};
    use std::os::unix::process::ExitStatusExt;
    use std::process::Command;
    use std::time::Duration;
    use std::{fs, thread};

    use super::*;

    #[test]
    fn output_goes_through_a_symlink_a_pipe_or_a_device() {
        let shell = Shell::new("life");
        let path = |name| shell.0.path().join(name);
        shell.write("in.rle", GLIDER);
        shell.write("real.rle", "old");
        fs::set_permissions(path("real.rle"), fs::Permissions::from_mode(0o640)).unwrap();
        symlink("real.rle", path("link.rle")).unwrap();
        shell.json("run in.rle -g 0 -o link.rle");
        assert!(path("link.rle").is_symlink() && shell.read("real.rle") == GLIDER.as_bytes());
        assert_eq!(path("real.rle").metadata().unwrap().permissions().mode() & 0o777, 0o640);

        assert!(Command::new("mkfifo").arg(path("pipe")).status().unwrap().success());
        thread::scope(|scope| {
            scope.spawn(|| shell.json("run in.rle -g 0 -o pipe"));
            assert_eq!(shell.read("pipe"), GLIDER.as_bytes());
        });
        assert_eq!(shell.text("run in.rle -g 0 -o /dev/stdout"), GLIDER);
        shell.assert_fails("run in.rle -g 0 -o /dev/full", 1, "No space left");
    }

    #[test]
    fn ctrl_c_says_how_far_the_run_came() {
        let shell = Shell::new("life");
        shell.write("a.rle", "old");
        let mut command = shell.command("run --pattern glider --engine tiled -g 2^60 -o a.rle");
        let child = command.stderr(Stdio::piped()).spawn().unwrap();
        // It is surely running once it has used a third of a second of processor time.
        let ticks = || {
            let status = fs::read_to_string(format!("/proc/{}/stat", child.id())).unwrap();
            status.split(' ').nth(13).unwrap().parse::<u64>().unwrap()
        };
        assert!(
            (0..6000).inspect(|_| thread::sleep(Duration::from_millis(10))).any(|_| ticks() > 33)
        );
        Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
        let output = child.wait_with_output().unwrap();
        assert!(String::from_utf8(output.stderr).unwrap().contains("stopped at generation"));
        assert_eq!((output.status.signal(), shell.read("a.rle")), (Some(2), b"old".to_vec()));
    }
}

#[test]
fn a_picture_takes_a_crop_and_a_scale() {
    let shell = Shell::new("life");
    let pixels = |options: &str| {
        shell.json(&format!("run --pattern glider -g 0 -o a.png {options}"));
        dark_pixels(shell.read("a.png"))
    };
    assert_eq!(pixels("--crop -1,2,3,1 --scale 2"), (6, [0, 0, 1, 1, 1, 1].repeat(2)));
    assert_eq!(pixels("--crop 0,0,8,4 --scale 1/4"), (2, vec![1, 0]));
    assert_eq!(pixels("--scale 3").0, 15);
}

#[test]
fn a_refused_file_names_the_flag_that_gets_it_read() {
    let shell = Shell::new("life");
    for (text, flag, value, population) in [
        ("x = 1, y = 1\no!\nx = 3, y = 1\n3o!", "--nth", "2", 3),
        ("OXO\nOOX\nXXX", "--live", "X", 5),
        ("5 3\n.O.\n..O\nOOO", "--skip-lines", "1", 5),
    ] {
        shell.write("a.txt", text);
        shell.assert_fails("run a.txt -g 0", 1, flag);
        assert_eq!(shell.json(&format!("run a.txt -g 0 {flag} {value}"))["population"], population);
    }
    shell.assert_fails("run a.txt -g 0 --skip-lines 1 --nth 2", 1, "only 1");
}

/// A PNG's width, and for each pixel 1 unless it is white.
fn dark_pixels(file: Vec<u8>) -> (usize, Vec<u8>) {
    let mut decoder = png::Decoder::new(Cursor::new(file));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut png = decoder.read_info().unwrap();
    let mut samples = vec![0; png.output_buffer_size().unwrap()];
    let width = png.next_frame(&mut samples).unwrap().width as usize;
    (width, samples.chunks(3).map(|pixel| u8::from(pixel != [255; 3])).collect())
}
