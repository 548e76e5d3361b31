//! One agent in a game that the frontend runs.

use std::sync::Arc;

use parlour_arena::{GameSeeds, random_seed};
use parlour_engine::{
    Action, AnyGame, Note, Question, Seat, Spec, Turn,
    live::{Chosen, Interpreter, Referee},
};
use parlour_host::{FaultKind, Player};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{
    Adaptive, Error, ErrorKind, Lobby, Manner, OpponentSetup, Outcome, adaptive, manner::Mood, save,
    seated_agent::SeatedAgent, talk, view,
};

/// An agent that is told one seat's events, and asked for that seat's actions.
///
/// An action changes nothing by itself: the frontend plays it, and sends the events that follow, as for any seat.
pub struct Opponent {
    setup: OpponentSetup,
    game: AnyGame,
    interpreter: Arc<dyn Interpreter>,
    referee: Box<dyn Referee>,
    agent: SeatedAgent,
    /// As the frontend sent them, in JSON text, which is a tenth of the size of a `Value`.
    events: Vec<String>,
    /// Its answer since the last event.
    action: Option<Value>,
    manner: Option<Manner>,
}

/// Where an opponent's game stands.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Status {
    /// The agent's seat.
    pub seat: usize,
    /// How many events it has taken, which is the number of the next.
    pub next: usize,
    /// The seat whose turn it is, unless an event must come first or the game is over.
    pub to_act: Option<usize>,
    /// The event that must come before it is anyone's turn, in words.
    pub awaiting: Option<String>,
    /// How the game ended, if it has.
    pub outcome: Option<Outcome>,
    /// For an `adaptive` agent: what to set the next game up with. It takes in this game's result once there is one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub adaptive: Option<Adaptive>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct SavedOpponent {
    rules: u32,
    setup: OpponentSetup,
    events: Vec<Value>,
    action: Option<Value>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    manner: Option<Manner>,
}

impl save::Saved for SavedOpponent {
    const FORMAT: &'static str = "parlour-opponent";
}

impl Opponent {
    pub(crate) fn new(lobby: &Lobby, mut setup: OpponentSetup) -> Result<Self, Error> {
        let loaded = lobby.game(&setup.game, None)?;
        let game = loaded.game;
        let seat = Seat::first(game.seats()).nth(setup.seat).ok_or_else(|| {
            ErrorKind::BadRequest.because(format!("there is no seat {} among {}", setup.seat, game.seats()))
        })?;
        let interpreter =
            if setup.names.is_empty() { loaded.interpreter } else { game.interpreter(&setup.names)?.into() };
        let lacks_its_answer = |asked: &&Question| !asked.choices.is_empty() && !asked.choices.contains(&asked.answer);
        if let Some(Question { question, .. }) = setup.questions.iter().find(lacks_its_answer) {
            return Err(ErrorKind::BadRequest.because(format!("the answer to \"{question}\" is not among its choices")));
        }
        let seeds = GameSeeds::new(*setup.seed.get_or_insert_with(random_seed));
        let (spec, seed): (Spec, _) = (setup.agent.parse()?, seeds.agent(0, 0, seat));
        let is_adaptive = adaptive::is_meant(&spec, &game, lobby.host());
        let is_player = |other| other < game.seats() && other != setup.seat;
        setup.adaptive = Adaptive::checked(setup.adaptive, is_adaptive, is_player)?;
        let spec = setup.adaptive.map_or(spec.clone(), |adaptive| adaptive.stand_in(&spec, seed));
        let cast = match &setup.questions[..] {
            [] => lobby.shared_entrant(&spec, &game)?,
            _ if game.questions().is_empty() => {
                return Err(ErrorKind::BadRequest.because(format!("{} has no questions", game.kind().name)));
            }
            questions => lobby.entrant(&spec, &game.clone().asking(questions))?,
        };
        let referee = interpreter.referee(seat, cast.entrant.entry.handicap, seeds.deal(0));
        let agent = SeatedAgent::new(cast, seat, seed);
        Ok(Self { setup, game, interpreter, referee, agent, events: Vec::new(), action: None, manner: None })
    }

