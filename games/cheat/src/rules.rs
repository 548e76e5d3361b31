//! The rules.

use parlour_sdk::engine::{
    Action, Claim, Encoder, Ending, Game, Grade, Label, Legal, Loading, Odds, Outcome, Param, Params, Rules, Scribe,
    Seat, SpecError, Speech, Statistic, Turn, erased::Labels,
};

use crate::{Cards, CheatEncoding, Event, Move, Rank, cards::SUITS};

const MAX_PLAYERS: usize = 6;

const PLAYS: usize = 0;
const LIES: usize = 1;
const BLUFFS: usize = 2;
const ANSWERS: usize = 3;
const DOUBTS: usize = 4;
const RIGHT_DOUBTS: usize = 5;

/// Cheat.
#[derive(Clone, Copy, Debug)]
pub struct Cheat {
    /// How many play.
    pub players: usize,
    /// How many ranks the deck has, from the ace up.
    pub ranks: usize,
    /// After so many plays the game is truncated.
    pub max_plays: u32,
}

/// A game of Cheat.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct State {
    undealt: Cards,
    hands: [Cards; MAX_PLAYERS],
    /// The cards of this play.
    laid: Cards,
    /// The cards beneath them.
    pile: Cards,
    /// How many plays are over.
    plays: u32,
    /// Who must answer the claim, once it is made.
    answerer: Option<Seat>,
    /// What a doubt turned up at the last step, and who took the pile for it.
    shown: Option<(Cards, Seat)>,
    ending: Option<Ending>,
}

impl Cheat {
    /// Whose play it is.
    fn player(&self, state: &State) -> Seat {
        Seat::FIRST.onward(state.plays as usize, self.players)
    }

    fn due(&self, state: &State) -> Rank {
        Rank::default().onward(state.plays as usize, self.ranks)
    }

    /// Whether any card of this play is not due, and whether the player had a due card all the same.
    fn judge(&self, state: &State) -> (bool, bool) {
        let (due, hand) = (self.due(state), &state.hands[self.player(state).index()]);
        let is_lie = state.laid[due] < state.laid.count();
        (is_lie, is_lie && state.laid[due] + hand[due] > 0)
    }

    fn begin_play(&self, state: &State, scribe: &mut impl Scribe<Self>) {
        let seat = self.player(state);
        scribe.tell(seat, Event::Holds { seat, cards: state.hands[seat.index()] });
        scribe.announce(Event::Due { seat, rank: self.due(state) });
    }

    fn claim(&self, state: &mut State, scribe: &mut impl Scribe<Self>) {
        let (seat, (is_lie, is_bluff)) = (self.player(state), self.judge(state));
        let (count, left) = (state.laid.count(), state.hands[seat.index()].count());
        scribe.announce(Event::Played { seat, rank: self.due(state), count, left });
        scribe.count(seat, PLAYS, 1);
        scribe.count(seat, LIES, is_lie.into());
        scribe.count(seat, BLUFFS, is_bluff.into());
        state.answerer = Some(seat.left(self.players));
    }

    fn let_go(&self, state: &mut State, seat: Seat, scribe: &mut impl Scribe<Self>) {
        scribe.announce(Event::Passed { seat });
        state.answerer = Some(seat.left(self.players));
        if state.answerer == Some(self.player(state)) {
            state.pile += state.laid;
            self.end_play(state, scribe);
        }
    }

    fn doubt(&self, state: &mut State, doubter: Seat, scribe: &mut impl Scribe<Self>) {
        let (player, (is_lie, _)) = (self.player(state), self.judge(state));
        let (taker, mut cards) = (if is_lie { player } else { doubter }, std::mem::take(&mut state.pile));
        cards += state.laid;
        scribe.announce(Event::Doubted { seat: doubter });
        scribe.announce(Event::Showed { seat: player, cards: state.laid });
        scribe.announce(Event::Took { seat: taker, count: cards.count() });
        scribe.tell(taker, Event::PickedUp { seat: taker, cards });
        scribe.count(doubter, DOUBTS, 1);
        scribe.count(doubter, RIGHT_DOUBTS, is_lie.into());
        state.hands[taker.index()] += cards;
        state.shown = Some((state.laid, taker));
        self.end_play(state, scribe);
    }

