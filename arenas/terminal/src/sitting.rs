//! From what a person asks for to a table, new or saved.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use parlour_engine::{Seed, Spec};
use parlour_live::{Adaptive, ErrorKind, Hosted, Lobby, SeatSetup, TableSetup};

use crate::{Console, session::Session};

/// One person's game. What is left out is chosen for them.
#[derive(Clone, Debug, Default)]
pub struct Sitting {
    /// The game's spec.
    pub game: Option<String>,
    /// The opponents' specs, in seat order. They are repeated to fill the game's `players`.
    pub agents: Vec<String>,
    /// The person's seat.
    pub seat: usize,
    /// The person's name.
    pub name: Option<String>,
    /// The seed of the deal.
    pub seed: Option<Seed>,
    /// A file that the game is saved to after every move. An unfinished game in it is taken up again.
    pub save: Option<PathBuf>,
    /// The share of games that `adaptive` lets the person win. It goes on from a finished game in the save.
    pub win_rate: Option<f64>,
}

/// Why a game could not be played.
#[derive(Debug, thiserror::Error)]
pub enum PlayError {
    /// What was asked for makes no sense.
    #[error("{0}")]
    Input(String),
    /// An agent, the game or the disk failed.
    #[error("{0}")]
    System(String),
    /// The terminal failed.
    #[error(transparent)]
    Console(#[from] io::Error),
}

impl From<parlour_live::Error> for PlayError {
    fn from(error: parlour_live::Error) -> Self {
        match error.kind {
            ErrorKind::AgentUnavailable | ErrorKind::BrokenGame => Self::System(error.message),
            _ => Self::Input(error.message),
        }
    }
}

impl Sitting {
    /// Plays until the game is over or the person leaves.
    pub fn play(&self, lobby: &Lobby, console: Console<'_>) -> Result<(), PlayError> {
        let (hosted, is_resumed) = match self.saved(lobby)? {
            Some(hosted) if !hosted.is_over() => (hosted, true),
            last => (lobby.table(self.setup(lobby, last.as_ref())?)?, false),
        };
        Session::new(hosted, console, self.save.as_deref())?.run(is_resumed)
    }

    fn saved(&self, lobby: &Lobby) -> Result<Option<Hosted>, PlayError> {
        let Some(path) = self.save.as_ref().filter(|path| path.exists()) else { return Ok(None) };
        let in_file = |cause: String| PlayError::Input(format!("{}: {cause}", path.display()));
        if !path.is_file() {
            return Err(in_file("it is not a file".to_owned()));
        }
        let text = fs::read_to_string(path).map_err(|error| in_file(error.to_string()))?;
        if text.is_empty() {
            return Ok(None);
        }
        lobby.restore_table(&text).map(Some).map_err(|error| in_file(error.message))
    }

    fn setup(&self, lobby: &Lobby, last: Option<&Hosted>) -> Result<TableSetup, parlour_live::Error> {
        let spec: Spec = self.game.as_deref().unwrap_or(lobby.host().games()[0].name).parse()?;
        let game = lobby.load(&spec.to_string())?;
        let (kind, usual) = (game.kind(), game.interpreter(&[])?.usual_opponents());
        let agents = match usual {
            _ if !self.agents.is_empty() => self.agents.iter().map(String::as_str).collect(),
            [] => parlour_arena::playable(kind.default_field, &game, |_| {}).take(game.seats() - 1).collect(),
            usual => usual.to_vec(),
        };
        let is_size_open = spec.get("players").is_none() && !(self.agents.is_empty() && usual.is_empty());
        let seats = match kind.params().into_iter().find(|param| param.name == "players").filter(|_| is_size_open) {
            // Too few opponents are repeated to make the smallest table; too many are refused by the game.
            Some(param) => {
                (agents.len() + 1..).take(3).find(|n| param.check(&n.to_string()).is_ok()).unwrap_or(agents.len() + 1)
            }
            None => game.seats(),
        };
        if self.seat >= seats || self.agents.len() >= seats {
            let cause = format!("a table of {seats} has seats 0 to {0}, and room for {0} besides you", seats - 1);
            return Err(ErrorKind::BadRequest.because(cause));
        }
        let mut seats: Vec<_> = agents.into_iter().cycle().take(seats - 1).map(SeatSetup::agent).collect();
        seats.insert(self.seat.min(seats.len()), SeatSetup { agent: None, name: self.name.clone() });
        let adapts = self.agents.iter().any(|agent| agent.parse::<Spec>().is_ok_and(|spec| spec.name == "adaptive"));
        if self.win_rate.is_some() && !adapts {
            return Err(ErrorKind::BadRequest.because("a win rate needs the opponent `adaptive`"));
        }
        let known = last.filter(|last| adapts && last.game().kind().name == kind.name).and_then(Hosted::adaptive);
        let adaptive = self.win_rate.map(|win_rate| Adaptive { win_rate, ..known.unwrap_or_default() }).or(known);
        Ok(TableSetup { game: spec.to_string(), seats, seed: self.seed, adaptive, ..TableSetup::default() })
    }
}

/// A kill leaves the old file or the new one, which only its owner may read.
pub(crate) fn save(hosted: &Hosted, path: &Path) -> Result<(), PlayError> {
    parlour_files::replace_private(path, hosted.save())
        .map_err(|error| PlayError::System(format!("cannot save to `{}`: {error}", path.display())))
}
