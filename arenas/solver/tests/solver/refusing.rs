use crate::*;

#[test]
fn a_game_that_cannot_be_solved_is_refused_with_the_cause_by_every_method() {
    for method in ["dcfr", "mccfr", "outcome"] {
        // With so little memory, sampling goes without the listing and must find the fault itself.
        for (size, memory) in [("types=2", 100), ("types=12,actions=6", if method == "dcfr" { 100 } else { 1 })] {
            let settings = || json!({"method": method, "memory": memory});
            assert_refused(&format!("toy:{size},twist=forgets"), settings(), "lacks perfect recall: seat 0");
            assert_refused(&format!("toy:{size},twist=peeks"), settings(), "different actions after the same events");
            assert_refused(&format!("toy:{size},twist=unlisted"), settings(), "does not list its chance");
        }
        assert_refused("toy:actions=1,twist=endless", json!({"method": method}), "over 1000 actions");
    }
}

#[test]
fn a_broken_game_is_named_and_gives_no_result() {
    let failure = attempt("toy:twist=panics", json!({})).map(drop).unwrap_err();
    assert_eq!(failure, Error::Run("the game `toy` is broken: it panicked: no score".into()));
}

#[test]
fn a_large_game_is_refused_with_its_size_and_the_way_on() {
    for cause in ["about 3.2e11 histories", "4096 MiB is allowed", "--method mccfr"] {
        assert_refused("toy:types=200,actions=200", json!({}), cause);
    }
    // Its terminal histories would fit, and its information states do not.
    assert_refused("toy:types=1,actions=25", json!({"memory": 1}), "too large to list");
}

#[test]
fn a_setting_that_cannot_work_is_named() {
    for (name, value) in [("target", -1), ("iterations", 0), ("minutes", 0), ("memory", 0), ("threads", 0)] {
        assert_refused("toy", json!({name: value}), &format!("`{name}` must be"));
    }
}
