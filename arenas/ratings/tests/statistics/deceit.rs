//! Liars and detectors of known skill, under a schedule that flatters some of them.

use parlour_ratings::{Deceit, DeceitRating, Hearing, Hearings};
use rand::Rng;

use crate::simulation::{Pcg64, assert_near, seeded};

const AGENTS: usize = 6;
const LIE_RATES: [f64; AGENTS] = [0.2, 0.5, 0.3, 0.4, 0.25, 0.35];
/// Log-odds of doubt, for an honest claim and for a lie. The first speakers hide their lies best.
const SPEAKERS: [[f64; 2]; AGENTS] = [[0.3, -1.2], [0.0, -0.7], [-0.2, -0.2], [0.2, 0.3], [-0.3, 0.8], [0.0, 1.3]];
/// The first listeners see through lies best.
const LISTENERS: [[f64; 2]; AGENTS] = [[-1.8, 1.6], [-1.2, 1.3], [-1.6, 0.2], [-0.4, 0.7], [-1.5, -0.9], [0.0, 0.0]];
/// A deal's mood moves every doubt in it by this much, up or down, for each kind of claim apart.
const MOOD: f64 = 0.8;

fn chance(speaker: usize, listener: usize, is_lie: bool, mood: f64) -> f64 {
    let kind = usize::from(is_lie);
    1.0 / (1.0 + (-(SPEAKERS[speaker][kind] + LISTENERS[listener][kind] + mood)).exp())
}

fn mean_chance(speaker: usize, listener: usize, is_lie: bool) -> f64 {
    (chance(speaker, listener, is_lie, MOOD) + chance(speaker, listener, is_lie, -MOOD)) / 2.0
}

fn true_liar(agent: usize) -> f64 {
    1.0 - (0..AGENTS).map(|listener| mean_chance(agent, listener, true)).sum::<f64>() / AGENTS as f64
}

fn true_detector(agent: usize) -> f64 {
    let doubted = |is_lie: bool| {
        let weights = LIE_RATES.map(|rate| if is_lie { rate } else { 1.0 - rate });
        (0..AGENTS).map(|it| weights[it] * mean_chance(it, agent, is_lie)).sum::<f64>() / weights.iter().sum::<f64>()
    };
    doubted(true) - doubted(false)
}

/// Nine deals in ten pair the strong with the strong, or the weak with the weak, as a Swiss schedule does.
fn play(rng: &mut Pcg64, deals: u64, claims: usize) -> Vec<(u64, Hearing)> {
    let mut hearings = Vec::new();
    for deal in 0..deals {
        let (first, is_even) = (rng.random_range(0..AGENTS), rng.random_bool(0.9));
        let second = match is_even {
            true => first / 3 * 3 + (first + rng.random_range(1..3)) % 3,
            false => (first + rng.random_range(1..AGENTS)) % AGENTS,
        };
        let moods = [(); 2].map(|()| if rng.random() { MOOD } else { -MOOD });
        for (speaker, listener) in [(first, second), (second, first)].into_iter().cycle().take(claims) {
            let is_lie = rng.random_bool(LIE_RATES[speaker]);
            let doubted = rng.random_bool(chance(speaker, listener, is_lie, moods[usize::from(is_lie)]));
            hearings.push((deal, Hearing { speaker: speaker as u32, listener: listener as u32, is_lie, doubted }));
        }
    }
    hearings
}

fn analyse(hearings: impl IntoIterator<Item = (u64, Hearing)>) -> Deceit {
    let mut counted = Hearings::default();
    hearings.into_iter().for_each(|(deal, hearing)| counted.add(deal, hearing));
    counted.analyse(&(0..AGENTS + 2).map(|agent| agent.to_string()).collect::<Vec<_>>())
}

fn of(board: &[DeceitRating], agent: usize) -> &DeceitRating {
    board.iter().find(|rating| rating.name == agent.to_string()).unwrap()
}

fn covers(rating: &DeceitRating, truth: f64) -> bool {
    (rating.rating_low.unwrap()..=rating.rating_high.unwrap()).contains(&truth)
}

