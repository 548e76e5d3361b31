//! The flags that name plugins, for the commands that run no agent apart.

use std::path::PathBuf;

use parlour_host::{Host, HostOptions};
use parlour_store::Archive;

use crate::failure::Failure;

#[derive(clap::Args)]
pub struct Plugins {
    /// A shared library of agents or games, or a Python file of games
    #[arg(long = "plugin", value_name = "PATH")]
    plugins: Vec<PathBuf>,
    /// A plugin of games, as a sandboxed tournament names it
    #[arg(long = "game-plugin", value_name = "PATH")]
    game_plugins: Vec<PathBuf>,
}

impl Plugins {
    /// Both kinds are trusted here, so they are one list.
    pub fn paths(&self) -> Vec<PathBuf> {
        [&self.plugins[..], &self.game_plugins].concat()
    }

    pub fn host(&self) -> Result<Host, Failure> {
        let (plugins, game_plugins) = (self.plugins.clone(), self.game_plugins.clone());
        parlour_agents::host(HostOptions { plugins, game_plugins, ..HostOptions::default() }).map_err(Failure::input)
    }

    /// The stores in or under `folders`, and a host that has their game.
    pub fn open_stores(&self, folders: &[PathBuf]) -> Result<(Archive, Host), Failure> {
        let (host, mut archive) = (self.host()?, Archive::open_within(folders)?);
        archive.recall_facts(host.games());
        Ok((archive, host))
    }
}
