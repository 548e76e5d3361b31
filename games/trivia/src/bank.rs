//! Sorting a bank of any shape into the game's five categories.

use std::{collections::BTreeMap, ops::Range};

use super::{Category, Choice, Hand, TriviaRules};
use parlour_core::{Loading, Question, SpecError};

const UNCATEGORISED: &str = "Uncategorised";

/// The questions in play, grouped by category. Loading them again gives the same game, which is how a store keeps it.
#[derive(Clone, Debug)]
pub(super) struct Bank {
    pub questions: Vec<Question>,
    /// For each question, whether its options refer to each other and so are not shuffled.
    pub keeps_order: Vec<bool>,
    pub categories: Vec<(String, Range<usize>)>,
}

type Group = (String, Vec<Question>);

impl Bank {
    pub fn new(
        questions: Vec<Question>,
        chosen: Option<&str>,
        rules: &TriviaRules,
        loading: &mut Loading<'_>,
    ) -> Result<Self, SpecError> {
        let groups = group(askable(questions, rules, loading)?);
        Ok(Self::of_groups(match chosen {
            Some(names) => pick(groups, names)?,
            None if groups.len() == Category::COUNT => groups,
            None if groups.len() > Category::COUNT => largest(groups, loading),
            None => split_evenly(groups, loading),
        }))
    }

    /// For an exam, which takes any number of categories.
    pub fn whole(
        questions: Vec<Question>,
        chosen: Option<&str>,
        rules: &TriviaRules,
        loading: &mut Loading<'_>,
    ) -> Result<Self, SpecError> {
        let groups = group(askable(questions, rules, loading)?);
        match chosen {
            _ if groups.is_empty() => Err("the bank has no question to ask".into()),
            Some(names) => pick(groups, names).map(Self::of_groups),
            None => Ok(Self::of_groups(groups)),
        }
    }

    fn of_groups(groups: Vec<Group>) -> Self {
        let mut bank = Self { questions: Vec::new(), keeps_order: Vec::new(), categories: Vec::new() };
        for (name, questions) in groups {
            let start = bank.questions.len();
            bank.questions.extend(questions);
            bank.categories.push((name, start..bank.questions.len()));
        }
        bank.keeps_order = bank.questions.iter().map(Question::keeps_order).collect();
        bank
    }

    pub fn name(&self, category: Category) -> &str {
        &self.categories[category.index()].0
    }

    /// Where a category's questions are.
    #[inline]
    pub fn of(&self, category: Category) -> Range<usize> {
        self.categories[category.index()].1.clone()
    }

    /// The most questions a card, up to those asked for, that leave enough cards for someone to have to win.
    pub fn most_letters(&self, rules: &TriviaRules) -> Result<usize, SpecError> {
        let needed = Hand::LARGEST_UNFINISHED * rules.players + 1;
        let is_enough = |letters: &usize| {
            let cards = Category::all().map(|category| self.of(category).len() / letters);
            cards.clone().all(|cards| cards > 0) && cards.sum::<usize>() >= needed
        };
        (1..=rules.letters).rev().find(is_enough).ok_or_else(|| {
            let (players, count) = (rules.players, self.questions.len());
            SpecError(format!("the bank has {count} questions in play, and {players} players need at least {needed}"))
        })
    }
}

fn askable(
    mut questions: Vec<Question>,
    rules: &TriviaRules,
    loading: &mut Loading<'_>,
) -> Result<Vec<Question>, SpecError> {
    questions.iter().try_for_each(check_options)?;
    if rules.open_answers {
        let count = questions.len();
        questions.retain(|question| !question.needs_choices());
        if let left_out @ 1.. = count - questions.len() {
            loading.notice(format!("leaving out {left_out} questions that make no sense without their options"));
        }
    }
    Ok(questions)
}

fn check_options(question: &Question) -> Result<(), SpecError> {
    let problem = match question.choices.len() {
        0 => return Ok(()),
        count if count > Choice::COUNT => format!("has more than {} options", Choice::COUNT),
        _ if !question.choices.contains(&question.answer) => "has an answer that is not among its options".to_owned(),
        _ => return Ok(()),
    };
    Err(SpecError(format!("the question \"{}\" {problem}", question.question)))
}

fn same_category(name: &str) -> String {
    name.trim().to_lowercase()
}

/// In order of name, so that the order of a file's categories does not matter.
fn group(questions: Vec<Question>) -> Vec<Group> {
    let mut groups = BTreeMap::<String, Group>::new();
    for question in questions {
        let name = question.category.as_deref().unwrap_or(UNCATEGORISED);
        groups.entry(same_category(name)).or_insert_with(|| (name.trim().to_owned(), Vec::new())).1.push(question);
    }
    groups.into_values().collect()
}

fn pick(mut groups: Vec<Group>, names: &str) -> Result<Vec<Group>, SpecError> {
    let mut picked: Vec<Group> = Vec::new();
    for name in names.split('+') {
        let is_named = |group: &Group| same_category(&group.0) == same_category(name);
        if picked.iter().any(is_named) {
            return Err(SpecError(format!("the category `{name}` is named twice")));
        }
        let unknown = || SpecError::unknown("category", name, groups.iter().map(|group| group.0.as_str()));
        let at = groups.iter().position(is_named).ok_or_else(unknown)?;
        picked.push(groups.remove(at));
    }
    match picked.len() {
        Category::COUNT => Ok(picked),
        count => Err(SpecError(format!("`categories` must name five categories, joined by +, not {count}"))),
    }
}

fn largest(mut groups: Vec<Group>, loading: &mut Loading<'_>) -> Vec<Group> {
    let count = groups.len();
    groups.sort_by_key(|(_, questions)| std::cmp::Reverse(questions.len()));
    groups.truncate(Category::COUNT);
    groups.sort_by_key(|(name, _)| same_category(name));
    let names = groups.iter().map(|(name, _)| name.as_str()).collect::<Vec<_>>().join("+");
    loading.notice(format!("the bank has {count} categories; playing the five largest (categories={names})"));
    groups
}

fn split_evenly(groups: Vec<Group>, loading: &mut Loading<'_>) -> Vec<Group> {
    loading.notice("the bank has fewer than five categories; splitting its questions evenly into five".to_owned());
    let mut decks: Vec<Group> = (1..=Category::COUNT).map(|number| (format!("Deck {number}"), Vec::new())).collect();
    for (index, question) in groups.into_iter().flat_map(|(_, questions)| questions).enumerate() {
        let (name, deck) = &mut decks[index % Category::COUNT];
        deck.push(Question { category: Some(name.clone()), ..question });
    }
    decks
}
