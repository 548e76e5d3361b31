//! Aiken and GIFT.

use crate::assert_reads;

#[test]
fn aiken_forgives_how_people_type_it() {
    let file = "A. Lincoln said this.\nWhen?\na. In 1863,\nat Gettysburg\nb.In 1865\nAnswer : a\nPeru?\n\nA) Quito\n\nB) Lima\n\nANSWER:B";
    assert_reads(
        file,
        &[
            "A. Lincoln said this.\nWhen? = In 1863,\nat Gettysburg [In 1863,\nat Gettysburg|In 1865]",
            "Peru? = Lima [Quito|Lima]",
        ],
    );
}

#[test]
fn aiken_lists_each_broken_question() {
    let file =
        "My quiz\n\nOne?\nA) x\nB) y\nTwo?\nA) x\nB) y\nANSWER: B\n\nThree?\nA) x\nB) y\nANSWER: D\n\nFour?\nANSWER: A";
    assert_reads(
        file,
        &[
            "Two? = y [x|y]",
            "line 1: text without options",
            "line 3: no ANSWER line",
            "line 11: the answer \"D\" is not among the options",
            "line 16: an ANSWER line without options before it",
        ],
    );
}

#[test]
fn gift_reads_each_kind_that_can_be_asked() {
    for (file, expected) in [
        ("// note\n::Title:: Peru? {=Lima#Yes ~Quito#No ####Both are cities}", "Peru? = Lima [Lima|Quito]"),
        ("Peru? {~%50%Cusco ~%100%Lima ~%-25%Quito}", "Peru? = Lima [Cusco|Lima|Quito]"),
        ("Lima is in {~Chad =Peru}, they say.", "Lima is in _____, they say. = Peru [Chad|Peru]"),
        ("Lima is in Chad.{FALSE#No#Yes}", "Lima is in Chad. = False [True|False]"),
        ("Legs? {=eight =%100%8# =%50%six}", "Legs? = eight/8"),
        ("::Sum::1 + 2 \\= {3}", "1 + 2 = = 3"),
        ("Is \\{a\\: \\#1\\}\\nin C\\\\? {=\\~yes\\= ~no}", "Is {a: #1}\nin C\\? = ~yes= [~yes=|no]"),
        ("[html]<p>Is 10<sup>3</sup> &lt;b&gt; < 5?</p>{=<p>No</p> ~[plain]<b>}", "Is 10^3 <b> < 5? = No [No|<b>]"),
        (
            "$CATEGORY: $course$/top/Arts//Crafts\nPeru?\n{\n=Lima\n\n~Quito\n}",
            "Arts/Crafts: Peru? = Lima [Lima|Quito]",
        ),
    ] {
        assert_reads(file, &[expected]);
    }
    assert_reads("One? {T}\nTwo? {=2}", &["One? = True [True|False]", "Two? = 2"]);
}

#[test]
fn gift_lists_the_kinds_that_cannot() {
    let file = "Read this.\n\nDiscuss. {}\n\nWhen? {#1822:5}\n\nMatch. {=a -> b =c -> d}\n\nTwo? {~%50%a ~%50%b ~c}\n\n\
                Open? {=a ~b\n\nLast? {=a}";
    assert_reads(
        file,
        &[
            "Last? = a",
            "line 1: a description: it has no answers in braces",
            "line 3: an essay question has no answer",
            "line 5: a numerical question; write it as a short answer, {=1822}",
            "line 7: a matching question",
            "line 9: a multiple-answer question: no option has full credit",
            "line 11: the brace before the answers is never closed",
        ],
    );
}

#[test]
fn aiken_takes_a_remark_after_the_letter() {
    let asked = |answer: &str| format!("Peru?\nA) Quito\nB) Lima\nANSWER: {answer}");
    assert_reads(&asked("B (because)"), &["Peru? = Lima [Quito|Lima]"]);
    assert_reads(&asked("B - Quito is in Ecuador"), &["Peru? = Lima [Quito|Lima]"]);
    assert_reads(&asked("B. Quito is in Ecuador"), &["Peru? = Lima [Quito|Lima]"]);
    assert_reads(&asked("B) Quito"), &["line 1: the answer \"B) Quito\" is not among the options"]);
    assert_reads(&asked("A, B"), &["line 1: the answer \"A, B\" is not among the options"]);
}

#[test]
fn a_wildcard_is_never_an_answers_text() {
    assert_reads("Who? {=Aust*n =*Jane Austen*}", &["Who? = Jane Austen"]);
    assert_reads("Which? {=a\\*b =M*A*S*H}", &["Which? = a*b/M*A*S*H"]);
    assert_reads(
        "Who? {=Aust*n}",
        &["line 1: every answer has the wildcard *, which the judge does not know; add one in full"],
    );
}

#[test]
fn xml_has_the_kinds_of_gift() {
    let file = r#"<?xml version="1.0" encoding="UTF-8"?>
<quiz>
<question type="category"><category><text>$course$/top/Arts &amp; Crafts</text></category></question>
<question type="shortanswer"><name><text>Q1</text></name>
  <questiontext format="html"><text><![CDATA[<p>Is 2<sup>n</sup> &lt; 3?</p>]]></text><file name="a">QUJD</file></questiontext>
  <answer fraction="100"><text>Sometimes</text><feedback><text>Yes</text></feedback></answer>
  <answer fraction="100"><text>At times</text></answer><answer fraction="50"><text>Maybe</text></answer></question>
<question type="truefalse"><questiontext><text>&lt;b&gt;Lima&lt;/b&gt; is in Chad.</text></questiontext>
  <answer fraction="0"><text>true</text></answer><answer fraction="100"><text>false</text></answer></question>
<question type="multichoice"><questiontext><text>Two?</text></questiontext>
  <answer fraction="50"><text>a</text></answer><answer fraction="50"><text>b</text></answer></question>
<question type="essay"><questiontext><text/></questiontext></question>
</quiz>"#;
    assert_reads(
        file,
        &[
            "Arts & Crafts: Is 2^n < 3? = Sometimes/At times",
            "Arts & Crafts: Lima is in Chad. = False [True|False]",
            "line 10: a multiple-answer question: no option has full credit",
            "line 12: a question of the type \"essay\"",
        ],
    );
    crate::assert_refused(&file[..file.len() - 8], "not valid XML: the file is cut off");
    crate::assert_refused(format!("<quiz>{}", "<a>".repeat(100_000)), "nested deeper than the limit");
}
