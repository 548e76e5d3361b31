//! Turns a zip or a folder, as it was handed in, into an entry that starts, or into a reason that its author can act on.
//!
//! Installers have the operator's network, so they are shown nothing of the entry but the checked names of its
//! dependencies. Compilers may run the entrant's code, so they are confined as the entry will be.
//!
//! ```
//! let desk = tempfile::tempdir()?;
//! let (handed_in, copy) = (desk.path().join("owl"), desk.path().join("copy"));
//! std::fs::create_dir_all(handed_in.join("final version"))?;
//! std::fs::write(handed_in.join("final version/agent.py"), "print('hoot')")?;
//! parlour_intake::unpack(&handed_in, &copy)?;
//! assert!(copy.join("agent.py").exists());
//! assert_eq!(parlour_intake::digest(&copy)?, parlour_intake::digest(&handed_in)?);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bench;
mod hand_in;
mod languages;
mod manifest;
mod names;
mod shelf;
pub mod toml_file;

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use parlour_engine::{GameKind, Spec};
use parlour_host::Host;

use crate::{bench::Bench, hand_in::HandIn};
pub use crate::{bench::Limits, manifest::Manifest, shelf::shelve};

/// Why there is no entry.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// Its author must mend it, and may be shown this.
    #[error("{0}")]
    Refused(String),
    /// The machine lacks something, such as space, a network or a compiler. The same files may do another time.
    #[error("{0}")]
    System(String),
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self::System(format!("cannot prepare the entry: {error}"))
    }
}

/// Returns an [`Error::Refused`] with a formatted message.
macro_rules! refuse {
    ($($message:tt)*) => {
        return Err($crate::Error::Refused(format!($($message)*)))
    };
}
pub(crate) use refuse;

/// An entry that has been prepared.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Taken {
    /// What was chosen for its author, or left out.
    pub notes: Vec<String>,
}

/// The zips and folders in `inbox`, and with `takes_scripts` its lone Python files, in order, each with its name less
/// the extension. `notice` is told of all else but litter.
pub fn hand_ins(inbox: &Path, takes_scripts: bool, notice: &dyn Fn(&str)) -> io::Result<Vec<(String, PathBuf)>> {
    let mut paths = inbox.read_dir()?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    let mut found = Vec::new();
    for path in paths {
        let file = path.file_name().unwrap_or_default().to_string_lossy();
        match &*file {
            file if file == shelf::SHELF || file == "__MACOSX" => {}
            file if !is_hand_in(&path) && names::is_litter(file, |_| false) => {}
            file if file.starts_with('.') => notice(&passed_over(&path, "its name starts with a dot")),
            file if path.is_dir() => found.push((file.to_owned(), path.clone())),
            _ if is_hand_in(&path) || takes_scripts && hand_in::is_script(&path) => {
                found.push((path.file_stem().unwrap_or_default().to_string_lossy().into_owned(), path.clone()));
            }
            _ if takes_scripts => notice(&passed_over(&path, "it is not a zip, a folder or a Python file")),
            _ => notice(&passed_over(&path, "it is not a zip or a folder")),
        }
    }
    Ok(found)
}

/// The notice that `path`, which lies among hand-ins, is not taken.
pub fn passed_over(path: &Path, reason: &str) -> String {
    format!("{} is passed over: {reason}", names::shown(&path.file_name().unwrap_or_default().to_string_lossy()))
}

/// Whether `path` is a folder, or a file that is named as a zip.
pub fn is_hand_in(path: &Path) -> bool {
    path.is_dir() || path.is_file() && path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"))
}

/// The SHA-256 of the names and contents that [`unpack`] would write. How they were zipped makes no difference.
pub fn digest(source: &Path) -> Result<String, Error> {
    HandIn::open(source)?.digest()
}

/// Copies the files of `source` to the new folder `into`, without the folders around them and without litter.
pub fn unpack(source: &Path, into: &Path) -> Result<(), Error> {
    let mut hand_in = HandIn::open(source)?;
    in_new_folder(into, || hand_in.unpack(into))
}

/// [`take_within`] the usual limits.
pub fn take(source: &Path, into: &Path, host: &Host) -> Result<Taken, Error> {
    take_within(source, into, host, Limits::default())
}

/// Unpacks, installs and compiles `source` in the new folder `into`, which then has an `entry.toml` that `host` can
/// start. After an error, there is no such folder.
pub fn take_within(source: &Path, into: &Path, host: &Host, limits: Limits) -> Result<Taken, Error> {
    let mut hand_in = HandIn::open(source)?;
    in_new_folder(into, || {
        hand_in.unpack(into)?;
        let mut bench = Bench::new(host, into, limits)?;
        let given = Manifest::read(into).map_err(|cause| Error::Refused(bench.without_paths(&cause)))?;
        let start = given.start().map_err(Error::Refused)?;
        let prepared = languages::prepare(&mut bench, start.clone())?;
        if start.as_ref() != Some(&prepared) {
            bench.notes.push(format!("it is started as `{prepared}`"));
            fs::write(into.join(manifest::FILE), given.text_with(&prepared))?;
        }
        Ok(Taken { notes: bench.notes })
    })
}

/// The spec of the entry in `home`, under `label`.
pub fn spec(home: &Path, label: &str, game: &GameKind) -> Result<Spec, String> {
    Manifest::read(home)?.spec(label, game)
}

fn in_new_folder<T>(folder: &Path, fill: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
    let made = folder.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::create_dir(folder));
    made.map_err(|error| Error::System(format!("cannot make `{}`: {error}", folder.display())))?;
    fill().inspect_err(|_| drop(fs::remove_dir_all(folder)))
}
