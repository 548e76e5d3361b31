//! The rules. One round for two players is OpenSpiel's `liars_dice`.

use parlour_sdk::engine::{
    Action, Claim, Encoder, Ending, Game, Grade, Label, Legal, Loading, Odds, Outcome, Param, Params, PlayedFor, Rules,
    Scribe, Seat, SpecError, Speech, Statistic, Turn, erased::Labels,
};

use crate::{
    Bid, CHALLENGE, Dice, DiceEncoding, Event, Face,
    dice::{MAX_DICE, MAX_PLAYERS, MAX_SIDES},
};

const BIDS: usize = 0;
const FALSE_BIDS: usize = 1;
const BLUFFS: usize = 2;
const ANSWERS: usize = 3;
const CHALLENGES: usize = 4;
const RIGHT_CHALLENGES: usize = 5;

/// Liar's Dice.
#[derive(Clone, Copy, Debug)]
pub struct LiarsDice {
    /// How many play.
    pub players: usize,
    /// How many dice each starts with.
    pub dice: u8,
    /// The highest face, which is wild.
    pub wild: Face,
    /// Whether the loser of a round gives up a die, and play goes on until one player is left.
    pub plays_out: bool,
}

/// A game of Liar's Dice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct State {
    hands: [Dice; MAX_PLAYERS],
    /// How many dice each seat has.
    held: [u8; MAX_PLAYERS],
    /// How many of the round's dice have been rolled.
    rolled: u8,
    /// Whether the hands lie open, from a challenge until the next roll.
    is_shown: bool,
    last: Option<(Seat, Bid)>,
    to_act: Seat,
    scores: [i8; MAX_PLAYERS],
    is_over: bool,
}

impl State {
    fn dice_in_play(&self) -> u8 {
        self.held.iter().sum()
    }
}

impl LiarsDice {
    /// The faces of its dice, lowest first.
    pub fn faces(&self) -> impl Iterator<Item = Face> + Clone + use<> {
        (1..=self.wild.0).map(Face)
    }

    /// How many different bids there are, with all the dice in play.
    pub fn bids(&self) -> usize {
        self.players * usize::from(self.dice) * usize::from(self.wild.0)
    }

    /// The seats that have dice, from the left of `seat` round to `seat` itself.
    fn seats_after(&self, state: &State, seat: Seat) -> impl Iterator<Item = Seat> + use<> {
        let (players, held) = (self.players, state.held);
        (1..=players).map(move |places| seat.onward(places, players)).filter(move |other| held[other.index()] > 0)
    }

    fn found(&self, state: &State, face: Face) -> u8 {
        state.hands[..self.players].iter().map(|hand| hand.matching(face, self.wild)).sum()
    }

    /// Whether the `bid` that is about to be made is false, and whether it is a bluff.
    fn judge(&self, state: &State, bid: Bid) -> (bool, bool) {
        let own = state.hands[state.to_act.index()].matching(bid.face, self.wild);
        (self.found(state, bid.face) < bid.quantity, own == 0)
    }

    fn raise(&self, state: &mut State, bid: Bid, scribe: &mut impl Scribe<Self>) {
        let (seat, (is_false, is_bluff)) = (state.to_act, self.judge(state, bid));
        scribe.announce(Event::Bid { seat, quantity: bid.quantity, face: bid.face });
        scribe.count(seat, BIDS, 1);
        scribe.count(seat, FALSE_BIDS, is_false.into());
        scribe.count(seat, BLUFFS, is_bluff.into());
        state.last = Some((seat, bid));
        state.to_act = self.seats_after(state, seat).next().unwrap_or(seat);
    }

    fn challenge(&self, state: &mut State, scribe: &mut impl Scribe<Self>) {
        let Some((bidder, Bid { quantity, face })) = state.last.take() else { return };
        let (challenger, found) = (state.to_act, self.found(state, face));
        let (winner, loser) = if found >= quantity { (bidder, challenger) } else { (challenger, bidder) };
        scribe.announce(Event::Challenged { seat: challenger });
        for seat in self.seats_after(state, bidder) {
            scribe.announce(Event::Showed { seat, dice: state.hands[seat.index()] });
        }
        scribe.announce(Event::Counted { face, found, loser });
        scribe.count(challenger, CHALLENGES, 1);
        scribe.count(challenger, RIGHT_CHALLENGES, (winner == challenger).into());
        state.is_shown = true;
        if self.plays_out {
            return self.take_die(state, loser, scribe);
        }
        (state.scores[winner.index()], state.scores[loser.index()], state.is_over) = (1, -1, true);
    }

