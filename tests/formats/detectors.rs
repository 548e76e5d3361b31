//! Detectors that make their own inputs. Scoring them needs no trainer, and these tests have none.

use parlour_training_jobs::Detect;

use crate::*;

#[test]
fn detectors_of_a_table_and_of_raw_events_give_the_probabilities_that_they_gave() {
    let (folder, store) = (copy_of("detector-v1"), copy_of("store-v2/hat"));
    let raw = format!("{} --model raw.safetensors", store.path().display());
    for (source, log_loss) in [("--data claims.csv --model table.safetensors", 0.411_697), (&raw, 0.426_294)] {
        let report = json(folder.path(), &format!("detect {source}"));
        assert!((report["log_loss"].as_f64().unwrap() - log_loss).abs() < 1e-5, "{report}");
    }
}

#[test]
fn the_settings_of_an_arms_race_are_read_as_they_were_written() {
    let written = text_of("detector-v1/race-settings.json");
    let now = serde_json::to_value(serde_json::from_str::<Detect>(&written).unwrap()).unwrap();
    assert_holds(&now, &written.parse().unwrap(), "settings");
}
