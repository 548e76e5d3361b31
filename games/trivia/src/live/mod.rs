//! History Trivia in words.

mod drawing;
mod referee;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use self::referee::TriviaReferee;
use super::{Category, Choice, Event, Move, Space, TriviaRules, View};
use parlour_core::{
    Action, Legal, Seat, Seed,
    live::{
        self, Chosen, Hindsight, Interpreter, Narrated, Referee, Remark,
        typing::{self, Typing},
    },
};

pub(crate) struct Words(pub TriviaRules);

#[derive(Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
enum Described {
    Pick { space: Space },
    Refill { category: Category },
    Say { text: String },
    Choose { choice: Choice },
}

/// The table, with the names and options that have been read out.
#[derive(Default)]
struct Heard {
    view: View,
    categories: [String; Category::COUNT],
    options: Vec<String>,
}

impl Heard {
    fn after(rules: &TriviaRules, records: &[u8]) -> Self {
        let mut heard = Self::default();
        live::events::<TriviaRules>(records).iter().for_each(|event| heard.observe(rules, event));
        heard
    }

    fn observe(&mut self, rules: &TriviaRules, event: &Event<'_>) {
        self.view.observe(rules, event);
        match event {
            Event::Deck { category, text, .. } => self.categories[category.index()] = text.to_string(),
            Event::Asked { .. } => self.options.clear(),
            Event::Offered { text, .. } => self.options.push(text.to_string()),
            _ => {}
        }
    }

    /// People count spaces from 1.
    fn sentence(&self, event: &Event<'_>, players: &[String]) -> String {
        let who = |seat: &Seat| live::name_of(players, *seat);
        let deck = |category: &Category| &self.categories[category.index()];
        match event {
            Event::Deck { cards, text, .. } => format!("{text} has {cards} cards."),
            Event::Selector { letter } => format!("The selector shows {}.", char::from(b'A'.saturating_add(*letter))),
            Event::Dealt { space, category } => format!("Space {} is dealt {}.", space.index() + 1, deck(category)),
            Event::Asked { seat, text, .. } => {
                format!("{} picks {}: {text}", who(seat), deck(&self.view.asked_category().unwrap_or_default()))
            }
            Event::Offered { choice, text } => format!("{choice}. {text}"),
            Event::Answered { seat, text, .. } if text.is_empty() => format!("{} has no answer.", who(seat)),
            Event::Answered { seat, correct, text, .. } => {
                format!("{} answers \"{text}\", which is {}.", who(seat), if *correct { "right" } else { "wrong" })
            }
            Event::Revealed { text } => format!("The card says \"{text}\"."),
            Event::Refilled { seat, space, category } => {
                format!("{} fills space {} with {}.", who(seat), space.index() + 1, deck(category))
            }
            Event::Reshuffled => "The discards are shuffled into their decks.".to_owned(),
        }
    }

    fn category(&self, typing: Typing, typed: &str) -> Result<Category, String> {
        let names = self.categories.iter().map(String::as_str);
        let at = counted(typed).map_or_else(|| typing.choose(typed, "a category", names), Ok)?;
        Category::new(at).ok_or_else(|| "the decks are numbered 1 to 5".to_owned())
    }

    fn space(&self, typing: Typing, typed: &str) -> Result<Space, String> {
        if let Some(at) = counted(typed) {
            return Space::new(at).ok_or_else(|| "the spaces are numbered 1 to 5".to_owned());
        }
        let category = self.category(typing, typed)?;
        let space = Space::all().find(|space| self.view.board[space.index()] == Some(category));
        space.ok_or_else(|| format!("{} is not on the board", self.categories[category.index()]))
    }

    /// "C" and "(c)" are letters, and "C++" is an option's own words.
    fn option(&self, typing: Typing, typed: &str) -> Result<Choice, String> {
        let letter = typed.trim_matches(['(', ')', '.', '!', '?']);
        if let Some(choice) = Choice::first(self.options.len()).find(|c| c.to_string().eq_ignore_ascii_case(letter)) {
            return Ok(choice);
        }
        let at = typing.choose(typed, "one of the options", self.options.iter().map(String::as_str))?;
        // A slip is not forgiven in a number, where it makes another answer.
        let plain = typing::plain(typed);
        if plain.contains(|c: char| c.is_ascii_digit()) && plain != typing::plain(&self.options[at]) {
            return Err(format!("`{typed}` is not one of the options"));
        }
        Ok(Choice(at as u8))
    }
}

/// Only one digit is a count, so that a category may be called "1914".
fn counted(typed: &str) -> Option<usize> {
    let digit = Some(typed.trim()).filter(|typed| typed.len() == 1)?;
    digit.parse::<usize>().ok().map(|number| number.wrapping_sub(1))
}

impl Interpreter for Words {
    fn narrate(&self, records: &[u8], skip: usize, players: &[String]) -> (Vec<Narrated>, usize) {
        let (mut heard, mut narrated) = (Heard::default(), Vec::new());
        let events = live::events::<TriviaRules>(records);
        for (at, event) in events.iter().enumerate() {
            heard.observe(&self.0, event);
            if at >= skip {
                narrated.push(Narrated { event: live::to_json(event), line: heard.sentence(event, players) });
            }
        }
        (narrated, events.len())
    }

    fn describe(&self, action: Action<'_>) -> Value {
        let described = Move::from_action(action).map(|chosen| match chosen {
            Move::Pick(space) => Described::Pick { space },
            Move::Refill(category) => Described::Refill { category },
            Move::Say(text) => Described::Say { text: text.to_owned() },
            Move::Choose(choice) => Described::Choose { choice },
        });
        serde_json::to_value(described).unwrap_or_default()
    }

