//! The project's chores. Each installs what it needs into a cache, so a fresh machine needs no other set-up.

mod bench;
mod bindings;
mod dist;
mod install;
mod javascript;
mod notices;
mod npm;
mod plugins;
mod python;
mod released;
mod rust;
mod tools;
mod training;

use std::{
    env,
    path::Path,
    process::{Command, ExitCode},
    time::Instant,
};

use anyhow::{Context, Result};
use xshell::Shell;

/// A named piece of a chore. It runs in the root of the repository.
type Step = (&'static str, fn(&Shell) -> Result<()>);

#[rustfmt::skip]
const TEST: &[Step] = &[
    ("rust", rust::test),
    ("guide", plugins::follow_guide),
    ("protocol", plugins::check_schema),
    ("bindings", bindings::test_python),
    ("web", javascript::test),
    ("npm", npm::test),
    ("training", training::test),
];

#[rustfmt::skip]
const LINT: &[Step] = &[
    ("rust", rust::lint),
    ("python", python::lint),
    ("javascript", javascript::lint),
    ("bindings", bindings::lint),
    ("training", training::lint),
];

#[rustfmt::skip]
const RELEASE_CHECK: &[Step] = &[
    ("released", released::check),
    ("dist", |shell| dist::STEPS.iter().try_for_each(|(_, run)| run(shell))),
    ("archive", install::check_archive),
    ("install", install::check_cargo),
    ("entries", plugins::check_entries),
    ("csharp", bindings::check_csharp),
    ("wheel", bindings::check_wheel),
    ("npm", npm::check_install),
    ("cluster", bindings::check_cluster),
    ("bank", python::check_bank),
];

#[rustfmt::skip]
const CHORES: &[(&str, &str, &[Step])] = &[
    ("bench", "measure speed and memory, on a machine that is otherwise idle", bench::STEPS),
    ("test", "run the tests", TEST),
    ("lint", "check formatting, lints, types and documentation", LINT),
    ("dist", "build the release archive, in target/dist", dist::STEPS),
    ("npm", "build the npm package and the static site, in target/npm", npm::STEPS),
    ("release-check", "try every way to install, and what else is too slow for every change", RELEASE_CHECK),
    ("setup", "find or install libtorch, and build the trainer", &[("training", training::setup)]),
    ("learning", "measure what is learnt", &[("guides", training::measure)]),
    ("ship", "train the policies that `neural` ships with", &[("policies", training::ship)]),
];

fn main() -> Result<ExitCode> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    if let Some(package) = env::var_os("CARGO_MANIFEST_DIR") {
        return start_again(Path::new(&package), &arguments);
    }
    let (chore, chosen) = arguments.split_first().map_or(("help", &[][..]), |(chore, steps)| (chore, steps));
    let steps = CHORES.iter().find(|(name, ..)| *name == chore).map(|(.., steps)| *steps);
    let Some(steps) = steps.filter(|steps| chosen.iter().all(|name| steps.iter().any(|(step, _)| step == name))) else {
        let wants_help = ["help", "-h", "--help"].contains(&arguments.last().map_or(chore, String::as_str));
        if !wants_help {
            eprintln!("error: `{}` is no chore, or no step of one\n", arguments.join(" "));
        }
        eprintln!("{}", usage());
        return Ok(ExitCode::from(if wants_help { 0 } else { 2 }));
    };
    let shell = Shell::new()?;
    for (name, run) in steps.iter().filter(|(name, _)| chosen.is_empty() || chosen.iter().any(|step| step == name)) {
        let start = Instant::now();
        run(&shell).with_context(|| format!("`{chore} {name}` failed"))?;
        eprintln!("== {chore} {name}: ok in {} s", start.elapsed().as_secs());
    }
    Ok(ExitCode::SUCCESS)
}

/// Runs in the root of the repository, without the variables by which `cargo run` describes this package. Some build
/// scripts watch those, so a chore and a plain `cargo build` would each undo the other's work.
fn start_again(package: &Path, arguments: &[String]) -> Result<ExitCode> {
    let mut again = Command::new(env::current_exe()?);
    again.args(arguments).current_dir(package.parent().context("xtask is not in a repository")?);
    for (name, _) in env::vars_os() {
        if ["CARGO_MANIFEST_", "CARGO_PKG_"].iter().any(|start| name.to_string_lossy().starts_with(start)) {
            again.env_remove(name);
        }
    }
    Ok(ExitCode::from(again.status()?.code().map_or(1, |code| code as u8)))
}

fn usage() -> String {
    let chores = CHORES.iter().map(|(name, about, steps)| {
        let steps: Vec<_> = steps.iter().map(|(step, _)| *step).collect();
        format!("\n  {name:14} {about}\n  {:14} steps: {}", "", steps.join(", "))
    });
    format!("usage: cargo xtask CHORE [STEP...]\n{}", chores.collect::<String>())
}
