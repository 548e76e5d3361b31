//! A tournament's report, as rows to print.

use std::collections::HashSet;

use parlour_ratings::Verdict;
use parlour_tournament::{AgentReport, RankedBy, Report, Stretch};

use crate::{
    failure::Failure,
    leaderboard,
    output::{self, Cell, Format, Sheet},
};

type Column = (&'static str, fn(&AgentReport) -> Cell);

const NAME: Column = ("name", |agent| Cell::text(&agent.standing.name));
const GROUP: Column = ("group", |agent| Cell::whole(agent.standing.group.map(|group| group + 1)));
const WIN_SHARE: Column = ("win_share", |agent| Cell::decimal(agent.standing.wins.win_share, 3));
const GAMES: Column = ("games", |agent| Cell::count(agent.standing.wins.games));
const FAULTS: Column = ("faults", |agent| Cell::count(agent.faults));

const TOKENS: Column = ("tokens_per_game", |agent| Cell::decimal(agent.tokens_per_game, 0));
const COST: Column = ("cost_per_game", |agent| Cell::decimal(agent.cost_per_game, 6));

const SCORE: [Column; 3] = [
    ("score", |agent| Cell::decimal(agent.standing.mean.score, 3)),
    ("score_low", |agent| Cell::decimal(agent.standing.mean.score_low, 3)),
    ("score_high", |agent| Cell::decimal(agent.standing.mean.score_high, 3)),
];

const RATED: [Column; 8] = [
    ("rank", |agent| Cell::whole(agent.standing.rank)),
    NAME,
    ("rating", |agent| Cell::decimal(agent.standing.rating, 0)),
    ("low", |agent| Cell::decimal(agent.standing.rating_low, 0)),
    ("high", |agent| Cell::decimal(agent.standing.rating_high, 0)),
    WIN_SHARE,
    GAMES,
    FAULTS,
];

const UNRATED: [Column; 6] = [
    NAME,
    WIN_SHARE,
    ("low", |agent| Cell::decimal(agent.standing.wins.win_share_low, 3)),
    ("high", |agent| Cell::decimal(agent.standing.wins.win_share_high, 3)),
    GAMES,
    FAULTS,
];

/// How a report is printed.
#[derive(Clone, Copy, clap::Args)]
#[command(next_help_heading = "Printing")]
pub struct Layout {
    /// How to print the results
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Print each agent's score against each other, in place of the leaderboard. JSON always has both
    #[arg(long)]
    head_to_head: bool,
    /// Print each agent's results as a series goes on, in place of the leaderboard. JSON always has both
    #[arg(long, conflicts_with = "head_to_head")]
    by_position: bool,
}

impl Layout {
    /// Prints the warnings to standard error, and the report to standard output.
    pub fn print(self, report: &Report) -> Result<(), Failure> {
        report.warnings.iter().for_each(|warning| output::complain("warning", warning));
        if self.by_position && report.settings.series.is_none() {
            output::complain("warning", "--by-position needs games that were played with --series");
        }
        // JSON needs no rows, and a large field has millions.
        let sheet = if self.format == Format::Json { Sheet::default() } else { self.sheet(report, self.format) };
        Ok(output::print(self.format, report, &sheet)?)
    }

    pub fn sheet(self, report: &Report, format: Format) -> Sheet {
        let names = report.agents.iter().map(|agent| agent.standing.name.as_str());
        match self.head_to_head && !report.head_to_head.is_empty() {
            true if report.ranked_by == RankedBy::Score => {
                let gains = report.head_to_head_gains.iter().map(|gains| gains.iter().copied());
                leaderboard::cross_table(
                    names,
                    gains,
                    "What the row's agent gains from the column's a game: half its mean lead.",
                )
            }
            true => leaderboard::head_to_head(names, &report.head_to_head),
            false if self.by_position && report.settings.series.is_some() => by_position(report),
            false => ranking(report, format),
        }
    }
}

fn ranking(report: &Report, format: Format) -> Sheet {
    let columns = if report.is_rated() { &RATED[..] } else { &UNRATED };
    let mut first: Vec<_> = (report.groups.len() > 1).then_some(&GROUP).into_iter().chain(columns).collect();
    let mut last = Vec::new();
    match report.ranked_by {
        // A script may count on where its columns are.
        RankedBy::Score if format == Format::Csv => last.extend(&SCORE),
        RankedBy::Score => {
            first.retain(|(name, _)| !["low", "high"].contains(name));
            let after_name = first.iter().position(|(name, _)| *name == NAME.0).map_or(0, |at| at + 1);
            first.splice(after_name..after_name, &SCORE);
        }
        _ => {}
    }
    last.extend(report.agents.iter().any(|agent| agent.tokens_per_game.is_some()).then_some(&TOKENS));
    last.extend(report.agents.iter().any(|agent| agent.cost_per_game.is_some()).then_some(&COST));
    let headlines = report.statistics.iter().filter(|statistic| statistic.headline).map(|statistic| &*statistic.name);
    let names = |columns: &[&Column]| columns.iter().map(|(name, _)| *name).collect::<Vec<_>>();
    let mut sheet = Sheet::new([names(&first), headlines.clone().collect(), names(&last)].concat());
    for agent in &report.agents {
        let (cell, figure) = (|(_, cell): &&Column| cell(agent), |name| Cell::decimal(agent.stats[name], 3));
        sheet
            .rows
            .push(first.iter().map(cell).chain(headlines.clone().map(figure)).chain(last.iter().map(cell)).collect());
    }
    sheet.footer = footer(report);
    sheet
}

fn by_position(report: &Report) -> Sheet {
    let is_by_score = report.ranked_by == RankedBy::Score;
    let figure = if is_by_score { "score" } else { "win_share" };
    let mut sheet = Sheet::new(["name", "first", "last", figure, "low", "high", "games"]);
    // A match lists an entrant once for each of its copies.
    let mut listed = HashSet::new();
    for agent in report.agents.iter().filter(|agent| agent.withdrawn.is_none() && listed.insert(&agent.standing.name)) {
        for Stretch { first, last, wins, mean, .. } in &agent.by_position {
            let figures = match is_by_score {
                true => [mean.score, mean.score_low, mean.score_high],
                false => [wins.win_share, wins.win_share_low, wins.win_share_high],
            };
            let [value, low, high] = figures.map(|figure| Cell::decimal(figure, 3));
            let [first, last] = [first, last].map(|&game| Cell::count(u64::from(game)));
            sheet.rows.push(vec![NAME.1(agent), first, last, value, low, high, Cell::count(wins.games)]);
        }
    }
    sheet.footer = vec![
        "Each row covers the games from first to last of every series, counted from 0.".to_owned(),
        "Low and high bound a 95% interval.".to_owned(),
    ];
    sheet
}

fn footer(report: &Report) -> Vec<String> {
    let Report { game, games, deals, truncated, forfeited, .. } = report;
    let seed = report.seed.map(|seed| format!(" Seed {seed}.")).unwrap_or_default();
    let scale = match (report.ranked_by, report.is_rated()) {
        (RankedBy::Score, true) => "Ranked by mean score a game, corrected for the opponents met; low",
        (RankedBy::Score, false) => "Score is the mean a game; low",
        (_, true) => "Ratings are Elo with mean 1500; low",
        (_, false) => "Low",
    };
    let mut lines = vec![
        format!("{games} games of {game}, on {deals} deals: {truncated} truncated, {forfeited} forfeited.{seed}"),
        format!("{scale} and high bound a 95% interval."),
    ];
    if let Some(length) = report.settings.series {
        lines.push(format!(
            "Intervals count each series of {length} games as one; --by-position shows how a series goes."
        ));
    }
    if let Some(test) = &report.sprt {
        let verdict = match test.verdict {
            Verdict::Better => "better",
            Verdict::NotBetter => "not better",
            Verdict::Undecided => "undecided",
        };
        let (schedule, deals, llr, lower, upper) = (&report.schedule, test.deals, test.llr, test.lower, test.upper);
        lines.push(format!(
            "Verdict of {schedule}: {verdict} after {deals} deals (LLR {llr:.2}; bounds {lower:.2}, {upper:.2})."
        ));
    }
    // A match lists an entrant once for each of its copies.
    let mut agents: Vec<_> = report.agents.iter().collect();
    agents.sort_by_key(|agent| &agent.standing.name);
    agents.dedup_by_key(|agent| &agent.standing.name);
    let open_books: Vec<_> = agents.iter().filter(|agent| agent.open_book).map(|agent| &*agent.standing.name).collect();
    if !open_books.is_empty() {
        lines.push(format!("Handed the question bank: {}.", open_books.join("; ")));
    }
    for (agent, faults) in agents.iter().flat_map(|agent| agent.fault_kinds.iter().map(move |faults| (agent, faults))) {
        let cause = faults.cause.as_ref().map(|cause| format!(": {cause}")).unwrap_or_default();
        let (name, count, kind, game) = (&agent.standing.name, faults.count, faults.kind, &faults.game);
        lines.push(format!("{name} forfeited {count} by {kind}, first in game {game}{cause}"));
    }
    lines
}
