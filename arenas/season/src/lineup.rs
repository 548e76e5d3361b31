//! Who plays a round: each entrant's latest version that works.

use parlour_arena::Entry;
use parlour_engine::{Spec, SpecError};
use parlour_store::StoredEntrant;
use parlour_tournament::Error;

use crate::{
    Season,
    inbox::in_brief,
    record::{Player, Program, Tonight, Version, same_name},
};

impl Season<'_> {
    /// Enters the organiser's own agents. One that has changed is a new version, as an entry is.
    pub(crate) fn enter_landmarks(&mut self) -> Result<(), Error> {
        let mut entered = Vec::new();
        for text in self.config.agents.clone() {
            let (entry, owner) = self.landmark(&text)?;
            let StoredEntrant { label, content_hash, .. } = StoredEntrant::of(&entry, None)?;
            let entrant = match self.record.find(&label) {
                Some(known) if self.record.entrants[known].file.is_some() || entered.contains(&known) => {
                    return Err(Error::Input(format!(
                        "another entrant is labelled `{label}`; give `{text}` a `label`"
                    )));
                }
                Some(known) => known,
                None => self.record.join(&label).map_err(Error::Input)?,
            };
            entered.push(entrant);
            let (digest, night) = (format!("{text} {content_hash}"), self.record.next_night());
            if !self.is_latest(entrant, &digest) {
                let entrant = &mut self.record.entrants[entrant];
                entrant.versions.push(Version { night, digest, program: Program::Agent(text), notes: Vec::new() });
                (entrant.label, entrant.owner) = (label, owner);
            }
        }
        Ok(())
    }

    /// Whether the organiser wants `entrant` to play.
    pub(crate) fn is_in(&self, entrant: usize) -> bool {
        let entrant = &self.record.entrants[entrant];
        let is_dropped =
            |last: &Version| matches!(&last.program, Program::Agent(it) if !self.config.agents.contains(it));
        !entrant.versions.last().is_some_and(is_dropped)
            && !self.config.withdraw.iter().any(|label| same_name(label, &entrant.label))
    }

    /// A version that does not start joins the night's setbacks, and the one before it is tried.
    pub(crate) fn lineup(&mut self, tonight: &mut Tonight) -> Vec<Player> {
        let mut players = Vec::new();
        for entrant in 0..self.record.entrants.len() {
            let versions = if self.is_in(entrant) { self.record.entrants[entrant].versions.len() } else { 0 };
            let oldest = if self.record.entrants[entrant].file.is_some() { 1 } else { versions.max(1) };
            for player in (oldest..=versions).rev().map(|version| Player { entrant, version }) {
                let is_out = tonight.setbacks.iter().any(|(out, _)| *out == player);
                if is_out || matches!(self.record.program(player), Program::Refused(_)) {
                    continue;
                }
                match if self.tried.contains(&player) { Ok(()) } else { self.start(player) } {
                    Ok(()) => {
                        self.tried.insert(player);
                        players.push(player);
                        break;
                    }
                    Err(SpecError(cause)) => self.set_back(tonight, player, &cause),
                }
            }
        }
        players
    }

    pub(crate) fn set_back(&self, tonight: &mut Tonight, player: Player, cause: &str) {
        let (cause, label, version) = (self.without_folder(cause), self.label(player.entrant), player.version);
        self.observer.notice(&format!("version {version} of `{label}` sits the night out: {}", in_brief(&cause)));
        tonight.setbacks.push((player, cause));
    }

    fn landmark(&self, text: &str) -> Result<(Entry, Option<String>), SpecError> {
        let mut spec: Spec = text.parse()?;
        let owner = spec.take("owner").as_deref().map(parlour_tables::folded);
        Ok((Entry::resolve(&spec, &self.game, &self.host, None)?, owner))
    }

    fn start(&self, player: Player) -> Result<(), SpecError> {
        let entry = match self.record.program(player) {
            Program::Entry(folder) => {
                let home = self.folder.join(folder);
                let spec = parlour_intake::spec(&home, self.label(player.entrant), self.game.kind())?;
                Entry::resolve(&spec, &self.game, &self.host, Some(&home))?
            }
            Program::Agent(spec) => self.landmark(spec)?.0,
            Program::Refused(cause) => return Err(cause.clone().into()),
        };
        entry.start(&self.game, &self.host).map(drop).map_err(|error| error.to_string().into())
    }
}
