//! Keeps what has been prepared beside what was handed in, so that a tournament that resumes builds nothing again.

use std::{
    fs::{self, File},
    path::{Path, PathBuf},
};

use parlour_host::Host;

use crate::{Bench, Error, Limits, Manifest, Taken, digest, languages, take};

const SHELF: &str = ".prepared";

/// The folder in which `source` plays. That is `source` itself if it has all that it needs, and otherwise one that
/// [`take`] fills in `.prepared` beside it, once for each content.
pub fn shelve(source: &Path, host: &Host) -> Result<(PathBuf, Taken), Error> {
    let place = source.with_file_name(SHELF).join(source.file_name().unwrap_or_default());
    let (entry, receipt) = (place.join("entry"), place.join("receipt"));
    let wanted = || Ok::<_, Error>(format!("{} {:?}", digest(source)?, host.options().runtimes));
    let is_current = || fs::read_to_string(&receipt).is_ok_and(|text| entry.is_dir() && wanted() == Ok(text));
    if is_current() {
        return Ok((entry, Taken::default()));
    }
    if source.is_dir() && is_ready(source, host)? {
        return Ok((source.to_owned(), Taken::default()));
    }
    // The shards of a tournament may share the folder.
    let lock = fs::create_dir_all(&place).and_then(|()| File::create(place.join("lock")));
    let lock = lock.map_err(|error| Error::System(format!("cannot prepare it in `{}`: {error}", place.display())))?;
    lock.lock()?;
    if is_current() {
        return Ok((entry, Taken::default()));
    }
    let wanted = wanted()?;
    fs::write(&receipt, "")?;
    if entry.exists() {
        fs::remove_dir_all(&entry)?;
    }
    let taken = take(source, &entry, host)?;
    fs::write(&receipt, wanted)?;
    Ok((entry, taken))
}

fn is_ready(folder: &Path, host: &Host) -> Result<bool, Error> {
    match Manifest::read(folder).and_then(|manifest| manifest.start()).map_err(Error::Refused)? {
        Some(start) => languages::is_ready(&Bench::new(host, folder, Limits::default())?, &start),
        None => Ok(false),
    }
}
