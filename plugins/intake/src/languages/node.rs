//! Node. npm is shown a `package.json` that holds only checked dependencies, in a folder with none of the entry's settings.

use std::fs;

use serde_json::{Map, Value, json};

use super::{argument, choose};
use crate::{
    Error,
    bench::Bench,
    manifest::Start,
    names::{self, shown},
    refuse,
};

const PACKAGE: &str = "package.json";
const MODULES: &str = "node_modules";
const EXTENSIONS: [&str; 3] = ["js", "mjs", "cjs"];

pub fn is_used(bench: &Bench<'_>) -> bool {
    bench.has(PACKAGE) || !programs(bench).is_empty()
}

fn programs(bench: &Bench<'_>) -> Vec<String> {
    bench.mentioning(&bench.sources(&EXTENSIONS), &["stdin"])
}

pub fn start(bench: &mut Bench<'_>) -> Result<Start, Error> {
    let package = package(bench)?;
    if let Some(script) = package["scripts"]["start"].as_str() {
        // npm takes longer to start than most agents do.
        let is_plain = script.starts_with("node ") && !script.contains(|c| "&|;<>$`'\"*\\".contains(c));
        let is_plain = is_plain && package["scripts"]["prestart"].is_null();
        return Ok(Start::command(&if is_plain { script.split_whitespace().collect() } else { vec!["npm", "start"] }));
    }
    let main = package["main"].as_str().and_then(|main| names::resolve("", main)).filter(|main| bench.has(main));
    let found = Some(programs(bench)).filter(|found| !found.is_empty()).unwrap_or_else(|| bench.sources(&EXTENSIONS));
    Ok(Start::command(&["node", &argument(&main.map_or_else(|| choose(&found), Ok)?)]))
}

pub fn is_installed(bench: &Bench<'_>) -> bool {
    bench.path(MODULES).exists() || package(bench).is_ok_and(|package| dependencies(&package) == Ok(Map::new()))
}

pub fn install(bench: &mut Bench<'_>) -> Result<(), Error> {
    let mut wanted = dependencies(&package(bench)?)?;
    if wanted.is_empty() {
        return Ok(());
    }
    // The rest of a lock file says where to fetch from, which is not the entrant's to say.
    let lock = bench.read("package-lock.json").ok().and_then(|text| serde_json::from_str::<Value>(&text).ok());
    for (name, range) in wanted.iter_mut().filter(|(_, range)| range.as_str().is_some_and(is_range)) {
        let locked = lock.as_ref().and_then(|lock| lock["packages"][format!("{MODULES}/{name}")]["version"].as_str());
        *range = locked.filter(|version| is_range(version)).map_or(range.take(), Value::from);
    }
    let folder = tempfile::Builder::new().prefix(".npm").tempdir_in(bench.workshop.folder())?;
    fs::write(folder.path().join(PACKAGE), json!({ "private": true, "dependencies": wanted }).to_string())?;
    let mut npm = bench.installer(&bench.program("npm")?)?;
    npm.command.args(["install", "--ignore-scripts", "--no-audit", "--no-fund", "--no-package-lock"]);
    // A dependency's own dependencies could be in git, and older versions of npm run their scripts regardless.
    npm.command
        .args(["--git=false", "--script-shell=false", "--no-update-notifier", "--loglevel=error", "--prefix"])
        .arg(folder.path());
    npm.command.envs(["GIT", "REMOTE", "FILE", "DIRECTORY"].map(|kind| (format!("NPM_CONFIG_ALLOW_{kind}"), "none")));
    bench.run(&format!("installing the dependencies in {PACKAGE}"), npm)?;
    Ok(fs::rename(folder.path().join(MODULES), bench.path(MODULES))?)
}

fn package(bench: &Bench<'_>) -> Result<Value, Error> {
    let text = if bench.has(PACKAGE) { bench.read(PACKAGE)? } else { "{}".to_owned() };
    serde_json::from_str(&text).map_err(|error| Error::Refused(format!("{PACKAGE} is not valid JSON: {error}")))
}

fn dependencies(package: &Value) -> Result<Map<String, Value>, Error> {
    let wanted = package["dependencies"].as_object().cloned().unwrap_or_default();
    for (name, range) in &wanted {
        let alias = range.as_str().and_then(|range| range.strip_prefix("npm:")?.rsplit_once('@'));
        let is_alias = alias.is_some_and(|(name, range)| is_name(name) && is_range(range));
        if !is_name(name) || !(is_alias || range.as_str().is_some_and(is_range)) {
            refuse!(
                "{PACKAGE} depends on {}, but only versions from the registry are installed, such as \"^1.2.0\". \
                 Put code from git, a URL or a path among your own files",
                shown(&format!("{name}: {range}"))
            );
        }
    }
    Ok(wanted)
}

fn is_name(name: &str) -> bool {
    let is_word = |word: &str| {
        word.starts_with(|c: char| c.is_ascii_alphanumeric())
            && word.chars().all(|c| c.is_ascii_alphanumeric() || "._-".contains(c))
    };
    let scoped = name.strip_prefix('@').and_then(|name| name.split_once('/'));
    scoped.map_or(is_word(name), |(scope, name)| is_word(scope) && is_word(name))
}

fn is_range(range: &str) -> bool {
    range.chars().all(|c| c.is_ascii_alphanumeric() || " .-+^~<>=|*".contains(c))
        && !range.trim_start().starts_with('.')
        && !names::has_extension(range.trim_end(), &["tgz", "gz", "tar"])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_registrys_packages_are_taken() {
        let taken = |name: &str, range: &str| dependencies(&json!({ "dependencies": { name: range } })).is_ok();
        assert!(["^1.2.0", "", "latest", ">=1 <3 || 5.x", "npm:@a/b@~2"].iter().all(|range| taken("@my/x", range)));
        for range in
            ["me/repo", "github:me/x", "git+ssh://x", "http://x/x.tgz", "file:x", "..", "x.tgz", "npm:x@file:y"]
        {
            assert!(!taken("x", range), "{range}");
        }
        assert!(!taken("../x", "1") && !taken("@a/../x", "1"));
    }
}
