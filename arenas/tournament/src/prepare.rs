//! From settings to a tournament: the game is loaded, and every entrant is tried before the first game.

use std::num::NonZeroUsize;

use parlour_arena::{playable, random_seed, read_bank};
use parlour_engine::{AnyGame, GameKind, Seed, Spec, SpecError};
use parlour_host::Host;
use parlour_ratings::{Options, Sprt};
use parlour_store::Archive;

use crate::{
    Error, Observer, Plan, Schedule, ScheduleName, Settings, Tournament,
    entries::Applicant,
    error::refuse,
    screening::{Candidate, Screening},
};

const MAX_THREADS: usize = 1024;
const MAX_ROUNDS: u32 = 1000;
/// The cap of a run to a precision, which an unbeaten agent would never reach.
const MOST_GAMES_FOR_PRECISION: u64 = 10_000_000;

impl Settings {
    /// A rated tournament of one of `kinds`, the first by default. With no entrants, the `default_field` of the game
    /// plays, or if that is empty, the game's own.
    pub fn prepare(
        &self,
        kinds: &[GameKind],
        host: &Host,
        default_field: &dyn Fn(&str) -> &'static [&'static str],
        observer: &dyn Observer,
    ) -> Result<Tournament, Error> {
        let stored = self.stored()?;
        let game = self.tournament_game(kinds, stored.as_ref(), observer)?;
        let kind = game.kind();
        let usual = Some(default_field(kind.name)).filter(|field| !field.is_empty()).unwrap_or(kind.default_field);
        let is_empty = self.agents.is_empty() && self.entries.is_none() && self.enrolled.is_empty();
        let named = self.agents.iter().map(String::as_str);
        let named = named.chain(playable(if is_empty { usual } else { &[] }, &game, |why| observer.notice(why)));
        let mut applicants = named.map(Applicant::named).collect::<Result<Vec<_>, _>>()?;
        applicants.extend(
            self.entries
                .as_ref()
                .map(|folder| Applicant::in_folder(folder, kind, host, observer))
                .transpose()?
                .into_iter()
                .flatten(),
        );
        applicants.extend(self.enrolled.iter().map(|entry| Applicant::enrolled(entry.clone(), kind)));

        let candidates: Vec<_> =
            applicants.into_iter().map(|applicant| Candidate::new(applicant, &game, host)).collect();
        let labels = || candidates.iter().map(|candidate| &candidate.label).chain(&self.withdraw);
        if let Some(unknown) = self.tables.iter().flatten().find(|&label| labels().all(|known| known != label)) {
            return Err(SpecError::unknown("entrant", unknown, labels().map(String::as_str)).into());
        }
        let schedule = self.schedule(candidates.first().map_or("", |first| &first.label))?;
        let default_games = if matches!(schedule, Schedule::Sprt { .. }) { 1_000_000 } else { 20_000 };
        self.assemble(game, candidates, self.plan(schedule, default_games), stored, host, observer)
    }

    /// A match of exactly the game and the line-up given. An agent that is named twice is two copies of one entrant.
    pub fn prepare_match(&self, kinds: &[GameKind], host: &Host, observer: &dyn Observer) -> Result<Tournament, Error> {
        let numbers = [self.withdraw_at, self.elo0, self.elo1, self.alpha, self.beta, self.prior];
        let others =
            [self.entries.is_some(), self.schedule.is_some(), self.challenger.is_some(), self.rounds.is_some()];
        if numbers.iter().any(Option::is_some)
            || others.contains(&true)
            || self.skip_broken
            || !(self.withdraw.is_empty() && self.enrolled.is_empty() && self.tables.is_empty())
        {
            refuse!("a match is one fixed line-up; entries, schedules, withdrawals and ratings are for `tournament`");
        }
        let stored = self.stored()?;
        let (kind, spec) = self.game_spec(kinds, stored.as_ref())?;
        let game = load(kind, spec, stored.as_ref(), observer)?;
        let (mut lineup, mut candidates) = (Vec::new(), Vec::<Candidate>::new());
        for text in &self.agents {
            let candidate = Candidate::new(Applicant::named(text)?, &game, host);
            lineup.push(candidate.label.clone());
            if !candidates.iter().any(|known| known.is_copy_of(&candidate)) {
                candidates.push(candidate);
            }
        }
        self.assemble(game, candidates, self.plan(Schedule::Match { lineup }, 1000), stored, host, observer)
    }

    /// The game that [`prepare`](Self::prepare) would play.
    pub fn load_game(&self, kinds: &[GameKind], observer: &dyn Observer) -> Result<AnyGame, Error> {
        self.tournament_game(kinds, self.stored()?.as_ref(), observer)
    }

    fn tournament_game(
        &self,
        kinds: &[GameKind],
        stored: Option<&Archive>,
        observer: &dyn Observer,
    ) -> Result<AnyGame, Error> {
        let (kind, mut spec) = self.game_spec(kinds, stored)?;
        if spec.settings.is_empty() && !kind.tournament_settings.is_empty() {
            kind.tournament_settings.iter().for_each(|(name, value)| spec.set(name, value));
            observer.notice(&format!("playing `{spec}`, as a tournament does unless --game gives settings"));
        }
        load(kind, spec, stored, observer)
    }

    fn stored(&self) -> Result<Option<Archive>, Error> {
        Ok(self.out.as_deref().map(Archive::open_if_present).transpose()?.flatten())
    }

    fn plan(&self, schedule: Schedule, usual_games: u64) -> Plan {
        let Self { shard, seatings, series, precision, score_precision, .. } = *self;
        let plan = Plan { shard, seatings, series, precision, score_precision, ..Plan::new(schedule, usual_games) };
        let games = self.games.unwrap_or(if plan.seeks_precision() { MOST_GAMES_FOR_PRECISION } else { usual_games });
        Plan { games, withdraw_at: self.withdraw_at.unwrap_or(plan.withdraw_at), ..plan }
    }

    /// A store goes on under its own version of the rules, if that is among `kinds`.
    fn game_spec<'a>(&self, kinds: &'a [GameKind], stored: Option<&Archive>) -> Result<(&'a GameKind, Spec), Error> {
        let mut spec: Spec =
            self.game.as_deref().or(kinds.first().map(|kind| kind.name)).unwrap_or_default().parse()?;
        let version = stored.map(|archive| archive.manifest().game_version);
        let as_stored = kinds.iter().find(|kind| kind.name == spec.name && Some(kind.version) == version);
        let kind = as_stored.unwrap_or(GameKind::newest(kinds, &spec.name)?);
        self.game_folder.iter().for_each(|folder| kind.locate_paths(&mut spec, folder));
        Ok((kind, spec))
    }

    fn schedule(&self, first_label: &str) -> Result<Schedule, Error> {
        use ScheduleName::{Gauntlet, RoundRobin, Sprt as Sequential, Swiss};
        let name = self.schedule.unwrap_or(RoundRobin);
        let has_bounds = [self.elo0, self.elo1, self.alpha, self.beta].iter().any(Option::is_some);
        let challenger = self.challenger.clone().unwrap_or_else(|| first_label.to_owned());
        Ok(match name {
            _ if self.rounds.is_some() && name != Swiss => refuse!("--rounds needs --schedule swiss"),
            _ if has_bounds && name != Sequential => refuse!("--elo0, --elo1, --alpha and --beta need --schedule sprt"),
            RoundRobin | Swiss if self.challenger.is_some() => {
                refuse!("--challenger needs --schedule gauntlet or sprt")
            }
            _ if !self.tables.is_empty() && self.schedule.is_some() => refuse!("give `tables` or a schedule, not both"),
            RoundRobin if !self.tables.is_empty() => Schedule::Tables { tables: self.tables.clone() },
            RoundRobin => Schedule::RoundRobin,
            Gauntlet => Schedule::Gauntlet { challenger },
            Swiss => match self.rounds.unwrap_or(10) {
                rounds @ 1..=MAX_ROUNDS => Schedule::Swiss { rounds },
                _ => refuse!("--rounds must be from 1 to {MAX_ROUNDS}"),
            },
            Sequential => {
                let (elo0, elo1) = (self.elo0.unwrap_or(0.0), self.elo1.unwrap_or(10.0));
                let (alpha, beta) = (self.alpha.unwrap_or(0.05), self.beta.unwrap_or(0.05));
                Sprt::new(elo0, elo1, alpha, beta).map_err(|error| Error::Input(error.to_string()))?;
                Schedule::Sprt { challenger, elo0, elo1, alpha, beta }
            }
        })
    }

    fn assemble(
        &self,
        game: AnyGame,
        candidates: Vec<Candidate>,
        plan: Plan,
        stored: Option<Archive>,
        host: &Host,
        observer: &dyn Observer,
    ) -> Result<Tournament, Error> {
        let mut tournament = Tournament::new(game, Vec::new(), plan, self.seed(stored.as_ref())?);
        self.configure(&mut tournament)?;
        let host = &mut host.clone();
        self.out.iter().for_each(|store| host.hide(store));
        let has_games = stored.as_ref().map(|archive| archive.next_deal(0)).transpose()?.flatten().is_some();
        let (stored, is_closed) =
            (stored.as_ref().map_or(&[][..], Archive::entrants), has_games && tournament.plan.schedule.is_adaptive());
        let screening = Screening { settings: self, game: &tournament.game, host, stored, is_closed };
        (tournament.contestants, tournament.entries) = screening.contestants(candidates, observer)?;
        Ok(tournament)
    }

    fn seed(&self, stored: Option<&Archive>) -> Result<Seed, Error> {
        match self.seed.or(stored.map(|archive| archive.manifest().seed)) {
            _ if self.shard.is_some() && self.out.is_none() => refuse!("--shard needs --out, for `report` to merge"),
            None if self.shard.is_some() => refuse!("--shard needs --seed, so that the shards are of one tournament"),
            seed => Ok(seed.unwrap_or_else(random_seed)),
        }
    }

    fn configure(&self, tournament: &mut Tournament) -> Result<(), Error> {
        let (plan, rating) = (&tournament.plan, &mut tournament.rating);
        let prior = Options::check_prior(self.prior.unwrap_or(rating.prior));
        rating.prior = prior.map_err(|cause| Error::Input(format!("--prior {cause}")))?;
        (tournament.out, tournament.keeps_notes, tournament.kept) = (self.out.clone(), self.notes, self.keep.clone());
        match self.threads.map_or(Some(tournament.threads), NonZeroUsize::new) {
            _ if !(0.0..=1.0).contains(&plan.withdraw_at) => refuse!("--withdraw-at must be from 0 to 1"),
            _ if self.notes && self.out.is_none() => refuse!("--notes needs --out"),
            Some(threads) if threads.get() <= MAX_THREADS => tournament.threads = threads,
            _ => refuse!("--threads must be from 1 to {MAX_THREADS}"),
        }
        Ok(())
    }
}

fn load(kind: &GameKind, spec: Spec, stored: Option<&Archive>, observer: &dyn Observer) -> Result<AnyGame, Error> {
    let spec = match stored.and_then(|archive| archive.manifest().settings.parse().ok()) {
        Some(recorded) => kind.in_edition_of(spec, &recorded),
        None => spec,
    };
    let game = kind.load(&spec, &read_bank)?;
    game.notices().iter().for_each(|notice| observer.notice(notice));
    Ok(game)
}
