//! A game in which each seat names a number and the highest wins, and players who always name the same one.

use std::{
    fmt,
    num::NonZeroUsize,
    path::Path,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
};

use parlour_engine::*;
use parlour_host::{Factory, Failure, Player};
use parlour_store::{Archive, GameRecord, StoredEntrant};
use parlour_tournament::{Contestant, Error, Plan, Report, Schedule, Seatings, Tournament};
use serde::{Deserialize, Serialize};

/// In version 2 the lowest number wins. Naming 49 breaks it.
pub struct Highest<const VERSION: u32> {
    seats: usize,
    luck: usize,
    /// Whether it is played for the totals, less their mean.
    stakes: bool,
    /// What the first seat starts with.
    edge: i32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rolled(u8);

impl fmt::Display for Rolled {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "rolled {}", self.0)
    }
}

impl<'a> Event<'a> for Rolled {
    fn write(&self, bytes: &mut Vec<u8>) {
        bytes.push(self.0);
    }

    fn read(bytes: &mut &'a [u8]) -> Option<Self> {
        bytes.split_off_first().map(|&roll| Self(roll))
    }
}

impl<const VERSION: u32> Rules for Highest<VERSION> {
    const NAME: &'static str = "highest";
    const VERSION: u32 = VERSION;
    const ABOUT: &'static str = "";

    type Event<'a> = Rolled;

    fn params() -> Vec<Param> {
        vec![
            Param::integer("seats", 4, 2..=8, ""),
            Param::integer("luck", 20, 1..=200, "sides of each seat's die"),
            Param::integer("stakes", 0, 0..=1, ""),
            Param::integer("edge", 0, 0..=50, ""),
        ]
    }

    fn from_params(params: &Params) -> Result<Self, SpecError> {
        Ok(Self {
            seats: params.get("seats")?,
            luck: params.get("luck")?,
            stakes: params.get::<u8>("stakes")? == 1,
            edge: params.get("edge")?,
        })
    }

    fn action_name(index: u32) -> Option<String> {
        Some(format!("name {index}"))
    }
}

impl<const VERSION: u32> Game for Highest<VERSION> {
    type Rules = Self;
    /// Each seat's total, and how many have acted.
    type State = (Vec<i32>, usize);

    fn load(loading: &mut Loading<'_>) -> Result<Self, SpecError> {
        Self::from_params(loading.params())
    }

    fn seats(&self) -> usize {
        self.seats
    }

    fn played_for(&self) -> PlayedFor {
        if self.stakes { PlayedFor::Score { lowest: -2100, highest: 2100 } } else { PlayedFor::Places }
    }

    fn shuffle(&self, seed: Seed, _: &Handicaps) -> Self::State {
        let mut stream = seed.stream();
        (
            (0..self.seats)
                .map(|seat| stream.below(self.luck) as i32 + if seat == 0 { self.edge } else { 0 })
                .collect(),
            0,
        )
    }

    fn deal(&self, (totals, _): &mut Self::State, scribe: &mut impl Scribe<Self>) {
        Seat::first(self.seats).zip(totals).for_each(|(seat, roll)| scribe.tell(seat, Rolled(*roll as u8)));
    }

    fn turn(&self, (totals, acted): &Self::State) -> Turn {
        let scores = totals.iter().map(|&total| if VERSION == 1 { total } else { -total });
        let (seats, all) = if self.stakes { (self.seats as i32, totals.iter().sum()) } else { (1, 0) };
        let scores = scores.map(|total| seats * total - all);
        Seat::first(self.seats).nth(*acted).map_or(Turn::Over(Outcome::new(Ending::Finished, scores)), Turn::Of)
    }

    fn legal(&self, _: &Self::State) -> Legal {
        (0..50).collect()
    }

    fn apply(&self, (totals, acted): &mut Self::State, action: Action<'_>, _: &mut impl Scribe<Self>) {
        assert!(action.index != 49, "49 is unlucky");
        totals[*acted] += action.index as i32;
        *acted += 1;
    }

    fn show(&self, (totals, _): &Self::State) -> String {
        format!("{totals:?}")
    }
}

