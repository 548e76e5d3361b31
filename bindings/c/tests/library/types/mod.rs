//! The TypeScript types, and the schemas of events and actions in the OpenAPI document, follow the Rust.
//!
//! They are read from the sources, as the header is, so that no game depends on a crate for schemas.

mod schema;
mod typescript;

use std::{env, fs, path::Path};

use serde_json::{Map, Value, json};

use self::schema::{Flow, Schemas, Sources};

const SHARED: [&str; 2] = ["engine/core/src", "banks/questions/src"];
const SENT: &[&str] = &["TableSetup", "OpponentSetup"];
const RECEIVED: &[&str] = &["View", "PublicView", "Remark", "Status", "Manner", "ErrorKind", "Param"];

#[test]
fn the_types_are_what_the_sources_generate() {
    let root = env::current_dir().unwrap().join("../..");
    let (games, schemas) = games(&root);
    let for_server = json!({"games": games, "schemas": schemas});
    let for_package = typescript::declarations(&games, [schemas, live(&root)]);
    for (file, generated) in [
        ("arenas/server/src/routes/games.json", one_line_each(&for_server)),
        ("bindings/javascript/types.d.ts", for_package),
    ] {
        if env::var_os("PARLOUR_WRITE_TYPES").is_some() {
            fs::write(root.join(file), &generated).unwrap();
        }
        let is_current = fs::read_to_string(root.join(file)).unwrap().lines().eq(generated.lines());
        assert!(is_current, "{file} is out of date: run `PARLOUR_WRITE_TYPES=1 cargo test -p parlour-c`");
    }
}

/// For each game, the names of its schemas; and those schemas.
///
/// A game's events are its `Event`, and its actions are its `Described`. One without that has the core's plain words,
/// and its lone opponent is also sent a `Cue`.
fn games(root: &Path) -> (Map<String, Value>, Schemas) {
    let mut folders: Vec<_> = fs::read_dir(root.join("games")).unwrap().map(|entry| entry.unwrap().path()).collect();
    folders.sort();
    let (mut games, mut schemas) = (Map::new(), Schemas::new());
    for folder in folders {
        let game = folder.file_name().unwrap().to_str().unwrap();
        let prefix: String = game.split('_').map(|word| word[..1].to_uppercase() + &word[1..]).collect();
        let sources = Sources::new((&prefix, folder.join("src")), SHARED.map(|shared| root.join(shared)));
        if !sources.owns("Event") {
            continue;
        }
        let mut names = json!({
            "action": sources.define("Described", Flow::In, &mut schemas),
            "event": sources.define("Event", Flow::Out, &mut schemas),
        });
        if !sources.owns("Described") {
            names["cue"] = sources.define("Cue", Flow::In, &mut schemas).into();
        }
        games.insert(game.to_owned(), names);
    }
    (games, schemas)
}

/// What goes both ways is defined as it is sent, where more may be left out.
fn live(root: &Path) -> Schemas {
    let sources = Sources::new(("", root.join("arenas/live/src")), SHARED.map(|shared| root.join(shared)));
    let mut schemas = Schemas::new();
    for (names, flow) in [(SENT, Flow::In), (RECEIVED, Flow::Out)] {
        names.iter().for_each(|name| drop(sources.define(name, flow, &mut schemas)));
    }
    schemas
}

fn one_line_each(sections: &Value) -> String {
    let sections = sections.as_object().unwrap().iter().map(|(section, entries)| {
        let lines = entries.as_object().unwrap().iter().map(|(name, entry)| format!("    {name:?}: {entry}"));
        format!("  {section:?}: {{\n{}\n  }}", lines.collect::<Vec<_>>().join(",\n"))
    });
    format!("{{\n{}\n}}\n", sections.collect::<Vec<_>>().join(",\n"))
}
