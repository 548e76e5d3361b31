//! The npm package, which is the C library built for WebAssembly, and the static site that stands on it.

use std::{
    ffi::OsStr,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use serde_json::Value;
use xshell::{Cmd, Shell, cmd};

use crate::{Step, javascript, notices, tools};

pub const STEPS: &[Step] = &[("package", package), ("site", site)];

const SOURCES: &str = "bindings/javascript";
const TARGET: &str = "wasm32-unknown-unknown";
const TOOLCHAIN: &[&str] = &["rust=1.96.0", "rust-std-wasm32-unknown-unknown=1.96.0"];
const BUNDLER: &str = "vite@6.4.6";
const VERSION: &str = env!("CARGO_PKG_VERSION");

/// Compares the package with the native build, and plays it and the site in Chromium.
pub fn test(shell: &Shell) -> Result<()> {
    package(shell)?;
    site(shell)?;
    cmd!(shell, "cargo build --locked --bins --tests").run()?;
    let tests = files(shell, Path::new(SOURCES).join("test"), &[".test.mjs"])?;
    Ok(node(shell, "debug")?.arg("--test").args(tests).run()?)
}

pub fn check_install(shell: &Shell) -> Result<()> {
    package(shell)?;
    let vite = javascript::installed(shell, "bundler", &[BUNDLER])?.join(".bin/vite");
    let node = node(shell, "debug")?.env("VITE", vite).env("PACKED", packed(shell));
    Ok(node.arg("--test").arg(Path::new(SOURCES).join("test/installed.mjs")).run()?)
}

pub fn bench(shell: &Shell) -> Result<()> {
    package(shell)?;
    cmd!(shell, "cargo build --quiet --locked --release").run()?;
    Ok(node(shell, "release")?.arg("benchmarks/webassembly.mjs").run()?)
}

fn node<'a>(shell: &'a Shell, native_profile: &str) -> Result<Cmd<'a>> {
    let native = tools::built(shell, native_profile).join("parlour-benchmarks");
    let [package, site] = ["npm/package", "npm/site"].map(|folder| tools::built(shell, folder));
    Ok(javascript::node(shell)?.env("NATIVE", native).env("PACKAGE", package).env("SITE", site))
}

fn packed(shell: &Shell) -> PathBuf {
    tools::built(shell, "npm").join(format!("parlour-{VERSION}.tgz"))
}

fn package(shell: &Shell) -> Result<()> {
    let folder = emptied(shell, "npm/package")?;
    build_module(shell, &folder.join("parlour.wasm"))?;
    let licences = ["LICENSE-APACHE", "LICENSE-MIT"].map(PathBuf::from).into();
    copy(shell, [files(shell, SOURCES, &[".js", ".d.ts"])?, licences].concat(), &folder)?;
    shell.write_file(folder.join("README.md"), without_links(&shell.read_file("docs/javascript.md")?))?;
    let linked = shell.push_env("CARGO_BUILD_TARGET", TARGET);
    shell.write_file(folder.join("THIRD-PARTY.txt"), notices::of(shell, &["parlour-c"])?)?;
    drop(linked);
    let mut manifest: Value = serde_json::from_str(&shell.read_file(Path::new(SOURCES).join("package.json"))?)?;
    manifest["version"] = VERSION.into();
    shell.write_file(folder.join("package.json"), format!("{manifest:#}\n"))?;

    let (tsc, destination) = (javascript::node_modules(shell)?.join(".bin/tsc"), tools::built(shell, "npm"));
    let inside = shell.push_dir(&folder);
    cmd!(
        shell,
        "{tsc} --allowJs --declaration --emitDeclarationOnly --strict --target es2023 --module nodenext index.js"
    )
    .run()?;
    // JSDoc has no way to say this.
    shell.write_file("index.d.ts", shell.read_file("index.d.ts")? + "export type * from \"./types.js\";\n")?;
    cmd!(shell, "npm pack --silent --pack-destination {destination}").ignore_stdout().run()?;
    drop(inside);
    eprintln!("Wrote {}", packed(shell).display());
    Ok(())
}

