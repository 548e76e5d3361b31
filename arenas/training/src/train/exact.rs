//! Exploitability, in a game small enough to list at every evaluation.

use parlour_engine::AnyGame;
use parlour_exploit::{ListingError, Options, Tree, examine};
use parlour_host::Factory;
use parlour_training_jobs::Exploitability;

use crate::{Error, Result};

const MEMORY_MIB: u64 = 128;

/// `None` for a game that cannot be listed.
pub fn exploitability(game: &AnyGame, agent: &dyn Factory) -> Result<Option<Exploitability>> {
    let tree = match Tree::list(game, MEMORY_MIB) {
        Ok(tree) => tree,
        Err(ListingError::Broken(failure)) => return Err(Error::Run(failure.to_string())),
        Err(_) => return Ok(None),
    };
    let found = examine(&tree, agent, Options::default(), &mut |_| {});
    let found =
        found.map_err(|failure| Error::Run(format!("the agent failed while the game was walked: {failure}")))?;
    Ok(Some(Exploitability { exploitability: found.exploitability, exact: found.exact }))
}
