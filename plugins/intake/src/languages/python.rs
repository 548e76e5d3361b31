//! Python. pip is given only names and versions, and takes only wheels, since building anything else runs its code.

use std::fs;

use parlour_host::workshop::PACKAGES;

use super::{argument, choose};
use crate::{
    Error,
    bench::{Bench, Tool},
    manifest::{self, Start},
    names::{self, shown},
    refuse,
};

const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };
const REQUIREMENTS: &str = "requirements.txt";
const MOST_REQUIREMENTS: usize = 500;
const BASE_CLASS: (&str, &str) = ("parlour_agent.py", include_str!("../../../python/parlour_agent.py"));

pub fn is_used(bench: &Bench<'_>) -> bool {
    !programs(bench).is_empty()
}

pub fn start(bench: &mut Bench<'_>) -> Result<Start, Error> {
    let found = Some(programs(bench)).filter(|found| !found.is_empty()).unwrap_or_else(|| sources(bench));
    Ok(Start::command(&[PYTHON, &argument(&choose(&found)?)]))
}

pub fn sources(bench: &Bench<'_>) -> Vec<String> {
    bench.sources(&["py"]).into_iter().filter(|name| names::split(name).1 != BASE_CLASS.0).collect()
}

/// The files that run the base class, or else those that read their own input.
fn programs(bench: &Bench<'_>) -> Vec<String> {
    let sources = sources(bench);
    let signs: [&[&str]; 2] = [&[".run()"], &["stdin", "input()"]];
    signs.iter().map(|signs| bench.mentioning(&sources, signs)).find(|found| !found.is_empty()).unwrap_or_default()
}

pub fn is_interpreter(program: &str) -> bool {
    let name = names::split(program).1.trim_end_matches(".exe");
    name == "py" || name.strip_prefix("python").is_some_and(|rest| rest.chars().all(|c| c.is_ascii_digit() || c == '.'))
}

/// Packages are installed for one interpreter, and its author's own may not be on this machine at all.
pub fn choose_interpreter(bench: &Bench<'_>, program: &mut String) {
    if !exists(bench, program) || bench.path(PACKAGES).exists() {
        *program = PYTHON.to_owned();
    }
}

pub fn exists(bench: &Bench<'_>, program: &str) -> bool {
    if program.contains('/') { bench.path(program).is_file() } else { bench.workshop.find(program).is_some() }
}

/// One that names its interpreter by a path has chosen its own packages.
pub fn is_installed(bench: &Bench<'_>, program: &str) -> bool {
    program.contains('/') || !lacks_base_class(bench) && missing(bench).is_ok_and(|missing| missing.is_empty())
}

pub fn install(bench: &mut Bench<'_>) -> Result<(), Error> {
    let wanted = missing(bench)?;
    if !wanted.is_empty() {
        let mut pip = pip(bench)?;
        pip.command.arg("--target").arg(bench.path(PACKAGES)).arg("--").args(&wanted);
        bench.run(&format!("installing {REQUIREMENTS}, from wheels only,"), pip)?;
    }
    if lacks_base_class(bench) {
        fs::create_dir_all(bench.path(PACKAGES))?;
        fs::write(bench.path(PACKAGES).join(BASE_CLASS.0), BASE_CLASS.1)?;
        bench.notes.push(format!("it lacked {}, so this release's was added", BASE_CLASS.0));
    }
    Ok(())
}

fn lacks_base_class(bench: &Bench<'_>) -> bool {
    !bench.files.iter().any(|name| names::split(name).1 == BASE_CLASS.0)
        && !bench.mentioning(&bench.sources(&["py"]), &["parlour_agent"]).is_empty()
}

