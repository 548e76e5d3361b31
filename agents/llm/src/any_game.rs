//! A language model at any game. It is given the rules, its seat's events as sentences, and the names of its actions.

use parlour_agents_trivia::within_limit;
use parlour_sdk::{
    Action, Agent, AnyRules, Description, Failure, Legal, Note, Param, Records, Seat, Setup, SpecError, Stream,
    engine::{AnyGame, MalformedEvents, PlayedFor},
};

use crate::{
    asides::{self, Asking, without_asides},
    client::{Client, Message},
    reading::{MOVE_LABELS, after_label, first_line, sole_mention, words},
};

const DENIALS: [&str; 7] = ["not", "t", "cannot", "never", "no", "rather", "instead"];
/// The opening events hold the deal, so this share of a long history is kept for them.
const OPENING_SHARE: usize = 4;

pub struct Newcomer {
    client: Client,
    game: AnyGame,
    rules: String,
    history: usize,
    asking: Asking,
}

pub struct Transcript {
    seat: Seat,
    /// Its events and the lines that it has heard, as sentences.
    seen: Result<Vec<String>, MalformedEvents>,
    /// The text of its last action, or the line that went with it.
    said: String,
    reasons: Option<String>,
    stream: Stream,
}

impl Agent for Newcomer {
    type Rules = AnyRules;
    type Mind = Transcript;

    const GIVES_REASONS: bool = true;

    fn describe() -> Description {
        Description::new("llm", "has a language model read the rules and the game, and choose each move")
            .params(Client::params(64))
            .param(Param::integer("history", 1000, 1..=100_000, "how many of the game's events it is shown"))
            .param(Asking::param())
    }

    fn new(setup: Setup<AnyRules>) -> Result<Self, SpecError> {
        let game = setup.game()?;
        let aim = match game.played_for() {
            PlayedFor::Places => "Finish ahead of the others.",
            PlayedFor::Score { .. } => "Score as much as you can.",
        };
        let rules = format!(
            "You are playing `{}`, with {} players. {} {aim}",
            game.public_spec(None),
            setup.seats,
            game.kind().rules
        );
        let (history, asking) = (setup.params.get("history")?, Asking::new(&setup.params));
        Ok(Self { client: Client::new(&setup.params)?, game, rules, history, asking })
    }

    fn allow_talk(&mut self) {
        self.asking.talks = true;
        self.rules += self.asking.rules();
    }

    fn begin(&self, seat: Seat, stream: Stream) -> Transcript {
        Transcript { seat, seen: Ok(Vec::new()), said: String::new(), reasons: None, stream }
    }

    fn observe(&self, mind: &mut Transcript, Records(records): Records<'_>) {
        match (&mut mind.seen, self.game.kind().events_text(&records)) {
            (Ok(seen), Ok(events)) => seen.extend(events),
            (seen, _) => *seen = Err(MalformedEvents),
        }
    }

    fn hear(&self, mind: &mut Transcript, seat: Seat, line: &str) {
        mind.seen.iter_mut().for_each(|seen| seen.push(asides::quoted(seat, line)));
    }

    fn act<'a>(&'a self, mind: &'a mut Transcript, legal: &Legal, note: &mut Note) -> Result<Action<'a>, Failure> {
        let (indices, takes_text): (Vec<u32>, _) = (legal.iter().collect(), legal.free_text);
        let (place, text, reasons) = match indices[..] {
            [_] if !takes_text => (0, String::new(), None),
            _ => {
                let names = self.names(&indices);
                let text_line = if takes_text { "\nText: what you say with it, on the next line" } else { "" };
                let form = format!(
                    "Your actions are:\n{}\n\nReply in this form.\nMove: one of those actions{text_line}{}",
                    names.join("\n"),
                    self.asking.form(!takes_text)
                );
                let situation = format!("You are {}. You have seen:\n{}\n\n", mind.seat, self.seen(mind)?);
                let messages = vec![Message::system(&self.rules), Message::user(situation + &form)];
                let read = |said: &str| {
                    let said = &without_asides(said);
                    let text = if takes_text { after_label(said, &["text:", "text**:"])? } else { "" };
                    Some((read_move(said, &names)?, within_limit(text).to_owned()))
                };
                let ((place, text), reply) = self.client.ask_for(messages, &form, &mut mind.stream, read)?;
                (place, if takes_text { text } else { self.asking.line(&reply) }, asides::reasons(&reply))
            }
        };
        (mind.said, mind.reasons) = (text, reasons);
        note.policy.push(indices[place], 1.0);
        Ok(Action { index: indices[place], text: &mind.said })
    }

    fn reasons(&self, mind: &Transcript) -> Option<String> {
        mind.reasons.clone()
    }

    fn usage(&self) -> Option<String> {
        Some(self.client.usage())
    }
}

impl Newcomer {
    fn seen(&self, mind: &Transcript) -> Result<String, Failure> {
        let mut events = mind.seen.clone().map_err(|error| Failure::Fault(error.to_string()))?;
        if let left_out @ 1.. = events.len().saturating_sub(self.history) {
            let opening = self.history / OPENING_SHARE;
            events.splice(opening..opening + left_out, [format!("({left_out} events are left out)")]);
        }
        Ok(events.join("\n"))
    }

    /// An action that has no name, or shares one, is known by its number too.
    fn names(&self, indices: &[u32]) -> Vec<String> {
        let names: Vec<_> = indices.iter().map(|&index| self.game.kind().action_name(index)).collect();
        let name = |(index, name): (&u32, &Option<String>)| match name {
            Some(own) if names.iter().filter(|other| *other == name).count() == 1 => own.clone(),
            _ => format!("{} {index}", name.as_deref().unwrap_or("action")),
        };
        indices.iter().zip(&names).map(name).collect()
    }
}

/// The place among `names` of the one that was chosen.
fn read_move(said: &str, names: &[String]) -> Option<usize> {
    let labelled = after_label(said, &MOVE_LABELS);
    let line = labelled.unwrap_or_else(|| first_line(said));
    // Names may differ in nothing but case or signs, as "+1" and "-1" do.
    let bare = line.trim_end_matches(['.', '!']).trim_matches('"');
    if let Some(place) = [line, bare].iter().find_map(|line| names.iter().position(|name| name == line)) {
        return Some(place);
    }
    let said = labelled.unwrap_or(said);
    let place = sole_mention(said, names.iter().map(String::as_str))?;
    // With "not" or another number, it is some other move, which is not legal.
    let (own, changes) =
        (words(&names[place]), |word: &String| DENIALS.contains(&word.as_str()) || word.contains(char::is_numeric));
    words(said).iter().all(|word| own.contains(word) || !changes(word)).then_some(place)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_move_is_read_only_if_it_is_plainly_one_of_those_offered() {
        let names = ["call", "raise", "raise 10", "+1", "-1"].map(String::from);
        let readings = [
            ("Move: call", Some(0)),
            ("I could call, with 3 chips.\n**Move**: Raise.", Some(1)),
            ("raise 10", Some(2)),
            ("Move: I will raise 10 chips", Some(2)),
            ("Move: -1.", Some(4)),
            ("Move: 1", None),
            ("Move: raise 100", None),
            ("Move: call or raise", None),
            ("I won't call", None),
            ("Move: fold", None),
        ];
        for (said, place) in readings {
            assert_eq!(read_move(said, &names), place, "{said}");
        }
    }
}
