//! Finds the bundled agents and games: in the libraries beside the program, or else in its built-in copy of them.
//!
//! ```
//! let host = parlour_agents::built_in_host(Default::default())?;
//! assert!(host.offers().any(|offer| offer.name == "tracker"));
//! # Ok::<(), parlour_host::LoadError>(())
//! ```

mod plugins;

use std::{
    env::consts::{DLL_PREFIX, DLL_SUFFIX},
    path::{Path, PathBuf},
    sync::LazyLock,
};

use parlour_host::{Host, HostOptions, LoadError, SoundGame, SoundPlugin};
use plugins::PLUGINS;

static BUILT_IN: LazyLock<Vec<(Vec<SoundGame>, SoundPlugin)>> = LazyLock::new(|| {
    PLUGINS.iter().map(|(_, plugin)| ((plugin.games)().into_vec(), (plugin.agents)().into_plugin())).collect()
});

/// The specs of a varied, quick field for `game`, if `parlour-engine` has it. For any other, two agents that play at
/// random: the name may be that of the caller's own game. A [`Host`]'s games each have their `default_field`.
pub fn default_field(game: &str) -> &'static [&'static str] {
    let kind = parlour_sdk::engine::game_kinds().into_iter().find(|kind| kind.name == game);
    kind.map_or(&["random", "random:first=0.5"], |kind| kind.default_field)
}

/// A host with the bundled libraries of the running program: those beside it, or in a release archive's `lib/parlour`.
pub fn host(options: HostOptions) -> Result<Host, LoadError> {
    let program = std::env::current_exe().and_then(|path| path.canonicalize()).ok();
    let beside = program.as_deref().and_then(Path::parent);
    let unpacked = beside.map(|folder| folder.with_file_name("lib").join("parlour")).filter(|folder| folder.is_dir());
    host_from(unpacked.as_deref().or(beside), options)
}

/// A host with the built-in copy of the bundled agents, for a program that ships without libraries.
pub fn built_in_host(options: HostOptions) -> Result<Host, LoadError> {
    host_from(None, options)
}

/// A host with the bundled libraries in `folder`, and the built-in copy of any that is not there.
pub fn host_from(folder: Option<&Path>, options: HostOptions) -> Result<Host, LoadError> {
    let mut host = Host::new(options)?;
    for (index, (name, _)) in PLUGINS.iter().enumerate() {
        match folder.and_then(|folder| find_library(folder, name)) {
            Some(library) => host.add_bundled(&library)?,
            None => {
                let (games, agents) = &BUILT_IN[index];
                host.add_built_in_games(games)?;
                host.add_built_in(*agents)?;
            }
        }
    }
    Ok(host)
}

/// `cargo run` builds the libraries into `deps`, and only `cargo build` links them beside the program.
fn find_library(folder: &Path, name: &str) -> Option<PathBuf> {
    let file = format!("{DLL_PREFIX}{name}{DLL_SUFFIX}");
    let dated = |path: PathBuf| Some((path.metadata().ok()?.modified().ok(), path));
    let candidates = [folder.join("deps").join(&file), folder.join(&file)].into_iter().filter_map(dated);
    candidates.max_by_key(|(modified, _)| *modified).map(|(_, path)| path)
}
