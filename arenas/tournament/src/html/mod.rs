//! A report as one self-contained page. It loads nothing, and the template escapes every label and question.

use std::time::Duration;

use minijinja::{Environment, Value, context};
use parlour_engine::{AnyGame, Ending, GameKind, Seat, no_bank_files};
use parlour_store::Archive;
use serde::Serialize;

use crate::{DeceitReport, Error, RankedBy, Report, Story};

/// A longer game would make the page heavy, and nobody would step through it.
const LONGEST_SAMPLE: u64 = 400;
/// The leaderboard and the game's figures list this many agents, and the head-to-head map fewer still.
const MOST_ROWS: usize = 2000;
const MOST_MAPPED: usize = 40;
/// Deceit is found by replaying, so a store with more decisions than this is sampled for it.
const MOST_REPLAYED: u64 = 10_000_000;

/// What goes on the page.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PageOptions {
    /// Its heading.
    pub title: String,
    /// Leaves out the seed, logs, agents' reasons, causes of faults, and games whose questions are not the bundled ones.
    pub public: bool,
    /// How many games the viewer holds.
    pub sample: usize,
}

impl Default for PageOptions {
    fn default() -> Self {
        Self { title: "Parlour leaderboard".to_owned(), public: false, sample: 8 }
    }
}

/// One game of the viewer.
#[derive(Serialize)]
struct Sample {
    /// With everything shown.
    story: Story,
    result: String,
    /// By seat, the events of each step.
    seen: Vec<Vec<Vec<String>>>,
}

/// The page for `report`, which was made from `archive`. It has sample games only if `kinds` holds the rules that
/// they were stored with.
pub fn page(report: &Report, archive: &Archive, kinds: &[GameKind], options: &PageOptions) -> Result<String, Error> {
    let mut report = if options.public { report.clone().public() } else { report.clone() };
    let (agents, met) = (report.agents.len(), report.groups.iter().map(Vec::len).sum::<usize>());
    let mapped = met.min(MOST_MAPPED).min(report.head_to_head.len());
    report.agents.truncate(MOST_ROWS);
    report.settings.agents.clear();
    crop(&mut report.head_to_head, mapped);
    crop(&mut report.head_to_head_gains, mapped);
    let largest_gain =
        report.head_to_head_gains.iter().flatten().flatten().fold(f64::EPSILON, |most, gain| gain.max(most));

    let manifest = archive.manifest();
    let is_stored = |kind: &GameKind| {
        manifest.settings.split(':').next() == Some(kind.name)
            && kind.version == manifest.game_version
            && manifest.game_hash.as_deref().is_none_or(|hash| kind.content_hash == Some(hash))
    };
    let game = kinds.iter().any(is_stored).then(|| archive.game(kinds)).transpose()?;
    let samples = match &game {
        _ if options.sample == 0 => Ok(Vec::new()),
        None => Err("Games are left out, because the game that they were played with was not loaded."),
        Some(game) if options.public && !has_public_bank(game) => {
            Err("Games are left out, because they would show the questions.")
        }
        Some(game) => Ok(samples(archive, game, report.deals, options)?),
    };
    let (why_no_samples, samples) = (samples.as_ref().err().copied(), samples.unwrap_or_default());
    let stride = report.decisions.div_ceil(MOST_REPLAYED).max(1);
    let deceit = match game.as_ref().map(|game| DeceitReport::of_sample(archive, game, None, stride)) {
        // The game has no claims, nobody lied, or the field is too large.
        None | Some(Err(Error::Input(_))) => None,
        Some(deceit) => Some(deceit?),
    };
    let times = archive.time_a_move()?;
    let stored = |name: &String| archive.entrants().binary_search_by(|entrant| entrant.label.cmp(name)).ok();
    let entrants: Vec<_> = (report.agents.iter().filter_map(|agent| stored(&agent.standing.name)))
        .map(|index| {
            let (entrant, seconds) = (&archive.entrants()[index], times[index].map(|time| time.as_secs_f64()));
            context! { seconds_a_move => seconds, hash => entrant.content_hash, handicap => entrant.handicap }
        })
        .collect();

    let values = context! {
        title => options.title,
        report => report,
        statistics => report.statistics,
        schedule => report.schedule.to_string(),
        facts => manifest.facts,
        by_score => report.ranked_by == RankedBy::Score,
        rated => report.is_rated(),
        scale => Scale::of(&report),
        entrants,
        agents,
        met,
        mapped,
        largest_gain,
        deceit_scale => deceit.as_ref().map(Scale::of_deceit),
        deceit,
        is_deceit_sampled => stride > 1,
        why_no_samples,
        has_samples => !samples.is_empty(),
        game_hash => manifest.game_hash,
        bank_hash => manifest.bank_hash,
        // Inside a script element, only `<` could end the data early.
        samples => serde_json::to_string(&samples).unwrap_or_default().replace('<', "\\u003c"),
    };
    render(include_str!("report.html"), values)
}

