//! Plays one seat through a process.

use std::sync::Arc;

use parlour_engine::{Action, Legal, Note, Outcome, Seat, Seed};
use serde_json::Value;

use super::Remote;
use crate::{
    Failure, FaultKind, Player,
    process::{Process, Task},
    protocol::{self, EndingName, Reply, Request, printable},
};

/// How many workers' lines on usage are kept. A leaderboard sums them, so it is more than a run has threads.
const USAGE_LINES: usize = 4096;

#[derive(serde::Serialize)]
#[serde(untagged)]
enum Events<'a> {
    Objects(Vec<Value>),
    Records(&'a [u8]),
}

pub(super) struct RemotePlayer {
    remote: Arc<Remote>,
    process: Process,
    /// Whether the process has been in a game.
    has_played: bool,
    text: String,
}

impl RemotePlayer {
    pub fn new(remote: Arc<Remote>, process: Process) -> Self {
        Self { remote, process, has_played: false, text: String::new() }
    }

    fn is_sandboxed(&self) -> bool {
        self.remote.launch.access.is_some()
    }

    fn events<'a>(&self, records: &'a [u8]) -> Result<Events<'a>, Failure> {
        match self.remote.launch.task {
            Task::Library => Ok(Events::Records(records)),
            Task::Program(_) => {
                self.remote.game.events_json(records).map(Events::Objects).map_err(|e| FaultKind::Error.because(e))
            }
        }
    }

    fn ask(&mut self, request: &Request<Events<'_>>, purpose: &str) -> Result<Reply, Failure> {
        let reply = self.process.ask(&protocol::line(request), self.remote.launch.limits.decision, purpose);
        reply.map_err(|failure| self.remote.judge(failure))
    }

    /// Returns the line on usage, if there is one.
    fn tell(&mut self, request: &Request<Events<'_>>, purpose: &str) -> Result<Option<String>, Failure> {
        match self.ask(request, purpose)? {
            Reply::Ok { usage } => Ok(usage),
            other => Err(other.out_of_turn("ok")),
        }
    }
}

impl Player for RemotePlayer {
    fn begin(&mut self, seat: Seat, seed: Seed) -> Result<(), Failure> {
        if std::mem::replace(&mut self.has_played, true) && self.is_sandboxed() {
            self.process.kill();
            self.process = Process::spawn(&self.remote.launch)?;
            self.remote.shake_hands(&mut self.process).map_err(|failure| self.remote.judge(failure))?;
        }
        self.tell(&Request::Begin { seat, seed }, "to begin a game").map(drop)
    }

    fn act(&mut self, events: &[u8], legal: &Legal, note: &mut Note) -> Result<Action<'_>, Failure> {
        let (events, free_text) = (self.events(events)?, legal.free_text);
        let choice = match self.ask(&Request::Act { events, legal: legal.iter().collect(), free_text }, "to move")? {
            Reply::Action(choice) => choice,
            other => return Err(other.out_of_turn("action")),
        };
        let illegal = |_| FaultKind::IllegalAction.because(format!("action {} is not legal now", choice.action));
        let index = u32::try_from(choice.action).map_err(illegal)?;
        choice.write_note(note);
        self.text = choice.text.unwrap_or_default();
        Ok(Action { index, text: &self.text })
    }

    fn end(&mut self, events: &[u8], outcome: &Outcome) -> Result<(), Failure> {
        let (events, scores, ending) = (self.events(events)?, outcome.scores().to_vec(), EndingName::of(outcome));
        let usage = self.tell(&Request::End { events, scores, ending }, "to end a game")?;
        if self.is_sandboxed() {
            self.process.kill();
        } else if let (Some(line), Ok(mut lines)) = (usage, self.remote.usage.lock())
            && (lines.len() < USAGE_LINES || lines.contains_key(&self.process.id()))
        {
            lines.insert(self.process.id(), printable(&line, 200));
        }
        Ok(())
    }

    fn take_log(&mut self) -> Option<String> {
        self.process.take_log()
    }
}