pub fn game(settings: &str) -> AnyGame {
    GameKind::of::<Highest<1>>().load(&format!("highest:{settings}").parse().unwrap(), &no_bank_files).unwrap()
}

type Behaviour = dyn Fn(&mut Stream) -> Result<u32, Failure> + Send + Sync;

#[derive(Clone)]
struct Scripted(Arc<Behaviour>, Stream);

impl Factory for Scripted {
    fn player(&self) -> Result<Box<dyn Player>, Failure> {
        Ok(Box::new(self.clone()))
    }
}

impl Player for Scripted {
    fn begin(&mut self, _: Seat, seed: Seed) -> Result<(), Failure> {
        self.1 = seed.stream();
        Ok(())
    }

    fn act(&mut self, _: &[u8], _: &Legal, _: &mut Note) -> Result<Action<'_>, Failure> {
        self.0(&mut self.1).map(Action::new)
    }

    fn end(&mut self, _: &[u8], _: &Outcome) -> Result<(), Failure> {
        Ok(())
    }
}

pub fn scripted(label: &str, act: impl Fn(&mut Stream) -> Result<u32, Failure> + Send + Sync + 'static) -> Contestant {
    let description = StoredEntrant { label: label.to_owned(), settings: "scripted".to_owned(), ..Default::default() };
    Contestant { description, factory: Some(Arc::new(Scripted(Arc::new(act), Seed(0).stream()))), replaces: false }
}

/// Labelled by its number.
pub fn naming(number: u32) -> Contestant {
    scripted(&format!("n{number:02}"), move |_| Ok(number))
}

pub fn field(count: u32) -> Vec<Contestant> {
    (0..count).map(naming).collect()
}

/// The contestant, and a count of its moves from now on.
pub fn counted(number: u32) -> (Contestant, Arc<AtomicU64>) {
    let moves = Arc::new(AtomicU64::new(0));
    let counter = Arc::clone(&moves);
    (scripted(&format!("n{number:02}"), move |_| Ok((counter.fetch_add(1, Relaxed), number).1)), moves)
}

pub fn tournament(contestants: Vec<Contestant>, schedule: Schedule, games: u64) -> Tournament {
    let mut tournament = Tournament::new(game(""), contestants, Plan::new(schedule, games), Seed(1));
    tournament.threads = NonZeroUsize::new(2).unwrap();
    tournament
}

pub fn round_robin(contestants: Vec<Contestant>, games: u64) -> Tournament {
    tournament(contestants, Schedule::RoundRobin, games)
}

pub const SEATINGS: [Seatings; 3] = [Seatings::Fresh, Seatings::Rotations, Seatings::All];

pub fn seated(seatings: Seatings, mut tournament: Tournament) -> Tournament {
    tournament.plan.seatings = Some(seatings);
    tournament
}

pub fn of(settings: &str, mut tournament: Tournament) -> Tournament {
    tournament.game = game(settings);
    tournament
}

/// A round robin in which every table plays every deal in every order.
pub fn every_order(contestants: Vec<Contestant>, games: u64) -> Tournament {
    seated(Seatings::All, round_robin(contestants, games))
}

pub fn run_into(folder: &Path, mut tournament: Tournament) -> Result<Report, Error> {
    tournament.out = Some(folder.to_owned());
    tournament.run(&())
}

pub fn read_report(folders: &[&Path]) -> Result<Report, Error> {
    parlour_tournament::report(&mut Archive::open(folders)?, &Default::default())
}

/// Each stored game, with the label in each seat.
pub fn stored_games(folder: &Path) -> Vec<(GameRecord, Vec<String>)> {
    let archive = Archive::open(&[folder]).unwrap();
    let label = |&entrant: &u32| archive.entrants()[entrant as usize].label.clone();
    archive.games().map(Result::unwrap).map(|game| (game.clone(), game.seating.iter().map(label).collect())).collect()
}

pub fn names(report: &Report) -> Vec<&str> {
    report.agents.iter().map(|agent| agent.standing.name.as_str()).collect()
}
