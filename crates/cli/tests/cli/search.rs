//! `life search` and `life parent`.

use std::collections::HashSet;

use serde_json::json;

use crate::shell::Shell;

#[test]
fn a_spaceship_is_found_and_written_or_proved_absent() {
    let shell = Shell::new("life");
    let found = shell.json("search --size 5x5 --period 4 --shift -1,1 -o ship.rle");
    assert_eq!(found["outcome"], "found");
    assert_eq!(found["patterns"][0].as_str().unwrap().as_bytes(), shell.read("ship.rle"));
    assert_eq!(shell.json("info ship.rle")["displacement"], json!([-1, 1]));

    let none = shell.json("search --size 3x3 --period 4 --shift 1,1 -o none.rle");
    assert_eq!((&none["outcome"], &none["patterns"]), (&json!("none"), &json!([])));
    assert!(!shell.0.path().join("none.rle").exists());
}

#[test]
fn all_solutions_are_told_apart_by_their_places() {
    let shell = Shell::new("life");
    let all = shell.json("search --size 4x4 --period 1 --all -o all.rle");
    assert_eq!(all["solutions"], 82);
    assert_eq!(all["patterns"].as_array().unwrap().iter().collect::<HashSet<_>>().len(), 82);
    assert_eq!(shell.json("info all.rle --nth 82")["period"], 1);
}

#[test]
fn faults_show_before_the_search() {
    let shell = Shell::new("life");
    let endless = "search --size 20x40 --period 9 --shift 0,1";
    shell.write("notes.txt", "mine");
    shell.assert_fails(&format!("{endless} --state notes.txt"), 1, "not a saved search");
    assert_eq!(shell.read("notes.txt"), b"mine");
    shell.assert_fails(&format!("{endless} --state a.rle -o a.rle"), 2, "of its own");
    shell.assert_fails(&format!("{endless} --all -o a.mc"), 2, ".rle");
    shell.assert_fails(&format!("{endless} -o missing/a.rle"), 1, "cannot write");
    shell.assert_fails(&format!("{endless} --symmetry C2"), 2, "half-turn");
    shell.assert_fails("search --size 99999x9 --period 2", 1, "from 1 to 1024");
}

#[test]
fn a_parent_turns_into_the_pattern() {
    let shell = Shell::new("life");
    shell.json("run --pattern glider -g 40 -o child.rle");
    assert_eq!(shell.json("parent child.rle -o parent.rle")["outcome"], "found");
    let (child, again) = (shell.json("run child.rle -g 0"), shell.json("run parent.rle -g 1"));
    assert_eq!((&again["bounds"], &again["population"]), (&child["bounds"], &json!(5)));
    assert_eq!(shell.json("parent --pattern blinker --margin 0")["outcome"], "none");
    shell.assert_fails("parent child.rle -o child.rle", 2, "would replace");
}

#[cfg(unix)]
#[test]
fn a_stopped_search_is_saved_and_gives_no_outcome() {
    use std::process::Stdio;

    use rustix::process::{Pid, Signal, kill_process};

    let shell = Shell::new("life");
    for (endless, description) in [
        ("search --size 20x40 --period 9 --shift 0,1", "20x40 period 9"),
        ("parent --soup 24x24 --seed 1 -g 4", "generations 4"),
    ] {
        shell.write("a.search", "");
        let mut command = shell.command(&format!("{endless} --state a.search --json"));
        let child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let pause = |_: &u32| std::thread::sleep(std::time::Duration::from_millis(10));
        assert!((0..6000).inspect(pause).any(|_| !shell.read("a.search").is_empty()));
        kill_process(Pid::from_child(&child), Signal::INT).unwrap();
        let output = child.wait_with_output().unwrap();
        assert!(!output.status.success() && output.stdout.is_empty());
        assert!(String::from_utf8(output.stderr).unwrap().contains("goes on from a.search"));
        shell.assert_fails("search --size 5x5 --period 2 --state a.search", 1, description);
    }
}
