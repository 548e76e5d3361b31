//! A game that Parlour runs, for agents and clients.

mod manners;
mod names;
mod review;
mod saving;

use std::time::Duration;

use parlour_arena::{Decision, Driver, Entry, GameSeeds, Halt, OnFault, Stop, Witness, random_seed};
use parlour_engine::{
    Action, AnyGame, Grade, MAX_TEXT_BYTES, Note, Seat, Seed, Spec, Table,
    live::{Chosen, typing::Typing},
};
use parlour_host::{Failure, Fault};
use serde_json::Value;

use self::manners::Shown;
use crate::{
    Adaptive, Error, ErrorKind, Lobby, Player, PublicSight, PublicView, Sight, TableSetup, View, adaptive,
    lobby::LoadedGame, seated_agent::SeatedAgent, talk,
};

/// A refusal lists the legal moves if there are no more than these.
const LISTED_MOVES: usize = 8;

/// A game in progress. Views and reviews are for clients; the rest is the operator's, and gives the cards away.
pub struct Hosted {
    setup: TableSetup,
    seed: Seed,
    loaded: LoadedGame,
    table: Table,
    players: Vec<Player>,
    agents: Vec<Option<SeatedAgent>>,
    handicaps: Vec<Option<f64>>,
    moves: Vec<Move>,
    shown: Vec<Shown>,
    /// The same game, as it stood before some earlier move.
    behind: Option<Table>,
    fault: Option<Fault>,
}

/// A move that was played.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Move {
    /// Who played it.
    pub seat: Seat,
    /// What they played.
    pub chosen: Chosen,
    /// What an agent thought.
    pub note: Option<Box<Note>>,
    /// The reasons that an agent stated, which no seat hears.
    pub reasons: Option<String>,
    /// What the game made of that.
    pub grade: Grade,
    /// How long a person took over it, if that was [recorded](Hosted::record_response_time).
    pub response_time: Option<Duration>,
}

struct Minutes<'a>(&'a mut Vec<Move>);

impl Witness for Minutes<'_> {
    fn decided(&mut self, Decision { seat, action, note, grade }: Decision<'_>) {
        // JSON cannot hold what is not finite, and such a note says nothing.
        let is_sound = note.belief.entries().iter().chain(note.policy.entries()).all(|w| w.probability.is_finite());
        let note = (is_sound && !note.is_empty()).then(|| Box::new(*note));
        self.0.push(Move { seat, chosen: action.into(), note, reasons: None, grade, response_time: None });
    }

    fn wants_reasons(&self) -> bool {
        true
    }

    fn explained(&mut self, _: Seat, mut reasons: String) {
        reasons.truncate(reasons.floor_char_boundary(MAX_TEXT_BYTES));
        if let Some(played) = self.0.last_mut() {
            played.reasons = Some(reasons);
        }
    }
}

