//! An agent's process: asked a line at a time under limits, then asked to go, killed, and reaped.

mod clock;
pub(crate) mod exit;
mod launch;
mod log;
mod runtimes;
mod shared_file;
pub(crate) mod tree;

use std::{
    io,
    pin::pin,
    process::{Child, ExitStatus},
    thread,
    time::{Duration, Instant},
};

#[cfg(unix)]
use rustix::process::{Pid, Signal, kill_process_group};
use tokio::{
    io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader},
    process::{ChildStderr, ChildStdin, ChildStdout},
    time::timeout,
};

use self::{clock::Clock, log::Log, runtimes::Foreground};
pub(crate) use self::{
    launch::{Launch, Task},
    shared_file::SharedFile,
};
use crate::{Failure, FaultKind, options::Limits, protocol::Reply};

/// How long an agent has to leave once its input is closed.
pub(crate) const GRACE: Duration = Duration::from_secs(1);

/// How long a keeper has to clear up.
const CLEARING_UP: Duration = Duration::from_secs(20);

/// The longest time between looks at an agent whose whole game is limited.
const GAME_TICK: Duration = Duration::from_millis(10);

/// Which time ran out.
enum Overrun {
    Reply,
    Game(Duration),
}

pub(crate) struct Process {
    family: Family,
    /// `None` once it has been stopped.
    pipes: Option<Pipes>,
    log: Log,
    line: Vec<u8>,
    limits: Limits,
    /// The time that it has taken in this game, if that is limited.
    game: Option<Clock>,
    is_frozen: bool,
}

struct Pipes {
    input: ChildStdin,
    output: BufReader<ChildStdout>,
    runtime: Foreground,
}

impl Process {
    pub fn spawn(launch: &Launch) -> Result<Self, Failure> {
        Self::try_spawn(launch).map_err(|error| {
            let cause = format!("cannot start a process: {error}");
            // With a keeper, it is this program's own file that did not start: the machine is short of something.
            if launch.is_kept() { Failure::Unavailable(cause) } else { FaultKind::Crash.because(cause) }
        })
    }

    fn try_spawn(launch: &Launch) -> io::Result<Self> {
        let (_context, runtime) = (runtimes::background()?.enter(), Foreground::new()?);
        let mut family = Family::new(launch.command().spawn()?, launch.is_kept())?;
        let Child { stdin, stdout, stderr, .. } = &mut family.head;
        let (Some(input), Some(output), Some(errors)) = (stdin.take(), stdout.take(), stderr.take()) else {
            return Err(io::ErrorKind::BrokenPipe.into());
        };
        let log = Log::drain(ChildStderr::from_std(errors)?, launch.limits.log);
        let (input, output) = {
            let _context = runtime.enter();
            (ChildStdin::from_std(input)?, BufReader::new(ChildStdout::from_std(output)?))
        };
        Ok(Self {
            family,
            pipes: Some(Pipes { input, output, runtime }),
            log,
            line: Vec::new(),
            limits: launch.limits,
            game: None,
            is_frozen: false,
        })
    }

    pub fn id(&self) -> u32 {
        self.family.head.id()
    }

    pub fn is_running(&mut self) -> bool {
        matches!(self.family.head.try_wait(), Ok(None))
    }

    pub fn start_game_clock(&mut self) {
        self.game = self.limits.game.map(|limit| Clock::from_now(limit, tree::activity(self.id())));
    }

    /// Suspends a sandboxed agent between games, so that it cannot take processors from those who are playing.
    pub fn freeze(&mut self) {
        self.set_frozen(true);
    }

    pub fn thaw(&mut self) {
        self.set_frozen(false);
    }

    fn set_frozen(&mut self, is_frozen: bool) {
        if std::mem::replace(&mut self.is_frozen, is_frozen) != is_frozen && self.is_running() {
            #[cfg(unix)]
            self.family.signal(if is_frozen { Signal::STOP } else { Signal::CONT });
        }
    }

    /// Sends a line and reads the reply. After a failure, the process is gone.
    pub fn ask(&mut self, request: &[u8], limit: Duration, purpose: &str) -> Result<Reply, Failure> {
        let too_slow = |limit: Duration, purpose: &str| {
            FaultKind::Timeout.because(format!("it took more than {} s {purpose}", limit.as_secs_f64()))
        };
        let reply = match self.exchange(request, limit) {
            Err(Overrun::Game(limit)) => Err(too_slow(limit, "over the whole game")),
            Err(Overrun::Reply) => Err(too_slow(limit, purpose)),
            Ok(()) if self.line.ends_with(b"\n") => Reply::parse(&self.line),
            Ok(()) if self.line.len() > self.limits.line => {
                Err(FaultKind::Protocol.because(format!("it wrote a line of more than {} bytes", self.limits.line)))
            }
            Ok(()) => Err(exit::explain(self.family.status_within(GRACE), self.family.is_kept, &self.limits)),
        };
        reply.inspect_err(|_| self.kill())
    }

