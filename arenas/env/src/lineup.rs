//! Who plays in an environment.

use std::sync::Arc;

use parlour_arena::{Entry, GameSeeds};
use parlour_engine::{AnyGame, Encoder, Layout, MAX_SEATS, SpecError};
use parlour_host::Host;

use crate::{Agent, Error};

/// An environment as its user describes it.
#[derive(Clone, Debug, Default)]
pub struct Setup {
    /// The game's spec.
    pub game: String,
    /// The specs of the other seats, or one for all of them. With none, every seat is a learner's.
    pub opponents: Vec<String>,
    /// The learner's seat among opponents, who then sit in the order given. By default each game draws its seating.
    pub seat: Option<usize>,
    /// The spec of an agent that makes a learner's decisions that turn on words, such as answers in trivia.
    pub answerer: Option<String>,
}

/// A loaded game with its started agents.
pub struct Lineup {
    pub(crate) game: AnyGame,
    pub(crate) encoder: Encoder,
    pub(crate) answerer: Option<Arc<Agent>>,
    /// One for each seat but the learner's, or none.
    opponents: Vec<Arc<Agent>>,
    seat: Option<usize>,
}

impl Lineup {
    /// A learner in every seat, unless [`Env::deal_among`](crate::Env::deal_among) seats others.
    pub fn self_play(game: AnyGame, answerer: Option<Arc<Agent>>) -> Result<Self, Error> {
        let lacking = || SpecError(format!("{} has no tensor encoding", game.kind().name));
        let encoder = game.encoder(None).ok_or_else(lacking)?;
        Ok(Self { game, encoder, answerer, opponents: Vec::new(), seat: None })
    }

    /// Loads the game and starts the agents.
    pub fn new(setup: &Setup, host: &Host) -> Result<Arc<Self>, Error> {
        let game = parlour_arena::load_from(host.games(), &setup.game.parse()?)?;
        let (name, seats, given) = (game.kind().name, game.seats(), setup.opponents.len());
        let refuse = |why: String| Error::Setup(SpecError(why));
        if given > 1 && given != seats - 1 {
            let wanted = seats - 1;
            return Err(refuse(format!(
                "{name} has {seats} seats: give {wanted} opponents, or one for all, not {given}"
            )));
        }
        match setup.seat {
            Some(_) if given == 0 => return Err(refuse("`seat` needs opponents".to_owned())),
            Some(seat) if seat >= seats => return Err(refuse(format!("there is no seat {seat} among {seats}"))),
            _ if setup.answerer.is_some() && game.questions().is_empty() => {
                return Err(refuse(format!("{name} has no questions for an `answerer`")));
            }
            _ => {}
        }
        let start = |spec: &String| -> Result<Arc<Agent>, Error> {
            Ok(Agent::of(&Entry::resolve(&spec.parse()?, &game, host, None)?.start(&game, host)?))
        };
        let opponents: Vec<_> = setup.opponents.iter().map(start).collect::<Result<_, _>>()?;
        let opponents = opponents.into_iter().cycle().take(seats - 1).collect();
        let answerer = setup.answerer.as_ref().map(start).transpose()?;
        Ok(Arc::new(Self { opponents, seat: setup.seat, ..Self::self_play(game, answerer)? }))
    }

    /// The game.
    pub fn game(&self) -> &AnyGame {
        &self.game
    }

    /// A learner's encoder, before any game.
    pub fn encoder(&self) -> &Encoder {
        &self.encoder
    }

    /// What an observation's numbers and the choices are.
    pub fn layout(&self) -> &Layout {
        self.encoder.layout()
    }

    /// One among opponents; in self-play, one for each seat, with that seat's number.
    #[inline]
    pub fn learners(&self) -> usize {
        self.game.seats() - self.opponents.len()
    }

    pub(crate) fn has_agents(&self) -> bool {
        self.answerer.is_some() || !self.opponents.is_empty()
    }

    /// The opponent in each seat of a `deal`.
    pub(crate) fn seating(&self, seeds: GameSeeds, deal: u64) -> [Option<&Arc<Agent>>; MAX_SEATS] {
        let mut seating = std::array::from_fn(|seat| self.opponents.get(seat.checked_sub(1)?));
        match self.seat {
            Some(seat) => seating[..=seat].rotate_left(1),
            None if self.opponents.is_empty() => {}
            None => seeds.schedule(deal).stream().shuffle(&mut seating[..self.game.seats()]),
        }
        seating
    }

    #[cold]
    pub(crate) fn broken_encoding(&self) -> Error {
        Error::Encoding(self.game.kind().name)
    }
}
