//! Follows docs/install.md as a new user would, in a home of their own outside the repository.

use std::{collections::BTreeSet, ffi::OsString, path::PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;
use xshell::{Cmd, Shell, TempDir, cmd};

use crate::{dist, tools, training};

/// What would let a program find the repository's build, or its libtorch.
const LEAKS: [&str; 5] = ["CARGO_TARGET_DIR", "LD_LIBRARY_PATH", "LIBTORCH", "PARLOUR_TRAINER", "PARLOUR_WORKER"];

const TOURNAMENT: &str = "parlour tournament --seed 1 --games 2000 --format json";

/// Tries the archive that `cargo xtask dist` left.
pub fn check_archive(shell: &Shell) -> Result<()> {
    let user = User::new(shell)?;
    for file in dist::files(shell) {
        shell.copy_file(file, user.home.path()).context("`cargo xtask dist` makes the archive")?;
    }
    user.follow("A release archive")?;
    user.follow("The C library")?;
    check_help(&user)?;

    // The rest is done with the files moved, and reached through a link.
    user.run("mkdir 'my programs' && mv .local 'my programs/parlour' && mkdir -p .local/bin")?;
    user.run("ln -s \"$HOME/my programs/parlour/bin/parlour\" .local/bin")?;
    let (root, repository) = (user.home.path().canonicalize()?.join("my programs/parlour"), shell.current_dir());
    let tied = cmd!(shell, "grep -rlF {repository}/ {root}").ignore_status().read()?;
    ensure!(tied.is_empty(), "these name the folder that they were built in:\n{tied}");
    let loaded = user.command("ldd 'my programs/parlour/bin/parlour-training'").read()?;
    ensure!(loaded.contains("libtorch_cpu.so => not found"), "the trainer finds this machine's libtorch:\n{loaded}");

    let libraries = shell.read_dir(root.join("lib/parlour"))?.into_iter().collect();
    check_command(&user, &libraries)?;
    for language in ["python", "c", "rust"] {
        check_new_plugin(&user, "agent", language, "entries")?;
        check_new_plugin(&user, "game", language, "games")?;
    }
    let report = user.json("parlour tournament --entries entries --agent bayes --games 48 --format json")?;
    let agents = report["agents"].as_array().context("the report lists no agents")?;
    let played = agents.iter().filter(|agent| agent["games"] != 0 && agent["faults"] == 0).count();
    ensure!(played == 4, "not every entry played in the sandbox: {report}");
    check_trainer(&user)
}

/// Installs the commit that is checked out, without any changes that are not committed.
pub fn check_cargo(shell: &Shell) -> Result<()> {
    let mut user = User::new(shell)?;
    let mut url = OsString::from("file://");
    url.push(shell.current_dir());
    user.variables.push(("REPOSITORY", url));
    user.variables.push(("CARGO_INSTALL_ROOT", user.home.path().join(".local").into()));
    user.variables.push(("CARGO_TARGET_DIR", compiled_dependencies(shell)?.into()));
    user.follow("With cargo")?;
    check_command(&user, &BTreeSet::from(["built-in".into()]))?;
    check_new_plugin(&user, "agent", "c", "entries")?;
    check_new_plugin(&user, "game", "python", "games")?;
    check_trainer(&user)
}

/// A target folder with the registry's crates compiled, and none of ours.
///
/// Cargo tells a workspace's crates apart by their relative paths and dates. In one folder, it would take those of its
/// clone for those of the working tree, and the other way round.
fn compiled_dependencies(shell: &Shell) -> Result<PathBuf> {
    let (release, folder) = (tools::built(shell, "release"), tools::built(shell, "install"));
    if release.exists() {
        shell.create_dir(&folder)?;
        cmd!(shell, "cp --archive --update {release} {folder}").run()?;
    }
    for record in shell.read_dir(folder.join("release/.fingerprint")).unwrap_or_default() {
        if record.file_name().is_some_and(|name| name.to_string_lossy().starts_with("parlour")) {
            shell.remove_path(record)?;
        }
    }
    Ok(folder)
}

/// The agents come from just these `sources`, and play alike in the arena and in workers.
fn check_command(user: &User<'_>, sources: &BTreeSet<PathBuf>) -> Result<()> {
    let listed = user.json("parlour agents --format json")?;
    let agents = listed["agents"].as_array().into_iter().flatten();
    let found: BTreeSet<_> = agents.filter_map(|agent| agent["source"].as_str().map(PathBuf::from)).collect();
    ensure!(found == *sources, "the agents came from {found:?}, not {sources:?}");
    let (together, apart) = (user.json(TOURNAMENT)?, user.json(&format!("{TOURNAMENT} --isolate"))?);
    ensure!(together["games"].as_u64() >= Some(2000) && together["forfeited"] == 0, "games were lost: {together}");
    ensure!(together["agents"] == apart["agents"], "workers gave other results: {apart}");
    Ok(())
}

fn check_help(user: &User<'_>) -> Result<()> {
    let complete = ". .local/share/bash-completion/completions/parlour; COMP_WORDS=(parlour tou) COMP_CWORD=1; \
                    _parlour parlour tou parlour; echo $COMPREPLY";
    let completed = user.command(&format!("bash -c '{complete}'")).read()?;
    ensure!(completed == "tournament", "bash completes `tou` to `{completed}`");
    let others = "zsh/site-functions/_parlour fish/vendor_completions.d/parlour.fish man/man1/parlour-tournament.1";
    user.run(&format!("cd .local/share; for file in {others}; do grep -q withdraw $file; done"))?;
    user.run("cd .local/share/doc/parlour; ls LICENSE-MIT docs/install.md; grep -q '^rusqlite v' THIRD-PARTY-LICENSES")
}

/// Takes the steps that `plugin new` prints.
fn check_new_plugin(user: &User<'_>, kind: &str, language: &str, parent: &str) -> Result<()> {
    let new = format!("parlour plugin new --kind {kind} --lang {language} {parent}/{language}");
    let printed = user.command(&new).read()?;
    let steps: Vec<_> = printed.lines().filter_map(|line| line.strip_prefix("  ")).collect();
    ensure!(steps.iter().any(|step| step.starts_with("parlour plugin check")), "no step checks it:\n{printed}");
    let script = format!("cd {parent}/{language}\n{}", steps.join("\n"));
    // Optimising would double the time of the Rust build, and show nothing more.
    Ok(user.command(&script).env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "0").run()?)
}

