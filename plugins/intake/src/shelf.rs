//! Keeps what has been prepared beside what was handed in, so that a tournament that resumes builds nothing again.

use std::{
    fs::{self, File},
    path::{Path, PathBuf},
};

use parlour_host::Host;

use crate::{Bench, Error, Limits, Manifest, Taken, digest, languages, take};

pub(crate) const SHELF: &str = ".prepared";

/// The folder in which `source` plays. That is `source` itself if it has all that it needs, and otherwise one that
/// [`take`] fills in `.prepared` beside it, once for each content.
pub fn shelve(source: &Path, host: &Host) -> Result<(PathBuf, Taken), Error> {
    let shelf =
        Shelf { source, host, place: source.with_file_name(SHELF).join(source.file_name().unwrap_or_default()) };
    if shelf.is_current() {
        return Ok((shelf.entry(), Taken::default()));
    }
    let start = source.is_dir().then(|| Manifest::read(source).and_then(|manifest| manifest.start()));
    let Some(start) = start.transpose().map_err(Error::Refused)?.flatten() else { return shelf.fill() };
    let bench = Bench::new(host, source, Limits::default())?;
    let in_place = |notes| Ok((source.to_owned(), Taken { notes }));
    if !languages::is_built(&bench, &start) {
        shelf.fill()
    } else if languages::is_installed(&bench, &start) {
        in_place(Vec::new())
    } else {
        // It may list packages that it does not need to play, such as those that it was trained with.
        shelf.fill().or_else(|error| in_place(vec![format!("it is tried without its packages: {error}")]))
    }
}

/// The place of one hand-in.
struct Shelf<'a> {
    source: &'a Path,
    host: &'a Host,
    place: PathBuf,
}

impl Shelf<'_> {
    fn entry(&self) -> PathBuf {
        self.place.join("entry")
    }

    fn receipt(&self) -> PathBuf {
        self.place.join("receipt")
    }

    /// What the receipt says once the entry has been made from the hand-in as it is now.
    fn wanted(&self) -> Result<String, Error> {
        Ok(format!("{} {:?}", digest(self.source)?, self.host.options().runtimes))
    }

    fn is_current(&self) -> bool {
        fs::read_to_string(self.receipt()).is_ok_and(|text| self.entry().is_dir() && self.wanted() == Ok(text))
    }

    fn fill(&self) -> Result<(PathBuf, Taken), Error> {
        let (place, entry) = (&self.place, self.entry());
        // The shards of a tournament may share the folder.
        let lock = fs::create_dir_all(place).and_then(|()| File::create(place.join("lock")));
        let lock =
            lock.map_err(|error| Error::System(format!("cannot prepare it in `{}`: {error}", place.display())))?;
        lock.lock()?;
        if self.is_current() {
            return Ok((entry, Taken::default()));
        }
        let wanted = self.wanted()?;
        fs::write(self.receipt(), "")?;
        if entry.exists() {
            fs::remove_dir_all(&entry)?;
        }
        let taken = take(self.source, &entry, self.host)?;
        fs::write(self.receipt(), wanted)?;
        Ok((entry, taken))
    }
}
