//! From hand-ins to versions. The inbox is only read, and a hand-in is new when its content is.

use std::{
    fs,
    io::ErrorKind,
    path::{Path, PathBuf},
    time::SystemTime,
};

use parlour_intake::Error::{Refused, System};
use parlour_tournament::Error;
use walkdir::WalkDir;

use crate::{
    Season, failed,
    record::{Program, Version, same_name},
    roster::{Roster, check_label, plain_name},
};

/// So many files of one hand-in are looked at for its time, however many it has.
const MOST_FILES: usize = 20_000;

/// What a season's inbox looks like from outside. It differs once a hand-in has been touched.
#[derive(Debug, PartialEq, Eq)]
pub struct InboxState(Vec<(PathBuf, Stamp)>);

/// The time of the last change, and the files and bytes.
type Stamp = (Option<SystemTime>, usize, u64);

impl InboxState {
    /// Of the season in `folder`. It opens no file.
    pub fn of(folder: &Path) -> Self {
        let hand_ins = parlour_intake::hand_ins(&folder.join("inbox"), true, &|_| {}).unwrap_or_default();
        Self(hand_ins.into_iter().map(|(_, path)| (path.clone(), stamp(&path))).collect())
    }
}

fn stamp(path: &Path) -> Stamp {
    let files = WalkDir::new(path).follow_root_links(false).into_iter().take(MOST_FILES);
    files.filter_map(|file| file.ok()?.metadata().ok()).fold((None, 0, 0), |(time, count, bytes), file| {
        (time.max(file.modified().ok()), count + 1, bytes.saturating_add(file.len()))
    })
}

/// A file or folder in the inbox.
#[derive(Clone)]
pub(crate) struct HandIn {
    pub label: String,
    owner: Option<String>,
    file: String,
    path: PathBuf,
    stamp: Stamp,
}

impl HandIn {
    fn name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// One that cannot be read is known by the reason and by its time, so that another try is another version.
    fn digest(&self) -> (String, Result<(), parlour_intake::Error>) {
        // A link could lead to a rival's entry.
        let link = || Refused("it is a link; hand in the zip or the folder itself".to_owned());
        match if self.path.is_symlink() { Err(link()) } else { parlour_intake::digest(&self.path) } {
            Ok(digest) => (digest, Ok(())),
            Err(error) => {
                let age = self.stamp.0.and_then(|time| time.duration_since(SystemTime::UNIX_EPOCH).ok());
                (format!("{} bytes at {}", self.stamp.2, age.unwrap_or_default().as_secs()), Err(error))
            }
        }
    }
}

