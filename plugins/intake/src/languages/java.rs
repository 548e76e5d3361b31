//! Java, compiled by `javac` against the jars that came with it.

use std::fs;

use super::{argument, choose};
use crate::{Error, bench::Bench, manifest::Start, names};

const CLASSES: &str = "classes";
const SEPARATOR: &str = if cfg!(windows) { ";" } else { ":" };

pub fn is_used(bench: &Bench<'_>) -> bool {
    !programs(bench).is_empty() || !jars(bench).is_empty()
}

fn programs(bench: &Bench<'_>) -> Vec<String> {
    bench.mentioning(&bench.sources(&["java"]), &["void main"])
}

fn jars(bench: &Bench<'_>) -> Vec<String> {
    bench.sources(&["jar"])
}

pub fn build(bench: &mut Bench<'_>) -> Result<Start, Error> {
    Ok(Start::Program(command(bench)?, Vec::new()))
}

fn command(bench: &Bench<'_>) -> Result<Vec<String>, Error> {
    let programs = programs(bench);
    if programs.is_empty() {
        return Ok(vec!["java".into(), "-jar".into(), argument(&choose(&jars(bench))?)]);
    }
    let file = choose(&programs)?;
    compile(bench, CLASSES)?;
    let text = bench.read(&file)?;
    let package = text.lines().find_map(|line| line.trim().strip_prefix("package ")?.split_once(';'));
    let package = package.map(|(name, _)| format!("{}.", name.trim())).unwrap_or_default();
    let class = names::split(&file).1.trim_end_matches(".java");
    Ok(vec!["java".into(), "-cp".into(), class_path(bench, CLASSES), format!("{package}{class}")])
}

/// Whether what the command `words` runs is there, or could not be made.
pub fn is_compiled(bench: &Bench<'_>, words: &[String]) -> bool {
    let is_there = match after(words, &["-jar"]) {
        Some(jar) => bench.path(jar).is_file(),
        None => {
            let names_a_file = |word: &String| names::has_extension(word, &["java"]);
            let has_classes = bench.files.iter().any(|name| names::has_extension(name, &["class"]));
            let is_in_jars = |path: &str| path.split(SEPARATOR).all(|part| part.ends_with(".jar") && bench.has(part));
            has_classes || words.iter().any(names_a_file) || given_path(words).is_some_and(is_in_jars)
        }
    };
    is_there || programs(bench).is_empty()
}

/// Compiles into the first folder of the command's class path. Where it has none, the command is replaced.
pub fn complete(bench: &Bench<'_>, words: &mut Vec<String>) -> Result<(), Error> {
    if is_compiled(bench, words) {
        return Ok(());
    }
    let mut parts = given_path(words).unwrap_or(".").split(SEPARATOR);
    let folder = parts.find(|part| !part.ends_with(".jar") && !part.ends_with('*'));
    match folder.and_then(|folder| names::resolve("", folder)).filter(|_| after(words, &["-jar"]).is_none()) {
        Some(folder) => compile(bench, &format!("./{folder}")),
        None => command(bench).map(|command| *words = command),
    }
}

fn compile(bench: &Bench<'_>, into: &str) -> Result<(), Error> {
    let mut javac = bench.compiler(&bench.program("javac")?, &[])?;
    fs::create_dir_all(bench.path(into)).map_err(|_| Error::Refused(format!("`{into}` must be a folder")))?;
    javac.command.args(["-encoding", "UTF-8", "-nowarn", "-d", into, "-cp", &class_path(bench, into)]);
    for name in bench.sources(&["java"]) {
        // javac takes neither a byte-order mark, nor the encoding of another machine.
        fs::write(bench.path(&name), bench.read(&name)?)?;
        javac.command.arg(argument(&name));
    }
    bench.run("compiling it with javac", javac)
}

fn class_path(bench: &Bench<'_>, classes: &str) -> String {
    [vec![classes.to_owned()], jars(bench)].concat().join(SEPARATOR)
}

fn given_path(words: &[String]) -> Option<&str> {
    after(words, &["-cp", "-classpath", "--class-path"])
}

fn after<'a>(words: &'a [String], flags: &[&str]) -> Option<&'a str> {
    words.windows(2).find(|pair| flags.contains(&pair[0].as_str())).map(|pair| pair[1].as_str())
}
