//! The sandbox: what an agent may read, and the guards that hold it to that. It is refused, never faked.

#[cfg(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")))]
#[path = "linux/mod.rs"]
mod guards;

#[cfg(not(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64"))))]
mod guards {
    pub fn check() -> Result<(), String> {
        Err("the sandbox needs Linux on x86-64 or AArch64, for Landlock and seccomp".to_owned())
    }

    pub fn enter(_: &super::Access, _: u32) -> Result<(), String> {
        check()
    }
}

use std::{
    env,
    ffi::OsString,
    path::{self, Path, PathBuf},
};

pub(crate) use guards::check;

/// Where the system keeps programs and their libraries.
pub(crate) const SYSTEM_FOLDERS: [&str; 7] = ["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/nix/store"];

pub(crate) const SYSTEM_PATH: [&str; 3] = ["/usr/local/bin", "/usr/bin", "/bin"];

/// Where an agent's scratch folder is mounted. Every Linux has this folder, and the C library keeps semaphores in it.
pub(crate) const SCRATCH: &str = "/dev/shm";

/// What a sandboxed agent may read, besides the system's runtime, and what it may write.
#[derive(Clone, Debug, Default, clap::Args)]
pub(crate) struct Access {
    /// Is given even when the lists are empty, so that an agent with no files is still confined.
    #[arg(long)]
    sandboxed: bool,
    #[arg(long = "read")]
    readable: Vec<PathBuf>,
    /// Not to be read, even inside what is readable.
    #[arg(long = "hide")]
    hidden: Vec<PathBuf>,
    #[arg(long = "scratch", required = false, default_value_t)]
    scratch_mib: u32,
    /// Its working folder is its own, and what it writes there goes to its scratch space.
    #[arg(long = "entry")]
    is_entry: bool,
    /// It is a compiler, and what it writes in its working folder stays.
    #[arg(long = "build")]
    is_build: bool,
}

impl Access {
    pub fn new<'a>(readable: impl Iterator<Item = PathBuf>, hidden: impl Iterator<Item = &'a PathBuf>) -> Self {
        let readable = readable.filter_map(|path| path.canonicalize().ok()).collect();
        Self { sandboxed: true, readable, hidden: hidden.map(|path| real(path)).collect(), ..Self::default() }
    }

    pub fn with_scratch(self, scratch_mib: u32, is_entry: bool) -> Self {
        Self { scratch_mib, is_entry, ..self }
    }

    pub fn for_building(mut self, toolchain: &[PathBuf]) -> Self {
        self.readable.extend(toolchain.iter().filter_map(|path| path.canonicalize().ok()));
        Self { scratch_mib: 0, is_build: true, ..self }
    }

    /// As a worker's arguments.
    pub fn flags(&self) -> Vec<OsString> {
        let switches = [("--sandboxed", self.sandboxed), ("--entry", self.is_entry), ("--build", self.is_build)];
        let mut flags: Vec<OsString> =
            switches.iter().filter(|(_, is_on)| *is_on).map(|(flag, _)| flag.into()).collect();
        flags.push(format!("--scratch={}", self.scratch_mib).into());
        for (flag, paths) in [("--read", &self.readable), ("--hide", &self.hidden)] {
            flags.extend(paths.iter().flat_map(|path| [flag.into(), path.into()]));
        }
        flags
    }

    /// Confines this process, which must have one thread, and all that it starts, for good.
    pub fn enter(&self, memory_mib: u32) -> Result<(), String> {
        guards::enter(self, memory_mib).map_err(|cause| format!("cannot enter the sandbox: {cause}"))
    }
}

/// What runtimes must be told if they are to start in the sandbox.
pub(crate) fn environment(memory_mib: u32) -> [(&'static str, String); 7] {
    // Left alone, a JVM sizes its heap by the machine's memory, and on a large one it begins beyond `RLIMIT_DATA`.
    let heap = (u64::from(memory_mib) * 3 / 4).max(16);
    [
        ("HOME", SCRATCH.into()),
        ("TMPDIR", SCRATCH.into()),
        // PyTorch names a cache after it, and the list of users cannot be read.
        ("USER", "agent".into()),
        ("JAVA_TOOL_OPTIONS", format!("-Xms16m -Xmx{heap}m -Djava.io.tmpdir={SCRATCH} -Duser.home={SCRATCH}")),
        // npm would print a banner among the replies, and give up if the machine's settings name a file out of reach.
        ("NPM_CONFIG_LOGLEVEL", "silent".into()),
        ("NPM_CONFIG_GLOBALCONFIG", "/dev/null".into()),
        ("NPM_CONFIG_UPDATE_NOTIFIER", "false".into()),
    ]
}

/// `path` with its links resolved, as far as it exists.
fn real(path: &Path) -> PathBuf {
    let path = path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let resolve = |start: &Path| Some(start.canonicalize().ok()?.join(path.strip_prefix(start).ok()?));
    path.ancestors().find_map(resolve).unwrap_or(path).components().collect()
}

/// What goes with a file of code that the operator named: its folder, and an interpreter's libraries.
pub(crate) fn surroundings(file: &Path) -> Vec<PathBuf> {
    // These hold everybody's files, so they are nobody's own folder.
    let common: Vec<_> =
        env::home_dir().into_iter().chain([env::temp_dir(), "/tmp".into()]).map(|p| real(&p)).collect();
    let mut found = vec![file.to_owned()];
    for spelling in [path::absolute(file), file.canonicalize()].into_iter().flatten() {
        let folder = real(spelling.parent().unwrap_or(&spelling));
        if folder.ends_with("bin") {
            found.extend(["lib", "lib64", "pyvenv.cfg"].map(|name| folder.with_file_name(name)));
        }
        if !common.iter().any(|common| common.starts_with(&folder)) {
            found.push(folder);
        }
    }
    found
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_script_in_a_common_folder_does_not_bring_that_folder() {
        for folder in [env::temp_dir(), env::home_dir().unwrap(), "/".into()] {
            assert_eq!(surroundings(&folder.join("bot.py")), [folder.join("bot.py")]);
        }
        assert!(surroundings(Path::new("/bots/mine/bot.py")).contains(&"/bots/mine".into()));
    }
}
