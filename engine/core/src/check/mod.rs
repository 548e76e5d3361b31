//! Checks that any game should pass, for its own tests to call: its interface under random play, its secrets and
//! its claims.

mod claims;
mod secrets;

use std::{fmt::Write, marker::PhantomData};

pub use claims::{Claims, claims};
pub use secrets::{Secrets, secrets};

use crate::{
    Action, AnyGame, Encoder, Event, Game, GameKind, Grade, Label, Loading, MAX_ACTIONS, MAX_SEATS, Note, Params,
    PlayedFor, ReadBank, Rules, Scribe, Seat, Seed, Spec, SpecError, Stream, Table, Turn,
};

const CLOSELY_CHECKED_ACTIONS: usize = 5000;

const REPLAY_DIFFERS: &str = "the replay differs; all chance must come from `chance`, or from the seed of `deal` or \
                              `shuffle`, and nothing may be kept from one game to the next";

/// Loads a game with its type, and returns it with its notices.
pub fn load<G: Game>(spec: &str, read_bank: &ReadBank<'_>) -> Result<(G, Vec<String>), SpecError> {
    let params = Params::resolve(&spec.parse::<Spec>()?, &GameKind::of::<G>().params())?;
    let mut loading = Loading::new(params, read_bank);
    Ok((G::load(&mut loading)?, loading.notices))
}

/// A scribe that keeps each seat's records.
pub struct Transcript<R> {
    /// By seat.
    pub records: [Vec<u8>; MAX_SEATS],
    rules: PhantomData<R>,
}

impl<R> Default for Transcript<R> {
    fn default() -> Self {
        Self { records: Default::default(), rules: PhantomData }
    }
}

impl<R: Rules> Transcript<R> {
    /// All that `seat` was told.
    pub fn events(&self, seat: Seat) -> Vec<R::Event<'_>> {
        let mut records = self.records[seat.index()].as_slice();
        std::iter::from_fn(|| Event::read(&mut records)).collect()
    }
}

impl<R: Rules> Scribe<R> for Transcript<R> {
    fn tell(&mut self, seat: Seat, event: R::Event<'_>) {
        event.write(&mut self.records[seat.index()]);
    }

    fn announce(&mut self, event: R::Event<'_>) {
        self.records.iter_mut().for_each(|records| event.write(records));
    }
}

/// Plays one game at random and checks the interface: the game ends, an illegal action changes nothing, every event
/// survives the trip through JSON, and both a replay on a used table and a copy agree.
pub fn random_play(game: &AnyGame, seed: Seed) -> Result<(), String> {
    let ensure = |holds: bool, what: &str| holds.then_some(()).ok_or_else(|| format!("seed {seed}: {what}"));
    let (mut table, mut stream, mut actions) = (game.table(seed, &[]), seed.derive(0, 1).stream(), Vec::new());
    while table.outcome().is_none() {
        let (legal, other) = (*table.legal(), stream.below(MAX_ACTIONS + 8) as u32);
        // A snapshot costs as much as the game so far, so an endless game must not take one at every step.
        if !legal.contains(other) && actions.len() < CLOSELY_CHECKED_ACTIONS {
            let before = snapshot(&table);
            ensure(table.play(Action::new(other), &Note::default()).is_err(), "an illegal action was played")?;
            ensure(snapshot(&table) == before, "an illegal action changed the game")?;
        }
        let action = legal.choose(&mut stream);
        ensure(game.kind().action_name(action).is_some(), "a legal action has no name")?;
        let claim = table.speech(Action::new(action), Grade::default()).map_err(|failure| failure.to_string())?.claim;
        let is_declared = |label| game.labels().iter().any(|&(declared, _)| declared == label);
        let is_given = |label| claim.is_some_and(|it| it.label(label).is_some());
        if let Some((_, name)) = Label::ALL.into_iter().find(|&(label, _)| is_given(label) && !is_declared(label)) {
            return Err(format!("seed {seed}: a claim has the label `{name}`, which is not among the game's `labels`"));
        }
        ensure(table.play(Action::new(action), &Note::default()).is_ok(), "a legal action was refused")?;
        actions.push(action);
    }
    table.check().map_err(|failure| failure.to_string())?;
    if let (PlayedFor::Score { lowest, highest }, Some(outcome)) = (game.played_for(), table.outcome()) {
        let is_within = outcome.scores().iter().all(|score| (lowest..=highest).contains(score));
        ensure(is_within, &format!("the scores {:?} are not all from {lowest} to {highest}", outcome.scores()))?;
    }
    for seat in Seat::first(game.seats()) {
        let json = game.kind().events_json(table.events(seat)).map_err(|error| error.to_string())?;
        let records: Result<Vec<_>, _> = json.iter().map(|event| game.kind().event_record(event)).collect();
        ensure(records.is_ok_and(|records| records.concat() == table.events(seat)), "JSON loses part of an event")?;
    }
    let first_time = snapshot(&table);
    table.deal(seed, &[]);
    let replay = |table: &mut Table, actions: &[u32]| {
        actions.iter().all(|&action| table.play(Action::new(action), &Note::default()).is_ok())
    };
    let (opening, rest) = actions.split_at(actions.len() / 2);
    ensure(replay(&mut table, opening), REPLAY_DIFFERS)?;
    let mut copy = table.clone();
    ensure(replay(&mut table, rest) && snapshot(&table) == first_time, REPLAY_DIFFERS)?;
    ensure(replay(&mut copy, rest) && snapshot(&copy) == first_time, "a copy of the table plays differently")
}

