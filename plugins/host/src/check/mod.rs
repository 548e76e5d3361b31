//! Tries an agent in every game that it claims, as `parlour plugin check` does. The agent always runs apart.
//! A plugin's games are tried too.

mod game;
mod trial;

use std::path::Path;

use parlour_engine::{AnyGame, GameKind, Spec, SpecError, no_bank_files};
use serde::Serialize;

use self::trial::Trial;
use crate::{Briefing, Host, HostOptions, program::EXEC};

/// What was found of one agent in one game, or of a game itself.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The agent's spec. It is empty where the game itself was tried.
    pub agent: String,
    /// The game's spec.
    pub game: String,
    /// One for each check, in the order tried.
    pub findings: Vec<Finding>,
    /// The end of the agent's log from a game that it forfeited.
    pub log: Option<String>,
}

/// The result of one check.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Finding {
    /// Which check.
    pub check: &'static str,
    /// Whether it passed; `None` if an earlier failure kept it from being tried.
    pub passed: Option<bool>,
    /// What was seen, in words.
    pub detail: String,
}

impl Report {
    /// The first `checks` have their `passes`, the next has the `flaw`, and the rest were not tried.
    fn of_game(game: &AnyGame, checks: &[&'static str], passes: Vec<String>, flaw: Option<String>) -> Self {
        let mut results = passes.into_iter().map(|it| (Some(true), it)).chain(flaw.map(|it| (Some(false), it)));
        let findings = checks.iter().map(|&check| {
            let (passed, detail) = results.next().unwrap_or_default();
            Finding { check, passed, detail }
        });
        Self { agent: String::new(), game: game.short_spec().to_string(), findings: findings.collect(), log: None }
    }

    /// Whether every check passed.
    pub fn passed(&self) -> bool {
        self.findings.iter().all(|finding| finding.passed == Some(true))
    }
}

/// [`check_among`] the games that are linked into the engine.
pub fn check(
    target: &str,
    chosen: Option<AnyGame>,
    games: u32,
    options: HostOptions,
) -> Result<Vec<Report>, SpecError> {
    check_among(Host::default().games(), target, chosen, games, options)
}

/// Checks `target`, which is a plugin's path, `NAME:plugin=PATH` or `exec:COMMAND`, by playing so many `games` of each
/// game that it offers, and of each among `kinds` that it claims; or of the `chosen` game alone.
pub fn check_among(
    kinds: &[GameKind],
    target: &str,
    chosen: Option<AnyGame>,
    games: u32,
    options: HostOptions,
) -> Result<Vec<Report>, SpecError> {
    let spec = target.parse::<Spec>().ok().filter(|spec| spec.name == EXEC || spec.get("plugin").is_some());
    let library = spec.as_ref().map_or(Some(target), |spec| spec.get("plugin"));
    let options = HostOptions { isolate: true, plugins: library.map(Into::into).into_iter().collect(), ..options };
    let host = Host::new(options).map_err(|error| match Path::new(target).extension() {
        // A file that is there was run as a game, and its own fault says enough.
        Some(extension) if extension == "py" && !Path::new(target).is_file() => {
            format!("{error}\nAn agent's program is checked as \"exec:python3 {target}\"")
        }
        _ => error.to_string(),
    })?;
    let own: Vec<_> = host.games().iter().filter(|kind| !kind.is_bundled()).collect();
    let is_own = |kind: &GameKind| own.iter().any(|own| own.name == kind.name);
    let with_variants = chosen.is_none();
    let candidates = match chosen {
        Some(game) => vec![game],
        None => {
            let others = kinds.iter().filter(|kind| !is_own(kind));
            own.iter().copied().chain(others).map(|kind| load(kind, None)).collect::<Result<_, _>>()?
        }
    };
    let variants = |game| if with_variants { variants(game) } else { Vec::new() };
    let tried = candidates.iter().filter(|game| spec.is_none() && is_own(game.kind()));
    let tried = tried.flat_map(|game| [game.clone()].into_iter().chain(variants(game)));
    let reports: Vec<_> = tried.map(|game| game::report(&game, games.max(1))).collect();
    // An agent cannot be judged in a broken game.
    if !reports.iter().all(Report::passed) {
        return Ok(reports);
    }
    let claims = match spec {
        Some(spec) if spec.name == EXEC => claims_of_program(&host, spec, None, &candidates)?,
        spec => claims_of_library(&host, spec.as_ref(), &candidates),
    };
    if claims.is_empty() && reports.is_empty() {
        let names: Vec<_> = candidates.iter().map(|game| game.kind().name).collect();
        return Err(format!("`{target}` has no such agent for {}", names.join(", ")).into());
    }
    let try_claim = |(spec, game): (Spec, _)| {
        let recipe = host.resolve(&spec, AnyGame::kind(game), None)?;
        Ok(Trial { host: &host, recipe, game, games: games.max(1) }.report(&variants(game)))
    };
    reports.into_iter().map(Ok).chain(claims.into_iter().map(try_claim)).collect()
}

/// Checks the entry in the folder `home`, as `host` would run it, in each game that it claims or in the `chosen` one.
/// `spec_in` gives its spec for a game.
pub fn check_entry(
    host: &Host,
    home: &Path,
    spec_in: impl Fn(&GameKind) -> Result<Spec, String>,
    chosen: Option<AnyGame>,
    games: u32,
) -> Result<Vec<Report>, SpecError> {
    let with_variants = chosen.is_none();
    let every_game = || host.games().iter().map(|kind| load(kind, None)).collect();
    let candidates: Vec<_> = chosen.map_or_else(every_game, |game| Ok(vec![game]))?;
    let resolve = |game: &AnyGame| host.resolve(&spec_in(game.kind())?, game.kind(), Some(home));
    let Some(first) = candidates.first() else { return Ok(Vec::new()) };
    let claimed: Vec<_> = match spec_in(first.kind())? {
        spec if spec.name == EXEC => {
            claims_of_program(host, spec, Some(home), &candidates)?.into_iter().map(|(_, game)| game).collect()
        }
        _ => candidates.iter().filter(|game| resolve(game).is_ok()).collect(),
    };
    // One that plays none of them is tried in the first, which shows why.
    let try_in = |game| {
        let trial = Trial { host, recipe: resolve(game)?, game, games: games.max(1) };
        Ok(trial.report(&if with_variants { variants(game) } else { Vec::new() }))
    };
    if claimed.is_empty() { vec![first] } else { claimed }.into_iter().map(try_in).collect()
}

fn claims_of_program<'a>(
    host: &Host,
    spec: Spec,
    home: Option<&Path>,
    games: &'a [AnyGame],
) -> Result<Vec<(Spec, &'a AnyGame)>, SpecError> {
    let Some(first) = games.first() else { return Ok(Vec::new()) };
    let recipe = host.resolve(&spec, first.kind(), home)?;
    let briefing = Briefing { game: first, handicap: None, open_book: false };
    // A program that cannot say what it plays is tried in one game, whose handshake shows why.
    let names = host.remote(&recipe, &briefing).and_then(|remote| remote.claims());
    let names = names.unwrap_or_else(|_| Some(vec![first.kind().name.to_owned()]));
    let is_claimed = |game: &&AnyGame| names.as_ref().is_none_or(|names| names.iter().any(|n| n == game.kind().name));
    Ok(games.iter().filter(is_claimed).map(|game| (spec.clone(), game)).collect())
}

