//! Markup is no part of a question or an answer, unless it is their subject.

use crate::{assert_reads, read};

#[test]
fn evident_html_goes_with_a_note() {
    let file = "question,answer\nIn <b>1815</b>:<br>who?,<span class=x>Emma</span>\nIs 1<2 and 3>2?,<i>Yes</i>";
    assert_reads(file, &["In 1815:\nwho? = Emma", "Is 1<2 and 3>2? = Yes"]);
    assert_eq!(read(file).notes[0].to_string(), "line 2: records from which HTML was removed, with this one: 2");
}

#[test]
fn what_only_looks_like_it_stays() {
    for record in [
        "Which HTML makes text bold? = <b>text</b>",
        "What does <br> do? = It breaks a line",
        "Score as `<brazil>-<chad>`? = 2-1",
        "Which scrolls? = <marquee></marquee>",
    ] {
        assert_reads(&format!("question,answer\n{}", record.replace(" = ", ",")), &[record]);
    }
    assert_reads("question,answer\nWhich is bold?,&lt;b&gt;x&lt;/b&gt;", &["Which is bold? = <b>x</b>"]);
}

#[test]
fn powers_stay_powers_and_what_a_browser_hides_goes() {
    for (html, text) in [
        ("2<sup>n</sup>, 2<sup>n+1</sup>, 10<sup>-3</sup>", "2^n, 2^(n+1), 10^-3"),
        ("the 1<sup>st</sup> H<sub>2</sub>O", "the 1st H2O"),
        ("<STYLE>p > b \\{ color\\: red \\}</STYLE>Who?", "Who?"),
        (
            "<!--[if gte mso 9]><xml><w\\:View>Normal</w\\:View></xml><![endif]-->Who<o\\:p></o\\:p>?<!-- a > b -->",
            "Who?",
        ),
    ] {
        assert_reads(&format!("[html]{html} {{=x}}"), &[&format!("{text} = x")]);
    }
}

#[test]
fn a_question_that_needs_a_picture_gets_a_note() {
    let file = "https://example.org/a1:\n- Peru\nWhose flag? https://example.org/b.PNG:\n- Chad\nWho runs https://example.org?:\n- IANA";
    let reading = read(file);
    assert_eq!(reading.notes.iter().map(|note| note.line).collect::<Vec<_>>(), [1, 3]);
    assert!(reading.questions.len() == 3 && reading.notes[0].reason.contains("a picture"));
}