/// The requirements, unless the entry's Python has them all already, as an organiser's runtime may.
fn missing(bench: &Bench<'_>) -> Result<Vec<String>, Error> {
    let wanted = requirements_file(bench).map_or(Ok(Vec::new()), |file| requirements(&bench.read(&file)?))?;
    if wanted.is_empty() {
        return Ok(wanted);
    }
    let (mut pip, report) = (pip(bench)?, bench.elsewhere.path().join("report.json"));
    pip.command.args(["--dry-run", "--no-index", "--report"]).arg(&report).arg("--").args(&wanted);
    let report = bench.run("looking for its packages", pip).ok().and_then(|()| fs::read(report).ok());
    let report = report.and_then(|bytes| serde_json::from_slice::<serde_json::Value>(&bytes).ok());
    Ok(if report.is_some_and(|report| report["install"] == serde_json::json!([])) { Vec::new() } else { wanted })
}

/// At the top, or else beside a program that has to be found.
fn requirements_file(bench: &Bench<'_>) -> Option<String> {
    let in_folder = |folder: &str| {
        let is_it = |(own, name): (&str, &str)| own == folder && name.eq_ignore_ascii_case(REQUIREMENTS);
        bench.files.iter().find(|file| is_it(names::split(file))).cloned()
    };
    let program = || (!bench.has(manifest::FILE)).then(|| choose(&programs(bench)).ok()).flatten();
    in_folder("").or_else(|| in_folder(names::split(&program()?).0))
}

fn pip(bench: &Bench<'_>) -> Result<Tool, Error> {
    let mut pip = bench.installer(&bench.program(PYTHON)?)?;
    pip.command.args(["-I", "-m", "pip", "install", "--only-binary", ":all:", "--quiet", "--no-input"]);
    pip.command.args(["--disable-pip-version-check", "--no-warn-conflicts"]).env("PIP_ROOT_USER_ACTION", "ignore");
    Ok(pip)
}

/// Each as a name, with any extras, versions and markers. All else that pip would read there leads to code.
fn requirements(text: &str) -> Result<Vec<String>, Error> {
    let mut found = Vec::new();
    for line in text.replace("\\\n", " ").lines() {
        let words = line.split_whitespace().take_while(|word| !word.starts_with('#'));
        let words: Vec<_> = words.filter(|word| !word.starts_with("--hash=")).collect();
        let requirement = words.join(" ");
        let (package, marker) = requirement.split_once(';').unwrap_or((&requirement, ""));
        let has_only = |text: &str, signs: &str| text.chars().all(|c| c.is_ascii_alphanumeric() || signs.contains(c));
        let name = package.split(|c| " [<>=!~(".contains(c)).next().unwrap_or_default();
        let is_plain = package.starts_with(|c: char| c.is_ascii_alphanumeric())
            && has_only(package, " ._-[],<>=!~*+()")
            && has_only(marker, " ._-<>=!~*()'\"")
            && !words.iter().any(|word| word.starts_with('-'))
            && !names::has_extension(name, &["whl", "zip", "gz", "tgz", "bz2", "xz", "tar"]);
        if !is_plain && !requirement.is_empty() {
            refuse!(
                "{REQUIREMENTS} has {}, but a line may only name a package and its versions, as `numpy>=2` does. \
                 Options, URLs and paths are not installed: put such code among your own files",
                shown(&requirement)
            );
        }
        found.extend(is_plain.then_some(requirement));
    }
    if found.len() > MOST_REQUIREMENTS {
        refuse!("{REQUIREMENTS} names more than the limit of {MOST_REQUIREMENTS} packages");
    }
    Ok(found)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_names_and_versions_are_taken() {
        let text = "# mine\n\nnumpy == 2.* # fast\nrich[jupyter]>=1,<99 \\\n  --hash=sha256:00\nx; os_name == 'nt'\n";
        assert_eq!(requirements(text).unwrap(), ["numpy == 2.*", "rich[jupyter]>=1,<99", "x; os_name == 'nt'"]);
        let others = "-e .|.|./pkg|pkg/|pkg.tar.gz|x-1-py3-none-any.whl|-r more.txt|--no-binary :all:|-i http://localhost|\
            x --config-settings=a=b|x @ file:///x|git+ssh://localhost/x|x==${TOKEN}|x; a @ b|C:\\x|x \\\n--pre";
        for line in others.split('|') {
            assert!(matches!(requirements(line), Err(Error::Refused(_))), "{line}");
        }
    }
}
