//! Where an agent runs, and what it is given there.

use std::{
    env,
    ffi::OsString,
    fs,
    path::{self, Path, PathBuf},
};

use crate::{
    HostOptions,
    home::Home,
    process::{Launch, SharedFile, Task},
    sandbox::{self, Access},
    worker,
};

/// The operator's options, as they apply to one agent.
#[derive(Clone, Copy)]
pub(crate) struct Placement<'a> {
    options: &'a HostOptions,
    pub home: Option<&'a Home>,
}

impl<'a> Placement<'a> {
    pub fn new(options: &'a HostOptions, home: Option<&'a Home>) -> Self {
        Self { options, home }
    }

    pub fn is_sandboxed(&self) -> bool {
        self.options.sandbox || (self.home.is_some() && !self.options.no_sandbox)
    }

    pub fn isolates_every_library(&self) -> bool {
        self.options.isolate || self.options.sandbox || self.home.is_some()
    }

    /// A limit cannot be kept in process, so giving one is asking for a worker.
    pub fn isolates_named_libraries(&self) -> bool {
        self.isolates_every_library() || self.options.gives_a_limit()
    }

    /// Refuses what was asked for and cannot be enforced.
    pub fn check(&self) -> Result<(), String> {
        if self.options.memory_limit.is_some() && !cfg!(target_os = "linux") {
            return Err("a memory limit can be enforced only on Linux".to_owned());
        }
        if let Some(missing) = self.options.runtimes.iter().find(|folder| !folder.exists()) {
            return Err(format!("the runtime `{}` does not exist", missing.display()));
        }
        let refusal = |cause| format!("cannot sandbox agents: {cause}. For agents that you trust, use --no-sandbox");
        if !self.is_sandboxed() {
            return Ok(());
        }
        self.options.runtimes.iter().try_for_each(|runtime| self.check_base_python(runtime))?;
        sandbox::check().map_err(refusal)
    }

    /// A virtual environment holds only packages, and a link to the Python that made it.
    fn check_base_python(&self, runtime: &Path) -> Result<(), String> {
        let Ok(settings) = fs::read_to_string(runtime.join("pyvenv.cfg")) else { return Ok(()) };
        let stated = settings.lines().filter_map(|line| line.split_once('=')).find(|(key, _)| key.trim() == "home");
        let stated = stated.map(|(_, folder)| PathBuf::from(folder.trim()));
        let linked = runtime.join("bin/python").canonicalize().ok().and_then(|file| Some(file.parent()?.to_owned()));
        // A copied interpreter still needs the library of the one that it was copied from.
        let is_link = runtime.join("bin/python").is_symlink();
        let Some(programs) = linked.filter(|_| is_link).or(stated).filter(|folder| !self.is_runtime(folder)) else {
            return Ok(());
        };
        let base = programs.parent().unwrap_or(&programs).display();
        let remedy = if programs.exists() { format!("add --runtime {base} after it") } else { "that has gone".into() };
        Err(format!("the runtime `{}` is a virtual environment of the Python in `{base}`; {remedy}", runtime.display()))
    }

    pub fn reuses_processes(&self) -> bool {
        self.options.reuse_processes
    }

    /// Where a path in the agent's spec leads.
    pub fn locate(&self, path: &str) -> Result<PathBuf, String> {
        self.home.map_or_else(|| Ok(path.into()), |home| home.locate(path))
    }

    /// The agent's `PATH`. The operator's own would let a stranger choose among the operator's programs.
    pub fn search_path(&self) -> OsString {
        if !self.is_sandboxed() {
            return env::var_os("PATH").unwrap_or_default();
        }
        let folders = self.runtimes().map(|runtime| runtime.join("bin"));
        env::join_paths(folders.chain(sandbox::SYSTEM_PATH.map(PathBuf::from))).unwrap_or_default()
    }

    /// Whether every sandboxed agent may read `path`.
    pub fn is_runtime(&self, path: &Path) -> bool {
        let mut runtimes = self.runtimes().chain(sandbox::SYSTEM_FOLDERS.map(PathBuf::from));
        path.canonicalize().is_ok_and(|path| runtimes.any(|runtime| path.starts_with(runtime)))
    }

    fn runtimes(&self) -> impl Iterator<Item = PathBuf> {
        self.options.runtimes.iter().filter_map(|folder| folder.canonicalize().ok())
    }

    /// How to run `task`, whose `code` and `data` are the files that its spec names, away from the game's `secrets`.
    pub fn launch(
        &self,
        task: Task,
        code: &[PathBuf],
        data: &[PathBuf],
        secrets: &[PathBuf],
    ) -> Result<Launch, String> {
        self.check()?;
        let worker = worker::find(self.options).and_then(|worker| path::absolute(worker).ok());
        let needs_worker = self.is_sandboxed() || self.options.memory_limit.is_some() || matches!(task, Task::Library);
        if worker.as_deref().map_or(needs_worker, |worker| !worker.is_file()) {
            return Err("cannot find the `parlour` command, which runs agents apart; set PARLOUR_WORKER to it".into());
        }
        let access = self.is_sandboxed().then(|| {
            let own = match self.home {
                // The library may be a bundled one. All else that an entry names is in its folder.
                Some(home) if matches!(task, Task::Library) => [&[home.folder().to_owned()], code].concat(),
                Some(home) => vec![home.folder().to_owned()],
                None => code.iter().flat_map(|file| sandbox::surroundings(file)).chain(data.to_vec()).collect(),
            };
            Access::new(own.into_iter().chain(self.runtimes()), secrets.iter().chain(&self.options.secrets))
                .with_scratch(self.options.limits().scratch_mib, self.home.is_some())
        });
        Ok(Launch {
            task,
            worker,
            access,
            folder: self.home.map(|home| home.folder().to_owned()),
            bare_path: (self.is_sandboxed() || self.home.is_some()).then(|| self.search_path()),
            shared_file: (!self.is_sandboxed()).then(SharedFile::new),
            limits: self.options.limits(),
        })
    }
}
