use crate::{Folder, column};

const LONG: &str =
    "player,question,correct\nZoë,Rome?,1\nZoë,\"Troy, when?\",1\nBen,Rome?,1\nBen,\"Troy, when?\",0\nCy,Rome?,0\n";
const BANK: &str = r#"{"question": "ROME?", "answer": "a", "choices": ["a", "b"], "category": "Cities"}
{"question": "Troy,  when?", "answer": "c", "category": "Dates"}
{"question": "Unasked?", "answer": "d", "difficulty": 1.5}"#;

fn fit(content: &[u8]) -> serde_json::Value {
    Folder::with(&[("answers", content)]).json("bank calibrate answers")
}

#[test]
fn every_layout_and_way_of_saving_gives_the_same_fit() {
    let objects = [
        ("Zoë", "Rome?", "true"),
        ("Zoë", "Troy, when?", "1"),
        ("Ben", "Rome?", "\"yes\""),
        ("Ben", "Troy, when?", "false"),
        ("Cy", "Rome?", "0.0"),
    ]
    .map(|(player, question, correct)| {
        format!(r#"{{"Player": "{player}", "question": "{question}", "correct": {correct}}}"#)
    });
    let texts = [
        objects.join("\n\n"),
        format!("[\n{}\n]", objects.join(",\n")),
        "name,Rome?,\"Troy, when?\"\nZoë,1,1\nBen,1,0\nCy,0,NA\n".into(),
        "```csv\nname,Rome?,\"Troy, when?\",Remarks\nAbsent,,\nZoë,1E+00,1,checked\nBen,1,0\nCy,0\n```".into(),
        "Quiz night;;\n\n;Rome?;Troy, when?;\nZoë;TRUE;TRUE\nBen;TRUE;FALSE\n;;\nCy;FALSE\n".into(),
        format!("\u{feff}Quiz night, 2024\r\n\r\n{}", LONG.replace('\n', ",\r\n")),
        "id\tIs Correct\tItem\tStudent\n1\t1,0\tRome?\tZoe\u{308}\n2\ty\tTroy, when?\tZoë\n3\t1\trome?\tBen\n4\tn\tTroy, when?\tBen\n5\t0\tRome?\tCy".into(),
    ];
    let utf_16 = LONG.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let windows = LONG.chars().map(|c| c as u8).collect();
    let expected = fit(LONG.as_bytes());
    assert_eq!(column(&expected["questions"], "right"), [2.0, 1.0]);
    for content in texts.map(String::into_bytes).into_iter().chain([utf_16, windows]) {
        assert_eq!(fit(&content), expected, "{}", String::from_utf8_lossy(&content));
    }
}

#[test]
fn a_second_answer_to_a_question_is_left_out_and_counted() {
    let repeated = fit(format!("{LONG}Cy,Rome?,1\n").as_bytes());
    assert_eq!(repeated["questions"], fit(LONG.as_bytes())["questions"]);
    assert!(repeated["warnings"].to_string().contains("met the question before: 1"));
}

#[test]
fn a_bank_gives_options_and_categories_and_keeps_what_was_not_asked() {
    let folder = Folder::with(&[("answers", LONG.as_bytes()), ("bank.jsonl", BANK.as_bytes())]);
    let fit = folder.json("bank calibrate answers --bank bank.jsonl --out fitted.jsonl");
    assert_eq!(column(&fit["questions"], "guessing"), [0.5, 0.0]);
    let ben = &fit["players"][1]["abilities"];
    assert!(ben["Cities"].as_f64().unwrap() > ben["Dates"].as_f64().unwrap());
    let (written, fitted) =
        (column(&folder.lines("fitted.jsonl").into(), "difficulty"), column(&fit["questions"], "difficulty"));
    assert!((written[0] - fitted[0]).abs() < 1e-3 && (written[1] - fitted[1]).abs() < 1e-3 && written[2] == 1.5);
    let open = folder.json("bank calibrate answers --bank bank.jsonl --options 0");
    assert_eq!(column(&open["questions"], "guessing"), [0.0, 0.0]);
}

#[test]
fn a_name_stays_text_in_a_spreadsheet() {
    let folder = Folder::with(&[("answers", b"player,question,correct\n=SUM(A1),q,1\n")]);
    assert!(folder.run("bank calibrate answers --players --format csv").1.contains("\n'=SUM(A1),1,1,"));
}

#[test]
fn bad_input_is_refused_with_its_line_and_cause() {
    let nested = format!("{{\"player\": {}", "[".repeat(100_000));
    let cases = [
        ("", "", "answers: the file is empty"),
        ("1,0\n0,1\n", "", "answers, line 1: it has no answers under a header"),
        ("PK\x03\x04\0\0", "", "a workbook or an archive; save it as CSV"),
        ("player,question,correct\n", "", "it holds no answers"),
        ("question,correct\nq,1\n", "", "line 1: there is no \"player\" field"),
        ("player,question,correct,score\na,q,1,1\n", "", "line 1: \"correct\" and \"score\" mean the same"),
        ("player,question,correct\n\na,q,0.5\n", "", "answers, line 3: \"0.5\" is neither right nor wrong"),
        ("player,question,correct\n,q,1\n", "", "line 2: no player"),
        ("player,question,correct\na,Troy, when?,1\n", "", "line 2: the row has more cells than the header"),
        ("player,question,correct\na,\"q,1\nb,q,1\n", "", "line 2: a quote is never closed"),
        ("player,question,correct,options\na,q,1,4\nb,q,1,3\n", "", "line 3: \"q\" has 3 options here, and had 4"),
        ("player,question,correct,options\na,q,1,1\n", "", "line 2: a question has 2 to 26 options"),
        ("a,b\n1,0\n1,2\n", "", "line 3: under \"b\", \"2\" is neither"),
        ("a,b\n1,2\n1,0\n0,0\n", "", "line 2: under \"b\", \"2\" is neither"),
        ("a,b\nB,C\n1,0\n0,0\n", "", "line 2: under \"a\", \"B\" is neither"),
        ("a,b\n1,0\n0,0\n", "--bank bank.jsonl", "none of its questions"),
        ("a,A\n1,0\n", "", "line 1: two columns are called \"A\""),
        ("a,b,count\n1,0,1.000\n", "", "line 2: \"1.000\" is not a count"),
        ("{\"player\": 1, \"question\": 1, \"correct\": 1}\n{\"player\": 1,\n", "", "line 2: not a JSON object"),
        (&nested, "", "line 1: not a JSON object"),
        (LONG, "--options 1", "from 2 to 26"),
        (LONG, "--out fitted.jsonl", "it needs --bank"),
        (LONG, "--bank bank.jsonl --out ./answers", "which is an input"),
        (LONG, "--bank bank.jsonl --out bank.jsonl", "which is an input"),
        (LONG, "absent", "one file of answers, or only stores"),
    ];
    for (content, flags, cause) in cases {
        let folder = Folder::with(&[("answers", content.as_bytes()), ("bank.jsonl", BANK.as_bytes())]);
        let (code, out, err) = folder.run(format!("bank calibrate answers {flags}").trim_end());
        assert!(code == Some(2) && out.is_empty() && err.contains(cause), "{cause}: {err}");
        assert_eq!(folder.lines("bank.jsonl").len(), 3);
    }
}

#[test]
fn a_store_of_another_game_is_refused() {
    let folder = Folder::with(&[]);
    folder.json("match --game leduc --agent random --agent random --games 2 --out run");
    let (code, _, err) = folder.run("bank calibrate run");
    assert!(code == Some(2) && err.contains("leduc, which has no questions"), "{err}");
}
