//! Games are credited to the right agents and seats, in any order.

use parlour_ratings::{Evidence, Options, Placing, Record, WinShares};
use rand::{Rng, seq::SliceRandom};

use crate::simulation::*;

#[test]
fn no_order_of_games_or_merges_changes_a_bit() {
    let (rng, strengths) = (&mut seeded(3), evenly_spread(9, 1.0));
    let play = |rng: &mut Pcg64| {
        let table: Vec<u32> = (0..rng.random_range(2..=5)).map(|_| rng.random_range(0..9)).collect();
        (rng.random_range(0..200), race_with_ties(rng, &strengths, &table, &[1.0, 0.5, 0.5, 0.2, 0.2]))
    };
    let mut games: Vec<(u64, Vec<Placing>)> = (0..4000).map(|_| play(rng)).collect();
    let in_parts = |games: &[(u64, Vec<Placing>)], size: usize| {
        let mut whole = Evidence::new(9);
        for games in games.chunks(size) {
            let mut part = Evidence::new(9);
            games.iter().for_each(|(deal, seats)| part.add(*deal, seats));
            whole.merge(&part);
        }
        analyse(&whole, 9, Options::default())
    };
    let expected = in_parts(&games, 4000);
    assert_eq!(expected.games, 4000);
    for size in [7, 900, 4000] {
        games.shuffle(rng);
        assert_eq!(in_parts(&games, size), expected);
    }
}

#[test]
fn winners_share_a_win_and_copies_count_by_seat() {
    let mut wins = WinShares::new(4);
    wins.add(0, &game(&[(0, 3), (0, 3), (1, 3), (2, 9)]));
    wins.add(1, &game(&[(0, 7), (2, 2)]));
    let found: Vec<_> = wins.result().iter().map(|share| (share.games, share.seats, share.win_share)).collect();
    assert_eq!(found, [(2, 3, Some(2.0 / 9.0)), (1, 1, Some(1.0 / 3.0)), (2, 2, Some(0.5)), (0, 0, None)]);
}

#[test]
fn head_to_head_counts_each_pair_of_seats() {
    let analysis =
        analyse(&repeated(3, &[(2, &[(0, 0), (1, 1), (0, 1)]), (1, &[(1, 0), (0, 1)])]), 3, Options::default());
    assert_eq!(analysis.head_to_head[0][1], Some(Record { wins: 2, ties: 2, losses: 1, score: 0.6 }));
    assert_eq!(analysis.head_to_head[1][0], Some(Record { wins: 1, ties: 2, losses: 2, score: 0.4 }));
    assert_eq!((analysis.head_to_head[0][0], analysis.head_to_head[0][2]), (None, None));
}

#[test]
fn a_seat_that_wins_is_not_taken_for_a_strong_agent() {
    let (first, second) = ([(0, 0), (1, 1)], [(1, 0), (0, 1)]);
    let (upset, other_upset) = ([(0, 1), (1, 0)], [(1, 1), (0, 0)]);
    let analysis =
        analyse(&repeated(2, &[(30, &first), (30, &second), (10, &upset), (10, &other_upset)]), 2, no_prior());
    let seats: Vec<_> =
        analysis.seat_advantage.iter().map(|seat| (seat.players, seat.seat, seat.wins.win_share)).collect();
    assert_eq!(seats, [(2, 0, Some(0.75)), (2, 1, Some(0.25))]);
    assert_near(analysis.agents[0].rating, 1500.0, 1e-9);
}

#[test]
fn a_forfeit_gives_the_others_the_win_and_says_nothing_of_how_they_compare() {
    let mut evidence = repeated(3, &[(30, &[(0, 0), (1, 1)]), (10, &[(0, 1), (1, 0)])]);
    (0..200).for_each(|deal| evidence.add_forfeit(deal, &game(&[(0, 0), (2, 0), (1, 0)]), 1));
    let analysis = analyse(&evidence, 3, Options::default());
    assert_eq!(analysis.head_to_head[0][1], Some(Record { wins: 30, ties: 0, losses: 10, score: 0.75 }));
    assert_eq!(analysis.agents[0].wins.win_share, Some((30.0 + 100.0) / 240.0));
    assert_eq!(analysis.agents[2].wins.win_share, Some(0.0));
    assert_eq!(analysis.order(), [0, 1, 2]);
    assert_near(analysis.agents[0].rating.unwrap() - analysis.agents[1].rating.unwrap(), ELO * 3f64.ln(), 10.0);
}

#[test]
fn sorting_keeps_every_figure_with_its_agent() {
    let evidence = repeated(4, &[(9, &[(3, 0), (1, 1), (2, 2)]), (1, &[(2, 0), (1, 1), (3, 2)])]);
    let analysis = analyse(&evidence, 4, Options::default());
    let ratings: Vec<_> = analysis.agents.iter().map(|agent| agent.rating).collect();
    assert_eq!(evidence.ratings(&Options::default()), ratings);

    let sorted = analysis.sorted();
    assert_eq!(sorted.agents.iter().map(|agent| agent.name.as_str()).collect::<String>(), "dbca");
    assert_eq!(sorted.groups, [[0, 1, 2]]);
    assert_eq!(sorted.head_to_head[0][2].map(|record| record.wins), Some(9));
}