/// Training is refused, and works after the command that the refusal names.
fn check_trainer(user: &User<'_>) -> Result<()> {
    let (shell, parlour) = (user.shell, user.home.path().join(".local/bin/parlour"));
    let out = user.home.path().join("run");
    let train = || cmd!(shell, "{parlour} train --game leduc --decisions 2000 --games 100 --out {out}").env_clear();
    let refusal = train().ignore_status().read_stderr()?;
    let Some((remedy, _)) = refusal.split_once("; run `").and_then(|(_, rest)| rest.split_once('`')) else {
        bail!("with no trainer, `parlour train` names no command to run:\n{refusal}");
    };
    user.command(&remedy.replacen("DIR", "\"$DIR\"", 1)).env("DIR", training::libtorch(shell)?).run()?;
    train().run()?;
    user.run("parlour match --game leduc --agent neural:model=run --agent random")
}

/// Someone with an empty home, whose `PATH` starts with `~/.local/bin`.
struct User<'a> {
    shell: &'a Shell,
    home: TempDir,
    variables: Vec<(&'static str, OsString)>,
}

impl<'a> User<'a> {
    fn new(shell: &'a Shell) -> Result<Self> {
        let (home, path) = (shell.create_temp_dir()?, shell.var_os("PATH").unwrap_or_default());
        let path = [home.path().join(".local/bin")].into_iter().chain(std::env::split_paths(&path));
        let mut variables = vec![("HOME", home.path().into()), ("PATH", std::env::join_paths(path)?)];
        // The toolchain stays where it is.
        let real_home = PathBuf::from(shell.var("HOME")?);
        for (name, default) in [("CARGO_HOME", ".cargo"), ("RUSTUP_HOME", ".rustup")] {
            variables.push((name, shell.var_os(name).unwrap_or(real_home.join(default).into())));
        }
        Ok(Self { shell, home, variables })
    }

    fn command(&self, script: &str) -> Cmd<'a> {
        let command = cmd!(self.shell, "sh -euc").arg(format!("cd\n{script}"));
        LEAKS.iter().fold(command, Cmd::env_remove).envs(self.variables.iter().cloned())
    }

    fn run(&self, script: &str) -> Result<()> {
        Ok(self.command(script).run()?)
    }

    fn json(&self, script: &str) -> Result<Value> {
        Ok(serde_json::from_str(&self.command(script).read()?)?)
    }

    /// Runs the commands under one heading of the page.
    fn follow(&self, heading: &str) -> Result<()> {
        let page = self.shell.read_file("docs/install.md")?;
        let section = page.split("\n#").find(|section| section.trim_start_matches(['#', ' ']).starts_with(heading));
        let blocks = section.unwrap_or_default().split("```sh\n").skip(1);
        let script: String = blocks.filter_map(|block| Some(block.split_once("```")?.0)).collect();
        ensure!(!script.is_empty(), "docs/install.md has no commands under \"{heading}\"");
        self.run(&script)
    }
}
