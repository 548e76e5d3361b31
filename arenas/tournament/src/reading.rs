//! The report of games that are stored.

use parlour_arena::GameSeeds;
use parlour_engine::GameKind;
use parlour_host::Host;
use parlour_ratings::Options;
use parlour_store::Archive;

use crate::{
    Error, Plan, Report, Schedule, Shard,
    director::{Director, Source, Standings},
    draw::Rules,
    error::refuse,
    feed::{Batch, Feed, Totals},
    field::Field,
    report::Origins,
    summary::Summary,
};

/// Entrants are numbered in 16 bits.
const MAX_NAMES: usize = u16::MAX as usize;

/// As [`report_among`] the bundled games.
pub fn report(archive: &mut Archive, rating: &Options) -> Result<Report, Error> {
    report_among(Host::default().games(), archive, rating)
}

/// The report of the games in `archive`. For a finished tournament it is the one that the run itself gave.
/// Only a store of format 1 needs its game to be among `kinds`, to say what that is played for.
pub fn report_among(kinds: &[GameKind], archive: &mut Archive, rating: &Options) -> Result<Report, Error> {
    archive.recall_facts(kinds);
    let (manifest, entrants) = (archive.manifest().clone(), archive.entrants().to_vec());
    if entrants.len() > MAX_NAMES {
        refuse!(
            "there are {} players, and a report takes {MAX_NAMES}; `export --rows games` takes any",
            entrants.len()
        );
    }
    let (mut field, origins) = (Field::new(&entrants), Origins::of(archive.stores().map(|(_, manifest)| manifest)));
    let plans: Vec<_> = archive.stores().map(|(_, manifest)| Plan::stored(&manifest.plan)).collect::<Result<_, _>>()?;
    let plans: Vec<Plan> = plans.into_iter().flatten().collect();
    let Some(longest) = plans.iter().max_by_key(|plan| (plan.deals, plan.games)) else {
        let summary = read_all(archive, Summary::new(&manifest, entrants.len(), true, 1))?;
        let (plan, standings) =
            (Plan::new(Schedule::Live, summary.games), Standings { summary, withdrawn: Vec::new(), sprt: None });
        return Ok(Report::new(&manifest, &plan, &field, standings, rating, origins));
    };
    plans.iter().try_for_each(|plan| plan.check_same(longest))?;
    let shards: Vec<Shard> = plans.iter().filter_map(|plan| plan.shard).collect();
    let mut plan = Plan { shard: None, ..longest.clone() };
    let rules = Rules::new(longest, manifest.seats, GameSeeds::new(manifest.seed));
    let blank = Summary::new(&manifest, entrants.len(), plan.schedule.is_rated(), rules.block());
    let director = Director { rules, blank, rating, may_withdraw: shards.is_empty(), observer: &() };
    let standings = director.direct(&mut plan, &mut field, archive)?;
    let mut report = Report::new(&manifest, &plan, &field, standings, rating, origins);
    let absent: Vec<_> = shards.first().into_iter().flat_map(|shard| shard.absent(&shards)).map(String::from).collect();
    if report.missing > 0 && !absent.is_empty() {
        report.warnings.push(format!("These shards are not here: {}.", absent.join(", ")));
    }
    Ok(report)
}

impl Source for Archive {
    const PLAYS: bool = false;

    fn games(&mut self, batch: &Batch<'_>) -> Result<Totals, Error> {
        Feed::new(batch, Some(self))?.read_to_end()
    }
}

fn read_all(archive: &Archive, mut summary: Summary) -> Result<Summary, Error> {
    let mut last_deal = None;
    for game in Archive::games(archive) {
        let game = game?;
        summary.add(&(&game).into());
        summary.deals += u64::from(last_deal.replace(game.id.deal) != Some(game.id.deal));
    }
    Ok(summary)
}
