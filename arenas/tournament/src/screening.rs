//! From applicants to contestants. Each is tried before the first game, and a bad entry harms only itself.

use std::path::Path;

use parlour_arena::Entry;
use parlour_engine::{AnyGame, SpecError};
use parlour_host::Host;
use parlour_store::StoredEntrant;

use crate::{
    Contestant, Enrolment, Error, Observer, Settings,
    entries::{Applicant, folder_name},
    error::refuse,
    resume::Change,
};

const WITHDRAWN: &str = "the operator withdrew it";

/// An applicant whose spec has been checked.
pub(crate) struct Candidate {
    pub label: String,
    applicant: Applicant,
    entry: Result<Entry, String>,
}

/// What candidates are tried against.
pub(crate) struct Screening<'a> {
    pub settings: &'a Settings,
    pub game: &'a AnyGame,
    pub host: &'a Host,
    /// The entrants of the store that is being resumed.
    pub stored: &'a [StoredEntrant],
    /// Whether it is too late for a new entrant.
    pub is_closed: bool,
}

impl Screening<'_> {
    pub fn contestants(
        &self,
        mut candidates: Vec<Candidate>,
        observer: &dyn Observer,
    ) -> Result<(Vec<Contestant>, Vec<Enrolment>), Error> {
        let Settings { withdraw, entries, skip_broken, .. } = self.settings;
        self.settle_labels(&mut candidates)?;
        self.check_names(&candidates)?;
        let (mut contestants, mut enrolled, mut causes) = (Vec::new(), Vec::new(), Vec::new());
        for candidate in candidates {
            let (label, folder) = (candidate.label.clone(), candidate.applicant.prepared.clone());
            let handed_in = candidate.applicant.home.clone();
            let admitted =
                if withdraw.contains(&label) { Ok(left_out(&label, WITHDRAWN)) } else { self.admit(candidate) };
            if let (Ok(Contestant { description, factory: Some(_), .. }), Some(folder)) = (&admitted, folder) {
                enrolled.push(Enrolment { label: label.clone(), owner: description.owner.clone(), folder, handed_in });
            }
            contestants.push(admitted.unwrap_or_else(|(reason, cause)| {
                causes.push(cause);
                left_out(&label, reason)
            }));
        }
        if !causes.is_empty() && !skip_broken {
            let hint = if entries.is_some() { "\n--skip-broken goes on without those that fail" } else { "" };
            refuse!("{}{hint}", causes.join("\n"));
        }
        let is_absent =
            |label: &String, contestants: &[Contestant]| contestants.iter().all(|it| it.description.label != *label);
        for label in withdraw {
            contestants.extend(is_absent(label, &contestants).then(|| left_out(label, WITHDRAWN)));
        }
        // A store of format 1 does not say which of its entrants were entries.
        let was_entry = |known: &&StoredEntrant| known.folder.is_some() || known.origin == Default::default();
        for StoredEntrant { label, .. } in
            self.stored.iter().filter(was_entry).filter(|known| known.withdrawn.is_none())
        {
            if *skip_broken && entries.is_some() && is_absent(label, &contestants) {
                causes.push(format!("no entry is labelled `{label}` any more; its stored games are kept"));
                contestants.push(left_out(label, "its entry has gone, or has another label"));
            }
        }
        causes.iter().for_each(|cause| observer.notice(&format!("going on without an entrant: {cause}")));
        Ok((contestants, enrolled))
    }

    /// Of those who share a label, the one with the best claim keeps it. An entry that loses is broken.
    fn settle_labels(&self, candidates: &mut [Candidate]) -> Result<(), Error> {
        let mut order: Vec<_> = (0..candidates.len()).collect();
        order.sort_by_key(|&index| candidates[index].label.clone());
        let labels: Vec<_> = candidates.iter().map(|candidate| candidate.label.clone()).collect();
        for rivals in order.chunk_by_mut(|&a, &b| labels[a] == labels[b]).filter(|rivals| rivals.len() > 1) {
            rivals.sort_by_cached_key(|&index| std::cmp::Reverse(self.claim(&candidates[index])));
            for &loser in &rivals[1..] {
                let homes =
                    [rivals[0], loser].into_iter().filter_map(|twin| candidates[twin].applicant.home.as_deref());
                let places: String = homes.map(|home| format!("; one is in `{}`", home.display())).collect();
                let label = &labels[loser];
                let cause =
                    format!("duplicate label: two entrants are labelled `{label}`{places}; give one another `label`");
                let Some(home) = &candidates[loser].applicant.home else { refuse!("{cause}") };
                let mut other = format!("{label} ({})", folder_name(home));
                while labels.contains(&other) {
                    other.push('\'');
                }
                (candidates[loser].label, candidates[loser].entry) = (other, Err(cause));
            }
        }
        Ok(())
    }

    /// The operator's own agent comes first, then the entry that has played under the label, then one whose folder has it.
    fn claim(&self, Candidate { label, applicant, entry }: &Candidate) -> [bool; 5] {
        let Some(home) = applicant.home.as_deref() else { return [true; 5] };
        let (known, folder) = (self.stored.iter().find(|known| known.label == *label), folder_name(home));
        let now = entry.as_ref().ok().and_then(|entry| StoredEntrant::of(entry, Some(home)).ok());
        let has_its_folder = known.is_some_and(|known| known.folder.as_ref() == Some(&folder));
        let has_its_files = known.zip(now).is_some_and(|(known, now)| known.content_hash == now.content_hash);
        [false, has_its_folder, has_its_files, folder == *label, entry.is_ok()]
    }

    /// Checks that each label in the settings is somebody's.
    fn check_names(&self, candidates: &[Candidate]) -> Result<(), Error> {
        let Settings { open_book, replace, keep, withdraw, skip_broken, .. } = self.settings;
        if let Some(label) = replace.iter().find(|label| keep.contains(label)) {
            refuse!("`{label}` cannot have both --replace and --keep");
        }
        let labels = candidates.iter().map(|candidate| candidate.label.as_str());
        let is_unknown = |label: &&String| labels.clone().all(|known| known != *label);
        // An entrant that is withdrawn, or that is gone on without, may be only in the store.
        let is_unstored = |label: &&String| self.stored.iter().all(|known| known.label != **label);
        let named = open_book.iter().chain(replace).chain(keep).filter(|label| !skip_broken || is_unstored(label));
        match named.chain(withdraw.iter().filter(is_unstored)).find(is_unknown) {
            Some(label) => Err(SpecError::unknown("entrant", label, labels).into()),
            None => Ok(()),
        }
    }

    /// Hashes and starts an entrant. The error is why it is left out: briefly for all to see, and in full.
    fn admit(&self, Candidate { label, applicant, entry }: Candidate) -> Result<Contestant, (&'static str, String)> {
        let (settings, Applicant { owner, home, .. }) = (self.settings, applicant);
        let broken = |cause: String| ("it could not start", cause);
        let mut entry = entry.map_err(broken)?;
        entry.open_book |= settings.open_book.contains(&label);
        let description = match settings.out {
            Some(_) => StoredEntrant::of(&entry, home.as_deref()).map_err(|error| broken(error.to_string()))?,
            None => StoredEntrant::unhashed(&entry),
        };
        let (description, replaces) = (StoredEntrant { owner, ..description }, settings.replace.contains(&label));
        if settings.skip_broken && home.is_some() {
            if let Change::Changed(difference) = Change::of(&description, self.stored)
                && !replaces
                && !settings.keep.contains(&label)
            {
                let cause = format!(
                    "`{label}` has changed since it was stored: {difference}; --replace {label:?} accepts that"
                );
                return Err(("it has changed since it played", cause));
            }
            let has_played = |known: &StoredEntrant| known.label == label && !known.settings.is_empty();
            if self.is_closed && !self.stored.iter().any(has_played) {
                return Err((
                    "it came too late",
                    format!("`{label}` is too late to join a schedule that follows the results"),
                ));
            }
        }
        let factory = entry.start(self.game, self.host).map_err(|error| broken(error.to_string()))?.factory;
        Ok(Contestant { description, factory: Some(factory), replaces })
    }
}

