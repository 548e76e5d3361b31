//! Landlock: an agent reads what is listed and writes only in the folders that it is given.

use std::{
    fs,
    path::{Path, PathBuf},
};

use landlock::{
    ABI, Access as _, AccessFs, BitFlags, CompatLevel, Compatible, PathBeneath, PathFd, Ruleset, RulesetAttr,
    RulesetCreated, RulesetCreatedAttr, RulesetError, RulesetStatus,
};

use crate::sandbox::{Access, SYSTEM_FOLDERS};

/// The first that can stop a file from being truncated.
const NEEDED: ABI = ABI::V3;

/// What runtimes read as they start.
const SYSTEM_FILES: [&str; 11] = [
    "/dev/random",
    "/dev/urandom",
    "/dev/zero",
    "/etc/ld.so.cache",
    "/etc/localtime",
    "/etc/ssl/openssl.cnf",
    "/proc/cpuinfo",
    "/proc/meminfo",
    "/proc/self",
    "/sys/devices/system/cpu",
    "/sys/kernel/mm/transparent_hugepage",
];

/// Folders of `/etc` into which distributions link parts of a runtime, by how their names start.
const RUNTIME_SETTINGS: [&str; 2] = ["java", "python3"];

/// Rules that allow nothing.
pub fn empty_rules() -> Result<RulesetCreated, String> {
    let rules = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    let rules = rules.handle_access(AccessFs::from_all(NEEDED)).and_then(Ruleset::create);
    let needs = "it needs Linux 6.2, with Landlock enabled at boot and allowed by any container";
    rules.map_err(|_| format!("this kernel does not offer Landlock 3, which keeps an agent from files; {needs}"))
}

pub fn restrict(access: &Access, writable: Vec<PathBuf>) -> Result<(), String> {
    let system = SYSTEM_FOLDERS.into_iter().chain(SYSTEM_FILES).map(PathBuf::from).chain(runtime_settings());
    let mut grants = vec![("/dev/null".into(), AccessFs::ReadFile | AccessFs::WriteFile | AccessFs::Truncate)];
    for path in system.filter_map(|path| path.canonicalize().ok()).chain(access.readable.iter().cloned()) {
        grant_reading(path, &access.hidden, &mut grants);
    }
    let special =
        AccessFs::MakeChar | AccessFs::MakeBlock | AccessFs::MakeSock | AccessFs::MakeFifo | AccessFs::MakeSym;
    grants.extend(writable.into_iter().map(|folder| (folder, AccessFs::from_all(NEEDED) & !special)));
    let mut rules =
        grants.into_iter().filter_map(|(path, rights)| Some(PathBeneath::new(PathFd::new(path).ok()?, rights)));
    let status = rules.try_fold(empty_rules()?, RulesetCreated::add_rule).and_then(RulesetCreated::restrict_self);
    match status.map_err(|error: RulesetError| format!("Landlock: {error}"))? {
        status if status.ruleset == RulesetStatus::FullyEnforced && status.no_new_privs => Ok(()),
        _ => Err("Landlock is not fully enforced".to_owned()),
    }
}

fn runtime_settings() -> impl Iterator<Item = PathBuf> {
    let is_runtime = |name: &str| RUNTIME_SETTINGS.iter().any(|start| name.starts_with(start));
    children(Path::new("/etc")).filter(move |path| path.file_name().is_some_and(|n| is_runtime(&n.to_string_lossy())))
}

/// Landlock cannot take back part of a grant, so a folder that holds a secret is granted piece by piece around it.
fn grant_reading(path: PathBuf, hidden: &[PathBuf], grants: &mut Vec<(PathBuf, BitFlags<AccessFs>)>) {
    if hidden.contains(&path) {
        return;
    }
    if !path.is_dir() {
        grants.push((path, AccessFs::ReadFile | AccessFs::Execute));
    } else if hidden.iter().any(|secret| secret.starts_with(&path)) {
        children(&path).for_each(|child| grant_reading(child, hidden, grants));
        grants.push((path, AccessFs::ReadDir.into()));
    } else {
        grants.push((path, AccessFs::from_read(NEEDED)));
    }
}

/// Without links, since granting one would grant what it leads to.
fn children(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter(|entry| entry.file_type().is_ok_and(|kind| !kind.is_symlink())).map(|entry| entry.path())
}
