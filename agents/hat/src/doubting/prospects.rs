//! What a score is worth: the share of the win to expect, if every penalty to come falls on any seat alike.

use std::sync::LazyLock;

use parlour_sdk::{
    MAX_SEATS, Seat,
    hat::{Hat, PENALTY_LIMIT, View},
};

const LIMIT: usize = PENALTY_LIMIT as usize;

/// How many opponents hold 0, 1, 2 and 3 penalties.
type Opponents = [usize; LIMIT + 1];

/// By own penalties, then by how many opponents hold 0, 1 and 2, for rounds that are not over.
type Table = [[[[f32; MAX_SEATS]; MAX_SEATS]; MAX_SEATS]; LIMIT];

static SHARES: LazyLock<Table> = LazyLock::new(|| {
    let mut table = Table::default();
    // A penalty leads to a score that is already filled in.
    for own in (0..LIMIT).rev() {
        for none in 0..MAX_SEATS {
            for one in 0..MAX_SEATS - none {
                for two in 0..MAX_SEATS - none - one {
                    table[own][none][one][two] = after_next_penalty(&table, own, [none, one, two, 0]);
                }
            }
        }
    }
    table
});

/// In a game of several rounds: the lead in penalties that makes a seat e times likelier to win, with one round to go.
const TELLING_LEAD: f32 = 0.8;

/// The share of the win that `seat` can expect from the score in `view`, with one more penalty for the `loser` if any.
pub fn win_share(rules: &Hat, view: &View, loser: Option<Seat>, seat: Seat) -> f32 {
    let mut penalties = view.total_penalties;
    if let Some(loser) = loser {
        penalties[loser.index()] += 1;
    }
    let penalties = &penalties[..rules.players];
    if rules.rounds == 1 {
        return share_of_one_round(penalties, seat);
    }
    // Totals over several rounds are too many to list, so this is a smooth stand-in.
    let scale = TELLING_LEAD * f32::from(rules.rounds - view.round).sqrt();
    let own = f32::from(penalties[seat.index()]);
    penalties.iter().map(|&held| libm::expf((own - f32::from(held)) / scale)).sum::<f32>().recip()
}

fn share_of_one_round(penalties: &[u8], seat: Seat) -> f32 {
    let own = usize::from(penalties[seat.index()]);
    let mut opponents = Opponents::default();
    penalties.iter().for_each(|&held| opponents[usize::from(held)] += 1);
    opponents[own] -= 1;
    share(&SHARES, own, opponents)
}

fn share(table: &Table, own: usize, opponents: Opponents) -> f32 {
    match opponents {
        [none, one, two, 0] if own < LIMIT => table[own][none][one][two],
        _ if opponents[..own].iter().any(|&better| better > 0) => 0.0,
        _ => 1.0 / (1 + opponents[own]) as f32,
    }
}

fn after_next_penalty(table: &Table, own: usize, opponents: Opponents) -> f32 {
    let mut total = share(table, own + 1, opponents);
    for held in (0..LIMIT).filter(|&held| opponents[held] > 0) {
        let mut after = opponents;
        after[held] -= 1;
        after[held + 1] += 1;
        total += opponents[held] as f32 * share(table, own, after);
    }
    total / (1 + opponents.iter().sum::<usize>()) as f32
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shares(penalties: &[u8]) -> Vec<f32> {
        Seat::first(penalties.len()).map(|seat| share_of_one_round(penalties, seat)).collect()
    }

    #[test]
    fn a_finished_round_is_shared_by_those_with_fewest() {
        assert_eq!(shares(&[1, 3, 1, 2]), [0.5, 0.0, 0.5, 0.0]);
    }

    #[test]
    fn the_shares_of_a_table_make_one_win_and_fall_with_penalties() {
        for penalties in [&[0, 1, 2][..], &[0, 1, 2, 2], &[0, 1, 2, 0, 1, 2, 0, 1]] {
            let shares = shares(penalties);
            assert!((shares.iter().sum::<f32>() - 1.0).abs() < 1e-5, "{shares:?}");
            assert!(shares[0] > shares[1] && shares[1] > shares[2], "{shares:?}");
        }
    }

    #[test]
    fn the_leader_by_one_at_the_last_penalty_wins_seven_ninths() {
        // Two times in three an opponent loses at once. Otherwise all three are level, and each expects a third.
        assert!((shares(&[1, 2, 2])[0] - 7.0 / 9.0).abs() < 1e-6);
    }
}
