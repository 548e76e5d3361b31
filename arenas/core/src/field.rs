//! Who plays when the user names nobody.

use parlour_engine::AnyGame;
use parlour_host::Host;

use crate::Entry;

/// The specs in a default `field` that can play `game`. Settings may rule one out, as a table too large to solve does
/// an agent that solves it. `left_out` is told why.
pub fn playable<'a>(
    field: &[&'a str],
    game: &AnyGame,
    host: &Host,
    mut left_out: impl FnMut(&str),
) -> impl Iterator<Item = &'a str> {
    field.iter().copied().filter(move |spec| {
        // A spec that means nothing stays in, to be refused as any other would be.
        let entry = spec.parse().and_then(|spec| Entry::resolve(&spec, game, host, None));
        let refusal =
            entry.ok().filter(|entry| entry.recipe.is_bundled).and_then(|entry| entry.start(game, host).err());
        refusal.inspect(|refusal| left_out(&format!("the default field plays without one: {refusal}"))).is_none()
    })
}
