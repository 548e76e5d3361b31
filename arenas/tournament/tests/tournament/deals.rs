//! Fresh deals and rotations.

use std::collections::{HashMap, HashSet};

use parlour_engine::Seed;
use parlour_tournament::{Contestant, Schedule, Seatings};
use tempfile::tempdir;

use crate::fixtures::*;

fn crowd(count: u32) -> Vec<Contestant> {
    (0..count).map(|number| scripted(&format!("a{number}"), move |_| Ok(number % 9))).collect()
}

/// How many different keys there are, and the fewest and the most times that one comes.
fn spread<K: Eq + std::hash::Hash>(keys: impl Iterator<Item = K>) -> (usize, u32, u32) {
    let mut counts = HashMap::new();
    keys.for_each(|key| *counts.entry(key).or_insert(0) += 1);
    (counts.len(), *counts.values().min().unwrap(), *counts.values().max().unwrap())
}

#[test]
fn each_game_has_a_deal_of_its_own_and_seats_and_neighbours_come_out_even() {
    let folder = tempdir().unwrap();
    assert_eq!(run_into(folder.path(), round_robin(field(6), 720)).unwrap().deals, 720);
    let games = stored_games(folder.path());
    assert_eq!(spread(games.iter().map(|(game, _)| game.id.deal)), (720, 1, 1));
    assert_eq!(spread(games.iter().flat_map(|(_, labels)| labels.iter().enumerate())), (24, 120, 120));
    let neighbours = games.iter().flat_map(|(_, labels)| (0..4).map(|seat| (&labels[seat], &labels[(seat + 1) % 4])));
    assert_eq!(spread(neighbours), (30, 96, 96));
}

#[test]
fn in_a_large_field_everyone_has_every_seat_as_often() {
    let folder = tempdir().unwrap();
    run_into(folder.path(), of("seats=8", round_robin(crowd(40), 4000))).unwrap();
    let games = stored_games(folder.path());
    assert_eq!(spread(games.iter().flat_map(|(_, labels)| labels.iter().enumerate())), (320, 100, 100));
    let (pairs, fewest, most) = spread(games.iter().flat_map(|(_, labels)| labels.windows(2)));
    assert!(pairs == 40 * 39 && fewest >= 4 && most <= 40, "{pairs} {fewest} {most}");
}

#[test]
fn with_rotations_one_table_plays_a_deal_from_every_seat() {
    let folder = tempdir().unwrap();
    let report = run_into(folder.path(), seated(Seatings::Rotations, round_robin(field(9), 400))).unwrap();
    assert_eq!((report.games, report.deals), (400, 100));
    for deal in stored_games(folder.path()).chunks(4) {
        assert_eq!(spread(deal.iter().flat_map(|(_, labels)| labels)), (4, 4, 4));
        assert_eq!(spread(deal.iter().flat_map(|(_, labels)| labels.iter().enumerate())), (16, 1, 1));
    }
}

#[test]
fn about_as_many_games_are_played_as_were_asked_for_in_every_schedule_at_every_size() {
    for (seats, seatings) in (2..=8).flat_map(|seats| [Seatings::Fresh, Seatings::Rotations].map(|it| (seats, it))) {
        let lineup = (0..seats).map(|seat| format!("a{}", seat % 2)).collect();
        let (elo0, elo1, alpha, beta) = (0.0, 0.1, 0.05, 0.05);
        let cases = [
            (Schedule::RoundRobin, 2),
            (Schedule::RoundRobin, 7),
            (Schedule::RoundRobin, 60),
            (Schedule::Gauntlet { challenger: "a0".into() }, 60),
            (Schedule::Swiss { rounds: 10 }, 60),
            (Schedule::Sprt { challenger: "a0".into(), elo0, elo1, alpha, beta }, 2),
            (Schedule::Match { lineup }, 2),
        ];
        for (schedule, entrants) in cases {
            let tournament = of(&format!("seats={seats}"), tournament(crowd(entrants), schedule.clone(), 100));
            let games = seated(seatings, tournament).run(&()).unwrap().games;
            assert!((100..100 + seats).contains(&games), "{schedule}, {seatings}, {seats} seats: {games}");
        }
    }
}

#[test]
fn the_largest_field_at_the_largest_table_plays_what_was_asked_or_says_why_not() {
    let largest = || of("seats=8", round_robin(crowd(2000), 100));
    assert_eq!(largest().run(&()).unwrap().games, 104);
    assert!(seated(Seatings::All, largest()).run(&()).unwrap_err().to_string().contains("80640000 games"));
}

#[test]
fn a_longer_run_plays_the_games_that_a_long_one_would_have() {
    for seatings in [Seatings::Fresh, Seatings::Rotations] {
        let (folder, of_length) = (tempdir().unwrap(), |games| seated(seatings, round_robin(field(6), games)));
        run_into(folder.path(), of_length(100)).unwrap();
        assert_eq!(run_into(folder.path(), of_length(500)), of_length(500).run(&()));
    }
}

