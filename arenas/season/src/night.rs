//! One night: its rounds are planned, played and counted in turn, and then it is published.

use std::time::SystemTime;

use parlour_arena::random_seed;
use parlour_engine::{Ending, Seed};
use parlour_ratings::{Ladder, Matchups, Options, Round, Scoring};
use parlour_store::{Archive, StoreError};
use parlour_tournament::{Error, Plan, Schedule};
use serde_json::{Value, json};

use crate::{
    Leaderboard, Season,
    record::{Night, PlannedRound, Player, Rated, Row, Tonight},
};

const GAMES_AN_ENTRANT: u64 = 250;

/// Plays the tournament that has these settings into its store.
type Play<'a> = &'a mut dyn FnMut(&Season<'_>, Value) -> Result<(), Error>;

impl Season<'_> {
    /// Plays a night of so many `games` on this machine. A night that was cut short is finished first, and another
    /// follows it only if the inbox has something new.
    pub fn run(&mut self, games: Option<u64>) -> Result<Leaderboard, Error> {
        self.run_with(games, &mut |season, settings| season.play_here(settings).map(drop))
    }

    /// As [`run`](Self::run), but each round is for `play` to play. It is given the JSON of a tournament's
    /// [`Settings`](parlour_tournament::Settings), and leaves a store or its shards in their `out`.
    pub fn run_elsewhere(
        &mut self,
        games: Option<u64>,
        mut play: impl FnMut(Value) -> Result<(), Error>,
    ) -> Result<Leaderboard, Error> {
        self.run_with(games, &mut |_, settings| play(settings))
    }

    fn run_with(&mut self, games: Option<u64>, play: Play<'_>) -> Result<Leaderboard, Error> {
        let games = games.or(self.config.games);
        if games.is_some_and(|games| !(1..=Plan::MAX_GAMES).contains(&games)) {
            return Err(Error::Input(format!("a night has from 1 to {} games", Plan::MAX_GAMES)));
        }
        self.check_open()?;
        if let Some(tonight) = self.record.tonight.clone() {
            self.observer.notice(&format!("going on with night {}", self.record.next_night()));
            self.play_night(tonight, play)?;
            if self.news()?.is_empty() {
                return Ok(self.leaderboard());
            }
        }
        self.enter_landmarks()?;
        self.take_inbox()?;
        for label in self.config.withdraw.iter().filter(|label| self.record.find(label).is_none()) {
            self.observer.notice(&format!("`{label}` is to be withdrawn, but no entrant has that label"));
        }
        let entrants = (0..self.record.entrants.len()).filter(|&entrant| self.is_in(entrant)).count();
        // A table takes each seat in turn, so a round is a whole number of such turns.
        let (games, seats) = (games.unwrap_or(GAMES_AN_ENTRANT * entrants as u64), self.game.seats() as u64);
        let mut lengths: Vec<_> = Ladder::rounds(games, entrants).iter().map(|games| games / seats * seats).collect();
        let rest = (games - lengths.iter().sum::<u64>()).next_multiple_of(seats);
        lengths.last_mut().into_iter().for_each(|last| *last += rest);
        self.play_night(Tonight { date: now(), lengths, rounds: Vec::new(), setbacks: Vec::new() }, play)?;
        Ok(self.leaderboard())
    }

    fn play_night(&mut self, mut tonight: Tonight, play: Play<'_>) -> Result<(), Error> {
        for (round, games) in tonight.lengths.clone().into_iter().enumerate() {
            if tonight.rounds.get(round).is_some_and(|round| round.counted.is_some()) {
                continue;
            }
            // Until it has a store, a round is planned afresh, for those who can start now.
            if tonight.rounds.len() == round || self.store_of(round)?.is_none() {
                let players = self.lineup(&mut tonight);
                let tables = self.tables(&players, games, &self.place_of(round));
                tonight.rounds.truncate(round);
                if tables.is_empty() {
                    self.observer.notice("no games are played: they need two entrants that start, of different owners");
                    break;
                }
                tonight.rounds.push(PlannedRound { players, tables, counted: None });
                self.keep(&tonight)?;
            }
            let PlannedRound { players, tables, .. } = &tonight.rounds[round];
            let labels = |table: &Vec<usize>| table.iter().map(|&entrant| self.label(entrant)).collect::<Vec<_>>();
            let mut settings = self.tournament(players, &self.place_of(round));
            settings["tables"] = json!(tables.iter().map(labels).collect::<Vec<_>>());
            settings["games"] = games.max((tables.len() * self.game.seats()) as u64).into();
            play(self, settings)?;
            self.count(&mut tonight, round)?;
            self.keep(&tonight)?;
        }
        self.finish(tonight)
    }

    fn keep(&mut self, tonight: &Tonight) -> Result<(), Error> {
        self.record.tonight = Some(tonight.clone());
        self.save()
    }

    fn tables(&self, players: &[Player], games: u64, place: &str) -> Vec<Vec<usize>> {
        let (mut ladder, entrants) = (self.record.ladder.clone(), &self.record.entrants);
        players.iter().filter(|&&player| self.is_revised(player)).for_each(|player| ladder.revise(player.entrant));
        let mut field: Vec<_> = players.iter().map(|player| player.entrant).collect();
        let lots = self.seed.map_or_else(random_seed, |Seed(seed)| Seed(!seed).derive_from(place.as_bytes()));
        lots.stream().shuffle(&mut field);
        let may_meet = |a: usize, b: usize| entrants[a].owner.is_none() || entrants[a].owner != entrants[b].owner;
        ladder.tables(&field, &may_meet, self.game.seats(), games)
    }

    /// Whether the ladder holds another of this entrant's versions.
    fn is_revised(&self, player: Player) -> bool {
        self.record.entrants[player.entrant].rated.is_some_and(|rated| rated.version != player.version)
    }

    /// Has the ladder learn from a round, without the games of any version that kept failing.
    fn count(&mut self, tonight: &mut Tonight, round: usize) -> Result<(), Error> {
        let absent = || StoreError::Absent(self.folder.join(self.place_of(round)));
        let mut archive = self.store_of(round)?.ok_or_else(absent)?;
        let report = parlour_tournament::report_among(self.host.games(), &mut archive, &Options::default())?;
        let mut counted = Vec::new();
        for player in tonight.rounds[round].players.clone() {
            let Some(agent) = report.agents.iter().find(|it| it.standing.name == self.label(player.entrant)) else {
                continue;
            };
            let (faults, games) = (agent.faults, agent.standing.wins.games);
            let is_untried = self.record.entrants[player.entrant].rated.is_none() || self.is_revised(player);
            // A shard withdraws nobody, and a short round may end before a tournament would.
            let is_broken =
                Plan::new(Schedule::RoundRobin, 0).withdraws(faults, games) || is_untried && 2 * faults > games;
            match agent.withdrawn.clone().or(is_broken.then(|| format!("it forfeited {faults} of {games} games"))) {
                Some(cause) => self.set_back(tonight, player, &cause),
                None => counted.push(player),
            }
        }
        let entrants: Vec<_> = counted.iter().map(|player| player.entrant).collect();
        let mut games = Round::new(self.record.entrants.len(), self.score_range());
        let tallies = self.read(&archive, &entrants, &mut games)?;
        for player in counted.into_iter().filter(|player| tallies[player.entrant].0 > 0) {
            let (is_revised, (games, faults)) = (self.is_revised(player), tallies[player.entrant]);
            if is_revised {
                self.record.ladder.revise(player.entrant);
            }
            let rated = &mut self.record.entrants[player.entrant].rated;
            let old = rated.filter(|_| !is_revised).unwrap_or_default();
            *rated = Some(Rated { version: player.version, games: old.games + games, faults: old.faults + faults });
        }
        self.record.ladder.update(&games);
        (tonight.rounds[round].tables, tonight.rounds[round].counted) = (Vec::new(), Some(entrants));
        Ok(())
    }

    /// Adds the stored games among the `counted` to `round`, and gives each entrant's games and faults.
    fn read(&self, archive: &Archive, counted: &[usize], round: &mut Round) -> Result<Vec<(u64, u64)>, Error> {
        let known = |label: &str| counted.iter().copied().find(|&entrant| self.label(entrant) == label);
        let entrants: Vec<_> = archive.entrants().iter().map(|stored| known(&stored.label)).collect();
        let mut tallies = vec![(0, 0); self.record.entrants.len()];
        for game in archive.games() {
            let game = game?;
            let seats = game.seating.iter().zip(game.outcome.scores());
            let scoring = |(&id, &score): (&u32, _)| Some(Scoring { agent: entrants[id as usize]? as u32, score });
            let Some(seats) = seats.map(scoring).collect::<Option<Vec<_>>>() else { continue };
            let offender = if let Ending::Forfeited(seat) = game.outcome.ending { Some(seat.index()) } else { None };
            // The deals in which a table takes each seat count as one, so that the seats cancel.
            round.add(game.id.deal / seats.len() as u64, &seats, offender);
            for (at, seat) in seats.iter().enumerate() {
                let (games, faults) = &mut tallies[seat.agent as usize];
                *games += u64::from(seats[..at].iter().all(|earlier| earlier.agent != seat.agent));
                *faults += u64::from(offender == Some(at));
            }
        }
        Ok(tallies)
    }

    /// The record comes last, so that a kill before it has all this done again.
    fn finish(&mut self, mut tonight: Tonight) -> Result<(), Error> {
        let (number, mut archives) = (self.record.next_night(), Vec::new());
        let mut games = Round::new(self.record.entrants.len(), self.score_range());
        for (at, round) in tonight.rounds.iter().enumerate() {
            let Some(archive) = self.store_of(at)? else { continue };
            self.read(&archive, round.counted.as_deref().unwrap_or_default(), &mut games)?;
            archives.push((archive, round.players.clone()));
        }
        let (rows, absent) = self.rows(&mut tonight);
        let matchups = &mut self.record.matchups;
        matchups.push(Matchups::of(&games));
        matchups.drain(..matchups.len().saturating_sub(Matchups::NIGHTS));
        let (suspicions, Tonight { date, setbacks, .. }) = (Matchups::suspicions(matchups, number), tonight);
        self.record.nights.push(Night { date, games: games.games(), rows, absent, setbacks, suspicions });
        self.record.tonight = None;

        let faults = self.write_feedback(&format!("night-{number:04}"), &archives)?;
        self.write_statuses(&faults)?;
        self.write_suspicions()?;
        self.write_site(None)?;
        self.save()
    }

    /// The leaderboard, and those who are not on it.
    fn rows(&mut self, tonight: &mut Tonight) -> (Vec<Row>, Vec<(usize, String)>) {
        let (mut field, mut absent, players) = (Vec::new(), Vec::new(), self.lineup(tonight));
        for (index, entrant) in self.record.entrants.iter().enumerate() {
            match players.iter().any(|player| player.entrant == index) {
                true if entrant.rated.is_some() => field.push(index),
                true => absent.push((index, "it has had no games yet".to_owned())),
                false if self.is_in(index) => absent.push((index, "none of its versions can play".to_owned())),
                false => absent.push((index, "the organiser withdrew it".to_owned())),
            }
        }
        let rows = self.record.ladder.standings(&field, self.game.seats()).into_iter().filter_map(|(entrant, it)| {
            let estimate = match self.score_range() {
                Some(_) => [it.mean.score_low?, it.mean.score?, it.mean.score_high?],
                None => [it.rating_low?, it.rating?, it.rating_high?],
            };
            let ranks = [it.rank_best?, it.rank?, it.rank_worst?];
            Some(Row { entrant, rated: self.record.entrants[entrant].rated?, ranks, estimate })
        });
        (rows.collect(), absent)
    }

    fn place_of(&self, round: usize) -> String {
        format!("nights/{:04}/round-{}", self.record.next_night(), round + 1)
    }

    fn store_of(&self, round: usize) -> Result<Option<Archive>, Error> {
        match Archive::open_within(&[self.folder.join(self.place_of(round))]) {
            Err(StoreError::Absent(_)) => Ok(None),
            opened => Ok(Some(opened?)),
        }
    }
}

/// To the minute, in UTC.
fn now() -> String {
    let seconds = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
    let time = chrono::DateTime::from_timestamp(seconds as i64, 0).unwrap_or_default().naive_utc().to_string();
    time.rsplit_once(':').map_or(&*time, |(minute, _)| minute).to_owned()
}
