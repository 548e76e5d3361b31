//! Lints and types for all the JavaScript, and the tests that need Node.js or a browser.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use xshell::{Cmd, Shell, cmd};

use crate::tools;

const PACKAGES: &[&str] = &["@types/node@20.19.0", "oxlint@1.99.0", "playwright-core@1.66.1", "typescript@7.1.2"];
const BROWSERS: &[&str] = &["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];

/// Plays the web table in Chromium, and runs the examples of the guide to frontends.
pub fn test(shell: &Shell) -> Result<()> {
    let node = node(shell)?;
    // With `--tests`, dependencies have the features that the Rust tests built them with.
    cmd!(shell, "cargo build --locked --bins --tests").run()?;
    let parlour = tools::built(shell, "debug").join("parlour");
    let mut tests = shell.read_dir("tests/live/web")?;
    tests.retain(|file| file.to_string_lossy().ends_with(".test.mjs"));
    Ok(node.arg("--test").args(tests).env("PARLOUR", parlour).run()?)
}

/// Node.js, with what its tests need to drive a browser.
pub fn node(shell: &Shell) -> Result<Cmd<'_>> {
    Ok(cmd!(shell, "node").env("CHROMIUM", chromium(shell)?).env("NODE_PATH", node_modules(shell)?))
}

pub fn lint(shell: &Shell) -> Result<()> {
    let modules = node_modules(shell)?;
    let listed = cmd!(shell, "git ls-files --cached --others --exclude-standard *.js *.mjs").read()?;
    let files: Vec<_> = listed.lines().collect();
    ensure!(!files.is_empty(), "git lists no JavaScript");
    let (oxlint, tsc, linted) = (modules.join(".bin/oxlint"), modules.join(".bin/tsc"), &files);
    cmd!(shell, "{oxlint} --deny-warnings --deny correctness --deny eqeqeq --deny no-var {linted...}").run()?;

    // The packages lie outside the repository, so the settings that point at them are written afresh.
    let (folder, root) = (shell.create_temp_dir()?, shell.current_dir());
    let files: Vec<_> = files.iter().map(|file| root.join(file)).collect();
    // A game's picture is served beside the web table's own modules, and imports them as `../NAME.js`. So is the
    // static site's backend, with the npm package.
    let folders = ["arenas/server/web", "bindings/javascript/site", "bindings"].map(|folder| root.join(folder));
    let beside = [shell.read_dir("games")?, folders.into()].concat();
    let (types, playwright) = (modules.join("@types"), modules.join("playwright-core"));
    let settings = format!(
        r#"{{"files": {files:?}, "compilerOptions": {{
            "allowJs": true, "checkJs": true, "noEmit": true, "strict": true, "skipLibCheck": true,
            "target": "es2023", "module": "preserve", "moduleDetection": "force", "rootDirs": {beside:?},
            "typeRoots": [{types:?}], "types": ["node"], "paths": {{"playwright-core": [{playwright:?}]}}
        }}}}"#
    );
    let project = folder.path().join("tsconfig.json");
    shell.write_file(&project, settings)?;
    Ok(cmd!(shell, "{tsc} --project {project}").run()?)
}

pub fn node_modules(shell: &Shell) -> Result<PathBuf> {
    installed(shell, "javascript", PACKAGES)
}

/// The `node_modules` of a folder called `name`, which has the pinned `packages`.
pub fn installed(shell: &Shell, name: &str, packages: &[&str]) -> Result<PathBuf> {
    let folder = tools::installed(shell, name, &packages.join(" "), |folder| {
        shell.create_dir(folder)?;
        Ok(cmd!(shell, "npm install --prefix {folder} --no-audit --no-fund --ignore-scripts {packages...}").run()?)
    })?;
    Ok(folder.join("node_modules"))
}

/// `$CHROMIUM`, or a browser on the path, or else Debian's, which only root can install.
fn chromium(shell: &Shell) -> Result<PathBuf> {
    let find = || {
        let folders: Vec<_> = std::env::split_paths(&shell.var_os("PATH")?).collect();
        let mut candidates = BROWSERS.iter().flat_map(|name| folders.iter().map(move |folder| folder.join(name)));
        candidates.find(|path| path.is_file())
    };
    if let Some(found) = shell.var_os("CHROMIUM").map(PathBuf::from).or_else(find) {
        return Ok(found);
    }
    let advice = "the web table is tested in Chromium: install it, or set CHROMIUM to its path";
    cmd!(shell, "apt-get update -qq").run().context(advice)?;
    cmd!(shell, "apt-get install -y -qq --no-install-recommends chromium").run().context(advice)?;
    find().context(advice)
}
