//! The talk between the command and the trainer: a job down its standard input, and a result back, both as JSON.

mod installation;

use std::{
    io::{self, Read, Write},
    process::{Command, Stdio},
};

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use self::installation::Installation;
use crate::{Detect, Error, Settings, Train};

const VERSION: &str = concat!(env!("CARGO_PKG_VERSION"), "/3");
/// How the dynamic loader exits when a library or a symbol is missing.
const LOADER_FAILED: i32 = 127;

/// Something for the trainer to do. Each result comes [`Reported`](crate::Reported), with the settings as resolved.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Job {
    /// It gives a [`Training`](crate::Training).
    Train(Train),
    /// It gives a [`Population`](crate::Population).
    Population(Train),
    /// It gives an [`Exploitation`](crate::Exploitation) of the one agent.
    Exploit(Train),
    /// It gives a [`Detection`](crate::Detection).
    Detect(Detect),
    /// It gives an [`ArmsRace`](crate::ArmsRace).
    ArmsRace(Detect),
}

impl Job {
    /// Has the trainer do it. The trainer stops if this process does.
    pub fn run<T: DeserializeOwned>(&self) -> Result<T, Error> {
        match self {
            Self::Train(train) | Self::Population(train) | Self::Exploit(train) => train.check()?,
            Self::Detect(detect) | Self::ArmsRace(detect) => detect.check()?,
        }
        let installation = Installation::of_this_program();
        let (program, job) =
            (installation.trainer().map_err(Error::Run)?, serde_json::to_string(self).map_err(Error::input)?);
        let failed = |cause: String| Error::Run(format!("the trainer `{}` {cause}", program.display()));
        let broken = |cause: &str| failed(format!("{cause}; {}", installation.remedy()));
        let child = Command::new(&program).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut child = child.map_err(|error| broken(&format!("cannot start: {error}")))?;
        let (mut lifeline, mut output) = (child.stdin.take(), Vec::new());
        // If either fails, the trainer has gone, and its status says why.
        let _ = lifeline.as_mut().map(|input| writeln!(input, "{VERSION}\n{job}"));
        let _ = child.stdout.take().map(|mut reply| reply.read_to_end(&mut output));
        let status = child.wait().map_err(|error| failed(format!("was lost: {error}")))?;
        // A plugin may have printed before the reply.
        let reply = output.trim_ascii_end().rsplit(|&byte| byte == b'\n').next().unwrap_or_default();
        serde_json::from_slice(reply).unwrap_or_else(|_| match status.code() {
            Some(LOADER_FAILED) => Err(broken("cannot load the libtorch that it was built with")),
            Some(0) => Err(broken("is from another build")),
            _ => Err(failed(format!("stopped ({status})"))),
        })
    }
}

/// The trainer's side: reads the job, and from then on ends the process as soon as the command has gone.
pub fn receive() -> Result<Job, Error> {
    let mut lines = io::stdin().lines().map_while(Result::ok);
    let remedy = || Installation::of_this_program().remedy();
    let stale = || Error::Run(format!("the trainer is from another build than the command; {}", remedy()));
    let job = lines.next().filter(|version| version == VERSION).and_then(|_| lines.next()).ok_or_else(stale)?;
    drop(lines);
    std::thread::spawn(|| {
        let _ = io::copy(&mut io::stdin(), &mut io::sink());
        // An orderly exit would run libtorch's destructors under the thread that is still computing.
        #[cfg(unix)]
        let _ = rustix::process::kill_process(rustix::process::getpid(), rustix::process::Signal::KILL);
        std::process::abort();
    });
    serde_json::from_str(&job).map_err(|_| stale())
}
