//! Writes a working agent or game into a new folder, with all that it needs to build there.
//!
//! ```
//! use parlour_scaffold::{Kind, Language, Template};
//!
//! let folder = tempfile::tempdir()?;
//! Template { kind: Kind::Agent, language: Language::Python }.write(folder.path())?;
//! assert!(folder.path().join("agent.py").exists());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::{
    env::consts::{DLL_PREFIX, DLL_SUFFIX},
    fs,
    path::Path,
};

/// Paths and contents, gathered by `build.rs`.
const RUST_SDK: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/sdk.rs"));

const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };

/// What a plugin offers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Kind {
    /// An opponent.
    #[default]
    Agent,
    /// A game, which every command then plays.
    Game,
}

/// What a plugin is written in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Language {
    /// A program, on a base class with no dependencies.
    Python,
    /// A library, on the SDK.
    #[default]
    Rust,
    /// A library, on the headers alone.
    C,
}

/// A plugin to start from.
#[derive(Clone, Copy, Debug)]
pub struct Template {
    /// What it offers.
    pub kind: Kind,
    /// What it is written in.
    pub language: Language,
}

impl Template {
    /// Writes it into `folder`. If any of its files is there already, nothing is written.
    pub fn write(self, folder: &Path) -> Result<(), String> {
        let files = self.files();
        if let Some(taken) =
            files.iter().map(|(name, _)| folder.join(name)).find(|path| path.symlink_metadata().is_ok())
        {
            return Err(format!("`{}` exists already, so nothing was written; name a new folder", taken.display()));
        }
        files.iter().try_for_each(|(name, content)| {
            let path = folder.join(name);
            let written = path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(&path, content));
            written.map_err(|error| format!("cannot write `{}`: {error}", path.display()))
        })
    }

    /// The commands that build it, check it and play it, from its folder.
    pub fn next_steps(self) -> Vec<String> {
        let build = match self.language {
            Language::Python => None,
            Language::Rust => Some("cargo build --release".to_owned()),
            Language::C => Some("make".to_owned()),
        };
        let against = |agent| format!("--games 1000 --agent {agent} --agent tracker --agent bayes --agent random");
        let (checked, flags) = match (self.kind, self.library()) {
            (Kind::Agent, None) => {
                (format!("\"{}\"", self.agent()), against(format!("\"{},label=mine\"", self.agent())))
            }
            (Kind::Agent, Some(library)) => (library, against(format!("{},label=mine", self.agent()))),
            (Kind::Game, library) => {
                let plugin = library.unwrap_or_else(|| self.source().0.to_owned());
                (plugin.clone(), format!("--games 300 --plugin {plugin} --game mine"))
            }
        };
        build
            .into_iter()
            .chain([format!("parlour plugin check {checked}"), format!("parlour tournament {flags}")])
            .collect()
    }

    /// The name and the content of the file to edit.
    pub fn source(self) -> (&'static str, &'static str) {
        match (self.kind, self.language) {
            (Kind::Agent, Language::Python) => ("agent.py", include_str!("../../examples/python/agent.py")),
            (Kind::Agent, Language::Rust) => ("src/lib.rs", include_str!("../../examples/rust/src/lib.rs")),
            (Kind::Agent, Language::C) => ("agent.c", include_str!("../../examples/c/agent.c")),
            (Kind::Game, Language::Python) => ("game.py", include_str!("../../examples/python/game.py")),
            (Kind::Game, Language::Rust) => ("src/lib.rs", include_str!("../../examples/rust-game/src/lib.rs")),
            (Kind::Game, Language::C) => ("game.c", include_str!("../../examples/c/game.c")),
        }
    }

    fn library(self) -> Option<String> {
        match self.language {
            Language::Python => None,
            Language::Rust => Some(format!("target/release/{DLL_PREFIX}mine{DLL_SUFFIX}")),
            Language::C => Some(format!("{DLL_PREFIX}mine{DLL_SUFFIX}")),
        }
    }

    fn agent(self) -> String {
        self.library().map_or(format!("exec:{PYTHON} agent.py"), |library| format!("mine:plugin={library}"))
    }

    fn files(self) -> Vec<(&'static str, String)> {
        let (source, is_agent) = (self.source(), self.kind == Kind::Agent);
        let makefile = include_str!("../templates/Makefile.in").replace("SOURCE", source.0);
        let makefile = makefile.replace("LIBRARY", &self.library().unwrap_or_default());
        let entry =
            format!("# Makes this folder an entry for `parlour tournament --entries`.\nagent = \"{}\"\n", self.agent());
        let mut files = vec![source];
        match self.language {
            Language::Python => {
                files.extend(is_agent.then_some(("parlour_agent.py", include_str!("../../python/parlour_agent.py"))))
            }
            Language::Rust => {
                files.extend([&[("Cargo.toml", include_str!("../templates/Cargo.toml.in"))], RUST_SDK].concat())
            }
            Language::C => {
                files.extend([("Makefile", &*makefile), ("parlour.h", include_str!("../../abi/include/parlour.h"))]);
                files.extend(
                    (!is_agent).then_some(("parlour_game.h", include_str!("../../abi/include/parlour_game.h"))),
                );
            }
        }
        files.extend(is_agent.then_some(("entry.toml", &*entry)));
        files.into_iter().map(|(name, content)| (name, content.to_owned())).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_is_there_is_kept_and_nothing_is_written() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("parlour.h"), "mine").unwrap();
        let template = Template { kind: Kind::Agent, language: Language::C };
        assert!(template.write(folder.path()).unwrap_err().contains("parlour.h` exists already"));
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
        assert_eq!(fs::read_to_string(folder.path().join("parlour.h")).unwrap(), "mine");
    }

    #[test]
    fn the_copy_of_the_sdk_has_no_answers_and_no_test_files() {
        assert!(RUST_SDK.iter().any(|(path, _)| *path == "sdk/plugins/sdk/src/agent.rs"));
        for (path, content) in RUST_SDK {
            assert!(!path.contains("tests") && (content.is_empty() || !path.contains("/data/")), "{path}");
        }
    }
}
