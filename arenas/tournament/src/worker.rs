//! One thread's table and players, which it keeps from game to game.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering::Relaxed},
};

use parlour_arena::{Driver, GameSeeds, Halt, OnFault, Stop};
use parlour_engine::{AnyGame, MAX_SEATS, Seat, Seed, Series, Table};
use parlour_host::{Factory, Failure, Fault, Player};
use parlour_store::{Recorder, Rows};

use crate::{
    Observer,
    feed::Fixture,
    summary::{Finished, Summary},
};

/// Moves are timed in one deal out of this many.
const TIMED_DEALS: u64 = 256;
/// And in the first deals, if they have one table each, so that a short run has a time for everyone.
const FIRST_TIMED_DEALS: u64 = 64;

/// An entrant, as every worker shares it.
pub(crate) struct Competitor {
    pub label: String,
    /// `None` for one that is only in the store, and so is never scheduled.
    pub factory: Option<Arc<dyn Factory>>,
    pub handicap: Option<f64>,
    pub store_id: u32,
    /// Its service is down, so its games are put off.
    pub is_down: AtomicBool,
    pub has_faulted: AtomicBool,
}

/// What every worker shares.
pub(crate) struct Venue<'a> {
    pub game: &'a AnyGame,
    pub seeds: GameSeeds,
    /// See [`Plan::series`](crate::Plan::series).
    pub series: Option<u32>,
    pub competitors: Vec<Competitor>,
    /// `None` where games are not stored.
    pub recorder: Option<Recorder>,
    pub observer: &'a dyn Observer,
}

/// Why a game has no result.
pub(crate) enum Setback {
    /// An agent is unavailable for now.
    Postponed,
    /// The game itself failed, as this says.
    Broken(String),
}

pub(crate) struct Worker<'a> {
    venue: &'a Venue<'a>,
    table: Table,
    deal: (u64, Seed),
    /// By entrant.
    idle: Vec<Vec<Box<dyn Player>>>,
    /// By pseudonym, the player that goes on with the series, unless it has failed.
    members: [Option<Box<dyn Player>>; MAX_SEATS],
    seated: Vec<Box<dyn Player>>,
    recorder: Option<Recorder>,
    /// Reading the clock costs nothing beside a reply from another process.
    times_every_game: bool,
    pub rows: Rows,
    /// By entrant.
    pub seats_filled: Vec<u64>,
}

impl<'a> Worker<'a> {
    pub fn new(venue: &'a Venue<'a>) -> Self {
        let (deal, idle) = ((0, venue.seeds.deal(0)), venue.competitors.iter().map(|_| Vec::new()).collect());
        let (table, recorder) = (venue.game.table(deal.1, &[]), venue.recorder.clone());
        Self {
            venue,
            table,
            deal,
            idle,
            members: Default::default(),
            seated: Vec::new(),
            recorder,
            times_every_game: venue.competitors.iter().flat_map(|it| &it.factory).any(|factory| factory.runs_apart()),
            rows: Rows::default(),
            seats_filled: vec![0; venue.competitors.len()],
        }
    }

    /// Plays a series of `length` into `summary` and `rows`, which must be empty. What its players learnt cannot be
    /// stored, so it counts whole or not at all.
    pub fn play_series(&mut self, games: &[Fixture], length: u32, summary: &mut Summary) -> Result<(), Setback> {
        let (table, mut results) = (games[0].seating, Vec::new());
        for (member, &entrant) in self.members.iter_mut().zip(&table) {
            *member = self.idle[usize::from(entrant)].pop();
        }
        let played = games.iter().zip(0..).try_for_each(|(fixture, game)| {
            if self.venue.observer.is_cancelled() {
                return Err(Setback::Postponed);
            }
            self.play(fixture, Some(&Series::new(game, length, table.len())), |game| {
                results.push((*game.outcome, game.fault.cloned(), game.counts.to_vec(), game.decisions));
            })?;
            // A fault before the first move may have kept some from hearing that they are to forget their last series.
            if game == 0 && self.table.decisions() == 0 {
                self.members = Default::default();
            }
            Ok(())
        });
        for (member, &entrant) in self.members.iter_mut().zip(&table) {
            self.idle[usize::from(entrant)].extend(member.take());
        }
        played.inspect_err(|_| self.rows = Rows::default())?;
        for (&Fixture { id, seating, .. }, (outcome, fault, counts, decisions)) in games.iter().zip(&results) {
            summary.add(&Finished { id, seating, outcome, fault: fault.as_ref(), counts, decisions: *decisions });
        }
        Ok(())
    }

