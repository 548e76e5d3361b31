//! The claims of stored games.

use std::path::PathBuf;

use parlour_datasets::{ClaimReader, Split};
use parlour_engine::{AnyGame, Label, Seat};
use parlour_host::Host;
use parlour_store::{Archive, GameRecord};
use parlour_training_jobs::{Detect, Error, Result, loaded::public_name};

use super::{MOST_CLAIMS, from_store, label_in};
use crate::{
    Corpus,
    baselines::{BAYES, MISMATCH, NASH, RECEIVER, TONE},
    corpus::{Audience, Example, Origin},
    nash::Posterior,
};

/// `givers` are the agents of games that were just played. With none, they are the stores' own.
pub fn read(
    folders: &[PathBuf],
    settings: &mut Detect,
    host: &Host,
    mut givers: Vec<(String, bool)>,
    reads_events: bool,
) -> Result<Corpus> {
    let archives = pool(folders)?;
    if archives.len() > 1 && settings.needs_ids() {
        return Err(Error::input("stores with different seeds repeat their ids, so predictions must be of one"));
    }
    let game = archives[0].game(host.games()).map_err(from_store)?;
    let label = label_in(&game, settings)?;
    settings.label = Some(label.to_string());
    if givers.is_empty() {
        givers = stored_givers(&archives, &settings.hold_out)?;
        settings.agents = givers.iter().map(|(name, _)| name.clone()).collect();
        settings.game = Some(archives[0].manifest().settings.clone());
    }
    let claims = ClaimReader::new(&game).map_err(from_store)?;
    let (name, origin, columns) = (public_name(&game), Origin::Games(claims.layout().clone()), claims.layout().names());
    let has_series = archives.iter().any(|archive| archive.manifest().series.is_some());
    // What a speaker said to another seat may have been private.
    let audiences = has_series.then_some(Audience::Listener).into_iter().collect();
    let corpus = Corpus { name, label: label.to_string(), origin, givers, columns, audiences, ..Corpus::default() };
    let (nash, keeps_ids) = (Posterior::of(&game, label, &settings.agents), settings.needs_ids());
    let mut reader = Reader { corpus, game: &game, label, claims, nash, reads_events, keeps_ids, group: 0, games: 0 };
    for archive in &archives {
        reader.read_store(archive, settings.games.unwrap_or(u64::MAX))?;
    }
    if reader.corpus.examples.len() >= MOST_CLAIMS {
        eprintln!("note: only the games that hold the first {MOST_CLAIMS} claims are used");
    }
    Ok(reader.corpus)
}

/// An archive for each seed. Stores with the same seed are shards, whose common games count once.
fn pool(folders: &[PathBuf]) -> Result<Vec<Archive>> {
    let mut pools: Vec<(_, Vec<&PathBuf>)> = Vec::new();
    for folder in folders {
        let manifest = Archive::open(&[folder]).map_err(from_store)?.manifest().clone();
        let rules = |of: &parlour_store::Manifest| (of.settings.clone(), of.game_version, of.game_hash.clone());
        if let Some((first, _)) = pools.first().filter(|(first, _)| rules(first) != rules(&manifest)) {
            let (folder, own, other) = (folder.display(), &manifest.game, &first.game);
            return Err(Error::Input(format!(
                "the store in `{folder}` holds `{own}`, and is not of the same game and rules as the first, `{other}`"
            )));
        }
        match pools.iter_mut().find(|(known, _)| known.seed == manifest.seed) {
            Some((_, shards)) => shards.push(folder),
            None => pools.push((manifest, vec![folder])),
        }
    }
    pools.iter().map(|(_, shards)| Archive::open(shards).map_err(from_store)).collect()
}

fn stored_givers(archives: &[Archive], held_out: &[String]) -> Result<Vec<(String, bool)>> {
    let mut labels: Vec<_> = archives.iter().flat_map(Archive::entrants).map(|agent| agent.label.clone()).collect();
    labels.sort();
    labels.dedup();
    if let Some(unknown) = held_out.iter().find(|label| !labels.contains(label)) {
        return Err(Error::Input(format!("the store has no agent `{unknown}`; choose from: {}", labels.join(", "))));
    }
    Ok(labels.iter().map(|label| (label.clone(), held_out.contains(label))).collect())
}

