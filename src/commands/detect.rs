//! `parlour detect`: learns a bluff detector, scores saved ones or predictions, or runs an arms race.

use std::{
    fs, mem,
    path::{Path, PathBuf},
};

use parlour_detection::{Study, matrix};
use parlour_training_jobs::{
    ArmsRace, Deals, Detect, Detection, Features, Job, Prediction, Reported, Scores, Settings, Tested,
};
use serde_json::json;

use super::{
    bank::TableFlags,
    train::{Common, or_else},
};
use crate::{
    failure::Failure,
    output::{self, Cell, Format, Sheet},
};

/// With fewer, resampling deals gives too narrow an interval.
const ENOUGH_TEST_DEALS: usize = 30;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  parlour detect --game cheat --label lie --out detector
  parlour detect games --model detector --model other
  parlour detect --data claims.csv --label lie
  parlour detect --data new.csv --model detector --write-predictions predictions.csv

Other settings, for --set or the .toml file, with their defaults for games and then for --data:
  history        whether a detector reads the speaker's earlier claims in a series or a table [true]
  network        gru reads a seat's or a speaker's claims in order, and mlp each alone [gru; mlp]
  widths         the layers; in a GRU the last is the cell [[64, 32]]
  ensemble       networks that learn side by side, and are averaged [1; 8]
  epochs         passes over the claims; one that is clearly worse on validation is undone [4; 48]
  minibatch      the most claims in a step [512]
  learning_rate  Adam's first step, which falls in a straight line to zero [0.004]
  weight_decay   the weight of the squared parameters in the loss [0; 0.0005]
In the file, a flag's name has underscores, and the lists are stores, agents, hold_out, plugins and models.")]
pub struct Args {
    /// Stores made by `--out`, or settings in a .toml file. With neither a store nor --data, it plays its own games
    #[arg(value_name = "DIR")]
    sources: Vec<PathBuf>,
    /// A table of labelled claims, with the columns group and the label's, and any of id, split, speaker, listener, text,
    /// suspected and x_*
    #[arg(long, value_name = "FILE")]
    data: Option<PathBuf>,
    /// What to detect: false, lie, bluff or bait, or any column of --data [default: the model's; else the game's first,
    /// or lie in --data]
    #[arg(long)]
    label: Option<String>,
    /// What it reads of a game: raw, for the listener's events alone, or full, for the game's encoding [default: full]
    #[arg(long, value_name = "KIND")]
    features: Option<Features>,
    /// Score this saved detector in place of training. Several give a matrix of detectors by opponents
    #[arg(long = "model", value_name = "PATH")]
    models: Vec<PathBuf>,
    /// Keep the games that it plays, as a new store in this folder
    #[arg(long, value_name = "DIR")]
    keep_games: Option<PathBuf>,
    /// For so many rounds, train a liar against the detector, and then a detector against all liars so far
    #[arg(long, value_name = "ROUNDS")]
    arms_race: Option<u32>,
    /// In an arms race, the decisions that each liar learns from [default: 500000]
    #[arg(long, value_name = "N")]
    decisions: Option<u64>,
    /// An agent whose games are kept out of training: a spec, or a label in the store
    #[arg(long, value_name = "AGENT")]
    hold_out: Vec<String>,
    /// Deal the labels out at random. It is a control: the AUC should be 0.5
    #[arg(long)]
    shuffle_labels: bool,
    /// Score this table of `id` and `probability` in place of training: on the test split, or on every row of --data if
    /// neither file has a split
    #[arg(long, value_name = "FILE")]
    predictions: Option<PathBuf>,
    /// Write each claim's id, split, label and probability to this .csv file. With --model, --data needs no labels
    #[arg(long, value_name = "FILE")]
    write_predictions: Option<PathBuf>,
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
    if let Some(table) = stores.iter().find(|path| path.is_file() && !path.ends_with(parlour_store::FILE_NAME)) {
        let table = table.display();
        return Err(Failure::input(format!("`{table}` is not a store; for a table of claims, give `--data {table}`")));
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
        data: args.data.or(file.data),
        label: args.label.or(file.label),
        features: args.features.unwrap_or(file.features),
        models: or_else(args.models, file.models),
        keep_games: args.keep_games.or(file.keep_games),
        arms_race: args.arms_race.or(file.arms_race),
        decisions: args.decisions.or(file.decisions),
        shuffle_labels: args.shuffle_labels || file.shuffle_labels,
        predictions: args.predictions.or(file.predictions),
        write_predictions: args.write_predictions.or(file.write_predictions),
        columns: args.table.columns.or(file.columns),
        encoding: args.table.encoding.or(file.encoding),
        seed: flags.seed.or(file.seed),
        out: flags.out.or(file.out),
        minutes: flags.minutes.or(file.minutes),
        network: flags.network.or(file.network),
        device: flags.device.unwrap_or(file.device),
        threads: flags.threads.unwrap_or(file.threads),
        ..file
    };
    if settings.arms_race.is_some() {
        let race: Reported<Detect, ArmsRace> = Job::ArmsRace(settings).run()?;
        return Ok(output::print(flags.format, &race, &race_sheet(&race))?);
    }
    if !settings.learns() && !settings.hold_out.is_empty() {
        output::complain("warning", "`--hold-out` only marks rows here: your model may have learnt from those agents");
    }
    let destination = settings.write_predictions.clone();
    destination.iter().try_for_each(|path| check_destination(path, &settings))?;
    let write = |predictions| destination.as_deref().map_or(Ok(()), |path| write_predictions(path, predictions));
    let reported = if settings.learns() {
        let mut reported: Reported<Detect, Detection> = Job::Detect(settings).run()?;
        write(mem::take(&mut reported.result.predictions))?;
        reported
    } else {
        let study = Study::new(&settings)?;
        let predictions = study.predict()?;
        let count = predictions.len();
        write(predictions)?;
        if !study.can_score() {
            return print_unscored(flags.format, &study, count);
        }
        study.score()?
    };
    if reported.result.deals.test < ENOUGH_TEST_DEALS {
        let units = units(&reported.settings);
        let few = format!("the test split has fewer than {ENOUGH_TEST_DEALS} {units}, so its intervals are rough");
        output::complain("warning", &few);
    }
    Ok(output::print(flags.format, &reported, &sheet(&reported))?)
}

