//! What a set of games adds up to. It holds only counts, so the order of games and merges makes no difference.

use std::collections::BTreeMap;

use parlour_engine::{Ending, MAX_SEATS, Outcome, PlayedFor, Seat, Statistic};
use parlour_host::{Fault, FaultKind};
use parlour_ratings::{
    Analysis, DealScores, Evidence, MeanScore, Options, Placing, Scores, Scoring, Standing, WinShares,
};
use parlour_store::{GameId, GameRecord, Manifest};

use crate::{field::Field, lineup::Lineup, positions::Positions};

/// The blocks of deals between two looks of a sequential test.
pub(crate) const DUEL_BLOCKS: u64 = 32;
/// Intervals treat a block of deals as one, so that the seats cancel in it. So many come first whose deals count singly,
/// which gives a short run all the batches that intervals are drawn from. A series always counts as one.
const BLOCKS_COUNTED_BY_DEAL: u64 = 64;

/// A game that is over, whether just played or read from a store.
pub(crate) struct Finished<'a> {
    pub id: GameId,
    pub seating: Lineup,
    pub outcome: &'a Outcome,
    pub fault: Option<&'a Fault>,
    pub counts: &'a [i32],
    pub decisions: u64,
}

impl<'a> From<&'a GameRecord> for Finished<'a> {
    fn from(GameRecord { id, seating, outcome, fault, counts, decisions, .. }: &'a GameRecord) -> Self {
        let seating = seating.iter().map(|&entrant| entrant as u16).collect();
        Self { id: *id, seating, outcome, fault: fault.as_ref(), counts, decisions: *decisions }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Summary {
    pub games: u64,
    /// The deals that have a game. Whoever goes through them counts them.
    pub deals: u64,
    pub truncated: u64,
    pub forfeited: u64,
    /// Games of the plan that have not been played.
    pub missing: u64,
    pub decisions: u64,
    pub entrants: Vec<Account>,
    pub duel: Option<Duel>,
    pub positions: Positions,
    /// See [`Manifest::series`].
    series: Option<u64>,
    results: Results,
    scores: Scores,
    played_for: PlayedFor,
    /// See [`Rules::block`](crate::draw::Rules::block).
    block: u64,
}

/// A match needs only win shares, which cost a fraction of what ratings do.
#[derive(Clone, Debug)]
enum Results {
    Wins(WinShares),
    Rated(Box<Evidence>),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Account {
    pub games: u64,
    /// Seats filled in games that nobody forfeited, which are the games that `counts` covers.
    pub seats: u64,
    pub counts: Vec<i64>,
    /// Its scores in those games.
    pub score: i64,
    pub faults: BTreeMap<FaultKind, Faults>,
}

#[derive(Clone, Debug)]
pub(crate) struct Faults {
    pub count: u64,
    /// The game with the lowest id, and the cause in it.
    pub first: (GameId, String),
}

/// A challenger's points against the other entrant, and the points possible, for each block of one batch.
#[derive(Clone, Debug)]
pub(crate) struct Duel {
    pub challenger: u16,
    pub holder: u16,
    pub blocks: [(u64, u64); DUEL_BLOCKS as usize],
}

impl Summary {
    pub fn new(manifest: &Manifest, entrants: usize, is_rated: bool, block: u64) -> Self {
        let (counters, played_for) = (Statistic::counters(&manifest.statistics), manifest.played_for());
        let ranks_by_score = is_rated && played_for != PlayedFor::Places;
        Self {
            games: 0,
            deals: 0,
            truncated: 0,
            forfeited: 0,
            missing: 0,
            decisions: 0,
            entrants: vec![Account { counts: vec![0; counters], ..Account::default() }; entrants],
            results: if is_rated {
                Results::Rated(Box::new(Evidence::new(entrants)))
            } else {
                Results::Wins(WinShares::new(entrants))
            },
            scores: if ranks_by_score { Scores::for_ranking(entrants) } else { Scores::new(entrants) },
            duel: None,
            positions: Positions::new(manifest.series.unwrap_or(0), entrants),
            series: manifest.series.filter(|&games| games > 0).map(u64::from),
            played_for,
            block: block.max(manifest.series.unwrap_or(1).into()),
        }
    }

    pub fn is_rated(&self) -> bool {
        matches!(self.results, Results::Rated(_))
    }

    #[inline]
    pub fn add(&mut self, game: &Finished<'_>) {
        self.games += 1;
        self.decisions += game.decisions;
        self.truncated += u64::from(game.outcome.ending == Ending::Truncated);
        let mut placings = [Placing { agent: 0, place: 0 }; MAX_SEATS];
        for (seat, &entrant) in Seat::first(game.seating.len()).zip(&game.seating) {
            placings[seat.index()] = Placing { agent: entrant.into(), place: game.outcome.place(seat) };
            self.entrants[usize::from(entrant)].games += u64::from(!game.seating[..seat.index()].contains(&entrant));
        }
        let placings = &placings[..game.seating.len()];
        let block = if self.block == 1 { game.id.deal } else { game.id.deal / self.block };
        let cluster = match self.series {
            _ if block >= BLOCKS_COUNTED_BY_DEAL => block,
            None => game.id.deal,
            Some(games) => game.id.deal / games,
        };
        // They are written in place, since copying an array that was just written stalls the processor.
        let mut scorings = [Scoring { agent: 0, score: 0 }; MAX_SEATS];
        let scorings = self.score(game, &mut scorings[..game.seating.len()]);
        scorings.into_iter().for_each(|scorings| self.scores.add(cluster, scorings));
        if let Some(games) = self.series {
            let offender = match game.outcome.ending {
                Ending::Forfeited(seat) => Some(game.seating[seat.index()].into()),
                Ending::Finished | Ending::Truncated => None,
            };
            let scorings = scorings.filter(|_| self.played_for != PlayedFor::Places);
            self.positions.add((game.id.deal % games) as u32, cluster, placings, scorings, offender);
        }
        if let Some(duel) = &mut self.duel {
            let (challenger, holder) = (duel.challenger.into(), duel.holder.into());
            let (points, possible) =
                match (scorings.filter(|_| self.played_for != PlayedFor::Places), game.outcome.ending) {
                    (Some(scorings), _) => DealScores::of_scores(scorings, challenger, holder),
                    // An offender's other copies tie with their rivals, but a forfeit must cost as much as the worst loss.
                    (None, Ending::Forfeited(offender)) => {
                        let (_, possible) = DealScores::of_game(placings, challenger, holder);
                        (if game.seating[offender.index()] == duel.challenger { 0 } else { possible }, possible)
                    }
                    (None, _) => DealScores::of_game(placings, challenger, holder),
                };
            let sums = &mut duel.blocks[(block % DUEL_BLOCKS) as usize];
            *sums = (sums.0 + points, sums.1 + possible);
        }
        match game.outcome.ending {
            Ending::Forfeited(offender) => self.add_forfeit(game, cluster, placings, offender),
            Ending::Finished | Ending::Truncated => self.add_played_out(game, cluster, placings),
        }
    }

    /// Each entrant's figures, in the order of `field`.
    pub fn analyse(&mut self, field: &Field<'_>, rating: &Options) -> Analysis {
        let labels = field.labels();
        let mut analysis = match &mut self.results {
            Results::Rated(evidence) => {
                (0..labels.len()).filter(|&index| !field.is_active[index]).for_each(|index| evidence.excuse(index));
                match self.played_for {
                    PlayedFor::Places => evidence.analyse(&labels, rating),
                    PlayedFor::Score { .. } => return evidence.analyse_by_score(&self.scores, &labels, rating),
                }
            }
            Results::Wins(wins) => {
                let standing = |(name, wins)| Standing { name, wins, ..Standing::default() };
                Analysis {
                    agents: labels.into_iter().zip(wins.result()).map(standing).collect(),
                    ..Analysis::default()
                }
            }
        };
        for ((agent, mean), account) in analysis.agents.iter_mut().zip(self.scores.means()).zip(&self.entrants) {
            // No score is known to be the worst of a game that is played for places, and a mean without it would flatter.
            let is_known = account.faults.is_empty() || self.played_for != PlayedFor::Places;
            agent.mean = if is_known { mean } else { MeanScore::default() };
        }
        analysis
    }

    /// What ranks each entrant so far, rounded, so that a last digit that differs between machines changes no table.
    pub fn merits(&self) -> Vec<i64> {
        match (&self.results, self.played_for) {
            (Results::Rated(evidence), PlayedFor::Places) => {
                let ratings = evidence.ratings(&Options::default()).into_iter();
                ratings.map(|rating| (rating.unwrap_or(1500.0) * 100.0).round() as i64).collect()
            }
            _ => {
                let means: Vec<_> = self.scores.corrected_means().into_iter().map(|mean| mean.score).collect();
                let middle = means.iter().flatten().sum::<f64>() / means.iter().flatten().count().max(1) as f64;
                means.into_iter().map(|mean| (mean.unwrap_or(middle) * 1e4).round() as i64).collect()
            }
        }
    }

    /// Each entrant's plain mean score.
    pub fn mean_scores(&self) -> Vec<MeanScore> {
        self.scores.means()
    }

    /// In a game that is played for a score, a forfeit gives its offender the lowest there is and the others the highest,
    /// so that no legal move could have done worse. In any other, it has no scores.
    #[inline]
    fn score<'a>(&self, game: &Finished<'_>, scorings: &'a mut [Scoring]) -> Option<&'a [Scoring]> {
        for ((scoring, &entrant), &score) in scorings.iter_mut().zip(&game.seating).zip(game.outcome.scores()) {
            *scoring = Scoring { agent: entrant.into(), score };
        }
        if let Ending::Forfeited(seat) = game.outcome.ending {
            let PlayedFor::Score { lowest, highest } = self.played_for else { return None };
            let offender = scorings[seat.index()].agent;
            scorings.iter_mut().for_each(|seat| seat.score = if seat.agent == offender { lowest } else { highest });
        }
        Some(scorings)
    }

    #[inline]
    fn add_played_out(&mut self, game: &Finished<'_>, cluster: u64, placings: &[Placing]) {
        match &mut self.results {
            Results::Wins(wins) => wins.add(cluster, placings),
            Results::Rated(evidence) => evidence.add(cluster, placings),
        }
        let mut counts = game.counts.iter();
        for (&entrant, &score) in game.seating.iter().zip(game.outcome.scores()) {
            let account = &mut self.entrants[usize::from(entrant)];
            account.seats += 1;
            account.score += i64::from(score);
            account.counts.iter_mut().zip(&mut counts).for_each(|(sum, &count)| *sum += i64::from(count));
        }
    }

    #[cold]
    fn add_forfeit(&mut self, game: &Finished<'_>, cluster: u64, placings: &[Placing], offender: Seat) {
        let entrant = game.seating[offender.index()];
        self.forfeited += 1;
        match &mut self.results {
            Results::Wins(wins) => wins.add_conceded(cluster, placings, entrant.into()),
            Results::Rated(evidence) => evidence.add_forfeit(cluster, placings, offender.index()),
        }
        if let Some(fault) = game.fault {
            let faults = Faults { count: 1, first: (game.id, fault.cause.clone()) };
            self.entrants[usize::from(entrant)].add_faults(fault.kind, faults);
        }
    }

    pub fn merge(&mut self, other: Self) {
        self.games += other.games;
        self.deals += other.deals;
        self.truncated += other.truncated;
        self.forfeited += other.forfeited;
        self.missing += other.missing;
        self.decisions += other.decisions;
        for (ours, theirs) in self.entrants.iter_mut().zip(other.entrants) {
            ours.games += theirs.games;
            ours.seats += theirs.seats;
            ours.score += theirs.score;
            ours.counts.iter_mut().zip(theirs.counts).for_each(|(sum, count)| *sum += count);
            theirs.faults.into_iter().for_each(|(kind, faults)| ours.add_faults(kind, faults));
        }
        self.scores.merge(&other.scores);
        self.positions.merge(&other.positions);
        match (&mut self.results, &other.results) {
            (Results::Wins(ours), Results::Wins(theirs)) => ours.merge(theirs),
            (Results::Rated(ours), Results::Rated(theirs)) => ours.merge(theirs),
            _ => unreachable!("a tournament's summaries are clones of one blank"),
        }
        if let (Some(ours), Some(theirs)) = (&mut self.duel, other.duel) {
            ours.blocks
                .iter_mut()
                .zip(theirs.blocks)
                .for_each(|(ours, theirs)| *ours = (ours.0 + theirs.0, ours.1 + theirs.1));
        }
    }
}

impl Account {
    pub fn fault_count(&self) -> u64 {
        self.faults.values().map(|faults| faults.count).sum()
    }

    fn add_faults(&mut self, kind: FaultKind, more: Faults) {
        let known = self.faults.entry(kind).or_insert_with(|| Faults { count: 0, first: more.first.clone() });
        known.count += more.count;
        if more.first < known.first {
            known.first = more.first;
        }
    }
}
