//! Finding and running the programs that race.

use std::env;
use std::path::PathBuf;
use std::process::Command;
use std::sync::LazyLock;

use serde_json::Value;

/// The program that `variable` names, or else `name` on the `PATH`.
pub(crate) fn find_program(name: &str, variable: &str) -> Option<PathBuf> {
    let path = env::var_os("PATH").unwrap_or_default();
    let on_path = env::split_paths(&path).map(|folder| folder.join(name));
    env::var_os(variable).map(PathBuf::from).into_iter().chain(on_path).find(|file| file.is_file())
}

/// The standard output of a command that must succeed.
pub(crate) fn output_of(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8_lossy(&output.stdout).into_owned()
}

/// The `gridlab` binary, which is built the first time.
pub(crate) fn gridlab() -> Command {
    static PATH: LazyLock<PathBuf> = LazyLock::new(|| {
        let arguments = ["build", "--release", "--package", "gridlab", "--message-format", "json"];
        let messages = output_of(Command::new(env!("CARGO")).args(arguments));
        let executable = |line| {
            Some(PathBuf::from(serde_json::from_str::<Value>(line).ok()?["executable"].as_str()?))
        };
        messages.lines().find_map(executable).expect("cargo names the binary")
    });
    Command::new(&*PATH)
}

/// The back ends that this processor has, from the widest.
pub(crate) fn backends() -> impl Iterator<Item = &'static str> {
    ["avx512", "avx2", "portable"].into_iter().skip_while(|&name| name != automata_core::backend())
}
