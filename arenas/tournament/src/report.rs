//! What a tournament showed. Its JSON is what `--format json` prints.

use std::collections::{BTreeMap, HashSet};

use parlour_engine::{PlayedFor, Seed, Spec, Statistic};
use parlour_host::FaultKind;
use parlour_ratings::{Options, Record, SeatAdvantage, SprtStatus, Standing};
use parlour_store::{Manifest, RELEASE, StoredEntrant, Usage};
use serde::Serialize;

use crate::{
    Plan, Schedule, Seatings, Stretch,
    director::Standings,
    field::Field,
    summary::{Account, Summary},
};

/// What a tournament showed. It follows from the games alone: no clock, thread count or interruption changes it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The release of Parlour that made this report.
    pub release: String,
    /// Those that played its games. See [`Manifest::releases`].
    pub played_by: Vec<String>,
    /// The game's spec.
    pub game: String,
    /// The version of its rules.
    pub game_version: u32,
    /// Absent from a public report.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seed: Option<Seed>,
    /// How tables were made.
    pub schedule: Schedule,
    /// What was asked for, with every default filled in.
    pub settings: ResolvedSettings,
    /// What the order of `agents` follows.
    pub ranked_by: RankedBy,
    /// Games counted, truncated and forfeited ones included.
    pub games: u64,
    /// The different deals among them.
    pub deals: u64,
    /// Games that stopped at the game's cap.
    pub truncated: u64,
    /// Games that ended in a fault.
    pub forfeited: u64,
    /// Games of the plan that have not been played.
    pub missing: u64,
    /// Actions played.
    pub decisions: u64,
    /// The game's own figures, over games that nobody forfeited.
    pub stats: BTreeMap<String, Option<f64>>,
    /// Best first; for a match, one for each seat, in the order given.
    pub agents: Vec<AgentReport>,
    /// The weight of the prior behind the ratings. Absent for a match.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub prior: Option<f64>,
    /// Where a sequential test stands.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sprt: Option<SprtStatus>,
    /// How the agent of each row did against the agent of each column. Empty for a match.
    pub head_to_head: Vec<Vec<Option<Record>>>,
    /// In a ranking by score, see [`parlour_ratings::Analysis::head_to_head_gains`].
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub head_to_head_gains: Vec<Vec<Option<f64>>>,
    /// Wins by seat.
    pub seat_advantage: Vec<SeatAdvantage>,
    /// Indices of agents, each of which beats the next, and the last the first.
    pub cycles: Vec<Vec<usize>>,
    /// Indices of agents that are linked by games. Ratings compare only within a group.
    pub groups: Vec<Vec<usize>>,
    /// What a reader must know before trusting the figures.
    pub warnings: Vec<String>,
    /// What each of `stats` means, in the game's order.
    #[serde(skip)]
    pub statistics: Vec<Statistic>,
    #[serde(skip)]
    public_game: String,
    #[serde(skip)]
    public_settings: String,
}

/// What ranks agents.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum RankedBy {
    /// The order in which they finished, through their ratings.
    Place,
    /// Their mean scores.
    Score,
}

/// A tournament's settings, with every default filled in.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ResolvedSettings {
    /// The game, with every setting but its paths.
    pub game: String,
    /// By label, each agent with every setting but its paths. Empty in a public report.
    pub agents: BTreeMap<String, String>,
    /// See [`Plan::games`].
    pub games: u64,
    /// Absent for games that were played as they came.
    pub seatings: Option<Seatings>,
    /// See [`Plan::series`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub series: Option<u32>,
    /// See [`Plan::precision`].
    pub precision: Option<f64>,
    /// See [`Plan::score_precision`].
    pub score_precision: Option<f64>,
    /// See [`Plan::withdraw_at`].
    pub withdraw_at: f64,
    /// The weight of the prior that was asked for.
    pub prior: f64,
}

/// What the stores behind a report say of how their games were played.
#[derive(Default)]
pub(crate) struct Origins {
    releases: Vec<String>,
    usage: BTreeMap<String, Usage>,
}

impl Origins {
    pub fn of<'a>(manifests: impl IntoIterator<Item = &'a Manifest>) -> Self {
        let mut origins = Self::default();
        for manifest in manifests {
            for release in manifest.releases().map(String::from) {
                origins.releases.extend((!origins.releases.contains(&release)).then_some(release));
            }
            manifest
                .usage
                .iter()
                .for_each(|(label, &usage)| origins.usage.entry(label.clone()).or_default().add(usage));
        }
        origins
    }
}

