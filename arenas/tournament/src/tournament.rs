//! A tournament that is ready to run.

use std::{num::NonZeroUsize, path::PathBuf, sync::Arc};

use parlour_arena::{Entrant, GameSeeds};
use parlour_engine::{AnyGame, PlayedFor, Seed};
use parlour_host::Factory;
use parlour_ratings::Options;
use parlour_store::{Archive, Manifest, Recorder, Store, StoredEntrant};

use crate::{
    Enrolment, Error, Observer, Plan, Report, Schedule, Seatings,
    director::Director,
    draw::{Draw, Rules},
    error::refuse,
    field::Field,
    pool::Pool,
    report::Origins,
    summary::Summary,
    usage,
    worker::{Competitor, Venue},
};

/// The most entrants in one tournament.
const MAX_ENTRANTS: usize = 2000;
/// The games of a deal are listed together, so a larger deal is played only if that many games were asked for.
const LARGE_DEAL: u64 = 2_000_000;

/// An entrant of a tournament.
#[derive(Clone)]
pub struct Contestant {
    /// Who it is.
    pub description: StoredEntrant,
    /// Makes its players. `None` leaves it out, for the reason in [`StoredEntrant::withdrawn`].
    pub factory: Option<Arc<dyn Factory>>,
    /// Whether it may take the place of a different stored entrant with its label, whose games are then deleted.
    /// It plays as many on new deals.
    pub replaces: bool,
}

impl From<Entrant> for Contestant {
    /// Without a content hash: a store will not notice if its code changes.
    fn from(Entrant { entry, factory }: Entrant) -> Self {
        Self { description: StoredEntrant::unhashed(&entry), factory: Some(factory), replaces: false }
    }
}

/// A game, its entrants and a plan.
#[non_exhaustive]
pub struct Tournament {
    /// What is played.
    pub game: AnyGame,
    /// Who plays, under different labels.
    pub contestants: Vec<Contestant>,
    /// Who meets whom.
    pub plan: Plan,
    /// Everything random follows from it.
    pub seed: Seed,
    /// How many games are played at once. It changes no result.
    pub threads: NonZeroUsize,
    /// The folder of its store, if games are to be kept.
    pub out: Option<PathBuf>,
    /// Whether the store keeps agents' whole notes.
    pub keeps_notes: bool,
    /// How to rate.
    pub rating: Options,
    /// The labels of contestants that go on with the games of a different stored entrant.
    pub kept: Vec<String>,
    /// Where the contestants that are entries play, for whoever sends them to another machine.
    pub entries: Vec<Enrolment>,
}

impl Tournament {
    /// On all cores, with no store.
    pub fn new(game: AnyGame, contestants: Vec<Contestant>, plan: Plan, seed: Seed) -> Self {
        let threads = std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
        Self {
            game,
            contestants,
            plan,
            seed,
            threads,
            out: None,
            keeps_notes: false,
            rating: Options::default(),
            kept: Vec::new(),
            entries: Vec::new(),
        }
    }