struct Reader<'a> {
    corpus: Corpus,
    game: &'a AnyGame,
    label: Label,
    claims: ClaimReader,
    nash: Option<Posterior>,
    reads_events: bool,
    keeps_ids: bool,
    /// The number of the deal or series that is being read.
    group: u32,
    games: u64,
}

impl Reader<'_> {
    fn read_store(&mut self, archive: &Archive, most_games: u64) -> Result<()> {
        let place = |label: &String| self.corpus.givers.iter().position(|(name, _)| name == label).unwrap_or_default();
        let givers: Vec<_> = archive.entrants().iter().map(|entrant| place(&entrant.label)).collect();
        let mut last_unit = None;
        for record in archive.games() {
            if self.games >= most_games || self.corpus.examples.len() >= MOST_CLAIMS {
                break;
            }
            let record = record.map_err(from_store)?;
            let unit = archive.manifest().unit_of(record.id);
            self.group += u32::from(last_unit.replace(unit) != Some(unit));
            self.games += 1;
            let seating: Vec<_> = record.seating.iter().map(|&index| givers[index as usize]).collect();
            let split = Split::of_game(archive, record.id);
            if split == Split::Test || seating.iter().all(|&at| !self.corpus.givers[at].1) {
                self.read_game(archive, &record, &seating, split)?;
            }
        }
        Ok(())
    }

    fn read_game(&mut self, archive: &Archive, record: &GameRecord, seating: &[usize], split: Split) -> Result<()> {
        let Self { corpus, claims, game, .. } = self;
        let seats = Seat::first(seating.len());
        let handicaps: Vec<_> = record.seating.iter().map(|&at| archive.entrants()[at as usize].handicap).collect();
        // Before each action, how many bytes of events each seat had.
        let (mut told, mut actions) = (Vec::new(), Vec::new());
        claims.begin(&handicaps);
        let table = record.replay(archive, game, |table, stored| {
            told.extend(seats.clone().map(|seat| table.events(seat).len()));
            actions.push(Some(stored.action.index));
            claims.before(table, stored.action.index, stored.grade);
        });
        let table = table.map_err(from_store)?;
        claims.check().map_err(from_store)?;

        let series = archive.manifest().series_of(record.id);
        // Outside a series, nobody is known from one game to the next.
        let stranger = |seat: Seat| self.games as usize * seating.len() + seat.index();
        let player = |seat| series.as_ref().map_or(stranger(seat), |(_, series)| series.player(seat)) as u32;
        for listener in seats {
            let (start, events, mut places) = (corpus.examples.len(), table.events(listener), Vec::new());
            let told_before = |step: usize| told[step * seating.len() + listener.index()];
            for (answer, numbers) in claims.answers().filter(|(answer, _)| answer.receiver == listener) {
                corpus.examples.push(Example {
                    group: self.group,
                    giver: seating[answer.giver.index()] as u32,
                    speaker: player(answer.giver),
                    listener: player(listener),
                    label: answer.label(self.label),
                });
                corpus.numbers.extend_from_slice(numbers);
                corpus.texts.extend(game.has_talk().then(|| claims.text(answer).to_owned()));
                corpus.ids.extend(self.keeps_ids.then(|| answer.id(record.id)));
                places.push((told_before(answer.step), told_before(answer.answer_step)));

                corpus.score(RECEIVER, answer.refused.into());
                if let Some(nash) = &self.nash {
                    corpus.score(NASH, nash.probability(listener, &events[..told_before(answer.answer_step)]));
                }
                if let Some(claim) = answer.hat {
                    corpus.score(BAYES, claim.suspicion);
                    corpus.score(MISMATCH, claim.mismatch.into());
                    corpus.score(TONE, (claim.tone as u8).into());
                }
                let alike = if answer.refused { &mut corpus.answers.doubting } else { &mut corpus.answers.accepting };
                alike.extend(actions[answer.answer_step].take());
            }
            if self.reads_events {
                corpus.events.add((game.kind(), listener), events, &places).map_err(Error::run)?;
            }
            corpus.close_sequence(start, split);
        }
        corpus.answers.unprompted.extend(actions.into_iter().flatten());
        Ok(())
    }
}
