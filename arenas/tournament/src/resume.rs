//! Opens a tournament's store, and brings it up to date with who is playing.

use std::path::Path;

use parlour_store::{Archive, Store, StoredEntrant};

use crate::{Contestant, Error, Observer, Plan, Tournament, error::refuse, field::Field};

/// How a contestant stands to the stored entrant with its label.
#[derive(PartialEq)]
pub(crate) enum Change {
    /// It is new, or the same.
    None,
    /// Only the build of Parlour that it came with differs.
    Upgraded,
    /// It is another player, as this says.
    Changed(String),
}

impl Change {
    pub fn of(now: &StoredEntrant, stored: &[StoredEntrant]) -> Self {
        let known = stored.iter().find(|known| known.label == now.label && !never_started(known));
        match known.and_then(|known| Some((known, known.difference(now)?))) {
            None => Self::None,
            Some((known, _)) if now.is_other_build_of(known) => Self::Upgraded,
            Some((_, difference)) => Self::Changed(difference),
        }
    }
}

impl Tournament {
    /// Every check comes before the first change, so a refusal leaves the store as it was.
    pub(crate) fn open_store(&mut self, folder: &Path, observer: &dyn Observer) -> Result<(Store, Archive), Error> {
        let mut manifest = self.manifest();
        manifest.plan = self.plan.to_json()?;
        let mut store = Store::open(folder, &self.game, manifest)?;
        let Some(stored) = Plan::stored(&store.manifest().plan)? else {
            refuse!("the store in `{}` holds live games, not a tournament", folder.display());
        };
        self.plan.check_same(&stored)?;
        if self.plan.games < stored.games && !self.plan.seeks_precision() && !stored.seeks_precision() {
            refuse!("the store was made with --games {}, which can be raised but not lowered", stored.games);
        }
        let change = |contestant: &Contestant| match contestant.factory {
            Some(_) => Change::of(&contestant.description, store.entrants()),
            None => Change::None,
        };
        let changes: Vec<_> = self.contestants.iter().map(change).collect();
        let unused_deal = store.unused_deal()?;
        self.check_entrants(store.entrants(), &changes, unused_deal > 0)?;

        let is_longer = self.plan.games > stored.games;
        (self.plan.legs, self.plan.deals) = (stored.legs, stored.deals);
        let changed = || self.contestants.iter().zip(&changes).filter(|(_, change)| **change != Change::None);
        for (contestant, _) in changed().filter(|(contestant, _)| contestant.replaces) {
            self.plan.forget(&contestant.description.label);
        }
        let upgraded = changed().filter(|(contestant, change)| !contestant.replaces && **change == Change::Upgraded);
        let upgraded: Vec<_> = upgraded.map(|(contestant, _)| contestant.description.label.as_str()).collect();
        if !upgraded.is_empty() {
            let labels = upgraded.join("`, `");
            observer.notice(&format!("`{labels}` came with another build of Parlour; going on with the games stored"));
        }
        let entrants = self.descriptions();
        self.plan_deals(&Field::new(&entrants), is_longer, unused_deal);

        // The plan comes first: were it to follow a replacement, a kill between them would leave known deals to play.
        store.set_plan(self.plan.to_json()?)?;
        for (Contestant { description, factory, replaces }, change) in self.contestants.iter().zip(&changes) {
            let known = store.entrants().iter().find(|known| known.label == description.label);
            match known {
                Some(known) if factory.is_none() => {
                    store.enrol(&StoredEntrant { withdrawn: description.withdrawn.clone(), ..known.clone() })?
                }
                _ if *replaces || known.is_some_and(never_started) => store.replace(description)?,
                _ if *change != Change::None => store.carry_on(description)?,
                _ => store.enrol(description)?,
            };
        }
        Ok((store, Archive::open(&[folder])?))
    }

    /// Names all that is wrong in one error.
    fn check_entrants(&self, stored: &[StoredEntrant], changes: &[Change], has_games: bool) -> Result<(), Error> {
        let (mut causes, mut changed, schedule) = (Vec::new(), Vec::new(), &self.plan.schedule);
        for StoredEntrant { label, .. } in stored.iter().filter(|known| known.withdrawn.is_none()) {
            if self.contestant(label).is_none() {
                causes.push(format!(
                    "`{label}` is in the store but was not named; name it again, or use --withdraw {label:?}"
                ));
            }
        }
        for (Contestant { description: StoredEntrant { label, .. }, factory, replaces }, change) in
            self.contestants.iter().zip(changes)
        {
            let is_late = factory.is_some() && stored.iter().all(|known| known.label != *label);
            match change {
                Change::Changed(difference) if !replaces && !self.kept.contains(label) => {
                    causes.push(format!("`{label}` has changed since it was stored: {difference}"));
                    changed.push(label);
                }
                _ if is_late && has_games && schedule.is_adaptive() => {
                    causes.push(format!("`{label}` is too late to join {schedule}"))
                }
                _ => {}
            }
        }
        if !changed.is_empty() {
            let flags =
                |flag: &str| changed.iter().map(|label| format!("{flag} {label:?}")).collect::<Vec<_>>().join(" ");
            causes.push(format!("to delete the stored games and play new ones: {}", flags("--replace")));
            causes.push(format!("to go on with the stored games: {}", flags("--keep")));
        }
        if causes.is_empty() { Ok(()) } else { Err(Error::Input(causes.join("\n"))) }
    }
}

/// One that was broken from the first is stored by its label alone, and may come back mended.
fn never_started(entrant: &StoredEntrant) -> bool {
    entrant.withdrawn.is_some() && entrant.settings.is_empty()
}
