//! A run's work is kept, a bad target is known at once, and what a file loses is said.

use crate::shell::Shell;

const ENDLESS: &str = "run --pattern glider --engine tiled -g 2^60";

impl Shell {
    fn files(&self) -> Vec<String> {
        let entries = self.0.path().read_dir().unwrap();
        let mut names: Vec<_> =
            entries.map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    fn said(&self, arguments: &str) -> String {
        String::from_utf8(self.run(arguments).stderr).unwrap()
    }
}

#[test]
fn a_bad_target_is_refused_before_the_run() {
    let shell = Shell::new("life");
    shell.write("locked.rle", "old");
    let locked = shell.0.path().join("locked.rle");
    let mut permissions = locked.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(locked, permissions).unwrap();
    for (options, message) in [
        ("-o no/a.rle", "there is no folder no"),
        ("--series no/a.csv --every 2^50", "there is no folder no"),
        ("-o locked.rle", "read-only"),
        ("--rule 23/3/3 -o a.cells", "two states"),
        ("--rule B3/S23:T9,9 -o a.cells", "use RLE"),
        ("--crop 0,0,9000,9000 --scale 8 -o a.png", "72000x72000 pixels is past the limit"),
    ] {
        shell.assert_fails(&format!("{ENDLESS} {options}"), 1, message);
    }
    assert_eq!(
        (shell.files(), shell.read("locked.rle")),
        (vec!["locked.rle".into()], b"old".into())
    );

    let shell = Shell::new("maze");
    let endless = "new --size 60000x30000 --algorithm aldous-broder";
    shell.assert_fails(&format!("{endless} -o no/a.txt"), 1, "there is no folder no");
    shell.assert_fails(&format!("{endless} -o a.png"), 1, "too long for a picture");
    shell.assert_fails(&format!("{endless} --format maz -o a.maz"), 1, "16x16 or 32x32");
    // Its walk would take minutes to cover a strip so long.
    let strip = "new --tiling hex --size 4x65000 --algorithm aldous-broder --cell-size 100";
    shell.assert_fails(&format!("{strip} -o a.png"), 1, "pixels");
}

#[test]
fn an_output_takes_the_place_of_no_other_file_and_opens_as_its_name_says() {
    let shell = Shell::new("life");
    shell.write("in", "3o!");
    for (arguments, code, message) in [
        ("run in -g 2 --series ./in", 2, "the series would replace the input"),
        ("run in -g 2 -o in --format png", 2, "the picture would replace the input"),
        ("run in -g 2 --series ./z -o z", 2, "a file each"),
        ("run in -g 2 --series a.rle", 2, "call it a.csv"),
        ("run in -g 2 --series a.csv --earlier-rows in", 1, "it is not a series"),
        ("run in -g 1 --rule B013/S2 -o a.lif", 1, "use RLE"),
        ("census --root a --soups 9 -o a.rle", 2, "call it a.json"),
    ] {
        shell.assert_fails(arguments, code, message);
    }
    assert_eq!((shell.files(), shell.read("in")), (vec!["in".into()], b"3o!".into()));
}

#[test]
fn a_maze_takes_the_place_of_neither_its_mask_nor_the_maze_in_its_picture() {
    let shell = Shell::new("maze");
    shell.write("in", "S.#\n..G");
    shell.write("mask", "..#\n...");
    for arguments in [
        "new --mask mask -o ./mask",
        "book --count 1 --mask mask -o mask",
        "solve in --format svg -o in",
    ] {
        shell.assert_fails(arguments, 2, "would replace the input");
    }
    assert_eq!([shell.read("in"), shell.read("mask")], [b"S.#\n..G", b"..#\n..."]);
}

#[test]
fn a_file_of_another_kind_is_called_what_it_is() {
    let shell = Shell::new("life");
    shell.run("census --root a --soups 9 -o a.json");
    shell.write("a.svg", "<svg width=\"74\">\n</svg>");
    shell.assert_fails("info a.json", 1, "this is a census");
    shell.assert_fails("info a.svg", 1, "an SVG drawing");
    shell.assert_fails("info glider", 1, "give --pattern glider");
}

#[test]
fn a_series_that_nobody_reads_does_not_stop_the_run() {
    let shell = Shell::new("life");
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut run = shell.command("run --pattern blinker -g 9000 --series - -o a.rle");
    assert!(run.stdout(writer).output().unwrap().status.success());
    assert_eq!(shell.json("run a.rle -g 0")["generation"], 9000);
}

#[test]
fn a_series_goes_on_only_from_its_own_last_generation() {
    let shell = Shell::new("life");
    shell.text("run --pattern acorn -g 25 --every 10 --series a.csv -o a.rle");
    let further = "-g 20 --every 10 --series b.csv --earlier-rows a.csv";
    shell.assert_fails(&format!("run --pattern acorn {further}"), 1, "does not end with");
    shell.text(&format!("run a.rle {further}"));
    shell.text("run --pattern acorn -g 45 --every 10 --series whole.csv");
    assert_eq!(shell.read("b.csv"), shell.read("whole.csv"));
}

#[test]
fn a_result_that_does_not_fit_is_kept_and_so_is_an_earlier_one() {
    let shell = Shell::new("life");
    for power in [60, 59] {
        let arguments = format!("run --pattern gosper-glider-gun -g 2^{power} -o big.rle.gz");
        shell.assert_fails(&arguments, 1, "gridlab life run big.partial.mc -g 0 -o");
    }
    assert_eq!(shell.files(), ["big.partial-1.mc", "big.partial.mc"]);
    assert_eq!(shell.json("run big.partial.mc -g 0")["generation"], 1_u64 << 59);
    assert_eq!(shell.json("run big.partial-1.mc -g 0")["generation"], 1_u64 << 60);
}

#[test]
fn the_memory_error_names_the_cap() {
    let arguments = "run --soup 9x9 --seed 1 --rule Seeds -g 10^6 --memory 200K";
    Shell::new("life").assert_fails(arguments, 1, "cap of 200K; raise that, as with --memory 800K");
}

#[test]
fn losses_are_warned_of_and_a_cut_file_is_refused() {
    let shell = Shell::new("life");
    shell.write("cut.mc", "[M2]\n*$\n**$");
    shell.assert_fails("run cut.mc -g 0", 1, "the file is cut short");
    assert!(shell.said("run --pattern glider -g 2^34 -o a.rle").contains("32 bits"));
    assert_eq!(shell.said("run --pattern glider -g 2^34 -o a.mc"), "");
}

#[test]
fn each_command_points_to_the_other() {
    for (command, arguments, text, advice) in [
        ("life", "info a.txt", "+--+\n|  |\n+--+", "gridlab maze solve"),
        ("life", "info a.txt", "#####\n#S E#\n#####", "gridlab maze solve"),
        ("maze", "solve a.txt", "x = 3, y = 1\n3o!", "gridlab life"),
        ("maze", "solve a.txt", "!Name: glider\n.O.\n..O\nOOO", "gridlab life"),
    ] {
        let shell = Shell::new(command);
        shell.write("a.txt", text);
        shell.assert_fails(arguments, 1, advice);
    }
}

#[test]
fn contest_mazes_are_written_and_solved_to_the_centre() {
    let shell = Shell::new("maze");
    let new = "new --size 16x16 --seed 1 --algorithm kruskal";
    shell
        .write("a.txt", shell.text(&format!("{new} --format micromouse")).replace(['S', 'G'], " "));
    assert_eq!(shell.json("solve a.txt")["start"], serde_json::json!([0, 15]));
    let route = &shell.json("solve a.txt")["route"];
    shell.write("corners.txt", shell.text(new));
    for format in ["maz", "num"] {
        let name = format!("a.{format}");
        let export = format!("solve corners.txt -o {name}");
        shell.assert_fails(&export, 1, "a .txt file keeps the maze");
        assert!(shell.said(&format!("{export} --format {format}")).contains("only the walls"));
        assert!(!shell.said(&format!("{new} -o {name}")).contains("warning"));
        assert_eq!(&shell.json(&format!("solve {name}"))["route"], route);
    }
    assert_eq!(shell.read("a.maz").len(), 256);
}

#[cfg(target_os = "linux")]
mod linux {
    use std::fs::{self, File};
    use std::os::unix::process::ExitStatusExt;
    use std::process::{Child, Command, Stdio};
    use std::thread::sleep;
    use std::time::Duration;

