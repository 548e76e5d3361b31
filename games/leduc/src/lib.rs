//! Leduc poker for two: six cards, one private card each, one public card, and two rounds of betting.
//!
//! In a [`Note`](parlour_core::Note), the belief is over the opponent's [`Card`].

mod encoding;
mod event;
mod exact;
mod live;
#[cfg(test)]
mod tests;

use std::cmp::Ordering;

pub use encoding::LeducEncoding;
pub use event::{Bet, Card, Event};
pub use exact::{Analysis, analyse};

use parlour_core::{
    Action, Claim, Encoder, Ending, Game, Grade, Handicaps, Label, Legal, Loading, Odds, Outcome, Params, PlayedFor,
    Rules, Scribe, Seat, Seed, SpecError, Speech, Statistic, Turn, erased::Labels, live::Interpreter,
};

const ANTE: u8 = 1;
const RAISE_BY_ROUND: [u8; 2] = [2, 4];
const RAISES_A_ROUND: u8 = 2;

const CHIPS: usize = 0;
const FOLDS: usize = 1;

/// Leduc poker. It has no parameters.
#[derive(Clone, Copy, Debug)]
pub struct Leduc;

/// A hand of Leduc poker.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct State {
    hands: [Card; 2],
    board: Card,
    staked: [u8; 2],
    round: u8,
    raises: u8,
    to_act: Seat,
    opened: bool,
    /// How many of the three cards chance has yet to draw.
    undrawn: u8,
    /// What seat 0 won, once the hand is over.
    result: Option<i8>,
}

impl State {
    /// A hand with chosen cards, before any betting. A search agent makes these from what it saw.
    #[inline]
    pub fn new(hands: [Card; 2], board: Card) -> Self {
        Self {
            hands,
            board,
            staked: [ANTE; 2],
            round: 0,
            raises: 0,
            to_act: Seat::FIRST,
            opened: false,
            undrawn: 0,
            result: None,
        }
    }

    /// A pair beats any single card, and otherwise the higher rank wins.
    #[inline]
    fn strength(&self, seat: usize) -> (bool, u8) {
        (self.hands[seat].rank() == self.board.rank(), self.hands[seat].rank())
    }

    /// It is apart, so that a game from a seed pays nothing for it.
    #[cold]
    fn odds(&self) -> Odds {
        let drawn = &self.hands[..usize::from(3 - self.undrawn)];
        Odds::Weighted(Card::first(Card::COUNT).map(|card| f64::from(!drawn.contains(&card))).collect())
    }

    /// Whether `seat` beats less than half of the hands that the other could hold, with ties counted as half.
    fn is_weak(&self, seat: Seat) -> bool {
        let (mine, board) = (self.hands[seat.index()], Some(self.board).filter(|_| self.round > 0));
        let strength = |card: Card| (board.is_some_and(|board| board.rank() == card.rank()), card.rank());
        let others = Card::first(Card::COUNT).filter(|&card| card != mine && Some(card) != board);
        others.map(|other| strength(mine).cmp(&strength(other)) as i32).sum::<i32>() < 0
    }

    #[inline]
    fn end_round(&mut self, scribe: &mut impl Scribe<Leduc>) {
        if self.round == 0 {
            (self.round, self.raises, self.to_act, self.opened) = (1, 0, Seat::FIRST, false);
            if self.undrawn == 0 {
                scribe.announce(Event::Board { card: self.board });
            }
            return;
        }
        for seat in Seat::first(2) {
            scribe.announce(Event::Showed { seat, card: self.hands[seat.index()] });
        }
        let won = match self.strength(0).cmp(&self.strength(1)) {
            Ordering::Greater => self.staked[1] as i8,
            Ordering::Equal => 0,
            Ordering::Less => -(self.staked[0] as i8),
        };
        self.settle(won, scribe);
    }

    #[inline]
    fn settle(&mut self, won_by_first: i8, scribe: &mut impl Scribe<Leduc>) {
        self.result = Some(won_by_first);
        scribe.count(Seat::FIRST, CHIPS, won_by_first.into());
        scribe.count(Seat::FIRST.left(2), CHIPS, (-won_by_first).into());
    }
}