/// One entrant's results.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct AgentReport {
    /// Its name, games, win share and rating.
    #[serde(flatten)]
    pub standing: Standing,
    /// Whose it is.
    pub owner: Option<String>,
    /// Games that it forfeited.
    pub faults: u64,
    /// The same, by kind.
    pub fault_kinds: Vec<FaultReport>,
    /// Whether it was handed the question bank.
    pub open_book: bool,
    /// Why its games are not in the ratings, if they are not.
    pub withdrawn: Option<String>,
    /// The game's own figures, for each seat that it filled.
    pub stats: BTreeMap<String, Option<f64>>,
    /// Tokens in and out for each seat that it filled, if it reports them.
    pub tokens_per_game: Option<f64>,
    /// What those cost, if it has prices.
    pub cost_per_game: Option<f64>,
    /// Its results as a series goes on. Empty where games were not played in series.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub by_position: Vec<Stretch>,
}

/// An entrant's faults of one kind.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct FaultReport {
    /// The kind.
    pub kind: FaultKind,
    /// How many.
    pub count: u64,
    /// The id of the first game with one.
    pub game: String,
    /// The cause in that game. Absent from a public report, since an agent's words may quote a question.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cause: Option<String>,
}

impl Report {
    pub(crate) fn new(
        manifest: &Manifest,
        plan: &Plan,
        field: &Field<'_>,
        Standings { mut summary, withdrawn, sprt }: Standings,
        rating: &Options,
        origins: Origins,
    ) -> Self {
        let (labels, statistics) = (field.labels(), &manifest.statistics);
        let mut analysis = summary.analyse(field, rating).sorted();
        let shortfall = plan.shortfall(analysis.agents.iter(), summary.is_rated());
        if let Schedule::Match { lineup } = &plan.schedule {
            analysis.agents = field.indices(lineup).map(|index| analysis.agents[index].clone()).collect();
        }
        let is_by_score = manifest.played_for() != PlayedFor::Places;
        let restated = restatements(statistics, &summary).filter(|_| is_by_score && summary.forfeited > 0);
        let (restated, means): (Vec<_>, _) = (restated.collect(), summary.mean_scores());
        let positions = summary.positions.by_entrant(labels.len());
        let agent = |standing: Standing| {
            let index = labels.binary_search(&standing.name).ok()?;
            let until_withdrawn = withdrawn.iter().find(|(entrant, _)| *entrant == index).map(|(_, account)| account);
            let account = until_withdrawn.unwrap_or(&summary.entrants[index]);
            let usage = origins.usage.get(&standing.name).copied().unwrap_or_default();
            let mut agent =
                AgentReport::new(standing, &field.entrants[index], account, until_withdrawn.is_some(), statistics);
            agent.by_position.clone_from(&positions[index]);
            agent.stats.extend(restated.iter().map(|statistic| (statistic.name.clone(), means[index].score)));
            [agent.tokens_per_game, agent.cost_per_game] =
                [usage.tokens, usage.cost].map(|all| Some(all? / usage.seats.max(1) as f64));
            Some(agent)
        };
        let total = |counter: usize| summary.entrants.iter().map(|account| account.counts[counter]).sum();
        let totals: Vec<i64> = (0..Statistic::counters(statistics)).map(total).collect();
        let mut report = Self {
            release: RELEASE.to_owned(),
            game: manifest.game.clone(),
            game_version: manifest.game_version,
            seed: Some(manifest.seed),
            schedule: plan.schedule.clone(),
            settings: ResolvedSettings::new(manifest, plan, field, rating),
            ranked_by: if is_by_score { RankedBy::Score } else { RankedBy::Place },
            games: summary.games,
            deals: summary.deals,
            truncated: summary.truncated,
            forfeited: summary.forfeited,
            missing: summary.missing,
            decisions: summary.decisions,
            stats: figures(statistics, &totals, summary.games - summary.forfeited),
            agents: analysis.agents.into_iter().filter_map(agent).collect(),
            prior: summary.is_rated().then_some(analysis.prior),
            sprt,
            head_to_head: analysis.head_to_head,
            head_to_head_gains: analysis.head_to_head_gains,
            seat_advantage: analysis.seat_advantage,
            cycles: analysis.cycles,
            groups: analysis.groups,
            warnings: analysis.warnings,
            statistics: statistics.clone(),
            public_game: manifest.public_game.clone(),
            public_settings: public_settings(manifest),
            played_by: origins.releases,
        };
        report.add_warnings(shortfall);
        report
    }

    /// Leaves out what is the operator's secret: the seed, the bank's path, and agents' specs and own words.
    pub fn public(mut self) -> Self {
        (self.seed, self.game) = (None, self.public_game.clone());
        (self.settings.game, self.settings.agents) = (self.public_settings.clone(), BTreeMap::new());
        for agent in &mut self.agents {
            agent.fault_kinds.iter_mut().for_each(|faults| faults.cause = None);
        }
        self
    }

    /// Whether agents were rated, as they are not in a match.
    pub fn is_rated(&self) -> bool {
        self.schedule.is_rated()
    }

