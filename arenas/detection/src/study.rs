//! One run of `detect`: its claims, what is tested on them, and what it leaves in its folder.

use std::path::{Path, PathBuf};

use parlour_agents_neural::Network;
use parlour_arena::random_seed;
use parlour_datasets::Split;
use parlour_engine::{Seed, Stream};
use parlour_training_jobs::{
    Deals, Detect, Detection, Error, Prediction, Reported, Result, Settings, Tested,
    files::{CHECKPOINT, Folder, MODEL},
};

use crate::{
    Corpus, Rows,
    baselines::{self, Baseline, LOGISTIC},
    detector::{Detector, unusable},
    inputs::Inputs,
    logistic,
    metrics::sigmoid,
    predictions,
    scoring::{Scoring, matrix},
    sources::{self, check_labels},
};

/// What the seed is derived for.
const GAMES: u64 = 0;
const LABELS: u64 = 1;
const LEARNING: u64 = 2;
const RESAMPLING: u64 = 3;

/// The splits that a report needs probabilities for.
const UNSEEN: [Split; 2] = [Split::Validation, Split::Test];

/// Claims that are ready for detectors.
pub struct Study {
    /// With the defaults filled in.
    pub settings: Detect,
    /// The claims.
    pub corpus: Corpus,
    seed: Seed,
    saved: Vec<(PathBuf, Detector)>,
    folder: Option<Folder>,
}

impl Study {
    /// Reads or plays the claims, once the models and the folder are known to be sound.
    pub fn new(given: &Detect) -> Result<Self> {
        given.check()?;
        let seed = given.seed.unwrap_or_else(random_seed);
        let mut settings = Detect { seed: Some(seed), ..given.clone() };
        let saved = given.models.iter().map(|path| Ok((path.clone(), Detector::open(path)?)));
        let saved = saved.collect::<Result<Vec<_>>>()?;
        settings.label = settings.label.or_else(|| saved.first().map(|(_, detector)| detector.label()));
        let folder = given.out.as_deref().map(Folder::hold).transpose()?;
        folder.iter().try_for_each(|folder| check_free(folder, given, None))?;
        let mut corpus = sources::gather(&mut settings, &saved, seed.derive(GAMES, 0))?;
        folder.iter().try_for_each(|folder| check_free(folder, given, Some(&corpus)))?;
        predictions::check_ids(&corpus)?;
        if given.shuffle_labels {
            corpus.shuffle_labels(&mut seed.derive(LABELS, 0).stream());
        }
        if !given.predicts() || corpus.examples.is_empty() {
            check_labels(&corpus, Split::Test, &settings)?;
        }
        baselines::fit_tone(&mut corpus);
        Ok(Self { settings, corpus, seed, saved, folder })
    }

    /// Makes a detector around the network that `fit` learns, and scores it.
    pub fn learn(
        &self,
        fit: impl FnOnce(&Rows, &mut Stream) -> Result<Network>,
    ) -> Result<Reported<Detect, Detection>> {
        let training_claims = check_labels(&self.corpus, Split::Train, &self.settings)?;
        let inputs = Inputs::fit(&self.corpus, &self.settings);
        let rows = inputs.rows(&self.corpus).map_err(Error::Input)?;
        let network = fit(&rows, &mut self.seed.derive(LEARNING, 0).stream())?;
        let weights = logistic::fit(&self.corpus, &rows);
        let logistic = self.linear(&rows, &weights);
        let detector = Detector::new(&self.corpus, (inputs, &rows), network, weights);
        let probabilities = detector.probabilities(&self.corpus, &rows, &UNSEEN);
        let mut tested = self.test(&probabilities, None, Some(&logistic), true)?;
        if let Some(folder) = self.folder.as_ref().filter(|_| keeps_model(&self.settings)) {
            folder.write(MODEL, detector.to_bytes(tested.threshold)?)?;
            tested.model = Some(folder.file(MODEL));
        }
        let mut reported = self.report(tested, Vec::new(), training_claims)?;
        if self.settings.write_predictions.is_some() {
            reported.result.predictions = predictions::make(&detector, &self.corpus, &rows)?;
        }
        Ok(reported)
    }

    /// What the saved detector makes of every claim, if the settings ask for that.
    pub fn predict(&self) -> Result<Vec<Prediction>> {
        let Some((path, detector)) = self.saved.first().filter(|_| self.settings.predicts()) else {
            return Ok(Vec::new());
        };
        let rows = detector.rows(&self.corpus).map_err(|cause| unusable(path, &cause))?;
        predictions::make(detector, &self.corpus, &rows)
    }

    /// Whether some test claims have the label and some do not. Only a study that [predicts](Self::predict) may lack that.
    pub fn can_score(&self) -> bool {
        !self.corpus.counts(Split::Test).contains(&0)
    }