fn claims_of_library<'a>(host: &Host, only: Option<&Spec>, games: &'a [AnyGame]) -> Vec<(Spec, &'a AnyGame)> {
    let mut claims: Vec<(Spec, &AnyGame)> = Vec::new();
    for offer in host.named_offers().iter().filter(|offer| only.is_none_or(|spec| spec.name == offer.name)) {
        let spec = only.cloned().unwrap_or_else(|| Spec { name: offer.name.clone(), ..Spec::default() });
        for game in games.iter().filter(|game| offer.plays(game.kind())) {
            if !claims.iter().any(|(known, played)| *known == spec && played.kind().name == game.kind().name) {
                claims.push((spec.clone(), game));
            }
        }
    }
    claims
}

/// The game as tournaments play it, but for one `change`.
fn load(kind: &GameKind, change: Option<(&str, &str)>) -> Result<AnyGame, SpecError> {
    let mut spec = Spec { name: kind.name.to_owned(), ..Spec::default() };
    kind.tournament_settings.iter().copied().chain(change).for_each(|(name, value)| spec.set(name, value));
    kind.load(&spec, &no_bank_files)
}

/// The game with each word that one of its public parameters may be instead, since those change what is legal.
fn variants(game: &AnyGame) -> Vec<AnyGame> {
    let (kind, settings) = (game.kind(), game.public_spec(None));
    let mut variants = Vec::new();
    for param in kind.params() {
        let others = param.words.iter().filter(|&word| settings.get(&param.name).is_some_and(|value| value != word));
        variants.extend(others.filter_map(|word| load(kind, Some((&param.name, word))).ok()));
    }
    variants
}
