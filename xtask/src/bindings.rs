//! The Python package and the C# example. The C library is tested with the other crates.

use std::{
    env::consts::{DLL_PREFIX, DLL_SUFFIX},
    ffi::OsStr,
    path::{Path, PathBuf},
    sync::OnceLock,
};

use anyhow::{Context, Result};
use xshell::{Shell, TempDir, cmd};

use crate::tools;

const TESTED_WITH: &[&str] =
    &["gymnasium==1.4.0", "numpy==2.4.6", "open-spiel==2.0.2", "pettingzoo==1.28.0", "pytest==9.2.0"];
/// Before changing it, read what the new version contacts: `tests/cluster/conftest.py` keeps this one on loopback.
pub const RAY: &str = "ray==2.61.0";
const PEER: &str = "rlcard==1.2.0";
const MONO: &str = "mono=6.12.0.199";
const PYTEST: &[&str] = &["-m", "pytest", "-q", "-p", "no:cacheprovider"];
const ON_ONE_MACHINE: &[&str] = &["bindings/python/tests", "--ignore=bindings/python/tests/cluster"];

/// Leaves Python's own symbols for the interpreter to supply, as maturin does.
const AS_EXTENSION: &str = "PYO3_BUILD_EXTENSION_MODULE";

pub fn test_python(shell: &Shell) -> Result<()> {
    pytest(shell, ON_ONE_MACHINE)
}

pub fn pytest(shell: &Shell, tests: &[impl AsRef<OsStr>]) -> Result<()> {
    let (python, site) = (tools::python(shell, "python-bindings", TESTED_WITH)?, dev_site(shell)?);
    Ok(cmd!(shell, "{python} {PYTEST...} {tests...}").env("PYTHONPATH", site.path()).run()?)
}

/// The example's model must learn enough to beat a forgetful agent, and never fail. `python` has PyTorch and polars.
pub fn test_own_model(shell: &Shell, python: &Path) -> Result<()> {
    let (site, example) = (dev_site(shell)?, shell.current_dir().join("bindings/python/examples/own_model.py"));
    let _outside = shell.push_dir(site.path());
    let printed =
        cmd!(shell, "{python} {example}").env("PYTHONPATH", site.path()).env("OMP_NUM_THREADS", "1").read()?;
    let mut ahead = printed.lines().take_while(|line| !line.starts_with("decay "));
    let has_learnt = ahead.any(|line| line.starts_with("Imitator ") && line.ends_with(" 0"));
    anyhow::ensure!(has_learnt, "the example's model is not ahead of `decay`, without faults:\n{printed}");
    Ok(())
}

/// The package as a wheel would lay it out, but built in the dev profile, whose dependencies are compiled.
fn dev_site(shell: &Shell) -> Result<TempDir> {
    // Naming any test turns on the features of dev-dependencies, as `cargo test` does.
    let packages = with_default_members(shell)?;
    cmd!(shell, "cargo build --locked {packages...} --lib --test env").env(AS_EXTENSION, "1").run()?;
    let site = shell.create_temp_dir()?;
    let package = shell.create_dir(site.path().join("parlour"))?;
    for file in shell.read_dir("bindings/python/python/parlour")?.iter().filter(|file| file.is_file()) {
        shell.copy_file(file, &package)?;
    }
    let extension = package.join(if cfg!(windows) { "_native.pyd" } else { "_native.abi3.so" });
    shell.copy_file(tools::built(shell, "debug").join(format!("{DLL_PREFIX}parlour_native{DLL_SUFFIX}")), extension)?;
    shell.copy_file("plugins/python/parlour_agent.py", site.path())?;
    Ok(site)
}

pub fn lint(shell: &Shell) -> Result<()> {
    let packages = with_default_members(shell)?;
    Ok(cmd!(shell, "cargo clippy --locked {packages...} --all-targets -- -D warnings").env(AS_EXTENSION, "1").run()?)
}

/// Selects the extension. Alone, it would get other features than the default members did, and compile them all again.
fn with_default_members(shell: &Shell) -> Result<Vec<String>> {
    let members = cmd!(shell, "cargo tree --locked --depth 0 --edges normal").quiet().read()?;
    let names = members.lines().filter_map(|line| line.split_whitespace().next());
    Ok(names.chain(["parlour-python"]).map(|name| format!("--package={name}")).collect())
}

