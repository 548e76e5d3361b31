//! JSON, JSON Lines and the Open Trivia DB.

use parlour_bank_files::to_json_line;
use parlour_questions::Question;

use crate::{assert_reads, assert_refused, outline, read, read_with};

#[test]
fn the_usual_shapes_of_a_question_are_read() {
    for record in [
        r#"{"question": "Peru?", "choices": ["Quito", "Lima"], "answer": "lima"}"#,
        r#"{"Question": "Peru?", "Options": ["Quito", "Lima"], "Answer": "B"}"#,
        r#"{"prompt": "Peru?", "options": ["Quito", "Lima"], "answer": 1}"#,
        r#"{"q": "Peru?", "answers": ["Quito", "Lima"], "correctIndex": 1}"#,
        r#"{"question": "Peru?", "options": ["Quito", "Lima"], "correct": 2}"#,
        r#"{"question": "Peru?", "options": {"b": "Lima", "a": "Quito"}, "answer": "B"}"#,
        r#"{"question": "Peru?", "options": ["A) Quito", "B) Lima"], "answer": "B) Lima"}"#,
        r#"{"question": "Peru?", "A": "Quito", "B": "Lima", "answer": "B"}"#,
        r#"{"text": "Peru?", "answers": [{"text": "Quito", "correct": false}, {"text": "Lima", "correct": true}]}"#,
        r#"{"question": "Peru?", "choices": {"text": ["Quito", "Lima"], "label": ["1", "2"]}, "answerKey": "2"}"#,
        r#"{"question": {"stem": "Peru?", "choices": [{"label": "A", "text": "Quito"}, {"label": "B", "text": "Lima"}]}, "answerKey": "B"}"#,
        r#"{"input": "Peru?", "target_scores": {"Quito": 0, "Lima": 1}}"#,
    ] {
        for file in [record.to_owned(), format!("[{record}]"), format!("{{\"data\": {{\"items\": [\n{record},\n]}}}}")]
        {
            assert_reads(&file, &["Peru? = Lima [Quito|Lima]"]);
        }
    }
}

