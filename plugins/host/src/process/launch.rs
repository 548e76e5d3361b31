//! The command line and environment of an agent's process.

use std::{
    env,
    ffi::OsString,
    path::PathBuf,
    process::{Command, Stdio},
};

use super::SharedFile;
use crate::{
    options::Limits,
    program::Program,
    protocol,
    sandbox::{self, Access},
    worker,
    workshop::PACKAGES,
};

/// What a process runs.
#[derive(Clone, Debug)]
pub(crate) enum Task {
    Program(Program),
    /// A worker, whose first message names the library.
    Library,
}

/// How to start an agent's process. No seed is part of it.
#[derive(Debug)]
pub(crate) struct Launch {
    pub task: Task,
    /// The `parlour` command. Only a program outside the sandbox can do without it.
    pub worker: Option<PathBuf>,
    /// What it may read, if it is sandboxed.
    pub access: Option<Access>,
    pub folder: Option<PathBuf>,
    /// Its `PATH`, if it gets none of the operator's environment.
    pub bare_path: Option<OsString>,
    /// `None` in the sandbox.
    pub shared_file: Option<SharedFile>,
    pub limits: Limits,
}

impl Launch {
    /// Whether a keeper stands between this process and the agent.
    pub(super) fn is_kept(&self) -> bool {
        cfg!(unix) && self.worker.is_some()
    }

    pub fn command(&self) -> Command {
        let words = self.words();
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        if let Some(folder) = &self.folder {
            command.current_dir(folder);
        }
        if let Some(path) = &self.bare_path {
            command.env_clear().env("PATH", path).env("LANG", "C.UTF-8").env("PYTHONDONTWRITEBYTECODE", "1");
            // Nothing starts on Windows without it.
            command.envs(env::var_os("SYSTEMROOT").map(|root| ("SYSTEMROOT", root)));
        }
        if self.access.is_some() {
            command.envs(sandbox::environment(self.limits.memory_mib));
        }
        let packages = self.folder.iter().map(|folder| folder.join(PACKAGES)).filter(|packages| packages.is_dir());
        command.envs(packages.map(|packages| ("PYTHONPATH", packages)));
        // Python would otherwise order a set of strings anew in each process, and play differently for one seed.
        command.env("PARLOUR_PROTOCOL", protocol::VERSION.to_string()).env("PYTHONHASHSEED", "0");
        command.envs(self.shared_file.as_ref().map(|file| ("PARLOUR_SHARED_FILE", file.path())));
        // Ctrl-C must not reach the keeper, which has to outlive this process to clear up after it.
        #[cfg(unix)]
        if self.is_kept() {
            std::os::unix::process::CommandExt::process_group(&mut command, 0);
        }
        command
    }

    fn words(&self) -> Vec<OsString> {
        let job = |name: &str| {
            let (version, memory) =
                (format!("--link={}", worker::LINK), format!("--memory={}", self.limits.memory_mib));
            let words = ["worker", &version, &memory, name].map(OsString::from);
            self.worker.iter().map(OsString::from).chain(words).collect::<Vec<_>>()
        };
        let mut words = Vec::new();
        if self.is_kept() {
            words.extend(job("keep"));
            words.extend([format!("--arena={}", std::process::id()).into(), "--".into()]);
        }
        let access = self.access.iter().flat_map(Access::flags);
        match &self.task {
            Task::Library => words.extend(job("serve").into_iter().chain(access)),
            Task::Program(program) => {
                if self.access.is_some() {
                    words.extend(job("confine").into_iter().chain(access).chain(["--".into()]));
                }
                words.push(program.path.clone().into());
                words.extend(program.arguments.iter().map(OsString::from));
            }
        }
        words
    }
}
