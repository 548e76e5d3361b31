//! A language model as a way of answering trivia. The cards are left to the strategy.

use parlour_agents_trivia::{Answerer, within_limit};
use parlour_sdk::{
    Description, Failure, Note, Param, Setup, SpecError, Stream,
    trivia::{Choice, Event, Move, TriviaRules, View},
};

use crate::{
    client::{Client, Message, Reply},
    reading::{after_label, first_line, sole_mention, words},
};

const BY_LETTER: &str = "You are a contestant in a quiz. Reply with the letter of the right option, and nothing else.";
const IN_WORDS: &str = "You are a contestant in a quiz. Reply with the answer alone, in as few words as you can.";
const REMINDER: &str = "Reply with one letter: that of the option which you think likeliest.";
const BRIEFLY: &str = "Reply with the answer alone, and no reasons.";

/// Small models answer in whole sentences unless they are shown otherwise.
const EXAMPLES: [(&str, &str); 2] =
    [("Which animal is the largest that lives on land?", "Elephant"), ("How many days are there in a week?", "7")];

const ANSWER_LABELS: [&str; 5] = ["answer:", "answer**:", "answer is", "option is", "answer would be"];

pub struct Quizzed {
    client: Client,
    recalls_first: bool,
}

#[derive(Default)]
pub struct Asked {
    question: String,
    options: Vec<String>,
    said: String,
}

impl Answerer for Quizzed {
    type Mind = Asked;

    fn describe() -> Description {
        Description::new("llm", "puts each question to a language model")
            .params(Client::params(32))
            .param(Param::word("ask", &["options", "recall"], "with recall, it is first asked without the options"))
            .param(Param::word(
                "logprobs",
                &["off", "on"],
                "whether its belief is read from the letters' probabilities",
            ))
    }

    fn new(Setup { params, .. }: Setup<TriviaRules>) -> Result<Self, SpecError> {
        Ok(Self { client: Client::new(&params)?, recalls_first: params.is("ask", "recall") })
    }

    fn observe(&self, asked: &mut Asked, event: &Event<'_>, _: &View, _: &mut Stream) {
        match event {
            Event::Asked { text, .. } => *asked = Asked { question: text.to_string(), ..Asked::default() },
            Event::Offered { text, .. } => asked.options.push(text.to_string()),
            _ => {}
        }
    }

    fn answer<'a>(
        &'a self,
        asked: &'a mut Asked,
        choices: usize,
        stream: &mut Stream,
        note: &mut Note,
    ) -> Result<Move<'a>, Failure> {
        if choices == 0 {
            (asked.said, _) = self.client.ask_for(asked.openly(), BRIEFLY, stream, |said| Some(gist(said).into()))?;
            return Ok(Move::Say(within_limit(&asked.said)));
        }
        if self.recalls_first {
            let reply = self.client.ask(&asked.openly(), stream)?;
            if let Some(choice) = reply.conclusion().and_then(|said| asked.option_named_in(gist(said))) {
                return Ok(Move::Choose(choice));
            }
        }
        let (choice, reply) =
            self.client.ask_for(asked.by_letter(), REMINDER, stream, |said| asked.read_choice(said))?;
        asked.note_belief(&reply, note);
        Ok(Move::Choose(choice))
    }

    fn usage(&self) -> Option<String> {
        Some(self.client.usage())
    }
}

/// The part of a reply that holds the answer.
fn gist(said: &str) -> &str {
    after_label(said, &ANSWER_LABELS).unwrap_or_else(|| first_line(said))
}

impl Asked {
    fn openly(&self) -> Vec<Message> {
        let examples = EXAMPLES.iter().flat_map(|&(asked, answer)| [Message::user(asked), Message::assistant(answer)]);
        [Message::system(IN_WORDS)].into_iter().chain(examples).chain([Message::user(&self.question)]).collect()
    }

    fn by_letter(&self) -> Vec<Message> {
        let lines = Choice::first(self.options.len()).zip(&self.options).map(|(c, option)| format!("\n{c}) {option}"));
        vec![Message::system(BY_LETTER), Message::user(self.question.clone() + &lines.collect::<String>())]
    }

    fn read_choice(&self, said: &str) -> Option<Choice> {
        let gist = gist(said);
        // "B. F. Skinner" is an option's own words, but a bare "C" is a letter even where an option reads "C".
        let said_words = words(gist);
        let is_verbatim = said_words.len() > 1 && self.options.iter().any(|option| words(option) == said_words);
        let by_letter = self.leading_letter(gist).filter(|_| !is_verbatim);
        by_letter.or_else(|| self.option_named_in(gist)).or_else(|| self.option_named_in(said))
    }

    /// "B", "(b)", "B) Rome" or "Option B.", but not the article in "A city" or the hedge "A, B".
    fn leading_letter(&self, text: &str) -> Option<Choice> {
        let text = text.to_ascii_lowercase();
        let text = text.strip_prefix("option ").unwrap_or(&text).trim_start_matches(['(', '[', '"', '*', ' ']);
        let (letter, rest) = text.split_at_checked(1)?;
        let stands_alone =
            rest.is_empty() || rest.starts_with([')', ']', '.', ':', '"', '*']) || rest.starts_with(" -");
        self.letter(letter).filter(|_| stands_alone)
    }

    fn letter(&self, text: &str) -> Option<Choice> {
        Choice::first(self.options.len()).find(|choice| text.eq_ignore_ascii_case(&choice.to_string()))
    }

    fn option_named_in(&self, text: &str) -> Option<Choice> {
        // "C++" and "C#" have the same words.
        let exact = self.options.iter().position(|option| option == text);
        exact.or_else(|| sole_mention(text, self.options.iter().map(String::as_str))).and_then(Choice::new)
    }

    /// How the reply might have opened says what the model believed only if it did open with a letter.
    fn note_belief(&self, reply: &Reply, note: &mut Note) {
        let mut chances = [0.0; Choice::COUNT];
        for (token, chance) in &reply.openings {
            if let Some(choice) = self.letter(token.trim()) {
                chances[choice.index()] += chance;
            }
        }
        let total: f32 = chances.iter().sum();
        if words(&reply.text).first().is_some_and(|word| self.letter(word).is_some()) {
            let believed = (0..).zip(chances).filter(|&(_, chance)| chance > 0.0);
            believed.for_each(|(choice, chance)| note.belief.push(choice, chance / total));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_choice_is_read_from_the_ways_that_models_give_one() {
        let options = ["New York", "York", "B. F. Skinner", "C"].map(String::from).into();
        let asked = Asked { options, ..Asked::default() };
        let readings = [
            ("B", Some(1)),
            ("(b)", Some(1)),
            ("**D**", Some(3)),
            ("C", Some(2)),
            ("A) New York", Some(0)),
            ("Option B.", Some(1)),
            ("A is tempting, but no.\n**Answer:** B", Some(1)),
            ("The correct answer is:\n\n**B) York**", Some(1)),
            ("B. F. Skinner", Some(2)),
            ("It must be New York.", Some(0)),
            ("A city called York", Some(1)),
            ("York or New York", None),
            ("Yorkshire", None),
            ("A, B", None),
            ("E", None),
            ("é", None),
            ("", None),
        ];
        for (said, choice) in readings {
            assert_eq!(asked.read_choice(said).map(Choice::index), choice, "{said:?}");
        }
    }
}
