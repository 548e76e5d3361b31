//! `parlour detect`: learns a bluff detector, or scores one that was learnt elsewhere.

use std::path::PathBuf;

use parlour_training_jobs::{Deals, Detect, Detection, Job, Reported, Scores, Settings};

use super::{
    bank::TableFlags,
    train::{Common, or_else},
};
use crate::{
    failure::Failure,
    output::{self, Cell, Sheet},
};

/// With fewer, resampling deals gives too narrow an interval.
const ENOUGH_TEST_DEALS: usize = 30;

#[derive(clap::Args)]
pub struct Args {
    /// Stores made by `--out`, or settings in a .toml file. With no store, it plays its own games
    #[arg(value_name = "DIR")]
    sources: Vec<PathBuf>,
    /// What to detect [default: false]
    #[arg(long, value_parser = ["false", "lie", "bluff", "bait"])]
    label: Option<String>,
    /// An agent whose games are kept out of training: a spec, or a label in the store
    #[arg(long, value_name = "AGENT")]
    hold_out: Vec<String>,
    /// Deal the labels out at random. It is a control: the AUC should be 0.5
    #[arg(long)]
    shuffle_labels: bool,
    /// Score this table of `id` and `probability` on the test split, in place of training
    #[arg(long, value_name = "FILE")]
    predictions: Option<PathBuf>,
    #[command(flatten)]
    table: TableFlags,
    #[command(flatten)]
    common: Common,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let is_toml = |path: &PathBuf| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"));
    let (files, stores): (Vec<_>, Vec<_>) = args.sources.into_iter().partition(is_toml);
    if files.len() > 1 {
        return Err(Failure::input("give at most one .toml file"));
    }
    let flags = args.common;
    let file = Detect::read_with(files.first().map(PathBuf::as_path), &flags.changes, &flags.plugins.paths())?;
    let settings = Detect {
        stores: or_else(stores, file.stores),
        game: flags.game.or(file.game),
        agents: or_else(flags.agents, file.agents),
        hold_out: or_else(args.hold_out, file.hold_out),
        plugins: or_else(flags.plugins.paths(), file.plugins),
        games: flags.games.or(file.games),
        label: args.label.unwrap_or(file.label),
        shuffle_labels: args.shuffle_labels || file.shuffle_labels,
        predictions: args.predictions.or(file.predictions),
        columns: args.table.columns.or(file.columns),
        encoding: args.table.encoding.or(file.encoding),
        seed: flags.seed.or(file.seed),
        out: flags.out.or(file.out),
        minutes: flags.minutes.or(file.minutes),
        network: flags.network.unwrap_or(file.network),
        device: flags.device.unwrap_or(file.device),
        threads: flags.threads.unwrap_or(file.threads),
        ..file
    };
    if settings.predictions.is_some() && !settings.hold_out.is_empty() {
        output::complain("warning", "`--hold-out` only marks rows here: your model may have learnt from those agents");
    }
    let reported: Reported<Detect, Detection> = Job::Detect(settings).run()?;
    let detection = &reported.result;
    if detection.deals.test < ENOUGH_TEST_DEALS {
        let few = format!("the test split has fewer than {ENOUGH_TEST_DEALS} deals, so its intervals are rough");
        output::complain("warning", &few);
    }
    Ok(output::print(flags.format, &reported, &sheet(detection))?)
}

fn sheet(detection: &Detection) -> Sheet {
    let Detection { game, label, shuffled, seed, model, training_claims, deals, scores, gain_over_bayes, opponents } =
        detection;
    let header = ["giver", "claims", "base rate", "AUC", "low", "high", "log loss", "ECE"].map(str::to_owned);
    let mut sheet = Sheet::new(header.iter().chain(scores.baselines.keys()));
    let mut add = |name: String, scores: &Scores| {
        let Scores { claims, base_rate, auc, auc_low, auc_high, log_loss, ece, ref baselines } = *scores;
        let figures = [Some(base_rate), auc, auc_low, auc_high, Some(log_loss), Some(ece)];
        let figures = figures.into_iter().chain(baselines.values().copied()).map(|figure| Cell::decimal(figure, 3));
        sheet.rows.push([Cell::Text(name), Cell::count(claims)].into_iter().chain(figures).collect());
    };
    add("(all)".to_owned(), scores);
    for giver in opponents {
        add(format!("{}{}", giver.name, if giver.held_out { " (held out)" } else { "" }), &giver.scores);
    }
    let footer = &mut sheet.footer;
    footer.push(format!("Detecting `{label}` in the test deals of {game}. The last columns are the baselines' AUCs."));
    footer.extend(shuffled.then(|| "The labels were shuffled, as a control: every AUC should be near 0.5.".into()));
    let Deals { train, validation, test } = deals;
    footer.push(format!("Deals: {train} for training, {validation} for validation and {test} for the test."));
    footer.extend(gain_over_bayes.map(|gain| format!("Its AUC is above that of bayes by {gain}.")));
    footer
        .extend((*training_claims > 0).then(|| format!("It learnt from {training_claims} claims, with seed {seed}.")));
    // The agent `detector` is `bayes` with a model, so it plays where that baseline does.
    let use_of_model =
        if scores.baselines.contains_key("bayes") { "Play it as detector:model=" } else { "The model is " };
    footer.extend(model.as_ref().map(|path| format!("{use_of_model}{}", path.display())));
    sheet
}
