//! OpenTriviaQA and Red's YAML.

use crate::{assert_reads, assert_refused, read};

#[test]
fn opentriviaqa_keeps_a_question_over_several_lines_whole() {
    assert_reads(
        "#Q Who sang:\nA day in the life\n\nI read the news\n^ The Beatles\nA Queen\nB The Beatles\n#Q Peru?\n^ Lima",
        &["Who sang:\nA day in the life\n\nI read the news = The Beatles [Queen|The Beatles]", "Peru? = Lima"],
    );
}

#[test]
fn opentriviaqa_lists_each_broken_record() {
    assert_reads(
        "Title\n#Q One?\nA x\n\n#Q Two?\n^ z\nA x\nB y\n\n#Q Three?\n^ x\nA x\nB y\n\nFour?\n^ x\nA x",
        &[
            "Three? = x [x|y]",
            "line 1: text before the first #Q",
            "line 2: no answer",
            "line 5: the answer \"z\" is not among the options",
            "line 15: text that no #Q opens",
        ],
    );
}

#[test]
fn yaml_answers_stay_as_they_were_written() {
    let file = "AUTHOR: Me\nCONFIG:\n  max_score: 5\n$schema: x\nWhich?:\n- 007\n- No\n- 1:30\n- 1.10\n- null\n- 2001-09-11\n- Alien: Covenant";
    assert_reads(file, &["Which? = 007/No/1:30/1.10/null/2001-09-11/Alien: Covenant"]);
}

#[test]
fn yaml_may_use_any_of_its_styles() {
    let file =
        "---\n? |\n  Two\n  lines?\n: &yes [Yes, Aye]\nAgain?: *yes\nAgain?: Once\n1066:\n\t- Hastings\nNothing?:\n";
    assert_reads(
        file,
        &["Two\nlines? = Yes/Aye", "Again? = Yes/Aye", "Again? = Once", "1066 = Hastings", "line 10: no answer"],
    );
    assert_eq!(
        read(file).report().duplicate_records[0].to_string(),
        "line 7: \"Again?\" repeats line 6, with another answer"
    );
    assert_reads(
        "questions:\n- question: Peru?\n  options: [Quito, Lima]\n  answer: B",
        &["Peru? = Lima [Quito|Lima]"],
    );
    assert_refused("Peru?:\n- Lima\nChad?:\n- a: b: c\n", "line 4: not valid YAML");
}

#[test]
fn an_irc_list_has_no_quoting_and_may_look_like_other_formats() {
    let file =
        "# My list\n\"Jaws, the film*Spielberg*Steven Spielberg\nMaths: what is 2*3?*6\nA, B and C*letters\nPeru*Lima";
    assert_reads(
        file,
        &[
            "\"Jaws, the film = Spielberg/Steven Spielberg",
            "A, B and C = letters",
            "Peru = Lima",
            "line 3: the separator is also part of the question",
        ],
    );
    let long = format!("Film \"Jaws\": who directed`Spielberg\n{}", "Capital, of Peru`Lima\n".repeat(20));
    assert_eq!(read(long).questions[0].answer, "Spielberg");
}

#[test]
fn anki_follows_its_settings() {
    assert_reads(
        "#separator:Semicolon\n#html:true\n#guid column:1\nx7;Question;<div>1914</div>\nx8;{{c1::Lima}} is;\nx9;\"a;b\";2 [sound:two.mp3]",
        &["Question = 1914", "a;b = 2", "line 5: a cloze deletion"],
    );
    let named = crate::read_with("question=en,answer=fr", "#separator:tab\n#columns:fr\ten\nchien\tdog");
    assert_eq!(crate::outline(&named), ["dog = chien"]);
}

#[test]
fn moxquizz_needs_no_blank_lines_and_lists_what_is_broken() {
    assert_reads(
        "Question: One?\nAnswer: C#\nquestion: Two?\nLevel: hard\nanswer: the #Nile#\n\nstray\nQuestion: Three?\n",
        &["One? = C#", "Two? = the Nile/Nile", "line 7: a line that is not `Key: value`", "line 8: no answer"],
    );
    assert_refused("Question: Peru?\nA: Quito\nB: Lima\nAnswer: B", "not in a known bank format");
}
