//! Plays one seat through a process.

use std::sync::Arc;

use parlour_engine::{Action, Heard, Legal, Note, Outcome, Seat, Seed, Series};
use serde_json::Value;

use super::{Remote, processes::Processes};
use crate::{
    Failure, FaultKind, Player,
    driver::not_offered,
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
    processes: Processes,
    /// The deal of the next game, if the arena has said and processes may be reused.
    next_deal: Option<u64>,
    /// Whether a sandboxed process outlives this game.
    is_kept: bool,
    unheard: Vec<Heard>,
    text: String,
    reasons: Option<String>,
}

impl RemotePlayer {
    pub fn new(remote: Arc<Remote>, process: Process) -> Self {
        let (processes, unheard) = (Processes::new(process), Vec::new());
        Self { remote, processes, next_deal: None, is_kept: false, unheard, text: String::new(), reasons: None }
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

    /// The lines that go with these `records`, each placed by the items of [`events`](Self::events) before it.
    fn heard(&mut self, records: &[u8]) -> Vec<Heard> {
        let lines = std::mem::take(&mut self.unheard);
        match self.remote.launch.task {
            Task::Library => lines,
            Task::Program(_) => {
                lines.into_iter().map(|line| line.counted_in_events(&self.remote.game, records)).collect()
            }
        }
    }

    /// A series has fresh deals, so one process may play all of it.
    fn start_game(&mut self, seat: Seat, seed: Seed, series: Option<Series>) -> Result<(), Failure> {
        let (deal, goes_on) = (self.next_deal.take(), self.is_kept && series.is_some_and(|series| series.game > 0));
        self.is_kept = deal.is_some() || series.is_some_and(|series| series.game + 1 < series.games);
        match (self.is_sandboxed(), goes_on) {
            (true, true) => self.processes.stay_for(deal),
            (true, false) => self.processes.seat_for(deal, &self.remote)?,
            (false, _) => {}
        }
        self.processes.seated().start_game_clock();
        self.tell(&Request::Begin { seat, seed, series }, "to begin a game").map(drop)
    }

    fn ask(&mut self, request: &Request<Events<'_>>, purpose: &str) -> Result<Reply, Failure> {
        let reply = self.processes.seated().ask(&protocol::line(request), self.remote.launch.limits.decision, purpose);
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
    fn expect_deal(&mut self, deal: u64) {
        self.next_deal = self.remote.reuses_processes.then_some(deal);
    }

    fn begin(&mut self, seat: Seat, seed: Seed) -> Result<(), Failure> {
        self.start_game(seat, seed, None)
    }

    fn begin_in_series(&mut self, seat: Seat, seed: Seed, series: &Series) -> Result<(), Failure> {
        self.start_game(seat, seed, Some(*series))
    }

    fn hear(&mut self, line: Heard) {
        self.unheard.push(line);
    }

    fn reasons(&mut self) -> Option<String> {
        self.reasons.take()
    }

    fn act(&mut self, events: &[u8], legal: &Legal, note: &mut Note) -> Result<Action<'_>, Failure> {
        let (heard, events, free_text) = (self.heard(events), self.events(events)?, legal.free_text);
        let choice =
            match self.ask(&Request::Act { events, legal: legal.iter().collect(), free_text, heard }, "to move")? {
                Reply::Action(choice) => choice,
                other => return Err(other.out_of_turn("action")),
            };
        let index = u32::try_from(choice.action).map_err(|_| not_offered(choice.action, legal))?;
        choice.write_note(note);
        self.reasons = choice.reasons.as_str().map(str::to_owned);
        self.text = choice.text.unwrap_or_default();
        Ok(Action { index, text: &self.text })
    }

    fn end(&mut self, events: &[u8], outcome: &Outcome) -> Result<(), Failure> {
        let heard = self.heard(events);
        let (events, scores, ending) = (self.events(events)?, outcome.scores().to_vec(), EndingName::of(outcome));
        let usage = self.tell(&Request::End { events, scores, ending, heard }, "to end a game")?;
        let (is_sandboxed, process) = (self.is_sandboxed(), self.processes.seated());
        if is_sandboxed && self.is_kept {
            process.freeze();
        } else if is_sandboxed {
            process.kill();
        } else if let (Some(line), Ok(mut lines)) = (usage, self.remote.usage.lock())
            && (lines.len() < USAGE_LINES || lines.contains_key(&process.id()))
        {
            lines.insert(process.id(), printable(&line, 200));
        }
        Ok(())
    }

    fn take_log(&mut self) -> Option<String> {
        self.processes.seated().take_log()
    }
}
