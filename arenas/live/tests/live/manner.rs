//! An agent's thinking time and its line give away no more than its `tell`.

use std::collections::{BTreeMap, BTreeSet};

use parlour_engine::{Label, Seed};
use parlour_live::{Lobby, MoveManner, OpponentSetup};
use serde_json::{Value, json};

use crate::{lobby, play_out, table};

/// A move that hid something, as the others saw it.
struct Seen {
    /// What its event tells all seats, but for names and numbers.
    kind: String,
    /// Whether it was a lie, a bluff, a guess, or a gift taken in doubt.
    is_shaky: bool,
    manner: MoveManner,
}

/// Each game, a table's size, an agent that sometimes deceives or guesses, and enough games for some 600 such moves.
const GAMES: [(&str, usize, &str, u128); 6] = [
    ("kuhn", 2, "liar:rate=0.6", 700),
    ("leduc", 2, "random:first=0", 350),
    ("liars_dice", 2, "liar:rate=0.5", 300),
    ("cheat:max_plays=30", 4, "liar:rate=0.5", 25),
    ("hat:fog=0.5,max_passes=30", 4, "bayes:lie=0.3", 70),
    ("trivia:max_turns=20", 2, "scholar:ability=0", 40),
];

fn watch(lobby: &Lobby, (game, seats, agent, games): (&str, usize, &str, u128), tell: f64) -> Vec<Seen> {
    let (agent, mut seen) = (format!("{agent},tell={tell}"), Vec::new());
    for seed in 0..games {
        let (mut table, mut since) = (table(lobby, game, &vec![agent.as_str(); seats], seed), 0);
        while !table.is_over() {
            let before = table.table().clone();
            table.step().unwrap();
            let (view, played) = (table.public_view(since).unwrap(), table.moves().last().unwrap());
            let claim = before.speech(played.chosen.action(), played.grade).unwrap().claim;
            if let [manner] = &view.manners[..] {
                let event = &view.events[manner.event - since];
                let is_guess = played.note.as_ref().is_some_and(|note| note.policy.entries().len() > 1);
                let deceives = claim.map(|it| [Label::Lie, Label::Bluff].iter().any(|&l| it.label(l) == Some(true)));
                let kind = ["type", "bet", "tone", "correct"].map(|field| event[field].to_string()).concat();
                let is_shaky = match event["type"].as_str() {
                    Some("answered") => Some(is_guess),
                    Some("accepted") => played.note.as_ref().map(|note| note.belief.highest() < 0.85),
                    _ => deceives,
                };
                seen.extend(is_shaky.map(|is_shaky| Seen { kind, is_shaky, manner: manner.clone() }));
            }
            since = view.next;
        }
    }
    seen
}

/// How much a `sign` says of what is hidden, among moves of one kind: Pearson's χ², in standard deviations above chance.
fn dependence(seen: &[Seen], sign: impl Fn(&MoveManner) -> String) -> f64 {
    let mut counts = BTreeMap::<&str, BTreeMap<String, [f64; 2]>>::new();
    for Seen { kind, is_shaky, manner } in seen {
        counts.entry(kind).or_default().entry(sign(manner)).or_default()[usize::from(*is_shaky)] += 1.0;
    }
    let (mut chi_squared, mut freedom) = (0.0, 0.0);
    for signs in counts.values() {
        let [firm, shaky] = [0, 1].map(|side| signs.values().map(|count| count[side]).sum::<f64>());
        let rate = shaky / (firm + shaky);
        if firm > 0.0 && shaky > 0.0 {
            let misfit = |[a, b]: &[f64; 2]| (b - (a + b) * rate).powi(2) / ((a + b) * rate * (1.0 - rate));
            chi_squared += signs.values().map(misfit).sum::<f64>();
            freedom += signs.len() as f64 - 1.0;
        }
    }
    assert!(freedom > 0.0, "nothing was hidden");
    (chi_squared - freedom) / (2.0 * freedom).sqrt()
}

/// By the line, and by the time.
fn leaks(seen: &[Seen]) -> [f64; 2] {
    [dependence(seen, |it| it.line.clone()), dependence(seen, |it| ((it.seconds * 4.0) as u32).to_string())]
}

#[test]
fn with_no_tell_neither_time_nor_line_depends_on_what_is_hidden_and_with_one_both_do() {
    let lobby = lobby();
    for game in GAMES {
        let [without, with] = [0.0, 1.0].map(|tell| leaks(&watch(&lobby, game, tell)));
        assert!(without.iter().all(|&leak| leak < 4.0), "{game:?} leaks: {without:?}");
        assert!(with.iter().all(|&leak| leak > 10.0), "{game:?} shows no tell: {with:?}");
    }
}

