//! The benchmarks, run against a release. What they need of Python is pinned in `benchmarks/requirements.txt`.

use std::path::PathBuf;

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::{Step, bindings, npm, tools, training};

pub const STEPS: &[Step] = &[
    ("peers", peers),
    ("solving", solving),
    ("events", events),
    ("threads", |shell| scaling(shell, "threads")),
    ("store", |shell| scaling(shell, "store")),
    ("growth", |shell| scaling(shell, "growth")),
    ("allocations", |shell| scaling(shell, "allocations")),
    ("seasons", seasons),
    ("npm", npm::bench),
    ("learning", |shell| training::setup(shell).and_then(|()| scaling(shell, "learning"))),
];

fn python_with_peers(shell: &Shell) -> Result<PathBuf> {
    let pinned = shell.read_file("benchmarks/requirements.txt")?;
    tools::python(shell, "peers", &pinned.lines().collect::<Vec<_>>())
}

fn peers(shell: &Shell) -> Result<()> {
    let python = python_with_peers(shell)?;
    let (wheel, scratch, release) = (bindings::wheel(shell, &python)?, shell.create_temp_dir()?, build(shell)?);
    let site = scratch.path();
    cmd!(shell, "{python} -m pip install --quiet --no-deps --target {site} {wheel}").run()?;
    // Held to one core from the start, numeric libraries make no threads whose waiting would be charged to a peer.
    let script =
        cmd!(shell, "taskset --cpu-list 0 {python} benchmarks/against_peers.py {release} docs/images/speed.svg");
    Ok(script.env("PYTHONPATH", site).run()?)
}

fn events(shell: &Shell) -> Result<()> {
    let ((_folder, python), release) = (bindings::install_wheel(shell, "")?, build(shell)?);
    ["export", "read"]
        .iter()
        .try_for_each(|way| Ok(cmd!(shell, "{python} benchmarks/events.py {release} {way}").run()?))
}

fn solving(shell: &Shell) -> Result<()> {
    let (python, release) = (python_with_peers(shell)?, build(shell)?);
    Ok(cmd!(shell, "taskset --cpu-list 0 {python} benchmarks/solving.py {release}").run()?)
}

/// Simulations, whose figures do not depend on the machine.
fn seasons(shell: &Shell) -> Result<()> {
    let tests = cmd!(shell, "cargo test --quiet --locked --release -p parlour-ratings --test statistics ladder");
    Ok(tests.args(["--", "--ignored", "--nocapture", "--test-threads=1"]).run()?)
}

fn scaling(shell: &Shell, section: &str) -> Result<()> {
    let release = build(shell)?;
    Ok(cmd!(shell, "python3 benchmarks/scaling.py {release} {section}").run()?)
}

fn build(shell: &Shell) -> Result<PathBuf> {
    cmd!(shell, "cargo build --quiet --locked --release").run()?;
    Ok(tools::built(shell, "release"))
}