    fn add_warnings(&mut self, shortfall: Option<f64>) {
        // A match lists an entrant once for each of its copies.
        let mut said = HashSet::new();
        for agent in &self.agents {
            let (name, faults) = (&agent.standing.name, agent.faults);
            let warning = match &agent.withdrawn {
                Some(reason) => format!("{name} is not rated: {reason}."),
                None if faults > 0 && self.ranked_by == RankedBy::Score => {
                    format!("{name} forfeited {faults} of its games, each at the lowest score that the game has.")
                }
                // Otherwise forfeiting in place of a heavy loss would pass for better play.
                None if faults > 0 && !self.statistics.is_empty() => {
                    format!("{name} forfeited {faults} of its games, which the game's own figures leave out.")
                }
                None => continue,
            };
            if said.insert(name) {
                self.warnings.push(warning);
            }
        }
        if self.truncated * 2 > self.games {
            let (truncated, games) = (self.truncated, self.games);
            self.warnings.push(format!("{truncated} of {games} games reached the cap and were scored as they stood."));
        }
        if self.missing > 0 {
            self.warnings.push(format!("{} games of the schedule are missing.", self.missing));
        }
        if let Some(shortfall) = shortfall {
            let how_wide =
                if shortfall.is_finite() { format!("{shortfall:.2} times as wide") } else { "unbounded".into() };
            self.warnings.push(format!("The precision asked for is not reached: the widest interval is {how_wide}."));
        }
        if self.played_by.len() > 1 {
            let builds = self.played_by.join(", ");
            self.warnings.push(format!("Several builds played these games, and their agents may differ: {builds}."));
        }
    }
}

impl ResolvedSettings {
    fn new(manifest: &Manifest, plan: &Plan, field: &Field<'_>, rating: &Options) -> Self {
        let handicap = manifest.facts.iter().flat_map(|facts| &facts.settings).find(|setting| setting.is_handicap);
        let spec = |entrant: &StoredEntrant| match (entrant.settings.parse::<Spec>(), handicap.zip(entrant.handicap)) {
            (Ok(mut spec), Some((setting, value))) => {
                spec.set(&setting.name, value);
                spec.to_string()
            }
            _ => entrant.settings.clone(),
        };
        let agents = field.entrants.iter().filter(|entrant| entrant.withdrawn.is_none());
        let Plan { games, seatings, precision, score_precision, withdraw_at, .. } = *plan;
        let (game, agents) =
            (manifest.settings.clone(), agents.map(|entrant| (entrant.label.clone(), spec(entrant))).collect());
        Self {
            game,
            agents,
            games,
            seatings,
            series: manifest.series,
            precision,
            score_precision,
            withdraw_at,
            prior: rating.prior,
        }
    }
}

fn public_settings(manifest: &Manifest) -> String {
    let (Some(facts), Ok(mut spec)) = (&manifest.facts, manifest.public_game.parse::<Spec>()) else {
        return manifest.public_game.clone();
    };
    spec.settings = facts.settings.iter().map(|setting| (setting.name.clone(), setting.value.clone())).collect();
    spec.to_string()
}

/// The game's own figures that only say the score again, such as chips a hand. They must count forfeits as it does.
fn restatements<'a>(statistics: &'a [Statistic], summary: &Summary) -> impl Iterator<Item = &'a Statistic> {
    let has_scores = summary.entrants.iter().any(|account| account.score != 0);
    statistics.iter().filter(move |statistic| {
        let is_score = |account: &Account| account.counts[statistic.counter] == account.score;
        has_scores && statistic.per.is_none() && summary.entrants.iter().all(is_score)
    })
}

impl AgentReport {
    fn new(
        mut standing: Standing,
        entrant: &StoredEntrant,
        account: &Account,
        kept_faulting: bool,
        statistics: &[Statistic],
    ) -> Self {
        let (faults, games) = (account.fault_count(), account.games);
        let habit = kept_faulting.then(|| format!("it forfeited {faults} of {games} games"));
        let fault_kinds = account.faults.iter().map(|(&kind, faults)| FaultReport {
            kind,
            count: faults.count,
            game: faults.first.0.to_string(),
            cause: Some(faults.first.1.clone()),
        });
        standing.wins.games = games;
        Self {
            standing,
            owner: entrant.owner.clone(),
            faults,
            fault_kinds: fault_kinds.collect(),
            open_book: entrant.open_book,
            withdrawn: habit.or(entrant.withdrawn.clone()),
            stats: figures(statistics, &account.counts, account.seats),
            tokens_per_game: None,
            cost_per_game: None,
            by_position: Vec::new(),
        }
    }
}

fn figures(statistics: &[Statistic], counts: &[i64], games: u64) -> BTreeMap<String, Option<f64>> {
    statistics.iter().map(|statistic| (statistic.name.clone(), statistic.value(counts, games))).collect()
}