#[test]
fn the_usual_shapes_of_an_open_answer_are_read() {
    for answer in [
        r#""answer": ["8", "eight"]"#,
        r#""answer": 8.0, "aliases": ["eight"]"#,
        r#""Answer": {"Value": "8", "Aliases": ["eight"]}"#,
    ] {
        assert_reads(&format!(r#"{{"question": "Legs?", {answer}}}"#), &["Legs? = 8/eight"]);
    }
    assert_reads(r#"{"question": "Is it?", "answer": false, "category": NaN}"#, &["Is it? = False"]);
}

#[test]
fn a_wrapping_names_the_category() {
    let record = r#"{"question": "Peru?", "answer": "Lima"}"#;
    assert_reads(&format!(r#"{{"Cities": [{record}]}}"#), &["Cities: Peru? = Lima"]);
    assert_reads(&format!(r#"[{{"title": "Cities", "questions": [{record}]}}]"#), &["Cities: Peru? = Lima"]);
}

#[test]
fn an_object_of_questions_and_their_answers_is_read() {
    assert_reads(
        r#"{"Capital of Peru?": "Lima", "Legs of a spider?": [8, "eight"]}"#,
        &["Capital of Peru? = Lima", "Legs of a spider? = 8/eight"],
    );
}

#[test]
fn a_bad_line_is_listed_and_the_rest_are_read() {
    let file = r#"{"question": "One?", "answer": "1"
{"question": "Two?", "answer": "2"}
{"question": "Three?", "answer": null}
{"question": "Four?", "answer": "4", "choices": ["5", "6"]}
{"id": 5}
{"question": "Six?", "answer": ["a", "b"], "choices": ["a", "b", "c"]}"#;
    assert_reads(
        file,
        &[
            "Two? = 2",
            "line 1: not valid JSON: EOF while parsing an object at column 34",
            "line 3: no answer",
            "line 4: the answer \"4\" is not among the options",
            "line 5: no question field in \"{\"id\": 5}\"; name it with --columns",
            "line 6: more than one option is right",
        ],
    );
}

#[test]
fn a_document_gives_the_line_of_a_bad_record_or_of_bad_syntax() {
    assert_reads(
        "[\n{\"question\": \"One?\",\n\"answer\": 1},\n{\"question\": \"Two?\"}\n]",
        &["One? = 1", "line 4: no answer"],
    );
    assert_refused("[\n{\"question\": \"One?\",\n\"answer\" 1}]", "line 3: not valid JSON");
}

#[test]
fn fields_can_be_named() {
    assert_eq!(outline(&read_with("question=x,answer=y", r#"[{"x": "Peru?", "y": "Lima"}]"#)), ["Peru? = Lima"]);
}

#[test]
fn each_encoding_of_the_open_trivia_db_is_decoded() {
    for [category, question, answer, wrong] in [
        ["Art &amp; Code", "Is &quot;C++&quot; 100%?", "Caf&eacute;", "1+1"],
        ["Art+%26+Code", "Is+%22C%2B%2B%22+100%25%3F", "Caf%C3%A9", "1%2B1"],
        ["Art%20%26%20Code", "Is%20%22C%2B%2B%22%20100%25%3F", "Caf%C3%A9", "1%2B1"],
        ["QXJ0ICYgQ29kZQ==", "SXMgIkMrKyIgMTAwJT8=", "Q2Fmw6k=", "MSsx"],
    ] {
        let record = format!(
            r#""category":"{category}","question":"{question}","correct_answer":"{answer}","incorrect_answers":["{wrong}"]"#
        );
        assert_reads(
            &format!(r#"{{"response_code":0,"results":[{{{record}}}]}}"#),
            &["Art & Code: Is \"C++\" 100%? = Café [Café|1+1]"],
        );
    }
    assert_reads(r#"[{"question":"1+1","correct_answer":"2","incorrect_answers":["3"]}]"#, &["1+1 = 2 [2|3]"]);
    assert_refused(r#"{"response_code":5,"results":[]}"#, "response_code 5 (too many requests)");
}

#[test]
fn none_of_the_above_goes_last_and_the_answer_is_not_always_first() {
    let record =
        |n| format!(r#"{{"question":"Q{n}?","correct_answer":"x","incorrect_answers":["None of the above","y","z"]}}"#);
    let questions = read((0..9).map(record).collect::<Vec<_>>().join("\n")).questions;
    assert!(questions.iter().all(|question| question.keeps_order() && question.choices[3] == "None of the above"));
    assert!((0..3).all(|place| questions.iter().any(|question| question.choices[place] == "x")));
}

#[test]
fn a_written_line_reads_back_the_same() {
    let question = |answer: &str, choices: &[&str]| Question {
        question: "Which\nis it?".into(),
        answer: answer.into(),
        choices: choices.iter().map(ToString::to_string).collect(),
        difficulty: Some(-0.1),
        ..Question::default()
    };
    for question in [
        question("&lt;", &[]),
        question("['a']", &[]),
        question("2", &["2", "1"]),
        question("A", &["B", "A"]),
        question("A. Pope", &["A. Pope", "B. Jonson"]),
    ] {
        assert_eq!(read(to_json_line(&question)).questions, [question]);
    }
    assert!(!to_json_line(&question("AT&T", &[])).contains("verbatim"));
}

#[test]
fn a_written_bank_is_not_taken_for_swapped() {
    let file = "question,answer\nIon,This atom has a charge\nMole,This is an amount\nAcid,This gives away protons";
    assert_eq!(read(file).questions[0].answer, "Ion");
    let questions = read_with("question=question", file).questions;
    assert_eq!(questions[0].question, "Ion");
    assert_eq!(read(questions.iter().map(to_json_line).collect::<Vec<_>>().join("\n")).questions, questions);
}
