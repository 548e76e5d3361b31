//! The names of an entry's files, with `/` between their parts: which are safe, and which are no part of the entry.

use parlour_engine::clean_line;

use crate::{Error, bench::BUILD_FOLDER, refuse};

const DEEPEST: usize = 32;
const LONGEST: usize = 1024;
const LONGEST_PART: usize = 255;

/// What systems, editors and earlier runs leave behind, and the folders that preparing an entry makes.
const LITTER: [&str; 12] = [
    "__MACOSX",
    "__pycache__",
    ".DS_Store",
    ".git",
    ".idea",
    ".ipynb_checkpoints",
    ".vscode",
    "Icon\r",
    "Thumbs.db",
    "desktop.ini",
    BUILD_FOLDER,
    parlour_host::workshop::PACKAGES,
];

/// Folders that are made afresh from the file beside them.
const MADE_FROM: [(&str, &str); 2] = [("node_modules", "package.json"), ("target", "Cargo.toml")];

/// Where `path` leads from the entry's `folder`; `None` if that is outside the entry.
pub fn resolve(folder: &str, path: &str) -> Option<String> {
    if path.starts_with(['/', '\\']) || path.as_bytes().get(1) == Some(&b':') {
        return None;
    }
    let mut parts = Vec::new();
    for part in folder.split('/').chain(path.split(['/', '\\'])) {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()?),
            part => parts.push(part),
        }
    }
    Some(parts.join("/"))
}

/// A name as it was handed in, in its plain form.
pub fn check(name: &str) -> Result<String, Error> {
    let Some(plain) = resolve("", name) else { refuse!("the name {} points outside the entry", shown(name)) };
    if plain.len() > LONGEST || plain.split('/').any(|part| part.len() > LONGEST_PART) || plain.contains('\0') {
        refuse!("{} cannot be a name: it may have {LONGEST} bytes, {LONGEST_PART} in a part, and no NUL", shown(name));
    }
    if plain.split('/').count() > DEEPEST {
        refuse!("{} lies more than {DEEPEST} folders deep", shown(name));
    }
    Ok(plain)
}

/// A stranger's words, short and harmless enough for a message.
pub fn shown(text: &str) -> String {
    format!("`{}`", clean_line(&text.chars().take(120).collect::<String>()))
}

/// The folder of `name`, and its last part.
pub fn split(name: &str) -> (&str, &str) {
    name.rsplit_once('/').unwrap_or(("", name))
}

/// `name`, after each folder that leads to it.
pub fn steps(name: &str) -> impl Iterator<Item = &str> {
    name.match_indices('/').map(|(at, _)| &name[..at]).chain([name])
}

pub fn has_extension(name: &str, extensions: &[&str]) -> bool {
    name.rsplit_once('.').is_some_and(|(_, own)| extensions.iter().any(|extension| own.eq_ignore_ascii_case(extension)))
}

/// Whether this file or folder is left out, where `exists` tells of the others.
pub fn is_litter(name: &str, exists: impl Fn(&str) -> bool) -> bool {
    let last = split(name).1;
    let beside = |other: &str| exists(&format!("{}{other}", &name[..name.len() - last.len()]));
    LITTER.contains(&last)
        || last.starts_with("._")
        || MADE_FROM.iter().any(|&(folder, recipe)| last == folder && beside(recipe))
        || exists(&format!("{name}/pyvenv.cfg"))
}

/// The one folder that holds all of `names` but a write-up, if there is one.
pub fn wrapper<'a>(names: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let is_write_up = |name: &str| {
        !name.contains('/') && (has_extension(name, &["md", "pdf", "docx", "odt"]) || name.starts_with("README"))
    };
    let mut tops = names.filter(|name| !is_write_up(name)).map(|name| Some(name.split_once('/')?.0));
    let first = tops.next()??;
    tops.all(|top| top == Some(first)).then_some(first)
}