fn snapshot(table: &Table) -> impl PartialEq + use<> {
    let events: Vec<_> = Seat::first(table.seats()).map(|seat| table.events(seat).to_vec()).collect();
    (table.turn(), *table.legal(), table.tally().clone(), table.show_everything(), events)
}

/// A game played at random, as text to keep beside the tests, so that a change of rules shows as a diff.
pub fn playthrough(game: &AnyGame, seed: Seed) -> String {
    let kind = game.kind();
    let (mut table, mut stream) = (game.table(seed, &[]), seed.derive(0, 1).stream());
    let mut text = format!("{}, version {}, seed {seed}\n", game.spec(), kind.version);
    loop {
        for event in game.narrate(&mut table) {
            let _ = writeln!(text, "  {event}");
        }
        let seat = match table.turn() {
            Turn::Of(seat) => seat,
            Turn::Over(outcome) => {
                return format!("{text}{}\n{:?}: {:?}\n", table.show_everything(), outcome.ending, outcome.scores());
            }
        };
        // Leaning to the first action, which is the mild one, makes a game last long enough to show its rules.
        let first = table.legal().iter().next().filter(|_| stream.chance(0.4));
        let action = first.unwrap_or_else(|| table.legal().choose(&mut stream));
        let _ = writeln!(text, "{seat}: {} [{action}]", kind.action_name(action).unwrap_or_default());
        if let Err(illegal) = table.play(Action::new(action), &Note::default()) {
            return format!("{text}{illegal}\n");
        }
    }
}

/// A position about to take a step.
#[derive(Clone, Debug)]
pub struct Moment<G: Game> {
    /// The game, which may itself hold secrets, such as answers.
    pub game: G,
    /// The position.
    pub state: G::State,
    /// The action about to be played, or `None` for the deal.
    pub action: Option<u32>,
}

impl<G: Game> Moment<G> {
    /// Takes the step.
    pub fn step(&mut self, scribe: &mut impl Scribe<G::Rules>) {
        match self.action {
            None => self.game.deal(&mut self.state, scribe),
            Some(action) => self.game.apply(&mut self.state, Action::new(action), scribe),
        }
    }

    /// All that the step gives `seat`, in every form. Its encoder has been told all that came before.
    fn observed(mut self, seat: Seat, encoder: Option<Encoder>) -> impl PartialEq + std::fmt::Debug {
        let (kind, mut transcript) = (GameKind::of::<G>(), Transcript::default());
        self.step(&mut transcript);
        let records = std::mem::take(&mut transcript.records[seat.index()]);
        let turn = self.game.turn(&self.state);
        let legal = (turn == Turn::Of(seat)).then(|| self.game.legal(&self.state));
        let encoded = encoder.map(|encoder| encoded(encoder, &records));
        (kind.events_text(&records), kind.events_json(&records), records, turn, legal, encoded)
    }
}

/// The tensor after these `records`, and what each choice stands for.
fn encoded(mut encoder: Encoder, records: &[u8]) -> impl PartialEq + std::fmt::Debug + use<> {
    let (read, mut tensor) = (encoder.observe(records), vec![0.0; encoder.layout().size()]);
    encoder.fill(&mut tensor);
    (read, tensor, (0..encoder.layout().choices.len()).map(|choice| encoder.action(choice)).collect::<Vec<_>>())
}

/// Looks for a leak in a game that hides its chance in a seed, where [`secrets`] would seldom find two deals alike.
///
/// It plays `games` random games. At every step and for every seat, `disguise` changes all that the seat
/// may not know even after the step. The seat must then get the same records, text, JSON, tensor and legal actions.
pub fn no_leaks<G: Game + Clone>(
    game: &G,
    games: u64,
    disguise: impl Fn(&mut Moment<G>, Seat, &mut Stream),
) -> Result<(), String> {
    let mut disguised_any = false;
    for seed in (0..games.into()).map(Seed) {
        let mut stream = seed.derive(0, 1).stream();
        let mut moment = Moment { game: game.clone(), state: game.shuffle(seed, &[]), action: None };
        let mut encoders = vec![game.encoder(None); game.seats()];
        encoders.iter_mut().flatten().zip(Seat::first(game.seats())).for_each(|(encoder, seat)| encoder.begin(seat));
        loop {
            for (seat, encoder) in Seat::first(game.seats()).zip(&encoders) {
                let mut twin = moment.clone();
                disguise(&mut twin, seat, &mut stream);
                disguised_any |= twin.state != moment.state;
                let (real, disguised) =
                    (moment.clone().observed(seat, encoder.clone()), twin.observed(seat, encoder.clone()));
                if real != disguised {
                    return Err(format!("seed {seed} leaks to {seat}:\n{real:?}\n{disguised:?}"));
                }
            }
            let mut transcript = Transcript::default();
            moment.step(&mut transcript);
            for (encoder, records) in encoders.iter_mut().flatten().zip(&transcript.records) {
                encoder.observe(records).map_err(|error| error.to_string())?;
            }
            let Turn::Of(_) = game.turn(&moment.state) else { break };
            moment.action = Some(game.legal(&moment.state).choose(&mut stream));
        }
    }
    disguised_any.then_some(()).ok_or_else(|| "the disguise changed nothing, so nothing was tested".to_owned())
}
