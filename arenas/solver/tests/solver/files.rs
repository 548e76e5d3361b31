use std::{fs, path::Path};

use parlour_solver::Stopped;

use crate::*;

fn policy_in(folder: &Path) -> Vec<u8> {
    fs::read(folder.join("policy.json")).unwrap()
}

#[test]
fn a_resumed_run_ends_where_an_unbroken_one_does() {
    for (method, memory) in [("dcfr", 100), ("mccfr", 100), ("mccfr", 1), ("outcome", 1)] {
        let [whole, parts] = [(); 2].map(|()| tempfile::tempdir().unwrap());
        let spec = "toy:types=12,actions=6";
        let first = |out: &Path, iterations| {
            solve(spec, json!({"method": method, "memory": memory, "seed": 7, "iterations": iterations, "out": out}))
        };
        first(whole.path(), 40);
        first(parts.path(), 17);
        let resumed = solve(spec, json!({"memory": memory, "iterations": 40, "out": parts.path()}));
        assert_eq!((resumed.resumed_from, resumed.iterations), (17, 40));
        assert!(policy_in(whole.path()) == policy_in(parts.path()), "{method} in {memory} MiB");
    }
}

#[test]
fn an_interrupted_run_is_saved_and_a_finished_one_does_no_more() {
    let folder = tempfile::tempdir().unwrap();
    let settings = Settings { out: Some(folder.path().into()), ..Settings::default() };
    let (report, _) = parlour_solver::solve(&game("leduc"), &settings, &mut |_| ControlFlow::Break(())).unwrap();
    assert!(report.stopped == Stopped::Interrupted && folder.path().join("convergence.svg").exists());
    let [finished, again] = [(); 2].map(|()| solve("leduc", json!({"out": folder.path()})));
    assert_eq!(
        (again.resumed_from, again.iterations, again.curve),
        (finished.iterations, finished.iterations, finished.curve)
    );
}

#[test]
fn the_folder_of_another_run_is_refused_and_left_as_it_is() {
    let folder = tempfile::tempdir().unwrap();
    let (out, checkpoint) = (folder.path(), folder.path().join("checkpoint.bin"));
    solve("toy", json!({"method": "mccfr", "iterations": 5, "out": out}));
    let (policy, mut bytes) = (policy_in(out), fs::read(&checkpoint).unwrap());
    assert_refused("toy:types=3", json!({"out": out}), "it is of `toy:types=2");
    assert_refused("toy", json!({"out": out, "method": "dcfr"}), "its method is mccfr, not dcfr");
    assert_refused("toy", json!({"out": out, "seed": 1}), "its seed is 0, not 1");
    bytes[100] ^= 1;
    for (bytes, cause) in
        [(&bytes[..], "damaged"), (b"parlour solver checkpoint 2\n", "later version"), (b"", "not a checkpoint")]
    {
        fs::write(&checkpoint, bytes).unwrap();
        assert_refused("toy", json!({"out": out}), cause);
    }
    fs::remove_file(checkpoint).unwrap();
    assert_refused("toy", json!({"out": out}), "would overwrite `policy.json`");
    assert_eq!(policy_in(out), policy);
}

#[test]
fn a_policy_reads_back_whole_and_a_wrong_one_is_refused_with_the_cause() {
    let folder = tempfile::tempdir().unwrap();
    let (out, toy) = (folder.path(), game("toy"));
    let report = solve("toy", json!({"out": out}));
    let written = Policy::read(out, &toy).unwrap().to_json(&toy, report.iterations, report.exploitability).unwrap();
    assert_eq!(written, policy_in(out));
    assert!(Policy::read(out, &game("toy:types=3")).unwrap_err().to_string().contains("not for `toy:types=3"));

    let file: Value = serde_json::from_slice(&written).unwrap();
    for (place, value, cause) in [
        ("/version", json!(2), "of version 2"),
        ("/game_version", json!(2), "plays version 2 of toy"),
        ("/states", json!(3), "not a policy"),
        ("/states/1", file["states"][0].clone(), "state 1 repeats"),
        ("/states/0/events", json!([99]), "unknown event"),
        ("/states/0/actions", json!([0, 512]), "below 512"),
        ("/states/0/probabilities", json!([1.0]), "one probability for each"),
        ("/states/0/probabilities", json!([1.5, -0.5]), "not negative"),
    ] {
        let mut changed = file.clone();
        *changed.pointer_mut(place).unwrap() = value;
        fs::write(out.join("policy.json"), changed.to_string()).unwrap();
        let refusal = Policy::read(out, &toy).unwrap_err().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
}
