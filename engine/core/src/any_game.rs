//! A game under fixed settings, with its types erased, as arenas hold it.

use std::{fmt, sync::Arc};

use crate::{
    Encoder, GameKind, Handicaps, Loading, MAX_SEATS, Params, PlayedFor, Question, Seed, Spec, SpecError, Statistic,
    TALK, Table, Walk,
    encoding::generic,
    erased::{Facts, Labels, Loaded},
    live::{Interpreter, Plain},
};

/// A loaded game of any kind. Clones share it.
#[derive(Clone)]
pub struct AnyGame {
    kind: GameKind,
    params: Params,
    notices: Vec<String>,
    game: Arc<dyn Loaded>,
    pub(crate) facts: Arc<Facts>,
    own_questions: Option<Arc<[Question]>>,
    pub(crate) is_watched: bool,
    has_talk: bool,
}

impl AnyGame {
    pub(crate) fn new(kind: GameKind, game: Arc<dyn Loaded>, loading: Loading<'_>) -> Result<Self, SpecError> {
        let (facts, Loading { params, notices, .. }) = (game.facts(), loading);
        if !(1..=MAX_SEATS).contains(&facts.seats) {
            let (spec, seats) = (params.short_spec(&kind.params()), facts.seats);
            return Err(format!("`{spec}` has {seats} seats, and a game may have from 1 to {MAX_SEATS}").into());
        }
        let (facts, has_talk) = (Arc::new(facts), params.is(TALK, "on") && kind.takes_talk());
        Ok(Self { kind, params, notices, game, facts, own_questions: None, is_watched: false, has_talk })
    }

    /// Which game it is.
    pub fn kind(&self) -> &GameKind {
        &self.kind
    }

    /// Every setting, secret ones included.
    pub fn spec(&self) -> &Spec {
        self.params.spec()
    }

    /// The settings that differ from the defaults, secret ones included.
    pub fn short_spec(&self) -> Spec {
        self.params.short_spec(&self.kind.params())
    }

    /// The settings as a seat with this `handicap` may know them.
    pub fn public_spec(&self, handicap: Option<f64>) -> Spec {
        let mut spec = self.spec().clone();
        for secret in self.kind.code().secret_params() {
            spec.take(&secret.name);
        }
        if let (Some(name), Some(value)) = (self.kind.code().handicap(), handicap) {
            spec.set(name, value);
        }
        spec
    }

    /// Whether a move may carry a line of table talk, as its [`text`](crate::Action::text).
    pub fn has_talk(&self) -> bool {
        self.has_talk
    }

    /// The public settings without talk. It changes no rule, so a model or a policy plays alike with it and without.
    pub fn silent_spec(&self) -> Spec {
        let mut spec = self.public_spec(None);
        spec.settings.retain(|(name, _)| !self.has_talk || name != TALK);
        spec
    }

    /// Checks that a seat may have this `handicap`. With talk, it may have only a value that every seat could have.
    pub fn check_handicap(&self, handicap: Option<f64>) -> Result<(), SpecError> {
        let (true, Some(name), Some(value)) = (self.has_talk, self.kind.code().handicap(), handicap) else {
            return Ok(());
        };
        let mut spec = self.spec().clone();
        spec.set(name, value);
        self.kind.load(&spec, &|_, _| Ok(self.questions().to_vec())).map(drop)
    }

    /// Choices that the game made while loading, for the operator to read.
    pub fn notices(&self) -> &[String] {
        &self.notices
    }

    /// How many play.
    pub fn seats(&self) -> usize {
        self.facts.seats
    }

    /// See [`Game::played_for`](crate::Game::played_for).
    pub fn played_for(&self) -> PlayedFor {
        self.facts.played_for
    }

    /// See [`Game::repeats_deals`](crate::Game::repeats_deals).
    pub fn repeats_deals(&self) -> bool {
        self.facts.repeats_deals
    }

    /// Whether it has a [`walk`](Self::walk).
    pub fn lists_chance(&self) -> bool {
        self.facts.lists_chance
    }

    /// See [`Game::LABELS`](crate::Game::LABELS). A game without claims has none.
    pub fn labels(&self) -> Labels {
        self.kind.labels
    }

    /// See [`Game::statistics`](crate::Game::statistics).
    pub fn statistics(&self) -> Vec<Statistic> {
        self.facts.statistics.clone()
    }

    /// See [`Game::questions`](crate::Game::questions).
    pub fn questions(&self) -> &[Question] {
        self.own_questions.as_deref().unwrap_or_else(|| self.game.questions())
    }

    /// The [`questions`](Self::questions) as JSON Lines, which is how a plugin is handed them and a store keeps them.
    pub fn bank_lines(&self) -> String {
        let lines = self.questions().iter().filter_map(|question| serde_json::to_string(question).ok());
        lines.map(|line| line + "\n").collect()
    }

    /// This game as run by a frontend with its own `questions`, which open-book agents get in place of the bank.
    pub fn asking(self, questions: &[Question]) -> Self {
        Self { own_questions: Some(questions.into()), ..self }
    }

    /// The game's own [`Game::encoder`](crate::Game::encoder), or else one that hashes its events. It is never `None`.
    pub fn encoder(&self, handicap: Option<f64>) -> Option<Encoder> {
        self.game.encoder(handicap).or_else(|| Some(generic::encoder(self)))
    }

    /// This game's interpreter. `names` are a frontend's own, for the objects on its cards; empty means the game's.
    pub fn interpreter(&self, names: &[String]) -> Result<Box<dyn Interpreter>, SpecError> {
        match self.game.interpreter(names) {
            Some(own) => own,
            None if names.is_empty() => Ok(Box::new(Plain { kind: self.kind, seats: self.seats() })),
            None => Err(format!("{} has no objects to name", self.kind.name).into()),
        }
    }

    /// This game, with tables that keep their [`public_events`](Table::public_events) for spectators.
    pub fn watched(self) -> Self {
        Self { is_watched: true, ..self }
    }

    /// A table with a game dealt from `seed`. Each handicap should have [passed its check](Self::check_handicap).
    pub fn table(&self, seed: Seed, handicaps: &Handicaps) -> Table {
        let mut table = Table::new(self);
        table.deal(seed, handicaps);
        table
    }

    /// The game before its first draw, if it lists its chance.
    pub fn walk(&self) -> Option<Walk> {
        self.lists_chance().then(|| Table::new(self).into_walk(None))
    }

    /// A game dealt from `seed`, which stops at whatever chance it lists after that.
    pub fn walk_from(&self, seed: Seed) -> Walk {
        Table::new(self).into_walk(Some(seed))
    }

    /// Its erased form.
    pub fn code(&self) -> &Arc<dyn Loaded> {
        &self.game
    }
}

impl fmt::Debug for AnyGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "AnyGame({})", self.public_spec(None))
    }
}