    fn read(&self, json: &Value) -> Result<Chosen, String> {
        let chosen = match &live::from_json(json)? {
            Described::Pick { space } => Action::from(Move::Pick(*space)).into(),
            Described::Refill { category } => Action::from(Move::Refill(*category)).into(),
            Described::Say { text } => Action::from(Move::Say(text)).into(),
            Described::Choose { choice } => Action::from(Move::Choose(*choice)).into(),
        };
        Ok(chosen)
    }

    fn understand(&self, typed: &str, records: &[u8], legal: &Legal) -> Result<Chosen, String> {
        self.understand_as(Typing::Forgiving, typed, records, legal)
    }

    fn understand_as(&self, typing: Typing, typed: &str, records: &[u8], legal: &Legal) -> Result<Chosen, String> {
        let heard = Heard::after(&self.0, records);
        let chosen = match first_move(legal) {
            Some(Move::Pick(_)) => Move::Pick(heard.space(typing, typing::without("pick", typed))?),
            Some(Move::Refill(_)) => Move::Refill(heard.category(typing, typing::without("refill", typed))?),
            Some(Move::Choose(_)) => Move::Choose(heard.option(typing, typed.trim())?),
            Some(Move::Say(_)) | None => Move::Say(typed.trim()),
        };
        Ok(Action::from(chosen).into())
    }

    /// It lists the cards or the decks, since a frontend that shows only sentences has no board.
    fn prompt(&self, records: &[u8], legal: &Legal) -> String {
        let heard = Heard::after(&self.0, records);
        let numbered = |index| {
            let (at, category) = match Move::from_action(Action::new(index))? {
                Move::Pick(space) => (space.index(), heard.view.board[space.index()]?),
                Move::Refill(category) => (category.index(), category),
                Move::Choose(_) | Move::Say(_) => return None,
            };
            Some(format!("{} {}", at + 1, heard.categories[category.index()]))
        };
        let listed = legal.iter().filter_map(numbered).collect::<Vec<_>>().join(", ");
        match first_move(legal) {
            Some(Move::Pick(_)) => format!("Pick a card: {listed}."),
            Some(Move::Refill(_)) => format!("Fill the space from a deck: {listed}."),
            Some(Move::Choose(_)) => "Answer with an option's letter or its words.".to_owned(),
            Some(Move::Say(_)) | None => "Type your answer.".to_owned(),
        }
    }

    fn draw(&self, records: &[u8], players: &[String]) -> Vec<String> {
        drawing::draw(&self.0, records, players)
    }

    fn is_news(&self, event: &Value) -> bool {
        !matches!(event["type"].as_str(), Some("deck" | "dealt"))
    }

    fn ends_scene(&self, event: &Value) -> bool {
        event["type"] == "answered"
    }

    fn usual_opponents(&self) -> &'static [&'static str] {
        &["novice", "scholar"]
    }

    fn referee(&self, seat: Seat, _: Option<f64>, _: Seed) -> Box<dyn Referee> {
        Box::new(TriviaReferee::new(self.0.clone(), seat))
    }

    /// An open-book agent's belief gives the answer away, so it is shown only where the reader heard the answer.
    fn review(&self, game: &Hindsight<'_>) -> Vec<Remark> {
        let events = live::events::<TriviaRules>(game.records);
        let (mut heard, mut thoughts, mut remarks) = (Heard::default(), game.thoughts.iter(), Vec::new());
        for (at, event) in events.iter().enumerate() {
            heard.observe(&self.0, event);
            let (Event::Asked { seat, .. } | Event::Answered { seat, .. } | Event::Refilled { seat, .. }) = *event
            else {
                continue;
            };
            let note = thoughts.next().and_then(|&(note, _)| note);
            let mut remark = Remark { seat, line: heard.sentence(event, game.players), ..Remark::default() };
            if let Event::Answered { correct, text, .. } = event {
                remark.labels.push(if *correct { "right" } else { "wrong" });
                remark.truth = match events.get(at + 1) {
                    Some(Event::Revealed { text }) => Some(text.to_string()),
                    _ => correct.then(|| text.to_string()),
                };
                let note = note.filter(|_| remark.truth.is_some());
                remark.beliefs = live::beliefs(note, |option| heard.options.get(option).cloned());
            }
            remarks.push(remark);
        }
        remarks
    }
}

fn first_move(legal: &Legal) -> Option<Move<'static>> {
    Move::from_action(Action::new(legal.iter().next()?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_option_typed_as_it_is_written_is_never_taken_for_another() {
        let heard =
            Heard { options: ["1.5", "15", "C#", "C++", "-15", "Maud"].map(String::from).into(), ..Heard::default() };
        let read = |typed: &str| heard.option(Typing::Forgiving, typed).ok().map(Choice::index);
        assert!(heard.options.iter().enumerate().all(|(at, option)| read(option) == Some(at)));
        assert_eq!(["c", "(B)", "d.", "muad", "1,5", "16"].map(read), [Some(2), Some(1), Some(3), Some(5), None, None]);
    }

    #[test]
    fn a_category_may_be_called_by_a_number() {
        let heard = Heard { categories: ["1914", "1066", "Art", "Law", "War"].map(String::from), ..Heard::default() };
        let read = |typed| heard.category(Typing::Forgiving, typed).ok().map(Category::index);
        assert_eq!(["1066", "1", "3", "6"].map(read), [Some(1), Some(0), Some(2), None]);
    }
}
