//! What the commands that read stores share.

use std::path::PathBuf;

use parlour_host::Host;
use parlour_store::Archive;

use crate::{failure::Failure, plugins::Plugins};

/// Where a stored game's rules come from.
#[derive(clap::Args)]
pub struct Games {
    #[command(flatten)]
    plugins: Plugins,
}

impl Games {
    /// The stores in or under `folders`, and a host that has the games.
    pub fn open(&self, folders: &[PathBuf]) -> Result<(Archive, Host), Failure> {
        let host = parlour_agents::host(self.plugins.options());
        let (host, mut archive) = (host.map_err(Failure::input)?, Archive::open_within(folders)?);
        archive.recall_facts(host.games());
        Ok((archive, host))
    }
}
