//! Finds an entry's program, installs what it depends on, and compiles it.

mod c;
mod java;
mod node;
mod python;
mod rust;

use std::fs;

use parlour_engine::Spec;

use crate::{
    Error,
    bench::{BUILD_FOLDER, Bench, files_in, starts_with},
    manifest::{FILE, Start, WHAT_TO_RUN},
    names::{self, shown},
    refuse,
};

/// What a program is likely to be called, the likeliest first.
const USUAL_NAMES: [&str; 6] = ["agent", "main", "bot", "player", "index", "run"];

/// How this system's programs and libraries begin.
const NATIVE: &[u8] = if cfg!(windows) {
    b"MZ"
} else if cfg!(target_os = "macos") {
    b"\xcf\xfa\xed\xfe"
} else {
    b"\x7fELF"
};

struct Language {
    name: &'static str,
    /// Whether the entry plainly has a program in it.
    is_used: fn(&Bench<'_>) -> bool,
    build: fn(&mut Bench<'_>) -> Result<Start, Error>,
}

const LANGUAGES: [Language; 5] = [
    Language { name: "Python", is_used: python::is_used, build: python::start },
    Language { name: "JavaScript", is_used: node::is_used, build: node::start },
    Language { name: "Java", is_used: java::is_used, build: java::build },
    Language { name: "C", is_used: c::is_used, build: |bench| c::build(bench).and_then(|file| start_of(bench, &file)) },
    Language {
        name: "Rust",
        is_used: rust::is_used,
        build: |bench| rust::build(bench).and_then(|file| start_of(bench, &file)),
    },
];

/// Makes the entry ready to start as `given`, or as near to that as can be.
pub fn prepare(bench: &mut Bench<'_>, given: Option<Start>) -> Result<Start, Error> {
    python::install(bench)?;
    node::install(bench)?;
    let start = match given {
        Some(start) => complete(bench, start)?,
        None => discover(bench)?,
    };
    if bench.path(BUILD_FOLDER).exists() {
        fs::remove_dir_all(bench.path(BUILD_FOLDER))?;
    }
    // Zips lose the mark of a program, and a confined compiler cannot set it.
    #[cfg(unix)]
    for file in files_in(bench.workshop.folder()).iter().map(|name| bench.path(name)) {
        if starts_with(&file, &[NATIVE, b"#!"]) {
            fs::set_permissions(file, std::os::unix::fs::PermissionsExt::from_mode(0o755))?;
        }
    }
    Ok(start)
}

/// Whether what `start` names is there, with nothing to compile.
pub fn is_built(bench: &Bench<'_>, start: &Start) -> bool {
    match start {
        Start::Program(words, _) if python::is_interpreter(&words[0]) => python::exists(bench, &words[0]),
        Start::Program(words, _) if words[0] == "java" => java::is_compiled(bench, words),
        Start::Program(words, _) if words[0] == "cargo" => false,
        _ => !lacks_its_build(bench, start),
    }
}

/// Whether it has every package that it lists.
pub fn is_installed(bench: &Bench<'_>, start: &Start) -> bool {
    let has_python_packages = match start {
        Start::Program(words, _) if python::is_interpreter(&words[0]) => python::is_installed(bench, &words[0]),
        _ => true,
    };
    has_python_packages && node::is_installed(bench)
}

fn complete(bench: &mut Bench<'_>, mut start: Start) -> Result<Start, Error> {
    let lacks_its_build = lacks_its_build(bench, &start);
    match &mut start {
        Start::Program(words, _) if python::is_interpreter(&words[0]) => {
            python::choose_interpreter(bench, &mut words[0])
        }
        Start::Program(words, _) if words[0] == "java" => java::complete(bench, words)?,
        Start::Program(words, _) if words[0] == "cargo" => {
            let arguments = words.iter().skip_while(|word| *word != "--").skip(1).cloned();
            *words = [format!("./{}", rust::build(bench)?)].into_iter().chain(arguments).collect();
        }
        _ if !lacks_its_build => {}
        Start::Program(words, _) => words[0] = format!("./{}", compile(bench, &words[0])?),
        Start::Agent(spec) => {
            let library = compile(bench, spec.get("plugin").unwrap_or_default())?;
            spec.set("plugin", library);
        }
    }
    Ok(start)
}

/// Whether it names a file that is missing or was built for another system, and has sources to build it from.
fn lacks_its_build(bench: &Bench<'_>, start: &Start) -> bool {
    let named = match start {
        Start::Program(words, _) => Some(words[0].as_str()).filter(|program| program.contains('/')),
        Start::Agent(spec) => spec.get("plugin"),
    };
    let is_lacking = |file: String| !starts_with(&bench.path(&file), &[NATIVE, b"#!"]);
    named.and_then(|file| names::resolve("", file)).is_some_and(is_lacking)
        && (rust::is_used(bench) || c::is_used(bench))
}

/// Builds the file that is `wanted`, or else the one that the sources make.
fn compile(bench: &mut Bench<'_>, wanted: &str) -> Result<String, Error> {
    let built = if rust::is_used(bench) { rust::build(bench) } else { c::build(bench) };
    let wanted = names::resolve("", wanted).filter(|file| starts_with(&bench.path(file), &[NATIVE]));
    wanted.map_or(built, Ok)
}

fn discover(bench: &mut Bench<'_>) -> Result<Start, Error> {
    let used: Vec<_> = LANGUAGES.iter().filter(|language| (language.is_used)(bench)).collect();
    let binaries: Vec<_> = bench.files.iter().filter(|name| is_program(bench, name)).cloned().collect();
    match used[..] {
        [language] => (language.build)(bench),
        [] if !binaries.is_empty() => start_of(bench, &choose(&binaries)?),
        [] if !python::sources(bench).is_empty() => python::start(bench),
        [] => refuse!("no program was found in it; add one, or an {FILE} with {WHAT_TO_RUN}"),
        _ => {
            let names: Vec<_> = used.iter().map(|language| language.name).collect();
            refuse!("it has programs in {}; add an {FILE} with {WHAT_TO_RUN}", names.join(" and "))
        }
    }
}

/// Whether this is a program or a library for this system.
fn is_program(bench: &Bench<'_>, name: &str) -> bool {
    !names::has_extension(name, &["o"]) && starts_with(&bench.path(name), &[NATIVE])
}

/// How to start a program, or the agent of a library.
fn start_of(bench: &Bench<'_>, file: &str) -> Result<Start, Error> {
    if !names::has_extension(file, &[std::env::consts::DLL_EXTENSION]) {
        return Ok(Start::command(&[&format!("./{file}")]));
    }
    let refusal =
        |cause: String| Error::Refused(format!("cannot use {}: {}", shown(file), bench.without_paths(&cause)));
    let mut agents: Vec<_> = bench.workshop.agents_of(file).map_err(refusal)?.into_iter().map(|it| it.name).collect();
    agents.sort();
    agents.dedup();
    match &agents[..] {
        [name] => Ok(Start::Agent(Spec {
            name: name.clone(),
            argument: None,
            settings: vec![("plugin".into(), file.into())],
        })),
        _ => refuse!("{} has {} agents; add an {FILE} with agent = \"NAME:plugin={file}\"", shown(file), agents.len()),
    }
}

/// The one of `candidates` that is plainly the program: the only one nearest the top, or the one with a usual name.
fn choose(candidates: &[String]) -> Result<String, Error> {
    let rank = |name: &String| {
        let stem = names::split(name).1.split('.').next().unwrap_or_default().to_lowercase();
        (name.matches('/').count(), USUAL_NAMES.iter().position(|usual| *usual == stem).unwrap_or(usize::MAX))
    };
    let best = candidates.iter().map(rank).min();
    match candidates.iter().filter(|name| Some(rank(name)) == best).collect::<Vec<_>>()[..] {
        [name] => Ok(name.clone()),
        [] => refuse!("building it made no program; add an {FILE} with {WHAT_TO_RUN}"),
        ref several => {
            let names: Vec<_> = several.iter().take(5).map(|name| shown(name)).collect();
            refuse!("the program could be {}; add an {FILE} with {WHAT_TO_RUN}", names.join(" or "))
        }
    }
}

/// A file's name as a tool's argument, which must not be taken for an option.
fn argument(name: &str) -> String {
    if name.starts_with(['-', '@']) { format!("./{name}") } else { name.to_owned() }
}
