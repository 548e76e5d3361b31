//! The release archive. It is laid out as `/usr/local` is, and works wherever it is unpacked.

use std::{
    env::consts::{ARCH, OS},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

use crate::{Step, notices, tools, training};

pub const STEPS: &[Step] = &[("programs", build), ("trainer", training::setup), ("archive", pack)];

const PATCHELF: &str = "patchelf=0.19.2";

/// Where the user links libtorch, as seen from the trainer.
const LIBTORCH: &str = "$ORIGIN/../lib/parlour/libtorch/lib";

const COMPLETIONS: [(&str, &str); 3] = [
    ("bash", "share/bash-completion/completions/parlour"),
    ("fish", "share/fish/vendor_completions.d/parlour.fish"),
    ("zsh", "share/zsh/site-functions/_parlour"),
];

/// What goes beside the manual, with every file that its pages link to.
const MANUAL: &[&str] = &["README.md", "LICENSE-*", "docs", "examples", "bindings/*/examples/*", "*/recipes/*"];

/// The archive and its checksum.
pub fn files(shell: &Shell) -> [PathBuf; 2] {
    ["tar.gz", "tar.gz.sha256"].map(|ending| tools::built(shell, "dist").join(format!("{}.{ending}", name())))
}

fn name() -> String {
    format!("parlour-{}-{ARCH}-{OS}", env!("CARGO_PKG_VERSION"))
}

fn build(shell: &Shell) -> Result<()> {
    ensure!(cfg!(target_os = "linux"), "the archive is made only for Linux");
    Ok(cmd!(shell, "cargo build --locked --release").run()?)
}

fn pack(shell: &Shell) -> Result<()> {
    let (scratch, name) = (shell.create_temp_dir()?, name());
    let root = scratch.path().join(&name);
    add_programs(shell, &root)?;
    add_help(shell, &root)?;
    add_manual(shell, &root.join("share/doc/parlour"))?;

    let ([archive, checksum], from) = (files(shell), scratch.path());
    let _inside = shell.push_dir(shell.create_dir(tools::built(shell, "dist"))?);
    let anonymous = ["--sort=name", "--owner=0", "--group=0", "--numeric-owner", "--mode=go+rX,go-w"];
    cmd!(shell, "tar --create --gzip --file {archive} {anonymous...} --directory {from} {name}").run()?;
    shell.write_file(checksum, cmd!(shell, "sha256sum {name}.tar.gz").read()? + "\n")?;
    eprintln!("Wrote {}", archive.display());
    Ok(())
}

fn add_programs(shell: &Shell, root: &Path) -> Result<()> {
    let (built, folder) = (tools::built(shell, "release"), |path| shell.create_dir(root.join(path)));
    for program in ["parlour", "parlour-training"] {
        shell.copy_file(built.join(program), folder("bin")?)?;
    }
    // The older kind of search path also serves libtorch's own dependencies.
    let patchelf = tools::program(shell, PATCHELF)?;
    cmd!(shell, "{patchelf} --force-rpath --set-rpath {LIBTORCH} {root}/bin/parlour-training").run()?;

    for agents in shell.read_dir("agents")?.iter().filter(|agents| agents.join("plugin").is_dir()) {
        let library = format!("libparlour_{}.so", agents.file_name().unwrap_or_default().display());
        shell.copy_file(built.join(library), folder("lib/parlour")?)?;
    }
    shell.copy_file(built.join("libparlour_games.so"), folder("lib/parlour")?)?;
    shell.copy_file(built.join("libparlour_play.so"), folder("lib")?)?;
    for header in
        ["plugins/abi/include/parlour.h", "plugins/abi/include/parlour_game.h", "bindings/c/include/parlour_play.h"]
    {
        shell.copy_file(header, folder("include")?)?;
    }
    Ok(())
}

fn add_help(shell: &Shell, root: &Path) -> Result<()> {
    for (name, path) in COMPLETIONS {
        shell.write_file(root.join(path), cmd!(shell, "{root}/bin/parlour completions {name}").read()? + "\n")?;
    }
    Ok(cmd!(shell, "{root}/bin/parlour man {root}/share/man/man1").run()?)
}

fn add_manual(shell: &Shell, folder: &Path) -> Result<()> {
    let mut wanted: Vec<_> = MANUAL.iter().map(PathBuf::from).collect();
    for page in cmd!(shell, "git ls-files README.md docs/*.md").read()?.lines().map(Path::new) {
        let text = shell.read_file(page)?;
        let links = text.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next());
        let linked = links.filter(|link| !link.is_empty()).map(|link| page.with_file_name(link));
        wanted.extend(linked.filter(|path| shell.path_exists(path)));
    }
    for file in cmd!(shell, "git ls-files -z -- {wanted...}").read()?.split_terminator('\0') {
        let copy = folder.join(file);
        shell.copy_file(file, shell.create_dir(copy.parent().context("a file has a folder")?)?)?;
    }
    let notices = notices::of(shell, &["parlour", "parlour-c", "parlour-training"])?;
    Ok(shell.write_file(folder.join("THIRD-PARTY-LICENSES"), notices)?)
}
