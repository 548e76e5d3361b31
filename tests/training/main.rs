//! `train`, `exploit`, `detect` and `export`, through the built command. `cargo xtask test training` builds the trainer
//! and runs these.

mod any_game;
mod detect;
mod exploit;
mod export;
mod guides;
mod neural;
mod people;
mod population;
mod python;
mod resume;
mod samples;
mod train;

use std::{
    fs,
    path::PathBuf,
    process::{Command, Output},
};

use serde_json::Value;

/// A working folder of its own for one test.
struct Desk(tempfile::TempDir);

impl Desk {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path(name), content).unwrap();
    }

    /// With no variable set at all, as the trainer must need none.
    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_parlour"));
        command.env_clear().current_dir(&self.0).args(line.split_whitespace());
        command
    }

    fn json(&self, line: &str) -> Value {
        let output = self.command(line).args(["--format", "json"]).output().unwrap();
        assert!(output.status.success(), "{line}\n{}", String::from_utf8_lossy(&output.stderr));
        serde_json::from_slice(&output.stdout).unwrap()
    }

    #[track_caller]
    fn refuses(&self, line: &str, cause: &str) {
        fails(&self.command(line).output().unwrap(), 2, cause);
    }

    /// A store of hat called `games`, with notes, in which every label occurs.
    fn store(&self, games: u32) {
        let agents = "--agent tracker --agent bayes --agent liar:bait=0.2,label==liar --agent trusting --agent decay";
        self.json(&format!("tournament --game hat:fog=0.5 {agents} --games {games} --seed 1 --notes --out games"));
    }
}

#[track_caller]
fn fails(output: &Output, code: i32, cause: &str) {
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.code() == Some(code) && message.contains(cause), "{}: {message}", output.status);
}

#[track_caller]
fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}
