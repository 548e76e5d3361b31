//! The rules, as OpenSpiel's `kuhn_poker` plays them.

use parlour_sdk::engine::{
    Action, Claim, Encoder, Ending, Game, Grade, Label, Legal, Loading, Odds, Outcome, Param, Params, PlayedFor, Rules,
    Scribe, Seat, SpecError, Speech, Statistic, Turn, erased::Labels,
};

use crate::{Card, Event, KuhnEncoding};

/// The action that checks, or folds to a bet.
pub const PASS: u32 = 0;
/// The action that bets a chip, or calls a bet.
pub const BET: u32 = 1;

pub(crate) const MAX_PLAYERS: usize = 3;

const CHIPS: usize = 0;
const BETS: usize = 1;
const BLUFFS: usize = 2;
const ANSWERS: usize = 3;
const CALLS: usize = 4;

/// Kuhn poker. The deck has one card more than there are players.
#[derive(Clone, Copy, Debug)]
pub struct Kuhn {
    /// How many play.
    pub players: usize,
}

/// A hand of Kuhn poker.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct State {
    cards: [Option<Card>; MAX_PLAYERS],
    /// Who has put in a second chip.
    has_bet: [bool; MAX_PLAYERS],
    bettor: Option<Seat>,
    to_act: Seat,
    winner: Option<Seat>,
}

impl Kuhn {
    /// Whether `card` beats less than half of the other cards, so that to bet on it is a bluff.
    pub fn is_weak(&self, card: Card) -> bool {
        2 * card.index() < self.players
    }

    /// The seats that have not folded, once the betting is over.
    fn contenders(&self, state: &State) -> impl Iterator<Item = Seat> + Clone + use<> {
        let State { bettor, has_bet, .. } = *state;
        Seat::first(self.players).filter(move |seat| bettor.is_none() || has_bet[seat.index()])
    }

    fn has_showdown(&self, state: &State) -> bool {
        self.contenders(state).count() > 1
    }

    fn winnings(&self, state: &State, seat: Seat) -> i32 {
        let stake = |seat: Seat| 1 + i32::from(state.has_bet[seat.index()]);
        let pot = Seat::first(self.players).map(stake).sum();
        (if state.winner == Some(seat) { pot } else { 0 }) - stake(seat)
    }

    fn settle(&self, state: &mut State, scribe: &mut impl Scribe<Self>) {
        if self.has_showdown(state) {
            self.contenders(state).for_each(|seat| scribe.announce(Event::Showed { seat, card: state.card(seat) }));
        }
        let winner = self.contenders(state).max_by_key(|&seat| state.card(seat)).unwrap_or_default();
        state.winner = Some(winner);
        scribe.announce(Event::Won { seat: winner, chips: self.winnings(state, winner) as u8 });
        Seat::first(self.players).for_each(|seat| scribe.count(seat, CHIPS, self.winnings(state, seat)));
    }
}

impl State {
    fn card(&self, seat: Seat) -> Card {
        self.cards[seat.index()].unwrap_or_default()
    }

    fn dealt(&self) -> usize {
        self.cards.iter().flatten().count()
    }
}

impl Rules for Kuhn {
    const NAME: &'static str = "kuhn";
    const VERSION: u32 = 1;
    const ABOUT: &'static str = "Kuhn poker: the smallest game in which bluffing pays";
    const HOW_TO_PLAY: &'static str = "The deck is a jack, a queen and a king, and for three players an ace above \
        them. Each player puts in one chip and is dealt one card. In turn you may pass, or bet one more chip. Once \
        someone has bet, each of the others must bet a chip too, which calls, or pass, which folds. The highest card \
        that has not folded wins the pot.";

    type Event<'a> = Event;

    fn params() -> Vec<Param> {
        vec![Param::integer("players", 2, 2..=MAX_PLAYERS as i64, "how many play")]
    }

    fn from_params(params: &Params) -> Result<Self, SpecError> {
        Ok(Self { players: params.get("players")? })
    }

    fn action_name(index: u32) -> Option<String> {
        ["pass", "bet"].get(index as usize).map(|&name| name.to_owned())
    }
}

impl Game for Kuhn {
    type Rules = Self;
    type State = State;

    const PICTURE: &'static [(&'static str, &'static str)] = &[("table.js", include_str!("../web/table.js"))];

