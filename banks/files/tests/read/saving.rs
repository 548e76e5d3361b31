//! However a file was saved, it reads like the clean one.

use encoding_rs::WINDOWS_1252;

use crate::{SAMPLES, assert_reads, assert_refused, read};

fn utf_16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

fn savings(text: &str) -> Vec<(&'static str, Vec<u8>)> {
    let marked = format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
    let (before, after) = text.split_at(text.find('è').unwrap_or(text.find('”').unwrap_or(0)));
    vec![
        ("a BOM and CRLF", marked.clone().into()),
        ("CR", text.replace('\n', "\r").into()),
        ("CR CR LF", text.replace('\n', "\r\r\n").into()),
        ("UTF-16 LE", utf_16(&marked, u16::to_le_bytes)),
        ("UTF-16 BE", utf_16(&marked, u16::to_be_bytes)),
        ("UTF-16 LE without a BOM", utf_16(text, u16::to_le_bytes)),
        ("UTF-16 BE without a BOM", utf_16(text, u16::to_be_bytes)),
        ("Windows-1252", WINDOWS_1252.encode(text).0.into()),
        ("two encodings", [before.as_bytes(), &WINDOWS_1252.encode(after).0].concat()),
        ("two encodings under a BOM", [b"\xEF\xBB\xBF", before.as_bytes(), &WINDOWS_1252.encode(after).0].concat()),
        ("decomposed accents", text.replace('è', "e\u{300}").into()),
        ("entities", text.replace('è', "&egrave;").into()),
        ("no-break spaces", text.replace(' ', "\u{A0}").into()),
        ("trailing spaces", text.replace('\n', "  \n").into()),
        ("blank lines around", format!("\n \n{text}\n\n").into()),
        ("no last line end", text.trim_end().into()),
        ("Ctrl-Z", format!("{text}\x1A").into()),
        ("a Markdown fence", format!("```text\n{text}```\n").into()),
    ]
}

#[test]
fn every_format_is_recognised_and_holds_the_same_questions() {
    for (format, text) in SAMPLES {
        let reading = read(text);
        let answers: Vec<_> = reading.questions.iter().map(|question| question.answer.as_str()).collect();
        assert_eq!((reading.format, answers, reading.skipped.len()), (format, vec!["Voltaire", "1989", "Tokyo"], 0));
        assert_eq!(reading.questions[0].question, "Who wrote “Candide”?");
        assert_eq!(reading.questions[2].question, "Which city, once Edo, is Japan's capital?");
    }
}

#[test]
fn every_saving_of_every_format_reads_like_the_clean_file() {
    for (format, text) in SAMPLES {
        let clean = read(text);
        for (saving, bytes) in savings(text) {
            let reading = read(bytes);
            assert_eq!((reading.format, &reading.questions), (format, &clean.questions), "{saving}");
            assert_eq!(reading.skipped, [], "{format}, {saving}");
        }
    }
}

#[test]
fn windows_1252_that_happens_to_be_utf_8_is_not_taken_for_it() {
    let reading = read(WINDOWS_1252.encode("#Q What is “CAFÉ”?\n^ A drink\n").0);
    assert_eq!(reading.questions[0].question, "What is “CAFÉ”?");
    assert!(reading.notes[0].to_string().starts_with("line 1: the first text that is not UTF-8"));
}

#[test]
fn entities_are_decoded_once_and_control_characters_go() {
    assert_reads("#Q Who wrote &quot;Emma&quot;?\n^ Austen\n", &["Who wrote \"Emma\"? = Austen"]);
    assert_reads("#Q AT&T&#146;s &amp;lt;\x1B?\n^ &#x41;&nbsp;\n", &["AT&T’s &lt;? = A"]);
}

#[test]
fn colour_codes_go_and_a_category_has_one_spelling() {
    assert_reads(
        "category,question,answer\nArt,\x1B[1;32mOne?\x1B[0m,1\nART.,Two?,2",
        &["Art: One? = 1", "Art: Two? = 2"],
    );
}

#[test]
fn a_line_that_looks_like_a_table_does_not_make_one() {
    assert_reads("DESCRIPTION: questions, answers\nPeru?:\n- Lima", &["Peru? = Lima"]);
    assert_reads("Order?\nA) C, A, B, A\nB) None\nANSWER: B", &["Order? = None [C, A, B, A|None]"]);
    assert_reads("question,answer\nWhat is {=x}?,\"A) x\nANSWER: A\"", &["What is {=x}? = A) x\nANSWER: A"]);
}

#[test]
fn what_is_not_a_bank_is_named() {
    assert_refused(" \n", "the file is empty");
    assert_refused(b"\xD0\xCF\x11\xE0\xA1\xB1", "Office file; save it as CSV");
    assert_refused(b"\x1F\x8B\x08", "gzip");
    assert_refused("question,answer\nWhy?,Because\nWh\0o?,Me", "line 3: a NUL byte");
    assert_refused(b"\xFF\xFEq\0\n\0q", "line 2: damaged or cut-off UTF-16");
    assert_refused("<quiz></quiz>", "XML");
    assert_refused("Once upon a time.\nThe end.", "not in a known bank format");
    assert_refused("question,answer\n", "no questions");
}

#[test]
fn other_scripts_are_recognised_or_can_be_named() {
    use encoding_rs::{SHIFT_JIS, WINDOWS_1250, WINDOWS_1251};
    for (encoding, question, answer, is_recognised) in [
        (WINDOWS_1251, "Столица Перу?", "Лима", true),
        (SHIFT_JIS, "日本の首都はどこですか?", "東京", true),
        (WINDOWS_1250, "Największe włókiennicze miasto?", "Łódź", false),
    ] {
        let bytes = encoding.encode(&format!("question,answer\n{question},{answer}")).0.into_owned();
        let options = parlour_bank_files::ReadOptions::default().with_encoding(Some(encoding.name())).unwrap();
        let named = parlour_bank_files::read_bytes(bytes.clone(), &options).unwrap();
        assert!(named.questions[0].answer == answer && named.notes.is_empty());
        let guessed = read(bytes);
        assert_eq!(guessed.questions[0].answer == answer, is_recognised);
        assert!(guessed.notes[0].reason.contains("--encoding"));
    }
}
