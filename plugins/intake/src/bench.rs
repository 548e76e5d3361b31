//! Where an entry is prepared: its files, and tools that are run on them under limits.

use std::{
    collections::VecDeque,
    fs::{self, File},
    io::{self, Read},
    path::{Path, PathBuf},
    process::Command,
    sync::mpsc::{self, RecvTimeoutError},
    thread,
    time::{Duration, Instant},
};

use parlour_engine::is_disruptive;
use parlour_host::{Host, workshop::Workshop};
use tempfile::TempDir;
use walkdir::WalkDir;

use crate::{Error, names};

/// The folder within an entry where compilers keep what is not wanted afterwards.
pub const BUILD_FOLDER: &str = ".build";

const LARGEST_SOURCE: u64 = 4 << 20;
const LOG_BYTES_SHOWN: usize = 4000;
const LOOK_EVERY: Duration = Duration::from_millis(500);
/// What a file is taken to cost at least, so that a great many empty ones count too.
const BLOCK: u64 = 4096;

/// How installers say that the fault is the machine's.
const SIGNS_OF_NO_NETWORK: [&str; 6] =
    ["Retrying (Retry(", "ENOTFOUND", "ECONNRE", "EAI_AGAIN", "ETIMEDOUT", "spurious network error"];

/// What installing and compiling one entry may take.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// By the wall clock.
    pub time: Duration,
    /// Of the disk, in MiB.
    pub space: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self { time: Duration::from_secs(600), space: 2048 }
    }
}

pub(crate) struct Bench<'a> {
    pub workshop: Workshop<'a>,
    /// As they were before anything was installed.
    pub files: Vec<String>,
    pub notes: Vec<String>,
    /// Where installers stand, since they read settings and modules from there.
    pub elsewhere: TempDir,
    limits: Limits,
    start: Instant,
}

/// A tool that is ready to run.
pub(crate) struct Tool {
    pub command: Command,
    is_installer: bool,
}

impl<'a> Bench<'a> {
    pub fn new(host: &'a Host, folder: &Path, limits: Limits) -> Result<Self, Error> {
        let (workshop, elsewhere) = (Workshop::new(host, folder).map_err(Error::System)?, tempfile::tempdir()?);
        let files = files_in(workshop.folder());
        Ok(Self { workshop, files, notes: Vec::new(), elsewhere, limits, start: Instant::now() })
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.workshop.folder().join(name)
    }

    pub fn has(&self, name: &str) -> bool {
        self.files.iter().any(|file| file == name)
    }

    pub fn read(&self, name: &str) -> Result<String, Error> {
        parlour_text::read(&self.path(name), LARGEST_SOURCE).map_err(|cause| Error::Refused(self.without_paths(&cause)))
    }

    /// The files with one of these `extensions`, but for tests and what is hidden.
    pub fn sources(&self, extensions: &[&str]) -> Vec<String> {
        let is_aside = |part: &str| {
            let stem = part.split('.').next().unwrap_or_default();
            ["", "test", "tests", "conftest", "node_modules"].contains(&stem)
                || stem.starts_with("test_")
                || ["_test", "Test", "Tests"].iter().any(|end| stem.ends_with(end))
        };
        let files = self.files.iter().filter(|name| names::has_extension(name, extensions));
        files.filter(|name| !name.split('/').any(is_aside)).cloned().collect()
    }

    /// Those of `files` whose text has one of these `signs`.
    pub fn mentioning(&self, files: &[String], signs: &[&str]) -> Vec<String> {
        let mentions = |name: &&String| self.read(name).is_ok_and(|text| signs.iter().any(|sign| text.contains(sign)));
        files.iter().filter(mentions).cloned().collect()
    }

    /// The program that `name` will mean to the entry.
    pub fn program(&self, name: &str) -> Result<PathBuf, Error> {
        let lack = || format!("this machine has no `{name}` for entries; install it, or add it with --runtime");
        self.workshop.find(name).ok_or_else(|| Error::System(lack()))
    }

    /// A tool with the operator's network and settings. Nothing of the entry may reach it unchecked.
    pub fn installer(&self, program: &Path) -> Result<Tool, Error> {
        let mut command = self.workshop.trusted(program).map_err(Error::System)?;
        command.current_dir(&self.elsewhere).env("TMPDIR", self.elsewhere.path());
        Ok(Tool { command, is_installer: true })
    }

