//! Games that are played for a score.

use parlour_ratings::Verdict;
use parlour_tournament::{Contestant, RankedBy, Schedule};
use tempfile::tempdir;

use crate::fixtures::*;

const DUEL: &str = "seats=2,luck=2,stakes=1";

/// It names 0 but for one time in four, and 10 on average.
fn gambler() -> Contestant {
    scripted("gambler", |stream| Ok(if stream.chance(0.25) { 40 } else { 0 }))
}

#[test]
fn the_agent_that_loses_most_games_is_first_if_it_scores_most() {
    let folder = tempdir().unwrap();
    let report = run_into(folder.path(), of(DUEL, round_robin(vec![naming(5), gambler()], 2000))).unwrap();
    let [first, second] = [0, 1].map(|rank| &report.agents[rank].standing);
    assert_eq!(
        (report.ranked_by, names(&report), first.rank_worst),
        (RankedBy::Score, vec!["gambler", "n05"], Some(1))
    );
    assert!(first.rating < second.rating && (first.mean.score_low..=first.mean.score_high).contains(&Some(5.0)));
    assert_eq!(read_report(&[folder.path()]), Ok(report));
}

#[test]
fn a_gauntlet_corrects_each_mean_for_the_one_opponent_that_was_met() {
    let gauntlet = tournament([0, 3, 6, 9].map(naming).into(), Schedule::Gauntlet { challenger: "n09".into() }, 3000);
    let report = of(DUEL, gauntlet).run(&()).unwrap();
    for (agent, against_the_field) in report.agents.iter().zip([6.0, 2.0, -2.0, -6.0]) {
        assert!((agent.standing.mean.score.unwrap() - against_the_field).abs() < 0.1, "{:?}", agent.standing);
    }
}

#[test]
fn a_sequential_test_follows_the_score() {
    for (challenger, verdict) in [("gambler", Verdict::Better), ("n05", Verdict::NotBetter)] {
        let schedule = Schedule::Sprt { challenger: challenger.into(), elo0: 0.0, elo1: 20.0, alpha: 0.05, beta: 0.05 };
        let report = of(DUEL, tournament(vec![naming(5), gambler()], schedule, 100_000)).run(&()).unwrap();
        assert_eq!(report.sprt.unwrap().verdict, verdict);
    }
}

#[test]
fn a_swiss_pairs_by_score() {
    let (folder, contestants) = (tempdir().unwrap(), vec![gambler(), naming(2), naming(4), naming(7)]);
    run_into(folder.path(), of(DUEL, tournament(contestants, Schedule::Swiss { rounds: 5 }, 20_000))).unwrap();
    let games = stored_games(folder.path());
    let mut last_round = games[16_000..].iter().map(|(_, labels)| labels);
    assert!(last_round.all(|labels| labels.contains(&"gambler".into()) == labels.contains(&"n07".into())));
}
