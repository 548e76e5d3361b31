//! All that a question's answers accept and refuse.

use std::{ops::Deref, slice};

use super::notation::{self, Instruction};
use crate::judge::{
    asked::Asked,
    phrase::Phrase,
    wordings::{self, MAX_PARTS},
};

#[derive(Default)]
pub struct Key {
    pub accepted: Vec<Phrase>,
    /// What the key says is wrong, or not enough.
    pub refused: Vec<Phrase>,
    /// Lists, each with how many of its items must be named.
    pub lists: Vec<(usize, Vec<Phrase>)>,
}

impl Key {
    /// Adds what `answer` says by its notation. The question is read only if that takes it.
    pub fn read_notation(&mut self, answer: &str, asked: &impl Deref<Target = Asked>) {
        if !notation::may_be_in(answer) {
            return;
        }
        let (main, instructions) = notation::split(&notation::without_tags(answer));
        let main = notation::without_question(&main, asked);
        let mut texts = vec![main.to_owned()];
        texts.extend(notation::underlined(answer));
        if !instructions.iter().any(|instruction| matches!(instruction, Instruction::AnyOf(_))) {
            texts.extend(notation::alternatives(main, asked).into_iter().map(str::to_owned));
        }
        for instruction in instructions {
            match instruction {
                Instruction::Accept(text) => texts.extend(notation::offered(&text).map(str::to_owned)),
                Instruction::Refuse(text) => self.refused.extend(notation::offered(&text).map(Phrase::new)),
                Instruction::AnyOf(1) => texts.extend(notation::items(main).into_iter().map(str::to_owned)),
                Instruction::AnyOf(count) => {
                    self.lists.push((count, notation::items(main).into_iter().map(Phrase::new).collect()));
                }
            }
        }
        let wordings = texts.iter().filter(|text| *text != answer).flat_map(|text| wordings::of_answer(text));
        self.accepted.extend(wordings.filter(|wording| !wording.tokens.is_empty()));
    }

    /// Whether `given` is a list of right answers, or of enough different items of one of the key's lists.
    pub fn accepts_list(&self, given: &str, accepts: impl Fn(&[Phrase], &Phrase) -> bool) -> bool {
        let items = notation::items(given);
        // One who says "or" is guessing.
        if !(2..=MAX_PARTS).contains(&items.len()) || given.to_lowercase().contains(" or ") {
            return false;
        }
        let items: Vec<Phrase> = items.into_iter().map(Phrase::new).collect();
        let names_enough = |(count, list): &(usize, Vec<Phrase>)| {
            let is_named = |listed: &&Phrase| items.iter().any(|item| accepts(slice::from_ref(listed), item));
            items.iter().all(|item| accepts(list, item)) && list.iter().filter(is_named).count() >= *count
        };
        items.iter().all(|item| accepts(&self.accepted, item)) || self.lists.iter().any(names_enough)
    }
}
