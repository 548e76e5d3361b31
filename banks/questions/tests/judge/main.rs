//! The judge, on the cases in `cases.txt` and `amended.txt`, and on generated text.

use parlour_questions::{Edition, Reason, judge};
use proptest::{prelude::*, test_runner::RngSeed};

const CASES: &str = include_str!("cases.txt");
const AMENDED: &str = include_str!("amended.txt");

fn reason(question: &str, answer: &str, given: &str) -> Reason {
    judge(question, [answer].into_iter(), given).reason
}

/// How many of the `cases` there are, and those that `edition` decides otherwise.
fn mistakes(edition: Edition, cases: &str) -> (usize, Vec<String>) {
    let (mut question, mut answers) = ("", "");
    let (mut judged, mut mistakes) = (0, Vec::new());
    for line in cases.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let Some(attempts) = line.strip_prefix("+ ").or_else(|| line.strip_prefix("- ")) else {
            (question, answers) = line.split_once(" = ").expect("a question and its answers");
            continue;
        };
        for given in attempts.split(" | ") {
            let verdict = edition.judge(question, answers.split(" | "), given);
            judged += 1;
            if verdict.correct != line.starts_with('+') {
                mistakes.push(format!("{given:?} for {answers:?}: {} ({})", verdict.correct, verdict.reason));
            }
        }
    }
    (judged, mistakes)
}

#[test]
fn it_decides_as_a_host_would() {
    for (edition, cases) in [(Edition::First, CASES), (Edition::Second, CASES), (Edition::Second, AMENDED)] {
        let (judged, mistakes) = mistakes(edition, cases);
        assert!(judged > 200 && mistakes.is_empty(), "{edition:?}, of {judged}:\n{}", mistakes.join("\n"));
    }
}

#[test]
fn it_says_why() {
    let cases = [
        ("Abraham Lincoln", Reason::Exact),
        ("abraham lincoln!", Reason::SameWords),
        ("it was Abraham Lincoln", Reason::Preface),
        ("Lincoln", Reason::Name),
        ("Abraham Lincolm", Reason::Different),
        ("Abraham Linclon", Reason::Typo),
        ("not Lincoln", Reason::Negation),
        ("Lincoln or Grant", Reason::SeveralGuesses),
        ("Address", Reason::FromQuestion),
        (" ", Reason::Empty),
    ];
    for (given, expected) in cases {
        assert_eq!(reason("Who gave the Gettysburg Address?", "Abraham Lincoln", given), expected, "{given}");
    }
    assert_eq!(reason("When?", "1914", "1941"), Reason::WrongNumber);
}

#[test]
fn a_long_answer_is_right_only_to_the_byte() {
    let long = "word ".repeat(1_000_000);
    assert_eq!(reason(&long, &long, &long), Reason::Exact);
    assert_eq!(reason(&long, "word", &long), Reason::TooLong);
    assert_eq!(reason(&long, &long, "word"), Reason::Different);
}

/// Text made of the pieces that the rules look for.
fn wording() -> impl Strategy<Value = String> {
    let pieces = "the|a|it was|is|not|or|and|of|in|to|between|one|twenty|hundred|thousand|million|trillion|third|point|\
        half|oh|sixties|century|BC|AD|July|4|0|14|1914|99999999999999999999|XIV|I|km|°|$|%|-|.|,|/|(|)|[|'s|King|John|\
        Adams|Jr.|van|é|²|½|東|who|which|when|how many|year|<i>|</i>|<u>|</u>|<|>|]|;|:|accept|accepted|What is|Republic|Khan|bros|İ";
    let piece = proptest::sample::select(pieces.split('|').collect::<Vec<_>>());
    proptest::collection::vec((piece, any::<bool>()), 0..7).prop_map(|pieces| {
        pieces.into_iter().flat_map(|(piece, spaced)| [piece, if spaced { " " } else { "" }]).collect()
    })
}

fn config() -> ProptestConfig {
    ProptestConfig {
        cases: 10_000,
        rng_seed: RngSeed::Fixed(8),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn any_text_is_judged_and_an_answer_is_its_own_match(
        question in wording(), answer in wording(), given in wording(), noise in "\\PC{0,12}",
    ) {
        let is_right = |answer: &str, given: &str| judge(&question, [answer].into_iter(), given).correct;
        prop_assert_eq!(is_right(&answer, &given), is_right(&answer, &format!("{given} ")) || answer == given);
        let _ = is_right(&noise, &given) | is_right(&answer, &noise) | is_right(&answer, &format!("{answer}{given}"));
        let padded = format!(" {answer} ");
        prop_assert!(answer.trim().is_empty() || is_right(&answer, &padded));
    }

    #[test]
    fn another_number_is_never_right(right in 0..3000_u32, other in 0..3000_u32, shape in 0..5_usize) {
        prop_assume!(right != other);
        let shapes = ["#", "# BC", "# km", "Apollo #", "4 July #"];
        let written = |number: u32| shapes[shape].replace('#', &number.to_string());
        prop_assert!(!judge("When, or how many?", [written(right).as_str()].into_iter(), &written(other)).correct);
    }
}
