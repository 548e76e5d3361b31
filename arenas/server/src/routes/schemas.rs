//! Gives the events and actions in the OpenAPI document the types of the games on the menu.

use parlour_engine::GameKind;
use serde_json::{Value, json};

/// Generated from the games' sources by `PARLOUR_WRITE_TYPES=1 cargo test -p parlour-c`.
const GAMES: &str = include_str!("games.json");

/// Where the handlers' types hold any JSON, and what it is.
const PLACES: [(&str, &str); 6] = [
    ("/View/properties/events/items", "Event"),
    ("/View/properties/legal/items", "Action"),
    ("/PublicView/properties/events/items", "Event"),
    ("/Play/properties/action", "Move"),
    ("/Sighting/properties/events/items", "OpponentEvent"),
    ("/Answer/properties/action", "Action"),
];

pub fn add(document: &mut Value, games: &[&GameKind]) {
    let generated: Value = serde_json::from_str(GAMES).expect("a test writes it");
    let reference = |name: &str| json!({"$ref": format!("#/components/schemas/{name}")});
    let any_of = |parts: &[&str]| {
        let mut all = Vec::new();
        for game in games {
            // Of anyone else's game, nothing more is known.
            let names = match generated["games"].get(game.name).filter(|_| game.is_bundled()) {
                Some(names) => parts.iter().filter_map(|&part| names[part].as_str().map(reference)).collect(),
                None => vec![json!({"type": "object"})],
            };
            all.extend(names.into_iter().filter(|name| !all.contains(name)).collect::<Vec<_>>());
        }
        json!({"anyOf": all})
    };
    let schemas = &mut document["components"]["schemas"];
    for (name, schema) in generated["schemas"].as_object().into_iter().flatten() {
        schemas[name] = schema.clone();
    }
    schemas["Event"] = any_of(&["event"]);
    schemas["OpponentEvent"] = any_of(&["event", "cue"]);
    let line = json!({"type": "string", "description": "With `talk=on`, a line that is said with the move."});
    schemas["Action"] = any_of(&["action"]);
    schemas["Action"]["properties"] = json!({"text": line});
    schemas["Move"] = json!({"anyOf": [reference("Action"), {"type": "string"}]});
    for (place, name) in PLACES {
        schemas.pointer_mut(place).expect("the handlers have this field")["$ref"] = reference(name)["$ref"].take();
    }
}
