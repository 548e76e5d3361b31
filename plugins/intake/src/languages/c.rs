//! C and C++, built by the entry's Makefile, or else all together.

use std::{env::consts::DLL_EXTENSION, fs};

use super::{argument, choose, is_program};
use crate::{
    Error,
    bench::{BUILD_FOLDER, Bench, files_in},
    names,
};

const EXTENSIONS: [&str; 4] = ["c", "cpp", "cc", "cxx"];
const MAKEFILES: [&str; 3] = ["Makefile", "makefile", "GNUmakefile"];
const PLUGIN_ENTRY: &str = "parlour_plugin";

pub fn is_used(bench: &Bench<'_>) -> bool {
    !bench.mentioning(&bench.sources(&EXTENSIONS), &["main(", "main (", PLUGIN_ENTRY]).is_empty()
}

/// Returns the program or library that was built.
pub fn build(bench: &mut Bench<'_>) -> Result<String, Error> {
    if MAKEFILES.iter().any(|name| bench.has(name)) { make(bench) } else { compile(bench) }
}

fn make(bench: &Bench<'_>) -> Result<String, Error> {
    let programs = || {
        let names = files_in(bench.workshop.folder()).into_iter();
        let names = names.filter(|name| is_program(bench, name) && !name.starts_with(BUILD_FOLDER));
        names.map(|name| (fs::metadata(bench.path(&name)).and_then(|file| file.modified()).ok(), name)).collect()
    };
    let before: Vec<_> = programs();
    let mut make = bench.compiler(&bench.program("make")?, &[])?;
    // What came with it may have been built for another system.
    make.command.arg("--always-make");
    bench.run("building it with make", make)?;
    let made = programs().into_iter().filter(|program| !before.contains(program));
    choose(&made.map(|(_, name)| name).collect::<Vec<_>>())
}

fn compile(bench: &Bench<'_>) -> Result<String, Error> {
    let sources = bench.sources(&EXTENSIONS);
    let is_library = !bench.mentioning(&sources, &[PLUGIN_ENTRY]).is_empty();
    let name = if sources.iter().all(|name| names::has_extension(name, &["c"])) { "cc" } else { "c++" };
    let output = if is_library { format!("libagent.{DLL_EXTENSION}") } else { "agent.out".to_owned() };
    let mut compiler = bench.compiler(&bench.program(name)?, &[])?;
    compiler.command.args(["-O2", "-I.", "-Iinclude", "-o", &output]);
    compiler.command.args(if is_library { &["-shared", "-fPIC"][..] } else { &[] });
    compiler.command.args(sources.iter().map(|name| argument(name))).args(["-lm", "-pthread"]);
    bench.run(&format!("compiling it with {name}"), compiler).map(|()| output)
}
