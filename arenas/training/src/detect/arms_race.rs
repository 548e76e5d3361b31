//! Liars and detectors in turn: each liar is a best response to the last detector, and each detector learns all liars.

use std::path::Path;

use parlour_agents_neural::{Model, Role};
use parlour_arena::random_seed;
use parlour_detection::{Answers, matrix};
use parlour_engine::{Spec, TALK};
use parlour_plot::Plot;
use parlour_training_jobs::{ArmsRace, Detect, Estimate, RaceRound, Reported, Scores, Tested, Train};

use super::{listener::Judge, study};
use crate::{
    Error, Result,
    files::{Folder, MODEL},
    loaded::Loaded,
    train,
};

const DEFAULT_DECISIONS: u64 = 500_000;
const SETTINGS: &str = "settings.json";
/// What the seed is derived for.
const DETECTORS: u64 = 0;
const LIARS: u64 = 1;

pub fn arms_race(given: &Detect) -> Result<Reported<Detect, ArmsRace>> {
    check(given)?;
    let folder = Folder::hold(given.out.as_deref().ok_or_else(|| Error::input("`--arms-race` needs `--out DIR`"))?)?;
    let given = resumed(given, &folder)?;
    let seed = given.seed.unwrap_or_default();
    let part = |round: u32, name: &str| folder.file(&format!("round-{round}")).join(name);
    let detector = |round: u32, of: &Detect| {
        let (seed, out) = (Some(seed.derive(DETECTORS, round.into())), Some(part(round, "detector")));
        study(&Detect { seed, out, arms_race: None, decisions: None, hold_out: Vec::new(), ..of.clone() })
    };
    eprintln!("round 0: a detector learns the field");
    let (mut last, first) = detector(0, &given)?;
    let (game, label) = (first.settings.game.clone(), first.settings.label.clone());
    let decisions = given.decisions.or(Some(DEFAULT_DECISIONS));
    let settings = Detect { game, label, decisions, agents: first.settings.agents, ..given.clone() };
    // The game may have supplied the label.
    check(&settings)?;
    folder.write_json(SETTINGS, &given)?;
    // A liar's last evaluation is five times as long, and so has about as many games in all as a detector has.
    let evaluation_games = (first.settings.games.unwrap_or_default() / (5 * settings.agents.len() as u64)).max(2);

    let (mut everyone, mut rounds) = (settings.clone(), Vec::<RaceRound>::new());
    for round in 1..=given.arms_race.unwrap_or(1) {
        eprintln!("round {round}: a liar learns against the last detector");
        let budget = Train {
            seed: Some(seed.derive(LIARS, round.into())),
            out: Some(part(round, "liar")),
            from: rounds.last().map(|earlier| earlier.liar.clone()),
            evaluation_games,
            ..Train::default()
        };
        let win_share = respond(&settings, budget, &part(round - 1, "detector"), last.corpus.answers.clone())?;

        eprintln!("round {round}: a detector learns the field and all liars so far");
        let (name, liar) = (format!("liar-{round}"), part(round, "liar").join(MODEL));
        let mut spec: Spec = "neural".parse().map_err(Error::run)?;
        spec.set("model", liar.display());
        spec.set("label", &name);
        everyone.agents.push(spec.to_string());
        drop(last);
        let (study, new) = detector(round, &everyone)?;
        let on_liar = |tested: Tested| tested.opponents.into_iter().find(|it| it.name == name).map(|it| it.scores);
        let (before, after) = (on_liar(study.score_model(&part(round - 1, "detector"))?), on_liar(new.result.first));
        rounds.push(RaceRound { round, liar, detector: part(round, "detector").join(MODEL), win_share, before, after });
        folder.write("rounds.svg", plot(&rounds))?;
        last = study;
    }
    let all = (0..=rounds.len() as u32).map(|round| last.score_model(&part(round, "detector")));
    folder.write("matrix.svg", matrix(&all.collect::<Result<Vec<_>>>()?).svg())?;
    let reported = Reported::new(settings, ArmsRace { game: last.corpus.name, label: last.corpus.label, seed, rounds });
    folder.write_json("report.json", &reported.to_report())?;
    Ok(reported)
}

