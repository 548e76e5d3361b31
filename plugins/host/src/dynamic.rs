//! Opens a shared library, and finds its entry points.

use std::path::Path;

use parlour_abi::{self as abi, SoundPlugin, game::SoundGame};

pub(crate) fn open(path: &Path) -> Result<(Vec<SoundGame>, Option<SoundPlugin>), String> {
    // SAFETY: loading runs the library's own code, which the operator chose to trust by naming it. Its symbols stay
    // local, so two builds of one plugin do not collide.
    let library = unsafe { libloading::Library::new(path) };
    let library = library.map_err(|error| format!("it is not a shared library that can be loaded ({error})"))?;
    // Unloading would pull the code from under its threads and its thread-local destructors.
    let library = Box::leak(Box::new(library));
    // SAFETY: the headers give these symbols these types. By declaring a version, the library promises to keep that
    // header's contracts.
    unsafe {
        let agents = enter::<abi::Plugin>(library, abi::ENTRY_SYMBOL, "ABI", abi::ABI_VERSION)?;
        let games =
            enter::<abi::game::Games>(library, abi::game::ENTRY_SYMBOL, "game ABI", abi::game::GAME_ABI_VERSION)?;
        if agents.is_none() && games.is_none() {
            let (agents, games) = (abi::ENTRY_SYMBOL, abi::game::ENTRY_SYMBOL);
            return Err(format!("it is not a Parlour plugin: it does not export `{agents}` or `{games}`"));
        }
        let games = games.iter().flat_map(|list| abi::slice(list.games, list.game_count));
        Ok((games.map(|game| SoundGame::new(game)).collect(), agents.map(|plugin| SoundPlugin::new(plugin))))
    }
}

/// What the entry point `symbol` returns, if the library has it.
///
/// # Safety
/// In every version, the symbol is a function that returns null or a pointer to a version. With this `version`, that is
/// the start of a lasting `T`.
unsafe fn enter<T>(
    library: &libloading::Library,
    symbol: &str,
    abi: &str,
    version: u32,
) -> Result<Option<&'static T>, String> {
    // SAFETY: the caller's contract.
    unsafe {
        let Ok(entry) = library.get::<unsafe extern "C" fn() -> *const T>(symbol.as_bytes()) else { return Ok(None) };
        let table = entry();
        match table.cast::<u32>().as_ref() {
            None => Err(format!("its `{symbol}` returned null")),
            Some(&theirs) if theirs == version => Ok(Some(&*table)),
            Some(other) => Err(format!("it has {abi} version {other}, and this program has version {version}")),
        }
    }
}
