//! Simulated seasons. `cargo xtask bench seasons` runs the ignored ones, which give the manual's figures.

use parlour_ratings::{Ladder, Matchups, Round, Scoring};
use rand::{Rng, seq::SliceRandom};

use crate::simulation::*;

/// The standard deviation, in Elo, of the entrants' strengths, and of the change that a new version makes.
const SPREAD: f64 = 200.0;
const CHANGE: f64 = 100.0;
/// In a game for scores, the points that a unit of log strength is worth.
const POINTS: f64 = 100.0;

#[derive(Clone, Copy, Debug)]
struct Setting {
    agents: usize,
    seats: usize,
    by_score: bool,
    nights: u32,
    games: u64,
    has_matchmaking: bool,
    /// The standard deviation, in Elo, of what one agent gains against one other.
    matchups: f64,
    /// What agents 0 and 1, who are of middling strength, gain in nine of ten games that they share.
    collusion: Option<[f64; 2]>,
}

const USUAL: Setting = Setting {
    agents: 40,
    seats: 2,
    by_score: false,
    nights: 1,
    games: 8000,
    has_matchmaking: true,
    matchups: 0.0,
    collusion: None,
};
/// Either has agent 0 finish above agent 1 in about 95% of their games. In the second, agent 1 also finishes last.
const HELPED: Option<[f64; 2]> = Some([6.0, 0.0]);
const THROWN: Option<[f64; 2]> = Some([3.0, -3.0]);

/// Means over seasons; the first two are over every night of them.
#[derive(Debug, Default)]
struct Figures {
    rank_error: f64,
    covered: f64,
    /// Seasons in which the colluding pair was flagged, and in which any other was.
    caught: f64,
    false_alarms: f64,
}

fn normal(rng: &mut Pcg64, elo: f64) -> f64 {
    elo / ELO * (-2.0 * rng.random::<f64>().ln()).sqrt() * (std::f64::consts::TAU * rng.random::<f64>()).cos()
}

struct Season {
    setting: Setting,
    strengths: Vec<f64>,
    edges: Vec<Vec<f64>>,
    ladder: Ladder,
    rng: Pcg64,
    /// For the entrants, who are then the same whatever is played.
    nature: Pcg64,
}

impl Season {
    fn new(setting: Setting, seed: u64) -> Self {
        let (mut rng, mut ladder, agents) = (seeded(seed), Ladder::new(setting.by_score), 0..setting.agents);
        agents.clone().for_each(|_| ladder.join());
        let spread = |agent| if agent < 2 && setting.collusion.is_some() { 0.0 } else { SPREAD };
        let strengths = agents.clone().map(|agent| normal(&mut rng, spread(agent))).collect();
        let edges = agents.map(|a| (0..a).map(|_| normal(&mut rng, setting.matchups)).collect()).collect();
        Self { setting, strengths, edges, ladder, rng: seeded(!seed), nature: rng }
    }

    fn blank(&self) -> Round {
        Round::new(self.setting.agents, self.setting.by_score.then_some((-5000, 5000)))
    }

    fn edge(&self, a: usize, b: usize) -> f64 {
        if b < a { self.edges[a][b] } else { -self.edges[b].get(a).unwrap_or(&0.0) }
    }

    fn game(&mut self, table: &[usize]) -> Vec<Scoring> {
        let is_thrown = table.contains(&0) && table.contains(&1) && self.rng.random_bool(0.9);
        let seats = table.iter().zip(luck(&mut self.rng, table.len())).map(|(&a, luck)| {
            let gift = self.setting.collusion.filter(|_| is_thrown && a < 2).map_or(0.0, |gifts| gifts[a]);
            let form = self.strengths[a] + luck + gift + table.iter().map(|&b| self.edge(a, b)).sum::<f64>() / 2.0;
            Scoring { agent: a as u32, score: (form * if self.setting.by_score { POINTS } else { 1e6 }).round() as i32 }
        });
        seats.collect()
    }

    fn night(&mut self) -> Round {
        let (Setting { agents, seats, games, has_matchmaking, .. }, mut night) = (self.setting, self.blank());
        let mut field: Vec<_> = (0..agents).collect();
        for games in if has_matchmaking { Ladder::rounds(games, agents) } else { vec![games] } {
            let (mut round, mut tables) = (self.blank(), Vec::new());
            field.shuffle(&mut self.rng);
            if has_matchmaking {
                tables = self.ladder.tables(&field, &|_, _| true, seats, games);
                tables.shuffle(&mut self.rng);
            }
            while !has_matchmaking && tables.len() * seats < games as usize {
                field.shuffle(&mut self.rng);
                tables.extend(field.chunks_exact(seats).map(Vec::from));
            }
            for block in (0..games).map(|game| game / seats as u64) {
                // A tournament shuffles its tables for each cycle, so none keeps to one batch.
                if (block as usize).is_multiple_of(tables.len()) {
                    tables.shuffle(&mut self.rng);
                }
                let game = self.game(&tables[block as usize % tables.len()]);
                round.add(block, &game, None);
                night.add(block, &game, None);
            }
            self.ladder.update(&round);
        }
        night
    }

