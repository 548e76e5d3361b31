//! Cheat as a tensor. A rank goes by how many plays away it is, so that every play looks alike.

use parlour_sdk::engine::{Encoding, Fields, MAX_SEATS, Seat, squeeze};

use crate::{Cards, Cheat, Event, Move, View, cards::SUITS};

const FIXED_CHOICES: [Move; 3] = [Move::LetGo, Move::Doubt, Move::Done];

/// What one seat knows of the game. Its choices are the first three actions, then a card of the due rank, of the rank
/// after that, and so on.
///
/// Its reward is the win share. *P* is `players` and *R* is `ranks`, and those two fix its layout. A place is a seat,
/// counted from the observer's. Ranks are counted from the due one, and a count of one rank is divided by 4. A count
/// *n* that is [squeezed](squeeze) by *h* is *n* / (*n* + *h*).
///
/// | field | size | holds |
/// |---|---|---|
/// | `player` | *P* | 1 at the place whose play it is |
/// | `hand`, `laid`, `in_pile` | *R* each | the observer's cards in hand, laid in this play, and in the pile |
/// | `seen` | (*P* − 1)*R* | cards that each other place was seen to take, unless since claimed or seen elsewhere |
/// | `sizes`, `pile` | *P*, 1 | how many cards each place has, and the pile, squeezed by 8 |
/// | `plays` | 1 | plays begun, over `max_plays` |
/// | `claimed` | 4 | 1 at the number of cards claimed |
/// | `passes` | 1 | how many have let it go, squeezed by 1 |
/// | `is_last` | 1 | 1 if the claimant has no cards left. This and the next three are 0 but for another's claim |
/// | `is_disproved` | 1 | 1 if the observer's hand disproves the claim |
/// | `holding_odds` | 5 | the chance that the claimant held 0 to 4 due cards, if those not seen lie at random |
/// | `could_be_true` | 1 | the chance, by those, that it held as many as it claims |
/// | `shown_true`, `shown_lying` | *P* each | each place's claims that a doubt showed true, or false, squeezed by 2 |
#[derive(Clone, Debug)]
pub struct CheatEncoding {
    view: View,
    plays: u32,
    /// How many seats have let the claim go.
    passes: u32,
    /// How many of each seat's claims were shown to be true, and how many to be lies.
    shown: [[u32; 2]; MAX_SEATS],
}

impl Encoding for CheatEncoding {
    type Rules = Cheat;

    const VERSION: u32 = 1;

    fn new(rules: &Cheat, seat: Seat) -> Self {
        Self { view: View::new(*rules, seat), plays: 0, passes: 0, shown: Default::default() }
    }

    fn observe(&mut self, _: &Cheat, event: &Event) {
        self.view.observe(event);
        match *event {
            Event::Due { .. } => (self.plays, self.passes) = (self.plays + 1, 0),
            Event::Passed { .. } => self.passes += 1,
            Event::Showed { seat, cards } => {
                self.shown[seat.index()][usize::from(cards[self.view.due] < cards.count())] += 1;
            }
            _ => {}
        }
    }

    fn write(&self, &Cheat { players, ranks, max_plays }: &Cheat, fields: &mut impl Fields) {
        let view = &self.view;
        let at = |place| view.seat.onward(place, players).index();
        let share = |cards: &Cards, away| f32::from(cards[view.due.onward(away, ranks)]) / f32::from(SUITS);
        let is_answerable = view.claimed > 0 && view.player != view.seat;
        fields.put("player", players, |place| f32::from(at(place) == view.player.index()));
        fields.put("hand", ranks, |away| share(&view.hand, away));
        fields.put("laid", ranks, |away| share(&view.laid, away));
        fields.put("in_pile", ranks, |away| share(&view.in_pile, away));
        fields.put("seen", (players - 1) * ranks, |both| share(&view.seen[at(1 + both / ranks)], both % ranks));
        fields.put("sizes", players, |place| squeeze(view.sizes[at(place)].into(), 8.0));
        fields.number("pile", squeeze(view.pile.into(), 8.0));
        fields.number("plays", (self.plays as f32 / max_plays as f32).min(1.0));
        fields.one_hot("claimed", SUITS.into(), usize::from(view.claimed).checked_sub(1));
        fields.number("passes", squeeze(self.passes, 1.0));
        fields.number("is_last", is_answerable && view.sizes[view.player.index()] == 0);
        fields.number("is_disproved", is_answerable && view.disproves_claim());
        let odds = if is_answerable { view.odds_of_holding(true) } else { Default::default() };
        fields.put("holding_odds", odds.len(), |held| odds[held].min(1.0));
        fields.number("could_be_true", odds.iter().skip(view.claimed.into()).sum::<f32>().min(1.0));
        fields.put("shown_true", players, |place| squeeze(self.shown[at(place)][0], 2.0));
        fields.put("shown_lying", players, |place| squeeze(self.shown[at(place)][1], 2.0));
    }

    fn variant(rules: &Cheat) -> Vec<(&'static str, String)> {
        vec![("players", rules.players.to_string()), ("ranks", rules.ranks.to_string())]
    }

    fn choices(rules: &Cheat) -> Vec<String> {
        let cards = (0..rules.ranks).map(|away| format!("lay due+{away}"));
        FIXED_CHOICES.iter().map(Move::to_string).chain(cards).collect()
    }

    fn action(&self, rules: &Cheat, choice: usize) -> Option<u32> {
        match choice.checked_sub(FIXED_CHOICES.len()) {
            None => Some(FIXED_CHOICES[choice].index()),
            Some(away) => (away < rules.ranks).then(|| Move::Lay(self.view.due.onward(away, rules.ranks)).index()),
        }
    }
}