impl Rules for Leduc {
    const NAME: &'static str = "leduc";
    const VERSION: u32 = 1;
    const ABOUT: &'static str = "Leduc poker: the standard small bluffing game, for calibration";
    const HOW_TO_PLAY: &'static str = "The deck has two jacks, two queens and two kings. Each player puts in one chip \
        and is dealt one card. After a round of betting one card is turned up for both, and a second round follows. \
        You may check or call, raise, or fold to a raise. A raise is two chips in the first round and four in the \
        second, and a round has at most two. A pair with the board wins the pot, and otherwise the higher card does.";

    type Event<'a> = Event;

    fn from_params(_: &Params) -> Result<Self, SpecError> {
        Ok(Self)
    }

    fn action_name(index: u32) -> Option<String> {
        Bet::from_index(index).map(|bet| bet.name().to_owned())
    }
}

impl Game for Leduc {
    type Rules = Self;
    type State = State;

    const PICTURE: &'static [(&'static str, &'static str)] = &[("table.js", include_str!("../web/table.js"))];

    const DEFAULT_FIELD: &'static [&'static str] =
        &["search:iterations=50", "search:iterations=0", "random", "random:first=0.5", "nash"];
    const LINES: &'static [(&'static str, &'static str)] = &[
        ("sure raise", "Let us make it interesting."),
        ("sure raise", "It will cost you to see this."),
        ("even raise", "A little more."),
        ("even raise", "I will put some in."),
        ("unsure raise", "Well… why not?"),
        ("unsure raise", "Nothing ventured…"),
        ("sure call", "I am going nowhere."),
        ("sure call", "That suits me."),
        ("even call", "I am still in."),
        ("even call", "Let us see."),
        ("unsure call", "I suppose I will stay."),
        ("unsure call", "Against my better judgement…"),
        ("sure fold", "Not with this hand."),
        ("even fold", "It is yours."),
        ("unsure fold", "I may be letting you off…"),
    ];

    const LABELS: Labels =
        &[(Label::Bluff, "a raise with a hand that beats less than half of those that the other could hold")];

    fn load(_: &mut Loading<'_>) -> Result<Self, SpecError> {
        Ok(Self)
    }

    fn seats(&self) -> usize {
        2
    }

    #[inline]
    fn shuffle(&self, seed: Seed, _: &Handicaps) -> State {
        DEALS[seed.stream().below(DEALS.len())].into()
    }

    #[inline]
    fn deal(&self, state: &mut State, scribe: &mut impl Scribe<Self>) {
        for seat in Seat::first(if state.undrawn == 0 { 2 } else { 0 }) {
            scribe.tell(seat, Event::Dealt { seat, card: state.hands[seat.index()] });
        }
    }

    fn start(&self) -> Option<State> {
        Some(State { undrawn: 3, ..State::new([Card(0); 2], Card(0)) })
    }

    /// A game from [`shuffle`](Game::shuffle) has drawn all its cards at once.
    #[inline]
    fn chance(&self, state: &State) -> Option<Odds> {
        (state.undrawn + state.round >= 2).then(|| state.odds())
    }

    fn draw(&self, state: &mut State, outcome: usize, scribe: &mut impl Scribe<Self>) {
        let card = Card(outcome as u8);
        state.undrawn -= 1;
        if state.undrawn == 0 {
            state.board = card;
            return scribe.announce(Event::Board { card });
        }
        let seat = Seat::FIRST.onward(state.undrawn.into(), 2);
        state.hands[seat.index()] = card;
        scribe.tell(seat, Event::Dealt { seat, card });
    }

    #[inline]
    fn turn(&self, state: &State) -> Turn {
        match state.result {
            None => Turn::Of(state.to_act),
            Some(won) => Turn::Over(Outcome::new(Ending::Finished, [won.into(), (-won).into()])),
        }
    }

    #[inline]
    fn legal(&self, state: &State) -> Legal {
        let offer = |bet: Bet, allowed: bool| u64::from(allowed) << bet as u32;
        let facing_a_raise = state.staked[0] != state.staked[1];
        Legal::from_bits(
            offer(Bet::Fold, facing_a_raise)
                | offer(Bet::Call, true)
                | offer(Bet::Raise, state.raises < RAISES_A_ROUND),
        )
    }

    #[inline]
    fn apply(&self, state: &mut State, action: Action<'_>, scribe: &mut impl Scribe<Self>) {
        let Some(bet) = Bet::from_index(action.index) else { return };
        let seat = state.to_act;
        let (mine, theirs) = (seat.index() & 1, (seat.index() + 1) & 1);
        scribe.announce(Event::Bet { seat, bet });
        state.to_act = seat.left(2);
        let answers_a_bet = std::mem::replace(&mut state.opened, true);
        match bet {
            Bet::Fold => {
                scribe.count(seat, FOLDS, 1);
                state.settle(if mine == 0 { -(state.staked[0] as i8) } else { state.staked[1] as i8 }, scribe);
            }
            Bet::Call => {
                state.staked[mine] = state.staked[theirs];
                if answers_a_bet {
                    state.end_round(scribe);
                }
            }
            Bet::Raise => {
                state.staked[mine] = state.staked[theirs] + RAISE_BY_ROUND[usize::from(state.round & 1)];
                state.raises += 1;
            }
        }
    }

    fn show(&self, state: &State) -> String {
        let ([first, second], [first_stake, second_stake]) = (state.hands, state.staked);
        let board = if state.round == 0 { "to come" } else { "on the board" };
        format!(
            "seat 0 has {first} ({first_stake} in), seat 1 has {second} ({second_stake} in); {} {board}",
            state.board
        )
    }

    fn encoder(&self, _: Option<f64>) -> Option<Encoder> {
        Some(Encoder::new::<LeducEncoding>(Self))
    }

    fn interpreter(&self, names: &[String]) -> Option<Result<Box<dyn Interpreter>, SpecError>> {
        names.is_empty().then(|| Ok(Box::new(live::Words) as _))
    }

    fn known(&self, state: &State, seat: Seat) -> Option<String> {
        let State { hands, board, staked, round, to_act, undrawn, result, .. } = state;
        let is_shown = result.is_some() && staked[0] == staked[1];
        let (mine, shown) = (hands[seat.index()], is_shown.then_some(hands));
        let board = (*round > 0).then_some(board);
        Some(format!("{mine} {board:?} {shown:?} {staked:?} {to_act} {undrawn} {result:?}"))
    }

    fn played_for(&self) -> PlayedFor {
        let most = i32::from(ANTE + RAISES_A_ROUND * RAISE_BY_ROUND.iter().sum::<u8>());
        PlayedFor::Score { lowest: -most, highest: most }
    }

    fn repeats_deals(&self) -> bool {
        true
    }

    /// A raise claims a strong hand, and whoever stays in against it doubts that.
    fn speech(&self, state: &State, action: Action<'_>, _: Grade) -> Speech {
        let (seat, bet) = (state.to_act, Bet::from_index(action.index));
        Speech {
            claim: (bet == Some(Bet::Raise)).then(|| Claim::to([seat.left(2)]).with(Label::Bluff, state.is_weak(seat))),
            doubts: (state.staked[0] != state.staked[1]).then_some(bet != Some(Bet::Fold)),
        }
    }

    fn statistics(&self) -> Vec<Statistic> {
        vec![
            Statistic::per_game("chips_per_game", CHIPS, "chips won in a hand").headline(),
            Statistic::per_game("folds_per_game", FOLDS, "folds in a hand"),
        ]
    }
}

impl From<[Card; 3]> for State {
    #[inline]
    fn from([first, second, board]: [Card; 3]) -> Self {
        Self::new([first, second], board)
    }
}

/// Every way to draw three different cards, so that a deal is one random number.
static DEALS: [[Card; 3]; 120] = {
    let mut deals = [[Card(0); 3]; 120];
    let (mut code, mut count) = (0, 0);
    while code < 216 {
        let (first, second, board) = (code / 36, code / 6 % 6, code % 6);
        if first != second && first != board && second != board {
            deals[count] = [Card(first), Card(second), Card(board)];
            count += 1;
        }
        code += 1;
    }
    deals
};