    /// Takes all of `events`, or none if one cannot have happened.
    ///
    /// `from` is the number of the first. With it, events that were taken before are passed over, so a request may be
    /// repeated.
    pub fn observe(&mut self, events: &[Value], from: Option<usize>) -> Result<Status, Error> {
        let taken = self.events.len();
        let from = from.unwrap_or(taken);
        if from > taken {
            return Err(ErrorKind::OutOfTurn.because(format!("the next event is number {taken}, not {from}")));
        }
        let (mut referee, mut records, mut turns) = (self.referee.fork(), Vec::new(), self.agent.turns);
        let mut lines = Vec::new();
        for (number, event) in (from..).zip(events) {
            let admitted = match self.events.get(number) {
                Some(old) if parsed(old) == *event => Ok(()),
                Some(old) => Err(format!("it was sent before as {old}")),
                None => match talk::read_event(&self.game, event, records.len()) {
                    Some(line) => line.map(|line| lines.extend((!line.text.is_empty()).then_some(line))),
                    None => {
                        let is_own = matches!(referee.turn(), Ok(Turn::Of(seat)) if seat.index() == self.setup.seat);
                        turns += usize::from(is_own);
                        referee.admit(event, &mut records)
                    }
                },
            };
            let refusal =
                |why| ErrorKind::ImpossibleEvent.because(format!("event {number} cannot have happened: {why}"));
            admitted.map_err(refusal)?;
        }
        if from + events.len() > taken {
            self.events.extend(events[taken - from..].iter().map(Value::to_string));
            lines.into_iter().for_each(|line| self.agent.hear(line));
            self.agent.observe(&records);
            (self.referee, self.agent.turns, self.action, self.manner) = (referee, turns, None, None);
        }
        if let Ok(Turn::Over(outcome)) = self.referee.turn() {
            self.agent.end(&[], &outcome)?;
        }
        Ok(self.status())
    }

    /// The agent's action, in the frontend's names. Until the next event, asking again gives the same one.
    ///
    /// After an agent's error it can be asked again: a fresh copy hears the game so far.
    pub fn act(&mut self) -> Result<Value, Error> {
        match self.referee.turn().map_err(|awaited| ErrorKind::OutOfTurn.because(awaited))? {
            Turn::Of(seat) if seat.index() == self.setup.seat => {}
            Turn::Of(other) => return Err(ErrorKind::OutOfTurn.because(format!("it is {other}'s turn"))),
            Turn::Over(_) => return Err(ErrorKind::OutOfTurn.because("the game is over")),
        }
        if let Some(action) = &self.action {
            return Ok(action.clone());
        }
        let (legal, mut note) = (self.referee.legal(), Note::default());
        let chosen = Chosen::from(self.agent.act(&[], &legal, &mut note)?);
        let may_talk = talk::is_open(&self.game, &legal);
        if let Err(illegal) = if may_talk { legal.check_aloud(chosen.action()) } else { legal.check(chosen.action()) } {
            self.agent.discard_player();
            return Err(FaultKind::IllegalAction.because(illegal).into());
        }
        self.manner = Some(self.manner_of(chosen.index, Mood::felt(&note, chosen.index, None)));
        let heard = Action { index: self.referee.as_heard(chosen.index), text: &chosen.text };
        let described = self.interpreter.describe(heard);
        Ok(self.action.insert(if may_talk { talk::add_line(described, heard) } else { described }).clone())
    }

    /// How long the agent seems to think over its [action](Self::act), and what it says. It asks for that if need be.
    pub fn manner(&mut self) -> Result<Manner, Error> {
        let action = self.act()?;
        match &self.manner {
            Some(manner) => Ok(manner.clone()),
            // An older save holds the action alone.
            None => Ok(self.manner_of(self.interpreter.read(&action).map_err(save::refusal)?.index, Mood::Even)),
        }
    }

    fn manner_of(&self, action: u32, felt: Mood) -> Manner {
        self.agent.bearing(self.game.kind(), self.agent.turns, action, felt).into()
    }

    /// Where the game stands.
    pub fn status(&self) -> Status {
        let turn = self.referee.turn();
        let (to_act, outcome) = turn.as_ref().map_or((None, None), |&turn| view::split(turn));
        let seat = self.setup.seat;
        let adaptive = self.setup.adaptive.map(|before| match &turn {
            Ok(Turn::Over(outcome)) => before.after(&self.game, outcome, |other| other != seat),
            _ => before,
        });
        Status { seat, next: self.events.len(), to_act, awaiting: turn.err(), outcome, adaptive }
    }

    /// The opponent as JSON, for [`Lobby::restore_opponent`].
    pub fn save(&self) -> String {
        save::write(&SavedOpponent {
            rules: self.game.kind().version,
            setup: OpponentSetup { game: self.game.spec().to_string(), ..self.setup.clone() },
            events: self.events.iter().map(|event| parsed(event)).collect(),
            action: self.action.clone(),
            manner: self.manner.clone(),
        })
    }

    pub(crate) fn restore(lobby: &Lobby, saved: SavedOpponent) -> Result<Self, Error> {
        let mut opponent = Self::new(lobby, OpponentSetup { game: lobby.as_saved(&saved.setup.game)?, ..saved.setup })?;
        save::check_rules(&opponent.game, saved.rules)?;
        opponent.observe(&saved.events, None).map_err(save::refusal)?;
        (opponent.action, opponent.manner) = (saved.action, saved.manner);
        Ok(opponent)
    }
}

fn parsed(event: &str) -> Value {
    serde_json::from_str(event).unwrap_or_default()
}
