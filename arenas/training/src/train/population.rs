//! Policy-space response oracles (Lanctot and others, 2017): each round adds a best response to the equilibrium of the
//! members so far.
//!
//! A round is an ordinary run in a folder of its own, and the payoffs follow from the seed. So a population keeps no
//! state of its own, and resumes as its rounds do.

use parlour_arena::{Entrant, GameSeeds, random_seed};
use parlour_engine::{Seed, Spec};
use parlour_env::Lineup;
use parlour_plot::Plot;
use parlour_training_jobs::{Estimate, Population, Reported, Round, Train};

use super::{
    Experiment,
    checkpoint::Checkpoint,
    evaluate::{Contender, standing},
    respond,
    run::FINAL_GAMES_FACTOR,
};
use crate::{
    Error, Result,
    files::{Folder, MODEL},
    loaded::{Loaded, public_name},
};

/// What the seed is derived for. The first round has the seed itself, and its run derives from lower numbers.
const PAYOFF_GAMES: u64 = 100;
const LATER_ROUNDS: u64 = 101;

/// Shares are rounded to one in so many parts, so that a member that is all but beaten is not met at all.
const PARTS: f64 = 1e4;

pub fn population(given: &Train) -> Result<Reported<Train, Population>> {
    if given.league || given.mixed || !given.shares.is_empty() || !given.against.is_empty() {
        return Err(Error::input(
            "`population` chooses whom to meet: leave out `league`, `mixed`, `shares` and `against`",
        ));
    }
    let out = given.out.as_ref().ok_or_else(|| Error::input("`--out DIR` must say where the population goes"))?;
    let (founders, first) = (or_random(&given.agents), out.join(label(1)));
    let experiment = Experiment::new(&Train { agents: founders, out: Some(first.clone()), ..given.clone() })?;
    let Experiment { lineup, agents, .. } = &experiment;
    let is_taken = |at: usize| {
        let name = &agents[at].entry.label;
        name.starts_with("round-") || agents[..at].iter().any(|earlier| earlier.entry.label == *name)
    };
    if let Some(at) = (0..agents.len()).find(|&at| is_taken(at)) {
        return Err(Error::Input(format!(
            "the label `{}` is taken; give that agent another `label`",
            agents[at].entry.label
        )));
    }
    if Checkpoint::state_in(out).is_some() {
        return Err(Error::Input(format!("`{}` holds a single run; give another `--out`", out.display())));
    }
    let (folder, loaded) = (Folder::hold(out)?, Loaded::new(&experiment.settings.game, &given.plugins, None)?);
    let seed = given.seed.or_else(|| Some(Checkpoint::state_in(&first)?.seed)).unwrap_or_else(random_seed);
    let settings =
        Train { seed: Some(seed), out: given.out.clone(), against: Vec::new(), ..experiment.settings.clone() };

    let games = FINAL_GAMES_FACTOR * settings.evaluation_games;
    let mut table = PayoffTable { lineup, seed, games, members: Vec::new(), payoffs: Vec::new() };
    agents.iter().try_for_each(|agent| table.add(agent.clone()))?;
    let mut rounds = Vec::new();
    for number in 1..=settings.population.unwrap_or(1) {
        let (met, name) = (table.equilibrium(), label(number));
        let (opponents, shares) =
            table.members.iter().cloned().zip(met.clone()).filter(|(_, share)| *share > 0.0).unzip();
        let own_seed = if number == 1 { seed } else { seed.derive(LATER_ROUNDS, number.into()) };
        eprintln!("{name} learns against {}", table.in_words(&met));
        let round = Train { shares, seed: Some(own_seed), out: Some(out.join(&name)), ..settings.clone() };
        let response = respond(&round, opponents)?.result;

        let mut spec = Spec { name: "neural".to_owned(), argument: None, settings: Vec::new() };
        // Not the folder, whose logs would make it another agent each time.
        spec.set("model", out.join(&name).join(MODEL).display());
        spec.set("label", &name);
        table.add(loaded.start(&spec.to_string())?)?;
        let gain = table.newest_against(&met);
        eprintln!("{name} gains {gain} on that mixture");
        rounds.push(Round { met, gain, response });
    }
    let (game, members) = (public_name(lineup.game()), table.members.iter().map(|it| it.entry.label.clone()).collect());
    let lines = vec![("gain".to_owned(), (1..).map(f64::from).zip(rounds.iter().map(|it| it.gain.value)).collect())];
    folder
        .write("curve.svg", Plot { title: &game, x: "round", y: "gain of the response", lines, square: false }.svg())?;
    let found = Population { game, seed, members, equilibrium: table.equilibrium(), payoffs: table.payoffs, rounds };
    let reported = Reported::new(settings, found);
    folder.write_json("report.json", &reported.to_report())?;
    Ok(reported)
}

pub fn label(round: u32) -> String {
    format!("round-{round}")
}

fn or_random(agents: &[String]) -> Vec<String> {
    if agents.is_empty() { vec!["random".to_owned()] } else { agents.to_vec() }
}

struct PayoffTable<'a> {
    lineup: &'a Lineup,
    seed: Seed,
    /// For each cell.
    games: u64,
    members: Vec<Entrant>,
    /// For each member, its gain among copies of each member.
    payoffs: Vec<Vec<Estimate>>,
}

impl PayoffTable<'_> {
    fn add(&mut self, member: Entrant) -> Result<()> {
        let (new, mut row) = (self.members.len(), Vec::new());
        self.members.push(member);
        for old in 0..new {
            let gain = self.measure(new, old)?;
            // Between two seats, what one gains the other loses.
            let mirrored = Estimate { value: -gain.value, low: -gain.high, high: -gain.low };
            let suffered = if self.lineup.game().seats() == 2 { mirrored } else { self.measure(old, new)? };
            self.payoffs[old].push(suffered);
            row.push(gain);
        }
        row.push(Estimate::default());
        self.payoffs.push(row);
        Ok(())
    }

    /// Each cell has deals of its own, so their errors are independent.
    fn measure(&self, one: usize, copied: usize) -> Result<Estimate> {
        let Entrant { entry, factory } = &self.members[one];
        let contender = Contender { label: &entry.label, factory: factory.as_ref(), handicap: entry.handicap };
        let seeds = GameSeeds::new(self.seed.derive(PAYOFF_GAMES, one as u64).derive(0, copied as u64));
        Ok(standing(self.lineup, contender, &self.members[copied], seeds, self.games)?.gain)
    }

    /// With more than two seats the table is not zero-sum, so a member's payoff is its gain less the other's.
    fn equilibrium(&self) -> Vec<f64> {
        let margin = |one: usize, other: usize| self.payoffs[one][other].value - self.payoffs[other][one].value;
        let shares = parlour_ratings::nash_mixture(self.members.len(), margin);
        shares.into_iter().map(|share| (share * PARTS).round() / PARTS).collect()
    }

    fn newest_against(&self, mixture: &[f64]) -> Estimate {
        let cells = || self.payoffs[self.members.len() - 1].iter().zip(mixture);
        let value = cells().map(|(cell, share)| share * cell.value).sum();
        let margin = cells().map(|(cell, share)| (share * (cell.high - cell.value)).powi(2)).sum::<f64>().sqrt();
        Estimate { value, low: value - margin, high: value + margin }
    }

    fn in_words(&self, mixture: &[f64]) -> String {
        let met = self.members.iter().zip(mixture).filter(|(_, share)| **share > 0.0);
        met.map(|(member, share)| format!("{} ({share:.2})", member.entry.label)).collect::<Vec<_>>().join(", ")
    }
}