/// Before any time is spent on training.
fn check_destination(path: &Path, settings: &Detect) -> Result<(), Failure> {
    let refuse =
        |cause: &str| Err(Failure::input(format!("cannot write predictions to `{}`: {cause}", path.display())));
    let is_same = |data: &PathBuf| data.canonicalize().is_ok_and(|data| path.canonicalize().ok() == Some(data));
    if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("csv")) {
        refuse("the name must end in .csv")
    } else if settings.data.as_ref().is_some_and(is_same) {
        refuse("it is the file of `--data`")
    } else {
        path.parent().map_or(Ok(()), fs::create_dir_all).or_else(|error| refuse(&error.to_string()))
    }
}

fn write_predictions(path: &Path, predictions: Vec<Prediction>) -> Result<(), Failure> {
    let row = |Prediction { id, split, label, probability }| {
        let label = label.map(|label| label.to_string()).unwrap_or_default();
        vec![Cell::Text(id), Cell::Text(split), Cell::Text(label), Cell::Number(format!("{probability:?}"))]
    };
    let (mut bytes, header) = (Vec::new(), Sheet::new(["id", "split", "label", "probability"]));
    output::write_rows(&mut bytes, Format::Csv, header, predictions.into_iter().map(row))?;
    output::replace(path, &bytes)
}

fn print_unscored(format: Format, Study { settings, corpus, .. }: &Study, claims: usize) -> Result<(), Failure> {
    let mut sheet = Sheet::new(["claims"]);
    sheet.rows.push(vec![Cell::count(claims)]);
    sheet.footer.push(format!("Nothing was scored, since that needs test claims with `{}` and without.", corpus.label));
    sheet.footer.extend(where_predictions_are(settings));
    let settings = serde_json::to_value(settings).map_err(Failure::input)?;
    Ok(output::print(format, &json!({ "settings": settings, "claims": claims }), &sheet)?)
}

fn where_predictions_are(settings: &Detect) -> Option<String> {
    settings.write_predictions.as_ref().map(|path| format!("The predictions are in {}", path.display()))
}

/// What the split keeps whole.
fn units(settings: &Detect) -> &'static str {
    if settings.data.is_some() { "groups" } else { "deals or series" }
}

fn sheet(Reported { settings, result, .. }: &Reported<Detect, Detection>) -> Sheet {
    let Detection { game, label, shuffled, seed, training_claims, deals, first, detectors, .. } = result;
    let is_table = settings.data.is_some();
    let mut sheet = if detectors.len() > 1 { matrix_sheet(detectors) } else { givers_sheet(first, is_table) };
    let (footer, Deals { train, validation, test }) = (&mut sheet.footer, deals);
    let scored = if is_table && train + validation == 0 { "every labelled row" } else { "the test split" };
    footer.insert(0, format!("Detecting `{label}` in {game}, on {scored}."));
    footer.extend(shuffled.then(|| "The labels were shuffled, as a control: every AUC should be near 0.5.".into()));
    let units = units(settings);
    footer.push(format!("The {units}: {train} for training, {validation} for validation and {test} for the test."));
    if settings.learns() {
        footer.push(format!("It learnt from {training_claims} claims, with seed {seed}."));
        footer.extend(first.model.as_ref().map(|path| format!("The model is {}", path.display())));
    }
    footer.extend(settings.keep_games.as_ref().map(|path| format!("The games are in {}", path.display())));
    footer.extend(where_predictions_are(settings));
    sheet
}