    /// Plays a game for `count`, and into `rows` if games are stored.
    #[inline]
    pub fn play(
        &mut self,
        fixture: &Fixture,
        series: Option<&Series>,
        count: impl FnOnce(&Finished<'_>),
    ) -> Result<(), Setback> {
        self.deal(fixture)?;
        let played =
            self.seat_players(fixture, series).map_err(Halt::Player).and_then(|()| self.play_out(fixture, series));
        let failed = if let Err(Halt::Player(stop)) = &played { Some(stop.seat) } else { None };
        let log = self.unseat_players(fixture, series, failed);
        let fault = played.err().map(|halt| self.settle(fixture, halt, log)).transpose()?;
        let (&Fixture { id, seating, .. }, table, fault) = (fixture, &self.table, fault.as_ref());
        let Some(outcome) = table.outcome() else { unreachable!("a game is played out, forfeited or postponed") };
        seating.iter().for_each(|&entrant| self.seats_filled[usize::from(entrant)] += 1);
        count(&Finished { id, seating, outcome, fault, counts: table.tally().counts(), decisions: table.decisions() });
        if let Some(recorder) = &mut self.recorder {
            let store_id = |&entrant: &u16| self.venue.competitors[usize::from(entrant)].store_id;
            let ids: tinyvec::ArrayVec<[u32; MAX_SEATS]> = seating.iter().map(store_id).collect();
            recorder.finish(id, &ids, table, fault, &mut self.rows);
        }
        Ok(())
    }

    #[inline]
    fn deal(&mut self, Fixture { id, seating, .. }: &Fixture) -> Result<(), Setback> {
        let mut handicaps = [None; MAX_SEATS];
        for (handicap, &entrant) in handicaps.iter_mut().zip(seating) {
            let competitor = &self.venue.competitors[usize::from(entrant)];
            if competitor.is_down.load(Relaxed) {
                return Err(Setback::Postponed);
            }
            *handicap = competitor.handicap;
        }
        if self.deal.0 != id.deal {
            self.deal = (id.deal, self.venue.seeds.deal(id.deal));
        }
        self.table.deal(self.deal.1, &handicaps);
        Ok(())
    }

    #[inline]
    fn seat_players(&mut self, fixture: &Fixture, series: Option<&Series>) -> Result<(), Stop> {
        for (seat, &entrant) in Seat::first(fixture.seating.len()).zip(&fixture.seating) {
            let factory = &self.venue.competitors[usize::from(entrant)].factory;
            let waiting = match series {
                None => self.idle[usize::from(entrant)].pop(),
                Some(series) => self.members[series.player(seat)].take(),
            };
            let mut player = match (waiting, factory) {
                (Some(player), _) => player,
                (None, Some(factory)) => factory.player().map_err(|failure| Stop { seat, failure })?,
                (None, None) => unreachable!("an entrant without a factory is withdrawn"),
            };
            player.expect_deal(fixture.id.deal);
            self.seated.push(player);
        }
        Ok(())
    }

    #[inline]
    fn play_out(&mut self, Fixture { id, unopened, .. }: &Fixture, series: Option<&Series>) -> Result<(), Halt> {
        let seed_of = |seat| self.venue.seeds.agent(id.deal, id.seating, seat);
        let mut driver = Driver::new(&mut self.table, &mut self.seated[..], OnFault::Forfeit).in_series(series);
        let Some(recorder) = &mut self.recorder else { return driver.play(seed_of, &mut ()) };
        recorder.times_moves = self.times_every_game
            || id.deal % TIMED_DEALS == 0
            || id.deal < FIRST_TIMED_DEALS && *unopened <= MAX_SEATS as u32;
        driver.play(seed_of, recorder)
    }

    /// Keeps every player but one that `failed`, and returns that one's log.
    #[inline]
    fn unseat_players(&mut self, fixture: &Fixture, series: Option<&Series>, failed: Option<Seat>) -> Option<String> {
        let mut failed_log = None;
        for (seat, mut player) in Seat::first(MAX_SEATS).zip(self.seated.drain(..)) {
            let log = player.take_log().filter(|log| !log.is_empty());
            if failed == Some(seat) {
                failed_log = log.clone();
            } else if let Some(series) = series {
                self.members[series.player(seat)] = Some(player);
            } else {
                self.idle[usize::from(fixture.seating[seat.index()])].push(player);
            }
            if let (Some(recorder), Some(log)) = (&mut self.recorder, log) {
                recorder.log(seat, log);
            }
        }
        failed_log
    }

    #[cold]
    fn settle(&mut self, fixture: &Fixture, halt: Halt, log: Option<String>) -> Result<Fault, Setback> {
        // A player can fail to start at a table whose deal has already broken.
        let stop = match self.table.check().err().map_or(halt, Halt::Game) {
            Halt::Player(stop) => stop,
            Halt::Game(failure) => {
                self.recorder.iter_mut().for_each(Recorder::discard);
                return Err(Setback::Broken(format!("{failure} (in game {}, which is not counted)", fixture.id)));
            }
        };
        let Competitor { label, is_down, has_faulted, .. } =
            &self.venue.competitors[usize::from(fixture.seating[stop.seat.index()])];
        match stop.failure {
            Failure::Fault(fault) => {
                self.table.forfeit(stop.seat);
                if !has_faulted.swap(true, Relaxed) {
                    self.venue.observer.first_fault(label, fixture.id, &fault, log.as_deref());
                }
                Ok(fault)
            }
            Failure::Unavailable(cause) => {
                if !is_down.swap(true, Relaxed) {
                    self.venue.observer.notice(&format!("`{label}` is unavailable, so its games are put off: {cause}"));
                }
                self.recorder.iter_mut().for_each(Recorder::discard);
                Err(Setback::Postponed)
            }
        }
    }
}
