//! Trivia for the search: a race for cards, in which each player is right as often as its record suggests.

use parlour_agents_general::search::World;
use parlour_sdk::{
    Action, Legal, MAX_SEATS, Seat, Stream,
    trivia::{Category, Event, Move, Phase, Space, TriviaRules, View},
};

use super::{Accuracy, greedy};

/// A playout stops after this many turns a player, so that players who are never right cost little.
const HORIZON: u32 = 40;

/// How far a rival's accuracy may be from its estimate. Without it, the search would bank on a rival's order of
/// preference, which a few answers do not show.
const DOUBT: f32 = 0.15;

/// The rest of a game, with no questions in it: only whether each is answered.
#[derive(Clone)]
pub struct Race<'a> {
    rules: &'a TriviaRules,
    /// What the searcher believes.
    estimates: &'a [Accuracy],
    /// What is so in this world.
    accuracies: [Accuracy; MAX_SEATS],
    searcher: Seat,
    table: View,
    last_turn: u32,
    is_over: bool,
    /// A bit for each answer since it was sampled.
    verdicts: u64,
    /// One draw a turn, whichever card is picked, so that copies are lucky on the same turns.
    luck: Stream,
}

impl<'a> Race<'a> {
    /// A race from `table`, in which the player whose turn it is searches. Each seat has one of the `estimates`.
    pub fn new(rules: &'a TriviaRules, estimates: &'a [Accuracy], table: View, stream: &mut Stream) -> Self {
        let (searcher, mut accuracies) = (table.player, [Accuracy::default(); MAX_SEATS]);
        for (seat, estimate) in Seat::first(estimates.len()).zip(estimates) {
            let doubt = if seat == searcher { 0.0 } else { DOUBT };
            accuracies[seat.index()] = estimate.map(|chance| chance + doubt * (2.0 * stream.unit() as f32 - 1.0));
        }
        let last_turn = rules.max_turns.min(table.turns + HORIZON * rules.players as u32);
        let luck = stream.seed().stream();
        Self { rules, estimates, accuracies, searcher, table, last_turn, is_over: false, verdicts: 0, luck }
    }

    #[inline]
    fn answer(&mut self, space: Space) {
        let (seat, category) = (self.table.player, self.table.board[space.index()].unwrap_or_default());
        let correct = self.luck.chance(self.accuracies[seat.index()][category.index()].into());
        self.table.phase = Phase::Answer { space, choices: 0 };
        self.table.observe(self.rules, &Event::Answered { seat, correct, choice: None, text: "".into() });
        self.verdicts = self.verdicts << 1 | u64::from(correct);
        self.is_over = (correct && self.table.hands[seat.index()].has_won())
            || self.table.turns >= self.last_turn
            || (self.table.phase == Phase::Pick && self.table.board.iter().all(Option::is_none));
    }

    #[inline]
    fn refill(&mut self, space: Space, category: Category) {
        self.table.observe(self.rules, &Event::Refilled { seat: self.table.player, space, category });
        if self.table.decks[category.index()] == 0 {
            self.table.observe(self.rules, &Event::Reshuffled);
        }
    }

    /// Cards of one category are alike, so the first stands for them all.
    #[inline]
    fn is_first_of_its_category(&self, space: Space) -> bool {
        !self.table.board[..space.index()].contains(&self.table.board[space.index()])
    }
}

impl World for Race<'_> {
    #[inline]
    fn to_act(&self) -> Option<Seat> {
        (!self.is_over).then_some(self.table.player)
    }

    fn moves(&self) -> Legal {
        let is_distinct = |&action: &u32| match Move::from_action(Action::new(action)) {
            Some(Move::Pick(space)) => self.is_first_of_its_category(space),
            _ => true,
        };
        self.table.legal().iter().filter(is_distinct).collect()
    }

    fn information(&self) -> u64 {
        self.verdicts
    }

    /// The searcher denies and the others are greedy. Of equal cards it is the first, as in [`moves`](Self::moves).
    #[inline]
    fn usual_move(&self, _: &mut Stream) -> u32 {
        let moves = if self.table.player == self.searcher {
            greedy::denying_moves(&self.table, self.estimates)
        } else {
            greedy::selfish_moves(&self.table, &self.accuracies[self.table.player.index()])
        };
        moves.trailing_zeros()
    }

    #[inline]
    fn play(&mut self, action: u32) {
        match (Move::from_action(Action::new(action)), self.table.phase) {
            (Some(Move::Pick(space)), _) => self.answer(space),
            (Some(Move::Refill(category)), Phase::Refill { space }) => self.refill(space, category),
            _ => self.is_over = true,
        }
    }

    /// Its share of the win, which goes to those who cover the most.
    fn payoff(&self, seat: Seat) -> f32 {
        let own = self.table.hands[seat.index()].coverage();
        let (mut level, mut is_beaten) = (0.0, false);
        for coverage in self.table.hands[..self.rules.players].iter().map(|hand| hand.coverage()) {
            level += f32::from(coverage == own);
            is_beaten |= coverage > own;
        }
        if is_beaten { 0.0 } else { 1.0 / level }
    }
}