    /// Scores the predictions or the saved detectors of the settings.
    pub fn score(&self) -> Result<Reported<Detect, Detection>> {
        if let Some(path) = &self.settings.predictions {
            let probabilities = predictions::read(path, &self.settings, &self.corpus)?;
            let fitted = self.can_fit().then(|| Inputs::fit(&self.corpus, &self.settings).rows(&self.corpus));
            let rows = fitted.transpose().map_err(Error::Input)?;
            let logistic = rows.map(|rows| self.linear(&rows, &logistic::fit(&self.corpus, &rows)));
            return self.report(self.test(&probabilities, None, logistic.as_ref(), true)?, Vec::new(), 0);
        }
        let mut fitted = None;
        let test =
            |(at, (path, detector)): (usize, &(PathBuf, _))| self.test_saved(path, detector, &mut fitted, at == 0);
        let detectors = self.saved.iter().enumerate().map(test).collect::<Result<Vec<_>>>()?;
        if let Some(folder) = &self.folder {
            folder.write("matrix.svg", matrix(&detectors).svg())?;
        }
        let first = detectors.first().ok_or_else(|| Error::input("there is no model to score"))?;
        self.report(first.clone(), detectors, 0)
    }

    /// Scores one more saved detector of a game's tensor, and writes nothing.
    pub fn score_model(&self, path: &Path) -> Result<Tested> {
        self.test_saved(path, &Detector::open(path)?, &mut None, false)
    }

    /// `fitted` is the last `logistic`, which serves again for the same inputs.
    fn test_saved(
        &self,
        path: &Path,
        detector: &Detector,
        fitted: &mut Option<(Inputs, Baseline)>,
        is_plotted: bool,
    ) -> Result<Tested> {
        let rows = detector.rows(&self.corpus).map_err(|cause| unusable(path, &cause))?;
        if detector.label() != self.corpus.label {
            let (path, own, label) = (path.display(), detector.label(), &self.corpus.label);
            eprintln!("note: `{path}` learnt to detect `{own}`, and is scored on `{label}`");
        }
        if !self.can_fit() {
            *fitted = detector.linear().map(|weights| (detector.inputs().clone(), self.linear(&rows, weights)));
        } else if fitted.as_ref().is_none_or(|(inputs, _)| inputs != detector.inputs()) {
            *fitted = Some((detector.inputs().clone(), self.linear(&rows, &logistic::fit(&self.corpus, &rows))));
        }
        let probabilities = detector.probabilities(&self.corpus, &rows, &UNSEEN);
        let logistic = fitted.as_ref().map(|it| &it.1);
        let tested = self.test(&probabilities, detector.threshold(), logistic, is_plotted)?;
        Ok(Tested { model: Some(path.to_owned()), ..tested })
    }

    fn can_fit(&self) -> bool {
        !self.corpus.counts(Split::Train).contains(&0)
    }

    fn linear(&self, rows: &Rows, weights: &[f32]) -> Baseline {
        let scores = (0..self.corpus.examples.len()).map(|row| sigmoid(rows.dot(row, weights))).collect();
        Baseline { name: LOGISTIC, scores }
    }

    fn test(
        &self,
        probabilities: &[f32],
        threshold: Option<f32>,
        logistic: Option<&Baseline>,
        is_plotted: bool,
    ) -> Result<Tested> {
        if self.corpus.labelled(Split::Test).any(|(row, _)| probabilities[row].is_nan()) {
            return Err(Error::input(predictions::NOT_A_NUMBER));
        }
        let scoring = Scoring::new(&self.corpus, probabilities, threshold, logistic);
        if let Some(folder) = self.folder.as_ref().filter(|_| is_plotted) {
            let control = if self.settings.shuffle_labels { ", with shuffled labels" } else { "" };
            let title = format!("{} claims in {}{control}", self.corpus.label, self.corpus.name);
            scoring.plots(&title).into_iter().try_for_each(|(name, svg)| folder.write(name, svg))?;
        }
        Ok(scoring.tested(&mut self.seed.derive(RESAMPLING, 0).stream()))
    }

    fn report(
        &self,
        first: Tested,
        detectors: Vec<Tested>,
        training_claims: u64,
    ) -> Result<Reported<Detect, Detection>> {
        let [train, validation, test] = [Split::Train, Split::Validation, Split::Test].map(|it| self.corpus.groups(it));
        let detection = Detection {
            game: self.corpus.name.clone(),
            label: self.corpus.label.clone(),
            shuffled: self.settings.shuffle_labels,
            seed: self.seed,
            training_claims,
            deals: Deals { train, validation, test },
            first,
            detectors,
            predictions: Vec::new(),
        };
        let reported = Reported::new(self.settings.clone(), detection);
        self.folder.iter().try_for_each(|folder| folder.write_json("report.json", &reported.to_report()))?;
        Ok(reported)
    }
}

/// A control's model has learnt nothing, and must not be taken for a detector.
fn keeps_model(settings: &Detect) -> bool {
    settings.learns() && !settings.shuffle_labels
}

/// Only a detector is replaced, and only by another of the same game or table, which is known once there is a `corpus`.
/// A report must be that of the model beside it.
fn check_free(folder: &Folder, settings: &Detect, corpus: Option<&Corpus>) -> Result<()> {
    let is_alike = |detector: Detector| corpus.is_none_or(|corpus| detector.shares_source(corpus));
    let is_replaced = keeps_model(settings) && Detector::open(&folder.file(MODEL)).is_ok_and(is_alike);
    let in_the_way = [Some(CHECKPOINT), (!is_replaced).then_some(MODEL)].into_iter().flatten();
    match in_the_way.map(|name| folder.file(name)).find(|path| path.exists()) {
        Some(path) => Err(Error::Input(format!("`{}` belongs to another run; give another `--out`", path.display()))),
        None => Ok(()),
    }
}
