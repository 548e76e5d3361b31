//! The leak test for any game, whatever it is written in.

use std::error::Error;

use crate::{Action, AnyGame, Next, Seat, Seed, Stream, Walk};

/// How many twins each game is compared with.
const TWINS: usize = 8;
/// A longer game is tested on its opening alone.
const LONGEST_PATH: usize = 2000;

/// What [`secrets`] could test.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Secrets {
    /// Whether the game says what each seat may know, in [`Game::known`](crate::Game::known). Without that, only its
    /// legal actions can be tested.
    pub is_stated: bool,
    /// How often a seat could not tell two different games apart. With none, nothing was tested.
    pub kept: u64,
}

/// Looks for a leak in `games` random games. Each is compared with twins that differ in the deal, one draw or one action.
///
/// As long as a seat may know the same of both, it must be given the same events, and so the same text, JSON and
/// tensors. As long as it has the same events, it must have the same legal actions, and spectators the same events.
pub fn secrets(game: &AnyGame, games: u64) -> Result<Secrets, String> {
    let (game, mut secrets) = (&game.clone().watched(), Secrets::default());
    for seed in (0..games.into()).map(Seed) {
        let mut stream = seed.derive(0, 1).stream();
        let opening = |seed| game.walk().unwrap_or_else(|| game.walk_from(seed));
        let (mut walk, mut path) = (opening(seed), Vec::new());
        while let Some(step) = any_step(&walk, &mut stream).filter(|_| path.len() < LONGEST_PATH) {
            take(&mut walk, step);
            path.push(step);
        }
        walk.check().map_err(|failure| failure.to_string())?;
        for twin in 0..TWINS as u64 {
            // Half of the twins of a game that hides its chance in the seed have another seed.
            let (twin_seed, parting) = match twin % 2 {
                0 if !game.lists_chance() => (seed.derive(1, twin), path.len()),
                _ => (seed, stream.below(path.len())),
            };
            let pair = Pair { walks: [opening(seed), opening(twin_seed)], has_parted: twin_seed != seed };
            pair.compare(game, &path, parting, &mut stream, &mut secrets).map_err(|leak| leak.to_string())?;
        }
    }
    Ok(secrets)
}

struct Pair {
    walks: [Walk; 2],
    has_parted: bool,
}

impl Pair {
    /// Takes both along `path`. The twin draws its own step at `parting`, and wherever it cannot follow.
    fn compare(
        mut self,
        game: &AnyGame,
        path: &[usize],
        parting: usize,
        stream: &mut Stream,
        secrets: &mut Secrets,
    ) -> Result<(), Box<dyn Error>> {
        let mut unaware: Vec<_> = Seat::first(game.seats()).collect();
        for at in 0..=path.len() {
            for seat in std::mem::take(&mut unaware) {
                unaware.extend(self.is_unaware(game, seat, secrets)?.then_some(seat));
            }
            secrets.kept += if self.has_parted { unaware.len() as u64 } else { 0 };
            let [real, twin] = &mut self.walks;
            let (Some(&step), Some(own)) = (path.get(at), any_step(twin, stream)) else { break };
            let actors = [actor(real), actor(twin)];
            take(real, step);
            let follows = at != parting && actors[0] == actors[1] && take(twin, step);
            if !follows && take(twin, own) && (own != step || actors[0] != actors[1]) {
                self.has_parted = true;
                // A seat knows what it did itself.
                unaware.retain(|&seat| !actors.contains(&Some(seat)));
            }
            if unaware.is_empty() {
                break;
            }
        }
        Ok(self.walks.iter().try_for_each(Walk::check)?)
    }

    /// Whether `seat` still has no right to tell the two apart. It is an error if it can all the same.
    fn is_unaware(&self, game: &AnyGame, seat: Seat, secrets: &mut Secrets) -> Result<bool, Box<dyn Error>> {
        let [real, twin] = self.walks.each_ref().map(Walk::table);
        let (known, sees_alike) = (real.known(seat)?, real.events(seat) == twin.events(seat));
        secrets.is_stated |= known.is_some();
        let both = || format!("one game: {}\nthe other: {}", real.show_everything(), twin.show_everything());
        let must_act = self.walks.iter().all(|walk| actor(walk) == Some(seat));
        if sees_alike && must_act && real.legal() != twin.legal() {
            return Err(format!("{seat} has the same events in two games, but other legal actions\n{}", both()).into());
        }
        if sees_alike && real.public_events() != twin.public_events() {
            return Err(format!("spectators can tell apart two games that {seat} cannot\n{}", both()).into());
        }
        let Some(known) = known else { return Ok(sees_alike) };
        let may_know_more = twin.known(seat)?.as_ref() != Some(&known);
        if may_know_more || sees_alike {
            return Ok(!may_know_more);
        }
        let [mut one, mut other] =
            [real, twin].map(|table| game.kind().events_json(table.events(seat)).into_iter().flatten());
        let told = |event: Option<serde_json::Value>| event.map_or("nothing".to_owned(), |event| event.to_string());
        let pairs = std::iter::from_fn(|| Some((one.next(), other.next())).filter(|pair| *pair != (None, None)));
        let (one, other) = pairs.into_iter().find(|(one, other)| one != other).unwrap_or_default();
        let (one, other) = (told(one), told(other));
        Err(format!("a leak to {seat}, who may know only `{known}`, but is told {one} or {other}\n{}", both()).into())
    }
}

fn actor(walk: &Walk) -> Option<Seat> {
    if let Next::Seat(seat) = walk.next() { Some(seat) } else { None }
}

/// An outcome or an action, at random.
fn any_step(walk: &Walk, stream: &mut Stream) -> Option<usize> {
    match walk.next() {
        Next::Chance(odds) => Some(odds.sample(stream)),
        Next::Seat(_) => Some(walk.table().legal().choose(stream) as usize),
        Next::Over(_) => None,
    }
}

/// Takes a step, and says whether it was possible.
fn take(walk: &mut Walk, step: usize) -> bool {
    walk.draw(step) || walk.play(Action::new(step as u32)).is_ok()
}
