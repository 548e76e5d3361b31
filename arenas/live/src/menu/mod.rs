//! What the operator offers. This is the only way from a client's words to a spec.

mod listing;
mod offer;
mod requests;

use std::sync::OnceLock;

use parlour_engine::{AnyGame, Param, ParamKind, Spec, SpecError};
use parlour_host::Host;

use self::offer::{Offer, absent, bare};
pub use self::{
    listing::GameListing,
    requests::{NewOpponent, NewTable},
};
use crate::{
    Error, ErrorKind, Lobby, adaptive,
    casting::{self, Casting},
};

pub struct Menu {
    games: Vec<GameOffer>,
    /// What the host has, offered or not.
    known_games: Vec<String>,
    listing: OnceLock<Vec<GameListing>>,
}

struct GameOffer {
    offer: Offer,
    game: AnyGame,
    agents: Vec<Offer>,
    /// What the host has for this game, offered or not.
    known_agents: Vec<String>,
    /// The bundled characters, whose own words hold nothing of the operator's.
    characters: Vec<Spec>,
}

/// A game as a client asked for it.
struct GameOrder<'a> {
    offered: &'a GameOffer,
    order: Spec,
}

/// An agent as a client asked for it.
struct AgentOrder<'a> {
    offer: &'a Offer,
    order: Spec,
}

impl Menu {
    /// Loads each game and starts each agent that the operator named, so that a mistake is found at once. With no
    /// `named_games` it has every game, and with no `named_agents` the bundled characters and those of each plugin.
    pub fn new(lobby: &Lobby, named_games: &[Spec], named_agents: &[Spec]) -> Result<Self, SpecError> {
        let host = lobby.host();
        let known_games = unique(host.games().iter().map(|kind| kind.name.to_owned()));
        let every_game = || known_games.iter().map(|name| bare(name)).collect();
        let specs = if named_games.is_empty() { every_game() } else { named_games.to_vec() };
        let mut games = Vec::new();
        let mut refusals = vec![Vec::new(); named_agents.len()];
        for spec in &specs {
            let kind = host.game_kind(&spec.name)?;
            let offer = Offer::new(spec, kind.about, kind.params(), |_| true)?;
            let game = lobby.load(&offer.spec.to_string()).map_err(|error| error.message)?;
            let characters = characters(&game, host);
            let mut agents = if named_agents.is_empty() { usual_agents(&characters, &game, host) } else { Vec::new() };
            for (spec, refusals) in named_agents.iter().zip(&mut refusals) {
                agents.extend(named_agent(spec, &game, host).map_err(|refusal| refusals.push(refusal)));
            }
            check_unique(&agents)?;
            let known = host.offers().filter(|offer| offer.plays(game.kind())).map(|offer| offer.name.clone());
            let known_agents = known.chain(["exec", adaptive::NAME].map(str::to_owned)).collect();
            games.push(GameOffer { offer, game, agents, known_agents, characters });
        }
        if let Some(refusals) = refusals.iter().find(|refusals| refusals.len() == games.len()) {
            return Err(unique(refusals.iter().map(SpecError::to_string)).join("\n").into());
        }
        check_unique(games.iter().map(|game| &game.offer))?;
        Ok(Self { games, known_games, listing: OnceLock::new() })
    }

    /// Each game as the operator offers it.
    pub fn games(&self) -> impl Iterator<Item = &AnyGame> {
        self.games.iter().map(|offered| &offered.game)
    }

    /// The first call starts every agent a few times, and so blocks.
    pub fn listing(&self, lobby: &Lobby) -> &[GameListing] {
        self.listing.get_or_init(|| self.games.iter().map(|game| GameListing::new(game, lobby)).collect())
    }

    fn game(&self, wanted: &str) -> Result<GameOrder<'_>, Error> {
        let (at, order) = find("game", wanted, self.games.iter().map(|game| &game.offer), &self.known_games)?;
        Ok(GameOrder { offered: &self.games[at], order })
    }
}

impl<'a> GameOrder<'a> {
    fn spec(&self) -> String {
        self.offered.offer.tuned(&self.order).to_string()
    }

    /// The spec without the operator's bank.
    fn without_secrets(&self) -> String {
        let mut spec = self.offered.offer.tuned(&self.order);
        spec.settings.retain(|setting| !self.secrets().any(|secret| secret == setting));
        spec.to_string()
    }

    fn agent(&self, wanted: &str) -> Result<AgentOrder<'a>, Error> {
        let GameOffer { agents, known_agents, .. } = self.offered;
        find("agent", wanted, agents.iter(), known_agents).map(|(at, order)| AgentOrder { offer: &agents[at], order })
    }

    /// What to tell a client whose game, with these `agents` and so many `seats`, could not begin.
    ///
    /// An agent that starts as the operator offers it, and not as the client wants it, has met a bad request.
    fn refusal(&self, error: Error, agents: &[AgentOrder<'_>], seats: Option<usize>) -> Error {
        let redact = |text: String, (key, value): &(String, String)| text.replace(value, &format!("<{key}>"));
        let message = self.secrets().fold(error.message, redact);
        let mut orders = agents.iter().map(|agent| &agent.order).chain([&self.order]);
        let is_as_offered =
            orders.all(|order| order.settings.is_empty()) && seats.is_none_or(|n| n == self.offered.game.seats());
        if error.kind != ErrorKind::AgentFault || is_as_offered {
            error.kind.because(message)
        } else if agents.iter().all(|agent| self.offered.characters.contains(&agent.offer.spec)) {
            bad_request(message)
        } else {
            let orders = unique(agents.iter().map(|agent| format!("`{}`", agent.order))).join(" or ");
            bad_request(format!("{orders} cannot play with these settings; the server's log says why"))
        }
    }

    /// The operator's settings that no client may learn.
    fn secrets(&self) -> impl Iterator<Item = &(String, String)> {
        let public = self.offered.game.public_spec(None);
        self.offered.offer.spec.settings.iter().filter(move |(key, _)| public.get(key).is_none())
    }
}

