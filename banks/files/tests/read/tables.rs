//! CSV and TSV.

use parlour_bank_files::{ReadOptions, read_bytes};

use crate::{assert_reads, assert_refused, outline, read, read_with};

#[test]
fn a_header_may_have_any_usual_wording_and_order() {
    for file in [
        "question,a,b,answer\nPeru?,Quito,Lima,b",
        "CORRECT ANSWER;OPTION 2;OPTION 1;QUESTION TEXT\nLima;Lima;Quito;Peru?",
        "Question #,Question,Choice A,Choice B,Key,Answer explanation\n1,Peru?,Quito,Lima,(B),It is",
        "Question - max 120 characters,Answer 1 - max 75,Answer 2 - max 75,Time limit (sec),Correct answer(s) - choose one\nPeru?,Quito,Lima,20,2",
        "QUESTION\tOPTIONA\tOPTIONB\tCORRECTANSWER\nPeru?\tQuito\tLima\tOption B",
        "Frage;Antwort A;Antwort B;Lösung\nPeru?;Quito;Lima;B",
        "prompt,options,correct\nPeru?,Quito|Lima,Lima",
        "question,choices,answer\nPeru?,\"['Quito' 'Lima']\",2.0",
        "sep=;\nquestion;A;B;answer\nPeru?;Quito;Lima;B",
        "Capitals quiz,,,\nWeek 1\n,,,\n,Question,A,B,Answer,\n,,,\n,Peru?, \"Quito\" , Lima ,B,\n",
        "| Question | A | B | Answer |\n|---|---|---|---|\n| Peru? | Quito | Lima | B |",
    ] {
        assert_reads(file, &["Peru? = Lima [Quito|Lima]"]);
    }
}

#[test]
fn wrong_options_may_be_listed_apart() {
    for file in [
        "question,answer,wrong 1,wrong 2\nPeru?,Lima,Quito,N'Djamena",
        "question,correct_answer,incorrect_answers\nPeru?,Lima,\"['Quito', \"\"N'Djamena\"\"]\"",
        "question,answer,distractors\nPeru?,Lima,Quito; N&#39;Djamena",
        "question,correct,choice_1,choice_2\nPeru?,Lima,Quito,N'Djamena",
    ] {
        assert_reads(file, &["Peru? = Lima [Lima|Quito|N'Djamena]"]);
    }
}

#[test]
fn open_questions_take_aliases_and_categories() {
    assert_reads(
        "Topic,Q,A,Also accept\nUS,Capital?,Washington,\"Washington, D.C.|DC\"",
        &["US: Capital? = Washington/Washington, D.C./DC"],
    );
    assert_reads("Peru?,Lima\nChad?,N'Djamena", &["Peru? = Lima", "Chad? = N'Djamena"]);
    assert_eq!(read("question,answer,difficulty\nPeru?,Lima,3").questions[0].difficulty, None);
}

#[test]
fn the_whole_file_decides_what_an_answer_refers_to() {
    let answers = |rows: &str| -> Vec<String> {
        read(format!("question,a,b,c,answer\n{rows}")).questions.into_iter().map(|question| question.answer).collect()
    };
    assert_eq!(answers("1+1?,2,3,4,2\n5+5?,9,10,11,10"), ["2", "10"]);
    assert_eq!(answers("1+2?,2,3,4,2\n5+5?,8,9,10,3"), ["3", "10"]);
    assert_eq!(answers("2+2?,2,3,4,2\n5+5?,10,9,8,0"), ["4", "10"]);
    assert_eq!(answers("Third letter?,C,B,A,A\nPeru?,Quito,Lima,Cali,B"), ["C", "Lima"]);
    assert_eq!(answers("Chad?,Bamako,Niamey,N'Djamena,C\nPeru?,Quito,Lima,Cali,Lima"), ["N'Djamena", "Lima"]);
    assert_eq!(answers("Peru?,Quito,,Lima,C"), ["Lima"]);
    assert_eq!(answers("Which are in Peru?,Cusco,Quito,Lima,A;C"), [""; 0]);
}

#[test]
fn an_ambiguous_answer_is_never_guessed_in_silence() {
    let sums = "question,a,b,c,answer\n1+1?,2,3,4,2";
    assert_refused(sums, "line 2: the answer \"2\" could be an option's text or its place");
    assert_eq!(read_with("answer_text=answer", sums).questions[0].answer, "2");
    assert_eq!(read_with("answer_from_0=answer", sums).questions[0].answer, "4");
    let reading = read("question,a,b,c,answer\nPeru?,Quito,Lima,Cali,2");
    assert_eq!(reading.questions[0].answer, "Lima");
    assert!(reading.notes[0].reason.contains("count options from 1"));
}

