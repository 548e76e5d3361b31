//! From an agent's spec to its factory.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use parlour_abi::{SoundPlugin, game::SoundGame};
use parlour_engine::{GameKind, ParamKind, Params, Spec, SpecError};

use crate::{
    Briefing, Factory, Failure, HostOptions, LoadError, Offer, Source,
    home::Home,
    library::{self, Contents},
    offer::{Embedded, Maker},
    placement::Placement,
    program::{self, Program},
    remote::{self, Remote},
    script,
};

/// The games and agents on offer, and the way to run the agents.
#[derive(Clone, Debug)]
pub struct Host {
    options: HostOptions,
    games: Vec<GameKind>,
    /// From the libraries that the operator named.
    named: Vec<Offer>,
    bundled: Vec<Offer>,
}

/// An agent with its settings, checked and ready to start.
#[derive(Clone, Debug)]
pub struct Recipe {
    /// The shortest spec that means it. Two entrants with the same one, from the same folder, are copies.
    pub spec: Spec,
    /// Every setting but its paths, so that a changed default is noticed and a moved file is not.
    pub settings: Spec,
    /// The files and folders whose content it depends on: its code, its model.
    pub files: Vec<PathBuf>,
    /// Whether it models knowledge by consulting the bank.
    pub wants_bank: bool,
    /// Whether it ships with the program, rather than coming from a library or a command that was named.
    pub is_bundled: bool,
    pub(crate) code: Code,
    pub(crate) home: Option<Home>,
}

#[derive(Clone, Debug)]
pub(crate) enum Code {
    Offered { offer: Box<Offer>, values: Spec },
    Program(Program),
}

impl Default for Host {
    fn default() -> Self {
        let (options, games) = (HostOptions::default(), parlour_engine::game_kinds());
        Self { options, games, named: Vec::new(), bundled: Vec::new() }
    }
}

impl Host {
    /// A host with the libraries that `options` names, and no bundled agents.
    pub fn new(options: HostOptions) -> Result<Self, LoadError> {
        let mut host = Self { options, ..Self::default() };
        for path in host.options.plugins.clone() {
            let (Contents { games, offers }, has_unloaded_games) = host.list(&path, None)?;
            host.named.retain(|known| offers.iter().all(|offer| offer.source != known.source));
            host.named.extend(offers);
            if !has_unloaded_games {
                host.add_named_games(&path, games)?;
            } else if !host.options.sandbox {
                host.add_games_of(&path)?;
            } else if !host.options.game_plugins.contains(&path) {
                let cause = "its games would run outside the sandbox; if you trust it, name it with --game-plugin";
                return Err(LoadError::new(&path, cause));
            }
        }
        host.options.game_plugins.clone().iter().try_for_each(|path| host.add_games_of(path))?;
        // Whoever names a plugin of games means to play them.
        host.games.sort_by_key(GameKind::is_bundled);
        Ok(host)
    }

    /// How it was set up.
    pub fn options(&self) -> &HostOptions {
        &self.options
    }

    /// The catalogue: every game that a spec can name. The first is the default, and a named plugin's come first.
    pub fn games(&self) -> &[GameKind] {
        &self.games
    }

    /// The newest version of the game called `name`.
    pub fn game_kind(&self, name: &str) -> Result<GameKind, SpecError> {
        GameKind::newest(&self.games, name).copied()
    }

    /// Offers a game, in place of any that has its name and version.
    pub fn add_game(&mut self, kind: GameKind) {
        match self.games.iter_mut().find(|old| is_same_game(old, &kind)) {
            Some(old) => *old = kind,
            None => self.games.push(kind),
        }
    }

    /// Keeps a file or folder, such as a store, from every sandboxed agent, even if it lies in the agent's own folder.
    /// It need not exist yet. The game's bank is hidden without this.
    pub fn hide(&mut self, secret: &Path) {
        self.options.secrets.push(secret.to_owned());
    }

    /// Offers the games and agents of a library that ships with the program.
    pub fn add_bundled(&mut self, path: &Path) -> Result<(), LoadError> {
        let Contents { games, offers } = library::load(path)?;
        self.add_bundled_games(games);
        self.bundled.extend(offers);
        Ok(())
    }

    /// Offers games that are linked into the program. They are played through the same ABI as any other.
    pub fn add_built_in_games(&mut self, games: &[SoundGame]) -> Result<(), LoadError> {
        let games = library::read_games(games, &Source::BuiltIn);
        self.add_bundled_games(games.map_err(|cause| LoadError::new(GameKind::BUILT_IN.as_ref(), cause))?);
        Ok(())
    }

