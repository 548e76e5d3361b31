//! Who plays in an environment.

use std::sync::Arc;

use parlour_arena::{Entrant, Entry};
use parlour_engine::{AnyGame, Encoder, Layout, SpecError};
use parlour_host::Host;

use crate::Error;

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

/// A loaded game with its started agents. Its *members* are the learners, then the opponents.
pub struct Lineup {
    pub(crate) game: AnyGame,
    pub(crate) encoder: Encoder,
    /// By member: an opponent, or a learner's answerer.
    pub(crate) agents: Vec<Option<Entrant>>,
    pub(crate) learners: usize,
    pub(crate) seat: Option<usize>,
}

impl Lineup {
    /// Loads the game and starts the agents.
    pub fn new(setup: &Setup, host: &Host) -> Result<Arc<Self>, Error> {
        let game = parlour_arena::load_game(&setup.game.parse()?)?;
        let (name, seats, given) = (game.kind().name, game.seats(), setup.opponents.len());
        let refuse = |why: String| Error::Setup(SpecError(why));
        let encoder = game.encoder(None).ok_or_else(|| refuse(format!("{name} has no tensor encoding")))?;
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
        let start = |spec: &String| -> Result<Entrant, Error> {
            Ok(Entry::resolve(&spec.parse()?, &game, host, None)?.start(&game, host)?)
        };
        let learners = if given == 0 { seats } else { 1 };
        let opponents: Vec<_> = setup.opponents.iter().map(start).collect::<Result<_, _>>()?;
        let mut agents = vec![setup.answerer.as_ref().map(start).transpose()?; learners];
        agents.extend(opponents.into_iter().map(Some).cycle().take(seats - learners));
        Ok(Arc::new(Self { game, encoder, agents, learners, seat: setup.seat }))
    }

    /// The game.
    pub fn game(&self) -> &AnyGame {
        &self.game
    }

    /// What an observation's numbers and the choices are.
    pub fn layout(&self) -> &Layout {
        self.encoder.layout()
    }

    /// One among opponents; in self-play, one for each seat, with that seat's number.
    #[inline]
    pub fn learners(&self) -> usize {
        self.learners
    }
}
