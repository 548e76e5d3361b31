//! Finds pairs whose results against each other their strengths cannot explain.
//!
//! Honest agents suit some opponents better than others, and enough games would show that of every pair. So a pair has
//! to stand out both from luck and from how far the other pairs stray.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{Round, round::expected_lead};
use crate::{
    fit::{DEFAULT_PRIOR, peak, with_prior},
    proportion::Student,
};

/// The chance of any false alarm in a season of any length.
const FALSE_ALARMS: f64 = 0.05;
/// Half of that chance is spent by this night.
const HALF_SPENT: f64 = 20.0;
/// So many of the last nights are looked at together, since a pair may have begun lately or may seldom meet.
const SPANS: [usize; 3] = [1, 4, Matchups::NIGHTS];
/// What is assumed of honest pairs: how far they stray in log strength, and how many pairs that assumption is worth.
const USUAL_STRAY: (f64, f64) = (0.2, 4.0);

/// How each pair did in one night, beside what that night's strengths expected.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Matchups {
    /// In a ranking by score, the lead that the sums are measured in.
    usual_lead: Option<f64>,
    pairs: Vec<((usize, usize), Sums)>,
}

/// Over a pair's meetings.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct Sums {
    meetings: f64,
    leads: f64,
    expected: f64,
    /// The variance of the leads by the model, and their squared errors.
    variance: f64,
    errors: f64,
}

/// A pair that stands out.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Suspicion {
    /// The agent that did too well.
    pub gainer: usize,
    /// The agent that it did too well against.
    pub giver: usize,
    /// How many of the last nights show it.
    pub nights: usize,
    /// The games that they shared in those.
    pub games: u64,
    /// How often the gainer finished above the giver, with a tie as a half; or by score, its mean lead.
    pub result: f64,
    /// The same, as their strengths expected.
    pub expected: f64,
}

impl Matchups {
    /// The most nights that [`suspicions`](Self::suspicions) looks back.
    pub const NIGHTS: usize = 16;

    /// Of all the games of a night, each on a deal of its own.
    pub fn of(night: &Round) -> Self {
        let by_score = night.places().is_none();
        let Some(usual_lead) = night.usual_lead() else { return Self::default() };
        let unit = if by_score { usual_lead } else { 1.0 };
        let model = night.in_pairs(unit);
        let posterior = |point: &[f64]| with_prior(model.evaluate(point), point, DEFAULT_PRIOR / 100.0);
        let (strengths, ..) = peak(vec![0.0; night.agents], &[], &posterior);
        let pairs = night.pairs.iter().map(|(&(a, b), pair)| {
            let (meetings, leads) = (pair.meetings.iter().sum::<f64>(), pair.leads.iter().sum::<f64>() / unit);
            let (mean, variance) = expected_lead(strengths[a] - strengths[b], by_score);
            let errors = pair.squares / (unit * unit) - 2.0 * mean * leads + meetings * mean * mean;
            ((a, b), Sums { meetings, leads, expected: meetings * mean, variance: meetings * variance, errors })
        });
        Self { usual_lead: by_score.then_some(usual_lead), pairs: pairs.collect() }
    }

    /// The pairs that stand out after `night`, which counts from 1. `recent` ends with that night.
    ///
    /// An agent is named only in its clearest pair, since collusion distorts what is expected of all its others.
    pub fn suspicions(recent: &[Self], night: u32) -> Vec<Suspicion> {
        let left_after = |night: u32| HALF_SPENT / (HALF_SPENT + f64::from(night));
        let chance = FALSE_ALARMS * (left_after(night.saturating_sub(1)) - left_after(night)) / SPANS.len() as f64;
        let spans = SPANS.iter().map(|&span| &recent[recent.len().saturating_sub(span)..]);
        let mut all: Vec<_> = spans.flat_map(|nights| among(nights, chance)).collect();
        all.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut found = Vec::<Suspicion>::new();
        for (_, new) in all {
            let is_named = |agent: &usize| found.iter().any(|old| [old.gainer, old.giver].contains(agent));
            found.extend((![new.gainer, new.giver].iter().any(is_named)).then_some(new));
        }
        found
    }
}

/// The pairs that stand out over `nights`, each with how far, and with this `chance` that an honest one does.
fn among(nights: &[Matchups], chance: f64) -> Vec<(f64, Suspicion)> {
    let mut pairs = BTreeMap::<_, Sums>::new();
    for (agents, more) in nights.iter().flat_map(|night| &night.pairs) {
        let sums = pairs.entry(*agents).or_default();
        sums.meetings += more.meetings;
        sums.leads += more.leads;
        sums.expected += more.expected;
        sums.variance += more.variance;
        sums.errors += more.errors;
    }
    let usual_lead = nights.iter().rev().find_map(|night| night.usual_lead);
    let chance = chance / pairs.len().max(1) as f64;
    let beyond_luck = Student::NORMAL.threshold(chance);
    let suspicion = |(&(a, b), sums): (&(usize, usize), &Sums)| {
        // Either variance alone can be too small: the model's for wild scores, and the errors' for a rare upset.
        let by_luck = (sums.leads - sums.expected).abs() / sums.variance.max(sums.errors).sqrt();
        if by_luck <= beyond_luck || by_luck.is_nan() {
            return None;
        }
        let gap = |leads: f64| match usual_lead {
            Some(_) => 2.0 * leads / sums.meetings,
            None => 2.0 * (leads / (sums.meetings + 1.0)).atanh(),
        };
        let others = pairs.iter().filter(|((c, d), _)| ![a, b].contains(c) && ![a, b].contains(d));
        let (stray, student) = stray_of(&others.collect::<Vec<_>>());
        let by_matchup = (gap(sums.leads) - gap(sums.expected)).abs() / stray;
        // The two sources of doubt are joined as in Banerjee's test.
        let clearness = (beyond_luck / by_luck).hypot(student.threshold(chance) / by_matchup).recip();
        let (gainer, giver, sign) = if sums.leads > sums.expected { (a, b, 1.0) } else { (b, a, -1.0) };
        let [result, expected] = [sums.leads, sums.expected].map(|leads| {
            let mean = sign * leads / sums.meetings;
            usual_lead.map_or((1.0 + mean) / 2.0, |lead| mean * lead)
        });
        let (nights, games) = (nights.len(), sums.meetings as u64);
        (clearness > 1.0).then_some((clearness, Suspicion { gainer, giver, nights, games, result, expected }))
    };
    pairs.iter().filter_map(suspicion).collect()
}

/// How far these pairs stray from their strengths, in log strength, beyond what is surely luck.
fn stray_of(pairs: &[(&(usize, usize), &Sums)]) -> (f64, Student) {
    let agents: BTreeSet<_> = pairs.iter().flat_map(|((a, b), _)| [a, b]).collect();
    let (count, freedom) = (pairs.len().max(1) as f64, pairs.len().saturating_sub(agents.len()) as f64);
    let surely_luck = ((freedom - 2.0 * (2.0 * count).sqrt()) / count).max(0.0);
    let (mut excess, mut weight) = (0.0, f64::EPSILON);
    for (_, sums) in pairs {
        let error = sums.leads - sums.expected;
        let luck = (sums.errors - error * error / sums.meetings) * sums.meetings / (sums.meetings - 1.0).max(1.0);
        excess += error * error - surely_luck * luck;
        weight += (sums.variance / 2.0).powi(2);
    }
    let (usual, worth) = USUAL_STRAY;
    let variance = (freedom * (excess / weight).max(0.0) + worth * usual * usual) / (freedom + worth);
    (variance.sqrt(), Student { freedom: freedom + worth })
}