impl Candidate {
    pub fn new(applicant: Applicant, game: &AnyGame, host: &Host) -> Self {
        let home = applicant.home.as_deref();
        let in_entry = |cause: SpecError| match home.map(Path::display) {
            Some(home) => format!("the entry `{}` in `{home}`: {cause}", applicant.name),
            None => cause.0,
        };
        let prepared = applicant.prepared.as_deref();
        let resolve = |spec| Entry::resolve(&spec, game, host, prepared).map_err(in_entry);
        let mut entry = applicant.spec.clone().and_then(resolve);
        // What was built may differ from machine to machine, so only what was handed in is hashed.
        if let (Ok(entry), Some(Ok(prepared))) = (&mut entry, prepared.map(Path::canonicalize)) {
            entry.recipe.files.retain(|file| !file.starts_with(&prepared));
        }
        let label = entry.as_ref().map_or(&applicant.name, |entry| &entry.label).clone();
        Self { label, applicant, entry }
    }

    pub fn is_copy_of(&self, other: &Self) -> bool {
        let identity = |candidate: &Self| candidate.entry.clone().map(|entry| (entry.recipe.spec, entry.handicap));
        self.label == other.label && identity(self) == identity(other)
    }
}

fn left_out(label: &str, reason: &str) -> Contestant {
    let description =
        StoredEntrant { label: label.to_owned(), withdrawn: Some(reason.to_owned()), ..Default::default() };
    Contestant { description, factory: None, replaces: false }
}
