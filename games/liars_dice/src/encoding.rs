//! Liar's Dice as a tensor. For one round between two players, it holds all that a seat knows but its dice's order.

use parlour_sdk::engine::{Encoding, Fields, Outcome, Rules, Seat};

use crate::{
    Bid, CHALLENGE, Event, Face, LiarsDice, View,
    dice::{MAX_QUANTITY, MAX_SIDES},
};

const ACTIONS: usize = 1 + MAX_QUANTITY * MAX_SIDES as usize;

/// What one seat knows of the round. Its choices are the challenge, and then the bids that its dice allow, lowest first.
///
/// Its reward is the score, or with `play=out` the win share. The game's four settings fix its layout: *P* is
/// `players`, *S* is `sides`, and *N* is *P* × `dice`. A place is a seat, counted from the observer's. Counts of dice
/// are divided by `dice`, and odds take other players' dice as random.
///
/// | field | size | holds |
/// |---|---|---|
/// | `dice` | *S* | how many of its dice show each face |
/// | `held` | *P* | how many dice each place has |
/// | `bidder` | *P* | 1 at the last bidder's place. This and the next four are 0 before the first bid |
/// | `quantity` | *N* | as many 1s as the last bid has dice |
/// | `face` | *S* | 1 at its face |
/// | `own_matches` | 1 | how many of its own dice count towards it |
/// | `bid_odds` | 1 | the chance that it holds |
/// | `raise_odds` | *S* | the chance that the lowest raise on each face would hold |
/// | `named` | *PS* | for each place, 1 at each face that it has bid on |
/// | `bids` | *NS* | for each bid, lowest first: −1 if the observer made it, and 1 if another did |
#[derive(Clone, Debug)]
pub struct DiceEncoding<const PLAYS_OUT: bool> {
    view: View,
    /// Who has made each bid in this round, by its action.
    bidders: [Option<Seat>; ACTIONS],
}

/// The bid at `place` among those of these rules.
fn bid(rules: &LiarsDice, place: usize) -> Bid {
    let sides = usize::from(rules.wild.0);
    Bid { quantity: (place / sides + 1) as u8, face: Face((place % sides + 1) as u8) }
}

impl<const PLAYS_OUT: bool> Encoding for DiceEncoding<PLAYS_OUT> {
    type Rules = LiarsDice;

    const VERSION: u32 = 1;

    fn new(rules: &LiarsDice, seat: Seat) -> Self {
        Self { view: View::new(*rules, seat), bidders: [None; ACTIONS] }
    }

    fn observe(&mut self, _: &LiarsDice, event: &Event) {
        self.view.observe(event);
        match *event {
            Event::Bid { seat, quantity, face } => {
                if let Some(bidder) = self.bidders.get_mut(Bid { quantity, face }.action() as usize) {
                    *bidder = Some(seat);
                }
            }
            Event::LostDie { .. } => self.bidders.fill(None),
            _ => {}
        }
    }

    fn write(&self, rules: &LiarsDice, fields: &mut impl Fields) {
        let (view, players, sides) = (&self.view, rules.players, usize::from(rules.wild.0));
        let at = |place| view.seat.onward(place, players);
        let of_a_hand = |count: usize| (count as f32 / f32::from(rules.dice)).min(1.0);
        let (bidder, last) = view.last.unzip();
        let made_by = |place| self.bidders[bid(rules, place).action() as usize];
        fields.put("dice", sides, |face| of_a_hand(view.dice.faces().filter(|die| die.index() == face).count()));
        fields.put("held", players, |place| of_a_hand(view.held[at(place).index()].into()));
        fields.put("bidder", players, |place| f32::from(bidder == Some(at(place))));
        fields
            .put("quantity", rules.bids() / sides, |less| f32::from(last.is_some_and(|bid| bid.quantity > less as u8)));
        fields.one_hot("face", sides, last.map(|bid| bid.face.index()));
        fields.number("own_matches", last.map_or(0.0, |bid| of_a_hand(view.own(bid.face).into())));
        fields.number("bid_odds", last.map_or(0.0, |bid| view.chance(bid, 0.0)));
        fields.put("raise_odds", sides, |face| view.chance(Bid::lowest(Face(face as u8 + 1), last), 0.0));
        fields.put("named", players * sides, |both| f32::from(view.has_named[at(both / sides).index()][both % sides]));
        fields.put("bids", rules.bids(), |place| match made_by(place) {
            Some(seat) if seat == view.seat => -1.0,
            other => f32::from(other.is_some()),
        });
    }

    fn variant(rules: &LiarsDice) -> Vec<(&'static str, String)> {
        let numbers = [("players", rules.players), ("dice", rules.dice.into()), ("sides", rules.wild.0.into())];
        let play = ("play", (if PLAYS_OUT { "out" } else { "once" }).to_owned());
        numbers.map(|(name, number)| (name, number.to_string())).into_iter().chain([play]).collect()
    }

    fn choices(rules: &LiarsDice) -> Vec<String> {
        let bids = (0..rules.bids()).map(|place| bid(rules, place).to_string());
        LiarsDice::action_name(CHALLENGE).into_iter().chain(bids).collect()
    }

    fn action(&self, rules: &LiarsDice, choice: usize) -> Option<u32> {
        (choice <= rules.bids()).then(|| choice.checked_sub(1).map_or(CHALLENGE, |place| bid(rules, place).action()))
    }

    fn reward(outcome: &Outcome, seat: Seat) -> f32 {
        if PLAYS_OUT { outcome.win_share(seat) as f32 } else { outcome.scores()[seat.index()] as f32 }
    }
}
