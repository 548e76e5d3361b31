//! The opponent that keeps a player near a win rate.

use parlour_engine::{PlayedFor, Seat, Seed};
use parlour_live::{Adaptive, ErrorKind, Lobby, OpponentSetup, SeatSetup, TableSetup, from_json};
use serde_json::json;

use crate::{lobby, table};

/// Has `player` meet a table of `adaptive`, from each seat in turn. Gives its win rate, and the mean level that it met.
fn series(lobby: &Lobby, game: &str, player: &str, win_rate: f64, games: u64) -> (f64, f64) {
    let rules = lobby.load(game).unwrap();
    let mut adaptive = Adaptive { win_rate, ..Adaptive::default() };
    let (mut won, mut lost, mut level) = (0.0, 0.0, 0.0);
    for deal in 0..games {
        let own = Seat::FIRST.onward(deal as usize, rules.seats());
        let seats =
            Seat::first(rules.seats()).map(|seat| SeatSetup::agent(if seat == own { player } else { "adaptive" }));
        let setup = TableSetup {
            game: game.into(),
            seats: seats.collect(),
            seed: Some(Seed(18)),
            deal,
            adaptive: Some(Adaptive { seat: Some(own.index()), ..adaptive }),
            ..TableSetup::default()
        };
        let mut table = lobby.table(setup).unwrap();
        table.advance().unwrap();
        assert!(table.fault().is_none(), "{game}: {:?}", table.fault());
        let outcome = table.table().outcome().unwrap();
        let (share, score) = (outcome.win_share(own), f64::from(outcome.scores()[own.index()]));
        let is_for_places = rules.played_for() == PlayedFor::Places;
        won += if is_for_places { share } else { score.max(0.0) };
        lost += if is_for_places { 1.0 - share } else { (-score).max(0.0) };
        adaptive = table.adaptive().unwrap();
        level += adaptive.level / games as f64;
    }
    (won / (won + lost), level)
}

#[test]
fn a_weak_player_and_a_strong_one_both_win_as_often_as_was_chosen() {
    let lobby = lobby();
    for (game, weak, strong, aim) in
        [("trivia:players=2", "novice", "expert", 0.6), ("liars_dice", "easy", "hard", 0.55)]
    {
        let [weak, strong] = [weak, strong].map(|player| series(&lobby, game, player, aim, 250));
        assert!((weak.0 - aim).abs() < 0.05 && (strong.0 - aim).abs() < 0.05, "{game}: {weak:?}, {strong:?}");
        assert!(strong.1 > weak.1 + 0.7, "{game}: {weak:?}, {strong:?}");
    }
}

#[test]
fn a_player_beyond_its_levels_holds_it_at_the_end() {
    let (rate, level) = series(&lobby(), "hat:players=3", "bayes", 0.25, 40);
    assert!(rate > 0.5 && level > 2.8, "{rate}, {level}");
}

#[test]
#[ignore = "a benchmark"]
fn win_rates_at_full_size() {
    let lobby = lobby();
    let games = [("hat", 0.3), ("trivia", 0.3), ("cheat", 0.3), ("leduc", 0.5), ("kuhn", 0.5), ("liars_dice", 0.5)];
    for (game, aim) in games {
        let held = ["random", "easy", "medium", "hard"].map(|player| series(&lobby, game, player, aim, 500));
        println!("{game} at {aim}: each player's win rate, and the mean level that it met: {held:.2?}");
    }
}

#[test]
fn its_state_is_saved_and_takes_in_a_result_once() {
    let lobby = lobby();
    let mut first = table(&lobby, "trivia", &["-", "adaptive"], 1);
    assert_eq!((first.players()[1].name.as_str(), first.entry(1).unwrap().label.as_str()), ("adaptive", "easy"));
    assert_eq!(first.view(0, 0).unwrap().adaptive, Some(Adaptive::default()));
    first.resign(0).unwrap();
    let next = first.view(0, 0).unwrap().adaptive.unwrap();
    assert_eq!(next, Adaptive { level: 0.2, games: 1, ..Adaptive::default() });
    assert_eq!(lobby.restore_table(&first.save()).unwrap().adaptive(), Some(next));

    let adaptive = Some(Adaptive { level: 3.0, games: 100, ..next });
    let setup = OpponentSetup { game: "kuhn".into(), agent: "adaptive".into(), adaptive, ..OpponentSetup::default() };
    let mut opponent = lobby.opponent(setup).unwrap();
    let status = opponent.observe(&[json!({"type": "game_over", "scores": [1, -1]})], None).unwrap();
    assert_eq!(status.adaptive.map(|it| (it.level, it.games)), Some((2.85, 101)));
    assert_eq!(lobby.restore_opponent(&opponent.save()).unwrap().status(), status);
}

#[test]
fn a_state_or_a_tell_that_makes_no_sense_is_refused() {
    let cases = [
        ("adaptive", json!({"win_rate": 60}), "`win_rate` must be from 0 to 1, not 60"),
        ("adaptive", json!({"level": -1}), "`level` must be from 0 to 3"),
        ("adaptive", json!({"seat": 1}), "no player in seat 1"),
        ("adaptive", json!({"rate": 0.5}), "unknown field `rate`"),
        ("easy", json!({}), "no seat has that agent"),
        ("random:tell=2", json!(null), "`tell` must be"),
        ("easy:tell=2", json!(null), "`tell` must be"),
        ("random:tell=1,last=1", json!(null), "unknown parameter `last`"),
    ];
    let lobby = lobby();
    for (agent, adaptive, cause) in cases {
        let setup = json!({"game": "kuhn", "seats": [{}, {"agent": agent}], "adaptive": adaptive});
        let error = from_json(&setup.to_string()).and_then(|setup| lobby.table(setup)).err().unwrap();
        assert!(error.kind == ErrorKind::BadRequest && error.message.contains(cause), "{error:?}");
    }
}