    /// A fifth of the entrants hand in a new version.
    fn revise(&mut self) {
        for agent in 0..self.setting.agents {
            if self.nature.random_bool(0.2) {
                self.strengths[agent] += normal(&mut self.nature, CHANGE);
                for other in (0..self.setting.agents).filter(|&other| other != agent) {
                    self.edges[agent.max(other)][agent.min(other)] = normal(&mut self.nature, self.setting.matchups);
                }
                self.ladder.revise(agent);
            }
        }
    }

    /// The mean distance of a rank from the true one, and the share of intervals that hold the truth.
    fn accuracy(&self) -> (f64, f64) {
        let (Setting { agents, seats, by_score, .. }, size) = (self.setting, self.setting.agents as f64);
        let against_all = |a: usize| self.strengths[a] + (0..agents).map(|b| self.edge(a, b)).sum::<f64>() / size;
        let (truths, mut error, mut covered) = (Vec::from_iter((0..agents).map(against_all)), 0, 0);
        for (agent, standing) in self.ladder.standings(&Vec::from_iter(0..agents), seats) {
            let rank = 1 + truths.iter().filter(|&&other| other > truths[agent]).count();
            let lead = truths[agent] - truths.iter().sum::<f64>() / size;
            let (truth, low, high) = match by_score {
                true => {
                    let score = POINTS * lead * size / (size - 1.0) * (1.0 - 1.0 / seats as f64);
                    (score, standing.mean.score_low, standing.mean.score_high)
                }
                false => (1500.0 + ELO * lead, standing.rating_low, standing.rating_high),
            };
            error += rank.abs_diff(standing.rank.unwrap());
            covered += usize::from((low.unwrap()..high.unwrap()).contains(&truth));
        }
        (error as f64 / size, covered as f64 / size)
    }
}

fn simulate(setting: Setting, seeds: std::ops::Range<u64>) -> Figures {
    let (mut figures, seasons) = (Figures::default(), (seeds.end - seeds.start) as f64);
    for seed in seeds {
        let (mut season, mut matchups, mut flagged) = (Season::new(setting, seed), Vec::new(), Vec::new());
        for night in 1..=setting.nights {
            matchups.push(Matchups::of(&season.night()));
            flagged.extend(Matchups::suspicions(&matchups, night).iter().map(|pair| (pair.gainer, pair.giver)));
            let (error, covered) = season.accuracy();
            figures.rank_error += error / f64::from(setting.nights) / seasons;
            figures.covered += covered / f64::from(setting.nights) / seasons;
            season.revise();
        }
        let is_guilty = |pair: &(usize, usize)| *pair == (0, 1) && setting.collusion.is_some();
        figures.caught += f64::from(flagged.iter().any(is_guilty)) / seasons;
        figures.false_alarms += f64::from(!flagged.iter().all(is_guilty)) / seasons;
    }
    figures
}

#[test]
fn matchmaking_ranks_better_than_a_round_robin_and_its_intervals_cover() {
    for (seats, by_score) in [(2, false), (3, true)] {
        let setting = Setting { agents: 24, seats, by_score, nights: 6, games: 2000, ..USUAL };
        let [chosen, even] =
            [true, false].map(|has_matchmaking| simulate(Setting { has_matchmaking, ..setting }, 0..8));
        assert!(chosen.rank_error < even.rank_error, "{setting:?} {chosen:?} {even:?}");
        assert!((0.92..0.99).contains(&chosen.covered), "{setting:?} {chosen:?}");
    }
}

#[test]
fn a_newcomer_gets_more_than_its_share_of_tables_and_those_who_may_not_meet_do_not() {
    let mut season = Season::new(Setting { agents: 12, games: 6000, ..USUAL }, 1);
    season.night();
    season.ladder.join();
    let field = Vec::from_iter(0..13);
    for seats in [2, 5, 8] {
        let tables = season.ladder.tables(&field, &|a, b| a / 2 != b / 2, seats, 200);
        let share = |agent: usize| tables.iter().filter(|table| table.contains(&agent)).count();
        assert!(field.iter().all(|&agent| share(agent) > 0));
        assert!(share(12) * 13 > tables.iter().map(Vec::len).sum::<usize>() * 3 / 2, "{tables:?}");
        let owners =
            |table: &Vec<usize>| table.iter().map(|agent| agent / 2).collect::<std::collections::BTreeSet<_>>();
        assert!(tables.iter().all(|table| table.len() == seats.min(7) && owners(table).len() == table.len()));
    }
    assert!(season.ladder.tables(&field, &|_, _| false, 2, 200).is_empty());
}

