//! Gathers the sources of the Rust SDK, so that the command can write a plugin that builds without this repository.

use std::{
    env, fs, io,
    path::{Path, PathBuf},
};

/// The SDK and what it depends on.
const CRATES: [&str; 9] = [
    "banks/questions",
    "engine",
    "engine/core",
    "engine/tree",
    "games/hat",
    "games/leduc",
    "games/trivia",
    "plugins/abi",
    "plugins/sdk",
];

fn main() -> io::Result<()> {
    let root = Path::new("../..");
    let read = |path: &str| {
        println!("cargo::rerun-if-changed={}", root.join(path).display());
        Ok::<_, io::Error>(fs::read_to_string(root.join(path))?.replace("\r\n", "\n"))
    };
    // An agent has no business with the bundled answers.
    let mut files = Vec::from(
        ["history", "first-edition"].map(|bank| (format!("sdk/banks/questions/data/{bank}.jsonl"), String::new())),
    );
    let mut manifests = String::new();
    for folder in CRATES {
        let manifest =
            tables(&read(&format!("{folder}/Cargo.toml"))?, |name| ["package", "dependencies"].contains(&name));
        manifests.push_str(&manifest);
        files.push((format!("sdk/{folder}/Cargo.toml"), manifest));
        let parts =
            ["src", "web"].map(|part| format!("{folder}/{part}")).into_iter().filter(|part| root.join(part).is_dir());
        for path in parts.map(|part| sources(root, &part)).collect::<io::Result<Vec<_>>>()?.concat() {
            files.push((format!("sdk/{path}"), read(&path)?.replace("#[cfg(test)]\nmod tests;\n", "")));
        }
    }
    for path in ["plugins/abi/include/parlour.h", "plugins/abi/include/parlour_game.h", "LICENSE-APACHE", "LICENSE-MIT"]
    {
        files.push((format!("sdk/{path}"), read(path)?));
    }
    files.push(("sdk/Cargo.toml".to_owned(), workspace(&read("Cargo.toml")?, &manifests)));
    // Cargo keeps the versions that the SDK was tested with, and drops the rest.
    files.push(("Cargo.lock".to_owned(), read("Cargo.lock")?));
    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or(io::ErrorKind::NotFound)?);
    fs::write(out.join("sdk.rs"), format!("&{files:?}"))
}

/// The files under `folder`, without tests.
fn sources(root: &Path, folder: &str) -> io::Result<Vec<String>> {
    println!("cargo::rerun-if-changed={}", root.join(folder).display());
    let mut found = Vec::new();
    for entry in fs::read_dir(root.join(folder))? {
        let name = entry?.file_name().to_string_lossy().into_owned();
        let path = format!("{folder}/{name}");
        match name.as_str() {
            "tests" | "tests.rs" => {}
            _ if root.join(&path).is_dir() => found.extend(sources(root, &path)?),
            _ => found.push(path),
        }
    }
    found.sort();
    Ok(found)
}

/// The tables of a manifest whose names are wanted, without comments.
fn tables(manifest: &str, is_wanted: impl Fn(&str) -> bool) -> String {
    let mut is_kept = false;
    let lines = manifest.lines().filter(|line| {
        is_kept = line.strip_prefix('[').map_or(is_kept, |name| is_wanted(name.trim_end_matches(']')));
        is_kept && !line.starts_with('#')
    });
    lines.map(|line| format!("{line}\n")).collect()
}

/// What the SDK's `manifests` inherit from the `root` one.
fn workspace(root: &str, manifests: &str) -> String {
    let is_used =
        |line: &&str| line.split_once(" =").is_some_and(|(name, _)| manifests.contains(&format!("\n{name}.")));
    let dependencies = tables(root, |name| name == "workspace.dependencies");
    let dependencies: String = dependencies.lines().filter(is_used).map(|line| format!("{line}\n")).collect();
    let package = tables(root, |name| name == "workspace.package");
    format!("[workspace]\nresolver = \"3\"\nmembers = {CRATES:?}\n\n{package}[workspace.dependencies]\n{dependencies}")
}
