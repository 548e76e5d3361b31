//! `detect`: gathers claims, fits a detector or reads another's predictions, and scores it beside the baselines.

mod baselines;
mod corpus;
mod learn;
mod metrics;
mod predictions;
mod scoring;

use parlour_agents_neural::{Header, Model, Role};
use parlour_arena::random_seed;
use parlour_datasets::Split;
use parlour_engine::Stream;
use parlour_training_jobs::{Deals, Detect, Detection, Giver, Reported};

use self::{corpus::Corpus, scoring::Comparison};
use crate::{
    Error, Result,
    files::{CHECKPOINT, Folder, MODEL},
    net,
};

/// What the seed is derived for.
const GAMES: u64 = 0;
const LABELS: u64 = 1;
const LEARNING: u64 = 2;
const RESAMPLING: u64 = 3;
const BASELINES: u64 = 4;

pub fn detect(settings: &Detect) -> Result<Reported<Detect, Detection>> {
    let (device, seed) = (net::device(settings.device, settings.threads)?, settings.seed.unwrap_or_else(random_seed));
    let stream = |purpose| seed.derive(purpose, 0).stream();
    let folder = settings.out.as_deref().map(Folder::hold).transpose()?;
    folder.iter().try_for_each(|folder| check_free(folder, settings))?;
    let mut resolved = Detect { seed: Some(seed), ..settings.clone() };
    let mut corpus = Corpus::gather(&mut resolved, seed.derive(GAMES, 0))?;
    if settings.shuffle_labels {
        shuffle_labels(&mut corpus, &mut stream(LABELS));
    }
    check_labels(&corpus, Split::Test, &settings.label)?;

    let (mut model, mut training_claims) = (None, 0);
    let probabilities = if let Some(path) = &settings.predictions {
        predictions::read(path, settings, &corpus)?
    } else {
        training_claims = check_labels(&corpus, Split::Train, &settings.label)?;
        let shape = net::shape(settings.network, &settings.widths, corpus.layout.size(), 1)?;
        let network = learn::fit("detector", &corpus, settings, (shape, device), &mut stream(LEARNING))?;
        let probabilities = learn::predict(&network, &corpus);
        if let Some(folder) = folder.as_ref().filter(|_| keeps_model(settings)) {
            let about = format!("detects `{}` in {}, from {training_claims} claims", settings.label, corpus.game);
            let mut header = Header::new(Role::Detector, &corpus.layout, about);
            header.label = Some(settings.label.clone());
            folder.write(MODEL, Model { header, network }.to_bytes().map_err(Error::Run)?)?;
            model = Some(folder.file(MODEL));
        }
        probabilities
    };

    let baselines = baselines::of(&corpus, settings, device, &mut stream(BASELINES))?;
    let stream = &mut stream(RESAMPLING);
    let all =
        Comparison::new(&corpus, &probabilities, &baselines, None).ok_or(Error::input("there are no test claims"))?;
    let giver = |(at, (name, held_out)): (usize, &(String, bool))| {
        let scores = Comparison::new(&corpus, &probabilities, &baselines, Some(at))?.scores(stream);
        Some(Giver { name: name.clone(), held_out: *held_out, scores })
    };
    let opponents = corpus.agents.iter().enumerate().filter_map(giver).collect();
    let (scores, gain_over_bayes) = (all.scores(stream), all.gain_over_bayes(stream));
    let [train, validation, test] = [Split::Train, Split::Validation, Split::Test].map(|split| corpus.deals(split));
    let deals = Deals { train, validation, test };
    let (game, label, shuffled) = (corpus.game, settings.label.clone(), settings.shuffle_labels);
    let title = format!("{label} claims in {game}{}", if shuffled { ", with shuffled labels" } else { "" });
    let detection =
        Detection { game, label, shuffled, seed, model, training_claims, deals, scores, gain_over_bayes, opponents };
    let reported = Reported::new(resolved, detection);
    if let Some(folder) = &folder {
        folder.write("roc.svg", all.roc_svg(&title))?;
        folder.write("reliability.svg", all.reliability_svg(&title))?;
        folder.write_json("report.json", &reported.to_report())?;
    }
    Ok(reported)
}

/// A control's model has learnt nothing, and must not be taken for a detector.
fn keeps_model(settings: &Detect) -> bool {
    settings.predictions.is_none() && !settings.shuffle_labels
}

/// Only a detector is replaced, and only by another: a report must be that of the model beside it.
fn check_free(folder: &Folder, settings: &Detect) -> Result<()> {
    let is_detector = |bytes: Vec<u8>| Model::from_bytes(&bytes).is_ok_and(|model| model.header.role == Role::Detector);
    let is_replaced = keeps_model(settings) && std::fs::read(folder.file(MODEL)).is_ok_and(is_detector);
    let in_the_way = [Some(CHECKPOINT), (!is_replaced).then_some(MODEL)].into_iter().flatten();
    match in_the_way.map(|name| folder.file(name)).find(|path| path.exists()) {
        Some(path) => Err(Error::Input(format!("`{}` belongs to another run; give another `--out`", path.display()))),
        None => Ok(()),
    }
}

fn shuffle_labels(corpus: &mut Corpus, stream: &mut Stream) {
    let mut labels: Vec<_> = corpus.examples.iter().filter_map(|example| example.label).collect();
    stream.shuffle(&mut labels);
    let slots = corpus.examples.iter_mut().filter_map(|example| example.label.as_mut());
    slots.zip(labels).for_each(|(slot, label)| *slot = label);
}

/// How many labelled claims `split` has, provided that some have the label and some do not.
fn check_labels(corpus: &Corpus, split: Split, label: &str) -> Result<u64> {
    let count = |wanted| corpus.labelled(split).filter(|&(_, _, has)| has == wanted).count() as u64;
    let (with, without) = (count(true), count(false));
    let holds_out = corpus.agents.iter().any(|&(_, is_held_out)| is_held_out);
    let has_no_deal = corpus.sequences(split).is_empty();
    let hint = match label {
        _ if has_no_deal && split == Split::Train && holds_out => "use more games, or hold fewer agents out",
        _ if has_no_deal => "it has no deal yet, so use more games: a deal may take hundreds",
        _ if with + without == 0 => "this label needs agents that note their beliefs",
        _ if corpus.examples.iter().all(|example| example.answer.hat.is_none()) => {
            "use more games, and seat agents that do it only sometimes"
        }
        "false" => "use more games, with fog or with agents that forget",
        _ => "seat agents that do it only sometimes, such as `bayes:lie=0.2,bluff=0.5,bait=0.2`",
    };
    if with == 0 || without == 0 {
        let split = split.name();
        return Err(Error::Input(format!(
            "the {split} split has {with} `{label}` claims and {without} others; {hint}"
        )));
    }
    Ok(with + without)
}
