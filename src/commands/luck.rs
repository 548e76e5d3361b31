//! `parlour luck`: the mean scores of stored games, with the luck taken out.

use std::path::PathBuf;

use parlour_engine::{AnyGame, Ending, PlayedFor, Seat};
use parlour_luck::{Appraisal, Estimate, Means};
use parlour_solver::{Policy, Settings, solve_small};
use parlour_store::{Archive, GameRecord, Origin, StoredEntrant};
use serde::Serialize;
use serde_json::json;

use crate::{
    failure::Failure,
    output::{self, Cell, Format, Sheet},
    plugins::Plugins,
};

#[derive(clap::Args)]
#[command(after_help = "Example:
  parlour match --game leduc --agent nash --agent random --notes --out store
  parlour luck store")]
pub struct Args {
    /// Stores made by `--out`, best with `--notes`. Several are merged as the shards of one tournament
    #[arg(value_name = "DIR", required = true)]
    stores: Vec<PathBuf>,
    /// The folder that `solve` wrote for this game [default: a small game is solved first]
    #[arg(long, value_name = "DIR")]
    policy: Option<PathBuf>,
    /// Believe the notes of this agent of your own, as those of bundled agents are. An entry's are never believed
    #[arg(long, value_name = "LABEL")]
    trust: Vec<String>,
    /// The memory allowed
    #[arg(long, value_name = "MIB", default_value_t = Settings::default().memory)]
    memory: u64,
    /// How to print the results
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    plugins: Plugins,
}

#[derive(Serialize)]
struct Row<'a> {
    name: &'a str,
    trusted: bool,
    seats: u64,
    /// Its decisions that were corrected for.
    noted_decisions: u64,
    score: Option<f64>,
    score_low: Option<f64>,
    score_high: Option<f64>,
    raw_score: Option<f64>,
    raw_score_low: Option<f64>,
    raw_score_high: Option<f64>,
    /// The ratio of the two variances.
    worth: Option<f64>,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let (archive, host) = args.plugins.open_stores(&args.stores)?;
    let game = archive.game(host.games())?;
    let trusted = trusted(archive.entrants(), &args.trust)?;
    let policy = match &args.policy {
        Some(folder) => Policy::read(folder, &game)?,
        None => solve_small(&game, Settings::default().target)?,
    };
    let appraisal = Appraisal::new(&game, &policy, args.memory).map_err(parlour_solver::Error::from)?;
    let mut audit = Audit::new(&archive, &game, &appraisal, &trusted);
    archive.games().try_for_each(|record| audit.add(&record?))?;

    let estimates = audit.means.estimates();
    let mut rows: Vec<_> = estimates.iter().enumerate().map(|(at, estimate)| audit.row(at, estimate)).collect();
    rows.sort_by(|a, b| b.score.partial_cmp(&a.score).unwrap_or(std::cmp::Ordering::Equal));
    let warnings = audit.warnings(&estimates);
    warnings.iter().for_each(|warning| output::complain("warning", warning));
    let (stores, policy) = (output::paths(&args.stores), args.policy.as_ref().map(|path| path.to_string_lossy()));
    let settings = json!({ "stores": stores, "policy": policy, "trust": args.trust, "memory": args.memory });
    let (name, games) = (&archive.manifest().public_game, audit.games);
    let json = json!({ "game": name, "games": games, "agents": rows, "warnings": warnings, "settings": settings });
    Ok(output::print(args.format, &json, &sheet(&rows))?)
}

/// For each entrant, whether its notes are believed.
fn trusted(entrants: &[StoredEntrant], labels: &[String]) -> Result<Vec<bool>, Failure> {
    for label in labels {
        let cause = match entrants.iter().find(|entrant| entrant.label == *label) {
            None => "the store has no agent of that label",
            Some(entrant) if entrant.folder.is_some() => "it is an entry, and a stranger's note is never believed",
            Some(_) => continue,
        };
        return Err(Failure::Input(format!("cannot trust `{label}`: {cause}")));
    }
    let is_bundled =
        |entrant: &StoredEntrant| matches!(entrant.origin, Origin::Bundled { .. }) && entrant.folder.is_none();
    Ok(entrants.iter().map(|entrant| is_bundled(entrant) || labels.contains(&entrant.label)).collect())
}

/// The games that have been replayed so far.
struct Audit<'a> {
    archive: &'a Archive,
    game: &'a AnyGame,
    appraisal: &'a Appraisal,
    trusted: &'a [bool],
    means: Means,
    games: u64,
    games_without_notes: u64,
    /// By entrant.
    seats: Vec<u64>,
    noted_decisions: Vec<u64>,
}

