//! `parlour train`: learns a policy. It also holds the flags that `exploit` and `detect` share with it.

use std::path::PathBuf;

use parlour_engine::Seed;
use parlour_training_jobs::{Device, Error, Job, Network, Population, Reported, Settings, Train, Training};

use crate::{
    failure::Failure,
    output::{self, Cell, Format, Sheet},
    plugins::Plugins,
};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    learner: Learner,
    /// Also play against itself and its past versions
    #[arg(long)]
    league: bool,
    /// An agent to be evaluated against [default: the opponents, or random]
    #[arg(long, value_name = "SPEC")]
    against: Vec<String>,
    /// Train so many best responses in turn, each to the equilibrium of the agents and the earlier responses (PSRO).
    /// The budget is for each
    #[arg(long, value_name = "ROUNDS")]
    population: Option<u32>,
}

/// How a policy is learnt.
#[derive(clap::Args)]
pub struct Learner {
    /// Settings in TOML, which flags override
    #[arg(value_name = "FILE.toml")]
    file: Option<PathBuf>,
    /// Stop after so many of the learner's decisions [default: 3000000, unless --minutes is given]
    #[arg(long, value_name = "N")]
    decisions: Option<u64>,
    /// In a game of questions, the agent that answers the learner's [default: scholar]
    #[arg(long, value_name = "SPEC")]
    answerer: Option<String>,
    /// Another name for --answerer
    #[arg(long, value_name = "SPEC", conflicts_with = "answerer")]
    knowledge: Option<String>,
    /// Start from the policy of this run or model file, and keep its network's shape
    #[arg(long, value_name = "RUN", conflicts_with = "network")]
    from: Option<PathBuf>,
    #[command(flatten)]
    pub common: Common,
}

/// The flags of every command that starts the trainer.
#[derive(clap::Args)]
pub struct Common {
    /// The game [default: hat:fog=0.5]
    #[arg(long, value_name = "SPEC")]
    pub game: Option<String>,
    /// An agent to play with; may be repeated
    #[arg(long = "agent", value_name = "SPEC")]
    pub agents: Vec<String>,
    #[command(flatten)]
    pub plugins: Plugins,
    /// Games to be scored on: in each evaluation of a policy, or in all for a detector
    #[arg(long, value_name = "N")]
    pub games: Option<u64>,
    /// The seed that everything follows from [default: random]
    #[arg(long, value_name = "N")]
    pub seed: Option<Seed>,
    /// The folder for the model and its plots
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Stop learning after so many minutes
    #[arg(long, value_name = "N")]
    pub minutes: Option<f64>,
    /// The kind of network: mlp or gru
    #[arg(long, value_name = "KIND")]
    pub network: Option<Network>,
    /// Where libtorch computes: cpu, cuda or mps [default: cpu]
    #[arg(long)]
    pub device: Option<Device>,
    /// Threads for libtorch. More than one helps only a wide network on an idle machine [default: 1]
    #[arg(long, value_name = "N")]
    pub threads: Option<u16>,
    /// Any setting, as in the TOML file: --set learning_rate=0.001
    #[arg(long = "set", value_name = "KEY=VALUE")]
    pub changes: Vec<String>,
    /// How to print the results
    #[arg(long, value_enum, default_value_t)]
    pub format: Format,
}

impl Learner {
    pub fn settings(self) -> Result<Train, Failure> {
        let flags = self.common;
        let file = Train::read_with(self.file.as_deref(), &flags.changes, &flags.plugins.paths())?;
        // A budget among the flags replaces the file's, in whichever unit that is.
        let has_budget = self.decisions.is_some() || flags.minutes.is_some();
        Ok(Train {
            game: flags.game.unwrap_or(file.game),
            agents: or_else(flags.agents, file.agents),
            plugins: or_else(flags.plugins.paths(), file.plugins),
            answerer: self.answerer.or(self.knowledge).unwrap_or(file.answerer),
            from: self.from.or(file.from),
            evaluation_games: flags.games.unwrap_or(file.evaluation_games),
            seed: flags.seed.or(file.seed),
            out: flags.out.or(file.out),
            decisions: if has_budget { self.decisions } else { file.decisions },
            minutes: if has_budget { flags.minutes } else { file.minutes },
            network: flags.network.unwrap_or(file.network),
            device: flags.device.unwrap_or(file.device),
            threads: flags.threads.unwrap_or(file.threads),
            ..file
        })
    }
}

