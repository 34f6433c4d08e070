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
    assert!(shell.said("solve a.txt").contains("--mouse"));
    assert_eq!(shell.json("solve a.txt")["goal"], serde_json::json!([15, 15]));
    let route = &shell.json("solve a.txt --mouse")["route"];
    for format in ["maz", "num"] {
        let name = format!("a.{format}");
        let export = format!("solve a.txt -o {name}");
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
    use std::process::{Child, Stdio};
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
            assert_eq!((output.status.code(), shell.read("a.rle")), (Some(130), b"old".to_vec()));
            assert_eq!(shell.files(), ["a.partial.mc", "a.rle"]);

            let said = String::from_utf8(output.stderr).unwrap();
            let advice = said.split_once("gridlab life ").unwrap().1.lines().next().unwrap();
            assert_eq!(shell.json(advice)["generation"], 1_u64 << 60);
            shell.json("run --pattern glider -g 2^60 -o whole.rle");
            assert_eq!(shell.read("a.rle"), shell.read("whole.rle"));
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
