//! A game of History Trivia, turn by turn. This is the rulebook.

use std::fmt::Write;

use super::{
    ANSWERS, Category, Event, Hand, Move, Phase, RIGHT_ANSWERS, Space, Trivia, TriviaRules,
    asking::Options,
    by_category,
    deck::{CardNumber, Deck, Piles, Selectors},
};
use parlour_core::{Ending, Legal, MAX_SEATS, Outcome, Question, Ruling, Scribe, Seat, Seed, Stream, Turn};

const DECK_STREAM: u64 = 0;
const SELECTOR_STREAM: u64 = 1;
const OPTION_STREAM: u64 = 2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Card {
    pub category: Category,
    pub number: CardNumber,
}

/// A game of History Trivia, hidden cards and all.
#[derive(Clone, Debug, PartialEq)]
pub struct State {
    pub(super) decks: [Deck; Category::COUNT],
    pub(super) board: [Option<Card>; Space::COUNT],
    pub(super) hands: [Hand; MAX_SEATS],
    pub(super) selectors: Selectors,
    pub(super) player: Seat,
    pub(super) phase: Phase,
    pub(super) options: Options,
    option_stream: Stream,
    turns: u32,
    ending: Option<Ending>,
}

impl State {
    pub(super) fn new(game: &Trivia, seed: Seed, mut piles: [Piles; Category::COUNT]) -> Self {
        let letters = game.rules.letters;
        let deck = |index: usize| {
            let questions = game.bank.of(Category(index as u8)).len();
            let stream = seed.derive(DECK_STREAM, index as u64).stream();
            Deck::new(questions, letters, stream, std::mem::take(&mut piles[index]))
        };
        Self {
            decks: std::array::from_fn(deck),
            board: [None; Space::COUNT],
            hands: Default::default(),
            selectors: Selectors::new(letters, seed.derive(SELECTOR_STREAM, 0).stream()),
            player: Seat::FIRST,
            phase: Phase::Pick,
            options: Options::default(),
            option_stream: seed.derive(OPTION_STREAM, 0).stream(),
            turns: 0,
            ending: None,
        }
    }

    /// Gives up the piles' memory, for the next game to use.
    pub(super) fn take_piles(&mut self) -> [Piles; Category::COUNT] {
        self.decks.each_mut().map(|deck| std::mem::take(&mut deck.piles))
    }

    /// A selector is turned up, and one card from each deck goes face down to the board.
    pub(super) fn deal(&mut self, game: &Trivia, scribe: &mut impl Scribe<TriviaRules>) {
        for (category, deck) in Category::all().zip(&self.decks) {
            scribe.announce(Event::Deck { category, cards: deck.fresh, text: game.bank.name(category).into() });
        }
        scribe.announce(Event::Selector { letter: self.selectors.letter });
        for (space, category) in Space::all().zip(Category::all()) {
            scribe.announce(Event::Dealt { space, category });
            self.draw_to(space, category, scribe);
        }
    }

    #[inline]
    pub(super) fn turn(&self, game: &Trivia) -> Turn {
        let hands = self.hands[..game.rules.players].iter();
        match self.ending {
            None => Turn::Of(self.player),
            Some(Ending::Finished) => Turn::Over(Outcome::new(Ending::Finished, hands.map(|h| h.has_won().into()))),
            Some(ending) => Turn::Over(Outcome::new(ending, hands.map(|hand| hand.coverage().into()))),
        }
    }

    #[inline]
    pub(super) fn legal(&self) -> Legal {
        self.phase.legal(|space| self.board[space.index()].is_some(), |deck| self.decks[deck.index()].cards() > 0)
    }

    pub(super) fn play(&mut self, game: &Trivia, chosen: Move<'_>, scribe: &mut impl Scribe<TriviaRules>) {
        match (chosen, self.phase) {
            (Move::Pick(space), _) => self.ask(game, space, scribe),
            (Move::Say(_) | Move::Choose(_), Phase::Answer { space, .. }) => self.answer(game, space, chosen, scribe),
            (Move::Refill(category), Phase::Refill { space }) => {
                scribe.announce(Event::Refilled { seat: self.player, space, category });
                self.draw_to(space, category, scribe);
                self.pass_turn(game);
            }
            _ => {}
        }
    }

