//! The sample stores are exported as they were, in every row and column.

use std::collections::HashMap;

use parquet::file::reader::{FileReader, SerializedFileReader};

use crate::*;

type Row = HashMap<String, String>;

fn parquet(path: &Path) -> (Value, Vec<Row>) {
    let file = SerializedFileReader::try_from(path).unwrap();
    let mut metadata = file.metadata().file_metadata().key_value_metadata().unwrap().iter();
    let about = metadata.find(|entry| entry.key == "parlour").and_then(|entry| entry.value.as_deref()).unwrap();
    let rows = file.get_row_iter(None).unwrap().map(Result::unwrap);
    let rows = rows.map(|row| row.get_column_iter().map(|(name, cell)| (name.clone(), cell.to_string())).collect());
    (serde_json::from_str(about).unwrap(), rows.collect())
}

fn csv(path: &Path) -> Vec<Row> {
    csv::Reader::from_path(path).unwrap().deserialize().map(Result::unwrap).collect()
}

fn assert_same(now: &[Row], then: &[Row]) {
    assert!(!then.is_empty() && now.len() == then.len(), "{} rows, not {}", now.len(), then.len());
    for (now, then) in now.iter().zip(then) {
        for (column, was) in then {
            let is = now.get(column).unwrap_or_else(|| panic!("`{column}` has gone"));
            let is_close = matches!((is.parse::<f64>(), was.parse::<f64>()), (Ok(a), Ok(b)) if (a - b).abs() < 1e-4);
            assert!(is == was || is_close, "`{column}` of {} is {is}, and was {was}", then["id"]);
        }
    }
}

#[test]
fn claims_in_parquet() {
    let folder = copy_of("store-v1");
    printed(folder.path(), "export hat --to claims.parquet");
    let (now, then) = (parquet(&folder.path().join("claims.parquet")), parquet(&sample("export-v1/hat.parquet")));
    assert_eq!(then.0["format"], 1);
    assert_holds(&now.0, &then.0, "the metadata");
    assert_same(&now.1, &then.1);
}

#[test]
fn decisions_in_csv() {
    let folder = copy_of("store-v1");
    printed(folder.path(), "export leduc --to decisions.csv");
    assert_same(&csv(&folder.path().join("decisions.csv")), &csv(&sample("export-v1/leduc.csv")));
}

#[test]
fn games_events_and_answers_in_csv() {
    let folder = copy_of("store-v1");
    for (store, rows) in [("leduc", "games"), ("leduc", "events"), ("trivia", "answers")] {
        printed(folder.path(), &format!("export {store} --rows {rows} --to rows.csv"));
        assert_same(&csv(&folder.path().join("rows.csv")), &csv(&sample(&format!("export-rows-v1/{rows}.csv"))));
    }
}
