//! What a job makes of a game that stops short.

use parlour_arena::Halt;
use parlour_engine::{Seat, clean_line};
use parlour_host::Failure;

use crate::{Error, Result};

/// An agent that fails so many games in a row is broken, and stops the job.
const FAILURES_IN_A_ROW: u32 = 200;

/// Counts the games that are left out because an agent failed.
#[derive(Default)]
pub struct Failures {
    /// How many there have been.
    pub count: u64,
    in_a_row: u32,
}

impl Failures {
    /// A game was played to its end.
    pub fn game_ended(&mut self) {
        self.in_a_row = 0;
    }

    /// A broken game stops the job. `label` names the agent in a seat.
    pub fn game_halted<'a>(&mut self, halt: Halt, label: impl FnOnce(Seat) -> &'a str) -> Result<()> {
        match halt {
            Halt::Player(stop) => self.game_failed(label(stop.seat), &stop.failure),
            Halt::Game(failure) => Err(Error::run(failure)),
        }
    }

    /// The agent with this `label` failed.
    pub fn game_failed(&mut self, label: &str, failure: &Failure) -> Result<()> {
        let cause = clean_line(&format!("`{label}` failed ({failure})"));
        if self.count == 0 {
            eprintln!("warning: {cause}; games in which an agent fails are left out");
        }
        (self.count, self.in_a_row) = (self.count + 1, self.in_a_row + 1);
        if self.in_a_row < FAILURES_IN_A_ROW {
            return Ok(());
        }
        Err(Error::Run(format!("{FAILURES_IN_A_ROW} games in a row were left out; in the last, {cause}")))
    }
}

#[cfg(test)]
mod tests {
    use parlour_host::FaultKind;

    use super::*;

    #[test]
    fn an_agent_that_always_fails_stops_the_job_and_its_words_are_made_harmless() {
        let (mut failures, failure) = (Failures::default(), FaultKind::Panic.because("a\u{1b}b\u{202e}c"));
        (1..FAILURES_IN_A_ROW).for_each(|_| failures.game_failed("owl", &failure).unwrap());
        let stop = failures.game_failed("owl", &failure).unwrap_err().to_string();
        assert!(stop.starts_with("200 games in a row") && stop.contains("a b c"), "{stop:?}");
    }
}
