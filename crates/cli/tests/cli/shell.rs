//! Running the real binary.

use std::fs;
use std::process::{Command, Output};

use serde_json::Value;

/// A folder in which to run one of `gridlab`'s commands.
pub(crate) struct Shell(pub(crate) tempfile::TempDir, &'static str);

impl Shell {
    pub(crate) fn new(command: &'static str) -> Self {
        Self(tempfile::tempdir().unwrap(), command)
    }

    pub(crate) fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_gridlab"));
        command.arg(self.1).args(arguments.split(' ')).current_dir(&self.0);
        command
    }

    pub(crate) fn run(&self, arguments: &str) -> Output {
        self.command(arguments).output().unwrap()
    }

    pub(crate) fn text(&self, arguments: &str) -> String {
        let output = self.run(arguments);
        assert!(
            output.status.success(),
            "{arguments}: {}",
            String::from_utf8_lossy(&output.stderr)
        );
        String::from_utf8(output.stdout).unwrap()
    }

    pub(crate) fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.text(&format!("{arguments} --json"))).unwrap()
    }

    pub(crate) fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), content).unwrap();
    }

    pub(crate) fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    pub(crate) fn assert_fails(&self, arguments: &str, code: i32, message: &str) {
        let output = self.run(arguments);
        let said = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(code), "{arguments}: {said}");
        assert!(said.contains(message) && output.stdout.is_empty(), "{arguments}: {said}");
    }
}
