//! The flags that name plugins, for the commands that run no agent apart.

use std::path::PathBuf;

use parlour_host::HostOptions;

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

    pub fn options(&self) -> HostOptions {
        HostOptions { plugins: self.paths(), ..HostOptions::default() }
    }
}
