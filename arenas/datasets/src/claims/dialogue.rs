//! Pairs each answer with the claim that it answers.

use parlour_engine::{Claim, Line, Seat, Speech};

use super::Answer;

/// What has been said in one game.
#[derive(Clone, Copy, Default)]
pub struct Dialogue {
    /// The last claim, with its step and its giver.
    open: Option<(usize, Seat, Claim)>,
    steps: usize,
}

impl Dialogue {
    /// Must hear every action.
    pub fn hear(&mut self, seat: Seat, speech: Speech) -> Option<Answer> {
        // A raise both lets one claim stand and makes the next, so the answer comes first.
        let answer = speech.doubts.zip(self.open).map(|(refused, (step, giver, said))| Answer {
            step,
            answer_step: self.steps,
            giver,
            receiver: seat,
            refused,
            hat: None,
            said,
        });
        self.open = speech.claim.map(|said| (self.steps, seat, said)).or(self.open);
        self.steps += 1;
        answer
    }
}

/// The table talk that went with the action at `step`.
pub fn line_at(lines: &[Line], step: usize) -> Option<&str> {
    lines.binary_search_by_key(&(step as u64), |line| line.decision).ok().map(|at| lines[at].text.as_str())
}

/// The name of the action at `step` as `seat` has it. A claim that is made to several has a name for each.
pub fn step_id(game: impl std::fmt::Display, step: usize, claim: Option<&Claim>, seat: Seat) -> String {
    match claim.is_some_and(|claim| claim.hearers().count() > 1) {
        true => format!("{game}-{step}-{}", seat.index()),
        false => format!("{game}-{step}"),
    }
}
