//! Series: tables that stay together, and players who keep what they learn.

use std::{
    collections::BTreeSet,
    num::NonZeroUsize,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
};

use parlour_engine::{Action, Legal, Note, Outcome, Seat, Seed, Series};
use parlour_host::{Factory, Failure, FaultKind, Player};
use parlour_store::Archive;
use parlour_tournament::{Contestant, Report, Schedule, Seatings, Tournament};
use tempfile::tempdir;

use crate::fixtures::*;

/// What it names in a game, given how many games of the series it remembers and the seed of the first of those.
type Policy = dyn Fn(u32, Seed) -> Result<u32, Failure> + Send + Sync;

#[derive(Clone)]
struct Learner {
    policy: Arc<Policy>,
    /// Its pseudonym, the seed of its first game, and the games since.
    memory: Option<(usize, Seed, u32)>,
}

impl Factory for Learner {
    fn player(&self) -> Result<Box<dyn Player>, Failure> {
        Ok(Box::new(self.clone()))
    }
}

impl Player for Learner {
    fn begin(&mut self, _: Seat, _: Seed) -> Result<(), Failure> {
        panic!("every game is of a series")
    }

    fn begin_in_series(&mut self, seat: Seat, seed: Seed, series: &Series) -> Result<(), Failure> {
        let kept = self.memory.filter(|_| series.game > 0).map(|(player, first, games)| (player, first, games + 1));
        let (player, _, games) = *self.memory.insert(kept.unwrap_or((series.player(seat), seed, 0)));
        assert!(player == series.player(seat) && games <= series.game, "it is in another's place, or another series");
        Ok(())
    }

    fn act(&mut self, _: &[u8], _: &Legal, _: &mut Note) -> Result<Action<'_>, Failure> {
        let (_, first, games) = self.memory.unwrap();
        (self.policy)(games, first).map(Action::new)
    }

    fn end(&mut self, _: &[u8], _: &Outcome) -> Result<(), Failure> {
        Ok(())
    }
}

/// Fails to begin a third of its games.
struct Shy;

impl Factory for Shy {
    fn player(&self) -> Result<Box<dyn Player>, Failure> {
        Ok(Box::new(Self))
    }
}

impl Player for Shy {
    fn begin(&mut self, _: Seat, seed: Seed) -> Result<(), Failure> {
        if seed.0.is_multiple_of(3) { Err(FaultKind::Error.because("not today")) } else { Ok(()) }
    }

    fn act(&mut self, _: &[u8], _: &Legal, _: &mut Note) -> Result<Action<'_>, Failure> {
        Ok(Action::new(9))
    }

    fn end(&mut self, _: &[u8], _: &Outcome) -> Result<(), Failure> {
        Ok(())
    }
}

fn learner(label: &str, policy: impl Fn(u32, Seed) -> Result<u32, Failure> + Send + Sync + 'static) -> Contestant {
    let factory = Arc::new(Learner { policy: Arc::new(policy), memory: None });
    Contestant { factory: Some(factory), ..scripted(label, |_| Ok(0)) }
}

fn pupil() -> Contestant {
    learner("pupil", |games, _| Ok((4 * games).min(48)))
}

fn in_series(length: u32, mut tournament: Tournament) -> Tournament {
    tournament.plan.series = Some(length);
    tournament
}

fn with_pupil(others: u32, games: u64) -> Tournament {
    in_series(6, round_robin([vec![pupil()], (8..8 + others).map(naming).collect()].concat(), games))
}

#[test]
fn a_table_stays_together_on_fresh_deals_and_moves_round() {
    for others in [1, 4, 11] {
        let folder = tempdir().unwrap();
        let report = run_into(folder.path(), with_pupil(others, 100)).unwrap();
        let (games, archive) = (stored_games(folder.path()), Archive::open(&[folder.path()]).unwrap());
        assert_eq!((report.games, report.deals, games.len()), (120, 120, 120));
        for (number, series) in (0..).zip(games.chunks(6)) {
            for (position, (game, labels)) in (0..).zip(series) {
                let (which, place) = archive.manifest().series_of(game.id).unwrap();
                assert_eq!((which, place.game, place.games), (number, position, 6));
                let by_pseudonym: Vec<_> = Seat::first(4).map(|seat| &series[0].1[place.player(seat)]).collect();
                assert_eq!(by_pseudonym, Vec::from_iter(labels));
            }
            let seats_of_first = series.iter().map(|(game, _)| archive.manifest().series_of(game.id).unwrap().1);
            assert_eq!(seats_of_first.map(|place| place.player(Seat::FIRST)).collect::<BTreeSet<_>>().len(), 4);
        }
    }
}

#[test]
fn the_report_shows_what_is_learnt_by_position() {
    let report = with_pupil(3, 1200).run(&()).unwrap();
    let pupil = report.agents.iter().find(|agent| agent.standing.name == "pupil").unwrap();
    let shares: Vec<_> = pupil.by_position.iter().map(|stretch| stretch.wins.win_share.unwrap()).collect();
    assert!(shares.len() == 6 && shares.is_sorted() && shares[0] < 0.1 && shares[5] > 0.6, "{shares:?}");
    assert!(pupil.by_position.iter().all(|stretch| stretch.wins.games == 200));

    let long = in_series(20, with_pupil(3, 80)).run(&()).unwrap();
    let stretches: Vec<_> = long.agents[0].by_position.iter().map(|it| (it.first, it.last, it.wins.games)).collect();
    assert_eq!(stretches, [(0, 0, 4), (1, 1, 4), (2, 3, 8), (4, 7, 16), (8, 15, 32), (16, 19, 16)]);
}

