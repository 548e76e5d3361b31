//! Kuhn as a tensor, which holds the whole information state.

use parlour_sdk::engine::{Encoding, Fields, Outcome, Rules, Seat};

use crate::{BET, Card, Event, Kuhn, PASS, rules::MAX_PLAYERS};

/// What one seat knows of a hand. Its choices are the game's own actions.
///
/// Its reward is the chips won. *P* is `players`.
///
/// | field | size | holds |
/// |---|---|---|
/// | `seat` | *P* | 1 at the observer's seat |
/// | `card` | *P* + 1 | 1 at its card |
/// | `passes`, `bets` | 2*P* − 1 each | 1 at each turn so far that was a pass, or a bet |
#[derive(Clone, Debug)]
pub struct KuhnEncoding {
    seat: Seat,
    card: Option<Card>,
    actions: [Option<u32>; 2 * MAX_PLAYERS - 1],
}

impl Encoding for KuhnEncoding {
    type Rules = Kuhn;

    const VERSION: u32 = 1;
    const LARGEST_REWARD: f32 = 4.0;

    fn new(_: &Kuhn, seat: Seat) -> Self {
        Self { seat, card: None, actions: Default::default() }
    }

    fn observe(&mut self, _: &Kuhn, event: &Event) {
        let action = match *event {
            Event::Dealt { card, .. } => return self.card = Some(card),
            Event::Checked { .. } | Event::Folded { .. } => PASS,
            Event::Bet { .. } | Event::Called { .. } => BET,
            Event::Showed { .. } | Event::Won { .. } => return,
        };
        if let Some(turn) = self.actions.iter_mut().find(|turn| turn.is_none()) {
            *turn = Some(action);
        }
    }

    fn write(&self, &Kuhn { players }: &Kuhn, fields: &mut impl Fields) {
        fields.one_hot("seat", players, Some(self.seat.index()));
        fields.one_hot("card", players + 1, self.card.map(Card::index));
        for (name, action) in [("passes", PASS), ("bets", BET)] {
            fields.put(name, 2 * players - 1, |turn| f32::from(self.actions[turn] == Some(action)));
        }
    }

    fn variant(rules: &Kuhn) -> Vec<(&'static str, String)> {
        vec![("players", rules.players.to_string())]
    }

    fn choices(_: &Kuhn) -> Vec<String> {
        [PASS, BET].into_iter().filter_map(Kuhn::action_name).collect()
    }

    fn action(&self, _: &Kuhn, choice: usize) -> Option<u32> {
        [PASS, BET].get(choice).copied()
    }

    fn reward(outcome: &Outcome, seat: Seat) -> f32 {
        outcome.scores()[seat.index()] as f32
    }
}
