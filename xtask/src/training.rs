//! The trainer: finding or installing libtorch, building against it, and what is tested and measured with it.

#[path = "../../arenas/training/libtorch.rs"]
mod libtorch;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use xshell::{Shell, cmd};

use crate::tools;

/// What the tests read our files with, beside PyTorch.
const READERS: &[&str] = &["polars==2.2.0", "safetensors==0.8.0", "tensorboard==2.22.0"];
const SEEDS: [&str; 3] = ["1", "2", "3"];
const SHIPPED: [&str; 6] = ["hat", "trivia", "leduc", "liars_dice", "liars_dice_four", "cheat"];

pub fn setup(shell: &Shell) -> Result<()> {
    let build = cmd!(shell, "cargo build --locked --release --package parlour-training");
    Ok(build.env("LIBTORCH", libtorch(shell)?).run()?)
}

/// The tests have a trainer of their own, in the profile whose dependencies they have compiled.
pub fn test(shell: &Shell) -> Result<()> {
    for verb in ["build", "test"] {
        cmd!(shell, "cargo {verb} --locked --package parlour-training").env("LIBTORCH", libtorch(shell)?).run()?;
    }
    cmd!(shell, "cargo test --locked --test training").env("PARLOUR_TEST_PYTHON", pytorch(shell)?).run()?;
    crate::bindings::test_own_model(shell, &pytorch(shell)?)?;
    crate::plugins::follow_game_guide(shell)
}

pub fn lint(shell: &Shell) -> Result<()> {
    let clippy = cmd!(shell, "cargo clippy --locked --package parlour-training --all-targets -- -D warnings");
    Ok(clippy.env("LIBTORCH", libtorch(shell)?).run()?)
}

/// Every figure in the guides, over three seeds. It resumes where it was stopped.
pub fn measure(shell: &Shell) -> Result<()> {
    setup(shell)?;
    for seed in SEEDS {
        for recipe in ["trusting", "tracker"].into_iter().chain(SHIPPED) {
            train(shell, recipe, seed)?;
        }
        for (name, flags) in [("cheat", "--game cheat --label lie"), ("hat", ""), ("raw", "--features raw")] {
            let (flags, out) = (flags.split_whitespace(), format!("target/learning/detector-{name}-{seed}"));
            cmd!(shell, "cargo run --quiet --release -- detect {flags...} --seed {seed} --out {out}").run()?;
        }
    }
    Ok(())
}

/// Trains the policies that bare `neural` plays, and puts them in its crate.
pub fn ship(shell: &Shell) -> Result<()> {
    setup(shell)?;
    SHIPPED.into_iter().try_for_each(|recipe| {
        let model = shell.read_binary_file(train(shell, recipe, SEEDS[0])?.join("model.safetensors"))?;
        Ok(shell.write_file(format!("agents/neural/models/{recipe}.safetensors"), rounded(model)?)?)
    })
}

/// With each weight rounded to its upper 16 bits, so that it compresses to half in the packages that embed it.
fn rounded(mut model: Vec<u8>) -> Result<Vec<u8>> {
    let header = u64::from_le_bytes(*model.first_chunk().context("the model is empty")?) as usize;
    for weight in model[size_of::<u64>() + header..].as_chunks_mut().0 {
        *weight = ((u32::from_le_bytes(*weight) + 0x8000) & 0xffff_0000).to_le_bytes();
    }
    Ok(model)
}

fn train(shell: &Shell, recipe: &str, seed: &str) -> Result<PathBuf> {
    let file = format!("arenas/training/recipes/{recipe}.toml");
    let out = PathBuf::from(format!("target/learning/{recipe}-{seed}"));
    let first_stage = (recipe == "hat").then(|| train(shell, "hat_league", seed)).transpose()?;
    let from = first_stage.iter().flat_map(|run| [Path::new("--from"), run]);
    cmd!(shell, "cargo run --quiet --release -- train {file} {from...} --seed {seed} --out {out}").run()?;
    Ok(out)
}

