//! Reference values are from a sequence-form linear program on the trees of OpenSpiel 2.0.2.

mod converging;
mod files;
mod refusing;
mod toy;

use std::ops::ControlFlow;

use parlour_core::{AnyGame, GameKind, Spec, no_bank_files};
use parlour_solver::{Error, Policy, Report, Settings};
use serde_json::{Value, json};

fn game(spec: &str) -> AnyGame {
    let (spec, kinds): (Spec, _) =
        (spec.parse().unwrap(), [GameKind::of::<toy::Toy>(), GameKind::of::<parlour_game_leduc::Leduc>()]);
    GameKind::newest(&kinds, &spec.name).unwrap().load(&spec, &no_bank_files).unwrap()
}

fn attempt(spec: &str, settings: Value) -> Result<(Report, Policy), Error> {
    let settings: Settings = serde_json::from_value(settings).unwrap();
    parlour_solver::solve(&game(spec), &settings, &mut |_| ControlFlow::Continue(()))
}

fn solve(spec: &str, settings: Value) -> Report {
    attempt(spec, settings).unwrap().0
}

#[track_caller]
fn assert_refused(spec: &str, settings: Value, cause: &str) {
    let refusal = attempt(spec, settings).map(drop).unwrap_err();
    assert!(matches!(&refusal, Error::Input(text) if text.contains(cause)), "{refusal:?}");
}
