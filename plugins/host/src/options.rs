//! How a host is set up. The same struct is a group of flags and a part of a tournament file.

use std::{
    num::NonZeroU32,
    path::{Path, PathBuf},
    str::FromStr,
    time::Duration,
};

use serde::Deserialize;

const HEADING: &str = "Running agents apart";

/// How agents are found and run.
#[derive(Clone, Debug, Default, clap::Args, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct HostOptions {
    /// A shared library of agents or games, or a Python file of games. They take the place of bundled ones of the same name
    #[arg(long = "plugin", value_name = "PATH")]
    pub plugins: Vec<PathBuf>,
    /// A library of games that is trusted to run in this process, as a game must, where --sandbox holds all others apart
    #[arg(long = "game-plugin", value_name = "PATH", help_heading = HEADING)]
    pub game_plugins: Vec<PathBuf>,
    /// Run libraries in worker processes, so that a crash or a hang costs only that game. Programs always run apart
    #[arg(long, help_heading = HEADING)]
    pub isolate: bool,
    /// Run every agent in a fresh process for each game, with no network and no files but its own (Linux only)
    #[arg(long, help_heading = HEADING)]
    pub sandbox: bool,
    /// Trust entries: run them apart, but without the sandbox that they get by default
    #[arg(long, conflicts_with = "sandbox", help_heading = HEADING)]
    pub no_sandbox: bool,
    /// A folder that sandboxed agents may also read, such as a Python installation. Its `bin` leads their PATH
    #[arg(long = "runtime", value_name = "DIR", help_heading = HEADING)]
    pub runtimes: Vec<PathBuf>,
    /// Let a sandboxed process play many games, which spares its start-up. None meets a deal twice
    #[arg(long, help_heading = HEADING)]
    pub reuse_processes: bool,
    /// Time to start; 10 unless given. Any limit that is given also isolates the libraries that are not bundled
    #[arg(long, value_name = "SECONDS", help_heading = HEADING)]
    pub start_limit: Option<Seconds>,
    /// Time for a move; 10 unless given
    #[arg(long, value_name = "SECONDS", help_heading = HEADING)]
    pub move_limit: Option<Seconds>,
    /// Time for all of a player's replies in one game; unlimited unless given
    #[arg(long, value_name = "SECONDS", help_heading = HEADING)]
    pub game_limit: Option<Seconds>,
    /// What a sandboxed process may write, in a place of its own that goes with it; 64 unless given, and 0 for nothing
    #[arg(long, value_name = "MIB", help_heading = HEADING)]
    pub scratch_limit: Option<u32>,
    /// Memory of a player's processes together; 2048 unless given (Linux only)
    #[arg(long, value_name = "MIB", help_heading = HEADING)]
    pub memory_limit: Option<NonZeroU32>,
    /// Length of a line from an agent; 1048576 unless given
    #[arg(long, value_name = "BYTES", help_heading = HEADING)]
    pub line_limit: Option<NonZeroU32>,
    /// How much of the end of an agent's log is kept for a game; 16384 unless given
    #[arg(long, value_name = "BYTES", help_heading = HEADING)]
    pub log_limit: Option<u32>,
    /// The `parlour` command, for a program that embeds the host. See [`worker`](mod@crate::worker) for the default.
    #[arg(skip)]
    pub worker: Option<PathBuf>,
    /// See [`Host::hide`](crate::Host::hide).
    #[arg(skip)]
    #[serde(skip)]
    pub secrets: Vec<PathBuf>,
}

impl HostOptions {
    /// These options, with those of a `file` in `folder` where these are silent.
    pub fn over(self, file: Self, folder: &Path) -> Self {
        let join = |own: Vec<PathBuf>, files: Vec<PathBuf>| {
            own.into_iter().chain(files.iter().map(|path| parlour_text::locate(folder, path))).collect()
        };
        let chose_sandbox = self.sandbox || self.no_sandbox;
        Self {
            plugins: join(self.plugins, file.plugins),
            game_plugins: join(self.game_plugins, file.game_plugins),
            isolate: self.isolate || file.isolate || file.sandbox,
            sandbox: if chose_sandbox { self.sandbox } else { file.sandbox },
            no_sandbox: if chose_sandbox { self.no_sandbox } else { file.no_sandbox },
            runtimes: join(self.runtimes, file.runtimes),
            reuse_processes: self.reuse_processes || file.reuse_processes,
            game_limit: self.game_limit.or(file.game_limit),
            scratch_limit: self.scratch_limit.or(file.scratch_limit),
            start_limit: self.start_limit.or(file.start_limit),
            move_limit: self.move_limit.or(file.move_limit),
            memory_limit: self.memory_limit.or(file.memory_limit),
            line_limit: self.line_limit.or(file.line_limit),
            log_limit: self.log_limit.or(file.log_limit),
            worker: self.worker.or(file.worker.map(|path| parlour_text::locate(folder, &path))),
            secrets: join(self.secrets, file.secrets),
        }
    }

    pub(crate) fn gives_a_limit(&self) -> bool {
        self.start_limit.or(self.move_limit).or(self.game_limit).is_some()
            || self.memory_limit.or(self.line_limit).is_some()
            || self.log_limit.is_some()
    }

    pub(crate) fn limits(&self) -> Limits {
        let time = |limit: Option<Seconds>| limit.map_or(Duration::from_secs(10), |Seconds(time)| time);
        Limits {
            start: time(self.start_limit),
            decision: time(self.move_limit),
            game: self.game_limit.map(|Seconds(time)| time),
            scratch_mib: self.scratch_limit.unwrap_or(64),
            memory_mib: self.memory_limit.map_or(2048, NonZeroU32::get),
            line: self.line_limit.map_or(1 << 20, NonZeroU32::get) as usize,
            log: self.log_limit.unwrap_or(1 << 14) as usize,
        }
    }
}

/// What an agent that runs apart may use.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Limits {
    pub start: Duration,
    pub decision: Duration,
    pub game: Option<Duration>,
    pub scratch_mib: u32,
    pub memory_mib: u32,
    pub line: usize,
    pub log: usize,
}

/// A time limit, from a hundredth of a second to a day.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "f64")]
pub struct Seconds(Duration);

const SECONDS_WANTED: &str = "a time limit is a number of seconds from 0.01 to 86400";

impl TryFrom<f64> for Seconds {
    type Error = &'static str;

    fn try_from(seconds: f64) -> Result<Self, Self::Error> {
        (0.01..=86_400.0).contains(&seconds).then(|| Self(Duration::from_secs_f64(seconds))).ok_or(SECONDS_WANTED)
    }
}

impl FromStr for Seconds {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.trim().trim_end_matches('s').parse::<f64>().map_err(|_| SECONDS_WANTED)?.try_into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn flags_come_before_the_file() {
        let file = r#"{"sandbox": true, "move_limit": 2, "start_limit": 3, "runtimes": ["python"]}"#;
        let flags = HostOptions { no_sandbox: true, move_limit: "0.5".parse().ok(), ..HostOptions::default() };
        let options = flags.over(serde_json::from_str(file).unwrap(), Path::new("cup"));
        assert!(options.no_sandbox && options.isolate && !options.sandbox);
        assert_eq!((options.limits().decision.as_millis(), options.limits().start.as_secs()), (500, 3));
        assert_eq!(options.runtimes, [Path::new("cup/python")]);
    }

    #[test]
    fn a_time_limit_must_be_a_time() {
        for text in ["0", "-1", "nan", "inf", "1e300", "soon", ""] {
            assert_eq!(text.parse::<Seconds>(), Err(SECONDS_WANTED), "{text}");
        }
    }
}