#[test]
fn threads_shards_and_resuming_change_no_result_even_with_faults() {
    let tournament = |games, threads| {
        let shy = Contestant { factory: Some(Arc::new(Shy)), ..scripted("shy", |_| Ok(0)) };
        let moody = learner("moody", |games, first| match (first.0 % 7) as u32 {
            mood if mood == games => Err(FaultKind::Error.because("out of sorts")),
            mood => Ok(3 * mood),
        });
        let mut tournament = in_series(6, round_robin(vec![pupil(), shy, moody, naming(9), naming(10)], games));
        (tournament.threads, tournament.plan.withdraw_at) = (NonZeroUsize::new(threads).unwrap(), 1.0);
        tournament
    };
    let whole = tournament(960, 1).run(&()).unwrap();
    assert!(whole.forfeited > 200);
    assert_eq!(tournament(960, 5).run(&()).unwrap(), whole);

    let resumed = tempdir().unwrap();
    run_into(resumed.path(), tournament(100, 3)).unwrap();
    assert_eq!(run_into(resumed.path(), tournament(960, 2)).unwrap(), whole);
    assert_eq!(read_report(&[resumed.path()]).unwrap(), whole);

    let shards = ["1/3", "2/3", "3/3"].map(|shard| {
        let (folder, mut part) = (tempdir().unwrap(), tournament(960, 2));
        part.plan.shard = Some(shard.parse().unwrap());
        assert!(run_into(folder.path(), part).unwrap().games.is_multiple_of(6));
        folder
    });
    assert_eq!(read_report(&shards.each_ref().map(|folder| folder.path())).unwrap(), whole);
}

#[test]
fn a_series_that_is_put_off_is_played_again_from_its_start() {
    let asked = AtomicU64::new(0);
    let flaky = learner("pupil", move |games, _| match asked.fetch_add(1, Relaxed) {
        15 => Err(Failure::Unavailable("down".into())),
        _ => Ok((4 * games).min(48)),
    });
    let (folder, mut interrupted) = (tempdir().unwrap(), with_pupil(3, 48));
    interrupted.contestants[0] = flaky;
    assert_eq!(run_into(folder.path(), interrupted).unwrap(), with_pupil(3, 48).run(&()).unwrap());
}

#[test]
fn every_schedule_and_a_late_entrant_keep_series_whole() {
    let sprt = Schedule::Sprt { challenger: "pupil".into(), elo0: 0.0, elo1: 100.0, alpha: 0.05, beta: 0.05 };
    let gauntlet = Schedule::Gauntlet { challenger: "pupil".into() };
    let is_whole = |report: Report| {
        let is_even = |agent: &parlour_tournament::AgentReport| {
            agent.by_position.iter().all(|stretch| 6 * stretch.wins.seats == agent.standing.wins.seats)
        };
        report.games > 0 && report.missing == 0 && report.agents.iter().all(is_even)
    };
    for (schedule, others) in [(sprt, 1), (gauntlet, 3), (Schedule::Swiss { rounds: 3 }, 8)] {
        let mut tournament = with_pupil(others, 500);
        tournament.plan.schedule = schedule.clone();
        assert!(is_whole(tournament.run(&()).unwrap()), "{schedule}");
    }
    let folder = tempdir().unwrap();
    for others in [4, 5] {
        assert!(is_whole(run_into(folder.path(), with_pupil(others, 100)).unwrap()));
    }
}

/// Its strength is drawn once for each series, so the games of one are as good as a single game.
#[test]
fn intervals_count_a_series_as_one_unit() {
    let covers = |seed: &u128| {
        let moody = learner("moody", |_, first| Ok(if first.0.is_multiple_of(2) { 48 } else { 0 }));
        let lineup = Schedule::Match { lineup: vec!["moody".into(), "n24".into()] };
        let mut duel = in_series(25, of("seats=2", tournament(vec![moody, naming(24)], lineup, 1000)));
        duel.seed = Seed(*seed);
        let wins = duel.run(&()).unwrap().agents[0].standing.wins;
        (wins.win_share_low.unwrap()..wins.win_share_high.unwrap()).contains(&0.5)
    };
    // Intervals of independent games would be a fifth as wide, and cover a third of the time.
    let covered = (0..100).filter(covers).count();
    assert!(covered >= 88, "{covered}");
}

#[test]
fn what_cannot_be_a_series_is_refused() {
    let refusal = |tournament: Tournament| tournament.run(&()).unwrap_err().to_string();
    assert!(refusal(in_series(0, with_pupil(3, 10))).contains("--series must be from 1 to 10000"));
    assert!(refusal(seated(Seatings::Rotations, with_pupil(3, 10))).contains("fresh deals"));
    let folder = tempdir().unwrap();
    run_into(folder.path(), with_pupil(3, 10)).unwrap();
    let changed = run_into(folder.path(), in_series(5, with_pupil(3, 10))).unwrap_err().to_string();
    assert!(changed.contains("--series 6, not --series 5"), "{changed}");
}
