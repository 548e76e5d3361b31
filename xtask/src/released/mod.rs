//! Holds today's build to the promise that a program written against the last release keeps working.

mod api;
mod examples;

use std::{collections::BTreeMap, ffi::OsString, path::PathBuf};

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use xshell::{Shell, cmd};

use self::api::Api;
use crate::{tools, training};

/// The last release.
const COMMIT: &str = "2c671dc";

/// What a public type showed of an internal crate, which no program could name without depending on that crate.
const INTERNAL: &[&str] = &["impl From<NotText> for ReadError"];

/// Every part is tried, so that one run shows all that is broken.
pub fn check(shell: &Shell) -> Result<()> {
    let release = sources(shell)?;
    let today = Libraries::built_by(shell, "build")?;
    let mut broken = Vec::new();
    let mut report = |part, result: Result<()>| {
        if let Err(error) = result {
            eprintln!("error: {part}: {error:#}");
            broken.push(part);
        }
    };
    report("the public crates", compare_crates(shell, &release, &today));
    report("the Rust examples", examples::rust(shell, &release, &today));
    report("the C examples", examples::c(shell, &release));
    report("the Python examples", examples::python(shell, &release));
    report("the HTTP examples", examples::http(shell, &release));
    ensure!(broken.is_empty(), "programs written against {COMMIT} would break: see {} above", broken.join(" and "));
    Ok(())
}

/// A folder with the release's own command, plugins and trainer, optimised as its users had them.
pub fn built(shell: &Shell) -> Result<PathBuf> {
    let (root, libtorch) = (sources(shell)?.root, training::libtorch(shell)?);
    let recipe = format!("{COMMIT} {} {}", cmd!(shell, "rustc --version").read()?, libtorch.display());
    let target = tools::installed(shell, &format!("release-{COMMIT}-built"), &recipe, |target| {
        let _there = (shell.push_dir(root), shell.push_env("LIBTORCH", libtorch));
        let packages = ["--package=parlour", "--package=parlour-training"];
        Ok(cmd!(shell, "cargo build --quiet --locked --release {packages...} --target-dir {target}").run()?)
    })?;
    Ok(target.join("release"))
}

/// The files of the release.
pub struct Release {
    pub root: PathBuf,
    /// The packages that it called public.
    crates: Vec<String>,
}

pub fn sources(shell: &Shell) -> Result<Release> {
    let root = tools::installed(shell, &format!("release-{COMMIT}"), COMMIT, |folder| {
        let archive = shell.create_dir(folder)?.join("sources.tar");
        cmd!(shell, "git archive --output {archive} {COMMIT}").run().context("the clone must hold that commit")?;
        Ok(cmd!(shell, "tar -x -f {archive} -C {folder}").run()?)
    })?;
    let promises = shell.read_file(root.join("docs/interfaces.md"))?;
    let cells = promises.lines().filter(|line| line.starts_with("| `parlour-")).filter_map(|row| row.split('|').nth(1));
    let crates: Vec<_> = cells.flat_map(|cell| cell.split('`').skip(1).step_by(2)).map(String::from).collect();
    ensure!(!crates.is_empty(), "the release lists no public crates");
    Ok(Release { root, crates })
}

fn compare_crates(shell: &Shell, release: &Release, today: &Libraries) -> Result<()> {
    let then = {
        let _there = (shell.push_dir(&release.root), shell.push_env("CARGO_TARGET_DIR", release.root.join("target")));
        Libraries::built_by(shell, "check")?
    };
    let (then, now) = (document(shell, release, &then)?, document(shell, release, today)?);
    let mut breaks = then.breaks_in(&now);
    breaks.retain(|found| !INTERNAL.iter().any(|internal| found.contains(internal)));
    eprintln!("compared {} in {} crates", then.summary(), release.crates.len());
    ensure!(breaks.is_empty(), "{} breaks\n  {}", breaks.len(), breaks.join("\n  "));
    Ok(())
}

/// Documents a crate that re-exports the public ones. rustdoc then shows each item under every path by which a user can
/// name it, and writes it in the same way whichever crate it has moved to.
fn document(shell: &Shell, release: &Release, libraries: &Libraries) -> Result<Api> {
    let (scratch, flags) = (shell.create_temp_dir()?, libraries.flags());
    let (folder, source) = (scratch.path(), scratch.path().join("probe.rs"));
    let names = release.crates.iter().map(|name| name.replace('-', "_"));
    shell.write_file(
        &source,
        names.map(|name| format!("pub mod {name} {{ pub use ::{name}::*; }}\n")).collect::<String>(),
    )?;
    cmd!(shell, "rustdoc --edition 2024 --cap-lints allow --out-dir {folder} {source} {flags...}").quiet().run()?;
    Api::read(&folder.join("probe"))
}

/// The Rust libraries of one build, by name.
struct Libraries(BTreeMap<String, PathBuf>);

impl Libraries {
    fn built_by(shell: &Shell, verb: &str) -> Result<Self> {
        // Naming a test brings in the dev-dependencies, with the features that `cargo test` built them with.
        let cargo =
            cmd!(shell, "cargo {verb} --locked --lib --bins --test bank --message-format json-render-diagnostics");
        let messages = cargo.read()?;
        let library = |line: &str| {
            let message: Value = serde_json::from_str(line).ok()?;
            let mut files = message["filenames"].as_array()?.iter().filter_map(Value::as_str);
            let file = files.find(|file| file.ends_with(".rlib") || file.ends_with(".rmeta"))?;
            let is_library = message["target"]["kind"].as_array()?.iter().any(|kind| kind == "lib" || kind == "rlib");
            Some((message["target"]["name"].as_str().filter(|_| is_library)?.to_owned(), PathBuf::from(file)))
        };
        Ok(Self(messages.lines().filter_map(library).collect()))
    }

    /// What lets rustc use them.
    fn flags(&self) -> Vec<OsString> {
        let flag = |start: &str, path: &std::path::Path| OsString::from_iter([start.as_ref(), path.as_os_str()]);
        let folders: std::collections::BTreeSet<_> = self.0.values().filter_map(|file| file.parent()).collect();
        let externs = self.0.iter().map(|(name, file)| flag(&format!("--extern={name}="), file));
        externs.chain(folders.into_iter().map(|folder| flag("-Ldependency=", folder))).collect()
    }
}