impl Hosted {
    pub(crate) fn new(lobby: &Lobby, mut setup: TableSetup) -> Result<Self, Error> {
        let loaded = lobby.game_for(&setup)?;
        let (game, given) = (&loaded.game, setup.seats.len());
        if game.seats() != given {
            return Err(ErrorKind::BadRequest.because(format!("the game has {} seats, not {given}", game.seats())));
        }
        let seed = *setup.seed.get_or_insert_with(random_seed);
        let seeds = GameSeeds::new(seed);
        let specs = setup.seats.iter().map(|seat| seat.agent.as_deref().map(str::parse).transpose());
        let specs: Vec<Option<Spec>> = specs.collect::<Result<_, _>>()?;
        let is_adaptive = |spec: &Spec| adaptive::is_meant(spec, game, lobby.host());
        let is_player = |seat: usize| specs.get(seat).is_some_and(|spec| !spec.as_ref().is_some_and(is_adaptive));
        setup.adaptive = Adaptive::checked(setup.adaptive, specs.iter().flatten().any(is_adaptive), is_player)?;
        let start = if setup.questions.is_empty() { Lobby::shared_entrant } else { Lobby::entrant };
        let mut agents = Vec::new();
        for (seat, spec) in Seat::first(given).zip(&specs) {
            let seed = seeds.agent(setup.deal, 0, seat);
            let cast = spec.as_ref().map(|spec| match setup.adaptive.filter(|_| is_adaptive(spec)) {
                Some(adaptive) => start(lobby, &adaptive.stand_in(spec, seed), game),
                None => start(lobby, spec, game),
            });
            agents.push(cast.transpose()?.map(|cast| SeatedAgent::new(cast, seat, seed)));
        }
        let none_for_people = game.kind().handicap().map(|_| 0.0);
        let handicap =
            |agent: &Option<SeatedAgent>| agent.as_ref().map_or(none_for_people, |a| a.cast.entrant.entry.handicap);
        let handicaps: Vec<_> = agents.iter().map(handicap).collect();
        let (table, players) = (game.table(seeds.deal(setup.deal), &handicaps), names::players(&setup.seats)?);
        table.check()?;
        names::check_objects(&setup.names, loaded.interpreter.as_ref(), table.legal())?;
        let (moves, shown) = (Vec::new(), Vec::new());
        Ok(Self { setup, seed, loaded, table, players, agents, handicaps, moves, shown, behind: None, fault: None })
    }

    /// What a client's `seat` may know, with its events from number `since` on.
    pub fn view(&self, seat: usize, since: usize) -> Result<View, Error> {
        Ok(self.sight(seat)?.view(since))
    }

    /// A copy of what a client's `seat` knows, from which views can be made.
    pub fn sight(&self, seat: usize) -> Result<Sight, Error> {
        self.sight_of(Some(self.client_seat(seat)?))
    }

    /// What all seats know, with its events from number `since` on. It is fit for spectators and for a chat's channel.
    pub fn public_view(&self, since: usize) -> Result<PublicView, Error> {
        Ok(self.public_sight()?.view(since))
    }

    /// A copy of what all seats know, from which public views can be made.
    pub fn public_sight(&self) -> Result<PublicSight, Error> {
        self.sight_of(None).map(PublicSight)
    }

    /// Plays for a client: one of the view's `legal` objects, or a string as a person typed it. With `talk=on`, an
    /// object may have a `text` to say, and a string may end in a colon and such words.
    ///
    /// With the view's `turn`, a repeat of a request that was played succeeds and does nothing. No agent moves.
    pub fn act(&mut self, seat: usize, action: &Value, turn: Option<usize>) -> Result<(), Error> {
        let (seat, now) = (self.client_seat(seat)?, self.moves.len());
        self.table.check()?;
        match turn {
            Some(turn) if turn < now && self.was_played(seat, action, turn) => return Ok(()),
            Some(turn) if turn != now => {
                return Err(ErrorKind::OutOfTurn.because(format!("the game is at turn {now}, not turn {turn}")));
            }
            _ => {}
        }
        match self.table.to_act() {
            None => return Err(ErrorKind::OutOfTurn.because("the game is over")),
            Some(other) if other != seat => {
                let is_agent = self.agents[other.index()].is_some();
                let advice = if is_agent { ", and its agent has yet to move; let the table advance first" } else { "" };
                return Err(ErrorKind::OutOfTurn.because(format!("it is {other}'s turn{advice}")));
            }
            Some(_) => {}
        }
        let chosen = self.interpret(&self.table, seat, action).map_err(|why| ErrorKind::IllegalAction.because(why))?;
        self.play(chosen, None).map_err(|why| ErrorKind::IllegalAction.because(why))?;
        self.dismiss_agents()
    }

    /// Keeps how long a client took over move number `turn`. The first time that is given for a move stands.
    pub fn record_response_time(&mut self, turn: usize, time: Duration) {
        if let Some(played) = self.moves.get_mut(turn).filter(|played| self.agents[played.seat.index()].is_none()) {
            played.response_time.get_or_insert(time);
        }
    }

