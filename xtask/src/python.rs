//! Lints and types for every Python file in the repository, and the check that is written in Python alone.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

use crate::tools;

const LINTERS: &[&str] = &["ruff==0.17.8", "mypy==2.5.0"];

const WORDFREQ: &str = "wordfreq==3.1.1";

/// What our Python imports, for mypy to read the types of.
#[rustfmt::skip]
const IMPORTED: &[&str] = &[
    "gymnasium==1.4.0",
    "numpy==2.4.6",
    "pettingzoo==1.28.0",
    crate::bindings::RAY,
    WORDFREQ,
];

/// Folders whose modules are imported from elsewhere in the repository.
#[rustfmt::skip]
const MODULE_PATH: &[&str] = &[
    "plugins/python",
    "bindings/python/python",
];

pub fn lint(shell: &Shell) -> Result<()> {
    let python = tools::python(shell, "python-lint", &[LINTERS, IMPORTED].concat())?;
    cmd!(shell, "{python} -m ruff check --no-cache .").run()?;
    cmd!(shell, "{python} -m ruff format --no-cache --check . --exclude *.md").run()?;

    let listing = cmd!(shell, "{python} -m ruff check --no-cache --show-files .").read()?;
    let root = shell.current_dir().canonicalize()?;
    let files = listing
        .lines()
        .filter_map(|file| Some(Path::new(file).canonicalize().ok()?.strip_prefix(&root).ok()?.to_owned()));
    // Scripts in different folders may share a name, which one run of mypy refuses.
    let mut groups = BTreeMap::<PathBuf, Vec<PathBuf>>::new();
    for file in files.filter(|file| needs_types(shell, file)) {
        let is_package = |folder: &&Path| shell.path_exists(folder.join("__init__.py"));
        let base = file.ancestors().skip(1).find(|folder| !is_package(folder)).unwrap_or(Path::new(""));
        groups.entry(base.to_owned()).or_default().push(file);
    }
    ensure!(!groups.is_empty(), "found no Python to check");
    let module_path = std::env::join_paths(MODULE_PATH)?;
    groups.values().try_for_each(|files| {
        Ok(cmd!(shell, "{python} -m mypy --strict --cache-dir target/mypy {files...}")
            .env("MYPYPATH", &module_path)
            .run()?)
    })
}

/// The bundled bank cannot be played by the fame or the length of its options.
pub fn check_bank(shell: &Shell) -> Result<()> {
    let python = tools::python(shell, "wordfreq", &[WORDFREQ])?;
    Ok(cmd!(shell, "{python} banks/questions/data/guessability.py").run()?)
}

/// Tests need none, and a stub speaks for its module.
fn needs_types(shell: &Shell, file: &Path) -> bool {
    let is_source = file.extension().is_some_and(|kind| kind == "py") && !shell.path_exists(file.with_extension("pyi"));
    (is_source || file.extension().is_some_and(|kind| kind == "pyi")) && file.iter().all(|part| part != "tests")
}