    /// A seat's score is the number of players that it has outlasted.
    fn take_die(&self, state: &mut State, loser: Seat, scribe: &mut impl Scribe<Self>) {
        state.held[loser.index()] -= 1;
        let left = state.held[loser.index()];
        scribe.announce(Event::LostDie { seat: loser, left });
        (state.to_act, state.rolled) = (loser, 0);
        if left == 0 {
            self.seats_after(state, loser).for_each(|seat| state.scores[seat.index()] += 1);
            state.to_act = self.seats_after(state, loser).next().unwrap_or(loser);
            state.is_over = self.seats_after(state, loser).count() == 1;
        }
    }
}

impl Rules for LiarsDice {
    const NAME: &'static str = "liars_dice";
    const VERSION: u32 = 1;
    const ABOUT: &'static str = "Liar's Dice: bid on dice that you cannot see, or challenge the last bid";
    const HOW_TO_PLAY: &'static str = "Each player rolls in secret. A bid such as \"2 threes\" says that at least two \
        of all the dice on the table show a three. The highest face is wild, and counts as any face. On your turn, \
        either raise, to more dice of any face or as many of a higher face, or challenge the last bid. A challenge \
        shows all the dice: the bidder wins if the bid holds, and otherwise the challenger does. That ends the game, \
        unless it is played out: then the loser gives up a die and starts a new round, and the last with dice wins.";

    type Event<'a> = Event;

    fn params() -> Vec<Param> {
        vec![
            Param::integer("players", 2, 2..=MAX_PLAYERS as i64, "how many play"),
            Param::integer("dice", 1, 1..=MAX_DICE as i64, "dice for each player"),
            Param::integer("sides", 6, 2..=MAX_SIDES.into(), "sides of a die; the highest is wild"),
            Param::word("play", &["once", "out"], "one round, or rounds that cost a die until one player is left"),
        ]
    }

    fn from_params(params: &Params) -> Result<Self, SpecError> {
        let (players, dice, wild) = (params.get("players")?, params.get("dice")?, Face(params.get("sides")?));
        Ok(Self { players, dice, wild, plays_out: params.is("play", "out") })
    }

    fn action_name(index: u32) -> Option<String> {
        if index == CHALLENGE { Some("challenge".to_owned()) } else { Some(Bid::from_action(index)?.to_string()) }
    }
}

impl Game for LiarsDice {
    type Rules = Self;
    type State = State;

    const PICTURE: &'static [(&'static str, &'static str)] =
        &[("table.js", include_str!("../web/table.js")), ("table.css", include_str!("../web/table.css"))];