#[test]
fn where_a_tone_sets_the_mood_the_manner_follows_it_and_adds_nothing_even_with_a_tell() {
    let mut seen = watch(&lobby(), ("hat:fog=0.5,max_passes=30", 4, "bluffer:lie=0.3", 100), 0.5);
    seen.retain(|it| it.kind.contains("claimed"));
    assert!(leaks(&seen).iter().all(|&leak| leak < 4.0), "{:?}", leaks(&seen));
    let times = |tone| seen.iter().filter(move |it| it.kind.contains(tone)).map(|it| it.manner.seconds);
    assert!(times("hesitant").count() > 50 && times("hesitant").all(|seconds| seconds >= 1.4));
    assert!(times("confident").count() > 50 && times("confident").all(|seconds| seconds <= 0.8));
}

#[test]
fn half_a_tell_gives_half_as_much_away() {
    let [half, whole] = [0.5, 1.0].map(|tell| {
        let seen = watch(&lobby(), GAMES[0], tell);
        let mean_time = |is_shaky| {
            let times: Vec<_> = seen.iter().filter(|it| it.is_shaky == is_shaky).map(|it| it.manner.seconds).collect();
            times.iter().sum::<f64>() / times.len() as f64
        };
        mean_time(true) - mean_time(false)
    });
    assert!(whole > 1.3 && (half / whole - 0.5).abs() < 0.1, "{half}, {whole}");
}

#[test]
fn manners_follow_from_the_seed_outlast_a_save_and_change_no_move() {
    let lobby = lobby();
    for (game, seats, ..) in GAMES {
        let play = |agent, seed| play_out(table(&lobby, game, &[vec![agent; seats - 1], vec!["-"]].concat(), seed));
        let (open, closed) = (play("random:tell=1", 3), play("random", 3));
        assert_eq!(open.moves(), closed.moves());
        let view = open.view(seats - 1, 0).unwrap();
        assert!(view.manners.iter().all(|it| it.seat != seats - 1 && (0.3..=2.6).contains(&it.seconds)));
        assert_eq!(view, play("random:tell=1", 3).view(seats - 1, 0).unwrap());
        assert_eq!(view, lobby.restore_table(&open.save()).unwrap().view(seats - 1, 0).unwrap());
        assert_ne!(view.manners, play("random:tell=1", 4).view(seats - 1, 0).unwrap().manners);

        // A seat and a spectator see the same manners, each once, and before the mover's own event.
        let public = open.public_view(0).unwrap();
        let shown = |manners: &[MoveManner], events: &[Value]| {
            let of = |it: &MoveManner| (it.seat, it.seconds, it.line.clone(), events[it.event]["type"].clone());
            manners.iter().map(of).collect::<Vec<_>>()
        };
        assert_eq!(shown(&view.manners, &view.events), shown(&public.manners, &public.events), "{game}");
        let after_first = open.view(seats - 1, view.manners[0].event + 1).unwrap();
        assert_eq!(after_first.manners, view.manners[1..]);
    }
}

#[test]
fn a_lone_opponent_with_no_tell_bets_every_card_in_the_same_manner() {
    let lobby = lobby();
    let manner = |tell: u8, seed, card: u8| {
        let (game, agent) = ("kuhn".into(), format!("liar:rate=0.5,tell={tell}"));
        let setup = OpponentSetup { game, agent, seed: Some(Seed(seed)), ..OpponentSetup::default() };
        let mut opponent = lobby.opponent(setup).unwrap();
        let events = [json!({"type": "dealt", "seat": 0, "card": card}), json!({"type": "your_turn", "legal": [0, 1]})];
        opponent.observe(&events, None).unwrap();
        let manner = opponent.manner().unwrap();
        assert_eq!(lobby.restore_opponent(&opponent.save()).unwrap().manner().unwrap(), manner);
        (opponent.act().unwrap()["name"] == "bet").then_some(manner)
    };
    let pairs = |tell| (0..40).filter_map(move |seed| manner(tell, seed, 0).zip(manner(tell, seed, 2)));
    assert!(pairs(0).all(|(bluff, best)| bluff == best));
    assert!(pairs(0).map(|(bluff, _)| bluff.line).collect::<BTreeSet<_>>().len() > 3);
    assert!(pairs(1).count() > 10 && pairs(1).all(|(bluff, best)| bluff.seconds > best.seconds));
}