    /// Has one agent move, and says whether it was an agent's turn. A fault forfeits the game for that agent.
    ///
    /// After [`ErrorKind::AgentUnavailable`] the game waits, and the call can be made again.
    pub fn step(&mut self) -> Result<bool, Error> {
        self.table.check()?;
        if let Some(seat) = self.table.to_act()
            && let Some(agent) = &mut self.agents[seat.index()]
        {
            agent.turns = self.moves.iter().filter(|played| played.seat == seat).count();
        }
        let stepped = self.with_manner(|Self { table, agents, moves, .. }| {
            Driver::new(table, &mut agents[..], OnFault::Forfeit).step(&mut Minutes(moves))
        });
        match stepped {
            Err(Halt::Player(Stop { seat, failure: Failure::Fault(fault) })) => {
                self.agents[seat.index()].iter_mut().for_each(SeatedAgent::discard_player);
                self.fault = Some(fault);
                self.dismiss_agents().map(|()| true)
            }
            stepped => Ok(stepped?),
        }
    }

    /// Has the agents move until it is a client's turn or the game is over.
    pub fn advance(&mut self) -> Result<(), Error> {
        while self.step()? {}
        Ok(())
    }

    /// Ends the game, with a client's `seat` last. If the game is over, nothing happens.
    pub fn resign(&mut self, seat: usize) -> Result<(), Error> {
        let seat = self.client_seat(seat)?;
        self.table.check()?;
        if !self.is_over() {
            self.table.forfeit(seat);
        }
        self.dismiss_agents()
    }

    /// Changes what a client's `seat` is called.
    pub fn rename(&mut self, seat: usize, name: &str) -> Result<(), Error> {
        let mut seats = self.setup.seats.clone();
        seats[self.client_seat(seat)?.index()].name = Some(name.to_owned());
        (self.players, self.setup.seats) = (names::players(&seats)?, seats);
        Ok(())
    }

    /// The seat whose turn it is, unless the game is over.
    pub fn to_act(&self) -> Option<usize> {
        self.table.to_act().map(Seat::index)
    }

    /// Whether the game is over, and so has a result. One whose rules are broken never has.
    pub fn is_over(&self) -> bool {
        self.table.outcome().is_some() && self.table.failure().is_none()
    }

    /// At a table with an `adaptive` agent, what to set the next game up with.
    pub fn adaptive(&self) -> Option<Adaptive> {
        let before = self.setup.adaptive?;
        // An agent's fault says nothing of the player.
        let outcome = self.table.outcome().filter(|_| self.is_over() && self.fault.is_none());
        Some(outcome.map_or(before, |outcome| before.after(self.game(), outcome, |seat| self.agents[seat].is_none())))
    }

    /// Who sits where.
    pub fn players(&self) -> &[Player] {
        &self.players
    }

    /// The game, with its secret settings.
    pub fn game(&self) -> &AnyGame {
        &self.loaded.game
    }

    /// What was asked for.
    pub fn setup(&self) -> &TableSetup {
        &self.setup
    }

    /// Which of the seed's deals it is.
    pub fn deal(&self) -> u64 {
        self.setup.deal
    }

    /// The seed.
    pub fn seed(&self) -> Seed {
        self.seed
    }

    /// The table, with every seat's events.
    pub fn table(&self) -> &Table {
        &self.table
    }

    /// The agent in `seat`, if there is one.
    pub fn entry(&self, seat: usize) -> Option<&Entry> {
        Some(&self.agents.get(seat)?.as_ref()?.cast.entrant.entry)
    }

    /// Each seat's own value of the game's handicap.
    pub fn handicaps(&self) -> &[Option<f64>] {
        &self.handicaps
    }

    /// The moves so far.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// What an agent did to forfeit the game.
    pub fn fault(&self) -> Option<&Fault> {
        self.fault.as_ref()
    }