impl Season<'_> {
    /// Makes a version of each hand-in that has changed.
    pub(crate) fn take_inbox(&mut self) -> Result<(), Error> {
        let roster = self.roster()?;
        self.rename(&roster)?;
        let hand_ins = self.hand_ins(&roster, &|text| self.observer.notice(text))?;
        self.call_roll(&roster, &hand_ins);
        for hand_in in hand_ins {
            if let Err(cause) = self.take(&hand_in)? {
                self.observer.notice(&format!("`{}` was not taken: {cause}", hand_in.path.display()));
                self.turned_away.extend(check_label(&hand_in.label).ok().map(|()| (hand_in.label, cause)));
            }
        }
        Ok(())
    }

    /// The labels of the hand-ins that a night would make a version of.
    pub(crate) fn news(&self) -> Result<Vec<String>, Error> {
        let is_new = |hand_in: &HandIn| match self.entrant_of(hand_in) {
            Ok(entrant) => entrant.is_none_or(|entrant| !self.is_latest(entrant, &hand_in.digest().0)),
            Err(_) => false,
        };
        Ok(self.hand_ins(&self.roster()?, &|_| {})?.into_iter().filter(is_new).map(|hand_in| hand_in.label).collect())
    }

    pub(crate) fn is_latest(&self, entrant: usize, digest: &str) -> bool {
        self.record.entrants[entrant].versions.last().is_some_and(|version| version.digest == digest)
    }

    fn roster(&self) -> Result<Roster, Error> {
        let usual = Some(self.folder.join("roster.csv")).filter(|path| path.exists());
        let path = self.config.roster.as_ref().map(|path| parlour_text::locate(&self.folder, path)).or(usual);
        path.map_or(Ok(Roster::default()), |path| Roster::read(&path, self.observer))
    }

    /// An entrant whose file has a new label keeps its history, and its feedback goes with it.
    fn rename(&mut self, roster: &Roster) -> Result<(), Error> {
        for entrant in 0..self.record.entrants.len() {
            let file = self.record.entrants[entrant].file.as_ref();
            let Some((label, owner)) = file.and_then(|file| roster.get(file)) else { continue };
            let [old, new] = [self.label(entrant), label].map(|label| self.folder.join("feedback").join(label));
            self.record.entrants[entrant].owner.clone_from(owner);
            if old != new && self.record.find(label).is_none_or(|holder| holder == entrant) {
                if old.exists() {
                    fs::rename(&old, &new).map_err(failed(&new))?;
                }
                self.record.entrants[entrant].label.clone_from(label);
            }
        }
        Ok(())
    }

    /// Says where the roster and the inbox differ.
    fn call_roll(&self, roster: &Roster, hand_ins: &[HandIn]) {
        let labels = roster.labels();
        let is_unlisted = |hand_in: &&HandIn| !labels.is_empty() && roster.get(&hand_in.file).is_none();
        let unlisted: Vec<_> = hand_ins.iter().filter(is_unlisted).map(HandIn::name).collect();
        let is_missing = |label: &&&str| {
            self.record.find(label).is_none() && !hand_ins.iter().any(|hand_in| same_name(&hand_in.label, label))
        };
        let missing: Vec<_> = labels.iter().filter(is_missing).map(ToString::to_string).collect();
        for (what, names) in [("not in the roster", unlisted), ("in the roster, with nothing handed in", missing)] {
            if !names.is_empty() {
                self.observer.notice(&format!("{what}: `{}`", names.join("`, `")));
            }
        }
    }

    /// The hand-in that counts for each label. `notice` is told of every other file.
    fn hand_ins(&self, roster: &Roster, notice: &dyn Fn(&str)) -> Result<Vec<HandIn>, Error> {
        let inbox = self.folder.join("inbox");
        let hand_in = |(name, path): (String, PathBuf)| {
            let file = plain_name(&name);
            let (label, owner) = roster.get(&file).cloned().unwrap_or_else(|| (file.clone(), None));
            HandIn { label, owner, file, stamp: stamp(&path), path }
        };
        let mut all: Vec<_> =
            parlour_intake::hand_ins(&inbox, true, notice).map_err(failed(&inbox))?.into_iter().map(hand_in).collect();
        all.sort_by_cached_key(|hand_in| (parlour_tables::folded(&hand_in.label), std::cmp::Reverse(hand_in.stamp.0)));
        let by_label = all.chunk_by(|one, other| same_name(&one.label, &other.label));
        Ok(by_label.map(|rivals| self.choose(rivals, notice).clone()).collect())
    }

    /// Of one label's files, newest first, the first that no later version among them has replaced. Dates alone would
    /// not do, since copying a folder resets them.
    fn choose<'a>(&self, rivals: &'a [HandIn], notice: &dyn Fn(&str)) -> &'a HandIn {
        if let [only] = rivals {
            return only;
        }
        let version = |hand_in: &HandIn| {
            let (entrant, (digest, _)) = (self.entrant_of(hand_in).ok()??, hand_in.digest());
            self.record.entrants[entrant].versions.iter().rposition(|version| version.digest == digest)
        };
        let versions: Vec<_> = rivals.iter().map(version).collect();
        let latest = versions.iter().copied().max().flatten();
        let replaced = |at: usize| versions[at].filter(|_| versions[at] < latest);
        let chosen = (0..rivals.len()).find(|&at| replaced(at).is_none()).unwrap_or_default();
        let (name, label) = (rivals[chosen].name(), &rivals[chosen].label);
        for at in (0..rivals.len()).filter(|&at| at != chosen) {
            let why = replaced(at).map_or("it is not the newest".into(), |old| format!("it was version {}", old + 1));
            notice(&parlour_intake::passed_over(
                &rivals[at].path,
                &format!("{why}, and `{name}` is taken for `{label}`"),
            ));
        }
        &rivals[chosen]
    }

    /// `None` for a newcomer. The error is why it cannot be an entrant.
    fn entrant_of(&self, HandIn { label, file, .. }: &HandIn) -> Result<Option<usize>, String> {
        check_label(label)?;
        let by_file =
            || self.record.entrants.iter().position(|it| it.file.as_ref().is_some_and(|it| same_name(it, file)));
        match self.record.find(label).or_else(by_file) {
            Some(entrant) if self.record.entrants[entrant].file.is_none() => {
                Err(format!("`{label}` is the label of one of the organiser's agents; choose another name"))
            }
            entrant => Ok(entrant),
        }
    }

    /// The inner error is why a hand-in is left for now.
    fn take(&mut self, hand_in: &HandIn) -> Result<Result<(), String>, Error> {
        let known = self.entrant_of(hand_in);
        let entrant = match known.and_then(|known| known.map_or_else(|| self.record.join(&hand_in.label), Ok)) {
            Ok(entrant) => entrant,
            Err(cause) => return Ok(Err(cause)),
        };
        let known = &mut self.record.entrants[entrant];
        (known.file, known.owner) = (Some(hand_in.file.clone()), hand_in.owner.clone());
        let (number, (digest, readable)) = (known.versions.len() + 1, hand_in.digest());
        if self.is_latest(entrant, &digest) {
            return Ok(Ok(()));
        }
        let label = self.label(entrant).to_owned();
        let place = PathBuf::from(format!("versions/{:03}-{label}/{number}", entrant + 1));
        let (folder, entry) = (self.folder.join(&place), place.join("entry"));
        // The record does not name this folder yet, so anything in it is what a killed run left.
        let cleared =
            fs::remove_dir_all(&folder).or_else(|it| if it.kind() == ErrorKind::NotFound { Ok(()) } else { Err(it) });
        cleared.and_then(|()| fs::create_dir_all(&folder)).map_err(failed(&folder))?;
        let copy = folder.join("handed-in");
        let taken = (readable.and_then(|()| parlour_intake::unpack(&hand_in.path, &copy)))
            .and_then(|()| parlour_intake::take(&copy, &self.folder.join(&entry), &self.host));
        let (program, notes) = match taken {
            Ok(taken) => (Program::Entry(entry), taken.notes),
            Err(Refused(cause)) => (Program::Refused(self.without_folder(&cause)), Vec::new()),
            Err(System(cause)) => {
                self.observer.notice(&format!("cannot make an entry of `{label}`: {cause}"));
                return Ok(Err(
                    "the organiser's machine could not build it, and will try again on the next night".into()
                ));
            }
        };
        self.observer.notice(&match &program {
            Program::Refused(cause) => format!("version {number} of `{label}` is refused: {}", in_brief(cause)),
            _ => format!("`{label}` has handed in version {number}"),
        });
        let night = self.record.next_night();
        self.record.entrants[entrant].versions.push(Version { night, digest, program, notes });
        self.save().map(Ok)
    }
}

/// The first line and the last, which say the most. The rest is in the entrant's feedback.
pub(crate) fn in_brief(cause: &str) -> String {
    let mut lines = cause.trim().lines().map(str::trim);
    [lines.next(), lines.next_back()].into_iter().flatten().collect::<Vec<_>>().join(" ... ")
}
