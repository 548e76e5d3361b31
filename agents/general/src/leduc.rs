//! Leduc poker for the search: who holds what, and how people usually bet.

use parlour_sdk::{
    Action, Description, Graded, Legal, Note, Seat, Setup, SpecError, Stream,
    engine::{Game, Scribe, Turn},
    leduc::{Bet, Card, Event, Leduc, State},
};

use crate::search::{Imagination, Search, Searcher, World};

/// The most that a hand can win or lose.
const MOST_CHIPS: f32 = 13.0;

/// The most bets in a hand: a check, two raises and a call, twice.
const MOST_BETS: usize = 8;

/// Imagines the opponent's card from its bets, and the board from what is left.
pub struct LeducImagination;

/// One seat's events, and what follows from them.
pub struct Memory {
    seat: Seat,
    card: Card,
    board: Option<Card>,
    bets: [Bet; MOST_BETS],
    bet_count: usize,
    /// For each card, how likely the opponent's bets were if it holds that one.
    likelihoods: [f32; Card::COUNT],
}

/// A hand with made-up cards.
#[derive(Clone)]
pub struct Hand {
    state: State,
    cards: [Card; 2],
    board: Option<Card>,
}

impl Memory {
    /// The hand so far, had the opponent been dealt `theirs`.
    fn replay(&self, theirs: Card, board: Card) -> Hand {
        let mut cards = [theirs; 2];
        cards[self.seat.index() & 1] = self.card;
        let mut hand = Hand { state: State::new(cards, board), cards, board: None };
        self.bets[..self.bet_count].iter().for_each(|&bet| hand.play(bet as u32));
        hand
    }
}

impl Imagination for LeducImagination {
    type Rules = Leduc;
    type Memory = Memory;
    type World<'a> = Hand;

    fn describe() -> Description {
        Description::new("search", "reads the opponent's card from its bets, and searches for the most chips")
    }

    fn default_search() -> Search {
        Search { iterations: 200, ..Search::default() }
    }

    fn new(_: Setup<Leduc>) -> Result<Self, SpecError> {
        Ok(Self)
    }

    fn begin(&self, seat: Seat) -> Memory {
        let (bets, likelihoods) = ([Bet::Call; MOST_BETS], [1.0; Card::COUNT]);
        Memory { seat, card: Card::default(), board: None, bets, bet_count: 0, likelihoods }
    }

    fn observe(&self, memory: &mut Memory, event: Event) {
        match event {
            Event::Dealt { card, .. } => (memory.card, memory.likelihoods[card.index()]) = (card, 0.0),
            Event::Board { card } => (memory.board, memory.likelihoods[card.index()]) = (Some(card), 0.0),
            Event::Bet { seat, bet } if memory.bet_count < MOST_BETS => {
                if seat != memory.seat {
                    let legal = memory.replay(Card::default(), Card::default()).moves();
                    for card in Card::first(Card::COUNT) {
                        memory.likelihoods[card.index()] *= usual_odds(card, memory.board, &legal)[bet as usize];
                    }
                }
                memory.bets[memory.bet_count] = bet;
                memory.bet_count += 1;
            }
            Event::Bet { .. } | Event::Showed { .. } => {}
        }
    }

    fn imagine(&self, memory: &Memory, stream: &mut Stream) -> Hand {
        let theirs = stream.weighted(&memory.likelihoods).and_then(Card::new).unwrap_or_default();
        let mut left = Card::first(Card::COUNT).filter(|&card| card != theirs && card != memory.card);
        let board = memory.board.or_else(|| left.nth(stream.below(Card::COUNT - 2)));
        memory.replay(theirs, board.unwrap_or_default())
    }

    fn note_belief(&self, memory: &Memory, note: &mut Note) {
        let total: f32 = memory.likelihoods.iter().sum();
        for (card, likelihood) in (0..).zip(memory.likelihoods).filter(|&(_, likelihood)| likelihood > 0.0) {
            note.belief.push(card, likelihood / total);
        }
    }
}

impl Graded for Searcher<LeducImagination> {}

/// The chances of a fold, a call and a raise from a player who bets by its cards, and now and then bluffs.
fn usual_odds(card: Card, board: Option<Card>, legal: &Legal) -> [f32; 3] {
    let [fold, call, raise] = match board.map(Card::rank) {
        None => [[0.45, 0.4, 0.15], [0.1, 0.5, 0.4], [0.01, 0.29, 0.7]][usize::from(card.rank())],
        Some(board) if board == card.rank() => [0.0, 0.1, 0.9],
        Some(board) if card.rank() == if board == 2 { 1 } else { 2 } => [0.2, 0.5, 0.3],
        Some(_) => [0.7, 0.15, 0.15],
    };
    let if_legal = |bet: Bet, chance: f32| if legal.contains(bet as u32) { chance } else { 0.0 };
    let (legal_fold, legal_raise) = (if_legal(Bet::Fold, fold), if_legal(Bet::Raise, raise));
    [legal_fold, call + (fold - legal_fold) + (raise - legal_raise), legal_raise]
}

impl Hand {
    fn movers_card(&self) -> Card {
        self.cards[self.to_act().unwrap_or_default().index() & 1]
    }
}

impl World for Hand {
    #[inline]
    fn to_act(&self) -> Option<Seat> {
        if let Turn::Of(seat) = Leduc.turn(&self.state) { Some(seat) } else { None }
    }

    #[inline]
    fn moves(&self) -> Legal {
        Leduc.legal(&self.state)
    }

    fn information(&self) -> u64 {
        u64::from(self.movers_card().rank()) << 2 | self.board.map_or(3, |card| card.rank().into())
    }

    fn usual_move(&self, stream: &mut Stream) -> u32 {
        stream.weighted(&usual_odds(self.movers_card(), self.board, &self.moves())).unwrap_or(0) as u32
    }

    #[inline]
    fn play(&mut self, action: u32) {
        Leduc.apply(&mut self.state, Action::new(action), &mut BoardWatcher(&mut self.board));
    }

    fn payoff(&self, seat: Seat) -> f32 {
        let Turn::Over(outcome) = Leduc.turn(&self.state) else { return 0.5 };
        0.5 + outcome.scores()[seat.index()] as f32 / (2.0 * MOST_CHIPS)
    }
}

/// Keeps the board card once it is turned up.
struct BoardWatcher<'a>(&'a mut Option<Card>);

impl Scribe<Leduc> for BoardWatcher<'_> {
    fn tell(&mut self, _: Seat, _: Event) {}

    #[inline]
    fn announce(&mut self, event: Event) {
        if let Event::Board { card } = event {
            *self.0 = Some(card);
        }
    }
}
