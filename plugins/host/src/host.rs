//! From an agent's spec to its factory.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use parlour_abi::SoundPlugin;
use parlour_engine::{GameKind, ParamKind, Params, Spec, SpecError};

use crate::{
    Briefing, Factory, Failure, HostOptions, LoadError, Offer, Source,
    home::Home,
    library,
    offer::{Embedded, Maker},
    placement::Placement,
    program::{self, Program},
    remote::{self, Remote},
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
        for path in &host.options.plugins {
            let offers = host.list(path, None)?;
            host.named.retain(|known| offers.iter().all(|offer| offer.source != known.source));
            host.named.extend(offers);
        }
        Ok(host)
    }

    /// The catalogue: every game that a spec can name. The first is the default.
    pub fn games(&self) -> &[GameKind] {
        &self.games
    }

    /// The newest version of the game called `name`.
    pub fn game_kind(&self, name: &str) -> Result<GameKind, SpecError> {
        GameKind::newest(&self.games, name).copied()
    }

    /// Offers a game, in place of any that has its name and version.
    pub fn add_game(&mut self, kind: GameKind) {
        match self.games.iter_mut().find(|old| (old.name, old.version) == (kind.name, kind.version)) {
            Some(old) => *old = kind,
            None => self.games.push(kind),
        }
    }

    /// Keeps a file or folder, such as a store, from every sandboxed agent, even if it lies in the agent's own folder.
    /// It need not exist yet. The game's bank is hidden without this.
    pub fn hide(&mut self, secret: &Path) {
        self.options.secrets.push(secret.to_owned());
    }

    /// Offers the agents of a library that ships with the program.
    pub fn add_bundled(&mut self, path: &Path) -> Result<(), LoadError> {
        self.bundled.extend(library::load(path)?);
        Ok(())
    }

    /// Offers agents that are linked into the program. They play through the same ABI as any other.
    pub fn add_built_in(&mut self, plugin: SoundPlugin) -> Result<(), LoadError> {
        let refusal = |cause| LoadError { path: Source::BuiltIn.to_string().into(), cause };
        self.bundled.extend(library::read_offers(plugin, &Source::BuiltIn).map_err(refusal)?);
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
        self.named.iter().chain(self.bundled.iter().filter(move |offer| !is_replaced(offer)))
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
            Some(path) => {
                let offers = self.list(&placement.locate(path)?, home.as_ref()).map_err(|error| error.to_string())?;
                choose(offers.iter(), &spec.name, game)?.clone()
            }
            None => self.find(&spec.name, game)?.clone(),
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
                Maker::Plugin(functions) => return functions.start(&briefing.native_setup(values)),
                Maker::Embedded(Embedded(start)) => return start(values, briefing),
                Maker::Worker => {}
            }
        }
        Ok(self.remote(recipe, briefing)?.into_factory())
    }

    pub(crate) fn remote(&self, recipe: &Recipe, briefing: &Briefing<'_>) -> Result<Remote, Failure> {
        Remote::new(recipe, briefing, &Placement::new(&self.options, recipe.home.as_ref()))
    }

    /// The agents of a library that does not ship with the program.
    fn list(&self, path: &Path, home: Option<&Home>) -> Result<Vec<Offer>, LoadError> {
        let placement = Placement::new(&self.options, home);
        if !placement.isolates_named_libraries() {
            return library::load(path);
        }
        remote::list(path, &placement).map_err(|cause| LoadError { path: path.to_owned(), cause })
    }

    fn find(&self, name: &str, game: &GameKind) -> Result<&Offer, SpecError> {
        let mut named = self.named.iter().filter(|offer| offer.name == name && offer.plays(game));
        if let Some(first) = named.next()
            && let Some(second) = named.find(|offer| offer.source != first.source)
        {
            let (first, second) = (&first.source, &second.source);
            return Err(
                format!("both `{first}` and `{second}` offer `{name}`; choose with `{name}:plugin=PATH`").into()
            );
        }
        choose(self.offers(), name, game)
    }
}

fn choose<'a>(offers: impl Iterator<Item = &'a Offer>, name: &str, game: &GameKind) -> Result<&'a Offer, SpecError> {
    let (playing, others): (Vec<_>, Vec<_>) = offers.partition(|offer| offer.plays(game));
    let mut named = playing.iter().filter(|offer| offer.name == name);
    let is_current = |offer: &&&Offer| offer.game.as_ref().is_none_or(|&(_, version)| version == game.version);
    if let Some(offer) = named.clone().find(is_current) {
        return Ok(offer);
    }
    if let Some(Offer { game: Some((_, version)), source, .. }) = named.next() {
        let (game, current) = (game.name, game.version);
        return Err(format!("`{name}` in `{source}` plays version {version} of {game}, not version {current}").into());
    }
    let valid: Vec<_> = playing.iter().map(|offer| offer.name.as_str()).collect();
    if others.iter().any(|offer| offer.name == name) {
        return Err(format!("`{name}` does not play {}; choose from: {}", game.name, valid.join(", ")).into());
    }
    Err(SpecError::unknown("agent", name, valid))
}
