//! Gathers answers into a record, within its limits.

use std::collections::{HashMap, HashSet};

use parlour_datasets::question_hash;
use parlour_questions::MAX_CHOICES;
use parlour_tables::{Error, Result, quoted, twins};
use unicode_normalization::UnicodeNormalization;

use super::{Answer, Context, Item, Player, Record};

const MAX_PLAYERS: usize = 200_000;
const MAX_QUESTIONS: usize = 200_000;
const MAX_ANSWERS: usize = 10_000_000;

pub struct Builder {
    record: Record,
    options: Option<usize>,
    /// Where questions are in the bank, by their words and by their hashes.
    places: HashMap<String, Vec<usize>>,
    players: HashMap<String, u32>,
    items: HashMap<String, u32>,
    answered: HashSet<(u32, u32)>,
}

/// The same for two texts that differ only in case, spacing, or how accents and quotation marks were typed.
fn folded(text: &str) -> String {
    parlour_tables::name(&text.nfkc().collect::<String>()).to_lowercase()
}

impl Builder {
    pub fn new(context: &Context) -> Self {
        let mut places = HashMap::<_, Vec<_>>::new();
        for (at, question) in context.bank.iter().enumerate() {
            for key in [folded(&question.question), question_hash(question)] {
                places.entry(key).or_default().push(at);
            }
        }
        let record = Record { bank: context.bank.clone(), ..Record::default() };
        let (players, items, answered) = Default::default();
        Self { record, options: context.options, places, players, items, answered }
    }

    /// The player called `name`.
    pub fn player(&mut self, name: &str) -> Result<u32, String> {
        let key = parlour_tables::name(name);
        if let Some(&known) = self.players.get(&key) {
            return Ok(known);
        }
        let player = self.new_player(&key, 1.0)?;
        self.players.insert(key, player);
        Ok(player)
    }

    /// Someone who stands for `count` people with the same answers.
    pub fn new_player(&mut self, name: &str, count: f64) -> Result<u32, String> {
        within(self.record.players.len(), MAX_PLAYERS, "players")?;
        self.record.players.push(Player { name: parlour_tables::name(name), count });
        Ok(self.record.players.len() as u32 - 1)
    }

    /// The question with these words, asked with so many `options` if the file says. A `hash` finds it exactly, even
    /// where a CSV file has put a `'` before the words.
    pub fn question(&mut self, words: &str, hash: Option<&str>, options: Option<usize>) -> Result<u32, String> {
        if options.is_some_and(|options| options == 1 || options > MAX_CHOICES) {
            return Err(format!("a question has 2 to {} options, or 0 if it is open", MAX_CHOICES));
        }
        let key = hash.map_or_else(|| folded(words), str::to_owned);
        if let Some(&known) = self.items.get(&key) {
            let before = self.record.items[known as usize].options;
            return match options.filter(|&options| options != before) {
                Some(options) => Err(format!("{} has {options} options here, and had {before} before", quoted(words))),
                None => Ok(known),
            };
        }
        // A bank whose options have been mended since still has the question, under another hash.
        let places = self.places.get(&key).or_else(|| self.places.get(&folded(words))).cloned().unwrap_or_default();
        let in_bank = places.first().map(|&at| self.record.bank[at].choices.len());
        let item = self.new_question(words, options.or(self.options).or(in_bank).unwrap_or(0), places)?;
        self.items.insert(key, item);
        Ok(item)
    }

    fn new_question(&mut self, words: &str, options: usize, places: Vec<usize>) -> Result<u32, String> {
        within(self.record.items.len(), MAX_QUESTIONS, "questions")?;
        let mut name = words.to_owned();
        parlour_tables::tidy(&mut name);
        self.record.items.push(Item { name, options, places, answers: Vec::new() });
        Ok(self.record.items.len() as u32 - 1)
    }

    pub fn answer(&mut self, player: u32, question: u32, correct: bool) -> Result<(), String> {
        if self.answered.insert((player, question)) {
            self.record.items[question as usize].answers.push(Answer { player, correct });
            return within(self.answered.len() - 1, MAX_ANSWERS, "answers");
        }
        self.record.repeats += 1;
        Ok(())
    }

    pub fn finish(mut self, mut warnings: Vec<String>) -> Result<Record> {
        self.record.items.retain(|item| !item.answers.is_empty());
        let first = quoted(&self.record.items.first().ok_or(Error::new("it holds no answers"))?.name);
        if !self.record.bank.is_empty() && self.record.items.iter().all(|item| item.places.is_empty()) {
            return Err(Error::new(format!(
                "none of its questions, such as {first}, has the words of one in the bank"
            )));
        }
        let names = self.record.players.iter().map(|player| &player.name);
        warnings.extend(twins(names).map(|twins| format!("{twins}, and are fitted as two players")));
        Ok(Record { warnings, ..self.record })
    }
}

fn within(held: usize, limit: usize, what: &str) -> Result<(), String> {
    if held < limit { Ok(()) } else { Err(format!("more than the limit of {limit} {what}")) }
}
