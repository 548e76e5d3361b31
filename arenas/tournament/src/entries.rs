//! Who has applied to play: agents that the operator named, and strangers' entries, one to a folder.

use std::{
    io::ErrorKind,
    path::{Path, PathBuf},
};

use parlour_engine::{GameKind, Spec};
use serde::Deserialize;

use crate::{Enrolment, Error, error::refuse, toml_file};

const MANIFEST: &str = "entry.toml";
const WHAT_TO_RUN: &str = "either `command`, such as \"python3 agent.py\", or `agent`, a spec";
const LONGEST_NAME: usize = 200;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct EntryManifest {
    label: Option<String>,
    owner: Option<String>,
    /// A spec. Exactly one of this and `command` is given.
    agent: Option<String>,
    /// Short for `agent = "exec:..."`.
    command: Option<String>,
}

/// An entrant before any check.
pub(crate) struct Applicant {
    /// What to call it until its spec has been resolved.
    pub name: String,
    pub owner: Option<String>,
    /// Its spec, or why it has none.
    pub spec: Result<Spec, String>,
    /// The folder of a stranger's entry.
    pub home: Option<PathBuf>,
}

impl Applicant {
    /// From `--agent`, whose spec may also give an `owner`.
    pub fn named(text: &str) -> Result<Self, Error> {
        let mut spec: Spec = text.parse()?;
        let (owner, name) = (spec.take("owner"), spec.get("label").unwrap_or(text).to_owned());
        Ok(Self { name, owner: owner.map(same_owner), spec: Ok(spec), home: None })
    }

    /// Every entry in `folder`, in order of name. Files and hidden folders are passed over.
    pub fn in_folder(folder: &Path, game: &GameKind) -> Result<Vec<Self>, Error> {
        let listing = folder.read_dir().and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
        let mut homes: Vec<PathBuf> = match listing {
            Ok(paths) => paths,
            Err(error) => refuse!("cannot read the entries in `{}`: {error}", folder.display()),
        };
        homes.retain(|home| home.is_dir() && !folder_name(home).starts_with('.') && folder_name(home) != "__MACOSX");
        homes.sort();
        if homes.is_empty() {
            refuse!("`{}` has no entries; each is a folder in it, with an {MANIFEST}", folder.display());
        }
        Ok(homes.into_iter().map(|home| Self::at_home(home, game)).collect())
    }

    pub fn enrolled(Enrolment { label, owner, folder }: Enrolment, game: &GameKind) -> Self {
        let mut applicant = Self::at_home(folder, game);
        applicant.spec.iter_mut().for_each(|spec| spec.set("label", &label));
        Self { name: label, owner: owner.map(same_owner), ..applicant }
    }

    fn at_home(home: PathBuf, game: &GameKind) -> Self {
        let path = home.join(MANIFEST);
        // A link or a pipe could show a stranger one of the operator's files in an error, or never end.
        let manifest = match path.symlink_metadata() {
            Ok(metadata) if !metadata.is_file() => Err(format!("{}: it must be a plain file", path.display())),
            Err(error) if error.kind() == ErrorKind::NotFound => {
                Err(format!("{}: there is no such file; an entry needs one, with {WHAT_TO_RUN}", path.display()))
            }
            _ => toml_file::read::<EntryManifest>(&path),
        };
        let given = |field: fn(&EntryManifest) -> &Option<String>| {
            let text = manifest.as_ref().ok().and_then(|manifest| field(manifest).as_deref());
            text.map(str::trim).filter(|text| !text.is_empty()).map(String::from)
        };
        let name = given(|manifest| &manifest.label).unwrap_or_else(|| folder_name(&home));
        let owner = given(|manifest| &manifest.owner).map(same_owner);
        let in_file = |cause: String| format!("{}: {cause}", path.display());
        let spec = manifest.and_then(|manifest| manifest.spec(&name, game).map_err(in_file));
        Self { name: name.chars().take(LONGEST_NAME).collect(), owner, spec, home: Some(home) }
    }
}

impl EntryManifest {
    fn spec(self, label: &str, game: &GameKind) -> Result<Spec, String> {
        let mut spec = match (self.agent, self.command) {
            (Some(agent), None) => agent.parse::<Spec>().map_err(|error| error.0)?,
            (None, Some(command)) => {
                Spec { name: "exec".into(), argument: None, settings: vec![("cmd".into(), command)] }
            }
            _ => return Err(format!("it needs {WHAT_TO_RUN}")),
        };
        let handicap = game.handicap().map(|param| param.name);
        if let Some(name) = handicap.filter(|name| spec.get(name).is_some()) {
            return Err(format!("an entry cannot choose its own `{name}`"));
        }
        if let Some(key) = ["label", "owner"].into_iter().find(|key| spec.get(key).is_some()) {
            return Err(format!("`{key}` is a key of its own, and no part of `agent`"));
        }
        spec.set("label", label);
        Ok(spec)
    }
}

pub(crate) fn folder_name(home: &Path) -> String {
    home.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// `Ada` and `ada` are one owner.
fn same_owner(owner: String) -> String {
    owner.trim().to_lowercase().chars().take(LONGEST_NAME).collect()
}
