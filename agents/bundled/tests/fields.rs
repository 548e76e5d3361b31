//! How each game's levels and the agents of Kuhn poker, Liar's Dice and Cheat play, through the host as in a tournament.

use parlour_arena::{Decision, Driver, Entry, GameSeeds, OnFault, Witness, load_from};
use parlour_sdk::{
    Note, Seat, Seed,
    engine::{Statistic, Weights},
};

/// The first agent's results, from each seat in turn.
#[derive(Default)]
struct Results {
    games: u64,
    wins: f64,
    score: f64,
    counts: Vec<i64>,
    statistics: Vec<Statistic>,
    /// Each of its actions, with its note.
    notes: Vec<(u32, Note)>,
    seat: Seat,
}

impl Witness for Results {
    fn decided(&mut self, decision: Decision<'_>) {
        if decision.seat == self.seat && self.notes.len() < 500 {
            self.notes.push((decision.action.index, *decision.note));
        }
    }
}

impl Results {
    fn statistic(&self, name: &str) -> f64 {
        let statistic = self.statistics.iter().find(|statistic| statistic.name == name).unwrap();
        statistic.value(&self.counts, self.games).unwrap()
    }
}

/// Plays `first` against a table of `others`. A fault of either fails the test.
fn play(game: &str, first: &str, others: &str, games: u64) -> Results {
    let host = parlour_agents::built_in_host(Default::default()).unwrap();
    let game = load_from(host.games(), &game.parse().unwrap()).unwrap();
    let entry = |spec: &str| Entry::resolve(&spec.parse().unwrap(), &game, &host, None).unwrap();
    let [first, others] = [first, others].map(|spec| entry(spec).start(&game, &host).unwrap().factory);
    let (seeds, statistics) = (GameSeeds::new(Seed(1)), game.statistics());
    let counters = Statistic::counters(&statistics);
    let mut results = Results { games, counts: vec![0; counters], statistics, ..Results::default() };
    for deal in 0..games {
        let (mut table, own) = (game.table(seeds.deal(deal), &[]), Seat::FIRST.onward(deal as usize, game.seats()));
        let player = |seat| (if seat == own { &first } else { &others }).player().unwrap();
        let mut players: Vec<_> = Seat::first(game.seats()).map(player).collect();
        results.seat = own;
        let mut driver = Driver::new(&mut table, &mut players[..], OnFault::Forfeit);
        driver.play(|seat| seeds.agent(deal, 0, seat), &mut results).unwrap();
        let outcome = table.outcome().unwrap();
        results.wins += outcome.win_share(own) / games as f64;
        results.score += f64::from(outcome.scores()[own.index()]) / games as f64;
        let counts = &table.tally().counts()[own.index() * counters..];
        results.counts.iter_mut().zip(counts).for_each(|(sum, &count)| *sum += i64::from(count));
    }
    results
}

#[test]
fn every_agent_plays_every_variant_and_notes_its_policy_and_belief() {
    let dice = ["liars_dice", "liars_dice:players=6,dice=5,play=out", "liars_dice:players=3,dice=2,sides=2"];
    let cheat = ["cheat", "cheat:players=6,ranks=3", "cheat:players=3,ranks=6"];
    let is_whole =
        |weights: &Weights| (weights.entries().iter().map(|weight| weight.probability).sum::<f32>() - 1.0).abs() < 1e-4;
    for game in ["kuhn", "kuhn:players=3"].into_iter().chain(dice).chain(cheat) {
        for agent in ["honest", "probabilistic", "liar", "counter", "probabilistic:rate=1"] {
            for others in [agent, "random"] {
                for (action, note) in play(game, agent, others, 12).notes {
                    let is_sound = note.policy.get(action) > 0.0 && is_whole(&note.policy) && is_whole(&note.belief);
                    assert!(is_sound, "{agent} in {game}: {note:?}");
                }
            }
        }
    }
}