fn givers_sheet(Tested { threshold, scores: all, opponents, .. }: &Tested, is_table: bool) -> Sheet {
    let who = if is_table { "speaker" } else { "giver" };
    let own = [who, "claims", "base rate", "AUC", "low", "high", "log loss", "ECE", "F1"];
    let mut sheet = Sheet::new(own.into_iter().chain(all.baselines.keys().map(String::as_str)).chain(["gain"]));
    let mut add = |name: String, scores: &Scores| {
        let Scores { claims, base_rate, auc, auc_low, auc_high, log_loss, ece, f1, .. } = *scores;
        let gain = auc.zip(scores.best_baseline_auc()).map(|(own, best)| own - best);
        let figures = [Some(base_rate), auc, auc_low, auc_high, Some(log_loss), Some(ece), f1].into_iter();
        let figures = figures.chain(scores.baselines.values().copied()).chain([gain]);
        let figures = figures.map(|figure| Cell::decimal(figure, 3));
        sheet.rows.push([Cell::Text(name), Cell::count(claims)].into_iter().chain(figures).collect());
    };
    add("(all)".to_owned(), all);
    for giver in opponents {
        add(format!("{}{}", giver.name, if giver.held_out { " (held out)" } else { "" }), &giver.scores);
    }
    sheet.footer.push("After F1 come the baselines' AUCs, and the detector's gain over the best of them.".to_owned());
    if let Some((best, gain)) = all.best_baseline.as_ref().zip(all.gain) {
        sheet.footer.push(format!("The best baseline is {best}, and the gain over it is {gain}."));
    }
    let others = all.baseline_f1.iter().filter_map(|(name, f1)| Some(format!("; {name} has {:.3}", (*f1)?)));
    sheet.footer.push(format!("F1 is at a probability of {threshold:.3}{}.", others.collect::<String>()));
    sheet
}

fn matrix_sheet(detectors: &[Tested]) -> Sheet {
    let matrix = matrix(detectors);
    let mut sheet = Sheet::new(["detector".to_owned()].into_iter().chain(matrix.columns));
    for (name, aucs) in matrix.rows {
        sheet
            .rows
            .push([Cell::Text(name)].into_iter().chain(aucs.into_iter().map(|auc| Cell::decimal(auc, 3))).collect());
    }
    sheet.footer.push(format!("{}.", matrix.title));
    for Tested { model, scores, .. } in detectors {
        if let (Some(model), Some(best), Some(gain)) = (model, &scores.best_baseline, scores.gain) {
            sheet.footer.push(format!("The gain of {} over {best}, its best baseline, is {gain}.", model.display()));
        }
    }
    sheet
}

fn race_sheet(Reported { settings, result, .. }: &Reported<Detect, ArmsRace>) -> Sheet {
    let ArmsRace { game, label, seed, rounds } = result;
    let header = ["round", "win share", "low", "high", "base rate", "AUC before", "AUC after", "best baseline"];
    let mut sheet = Sheet::new(header);
    for round in rounds {
        let (wins, before, after) = (round.win_share, round.before.as_ref(), round.after.as_ref());
        let baseline = after.and_then(Scores::best_baseline_auc);
        let aucs = [before, after].map(|scores| scores?.auc);
        let figures = [Some(wins.value), Some(wins.low), Some(wins.high), after.map(|scores| scores.base_rate)];
        let figures = figures.into_iter().chain(aucs).chain([baseline]).map(|figure| Cell::decimal(figure, 3));
        sheet.rows.push([Cell::count(round.round)].into_iter().chain(figures).collect());
    }
    sheet.footer.extend([
        format!("An arms race over `{label}` in {game}, with seed {seed}."),
        "Each round's liar has that share of the wins among listeners who follow the last detector.".to_owned(),
        "The other columns are of its test claims: before is the last detector, and after is the new one.".to_owned(),
    ]);
    sheet.footer.extend(settings.out.as_ref().map(|path| format!("The models and plots are in {}", path.display())));
    sheet
}
