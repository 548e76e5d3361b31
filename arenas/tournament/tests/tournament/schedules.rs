use std::{
    collections::{BTreeMap, HashSet},
    num::NonZeroUsize,
};

use parlour_engine::Seed;
use parlour_ratings::Verdict;
use parlour_tournament::{Contestant, Schedule, Seatings};
use tempfile::tempdir;

use crate::fixtures::*;

fn sprt(challenger: &str) -> Schedule {
    Schedule::Sprt { challenger: challenger.into(), elo0: 0.0, elo1: 20.0, alpha: 0.05, beta: 0.05 }
}

fn owned(contestant: Contestant, owner: &str) -> Contestant {
    let mut contestant = contestant;
    contestant.description.owner = Some(owner.to_owned());
    contestant
}

#[test]
fn an_agent_that_always_loses_is_last_from_every_seat() {
    let folder = tempdir().unwrap();
    let report = run_into(folder.path(), round_robin([30, 0, 31, 32, 33].map(naming).into(), 1200)).unwrap();
    let mut seats = HashSet::new();
    for (game, labels) in stored_games(folder.path()) {
        if let Some(seat) = labels.iter().position(|label| label == "n00") {
            assert_eq!(game.outcome.scores().iter().min(), Some(&game.outcome.scores()[seat]));
            seats.insert(seat);
        }
    }
    assert_eq!(seats.len(), 4);
    assert_eq!(names(&report), ["n33", "n32", "n31", "n30", "n00"]);
    assert_eq!(report.agents[4].standing.wins.win_share, Some(0.0));
}

#[test]
fn each_deal_goes_through_every_seating_order_and_games_are_rounded_up_to_whole_deals() {
    let folder = tempdir().unwrap();
    assert_eq!(run_into(folder.path(), every_order(field(5), 121)).unwrap().games, 240);
    let games: HashSet<_> =
        stored_games(folder.path()).into_iter().map(|(game, labels)| (game.id.deal, labels)).collect();
    assert_eq!([0, 1].map(|deal| games.iter().filter(|game| game.0 == deal).count()), [120, 120]);
}

#[test]
fn equal_agents_come_out_exactly_equal() {
    let report =
        every_order(["a", "b", "c", "d"].map(|label| scripted(label, |_| Ok(3))).into(), 2400).run(&()).unwrap();
    for agent in report.agents.iter().map(|agent| &agent.standing) {
        assert!((agent.rating.unwrap() - 1500.0).abs() < 1e-6 && (agent.wins.win_share.unwrap() - 0.25).abs() < 1e-12);
    }
}

#[test]
fn neither_threads_nor_the_order_of_entrants_changes_a_result() {
    let noisy = |count| (0..count).map(|n| scripted(&format!("a{n}"), move |stream| Ok(n + stream.below(9) as u32)));
    let schedules = [
        (Schedule::RoundRobin, 9),
        (Schedule::Swiss { rounds: 3 }, 9),
        (Schedule::Gauntlet { challenger: "a2".into() }, 5),
        (sprt("a1"), 2),
    ];
    for ((schedule, count), seatings) in
        schedules.iter().flat_map(|case| SEATINGS.map(|seatings| (case.clone(), seatings)))
    {
        let mut alone = seated(seatings, tournament(noisy(count).rev().collect(), schedule.clone(), 2000));
        alone.threads = NonZeroUsize::MIN;
        assert_eq!(alone.run(&()), seated(seatings, tournament(noisy(count).collect(), schedule, 2000)).run(&()));
    }
}

#[test]
fn changing_an_agent_or_its_use_of_chance_leaves_the_deal_as_it_was() {
    let rolls = |contestants| {
        let folder = tempdir().unwrap();
        run_into(folder.path(), every_order(contestants, 60)).unwrap();
        let scores =
            stored_games(folder.path()).into_iter().map(|(game, _)| (game.id.deal, game.outcome.scores().to_vec()));
        scores.collect::<BTreeMap<_, _>>()
    };
    let wasteful = scripted("other", |stream| Ok((0..99).map(|_| stream.below(1) as u32).sum()));
    assert_eq!(rolls(vec![naming(0), scripted("plain", |_| Ok(0))]), rolls(vec![naming(0), wasteful]));
}

#[test]
fn another_seed_gives_other_games() {
    let mut other = round_robin(field(4), 240);
    other.seed = Seed(2);
    assert_ne!(other.run(&()).unwrap().agents, round_robin(field(4), 240).run(&()).unwrap().agents);
}

#[test]
fn a_large_field_samples_its_tables_and_everyone_plays_as_often() {
    let report = round_robin(field(40), 48_000).run(&()).unwrap();
    assert_eq!((report.games, report.groups.len()), (48_000, 1));
    assert!(report.agents.iter().all(|agent| agent.standing.wins.games == 4800));
    assert!(names(&report)[..3].contains(&"n39") && names(&report)[37..].contains(&"n00"), "{:?}", names(&report));
}

#[test]
fn a_field_smaller_than_the_table_is_filled_evenly_with_copies() {
    for (seatings, games, seats) in [(Seatings::Fresh, 360, 480), (Seatings::All, 360, 480), (Seatings::All, 1, 48)] {
        let report = seated(seatings, round_robin(field(3), games)).run(&()).unwrap();
        assert!(report.agents.iter().all(|agent| agent.standing.wins.seats == seats));
    }
}

