//! Parquet, which only the command reads.

use std::sync::Arc;

use parquet::{
    data_type::{ByteArray, ByteArrayType, Int64Type},
    file::writer::SerializedFileWriter,
    schema::parser::parse_message_type,
};
use serde_json::json;

use crate::{bank, objects, run};

/// Two rows of a text, a list of two texts, and a number, under these names.
fn parquet([text, list, number]: [&str; 3]) -> Vec<u8> {
    let schema = format!(
        "message rows {{ required binary {text} (UTF8); required int64 {number};
         required group {list} (LIST) {{ repeated group list {{ required binary item (UTF8); }} }} }}"
    );
    let schema = Arc::new(parse_message_type(&schema).unwrap());
    let mut writer = SerializedFileWriter::new(Vec::new(), schema, Default::default()).unwrap();
    let mut group = writer.next_row_group().unwrap();
    for column in 0..3 {
        let mut cells = group.next_column().unwrap().unwrap();
        let (texts, items) = (["Peru?", "Ecuador?"].map(ByteArray::from), ["Quito", "Lima"].repeat(2));
        let items: Vec<_> = items.into_iter().map(ByteArray::from).collect();
        match column {
            0 => cells.typed::<ByteArrayType>().write_batch(&texts, None, None),
            1 => cells.typed::<Int64Type>().write_batch(&[1, 0], None, None),
            _ => cells.typed::<ByteArrayType>().write_batch(&items, Some(&[1; 4]), Some(&[0, 1, 0, 1])),
        }
        .unwrap();
        cells.close().unwrap();
    }
    group.close().unwrap();
    writer.into_inner().unwrap()
}

#[test]
fn banks_results_and_answers_are_read() {
    let questions = objects(&bank("convert", parquet(["question", "choices", "answer"]), &[]).out);
    assert_eq!(json!([questions[0]["answer"], questions[1]["answer"]]), json!(["Lima", "Quito"]));
    let results = run(&["rate"], parquet(["note", "ranking", "deal"]), &["--format", "csv"]).out;
    assert!(results.lines().nth(1).unwrap().starts_with("1,Quito,"), "{results}");
    let fit = bank("calibrate", parquet(["question", "player", "correct"]), &["--format", "csv"]).out;
    assert!(fit.contains("\n1,1,") && fit.contains("\n1,0,"), "{fit}");
}

#[test]
fn unknown_columns_are_listed_and_can_be_named() {
    let file = parquet(["soru", "secenekler", "cevap"]);
    assert!(bank("convert", &file, &[]).err.contains("among \"soru\", \"cevap\", \"secenekler\""));
    let named = bank("convert", &file, &["--columns", "question=soru,choices=secenekler,answer=cevap"]);
    assert_eq!(objects(&named.out)[0]["answer"], "Lima");
}

#[test]
fn a_file_that_is_cut_off_is_refused() {
    let refusal = bank("check", &parquet(["question", "choices", "answer"])[..100], &[]);
    assert!(refusal.code == Some(2) && refusal.err.contains("not a readable Parquet file"), "{}", refusal.err);
}