/// Installs the wheel alone, and plays a tournament far from the repository. Then tests and benchmarks it.
pub fn check_wheel(shell: &Shell) -> Result<()> {
    let (folder, python) = install_wheel(shell, "")?;
    let script =
        "import parlour; print(parlour.tournament('leduc', ['random', 'neural'], seed=1)['agents'][0]['name'])";
    let winner = {
        let _outside = shell.push_dir(folder.path());
        cmd!(shell, "{python} -I -c {script}").read()?
    };
    anyhow::ensure!(winner == "neural", "the wheel's tournament was won by `{winner}`");
    cmd!(shell, "{python} -m pip install --quiet {TESTED_WITH...} {PEER}").run()?;
    cmd!(shell, "{python} {PYTEST...} {ON_ONE_MACHINE...}").run()?;
    Ok(cmd!(shell, "{python} benchmarks/batched_env.py").run()?)
}

/// Plays tournaments from the wheel on a Ray cluster of two nodes, on loopback, and kills one of them in mid-game.
pub fn check_cluster(shell: &Shell) -> Result<()> {
    let (_folder, python) = install_wheel(shell, "[ray]")?;
    cmd!(shell, "{python} -m pip install --quiet {TESTED_WITH...}").run()?;
    Ok(cmd!(shell, "{python} {PYTEST...} bindings/python/tests/cluster").run()?)
}

/// A new virtual environment outside the repository, with the wheel and its `extras`, and its interpreter.
pub fn install_wheel(shell: &Shell, extras: &str) -> Result<(TempDir, PathBuf)> {
    let scratch = shell.create_temp_dir()?;
    let (folder, pins) = (scratch.path(), scratch.path().join("pins.txt"));
    let python = folder.join(if cfg!(windows) { "Scripts/python.exe" } else { "bin/python" });
    cmd!(shell, "python3 -m venv {folder}").run()?;
    shell.write_file(&pins, [TESTED_WITH, &[RAY]].concat().join("\n"))?;
    let wheel = wheel(shell, &python)?;
    cmd!(shell, "{python} -m pip install --quiet --constraint {pins} {wheel}{extras}").run()?;
    Ok((scratch, python))
}

/// Builds the wheel, in `target/wheel`, once in a run.
pub fn wheel(shell: &Shell, python: &Path) -> Result<&'static Path> {
    static BUILT: OnceLock<PathBuf> = OnceLock::new();
    if let Some(wheel) = BUILT.get() {
        return Ok(wheel);
    }
    let folder = tools::built(shell, "wheel");
    shell.remove_path(&folder)?;
    cmd!(shell, "{python} -m pip wheel --quiet --no-deps --wheel-dir {folder} ./bindings/python").run()?;
    let wheel = shell.read_dir(&folder)?.pop().context("pip built no wheel")?;
    Ok(BUILT.get_or_init(|| wheel))
}

/// Compiles the C# example, and runs it against the library.
pub fn check_csharp(shell: &Shell) -> Result<()> {
    let mono_folder = match cmd!(shell, "mcs --version").quiet().ignore_stderr().read() {
        Ok(_) => PathBuf::new(),
        Err(_) => tools::installed(shell, "mono", MONO, |folder| install_mono(shell, folder))?.join("bin"),
    };
    let (mcs, mono, scratch) = (mono_folder.join("mcs"), mono_folder.join("mono"), shell.create_temp_dir()?);
    let (program, sources) = (scratch.path().join("Example.exe"), shell.read_dir("bindings/c/examples/csharp")?);
    cmd!(shell, "cargo build --locked --package parlour-c").run()?;
    shell.copy_file(
        tools::built(shell, "debug").join(format!("{DLL_PREFIX}parlour_play{DLL_SUFFIX}")),
        scratch.path(),
    )?;
    cmd!(shell, "{mcs} -warnaserror -codepage:utf8 -out:{program} {sources...}").run()?;
    let printed = cmd!(shell, "{mono} {program}").env("LC_ALL", "C.UTF-8").read()?;
    for expected in ["IllegalAction: ", "Zoë calls.", r#""ending":"finished""#, r#"The opponent plays {"type":"#] {
        anyhow::ensure!(printed.contains(expected), "the example did not print `{expected}`:\n{printed}");
    }
    Ok(())
}

fn install_mono(shell: &Shell, folder: &Path) -> Result<()> {
    Ok(cmd!(shell, "micromamba create --quiet --yes --prefix {folder} --channel conda-forge {MONO}").run()?)
}