    use rustix::process::{Pid, Signal, kill_process};

    use super::*;

    /// Waits until the child has used so many hundredths of a second of processor time.
    fn let_work(child: &Child, ticks: u64) {
        let used = || {
            let status = fs::read_to_string(format!("/proc/{}/stat", child.id())).unwrap();
            status.split(' ').nth(13).unwrap().parse::<u64>().unwrap()
        };
        assert!((0..60_000).inspect(|_| sleep(Duration::from_millis(10))).any(|_| used() > ticks));
    }

    #[test]
    fn a_stopped_run_is_kept_and_says_how_to_go_on() {
        for signal in [Signal::INT, Signal::TERM] {
            let shell = Shell::new("life");
            shell.write("a.rle", "old");
            let mut command = shell.command(&format!("{ENDLESS} -o a.rle"));
            let child = command.stderr(Stdio::piped()).spawn().unwrap();
            let_work(&child, 230);
            kill_process(Pid::from_child(&child), signal).unwrap();
            let output = child.wait_with_output().unwrap();
            assert_eq!(output.status.signal(), Some(signal.as_raw()));
            assert_eq!(shell.read("a.rle"), b"old");
            assert_eq!(shell.files(), ["a.partial.mc", "a.rle"]);

            let said = String::from_utf8(output.stderr).unwrap();
            let advice = said.split_once("gridlab life ").unwrap().1.lines().next().unwrap();
            assert_eq!(shell.json(&advice.replace("tiled", "hashlife"))["generation"], 1_u64 << 60);
            shell.json("run --pattern glider -g 2^60 -o whole.rle");
            assert_eq!(shell.read("a.rle"), shell.read("whole.rle"));
        }
    }

