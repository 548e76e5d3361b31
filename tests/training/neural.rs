use crate::{Desk, number};

const HAT: &[u8] = include_bytes!("../../agents/neural/models/hat.safetensors");

fn against(agent: &str, opponent: &str, games: u32) -> String {
    format!("--agent {agent} {} --games {games} --seed 1", format!("--agent {opponent} ").repeat(3))
}

#[test]
fn the_shipped_policies_are_small_and_win_more_than_their_share() {
    let desk = Desk::new();
    assert!(HAT.len() < 2_000_000);
    // The thinner the margin, the more games it takes to show that the aim is met.
    for (opponent, games) in [("tracker", 2000), ("bayes", 40_000), ("bluffer", 8000), ("reader", 2000)] {
        let played = desk.json(&format!("match --game hat:fog=0.5 {}", against("neural", opponent, games)));
        assert!(number(&played["agents"][0]["win_share_low"]) > 0.28, "too weak against {opponent}: {played}");
    }
    let played = desk.json(&format!("match --game trivia {}", against("neural", "scholar", 1000)));
    assert!(number(&played["agents"][0]["win_share_low"]) > 0.25, "{played}");
    for (game, games) in [("cheat", 200), ("liars_dice:players=4,dice=3,play=out", 4000)] {
        for opponent in ["honest", "probabilistic", "liar", "counter"] {
            let games = if opponent == "counter" { games } else { games.min(600) };
            let played = desk.json(&format!("match --game {game} {}", against("neural", opponent, games)));
            assert!(number(&played["agents"][0]["win_share_low"]) > 0.3, "too weak against {opponent}: {played}");
        }
    }
    for game in ["leduc", "liars_dice"] {
        let walked = desk.json(&format!("exploit --exact --game {game} --agent neural"));
        assert!(number(&walked["exploitability"]) < 0.1 && walked["exact"] == true, "{walked}");
    }
}

#[test]
fn a_model_for_anything_else_is_refused_by_name() {
    let desk = Desk::new();
    let changed = |from: &str, to: &str| {
        let at = HAT.windows(from.len()).position(|bytes| bytes == from.as_bytes()).unwrap();
        [&HAT[..at], to.as_bytes(), &HAT[at + from.len()..]].concat()
    };
    let not_finite = [&HAT[..HAT.len() - 4], &f32::NAN.to_le_bytes()].concat();
    for (game, model, cause) in [
        ("trivia", HAT.to_vec(), "it plays hat, not trivia"),
        ("hat:gifts=2", HAT.to_vec(), "it plays gifts=1, not gifts=2"),
        ("hat", changed(r#"encoding\":1"#, r#"encoding\":7"#), "it reads version 7 of the encoding, not version 1"),
        ("hat", changed(r#"format\":1"#, r#"format\":2"#), "it is in format 2"),
        ("hat", changed("body.1.bias", "norm.1.bias"), "its tensor `norm.1.bias` is no part"),
        ("hat", changed("\"parlour\"", "\"another\""), "its metadata has no `parlour` entry"),
        ("hat", not_finite, "a weight is not finite"),
        ("hat", HAT[..HAT.len() / 2].to_vec(), "it is not a safetensors file"),
        ("hat", Vec::new(), "it is not a safetensors file"),
    ] {
        desk.write("mine", model);
        let line = format!("match --game {game} {}", against("neural:model=mine", "random", 4));
        desk.refuses(&line, &format!("cannot start: cannot use the model `mine`: {cause}"));
    }
    let line = format!("match --game hat:tones=off {}", against("neural", "random", 4));
    desk.refuses(&line, "the shipped policy does not fit: it plays tones=on, not tones=off");
}