    /// A tool that is confined to the entry's folder and its `toolchain`.
    pub fn compiler(&self, program: &Path, toolchain: &[PathBuf]) -> Result<Tool, Error> {
        let mut command = self.workshop.confined(program, toolchain).map_err(Error::System)?;
        fs::create_dir_all(self.path(BUILD_FOLDER))?;
        command.envs(["HOME", "TMPDIR"].map(|name| (name, self.path(BUILD_FOLDER))));
        Ok(Tool { command, is_installer: false })
    }

    /// Runs `tool` for a `purpose`, such as "compiling it". An error has the end of what it printed.
    pub fn run(&self, purpose: &str, Tool { mut command, is_installer }: Tool) -> Result<(), Error> {
        let (output, writer) = io::pipe()?;
        let mut child = command.stdout(writer.try_clone()?).stderr(writer).spawn()?;
        drop(command);
        let (sender, ended) = mpsc::channel();
        thread::Builder::new().spawn(move || sender.send(tail(output)))?;
        let (mut excess, lifeline) = (None, child.stdin.take());
        let mut log = ended.recv_timeout(LOOK_EVERY);
        while log == Err(RecvTimeoutError::Timeout) && excess.is_none() {
            excess = self.excess();
            log = ended.recv_timeout(LOOK_EVERY);
        }
        // Its keeper ends it, with all that it started, once its input is closed.
        drop(lifeline);
        #[cfg(not(unix))]
        let _ = excess.as_ref().map(|_| child.kill());
        let status = child.wait()?;
        let log = self.without_paths(&log.or_else(|_| ended.recv_timeout(LOOK_EVERY)).unwrap_or_default());
        let cause = match excess.or_else(|| self.excess()) {
            None if status.success() => return Ok(()),
            None => self.workshop.explain(status),
            Some(excess) => excess,
        };
        let is_offline = is_installer && SIGNS_OF_NO_NETWORK.iter().any(|sign| log.contains(sign));
        let is_machines = is_offline || log.contains("No space left on device") || log.contains("No module named pip");
        let lines: String =
            log.lines().filter(|line| !line.trim().is_empty()).flat_map(|line| ["\n    ", line]).collect();
        let message = format!("{purpose} failed: {cause}{lines}");
        Err(if is_machines { Error::System(message) } else { Error::Refused(message) })
    }

    /// `text` without the place of the entry on this machine, which means nothing to its author.
    pub fn without_paths(&self, text: &str) -> String {
        text.replace(&self.path("").display().to_string(), "").replace(|c: char| is_disruptive(c) && c != '\n', " ")
    }

    fn excess(&self) -> Option<String> {
        let Limits { time, space } = self.limits;
        let entries = [self.workshop.folder(), self.elsewhere.path()].into_iter().flat_map(WalkDir::new);
        // A compiler could hide what it writes in a folder that cannot be listed.
        let size = |entry: walkdir::Result<walkdir::DirEntry>| match entry.and_then(|entry| entry.metadata()) {
            Ok(metadata) => metadata.len().max(BLOCK),
            Err(error) if error.io_error().is_some_and(|error| error.kind() == io::ErrorKind::NotFound) => 0,
            Err(_) => u64::MAX,
        };
        if self.start.elapsed() > time {
            Some(format!("it took more than the limit of {} s", time.as_secs()))
        } else {
            let used = entries.map(size).fold(0, u64::saturating_add);
            (used > space << 20).then(|| format!("it took more than the limit of {space} MiB on the disk"))
        }
    }
}

/// The names of the plain files under `folder`, in order.
pub(crate) fn files_in(folder: &Path) -> Vec<String> {
    let files = WalkDir::new(folder).sort_by_file_name().into_iter().flatten().filter(|it| it.file_type().is_file());
    files.filter_map(|file| Some(file.path().strip_prefix(folder).ok()?.to_str()?.replace('\\', "/"))).collect()
}

/// Whether `file` starts with one of these `marks`.
pub(crate) fn starts_with(file: &Path, marks: &[&[u8]]) -> bool {
    let mut start = Vec::new();
    let read = file.is_file() && File::open(file).and_then(|file| file.take(4).read_to_end(&mut start)).is_ok();
    read && marks.iter().any(|mark| start.starts_with(mark))
}

/// Reads to the end, and keeps the last of it.
fn tail(mut output: impl Read) -> String {
    let (mut kept, mut chunk) = (VecDeque::<u8>::new(), [0; 1 << 14]);
    while let Ok(length @ 1..) = output.read(&mut chunk) {
        kept.extend(&chunk[..length]);
        kept.drain(..kept.len().saturating_sub(LOG_BYTES_SHOWN));
    }
    String::from_utf8_lossy(kept.make_contiguous()).into_owned()
}
