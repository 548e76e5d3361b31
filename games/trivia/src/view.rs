//! The board, the decks and the hands as every seat sees them. It remembers no question: that is the agent's work.

use super::{Category, Choice, Event, Hand, Move, Space, TriviaRules};
use parlour_core::{Legal, MAX_SEATS, Seat};

/// What the player whose turn it is must do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Phase {
    /// Pick a card from the board.
    #[default]
    Pick,
    /// Answer its question.
    Answer {
        /// Where the card lies.
        space: Space,
        /// How many options were read out; 0 for an open question.
        choices: u8,
    },
    /// Fill its space.
    Refill {
        /// The empty space.
        space: Space,
    },
}

impl Phase {
    #[inline]
    pub(super) fn legal(self, is_filled: impl Fn(Space) -> bool, has_cards: impl Fn(Category) -> bool) -> Legal {
        match self {
            Self::Pick => Space::all().filter(|&space| is_filled(space)).map(|s| Move::Pick(s).index()).collect(),
            Self::Answer { choices: 0, .. } => Legal { free_text: true, ..Legal::from_iter([Move::Say("").index()]) },
            Self::Answer { choices, .. } => Choice::first(choices.into()).map(|c| Move::Choose(c).index()).collect(),
            Self::Refill { .. } => Category::all().filter(|&c| has_cards(c)).map(|c| Move::Refill(c).index()).collect(),
        }
    }
}

/// What lies on the table, built from one seat's events.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct View {
    /// The category of the card on each space.
    pub board: [Option<Category>; Space::COUNT],
    /// The cards in each deck.
    pub decks: [u32; Category::COUNT],
    /// The cards in each category's discards.
    pub discards: [u32; Category::COUNT],
    /// The cards that each seat has won.
    pub hands: [Hand; MAX_SEATS],
    /// Whose turn it is.
    pub player: Seat,
    /// What they must do.
    pub phase: Phase,
    /// Questions answered so far.
    pub turns: u32,
}

impl View {
    /// Brings the view up to date.
    #[inline]
    pub fn observe(&mut self, rules: &TriviaRules, event: &Event<'_>) {
        match *event {
            Event::Deck { category, cards, .. } => self.decks[category.index()] = cards,
            Event::Dealt { space, category } => self.draw_to(space, category),
            Event::Asked { space, choices, .. } => self.phase = Phase::Answer { space, choices },
            Event::Answered { seat, correct, .. } => self.settle(rules, seat, correct),
            Event::Refilled { space, category, .. } => {
                self.draw_to(space, category);
                self.pass_turn(rules);
            }
            Event::Reshuffled => {
                self.decks.iter_mut().zip(&mut self.discards).for_each(|(deck, pile)| *deck += std::mem::take(pile));
            }
            Event::Selector { .. } | Event::Offered { .. } | Event::Revealed { .. } => {}
        }
    }

    /// The category of the question being answered.
    #[inline]
    pub fn asked_category(&self) -> Option<Category> {
        let Phase::Answer { space, .. } = self.phase else { return None };
        self.board[space.index()]
    }

    /// What the player whose turn it is may do.
    #[inline]
    pub fn legal(&self) -> Legal {
        self.phase.legal(|space| self.board[space.index()].is_some(), |deck| self.decks[deck.index()] > 0)
    }

    fn settle(&mut self, rules: &TriviaRules, seat: Seat, correct: bool) {
        let Phase::Answer { space, .. } = self.phase else { return };
        let Some(category) = self.board[space.index()].take() else { return };
        self.turns += 1;
        if correct {
            self.hands[seat.index()] = self.hands[seat.index()].with(category);
        } else {
            self.discards[category.index()] += 1;
        }
        if self.decks.iter().any(|&cards| cards > 0) {
            self.phase = Phase::Refill { space };
        } else {
            self.pass_turn(rules);
        }
    }

    fn draw_to(&mut self, space: Space, category: Category) {
        self.board[space.index()] = Some(category);
        self.decks[category.index()] = self.decks[category.index()].saturating_sub(1);
    }

    fn pass_turn(&mut self, rules: &TriviaRules) {
        (self.player, self.phase) = (self.player.left(rules.players), Phase::Pick);
    }
}
