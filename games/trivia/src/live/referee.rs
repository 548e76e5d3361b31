//! Checks a frontend's events against the rules. The questions and the verdicts on free text are the frontend's own.

use serde_json::Value;

use crate::{Category, Choice, Event, Phase, Space, TriviaRules, View};
use parlour_core::{
    Ending, Event as _, Legal, Outcome, Seat, Turn,
    live::{self, Referee, require},
};

const MOST_CARDS: u32 = 1_000_000;
const LONGEST_TEXT: usize = 10_000;

/// An event that must come before anyone may act.
#[derive(Clone, Copy)]
enum Due {
    Deck(Category),
    Selector,
    Deal(Space),
    Offer(Choice),
    Reveal,
    Reshuffle,
}

#[derive(Clone)]
pub(super) struct TriviaReferee {
    rules: TriviaRules,
    seat: Seat,
    view: View,
    /// The next is last.
    due: Vec<Due>,
    letter: Option<u8>,
    options: Vec<String>,
    /// The option last chosen, and whether it was right.
    verdict: Option<(Choice, bool)>,
}

impl TriviaReferee {
    pub fn new(rules: TriviaRules, seat: Seat) -> Self {
        let due = Category::all().map(Due::Deck).chain([Due::Selector]).chain(Space::all().map(Due::Deal));
        let due = due.rev().collect();
        Self { rules, seat, view: View::default(), due, letter: None, options: Vec::new(), verdict: None }
    }

    fn is_due(&self, due: Due, event: &Event<'_>) -> Result<bool, String> {
        Ok(match (due, event) {
            (Due::Deck(due), Event::Deck { category, cards, .. }) => {
                require((1..=MOST_CARDS).contains(cards), || format!("a deck has from 1 to {MOST_CARDS} cards"))?;
                *category == due
            }
            (Due::Selector, &Event::Selector { letter }) => {
                let letters = self.rules.letters;
                require(usize::from(letter) < letters, || {
                    format!("with letters={letters} there is no letter {letter}")
                })?;
                require(letters == 1 || self.letter != Some(letter), || "a new selector has a new letter".to_owned())?;
                true
            }
            (Due::Deal(due), Event::Dealt { space, category }) => *space == due && category.index() == due.index(),
            (Due::Offer(due), Event::Offered { choice, .. }) => *choice == due,
            (Due::Reveal, Event::Revealed { text }) => {
                if let Some((choice, correct)) = self.verdict {
                    let is_option = self.options.iter().any(|option| option == text);
                    require(is_option, || format!("`{text}` was not one of the options"))?;
                    let agrees = (self.options[choice.index()] == *text) == correct;
                    require(agrees, || format!("the answer `{text}` contradicts the verdict"))?;
                }
                true
            }
            (Due::Reshuffle, Event::Reshuffled) => true,
            _ => false,
        })
    }

    fn is_a_move(&self, event: &Event<'_>) -> Result<bool, String> {
        let mover = match (self.view.phase, event) {
            (_, Event::Revealed { .. }) => {
                return Err("only the reader, on the player's left, hears the answer, unless reveal=all".to_owned());
            }
            _ if self.outcome().is_some() => return Ok(false),
            (Phase::Pick, &Event::Asked { seat, space, choices, .. }) => {
                require(self.view.board[space.index()].is_some(), || format!("{space} is empty"))?;
                let most = if self.rules.open_answers { 0 } else { Choice::COUNT };
                require(usize::from(choices) <= most, || format!("a question has at most {most} options here"))?;
                seat
            }
            (Phase::Answer { choices, .. }, Event::Answered { seat, choice, text, .. }) => {
                match choice.map(|choice| self.options.get(choice.index())) {
                    None => require(choices == 0, || "the question has options, so `choice` is needed".to_owned())?,
                    Some(None) => return Err(format!("the question has {choices} options")),
                    Some(Some(option)) => require(option == text, || format!("that option is `{option}`"))?,
                }
                *seat
            }
            (Phase::Refill { space: empty }, &Event::Refilled { seat, space, category }) if space == empty => {
                require(self.view.decks[category.index()] > 0, || format!("the deck of {category} is empty"))?;
                seat
            }
            _ => return Ok(false),
        };
        Ok(mover == self.view.player)
    }