impl AgentOrder<'_> {
    fn name(&self) -> String {
        self.offer.name.clone()
    }

    /// Its label is the client's own order.
    fn spec(&self) -> String {
        let mut spec = self.offer.tuned(&self.order);
        spec.set("label", &self.order);
        spec.to_string()
    }
}

/// The bundled agents of `game` that have no file to read and no service to call.
fn characters(game: &AnyGame, host: &Host) -> Vec<Spec> {
    let reaches_out = |param: &Param| param.kind == ParamKind::Path || param.name == "endpoint";
    let is_plugged_in = |name: &str| host.named_offers().iter().any(|offer| offer.name == name);
    let plays = || host.offers().filter(|offer| offer.plays(game.kind()) && !is_plugged_in(&offer.name));
    let stays_in = |name: &String| !plays().any(|offer| offer.name == *name && offer.params.iter().any(reaches_out));
    let names = plays().map(|offer| offer.name.clone()).chain([adaptive::NAME.to_owned()]);
    unique(names).into_iter().filter(stays_in).map(|name| bare(&name)).collect()
}

/// The agents of each plugin, then the game's default field, then the other characters.
fn usual_agents(characters: &[Spec], game: &AnyGame, host: &Host) -> Vec<Offer> {
    let plugged_in = host.named_offers().iter().map(|offer| bare(&offer.name));
    let field = game.kind().default_field.iter().filter_map(|spec| Some(bare(&spec.parse::<Spec>().ok()?.name)));
    let specs = unique(plugged_in.chain(field).chain(characters.iter().cloned()));
    let playable = specs.iter().filter(|spec| Casting::of(spec, game, host).is_ok());
    playable.filter_map(|spec| agent_offer(spec, game, host).ok()).collect()
}

fn named_agent(spec: &Spec, game: &AnyGame, host: &Host) -> Result<Offer, SpecError> {
    let offer = agent_offer(spec, game, host)?;
    Casting::of(&offer.spec, game, host)?.entry.start(game, host).map_err(|error| error.to_string())?;
    Ok(offer)
}

/// An agent that the operator has given any setting is served as it is, apart from its handicap.
fn agent_offer(spec: &Spec, game: &AnyGame, host: &Host) -> Result<Offer, SpecError> {
    let (about, mut own) = match host.find(&spec.name, game.kind()) {
        Ok(offer) => (offer.about.as_str(), offer.params.clone()),
        Err(_) if spec.name == adaptive::NAME => (adaptive::ABOUT, Vec::new()),
        Err(_) => Default::default(),
    };
    let tell = casting::tell();
    own.extend(own.iter().all(|param| param.name != tell.name).then_some(tell));
    let handicap = game.kind().handicap().map(Param::unset);
    let is_untouched = spec.argument.is_none() && spec.settings.iter().all(|(key, _)| key == "label");
    let params = own.into_iter().chain(handicap.clone()).collect();
    Offer::new(spec, about, params, |param| is_untouched || Some(param) == handicap.as_ref())
}

/// Which of `offers` a client wants, and their order.
fn find<'a>(
    what: &str,
    wanted: &str,
    offers: impl Iterator<Item = &'a Offer> + Clone,
    known: &[String],
) -> Result<(usize, Spec), Error> {
    let wanted: Spec = wanted.parse().map_err(bad_request)?;
    let names = offers.clone().map(|offer| offer.name.as_str());
    let refusal = || bad_request(absent(what, &wanted.name, known.contains(&wanted.name), names));
    let (at, offer) = offers.enumerate().find(|(_, offer)| offer.name == wanted.name).ok_or_else(refusal)?;
    Ok((at, offer.order(&wanted)?))
}

fn bad_request(message: impl ToString) -> Error {
    ErrorKind::BadRequest.because(message)
}

fn check_unique<'a>(offers: impl IntoIterator<Item = &'a Offer>) -> Result<(), SpecError> {
    let mut seen = std::collections::HashSet::new();
    let repeated = offers.into_iter().find(|offer| !seen.insert(&offer.name));
    repeated.map_or(Ok(()), |offer| Err(format!("`{}` is offered twice; give one a `label`", offer.name).into()))
}

fn unique<T: PartialEq>(items: impl Iterator<Item = T>) -> Vec<T> {
    items.fold(Vec::new(), |mut kept, item| {
        if !kept.contains(&item) {
            kept.push(item);
        }
        kept
    })
}
