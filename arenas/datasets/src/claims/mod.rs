//! The answered claims of a game, each with its labels and with what its receiver knew.

pub(crate) mod dialogue;
mod hat;

use std::panic::AssertUnwindSafe;

use parlour_engine::{Action, AnyGame, Encoder, GameFailure, Grade, Handicaps, Label, Layout, Line, Seat, Table};
use parlour_store::{Archive, GameId, GameRecord};

use self::dialogue::{Dialogue, line_at, step_id};
pub use self::hat::Claim;
use crate::DatasetError;

/// A claim, and one seat's answer to it. Several seats may answer the same claim.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Answer {
    /// The claim's place among the game's actions, from 0.
    pub step: usize,
    /// The answer's place. The receiver had seen the events of every step before it.
    pub answer_step: usize,
    /// Who made it.
    pub giver: Seat,
    /// Who answered it.
    pub receiver: Seat,
    /// Whether the receiver doubted it.
    pub refused: bool,
    /// In hat, also what was said, and what simple listeners make of that.
    pub hat: Option<Claim>,
    said: parlour_engine::Claim,
}

impl Answer {
    /// `None` where the game has no such label, or where it needs a note and the giver left none.
    pub fn label(&self, label: Label) -> Option<bool> {
        self.said.label(label)
    }

    /// Its name in exported files: the claim's [`id`](Claim::id), and then the receiver's seat if several heard it.
    pub fn id(&self, game: GameId) -> String {
        step_id(game, self.step, Some(&self.said), self.receiver)
    }
}

/// Follows games from outside, and takes down their claims as the game's [`Speech`](parlour_engine::Speech) has them.
pub struct ClaimReader {
    /// A reader is unwind safe, since `begin` clears all that a panic could leave half done.
    game: AssertUnwindSafe<AnyGame>,
    layout: Layout,
    /// By seat, with the handicap that each was made for.
    encoders: AssertUnwindSafe<Vec<(Option<f64>, Encoder)>>,
    hat: Option<hat::Listeners>,
    dialogue: Dialogue,
    lines: Vec<Line>,
    answers: Vec<Answer>,
    features: Vec<f32>,
    failure: Option<GameFailure>,
}

impl ClaimReader {
    /// Refuses a game that has no claims.
    pub fn new(game: &AnyGame) -> Result<Self, DatasetError> {
        let encoder = game.encoder(None).filter(|_| !game.labels().is_empty());
        let encoder = encoder.ok_or_else(|| DatasetError::Input(format!("{} has no claims", game.kind().name)))?;
        Ok(Self {
            game: AssertUnwindSafe(game.clone()),
            layout: encoder.layout().clone(),
            encoders: AssertUnwindSafe(vec![(None, encoder); game.seats()]),
            hat: hat::Listeners::of(game),
            dialogue: Dialogue::default(),
            lines: Vec::new(),
            answers: Vec::new(),
            features: Vec::new(),
            failure: None,
        })
    }

    /// What the features are.
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// Starts a game, and forgets the last.
    pub fn begin(&mut self, handicaps: &Handicaps) {
        for (seat, (made_for, encoder)) in Seat::first(self.game.seats()).zip(self.encoders.iter_mut()) {
            let handicap = handicaps.get(seat.index()).copied().flatten();
            if *made_for != handicap
                && let Some(fitting) = self.game.encoder(handicap)
            {
                (*made_for, *encoder) = (handicap, fitting);
            }
            encoder.begin(seat);
        }
        self.hat.iter_mut().for_each(|listeners| listeners.begin(handicaps));
        (self.dialogue, self.failure) = Default::default();
        self.lines.clear();
        self.answers.clear();
        self.features.clear();
    }

    /// Must see the table before every action, and be the only one to read its events.
    pub fn before(&mut self, table: &mut Table, action: u32, grade: Grade) {
        let Some(seat) = table.to_act() else { return };
        let speech = table.speech(Action::new(action), grade).map_err(|failure| self.failure = Some(failure));
        if let Some(answer) = self.dialogue.hear(seat, speech.unwrap_or_default()) {
            self.lines.extend(table.lines().iter().skip(self.lines.len()).cloned());
            let (events, (_, encoder)) = (table.take_unread(seat), &mut self.encoders[seat.index()]);
            // A table's own records are never malformed.
            let _ = encoder.observe(events);
            let start = self.features.len();
            self.features.resize(start + self.layout.size(), 0.0);
            encoder.fill(&mut self.features[start..]);
            let hat = self.hat.as_mut().and_then(|listeners| listeners.hear(events, &answer));
            self.answers.push(Answer { hat, ..answer });
        }
    }

    /// Follows a stored game from its start to its end.
    pub fn read(&mut self, archive: &Archive, game: &AnyGame, record: &GameRecord) -> Result<(), DatasetError> {
        let handicaps: Vec<_> =
            record.seating.iter().map(|&index| archive.entrants()[index as usize].handicap).collect();
        self.begin(&handicaps);
        record.replay(archive, game, |table, stored| self.before(table, stored.action.index, stored.grade))?;
        self.check()
    }

    /// An error if the game's own code failed to say what an action was, so that claims are missing.
    pub fn check(&self) -> Result<(), DatasetError> {
        self.failure.clone().map_or(Ok(()), |failure| Err(failure.into()))
    }

    /// This game's answered claims so far, each with its receiver's tensor just before the answer.
    pub fn answers(&self) -> impl Iterator<Item = (&Answer, &[f32])> + Clone {
        self.answers.iter().zip(self.features.chunks(self.layout.size()))
    }

    /// The table talk that went with the claim of one of the [`answers`](Self::answers). It is empty if there was none.
    pub fn text(&self, answer: &Answer) -> &str {
        line_at(&self.lines, answer.step).unwrap_or_default()
    }

    /// The [`answers`](Self::answers) of a game of hat, in its own terms. Other games have none.
    pub fn claims(&self) -> impl Iterator<Item = (&Claim, &[f32])> + Clone {
        self.answers().filter_map(|(answer, features)| Some((answer.hat.as_ref()?, features)))
    }
}
