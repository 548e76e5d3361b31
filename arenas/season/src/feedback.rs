//! What only one reader may know: each entrant's feedback, and the organiser's list of suspected pairs.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    time::Duration,
};

use parlour_engine::{Ending, Seat, is_disruptive};
use parlour_host::FaultKind;
use parlour_store::{Archive, GameRecord};
use parlour_tournament::{Error, Report, Story};

use crate::{
    Season, failed,
    record::{Player, Program},
    replace,
};

const USUAL_GAMES: usize = 100;
const MOST_FORFEITS: usize = 20;
/// A longer game has gone round in circles.
const MOST_STEPS: usize = 1000;

/// One entrant's part in some stores.
#[derive(Default)]
struct Part<'a> {
    versions: BTreeMap<usize, Account>,
    /// Its games that are shown, each with its version and its seat.
    played_out: Vec<Shown<'a>>,
    forfeited: Vec<Shown<'a>>,
}

type Shown<'a> = (&'a Archive, GameRecord, usize, Seat);

/// By entrant, a sentence on its first forfeit.
pub(crate) type FirstFaults = BTreeMap<usize, String>;

#[derive(Default)]
struct Account {
    games: u64,
    faults: BTreeMap<FaultKind, u64>,
    /// From the last store that has one, which is the longest.
    time_a_move: Option<Duration>,
}

