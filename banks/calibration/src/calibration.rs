//! What a fit found, and the bank that follows from it.

use std::collections::{BTreeMap, BTreeSet};

use parlour_engine::Question;
use parlour_tables::quoted;
use serde::Serialize;

use crate::{
    Record, ability,
    curve::{Curve, SLOPES},
    marginal,
    record::{Item, Player},
};

/// Below this many answers, a question's difficulty is mostly the prior's.
const FEW_ANSWERS: u64 = 10;

/// A question's curve, whether the answer was right, and its category.
type Answered<'a> = (&'a Curve, bool, Option<&'a str>);

/// The fitted model. Difficulty and ability are on one scale.
#[derive(Clone, Debug, Serialize)]
pub struct Calibration {
    /// How many answers were fitted.
    pub answers: u64,
    /// The marginal log-likelihood, without the prior on the questions.
    pub log_likelihood: f64,
    /// Whether the fit settled.
    pub converged: bool,
    /// The questions' mean discrimination, for `scholar`, which has one for them all.
    pub discrimination: f64,
    /// In the order first met.
    pub questions: Vec<QuestionFit>,
    /// In the order first met.
    pub players: Vec<PlayerFit>,
    /// What the user should know about the record or the fit.
    pub warnings: Vec<String>,
    /// The bank with each answered question's difficulty; empty if the record came with no bank.
    #[serde(skip)]
    pub bank: Vec<Question>,
}

/// P(right) = guessing + (1 − guessing) × logistic(discrimination × (ability − difficulty)).
#[derive(Clone, Debug, Serialize)]
pub struct QuestionFit {
    /// Its words, or its name in the record.
    pub question: String,
    /// How often it was answered.
    pub answers: u64,
    /// How often rightly.
    pub right: u64,
    /// The ability at which half of the players know it.
    pub difficulty: f64,
    /// How sharply it tells players apart.
    pub discrimination: f64,
    /// One over its number of options, or 0.
    pub guessing: f64,
}

/// One player's ability.
#[derive(Clone, Debug, Serialize)]
pub struct PlayerFit {
    /// Its name, or its line in the record.
    pub name: String,
    /// How many questions it answered.
    pub answers: usize,
    /// How many rightly.
    pub right: usize,
    /// The mode of the posterior.
    pub ability: f64,
    /// The ability's, with the questions' curves taken as known.
    pub standard_error: f64,
    /// Its ability in each of the bank's categories that it met, shrunk towards its overall ability.
    pub abilities: BTreeMap<String, f64>,
}

impl Record {
    /// Fits the model.
    pub fn fit(&self) -> Calibration {
        let marginal::Marginal { curves, log_likelihood, converged } = marginal::fit(self);
        let (questions, mut bank) = (self.questions(&curves), self.bank.clone());
        for (item, curve) in self.items.iter().zip(&curves) {
            item.places.iter().for_each(|&at| bank[at].difficulty = Some((curve.difficulty() * 1e3).round() / 1e3));
        }
        Calibration {
            answers: questions.iter().map(|question| question.answers).sum(),
            log_likelihood,
            converged,
            discrimination: curves.iter().map(|curve| curve.slope).sum::<f64>() / curves.len() as f64,
            players: self.abilities(&curves),
            warnings: self.warnings(&questions, converged),
            questions,
            bank,
        }
    }

    fn questions(&self, curves: &[Curve]) -> Vec<QuestionFit> {
        let fit = |(item, curve): (&Item, &Curve)| {
            let count = |only_right: bool| {
                let answers = item.answers.iter().filter(|answer| answer.correct || !only_right);
                answers.map(|answer| self.players[answer.player as usize].count as u64).sum()
            };
            QuestionFit {
                question: item.name.clone(),
                answers: count(false),
                right: count(true),
                difficulty: curve.difficulty(),
                discrimination: curve.slope,
                guessing: curve.guessing,
            }
        };
        self.items.iter().zip(curves).map(fit).collect()
    }

    fn abilities(&self, curves: &[Curve]) -> Vec<PlayerFit> {
        let mut by_player = vec![Vec::new(); self.players.len()];
        for (item, curve) in self.items.iter().zip(curves) {
            let category = item.places.first().and_then(|&at| self.bank[at].category.as_deref());
            for answer in &item.answers {
                by_player[answer.player as usize].push((curve, answer.correct, category));
            }
        }
        let fit = |(player, answers): (&Player, Vec<Answered<'_>>)| {
            let among = |wanted: Option<&str>, mean| {
                let answers = answers.iter().filter(|(.., category)| wanted.is_none() || *category == wanted);
                ability::estimate(answers.map(|&(curve, correct, _)| (curve, correct)), mean)
            };
            let (ability, standard_error) = among(None, 0.0);
            let categories: BTreeSet<_> = answers.iter().filter_map(|&(.., category)| category).collect();
            PlayerFit {
                name: player.name.clone(),
                answers: answers.len(),
                right: answers.iter().filter(|&&(_, correct, _)| correct).count(),
                ability,
                standard_error,
                abilities: categories.into_iter().map(|name| (name.into(), among(Some(name), ability).0)).collect(),
            }
        };
        self.players.iter().zip(by_player).map(fit).collect()
    }

    fn warnings(&self, questions: &[QuestionFit], converged: bool) -> Vec<String> {
        let is_unmatched = |at: usize| !self.bank.is_empty() && self.items[at].places.is_empty();
        let findings: [(&str, &dyn Fn(usize) -> bool); 4] = [
            ("questions that are not in the bank", &is_unmatched),
            ("questions whose words stand for several in the bank", &|at| self.items[at].places.len() > 1),
            ("questions with under 10 answers, which lean on the prior", &|at| questions[at].answers < FEW_ANSWERS),
            ("questions on which better players do no better, so that the answer may be wrong", &|at| {
                questions[at].discrimination < SLOPES.start() + 1e-3
            }),
        ];
        let mut warnings = self.warnings.clone();
        for (finding, holds) in findings {
            let found: Vec<_> = (0..questions.len()).filter(|&at| holds(at)).collect();
            if let Some(&first) = found.first() {
                warnings.push(format!("{finding}: {}, such as {}", found.len(), quoted(&questions[first].question)));
            }
        }
        // One question of the bank may have been answered under several hashes.
        let unanswered =
            self.bank.len() - self.items.iter().flat_map(|item| &item.places).collect::<BTreeSet<_>>().len();
        let counts = [
            ("questions of the bank that nobody answered, which are left as they were", unanswered as u64),
            ("answers left out because the player had met the question before", self.repeats),
        ];
        warnings.extend(counts.iter().filter(|(_, count)| *count > 0).map(|(what, count)| format!("{what}: {count}")));
        warnings.extend((!converged).then(|| "the fit had not settled when it was stopped".to_owned()));
        warnings
    }
}

#[test]
fn a_question_that_was_answered_under_several_hashes_counts_once() {
    let bank = ["Who?", "Why?"].map(|words| Question { question: words.into(), ..Question::default() }).into();
    let answers = "player,question,question_hash,correct\nAda,Who?,a1,1\nBen,Who?,b2,0\nCy,Who?,c3,1\n";
    let warnings =
        Record::parse(answers.into(), &crate::Context { bank, ..Default::default() }).unwrap().fit().warnings;
    assert!(warnings.iter().any(|warning| warning.ends_with("left as they were: 1")), "{warnings:?}");
}