#[test]
fn a_late_entrant_plays_its_share_on_new_deals() {
    for count in [4, 7, 12] {
        let (folder, later) = (tempdir().unwrap(), || round_robin([vec![naming(40)], field(count)].concat(), 2000));
        run_into(folder.path(), round_robin(field(count), 2000)).unwrap();
        let before = stored_games(folder.path());
        let report = run_into(folder.path(), later()).unwrap();
        let after = stored_games(folder.path());
        let (old, new) = after.split_at(2000);
        assert!(
            old == before && new.iter().all(|(game, labels)| game.id.deal >= 2000 && labels.contains(&"n40".into()))
        );
        assert!(new.len().abs_diff(2000 * 4 / (count as usize + 1)) < 20, "{count}: {}", new.len());
        assert_eq!((report.games, report.missing), (after.len() as u64, 0));
        assert_eq!([read_report(&[folder.path()]), run_into(folder.path(), later())], [Ok(report.clone()), Ok(report)]);
    }
}

#[test]
fn a_replaced_entrant_never_meets_a_deal_that_has_been_played_and_the_others_keep_their_games() {
    let schedules =
        [Schedule::RoundRobin, Schedule::Gauntlet { challenger: "n01".into() }, Schedule::Swiss { rounds: 2 }];
    for (schedule, seatings) in schedules.iter().flat_map(|schedule| SEATINGS.map(|seatings| (schedule, seatings))) {
        let folder = tempdir().unwrap();
        let mut improved = scripted("n00", |_| Ok(30));
        (improved.description.content_hash, improved.replaces) = ("new".into(), true);
        let with =
            |first| seated(seatings, tournament([vec![first], field(5).split_off(1)].concat(), schedule.clone(), 480));
        let first = run_into(folder.path(), with(naming(0))).unwrap();
        let before = stored_games(folder.path());
        let known: HashSet<_> = before.iter().map(|(game, _)| game.id.deal).collect();
        let report = run_into(folder.path(), with(improved.clone())).unwrap();
        let kept: Vec<_> = before.into_iter().filter(|(_, labels)| !labels.contains(&"n00".into())).collect();
        let after = stored_games(folder.path());
        assert!(after.iter().filter(|(game, _)| known.contains(&game.id.deal)).eq(&kept), "{schedule}, {seatings}");
        assert_eq!(
            (report.games, report.missing, names(&report)[0]),
            (first.games, 0, "n00"),
            "{schedule}, {seatings}"
        );
        assert_eq!(run_into(folder.path(), with(improved)), Ok(report), "the same command again replaces nothing");
        assert_eq!(stored_games(folder.path()), after);
    }
}

#[test]
fn the_games_of_one_who_is_left_out_are_made_up_and_count_again_when_it_is_back() {
    let (folder, mut without) = (tempdir().unwrap(), round_robin(field(5), 240));
    run_into(folder.path(), round_robin(field(5), 240)).unwrap();
    without.contestants[4].factory = None;
    assert_eq!(run_into(folder.path(), without).unwrap().games, 240);
    assert_eq!(run_into(folder.path(), round_robin(field(5), 240)).unwrap().games, 240 + 192);
}

/// The first seat has a large edge, which a balanced schedule cancels and an interval must not count.
#[test]
fn win_shares_vary_no_more_than_in_independent_games_and_their_intervals_cover() {
    const SEEDS: u32 = 200;
    let run = |seed: u32, games| {
        let mut tournament = of("edge=6", round_robin(field(5), games));
        (tournament.seed, tournament.threads) = (Seed(seed.into()), 1.try_into().unwrap());
        let mut agents: Vec<_> = tournament.run(&()).unwrap().agents.into_iter().map(|agent| agent.standing).collect();
        agents.sort_by(|a, b| a.name.cmp(&b.name));
        agents
    };
    let (truth, runs) = (run(SEEDS, 200_000), (0..SEEDS).map(|seed| run(seed, 1200)).collect::<Vec<_>>());
    let (mut ratio, mut shares, mut ratings) = (0.0, 0, 0);
    for (agent, truth) in runs.iter().flat_map(|agents| agents.iter().zip(&truth)) {
        let share = truth.wins.win_share.unwrap();
        ratio +=
            (agent.wins.win_share.unwrap() - share).powi(2) / (share * (1.0 - share) / 960.0) / f64::from(5 * SEEDS);
        shares += u32::from((agent.wins.win_share_low..=agent.wins.win_share_high).contains(&Some(share)));
        ratings += u32::from((agent.rating_low..=agent.rating_high).contains(&truth.rating));
    }
    println!(
        "fresh deals: variance {ratio:.2} of independent games'; of 1000, {shares} win shares and {ratings} ratings covered"
    );
    assert!(
        ratio < 1.0 && (930..=970).contains(&shares) && (930..=970).contains(&ratings),
        "{ratio} {shares} {ratings}"
    );
}