    fn advance(&mut self, event: &Event<'_>) {
        self.view.observe(&self.rules, event);
        match *event {
            Event::Selector { letter } => self.letter = Some(letter),
            Event::Dealt { category, .. } | Event::Refilled { category, .. }
                if self.view.decks[category.index()] == 0 =>
            {
                self.due.extend([Due::Selector, Due::Reshuffle]);
            }
            Event::Asked { choices, .. } => {
                self.options.clear();
                self.due.extend(Choice::first(choices.into()).rev().map(Due::Offer));
            }
            Event::Offered { ref text, .. } => self.options.push(text.to_string()),
            Event::Answered { seat, correct, choice, .. } => {
                self.verdict = choice.map(|choice| (choice, correct));
                if self.rules.reveal_to_all || seat.left(self.rules.players) == self.seat {
                    self.due.push(Due::Reveal);
                }
            }
            _ => {}
        }
    }

    fn outcome(&self) -> Option<Outcome> {
        let hands = self.view.hands[..self.rules.players].iter();
        if hands.clone().any(|hand| hand.has_won()) {
            return Some(Outcome::new(Ending::Finished, hands.map(|hand| hand.has_won().into())));
        }
        let is_stuck = self.view.turns >= self.rules.max_turns || self.view.legal().count() == 0;
        is_stuck.then(|| Outcome::new(Ending::Truncated, hands.map(|hand| hand.coverage().into())))
    }

    fn awaited(&self) -> String {
        let player = self.view.player;
        let event = match (self.due.last(), self.view.phase) {
            (Some(Due::Deck(category)), _) => format!("`deck` for {category}"),
            (Some(Due::Selector), _) => "`selector`".to_owned(),
            (Some(Due::Deal(space)), _) => format!("`dealt`: category {} to {space}", space.index()),
            (Some(Due::Offer(choice)), _) => format!("`offered` for choice {}", choice.index()),
            (Some(Due::Reveal), _) => "`revealed`, since this seat hears the answer".to_owned(),
            (Some(Due::Reshuffle), _) => "`reshuffled`, since a deck ran out".to_owned(),
            (None, _) if self.outcome().is_some() => return "the game is over".to_owned(),
            (None, Phase::Pick) => format!("`asked`: {player} picks a card"),
            (None, Phase::Answer { .. }) => format!("`answered` by {player}"),
            (None, Phase::Refill { space }) => format!("`refilled`: {player} fills {space}"),
        };
        format!("the next event must be {event}")
    }
}

impl Referee for TriviaReferee {
    fn admit(&mut self, event: &Value, records: &mut Vec<u8>) -> Result<(), String> {
        let length = event.get("text").and_then(Value::as_str).map_or(0, str::len);
        require(length <= LONGEST_TEXT, || format!("the text has {length} bytes; the limit is {LONGEST_TEXT}"))?;
        let event: Event<'_> = live::from_json(event)?;
        let fits = self.due.last().map_or_else(|| self.is_a_move(&event), |&due| self.is_due(due, &event))?;
        require(fits, || self.awaited())?;
        self.due.pop();
        self.advance(&event);
        event.write(records);
        Ok(())
    }

    fn turn(&self) -> Result<Turn, String> {
        require(self.due.is_empty(), || self.awaited())?;
        Ok(self.outcome().map_or(Turn::Of(self.view.player), Turn::Over))
    }

    fn legal(&self) -> Legal {
        self.view.legal()
    }

    fn fork(&self) -> Box<dyn Referee> {
        Box::new(self.clone())
    }
}
