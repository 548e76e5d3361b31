//! What a client may ask for, and the game that it gets.

use std::fmt;

use parlour_engine::{MAX_SEATS, Question, Seed};
use serde::Deserialize;

use super::{AgentOrder, Menu, bad_request};
use crate::{Adaptive, Error, Hosted, Lobby, Opponent, OpponentSetup, SeatSetup, TableSetup};

/// A table to open.
#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct NewTable {
    /// A game on the menu, with any of its settings.
    #[cfg_attr(feature = "schema", schema(example = "hat:fog=0.25"))]
    game: String,
    /// Who sits where.
    #[cfg_attr(feature = "schema", schema(example = json!([{"name": "Ada"}, {"agent": "bayes"}, {"agent": "decay"}])))]
    seats: Vec<NewSeat>,
    /// Whether a typed move must name its action in full, so that chatter is not taken for one.
    #[serde(default)]
    strict: bool,
    /// The client's own name for each object in the deck.
    #[serde(default)]
    names: Vec<String>,
    /// The client's own questions, each with `question` and `answer`, in place of the bank.
    #[serde(default)]
    #[cfg_attr(feature = "schema", schema(value_type = Vec<Object>))]
    questions: Vec<Question>,
    /// What `adaptive` opponents aim for and know of the player: the `adaptive` with which the last game ended.
    adaptive: Option<Adaptive>,
}

/// A table's id follows from this text, so a request without the optional fields must read as it always has.
impl fmt::Debug for NewTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { game, seats, strict, names, questions, adaptive } = self;
        f.debug_struct("NewTable").field("game", game).field("seats", seats).finish()?;
        adaptive.iter().try_for_each(|adaptive| adaptive.fmt(f))?;
        let has_more = *strict || !names.is_empty() || !questions.is_empty();
        if has_more { (strict, names, questions).fmt(f) } else { Ok(()) }
    }
}

/// An agent's seat, or a client's.
#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
struct NewSeat {
    /// An agent on the menu, with any of its settings. Without one, the seat is a client's.
    agent: Option<String>,
    /// What the others call it: up to 40 characters.
    name: Option<String>,
}

/// An opponent to seat.
#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct NewOpponent {
    /// A game on the menu, with the settings that the client plays by.
    #[cfg_attr(feature = "schema", schema(example = "hat:players=3"))]
    game: String,
    /// An agent on the menu, with any of its settings.
    #[cfg_attr(feature = "schema", schema(example = "bayes:fog=0.5"))]
    agent: String,
    /// The agent's seat.
    seat: usize,
    /// The seed of the agent and its fog, as a decimal string.
    #[cfg_attr(feature = "schema", schema(value_type = Option<String>, pattern = "^[0-9]{1,38}$"))]
    seed: Option<Seed>,
    /// The client's own names for the objects in its deck.
    #[serde(default)]
    names: Vec<String>,
    /// The client's own questions, each with `question` and `answer`, for an agent that models knowledge.
    #[serde(default)]
    #[cfg_attr(feature = "schema", schema(value_type = Vec<Object>))]
    questions: Vec<Question>,
    /// What `adaptive` opponents aim for and know of the player: the `adaptive` with which the last game ended.
    adaptive: Option<Adaptive>,
}

/// As for [`NewTable`].
impl fmt::Debug for NewOpponent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { game, agent, seat, seed, names, questions, adaptive } = self;
        let mut fields = f.debug_struct("NewOpponent");
        fields.field("game", game).field("agent", agent).field("seat", seat).field("seed", seed);
        fields.field("names", names).field("questions", questions).finish()?;
        adaptive.iter().try_for_each(|adaptive| adaptive.fmt(f))
    }
}

impl Menu {
    /// Deals the table that a client wants. `log` hears an error before the operator's secrets are taken out of it.
    pub fn table(
        &self,
        lobby: &Lobby,
        wanted: NewTable,
        seed: Option<Seed>,
        deal: u64,
        log: impl FnOnce(&Error),
    ) -> Result<Hosted, Error> {
        let NewTable { game, seats: wanted, strict, names, questions, adaptive } = wanted;
        if wanted.len() > MAX_SEATS {
            return Err(bad_request(format!("a table has up to {MAX_SEATS} seats")));
        }
        let (game, count) = (self.game(&game)?, wanted.len());
        let (mut seats, mut agents) = (Vec::new(), Vec::new());
        for NewSeat { agent, name } in wanted {
            let agent = agent.map(|wanted| game.agent(&wanted)).transpose()?;
            let name = name.or_else(|| agent.as_ref().map(AgentOrder::name));
            seats.push(SeatSetup { agent: agent.as_ref().map(AgentOrder::spec), name });
            agents.extend(agent);
        }
        let spec = if questions.is_empty() { game.spec() } else { game.without_secrets() };
        let setup = TableSetup { game: spec, seats, seed, deal, strict, names, questions, adaptive };
        lobby.table(setup).inspect_err(log).map_err(|error| game.refusal(error, &agents, Some(count)))
    }

    /// Seats the opponent that a client wants. `log` is as for [`table`](Self::table).
    pub fn opponent(&self, lobby: &Lobby, wanted: NewOpponent, log: impl FnOnce(&Error)) -> Result<Opponent, Error> {
        let NewOpponent { game, agent, seat, seed, names, questions, adaptive } = wanted;
        let order = self.game(&game)?;
        let agent = order.agent(&agent)?;
        // An open-book agent answers whatever it is asked, and would read the operator's bank out to the client.
        let game = order.without_secrets();
        let setup = OpponentSetup { game, agent: agent.spec(), seat, seed, names, questions, adaptive };
        lobby.opponent(setup).inspect_err(log).map_err(|error| order.refusal(error, &[agent], None))
    }
}