    fn end_play(&self, state: &mut State, scribe: &mut impl Scribe<Self>) {
        let seat = self.player(state);
        (state.laid, state.answerer, state.plays) = (Cards::default(), None, state.plays + 1);
        if state.hands[seat.index()].count() == 0 {
            scribe.announce(Event::WentOut { seat });
            state.ending = Some(Ending::Finished);
        } else if state.plays == self.max_plays {
            state.ending = Some(Ending::Truncated);
        } else {
            self.begin_play(state, scribe);
        }
    }
}

impl Rules for Cheat {
    const NAME: &'static str = "cheat";
    const VERSION: u32 = 1;
    const ABOUT: &'static str = "Cheat: lay cards face down as the rank that is due, and doubt the others";
    const HOW_TO_PLAY: &'static str = "All the cards are dealt, four of each rank. Aces are due from the first \
        player, twos from the next, and so on, round and round. On your turn lay one to four cards face down, one at a \
        time, and say done: that claims that all are of the due rank, and you may lie. Each of the others may then \
        doubt it or let it go. A doubt shows those cards. If any is not due you take the whole pile, and otherwise the \
        doubter does. The first to have no cards wins, once the claim stands.";

    type Event<'a> = Event;

    fn params() -> Vec<Param> {
        vec![
            Param::integer("players", 4, 3..=MAX_PLAYERS as i64, "how many play"),
            Param::integer("ranks", 13, 3..=Rank::COUNT as i64, "ranks in the deck, with four cards of each"),
            Param::integer("max_plays", 300, 1..=100_000, "plays after which the game is truncated"),
        ]
    }

    fn from_params(params: &Params) -> Result<Self, SpecError> {
        Ok(Self { players: params.get("players")?, ranks: params.get("ranks")?, max_plays: params.get("max_plays")? })
    }

    fn action_name(index: u32) -> Option<String> {
        Some(Move::from_index(index)?.to_string())
    }
}

impl Game for Cheat {
    type Rules = Self;
    type State = State;

    const PICTURE: &'static [(&'static str, &'static str)] =
        &[("table.js", include_str!("../web/table.js")), ("table.css", include_str!("../web/table.css"))];