    /// Plays the games that the store lacks, or all of them if there is no store.
    pub fn run(mut self, observer: &dyn Observer) -> Result<Report, Error> {
        self.contestants.sort_by(|a, b| a.description.label.cmp(&b.description.label));
        for contestant in self.contestants.iter_mut().filter(|contestant| contestant.factory.is_none()) {
            contestant.description.withdrawn.get_or_insert_with(|| "it was left out".to_owned());
        }
        self.plan.seatings = Some(self.seatings()?);
        let entrants = self.descriptions();
        self.check(&entrants, observer)?;
        self.plan.legs.clear();
        self.plan_deals(&Field::new(&entrants), true, 0);
        let storage = self.out.clone().map(|folder| self.open_store(&folder, observer)).transpose()?;

        let entrants = storage.as_ref().map_or(entrants, |(_, archive)| archive.entrants().to_vec());
        let store = storage.as_ref().map(|(store, _)| store);
        let competitors: Vec<_> = entrants.iter().map(|entrant| self.competitor(entrant, store)).collect();
        let mut recorder = store.map(|_| Recorder::default());
        if let Some(recorder) = &mut recorder {
            recorder.keeps_notes = self.keeps_notes;
            recorder.skips_reasons = !competitors.iter().flat_map(|it| &it.factory).any(|it| it.may_give_reasons());
        }
        let seeds = GameSeeds::new(self.seed);
        let venue = Venue { game: &self.game, seeds, series: self.plan.series, competitors, recorder, observer };
        let mut pool = Pool::new(&venue, self.threads.get(), storage);

        let (mut manifest, mut plan) = (self.manifest(), self.plan.clone());
        let rules = Rules::new(&self.plan, self.game.seats(), seeds);
        let blank = Summary::new(&manifest, entrants.len(), plan.schedule.is_rated(), rules.block());
        let director = Director { rules, blank, rating: &self.rating, may_withdraw: plan.shard.is_none(), observer };
        let mut field = Field::new(&entrants);
        let standings = director.direct(&mut plan, &mut field, &mut pool);
        let recorded = record_usage(&venue, &mut pool, &mut manifest);
        let standings = standings.and_then(|standings| recorded.map(|()| standings))?;
        let origins = Origins::of([pool.storage.as_ref().map_or(&manifest, |(store, _)| store.manifest())]);
        Ok(Report::new(&manifest, &plan, &field, standings, &self.rating, origins))
    }

    /// Brings the plan's legs up to date with `field`. `is_longer` says that more games are wanted than were.
    pub(crate) fn plan_deals(&mut self, field: &Field<'_>, is_longer: bool, unused_deal: u64) {
        let before = self.plan.clone();
        let (plan, rules) = (&mut self.plan, Rules::new(&before, self.game.seats(), GameSeeds::new(self.seed)));
        if plan.schedule.is_adaptive() {
            return plan.begin(rules, field, unused_deal);
        }
        let games = plan.first_games(field.entrants.len());
        plan.admit(rules, field, if plan.seeks_precision() { games.max(before.count(rules, field)) } else { games });
        // Where every table plays every deal, a smaller field has fewer games, and no more deals for that.
        if is_longer || rules.seatings != Seatings::All {
            plan.lengthen(rules, field, games);
        }
    }

    pub(crate) fn manifest(&self) -> Manifest {
        let mut manifest = Manifest::new(&self.game, self.seed);
        manifest.series = self.plan.series;
        manifest
    }

    pub(crate) fn descriptions(&self) -> Vec<StoredEntrant> {
        self.contestants.iter().map(|contestant| contestant.description.clone()).collect()
    }

    pub(crate) fn contestant(&self, label: &str) -> Option<&Contestant> {
        let found = self.contestants.binary_search_by(|contestant| contestant.description.label.as_str().cmp(label));
        found.ok().map(|index| &self.contestants[index])
    }

    fn seatings(&self) -> Result<Seatings, Error> {
        match (self.plan.series, self.plan.seatings) {
            (None, _) => {}
            (Some(1..=Plan::MAX_SERIES), None | Some(Seatings::Fresh)) => return Ok(Seatings::Fresh),
            (Some(1..=Plan::MAX_SERIES), Some(seatings)) => {
                refuse!("a series is played on fresh deals, so it cannot have --seatings {seatings}")
            }
            _ => refuse!("--series must be from 1 to {}", Plan::MAX_SERIES),
        }
        let archive = self.out.as_deref().map(Archive::open_if_present).transpose()?.flatten();
        let stored = archive.map(|archive| Plan::stored(&archive.manifest().plan)).transpose()?.flatten();
        Ok(self.plan.seatings.or(stored.and_then(|plan| plan.seatings)).unwrap_or(Seatings::usual(&self.game)))
    }

