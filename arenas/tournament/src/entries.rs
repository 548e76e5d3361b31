//! Who has applied to play: agents that the operator named, and strangers' entries, each a zip or a folder.

use std::path::{Path, PathBuf};

use parlour_engine::{GameKind, Spec};
use parlour_host::Host;
use parlour_intake::Manifest;

use crate::{Enrolment, Error, Observer, error::refuse};

const LONGEST_NAME: usize = 200;

/// An entrant before any check.
pub(crate) struct Applicant {
    /// What to call it until its spec has been resolved.
    pub name: String,
    pub owner: Option<String>,
    /// Its spec, or why it has none.
    pub spec: Result<Spec, String>,
    /// The zip or folder of a stranger's entry, by which it is known.
    pub home: Option<PathBuf>,
    /// The folder in which that plays.
    pub prepared: Option<PathBuf>,
}

impl Applicant {
    /// From `--agent`, whose spec may also give an `owner`.
    pub fn named(text: &str) -> Result<Self, Error> {
        let mut spec: Spec = text.parse()?;
        let (owner, name) = (spec.take("owner"), spec.get("label").unwrap_or(text).to_owned());
        Ok(Self { name, owner: owner.map(same_owner), spec: Ok(spec), home: None, prepared: None })
    }

    /// Every entry in `folder`, in order of name, installed and compiled if need be.
    pub fn in_folder(folder: &Path, game: &GameKind, host: &Host, observer: &dyn Observer) -> Result<Vec<Self>, Error> {
        let hand_ins = match parlour_intake::hand_ins(folder, false, &|text| observer.notice(text)) {
            Ok(found) if found.is_empty() => {
                refuse!("`{}` has no entries; each is a zip or a folder in it", folder.display())
            }
            Ok(found) => found,
            Err(error) => refuse!("cannot read the entries in `{}`: {error}", folder.display()),
        };
        let prepare = |(name, home): (String, PathBuf)| {
            if observer.is_cancelled() {
                return Err(Error::Cancelled);
            }
            Ok(match parlour_intake::shelve(&home, host) {
                Ok((prepared, taken)) => {
                    taken.notes.iter().for_each(|note| observer.notice(&format!("`{}`: {note}", home.display())));
                    Self::at_home(name, home, prepared, game)
                }
                Err(error) => {
                    let spec = Err(in_entry(&home, error));
                    Self { spec, ..Self::at_home(name, home.clone(), home, game) }
                }
            })
        };
        // An organiser who has unzipped an entry may well have kept the zip.
        let is_unzipped = |(name, home): &(String, PathBuf)| home.is_file() && folder.join(name).is_dir();
        let (unzipped, hand_ins): (Vec<_>, Vec<_>) = hand_ins.into_iter().partition(is_unzipped);
        for (_, zip) in unzipped {
            observer.notice(&parlour_intake::passed_over(&zip, "the folder of that name is taken"));
        }
        hand_ins.into_iter().map(prepare).collect()
    }

    pub fn enrolled(Enrolment { label, owner, folder, handed_in }: Enrolment, game: &GameKind) -> Self {
        let spec = parlour_intake::spec(&folder, &label, game).map_err(|cause| in_entry(&folder, cause));
        Self {
            name: label,
            owner: owner.map(same_owner),
            spec,
            home: handed_in.or(Some(folder.clone())),
            prepared: Some(folder),
        }
    }

    fn at_home(name: String, home: PathBuf, prepared: PathBuf, game: &GameKind) -> Self {
        let Manifest { label, owner, .. } = Manifest::read(&prepared).unwrap_or_default();
        let given = |text: Option<String>| Some(text?.trim().to_owned()).filter(|text| !text.is_empty());
        let (name, owner) = (given(label).unwrap_or(name), given(owner).map(same_owner));
        let spec = parlour_intake::spec(&prepared, &name, game).map_err(|cause| in_entry(&home, cause));
        Self {
            name: name.chars().take(LONGEST_NAME).collect(),
            owner,
            spec,
            home: Some(home),
            prepared: Some(prepared),
        }
    }
}

fn in_entry(home: &Path, cause: impl std::fmt::Display) -> String {
    format!("the entry `{}`: {cause}", home.display())
}

pub(crate) fn folder_name(home: &Path) -> String {
    home.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// `Ada` and `ada` are one owner.
fn same_owner(owner: String) -> String {
    owner.trim().to_lowercase().chars().take(LONGEST_NAME).collect()
}
