//! Loads a game, reading its bank for it.

use std::path::Path;

use parlour_bank_files::ReadOptions;
use parlour_engine::{AnyGame, BankFile, GameKind, Question, Spec, SpecError, no_bank_files};

/// What a reader assumed matters to the operator, but a long list would bury the results.
const NOTES_SHOWN: usize = 3;

/// The game that `spec` names in the catalogue `kinds`.
pub fn load_from(kinds: &[GameKind], spec: &Spec) -> Result<AnyGame, SpecError> {
    GameKind::newest(kinds, &spec.name)?.load(spec, &read_bank)
}

/// The game that `spec` names among those that are linked into the engine.
pub fn load_game(spec: &Spec) -> Result<AnyGame, SpecError> {
    parlour_engine::load_game(spec, &read_bank)
}

/// Reads a bank in any format, without its duplicates.
pub fn read_bank(bank: &BankFile, notices: &mut Vec<String>) -> Result<Vec<Question>, SpecError> {
    let Some(path) = &bank.path else { return no_bank_files(bank, notices) };
    // A game hands over its `encoding` with the format, as `FORMAT@ENCODING`.
    let (format, encoding) = bank.format.as_deref().map_or(("", ""), |both| both.split_once('@').unwrap_or((both, "")));
    let [format, encoding] = [format, encoding].map(|name| Some(name).filter(|name| !name.is_empty()));
    let options = ReadOptions::parse(format, bank.columns.as_deref()).and_then(|it| it.with_encoding(encoding));
    let reading = options.and_then(|options| parlour_bank_files::read(Path::new(path), &options));
    let reading = reading.map_err(|error| error.to_string())?;
    notices.extend(reading.notes.iter().take(NOTES_SHOWN).map(|note| format!("{path}: {note}")));
    if let more @ 1.. = reading.notes.len().saturating_sub(NOTES_SHOWN) {
        notices.push(format!("{path}: `bank check` lists {more} more notes"));
    }
    let (read, skipped) = (reading.questions.len(), reading.skipped.len());
    let questions = reading.into_unique();
    let duplicates = read - questions.len();
    if duplicates + skipped > 0 {
        let kept = questions.len();
        notices.push(format!(
            "{path}: {kept} questions, without {duplicates} repeated and {skipped} unreadable; `bank check` lists them"
        ));
    }
    Ok(questions)
}