    /// Offers agents that are linked into the program. They play through the same ABI as any other.
    pub fn add_built_in(&mut self, plugin: SoundPlugin) -> Result<(), LoadError> {
        let refusal = |cause: String| LoadError::new(GameKind::BUILT_IN.as_ref(), cause);
        let offers = library::read_offers(plugin, &Source::BuiltIn).map_err(refusal)?;
        if offers.is_empty() {
            return Err(refusal("it offers no agents".to_owned()));
        }
        self.bundled.extend(offers);
        Ok(())
    }

    /// Offers an agent that is no plugin, such as a class of an interpreter that embeds the host. It takes the place of
    /// a bundled one of the same name. It runs in this process, so it is refused where every agent must run apart.
    ///
    /// `start` makes an entrant's factory from its spec, with every default filled in. It is trusted with the whole
    /// game, bank included; what an agent may know of that is in a [`Hello`](crate::Hello).
    pub fn add_embedded(
        &mut self,
        offer: Offer,
        start: impl Fn(&Spec, &Briefing<'_>) -> Result<Arc<dyn Factory>, Failure> + Send + Sync + 'static,
    ) {
        self.bundled.retain(|old| old.name != offer.name);
        self.bundled.push(Offer { maker: Maker::Embedded(Embedded(Arc::new(start))), ..offer });
    }

    /// The agents of the libraries that the operator named.
    pub fn named_offers(&self) -> &[Offer] {
        &self.named
    }

    /// Every agent that a bare name can mean.
    pub fn offers(&self) -> impl Iterator<Item = &Offer> {
        let is_replaced = |old: &Offer| self.named.iter().any(|new| new.name == old.name && new.game == old.game);
        // Someone's own game may have a bundled one's name, and its agents could not read its events.
        let is_foreign = |kind: &GameKind, old: &Offer| !kind.is_bundled() && old.game.is_some() && old.plays(kind);
        let has_lost_its_game = move |old: &Offer| {
            !matches!(old.maker, Maker::Embedded(_)) && self.games.iter().any(|kind| is_foreign(kind, old))
        };
        self.named.iter().chain(self.bundled.iter().filter(move |old| !is_replaced(old) && !has_lost_its_game(old)))
    }

    /// Checks `spec` for `game`. With `plugin=PATH`, the agent is taken from that library; `exec:COMMAND` is a program.
    ///
    /// `home` is the folder of an entry, which is a stranger's: its paths are relative to that folder, and stay in it.
    pub fn resolve(&self, spec: &Spec, game: &GameKind, home: Option<&Path>) -> Result<Recipe, SpecError> {
        let home = home.map(Home::new).transpose()?;
        let placement = Placement::new(&self.options, home.as_ref());
        placement.check()?;
        if spec.name == program::EXEC {
            return Program::resolve(spec, &placement);
        }
        let mut spec = spec.clone();
        let plugin = spec.take("plugin");
        let offer = match &plugin {
            Some(path) if script::is_script(path.as_ref()) => {
                return Err(format!("`{path}` is not a library; name a program as \"exec:python3 {path}\"").into());
            }
            Some(path) => {
                let (Contents { offers, .. }, _) =
                    self.list(&placement.locate(path)?, home.as_ref()).map_err(|error| error.to_string())?;
                choose(offers.iter(), &spec.name, game)?.clone()
            }
            None => match self.find(&spec.name, game) {
                Err(error) if home.is_none() && Path::new(&spec.name).exists() => {
                    let advice = "name a program as in \"exec:python3 agent.py\", or give a tournament --entries DIR";
                    return Err(format!("{error}. A path is not an agent: {advice}").into());
                }
                found => found?.clone(),
            },
        };
        if matches!(offer.maker, Maker::Embedded(_)) && placement.isolates_every_library() {
            return Err(
                format!("`{}` is part of this process, so it cannot be isolated or sandboxed", offer.name).into()
            );
        }
        let params = Params::resolve(&spec, &offer.params)?;
        let (mut values, mut settings) = (params.spec().clone(), params.spec().clone());
        let mut files = Vec::from_iter(offer.source.library().map(Path::to_owned));
        for param in offer.params.iter().filter(|param| param.kind == ParamKind::Path) {
            // One of its words, such as the name of a model that it carries, is no path.
            if settings.get(&param.name).is_some_and(|value| !param.words.iter().any(|word| word == value)) {
                let path = placement.locate(&settings.take(&param.name).unwrap_or_default())?;
                values.set(&param.name, path.display());
                files.push(path);
            }
        }
        let is_bundled =
            plugin.is_none() && !self.named.iter().any(|named| named.name == offer.name && named.plays(game));
        let mut spec = params.short_spec(&offer.params);
        spec.settings.extend(plugin.map(|path| ("plugin".to_owned(), path)));
        let (wants_bank, code) = (offer.wants_bank, Code::Offered { offer: Box::new(offer), values });
        Ok(Recipe { spec, settings, files, wants_bank, is_bundled, code, home })
    }

    /// Starts an entrant. One that runs apart has a process for each player, so it shows its failure only then.
    pub fn start(&self, recipe: &Recipe, briefing: &Briefing<'_>) -> Result<Arc<dyn Factory>, Failure> {
        if let Code::Offered { offer, values } = &recipe.code
            && !Placement::new(&self.options, recipe.home.as_ref()).isolates_every_library()
        {
            match &offer.maker {
                Maker::Plugin(functions) => {
                    return functions.start(&briefing.native_setup(values), || Some(*briefing.game.kind()));
                }
                Maker::Embedded(Embedded(start)) => return start(values, briefing),
                Maker::Worker => {}
            }
        }
        Ok(self.remote(recipe, briefing)?.into_factory())
    }

    pub(crate) fn remote(&self, recipe: &Recipe, briefing: &Briefing<'_>) -> Result<Remote, Failure> {
        Remote::new(recipe, briefing, &Placement::new(&self.options, recipe.home.as_ref()))
    }

    /// What a library that does not ship with the program offers, and whether it has games that are not yet loaded.
    fn list(&self, path: &Path, home: Option<&Home>) -> Result<(Contents, bool), LoadError> {
        let placement = Placement::new(&self.options, home);
        if script::is_script(path) {
            // It can offer no agent, so it is not run until it is known to be trusted.
            return Ok((Contents::default(), true));
        }
        if !placement.isolates_named_libraries() {
            return library::load_named(path).map(|contents| (contents, false));
        }
        let (offers, has_games) = remote::list(path, &placement).map_err(|cause| LoadError::new(path, cause))?;
        Ok((Contents { games: Vec::new(), offers }, has_games))
    }

    /// A game holds the secrets, so it runs in this process wherever its library's agents do.
    fn add_games_of(&mut self, path: &Path) -> Result<(), LoadError> {
        let games = library::load_named(path)?.games;
        if games.is_empty() {
            return Err(LoadError::new(path, "it offers no games"));
        }
        self.add_named_games(path, games)
    }

    fn add_named_games(&mut self, path: &Path, games: Vec<GameKind>) -> Result<(), LoadError> {
        for kind in games {
            let is_rival = |old: &&GameKind| !old.is_bundled() && old.content_hash != kind.content_hash;
            if let Some(old) = self.games.iter().filter(is_rival).find(|old| is_same_game(old, &kind)) {
                return Err(LoadError::new(path, format!("`{}` offers the game `{}` too", old.source, kind.name)));
            }
            self.add_game(kind);
        }
        Ok(())
    }

    fn add_bundled_games(&mut self, mut games: Vec<GameKind>) {
        games.retain(|new| !self.games.iter().any(|old| is_same_game(old, new)));
        self.games.extend(games);
    }

    /// The agent that a bare `name` means in `game`.
    pub fn find(&self, name: &str, game: &GameKind) -> Result<&Offer, SpecError> {
        let mut named = self.named.iter().filter(|offer| offer.name == name && offer.plays(game));
        if let Some(first) = named.next()
            && let Some(second) = named.find(|offer| offer.source != first.source)
        {
            let (first, second) = (&first.source, &second.source);
            return Err(
                format!("both `{first}` and `{second}` offer `{name}`; choose with `{name}:plugin=PATH`").into()
            );
        }
        choose(self.named.iter(), name, game).or_else(|_| choose(self.offers(), name, game))
    }
}

fn is_same_game(one: &GameKind, other: &GameKind) -> bool {
    (one.name, one.version) == (other.name, other.version)
}

fn choose<'a>(offers: impl Iterator<Item = &'a Offer>, name: &str, game: &GameKind) -> Result<&'a Offer, SpecError> {
    let (playing, others): (Vec<_>, Vec<_>) = offers.partition(|offer| offer.plays(game));
    if let Some(offer) = Offer::meant(playing.iter().copied(), name, (game.name, game.version)) {
        return Ok(offer);
    }
    if let Some(Offer { game: Some((_, version)), source, .. }) = playing.iter().find(|offer| offer.name == name) {
        let (game, current) = (game.name, game.version);
        return Err(format!("`{name}` in `{source}` plays version {version} of {game}, not version {current}").into());
    }
    let is_first = |&(at, offer): &(usize, &&Offer)| playing[..at].iter().all(|earlier| earlier.name != offer.name);
    let valid: Vec<_> = playing.iter().enumerate().filter(is_first).map(|(_, offer)| offer.name.as_str()).collect();
    if others.iter().any(|offer| offer.name == name) {
        return Err(format!("`{name}` does not play {}; choose from: {}", game.name, valid.join(", ")).into());
    }
    Err(SpecError::unknown("agent", name, valid))
}