#[test]
fn the_honest_never_bluff_and_the_liars_do_more_often_at_a_higher_rate() {
    for (game, games) in [("kuhn", 2000), ("liars_dice", 2000), ("cheat", 100)] {
        let rates = ["honest", "liar", "liar:rate=1"].map(|it| play(game, it, "honest", games).statistic("bluff_rate"));
        assert!(rates[0] == 0.0 && rates[1] > 0.15 && rates[2] > rates[1] + 0.1, "{game}: {rates:?}");
    }
}

/// A small model of the rules, written apart from this one, gave 36 plays, 29% lies and a win share of 0.41.
#[test]
fn in_cheat_lying_by_choice_pays_against_those_who_lie_only_when_they_must() {
    let honest = play("cheat", "honest", "honest", 2000);
    let (plays, lies) = (4.0 * honest.statistic("plays_per_game"), honest.statistic("lie_rate"));
    assert!((plays - 36.0).abs() < 2.0 && (lies - 0.29).abs() < 0.02, "{plays}, {lies}");
    let wins = play("cheat", "liar", "honest", 2000).wins;
    assert!((wins - 0.41).abs() < 0.04, "{wins}");
}

#[test]
fn the_counter_does_better_than_the_honest_agent() {
    let dice = "liars_dice:dice=3,play=out";
    for (game, others, games) in [("kuhn", "liar:rate=1", 4000), (dice, "honest", 1000), ("cheat", "liar", 1000)] {
        let [counter, honest] = ["counter", "honest"].map(|agent| play(game, agent, others, games).wins);
        assert!(counter > honest + 0.04, "{game}: {counter}, {honest}");
    }
}

#[test]
fn the_search_for_any_game_beats_random_play_in_each() {
    assert!(play("kuhn", "search:iterations=60", "random", 1000).score > 0.3);
    assert!(play("liars_dice", "search:iterations=100", "random", 200).score > 0.5);
    assert!(play("liars_dice:dice=2,play=out", "search:iterations=100", "random", 30).wins > 0.85);
    assert!(play("cheat", "search:steps=2000", "random", 20).wins > 0.8);
}

#[test]
fn a_game_of_the_callers_own_may_have_a_bundled_plugins_name() {
    assert_eq!(parlour_agents::default_field("kuhn"), parlour_agents::default_field("no such game"));
    assert!(parlour_agents::default_field("hat").contains(&"tracker"));
}

#[test]
fn a_built_in_plugin_that_offers_nothing_is_refused() {
    let refusal = parlour_host::Host::default().add_built_in(parlour_sdk::Agents::default().into_plugin());
    assert_eq!(refusal.unwrap_err().cause, "it offers no agents");
}

#[test]
fn in_every_game_each_level_beats_the_one_below() {
    let steps = [["easy", "random"], ["medium", "easy"], ["hard", "medium"]];
    for (game, games) in [("kuhn", 20_000), ("leduc", 2000), ("liars_dice", 2000)] {
        let scores = steps.map(|[better, worse]| play(game, better, worse, games).score);
        assert!(scores.iter().all(|&score| score > 0.04), "{game}: {scores:?}");
    }
    for game in ["hat", "trivia", "cheat", "liars_dice:players=4,dice=2,play=out"] {
        let wins = steps.map(|[better, worse]| play(game, better, worse, 400).wins);
        assert!(wins.iter().all(|&share| share > 0.28), "{game}: {wins:?}");
    }
}

#[test]
fn a_level_that_slips_stays_legal_and_notes_its_whole_policy() {
    for game in ["kuhn:players=3", "leduc", "liars_dice:dice=2,play=out", "cheat:players=3,ranks=3"] {
        for (action, note) in play(game, "easy:slips=0.5", "easy:slips=0.9", 40).notes {
            let whole: f32 = note.policy.entries().iter().map(|weight| weight.probability).sum();
            assert!(note.policy.get(action) > 0.0 && (whole - 1.0).abs() < 1e-4, "{game}: {note:?}");
        }
    }
}
