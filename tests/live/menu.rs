//! All that the menu lists can be had, and a bank is read once for all its settings.

use serde_json::{Value, json};

use crate::client::{Served, text, write_bank};

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

/// `offer` with each setting at its first, middle and last value.
fn orders(offer: &Value) -> Vec<String> {
    let values = |setting: &Value| {
        let values = list(&setting["values"]);
        [0, values.len() / 2, values.len() - 1].map(|at| format!("{}={}", text(&setting["name"]), text(&values[at])))
    };
    list(&offer["settings"]).iter().flat_map(values).map(|set| format!("{}:{set}", text(&offer["name"]))).collect()
}

#[test]
fn every_setting_on_the_menu_works() {
    let server = Served::new(&["--max-tables", "100000"]);
    let mut tried = 0;
    for game in list(&server.send("GET /v1/menu", &[], "").ok()["games"]) {
        let seats = game["seats"].as_u64().unwrap() as usize;
        for agent in list(&game["agents"]).iter().flat_map(orders) {
            let line_up = [vec!["-"; seats - 1], vec![&agent]].concat();
            assert_eq!(server.ask_for_table(&text(&game["name"]), &line_up, &[]).status, 201, "{agent}");
            tried += 1;
        }
        for order in orders(game) {
            let seats = order.split_once(":players=").map_or(seats, |(_, players)| players.parse().unwrap());
            assert_eq!(server.ask_for_table(&order, &vec!["-"; seats], &[]).status, 201, "{order}");
        }
    }
    assert!(tried > 300, "{tried}");
}

#[test]
fn a_setting_that_needs_another_is_not_listed_and_is_a_bad_request_alone() {
    let server = Served::new(&["--game", "hat"]);
    let menu = server.send("GET /v1/menu", &[], "").ok();
    let has_exact = |name: &str| {
        let agent = list(&menu["games"][0]["agents"]).iter().find(|agent| agent["name"] == name).unwrap();
        list(&agent["settings"]).iter().any(|setting| setting["name"] == "exact")
    };
    assert!(has_exact("bayes") && !has_exact("easy"));
    let cause = "`exact` has no effect without `memory=bayes`";
    server.ask_for_table("hat", &["-", "-", "easy:exact=off"], &[]).assert_refused(400, cause);
    let setup = json!({"game": "hat", "agent": "easy:exact=off", "seat": 0});
    server.send("POST /v1/opponents", &[], setup.to_string()).assert_refused(400, cause);
    server.table("hat", &["-", "-", "easy:exact=off,memory=bayes"]);
}

#[test]
fn a_bank_is_read_once_for_all_the_settings_that_share_it() {
    let folder = tempfile::tempdir().unwrap();
    let bank = folder.path().join("bank.jsonl");
    write_bank(&bank, "walrus");
    let lobby = parlour_live::Lobby::new(parlour_agents::built_in_host(Default::default()).unwrap());
    let load = |settings: &str| lobby.load(&format!("trivia:bank={},{settings}", bank.display()));
    let first = load("players=2").unwrap();
    std::fs::remove_file(&bank).unwrap();
    for settings in ["players=3", "letters=1", "reveal=all,players=6"] {
        assert!(std::ptr::eq(load(settings).unwrap().questions(), first.questions()), "{settings}");
    }
}

#[test]
fn an_agent_that_refuses_a_larger_table_is_marked() {
    let server = Served::new(&["--game", "liars_dice:sides=3", "--game", "kuhn"]);
    let menu = server.send("GET /v1/menu", &[], "").ok();
    let marked = |game: &Value| {
        let agents = list(&game["agents"]).iter().filter(|agent| agent["needs_defaults"] == true);
        agents.map(|agent| text(&agent["name"])).collect::<Vec<_>>()
    };
    assert_eq!([marked(&menu["games"][0]), marked(&menu["games"][1])], [vec!["nash"], vec![]]);
    server.table("liars_dice", &["-", "nash"]);
    server.ask_for_table("liars_dice:dice=5", &["-", "-", "nash"], &[]).assert_refused(400, "`nash` cannot play");
}
