//! History Trivia as a tensor: the cards, and how well each seat has answered. The questions are not in it.

use super::{Category, Choice, Event, Hand, Move, Phase, Space, TriviaRules, View};
use parlour_core::{Encoding, Fields, MAX_SEATS, Rules, Seat, squeeze};

const CATEGORIES: usize = Category::COUNT;
/// Picks by category, refills, the answer in words, and the options.
const CHOICES: usize = 2 * CATEGORIES + 1 + Choice::COUNT;

/// What one seat knows of the cards. Its choices are the game's actions, but that a pick names a category.
///
/// The fields are in the tensor's order. A *place* is a seat counted leftwards from the observer, who is place 0. *P* is
/// the number of players. A count *n* that is *squeezed by h* is stored as *n* / (*n* + *h*).
///
/// Fields of size 5*P* go by place, then by category.
///
/// | field | size | holds |
/// |---|---|---|
/// | `phase` | 3 | 1 at pick, answer or refill |
/// | `player` | *P* | 1 at the place whose turn it is |
/// | `asked` | 5 | 1 at the category being answered |
/// | `board` | 5 | the board's cards of each category, over 5 |
/// | `offered` | 5 | 1 if the board has that category |
/// | `decks`, `discards` | 5, 5 | cards in each, squeezed by 5 |
/// | `coverage` | *P* | categories covered, wilds included, over 5 |
/// | `cards` | 5*P* | cards held, over 13 |
/// | `progress` | 5*P* | 1 if the next card would cover one more category, 0.5 if that takes two, 0 if three |
/// | `misses` | 5*P* | wrong answers, squeezed by 3 |
///
/// Choices 0 to 4 pick a card of that category. The rest are the game's own actions: 5 to 9 refill, 10 answers in words,
/// and 11 to 36 take an option. `needs_knowledge()` is true for an answer, which `train` and `neural` leave to another agent.
#[derive(Clone, Debug)]
pub struct TriviaEncoding {
    seat: Seat,
    view: View,
    /// Wrong answers, by seat and category. The right ones are the cards in hand.
    misses: [[u32; CATEGORIES]; MAX_SEATS],
}

impl Encoding for TriviaEncoding {
    type Rules = TriviaRules;

    const VERSION: u32 = 1;

    fn new(_: &TriviaRules, seat: Seat) -> Self {
        Self { seat, view: View::default(), misses: Default::default() }
    }

    #[inline]
    fn observe(&mut self, rules: &TriviaRules, event: &Event<'_>) {
        if let (Event::Answered { seat, correct: false, .. }, Some(category)) = (event, self.view.asked_category()) {
            self.misses[seat.index()][category.index()] += 1;
        }
        self.view.observe(rules, event);
    }

    #[inline]
    fn write(&self, rules: &TriviaRules, fields: &mut impl Fields) {
        let (view, players) = (&self.view, rules.players);
        let seat_at = |place: usize| (self.seat.index() + place) % players;
        let hand = |cell: usize| view.hands[seat_at(cell / CATEGORIES)];
        let cards = |cell: usize| hand(cell).0[cell % CATEGORIES];
        let on_board = |category| view.board.iter().flatten().filter(|card| card.index() == category).count();
        let phase = match view.phase {
            Phase::Pick => 0,
            Phase::Answer { .. } => 1,
            Phase::Refill { .. } => 2,
        };
        fields.one_hot("phase", 3, Some(phase));
        fields.put("player", players, |place| f32::from(seat_at(place) == view.player.index()));
        fields.one_hot("asked", CATEGORIES, view.asked_category().map(Category::index));
        fields.put("board", CATEGORIES, |category| on_board(category) as f32 / Space::COUNT as f32);
        fields.put("offered", CATEGORIES, |category| f32::from(on_board(category) > 0));
        fields.put("decks", CATEGORIES, |category| squeeze(view.decks[category], 5.0));
        fields.put("discards", CATEGORIES, |category| squeeze(view.discards[category], 5.0));
        fields.put("coverage", players, |place| f32::from(hand(place * CATEGORIES).coverage()) / CATEGORIES as f32);
        let cells = players * CATEGORIES;
        fields.put("cards", cells, |cell| f32::from(cards(cell)) / (Hand::LARGEST_UNFINISHED + 1) as f32);
        // The first card of a category covers it, and every third after that makes a wild.
        fields.put("progress", cells, |cell| f32::from((cards(cell) + 2) % 3) / 2.0);
        fields.put("misses", cells, |cell| squeeze(self.misses[seat_at(cell / CATEGORIES)][cell % CATEGORIES], 3.0));
    }

    fn variant(rules: &TriviaRules) -> Vec<(&'static str, String)> {
        vec![("players", rules.players.to_string())]
    }

    fn choices(_: &TriviaRules) -> Vec<String> {
        let picks = Category::all().map(|category| format!("pick {category}"));
        picks.chain((CATEGORIES as u32..CHOICES as u32).filter_map(TriviaRules::action_name)).collect()
    }

    #[inline]
    fn action(&self, _: &TriviaRules, choice: usize) -> Option<u32> {
        let Some(category) = Category::new(choice) else { return (choice < CHOICES).then_some(choice as u32) };
        Space::all().find(|space| self.view.board[space.index()] == Some(category)).map(|at| Move::Pick(at).index())
    }

    #[inline]
    fn needs_knowledge(&self) -> bool {
        matches!(self.view.phase, Phase::Answer { .. })
    }
}
