//! `--series`, and the agent that learns its rivals in one.

use super::*;

/// The mean score of `name` in a stretch of the series, as the low and high end of its interval.
fn interval(report: &Value, name: &str, stretch: usize) -> (f64, f64) {
    let stretch = &agent(report, name)["by_position"][stretch];
    (number(&stretch["score_low"]), number(&stretch["score_high"]))
}

#[test]
fn the_profiler_gains_as_a_series_goes_on_and_the_counter_does_not() {
    let desk = Desk::new();
    let line = "match --game liars_dice --agent liar:rate=1 --series 16 --games 32000 --seed 77 --threads 1 --agent";
    let [profiler, counter] = ["profiler", "counter"].map(|name| {
        let report = desk.json(&format!("{line} {name}"));
        (interval(&report, name, 0), interval(&report, name, 4))
    });
    let ((first, last), (unchanged_first, unchanged_last)) = (profiler, counter);
    assert!(last.0 > first.1 + 0.05 && last.0 > unchanged_last.1 + 0.1, "{profiler:?} {counter:?}");
    assert!(unchanged_last.0 < unchanged_first.1, "{counter:?}");
}

#[test]
fn what_the_profiler_learns_does_it_little_harm_against_one_who_bluffs_half_the_time() {
    let line = "match --game liars_dice --agent liar --series 16 --games 64000 --seed 77 --threads 1 --agent";
    let [profiler, counter] = ["profiler", "counter"]
        .map(|name| number(&agent(&Desk::new().json(&format!("{line} {name}")), name)["by_position"][4]["score"]));
    assert!(profiler > counter - 0.02, "{profiler} {counter}");
}

/// Its rivals change seats after every game, so a record that stayed with a seat would mix them up.
#[test]
fn the_profiler_tells_its_rivals_apart() {
    let field = "--agent profiler --agent counter --agent honest --agent liar:rate=1";
    let line = format!("tournament --game liars_dice:players=4,dice=2 {field} --series 16 --games 24000 --seed 77");
    let report = Desk::new().json(&line);
    let [profiler, counter] = ["profiler", "counter"].map(|name| interval(&report, name, 4));
    assert!(profiler.0 > counter.1, "{profiler:?} {counter:?}");
}

#[test]
fn a_file_may_ask_for_series_and_a_store_is_reported_by_position() {
    let desk = Desk::new();
    desk.write("cup.toml", "game = 'kuhn'\nagents = ['honest', 'liar']\nseries = 3\ngames = 10\nout = 'store'\n");
    let report = desk.json("tournament cup.toml");
    assert_eq!((number(&report["games"]), number(&report["settings"]["series"])), (12.0, 3.0));
    let rows = desk.out("report store --by-position --format csv");
    assert!(rows.starts_with("name,first,last,score,low,high,games\n") && rows.lines().count() == 7, "{rows}");
    desk.refuses("tournament cup.toml --series 2", "--series 3, not --series 2");
    desk.refuses("tournament cup.toml --seatings rotations", "fresh deals");
}

#[test]
fn the_sample_store_of_a_series_keeps_its_talk_and_reasons() {
    let (desk, sample) = (Desk::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/store-v2/series"));
    desk.write("store/games.sqlite", std::fs::read(sample.join("games.sqlite")).unwrap());
    let then: Value = serde_json::from_slice(&std::fs::read(sample.join("report.json")).unwrap()).unwrap();
    assert_eq!(agent(&desk.json("report store"), "talker")["by_position"], agent(&then, "talker")["by_position"]);
    let story = desk.json("replay store 4");
    assert_eq!([&story["series"]["number"], &story["series"]["game"]], [1, 1]);
    assert_eq!(
        [&story["steps"][1]["line"], &story["steps"][1]["reasons"]],
        ["J'ai un roi, \"sûr\".", "It may be believed."]
    );
}
