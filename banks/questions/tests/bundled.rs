//! The bundled bank is well formed, fair to a guesser, and judged correctly.

use std::collections::{BTreeMap, HashSet};

use parlour_questions::{Edition, Question, bundled, judge};

const CATEGORIES: [&str; 5] =
    ["Arts & Culture", "Geography & Landmarks", "People & Events", "Science & Technology", "Sports & Recreation"];

fn accepts(question: &Question, given: &str) -> bool {
    judge(&question.question, question.answers(), given).correct
}

fn wrong_options(question: &Question) -> impl Iterator<Item = &str> {
    question.choices.iter().filter(|choice| **choice != question.answer).map(String::as_str)
}

/// The words of `text` in lower case, each between spaces, so that `contains` matches whole words.
fn spaced_words(text: &str) -> String {
    let words: Vec<_> = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    format!(" {} ", words.join(" ").to_lowercase())
}

#[test]
fn each_of_five_categories_has_65_questions() {
    let mut counts = BTreeMap::new();
    for question in bundled() {
        *counts.entry(question.category.expect("a category")).or_insert(0) += 1;
    }
    assert_eq!(counts, BTreeMap::from(CATEGORIES.map(|category| (category.to_string(), 65))));
}

#[test]
fn the_answer_is_one_of_four_distinct_choices() {
    for question in bundled() {
        let distinct: HashSet<_> = question.choices.iter().map(|choice| spaced_words(choice)).collect();
        assert_eq!((question.choices.len(), distinct.len()), (4, 4), "{question:?}");
        assert!(question.choices.contains(&question.answer), "{question:?}");
    }
}

#[test]
fn every_answer_has_an_alias_and_no_wording_repeats() {
    for question in bundled() {
        let distinct: HashSet<_> = question.answers().map(spaced_words).collect();
        assert!(!question.aliases.is_empty(), "{question:?}");
        assert_eq!(distinct.len(), question.answers().count(), "{question:?}");
    }
}

#[test]
fn no_question_or_answer_appears_twice() {
    let (mut questions, mut answers) = (HashSet::new(), HashSet::new());
    for question in bundled() {
        assert!(questions.insert(spaced_words(&question.question)), "{question:?}");
        assert!(answers.insert(spaced_words(&question.answer)), "{question:?}");
    }
}

#[test]
fn no_question_contains_its_own_answer() {
    for question in bundled() {
        let wording = spaced_words(&question.question);
        assert!(!question.answers().any(|answer| wording.contains(&spaced_words(answer))), "{question:?}");
    }
}

#[test]
fn every_question_can_be_asked_with_its_options_hidden_or_shuffled() {
    for question in bundled() {
        assert!(!question.needs_choices() && !question.keeps_order(), "{question:?}");
    }
}

#[test]
fn the_answer_is_equally_often_in_each_position() {
    let bank = bundled();
    for category in CATEGORIES {
        let mut counts = [0; 4];
        for question in bank.iter().filter(|question| question.category.as_deref() == Some(category)) {
            counts[question.choices.iter().position(|choice| *choice == question.answer).expect("the answer")] += 1;
        }
        assert!(counts.iter().all(|count| (16..=17).contains(count)), "{category}: {counts:?}");
    }
}

#[test]
fn every_category_has_every_half_step_of_difficulty_and_no_other() {
    let bank = bundled();
    let half_steps: Vec<f64> = (-4..=4).map(|step| f64::from(step) / 2.0).collect();
    for category in CATEGORIES {
        let in_category = bank.iter().filter(|question| question.category.as_deref() == Some(category));
        let mut found: Vec<f64> = in_category.map(|question| question.difficulty.expect("a difficulty")).collect();
        found.sort_by(f64::total_cmp);
        found.dedup();
        assert_eq!(found, half_steps, "{category}");
    }
}

#[test]
fn the_judge_accepts_every_answer_and_alias() {
    let bank = bundled();
    let refused: Vec<_> =
        bank.iter().flat_map(|question| question.answers().filter(|answer| !accepts(question, answer))).collect();
    assert!(refused.is_empty(), "{refused:?}");
}

#[test]
fn the_judge_rejects_every_wrong_option() {
    let bank = bundled();
    let accepted: Vec<_> =
        bank.iter().flat_map(|question| wrong_options(question).filter(|option| accepts(question, option))).collect();
    assert!(accepted.is_empty(), "{accepted:?}");
}

#[test]
fn the_length_of_an_option_gives_little_away() {
    for rank in 0..4 {
        let chance = |question: &Question| {
            let mut lengths: Vec<_> = question.choices.iter().map(|choice| choice.chars().count()).collect();
            lengths.sort_unstable();
            let ties = lengths.iter().filter(|&&length| length == lengths[rank]).count();
            f64::from(question.answer.chars().count() == lengths[rank]) / ties as f64
        };
        let accuracy = bundled().iter().map(chance).sum::<f64>() / 325.0;
        assert!(accuracy < 0.32, "the option that is number {rank} by length is right {accuracy} of the time");
    }
}

#[test]
fn the_judge_hears_the_usual_ways_to_give_a_bundled_answer() {
    let bank = bundled();
    let accepts = |answer: &str, given| accepts(bank.iter().find(|question| question.answer == answer).unwrap(), given);
    let right = [
        ("Model T", "Model T Ford"),
        ("Dmitri Mendeleev", "Dmitry Mendeleev"),
        ("Muhammad Ali", "Mohammed Ali"),
        ("Neil Armstrong", "Niel Armstrong"),
        ("Wright brothers", "Wright bros"),
        ("Colosseum", "the Roman Colosseum"),
        ("Colosseum", "the Colosseum in Rome"),
        ("Johannes Gutenberg", "Johann Gutenberg"),
        ("Sandro Botticelli", "Alessandro Botticelli"),
        ("Ada Lovelace", "Augusta Ada Lovelace"),
        ("Wilt Chamberlain", "Wilton Chamberlain"),
        ("Virgil", "Publius Virgil"),
        ("Pyotr Tchaikovsky", "Piotr Tschaikowsky"),
        ("Leo Tolstoy", "Count Leo Tolstoy"),
        ("Yi Sun-sin", "Sun-sin Yi"),
    ];
    assert_eq!(right.iter().filter(|(answer, given)| !accepts(answer, given)).collect::<Vec<_>>(), [] as [&(_, _); 0]);
    for answer in ["Genghis Khan", "Imran Khan", "Jahangir Khan"] {
        assert!(!["Khan", "it was Khan", "Mr Khan", "the khan"].iter().any(|given| accepts(answer, given)), "{answer}");
    }
}

#[test]
fn the_first_edition_differs_in_wrong_options_alone_and_only_for_bundled_questions() {
    let (today, mut first) = (bundled(), bundled());
    let mut others: Vec<_> = today.iter().map(|question| Question { difficulty: None, ..question.clone() }).collect();
    Edition::First.restore_options(&mut first);
    Edition::First.restore_options(&mut others);
    let place = |question: &Question| question.choices.iter().position(|choice| *choice == question.answer);
    assert!(first.iter().zip(&today).all(|(first, today)| place(first) == place(today)));
    assert_eq!(first.iter().zip(&today).filter(|(first, today)| first != today).count(), 104);
    assert!(others.iter().zip(&today).all(|(other, today)| other.choices == today.choices));
}