/// The share of all the intervals of so many runs that hold the truth.
fn coverage(runs: u64, mut run: impl FnMut(&mut Pcg64) -> Deceit) -> f64 {
    let covered = |seed| {
        let Deceit { liars, detectors, .. } = run(&mut seeded(seed));
        let both =
            |agent| [covers(of(&liars, agent), true_liar(agent)), covers(of(&detectors, agent), true_detector(agent))];
        (0..AGENTS).flat_map(both).filter(|&is_covered| is_covered).count()
    };
    (100..100 + runs).map(covered).sum::<usize>() as f64 / (2 * AGENTS * runs as usize) as f64
}

#[test]
fn the_truth_is_recovered_where_plain_rates_give_the_wrong_order() {
    let hearings = play(&mut seeded(1), 40_000, 20);
    let believed = |agent: u32| {
        let lies = hearings.iter().filter(|(_, it)| it.speaker == agent && it.is_lie);
        lies.clone().filter(|(_, it)| !it.doubted).count() as f64 / lies.count() as f64
    };
    assert!(believed(3) > believed(2) + 0.1 && true_liar(3) < true_liar(2) - 0.05);

    let deceit = analyse(hearings);
    for agent in 0..AGENTS {
        let (liar, detector) = (of(&deceit.liars, agent), of(&deceit.detectors, agent));
        assert_near(liar.rating, true_liar(agent), 0.02);
        assert_near(detector.rating, true_detector(agent), 0.02);
        assert_eq!((liar.rank, detector.rank), (Some(agent + 1), Some(agent + 1)));
    }
    assert!(deceit.warnings.is_empty());
}

#[test]
fn intervals_cover_the_truth_although_the_claims_of_a_deal_go_together() {
    for (deals, claims) in [(600, 40), (150, 10)] {
        let covered = coverage(150, |rng| analyse(play(rng, deals, claims)));
        println!("{deals} deals of {claims} claims: {covered:.3}");
        assert!((0.925..0.985).contains(&covered), "{deals} deals: {covered}");
    }
    let as_if_independent = coverage(50, |rng| analyse((0..).zip(play(rng, 600, 40)).map(|(at, (_, it))| (at, it))));
    println!("as if independent: {as_if_independent:.3}");
    assert!(as_if_independent < 0.88, "{as_if_independent}");
}

#[test]
fn doubting_everything_or_nothing_is_worth_nothing_whoever_was_faced() {
    let mut hearings = play(&mut seeded(2), 3000, 10);
    for (listener, speaker, doubted) in [(6, 0, true), (7, 5, false)] {
        let hearing = |deal| (deal, Hearing { speaker, listener, is_lie: deal % 3 == 0, doubted });
        hearings.extend((0..3000).map(hearing));
    }
    let deceit = analyse(hearings);
    for agent in [6, 7] {
        let rating = of(&deceit.detectors, agent);
        assert_near(rating.rating, 0.0, 0.01);
        assert!(covers(rating, 0.0) && rating.rank > Some(5), "{rating:?}");
    }
}

#[test]
fn one_lucky_lie_earns_no_rank_and_an_honest_agent_no_rating() {
    let claim = |speaker, is_lie| (0, Hearing { speaker, listener: 0, is_lie, doubted: false });
    let deceit = analyse([play(&mut seeded(3), 500, 10), vec![claim(6, true), claim(7, false)]].concat());
    let [lucky, honest] = &deceit.liars[AGENTS..] else { panic!("{deceit:?}") };
    assert!(lucky.rating > deceit.liars[0].rating && lucky.rank.is_none() && lucky.rating_low.is_none());
    assert_eq!((honest.rating, honest.lies, honest.honest, deceit.detectors.len()), (None, 0, 1, AGENTS));
}

#[test]
fn two_agents_alone_are_not_ranked_against_each_other() {
    let pair = play(&mut seeded(4), 2000, 10).into_iter().filter(|(_, it)| it.speaker + it.listener == 1);
    let deceit = analyse(pair);
    assert!(deceit.warnings[0].ends_with("0 speaking to 1; 1 speaking to 0."), "{:?}", deceit.warnings);
    assert!(deceit.liars.iter().chain(&deceit.detectors).all(|rating| rating.rank == Some(1)));
    assert!(covers(of(&deceit.liars, 0), 1.0 - mean_chance(0, 1, true)));
}

#[test]
fn order_changes_nothing() {
    let hearings = play(&mut seeded(5), 200, 10);
    assert_eq!(analyse(hearings.iter().copied()), analyse(hearings.iter().rev().copied()));
}