pub fn or_else<T>(given: Vec<T>, otherwise: Vec<T>) -> Vec<T> {
    if given.is_empty() { otherwise } else { given }
}

pub fn run(args: Args) -> Result<(), Failure> {
    let (format, settings) = (args.learner.common.format, args.learner.settings()?);
    if settings.out.is_none() {
        return Err(Failure::input("`--out DIR` must say where the model goes"));
    }
    let (league, against) = (settings.league || args.league, or_else(args.against, settings.against));
    let settings = Train { league, against, population: args.population.or(settings.population), ..settings };
    if settings.population.is_some() {
        let grown: Reported<Train, Population> = Job::Population(settings).run()?;
        return Ok(output::print(format, &grown, &population_sheet(&grown.result))?);
    }
    let training: Reported<Train, Training> = Job::Train(settings).run()?;
    Ok(output::print(format, &training, &sheet(&training.result))?)
}

fn population_sheet(Population { game, seed, members, payoffs, equilibrium, rounds }: &Population) -> Sheet {
    let columns = ["member", "share", "gain", "low", "high"];
    let mut sheet = Sheet::new(columns.into_iter().chain(members.iter().map(String::as_str)));
    for (at, member) in members.iter().enumerate() {
        let gain = (at + rounds.len()).checked_sub(members.len()).map(|round| rounds[round].gain);
        let own = [Some(equilibrium[at]), gain.map(|it| it.value), gain.map(|it| it.low), gain.map(|it| it.high)];
        let figures = own.into_iter().chain(payoffs[at].iter().map(|payoff| Some(payoff.value)));
        sheet.rows.push([Cell::text(member)].into_iter().chain(figures.map(|it| Cell::decimal(it, 3))).collect());
    }
    sheet.footer.extend([
        format!("A population for {game}, with seed {seed}. A share is a member's part of the equilibrium."),
        "A gain is what a response won from the equilibrium of the members above it, with its 95% interval.".into(),
        "The other columns are what a member gains among copies of each member.".into(),
    ]);
    let model = rounds.last().and_then(|round| round.response.model.as_ref());
    sheet.footer.extend(model.map(|path| format!("Play the last as neural:model={}", path.display())));
    sheet
}

pub fn sheet(training: &Training) -> Sheet {
    let Training { game, seed, games, faults, cpu_seconds, releases, evaluation, model } = training;
    let mut sheet = Sheet::new(["against", "games", "truncated", "win share", "reward", "low", "high"]);
    for agent in &evaluation.agents {
        let figures = [agent.win_share.value, agent.reward.value, agent.reward.low, agent.reward.high];
        let counts = [Cell::text(&agent.name), Cell::count(agent.games), Cell::count(agent.truncated)];
        sheet.rows.push(counts.into_iter().chain(figures.map(|figure| Cell::decimal(figure, 3))).collect());
    }
    let (decisions, footer) = (evaluation.decisions, &mut sheet.footer);
    footer.push("The policy against copies of each agent, on held-out deals, with the reward's 95% interval.".into());
    footer.push(format!("It learnt from {decisions} decisions in {games} games of {game}, with seed {seed}."));
    footer.push(format!(
        "That took {cpu_seconds:.0} s of processor time: {:.0} decisions a second.",
        decisions as f64 / cpu_seconds
    ));
    if releases.len() > 1 {
        let stints = releases.iter().map(|stint| format!("{} from decision {}", stint.release, stint.from_decision));
        footer.push(format!("Its games were played by release {}.", stints.collect::<Vec<_>>().join(", and ")));
    }
    footer.extend((*faults > 0).then(|| format!("{faults} more games were left out because an agent failed.")));
    footer.extend(evaluation.exploitability.map(|value| format!("Its exact exploitability is {value:.6}.")));
    footer.extend(model.as_ref().map(|path| format!("Play it as neural:model={}", path.display())));
    sheet
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::Input(cause) => Self::Input(cause),
            Error::Run(cause) => Self::Run(cause),
        }
    }
}
