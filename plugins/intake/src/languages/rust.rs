//! Rust. Crates are fetched from the registry without being built, and cargo then builds them confined and offline.
//!
//! Cargo and rustup take their settings from the folder that they stand in, so the fetching is done from another.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use toml::{Table, Value};

use super::{choose, is_program};
use crate::{
    Error,
    bench::{BUILD_FOLDER, Bench, files_in},
    names::{self, shown},
    refuse, toml_file,
};

const MANIFEST: &str = "Cargo.toml";
const LOCK: &str = "Cargo.lock";
const OUTPUT: &str = "target/release";
const CRATES_IO: &str = "registry+https://github.com/rust-lang/crates.io-index";

pub fn is_used(bench: &Bench<'_>) -> bool {
    bench.has(MANIFEST)
}

/// Returns the program or library that was built.
pub fn build(bench: &mut Bench<'_>) -> Result<String, Error> {
    if !is_used(bench) {
        refuse!("its command runs cargo, but it has no {MANIFEST}");
    }
    // What pip or npm has installed could be named as a path, so it is vetted too.
    for name in files_in(bench.workshop.folder()).iter().filter(|name| [MANIFEST, LOCK].contains(&names::split(name).1))
    {
        vet(bench, name)?;
    }
    if bench.path(".cargo").is_dir() {
        fs::remove_dir_all(bench.path(".cargo"))?;
        bench.notes.push("its `.cargo` folder was left out, since an entry cannot set up the compiler".into());
    }
    let (toolchain, work) = (toolchain(bench)?, bench.path(BUILD_FOLDER));
    let (cargo, rustc, crates) = (toolchain.join("bin/cargo"), toolchain.join("bin/rustc"), work.join("crates"));
    fs::create_dir_all(&crates)?;

    let mut fetch = bench.installer(&cargo)?;
    fetch.command.args(["vendor", "--quiet", "--respect-source-config", "--manifest-path"]).arg(bench.path(MANIFEST));
    fetch.command.arg(&crates).env("RUSTC", &rustc);
    bench.run("fetching its crates", fetch)?;

    fs::create_dir_all(&crates)?;
    let settings = "[source.crates-io]\nreplace-with = 'fetched'\n[source.fetched]\ndirectory = 'crates'\n";
    fs::create_dir_all(work.join("home"))?;
    fs::write(work.join("home/config.toml"), settings)?;
    // It would also look for settings in each folder above the entry, and fail on one that it may not read.
    let mut build = bench.compiler(if cfg!(unix) { Path::new("/bin/sh") } else { &cargo }, &[toolchain])?;
    if cfg!(unix) {
        build.command.args(["-c", r#"cd / && exec "$0" "$@""#]).arg(&cargo);
    }
    build.command.args(["build", "--release", "--offline", "--quiet", "--message-format=short", "--target-dir"]);
    build.command.arg(work.join("target")).env("RUSTC", rustc).env("CARGO_HOME", work.join("home"));
    build.command.arg("--manifest-path").arg(bench.path(MANIFEST));
    bench.run("compiling it with cargo", build)?;

    let built = format!("{BUILD_FOLDER}/{OUTPUT}");
    let mut kept = Vec::new();
    for name in files_in(&bench.path(&built)).iter().filter(|name| !name.contains('/')) {
        if is_program(bench, &format!("{built}/{name}")) {
            fs::create_dir_all(bench.path(OUTPUT))?;
            fs::rename(bench.path(&built).join(name), bench.path(OUTPUT).join(name))?;
            kept.push(format!("{OUTPUT}/{name}"));
        }
    }
    choose(&kept)
}

/// The folder of the real compiler, which needs neither rustup nor the operator's home.
fn toolchain(bench: &Bench<'_>) -> Result<PathBuf, Error> {
    let rustc = bench.workshop.find("rustc").unwrap_or_else(|| "rustc".into());
    let output = Command::new(rustc).args(["--print", "sysroot"]).current_dir(&bench.elsewhere).output();
    let folder = output.ok().map(|output| PathBuf::from(String::from_utf8_lossy(&output.stdout).trim()));
    let lack = || Error::System("this machine has no Rust for entries; install it, or add it with --runtime".into());
    folder.filter(|folder| folder.is_absolute() && folder.join("bin").exists()).ok_or_else(lack)
}

/// Refuses a manifest or lock file that would send cargo anywhere but to crates.io and the entry's own files.
fn vet(bench: &Bench<'_>, name: &str) -> Result<(), Error> {
    let table: Table =
        toml_file::read(&bench.path(name)).map_err(|cause| Error::Refused(bench.without_paths(&cause)))?;
    if let Some(setting) = table.iter().find_map(|(key, value)| way_out(names::split(name).0, key, value)) {
        refuse!(
            "{} has {}, but crates come only from crates.io and from the entry's own folders",
            shown(name),
            shown(&setting)
        );
    }
    // Cargo is to read just what was checked, and not to look for a workspace above the entry.
    let end = if name == MANIFEST && !table.contains_key("workspace") { "\n[workspace]\n" } else { "" };
    Ok(fs::write(bench.path(name), bench.read(name)? + end)?)
}

fn way_out(folder: &str, key: &str, value: &Value) -> Option<String> {
    match value {
        Value::Table(table) => table.iter().find_map(|(key, value)| way_out(folder, key, value)),
        Value::Array(values) => values.iter().find_map(|value| way_out(folder, key, value)),
        Value::String(text) => {
            let leads_out = match key {
                "git" | "registry" | "registry-index" => true,
                "source" => text.contains("://") && text != CRATES_IO,
                // A lock file may give a source after a name and a version.
                "dependencies" | "replace" => text.contains("://") && !text.ends_with(&format!("({CRATES_IO})")),
                "path" | "workspace" | "members" | "default-members" => {
                    // With a wildcard or a backslash, it is not plain how far `..` climbs.
                    names::resolve(folder, text).is_none() || text.contains("..") && text.contains(['*', '\\'])
                }
                _ => false,
            };
            leads_out.then(|| format!("{key} = {text:?}"))
        }
        _ => None,
    }
}
