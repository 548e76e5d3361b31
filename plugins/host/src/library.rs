//! Reads what a library offers.

use std::{
    fs,
    path::{Path, PathBuf},
};

use parlour_abi::{self as abi, SoundPlugin, game::SoundGame};
use parlour_engine::{GameKind, Param, ParamKind, erased::intern};
use sha2::{Digest, Sha256};

use crate::{Offer, Source, dynamic, native::Functions, offer::Maker, script};

/// Why a library was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cannot use the plugin `{}`: {cause}", path.display())]
#[non_exhaustive]
pub struct LoadError {
    /// The library, as it was named.
    pub path: PathBuf,
    /// What is wrong with it.
    pub cause: String,
}

/// What a library offers.
#[derive(Default)]
pub(crate) struct Contents {
    pub games: Vec<GameKind>,
    pub offers: Vec<Offer>,
}

impl LoadError {
    pub(crate) fn new(path: &Path, cause: impl ToString) -> Self {
        Self { path: path.to_owned(), cause: cause.to_string() }
    }
}

/// Loads the library at `path` for good, and lists its games and agents.
pub(crate) fn load(path: &Path) -> Result<Contents, LoadError> {
    if script::is_script(path) {
        let games = script::load(path).map_err(|cause| LoadError::new(path, cause))?;
        return Ok(Contents { games, offers: Vec::new() });
    }
    // An absolute path also keeps the system from searching its own folders for a bare name.
    let contents = path.canonicalize().map_err(|error| error.to_string()).and_then(|path| {
        let ((games, plugin), source) = (dynamic::open(&path)?, Source::Library(path));
        let offers = plugin.map(|plugin| read_offers(plugin, &source)).transpose()?.unwrap_or_default();
        if games.is_empty() && offers.is_empty() {
            return Err("it offers no agents and no games".to_owned());
        }
        Ok(Contents { games: read_games(&games, &source)?, offers })
    });
    contents.map_err(|cause| LoadError::new(path, cause))
}

/// As [`load`], for a library that does not ship with the program. Its games are known by its hash.
pub(crate) fn load_named(path: &Path) -> Result<Contents, LoadError> {
    let mut contents = load(path)?;
    if contents.games.iter().any(GameKind::is_bundled) {
        let hash = intern(&hash(&fs::read(path).map_err(|error| LoadError::new(path, error))?));
        contents.games.iter_mut().for_each(|kind| kind.content_hash = Some(hash));
    }
    Ok(contents)
}

pub(crate) fn hash(bytes: &[u8]) -> String {
    format!("{:x}", Sha256::digest(bytes))
}

pub(crate) fn read_games(games: &[SoundGame], source: &Source) -> Result<Vec<GameKind>, String> {
    let read = |game: &SoundGame| {
        let mut kind = game.import()?;
        kind.source = intern(&source.to_string());
        check_words("game", kind.name, &kind.params()).map(|()| kind)
    };
    games.iter().map(read).collect()
}

pub(crate) fn read_offers(plugin: SoundPlugin, source: &Source) -> Result<Vec<Offer>, String> {
    // SAFETY: a sound plugin's pointers are valid for good, and each of these is one of its agents.
    unsafe {
        abi::slice(plugin.get().agents, plugin.get().agent_count)
            .iter()
            .map(|agent| read_offer(agent, source))
            .collect()
    }
}

unsafe fn read_offer(agent: &abi::Agent, source: &Source) -> Result<Offer, String> {
    // SAFETY: the caller vouches for the agent's pointers.
    let (name, about, game, params) = unsafe {
        let params = abi::slice(agent.params, agent.param_count).iter().map(|param| read_param(param));
        (agent.name.text(), agent.about.text(), agent.game.text(), params.collect::<Result<Vec<_>, _>>())
    };
    let in_agent = |cause: String| format!("its agent `{}` {cause}", name.escape_debug());
    let functions = Functions::of(agent).map_err(|function| in_agent(format!("has no `{function}` function")))?;
    let offer = Offer {
        name: name.to_string(),
        about: about.into_owned(),
        game: (game != abi::EVERY_GAME).then(|| (game.into_owned(), agent.game_version)),
        wants_bank: agent.flags & abi::WANTS_BANK != 0,
        params: params.map_err(in_agent)?,
        source: source.clone(),
        maker: Maker::Plugin(functions),
    };
    check_words("agent", &offer.name, &offer.params).map(|()| offer)
}

/// Refuses an agent or a game whose name could not stand in a spec, or whose words would drive the terminal in an error.
pub(crate) fn check_words(what: &str, name: &str, params: &[Param]) -> Result<(), String> {
    if name.is_empty() || !name.chars().all(|c| c.is_alphanumeric() || "_-.".contains(c)) {
        return Err(format!("its {what} {name:?} needs a name of letters, digits, `_`, `-` and `.`"));
    }
    let mut words = params.iter().flat_map(|param| param.words.iter().chain([&param.name, &param.default]));
    match words.find(|word| word.contains(|c: char| c.is_control() && c != '\n')) {
        Some(word) => Err(format!("its {what} `{name}` has a control character in the parameter text {word:?}")),
        None => Ok(()),
    }
}

unsafe fn read_param(param: &abi::Param) -> Result<Param, String> {
    let strings = [param.name, param.about, param.default_value, param.words];
    // SAFETY: the caller vouches for the parameter's strings.
    let [name, about, default, words] = strings.map(|text| unsafe { text.text() }.into_owned());
    let kind = match param.kind {
        abi::PARAM_INTEGER => ParamKind::Integer { min: param.min as i64, max: param.max as i64 },
        // An infinite bound means none, and would not survive JSON.
        abi::PARAM_NUMBER => ParamKind::Number { min: param.min.max(f64::MIN), max: param.max.min(f64::MAX) },
        abi::PARAM_WORD => ParamKind::Word,
        abi::PARAM_TEXT => ParamKind::Text,
        abi::PARAM_PATH => ParamKind::Path,
        other => return Err(format!("gives the parameter `{name}` the unknown kind {other}")),
    };
    let words = words.split('|').filter(|word| !word.is_empty()).map(String::from).collect();
    Ok(Param { name, about, default, kind, words })
}