    #[test]
    fn a_stopped_series_is_kept_and_the_command_to_go_on_has_the_options() {
        let shell = Shell::new("life");
        let options = "--every 300007 --memory 1G --format plaintext --threads 1";
        let arguments = "run --pattern glider --engine tiled -g 10^14 --series s.csv -o a.dat";
        let mut command = shell.command(&format!("{arguments} {options}"));
        let child = command.stderr(Stdio::piped()).spawn().unwrap();
        let_work(&child, 230);
        kill_process(Pid::from_child(&child), Signal::TERM).unwrap();
        let said = String::from_utf8(child.wait_with_output().unwrap().stderr).unwrap();
        assert_eq!(shell.files(), ["a.partial.mc", "s.partial.csv"]);
        let advice = said.split_once("gridlab life ").unwrap().1.lines().next().unwrap();
        assert_eq!(
            advice.split_once(" --").unwrap().1,
            "engine tiled --memory 1G --threads 1 --format plaintext --series s.csv --every 300007 \
             --earlier-rows s.partial.csv -o a.dat"
        );

        let further = "-g 10^6 --series s.csv --every 300007 --earlier-rows s.partial.csv";
        let end = &shell.json(&format!("run a.partial.mc {further}"))["generation"];
        shell.text(&format!("run --pattern glider -g {end} --series whole.csv --every 300007"));
        assert_eq!(shell.read("s.csv"), shell.read("whole.csv"));
    }

    /// The command, after some lines of a script.
    fn in_script(shell: &Shell, setup: &str, arguments: &str) -> Command {
        let mut command = Command::new("sh");
        command.args(["-c", &format!("{setup}; exec \"$0\" life {arguments}")]);
        command.arg(env!("CARGO_BIN_EXE_gridlab")).current_dir(&shell.0).stderr(Stdio::null());
        command
    }

    #[test]
    fn an_ignored_signal_stays_ignored() {
        let shell = Shell::new("life");
        let mut child = in_script(&shell, "trap '' INT", ENDLESS).spawn().unwrap();
        for (ticks, signal) in [(10, Signal::INT), (30, Signal::TERM)] {
            let_work(&child, ticks);
            kill_process(Pid::from_child(&child), signal).unwrap();
        }
        assert_eq!(child.wait().unwrap().signal(), Some(Signal::TERM.as_raw()));
    }

    #[test]
    fn where_no_thread_can_be_had_one_does_the_work() {
        let shell = Shell::new("life");
        // No thread can have so large a stack.
        let setup = "ulimit -v 2000000; export RUST_MIN_STACK=4000000000";
        for arguments in [
            "census --root a --soups 20",
            "census --root a --soups 20 --threads 2",
            "run --soup 2000x2000 --seed 1 -g 20",
            "run --soup 2000x2000 --seed 1 --rule B3/S23:T2000,2000 -g 20",
        ] {
            let output = in_script(&shell, setup, &format!("{arguments} --json")).output().unwrap();
            let alone: serde_json::Value = serde_json::from_slice(&output.stdout).expect(arguments);
            let usual = shell.json(arguments);
            assert!(["objects", "population"].iter().all(|key| alone[key] == usual[key]));
        }
    }

    #[test]
    fn no_draft_is_left_by_a_signal() {
        let shell = Shell::new("maze");
        let mut command = shell.command("new --size 9x4000000000 --stream -o a.txt");
        let mut child = command.stderr(Stdio::null()).spawn().unwrap();
        let_work(&child, 10);
        kill_process(Pid::from_child(&child), Signal::TERM).unwrap();
        assert!(!child.wait().unwrap().success() && shell.files().is_empty());
    }

    #[test]
    fn standard_error_is_appended_to() {
        let shell = Shell::new("life");
        shell.write("log", "old\n");
        shell.write("in.rle", "o!");
        let log = File::options().append(true).open(shell.0.path().join("log")).unwrap();
        assert!(
            shell
                .command("run in.rle -g 0 -o /dev/stderr")
                .stderr(log)
                .output()
                .unwrap()
                .status
                .success()
        );
        assert_eq!(shell.read("log"), b"old\nx = 1, y = 1, rule = B3/S23\no!\n");
    }
}

#[test]
fn a_save_that_would_lose_cells_or_never_open_is_refused() {
    let (life, maze) = (Shell::new("life"), Shell::new("maze"));
    life.write("row.rle", "9o!");
    life.assert_fails("run row.rle --rule B3/S23:P4,4 -g 0 -o row.rle", 1, "would lose");
    assert_eq!(life.read("row.rle"), b"9o!");
    maze.assert_fails("new --size 9000x9000 -o huge.txt", 1, "too long to open again");
}
