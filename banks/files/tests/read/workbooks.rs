//! Excel workbooks, built here part by part.

use std::io::{Cursor, Write};

use zip::{ZipWriter, write::SimpleFileOptions};

use crate::{assert_refused, outline, read};

const RELATIONSHIP: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

/// A workbook of sheets, each a name and the XML of its rows. Style 1 is a date, 2 a percentage and 3 a month.
/// A sheet without rows is a second name for the first.
pub fn workbook(sheets: &[(&str, &str)], shared_string: &str) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    let mut add = |name: &str, xml: &str| {
        archive.start_file(name, SimpleFileOptions::default().compression_level(Some(3))).unwrap();
        archive.write_all(xml.as_bytes()).unwrap();
    };
    let (mut listed, mut linked) = (String::new(), String::new());
    for (number, (name, rows)) in (1..).zip(sheets) {
        let part = if rows.is_empty() { 1 } else { number };
        listed += &format!(r#"<sheet name="{name}" sheetId="{number}" r:id="r{number}"/>"#);
        linked += &format!(
            r#"<Relationship Id="r{number}" Type="{RELATIONSHIP}/worksheet" Target="worksheets/{part}.xml"/>"#
        );
        add(&format!("xl/worksheets/{number}.xml"), &format!("<worksheet><sheetData>{rows}</sheetData></worksheet>"));
    }
    let root = format!(r#"<Relationship Id="r" Type="{RELATIONSHIP}/officeDocument" Target="xl/workbook.xml"/>"#);
    add("_rels/.rels", &format!("<Relationships>{root}</Relationships>"));
    add("xl/workbook.xml", &format!(r#"<workbook xmlns:r="{RELATIONSHIP}"><sheets>{listed}</sheets></workbook>"#));
    add("xl/_rels/workbook.xml.rels", &format!("<Relationships>{linked}</Relationships>"));
    add("xl/sharedStrings.xml", &format!("<sst><si><t>{shared_string}</t></si></sst>"));
    let styles = [0, 14, 9, 17].map(|format| format!(r#"<xf numFmtId="{format}"></xf>"#)).concat();
    add("xl/styles.xml", &format!("<styleSheet><cellXfs>{styles}</cellXfs></styleSheet>"));
    archive.finish().unwrap().into_inner()
}

/// A row of text, or of XML where a cell starts with `<`.
pub fn row(number: usize, cells: &[&str]) -> String {
    let cell = |text: &&str| match text.starts_with('<') {
        true => (*text).to_owned(),
        false => format!(r#"<c t="inlineStr"><is><t>{text}</t></is></c>"#),
    };
    format!(r#"<row r="{number}">{}</row>"#, cells.iter().map(cell).collect::<String>())
}

pub fn typed_rows() -> String {
    let answers = [
        r#"<c t="s"><v>0</v></c>"#,
        "<c><v>1945</v></c>",
        "<c><v>0.30000000000000004</v></c>",
        r#"<c t="b"><v>1</v></c>"#,
        r#"<c s="1"><v>16634</v></c>"#,
        r#"<c s="2"><v>0.07</v></c>"#,
        r#"<c s="3"><v>16619</v></c>"#,
        r#"<c r="B11" t="e"><v>#REF!</v></c>"#,
    ];
    let rows = (4..).zip(answers).map(|(number, answer)| row(number, &["Q?", answer]));
    [row(1, &["My quiz"]), row(3, &["Question", "Answer"])].into_iter().chain(rows).collect()
}

#[test]
fn cells_read_as_they_are_shown() {
    let expected =
        ["Lima", "1945", "0.3", "True", "1945-07-16", "7%", "July 1945"].map(|answer| format!("Q? = {answer}"));
    let outline = outline(&read(workbook(&[("Quiz", &typed_rows())], "Lima")));
    assert_eq!(outline[..7], expected);
    assert_eq!(outline[7..], ["Quiz, line 11: a cell holds the error #REF!"]);
}

#[test]
fn each_sheet_of_questions_is_a_category_and_the_others_are_noted() {
    let table = |question| row(1, &["Question", "Answer"]) + &row(2, &[question, "x"]);
    let reading =
        read(workbook(&[("Help", &row(1, &["Type here"])), ("Art", &table("One?")), ("War", &table("Two?"))], ""));
    assert_eq!(outline(&reading), ["Art: One? = x", "War: Two? = x"]);
    assert!(reading.notes[0].to_string().starts_with("Help, line 1: the sheet is not read"));
    assert_refused(
        workbook(&[("Help", &row(1, &["Type here"]))], ""),
        "line 1: sheet Help: no column for the question",
    );
}

#[test]
fn a_cell_in_the_last_row_costs_nothing() {
    let rows = row(1, &["Question", "Answer"]) + &row(1_048_576, &["Peru?", "Lima"]);
    assert_eq!(outline(&read(workbook(&[("Quiz", &rows)], ""))), ["Peru? = Lima"]);
    assert_refused(
        workbook(&[("Quiz", &row(9, &[r#"<c r="XFD9"><v>1</v></c>"#]))], ""),
        "line 9: sheet Quiz: more than the limit of 1024 columns",
    );
}

#[test]
fn a_workbook_that_expands_without_end_is_refused() {
    let mut bomb = workbook(&[("Quiz", &" ".repeat(20 << 20))], "");
    assert_refused(bomb.clone(), "the workbook expands beyond the limit");

    // The same, with a directory that claims the sheet has 100 bytes.
    let directory = bomb.windows(4).position(|mark| mark == b"PK\x01\x02").unwrap();
    bomb[directory + 24..directory + 28].copy_from_slice(&100_u32.to_le_bytes());
    assert_refused(bomb, "not a readable xlsx workbook");

    let spaces = " ".repeat(4 << 20);
    let sheets: Vec<_> = [("Quiz", spaces.as_str())].into_iter().chain([("Quiz", ""); 1000]).collect();
    assert_refused(workbook(&sheets, ""), "using its parts again and again");

    let rows: String = (1..=200).map(|number| row(number, &[r#"<c t="s"><v>0</v></c>"#])).collect();
    assert_refused(workbook(&[("Quiz", &rows)], &"x".repeat(100_000)), "the workbook expands beyond the limit");
}
