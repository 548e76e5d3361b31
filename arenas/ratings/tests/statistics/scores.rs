//! Rankings by score. Run with `--nocapture` to see the coverage.

use parlour_ratings::{Analysis, DealScores, Evidence, Options, Placing, Scores, Scoring};
use rand::Rng;

use crate::simulation::*;

/// Each game is a deal of its own, and a list of agents with their scores.
fn by_score(agents: usize, games: impl IntoIterator<Item = Vec<(u32, i32)>>) -> Analysis {
    let (mut evidence, mut scores) = (Evidence::new(agents), Scores::for_ranking(agents));
    for (deal, seats) in (0..).zip(games) {
        let place = |own: i32| seats.iter().filter(|(_, score)| *score > own).count() as u8;
        evidence
            .add(deal, &seats.iter().map(|&(agent, score)| Placing { agent, place: place(score) }).collect::<Vec<_>>());
        scores.add(deal, &seats.iter().map(|&(agent, score)| Scoring { agent, score }).collect::<Vec<_>>());
    }
    evidence.analyse_by_score(&scores, &('a'..).take(agents).map(String::from).collect::<Vec<_>>(), &Options::default())
}

fn hand(winner: u32, loser: u32, chips: i32) -> Vec<(u32, i32)> {
    vec![(winner, chips), (loser, -chips)]
}

#[test]
fn one_who_wins_seldom_but_much_is_first_in_all_but_its_rating() {
    let analysis = by_score(2, (0..999).map(|deal| if deal % 3 == 0 { hand(1, 0, 5) } else { hand(0, 1, 1) })).sorted();
    let [first, second] = &analysis.agents[..] else { panic!() };
    assert_eq!((&*first.name, first.rank, first.rank_worst, second.rank_best), ("b", Some(1), Some(1), Some(2)));
    assert!(first.rating < second.rating && first.better_than_next > Some(0.99));
    assert_near(first.mean.score, 1.0, 1e-9);
    assert_near(analysis.head_to_head_gains[0][1], 1.0, 1e-9);
    assert_near(analysis.head_to_head[0][1].unwrap().score, 5.0 / 7.0, 1e-9);
    assert_near(first.nash_weight, 1.0, 1e-4);
    assert_near(second.nash_average, -1.0, 1e-4);
}

#[test]
fn a_balanced_schedule_leaves_the_plain_means() {
    let rng = &mut seeded(1);
    let tables = [[0, 1, 2], [0, 1, 3], [0, 2, 3], [1, 2, 3]].into_iter().cycle().take(400);
    let games: Vec<Vec<_>> =
        tables.map(|table| table.map(|agent| (agent, rng.random_range(0..9) + agent as i32)).into()).collect();
    for (agent, standing) in (0..).zip(by_score(4, games.clone()).agents) {
        let total: i32 = games.iter().flatten().filter(|seat| seat.0 == agent).map(|seat| seat.1).sum();
        assert_near(standing.mean.score, f64::from(total) / 300.0, 1e-9);
    }
}

#[test]
fn two_games_that_happen_to_agree_give_no_tight_interval() {
    let games = (0..200).map(|deal| hand(deal % 2, 1 - deal % 2, 4)).chain([hand(2, 0, 3), hand(2, 0, 3)]);
    let lucky = by_score(3, games).agents.remove(2);
    assert!(lucky.mean.score_low < Some(0.0) && lucky.rank_worst == Some(3), "{lucky:?}");
}

#[test]
fn a_cycle_in_the_margins_is_found() {
    let games = (0..3000)
        .map(|deal| if deal % 5 < 2 { hand(deal % 3, (deal + 1) % 3, 9) } else { hand((deal + 1) % 3, deal % 3, 1) });
    assert_eq!(by_score(3, games).cycles, [[0, 1, 2]]);
}

/// Agents meet their neighbours in skill most, so plain means are far from the means against the whole field.
#[test]
fn corrected_means_cover_the_means_against_the_whole_field() {
    const SKILLS: [i32; 5] = [0, 1, 2, 4, 8];
    for (case, is_zero_sum) in [("a fixed total", true), ("scores that opponents cannot touch", false)] {
        let (rng, mut covered) = (&mut seeded(2), 0);
        for _ in 0..1000 {
            let game = |_| {
                let a = rng.random_range(0..4);
                let b = if rng.random_bool(0.8) { a + 1 } else { 4 };
                let [first, second] = [a, b].map(|agent| SKILLS[agent as usize] + rng.random_range(-6..=6));
                if is_zero_sum { hand(a, b, first - second) } else { vec![(a, first), (b, second)] }
            };
            for (agent, skill) in by_score(5, (0..400).map(game)).agents.iter().zip(SKILLS.map(f64::from)) {
                let truth = if is_zero_sum { skill - (15.0 - skill) / 4.0 } else { skill };
                covered += u32::from((agent.mean.score_low..=agent.mean.score_high).contains(&Some(truth)));
            }
        }
        println!("mean scores, 400 games of an uneven schedule, {case}: {:.1}%", f64::from(covered) / 50.0);
        assert!((4650..=4850).contains(&covered), "{case}: {covered}");
    }
}

#[test]
fn a_sequential_test_weighs_each_game_by_its_margin() {
    let seats = [Scoring { agent: 3, score: 5 }, Scoring { agent: 1, score: -5 }];
    assert_eq!([DealScores::of_scores(&seats, 3, 1), DealScores::of_scores(&seats, 1, 3)], [(10, 10), (0, 10)]);
}
