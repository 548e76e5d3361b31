//! From JSON Schema to TypeScript.

use serde_json::{Map, Value};

use super::schema::Schemas;

pub fn declarations(games: &Map<String, Value>, schemas: impl IntoIterator<Item = Schemas>) -> String {
    let mut text = "// Generated from the Rust sources by `PARLOUR_WRITE_TYPES=1 cargo test -p parlour-c`.\n\n\
        /** Each game's events and actions, and the cues that its lone opponent needs besides. */\n\
        export type Games = {\n"
        .to_owned();
    for (game, names) in games {
        let [event, action, cue] = ["event", "action", "cue"].map(|part| names[part].as_str().unwrap_or("never"));
        text += &format!("  {game}: {{ event: {event}; action: {action}; cue: {cue} }};\n");
    }
    text += "};\n";
    for (name, schema) in schemas.into_iter().flatten() {
        let line = |comment: String, rest: String| format!("\n  {comment}{rest}");
        let body: String = match (schema["oneOf"].as_array(), members(&schema)) {
            (Some(all), _) => all.iter().map(|it| line(comment(it, "  "), format!("| {}", inline(it)))).collect(),
            (_, Some(all)) => {
                let lines = all.map(|(member, schema)| line(comment(schema, "  "), member + ";"));
                format!(" {{{}\n}}", lines.collect::<String>())
            }
            _ => format!(" {}", inline(&schema)),
        };
        text += &format!("\n{}export type {name} ={body};\n", comment(&schema, ""));
    }
    text
}

fn comment(schema: &Value, indent: &str) -> String {
    schema["description"].as_str().map_or(String::new(), |words| format!("/** {words} */\n{indent}"))
}

fn members(object: &Value) -> Option<impl Iterator<Item = (String, &Value)>> {
    let required = object["required"].as_array()?;
    Some(object["properties"].as_object()?.iter().map(|(name, schema)| {
        let mark = if required.iter().any(|key| key == name) { "" } else { "?" };
        (format!("{name}{mark}: {}", inline(schema)), schema)
    }))
}

fn inline(schema: &Value) -> String {
    let join = |key: &str, each: fn(&Value) -> String, by: &str| {
        schema[key].as_array().map(|all| all.iter().map(each).collect::<Vec<_>>().join(by))
    };
    let listed =
        join("oneOf", inline, " | ").or(join("allOf", inline, " & ")).or(join("enum", Value::to_string, " | "));
    let named = schema["$ref"].as_str().and_then(|path| path.rsplit('/').next()).map(str::to_owned);
    listed.or(named).or(schema.get("const").map(Value::to_string)).unwrap_or_else(|| {
        match (schema["type"].as_str(), members(schema)) {
            (_, Some(all)) => format!("{{ {} }}", all.map(|(member, _)| member).collect::<Vec<_>>().join("; ")),
            (Some("object"), _) => format!("Record<string, {}>", inline(&schema["additionalProperties"])),
            (Some("array"), _) => format!("Array<{}>", inline(&schema["items"])),
            (Some("integer"), _) => "number".to_owned(),
            (simple, _) => simple.unwrap_or("unknown").to_owned(),
        }
    })
}
