//! Fitting a bank to the game.

use super::*;

fn decks(game: &Trivia) -> Vec<(&str, usize)> {
    Category::all().map(|category| (game.bank.name(category), game.bank.of(category).len())).collect()
}

#[test]
fn five_categories_are_used_as_they_are() {
    let (game, notices) = load_with("trivia", questions(&[31, 32, 33, 34, 35])).unwrap();
    assert_eq!(decks(&game), [("a", 31), ("b", 32), ("c", 33), ("d", 34), ("e", 35)]);
    assert_eq!(notices, [""; 0]);
}

#[test]
fn of_more_categories_the_five_largest_are_played_and_it_says_so() {
    let (game, notices) = load_with("trivia", questions(&[40, 3, 41, 42, 2, 43, 44])).unwrap();
    assert_eq!(decks(&game), [("a", 40), ("c", 41), ("d", 42), ("f", 43), ("g", 44)]);
    assert!(notices[0].contains("categories=a+c+d+f+g"), "{notices:?}");
}

#[test]
fn categories_can_be_chosen_and_a_wrong_choice_is_named() {
    let chosen = |names| load_with(&format!("trivia:categories={names}"), questions(&[40; 6]));
    assert_eq!(decks(&chosen("f+E+d+c+b").unwrap().0)[..2], [("f", 40), ("e", 40)]);
    assert!(chosen("a+b+c+d+z").unwrap_err().0.contains("unknown category `z`"));
    assert!(chosen("a+b+c+d+a").unwrap_err().0.contains("twice"));
    assert!(chosen("a+b").unwrap_err().0.contains("five categories"));
}

#[test]
fn fewer_categories_are_split_evenly_and_it_says_so() {
    let (game, notices) = load_with("trivia", questions(&[100, 62])).unwrap();
    assert_eq!(decks(&game).iter().map(|deck| deck.1).collect::<Vec<_>>(), [33, 33, 32, 32, 32]);
    assert!(notices[0].contains("evenly"));
}

#[test]
fn a_small_bank_lowers_letters_and_a_smaller_one_is_refused_with_the_number_needed() {
    let (game, notices) = load_with("trivia", questions(&[20; 5])).unwrap();
    assert_eq!(game.rules.letters, 2);
    assert!(notices[0].contains("letters=2"));
    assert_eq!(load_with("trivia", questions(&[49])).unwrap().0.rules.letters, 1);
    assert!(
        load_with("trivia", questions(&[48]))
            .unwrap_err()
            .0
            .ends_with("48 questions in play, and 4 players need at least 49")
    );
    assert!(load_with("trivia", Vec::new()).unwrap_err().0.contains("at least 49"));
}

#[test]
fn the_questions_in_play_load_as_the_same_game() {
    for sizes in [&[100, 62][..], &[44, 3, 41, 42, 2, 43, 40], &[40; 5]] {
        let (game, _) = load_with("trivia", questions(sizes)).unwrap();
        let (again, _) = load_with("trivia", game.questions().to_vec()).unwrap();
        assert_eq!((again.questions(), decks(&again)), (game.questions(), decks(&game)));
    }
}

#[test]
fn an_answer_that_is_not_among_its_options_is_refused() {
    let mut bank = questions(&[40; 5]);
    bank[7].answer = "Oslo".to_owned();
    assert!(load_with("trivia", bank).unwrap_err().0.contains("a7?"));
}
