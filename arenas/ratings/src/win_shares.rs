//! Who wins how often, with intervals clustered by deal.

use serde::Serialize;

use crate::{
    Placing,
    proportion::Proportion,
    tally::{BATCHES, batch_of},
};

/// One win, in units that up to 16 winners can share exactly.
const WIN: u32 = 720_720;

#[derive(Clone, Copy, Debug, Default)]
struct Account {
    games: u64,
    seats: u64,
    won: u64,
}

/// Counts wins and nothing else. The order of games and merges does not change the result.
#[derive(Clone, Debug, Default)]
pub struct WinShares {
    accounts: Vec<[Account; BATCHES]>,
}

/// One agent's wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct WinShare {
    /// Games in which it had at least one seat.
    pub games: u64,
    /// Seats that it filled.
    pub seats: u64,
    /// Wins for each seat filled, where winners share a win equally. Absent if it never played.
    pub win_share: Option<f64>,
    /// The low end of the 95% interval. Absent with fewer than two deals.
    pub win_share_low: Option<f64>,
    /// The high end.
    pub win_share_high: Option<f64>,
}

impl WinShares {
    /// For agents numbered from 0 to `agents - 1`.
    pub fn new(agents: usize) -> Self {
        Self { accounts: vec![[Account::default(); BATCHES]; agents] }
    }

    /// Counts one game, as [`Evidence::add`](crate::Evidence::add) does.
    #[inline]
    pub fn add(&mut self, deal: u64, seats: &[Placing]) {
        // With the size known, the compiler unrolls the loops for the commonest tables.
        match *seats {
            [a, b] => self.count(deal, &[a, b]),
            [a, b, c, d] => self.count(deal, &[a, b, c, d]),
            _ => self.count(deal, seats),
        }
    }

    #[inline(always)]
    fn count(&mut self, deal: u64, seats: &[Placing]) {
        let Some(best) = seats.iter().map(|seat| seat.place).min() else { return };
        let share = u64::from(WIN / seats.iter().filter(|seat| seat.place == best).count() as u32);
        for (index, seat) in seats.iter().enumerate() {
            let account = &mut self.accounts[seat.agent as usize][batch_of(deal)];
            account.games += u64::from(seats[..index].iter().all(|earlier| earlier.agent != seat.agent));
            account.seats += 1;
            account.won += share * u64::from(seat.place == best);
        }
    }

    /// Counts a game that the agent `offender` forfeited. All its seats lose, and the others share the win: if they
    /// got nothing, forfeiting every lost game would take their wins away.
    pub fn add_conceded(&mut self, deal: u64, seats: &[Placing], offender: u32) {
        if seats.iter().all(|seat| seat.agent == offender) {
            return self.add_forfeit(deal, offender);
        }
        let placed = |seat: &Placing| Placing { place: u8::from(seat.agent == offender), ..*seat };
        self.count(deal, &seats.iter().map(placed).collect::<Vec<_>>());
    }

    /// Counts a loss for one seat of `offender`, and nothing for anyone else.
    pub fn add_forfeit(&mut self, deal: u64, offender: u32) {
        let account = &mut self.accounts[offender as usize][batch_of(deal)];
        account.games += 1;
        account.seats += 1;
    }

    /// Adds the games of another accumulator, whose agents are numbered in the same way.
    pub fn merge(&mut self, other: &Self) {
        self.accounts.resize(self.accounts.len().max(other.accounts.len()), [Account::default(); BATCHES]);
        for (ours, theirs) in self.accounts.iter_mut().flatten().zip(other.accounts.iter().flatten()) {
            ours.games += theirs.games;
            ours.seats += theirs.seats;
            ours.won += theirs.won;
        }
    }

    /// Each agent's wins, in index order.
    pub fn result(&self) -> Vec<WinShare> {
        (0..self.agents()).map(|agent| self.share_of(agent)).collect()
    }

    pub(crate) fn agents(&self) -> usize {
        self.accounts.len()
    }

    pub(crate) fn seats_by_batch(&self, agent: usize) -> [f64; BATCHES] {
        self.accounts[agent].map(|account| account.seats as f64)
    }

    fn share_of(&self, agent: usize) -> WinShare {
        let accounts = &self.accounts[agent];
        let seats = accounts.iter().map(|account| account.seats).sum();
        if seats == 0 {
            return WinShare::default();
        }
        let wins = accounts.map(|account| account.won as f64 / f64::from(WIN));
        let share = Proportion::new(&wins, &self.seats_by_batch(agent));
        let (win_share_low, win_share_high) = share.interval().unzip();
        let games = accounts.iter().map(|account| account.games).sum();
        WinShare { games, seats, win_share: Some(share.value), win_share_low, win_share_high }
    }
}
