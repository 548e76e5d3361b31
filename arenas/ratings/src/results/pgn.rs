//! Chess games in Portable Game Notation. Only the tags `White`, `Black` and `Result` are read.

use std::collections::HashSet;

use serde_json::{Value, json};

/// The name and the value of a line such as `[White "Tal, Mikhail"]`.
fn tag(line: &str) -> Option<(&str, String)> {
    let (name, value) = line.trim().strip_prefix('[')?.strip_suffix(']')?.split_once(' ')?;
    let value = value.trim().strip_prefix('"')?.strip_suffix('"')?.replace("\\\"", "\"").replace("\\\\", "\\");
    name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_').then_some((name, value))
}

/// The games as JSON Lines, each on the line where it starts, or `None` if the text is not PGN.
pub fn json_lines(text: &str) -> Option<String> {
    text.lines().take(100).filter_map(tag).find(|(name, _)| *name == "White")?;
    let (mut games, mut seen) = (Vec::<(usize, Value)>::new(), HashSet::new());
    for (number, line) in text.lines().enumerate().filter(|(_, line)| !line.trim().is_empty()) {
        let Some((name, value)) = tag(line) else {
            seen.retain(|_| line.trim_start().starts_with(['[', ';', '%']));
            continue;
        };
        // A game's tags end at its moves, or at a repeated tag where the moves were left out.
        if seen.is_empty() || !seen.insert(name) {
            seen = HashSet::from([name]);
            games.push((number, json!({"White": "?", "Black": "?", "Result": "*"})));
        }
        games.last_mut()?.1.get_mut(name).into_iter().for_each(|field| *field = value.as_str().into());
    }
    let mut line = 0;
    Some(
        games
            .iter()
            .map(|(at, game)| "\n".repeat(at - std::mem::replace(&mut line, *at)) + &game.to_string())
            .collect(),
    )
}
