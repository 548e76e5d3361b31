//! What the commands that read stores share.

use std::path::PathBuf;

use parlour_host::{Host, HostOptions};
use parlour_store::Archive;

use crate::failure::Failure;

/// Where a stored game's rules come from.
#[derive(clap::Args)]
pub struct Games {
    /// A shared library with the game, if that is not bundled
    #[arg(long = "plugin", value_name = "PATH")]
    plugins: Vec<PathBuf>,
}

impl Games {
    /// The stores in or under `folders`, and a host that has the games.
    pub fn open(&self, folders: &[PathBuf]) -> Result<(Archive, Host), Failure> {
        let host = parlour_agents::host(HostOptions { plugins: self.plugins.clone(), ..HostOptions::default() });
        let (host, mut archive) = (host.map_err(Failure::input)?, Archive::open_within(folders)?);
        archive.recall_facts(host.games());
        Ok((archive, host))
    }
}