/// The manual's other pages are not in the package, so a link to one becomes its words and the page's place.
fn without_links(page: &str) -> String {
    let unlinked = |part: &str| {
        let (words, rest) = part.split_once("](")?;
        let (target, rest) = rest.split_once(')')?;
        let (name, _) = target.split_once(".md").filter(|_| !target.contains("://"))?;
        Some(format!("{words} (`docs/{name}.md` in Parlour's source){rest}"))
    };
    let mut parts = page.split('[');
    let start = parts.next().unwrap_or_default().to_owned();
    parts.fold(start, |text, part| text + &unlinked(part).unwrap_or_else(|| format!("[{part}")))
}

/// Builds with the user's own Rust if it has the target, and otherwise with one that is installed for this.
fn build_module(shell: &Shell, file: &Path) -> Result<()> {
    let library = cmd!(shell, "rustc --print target-libdir --target {TARGET}").quiet().read()?;
    let mut programs = PathBuf::new();
    if !shell.path_exists(library) {
        let install = |folder: &Path| {
            let create = cmd!(shell, "micromamba create --quiet --yes --prefix {folder} --channel conda-forge");
            create.args(TOOLCHAIN).run().context(format!("run `rustup target add {TARGET}`, or install micromamba"))
        };
        programs = tools::installed(shell, "rust-wasm", &TOOLCHAIN.join(" "), install)?.join("bin");
    }
    let [cargo, rustc] = ["cargo", "rustc"].map(|name| programs.join(name));
    let build = cmd!(shell, "{cargo} rustc --locked -p parlour-c --crate-type cdylib --profile wasm --target {TARGET}");
    let build = build.args(["--", "-Clink-arg=--strip-all"]);
    // These would take the place of the flags in .cargo/config.toml, without which it does not build.
    build.env("RUSTC", rustc).env_remove("RUSTFLAGS").env_remove("CARGO_ENCODED_RUSTFLAGS").run()?;
    Ok(shell.copy_file(tools::built(shell, TARGET).join("wasm/parlour_play.wasm"), file)?)
}

/// The server's page and the games' pictures, laid out as the server lays them out, with the package as their backend.
fn site(shell: &Shell) -> Result<()> {
    let (package, site) = (tools::built(shell, "npm/package"), emptied(shell, "npm/site")?);
    let shipped = files(shell, &package, &[".js", ".wasm", ".txt", "-MIT", "-APACHE"]);
    let web = site.join("web");
    copy(shell, shipped.context("run `cargo xtask npm package` first")?, &web.join("javascript"))?;
    shell.copy_file("arenas/server/web/index.html", &site)?;
    copy(shell, files(shell, "arenas/server/web", &[".js", ".css"])?, &web)?;
    shell.copy_file(Path::new(SOURCES).join("site/backend.js"), &web)?;
    for game in shell.read_dir("games")?.iter().filter(|game| game.join("web").is_dir()) {
        copy(shell, shell.read_dir(game.join("web"))?, &web.join(game.file_name().unwrap_or_default()))?;
    }
    shell.write_file(
        web.join("menu.json"),
        cmd!(shell, "node {SOURCES}/site/menu.mjs {package}/parlour.wasm").read()?,
    )?;
    eprintln!("Wrote {}", site.display());
    Ok(())
}

fn emptied(shell: &Shell, name: &str) -> Result<PathBuf> {
    shell.remove_path(tools::built(shell, name))?;
    Ok(shell.create_dir(tools::built(shell, name))?)
}

fn files(shell: &Shell, folder: impl AsRef<Path>, endings: &[&str]) -> Result<Vec<PathBuf>> {
    let is_wanted = |name: &OsStr| endings.iter().any(|ending| name.to_string_lossy().ends_with(ending));
    Ok(shell.read_dir(folder)?.into_iter().filter(|file| is_wanted(file.as_os_str())).collect())
}

fn copy(shell: &Shell, files: Vec<PathBuf>, folder: &Path) -> Result<()> {
    shell.create_dir(folder)?;
    Ok(files.iter().try_for_each(|file| shell.copy_file(file, folder))?)
}
