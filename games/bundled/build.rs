//! Lists the games in the manifest, so that a game is bundled by its one line there.

use std::{env, fs, io, path::Path};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=Cargo.toml");
    let manifest = fs::read_to_string("Cargo.toml")?;
    let crates = manifest.lines().filter(|line| line.starts_with("parlour-game-"));
    let names = crates.filter_map(|line| line.split([' ', '.', '=']).next());
    let plugins: String = names.map(|name| format!("{}::PLUGIN,", name.replace('-', "_"))).collect();
    let out = env::var_os("OUT_DIR").ok_or(io::ErrorKind::NotFound)?;
    fs::write(Path::new(&out).join("plugins.rs"), format!("&[{plugins}]"))
}
