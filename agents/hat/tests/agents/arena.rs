//! Plays seeded games between specs.

use std::sync::LazyLock;

use parlour_agents_hat::Part;
use parlour_arena::{Entry, GameSeeds, Seated, Witness};
use parlour_host::{Host, SoundPlugin};
use parlour_sdk::{
    Ending, Params, Rules, Seat, Seed, SpecError,
    engine::{AnyGame, Table, read_events},
    hat::{Event, Hat},
};

/// Agents are tuned with the example `crosstable`, so the tests judge them on other deals.
const SEED: Seed = Seed(if cfg!(test) { 7919 } else { 1 });

static PLUGIN: LazyLock<SoundPlugin> = LazyLock::new(|| parlour_agents_hat::agents().into_plugin());

pub fn host() -> Host {
    let mut host = Host::new(Default::default()).unwrap();
    host.add_built_in(*PLUGIN).unwrap();
    host
}

pub fn game(spec: &str) -> AnyGame {
    parlour_arena::load_game(&spec.parse().unwrap()).unwrap()
}

pub fn entry(spec: &str, game: &AnyGame) -> Result<Entry, SpecError> {
    Entry::resolve(&spec.parse()?, game, &host(), None)
}

/// The names of the crate's agents.
pub fn names() -> Vec<String> {
    host().offers().map(|offer| offer.name.clone()).collect()
}

pub fn rules(spec: &str) -> Hat {
    Hat::from_params(&Params::resolve(&spec.parse().unwrap(), &Hat::params()).unwrap()).unwrap()
}

/// A part under `settings`, such as `half_life=8`.
pub fn part<P: Part>(rules: &Hat, settings: &str) -> P {
    P::new(rules, &Params::resolve(&format!("part:{settings}").parse().unwrap(), &P::params()).unwrap()).unwrap()
}

pub fn events(table: &Table, seat: Seat) -> Vec<Event> {
    let mut events = Vec::new();
    read_events::<Hat>(table.events(seat), |event| events.push(event)).unwrap();
    events
}

/// Plays `one` against copies of `rest`. It moves one seat on in each game, and `after` hears where it sat.
pub fn play<W: Witness>(
    game: &AnyGame,
    [one, rest]: [&str; 2],
    games: u64,
    witness: &mut W,
    mut after: impl FnMut(&Table, Seat, &mut W),
) {
    let [one, rest] = [one, rest].map(|spec| entry(spec, game).unwrap().start(game, &host()).unwrap());
    let entrants = || (0..game.seats()).map(|seat| if seat == 0 { &one } else { &rest });
    let mut players: Vec<_> = entrants().map(|entrant| entrant.factory.player().unwrap()).collect();
    let mut handicaps: Vec<_> = entrants().map(|entrant| entrant.entry.handicap).collect();
    let seeds = GameSeeds::new(SEED);
    let mut table = game.table(Seed(0), &[]);
    for (deal, seat) in (0..games).zip(Seat::first(game.seats()).cycle()) {
        table.deal(seeds.deal(deal), &handicaps);
        Seated::new(&mut table, &mut players).play(|seat| seeds.agent(deal, 0, seat), witness).unwrap();
        after(&table, seat, witness);
        players.rotate_right(1);
        handicaps.rotate_right(1);
    }
}

/// What came of one agent's games against copies of another.
pub struct Duel {
    game: AnyGame,
    games: u64,
    /// The counters of the one agent, and of the whole table.
    counts: [Vec<i64>; 2],
    pub win_share: f64,
    /// Half the width of the win share's 95% interval. Every game has its own deal, so games are independent.
    pub margin: f64,
    pub truncated: f64,
}

impl Duel {
    pub fn new(game_spec: &str, one: &str, rest: &str, games: u64) -> Self {
        let game = game(game_spec);
        let (mut wins, mut squares, mut truncated, mut counts) = (0.0, 0.0, 0.0, [Vec::new(), Vec::new()]);
        play(&game, [one, rest], games, &mut (), |table, seat, ()| {
            let outcome = table.outcome().unwrap();
            wins += outcome.win_share(seat);
            squares += outcome.win_share(seat).powi(2);
            truncated += f64::from(outcome.ending == Ending::Truncated);
            let tally = table.tally().counts();
            let counters = tally.len() / table.seats();
            counts.iter_mut().for_each(|sums| sums.resize(counters, 0));
            for (at, &count) in tally.iter().enumerate() {
                counts[0][at % counters] += i64::from(count) * i64::from(at / counters == seat.index());
                counts[1][at % counters] += i64::from(count);
            }
        });
        let [win_share, mean_square, truncated] = [wins, squares, truncated].map(|sum| sum / games as f64);
        let margin = 1.96 * ((mean_square - win_share * win_share).max(0.0) / games as f64).sqrt();
        Self { game, games, counts, win_share, margin, truncated }
    }

    /// A statistic of the one agent.
    pub fn own(&self, name: &str) -> f64 {
        self.statistic(name, &self.counts[0])
    }

    /// A statistic of the whole table.
    pub fn overall(&self, name: &str) -> f64 {
        self.statistic(name, &self.counts[1])
    }

    fn statistic(&self, name: &str, sums: &[i64]) -> f64 {
        let statistics = self.game.statistics();
        statistics.iter().find(|statistic| statistic.name == name).unwrap().value(sums, self.games).unwrap()
    }
}

#[track_caller]
pub fn assert_within(value: f64, range: impl std::ops::RangeBounds<f64> + std::fmt::Debug) {
    println!("{value:.4} in {range:?}");
    assert!(range.contains(&value), "{value} is not in {range:?}");
}
