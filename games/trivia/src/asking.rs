//! Reading a question out and judging the answer, at the table and in an exam alike.

use parlour_core::{Question, Ruling, Scribe, Seat, Stream};
use parlour_questions::Edition;

use super::{Choice, Event, Move, Space, TriviaRules};

/// The options of a question, in the order in which they are read out.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Options {
    /// 0 for an open question.
    pub count: u8,
    /// For each, its place among the question's choices.
    pub order: [u8; Choice::COUNT],
}

impl Options {
    #[inline]
    pub fn draw(rules: &TriviaRules, question: &Question, keeps_order: bool, stream: &mut Stream) -> Self {
        let count = if rules.open_answers { 0 } else { question.choices.len() as u8 };
        let mut order = std::array::from_fn(|index| index as u8);
        if !keeps_order {
            stream.shuffle(&mut order[..count.into()]);
        }
        Self { count, order }
    }

    #[inline]
    pub fn read_out(&self, question: &Question, seat: Seat, space: Space, scribe: &mut impl Scribe<TriviaRules>) {
        scribe.announce(Event::Asked { seat, space, choices: self.count, text: question.question.as_str().into() });
        for choice in Choice::first(self.count.into()) {
            scribe.announce(Event::Offered { choice, text: self.text(question, choice).into() });
        }
    }

    /// The option that `given` takes, its words, and whether it is right. `None` if it is no answer.
    #[inline]
    pub fn judge<'a>(
        &self,
        edition: Edition,
        question: &'a Question,
        given: Move<'a>,
    ) -> Option<(Option<Choice>, &'a str, bool)> {
        match given {
            Move::Choose(choice) => {
                let text = self.text(question, choice);
                Some((Some(choice), text, text == question.answer))
            }
            Move::Say(text) => Some((None, text, edition.judge(&question.question, question.answers(), text).correct)),
            Move::Pick(_) | Move::Refill(_) => None,
        }
    }

    pub fn ruling(&self, edition: Edition, bank: &[Question], question: usize, given: Move<'_>) -> Option<Ruling> {
        let (_, given, correct) = self.judge(edition, &bank[question], given)?;
        Some(Ruling { question, options: self.count.into(), given: given.to_owned(), correct })
    }

    #[inline]
    fn text<'a>(&self, question: &'a Question, choice: Choice) -> &'a str {
        &question.choices[usize::from(self.order[choice.index()])]
    }
}