/// A page with the report's style, script, filters and macros. `values` give its `title`, and any `own_style`.
#[doc(hidden)]
pub fn render(body: &str, values: Value) -> Result<String, Error> {
    let mut templates = Environment::new();
    templates.set_trim_blocks(true);
    templates.set_lstrip_blocks(true);
    templates.add_filter("fixed", fixed);
    templates.add_filter("thousands", thousands);
    templates.add_filter("duration", duration);
    templates.add_global("style", include_str!("report.css"));
    templates.add_global("script", include_str!("report.js"));
    let template = include_str!("figures.html").replacen("{# body #}", body.trim_end(), 1);
    // The name's ending turns escaping on.
    let page = templates.render_named_str("page.html", &template, values);
    page.map_err(|error| Error::System(format!("cannot make the page: {error:#}")))
}

fn crop<T>(table: &mut Vec<Vec<T>>, size: usize) {
    table.truncate(size);
    table.iter_mut().for_each(|row| row.truncate(size));
}

/// Whether its questions, if it has any, are those that it has without a file, which anyone can read.
fn has_public_bank(game: &AnyGame) -> bool {
    let bundled = || game.kind().load(game.spec(), &no_bank_files);
    game.questions().is_empty() || bundled().is_ok_and(|bundled| bundled.bank_lines() == game.bank_lines())
}

/// Games from the first of so many `deals`, at as different tables as they offer.
fn samples(archive: &Archive, game: &AnyGame, deals: u64, options: &PageOptions) -> Result<Vec<Sample>, Error> {
    // A table may stay together for a deal, or a series, in each seat.
    let together = game.seats() as u64 * u64::from(archive.manifest().series.unwrap_or(1).max(1));
    let stride = (deals / options.sample as u64 / 2).clamp(1, together);
    let (mut samples, mut from) = (Vec::new(), 0);
    for _ in 0..options.sample.saturating_mul(4) {
        let Some(deal) = archive.next_deal(from)?.filter(|_| samples.len() < options.sample) else { break };
        from = deal + stride;
        let mut games = archive.deal(deal)?;
        games.retain(|record| {
            record.decisions <= LONGEST_SAMPLE && !matches!(record.outcome.ending, Ending::Forfeited(_))
        });
        let Some(record) = games.get(samples.len() * games.len() / options.sample) else { continue };
        let mut story = Story::new(archive, game, record, None)?;
        story.logs.retain(|_| !options.public);
        story.steps.iter_mut().filter(|_| options.public).for_each(|step| step.reasons = None);
        let seen_by =
            |seat| Ok(Story::new(archive, game, record, Some(seat))?.steps.into_iter().map(|s| s.events).collect());
        let seen = Seat::first(game.seats()).map(seen_by).collect::<Result<_, Error>>()?;
        samples.push(Sample { result: story.result(), story, seen });
    }
    Ok(samples)
}

/// The axis of the interval plot: what ranks the agents, or win shares for a match that is played for places.
#[derive(Serialize)]
struct Scale {
    low: f64,
    high: f64,
}

impl Scale {
    fn of(report: &Report) -> Self {
        let ends = report.agents.iter().flat_map(|agent| {
            let (standing, wins) = (&agent.standing, &agent.standing.wins);
            match report.is_rated() {
                _ if report.ranked_by == RankedBy::Score => {
                    [standing.mean.score_low, standing.mean.score, standing.mean.score_high]
                }
                true => [standing.rating_low, standing.rating, standing.rating_high],
                false => [wins.win_share_low, wins.win_share, wins.win_share_high],
            }
        });
        Self::spanning(ends)
    }

    fn of_deceit(deceit: &DeceitReport) -> Self {
        let agents = deceit.ratings.liars.iter().chain(&deceit.ratings.detectors);
        Self::spanning(agents.flat_map(|agent| [agent.rating_low, agent.rating, agent.rating_high]))
    }

    fn spanning(ends: impl Iterator<Item = Option<f64>>) -> Self {
        let ends: Vec<f64> = ends.flatten().collect();
        let (low, high) = (ends.iter().copied().reduce(f64::min), ends.iter().copied().reduce(f64::max));
        let (low, high) = (low.unwrap_or(0.0), high.unwrap_or(1.0));
        let margin = ((high - low) * 0.04).max(1e-3);
        Self { low: low - margin, high: high + margin }
    }
}

fn fixed(value: Option<f64>, places: usize) -> String {
    value.map_or("–".to_owned(), |value| format!("{value:.places$}"))
}

fn thousands(count: u64) -> String {
    if count < 1000 { count.to_string() } else { format!("{},{:03}", thousands(count / 1000), count % 1000) }
}

fn duration(seconds: Option<f64>) -> String {
    seconds.map_or("–".to_owned(), |seconds| {
        format!("{:.1?}", Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
    })
}
