//! A stored game, played again and taken down: each seat's events, the claims and the answers to questions.

use parlour_engine::{Action, AnyGame, Claim, GameFailure, Line, Question, Ruling, Seat, Seed, Speech, Table};
use parlour_store::{Archive, GameRecord, StoredAction};

use crate::{
    Answer, DatasetError,
    claims::dialogue::{Dialogue, line_at},
};

/// One action of a game.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Step {
    /// Who acted.
    pub seat: Seat,
    /// The claim that it made.
    pub claim: Option<Claim>,
    /// The verdict, if it answered a question.
    pub ruling: Option<Ruling>,
}

/// All that happened in a stored game. It makes no tensors, so it costs little more than a replay.
#[non_exhaustive]
pub struct Transcript {
    /// Its actions, in order.
    pub steps: Vec<Step>,
    /// The answers to its claims, without [`Answer::hat`].
    pub answers: Vec<Answer>,
    table: Table,
    /// For each step and then each seat, how many bytes of records came before.
    marks: Vec<usize>,
}

impl Transcript {
    /// `game` is from [`Archive::game`].
    pub fn read(archive: &Archive, game: &AnyGame, record: &GameRecord) -> Result<Self, DatasetError> {
        let (mut steps, mut answers, mut marks, mut dialogue) =
            (Vec::new(), Vec::new(), Vec::new(), Dialogue::default());
        let (has_claims, has_questions) = (!game.labels().is_empty(), !game.questions().is_empty());
        let mut take_down = |table: &Table, StoredAction { action, grade }: StoredAction<'_>| {
            let Some(seat) = table.to_act() else { return Ok(()) };
            let speech = if has_claims { table.speech(Action::new(action.index), grade)? } else { Speech::default() };
            let ruling = if has_questions { table.ruling(action)? } else { None };
            answers.extend(dialogue.hear(seat, speech));
            steps.push(Step { seat, claim: speech.claim, ruling });
            marks.extend(Seat::first(table.seats()).map(|seat| table.events(seat).len()));
            Ok::<(), GameFailure>(())
        };
        let mut failure = None;
        let table = record.replay(archive, game, |table, stored| {
            if let Err(broken) = take_down(table, stored) {
                failure = Some(broken);
            }
        })?;
        failure.map_or(Ok(Self { steps, answers, table, marks }), |failure| Err(failure.into()))
    }

    /// The records of all that `seat` observed.
    pub fn events(&self, seat: Seat) -> &[u8] {
        self.table.events(seat)
    }

    /// The records of what `seat` had observed before the action at `step`. Past the last action, that is all.
    pub fn events_before(&self, seat: Seat, step: usize) -> &[u8] {
        let (all, mark) = (self.events(seat), step.saturating_mul(self.table.seats()).saturating_add(seat.index()));
        &all[..self.marks.get(mark).copied().unwrap_or(all.len())]
    }

    /// The records of what the action at `step` showed to `seat`.
    pub fn events_of(&self, seat: Seat, step: usize) -> &[u8] {
        &self.events_before(seat, step + 1)[self.events_before(seat, step).len()..]
    }

    /// All the table talk.
    pub fn lines(&self) -> &[Line] {
        self.table.lines()
    }

    /// The table talk that went with the action at `step`.
    pub fn line(&self, step: usize) -> Option<&str> {
        line_at(self.lines(), step)
    }
}

/// A name for a question that follows from its words, its answer and its options, in whatever order those come.
pub fn question_hash(question: &Question) -> String {
    let mut options: Vec<_> = question.choices.iter().collect();
    options.sort_unstable();
    let texts = [&question.question, &question.answer].into_iter().chain(options);
    // The letter keeps a spreadsheet from taking it for a number.
    format!("q{:016x}", texts.fold(Seed(0), |hash, text| hash.derive_from(text.as_bytes())).0 as u64)
}
