//! Runs `annals` in a folder of its own, with no display and none of the user's settings.

use std::path::PathBuf;
use std::process::{Command, Output};

use serde_json::Value;

pub struct Program(tempfile::TempDir);

impl Program {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// With a campaign in `c.annals`: rounds of ten years from 401, on seed 1.
    pub fn with_campaign() -> Self {
        let program = Self::new();
        program.json("new c.annals --title Trial --start-year 401 --seed 1");
        program
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Splits the line at spaces, but not between single quotes.
    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_annals"));
        for (index, part) in line.split('\'').enumerate() {
            if index % 2 == 1 {
                command.arg(part)
            } else {
                command.args(part.split_whitespace())
            };
        }
        for name in ["HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"] {
            command.env(name, self.path("home"));
        }
        command.current_dir(self.0.path()).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command
    }

    pub fn output(&self, line: &str) -> Output {
        self.command(line).output().unwrap()
    }

    /// Standard output, of a command that must succeed.
    #[track_caller]
    pub fn text(&self, line: &str) -> String {
        let output = self.output(line);
        assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    #[track_caller]
    pub fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.text(&format!("{line} --json"))).unwrap()
    }

    /// Standard error, of a command that must exit with 1.
    #[track_caller]
    pub fn refused(&self, line: &str) -> String {
        let output = self.output(line);
        assert_eq!(output.status.code(), Some(1), "{line}");
        String::from_utf8(output.stderr).unwrap()
    }
}