#[test]
fn a_new_version_starts_from_its_forerunner_with_wider_doubt() {
    let mut season = Season::new(Setting { agents: 6, games: 3000, ..USUAL }, 2);
    season.night();
    let best = |ladder: &Ladder| ladder.standings(&[0, 1, 2, 3, 4, 5], 2).remove(0);
    let (agent, old) = best(&season.ladder);
    season.ladder.revise(agent);
    let (_, new) = best(&season.ladder);
    assert_eq!(new.rating, old.rating);
    assert!(new.rating_high.unwrap() > old.rating_high.unwrap() + 200.0);
}

#[test]
fn one_that_forfeits_every_game_is_last_and_finite() {
    for scores in [None, Some((-2, 2))] {
        let (mut ladder, mut round) = (Ladder::new(scores.is_some()), Round::new(2, scores));
        (0..2).for_each(|_| ladder.join());
        (0..500).for_each(|deal| round.add(deal, &[0, 1].map(|agent| Scoring { agent, score: 0 }), Some(0)));
        ladder.update(&round);
        let (agent, last) = ladder.standings(&[0, 1], 2).remove(1);
        assert_eq!((agent, last.rank_best), (0, Some(2)));
        match scores {
            Some(_) => assert_near(last.mean.score, -2.0, 0.01),
            None => assert!(last.rating_low.unwrap().is_finite()),
        }
    }
}

#[test]
fn a_colluding_pair_is_flagged_and_honest_matchups_are_not() {
    for by_score in [false, true] {
        let honest = Setting { agents: 8, seats: 4, by_score, nights: 3, games: 2000, matchups: 30.0, ..USUAL };
        assert!(simulate(honest, 0..10).false_alarms < 0.15);
        let rigged = simulate(Setting { collusion: HELPED, ..honest }, 0..10);
        assert!(rigged.caught > 0.75 && rigged.false_alarms < 0.15, "{rigged:?}");
    }
}

/// The manual's figures are from these seeds, on which nothing was tuned.
const REPORTED: u64 = 5000;

#[test]
#[ignore = "a benchmark"]
fn matchmaking_at_full_size() {
    println!("nights seats by_score matchups | rank error: round robin, it with half, matchmaking with half | covered");
    for (nights, seasons, seats, by_score, matchups) in [
        (1, 60, 2, false, 0.0),
        (14, 10, 2, false, 0.0),
        (14, 10, 4, false, 0.0),
        (14, 10, 2, true, 0.0),
        (14, 10, 2, false, 35.0),
    ] {
        let setting = Setting { seats, by_score, nights, matchups, ..USUAL };
        let figures = [(16_000, false), (8000, false), (8000, true)].map(|(games, has_matchmaking)| {
            simulate(Setting { games, has_matchmaking, ..setting }, REPORTED..REPORTED + seasons)
        });
        let (errors, covered) = (figures.each_ref().map(|it| it.rank_error), figures.each_ref().map(|it| it.covered));
        println!("{nights} {seats} {by_score} {matchups} | {errors:.3?} | {covered:.3?}");
        assert!(matchups > 0.0 || errors[2] < errors[1] && covered[2] > 0.92);
    }
}

#[test]
#[ignore = "a benchmark"]
fn collusion_at_full_size() {
    println!("agents seats by_score nights games matchups collusion | seasons, caught, with a false alarm");
    let small = Setting { agents: 8, seats: 4, games: 2000, nights: 42, matchups: 35.0, ..USUAL };
    let large = Setting { agents: 40, games: 10_000, ..small };
    for (setting, seasons) in [
        (Setting { collusion: HELPED, nights: 1, ..small }, 100),
        (Setting { collusion: HELPED, nights: 4, ..small }, 100),
        (Setting { collusion: THROWN, nights: 4, ..small }, 100),
        (Setting { collusion: HELPED, nights: 4, ..large }, 20),
        (small, 60),
        (Setting { matchups: 70.0, by_score: true, seats: 2, ..small }, 60),
        (Setting { seats: 2, ..large }, 20),
    ] {
        let Figures { caught, false_alarms, .. } = simulate(setting, REPORTED..REPORTED + seasons);
        let Setting { agents, seats, by_score, nights, games, matchups, collusion, .. } = setting;
        print!("{agents} {seats} {by_score} {nights} {games} {matchups} {collusion:?}");
        println!(" | {seasons} {caught:.2} {false_alarms:.2}");
        assert!(collusion.is_some() || false_alarms < 0.051);
    }
}