    const DEFAULT_FIELD: &'static [&'static str] = &["honest", "probabilistic", "liar", "counter", "nash"];
    const LINES: &'static [(&'static str, &'static str)] = &[
        ("sure bet", "I like my card."),
        ("sure bet", "It will cost you to see this."),
        ("even bet", "Count me in."),
        ("even bet", "Here is a chip."),
        ("unsure bet", "Well… why not?"),
        ("unsure bet", "Nothing ventured…"),
        ("sure pass", "Not this time."),
        ("sure pass", "No, thank you."),
        ("even pass", "I will keep my chip."),
        ("even pass", "Not just now."),
        ("unsure pass", "I am tempted, but no."),
        ("unsure pass", "Perhaps I should have bet…"),
    ];

    const LABELS: Labels =
        &[(Label::Bluff, "a bet with a card that beats less than half of those that the others could hold")];

    fn load(loading: &mut Loading<'_>) -> Result<Self, SpecError> {
        Self::from_params(loading.params())
    }

    fn seats(&self) -> usize {
        self.players
    }

    fn start(&self) -> Option<State> {
        Some(State::default())
    }

    /// An outcome is a place among the cards that are left, lowest first.
    fn chance(&self, state: &State) -> Option<Odds> {
        state.cards[self.players - 1].is_none().then(|| Odds::Even(self.players + 1 - state.dealt()))
    }

    fn draw(&self, state: &mut State, outcome: usize, scribe: &mut impl Scribe<Self>) {
        let mut deck = Card::first(self.players + 1).filter(|&card| !state.cards.contains(&Some(card)));
        let (card, seat) = (deck.nth(outcome).unwrap_or_default(), Seat::FIRST.onward(state.dealt(), self.players));
        state.cards[seat.index()] = Some(card);
        scribe.tell(seat, Event::Dealt { seat, card });
    }

    fn turn(&self, state: &State) -> Turn {
        let scores = Seat::first(self.players).map(|seat| self.winnings(state, seat));
        state.winner.map_or(Turn::Of(state.to_act), |_| Turn::Over(Outcome::new(Ending::Finished, scores)))
    }

    fn legal(&self, _: &State) -> Legal {
        Legal::from_bits(1 << PASS | 1 << BET)
    }

    fn apply(&self, state: &mut State, action: Action<'_>, scribe: &mut impl Scribe<Self>) {
        let (seat, bets) = (state.to_act, action.index == BET);
        if state.bettor.is_some() {
            scribe.announce(if bets { Event::Called { seat } } else { Event::Folded { seat } });
            scribe.count(seat, ANSWERS, 1);
            scribe.count(seat, CALLS, bets.into());
        } else if bets {
            state.bettor = Some(seat);
            scribe.announce(Event::Bet { seat });
            scribe.count(seat, BETS, 1);
            scribe.count(seat, BLUFFS, self.is_weak(state.card(seat)).into());
        } else {
            scribe.announce(Event::Checked { seat });
        }
        state.has_bet[seat.index()] = bets;
        state.to_act = seat.left(self.players);
        if state.to_act == state.bettor.unwrap_or(Seat::FIRST) {
            self.settle(state, scribe);
        }
    }

    /// A bet claims a strong card, and a call doubts that.
    fn speech(&self, state: &State, action: Action<'_>, _: Grade) -> Speech {
        let (seat, bets) = (state.to_act, action.index == BET);
        let others = Seat::first(self.players).filter(|&other| other != seat);
        let claim = Claim::to(others).with(Label::Bluff, self.is_weak(state.card(seat)));
        Speech { claim: (bets && state.bettor.is_none()).then_some(claim), doubts: state.bettor.map(|_| bets) }
    }

    fn show(&self, state: &State) -> String {
        let hand = |seat: Seat| Some(format!("{seat} has {}", state.cards[seat.index()]?));
        Seat::first(self.players).filter_map(hand).collect::<Vec<_>>().join(", ")
    }

    fn reveal(&self, state: &State, action: u32) -> Option<String> {
        (action == BET).then(|| format!("holding {}", state.card(state.to_act)))
    }

    fn known(&self, state: &State, seat: Seat) -> Option<String> {
        let is_showdown = state.winner.is_some() && self.has_showdown(state);
        let mut seen = State { cards: Default::default(), ..*state };
        for shown in self.contenders(state).filter(|_| is_showdown).chain([seat]) {
            seen.cards[shown.index()] = state.cards[shown.index()];
        }
        Some(format!("{seen:?}"))
    }

    fn played_for(&self) -> PlayedFor {
        PlayedFor::Score { lowest: -2, highest: 2 * (self.players as i32 - 1) }
    }

    fn repeats_deals(&self) -> bool {
        true
    }

    fn longest(&self) -> u64 {
        2 * self.players as u64 - 1
    }

    fn statistics(&self) -> Vec<Statistic> {
        vec![
            Statistic::per_game("chips_per_game", CHIPS, "chips won in a hand"),
            Statistic::per_game("bets_per_game", BETS, "bets in a hand, not counting calls"),
            Statistic::ratio("bluff_rate", BLUFFS, BETS, "bets that were made with a weak card").headline(),
            Statistic::ratio("doubt_rate", CALLS, ANSWERS, "others' bets that it called").headline(),
        ]
    }

    fn encoder(&self, _: Option<f64>) -> Option<Encoder> {
        Some(Encoder::new::<KuhnEncoding>(*self))
    }
}