    /// What `reader` knows, or else what all seats do.
    fn sight_of(&self, reader: Option<Seat>) -> Result<Sight, Error> {
        let (table, game) = (&self.table, self.game());
        table.check()?;
        Ok(Sight {
            interpreter: self.loaded.interpreter.clone(),
            kind: *game.kind(),
            game: game.public_spec(reader.and_then(|seat| self.handicaps[seat.index()])).to_string(),
            seat: reader.unwrap_or(Seat::FIRST),
            players: self.players.clone(),
            records: reader.map_or_else(|| table.public_events(), |seat| table.events(seat)).to_vec(),
            bearings: self.bearings(reader),
            talk: table.lines().iter().map(|line| (line.offset(reader), line.seat, line.text.clone())).collect(),
            adaptive: reader.and(self.adaptive()),
            moves: self.moves.len(),
            turn: table.turn(),
            legal: reader.filter(|&seat| table.to_act() == Some(seat)).map(|_| *table.legal()),
            may_talk: reader.is_some() && talk::is_open(game, table.legal()),
        })
    }

    fn deal_seed(&self) -> Seed {
        GameSeeds::new(self.seed).deal(self.setup.deal)
    }

    fn client_seat(&self, seat: usize) -> Result<Seat, Error> {
        match (self.agents.get(seat), Seat::new(seat)) {
            (Some(None), Some(seat)) => Ok(seat),
            (Some(_), _) => Err(ErrorKind::BadRequest.because(format!("seat {seat} is an agent's"))),
            (None, _) => Err(ErrorKind::BadRequest.because(format!("there is no seat {seat}"))),
        }
    }

    fn interpret(&self, table: &Table, seat: Seat, action: &Value) -> Result<Chosen, String> {
        let interpreter = &self.loaded.interpreter;
        let typing = if self.setup.strict { Typing::Strict } else { Typing::Forgiving };
        let read = |action: &Value| match action {
            Value::String(typed) => interpreter
                .understand_as(typing, typed, table.events(seat), table.legal())
                .map_err(|why| self.with_choices(why, table)),
            _ => interpreter.read(action),
        };
        let chosen =
            if talk::is_open(self.game(), table.legal()) { talk::read_move(action, read) } else { read(action) }?;
        if !table.legal().contains(chosen.index) {
            let described = interpreter.describe(Action::new(chosen.index));
            return Err(self.with_choices(format!("{described} is not legal now"), table));
        }
        Ok(chosen)
    }

    /// A `refusal` with the legal moves, if they are few and each has a name that can be typed.
    fn with_choices(&self, refusal: String, table: &Table) -> String {
        let name = |index| {
            let fields = self.loaded.interpreter.describe(Action::new(index));
            let is_bare = fields.as_object()?.len() == 1;
            Some(fields[if is_bare { "type" } else { "name" }].as_str()?.to_owned())
        };
        match table.legal().iter().take(LISTED_MOVES + 1).map(name).collect::<Option<Vec<_>>>() {
            Some(names) if names.len() <= LISTED_MOVES => format!("{refusal}; choose from: {}", names.join(", ")),
            _ => refusal,
        }
    }

    fn play(&mut self, chosen: Chosen, note: Option<Box<Note>>) -> Result<(), String> {
        let seat = self.table.to_act().unwrap_or_default();
        let played = self.table.play(chosen.action(), note.as_deref().unwrap_or(&Note::default()));
        let grade = played.map_err(|illegal| illegal.to_string())?;
        self.moves.push(Move { seat, chosen, note, reasons: None, grade, response_time: None });
        Ok(())
    }

    /// What a person's words meant depends on the position, so that is played again.
    fn was_played(&self, seat: Seat, action: &Value, turn: usize) -> bool {
        let mut then = self.loaded.game.table(self.deal_seed(), &self.handicaps);
        self.moves[turn].seat == seat
            && self.moves[..turn].iter().all(|played| then.play(played.chosen.action(), &Note::default()).is_ok())
            && self.interpret(&then, seat, action).is_ok_and(|chosen| chosen == self.moves[turn].chosen)
    }

    fn dismiss_agents(&mut self) -> Result<(), Error> {
        Ok(Driver::new(&mut self.table, &mut self.agents[..], OnFault::Forfeit).end()?)
    }
}
