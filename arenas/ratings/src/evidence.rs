//! The accumulator that every statistic is drawn from.

use smallvec::SmallVec;

use crate::{
    WinShares,
    head_to_head::Meetings,
    stages::Stages,
    tally::{batch_of, grown},
};

/// Who had a seat, and how it finished.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Placing {
    /// The agent's index. Copies of an agent at one table share one strength.
    pub agent: u32,
    /// Lower is better, and equal places tie. Places need not be consecutive.
    pub place: u8,
}

/// What a set of games says about its agents.
///
/// It holds only integer counts, so every result is the same to the last bit in any order of games and merges.
#[derive(Clone, Debug)]
pub struct Evidence {
    pub(crate) games: u64,
    pub(crate) wins: WinShares,
    /// By the size of the table, with seats in the place of agents.
    pub(crate) seat_wins: Vec<WinShares>,
    pub(crate) excused: Vec<usize>,
    pub(crate) meetings: Meetings,
    pub(crate) stages: Stages,
}

impl Evidence {
    /// For agents numbered from 0 to `agents - 1`.
    ///
    /// # Panics
    /// With more than 65,536 agents.
    pub fn new(agents: usize) -> Self {
        assert!(agents <= 1 << u16::BITS, "{agents} agents are too many to rate");
        let (meetings, stages) = Default::default();
        Self { games: 0, wins: WinShares::new(agents), seat_wins: Vec::new(), excused: Vec::new(), meetings, stages }
    }

    /// Counts one game, given in seat order.
    ///
    /// Games of one deal may depend on each other, and may come at any time. Number deals consecutively: those that
    /// are equal modulo 64 are treated as one.
    ///
    /// # Panics
    /// If an agent's index is out of range.
    pub fn add(&mut self, deal: u64, seats: &[Placing]) {
        self.count_wins(deal, seats);
        self.compare(deal, seats);
    }

    /// Counts a game that the seat at index `offender` forfeited.
    ///
    /// Every seat of that agent loses to each of the others, who share the win. Places are ignored, so the game says
    /// nothing of how those others compare.
    pub fn add_forfeit(&mut self, deal: u64, seats: &[Placing], offender: usize) {
        let offender = seats[offender].agent;
        self.games += 1;
        self.wins.add_conceded(deal, seats, offender);
        for other in seats.iter().filter(|seat| seat.agent != offender) {
            for _ in seats.iter().filter(|seat| seat.agent == offender) {
                self.compare(deal, &[Placing { place: 0, ..*other }, Placing { agent: offender, place: 1 }]);
            }
        }
    }

    /// Leaves it to the caller to say why `agent` has no games, rather than warning of it.
    pub fn excuse(&mut self, agent: usize) {
        self.excused.push(agent);
    }

    /// Adds the games of other evidence, whose agents are numbered in the same way.
    pub fn merge(&mut self, other: &Self) {
        self.games += other.games;
        self.wins.merge(&other.wins);
        for (players, wins) in other.seat_wins.iter().enumerate() {
            grown(&mut self.seat_wins, players).merge(wins);
        }
        self.meetings.merge(&other.meetings);
        self.stages.merge(&other.stages);
    }

    fn count_wins(&mut self, deal: u64, seats: &[Placing]) {
        self.games += 1;
        self.wins.add(deal, seats);
        let by_seat: SmallVec<[Placing; 8]> =
            (0..).zip(seats).map(|(agent, seat)| Placing { agent, ..*seat }).collect();
        let seat_wins = grown(&mut self.seat_wins, seats.len());
        if seat_wins.agents() == 0 {
            *seat_wins = WinShares::new(seats.len());
        }
        seat_wins.add(deal, &by_seat);
    }

    fn compare(&mut self, deal: u64, seats: &[Placing]) {
        self.meetings.add(batch_of(deal), seats);
        self.stages.add(batch_of(deal), seats);
    }
}
