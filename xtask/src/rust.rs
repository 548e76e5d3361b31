//! Tests and lints for the crates that build with cargo and a C compiler alone.

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

use crate::tools;

pub fn test(shell: &Shell) -> Result<()> {
    let shared = tools::with_shared_tests(shell);
    ensure!(shared.is_some() || shell.var_os("CI").is_none(), "CI must run the tests that read ../shared");
    // The other ignored tests are simulations that print the manual's tables, and take minutes.
    Ok(cmd!(shell, "cargo test --locked --no-fail-fast -- --skip at_full_size {shared...}").run()?)
}

pub fn lint(shell: &Shell) -> Result<()> {
    cmd!(shell, "cargo fmt --all --check").run()?;
    cmd!(shell, "cargo clippy --locked --all-targets -- -D warnings").run()?;
    Ok(cmd!(shell, "cargo doc --locked --no-deps").env("RUSTDOCFLAGS", "-D warnings").run()?)
}