fn check(settings: &Detect) -> Result<()> {
    let game = settings.game.as_deref().map(str::parse::<Spec>).transpose().map_err(Error::input)?;
    if game.is_some_and(|game| game.get(TALK) == Some("on")) {
        Err(Error::input("an arms race has no table talk"))
    } else if settings.label.as_deref() == Some("bait") {
        Err(Error::input("an arms race cannot be about bait, which is no reason to doubt"))
    } else {
        Ok(())
    }
}

/// The settings with their seed. A race in `folder` goes on, for as many rounds as are asked, if it is the same race.
fn resumed(given: &Detect, folder: &Folder) -> Result<Detect> {
    let refusal =
        |path: &Path| Error::Input(format!("`{}` belongs to another run; give another `--out`", path.display()));
    let path = folder.file(SETTINGS);
    if !path.exists() {
        let in_the_way = [MODEL, "report.json"].map(|name| folder.file(name)).into_iter().find(|path| path.exists());
        let seed = Some(given.seed.unwrap_or_else(random_seed));
        return in_the_way.map_or(Ok(Detect { seed, ..given.clone() }), |path| Err(refusal(&path)));
    }
    let stored = std::fs::read(&path).ok().and_then(|bytes| serde_json::from_slice::<Detect>(&bytes).ok());
    let stored = stored.ok_or_else(|| refusal(&path))?;
    let settings = Detect { seed: given.seed.or(stored.seed), ..given.clone() };
    let is_same = settings == Detect { arms_race: given.arms_race, out: given.out.clone(), ..stored };
    is_same.then_some(settings).ok_or_else(|| refusal(&path))
}

/// Trains a liar among the field, whose answers are all those of the `detector`, and gives its share of the wins there.
fn respond(settings: &Detect, budget: Train, detector: &Path, answers: Answers) -> Result<Estimate> {
    let game = settings.game.clone().unwrap_or_default();
    let loaded = Loaded::new(&game, &settings.plugins, None)?;
    let encoder = loaded.game.encoder(None).ok_or_else(|| Error::input("the game has no encoding"))?;
    let model = Model::open(detector, Role::Detector, encoder.layout()).map_err(Error::Run)?;
    let judge = Judge::new(model.network, answers, &loaded.game)?;
    let field = loaded.start_all(&settings.agents)?;
    let listeners = field.iter().map(|agent| judge.advise(agent, &loaded.game)).collect::<Result<_>>()?;
    let Detect { decisions, device, threads, .. } = *settings;
    let training = Train { game, plugins: settings.plugins.clone(), decisions, device, threads, ..budget };
    let standings = train::respond(&training, listeners)?.result.evaluation.agents;
    // Each share is from other games, so their errors add in squares.
    let (shares, count) = (standings.iter().map(|standing| standing.win_share), standings.len() as f64);
    let value = shares.clone().map(|share| share.value).sum::<f64>() / count;
    let margin = shares.map(|share| ((share.high - share.low) / 2.0).powi(2)).sum::<f64>().sqrt() / count;
    Ok(Estimate { value, low: value - margin, high: value + margin })
}

fn plot(rounds: &[RaceRound]) -> String {
    let line = |name: &str, figure: fn(&RaceRound) -> Option<f64>| {
        (name.to_owned(), rounds.iter().filter_map(|round| Some((round.round.into(), figure(round)?))).collect())
    };
    fn auc(scores: &Option<Scores>) -> Option<f64> {
        scores.as_ref()?.auc
    }
    let lines = vec![
        line("liar's win share", |round| Some(round.win_share.value)),
        line("liar's claims with the label", |round| Some(round.after.as_ref()?.base_rate)),
        line("last detector's AUC on it", |round| auc(&round.before)),
        line("new detector's AUC on it", |round| auc(&round.after)),
    ];
    Plot { title: "Liars against detectors", x: "round", y: "share, or AUC", lines, square: false }.svg()
}
