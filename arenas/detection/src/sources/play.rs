//! Plays games into a store, to be read like any other.

use std::{collections::HashSet, path::Path};

use parlour_arena::{Driver, Entrant, GameSeeds, OnFault};
use parlour_datasets::Split;
use parlour_engine::{AnyGame, Seed};
use parlour_store::{FILE_NAME, GameId, Manifest, Recorder, Rows, Store, StoredEntrant};
use parlour_training_jobs::{Detect, Error, Result, failures::Failures, loaded::Loaded, progress::Progress};

use super::{from_store, stores};
use crate::Corpus;

const DEFAULT_GAMES: u64 = 12_000;
/// Unless a number of games is given, long games stop after so many decisions in all.
const DEFAULT_DECISIONS: u64 = 1_000_000;
/// Games past these would not be read.
const MOST_DECISIONS: u64 = 50_000_000;
const GAMES_A_WRITE: usize = 4096;

/// The claims of games among the agents of `settings`, in which it fills in how many games those were.
pub fn claims(loaded: &Loaded, settings: &mut Detect, seed: Seed, reads_events: bool) -> Result<Corpus> {
    let (mut field, mut held_out) = (loaded.start_all(&settings.agents)?, loaded.start_all(&settings.hold_out)?);
    let mut seen = HashSet::new();
    held_out.retain(|agent| seen.insert(agent.entry.label.clone()));
    field.retain(|agent| seen.insert(agent.entry.label.clone()));
    let known = field.len();
    if known == 0 {
        return Err(Error::input("every agent is held out, so there is nothing to learn from"));
    }
    field.append(&mut held_out);
    let givers = field.iter().enumerate().map(|(at, agent)| (agent.entry.label.clone(), at >= known)).collect();

    let mut scratch = None;
    let folder = match settings.keep_games.clone() {
        Some(folder) if folder.join(FILE_NAME).exists() => {
            let folder = folder.display();
            return Err(Error::Input(format!(
                "`{folder}` holds a store already; read it with `detect {folder}`, or give another `--keep-games`"
            )));
        }
        Some(folder) => folder,
        None => scratch.insert(tempfile::tempdir().map_err(Error::run)?).path().to_owned(),
    };
    settings.games = Some(play(&loaded.game, (&field, known), settings.games, seed, &folder)?);
    stores::read(&[folder], settings, &loaded.host, givers, reads_events)
}

/// Each game is a new deal, with each seat drawn from `field`. Agents past the first `known` play in test deals only.
/// Returns how many were dealt.
fn play(
    game: &AnyGame,
    (field, known): (&[Entrant], usize),
    games: Option<u64>,
    seed: Seed,
    folder: &Path,
) -> Result<u64> {
    let mut store = Store::open(folder, game, Manifest::new(game, seed)).map_err(from_store)?;
    let enrolled = field.iter().map(|agent| store.enrol(&StoredEntrant::unhashed(&agent.entry)));
    let enrolled = enrolled.collect::<Result<Vec<_>, _>>().map_err(from_store)?;
    let (games, most_decisions) = games.map_or((DEFAULT_GAMES, DEFAULT_DECISIONS), |games| (games, MOST_DECISIONS));
    let (seeds, mut table, mut failures) = (GameSeeds::new(seed), game.table(seed, &[]), Failures::default());
    let (mut recorder, mut rows, progress) = (Recorder::default(), Rows::default(), Progress::new("playing"));
    let mut idle: Vec<Vec<_>> = field.iter().map(|_| Vec::new()).collect();
    let (mut dealt, mut decisions) = (0, 0);
    while dealt < games && decisions < most_decisions {
        let deal = dealt;
        dealt += 1;
        let mut stream = seeds.schedule(deal).stream();
        let playing = if Split::of(deal) == Split::Test { field.len() } else { known };
        let seating: Vec<_> = (0..table.seats()).map(|_| stream.below(playing)).collect();
        let label = |seat: usize| field[seating[seat]].entry.label.as_str();
        let players = seating.iter().map(|&at| idle[at].pop().map_or_else(|| field[at].factory.player(), Ok));
        let mut players = players.collect::<Result<Vec<_>, _>>().map_err(Error::run)?;
        players.iter_mut().for_each(|player| player.expect_deal(deal));
        table.deal(seeds.deal(deal), &seating.iter().map(|&at| field[at].entry.handicap).collect::<Vec<_>>());
        let mut driver = Driver::new(&mut table, &mut players[..], OnFault::Abandon);
        if let Err(halt) = driver.play(|seat| seeds.agent(deal, 0, seat), &mut recorder) {
            recorder.discard();
            failures.game_halted(halt, |seat| label(seat.index()))?;
            continue;
        }
        failures.game_ended();
        seating.iter().zip(players).for_each(|(&at, player)| idle[at].push(player));
        let entrants: Vec<_> = seating.iter().map(|&at| enrolled[at]).collect();
        recorder.finish(GameId::new(deal, (0..seating.len()).map(label)), &entrants, &table, None, &mut rows);
        if rows.len() == GAMES_A_WRITE {
            store.append(&[rows.take()]).map_err(from_store)?;
        }
        decisions += table.decisions();
        progress.show((dealt as f64 / games as f64).max(decisions as f64 / most_decisions as f64), String::new);
    }
    store.append(&[rows]).map_err(from_store)?;
    Ok(dealt)
}