    /// The question that the selector picks on `card`.
    pub(super) fn question<'a>(&self, game: &'a Trivia, card: Card) -> &'a Question {
        &game.bank.questions[self.place_in_bank(game, card)]
    }

    fn place_in_bank(&self, game: &Trivia, card: Card) -> usize {
        let slot = card.number as usize * game.rules.letters + usize::from(self.selectors.letter);
        game.bank.of(card.category).start + self.decks[card.category.index()].order.get(slot)
    }

    /// The question is read aloud, with its options shuffled and its answer hidden.
    fn ask(&mut self, game: &Trivia, space: Space, scribe: &mut impl Scribe<TriviaRules>) {
        let Some(card) = self.board[space.index()] else { return };
        let place = self.place_in_bank(game, card);
        let question = &game.bank.questions[place];
        self.options = Options::draw(&game.rules, question, game.bank.keeps_order[place], &mut self.option_stream);
        self.phase = Phase::Answer { space, choices: self.options.count };
        self.options.read_out(question, self.player, space, scribe);
    }

    pub(super) fn ruling(&self, game: &Trivia, given: Move<'_>) -> Option<Ruling> {
        let Phase::Answer { space, .. } = self.phase else { return None };
        let place = self.place_in_bank(game, self.board[space.index()]?);
        self.options.ruling(game.edition, &game.bank.questions, place, given)
    }

    /// Right: the player keeps the card. Wrong: it goes to its category's discards.
    fn answer(&mut self, game: &Trivia, space: Space, given: Move<'_>, scribe: &mut impl Scribe<TriviaRules>) {
        let Some(card) = self.board[space.index()].take() else { return };
        let (seat, question) = (self.player, self.question(game, card));
        let Some((choice, text, correct)) = self.options.judge(game.edition, question, given) else { return };
        scribe.announce(Event::Answered { seat, correct, choice, text: text.into() });
        let revealed = Event::Revealed { text: question.answer.as_str().into() };
        if game.rules.reveal_to_all {
            scribe.announce(revealed);
        } else {
            scribe.tell(seat.left(game.rules.players), revealed);
        }
        for (counter, amount) in [(ANSWERS, 1), (RIGHT_ANSWERS, correct.into())] {
            scribe.count(seat, counter, amount);
            scribe.count(seat, by_category(counter, card.category), amount);
        }
        if correct {
            self.hands[seat.index()] = self.hands[seat.index()].with(card.category);
        } else {
            self.decks[card.category.index()].piles.discards.push(card.number);
        }
        self.end_turn(game, space);
    }

    /// Unless the game is over, the same player fills the space. With no card left to draw, it stays empty.
    fn end_turn(&mut self, game: &Trivia, space: Space) {
        self.turns += 1;
        if self.hands[self.player.index()].has_won() {
            self.ending = Some(Ending::Finished);
        } else if self.turns >= game.rules.max_turns {
            self.ending = Some(Ending::Truncated);
        } else if self.decks.iter().any(|deck| deck.cards() > 0) {
            self.phase = Phase::Refill { space };
        } else if self.board.iter().any(Option::is_some) {
            self.pass_turn(game);
        } else {
            self.ending = Some(Ending::Truncated);
        }
    }

    fn pass_turn(&mut self, game: &Trivia) {
        (self.player, self.phase) = (self.player.left(game.rules.players), Phase::Pick);
    }

    /// The draw that empties a deck shuffles every category's discards back in, and turns up a new selector.
    fn draw_to(&mut self, space: Space, category: Category, scribe: &mut impl Scribe<TriviaRules>) {
        let deck = &mut self.decks[category.index()];
        self.board[space.index()] = Some(Card { category, number: deck.draw() });
        if deck.cards() == 0 {
            self.decks.iter_mut().for_each(Deck::shuffle_in_discards);
            self.selectors.turn_up();
            scribe.announce(Event::Reshuffled);
            scribe.announce(Event::Selector { letter: self.selectors.letter });
        }
    }

    pub(super) fn show(&self, game: &Trivia) -> String {
        let mut text = String::new();
        for (seat, hand) in Seat::first(game.rules.players).zip(self.hands) {
            let _ = writeln!(text, "{seat}: cards {:?}, covering {}", hand.0, hand.coverage());
        }
        let board = self.board.map(|card| card.map_or("empty", |card| game.bank.name(card.category)));
        let _ = write!(text, "board: {}", board.join(" | "));
        if let Phase::Answer { space, .. } = self.phase
            && let Some(card) = self.board[space.index()]
        {
            let question = self.question(game, card);
            let _ = write!(text, "\nthe answer to \"{}\" is \"{}\"", question.question, question.answer);
        }
        text
    }
}
