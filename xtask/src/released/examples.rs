//! The release's examples, unchanged, against today's build.

use std::{
    env::consts::{DLL_PREFIX, DLL_SUFFIX},
    path::Path,
};

use anyhow::{Result, ensure};
use xshell::{Cmd, Shell, cmd};

use super::{Libraries, Release};
use crate::{bindings, tools};

pub fn rust(shell: &Shell, Release { root, crates }: &Release, today: &Libraries) -> Result<()> {
    let (scratch, flags) = (shell.create_temp_dir()?, &today.flags());
    let compile = |source: &str, kind: &str, name: &str| -> Result<_> {
        let (source, built) = (root.join(source), scratch.path().join(name));
        let rustc =
            cmd!(shell, "rustc --edition 2024 --cap-lints allow --crate-type {kind} -o {built} {source} {flags...}");
        rustc.quiet().run().map(|()| built).map_err(|_| anyhow::anyhow!("{} does not compile", source.display()))
    };
    let kuhn = compile("arenas/tournament/examples/kuhn.rs", "bin", "kuhn")?;
    prints(cmd!(shell, "{kuhn}"), "chips a hand, 0 faults")?;
    let crosstable = compile("agents/hat/examples/crosstable.rs", "bin", "crosstable")?;
    prints(cmd!(shell, "{crosstable} hat:fog=0.5 40 tracker bayes"), "tracker")?;
    let agent = compile("plugins/examples/rust/src/lib.rs", "cdylib", &format!("{DLL_PREFIX}agent{DLL_SUFFIX}"))?;
    check_agent(shell, &agent.to_string_lossy())?;

    // Each public crate opens with an example, and the guide to frontends has one.
    let mut page = shell.read_file(root.join("docs/frontends.md"))?;
    let listing = cmd!(shell, "tar -t -f {root}/sources.tar").quiet().read()?;
    for folder in listing.lines().filter_map(|file| file.strip_suffix("/src/lib.rs")).map(|folder| root.join(folder)) {
        let manifest = shell.read_file(folder.join("Cargo.toml"))?;
        if crates.iter().any(|name| manifest.contains(&format!("\nname = \"{name}\""))) {
            let source = shell.read_file(folder.join("src/lib.rs"))?;
            page.extend(
                source.lines().filter_map(|line| line.strip_prefix("//!")).flat_map(|line| ["\n", line.trim_start()]),
            );
        }
    }
    let _outside = shell.push_dir(scratch.path());
    shell.write_file("examples.md", page)?;
    let tested = cmd!(shell, "rustdoc --edition 2024 --test examples.md {flags...}").quiet().ignore_status().read()?;
    ensure!(tested.contains("test result: ok") && !tested.contains(" 0 passed"), "{tested}");
    eprintln!("the examples in the documentation: {}", tested.trim_end().lines().last().unwrap_or_default());
    Ok(())
}

pub fn c(shell: &Shell, Release { root, .. }: &Release) -> Result<()> {
    let (scratch, libraries) = (shell.create_temp_dir()?, tools::built(shell, "debug"));
    let folder = scratch.path();
    let hand = "call\n".repeat(6);
    for (name, typed, expected) in
        [("hosted", &*hand, r#""ending":"finished""#), ("opponent", "", r#"{"type":"refuse"}"#)]
    {
        let (source, headers) = (root.join(format!("bindings/c/examples/{name}.c")), root.join("bindings/c/include"));
        cmd!(shell, "cc {source} -I{headers} -L{libraries} -Wl,-rpath,{libraries} -lparlour_play -o {folder}/{name}")
            .run()?;
        prints(cmd!(shell, "{folder}/{name}").stdin(typed), expected)?;
    }
    let agent = folder.join(format!("{DLL_PREFIX}agent{DLL_SUFFIX}"));
    cmd!(shell, "cc -shared -fPIC -I{root}/plugins/abi/include {root}/plugins/examples/c/agent.c -o {agent}").run()?;
    check_agent(shell, &agent.to_string_lossy())
}

pub fn python(shell: &Shell, Release { root, .. }: &Release) -> Result<()> {
    // An agent carries its own copy of the base class.
    let own = shell.create_temp_dir()?;
    for file in ["plugins/examples/python/agent.py", "plugins/python/parlour_agent.py"] {
        shell.copy_file(root.join(file), own.path())?;
    }
    check_agent(shell, &format!("exec:python3 {}", own.path().join("agent.py").display()))?;
    // These run every example of the manual, and the chat bot.
    let [manual, live] = ["test_manual.py", "test_live.py"].map(|file| root.join("bindings/python/tests").join(file));
    bindings::pytest(shell, &[manual.as_os_str(), live.as_os_str()])
}

pub fn http(shell: &Shell, Release { root, .. }: &Release) -> Result<()> {
    let guide = root.join(Path::new("tests/live/web/guide.test.mjs"));
    Ok(cmd!(shell, "node --test {guide}").env("PARLOUR", tools::built(shell, "debug").join("parlour")).run()?)
}

fn check_agent(shell: &Shell, agent: &str) -> Result<()> {
    let parlour = tools::built(shell, "debug").join("parlour");
    Ok(cmd!(shell, "{parlour} plugin check {agent} --games 5").run()?)
}

fn prints(program: Cmd<'_>, expected: &str) -> Result<()> {
    let printed = program.read()?;
    ensure!(printed.contains(expected), "`{program}` did not print `{expected}`:\n{printed}");
    Ok(())
}
