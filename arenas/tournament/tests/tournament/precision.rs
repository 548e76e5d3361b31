//! Runs that go on until their intervals are tight.

use std::sync::Mutex;

use parlour_engine::Seed;
use parlour_tournament::{Contestant, Observer, Report, Schedule, Tournament};
use tempfile::tempdir;

use crate::fixtures::*;

fn to_within(elo: f64, contestants: Vec<Contestant>, schedule: Schedule) -> Tournament {
    let mut tournament = tournament(contestants, schedule, 1_000_000);
    tournament.plan.precision = Some(elo);
    tournament
}

fn widest(report: &Report) -> f64 {
    let margins =
        report.agents.iter().map(|agent| agent.standing.rating_high.unwrap() - agent.standing.rating.unwrap());
    margins.fold(0.0, f64::max)
}

#[test]
fn a_run_stops_soon_after_every_interval_is_tight_and_can_be_made_tighter() {
    let schedules =
        [Schedule::RoundRobin, Schedule::Gauntlet { challenger: "n01".into() }, Schedule::Swiss { rounds: 4 }];
    for (schedule, seatings) in schedules.iter().flat_map(|schedule| SEATINGS.map(|seatings| (schedule, seatings))) {
        let (folder, to) = (tempdir().unwrap(), |elo| seated(seatings, to_within(elo, field(5), schedule.clone())));
        for elo in [14.0, 7.0] {
            let report = run_into(folder.path(), to(elo)).unwrap();
            assert!((0.5 * elo..=elo).contains(&widest(&report)), "{schedule}, {seatings}: {}", widest(&report));
            assert_eq!(
                [read_report(&[folder.path()]), run_into(folder.path(), to(elo))],
                [Ok(report.clone()), Ok(report)]
            );
        }
    }
}

#[test]
fn a_late_entrant_is_brought_to_the_same_precision() {
    let folder = tempdir().unwrap();
    run_into(folder.path(), to_within(15.0, field(5), Schedule::RoundRobin)).unwrap();
    let report = run_into(folder.path(), to_within(15.0, field(6), Schedule::RoundRobin)).unwrap();
    assert!(report.agents.len() == 6 && widest(&report) <= 15.0);
}

#[test]
fn the_cap_ends_a_run_that_is_not_yet_precise_and_the_report_says_so() {
    let mut capped = to_within(1.0, field(5), Schedule::RoundRobin);
    capped.plan.games = 2000;
    let report = capped.run(&()).unwrap();
    assert!(report.games == 2000 && report.warnings.iter().any(|warning| warning.contains("not reached")));
}

#[test]
fn a_match_and_a_mean_score_have_precisions_too() {
    let lineup = ["n00", "n01"].map(String::from).into();
    let report = of("seats=2", to_within(20.0, field(2), Schedule::Match { lineup })).run(&()).unwrap();
    let wins = report.agents[0].standing.wins;
    // Near a half, 20 Elo is a share of 0.029.
    assert!((0.04..0.058).contains(&(wins.win_share_high.unwrap() - wins.win_share_low.unwrap())), "{wins:?}");

    let mut scored = of("stakes=1", round_robin(field(5), 1_000_000));
    scored.plan.score_precision = Some(0.5);
    let means = scored.run(&()).unwrap().agents.into_iter().map(|agent| agent.standing.mean);
    assert!(
        (0.35..=0.5).contains(&means.map(|mean| mean.score_high.unwrap() - mean.score.unwrap()).fold(0.0, f64::max))
    );
}

#[test]
fn the_observer_is_told_early_how_many_games_it_will_take() {
    struct Estimates(Mutex<Vec<u64>>);
    impl Observer for Estimates {
        fn expecting(&self, games: u64) {
            self.0.lock().unwrap().push(games);
        }
    }
    let estimates = Estimates(Mutex::default());
    let games = to_within(4.0, field(5), Schedule::RoundRobin).run(&estimates).unwrap().games;
    assert!((games / 2..games * 2).contains(&estimates.0.lock().unwrap()[0]), "{games} {:?}", estimates.0);
}

#[test]
fn stopping_when_the_intervals_are_tight_leaves_them_honest() {
    let ratings = |mut tournament: Tournament, seed: u32| {
        (tournament.seed, tournament.threads) = (Seed(seed.into()), 1.try_into().unwrap());
        let mut agents: Vec<_> = tournament.run(&()).unwrap().agents.into_iter().map(|agent| agent.standing).collect();
        agents.sort_by(|a, b| a.name.cmp(&b.name));
        agents
    };
    let truth = ratings(round_robin(field(5), 200_000), 1000);
    let runs = (0..200).map(|seed| ratings(to_within(15.0, field(5), Schedule::RoundRobin), seed));
    let covers = |(agent, truth): (parlour_ratings::Standing, &parlour_ratings::Standing)| {
        (agent.rating_low..=agent.rating_high).contains(&truth.rating)
    };
    let covered =
        runs.flat_map(|agents| agents.into_iter().zip(&truth).map(covers)).filter(|&is_covered| is_covered).count();
    println!("to a precision: {covered} of 1000 ratings covered");
    assert!((930..=970).contains(&covered), "{covered}");
}