    const DEFAULT_FIELD: &'static [&'static str] = &["honest", "probabilistic", "liar", "counter", "nash"];
    const LINES: &'static [(&'static str, &'static str)] = &[
        ("sure", "And that is being modest."),
        ("sure", "They are there. Count them if you like."),
        ("sure", "An easy bid."),
        ("even", "That seems about right."),
        ("even", "Up we go."),
        ("even", "Your turn to sweat."),
        ("unsure", "They must be out there somewhere…"),
        ("unsure", "Let me look again…"),
        ("unsure", "It could be true, you know."),
        ("sure challenge", "Not a chance."),
        ("sure challenge", "Cups up!"),
        ("even challenge", "That is one too many."),
        ("even challenge", "Show me."),
        ("unsure challenge", "I cannot go higher, so…"),
        ("unsure challenge", "I hope I am right about this."),
    ];

    const LABELS: Labels = &[
        (Label::False, "a bid that the dice do not bear out"),
        (Label::Bluff, "a bid by a player who holds no die that counts towards it"),
    ];

    fn load(loading: &mut Loading<'_>) -> Result<Self, SpecError> {
        Self::from_params(loading.params())
    }

    fn seats(&self) -> usize {
        self.players
    }

    fn start(&self) -> Option<State> {
        let mut state = State::default();
        state.held[..self.players].fill(self.dice);
        Some(state)
    }

    /// Dice are rolled one at a time, all of seat 0's first. An outcome is a face's place, from 0.
    fn chance(&self, state: &State) -> Option<Odds> {
        (!state.is_over && state.rolled < state.dice_in_play()).then(|| Odds::Even(self.wild.0.into()))
    }

    fn draw(&self, state: &mut State, outcome: usize, scribe: &mut impl Scribe<Self>) {
        if std::mem::take(&mut state.is_shown) {
            state.hands = Default::default();
        }
        let has_more = |seat: &Seat| state.hands[seat.index()].faces().count() < state.held[seat.index()].into();
        let (seat, face) = (Seat::first(self.players).find(has_more).unwrap_or_default(), Face(outcome as u8 + 1));
        state.hands[seat.index()].push(face);
        state.rolled += 1;
        scribe.tell(seat, Event::Rolled { seat, face });
    }

    fn turn(&self, state: &State) -> Turn {
        let scores = state.scores[..self.players].iter().map(|&score| score.into());
        if state.is_over { Turn::Over(Outcome::new(Ending::Finished, scores)) } else { Turn::Of(state.to_act) }
    }

    fn legal(&self, state: &State) -> Legal {
        let (last, most) = (state.last.map(|(_, bid)| bid), state.dice_in_play());
        let raises = |face| (Bid::lowest(face, last).quantity..=most).map(move |quantity| Bid { quantity, face });
        self.faces().flat_map(raises).map(Bid::action).chain(last.map(|_| CHALLENGE)).collect()
    }

    fn apply(&self, state: &mut State, action: Action<'_>, scribe: &mut impl Scribe<Self>) {
        scribe.count(state.to_act, ANSWERS, state.last.is_some().into());
        match Bid::from_action(action.index) {
            Some(bid) => self.raise(state, bid, scribe),
            None => self.challenge(state, scribe),
        }
    }

    /// A bid is made to the next player, who alone may challenge it. A raise lets the last bid go.
    fn speech(&self, state: &State, action: Action<'_>, _: Grade) -> Speech {
        let claim = Bid::from_action(action.index).map(|bid| {
            let (is_false, is_bluff) = self.judge(state, bid);
            let hearer = self.seats_after(state, state.to_act).next();
            Claim::to(hearer).with(Label::False, is_false).with(Label::Bluff, is_bluff)
        });
        Speech { claim, doubts: state.last.map(|_| action.index == CHALLENGE) }
    }

    fn show(&self, state: &State) -> String {
        let hands = Seat::first(self.players).map(|seat| format!("{seat} has {}", state.hands[seat.index()]));
        hands.collect::<Vec<_>>().join("; ")
    }

    fn reveal(&self, state: &State, action: u32) -> Option<String> {
        let (face, hand) = (Bid::from_action(action)?.face, state.hands[state.to_act.index()]);
        Some(format!("holding {hand}, with {} on the table", self.found(state, face)))
    }

    fn known(&self, state: &State, seat: Seat) -> Option<String> {
        let is_seen = |other| state.is_shown || other == seat.index();
        let hands = std::array::from_fn(|other| if is_seen(other) { state.hands[other] } else { Dice::default() });
        Some(format!("{:?}", State { hands, ..*state }))
    }

    fn played_for(&self) -> PlayedFor {
        if self.plays_out { PlayedFor::Places } else { PlayedFor::Score { lowest: -1, highest: 1 } }
    }

    /// At a fuller table the bidding moves the luck from seat to seat.
    fn repeats_deals(&self) -> bool {
        self.players <= 3
    }

    /// A round has at most every bid and a challenge, and all but the last cost a die.
    fn longest(&self) -> u64 {
        let rounds = if self.plays_out { self.players * usize::from(self.dice) - 1 } else { 1 };
        (rounds * (self.bids() + 1)) as u64
    }

    fn statistics(&self) -> Vec<Statistic> {
        vec![
            Statistic::per_game("bids_per_game", BIDS, "bids in a game"),
            Statistic::ratio("false_claim_rate", FALSE_BIDS, BIDS, "bids that the dice did not bear out").headline(),
            Statistic::ratio("bluff_rate", BLUFFS, BIDS, "bids for which it held no die that counts").headline(),
            Statistic::ratio("doubt_rate", CHALLENGES, ANSWERS, "bids made to it that it challenged").headline(),
            Statistic::ratio("doubt_accuracy", RIGHT_CHALLENGES, CHALLENGES, "challenges that it won"),
        ]
    }

    fn encoder(&self, _: Option<f64>) -> Option<Encoder> {
        Some(match self.plays_out {
            true => Encoder::new::<DiceEncoding<true>>(*self),
            false => Encoder::new::<DiceEncoding<false>>(*self),
        })
    }
}
