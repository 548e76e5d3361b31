//! The processes that a host starts from the `parlour` command: keepers, and workers that play a library.
//!
//! A host finds that command in [`HostOptions::worker`], or else `PARLOUR_WORKER`, or else it is this program if that
//! has called [`offer_this_program`], or else it lies beside this program or on the `PATH`.

#[cfg(unix)]
mod keeper;
mod serve;

use std::{env, ffi::OsString, path::PathBuf, sync::OnceLock};

pub(crate) use self::serve::{Opening, Rules};
use crate::{Host, HostOptions, LoadError, program::executable, sandbox::Access};

/// The version of all that passes between a host and its workers: these arguments, exit codes and messages.
pub(crate) const LINK: u32 = 2;

static THIS_PROGRAM: OnceLock<Option<PathBuf>> = OnceLock::new();

/// Says that this program passes the arguments of its `worker` subcommand to [`run`].
pub fn offer_this_program() {
    THIS_PROGRAM.get_or_init(|| env::current_exe().ok());
}

pub(crate) fn find(options: &HostOptions) -> Option<PathBuf> {
    let chosen = options.worker.clone().or_else(|| env::var_os("PARLOUR_WORKER").map(PathBuf::from));
    chosen.or_else(|| THIS_PROGRAM.get()?.clone()).or_else(|| {
        let beside = env::current_exe().ok().and_then(|program| Some(program.parent()?.to_owned()));
        let path = env::var_os("PATH").unwrap_or_default();
        let folders = beside.into_iter().chain(env::split_paths(&path));
        folders.filter(|folder| folder.is_absolute()).find_map(|folder| executable(folder.join("parlour")))
    })
}

/// The arguments of `parlour worker`, which only a host writes.
#[derive(Debug, clap::Args)]
#[group(id = "worker-arguments")]
pub struct Args {
    #[arg(long)]
    link: u32,
    /// In MiB.
    #[arg(long)]
    memory: u32,
    #[command(subcommand)]
    job: Job,
}

#[derive(Debug, clap::Subcommand)]
enum Job {
    /// Run a command, and leave nothing of it behind.
    #[cfg(unix)]
    Keep {
        #[arg(long)]
        arena: i32,
        #[arg(last = true, required = true)]
        command: Vec<OsString>,
    },
    /// Enter the sandbox, and become a command.
    Confine {
        #[command(flatten)]
        access: Access,
        #[arg(last = true, required = true)]
        command: Vec<OsString>,
    },
    /// Play a library's agent.
    Serve {
        #[command(flatten)]
        access: Option<Access>,
    },
}

/// Does a worker's job, and returns its exit code. `built_in` makes a host with the agents that are linked in.
pub fn run(args: Args, built_in: impl FnOnce() -> Result<Host, LoadError>) -> Result<u8, String> {
    if args.link != LINK {
        return Err(format!("this `parlour` is a worker of version {LINK}, and version {} is needed", args.link));
    }
    match args.job {
        #[cfg(unix)]
        Job::Keep { arena, command } => keeper::keep(&command, arena, args.memory),
        Job::Confine { access, command } => access.enter(args.memory).and_then(|()| become_command(&command)),
        Job::Serve { access } => {
            access.map_or(Ok(()), |access| access.enter(args.memory))?;
            serve::serve(built_in).map(|()| 0).map_err(|error| format!("the worker lost its host: {error}"))
        }
    }
}

fn become_command(words: &[OsString]) -> Result<u8, String> {
    #[cfg(unix)]
    let error = std::os::unix::process::CommandExt::exec(std::process::Command::new(&words[0]).args(&words[1..]));
    #[cfg(not(unix))]
    let error = std::io::Error::from(std::io::ErrorKind::Unsupported);
    Err(format!("cannot run `{}` in the sandbox: {error}", words[0].display()))
}