    /// Checks that the plan can be played by this field.
    fn check(&self, entrants: &[StoredEntrant], observer: &dyn Observer) -> Result<(), Error> {
        if let Some(pair) = entrants.windows(2).find(|pair| pair[0].label == pair[1].label) {
            refuse!("two entrants are labelled `{}`; give one another `label`", pair[0].label);
        }
        if entrants.len() > MAX_ENTRANTS {
            refuse!("there are {} entrants; the limit is {MAX_ENTRANTS}", entrants.len());
        }
        let (field, seats, Plan { schedule, games, shard, precision, score_precision, .. }) =
            (Field::new(entrants), self.game.seats(), &self.plan);
        match schedule {
            _ if !(1..=Plan::MAX_GAMES).contains(games) => refuse!("--games must be from 1 to {}", Plan::MAX_GAMES),
            _ if shard.is_some() && schedule.is_adaptive() => {
                refuse!("{schedule} cannot be sharded: what it plays depends on earlier results")
            }
            _ if [precision, score_precision]
                .into_iter()
                .flatten()
                .any(|wanted| !wanted.is_normal() || *wanted < 0.0) =>
            {
                refuse!("a precision must be a number above 0")
            }
            _ if score_precision.is_some() && self.game.played_for() == PlayedFor::Places => {
                refuse!(
                    "`{}` is played for places, so it takes --precision and not --score-precision",
                    self.game.kind().name
                )
            }
            _ if shard.is_some() && self.plan.seeks_precision() => {
                refuse!("a run to a precision cannot be sharded: no shard sees the intervals; give --games")
            }
            Schedule::Sprt { .. } if self.plan.seeks_precision() => {
                refuse!("a sequential test stops by its own rule, and takes no precision")
            }
            Schedule::Match { lineup } if lineup.len() != seats => {
                refuse!(
                    "`{}` has {seats} seats and needs an --agent for each, not {}",
                    self.game.short_spec(),
                    lineup.len()
                )
            }
            Schedule::Tables { tables } if let Some(table) = tables.iter().find(|table| table.len() > seats) => {
                refuse!("the table of {} has more labels than the {seats} seats", table.join(", "))
            }
            Schedule::Sprt { .. } if field.active().len() != 2 => {
                refuse!("a sequential test needs two entrants, the new and the old, not {}", field.active().len())
            }
            Schedule::Gauntlet { challenger } | Schedule::Sprt { challenger, .. }
                if field.find(challenger).is_none() =>
            {
                refuse!("the challenger `{challenger}` is not playing; choose from: {}", field.labels().join(", "))
            }
            _ => {}
        }
        let draw = Draw::new(Rules::new(&self.plan, seats, GameSeeds::new(self.seed)), field, 0);
        match draw.count(0..draw.deals_for(*games), &mut Default::default()) {
            0 => refuse!("no table can be made: a tournament needs at least two entrants, of different owners"),
            total if total <= 2 * games || draw.seatings != Seatings::All => {}
            total if total > LARGE_DEAL => {
                refuse!(
                    "--seatings all takes {total} games to seat everyone in every order; fresh and rotations do not"
                )
            }
            _ if schedule.is_adaptive() => {}
            total => observer.notice(&format!("playing {total} games, the fewest that seat everyone in every order")),
        }
        Ok(())
    }

    fn competitor(&self, entrant: &StoredEntrant, store: Option<&Store>) -> Competitor {
        let id = store.and_then(|store| store.entrants().iter().position(|known| known.label == entrant.label));
        Competitor {
            label: entrant.label.clone(),
            factory: self.contestant(&entrant.label).and_then(|contestant| contestant.factory.clone()),
            handicap: entrant.handicap,
            store_id: id.unwrap_or(0) as u32,
            is_down: false.into(),
            has_faulted: false.into(),
        }
    }
}

/// Says what each entrant has used, and adds that to the store, or else to `manifest`.
fn record_usage(venue: &Venue<'_>, pool: &mut Pool<'_>, manifest: &mut Manifest) -> Result<(), Error> {
    for (entrant, Competitor { label, factory, .. }) in venue.competitors.iter().enumerate() {
        let Some(line) = factory.as_ref().and_then(|factory| factory.usage()) else { continue };
        venue.observer.notice(&format!("`{label}` used {line}"));
        match (usage::parse(&line, pool.seats_filled(entrant)), &mut pool.storage) {
            (Some(usage), Some((store, _))) => store.add_usage(label, usage)?,
            (usage, _) => manifest.usage.extend(usage.map(|usage| (label.clone(), usage))),
        }
    }
    Ok(())
}
