//! The games that are linked into the engine. A host's catalogue starts from these, and adds those that are plugins.

use crate::{AnyGame, GameKind, ReadBank, Spec, SpecError, hat::Hat, leduc::Leduc, trivia::Trivia};

/// The linked games. The first is the default.
pub fn game_kinds() -> Vec<GameKind> {
    vec![GameKind::of::<Hat>(), GameKind::of::<Trivia>(), GameKind::of::<Leduc>()]
}

/// The linked game called `name`.
pub fn game_kind(name: &str) -> Result<GameKind, SpecError> {
    GameKind::newest(&game_kinds(), name).copied()
}

/// The linked game that `spec` names, under its settings.
pub fn load_game(spec: &Spec, read_bank: &ReadBank<'_>) -> Result<AnyGame, SpecError> {
    game_kind(&spec.name)?.load(spec, read_bank)
}
