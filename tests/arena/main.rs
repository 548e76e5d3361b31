//! `games`, `agents`, `match`, `tournament`, `report` and `replay`, through the built command.

mod data;
mod entries;
mod forfeits;
mod listing;
mod playing;
mod results;
mod season;
mod series;
mod stored;

use std::{path::Path, process::Command};

use serde_json::Value;
use tempfile::TempDir;

/// A folder to run commands in.
struct Desk(TempDir);

struct Run {
    code: Option<i32>,
    out: String,
    err: String,
}

impl Desk {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self) -> &Path {
        self.0.path()
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        let path = self.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, content).unwrap();
    }

    /// `line` is split at spaces.
    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_parlour"));
        command.current_dir(self.path()).args(line.split_whitespace());
        command
    }

    fn run(&self, line: &str) -> Run {
        finish(&mut self.command(line))
    }

    #[track_caller]
    fn out(&self, line: &str) -> String {
        let run = self.run(line);
        assert_eq!(run.code, Some(0), "{line}: {}", run.err);
        run.out
    }

    #[track_caller]
    fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.out(&format!("{line} --format json"))).unwrap()
    }

    /// Checks that `line` is refused as bad input, with `cause`.
    #[track_caller]
    fn refuses(&self, line: &str, cause: &str) {
        let run = self.run(line);
        assert!(
            run.code == Some(2) && run.out.is_empty() && run.err.contains(cause),
            "{line}: {:?} {}",
            run.code,
            run.err
        );
    }
}

fn finish(command: &mut Command) -> Run {
    let output = command.output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Run { code: output.status.code(), out, err }
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value} is not a number"))
}

fn agents(report: &Value) -> &[Value] {
    report["agents"].as_array().unwrap()
}

fn agent<'a>(report: &'a Value, name: &str) -> &'a Value {
    agents(report).iter().find(|agent| agent["name"] == name).unwrap_or_else(|| panic!("no {name} in {report}"))
}
