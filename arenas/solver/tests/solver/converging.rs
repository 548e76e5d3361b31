use parlour_solver::Stopped;
use parlour_tree::Tree;

use crate::*;

#[test]
fn leduc_has_its_known_size_and_values() {
    let tree = Tree::list(&game("leduc"), 10).unwrap();
    assert_eq!((tree.states().all().len(), tree.histories(), tree.terminals().len()), (936, 9457, 5520));
    let uniform = tree.values(&tree.states().uniform());
    assert!((uniform.played[0] + 0.078125).abs() < 1e-12 && (uniform.exploitability() - 2.373611).abs() < 1e-6);

    let report = solve("leduc", json!({"target": 5e-7}));
    assert!(report.stopped == Stopped::Target && report.caveats.is_empty(), "{report:?}");
    assert!((report.value + 0.085606424).abs() < 1e-6, "{}", report.value);
}

#[test]
fn the_number_of_threads_changes_no_bit() {
    let run = |threads: usize| {
        let spec = "toy:types=12,actions=11";
        let (report, policy) = attempt(spec, json!({"iterations": 30, "threads": threads})).unwrap();
        assert!(report.histories > Some(200_000), "a smaller game would be left to one thread");
        (report.curve, policy.to_json(&game(spec), 0, None).unwrap())
    };
    let alone = run(1);
    assert!(run(2) == alone && run(5) == alone);
}

#[test]
fn both_ways_of_sampling_reach_the_exact_value() {
    let exact = solve("toy:actions=3", json!({"target": 1e-7})).value;
    for (method, target) in [("mccfr", 0.01), ("outcome", 0.03)] {
        let report = solve("toy:actions=3", json!({"method": method, "target": target}));
        assert!(report.stopped == Stopped::Target && (report.value - exact).abs() < 2.0 * target, "{report:?}");
    }
    assert_eq!(
        solve("leduc", json!({"method": "mccfr", "target": 0.1, "iterations": 100_000})).stopped,
        Stopped::Target
    );
}

#[test]
fn a_game_too_large_to_list_is_sampled_and_its_limits_are_stated() {
    let (spec, settings) =
        ("toy:types=12,actions=6", |memory| json!({"method": "mccfr", "iterations": 2000, "memory": memory}));
    let (listed, unlisted) = (solve(spec, settings(100)), solve(spec, settings(1)));
    assert!(listed.exploitability.is_some() && listed.caveats.is_empty());
    assert!(unlisted.exploitability.is_none() && unlisted.caveats[0].contains("exploitability is unknown"));
    assert!((unlisted.value - listed.value).abs() < 2.0 * unlisted.value_margin.unwrap());
    assert!(unlisted.curve.last().unwrap().regret < unlisted.curve[6].regret, "{:?}", unlisted.curve);

    let full = solve("toy:types=200,actions=20", settings(1));
    assert!(full.stopped == Stopped::Memory && full.iterations < 2000);
}

#[test]
fn a_game_that_is_not_zero_sum_is_promised_nothing() {
    let report = solve("toy:twist=shared", json!({"iterations": 100}));
    assert!(
        report.caveats[0].contains("not zero-sum") && (report.values[0] - report.values[1]).abs() < 1e-12,
        "{report:?}"
    );
}
