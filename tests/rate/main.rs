//! `parlour rate`, through the built command.

mod errors;
mod faults;
mod flags;
mod layouts;
mod printing;

use std::process::Command;

use serde_json::Value;

struct Run {
    code: Option<i32>,
    out: String,
    err: String,
}

/// Rates a file with this content.
fn rate(content: impl AsRef<[u8]>, flags: &[&str]) -> Run {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("results"), content).unwrap();
    run(Command::new(env!("CARGO_BIN_EXE_parlour")).current_dir(&folder).args(["rate", "results"]).args(flags))
}

fn run(command: &mut Command) -> Run {
    let output = command.output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Run { code: output.status.code(), out, err }
}

#[track_caller]
fn rated(content: impl AsRef<[u8]>) -> Value {
    let run = rate(content, &["--format", "json"]);
    assert_eq!(run.code, Some(0), "{}", run.err);
    serde_json::from_str(&run.out).unwrap()
}
