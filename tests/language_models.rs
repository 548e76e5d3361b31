//! `llm` under the command, against a mock service on the loopback interface.

#[expect(dead_code, reason = "the agent's own tests use the rest")]
#[path = "../agents/llm/tests/llm/mock.rs"]
mod mock;

use std::process::Command;

use mock::{Mock, Request, response, says};
use serde_json::{Value, json};

fn parlour(line: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_parlour"));
    command.args(line.split_whitespace());
    command
}

#[track_caller]
fn printed(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[track_caller]
fn report(command: &mut Command) -> Value {
    serde_json::from_str(&printed(command.args(["--format", "json"]))).unwrap()
}

fn agent<'a>(report: &'a Value, name: &str) -> &'a Value {
    report["agents"].as_array().unwrap().iter().find(|agent| agent["name"] == name).unwrap()
}

/// Takes the first action that a prompt lists.
fn first_action(_: usize, request: &Request) -> String {
    let actions = request.last_message().split_once("Your actions are:\n").unwrap().1;
    says(&format!("Move: {}", actions.lines().next().unwrap()))
}

#[test]
fn it_plays_the_games_that_have_no_prompt_of_their_own() {
    for game in ["kuhn", "leduc", "liars_dice", "cheat:players=3,ranks=4,max_plays=12"] {
        let mock = Mock::new(first_action);
        let others = " --agent random".repeat(if game.starts_with("cheat") { 2 } else { 1 });
        let line = format!("match --game {game} --games 4 --seed 1 --agent {}{others}", mock.spec(",label=model"));
        let report = report(&mut parlour(&line));
        assert_eq!(json!([report["missing"], agent(&report, "model")["faults"]]), json!([0, 0]), "{game}");
        assert!(!mock.requests().is_empty(), "{game}");
    }
}

#[test]
fn a_leaderboard_has_the_tokens_and_the_cost_of_every_run() {
    for placement in ["", "--isolate --threads 3"] {
        let (mock, folder) = (Mock::new(first_action), tempfile::tempdir().unwrap());
        let model = mock.spec(",label=model,cache=off,price_in=2.5,price_out=10");
        for games in [10, 30] {
            let line = format!("tournament --game leduc --games {games} --seed 1 --out . {placement}");
            printed(parlour(&line).args(["--agent", &model, "--agent", "random"]).current_dir(&folder));
        }
        let stored = report(parlour("report .").current_dir(&folder));
        let (model, random) = (agent(&stored, "model"), agent(&stored, "random"));
        let requests_a_game = mock.requests().len() as f64 / model["seats"].as_f64().unwrap();
        for (field, of_a_request) in [("tokens_per_game", 42.0), ("cost_per_game", (40.0 * 2.5 + 2.0 * 10.0) / 1e6)] {
            let ratio = model[field].as_f64().unwrap() / (requests_a_game * of_a_request);
            assert!((ratio - 1.0).abs() < 1e-6 && random[field].is_null(), "{placement} {field}: {ratio}");
        }
        assert!(printed(parlour("report .").current_dir(&folder)).contains("tokens"));
    }
}

#[test]
fn a_content_filter_costs_only_the_games_that_meet_it() {
    let is_filtered = |request: &Request| request.last_message().contains("atomic bomb");
    let mock = Mock::new(move |_, request| match is_filtered(request) {
        true => response("400 Bad Request", json!({"error": {"code": "content_filter", "message": "Filtered"}})),
        false => says("A"),
    });
    let model = mock.spec(",label=model");
    let line = format!("match --game trivia:players=2 --games 40 --seed 1 --agent {model} --agent guesser");
    let report = report(&mut parlour(&line));
    let filtered = mock.requests().iter().filter(|request| is_filtered(request)).count();
    assert!(filtered > 0);
    assert_eq!(
        json!([report["games"], report["missing"], agent(&report, "model")["faults"]]),
        json!([40, 0, filtered])
    );
}

#[test]
fn the_environments_proxy_is_used_for_all_but_this_machine() {
    let (service, proxy) = (Mock::new(first_action), Mock::new(first_action));
    let play = |endpoint: &str| {
        let mut command =
            parlour(&format!("match --game kuhn --games 2 --agent llm:endpoint={endpoint} --agent random"));
        printed(
            command
                .env_remove("NO_PROXY")
                .env_remove("no_proxy")
                .env("HTTP_PROXY", &proxy.url)
                .env("http_proxy", &proxy.url),
        );
    };
    play(&service.url);
    let direct = service.requests().len();
    assert!(direct > 0 && proxy.requests().is_empty());

    // The client takes this for another machine's name, but it could lead nowhere else.
    let named = service.url.replace("127.0.0.1", "model.localhost");
    play(&named);
    assert!(proxy.requests()[0].head.starts_with(&format!("POST {named}/v1/chat/completions ")));
    assert_eq!(service.requests().len(), direct);
}