#[test]
fn two_entrants_of_one_owner_never_share_a_table() {
    for (schedule, count) in
        [(Schedule::RoundRobin, 4), (Schedule::RoundRobin, 12), (Schedule::Swiss { rounds: 4 }, 12)]
    {
        let folder = tempdir().unwrap();
        let mut contestants: Vec<_> = (0..count - 2).map(|number| owned(naming(number), "ada")).collect();
        contestants.extend([naming(20), naming(21)]);
        let report = run_into(folder.path(), tournament(contestants, schedule, 1000)).unwrap();
        assert!(report.games >= 1000 && report.agents.iter().all(|agent| agent.standing.rating.is_some()));
        for (_, labels) in stored_games(folder.path()) {
            assert_eq!(labels.iter().filter(|label| label.starts_with("n0")).collect::<HashSet<_>>().len(), 1);
        }
    }
}

#[test]
fn in_a_gauntlet_the_challenger_meets_copies_of_each_other_entrant() {
    let folder = tempdir().unwrap();
    let report = run_into(folder.path(), tournament(field(4), Schedule::Gauntlet { challenger: "n01".into() }, 24));
    assert_eq!(report.unwrap().games, 24);
    for (_, labels) in stored_games(folder.path()) {
        assert_eq!(labels.iter().filter(|label| *label == "n01").count(), 1);
        assert_eq!(labels.iter().collect::<HashSet<_>>().len(), 2);
    }
}

#[test]
fn a_swiss_seats_neighbours_together_and_finds_the_order() {
    let (folder, contestants) = (tempdir().unwrap(), (0..16).map(|number| naming(number * 2)).collect());
    let report = run_into(folder.path(), tournament(contestants, Schedule::Swiss { rounds: 8 }, 16_000)).unwrap();
    assert_eq!((report.groups.len(), names(&report)[0], names(&report)[15]), (1, "n30", "n00"));
    let (_, last_table) = stored_games(folder.path()).pop().unwrap();
    let numbers = last_table.iter().map(|label| label[1..].parse::<u32>().unwrap());
    assert!(numbers.clone().max().unwrap() - numbers.min().unwrap() <= 8, "{last_table:?}");
}

#[test]
fn a_sequential_test_stops_early_with_the_right_verdict() {
    for (challenger, verdict) in [("n01", Verdict::Better), ("n00", Verdict::NotBetter)] {
        let report = tournament(field(2), sprt(challenger), 1_000_000).run(&()).unwrap();
        assert_eq!(report.sprt.unwrap().verdict, verdict);
        assert!(report.games < 10_000, "{}", report.games);
    }
    assert_eq!(tournament(field(2), sprt("n01"), 6).run(&()).unwrap().sprt.unwrap().verdict, Verdict::Undecided);
}

#[test]
fn a_match_lists_its_seats_as_given_and_copies_share_their_figures() {
    let lineup = ["n00", "n09", "n00", "n00"].map(String::from).into();
    let report = tournament(vec![naming(9), naming(0)], Schedule::Match { lineup }, 398).run(&()).unwrap();
    assert_eq!((report.games, names(&report)), (400, vec!["n00", "n09", "n00", "n00"]));
    assert!((report.agents.iter().map(|agent| agent.standing.wins.win_share.unwrap()).sum::<f64>() - 1.0).abs() < 1e-9);
}

#[test]
fn a_plan_that_cannot_be_played_is_refused_with_the_reason() {
    let refusal = |contestants, schedule| tournament(contestants, schedule, 10).run(&()).unwrap_err().to_string();
    assert!(refusal(field(1), Schedule::RoundRobin).contains("at least two entrants"));
    assert!(
        refusal(vec![owned(naming(0), "a"), owned(naming(1), "a")], Schedule::RoundRobin).contains("different owners")
    );
    assert!(refusal(vec![naming(1), naming(1)], Schedule::RoundRobin).contains("labelled `n01`"));
    assert!(refusal(field(3), sprt("n00")).contains("two entrants"));
    assert!(refusal(field(3), Schedule::Gauntlet { challenger: "x".into() }).contains("n00, n01, n02"));
    assert!(refusal(field(1), Schedule::Match { lineup: vec!["n00".into()] }).contains("4 seats"));
}

#[test]
fn listed_tables_take_turns_as_often_as_they_are_listed() {
    let listing = |tables: &[&[&str]]| {
        let mut tournament = round_robin([1, 2, 3, 4, 5].map(naming).into(), 120);
        let tables = tables.iter().map(|table| table.iter().map(ToString::to_string).collect()).collect();
        tournament.plan.schedule = Schedule::Tables { tables };
        tournament
    };
    let (folder, full, pair) = (tempdir().unwrap(), ["n01", "n02", "n03", "n04"], ["n05", "n01"]);
    run_into(folder.path(), listing(&[&full, &pair, &full])).unwrap();
    let mut counts = BTreeMap::new();
    for (_, mut labels) in stored_games(folder.path()) {
        labels.sort();
        *counts.entry(labels.join(" ")).or_insert(0) += 1;
    }
    assert_eq!(counts, [("n01 n02 n03 n04".into(), 80), ("n01 n01 n05 n05".into(), 40)].into());
    let refusal = listing(&[&["n01", "n02", "n03", "n04", "n05"]]).run(&()).unwrap_err();
    assert!(refusal.is_bad_input() && refusal.to_string().contains("more labels than the 4 seats"), "{refusal}");
}