/// `$LIBTORCH`; or the user's PyTorch, if it is the right one; or an install from conda-forge, or else from PyPI.
pub fn libtorch(shell: &Shell) -> Result<PathBuf> {
    let version = libtorch::VERSION;
    if let Some(named) = shell.var_os("LIBTORCH") {
        let folder = std::path::absolute(named)?;
        let remedy = |cause| anyhow!("LIBTORCH: {cause}; unset it, and `cargo xtask setup` installs {version}");
        return libtorch::check(&folder).map(|()| folder).map_err(remedy);
    }
    let folder = match (torch_of(shell, Path::new("python3")), conda(shell)) {
        (Ok(own), _) if libtorch::check(&own).is_ok() => own,
        (_, Some(conda)) => from_conda_forge(shell, conda, "libtorch", &[])?,
        (_, None) => torch_of(shell, &pytorch(shell)?)?,
    };
    libtorch::check(&folder).map(|()| folder).map_err(|cause| anyhow!(cause))
}

/// A Python that has PyTorch and the [`READERS`].
pub fn pytorch(shell: &Shell) -> Result<PathBuf> {
    match conda(shell) {
        Some(conda) => Ok(from_conda_forge(shell, conda, "pytorch", READERS)?.join("bin/python")),
        None => {
            tools::python(shell, "pytorch", &[&[format!("torch=={}", libtorch::VERSION).as_str()], READERS].concat())
        }
    }
}

/// Its build without CUDA is a quarter of the size of PyPI's.
fn conda(shell: &Shell) -> Option<&'static str> {
    let runs = |program: &&str| cmd!(shell, "{program} --version").quiet().ignore_stderr().read().is_ok();
    ["micromamba", "mamba", "conda"].into_iter().filter(|_| cfg!(target_os = "linux")).find(runs)
}

fn from_conda_forge(shell: &Shell, conda: &str, package: &str, from_pip: &[&str]) -> Result<PathBuf> {
    let build = if cfg!(target_arch = "x86_64") { "cpu_mkl*" } else { "cpu*" };
    let (wanted, pip) = (format!("{package}={}={build}", libtorch::VERSION), (!from_pip.is_empty()).then_some("pip"));
    tools::installed(shell, package, &format!("{wanted} {}", from_pip.join(" ")), |folder| {
        cmd!(shell, "{conda} create --quiet --yes --prefix {folder} --channel conda-forge {wanted} {pip...}").run()?;
        if pip.is_some() {
            cmd!(shell, "{folder}/bin/python -m pip install --quiet {from_pip...}").run()?;
        }
        Ok(())
    })
}

fn torch_of(shell: &Shell, python: &Path) -> Result<PathBuf> {
    let script = "import importlib.util as u; print(u.find_spec('torch').submodule_search_locations[0])";
    Ok(cmd!(shell, "{python} -c {script}").quiet().ignore_stderr().read()?.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn another_version_is_named() {
        let shell = Shell::new().unwrap();
        let folder = shell.create_temp_dir().unwrap();
        let holding = |[major, minor, patch]: [&str; 3]| {
            let header = format!(
                "#define TORCH_VERSION_MAJOR {major}\n#define TORCH_VERSION_MINOR {minor}\n#define TORCH_VERSION_PATCH {patch}"
            );
            let file = folder.path().join("include/torch/headeronly/version.h");
            shell.write_file(file, header).unwrap();
            libtorch::check(folder.path())
        };
        assert!(libtorch::check(folder.path()).unwrap_err().ends_with("holds no libtorch"));
        assert!(holding(["2", "12", "0"]).unwrap_err().ends_with("holds libtorch 2.12.0, and Parlour needs 2.13.0"));
        assert_eq!(holding(["2", "13", "0"]), Ok(()));
    }
}
