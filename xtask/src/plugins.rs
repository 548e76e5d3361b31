//! Holds the pages on writing an agent and a game to what the command does.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

use crate::{tools, training};

/// Follows "Write an agent" in each language.
pub fn follow_guide(shell: &Shell) -> Result<()> {
    follow(shell, "docs/write-an-agent.md", &[])
}

/// Follows "Add a game" in each language, up to a trained opponent. The trainer must have been built.
pub fn follow_game_guide(shell: &Shell) -> Result<()> {
    follow(shell, "docs/add-a-game.md", &["Check it and play it", "Train an opponent and meet it"])
}

/// Runs the first block of each language's section and of the `later` ones, in an empty folder outside the repository.
fn follow(shell: &Shell, page: &str, later: &[&str]) -> Result<()> {
    let path = shell.var_os("PATH").unwrap_or_default();
    let path = std::env::join_paths([build(shell)?].into_iter().chain(std::env::split_paths(&path)))?;
    let guide = shell.read_file(page)?;
    let block = |title: &&str| {
        let section = guide.split("\n## ").find(|section| section.lines().next() == Some(title));
        let block = section.and_then(|section| section.split_once("```sh\n")?.1.split_once("```"));
        block.map(|(block, _)| block).with_context(|| format!("{page} has no commands under `{title}`"))
    };
    for language in ["Python", "C", "Rust"] {
        let script: String = [language].iter().chain(later).map(block).collect::<Result<_>>()?;
        ensure!(script.contains("parlour plugin check"), "{page} does not check the plugin in {language}");
        let folder = shell.create_temp_dir()?;
        let _inside = shell.push_dir(folder.path());
        // Optimising would double the time of the Rust build, and show nothing more.
        let command = cmd!(shell, "sh -eu -c {script}").env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "0");
        command.env("PATH", &path).env_remove("CARGO_TARGET_DIR").run()?;
    }
    Ok(())
}

/// Checks real traffic, and the transcript in the manual, against the protocol's JSON Schema.
pub fn check_schema(shell: &Shell) -> Result<()> {
    let (python, parlour) =
        (tools::python(shell, "jsonschema", &["jsonschema==4.25.1"])?, build(shell)?.join("parlour"));
    Ok(cmd!(shell, "{python} tests/plugins/schema.py {parlour}").run()?)
}

/// Plays an entry of each real language and runtime in the sandbox, installed from the real registries.
pub fn check_entries(shell: &Shell) -> Result<()> {
    // The sandbox sees the system's programs, and not those on the user's path.
    let lacking = [("javac", "openjdk=21"), ("npm", "nodejs=22")];
    let lacking = lacking.into_iter().filter(|(program, _)| !shell.path_exists(format!("/usr/bin/{program}")));
    let packages: &Vec<_> = &lacking.map(|(_, package)| package).chain(["dotnet-sdk=10"]).collect();
    let tools = tools::installed(shell, "runtimes", &packages.join(" "), |folder| {
        Ok(cmd!(shell, "micromamba create --quiet --yes --prefix {folder} --channel conda-forge {packages...}")
            .run()?)
    })?;
    let (parlour, python) = (build(shell)?.join("parlour"), training::pytorch(shell)?);
    let pytorch = python.ancestors().nth(2).context("PyTorch's Python is in no installation")?;
    Ok(cmd!(shell, "python3 tests/plugins/entries/check.py {parlour} {pytorch} {tools}").run()?)
}

/// Builds the command as the tests do, and returns its folder.
fn build(shell: &Shell) -> Result<PathBuf> {
    cmd!(shell, "cargo test --locked --no-run --test plugins").run()?;
    Ok(tools::built(shell, "debug"))
}