#[test]
fn a_bad_row_is_listed_and_costs_no_other() {
    let file = "question,a,b,answer\n\"Open?,x,y,a\n\"Two\nlines?\",x,y,a\nComma, here?,x,y,a\n\"Jaws\" by?,x,y,b\n\
                question,a,b,answer\nFar?,x,y,e\n,x,y,a";
    assert_reads(
        file,
        &[
            "Two\nlines? = x [x|y]",
            "\"Jaws\" by? = y [x|y]",
            "line 2: a quote is never closed",
            "line 5: 5 cells where 4 are expected; is a separator unquoted?",
            "line 8: the answer \"e\" is not among the options",
            "line 9: no question",
        ],
    );
}

#[test]
fn a_question_of_mmlu_is_not_taken_for_a_header() {
    assert_reads(
        "Which is first?,question,None,N/A,x,A\nWhich is text?,text,answer,y,z,B",
        &["Which is first? = question [question|None|N/A|x]", "Which is text? = answer [text|answer|y|z]"],
    );
}

#[test]
fn columns_can_be_named_where_guessing_fails() {
    let file = "id,Soru,Cevap\n7,Peru,Lima";
    assert_refused(file, "line 1: no column for the question among \"id\", \"Soru\", \"Cevap\"");
    assert_eq!(outline(&read_with("question=soru,answer=Cevap", file)), ["Peru = Lima"]);
    assert_eq!(outline(&read_with("-,question,answer", "7;Peru;Lima")), ["Peru = Lima"]);
    assert_eq!(outline(&read_with("question=2,answer=1,wrong=3+4", "Lima,Peru,x,y")), ["Peru = Lima [Lima|x|y]"]);
    let options = ReadOptions::parse(None, Some("question=Soru,answer=Yanit")).unwrap();
    assert!(read_bytes(file.into(), &options).unwrap_err().to_string().contains("no column \"Yanit\""));
    assert!(ReadOptions::parse(None, Some("riddle=1")).unwrap_err().to_string().contains("the roles are question,"));
    assert!(ReadOptions::parse(Some("docx"), None).unwrap_err().to_string().contains("the formats are jsonl,"));
}

#[test]
fn several_columns_can_be_joined() {
    let file = "text,ask,first,last\nIt is 1815.,Who wrote Emma?,Jane,Austen";
    let reading = read_with("question=text+ask,answer=first+last", file);
    assert_eq!(outline(&reading), ["It is 1815. Who wrote Emma? = Jane Austen"]);
}

#[test]
fn long_answers_are_noted_and_only_clues_are_swapped() {
    let cards = read("term,definition\nion,a charged atom\nerg,a small unit of work\nlux,a unit of light");
    assert!(cards.questions[0].answer == "a charged atom" && cards.notes[0].reason.contains("far longer"));
    let reversed = read("Lima\tWhat is the capital of Peru?\nNile\tWhich river is Cairo on?\nEmma\tWhich novel is it?");
    assert_eq!(reversed.questions[0].answer, "Lima");
}

#[test]
fn options_inside_a_question_are_taken_out() {
    assert_reads(
        "question,key\n\"Peru?\nA. Quito\nB. Lima\",B\nChad? (1) N'Djamena (2) Niamey,1\nVitamin (A) or not?,A",
        &["Peru? = Lima [Quito|Lima]", "Chad? = N'Djamena [N'Djamena|Niamey]", "Vitamin (A) or not? = A"],
    );
    assert_reads("question,answer\nHow many? (1) x (2) y,2", &["How many? (1) x (2) y = 2"]);
}

#[test]
fn half_a_header_is_not_a_question() {
    assert_refused("question,explanation\nPeru,It is Lima\nChad,It is not", "no column for the answer");
    assert_reads(
        "Soru,Cevap\nPeru?,Lima\nChad?,N'Djamena",
        &["Peru? = Lima", "Chad? = N'Djamena", "line 1: a header, by the look of the rows under it"],
    );
    assert_refused("Science|Liquid metal?|mercury\nArt|Who painted it?|Monet", "--columns \"question=2,answer=3\"");
}