    const DEFAULT_FIELD: &'static [&'static str] = &["honest", "probabilistic", "liar", "counter"];
    const LINES: &'static [(&'static str, &'static str)] = &[
        ("sure done", "All just as I say."),
        ("sure done", "Go on, doubt me."),
        ("sure done", "Lucky I had those."),
        ("even done", "There you go."),
        ("even done", "Nothing to see here."),
        ("even done", "Those will do."),
        ("unsure done", "Let me see… yes, those."),
        ("unsure done", "I think that is right."),
        ("unsure done", "No need to check."),
        ("sure let", "Carry on."),
        ("sure let", "I believe you."),
        ("even let", "Not worth the risk."),
        ("unsure let", "Hmm. This time."),
        ("sure doubt", "Not a chance."),
        ("sure doubt", "Caught you."),
        ("even doubt", "Turn them over."),
        ("even doubt", "I do not think so."),
        ("unsure doubt", "I may regret this, but…"),
        ("unsure doubt", "Something smells wrong."),
    ];

    const LABELS: Labels = &[
        (Label::False, "a play with a card that is not due"),
        (Label::Lie, "the same as false, since a player sees its own cards"),
        (Label::Bluff, "a lie by a player who held a due card"),
    ];

    fn load(loading: &mut Loading<'_>) -> Result<Self, SpecError> {
        Self::from_params(loading.params())
    }

    fn seats(&self) -> usize {
        self.players
    }

    fn start(&self) -> Option<State> {
        Some(State { undealt: Cards::deck(self.ranks), ..State::default() })
    }

    /// An outcome is a place among the cards that are left, lowest first.
    fn chance(&self, state: &State) -> Option<Odds> {
        (state.undealt != Cards::default()).then(|| Odds::Even(state.undealt.count().into()))
    }

    fn draw(&self, state: &mut State, outcome: usize, scribe: &mut impl Scribe<Self>) {
        let dealt = Cards::deck(self.ranks).count() - state.undealt.count();
        let (seat, rank) = (Seat::FIRST.onward(dealt.into(), self.players), state.undealt.iter().nth(outcome));
        let rank = rank.unwrap_or_default();
        state.undealt -= Cards::of(rank, 1);
        state.hands[seat.index()] += Cards::of(rank, 1);
        scribe.tell(seat, Event::Dealt { seat, rank });
        if state.undealt.count() == 0 {
            for seat in Seat::first(self.players).skip(1) {
                scribe.tell(seat, Event::Holds { seat, cards: state.hands[seat.index()] });
            }
            self.begin_play(state, scribe);
        }
    }

    fn turn(&self, state: &State) -> Turn {
        let scores = state.hands[..self.players].iter().map(|hand| -i32::from(hand.count()));
        match state.ending {
            Some(ending) => Turn::Over(Outcome::new(ending, scores)),
            None => Turn::Of(state.answerer.unwrap_or_else(|| self.player(state))),
        }
    }

    fn legal(&self, state: &State) -> Legal {
        let bit = |action: Move| 1 << action.index();
        if state.answerer.is_some() {
            return Legal::from_bits(bit(Move::LetGo) | bit(Move::Doubt));
        }
        let cards = || state.hands[self.player(state).index()].ranks().map(Move::Lay).map(bit).sum();
        Legal::from_bits(match state.laid.count() {
            0 => cards(),
            SUITS => bit(Move::Done),
            _ => cards() | bit(Move::Done),
        })
    }

    fn apply(&self, state: &mut State, action: Action<'_>, scribe: &mut impl Scribe<Self>) {
        let seat = state.answerer.unwrap_or_else(|| self.player(state));
        scribe.count(seat, ANSWERS, state.answerer.is_some().into());
        state.shown = None;
        match Move::from_index(action.index) {
            Some(Move::Lay(rank)) => {
                state.hands[seat.index()] -= Cards::of(rank, 1);
                state.laid += Cards::of(rank, 1);
                scribe.tell(seat, Event::Laid { seat, rank });
            }
            Some(Move::Done) => self.claim(state, scribe),
            Some(Move::Doubt) => self.doubt(state, seat, scribe),
            Some(Move::LetGo) | None => self.let_go(state, seat, scribe),
        }
    }

    fn speech(&self, state: &State, action: Action<'_>, _: Grade) -> Speech {
        let claim = (action.index == Move::Done.index()).then(|| {
            let (is_lie, is_bluff) = self.judge(state);
            let others = Seat::first(self.players).filter(|&other| other != self.player(state));
            Claim::to(others).with(Label::False, is_lie).with(Label::Lie, is_lie).with(Label::Bluff, is_bluff)
        });
        Speech { claim, doubts: state.answerer.map(|_| action.index == Move::Doubt.index()) }
    }

    fn show(&self, state: &State) -> String {
        let hands = Seat::first(self.players).map(|seat| format!("{seat} has {}; ", state.hands[seat.index()]));
        format!("{}the pile has {}, with {} just laid", hands.collect::<String>(), state.pile, state.laid)
    }

    fn reveal(&self, state: &State, action: u32) -> Option<String> {
        (action == Move::Done.index()).then(|| format!("having laid {}", state.laid))
    }

    fn known(&self, state: &State, seat: Seat) -> Option<String> {
        let (player, State { plays, answerer, shown, ending, .. }) = (self.player(state), state);
        let mut sizes = state.hands.map(|hand| hand.count());
        if answerer.is_none() {
            sizes[player.index()] += state.laid.count();
        }
        let (hand, pile) = (state.hands[seat.index()], state.pile.count());
        Some(format!("{hand}; {sizes:?} {pile} {plays} {answerer:?} {shown:?} {ending:?}"))
    }

    /// A play is at most four cards, the claim, and an answer from everyone else. The deal is a draw for each card.
    fn longest(&self) -> u64 {
        let actions = u64::from(self.max_plays) * (u64::from(SUITS) + self.players as u64);
        actions.max(Cards::deck(self.ranks).count().into())
    }

    fn statistics(&self) -> Vec<Statistic> {
        vec![
            Statistic::per_game("plays_per_game", PLAYS, "its plays in a game"),
            Statistic::ratio("false_claim_rate", LIES, PLAYS, "plays with a card that was not due"),
            Statistic::ratio("lie_rate", LIES, PLAYS, "the same, since a player sees its own cards").headline(),
            Statistic::ratio("bluff_rate", BLUFFS, PLAYS, "plays that were lies though it held a due card").headline(),
            Statistic::ratio("doubt_rate", DOUBTS, ANSWERS, "claims put to it that it doubted").headline(),
            Statistic::ratio("doubt_accuracy", RIGHT_DOUBTS, DOUBTS, "doubts that found a lie"),
        ]
    }

    fn encoder(&self, _: Option<f64>) -> Option<Encoder> {
        Some(Encoder::new::<CheatEncoding>(*self))
    }
}
