//! A game before its settings are chosen. A list of these is a *catalogue*, which every arena takes from its caller.

use std::{fmt, marker::PhantomData, path::Path};

use serde_json::Value;

use crate::{
    AnyGame, Game, Loading, MAX_ACTIONS, MalformedEvents, Param, ParamKind, Params, ReadBank, Rules, Shared, Spec,
    SpecError, TALK,
    erased::{Kind, Labels, Typed},
    talk,
};

/// A game before its settings are chosen. It also turns that game's event records into text and JSON.
#[derive(Clone, Copy)]
pub struct GameKind {
    /// See [`Rules::NAME`].
    pub name: &'static str,
    /// See [`Rules::VERSION`].
    pub version: u32,
    /// See [`Rules::ABOUT`].
    pub about: &'static str,
    /// See [`Rules::HOW_TO_PLAY`].
    pub rules: &'static str,
    /// See [`Game::TOURNAMENT_SETTINGS`].
    pub tournament_settings: &'static [(&'static str, &'static str)],
    /// See [`Game::DEFAULT_FIELD`].
    pub default_field: &'static [&'static str],
    /// See [`Game::LABELS`].
    pub labels: Labels,
    /// See [`Game::OFFERS_TALK`].
    pub offers_talk: bool,
    /// See [`Game::LINES`].
    pub lines: &'static [(&'static str, &'static str)],
    /// See [`Game::PICTURE`].
    pub picture: &'static [(&'static str, &'static str)],
    /// Where its code is: [`BUILT_IN`](Self::BUILT_IN), or the path of a library.
    pub source: &'static str,
    /// The SHA-256 of its code, unless it ships with the program.
    pub content_hash: Option<&'static str>,
    code: &'static dyn Kind,
}

impl GameKind {
    /// The source of a game that is part of the program.
    pub const BUILT_IN: &str = "built-in";

    pub(crate) const RANDOM_FIELD: &[&str] = &["search", "random", "random:first=0.5"];

    /// The kind of any [`Game`], bundled or not.
    pub fn of<G: Game>() -> Self {
        Self {
            rules: G::Rules::HOW_TO_PLAY,
            tournament_settings: G::TOURNAMENT_SETTINGS,
            default_field: G::DEFAULT_FIELD,
            labels: G::LABELS,
            offers_talk: G::OFFERS_TALK,
            lines: G::LINES,
            picture: G::PICTURE,
            ..Self::new(G::Rules::NAME, G::Rules::VERSION, G::Rules::ABOUT, &Typed::<G>(PhantomData))
        }
    }

    /// The kind of a game in [erased](crate::erased) form, with every default.
    pub fn new(name: &'static str, version: u32, about: &'static str, code: &'static dyn Kind) -> Self {
        Self {
            name,
            version,
            about,
            rules: about,
            tournament_settings: &[],
            default_field: Self::RANDOM_FIELD,
            labels: &[],
            offers_talk: false,
            lines: &[],
            picture: &[],
            source: Self::BUILT_IN,
            content_hash: None,
            code,
        }
    }

