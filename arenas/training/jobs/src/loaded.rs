//! The game and the agents of a job.

use std::path::PathBuf;

use parlour_arena::{Entrant, Entry};
use parlour_engine::{AnyGame, Spec};
use parlour_host::{Host, HostOptions};

use crate::{Error, Result};

/// A game, and the host of its agents.
pub struct Loaded {
    /// What is played.
    pub game: AnyGame,
    /// Where agents come from.
    pub host: Host,
}

impl Loaded {
    /// `recorded` is the game of a run that is to go on, whose edition of the rules is kept.
    pub fn new(game: &str, plugins: &[PathBuf], recorded: Option<&Spec>) -> Result<Self> {
        let (host, mut spec): (_, Spec) = (host(plugins)?, game.parse().map_err(Error::input)?);
        if let Some(recorded) = recorded {
            spec = host.game_kind(&spec.name).map_err(Error::input)?.in_edition_of(spec, recorded);
        }
        let game = parlour_arena::load_from(host.games(), &spec).map_err(Error::input)?;
        game.notices().iter().for_each(|notice| eprintln!("note: {notice}"));
        Ok(Self { game, host })
    }

    /// Starts the agent of a spec.
    pub fn start(&self, spec: &str) -> Result<Entrant> {
        let spec: Spec = spec.parse().map_err(Error::input)?;
        let entry = Entry::resolve(&spec, &self.game, &self.host, None).map_err(Error::input)?;
        entry.start(&self.game, &self.host).map_err(Error::input)
    }

    /// Starts one for each spec.
    pub fn start_all(&self, specs: &[impl AsRef<str>]) -> Result<Vec<Entrant>> {
        specs.iter().map(|spec| self.start(spec.as_ref())).collect()
    }
}

/// The bundled games and agents, with those of `plugins`.
pub fn host(plugins: &[PathBuf]) -> Result<Host> {
    let options = HostOptions { plugins: plugins.to_vec(), ..HostOptions::default() };
    parlour_agents::built_in_host(options).map_err(Error::input)
}

/// The game as briefly as it can be said, without its secrets.
pub fn public_name(game: &AnyGame) -> String {
    let (mut spec, public) = (game.short_spec(), game.public_spec(None));
    spec.settings.retain(|(name, _)| public.get(name).is_some());
    spec.to_string()
}
