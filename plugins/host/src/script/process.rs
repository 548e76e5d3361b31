//! A Python process that runs a file of games. It ends when its input closes, so it never outlives the host.

use std::{
    io::{BufRead, BufReader, Write},
    path::Path,
    process::{Command, Stdio},
    sync::{Mutex, PoisonError},
};

use super::Line;

const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };

const BASE_CLASS: &str = include_str!("../../../../bindings/python/python/parlour/_game.py");

/// Reads the base class from the first line, and puts it where the `parlour` package, if there is one, will find it.
const BOOTSTRAP: &str = "import json, sys, types
base = sys.modules['parlour._game'] = types.ModuleType('parlour._game')
exec(compile(json.loads(sys.stdin.readline()), '<parlour>', 'exec'), vars(base))
print(flush=True)
base.serve(sys.argv[1])";

pub fn start(file: &Path) -> Result<Line, String> {
    let mut command = Command::new(PYTHON);
    command.args(["-c", BOOTSTRAP]).arg(file).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.spawn().map_err(|error| format!("cannot run `{PYTHON}`: {error}"))?;
    let (input, output) = child.stdin.take().zip(child.stdout.take()).ok_or("its process has no pipes")?;
    let process = Mutex::new((input, BufReader::new(output), child));
    let line = move |request: &str| {
        let (input, output, child) = &mut *process.lock().unwrap_or_else(PoisonError::into_inner);
        let mut reply = String::new();
        match input.write_all(format!("{request}\n").as_bytes()).and_then(|()| output.read_line(&mut reply)) {
            Ok(1..) => Ok(reply),
            _ => {
                let status = child.kill().and_then(|()| child.wait());
                Err(format!(
                    "its Python process ended ({})",
                    status.map_or_else(|error| error.to_string(), |it| it.to_string())
                ))
            }
        }
    };
    line(&serde_json::Value::from(BASE_CLASS).to_string()).map_err(|cause| format!("{cause}; it needs Python 3.11"))?;
    Ok(Box::new(line))
}
