//! The benchmarks, run against a release. What they need of Python is pinned in `benchmarks/requirements.txt`.

use std::path::{Path, PathBuf};

use anyhow::Result;
use xshell::{Shell, TempDir, cmd};

use crate::{Step, bindings, npm, released, tools, training};

pub const STEPS: &[Step] = &[
    ("entries", |shell| script(shell, "entries", &[])),
    ("protocol", |shell| script(shell, "protocol", &[])),
    ("server", server),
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
    ("release", against_release),
    ("sb3", against_maskable_ppo),
    ("build", first_build),
];

/// They have an environment of their own, since LiteEFG needs an older JAX than the one that Pgx is timed with.
const SOLVERS: &[&str] = &["liteefg==1.0.0", "open-spiel==2.0.2"];

/// With all that it needs beside PyTorch and NumPy, so that pip fetches no second PyTorch.
#[rustfmt::skip]
const MASKABLE_PPO: &[&str] = &[
    "cloudpickle==3.1.3", "farama-notifications==0.0.6", "gymnasium==1.4.0", "sb3-contrib==2.9.2",
    "stable-baselines3==2.9.2",
];

fn server(shell: &Shell) -> Result<()> {
    let release = build(shell)?;
    Ok(cmd!(shell, "node benchmarks/live-tables.mjs --program {release}/parlour --seconds 30").run()?)
}

fn python_with_peers(shell: &Shell) -> Result<PathBuf> {
    let pinned = shell.read_file("benchmarks/requirements.txt")?;
    tools::python(shell, "peers", &pinned.lines().collect::<Vec<_>>())
}

fn peers(shell: &Shell) -> Result<()> {
    let python = python_with_peers(shell)?;
    let (site, release) = (our_package(shell, &python)?, build(shell)?);
    // Held to one core from the start, numeric libraries make no threads whose waiting would be charged to a peer.
    let script =
        cmd!(shell, "taskset --cpu-list 0 {python} benchmarks/against_peers.py {release} docs/images/speed.svg");
    Ok(script.env("PYTHONPATH", site.path()).run()?)
}

/// A folder with the wheel installed in it.
fn our_package(shell: &Shell, python: &Path) -> Result<TempDir> {
    let (wheel, scratch) = (bindings::wheel(shell, python)?, shell.create_temp_dir()?);
    let site = scratch.path();
    cmd!(shell, "{python} -m pip install --quiet --no-deps --target {site} {wheel}").run()?;
    Ok(scratch)
}

fn against_release(shell: &Shell) -> Result<()> {
    training::setup(shell)?;
    let (now, then) = (build(shell)?, released::built(shell)?);
    Ok(cmd!(shell, "taskset --cpu-list 0 python3 benchmarks/against_release.py {now} {then}").run()?)
}

fn first_build(shell: &Shell) -> Result<()> {
    let then = released::sources(shell)?.root;
    Ok(cmd!(shell, "python3 benchmarks/first_build.py . {then}").run()?)
}

fn against_maskable_ppo(shell: &Shell) -> Result<()> {
    training::setup(shell)?;
    let python = training::pytorch(shell)?;
    let peer = tools::installed(shell, "maskable-ppo", &MASKABLE_PPO.join(" "), |folder| {
        Ok(cmd!(shell, "{python} -m pip install --quiet --no-deps --target {folder} {MASKABLE_PPO...}").run()?)
    })?;
    let (site, release) = (our_package(shell, &python)?, build(shell)?);
    let script = cmd!(shell, "taskset --cpu-list 0 {python} benchmarks/time_to_learn.py {release}");
    Ok(script.env("PYTHONPATH", std::env::join_paths([site.path(), &peer])?).run()?)
}

fn events(shell: &Shell) -> Result<()> {
    let ((_folder, python), release) = (bindings::install_wheel(shell, "")?, build(shell)?);
    ["export", "read"]
        .iter()
        .try_for_each(|way| Ok(cmd!(shell, "{python} benchmarks/events.py {release} {way}").run()?))
}

fn solving(shell: &Shell) -> Result<()> {
    let (python, release) = (tools::python(shell, "solver-peers", SOLVERS)?, build(shell)?);
    Ok(cmd!(shell, "taskset --cpu-list 0 {python} benchmarks/solving.py {release}").run()?)
}

/// Simulations, whose figures do not depend on the machine.
fn seasons(shell: &Shell) -> Result<()> {
    let tests = cmd!(shell, "cargo test --quiet --locked --release -p parlour-ratings --test statistics ladder");
    Ok(tests.args(["--", "--ignored", "--nocapture", "--test-threads=1"]).run()?)
}

fn scaling(shell: &Shell, section: &str) -> Result<()> {
    script(shell, "scaling", &[section])
}

fn script(shell: &Shell, name: &str, arguments: &[&str]) -> Result<()> {
    let release = build(shell)?;
    Ok(cmd!(shell, "python3 benchmarks/{name}.py {release} {arguments...}").run()?)
}

fn build(shell: &Shell) -> Result<PathBuf> {
    cmd!(shell, "cargo build --quiet --locked --release").run()?;
    Ok(tools::built(shell, "release"))
}