    /// Fills `line` up to a line end, the limit on length or the end of the output, unless time runs out first.
    fn exchange(&mut self, request: &[u8], limit: Duration) -> Result<(), Overrun> {
        let mut clock = Clock::new(limit);
        let id = self.id();
        self.line.clear();
        let Some(Pipes { input, output, runtime }) = &mut self.pipes else { return Ok(()) };
        let mut exchange = pin!(async {
            // A broken pipe shows as the end of the output, which may still hold the agent's last words.
            let _ = input.write_all(request).await.and(input.flush().await);
            let _ = output.take(self.limits.line as u64 + 1).read_until(b'\n', &mut self.line).await;
        });
        // A game has many replies, and sleep is seen only in those that outlast a tick.
        let tick = self.game.as_ref().map_or(clock.tick(), |game| clock.tick().min(game.tick()).min(GAME_TICK));
        let game = &mut self.game;
        let outcome = runtime.block_on(async {
            loop {
                let start = Instant::now();
                if timeout(tick, &mut exchange).await.is_ok() {
                    let time = start.elapsed().min(tick);
                    let late = game.take_if(|game| game.has_run_out_by_reply(time, || tree::activity(id)));
                    return Some(late.map_or(Ok(()), |game| Err(Overrun::Game(game.limit()))));
                }
                let activity = tree::activity(id);
                if clock.has_run_out(tick, activity) {
                    return Some(Err(Overrun::Reply));
                }
                if let Some(game) = game.take_if(|game| game.has_run_out(tick, activity)) {
                    return Some(Err(Overrun::Game(game.limit())));
                }
            }
        });
        outcome.unwrap_or(Err(Overrun::Reply))
    }

    /// Ends it and all that it started, without asking.
    pub fn kill(&mut self) {
        self.pipes = None;
        self.family.end();
        self.log.close();
    }

    /// The end of what it has logged since the last call.
    pub fn take_log(&mut self) -> Option<String> {
        self.log.take()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.pipes = None;
        if !self.is_frozen {
            self.family.status_within(GRACE);
        }
        self.kill();
    }
}

/// A child process, which is the agent or its keeper, and all that descends from it.
struct Family {
    head: Child,
    is_kept: bool,
    /// The agent's process group, once it has been looked for.
    #[cfg(unix)]
    group: Option<Pid>,
    /// Windows ends a job's processes when its last handle closes, however this process ends.
    #[cfg(windows)]
    job: Option<win32job::Job>,
}

impl Family {
    #[cfg(not(windows))]
    fn new(head: Child, is_kept: bool) -> io::Result<Self> {
        Ok(Self { head, is_kept, group: None })
    }

    #[cfg(unix)]
    fn signal(&mut self, signal: Signal) {
        self.group = self.group.or_else(|| tree::group_under(self.head.id()));
        let _ = self.group.map(|group| kill_process_group(group, signal));
    }

    #[cfg(windows)]
    fn new(head: Child, is_kept: bool) -> io::Result<Self> {
        use std::os::windows::io::AsRawHandle;
        let mut family = Self { head, is_kept, job: None };
        let job = win32job::Job::create_with_limit_info(win32job::ExtendedLimitInfo::new().limit_kill_on_job_close())?;
        job.assign_process(family.head.as_raw_handle() as isize)?;
        family.job = Some(job);
        Ok(family)
    }

    fn status_within(&mut self, time: Duration) -> Option<ExitStatus> {
        let (start, mut pause) = (Instant::now(), Duration::from_micros(200));
        loop {
            match self.head.try_wait() {
                Ok(None) if start.elapsed() < time => thread::sleep(pause),
                status => return status.ok().flatten(),
            }
            pause = (pause * 3 / 2).min(Duration::from_millis(10));
        }
    }

    fn end(&mut self) {
        #[cfg(windows)]
        drop(self.job.take());
        let start = Instant::now();
        while matches!(self.head.try_wait(), Ok(None)) {
            // A keeper leaves by itself, once it has reaped everything.
            tree::kill_descendants(self.head.id());
            if !self.is_kept || start.elapsed() > CLEARING_UP {
                let _ = self.head.kill();
            }
            self.status_within(Duration::from_millis(20));
        }
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        self.end();
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;
    use crate::{HostOptions, program::Program};

    #[test]
    fn without_a_keeper_a_program_still_answers_and_is_still_stopped() {
        let script = r#"read line; echo '{"type": "ok"}'; read line; echo stuck >&2; exec sleep 600"#;
        let program = Program { path: "/bin/sh".into(), arguments: vec!["-c".into(), script.into()], params: vec![] };
        let (task, limits) = (Task::Program(program), HostOptions::default().limits());
        let launch =
            Launch { task, worker: None, access: None, folder: None, bare_path: None, shared_file: None, limits };
        let mut process = Process::spawn(&launch).unwrap();
        assert!(matches!(process.ask(b"\n", limits.start, "to start"), Ok(Reply::Ok { .. })));
        let failure = process.ask(b"\n", Duration::from_millis(100), "to move").err();
        assert_eq!(failure, Some(FaultKind::Timeout.because("it took more than 0.1 s to move")));
        assert_eq!(process.take_log().as_deref(), Some("stuck\n"));
        assert!(tree::activity(process.id()).is_none());
    }
}
