use std::{
    collections::HashSet,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
};

use parlour_host::{Failure, FaultKind};
use parlour_tournament::{Contestant, Report, Schedule, Seatings};
use tempfile::tempdir;

use crate::fixtures::*;

/// Plays well, but so often makes an illegal move.
fn erratic(chance: f64) -> Contestant {
    scripted("erratic", move |stream| Ok(if stream.chance(chance) { 99 } else { 5 }))
}

fn with(mut contestants: Vec<Contestant>, another: Contestant) -> Vec<Contestant> {
    contestants.push(another);
    contestants
}

/// Unavailable for its first moves.
fn down_for(moves: u64) -> Contestant {
    let asked = Arc::new(AtomicU64::new(0));
    scripted(
        "n07",
        move |_| if asked.fetch_add(1, Relaxed) < moves { Err(Failure::Unavailable("503".into())) } else { Ok(7) },
    )
}

fn ratings(report: &Report) -> Vec<(&str, f64)> {
    report
        .agents
        .iter()
        .filter_map(|agent| Some((&*agent.standing.name, (agent.standing.rating? * 1e4).round())))
        .collect()
}

#[test]
fn an_illegal_action_forfeits_that_game_only_and_is_shown() {
    let folder = tempdir().unwrap();
    let report = run_into(folder.path(), round_robin(with(field(3), erratic(0.05)), 2400)).unwrap();
    let (erratic, others): (Vec<_>, Vec<_>) = report.agents.iter().partition(|agent| agent.standing.name == "erratic");
    assert!((90..150).contains(&erratic[0].faults) && erratic[0].withdrawn.is_none(), "{erratic:?}");
    assert_eq!((report.games, report.forfeited), (2400, erratic[0].faults));
    let faults = &erratic[0].fault_kinds[0];
    assert_eq!(faults.kind, FaultKind::IllegalAction);
    assert!(faults.cause.as_ref().unwrap().starts_with("action 99 is not legal now; it could choose "));
    assert!(others.iter().all(|agent| agent.faults == 0 && agent.standing.wins.seats == 2400));
    let (game, labels) = stored_games(folder.path()).into_iter().find(|(game, _)| game.fault.is_some()).unwrap();
    assert_eq!(game.id.to_string(), faults.game);
    assert_eq!(game.outcome.scores()[labels.iter().position(|label| label == "erratic").unwrap()], -1);
}

#[test]
fn an_agent_that_keeps_faulting_is_withdrawn_and_its_games_leave_the_ratings() {
    let cases = [(Schedule::RoundRobin, 3), (Schedule::RoundRobin, 10), (Schedule::Swiss { rounds: 2 }, 6)];
    for ((schedule, count), seatings) in cases.iter().flat_map(|case| SEATINGS.map(|seatings| (case.clone(), seatings)))
    {
        let folder = tempdir().unwrap();
        let whole = || seated(seatings, tournament(with(field(count), erratic(0.9)), schedule.clone(), 2640));
        let report = run_into(folder.path(), whole()).unwrap();
        let last = report.agents.last().unwrap();
        assert!(last.standing.name == "erratic" && last.faults >= 10 && last.standing.rating.is_none());
        assert!(last.withdrawn.as_ref().unwrap().contains("forfeited"));
        assert_eq!(report.warnings.iter().filter(|warning| warning.contains("erratic")).count(), 1);
        assert!(report.games >= 2640 && report.forfeited == 0, "{}", report.games);
        if seatings == Seatings::All {
            let without = seated(seatings, tournament(field(count), schedule.clone(), 2640));
            assert_eq!(ratings(&report), ratings(&without.run(&()).unwrap()));
        } else {
            let tables: HashSet<_> = stored_games(folder.path())
                .into_iter()
                .map(|(game, mut labels)| (game.id.deal, (labels.sort(), labels).1))
                .collect();
            assert!(
                report.games < 2700
                    && tables.len() == tables.iter().map(|(deal, _)| deal).collect::<HashSet<_>>().len()
            );
        }
        assert_eq!([whole().run(&()), run_into(folder.path(), whole())], [Ok(report.clone()), Ok(report.clone())]);
        assert_eq!(read_report(&[folder.path()]), Ok(report));
    }
}

#[test]
fn in_a_sequential_test_a_forfeit_costs_as_much_as_a_loss() {
    let score = |challenger: &str, rival| {
        let (elo0, elo1, alpha, beta) = (0.0, 20.0, 0.05, 0.05);
        let schedule = Schedule::Sprt { challenger: challenger.into(), elo0, elo1, alpha, beta };
        let mut test = tournament(vec![erratic(1.0), rival], schedule, 600);
        test.plan.withdraw_at = 1.0;
        test.run(&()).unwrap().sprt.unwrap().score
    };
    assert_eq!([score("erratic", naming(1)), score("n01", naming(1))], [Some(0.0), Some(1.0)]);
}

#[test]
fn a_tournament_in_which_everyone_is_withdrawn_still_reports() {
    let broken = ["a", "b"].map(|label| scripted(label, |_| Err(FaultKind::Error.because("no"))));
    let report = round_robin(broken.into(), 600).run(&()).unwrap();
    assert!(report.games == 0 && report.agents.iter().all(|agent| agent.withdrawn.is_some() && agent.faults > 0));
}

#[test]
fn a_broken_game_stops_the_run_by_name_is_nobodys_fault_and_leaves_the_store_whole() {
    let folder = tempdir().unwrap();
    let unlucky = scripted("unlucky", |stream| Ok(if stream.chance(0.01) { 49 } else { 1 }));
    let cause = run_into(folder.path(), round_robin(with(field(3), unlucky), 4000)).unwrap_err().to_string();
    assert!(cause.contains("`highest`") && cause.contains("49 is unlucky"), "{cause}");
    let report = read_report(&[folder.path()]).unwrap();
    assert!(report.games > 0 && report.games + report.missing == 4000 && report.forfeited + report.truncated == 0);
}

#[test]
fn a_game_whose_agent_is_unavailable_is_played_later_and_not_forfeited() {
    let report = round_robin(with(field(4), down_for(1)), 600).run(&()).unwrap();
    assert_eq!(report, round_robin(with(field(4), naming(7)), 600).run(&()).unwrap());
}

#[test]
fn an_agent_that_stays_unavailable_leaves_games_missing_for_a_later_run() {
    let folder = tempdir().unwrap();
    let report = run_into(folder.path(), round_robin(with(field(4), down_for(u64::MAX)), 600)).unwrap();
    assert_eq!((report.games, report.deals, report.missing, report.forfeited), (120, 120, 480, 0));
    let whole = || round_robin(with(field(4), naming(7)), 600);
    assert_eq!(run_into(folder.path(), whole()), whole().run(&()));
}
