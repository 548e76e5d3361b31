//! Opens and restores games, and shares what is costly among them.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, PoisonError},
};

use parlour_engine::{AnyGame, BankFile, Shared, Spec, live::Interpreter};
use parlour_host::Host;

use crate::{
    Error, ErrorKind, Hosted, Opponent, OpponentSetup, TableSetup,
    casting::{Cast, Casting},
    save,
};

/// Opens games. Banks and agents are loaded once and shared, so keep one lobby. Any thread may use it.
pub struct Lobby {
    host: Host,
    games: Cache<LoadedGame>,
    entrants: Cache<Cast>,
    shared: Shared,
}

#[derive(Clone)]
pub(crate) struct LoadedGame {
    pub game: AnyGame,
    pub interpreter: Arc<dyn Interpreter>,
}

impl LoadedGame {
    fn new(game: AnyGame, names: &[String]) -> Result<Self, Error> {
        Ok(Self { interpreter: game.interpreter(names)?.into(), game: game.watched() })
    }
}

impl Lobby {
    /// A lobby with the games and agents of `host`.
    pub fn new(host: Host) -> Self {
        Self { host, games: Cache(Mutex::default()), entrants: Cache(Mutex::default()), shared: Shared::default() }
    }

    /// The games and agents on offer.
    pub fn host(&self) -> &Host {
        &self.host
    }

    /// The game of `spec`, as its tables share it.
    pub fn load(&self, spec: &str) -> Result<AnyGame, Error> {
        Ok(self.game(spec, None)?.game)
    }

    /// Deals a hosted game. No agent moves until [`Hosted::advance`] or [`Hosted::step`].
    pub fn table(&self, setup: TableSetup) -> Result<Hosted, Error> {
        Hosted::new(self, setup)
    }

    /// Seats an agent in a game that the caller runs.
    pub fn opponent(&self, setup: OpponentSetup) -> Result<Opponent, Error> {
        Opponent::new(self, setup)
    }

    /// The table that [`Hosted::save`] wrote.
    pub fn restore_table(&self, saved: &str) -> Result<Hosted, Error> {
        Hosted::restore(self, save::read(saved)?)
    }

    /// The opponent that [`Opponent::save`] wrote.
    pub fn restore_opponent(&self, saved: &str) -> Result<Opponent, Error> {
        Opponent::restore(self, save::read(saved)?)
    }

    /// The game of `spec`, for so many `seats` unless it says otherwise.
    pub(crate) fn game(&self, spec: &str, seats: Option<usize>) -> Result<LoadedGame, Error> {
        let spec = self.seating(spec, seats)?;
        self.games.get_or_make(spec.to_string(), || {
            let kind = self.host.game_kind(&spec.name)?;
            LoadedGame::new(kind.load_sharing(&spec, &parlour_arena::read_bank, &self.shared)?, &[])
        })
    }

    /// The game of a table, with the frontend's own names and questions.
    pub(crate) fn game_for(&self, setup: &TableSetup) -> Result<LoadedGame, Error> {
        let TableSetup { game, seats, names, questions, .. } = setup;
        if questions.is_empty() {
            let loaded = self.game(game, Some(seats.len()))?;
            return if names.is_empty() { Ok(loaded) } else { LoadedGame::new(loaded.game, names) };
        }
        let spec = self.seating(game, Some(seats.len()))?;
        let own = |bank: &BankFile, _: &mut Vec<String>| match bank.path {
            None => Ok(questions.clone()),
            Some(_) => Err("a table takes either a bank or its own `questions`".into()),
        };
        match self.host.game_kind(&spec.name)?.load(&spec, &own)? {
            game if game.questions().is_empty() => {
                Err(ErrorKind::BadRequest.because(format!("{} has no questions", spec.name)))
            }
            game => LoadedGame::new(game, names),
        }
    }

    fn seating(&self, spec: &str, seats: Option<usize>) -> Result<Spec, Error> {
        let mut spec: Spec = spec.parse()?;
        let takes_players = self.host.game_kind(&spec.name)?.params().iter().any(|param| param.name == "players");
        if let Some(seats) = seats.filter(|_| takes_players && spec.get("players").is_none()) {
            spec.set("players", seats);
        }
        Ok(spec)
    }

    /// A saved game's `spec`, with what its rules were then where the spec is silent.
    pub(crate) fn as_saved(&self, spec: &str) -> Result<String, Error> {
        let spec: Spec = spec.parse()?;
        Ok(self.host.game_kind(&spec.name)?.in_edition_of(spec.clone(), &spec).to_string())
    }

    pub(crate) fn shared_entrant(&self, spec: &Spec, game: &AnyGame) -> Result<Cast, Error> {
        self.entrants.get_or_make(format!("{}\n{spec}", game.spec()), || self.entrant(spec, game))
    }

    pub(crate) fn entrant(&self, spec: &Spec, game: &AnyGame) -> Result<Cast, Error> {
        let Casting { entry, tell } = Casting::of(spec, game, &self.host)?;
        Ok(Cast { entrant: entry.start(game, &self.host)?, tell })
    }
}

struct Cache<T>(Mutex<HashMap<String, T>>);

impl<T: Clone> Cache<T> {
    /// Settings are numbers, so there is no end of keys. A game in progress keeps what it uses alive.
    const CAPACITY: usize = 128;

    /// `make` runs unlocked, so that an agent that is slow to start holds up nobody else.
    fn get_or_make(&self, key: String, make: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
        let lock = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = lock().get(&key) {
            return Ok(known.clone());
        }
        let made = make()?;
        let mut known = lock();
        let _dropped_after_unlocking = (known.len() >= Self::CAPACITY).then(|| std::mem::take(&mut *known));
        known.insert(key, made.clone());
        drop(known);
        Ok(made)
    }
}