    /// The highest version of the game called `name` among `kinds`.
    pub fn newest<'a>(kinds: &'a [Self], name: &str) -> Result<&'a Self, SpecError> {
        let kind = kinds.iter().filter(|kind| kind.name == name).max_by_key(|kind| kind.version);
        kind.ok_or_else(|| match name.rsplit_once('.') {
            Some((_, "py" | "so" | "dylib" | "dll")) => {
                SpecError(format!("unknown game `{name}`; a file of games is loaded with `--plugin {name}`"))
            }
            _ => SpecError::unknown("game", name, kinds.iter().map(|kind| kind.name)),
        })
    }

    /// Whether it ships with the program, rather than coming from a library or a script that was named.
    pub fn is_bundled(&self) -> bool {
        self.content_hash.is_none()
    }

    /// Its erased form.
    pub fn code(&self) -> &'static dyn Kind {
        self.code
    }

    /// Takes the paths in `spec` to be relative to `folder`.
    pub fn locate_paths(&self, spec: &mut Spec, folder: &Path) {
        for param in self.params().iter().filter(|param| param.kind == ParamKind::Path) {
            if let Some(path) = spec.get(&param.name) {
                spec.set(&param.name, folder.join(path).display());
            }
        }
    }

    /// `spec`, in the edition of `recorded`, the settings in a store or a save, unless it names its own.
    ///
    /// A game whose rulings change while its events do not declares a secret parameter `edition`. What was recorded
    /// without one is of edition 1.
    pub fn in_edition_of(&self, mut spec: Spec, recorded: &Spec) -> Spec {
        if spec.get("edition").is_none() && self.params().iter().any(|param| param.name == "edition") {
            spec.set("edition", recorded.get("edition").unwrap_or("1"));
        }
        spec
    }

    /// Every parameter, public or secret.
    pub fn params(&self) -> Vec<Param> {
        [self.code.params(), Vec::from_iter(self.takes_talk().then(talk::param)), self.code.secret_params()].concat()
    }

    /// A game whose own parameter is called `talk` keeps that.
    pub(crate) fn takes_talk(&self) -> bool {
        self.offers_talk && !self.code.params().iter().chain(&self.code.secret_params()).any(|own| own.name == TALK)
    }

    /// The parameter that a seat may have its own value of.
    pub fn handicap(&self) -> Option<Param> {
        self.code.params().into_iter().find(|param| Some(param.name.as_str()) == self.code.handicap())
    }

    /// The game under the settings of `spec`.
    pub fn load(&self, spec: &Spec, read_bank: &ReadBank<'_>) -> Result<AnyGame, SpecError> {
        self.load_sharing(spec, read_bank, &Shared::default())
    }

    /// As [`load`](Self::load), without making again what another game has put in `shared`.
    pub fn load_sharing(&self, spec: &Spec, read_bank: &ReadBank<'_>, shared: &Shared) -> Result<AnyGame, SpecError> {
        let mut params = Params::resolve(spec, &self.params())?;
        // Stores, models and agents know a game without talk by a spec that does not mention it.
        if params.is(TALK, "off") && self.takes_talk() {
            params.unset(TALK);
        }
        let mut loading = Loading::new(params, read_bank);
        loading.shared = Some(shared);
        let game = self.code.load(&mut loading)?;
        AnyGame::new(*self, game, loading)
    }

    /// See [`Rules::action_name`].
    pub fn action_name(&self, index: u32) -> Option<String> {
        self.code.action_name(index)
    }

    /// Each action in words, by its number, up to the last that has a name.
    pub fn action_names(&self) -> Vec<Option<String>> {
        let mut names: Vec<_> = (0..MAX_ACTIONS as u32).map(|index| self.action_name(index)).collect();
        names.truncate(names.iter().rposition(Option::is_some).map_or(0, |last| last + 1));
        names
    }

    /// Each record in `records`, by itself. A malformed one is the last.
    pub fn split_events<'a>(&self, mut records: &'a [u8]) -> impl Iterator<Item = Result<&'a [u8], MalformedEvents>> {
        std::iter::from_fn(move || {
            let all = Some(std::mem::take(&mut records)).filter(|all| !all.is_empty())?;
            let parts =
                self.code.event_length(all).filter(|&length| length > 0).and_then(|at| all.split_at_checked(at));
            let Some((first, rest)) = parts else { return Some(Err(MalformedEvents)) };
            records = rest;
            Some(Ok(first))
        })
    }

    /// Event records as sentences.
    pub fn events_text(&self, records: &[u8]) -> Result<Vec<String>, MalformedEvents> {
        self.split_events(records).map(|record| self.code.event_text(record?).ok_or(MalformedEvents)).collect()
    }

    /// Event records as JSON objects.
    pub fn events_json(&self, records: &[u8]) -> Result<Vec<Value>, MalformedEvents> {
        self.split_events(records).map(|record| self.code.event_json(record?).ok_or(MalformedEvents)).collect()
    }

    /// The record of an event given as JSON.
    pub fn event_record(&self, json: &Value) -> serde_json::Result<Vec<u8>> {
        self.code.event_record(json)
    }
}

impl fmt::Debug for GameKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "GameKind({}, version {}, {})", self.name, self.version, self.source)
    }
}