impl<'a> Audit<'a> {
    fn new(archive: &'a Archive, game: &'a AnyGame, appraisal: &'a Appraisal, trusted: &'a [bool]) -> Self {
        let (means, seats) = (Means::new(trusted.len(), game.played_for()), vec![0; trusted.len()]);
        let noted_decisions = seats.clone();
        Self { archive, game, appraisal, trusted, means, games: 0, games_without_notes: 0, seats, noted_decisions }
    }

    fn add(&mut self, record: &GameRecord) -> Result<(), Failure> {
        let notes = self.archive.notes(record.id)?;
        self.games_without_notes += u64::from(notes.is_none() && record.decisions > 0);
        let (mut notes, mut ledger, mut is_listed) = (notes.iter().flatten(), self.appraisal.ledger(), true);
        let table = record.replay(self.archive, self.game, |table, stored| {
            let entrant = record.seating[table.to_act().unwrap_or_default().index()] as usize;
            let noted = notes.next().map(|note| &note.policy).filter(|_| self.trusted[entrant]);
            match ledger.decide(table, stored.action.index, noted) {
                Ok(was_used) => self.noted_decisions[entrant] += u64::from(was_used),
                Err(_) => is_listed = false,
            }
        })?;
        let has_handicap = |&entrant: &u32| self.archive.entrants()[entrant as usize].handicap.is_some();
        if !is_listed || record.seating.iter().any(has_handicap) {
            let cause = "has a handicap, free text or a deal that the game's listed chance does not lead to";
            return Err(Failure::Input(format!("game {} {cause}, so its luck is unknown", record.id)));
        }
        self.means.add(
            self.archive.manifest().unit_of(record.id),
            &record.seating,
            &self.scores(record),
            &ledger.close(&table),
        );
        record.seating.iter().for_each(|&entrant| self.seats[entrant as usize] += 1);
        self.games += 1;
        Ok(())
    }

    /// A forfeit counts as it does in a leaderboard, so that no legal move could have done worse.
    fn scores(&self, record: &GameRecord) -> Vec<f64> {
        let score = |seat: Seat| match (record.outcome.ending, self.game.played_for()) {
            (Ending::Forfeited(offender), PlayedFor::Score { lowest, highest }) => {
                let has_forfeited = record.seating[seat.index()] == record.seating[offender.index()];
                f64::from(if has_forfeited { lowest } else { highest })
            }
            (_, played_for) => parlour_luck::payoff(played_for, &record.outcome, seat),
        };
        Seat::first(record.seating.len()).map(score).collect()
    }

    fn row(&self, at: usize, estimate: &Estimate) -> Row<'a> {
        let Estimate { raw, corrected, .. } = estimate;
        Row {
            name: &self.archive.entrants()[at].label,
            trusted: self.trusted[at],
            seats: self.seats[at],
            noted_decisions: self.noted_decisions[at],
            score: corrected.score,
            score_low: corrected.score_low,
            score_high: corrected.score_high,
            raw_score: raw.score,
            raw_score_low: raw.score_low,
            raw_score_high: raw.score_high,
            worth: estimate.worth(),
        }
    }

    fn warnings(&self, estimates: &[Estimate]) -> Vec<String> {
        let lucky =
            self.archive.entrants().iter().zip(estimates).filter(|(_, estimate)| estimate.is_luck_beyond_chance());
        let lucky = lucky.map(|(entrant, _)| {
            let cause = "a trusted note or the game's listed chance is false, and the corrected scores are biased";
            format!("the luck of `{}` is beyond chance, so {cause}", entrant.label)
        });
        let without = self.games_without_notes;
        let unnoted = format!("{without} games have no notes, so only their chance is corrected; play with `--notes`");
        lucky.chain((without > 0 && self.trusted.contains(&true)).then_some(unnoted)).collect()
    }
}

fn sheet(rows: &[Row<'_>]) -> Sheet {
    let mut sheet =
        Sheet::new(["agent", "trusted", "seats", "score", "low", "high", "as played", "its low", "its high", "worth"]);
    for row in rows {
        let words = [Cell::text(row.name), Cell::text(if row.trusted { "yes" } else { "no" }), Cell::count(row.seats)];
        let figures = [row.score, row.score_low, row.score_high, row.raw_score, row.raw_score_low, row.raw_score_high];
        sheet.rows.push(
            [&words[..], &figures.map(|figure| Cell::decimal(figure, 4)), &[Cell::decimal(row.worth, 1)]].concat(),
        );
    }
    sheet
        .footer
        .push("Mean scores with 95% intervals, less the luck of chance and of the trusted agents' choices.".into());
    sheet.footer.push("`worth` is how many games as played say as much as one corrected game.".into());
    sheet
}
