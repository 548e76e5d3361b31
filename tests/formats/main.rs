//! What docs/interfaces.md promises. Each sample was written by the release that introduced its format, and is never
//! made again: a new version of a format gets a new sample.

#[expect(dead_code, reason = "these tests only start a server and ask it for views")]
#[path = "../live/client.rs"]
mod client;
mod command;
mod detectors;
mod exports;
mod live;
mod llm_cache;
mod season;
mod trivia_editions;
mod versions;
mod written;

use std::{
    fs,
    path::{Path, PathBuf},
    process::Output,
};

use serde_json::Value;
use tempfile::TempDir;

/// Tests run in the root of the repository.
fn sample(name: &str) -> PathBuf {
    Path::new("tests/samples").join(name)
}

fn text_of(name: &str) -> String {
    fs::read_to_string(sample(name)).unwrap()
}

fn json_of(name: &str) -> Value {
    serde_json::from_str(&text_of(name)).unwrap()
}

/// A copy of a sample's folder, for whatever may write to it.
fn copy_of(name: &str) -> TempDir {
    fn copy(from: &Path, to: &Path) {
        for entry in from.read_dir().unwrap().map(Result::unwrap) {
            let (from, to) = (entry.path(), to.join(entry.file_name()));
            if from.is_dir() {
                fs::create_dir(&to).unwrap();
                copy(&from, &to);
            } else {
                fs::copy(from, to).unwrap();
            }
        }
    }
    let folder = tempfile::tempdir().unwrap();
    copy(&sample(name), folder.path());
    folder
}

/// Runs the command in `folder`. `line` is split at spaces.
fn run(folder: &Path, line: &str) -> Output {
    client::parlour().current_dir(folder).args(line.split_whitespace()).output().unwrap()
}

#[track_caller]
fn printed(folder: &Path, line: &str) -> String {
    let output = run(folder, line);
    assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[track_caller]
fn json(folder: &Path, line: &str) -> Value {
    serde_json::from_str(&printed(folder, &format!("{line} --format json"))).unwrap()
}

/// `now` has all that `then` had. Its objects may have more fields.
#[track_caller]
fn assert_holds(now: &Value, then: &Value, place: &str) {
    match (now, then) {
        (Value::Object(_), Value::Object(fields)) => {
            for (name, then) in fields {
                let place = format!("{place}.{name}");
                assert_holds(now.get(name).unwrap_or_else(|| panic!("{place} has gone")), then, &place);
            }
        }
        (Value::Array(now), Value::Array(then)) if now.len() == then.len() => {
            now.iter().zip(then).for_each(|(now, then)| assert_holds(now, then, &format!("{place}[]")));
        }
        _ => assert_eq!(now, then, "{place}"),
    }
}
