//! What turning a stranger's files into an entry needs of a host: its programs, and ways to run them.

use std::{
    env,
    path::{Path, PathBuf},
    process::{Command, ExitStatus},
};

use crate::{
    Host, Offer,
    home::Home,
    options::Limits,
    placement::Placement,
    process::{Launch, Task, exit},
    program::{Program, executable},
    remote,
};

/// The folder within an entry whose Python packages it can import.
pub const PACKAGES: &str = ".packages";

/// The memory of a tool's processes together.
pub const TOOL_MEMORY_MIB: u32 = 4096;

/// Runs tools on one entry's folder.
///
/// A tool ends, with all that it started, soon after its standard input is closed or this process ends.
pub struct Workshop<'a> {
    host: &'a Host,
    home: Home,
}

impl<'a> Workshop<'a> {
    /// For the entry in `folder`. It is refused where that entry could not be run.
    pub fn new(host: &'a Host, folder: &Path) -> Result<Self, String> {
        let workshop = Self { host, home: Home::new(folder)? };
        workshop.placement().check().map(|()| workshop)
    }

    /// The entry's folder, with links resolved.
    pub fn folder(&self) -> &Path {
        self.home.folder()
    }

    /// The program that `name` will mean to the entry.
    pub fn find(&self, name: &str) -> Option<PathBuf> {
        env::split_paths(&self.placement().search_path()).find_map(|folder| executable(folder.join(name)))
    }

    /// The agents of a library in the folder, as a worker lists them.
    pub fn agents_of(&self, library: &str) -> Result<Vec<Offer>, String> {
        remote::list(&self.home.locate(library)?, &self.placement()).map(|(offers, _)| offers)
    }

    /// A tool that may run the entrant's code. It is confined as the entry will be, but it can change the folder and
    /// read `toolchain`. Arguments are added to the command as usual.
    pub fn confined(&self, program: &Path, toolchain: &[PathBuf]) -> Result<Command, String> {
        let mut launch = self.launch(program)?;
        launch.access = launch.access.map(|access| access.for_building(toolchain));
        Ok(launch.command())
    }

    /// A tool with the operator's environment, files and network, which must run none of the entrant's code.
    pub fn trusted(&self, program: &Path) -> Result<Command, String> {
        let mut command = Launch { access: None, folder: None, bare_path: None, ..self.launch(program)? }.command();
        command.env("PATH", env::var_os("PATH").unwrap_or_default());
        Ok(command)
    }

    /// How a tool that failed came to end, in words.
    pub fn explain(&self, status: ExitStatus) -> String {
        exit::in_words(status, cfg!(unix), TOOL_MEMORY_MIB).1
    }

    fn launch(&self, program: &Path) -> Result<Launch, String> {
        let task = Task::Program(Program { path: program.to_owned(), arguments: Vec::new(), params: Vec::new() });
        let launch = self.placement().launch(task, &[], &[], &[])?;
        Ok(Launch { limits: Limits { memory_mib: TOOL_MEMORY_MIB, ..launch.limits }, shared_file: None, ..launch })
    }

    fn placement(&self) -> Placement<'_> {
        Placement::new(self.host.options(), Some(&self.home))
    }
}