impl Season<'_> {
    /// Writes the folder `name` in the feedback of each entrant that played in `stores`.
    pub(crate) fn write_feedback(&self, name: &str, stores: &[(Archive, Vec<Player>)]) -> Result<FirstFaults, Error> {
        let (mut parts, mut first_faults) = (BTreeMap::<usize, Part<'_>>::new(), FirstFaults::new());
        for (archive, players) in stores {
            self.share_out(archive, players, &mut parts)?;
        }
        // Questions come round again, and a game, a log or a fault's cause could quote them.
        let has_private_bank = !self.game.questions().is_empty() && self.manifest.game != self.manifest.public_game;
        for (entrant, Part { versions, played_out, forfeited }) in parts {
            let folder = self.folder.join("feedback").join(self.label(entrant)).join(name);
            let mut summary: Vec<_> = versions.iter().map(|(&version, account)| account.in_words(version)).collect();
            if has_private_bank {
                summary.push("Games and logs are left out, because they would show the questions.".to_owned());
            } else {
                let (mut games, mut logs) = (String::new(), String::new());
                let mut causes = Vec::<(String, String, usize)>::new();
                for shown @ (archive, record, version, _) in forfeited.iter().chain(&played_out) {
                    let story = self.tell(shown, &mut games)?;
                    if let Some(fault) = story.fault.as_ref().map(ToString::to_string) {
                        let game = format!("game {} in {}", record.id, self.store_name(archive));
                        let line = format!("Version {version} forfeited {game}: {fault}");
                        first_faults.entry(entrant).or_insert_with(|| format!("{line}\nSee {name}/ for more."));
                        // What follows a semicolon, such as the legal actions, differs from game to game.
                        let gist = format!("{version} {}", fault.split("; ").next().unwrap_or_default());
                        match causes.iter_mut().find(|(known, ..)| *known == gist) {
                            Some((.., more)) => *more += 1,
                            None => causes.push((gist, line, 0)),
                        }
                    }
                    logs.extend(
                        story.logs.iter().map(|(_, log)| format!("Game {}\n{}\n\n", record.id, log.trim_end())),
                    );
                }
                for (_, line, more) in causes {
                    summary.push(line);
                    summary.extend((more > 0).then(|| format!("  games.txt has {more} more like it.")));
                }
                replace(&folder.join("games.txt"), printable(&games))?;
                replace(&folder.join("log.txt"), printable(&self.without_folder(&logs)))?;
            }
            replace(&folder.join("summary.txt"), printable(&self.without_folder(&(summary.join("\n") + "\n"))))?;
        }
        Ok(first_faults)
    }

    /// The folder of a store or of its shards. Each round numbers its deals from 0, so a game's id is not enough.
    fn store_name(&self, archive: &Archive) -> String {
        let folders: Vec<_> = archive.stores().map(|(folder, _)| folder).collect();
        let holds_all = |above: &&Path| folders.iter().all(|folder| folder.starts_with(above));
        self.without_folder(&folders[0].ancestors().find(holds_all).unwrap_or(folders[0]).to_string_lossy())
    }

    fn share_out<'a>(
        &self,
        archive: &'a Archive,
        players: &[Player],
        parts: &mut BTreeMap<usize, Part<'a>>,
    ) -> Result<(), Error> {
        let entries = players.iter().filter(|&&player| matches!(self.record.program(player), Program::Entry(_)));
        let player = |label: &str| entries.clone().find(|player| self.label(player.entrant) == label);
        let players: Vec<_> = archive.entrants().iter().map(|stored| player(&stored.label)).collect();
        let (times, most) = (archive.time_a_move()?, self.config.feedback_games.unwrap_or(USUAL_GAMES));
        for game in archive.games() {
            let game = game?;
            for (seat, &id) in Seat::first(game.seating.len()).zip(&game.seating) {
                let Some(player) = players[id as usize].filter(|_| !game.seating[..seat.index()].contains(&id)) else {
                    continue;
                };
                let part = parts.entry(player.entrant).or_default();
                let account = part.versions.entry(player.version).or_default();
                (account.games, account.time_a_move) = (account.games + 1, times[id as usize].or(account.time_a_move));
                let (shown, most, seat) = match (game.outcome.ending, &game.fault) {
                    (Ending::Forfeited(offender), Some(fault)) if game.seating[offender.index()] == id => {
                        *account.faults.entry(fault.kind).or_default() += 1;
                        (&mut part.forfeited, MOST_FORFEITS, offender)
                    }
                    _ => (&mut part.played_out, most, seat),
                };
                if shown.len() < most {
                    shown.push((archive, game.clone(), player.version, seat));
                }
            }
        }
        Ok(())
    }

    /// Adds a game to `text`. A seat's [`Story`] has nothing that the seat was not shown.
    fn tell(&self, (archive, record, version, seat): &Shown<'_>, text: &mut String) -> Result<Story, Error> {
        let story = Story::outline(archive, &self.game, record, Some(*seat))?;
        let (id, seats, store) = (&story.id, story.seats.join(", "), self.store_name(archive));
        *text += &format!("Game {id}, with version {version} in {seat}. Seats: {seats}. Store: {store}.\n");
        for step in story.each_step(archive, &self.game, record, false).take(MOST_STEPS) {
            text.extend(step.action.iter().map(|action| format!("> {action}\n")));
            text.extend(step.events.iter().map(|event| format!("  {}\n", event.replace('\n', " "))));
        }
        if record.decisions >= MOST_STEPS as u64 {
            *text += &format!("  ... and so on, for {} actions in all\n", record.decisions);
        }
        *text += &format!("{}\n\n", self.without_folder(&story.result()));
        Ok(story)
    }

    /// Tells each entrant where it stands, and what became of each of its versions.
    pub(crate) fn write_statuses(&self, faults: &FirstFaults) -> Result<(), Error> {
        let (Some(night), number, places) = (self.record.nights.last(), self.record.nights.len(), self.places()) else {
            return Ok(());
        };
        let mut statuses = BTreeMap::<&str, Vec<String>>::new();
        for (label, cause) in &self.turned_away {
            let label = self.record.find(label).map_or(label.as_str(), |entrant| self.label(entrant));
            statuses.entry(label).or_default().push(format!("Your last hand-in was not taken: {cause}."));
        }
        for (index, entrant) in self.record.entrants.iter().enumerate().filter(|(_, entrant)| entrant.file.is_some()) {
            let lines = statuses.entry(&entrant.label).or_default();
            lines.extend(night.row(index).map(|row| {
                let (listing, [low, figure, high]) = (self.listing(number - 1, row), row.estimate);
                let (version, rank, of, why) = (listing.version, listing.rank, night.rows.len(), listing.why);
                format!("Version {version} is ranked {rank} of {of}, at {figure:.places$} ({low:.places$} to {high:.places$}).\n{why}")
            }));
            let absence = night.absent.iter().find(|(absent, _)| *absent == index);
            lines.extend(absence.map(|(_, why)| format!("It is not on the leaderboard: {why}.")));
            lines.extend(faults.get(&index).cloned());
            for (at, version) in entrant.versions.iter().enumerate().rev() {
                let player = Player { entrant: index, version: at + 1 };
                let setback = self.record.nights.iter().enumerate().rev().find_map(|(at, night)| {
                    night.setbacks.iter().find(|(out, _)| *out == player).map(|(_, cause)| (at + 1, cause))
                });
                let fate = match (&version.program, setback) {
                    (Program::Refused(cause), _) => format!("was refused: {cause}"),
                    (_, Some((night, cause))) => format!("sat out night {night}: {cause}"),
                    _ => "was accepted.".to_owned(),
                };
                let notes: String = version.notes.iter().map(|note| format!("\nNote: {note}")).collect();
                lines.push(format!(
                    "Version {} came for night {}, and {}{notes}",
                    at + 1,
                    version.night,
                    fate.trim_end()
                ));
            }
        }
        statuses.into_iter().try_for_each(|(label, lines)| {
            let text = format!("{label}, after night {number} ({} UTC)\n\n{}\n", night.date, lines.join("\n\n"));
            replace(&self.status_file(label), printable(&self.without_folder(&text)))
        })
    }

    /// Puts each entrant's result in the final above its status of the last night.
    pub(crate) fn add_final_to_statuses(&self, report: &Report, faults: &FirstFaults) -> Result<(), Error> {
        let ranked = report.agents.iter().filter(|agent| agent.standing.rank.is_some()).count();
        for (index, entrant) in self.record.entrants.iter().enumerate().filter(|(_, entrant)| entrant.file.is_some()) {
            let (label, file) = (&entrant.label, self.status_file(&entrant.label));
            let agent = report.agents.iter().find(|agent| agent.standing.name == *label);
            let result = match agent.map(|agent| (agent.standing.rank, &agent.withdrawn)) {
                Some((Some(rank), _)) => format!("is ranked {rank} of {ranked}"),
                Some((None, Some(reason))) => format!("is not ranked: {reason}"),
                _ => "has no games".to_owned(),
            };
            let fault = faults.get(&index).map(|fault| format!("{fault}\n")).unwrap_or_default();
            let old = std::fs::read_to_string(&file).unwrap_or_default();
            let nightly = &old[old.find(&format!("\n{label}, after night")).map_or(0, |at| at + 1)..];
            let text = format!("In the final, {label} {result}.\n{fault}\n{nightly}");
            replace(&file, printable(&self.without_folder(&text)))?;
        }
        Ok(())
    }

    fn status_file(&self, label: &str) -> PathBuf {
        self.folder.join("feedback").join(label).join("status.txt")
    }

    /// Lists every pair that has stood out, and tells the organiser of tonight's.
    pub(crate) fn write_suspicions(&self) -> Result<(), Error> {
        let (path, mut text) = (self.folder.join("collusion.txt"), String::new());
        for (at, night) in self.record.nights.iter().enumerate() {
            for pair in &night.suspicions {
                let (gainer, giver, result, expected) =
                    (self.label(pair.gainer), self.label(pair.giver), pair.result, pair.expected);
                let what = if self.score_range().is_some() { "had a mean lead of" } else { "scored" };
                let nights = if pair.nights == 1 { String::new() } else { format!(" over {} nights", pair.nights) };
                let line = format!(
                    "`{gainer}` {what} {result:.3} against `{giver}` in {} games{nights}, where their strengths expect {expected:.3}",
                    pair.games
                );
                if at + 1 == self.record.nights.len() {
                    self.observer.notice(&format!("possible collusion: {line}"));
                }
                text += &format!("Night {}: {line}.\n", at + 1);
            }
        }
        if text.is_empty() { Ok(()) } else { parlour_files::replace_private(&path, text).map_err(failed(&path)) }
    }
}

impl Account {
    fn in_words(&self, version: usize) -> String {
        let time = self.time_a_move.map(|time| format!(" Its median time a move was {time:.1?}.")).unwrap_or_default();
        let faults = self.faults.iter().map(|(kind, count)| format!(" It forfeited {count} by {kind}."));
        format!("Version {version} played {} games.{time}{}", self.games, faults.collect::<String>())
    }
}

/// What a rival said at the table is in the text, and must not steer its reader's terminal.
fn printable(text: &str) -> String {
    text.replace(|c: char| is_disruptive(c) && !matches!(c, '\n' | '\t'), " ")
}
